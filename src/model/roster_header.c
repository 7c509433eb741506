/* roster_header.c: finding a roster's headings, and refusing those that could mislead. */
#include "model/roster_reader.h"
#include "text/numeral.h"

/* A title above the headings is no longer than this. */
#define MAX_TITLE_ROWS 100

static const char *const extra_headings[ODDS_EXTRA_COUNT] = {
    [ODDS_EXTRA_NAME] = "name;unit name;unit;names,units;model,character,figure",
    [ODDS_EXTRA_SIDE] = "side;team;faction",
    [ODDS_EXTRA_POINTS] =
        "points;pts,point;points cost,point cost,points value,point value;cost,unit cost;price",
    [ODDS_EXTRA_HEALTH] =
        "health;hit points,hp,health points;life,lives,life points;wounds;hull,hull points;armies",
    [ODDS_EXTRA_INJURED] = "injured,injured at,injured after",
};

bool odds_model_is_stat(const odds_model *model, size_t input, const char *group)
{
    const odds_input *row = &model->inputs[input];
    return model->group_count > 0 && row->group && row->kind != ODDS_KIND_SHEET &&
           (!group || strcmp(row->group, group) == 0);
}

/* What a stat's column is called in messages: "feel no pain" for TARGET.FEEL_NO_PAIN. */
static const char *heading_of(odds_ctx *ctx, odds_arena *arena, const odds_input *input)
{
    const char *dot = strchr(input->name, '.');
    char *heading = odds_arena_format(ctx, arena, "%s",
                                      input->heading ? input->heading
                                      : dot          ? dot + 1
                                                     : input->name);
    for (char *at = heading; at && *at; at++)
        *at = (char)(*at == '_' ? ' ' : odds_lower(*at));
    return heading;
}

/* A column headed with the group too, as "attacker dice" is, wins over a plain one. */
static odds_status list_headings(odds_roster_reader *in)
{
    odds_ctx *ctx = in->ctx;
    const odds_model *model = in->roster->model;
    in->headings = odds_arena_new(ctx, &in->scratch, model->input_count, sizeof *in->headings);
    in->name_headings = extra_headings[ODDS_EXTRA_NAME];
    for (size_t i = 0; in->headings && i < model->input_count; i++) {
        const odds_input *input = &model->inputs[i];
        if (input->kind == ODDS_KIND_UNIT && (!in->group || strcmp(in->group, input->name) == 0) &&
            !(in->name_headings = odds_arena_format(
                  ctx, &in->scratch, "%s%s%s name,%s", in->name_headings,
                  in->name_headings == extra_headings[ODDS_EXTRA_NAME] ? ";" : ",", input->name,
                  input->name)))
            return ODDS_ERR_MEMORY;
        if (!odds_model_is_stat(model, i, in->group))
            continue;
        const char *plain = heading_of(ctx, &in->scratch, input);
        if (!plain || !(in->headings[i] =
                            odds_arena_format(ctx, &in->scratch, "%s %s;%s", input->group, plain,
                                              input->headings ? input->headings : plain)))
            return ODDS_ERR_MEMORY;
    }
    return in->headings ? ODDS_OK : ODDS_ERR_MEMORY;
}

/* Finds the fields as if this row were the header, and returns how many it has. */
static size_t try_header(odds_roster_reader *in, const odds_sheet_row *row)
{
    odds_roster *roster = in->roster;
    roster->header = row;
    for (size_t i = 0; i < ODDS_EXTRA_COUNT; i++)
        roster->extras[i] =
            odds_field_find(row, i == ODDS_EXTRA_NAME ? in->name_headings : extra_headings[i]);
    size_t found = roster->extras[ODDS_EXTRA_NAME].count > 0;
    for (size_t i = 0; i < roster->model->input_count; i++) {
        if (in->headings[i])
            roster->fields[i] = odds_field_find(row, in->headings[i]);
        found += roster->fields[i].count > 0;
    }
    /* A title may be just the word "Units". */
    return 2 * found + (found > 0 && row->count > 1);
}

static bool is_extra(const odds_roster *roster, size_t column, size_t extras)
{
    for (size_t i = 0; i < extras; i++)
        if (roster->extras[i].count > 0 && roster->extras[i].columns[0] == column)
            return true;
    return false;
}

static bool is_spare(const odds_roster *roster, size_t column)
{
    return !roster->holds_stat[column] && !is_extra(roster, column, ODDS_EXTRA_COUNT);
}

static odds_status refuse_heading(odds_ctx *ctx, const odds_roster *roster, size_t column,
                                  odds_words meant)
{
    odds_words heading = odds_words_of(roster->header->cells[column]);
    odds_ctx_record(ctx, "the column '%.*s' may be meant for '%.*s', or may be something else",
                    ODDS_QUOTE(heading), ODDS_QUOTE(meant));
    odds_ctx_hint(ctx, "to use it, head it '%.*s'\nto leave it out, head it '(%.*s)'",
                  ODDS_QUOTE(meant), ODDS_QUOTE(heading));
    return odds_roster_fail_at(ctx, roster, roster->header, column, ODDS_ERR_INPUT);
}

/* Whether any cell of the column is a value of the input, if `in` is given, or else may be a
 * mistyped number. */
static bool could_hold(const odds_roster *roster, size_t column, odds_roster_reader *in,
                       size_t input)
{
    const odds_sheet_row *end = roster->sheet->rows + roster->sheet->row_count;
    bool could = false, takes_text = in && roster->model->inputs[input].kind == ODDS_KIND_TEXT;
    for (const odds_sheet_row *row = roster->header + 1; !could && row < end; row++) {
        const char *cell = odds_row_cell(row, column);
        odds_value value;
        could = !takes_text && strpbrk(cell, "0123456789");
        if (could || !*cell || !in)
            continue;
        odds_unit unit = {.name = "", .row = row, .roster = roster};
        could = odds_roster_read_value(in, &unit, column, input, &value) != ODDS_ERR_INPUT;
        odds_ctx_forget(in->ctx);
    }
    return could;
}

/* A column that is spare must not look like a stat's, or the stat would quietly keep its default.
 * "Attack type", over words, is no attack. */
static odds_status check_spare_column(odds_roster_reader *in, size_t column)
{
    const odds_roster *roster = in->roster;
    odds_words meant = {0}, suggested = {0};
    for (size_t i = 0; i < roster->model->input_count; i++) {
        if (!in->headings[i])
            continue;
        odds_likeness likeness =
            odds_heading_likeness(roster->header->cells[column], in->headings[i],
                                  &roster->fields[i], roster->model->inputs[i].group, &meant);
        if (likeness == ODDS_MISSPELS)
            return refuse_heading(in->ctx, roster, column, meant);
        if (likeness == ODDS_SUGGESTS && !suggested.start && could_hold(roster, column, in, i))
            suggested = meant;
    }
    return suggested.start ? refuse_heading(in->ctx, roster, column, suggested) : ODDS_OK;
}

static odds_status check_repeat(odds_ctx *ctx, const odds_roster *roster, const odds_field *field)
{
    if (field->count == 0 || field->repeat == ODDS_ABSENT)
        return ODDS_OK;
    odds_ctx_record(ctx, "the roster has two columns for one thing: '%.*s' and '%.*s'",
                    ODDS_QUOTE(odds_words_of(roster->header->cells[field->columns[0]])),
                    ODDS_QUOTE(odds_words_of(roster->header->cells[field->repeat])));
    odds_ctx_hint(ctx, "put the heading of the one to leave out in brackets");
    return odds_roster_fail_at(ctx, roster, roster->header, field->repeat, ODDS_ERR_INPUT);
}

static odds_status refuse_missing(odds_ctx *ctx, const odds_roster *roster, const char *group,
                                  const char *heading)
{
    const odds_model *model = roster->model;
    odds_arena scratch = {0};
    odds_index seen = {0};
    odds_listing lists[2] = {0};
    odds_status status = heading ? ODDS_OK : ODDS_ERR_MEMORY;
    odds_listing_add(&lists[0], odds_words_of("name"));
    for (size_t i = 0; status == ODDS_OK && i < model->input_count; i++) {
        if (!odds_model_is_stat(model, i, group))
            continue;
        const char *each = heading_of(ctx, &scratch, &model->inputs[i]);
        size_t known = seen.count, number = 0;
        status = each ? odds_index_add(ctx, &seen, each, strlen(each), &number) : ODDS_ERR_MEMORY;
        if (status == ODDS_OK && number == known)
            odds_listing_add(&lists[model->inputs[i].optional], odds_words_of(each));
    }
    if (status == ODDS_OK) {
        status = ODDS_FAIL(ctx, ODDS_ERR_INPUT, "the roster has no column headed '%s'", heading);
        odds_ctx_hint(ctx, "it needs the headings %s%s%s%s", lists[0].text,
                      lists[1].length > 0 ? ", and may add " : "", lists[1].text,
                      group || model->group_count < 2 || model->kind->units
                          ? ""
                          : "\nor give each group of units a roster of its own");
    }
    odds_index_free(ctx, &seen);
    odds_arena_free(ctx, &scratch);
    return odds_roster_fail_at(ctx, roster, roster->header, 0, status);
}

odds_status odds_roster_refuse_missing(odds_ctx *ctx, const odds_roster *roster, size_t input)
{
    odds_arena scratch = {0};
    const odds_input *stat = &roster->model->inputs[input];
    odds_status status =
        refuse_missing(ctx, roster, roster->group, heading_of(ctx, &scratch, stat));
    odds_arena_free(ctx, &scratch);
    if (status == ODDS_ERR_INPUT)
        odds_ctx_fix_option(ctx, stat->name, "", "give every unit the same");
    return status;
}

static odds_status check_header(odds_roster_reader *in)
{
    odds_roster *roster = in->roster;
    const odds_field *names = &roster->extras[ODDS_EXTRA_NAME];
    roster->holds_stat = odds_arena_new(in->ctx, &roster->arena, roster->header->count, 1);
    odds_status status = roster->holds_stat ? ODDS_OK : ODDS_ERR_MEMORY;
    for (size_t i = 0; status == ODDS_OK && i < roster->model->input_count; i++) {
        for (size_t rank = 0; rank < roster->fields[i].count; rank++)
            roster->holds_stat[roster->fields[i].columns[rank]] = true;
        status = check_repeat(in->ctx, roster, &roster->fields[i]);
    }
    if (status == ODDS_OK && names->count == 0)
        return refuse_missing(in->ctx, roster, in->group, "name");
    for (size_t i = ODDS_EXTRA_NAME; status == ODDS_OK && i <= ODDS_EXTRA_SIDE; i++)
        status = check_repeat(in->ctx, roster, &roster->extras[i]);
    for (size_t i = 0; status == ODDS_OK && i < roster->header->count; i++) {
        status = odds_ctx_spend(in->ctx, 1000 * roster->model->input_count);
        if (status == ODDS_OK && is_spare(roster, i))
            status = check_spare_column(in, i);
    }
    return status;
}

/* The header is the first of the rows that have the most fields; those above it are a title. */
odds_status odds_roster_find_header(odds_roster_reader *in)
{
    const odds_sheet *sheet = in->roster->sheet;
    if (sheet->row_count == 0)
        return strcmp(sheet->name, "roster") == 0
                   ? ODDS_FAIL(in->ctx, ODDS_ERR_INPUT, "the roster is empty")
                   : ODDS_FAIL(in->ctx, ODDS_ERR_INPUT, "the roster %s is empty", sheet->name);
    if (list_headings(in) != ODDS_OK)
        return ODDS_ERR_MEMORY;
    size_t best = 0, most = 0;
    for (size_t i = 0; i < sheet->row_count && i <= MAX_TITLE_ROWS; i++) {
        odds_status status =
            odds_ctx_spend(in->ctx, 200 * sheet->rows[i].count * in->roster->model->input_count);
        if (status != ODDS_OK)
            return status;
        size_t found = try_header(in, &sheet->rows[i]);
        best = found > most ? i : best;
        most = found > most ? found : most;
    }
    try_header(in, &sheet->rows[best]);
    return check_header(in);
}

odds_status odds_roster_note_unused(odds_ctx *ctx, const odds_roster *roster, bool in_fight,
                                    odds_report *report)
{
    odds_listing unused = {0};
    size_t count = 0, extras = in_fight ? ODDS_EXTRA_COUNT : ODDS_EXTRA_INJURED;
    for (size_t i = 0; i < roster->header->count; i++) {
        if (roster->holds_stat[i] || is_extra(roster, i, extras) || !*roster->header->cells[i])
            continue;
        odds_listing_add(&unused, odds_words_of(roster->header->cells[i]));
        count++;
    }
    const char *folder = strrchr(roster->sheet->name, '/');
    return count == 0
               ? ODDS_OK
               : odds_report_note(ctx, report, "Column%s of %s not used: %s.", count > 1 ? "s" : "",
                                  folder ? folder + 1 : roster->sheet->name, unused.text);
}

odds_status odds_roster_check_extra(odds_ctx *ctx, const odds_roster *roster, odds_extra extra)
{
    const odds_field *field = &roster->extras[extra];
    const char *usual = extra_headings[extra];
    for (size_t i = 0; field->count == 0 && i < roster->header->count; i++) {
        odds_words meant = {0};
        if (is_spare(roster, i) &&
            odds_heading_likeness(roster->header->cells[i], extra_headings[extra], field, NULL,
                                  &meant) != ODDS_UNLIKE &&
            could_hold(roster, i, NULL, 0))
            return refuse_heading(ctx, roster, i, (odds_words){usual, strcspn(usual, ",;")});
    }
    return check_repeat(ctx, roster, field);
}

/* Whether most of the column's entries start with a whole number, as "7" and "7 (2d6)" do, and one
 * of those is above 1. */
static bool may_be_health(const odds_roster *roster, size_t column)
{
    const odds_sheet_row *end = roster->sheet->rows + roster->sheet->row_count;
    size_t filled = 0, whole = 0;
    bool above_one = false;
    for (const odds_sheet_row *row = roster->header + 1; row < end; row++) {
        const char *cell = odds_row_cell(row, column);
        int64_t number = 0;
        filled += odds_words_dash(odds_words_of(cell)) < strlen(cell);
        cell += *cell == '\'';
        if (odds_numeral_whole((odds_words){cell, strcspn(cell, " (/")}, &number)) {
            whole++;
            above_one = above_one || number > 1;
        }
    }
    return above_one && 2 * whole >= filled;
}

odds_status odds_roster_check_no_health(odds_ctx *ctx, const odds_roster *roster)
{
    odds_listing headings = {0};
    size_t first = 0, count = 0;
    for (size_t i = 0; roster->extras[ODDS_EXTRA_HEALTH].count == 0 && i < roster->header->count;
         i++) {
        const char *heading = roster->header->cells[i];
        if (!is_spare(roster, i) || strchr("([", *heading) || !may_be_health(roster, i))
            continue;
        odds_listing_add(&headings, odds_words_of(heading));
        first = count++ == 0 ? i : first;
    }
    if (count == 0)
        return ODDS_OK;
    odds_ctx_record(ctx,
                    count == 1 ? "the roster has no column headed 'health': is it '%s'?"
                               : "the roster has no column headed 'health': is it one of %s?",
                    headings.text);
    odds_ctx_hint(ctx,
                  "if so, head that column 'health'\n"
                  "if not, put %s in brackets, as in '(%.*s)'",
                  count == 1 ? "its heading" : "their headings",
                  ODDS_QUOTE(odds_words_of(roster->header->cells[first])));
    return odds_roster_fail_at(ctx, roster, roster->header, first, ODDS_ERR_INPUT);
}

bool odds_input_names_health(const odds_input *stat)
{
    const char *dot = strchr(stat->name, '.');
    return dot && stat->kind == ODDS_KIND_WHOLE &&
           odds_heading_is_among(dot + 1, extra_headings[ODDS_EXTRA_HEALTH]);
}

/* roster.c: a roster's rows, as units. */
#include "model/roster_reader.h"

#include "base/limits.h"
#include "base/unicode.h"
#include "text/numeral.h"

#include <stdlib.h>

const char *odds_name_key(odds_ctx *ctx, odds_arena *arena, const char *name)
{
    char *folded = odds_unicode_fold(name);
    if (!folded) {
        odds_ctx_record(ctx, "out of memory");
        return NULL;
    }
    odds_words rest = odds_words_of(folded);
    char *key = odds_arena_new(ctx, arena, rest.length + 1, 1);
    for (size_t length = 0; key && rest.length > 0;) {
        size_t gap = odds_words_space(rest) + odds_words_dash(rest) + (rest.start[0] == '_');
        bool curly_apostrophe = strncmp(rest.start, "\xE2\x80\x99", 3) == 0;
        if (gap == 0)
            key[length++] = (char)(curly_apostrophe ? '\'' : rest.start[0]);
        else if (length == 0 || key[length - 1] != ' ')
            key[length++] = ' ';
        rest = odds_words_after(rest, gap > 0 ? gap : curly_apostrophe ? 3 : 1);
    }
    free(folded);
    return key;
}

/* A separator inside a cell without quotes moves the cells after it. */
static odds_status check_shape(const odds_roster_reader *in, const odds_sheet_row *row)
{
    const odds_roster *roster = in->roster;
    size_t stray = row->count > roster->header->width ? roster->header->width : ODDS_ABSENT;
    for (size_t i = 0; i + 1 < row->count && i < roster->header->count; i++) {
        const char *next = row->cells[i + 1];
        if (roster->holds_stat[i] && strchr(row->cells[i], '=') && odds_is_digit(next[0]) &&
            strchr(next, '=') && (i + 1 == roster->header->count || !roster->holds_stat[i + 1]))
            stray = i + 1;
    }
    if (stray == ODDS_ABSENT)
        return ODDS_OK;
    odds_ctx_record(in->ctx, "this row has more cells than the roster has headings for");
    odds_ctx_hint(in->ctx, "put quotes around a cell that holds a comma, as in \"0=miss,2=hit\"");
    return odds_roster_fail_at(in->ctx, roster, row, stray, ODDS_ERR_INPUT);
}

static odds_status check_name(odds_ctx *ctx, odds_words typed)
{
    if (typed.length == 0)
        return ODDS_FAIL(ctx, ODDS_ERR_INPUT, "the unit in this row needs a name");
    if (typed.length > ODDS_MAX_UNIT_NAME_BYTES) {
        odds_ctx_record(ctx, "this name is over the limit of %d bytes", ODDS_MAX_UNIT_NAME_BYTES);
        odds_ctx_hint(ctx, "move the rest of it to a column of notes");
        return ODDS_ERR_LIMIT;
    }
    if (!odds_words_are(typed, "total") && !odds_words_are(typed, "totals"))
        return ODDS_OK;
    odds_ctx_record(ctx, "this row looks like a total, not a unit");
    odds_ctx_hint(ctx, "delete it, or give the unit another name");
    return ODDS_ERR_INPUT;
}

static odds_status read_name(odds_roster_reader *in, odds_words typed, odds_unit *unit)
{
    odds_ctx *ctx = in->ctx;
    odds_roster *roster = in->roster;
    odds_status status = check_name(ctx, typed);
    if (status != ODDS_OK)
        return status;
    char *name = odds_arena_copy(ctx, &roster->arena, typed.start, typed.length);
    const char *key = name ? odds_name_key(ctx, &in->scratch, name) : NULL;
    if (!key)
        return ODDS_ERR_MEMORY;
    for (char *at = strpbrk(name, "\r\n"); at; at = strpbrk(at, "\r\n"))
        *at = ' ';
    unit->name = name;
    size_t number = 0;
    status = odds_index_add(ctx, &roster->names, key, strlen(key), &number);
    if (status != ODDS_OK || number == roster->count)
        return status;
    odds_ctx_record(ctx, "'%.*s' is in the roster already, on line %zu", ODDS_QUOTE(typed),
                    roster->units[number].row->line);
    odds_ctx_hint(ctx, "give each unit a name of its own");
    return ODDS_ERR_INPUT;
}

static odds_status read_side(odds_roster_reader *in, odds_unit *unit)
{
    const odds_field *sides = &in->roster->extras[ODDS_EXTRA_SIDE];
    size_t column = odds_field_filled(unit->row, sides);
    if (column == ODDS_ABSENT || column != sides->columns[0])
        return ODDS_OK;
    const char *key = odds_name_key(in->ctx, &in->scratch, unit->row->cells[column]);
    if (!key)
        return ODDS_ERR_MEMORY;
    /* A stray full stop would put a unit on a side of its own, against its friends. */
    size_t length = strlen(key);
    while (length > 1 && strchr(". ", key[length - 1]))
        length--;
    unit->side = odds_arena_copy(in->ctx, &in->roster->arena, key, length);
    return unit->side ? ODDS_OK : ODDS_ERR_MEMORY;
}

static odds_status read_unit(odds_roster_reader *in, const odds_sheet_row *row, odds_unit *unit)
{
    odds_roster *roster = in->roster;
    size_t inputs = roster->model->input_count, names = roster->extras[ODDS_EXTRA_NAME].columns[0];
    odds_value *stats = odds_arena_new(in->ctx, &roster->arena, inputs, sizeof *stats);
    if (!stats)
        return ODDS_ERR_MEMORY;
    *unit = (odds_unit){.stats = stats, .row = row, .roster = roster};
    odds_status status = read_name(in, odds_words_of(odds_row_cell(row, names)), unit);
    if (status != ODDS_OK)
        return odds_roster_fail_at(in->ctx, roster, row, names, status);
    status = check_shape(in, row);
    for (size_t i = 0; status == ODDS_OK && i < inputs; i++)
        status = odds_roster_read_stat(in, unit, i, &stats[i]);
    if (status == ODDS_OK)
        status = odds_ctx_spend(in->ctx, 200 * inputs);
    return status == ODDS_OK ? read_side(in, unit) : status;
}

static odds_status read_units(odds_roster_reader *in)
{
    odds_ctx *ctx = in->ctx;
    odds_roster *roster = in->roster;
    const odds_sheet_row *first = roster->header + 1,
                         *end = roster->sheet->rows + roster->sheet->row_count;
    if (first == end)
        return odds_roster_fail_at(
            ctx, roster, roster->header, 0,
            ODDS_FAIL(ctx, ODDS_ERR_INPUT, "the roster has no unit under its headings"));
    if (end - first > ODDS_MAX_ROSTER_UNITS) {
        odds_ctx_record(ctx, "the roster is over the limit of %d units", ODDS_MAX_ROSTER_UNITS);
        odds_ctx_hint(ctx, "split it into several");
        return ODDS_ERR_LIMIT;
    }
    roster->units = odds_arena_new(ctx, &roster->arena, (size_t)(end - first), sizeof(odds_unit));
    odds_status status = roster->units ? ODDS_OK : ODDS_ERR_MEMORY;
    for (const odds_sheet_row *row = first; status == ODDS_OK && row < end; row++, roster->count++)
        status = read_unit(in, row, &roster->units[roster->count]);
    return status;
}

static odds_status read_roster(odds_roster_reader *in, const odds_model *model,
                               const odds_sheet *sheet, odds_roster **out)
{
    *out = NULL;
    odds_roster *roster = in->roster = odds_memory_new(in->ctx, 1, sizeof *roster);
    if (!roster)
        return ODDS_ERR_MEMORY;
    *roster = (odds_roster){.model = model, .sheet = sheet, .group = in->group};
    roster->fields =
        odds_arena_new(in->ctx, &roster->arena, model->input_count, sizeof(odds_field));
    odds_status status = roster->fields ? odds_roster_find_header(in) : ODDS_ERR_MEMORY;
    if (status == ODDS_OK)
        status = read_units(in);
    odds_arena_free(in->ctx, &in->scratch);
    if (status == ODDS_OK)
        *out = roster;
    else
        odds_roster_free(in->ctx, roster);
    return status;
}

odds_status odds_roster_read(odds_ctx *ctx, const odds_model *model, const char *group,
                             const odds_sheet *sheet, odds_roster **out)
{
    return read_roster(&(odds_roster_reader){.ctx = ctx, .group = group}, model, sheet, out);
}

odds_status odds_roster_read_built_in(odds_ctx *ctx, const odds_model *model,
                                      const odds_sheet *sheet, odds_roster **out)
{
    return read_roster(&(odds_roster_reader){.ctx = ctx, .built_in = true}, model, sheet, out);
}

void odds_roster_free(odds_ctx *ctx, odds_roster *roster)
{
    if (!roster)
        return;
    odds_index_free(ctx, &roster->names);
    odds_arena_free(ctx, &roster->arena);
    odds_memory_free(ctx, roster);
}

/* ---- The columns beside the stats ---- */

/* Reads a column that only a fight needs, and so checks only now that its heading is sound. */
static odds_status read_extra(odds_ctx *ctx, const odds_unit *unit, odds_extra extra, int64_t least,
                              int64_t *out)
{
    const odds_roster *roster = unit->roster;
    const odds_field *field = &roster->extras[extra];
    size_t column = odds_field_filled(unit->row, field);
    odds_status status = odds_roster_check_extra(ctx, roster, extra);
    if (status != ODDS_OK || column == ODDS_ABSENT || column != field->columns[0])
        return status;
    status = odds_roster_read_number(ctx, unit, column,
                                     &(odds_input){ODDS_BETWEEN(least, ODDS_MAX_HEALTH)}, out);
    return status == ODDS_OK ? status : odds_roster_fail_at(ctx, roster, unit->row, column, status);
}

odds_status odds_unit_health(odds_ctx *ctx, const odds_unit *unit, int64_t *out)
{
    *out = 0;
    return read_extra(ctx, unit, ODDS_EXTRA_HEALTH, 1, out);
}

bool odds_unit_has_health(const odds_unit *unit)
{
    const odds_field *health = &unit->roster->extras[ODDS_EXTRA_HEALTH];
    if (unit->roster->model->kind->units)
        return true;
    return health->count > 0 && !unit->roster->holds_stat[health->columns[0]] &&
           odds_field_filled(unit->row, health) == health->columns[0];
}

odds_status odds_unit_injury(odds_ctx *ctx, const odds_unit *unit, int64_t *out)
{
    *out = 0;
    return read_extra(ctx, unit, ODDS_EXTRA_INJURED, 1, out);
}

odds_status odds_unit_points(odds_ctx *ctx, const odds_unit *unit, bool *has, double *out)
{
    const odds_field *field = &unit->roster->extras[ODDS_EXTRA_POINTS];
    size_t column = odds_field_filled(unit->row, field);
    *out = 0;
    *has = column != ODDS_ABSENT && column == field->columns[0];
    if (!*has)
        return ODDS_OK;
    odds_words cell = odds_words_of(unit->row->cells[column]);
    odds_numeral numeral;
    *has = odds_numeral_read(cell, &numeral) && !numeral.percent && !numeral.two_readings &&
           numeral.below.length == 0 && odds_numeral_value(&numeral) < 1e15;
    if (*has) {
        *out = odds_numeral_value(&numeral);
        return ODDS_OK;
    }
    odds_ctx_record(ctx, "'%.*s' needs a number of points, not '%.*s'",
                    ODDS_QUOTE(odds_words_of(unit->name)), ODDS_QUOTE(cell));
    odds_ctx_hint(ctx, "write it in plain digits, such as 1250 or 7.5");
    return odds_roster_fail_at(ctx, unit->roster, unit->row, column, ODDS_ERR_INPUT);
}

/* roster_cells.c: the value of one cell of a roster. */
#include "model/roster_reader.h"
#include "text/numeral.h"

#include <inttypes.h>

odds_status odds_roster_fail_at(odds_ctx *ctx, const odds_roster *roster, const odds_sheet_row *row,
                                size_t column, odds_status status)
{
    if (status != ODDS_ERR_MEMORY)
        odds_sheet_locate(ctx, roster->sheet, row, column);
    return status;
}

size_t odds_field_filled(const odds_sheet_row *row, const odds_field *field)
{
    for (size_t i = 0; i < field->count; i++) {
        odds_words cell = odds_words_of(odds_row_cell(row, field->columns[i]));
        if (odds_words_dash(cell) < cell.length)
            return field->columns[i];
    }
    return ODDS_ABSENT;
}

static odds_status refuse_number(odds_ctx *ctx, const odds_unit *unit, size_t column,
                                 const odds_input *input)
{
    odds_words cell = odds_words_of(odds_row_cell(unit->row, column));
    odds_words heading = odds_words_of(unit->roster->header->cells[column]);
    odds_ctx_record(ctx, "'%.*s' needs a whole number under %.*s, not '%.*s'",
                    ODDS_QUOTE(odds_words_of(unit->name)), ODDS_QUOTE(heading), ODDS_QUOTE(cell));
    if (input->kind == ODDS_KIND_TARGET)
        odds_input_hint_target(ctx, input);
    else if (!input->bounded)
        odds_ctx_hint(ctx, "write it in digits");
    else
        odds_ctx_hint(ctx, "write it in digits; its limits are %" PRId64 " to %" PRId64,
                      input->least, input->most);
    return ODDS_ERR_INPUT;
}

/* Reads "4", "4.0" or "4+". A spreadsheet may keep the apostrophe that made a cell text. */
odds_status odds_roster_read_number(odds_ctx *ctx, const odds_unit *unit, size_t column,
                                    const odds_input *input, int64_t *out)
{
    odds_words digits = odds_words_of(odds_row_cell(unit->row, column));
    digits = odds_words_after(digits, digits.start[0] == '\'');
    if (!odds_numeral_whole(odds_input_without_plus(input, digits), out))
        return refuse_number(ctx, unit, column, input);
    if (!input->bounded || (*out >= input->least && *out <= input->most))
        return ODDS_OK;
    odds_ctx_record(
        ctx, "'%.*s' has %" PRId64 " under %.*s, whose limits are %" PRId64 " to %" PRId64,
        ODDS_QUOTE(odds_words_of(unit->name)), *out,
        ODDS_QUOTE(odds_words_of(unit->roster->header->cells[column])), input->least, input->most);
    return ODDS_ERR_INPUT;
}

static bool is_tick(const char *cell)
{
    static const char *const ticks[] = {"x", "\xE2\x9C\x93", "\xE2\x9C\x94"};
    for (size_t i = 0; i < ODDS_COUNT(ticks); i++)
        if (odds_words_are(odds_words_of(cell), ticks[i]))
            return true;
    return false;
}

static odds_status read_word(odds_roster_reader *in, const odds_input *input, const char *cell,
                             int64_t *out)
{
    int64_t whole = 0;
    if (input->kind == ODDS_KIND_FLAG && odds_numeral_whole(odds_words_of(cell), &whole) &&
        (whole == 0 || whole == 1))
        cell = whole ? "yes" : "no";
    if (input->kind == ODDS_KIND_FLAG && is_tick(cell))
        cell = "yes";
    int64_t *values = NULL;
    size_t count = 0;
    odds_status status = odds_sweep_parse(in->ctx, &in->scratch, input, cell, &values, &count);
    if (status == ODDS_OK && count > 1)
        return ODDS_FAIL(in->ctx, ODDS_ERR_INPUT, "a cell holds one value, not '%.*s'",
                         ODDS_QUOTE(odds_words_of(cell)));
    *out = status == ODDS_OK ? values[0] : 0;
    return status;
}

odds_status odds_roster_read_value(odds_roster_reader *in, const odds_unit *unit, size_t column,
                                   size_t index, odds_value *out)
{
    const odds_model *model = in->roster->model;
    const odds_input *input = &model->inputs[index];
    const char *cell = odds_row_cell(unit->row, column);
    *out = (odds_value){.given = true};
    if (input->kind == ODDS_KIND_WHOLE || input->kind == ODDS_KIND_TARGET)
        return odds_roster_read_number(in->ctx, unit, column, input, &out->number);
    if (input->kind < ODDS_KIND_DICE)
        return read_word(in, input, cell, &out->number);
    int64_t whole = 0;
    out->text = input->kind == ODDS_KIND_DICE && odds_numeral_whole(odds_words_of(cell), &whole)
                    ? odds_arena_format(in->ctx, &in->roster->arena, "%" PRId64, whole)
                    : cell;
    if (!out->text)
        return ODDS_ERR_MEMORY;
    odds_status status =
        model->kind->check ? model->kind->check(in->ctx, model, index, out->text) : ODDS_OK;
    /* The place in the sheet says more than a place in the cell. */
    if (status != ODDS_OK)
        in->ctx->error.line = 0;
    return status;
}

/* Whether the cell says that the unit lacks an optional stat. "None" says so only where the default
 * is nothing too: 0, no, or a number to roll that is the highest allowed, as 7+ is. */
static bool says_absent(const odds_input *input, const char *cell)
{
    odds_words words = odds_words_of(cell);
    if (!input->optional || input->kind == ODDS_KIND_CHOICE || !input->preset)
        return false;
    if (odds_words_are(words, "n/a"))
        return true;
    odds_words preset = odds_words_of(input->preset);
    int64_t number = 0;
    preset.length -= preset.length > 0 && preset.start[preset.length - 1] == '+';
    bool nothing =
        odds_words_are(preset, "no") ||
        (odds_words_whole(preset, &number) &&
         (input->kind == ODDS_KIND_TARGET ? input->bounded && number == input->most : number == 0));
    return nothing && (odds_words_are(words, "none") || odds_words_are(words, "no"));
}

static bool has_ticks(const odds_roster *roster, size_t column)
{
    const odds_sheet_row *end = roster->sheet->rows + roster->sheet->row_count;
    for (const odds_sheet_row *row = roster->header + 1; row < end; row++)
        if (is_tick(odds_row_cell(row, column)))
            return true;
    return false;
}

/* An empty cell leaves an optional stat its default, and otherwise can only say no. Where the
 * default is yes and other units are ticked, it may do either. */
static odds_status read_empty(odds_roster_reader *in, const odds_unit *unit, size_t column,
                              const odds_input *input, odds_value *out)
{
    odds_words name = odds_words_of(unit->name);
    odds_words heading = odds_words_of(in->roster->header->cells[column]);
    bool flag = input->kind == ODDS_KIND_FLAG;
    if (input->optional) {
        if (!flag || !input->preset || !odds_words_are(odds_words_of(input->preset), "yes"))
            return ODDS_OK;
        odds_status status = odds_ctx_spend(in->ctx, 10 * in->roster->sheet->row_count);
        if (status != ODDS_OK || !has_ticks(in->roster, column))
            return status;
        odds_ctx_record(in->ctx, "'%.*s' has no tick under %.*s: is that no, or the usual yes?",
                        ODDS_QUOTE(name), ODDS_QUOTE(heading));
        odds_ctx_hint(in->ctx, "write no or yes in the cell");
        return ODDS_ERR_INPUT;
    }
    if (flag) {
        *out = (odds_value){.given = true};
        return ODDS_OK;
    }
    odds_ctx_record(in->ctx, "'%.*s' needs a value under %.*s, but the cell is empty",
                    ODDS_QUOTE(name), ODDS_QUOTE(heading));
    if (input->kind == ODDS_KIND_TARGET)
        odds_input_hint_target(in->ctx, input);
    else if (input->kind == ODDS_KIND_WHOLE && (!input->bounded || input->least == 0))
        odds_ctx_hint(in->ctx, "write 0 if it has none");
    return ODDS_ERR_INPUT;
}

odds_status odds_roster_read_stat(odds_roster_reader *in, const odds_unit *unit, size_t input,
                                  odds_value *out)
{
    const odds_roster *roster = in->roster;
    const odds_field *field = &roster->fields[input];
    size_t column = odds_field_filled(unit->row, field);
    if (column != ODDS_ABSENT &&
        says_absent(&roster->model->inputs[input], unit->row->cells[column]))
        return ODDS_OK;
    odds_status status = ODDS_OK;
    if (column != ODDS_ABSENT) {
        status = odds_roster_read_value(in, unit, column, input, out);
    } else if (field->count > 0 && !in->built_in) {
        column = field->columns[field->count - 1];
        status = read_empty(in, unit, column, &roster->model->inputs[input], out);
    }
    return status == ODDS_OK ? status
                             : odds_roster_fail_at(in->ctx, roster, unit->row, column, status);
}

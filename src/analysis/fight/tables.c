#include "analysis/fight/fight.h"
#include "solve/lattice.h"

#include <math.h>
#include <string.h>

static bool has_key(const odds_column *columns, size_t count, const char *key)
{
    for (size_t i = 0; i < count; i++)
        if (columns[i].key && strcmp(columns[i].key, key) == 0)
            return true;
    return strcmp(key, "method") == 0;
}

odds_status odds_case_table_open(odds_ctx *ctx, odds_report *report, odds_case_table *table)
{
    const odds_cases *cases = table->cases;
    odds_answer_table *shape = &table->shape;
    odds_column *columns = odds_arena_new(
        ctx, &report->arena, cases->axis_count + shape->column_count + 1, sizeof *columns);
    if (!columns)
        return ODDS_ERR_MEMORY;
    size_t swept = 0;
    for (size_t i = 0; i < cases->axis_count; i++) {
        const odds_axis *axis = &cases->axes[i];
        if (axis->input < table->first_input)
            continue;
        const char *name = odds_arena_format(ctx, &report->arena, "%s", axis->name);
        if (!name)
            return ODDS_ERR_MEMORY;
        bool taken = has_key(shape->columns, shape->column_count, name);
        columns[swept++] = (odds_column){taken ? NULL : name, name};
    }
    memcpy(&columns[swept], shape->columns, shape->column_count * sizeof *columns);
    shape->columns = columns;
    shape->column_count += swept + 1;
    columns[shape->column_count - 1] = (odds_column){"method", NULL};
    shape->style.naming = shape->style.naming << swept | (ODDS_COLUMN(swept) - 1);
    shape->style.headline <<= swept;
    shape->style.plotted <<= swept;
    odds_table *added = NULL;
    odds_status status = odds_answer_open(ctx, report, shape, &added);
    if (status == ODDS_OK)
        added->style = shape->style;
    return status;
}

odds_status odds_case_table_add(odds_ctx *ctx, odds_report *report, const odds_case_table *table,
                                size_t index, odds_cell **out)
{
    const odds_cases *cases = table->cases;
    odds_status status = odds_answer_add_row(ctx, report, &table->shape, out);
    if (status != ODDS_OK)
        return status;
    for (size_t i = 0; i < cases->axis_count; i++) {
        if (cases->axes[i].input < table->first_input)
            continue;
        odds_cell *cell = (*out)++;
        *cell = cases->axes[i].cells[odds_cases_place(cases, index, i)];
        if (cell->kind == ODDS_CELL_TEXT &&
            !(cell->text = odds_arena_format(ctx, &report->arena, "%s", cell->text)))
            return ODDS_ERR_MEMORY;
    }
    return ODDS_OK;
}

odds_status odds_fights_open(odds_ctx *ctx, odds_report *report, const odds_cases *cases,
                             size_t first_input, uint32_t hidden, odds_case_table *out)
{
    static const odds_column all[ODDS_FIGHT_COLUMNS] = {
        {"first_name", "First"},
        {"second_name", "Second"},
        {"first_health", "First's health"},
        {"second_health", "Second's health"},
        {"first", "First wins"},
        {"second", "Second wins"},
        {"both", "Both fall"},
        {"stalemate", "Stalemate"},
        {"undecided", "Undecided"},
        {"mean_rounds", "Mean rounds"},
        {"first_health_left", "First has left"},
        {"second_health_left", "Second has left"},
        {"first_points_lost", "First's points lost"},
        {"second_points_lost", "Second's points lost"},
    };
    odds_column columns[ODDS_FIGHT_COLUMNS];
    for (size_t i = 0; i < ODDS_FIGHT_COLUMNS; i++)
        columns[i] = (odds_column){all[i].key, hidden & ODDS_COLUMN(i) ? NULL : all[i].title};
    uint32_t endings = (ODDS_COLUMN(ODDS_ENDINGS) - 1) << ODDS_FIGHT_ENDINGS & ~hidden;
    bool stops = !(hidden & ODDS_COLUMN(ODDS_FIGHT_ENDINGS + ODDS_UNDECIDED));
    *out = (odds_case_table){
        .shape = {.key = "duels",
                  .title = stops ? "When the fight stops" : "Fight to the end",
                  .columns = columns,
                  .column_count = ODDS_FIGHT_COLUMNS,
                  .style = {.naming = (ODDS_COLUMN(ODDS_FIGHT_ENDINGS) - 1) & ~hidden,
                            .headline = endings | ODDS_COLUMN(ODDS_FIGHT_ROUNDS),
                            .plotted = endings,
                            .plot = ODDS_PLOT_STACKS},
                  .sideways_rows = cases->count == 1},
        .cases = cases,
        .first_input = first_input,
    };
    report->tables_lead = true;
    return odds_case_table_open(ctx, report, out);
}

void odds_fights_keep_doubt(odds_cell *row)
{
    odds_cell *endings = &row[ODDS_FIGHT_ENDINGS];
    size_t possible = 0;
    for (size_t i = 0; i < ODDS_ENDINGS; i++)
        possible +=
            endings[i].kind == ODDS_CELL_CHANCE && odds_chance_value(&endings[i].chance) > 0;
    for (size_t i = 0; possible > 1 && i < ODDS_ENDINGS; i++) {
        odds_chance *chance = &endings[i].chance;
        if (endings[i].kind == ODDS_CELL_CHANCE && !chance->kind->exact)
            chance->part.real = fmin(chance->part.real, nextafter(chance->total.real, 0));
    }
}

odds_status odds_fights_note_order(odds_ctx *ctx, odds_report *report,
                                   const odds_entry *simultaneous)
{
    if (simultaneous->count > 1)
        return ODDS_OK;
    bool together = simultaneous->count > 0 && simultaneous->numbers[0];
    return odds_report_note(ctx, report, "%s",
                            together ? "Both strike at once." : "First strikes first.");
}

void odds_fight_offer_limits(odds_ctx *ctx, odds_status status, const char *advice)
{
    odds_ctx_record(ctx, "%s", ctx->error.message);
    odds_ctx_hint(ctx, "%s%s", advice,
                  odds_weights_of(ctx)->exact ? ", or do without fractions" : "");
    odds_ctx_fix_option(ctx, status == ODDS_ERR_MEMORY ? "memory-limit" : "time-limit", "",
                        "raise the limit");
}

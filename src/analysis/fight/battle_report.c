#include "analysis/fight/battle_report.h"

#include "dist/tally.h"

#include <inttypes.h>
#include <math.h>

static const char *const side_names[] = {"first", "second"};

enum {
    SIDE,
    UNIT,
    HEALTH,
    AT_START,
    MEAN,
    DEVIATION,
    ALL_STAND,
    NONE_STANDS,
    SURVIVOR_COLUMNS
};

odds_cell odds_cell_share(const odds_weights *kind, const odds_weight *part,
                          const odds_weight *total)
{
    odds_cell cell = {.kind = ODDS_CELL_CHANCE, .chance = {0}};
    odds_chance_set(&cell.chance, kind, kind->compare(part, total) > 0 ? total : part, total);
    return cell;
}

static odds_status open_rounds(odds_ctx *ctx, odds_report *report, const odds_cases *cases,
                               odds_battle_tables *tables)
{
    odds_column columns[] = {
        {"round", "Round"},    {"first", "First has won"}, {"second", "Second has won"},
        {"both", "Both fell"}, {"stalemate", "Stalemate"}, {"undecided", "Undecided"},
    };
    odds_table_style style = {.naming = ODDS_COLUMN(0), .plot = ODDS_PLOT_STACKS};
    for (size_t i = 0; i < ODDS_ENDINGS; i++) {
        if (tables->can_end[i] || i == ODDS_UNDECIDED)
            style.plotted |= ODDS_COLUMN(1 + i);
        else
            columns[1 + i].title = NULL;
    }
    tables->rounds = (odds_case_table){
        {"rounds", "How it stands after each round", columns, ODDS_COUNT(columns), 0, style},
        .cases = cases};
    return odds_case_table_open(ctx, report, &tables->rounds);
}

odds_status odds_battle_tables_open(odds_ctx *ctx, odds_report *report, const odds_cases *cases,
                                    odds_battle_tables *tables)
{
    static const odds_column survivors[SURVIVOR_COLUMNS] = {
        {"side", "Side"},      {"unit", "Unit"},    {"health", "Health"}, {"count", "At start"},
        {"mean", "Mean left"}, {"sd", "Deviation"}, {"all", "All stand"}, {"none", "None stands"},
    };
    bool lone = cases->count == 1;
    report->trials = ctx->trials;
    uint32_t hidden = 0;
    for (size_t i = 0; i < ODDS_ENDINGS; i++)
        hidden |= tables->can_end[i] ? 0 : ODDS_COLUMN(ODDS_FIGHT_ENDINGS + i);
    for (size_t side = 0; side < 2; side++)
        hidden |= ODDS_COLUMN(ODDS_FIGHT_NAMES + side) | ODDS_COLUMN(ODDS_FIGHT_HEALTHS + side) |
                  ODDS_COLUMN(ODDS_FIGHT_HEALTHS_LEFT + side) |
                  (tables->has_points[side] ? 0 : ODDS_COLUMN(ODDS_FIGHT_POINTS_LOST + side));
    odds_status status = odds_fights_open(ctx, report, cases, 0, hidden, &tables->fights);
    /* A lone battle's chart is the one by round. */
    if (lone)
        tables->fights.shape.style.plotted = 0;
    tables->survivors = (odds_case_table){{"survivors",
                                           lone ? "Survivors" : NULL,
                                           survivors,
                                           SURVIVOR_COLUMNS,
                                           0,
                                           {.naming = ODDS_COLUMN(SIDE) | ODDS_COLUMN(UNIT)}},
                                          .cases = cases};
    if (status == ODDS_OK)
        status = odds_case_table_open(ctx, report, &tables->survivors);
    return status == ODDS_OK && lone ? open_rounds(ctx, report, cases, tables) : status;
}

/* ---- Who is left ---- */

/* The distribution of how many of the side's `count` units of one kind stand. */
static odds_status count_survivors(odds_ctx *ctx, const odds_army *army, const odds_weight *damages,
                                   const odds_fighter *fighter, size_t count, odds_dist **out)
{
    const odds_weights *kind = odds_weights_of(ctx);
    odds_tally tally = {0};
    odds_status status = odds_ctx_spend(ctx, 10 * army->health);
    for (size_t damage = 0; status == ODDS_OK && damage <= army->health; damage++) {
        if (damage > 0 && army->front[damage] != army->front[damage - 1])
            count -= army->units[army->front[damage - 1]] == fighter;
        if (!odds_weight_vanishes(kind, &damages[damage]))
            status = odds_tally_add(ctx, &tally, (int64_t)count, &damages[damage]);
    }
    return odds_tally_conclude(ctx, &tally, status, out);
}

static odds_status add_result(odds_ctx *ctx, odds_report *report, const char *name,
                              const char *unit, const odds_dist *dist, const odds_counts *trials)
{
    odds_result *result = NULL;
    odds_status status =
        name ? odds_report_add_result(ctx, report, name, &result) : ODDS_ERR_MEMORY;
    if (status != ODDS_OK)
        return status;
    result->unit = unit;
    if (!trials) {
        result->dist = odds_dist_retain(dist);
        return ODDS_OK;
    }
    odds_counts counts = {
        .count = dist->count, .trials = trials->trials, .attempts = trials->attempts};
    counts.values = odds_memory_new(ctx, dist->count, sizeof *counts.values);
    counts.times = counts.values ? odds_memory_new(ctx, dist->count, sizeof *counts.times) : NULL;
    if (!counts.times) {
        odds_counts_free(ctx, &counts);
        return ODDS_ERR_MEMORY;
    }
    for (size_t i = 0; i < dist->count; i++) {
        counts.values[i] = dist->values[i];
        counts.times[i] = (uint64_t)llround(odds_dist_p(dist, i) * (double)trials->trials);
    }
    return odds_result_take_counts(ctx, report, result, &counts);
}

static odds_cell chance_of(const odds_dist *dist, int64_t outcome)
{
    odds_cell cell = {.kind = ODDS_CELL_CHANCE, .chance = {0}};
    odds_dist_chance(dist, outcome, outcome, &cell.chance);
    return cell;
}

/* One side's figures, as they are gathered. */
typedef struct side_figures {
    const odds_battle_output *output;
    const odds_standing *standing;
    const odds_counts *trials;
    size_t side;
    double points_lost;
} side_figures;

static odds_status add_kind(odds_ctx *ctx, side_figures *figures, const odds_fighter *fighter,
                            size_t count)
{
    const odds_battle_output *output = figures->output;
    odds_report *report = output->report;
    odds_dist *left = NULL;
    odds_cell *row = NULL;
    odds_status status =
        count_survivors(ctx, &output->battle->armies[figures->side],
                        figures->standing->damage[figures->side], fighter, count, &left);
    const char *name =
        status == ODDS_OK ? odds_arena_format(ctx, &report->arena, "%s", fighter->name) : NULL;
    if (status == ODDS_OK)
        status = name ? odds_case_table_add(ctx, report, &output->tables->survivors,
                                            output->given->index, &row)
                      : ODDS_ERR_MEMORY;
    if (status == ODDS_OK) {
        row[SIDE] = odds_cell_text(side_names[figures->side]);
        row[UNIT] = odds_cell_text(name);
        row[HEALTH] = odds_cell_whole((int64_t)fighter->health);
        row[AT_START] = odds_cell_whole((int64_t)count);
        row[DEVIATION] = odds_cell_number(odds_dist_deviation(left));
        row[ALL_STAND] = chance_of(left, (int64_t)count);
        row[NONE_STANDS] = chance_of(left, 0);
        for (size_t i = 0; i < left->count; i++)
            figures->points_lost +=
                fighter->points * (double)((int64_t)count - left->values[i]) * odds_dist_p(left, i);
        status = odds_cell_mean(ctx, report, left, &row[MEAN]);
    }
    if (status == ODDS_OK && output->given->count == 1 && count > 1)
        status = add_result(
            ctx, report,
            odds_arena_format(ctx, &report->arena, "%s (%s)", name, side_names[figures->side]),
            "survivors", left, figures->trials);
    odds_dist_release(ctx, left);
    return status;
}

/* A kind that is listed twice has one row. */
static odds_status add_survivors(odds_ctx *ctx, side_figures *figures)
{
    const odds_army *army = &figures->output->battle->armies[figures->side];
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && i < army->rank_count; i++) {
        size_t count = 0;
        bool first = true;
        for (size_t other = 0; other < army->rank_count; other++) {
            bool alike = army->ranks[other].fighter == army->ranks[i].fighter;
            count += alike ? army->ranks[other].count : 0;
            first &= !alike || other >= i;
        }
        if (first)
            status = add_kind(ctx, figures, army->ranks[i].fighter, count);
    }
    return status;
}

/* ---- Who wins ---- */

static odds_status name_army(odds_ctx *ctx, odds_report *report, const odds_army *army,
                             odds_cell *out)
{
    odds_text text = {0};
    odds_status status = ODDS_OK;
    for (const odds_rank *rank = army->ranks;
         status == ODDS_OK && rank < army->ranks + army->rank_count; rank++)
        if (rank->count > 0)
            status = odds_text_format(ctx, &text, "%s%zu %s", text.length > 0 ? ", " : "",
                                      rank->count, rank->fighter->name);
    if (status == ODDS_OK) {
        *out = odds_cell_text(odds_arena_copy(ctx, &report->arena, text.bytes, text.length));
        status = out->text ? ODDS_OK : ODDS_ERR_MEMORY;
    }
    odds_text_free(ctx, &text);
    return status;
}

/* The side's mean health when it wins; blank if it never does. */
static odds_cell health_left(const odds_standing *standing, size_t side)
{
    const odds_weights *kind = standing->kind;
    if (odds_weight_vanishes(kind, &standing->endings[side]))
        return (odds_cell){0};
    double mean = 0;
    for (size_t damage = 0; damage < standing->health[side]; damage++)
        mean += (double)(standing->health[side] - damage) *
                kind->ratio(&standing->winning[side][damage], &standing->endings[side]);
    return odds_cell_number(mean);
}

static odds_status add_fight(odds_ctx *ctx, const odds_battle_output *output,
                             const odds_standing *standing, const double points_lost[2])
{
    const odds_weights *kind = standing->kind;
    odds_cell *row = NULL;
    odds_status status = odds_case_table_add(ctx, output->report, &output->tables->fights,
                                             output->given->index, &row);
    for (size_t side = 0; status == ODDS_OK && side < 2; side++) {
        row[ODDS_FIGHT_HEALTHS + side] = odds_cell_whole((int64_t)standing->health[side]);
        row[ODDS_FIGHT_HEALTHS_LEFT + side] = health_left(standing, side);
        row[ODDS_FIGHT_POINTS_LOST + side] =
            odds_cell_if(output->tables->has_points[side], odds_cell_number(points_lost[side]));
        status = name_army(ctx, output->report, &output->battle->armies[side],
                           &row[ODDS_FIGHT_NAMES + side]);
    }
    for (size_t i = 0;
         status == ODDS_OK &&
         i < (output->tables->can_end[ODDS_UNDECIDED] ? ODDS_ENDINGS : ODDS_UNDECIDED);
         i++)
        row[ODDS_FIGHT_ENDINGS + i] =
            odds_cell_share(kind, &standing->endings[i], &standing->total);
    if (status == ODDS_OK)
        odds_fights_keep_doubt(row);
    if (status != ODDS_OK || odds_weight_vanishes(kind, &standing->rounds))
        return status;
    odds_chance rounds = {0};
    odds_chance_set(&rounds, kind, &standing->rounds, &standing->total);
    status = odds_cell_amount(ctx, output->report, &rounds, &row[ODDS_FIGHT_ROUNDS]);
    odds_chance_clear(&rounds);
    return status;
}

static odds_status explain(odds_ctx *ctx, const odds_battle_output *output,
                           const odds_standing *standing, const odds_counts *trials)
{
    odds_report *report = output->report;
    odds_status status = ODDS_OK;
    if (output->given->count == 1 && odds_weight_vanishes(standing->kind, &standing->rounds))
        status = odds_report_note(
            ctx, report, "Neither side can hurt the other's front unit, so this is a stalemate.");
    else if (!odds_weight_vanishes(standing->kind, &standing->endings[ODDS_STALEMATE]))
        status =
            odds_report_note(ctx, report,
                             "In a stalemate neither side can hurt the other's front unit. Its "
                             "rounds count until then.");
    if (status != ODDS_OK || !trials)
        return status;
    /* The widest 95% interval, which is that of an even chance, in hundredths of a point. */
    long long margin = (long long)fmin(10000, ceil(9800 / sqrt((double)trials->trials)));
    report->trials = trials->trials;
    status =
        odds_report_note(ctx, report,
                         "These figures are estimates, from %" PRIu64 " simulated battles with "
                         "seed %" PRIu64 ". Nineteen times in twenty, a chance is within "
                         "%lld.%02lld points of the truth.",
                         trials->trials, ctx->seed, margin / 100, margin % 100);
    if (status != ODDS_OK || trials->attempts >= ctx->trials)
        return status;
    report->ended_early = true;
    return odds_report_warn(ctx, report,
                            "the simulation was stopped after %" PRIu64 " of %" PRIu64 " trials",
                            trials->attempts, ctx->trials);
}

odds_status odds_battle_report(odds_ctx *ctx, const odds_battle_output *output,
                               const odds_standing *standing, const odds_counts *trials)
{
    odds_status status = ODDS_OK;
    double points_lost[2] = {0};
    for (size_t side = 0; status == ODDS_OK && side < 2; side++) {
        side_figures figures = {output, standing, trials, side, 0};
        status = add_survivors(ctx, &figures);
        points_lost[side] = figures.points_lost;
    }
    if (status == ODDS_OK)
        status = add_fight(ctx, output, standing, points_lost);
    return status == ODDS_OK ? explain(ctx, output, standing, trials) : status;
}

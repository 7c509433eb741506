/* price.c: fair points for a roster, as a model and its report. */
#include "analysis/fight/fight.h"
#include "analysis/price/pricing.h"
#include "base/limits.h"

#include <math.h>

enum {
    UNITS = ODDS_FORCES_INPUTS,
    ARMY_SIZE,
    INPUTS
};

static const odds_input inputs[INPUTS] = {
    ODDS_FORCES_INPUT_ROWS,
    [UNITS] = {.name = "units",

               .kind = ODDS_KIND_SIDE,
               .rare = true,
               .label = "Units",
               .help = "Price only these, with commas between them; for nova, the ships' files."},
    [ARMY_SIZE] = {.name = "army-size",
                   .label = "Army size",

                   ODDS_BETWEEN(1, ODDS_MAX_PRICE_ARMY),
                   .help = "How many of the stronger unit fight: 10, or fewer if that is slow."},
};

/* Points within this share of the fair price are called fair. */
#define FAIR_WITHIN 0.05

/* The most pairs without a price that people are shown. */
#define MISMATCHES_SHOWN 12

/* ---- Tables ---- */

static odds_status copy_row(odds_ctx *ctx, odds_report *report, const odds_table *form,
                            const odds_cell *cells)
{
    odds_table *table = NULL;
    odds_status status = odds_report_add_table(ctx, report, form->key, form->title, form->columns,
                                               form->column_count, &table);
    if (status != ODDS_OK)
        return status;
    table->style = form->style;
    return odds_table_copy_row(ctx, report, table, cells);
}

/* Chances in doubles hold no memory, so rows may be copied with them. A score near 1 is too rough
 * to be called certain. */
static odds_cell score_cell(double score)
{
    return (odds_cell){
        .kind = ODDS_CELL_CHANCE,
        .chance = {&odds_weights_double, {.real = fmin(score, 1 - 1e-12)}, {.real = 1}}};
}

static odds_status add_prices(odds_ctx *ctx, odds_report *report, const odds_pricing *pricing)
{
    static const odds_column scaled[] = {{"unit", "Unit"},
                                         {"points", "Points"},
                                         {"price", "Fair price"},
                                         {"change", "Change"},
                                         {"verdict", "Verdict"}};
    static const odds_column plain[] = {{"unit", "Unit"},
                                        {"points", NULL},
                                        {"price", "Fair price"},
                                        {"change", NULL},
                                        {"verdict", NULL}};
    const odds_table form = {
        "prices", "Prices", pricing->scaled ? scaled : plain, ODDS_COUNT(plain),
        .style = {.naming = ODDS_COLUMN(0),
                  .headline = ODDS_COLUMN(2),
                  .plotted = (pricing->scaled ? ODDS_COLUMN(1) : 0) | ODDS_COLUMN(2),
                  .plot = ODDS_PLOT_BARS,
                  .value_title = "Points"}};
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && i < pricing->forces->count; i++) {
        const odds_fighter *unit = pricing->forces->fighters[i];
        double points = pricing->prices[0][i], price = pricing->prices[1][i];
        bool both = points > 0 && price > 0;
        double change = both ? price / points - 1 : 0;
        const char *verdict = price == 0                      ? "no price works"
                              : !unit->has_points             ? NULL
                              : !both || change > FAIR_WITHIN ? "bargain"
                              : change < -FAIR_WITHIN         ? "overpriced"
                                                              : "fair";
        const odds_cell cells[] = {
            odds_cell_text(unit->name),
            odds_cell_if(unit->has_points, odds_cell_number(unit->points)),
            odds_cell_if(price > 0, odds_cell_number(price)),
            odds_cell_if(both, (odds_cell){.kind = ODDS_CELL_GAIN, .number = change}),
            odds_cell_text(verdict)};
        status = copy_row(ctx, report, &form, cells);
    }
    return status;
}

/* "10 Tank" or "17.3 Militia", with a point in any locale. */
static odds_cell name_army(odds_ctx *ctx, odds_report *report, double count, const char *unit)
{
    long long tenths = llround(10 * count);
    return odds_cell_text(tenths % 10 == 0
                              ? odds_arena_format(ctx, &report->arena, "%lld %s", tenths / 10, unit)
                              : odds_arena_format(ctx, &report->arena, "%lld.%lld %s", tenths / 10,
                                                  tenths % 10, unit));
}

static odds_status add_proof(odds_ctx *ctx, odds_report *report, const odds_worst_battle *worst,
                             const char *prices)
{
    static const odds_column columns[] = {
        {"prices", "Prices"},     {"favourite", "Favourite"},     {"underdog", "Underdog"},
        {"cost", "Cost of each"}, {"score", "Favourite's score"},
    };
    static const odds_table form = {"uneven", "The most uneven battle of equal cost", columns,
                                    ODDS_COUNT(columns), .style = {0}};
    if (!worst->pair)
        return ODDS_OK;
    const odds_even_battle *battle = &worst->battle;
    size_t favourite = battle->score < 0.5;
    const odds_cell cells[] = {
        odds_cell_text(prices),
        name_army(ctx, report, battle->counts[favourite], worst->pair->units[favourite]->name),
        name_army(ctx, report, battle->counts[1 - favourite],
                  worst->pair->units[1 - favourite]->name),
        odds_cell_number(battle->counts[0] * worst->prices[0]),
        score_cell(favourite ? 1 - battle->score : battle->score),
    };
    return cells[1].text && cells[2].text ? copy_row(ctx, report, &form, cells) : ODDS_ERR_MEMORY;
}

static odds_status add_cycles(odds_ctx *ctx, odds_report *report, const odds_pricing *pricing)
{
    static const odds_column columns[] = {{"first", "A"},
                                          {"second", "B"},
                                          {"third", "C"},
                                          {"first_score", "A's score v B"},
                                          {"second_score", "B's v C"},
                                          {"third_score", "C's v A"}};
    static const odds_table form = {
        "cycles", "No prices can even these out: their battles at the fair prices", columns,
        ODDS_COUNT(columns), .style = {0}};
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && i < pricing->cycle_count && i < ODDS_CYCLES_NAMED;
         i++) {
        const odds_fighter *const *units = pricing->cycles[i].units;
        odds_cell cells[ODDS_COUNT(columns)];
        for (size_t place = 0; place < 3; place++) {
            cells[place] = odds_cell_text(units[place]->name);
            cells[3 + place] = score_cell(pricing->cycles[i].scores[place]);
        }
        status = copy_row(ctx, report, &form, cells);
        if (status == ODDS_OK && i == 0)
            status = odds_report_note(
                ctx, report,
                "No prices can make every battle even: at best %s beats %s, which beats "
                "%s, which beats %s.",
                units[0]->name, units[1]->name, units[2]->name, units[0]->name);
    }
    if (status != ODDS_OK || pricing->cycle_count <= ODDS_CYCLES_NAMED)
        return status;
    return odds_report_note(ctx, report, "There are %zu such cycles; the worst %d are listed.",
                            pricing->cycle_count, ODDS_CYCLES_NAMED);
}

static odds_status add_mismatches(odds_ctx *ctx, odds_report *report, const odds_pricing *pricing)
{
    static const odds_column columns[] = {
        {"unit", "Unit"}, {"reason", "Why"}, {"against", "Against"}};
    static const odds_table form = {
        "mismatches", "No price can match these, so their battles are left out", columns,
        ODDS_COUNT(columns), .style = {.most_rows = MISMATCHES_SHOWN}};
    odds_status status = ODDS_OK;
    for (const odds_unit_pair *pair = pricing->pairs; pair < pricing->pairs + pricing->pair_count;
         pair++) {
        for (size_t side = 0; status == ODDS_OK && side < 2; side++) {
            const odds_cell cells[] = {
                odds_cell_text(pair->units[side]->name),
                odds_cell_text(pair->harmless[side] ? "cannot hurt" : "is far too weak for"),
                odds_cell_text(pair->units[1 - side]->name)};
            if (pair->harmless[side] || pair->outclassed[side])
                status = copy_row(ctx, report, &form, cells);
        }
    }
    return status;
}

static odds_status refuse_unmatched(odds_ctx *ctx, const odds_pricing *pricing)
{
    const odds_unit_pair *pair = pricing->pairs;
    size_t weak = !(pair->harmless[0] || pair->outclassed[0]);
    odds_ctx_record(
        ctx, "no prices can work for any two of these units: %s %s %s", pair->units[weak]->name,
        pair->harmless[weak] ? "cannot hurt" : "is far too weak for", pair->units[1 - weak]->name);
    odds_ctx_hint(ctx,
                  "two units have a fair price only if each can hurt the other, and %d of one can "
                  "match the other",
                  ODDS_MAX_PRICE_RATIO);
    return ODDS_ERR_INPUT;
}

static odds_status add_tables(odds_ctx *ctx, odds_report *report, const odds_pricing *pricing)
{
    if (!pricing->worst[1].pair)
        return refuse_unmatched(ctx, pricing);
    odds_status status = odds_report_note(
        ctx, report, "%s",
        pricing->scaled ? "The fair prices keep the total of the roster's own points."
                        : "The roster has no points, so the cheapest unit costs 10.");
    if (status == ODDS_OK)
        status = add_prices(ctx, report, pricing);
    if (status == ODDS_OK)
        status = add_cycles(ctx, report, pricing);
    if (status == ODDS_OK)
        status = add_mismatches(ctx, report, pricing);
    for (size_t list = 0; status == ODDS_OK && list < 2; list++)
        status = add_proof(ctx, report, &pricing->worst[list], list ? "new" : "old");
    return status;
}

/* ---- The model ---- */

static odds_status add_roster(odds_ctx *ctx, odds_forces *forces, const odds_value *named)
{
    const odds_model *rule = forces->rule;
    const odds_roster *roster = forces->roster          ? forces->roster
                                : rule->group_count > 0 ? odds_group_roster(rule, rule->groups[0])
                                                        : NULL;
    size_t count = named->given ? named->troop_count : roster ? roster->count : 0;
    if (count > ODDS_MAX_PRICED_UNITS) {
        odds_ctx_record(ctx, "%zu units are over the limit of %d to be priced", count,
                        ODDS_MAX_PRICED_UNITS);
        odds_ctx_fix_option(ctx, "units", "", "name some of them at a time");
        return ODDS_ERR_LIMIT;
    }
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && i < count; i++) {
        const odds_fighter *fighter = NULL;
        bool count_is_name = false;
        status = named->given
                     ? odds_forces_find(ctx, forces, &named->troops[i], &fighter, &count_is_name)
                     : odds_forces_add_unit(ctx, forces, &roster->units[i], &fighter);
    }
    if (status != ODDS_OK || forces->count >= 2)
        return status;
    odds_ctx_record(ctx, "prices need two units or more");
    if (rule->group_count > 0)
        odds_ctx_fix_option(ctx, "roster", "", "give a sheet with a row for each unit");
    odds_ctx_fix_option(ctx, "units", "", "name them, with commas between");
    return ODDS_ERR_USAGE;
}

static bool differ(const void *user, size_t attacker, size_t defender)
{
    (void)user;
    return attacker != defender;
}

typedef struct request {
    const odds_model *model;
    const odds_value *values;
    odds_report *report;
    bool other_method; /* Fractions or a simulation were asked for. */
} request;

static odds_status describe(odds_ctx *ctx, const request *asked, const odds_battle *rules,
                            size_t size)
{
    odds_report *report = asked->report;
    odds_status status = odds_report_note(
        ctx, report,
        "The prices come from exact battles of every pair, with %zu of the stronger unit. %s%s",
        size,
        rules->simultaneous ? "Both sides strike at once."
                            : "Each side strikes first half the time.",
        rules->spill_over ? " Damage spills over." : "");
    if (status == ODDS_OK)
        status = odds_report_note(ctx, report,
                                  "A side's score is its wins and half its draws, so 50%% is even. "
                                  "A count of 7.3 is 8 in three battles of ten, and otherwise 7.");
    if (status != ODDS_OK || !asked->other_method)
        return status;
    return odds_report_note(
        ctx, report,
        "Prices are fitted to those battles, so they are neither simulated nor fractions.");
}

static odds_status find_prices(odds_ctx *ctx, void *user)
{
    const request *asked = user;
    const odds_value *values = asked->values;
    odds_forces forces = {0};
    odds_pricing pricing = {0};
    const odds_battle rules = {.forces = &forces,
                               .simultaneous = values[ODDS_FORCES_SIMULTANEOUS].number,
                               .spill_over = values[ODDS_FORCES_SPILL_OVER].number};
    odds_status status = odds_forces_open(ctx, asked->model, &forces);
    if (status == ODDS_OK)
        status = add_roster(ctx, &forces, &values[UNITS]);
    if (status == ODDS_OK)
        status = odds_forces_arm(ctx, &forces, differ, NULL, asked->report);
    if (status == ODDS_OK) {
        status = odds_pricing_find(ctx, &rules, (size_t)values[ARMY_SIZE].number, &pricing);
        if (status == ODDS_ERR_LIMIT || status == ODDS_ERR_MEMORY) {
            odds_fight_offer_limits(ctx, status, "units with much health make long battles");
            odds_ctx_fix_option(ctx, "army-size", "", "fight with smaller armies");
        }
    }
    if (status == ODDS_OK)
        status = describe(ctx, asked, &rules, pricing.size);
    if (status == ODDS_OK)
        status = add_tables(ctx, asked->report, &pricing);
    odds_pricing_free(ctx, &pricing);
    odds_forces_free(ctx, &forces);
    return status;
}

static odds_status begin(odds_ctx *ctx, const odds_model *model, const odds_cases *cases,
                         odds_report *report, void **shared)
{
    (void)shared;
    if (cases->count > 1) {
        odds_ctx_record(ctx, "prices cannot sweep %s", cases->axes[0].name);
        odds_ctx_hint(ctx, "give it one value at a time");
        return ODDS_ERR_USAGE;
    }
    const odds_value *values = odds_cases_values(ctx, &report->arena, cases, 0);
    if (!values)
        return ODDS_ERR_MEMORY;
    report->title = "Fair prices";
    report->tables_lead = true;
    return odds_ctx_with_method(
        ctx, (odds_method){0}, find_prices,
        &(request){model, values, report, ctx->trials > 0 || ctx->fractions});
}

const odds_built_in odds_analysis_price = {
    .name = "price",
    .title = "Price",
    .summary = "Points for a roster, such that armies of equal cost fight evenly.",
    .examples = "saga --units 'dwarf, wizard, skeleton'\nsaga --units 'dwarf, wizard, skeleton' "
                "--army-size 2 "
                "--simultaneous",
    .inputs = inputs,
    .input_count = INPUTS,
    .kind = {.begin = begin},
};

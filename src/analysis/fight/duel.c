/* duel.c: two sources fought to the end, as a model. */
#include "analysis/fight/damage.h"
#include "analysis/fight/duel_odds.h"
#include "analysis/fight/duellists.h"
#include "analysis/fight/fight.h"
#include "analysis/fight/health.h"
#include "base/limits.h"
#include "dist/tally.h"
#include "model/answer_table.h"
#include "model/measure.h"
#include "model/source.h"
#include "text/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    FIRST,
    SECOND,
    FIRST_HEALTH,
    SECOND_HEALTH,
    HEALTH,
    SIMULTANEOUS,
    NO_OUTPUT,
    BANDS_DEAL,
    INPUTS
};

static const odds_input inputs[INPUTS] = {
    [FIRST] = {.name = "first",
               .position = "SOURCE",
               .kind = ODDS_KIND_SOURCE,
               .label = "First",
               .help = "What the first side rolls for damage."},
    [SECOND] = {.name = "second",
                .position = "SOURCE",
                .kind = ODDS_KIND_SOURCE,
                .label = "Second",
                .help = "What the second side rolls for damage."},
    [FIRST_HEALTH] = {.name = "first-health",
                      .label = "First's health",
                      ODDS_BETWEEN(1, ODDS_MAX_HEALTH),
                      .help = "The first side's own health; without it, that of its unit."},
    [SECOND_HEALTH] =
        {.name = "second-health",
         .label = "Second's health",
         ODDS_BETWEEN(1, ODDS_MAX_HEALTH),
         .help =
             "The second side's own health; without it, that of its unit, or else the first's."},
    [HEALTH] = {.name = "health",
                .kind = ODDS_KIND_SHORTHAND,
                .choices = "first-health\nsecond-health",
                .label = "Health",
                .help = "Each side's health; either may be a range: 3..6,5."},
    [SIMULTANEOUS] = ODDS_SIMULTANEOUS_INPUT,
    [NO_OUTPUT] = ODDS_NO_OUTPUT_INPUT,
    [BANDS_DEAL] = ODDS_BANDS_DEAL_INPUT,
};

/* The largest mean damage that a note gives in full. */
static const double most_said = 1e12;

/* What all the fights of a duel's sweeps share. */
typedef struct duel {
    /* Holds the sources' results. Under simulation it is the duel's own report, since what follows
     * from them is neither exact nor a count of trials. Otherwise they are not shown. */
    odds_report *rolls;
    odds_source_results sources[2];
    const odds_unit *units[2]; /* The two that strike each other, or NULL. */
    int64_t own_health[2];     /* 0 unless a side has the health of its unit. */
    odds_case_table table;
    const char *title;
    bool checked; /* The sources are fit to fight. */
} duel;

/* One fight. Starts zeroed. */
typedef struct bout {
    const odds_result *results[2];
    odds_dist *damage[2];
    size_t health[2];
} bout;

static odds_damage_readings readings_of(const odds_value *values)
{
    return (odds_damage_readings){values[NO_OUTPUT], values[BANDS_DEAL]};
}

static size_t health_of(const duel *match, const odds_value *values, size_t side)
{
    if (side == 1 && match->own_health[1] == 0 && !values[SECOND_HEALTH].given)
        side = 0;
    int64_t own = match->own_health[side];
    return (size_t)(own > 0 ? own : values[FIRST_HEALTH + side].number);
}

/* Close the bout even if this fails. */
static odds_status open_bout(odds_ctx *ctx, const duel *match, const odds_value *values, bout *out)
{
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && i < 2; i++) {
        out->health[i] = health_of(match, values, i);
        out->results[i] =
            match->rolls->results[match->sources[i].first + (size_t)values[FIRST + i].number];
        status = odds_damage_of(ctx, out->results[i], out->results[i]->name, readings_of(values),
                                &out->damage[i]);
    }
    return status;
}

static void close_bout(odds_ctx *ctx, bout *sides)
{
    odds_dist_release(ctx, sides->damage[0]);
    odds_dist_release(ctx, sides->damage[1]);
}

/* ---- One fight ---- */

static odds_status add_row(odds_ctx *ctx, odds_report *report, const odds_case *given,
                           const bout *sides, const odds_duel_odds *fight)
{
    const duel *match = given->shared;
    odds_cell *row = NULL;
    odds_status status = odds_case_table_add(ctx, report, &match->table, given->index, &row);
    for (size_t i = 0; status == ODDS_OK && i < 2; i++) {
        const char *name = odds_arena_format(ctx, &report->arena, "%s", sides->results[i]->name);
        status = name ? ODDS_OK : ODDS_ERR_MEMORY;
        row[ODDS_FIGHT_NAMES + i] = odds_cell_text(name);
        row[ODDS_FIGHT_HEALTHS + i] = odds_cell_whole((int64_t)sides->health[i]);
        row[ODDS_FIGHT_ENDINGS + i] = odds_cell_chance(&fight->wins[i]);
        if (status == ODDS_OK && fight->health_left[i] && fight->health_left[i]->count > 0)
            status = odds_cell_mean(ctx, report, fight->health_left[i],
                                    &row[ODDS_FIGHT_HEALTHS_LEFT + i]);
    }
    if (status != ODDS_OK)
        return status;
    row[ODDS_FIGHT_ENDINGS + ODDS_BOTH_FALL] = odds_cell_chance(&fight->both);
    row[ODDS_FIGHT_ENDINGS + ODDS_STALEMATE] = odds_cell_chance(&fight->stalemate);
    odds_fights_keep_doubt(row);
    if (!fight->mean_rounds.kind)
        return odds_report_note(ctx, report, "Neither side deals damage, so the fight never ends.");
    status = odds_cell_amount(ctx, report, &fight->mean_rounds, &row[ODDS_FIGHT_ROUNDS]);
    if (status != ODDS_OK)
        return status;
    return odds_report_note(ctx, report, "What a side has left is its mean health when it wins.");
}

/* A result that takes over *dist. */
static odds_status add_result(odds_ctx *ctx, odds_report *report, const char *name,
                              const char *unit, odds_dist **dist, odds_result **out)
{
    odds_status status = odds_report_add_result(ctx, report, name, out);
    if (status != ODDS_OK)
        return status;
    (*out)->unit = unit;
    (*out)->dist = *dist;
    *dist = NULL;
    return ODDS_OK;
}

static odds_status add_rounds(odds_ctx *ctx, odds_report *report, const odds_hits attacks[2],
                              const odds_duel_odds *fight)
{
    size_t most = attacks->kind->exact ? ODDS_MAX_ROUNDS_LISTED_EXACTLY : ODDS_MAX_ROUNDS_LISTED;
    odds_dist *rounds = NULL;
    odds_chance cut = {0};
    odds_result *result = NULL;
    odds_status status = ODDS_OK;
    if (odds_chance_value(&fight->mean_rounds) <= (double)most)
        status = odds_duel_rounds(ctx, attacks, most, &rounds, &cut);
    if (status == ODDS_OK && !rounds)
        return odds_report_warn(ctx, report,
                                "the chance of each round is left out, since the list would pass "
                                "the limit of %zu rounds%s; every other figure counts them all",
                                most, attacks->kind->exact ? " for fractions" : "");
    if (status == ODDS_OK)
        status = add_result(ctx, report, "Rounds fought", "rounds", &rounds, &result);
    if (status == ODDS_OK && cut.kind) {
        odds_chance_copy(&result->cut, &cut);
        result->cut_above = true;
    }
    odds_chance_clear(&cut);
    odds_dist_release(ctx, rounds);
    return status;
}

static odds_status add_details(odds_ctx *ctx, odds_report *report, const odds_hits attacks[2],
                               odds_duel_odds *fight)
{
    static const char *const names[] = {"First's health when it wins",
                                        "Second's health when it wins"};
    odds_status status = add_rounds(ctx, report, attacks, fight);
    for (size_t i = 0; status == ODDS_OK && i < 2; i++) {
        odds_result *result = NULL;
        if (!fight->health_left[i] || fight->health_left[i]->count == 0)
            continue;
        status = add_result(ctx, report, names[i], "health left", &fight->health_left[i], &result);
        if (status == ODDS_OK)
            odds_chance_copy(&result->given, &fight->wins[i]);
    }
    return status;
}

/* The first's health less the second's, at the end. */
static odds_status find_lead(odds_ctx *ctx, const odds_duel_odds *fight, odds_dist **out)
{
    const odds_weights *kind = odds_weights_of(ctx);
    const odds_chance ends[] = {fight->wins[0], fight->wins[1], fight->both};
    odds_weight weights[ODDS_COUNT(ends)] = {0}, total = {0};
    odds_dist *behind = NULL;
    odds_tally tally = {0};
    odds_status status = odds_chances_weigh(ctx, ends, ODDS_COUNT(ends), weights, &total);
    if (status == ODDS_OK && !odds_weight_vanishes(kind, &weights[2]))
        status = odds_tally_add(ctx, &tally, 0, &weights[2]);
    if (status == ODDS_OK && fight->health_left[0])
        status = odds_tally_mix(ctx, &tally, fight->health_left[0], 0, &weights[0]);
    if (status == ODDS_OK && fight->health_left[1])
        status = odds_dist_repeat(ctx, fight->health_left[1], -1, &behind);
    if (status == ODDS_OK && behind)
        status = odds_tally_mix(ctx, &tally, behind, 0, &weights[1]);
    if (status == ODDS_OK)
        status = odds_tally_finish(ctx, &tally, out);
    odds_tally_free(ctx, &tally);
    odds_dist_release(ctx, behind);
    kind->clear(weights, ODDS_COUNT(ends));
    kind->clear(&total, 1);
    return status;
}

/* One fight of a sweep is one result, whose bands say who wins. */
static odds_status add_lead(odds_ctx *ctx, odds_report *report, const duel *match,
                            bool simultaneous, const odds_duel_odds *fight)
{
    static const odds_band together[] = {
        {"second winning", -ODDS_MAX_HEALTH, 0}, {"both falling", 0, 0}, {"first winning", 1, 0}};
    static const odds_band in_turn[] = {{"second winning", -ODDS_MAX_HEALTH, 0},
                                        {"first winning", 1, 0}};
    odds_dist *lead = NULL;
    odds_result *result = NULL;
    odds_status status = find_lead(ctx, fight, &lead);
    if (status == ODDS_OK)
        status = add_result(ctx, report, match->title, "health lead", &lead, &result);
    odds_dist_release(ctx, lead);
    if (status != ODDS_OK)
        return status;
    result->bands = simultaneous ? together : in_turn;
    result->band_count = simultaneous ? ODDS_COUNT(together) : ODDS_COUNT(in_turn);
    return odds_report_note(ctx, report, "The health lead is first's less second's, at the end.");
}

static odds_status run(odds_ctx *ctx, const odds_model *model, const odds_case *given,
                       odds_report *report)
{
    (void)model;
    bool simultaneous = given->values[SIMULTANEOUS].number;
    bout sides = {0};
    odds_hits attacks[2] = {0};
    odds_duel_odds fight = {0};
    odds_status status = open_bout(ctx, given->shared, given->values, &sides);
    for (size_t i = 0; status == ODDS_OK && i < 2; i++)
        status = odds_hits_begin(ctx, sides.damage[i], sides.health[1 - i], &attacks[i]);
    if (status == ODDS_OK)
        status = odds_duel_solve(ctx, attacks, simultaneous, &fight);
    if (status == ODDS_OK)
        status = add_row(ctx, report, given, &sides, &fight);
    if (status == ODDS_OK && ctx->trials == 0 && fight.mean_rounds.kind)
        status = given->count == 1 ? add_details(ctx, report, attacks, &fight)
                                   : add_lead(ctx, report, given->shared, simultaneous, &fight);
    odds_duel_odds_free(ctx, &fight);
    odds_hits_free(ctx, &attacks[0]);
    odds_hits_free(ctx, &attacks[1]);
    close_bout(ctx, &sides);
    return status;
}

/* ---- Before the fights ---- */

static odds_status say_mean(odds_ctx *ctx, odds_report *report, const char *place, const char *name,
                            const odds_dist *damage, const char *unit)
{
    if (damage->values[damage->count - 1] == 0)
        return odds_report_note(ctx, report, "%s is %s, which deals no damage.", place, name);
    /* In hundredths, so as to have a point in any locale. */
    long long mean = llround(fmin(odds_dist_mean(damage), most_said) * 100);
    const char *bound = mean == 0 ? "under " : (double)mean >= most_said * 100 ? "at least " : "";
    return odds_report_note(ctx, report, "%s is %s, which averages %s%lld.%02lld %s a round.",
                            place, name, bound, mean / 100, mean == 0 ? 1 : mean % 100, unit);
}

static odds_status say_wounds(odds_ctx *ctx, odds_report *report, const char *place,
                              const odds_result *result)
{
    odds_listing rows = {0};
    for (const odds_band *band = result->bands; band < result->bands + result->band_count; band++) {
        char row[128];
        snprintf(row, sizeof row, "%" PRId64 " for '%.*s'", band->wounds,
                 ODDS_QUOTE(odds_words_of(band->name)));
        odds_listing_add(&rows, odds_words_of(row));
    }
    return odds_report_note(ctx, report, "%s deals these wounds: %s.", place, rows.text);
}

/* Says what each side deals, if that is the same in every fight. */
static odds_status describe_sides(odds_ctx *ctx, odds_report *report, const duel *match,
                                  const bout *sides, odds_damage_readings readings)
{
    const odds_entry *chosen = match->table.cases->model->chosen;
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && i < 2; i++) {
        const char *place = i ? "Second" : "First";
        bool by_bands = odds_damage_is_by_bands(sides->results[i], readings);
        if (match->sources[i].count > 1 || chosen[NO_OUTPUT].count > 1 ||
            chosen[BANDS_DEAL].count > 1)
            continue;
        status = say_mean(ctx, report, place, sides->results[i]->name, sides->damage[i],
                          by_bands ? "wounds" : "damage");
        if (status == ODDS_OK && by_bands)
            status = say_wounds(ctx, report, place, sides->results[i]);
    }
    return status;
}

/* Checks each fight, and refuses at once a sweep that is too long for the time limit. */
static odds_status survey(odds_ctx *ctx, odds_report *report, duel *match)
{
    const odds_cases *cases = match->table.cases;
    double products = 0;
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && i < cases->count; i++) {
        odds_arena scratch = {0};
        bout sides = {0};
        const odds_value *values = odds_cases_values(ctx, &scratch, cases, i);
        status = values ? open_bout(ctx, match, values, &sides) : ODDS_ERR_MEMORY;
        if (status == ODDS_OK)
            products += (double)odds_hits_most(sides.damage[0], sides.health[1]) *
                        (double)odds_hits_most(sides.damage[1], sides.health[0]);
        if (status == ODDS_OK && i == 0)
            status = describe_sides(ctx, report, match, &sides, readings_of(values));
        close_bout(ctx, &sides);
        odds_arena_free(ctx, &scratch);
    }
    match->checked = status == ODDS_OK;
    return status == ODDS_OK ? odds_duels_afford(ctx, products) : status;
}

static odds_status run_sources(odds_ctx *ctx, const odds_model *model, odds_report *report,
                               duel *match)
{
    match->rolls = report;
    odds_status status = ctx->trials == 0 ? odds_report_new(ctx, &match->rolls) : ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && i < 2; i++)
        status = odds_source_add(ctx, match->rolls, odds_model_source(model, FIRST + i), "duel",
                                 ODDS_ONE_ATTACK, &match->sources[i]);
    if (status == ODDS_OK)
        status = odds_sources_name(ctx, match->rolls, match->sources, 2);
    for (size_t i = 0;
         status == ODDS_OK && match->rolls != report && i < match->rolls->warning_count; i++)
        status = odds_report_warn(ctx, report, "%s", match->rolls->warnings[i]);
    return status;
}

/* The names stand in the title, so that rows stay narrow, unless a source is swept. */
static odds_status open_table(odds_ctx *ctx, const odds_cases *cases, odds_report *report,
                              duel *match)
{
    uint32_t hidden = ODDS_COLUMN(ODDS_FIGHT_ENDINGS + ODDS_UNDECIDED);
    const char *names[2];
    for (size_t i = 0; i < 2; i++) {
        const odds_result *first = match->rolls->results[match->sources[i].first];
        bool swept = match->sources[i].count > 1;
        hidden |= ODDS_COLUMN(ODDS_FIGHT_POINTS_LOST + i) |
                  (swept ? 0 : ODDS_COLUMN(ODDS_FIGHT_NAMES + i));
        names[i] = match->units[i] ? match->units[i]->name : swept ? first->series : first->name;
    }
    report->title = match->title = odds_arena_format(
        ctx, &report->arena, "%s (first) against %s (second)", names[0], names[1]);
    if (!report->title)
        return ODDS_ERR_MEMORY;
    return odds_fights_open(ctx, report, cases, SIMULTANEOUS, hidden, &match->table);
}

/* The health that a battle under the same rule would give the unit. */
static odds_status find_own_health(odds_ctx *ctx, odds_arena *arena, const odds_model *rule,
                                   const odds_unit *unit, int64_t *out)
{
    odds_cases cases = {0};
    odds_status status = odds_cases_list(ctx, arena, rule, &cases);
    if (status != ODDS_OK)
        return status;
    const odds_value *values = odds_cases_values(ctx, arena, &cases, 0);
    size_t health = 0;
    bool lacks = false;
    status = values ? odds_health_find(ctx, rule, values, unit, &health, &lacks) : ODDS_ERR_MEMORY;
    *out = (int64_t)health;
    return status;
}

/* A side whose health is not given has that of its unit. One number for "health" gives both. */
static odds_status find_healths(odds_ctx *ctx, const odds_model *model, odds_report *report,
                                duel *match)
{
    const odds_model *sources[] = {odds_model_source(model, FIRST),
                                   odds_model_source(model, SECOND)};
    const odds_entry *chosen = model->chosen;
    odds_status status = odds_duellists_find(ctx, sources, match->units);
    for (size_t i = 0; status == ODDS_OK && i < 2; i++) {
        const odds_unit *unit = match->units[i];
        if (chosen[FIRST_HEALTH + i].order > 0 || (i == 1 && chosen[HEALTH].order > 0))
            continue;
        if (unit && odds_unit_has_health(unit)) {
            status = find_own_health(ctx, &report->arena, sources[i], unit, &match->own_health[i]);
            if (status == ODDS_OK)
                status = odds_report_note(ctx, report, "%s has its own health of %" PRId64 ".",
                                          unit->name, match->own_health[i]);
        } else if (chosen[FIRST_HEALTH].order == 0) {
            odds_ctx_record(ctx, "a duel needs the health of its two sides");
            odds_ctx_fix_option(ctx, "health", "5,3", "give each side's, such as");
            return ODDS_ERR_USAGE;
        }
    }
    return status;
}

static odds_status begin(odds_ctx *ctx, const odds_model *model, const odds_cases *cases,
                         odds_report *report, void **shared)
{
    duel *match = *shared = odds_arena_new(ctx, &report->arena, 1, sizeof *match);
    odds_status status = match ? find_healths(ctx, model, report, match) : ODDS_ERR_MEMORY;
    if (status == ODDS_OK)
        status = run_sources(ctx, model, report, match);
    if (status == ODDS_OK)
        status = open_table(ctx, cases, report, match);
    if (status == ODDS_OK)
        status = survey(ctx, report, match);
    if (status == ODDS_OK)
        status = odds_fights_note_order(ctx, report, &model->chosen[SIMULTANEOUS]);
    if (status != ODDS_OK)
        return status;
    return odds_report_note(ctx, report,
                            "Each side's dice never change in a duel. Where wounds or losses "
                            "change them, fight a battle instead.");
}

static odds_status end(odds_ctx *ctx, void *shared, odds_report *report, odds_status status)
{
    duel *match = shared;
    /* Once the sources have been rolled, simulating them would not shorten the fight. */
    if (match && match->checked && (status == ODDS_ERR_LIMIT || status == ODDS_ERR_MEMORY))
        odds_fight_offer_limits(ctx, status, "lower the health");
    if (match && match->rolls != report)
        odds_report_free(match->rolls);
    return status;
}

const odds_built_in odds_analysis_duel = {
    .name = "duel",
    .title = "Duel",
    .summary = "Who wins a fight between two fixed rolls, and how long it takes.",
    .examples = "d8 2d4 --health 20,20\nd6 d4+1 --health 5..10,8 --simultaneous\n"
                "'nova --strength 3..6' d3 --health 5,5",
    .inputs = inputs,
    .input_count = INPUTS,
    .kind = {.begin = begin, .run = run, .end = end},
};

odds_status odds_duel(odds_ctx *ctx, const odds_model *first, const odds_model *second,
                      const char *health, bool simultaneous, odds_report **out)
{
    odds_ctx_begin(ctx);
    *out = NULL;
    odds_model *model = NULL;
    odds_status status = odds_built_in_open(ctx, &odds_analysis_duel, &model);
    if (status == ODDS_OK)
        status = odds_model_choose_source(ctx, model, "first", first);
    if (status == ODDS_OK)
        status = odds_model_choose_source(ctx, model, "second", second);
    if (status == ODDS_OK)
        status = odds_model_choose(ctx, model, "health", health);
    if (status == ODDS_OK && simultaneous)
        status = odds_model_choose(ctx, model, "simultaneous", "yes");
    if (status == ODDS_OK)
        status = odds_model_run(ctx, model, out);
    odds_model_free(model);
    return status;
}

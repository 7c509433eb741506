/* duel.c: two sources fought to the end, as a report. */
#include "analysis/fight.h"
#include "analysis/form.h"
#include "analysis/measure.h"
#include "analysis/rival.h"
#include "base/limits.h"
#include "dist/tally.h"
#include "model/words.h"

#include <inttypes.h>
#include <math.h>

enum {
    FIRST_NAME,
    SECOND_NAME,
    FIRST_HEALTH,
    SECOND_HEALTH,
    FIRST_WINS,
    SECOND_WINS,
    BOTH_FALL,
    STALEMATE,
    MEAN_ROUNDS,
    FIRST_LEFT,
    SECOND_LEFT,
};

/* The names stand in the title, so that a sweep's rows stay narrow. */
static const odds_column columns[] = {
    {"first_name", NULL},
    {"second_name", NULL},
    {"first_health", "First's health"},
    {"second_health", "Second's health"},
    {"first", "First wins"},
    {"second", "Second wins"},
    {"both", "Both fall"},
    {"stalemate", "Stalemate"},
    {"mean_rounds", "Mean rounds"},
    {"first_health_left", "First has left"},
    {"second_health_left", "Second has left"},
    {"method", NULL},
};
static const odds_form duels = {"duels", "Fight to the end", columns, ODDS_COUNT(columns), 1};

/* The largest mean damage that a note gives in full. */
static const double most_said = 1e12;

typedef struct fighter {
    const char *name;
    odds_dist *damage;
    int64_t *healths;
    size_t health_count;
} fighter;

typedef struct duel {
    fighter sides[2];
    bool simultaneous;
    bool matched; /* One sweep gives both sides the same health. */
    size_t count; /* Of fights. */
} duel;

static odds_status read_health(odds_ctx *ctx, odds_arena *arena, const char *text, duel *match)
{
    static const odds_input health = {
        .name = "health", .bounded = true, .least = 1, .most = ODDS_MAX_HEALTH};
    odds_words rest = odds_words_of(text ? text : ""), parts[3] = {0};
    size_t count = 0;
    while (count < ODDS_COUNT(parts) && odds_words_split(&rest, ",", &parts[count]))
        count++;
    if (count > 2 || parts[0].length == 0) {
        odds_ctx_record(ctx, "a duel needs the health of its two sides");
        odds_ctx_hint(ctx, "write it as 5,3 or, to sweep it, as 3..6,5");
        return ODDS_ERR_USAGE;
    }
    for (size_t i = 0; i < 2; i++) {
        fighter *side = &match->sides[i];
        odds_words words = parts[count == 2 ? i : 0];
        char *part = odds_arena_copy(ctx, arena, words.start, words.length);
        odds_status status =
            part ? odds_sweep_parse(ctx, arena, &health, part, &side->healths, &side->health_count)
                 : ODDS_ERR_MEMORY;
        if (status != ODDS_OK)
            return status;
    }
    match->matched = count == 1;
    match->count = match->sides[0].health_count * (count == 1 ? 1 : match->sides[1].health_count);
    if (match->count <= ODDS_MAX_SWEEP)
        return ODDS_OK;
    odds_ctx_record(ctx, "%zu fights are over the limit of %d", match->count, ODDS_MAX_SWEEP);
    odds_ctx_hint(ctx, "sweep shorter ranges of health");
    return ODDS_ERR_LIMIT;
}

/* The wounds of the rows of a result's damage table. */
static odds_status find_wounds(odds_ctx *ctx, const odds_result *result, odds_dist **out)
{
    odds_step *steps = odds_memory_new(ctx, result->band_count, sizeof *steps);
    if (!steps)
        return ODDS_ERR_MEMORY;
    for (size_t i = 0; i < result->band_count; i++)
        steps[i] = (odds_step){result->bands[i].from, result->bands[i].wounds};
    odds_status status = odds_dist_map(ctx, result->dist, steps, result->band_count, out);
    odds_memory_free(ctx, steps);
    return status;
}

static odds_status check_damage(odds_ctx *ctx, const fighter *side)
{
    const odds_dist *damage = side->damage;
    if (damage->values[0] < 0) {
        odds_ctx_record(ctx, "%.*s can deal %" PRId64 " damage, and a duel has no negative damage",
                        ODDS_QUOTE(odds_words_of(side->name)), damage->values[0]);
        odds_ctx_hint(ctx, "to count it as none, write [highest of 0 and ...] around the roll");
        return ODDS_ERR_INPUT;
    }
    odds_chance hit = {0};
    odds_dist_chance(damage, 1, INT64_MAX, &hit);
    bool lost = damage->values[damage->count - 1] > 0 && odds_chance_value(&hit) < 1e-250;
    odds_chance_clear(&hit);
    if (!lost)
        return ODDS_OK;
    odds_ctx_record(ctx, "%.*s deals damage more rarely than the limit of 1 round in 1e250",
                    ODDS_QUOTE(odds_words_of(side->name)));
    odds_ctx_hint(ctx, "put 0 in its place");
    return ODDS_ERR_LIMIT;
}

static odds_status arm(odds_ctx *ctx, odds_report *report, const odds_result *result,
                       const char *place, fighter *side)
{
    side->name = odds_arena_format(ctx, &report->arena, "%s", result->name);
    odds_status status = side->name ? ODDS_OK : ODDS_ERR_MEMORY;
    if (status == ODDS_OK && result->band_count > 0)
        status = find_wounds(ctx, result, &side->damage);
    else
        side->damage = odds_dist_retain(result->dist);
    if (status == ODDS_OK)
        status = check_damage(ctx, side);
    if (status != ODDS_OK)
        return status;
    if (side->damage->values[side->damage->count - 1] == 0)
        return odds_report_note(ctx, report, "%s is %s, which deals no damage.", place, side->name);
    /* In hundredths, so as to have a point in any locale. */
    long long mean = llround(fmin(odds_dist_mean(side->damage), most_said) * 100);
    const char *bound = mean == 0 ? "under " : (double)mean >= most_said * 100 ? "at least " : "";
    return odds_report_note(ctx, report, "%s is %s, which averages %s%lld.%02lld %s a round.",
                            place, side->name, bound, mean / 100, mean == 0 ? 1 : mean % 100,
                            result->band_count > 0 ? "wounds" : "damage");
}

/* Under simulation the sources' estimates are the only results, since what follows from them is
 * neither exact nor a count of trials. */
static odds_status run_sources(odds_ctx *ctx, odds_report *report,
                               const odds_model *const models[2], duel *match)
{
    odds_report *rolls = NULL;
    odds_rival rivals[2];
    odds_status status = odds_report_new(ctx, &rolls);
    for (size_t i = 0; status == ODDS_OK && i < 2; i++)
        status = odds_rival_add(ctx, rolls, models[i], "duel", false, &rivals[i]);
    if (status == ODDS_OK)
        status = odds_rivals_name(ctx, rolls, rivals, 2);
    for (size_t i = 0; status == ODDS_OK && i < 2; i++)
        status = arm(ctx, report, rolls->results[i], i ? "Second" : "First", &match->sides[i]);
    if (status == ODDS_OK && ctx->trials > 0)
        return odds_report_absorb(ctx, report, rolls);
    for (size_t i = 0; status == ODDS_OK && i < rolls->warning_count; i++)
        status = odds_report_warn(ctx, report, "%s", rolls->warnings[i]);
    odds_report_free(rolls);
    return status;
}

static odds_status add_row(odds_ctx *ctx, odds_report *report, const duel *match,
                           const int64_t health[2], const odds_fight *fight)
{
    odds_cell *row = NULL;
    odds_status status = odds_form_add_row(ctx, report, &duels, &row);
    if (status != ODDS_OK)
        return status;
    for (size_t i = 0; i < 2; i++) {
        row[FIRST_NAME + i] = odds_cell_text(match->sides[i].name);
        row[FIRST_HEALTH + i] = odds_cell_whole(health[i]);
        row[FIRST_WINS + i] = odds_form_chance(&fight->wins[i]);
        if (fight->health_left[i] && fight->health_left[i]->count > 0)
            row[FIRST_LEFT + i] = odds_cell_number(odds_dist_mean(fight->health_left[i]));
    }
    row[BOTH_FALL] = odds_form_chance(&fight->both);
    row[STALEMATE] = odds_form_chance(&fight->stalemate);
    if (isnan(fight->mean_rounds))
        return odds_report_note(ctx, report, "Neither side deals damage, so the fight never ends.");
    row[MEAN_ROUNDS] = odds_cell_number(fight->mean_rounds);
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

static odds_status add_rounds(odds_ctx *ctx, odds_report *report, const odds_attack attacks[2],
                              const odds_fight *fight)
{
    size_t most = attacks->kind->exact ? ODDS_MAX_ROUNDS_LISTED_EXACTLY : ODDS_MAX_ROUNDS_LISTED;
    odds_dist *rounds = NULL;
    odds_chance cut = {0};
    odds_result *result = NULL;
    odds_status status = ODDS_OK;
    if (fight->mean_rounds <= (double)most)
        status = odds_fight_rounds(ctx, attacks, most, &rounds, &cut);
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

static odds_status add_details(odds_ctx *ctx, odds_report *report, const odds_attack attacks[2],
                               odds_fight *fight)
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
static odds_status find_lead(odds_ctx *ctx, const odds_fight *fight, odds_dist **out)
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
                            const int64_t health[2], const odds_fight *fight)
{
    static const odds_band together[] = {
        {"second winning", -ODDS_MAX_HEALTH, 0}, {"both falling", 0, 0}, {"first winning", 1, 0}};
    static const odds_band in_turn[] = {{"second winning", -ODDS_MAX_HEALTH, 0},
                                        {"first winning", 1, 0}};
    static const char *const names[] = {"first's health", "second's health"};
    odds_dist *lead = NULL;
    odds_result *result = NULL;
    odds_status status = find_lead(ctx, fight, &lead);
    if (status == ODDS_OK)
        status = add_result(ctx, report, report->title, "health lead", &lead, &result);
    odds_dist_release(ctx, lead);
    if (status != ODDS_OK)
        return status;
    result->bands = match->simultaneous ? together : in_turn;
    result->band_count = match->simultaneous ? ODDS_COUNT(together) : ODDS_COUNT(in_turn);
    status = odds_report_note(ctx, report, "The health lead is first's less second's, at the end.");
    unsigned axes = 0;
    for (size_t i = 0; status == ODDS_OK && i < (match->matched ? 1U : 2U); i++) {
        odds_setting setting = {match->matched ? "health" : names[i], odds_cell_whole(health[i]),
                                match->sides[i].health_count > 1 ? ++axes : 0};
        status = odds_result_set(ctx, report, result, setting);
    }
    return status;
}

static odds_status add_fight(odds_ctx *ctx, odds_report *report, const duel *match, size_t index)
{
    const fighter *sides = match->sides;
    const int64_t health[] = {
        sides[0].healths[match->matched ? index : index / sides[1].health_count],
        sides[1].healths[index % sides[1].health_count]};
    odds_attack attacks[2] = {0};
    odds_fight fight = {0};
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && i < 2; i++)
        status = odds_attack_begin(ctx, sides[i].damage, (size_t)health[1 - i], &attacks[i]);
    if (status == ODDS_OK)
        status = odds_fight_solve(ctx, attacks, match->simultaneous, &fight);
    if (status == ODDS_OK)
        status = add_row(ctx, report, match, health, &fight);
    if (status == ODDS_OK && ctx->trials == 0 && !isnan(fight.mean_rounds))
        status = match->count == 1 ? add_details(ctx, report, attacks, &fight)
                                   : add_lead(ctx, report, match, health, &fight);
    odds_fight_free(ctx, &fight);
    odds_attack_free(ctx, &attacks[0]);
    odds_attack_free(ctx, &attacks[1]);
    return status;
}

static odds_status add_fights(odds_ctx *ctx, odds_report *report, const duel *match)
{
    report->title = odds_arena_format(ctx, &report->arena, "%s (first) against %s (second)",
                                      match->sides[0].name, match->sides[1].name);
    if (!report->title)
        return ODDS_ERR_MEMORY;
    odds_status status = odds_report_note(
        ctx, report, "%s", match->simultaneous ? "Both strike at once." : "First strikes first.");
    for (size_t i = 0; status == ODDS_OK && i < match->count; i++) {
        if (match->count > 1)
            odds_ctx_advance(ctx, (double)i / (double)match->count);
        status = add_fight(ctx, report, match, i);
    }
    /* Simulating the sources would not shorten the fight, so the usual hint does not apply. */
    if (status == ODDS_ERR_LIMIT || status == ODDS_ERR_MEMORY)
        odds_ctx_hint(ctx, "lower the health%s, or raise the limit",
                      odds_weights_of(ctx)->exact ? ", leave out --fractions" : "");
    return status;
}

odds_status odds_duel(odds_ctx *ctx, const odds_model *first, const odds_model *second,
                      const char *health, bool simultaneous, odds_report **out)
{
    odds_ctx_begin(ctx);
    duel match = {.simultaneous = simultaneous};
    odds_report *report = NULL;
    odds_status status = odds_report_new(ctx, &report);
    if (status == ODDS_OK)
        status = read_health(ctx, &report->arena, health, &match);
    if (status == ODDS_OK)
        status = run_sources(ctx, report, (const odds_model *const[]){first, second}, &match);
    if (status == ODDS_OK)
        status = add_fights(ctx, report, &match);
    odds_dist_release(ctx, match.sides[0].damage);
    odds_dist_release(ctx, match.sides[1].damage);
    return odds_form_finish(status, report, out);
}

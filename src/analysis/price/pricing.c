/* Each pair says how many of one unit are worth one of the other. The prices are those whose ratios
 * come nearest to all of these at once: a least-squares fit of their logarithms, which is then bent
 * to ease the most uneven battles. */
#include "analysis/price/pricing.h"

#include "base/parallel.h"

#include <math.h>

#define CHEAPEST 10
#define USUAL_SIZE 10
#define USUAL_STEPS 2e9
#define MOST_SWEEPS 500

/* With this, one battle at 70% weighs as much as some thirty at 55%. */
#define STERNNESS 3.0

/* No error weighs more than cosh of this, so that one hopeless pair does not rule all the prices.
 */
#define STERNEST 8.0

/* A cycle is named once the best prices would leave each of its battles about this uneven. */
#define LOPSIDED 0.6

/* What the tasks for each pair share. */
typedef struct job {
    const odds_battle *rules;
    size_t size;
    odds_pricing *pricing;
    odds_even_battle (*battles)[2]; /* For each pair, under each list of prices. */
} job;

static odds_unit_pair *pair_of(const odds_pricing *pricing, size_t one, size_t other)
{
    size_t later = one > other ? one : other, earlier = one + other - later;
    return &pricing->pairs[later * (later - 1) / 2 + earlier];
}

/* The logarithm of how many of `other` are worth one of `one`. */
static double worth_of(const odds_pricing *pricing, size_t one, size_t other)
{
    const odds_unit_pair *pair = pair_of(pricing, one, other);
    return pair->units[0]->number == one ? pair->worth : -pair->worth;
}

static odds_status match_pair(odds_ctx *ctx, void *user, unsigned worker, size_t task)
{
    (void)worker;
    const job *work = user;
    return odds_unit_pair_match(ctx, work->rules, work->size, &work->pricing->pairs[task]);
}

/* Marks with `group` all the units that matched pairs link to this one, and returns how many. */
static size_t mark_group(const odds_pricing *pricing, size_t first, size_t group, size_t *groups,
                         size_t *queue)
{
    size_t count = 0;
    groups[queue[count++] = first] = group;
    for (size_t at = 0; at < count; at++)
        for (size_t other = 0; other < pricing->forces->count; other++)
            if (groups[other] == 0 && pair_of(pricing, queue[at], other)->matched)
                groups[queue[count++] = other] = group;
    return count;
}

/* Only units that matched pairs link together have a common scale. Gives the largest such group a
 * price of 1 each. */
static odds_status choose_units(odds_ctx *ctx, const odds_pricing *pricing)
{
    size_t count = pricing->forces->count, best = 0, most = 1;
    size_t *groups = odds_memory_new(ctx, 2 * count, sizeof *groups);
    if (!groups)
        return ODDS_ERR_MEMORY;
    for (size_t unit = 0; unit < count; unit++) {
        size_t size =
            groups[unit] == 0 ? mark_group(pricing, unit, unit + 1, groups, groups + count) : 0;
        best = size > most ? unit + 1 : best;
        most = size > most ? size : most;
    }
    for (size_t unit = 0; unit < count; unit++)
        pricing->prices[1][unit] = groups[unit] == best;
    odds_memory_free(ctx, groups);
    return ODDS_OK;
}

/* One step of Newton's method for the logarithm of one price. A pair's error is the log odds of its
 * battle at equal cost. It counts as its square, or with `sternness` as cosh(sternness * error). */
static double price_step(const odds_pricing *pricing, size_t unit, double sternness)
{
    const double *prices = pricing->prices[1];
    double pull = 0, stiffness = 0;
    for (size_t other = 0; other < pricing->forces->count; other++) {
        const odds_unit_pair *pair = other == unit ? NULL : pair_of(pricing, unit, other);
        if (!pair || !pair->matched)
            continue;
        double error =
            pair->slope * (log(prices[other] / prices[unit]) + worth_of(pricing, unit, other));
        double stern = fmax(-STERNEST, fmin(sternness * error, STERNEST));
        pull += pair->slope * (sternness > 0 ? sinh(stern) / sternness : error);
        stiffness += pair->slope * pair->slope * cosh(stern);
    }
    return stiffness > 0 ? pull / stiffness : 0;
}

/* Moves each price in turn to what its pairs ask for, until none moves. */
static odds_status fit_prices(odds_ctx *ctx, const odds_pricing *pricing, double sternness)
{
    size_t count = pricing->forces->count;
    double *prices = pricing->prices[1], moved = 1;
    odds_status status = ODDS_OK;
    for (int sweep = 0; status == ODDS_OK && sweep < MOST_SWEEPS && moved > 1e-7; sweep++) {
        moved = 0;
        for (size_t unit = 0; unit < count; unit++) {
            double change = prices[unit] > 0 ? price_step(pricing, unit, sternness) : 0;
            prices[unit] *= exp(change);
            moved = fmax(moved, fabs(change));
        }
        status = odds_ctx_spend(ctx, 60 * count * count);
    }
    return status;
}

/* The units that have points keep their total. Prices are then rounded as they are shown, so that
 * the proof is of the very numbers that the user gets. */
static void scale_prices(odds_pricing *pricing)
{
    double totals[2] = {0}, least = INFINITY, *const *prices = pricing->prices;
    for (size_t unit = 0; unit < pricing->forces->count; unit++) {
        if (prices[1][unit] > 0)
            least = fmin(least, prices[1][unit]);
        for (size_t list = 0; prices[0][unit] > 0 && prices[1][unit] > 0 && list < 2; list++)
            totals[list] += prices[list][unit];
    }
    pricing->scaled = totals[0] > 0;
    double factor = pricing->scaled ? totals[0] / totals[1] : CHEAPEST / least;
    for (size_t unit = 0; unit < pricing->forces->count; unit++) {
        prices[1][unit] *= factor;
        if (least * factor >= 0.5)
            prices[1][unit] = round(prices[1][unit] * 100) / 100;
    }
}

static bool has_prices(const odds_pricing *pricing, const odds_unit_pair *pair, size_t list,
                       double out[2])
{
    for (size_t side = 0; side < 2; side++)
        out[side] = pricing->prices[list][pair->units[side]->number];
    return pair->matched && out[0] > 0 && out[1] > 0;
}

static odds_status fight_pair(odds_ctx *ctx, void *user, unsigned worker, size_t task)
{
    (void)worker;
    const job *work = user;
    odds_unit_pair *pair = &work->pricing->pairs[task];
    odds_status status = ODDS_OK;
    for (size_t list = 2; status == ODDS_OK && list-- > 0;) {
        double prices[2];
        if (has_prices(work->pricing, pair, list, prices))
            status = odds_unit_pair_fight(ctx, work->rules, work->size, prices, pair,
                                          &work->battles[task][list]);
    }
    odds_unit_pair_free(ctx, pair);
    return status;
}

static void find_worst(const job *work, size_t list)
{
    odds_pricing *pricing = work->pricing;
    odds_worst_battle *worst = &pricing->worst[list];
    for (size_t i = 0; i < pricing->pair_count; i++) {
        odds_worst_battle each = {.pair = &pricing->pairs[i], .battle = work->battles[i][list]};
        if (has_prices(pricing, each.pair, list, each.prices) &&
            (!worst->pair || fabs(each.battle.score - 0.5) > fabs(worst->battle.score - 0.5)))
            *worst = each;
    }
}

/* Round a cycle the prices cancel, so whatever the three worths add up to cannot be priced away. */
static void weigh_cycle(const job *work, const size_t units[3])
{
    odds_pricing *pricing = work->pricing;
    double excess = 0, give = 0;
    for (size_t i = 0; i < 3; i++) {
        const odds_unit_pair *pair = pair_of(pricing, units[i], units[(i + 1) % 3]);
        if (!has_prices(pricing, pair, 1, (double[2]){0}))
            return;
        excess += worth_of(pricing, units[i], units[(i + 1) % 3]);
        give += 1 / pair->slope;
    }
    odds_fighter *const *fighters = pricing->forces->fighters;
    odds_price_cycle cycle = {{fighters[units[0]], fighters[units[excess > 0 ? 1 : 2]],
                               fighters[units[excess > 0 ? 2 : 1]]},
                              .severity = 1 / (1 + exp(-fabs(excess) / give))};
    if (cycle.severity < LOPSIDED)
        return;
    for (size_t i = 0; i < 3; i++) {
        const odds_unit_pair *pair =
            pair_of(pricing, cycle.units[i]->number, cycle.units[(i + 1) % 3]->number);
        double score = work->battles[pair - pricing->pairs][1].score;
        cycle.scores[i] = pair->units[0] == cycle.units[i] ? score : 1 - score;
    }
    size_t at = pricing->cycle_count++;
    for (at = at < ODDS_CYCLES_NAMED ? at : ODDS_CYCLES_NAMED;
         at > 0 && pricing->cycles[at - 1].severity < cycle.severity; at--)
        if (at < ODDS_CYCLES_NAMED)
            pricing->cycles[at] = pricing->cycles[at - 1];
    if (at < ODDS_CYCLES_NAMED)
        pricing->cycles[at] = cycle;
}

static odds_status find_cycles(odds_ctx *ctx, const job *work)
{
    size_t count = work->pricing->forces->count;
    odds_status status = ODDS_OK;
    for (size_t a = 0; status == ODDS_OK && a < count; a++) {
        for (size_t b = a + 1; b < count; b++)
            for (size_t c = b + 1; c < count; c++)
                weigh_cycle(work, (size_t[]){a, b, c});
        status = odds_ctx_spend(ctx, 20 * count * count);
    }
    return status;
}

static odds_status open_pricing(odds_ctx *ctx, const odds_forces *forces, odds_pricing *out)
{
    size_t count = forces->count;
    *out = (odds_pricing){.forces = forces};
    out->pairs = odds_memory_new(ctx, count * (count - 1) / 2, sizeof *out->pairs);
    out->prices[0] = out->pairs ? odds_memory_new(ctx, 2 * count, sizeof(double)) : NULL;
    if (!out->prices[0])
        return ODDS_ERR_MEMORY;
    out->prices[1] = out->prices[0] + count;
    for (size_t unit = 0; unit < count; unit++) {
        const odds_fighter *fighter = forces->fighters[unit];
        out->prices[0][unit] = fighter->has_points ? fighter->points : 0;
        for (size_t earlier = 0; earlier < unit; earlier++)
            out->pairs[out->pair_count++] =
                (odds_unit_pair){.units = {forces->fighters[earlier], fighter}};
    }
    return ODDS_OK;
}

static size_t choose_size(const odds_battle *rules, const odds_pricing *pricing)
{
    for (size_t size = USUAL_SIZE; size > 1; size--) {
        double steps = 0;
        for (size_t i = 0; i < pricing->pair_count; i++)
            steps += odds_unit_pair_steps(rules, size, &pricing->pairs[i]);
        if (steps <= USUAL_STEPS)
            return size;
    }
    return 1;
}

odds_status odds_pricing_find(odds_ctx *ctx, const odds_battle *rules, size_t size,
                              odds_pricing *out)
{
    odds_status status = open_pricing(ctx, rules->forces, out);
    out->size = size > 0 ? size : choose_size(rules, out);
    job work = {rules, out->size, out, NULL};
    if (status == ODDS_OK)
        status = odds_parallel_run(ctx, out->pair_count, match_pair, &work);
    if (status == ODDS_OK)
        status = choose_units(ctx, out);
    if (status == ODDS_OK)
        status = fit_prices(ctx, out, 0);
    if (status == ODDS_OK)
        status = fit_prices(ctx, out, STERNNESS);
    if (status != ODDS_OK)
        return status;
    scale_prices(out);
    work.battles = odds_memory_new(ctx, out->pair_count, sizeof *work.battles);
    status =
        work.battles ? odds_parallel_run(ctx, out->pair_count, fight_pair, &work) : ODDS_ERR_MEMORY;
    for (size_t list = 0; status == ODDS_OK && list < 2; list++)
        find_worst(&work, list);
    if (status == ODDS_OK)
        status = find_cycles(ctx, &work);
    odds_memory_free(ctx, work.battles);
    return status;
}

void odds_pricing_free(odds_ctx *ctx, odds_pricing *pricing)
{
    for (size_t i = 0; i < pricing->pair_count; i++)
        odds_unit_pair_free(ctx, &pricing->pairs[i]);
    odds_memory_free(ctx, pricing->pairs);
    odds_memory_free(ctx, pricing->prices[0]);
    *pricing = (odds_pricing){0};
}

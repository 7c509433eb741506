#include "machine/modified_pool.h"
#include "dist/convolve.h"
#include "dist/tally.h"
#include "machine/dice.h"
#include "pool/rolls.h"

#include <math.h>

/* Like dice. Both distributions are borrowed. */
typedef struct like_dice {
    odds_dist *die;
    odds_dist *fresh; /* What one is when rolled again, or NULL if that cannot be told. */
    size_t count, deck;
} like_dice;

typedef struct hand {
    like_dice *groups;
    size_t group_count, size;
    odds_kept_dice kept;
} hand;

typedef struct job {
    odds_ctx *ctx;
    const odds_modifications *all;
    odds_status status; /* The first failure. After it, every step does nothing. */
    odds_dist **held;   /* A stack of the distributions made so far, which hands borrow. */
    size_t held_count, held_capacity;
} job;

/* The modifiers still to apply. */
typedef struct steps {
    const odds_modification *next, *end;
} steps;

static odds_node *modify(job *j, hand h, steps rest);

static bool check(job *j, odds_status status)
{
    j->status = j->status == ODDS_OK ? status : j->status;
    return j->status == ODDS_OK;
}

static void *allocate(job *j, size_t count, size_t size)
{
    void *items = j->status == ODDS_OK ? odds_memory_new(j->ctx, count, size) : NULL;
    check(j, items != NULL ? ODDS_OK : ODDS_ERR_MEMORY);
    return items;
}

/* Takes over a distribution until release_held. NULL after a failure. */
static odds_dist *hold(job *j, odds_dist *dist)
{
    odds_dist **held = j->status == ODDS_OK
                           ? odds_memory_grow(j->ctx, j->held, &j->held_capacity, j->held_count + 1,
                                              sizeof(odds_dist *))
                           : NULL;
    if (held == NULL) {
        check(j, ODDS_ERR_MEMORY);
        odds_dist_release(j->ctx, dist);
        return NULL;
    }
    j->held = held;
    return held[j->held_count++] = dist;
}

static void release_held(job *j, size_t down_to)
{
    while (j->held_count > down_to)
        odds_dist_release(j->ctx, j->held[--j->held_count]);
}

/* Finishes a tally, with `cut` added to its own. */
static odds_dist *conclude(job *j, odds_tally *tally, double cut)
{
    odds_dist *dist = NULL;
    if (check(j, odds_tally_conclude(j->ctx, tally, j->status, &dist)))
        check(j, odds_dist_set_cut(j->ctx, &dist, dist->cut + cut));
    return hold(j, dist);
}

/* Takes over the node. */
static odds_dist *total_of(job *j, odds_node *node)
{
    const odds_dist *dist = NULL;
    if (check(j, node != NULL ? ODDS_OK : ODDS_ERR_MEMORY))
        check(j, odds_node_exact(j->ctx, node, &dist));
    odds_dist *total = j->status == ODDS_OK ? hold(j, odds_dist_retain(dist)) : NULL;
    odds_node_release(j->ctx, node);
    return total;
}

/* ---- Modifiers that change single dice ---- */

/* Rerolls without end that stand together act as one, so 4d6rr1rr2 has neither 1s nor 2s. */
static bool passes(steps rest, const odds_dist *fresh, int64_t face)
{
    const odds_modification *step = rest.next;
    if (step->on_top_face)
        return face == fresh->values[fresh->count - 1];
    int64_t passed = 0;
    do
        odds_operator_try(step->test, face, step->value, &passed);
    while (!passed && step->kind == ODDS_REROLL_ALWAYS && ++step < rest.end &&
           step->kind == ODDS_REROLL_ALWAYS);
    return passed;
}

/* A die divided by a test. Either part may be empty. Starts zeroed. */
typedef struct divided {
    odds_dist *failing, *passing;
    odds_chance fails, passes;
} divided;

static void divide(job *j, const odds_dist *die, const odds_dist *fresh, steps rest, int64_t shift,
                   divided *out)
{
    odds_tally parts[2] = {0};
    odds_weight sums[2] = {0};
    for (size_t i = 0; i < die->count && j->status == ODDS_OK; i++) {
        bool passed = passes(rest, fresh, die->values[i]);
        int64_t face = 0;
        die->kind->add(&sums[passed], &die->weights[i], 1);
        if (check(j, odds_operator_apply(j->ctx, ODDS_ADD, die->values[i], shift, &face)))
            check(j, odds_tally_add(j->ctx, &parts[passed], face, &die->weights[i]));
    }
    odds_chance_set(&out->fails, die->kind, &sums[0], &die->total);
    odds_chance_set(&out->passes, die->kind, &sums[1], &die->total);
    die->kind->clear(sums, 2);
    out->failing = conclude(j, &parts[0], odds_tally_is_empty(&parts[0]) ? 0 : die->cut);
    out->passing = conclude(j, &parts[1], odds_tally_is_empty(&parts[1]) ? 0 : die->cut);
}

static void divided_clear(divided *parts)
{
    odds_chance_clear(&parts->fails);
    odds_chance_clear(&parts->passes);
}

static bool can_roll_again(job *j, const like_dice *dice, const odds_modification *step)
{
    if (j->status != ODDS_OK)
        return false;
    if (dice->fresh == NULL) {
        odds_ctx_record(j->ctx, dice->deck > 0 ? "cards cannot be rolled again"
                                               : "after keeping some of unlike dice, there is no "
                                                 "telling which kind to roll again");
        odds_ctx_hint(j->ctx, "put the modifier on each die, as in {d8!, d6!}kh1");
        return check(j, ODDS_ERR_INPUT);
    }
    if (step->on_top_face && dice->fresh->cut > 0)
        return check(j, ODDS_FAIL(j->ctx, ODDS_ERR_INPUT,
                                  "this die has no end of outcomes, so it has no top face"));
    return true;
}

static void never_stops(job *j, const char *what, const char *hint)
{
    odds_ctx_record(j->ctx, "every face of this die passes the test, so it %s for ever", what);
    odds_ctx_hint(j->ctx, "%s", hint);
    check(j, ODDS_ERR_INPUT);
}

static odds_dist *reroll(job *j, const like_dice *dice, steps rest)
{
    divided first = {0}, later = {0};
    odds_tally tally = {0};
    bool always = rest.next->kind == ODDS_REROLL_ALWAYS;
    divide(j, dice->die, dice->fresh, rest, 0, &first);
    divide(j, dice->fresh, dice->fresh, rest, 0, &later);
    bool any = j->status == ODDS_OK && first.passing->count > 0;
    if (any && always && later.failing->count == 0)
        never_stops(j, "is rerolled", "narrow the test, or reroll once with ro");
    if (j->status == ODDS_OK)
        check(j, odds_tally_mix_chance(j->ctx, &tally, first.failing, &first.fails));
    if (j->status == ODDS_OK && any)
        check(j, odds_tally_mix_chance(j->ctx, &tally, always ? later.failing : dice->fresh,
                                       &first.passes));
    divided_clear(&first);
    divided_clear(&later);
    return conclude(j, &tally, 0);
}

/* For min, max and cs, which only change what a face counts for. */
static odds_dist *rescore(job *j, const odds_dist *die, steps rest)
{
    const odds_modification *step = rest.next;
    odds_tally tally = {0};
    for (size_t i = 0; i < die->count && j->status == ODDS_OK; i++) {
        int64_t face = die->values[i];
        if (step->kind == ODDS_COUNT_SUCCESSES)
            face = passes(rest, die, face);
        else if (step->kind == ODDS_AT_LEAST_FACE ? face < step->value : face > step->value)
            face = step->value;
        check(j, odds_tally_add(j->ctx, &tally, face, &die->weights[i]));
    }
    return conclude(j, &tally, die->cut);
}

/* Whether a higher face never ends up lower, so that it makes no odds whether dice are kept before
 * this or after. */
static bool keeps_order(const odds_modification *step)
{
    return step->kind == ODDS_AT_LEAST_FACE || step->kind == ODDS_AT_MOST_FACE ||
           (step->kind == ODDS_COUNT_SUCCESSES && step->test == ODDS_AT_LEAST);
}

/* ---- Explosions ---- */

/* Like dice as they explode. Each that passes the test adds fresh dice until one fails it. Given
 * how many dice pass, all the dice are independent again, so only those numbers need going through.
 * They are packed into one outcome of `counts`, so that adding dice is an ordinary sum. */
typedef struct explosion {
    divided first, later; /* The dice themselves, and those that they add. */
    odds_dist *counts;
    /* What one adds to an outcome: a first die that passes, a die that the depth stops, and an
     * added die that passes. If first dice are fresh ones, the last stands for both. */
    int64_t per_first, per_stopped, per_later;
    size_t place; /* In `counts`, of the outcome now being gone through. */
} explosion;

/* Past this many like dice in a pool, more make no odds to the next modifier. */
static double enough_for(steps rest)
{
    const odds_modification *step = rest.next + 1;
    while (step < rest.end && keeps_order(step))
        step++;
    return step < rest.end && step->kind <= ODDS_KEEP_LOWEST ? fmax((double)step->value, 0)
                                                             : INFINITY;
}

/* The packed counts for one die. The chance of all longer runs goes to the longest. */
static odds_dist *counts_for_one(job *j, const explosion *e, steps rest)
{
    bool limited = j->all->explode_depth != ODDS_UNLIMITED;
    double again = odds_chance_value(&e->later.passes), cut = 0;
    double longest = e->later.passing->count == 0 ? 0
                     : limited                    ? (double)j->all->explode_depth
                     : again < 1                  ? floor(log(j->all->tail) / log(again))
                                                  : INFINITY;
    if (!limited && e->later.passing->count == 1 && enough_for(rest) <= longest)
        longest = enough_for(rest);
    else if (!limited && e->later.passing->count > 0)
        cut = fmax(pow(again, longest + 1), ODDS_LEAST_WEIGHT);
    odds_tally tally = {0};
    odds_chance run = {0}, ends = {0};
    if (check(j, odds_dice_afford(j->ctx, longest)) && e->first.failing->count > 0)
        check(j, odds_tally_add_chance(j->ctx, &tally, 0, &e->first.fails));
    odds_chance_copy(&run, &e->first.passes);
    int64_t counts = e->per_first > 0 ? e->per_first : e->per_later;
    for (size_t length = 0; (double)length < longest && j->status == ODDS_OK; length++) {
        odds_chance_multiply(&ends, &run, &e->later.fails);
        if (e->later.failing->count > 0)
            check(j, odds_tally_add_chance(j->ctx, &tally, counts, &ends));
        odds_chance_multiply(&run, &run, &e->later.passes);
        check(j, odds_operator_apply(j->ctx, ODDS_ADD, counts, e->per_later, &counts));
        check(j, odds_ctx_spend(j->ctx, 100 + run.kind->bits(&run.total)));
    }
    if (j->status == ODDS_OK)
        check(j, odds_tally_add_chance(j->ctx, &tally, counts + (longest > 0 ? e->per_stopped : 0),
                                       &run));
    odds_chance_clear(&run);
    odds_chance_clear(&ends);
    return conclude(j, &tally, cut);
}

static void prepare_explosion(job *j, const like_dice *dice, steps rest, explosion *e)
{
    if (!can_roll_again(j, dice, rest.next))
        return;
    bool penetrates = rest.next->kind == ODDS_PENETRATE;
    bool limited = j->all->explode_depth != ODDS_UNLIMITED;
    divide(j, dice->die, dice->fresh, rest, 0, &e->first);
    divide(j, dice->fresh, dice->fresh, rest, -(int64_t)penetrates, &e->later);
    if (j->status != ODDS_OK)
        return;
    int64_t base = (int64_t)dice->count + 1;
    e->per_first = dice->die != dice->fresh || penetrates;
    e->per_stopped = limited ? (e->per_first > 0 ? base : 1) : 0;
    e->per_later = (e->per_first > 0 ? base : 1) * (limited ? base : 1);
    odds_dist *counts = NULL;
    if (e->first.passing->count == 0) {
        check(j, odds_dist_uniform(j->ctx, 0, 0, &counts));
    } else if (!limited && e->later.failing->count == 0) {
        never_stops(j, "explodes", "narrow the test, or set \"explode depth\" to a number");
    } else {
        odds_dist *one = counts_for_one(j, e, rest);
        if (one != NULL && check(j, odds_dist_repeat(j->ctx, one, base - 1, &counts)))
            check(j, odds_dist_set_cut(j->ctx, &counts, one->cut * (double)dice->count));
        /* Many dice seldom all run long. Fractions stay whole, so that near outcomes are exact. */
        if (j->status == ODDS_OK && counts != NULL && counts->cut > 0 && !counts->kind->exact)
            check(j, odds_dist_trim(j->ctx, &counts, j->all->tail * (double)(dice->count - 1)));
    }
    e->counts = hold(j, counts);
}

static void add_dice(hand *h, odds_dist *die, odds_dist *fresh, int64_t count)
{
    if (count == 0)
        return;
    h->groups[h->group_count++] = (like_dice){die, fresh, (size_t)count, 0};
    h->kept.kept = h->size += (size_t)count;
}

#define GROUPS_PER_EXPLOSION 4

/* Adds the dice that the explosion's present outcome stands for. */
static void unpack(const explosion *e, const like_dice *dice, hand *h)
{
    int64_t counts = e->counts->values[e->place], all = (int64_t)dice->count;
    int64_t later = counts / e->per_later, rest = counts % e->per_later;
    int64_t stopped = e->per_stopped > 0 ? rest / e->per_stopped : 0;
    int64_t first = e->per_first > 0 ? rest % (all + 1) : all;
    if (e->per_first > 0) {
        add_dice(h, e->first.failing, dice->fresh, all - first);
        add_dice(h, e->first.passing, dice->fresh, first);
    }
    add_dice(h, e->later.passing, dice->fresh, later);
    add_dice(h, e->later.failing, dice->fresh, first - stopped);
}

/* Applies the modifiers to one of the hands that a pool may become, and mixes in its total. */
static void mix_hand(job *j, odds_tally *tally, hand h, steps rest, const odds_chance *chance)
{
    size_t held = j->held_count;
    if (check(j, odds_ctx_spend(j->ctx, 1000)) &&
        check(j, odds_dice_afford(j->ctx, (double)h.size))) {
        const odds_dist *total = total_of(j, modify(j, h, rest));
        if (total != NULL)
            check(j, odds_tally_mix_chance(j->ctx, tally, total, chance));
    }
    release_held(j, held);
}

/* The total after the explosion that comes next, and the modifiers after it. */
static odds_dist *explode(job *j, hand h, steps rest)
{
    explosion *each = allocate(j, h.group_count, sizeof *each);
    like_dice *groups = allocate(j, h.group_count, GROUPS_PER_EXPLOSION * sizeof *groups);
    double hands = 1, cut = 0;
    for (size_t i = 0; i < h.group_count && j->status == ODDS_OK; i++) {
        prepare_explosion(j, &h.groups[i], rest, &each[i]);
        hands *= j->status == ODDS_OK ? (double)each[i].counts->count : 1;
        cut += j->status == ODDS_OK ? each[i].counts->cut : 0;
    }
    if (j->status == ODDS_OK)
        check(j, odds_dist_afford(j->ctx, hands));
    odds_tally tally = {0};
    odds_chance chance = {0}, one = {0};
    for (bool more = true; more && groups != NULL && j->status == ODDS_OK;) {
        hand exploded = {.groups = groups};
        odds_chance_set_counts(&chance, odds_weights_of(j->ctx), 1, 1);
        more = false;
        for (size_t i = 0; i < h.group_count; i++) {
            const odds_dist *counts = each[i].counts;
            unpack(&each[i], &h.groups[i], &exploded);
            odds_chance_set(&one, counts->kind, &counts->weights[each[i].place], &counts->total);
            odds_chance_multiply(&chance, &chance, &one);
            if (!more && !(more = ++each[i].place < counts->count))
                each[i].place = 0;
        }
        mix_hand(j, &tally, exploded, (steps){rest.next + 1, rest.end}, &chance);
    }
    odds_chance_clear(&chance);
    odds_chance_clear(&one);
    for (size_t i = 0; each != NULL && i < h.group_count; i++) {
        divided_clear(&each[i].first);
        divided_clear(&each[i].later);
    }
    odds_memory_free(j->ctx, each);
    odds_memory_free(j->ctx, groups);
    return conclude(j, &tally, cut);
}

static odds_dist *explode_one(job *j, like_dice dice, steps rest)
{
    dice.count = 1;
    return explode(j, (hand){&dice, 1, 1, {0, 1}}, rest);
}

/* ---- Whole hands ---- */

static void list_kept(job *j, hand h, odds_rolls *rolls)
{
    odds_pool pool = {allocate(j, h.group_count, sizeof(odds_group)), h.group_count};
    bool *places = allocate(j, h.size, sizeof *places);
    if (pool.groups != NULL && places != NULL) {
        for (size_t i = 0; i < h.group_count; i++)
            pool.groups[i] = (odds_group){h.groups[i].die, h.groups[i].count, h.groups[i].deck};
        for (size_t i = 0; i < h.kept.kept; i++)
            places[h.kept.skipped + i] = true;
        check(j, odds_rolls_list(j->ctx, &pool, false, &(odds_sight){.places = places}, rolls));
    }
    odds_memory_free(j->ctx, pool.groups);
    odds_memory_free(j->ctx, places);
}

/* Kept dice are not independent, so a modifier that can change their order needs them to fall. */
static odds_dist *let_fall(job *j, hand h, steps rest)
{
    odds_rolls rolls = {0};
    odds_tally tally = {0};
    odds_chance chance = {0};
    odds_dist *fresh = h.groups[0].fresh;
    double cut = 0;
    for (size_t i = 0; i < h.group_count; i++) {
        fresh = h.groups[i].fresh == fresh ? fresh : NULL;
        cut += h.groups[i].die->cut * (double)h.groups[i].count;
    }
    int64_t *faces = allocate(j, h.size, sizeof *faces);
    like_dice *groups = allocate(j, h.kept.kept, sizeof *groups);
    list_kept(j, h, &rolls);
    size_t roll_count = rolls.chances != NULL && groups != NULL ? rolls.chances->count : 0;
    for (size_t roll = 0; roll < roll_count && j->status == ODDS_OK; roll++) {
        size_t held = j->held_count;
        hand fallen = {.groups = groups};
        odds_rolls_dice(&rolls, (size_t)rolls.chances->values[roll], faces);
        const int64_t *kept = faces + h.kept.skipped;
        for (size_t i = 0, end = 0; i < h.kept.kept && j->status == ODDS_OK; i = end) {
            while (end < h.kept.kept && kept[end] == kept[i])
                end++;
            odds_dist *face = NULL;
            check(j, odds_dist_uniform(j->ctx, kept[i], kept[i], &face));
            add_dice(&fallen, hold(j, face), fresh, (int64_t)(end - i));
        }
        odds_chance_set(&chance, rolls.chances->kind, &rolls.chances->weights[roll],
                        &rolls.chances->total);
        mix_hand(j, &tally, fallen, rest, &chance);
        release_held(j, held);
    }
    odds_chance_clear(&chance);
    odds_rolls_free(j->ctx, &rolls);
    odds_memory_free(j->ctx, faces);
    odds_memory_free(j->ctx, groups);
    return conclude(j, &tally, cut);
}

/* A balanced tree, so that its depth is the logarithm of the count. */
/* All the dice of a hand, as a pool. */
static odds_node *pool_of(job *j, hand h)
{
    odds_pool pool = {allocate(j, h.group_count, sizeof *pool.groups), h.group_count};
    if (pool.groups == NULL)
        return NULL;
    for (size_t i = 0; i < h.group_count; i++)
        pool.groups[i] = (odds_group){h.groups[i].die, h.groups[i].count, h.groups[i].deck};
    odds_datum dice = {0};
    j->status = odds_dice_of_groups(j->ctx, &pool, &dice);
    odds_memory_free(j->ctx, pool.groups);
    return j->status == ODDS_OK ? dice.die : NULL;
}

static odds_node *node_of(job *j, hand h)
{
    if (j->status != ODDS_OK || h.kept.kept == h.size)
        return j->status == ODDS_OK ? pool_of(j, h) : NULL;
    int64_t *times = allocate(j, h.size, sizeof *times);
    if (times == NULL)
        return NULL;
    for (size_t i = 0; i < h.kept.kept; i++)
        times[h.kept.skipped + i] = 1;
    odds_node *kept = odds_node_keep(j->ctx, pool_of(j, h), times);
    odds_memory_free(j->ctx, times);
    return kept;
}

static odds_node *node_with(job *j, const odds_dist *total)
{
    return total != NULL ? odds_node_die(j->ctx, odds_dist_retain(total)) : NULL;
}

static bool keeps_later(steps rest)
{
    for (; rest.next < rest.end; rest.next++)
        if (odds_modifier_keeps(rest.next->kind))
            return true;
    return false;
}

/* What one of the dice becomes. An explosion that adds dice takes the other modifiers with it. */
static odds_dist *change_die(job *j, const like_dice *dice, steps rest)
{
    switch (rest.next->kind) {
    case ODDS_EXPLODE:
        return explode_one(j, *dice, rest);
    case ODDS_COMPOUND:
    case ODDS_PENETRATE:
        return explode_one(j, *dice, (steps){rest.next, rest.next + 1});
    case ODDS_REROLL_ONCE:
    case ODDS_REROLL_ALWAYS:
        return can_roll_again(j, dice, rest.next) ? reroll(j, dice, rest) : NULL;
    default:
        return rescore(j, dice->die, rest);
    }
}

/* Changes the hand's groups. NULL after a failure, or if memory runs out. It comes back to itself
 * only with fewer modifiers, or with dice that have fallen. */
static odds_node *modify(job *j, hand h, steps rest)
{
    for (; rest.next < rest.end && j->status == ODDS_OK; rest.next++) {
        odds_modifier kind = rest.next->kind;
        if (odds_modifier_keeps(kind)) {
            odds_kept_dice_narrow(&h.kept, rest.next);
            continue;
        }
        if (h.kept.kept < h.size && !keeps_order(rest.next))
            return node_with(j, let_fall(j, h, rest));
        if (kind == ODDS_EXPLODE && keeps_later(rest))
            return node_with(j, explode(j, h, rest));
        for (size_t i = 0; i < h.group_count && j->status == ODDS_OK; i++)
            h.groups[i].die = change_die(j, &h.groups[i], rest);
        if (kind == ODDS_EXPLODE)
            break;
    }
    return node_of(j, h);
}

odds_status odds_pool_modify(odds_ctx *ctx, const odds_pool *pool,
                             const odds_modifications *modifications, odds_node **out)
{
    job j = {.ctx = ctx, .all = modifications};
    size_t size = odds_pool_size(pool);
    hand h = {
        allocate(&j, pool->group_count, sizeof(like_dice)), pool->group_count, size, {0, size}};
    for (size_t i = 0; h.groups != NULL && i < h.group_count; i++) {
        odds_group group = pool->groups[i];
        h.groups[i] =
            (like_dice){group.die, group.deck > 0 ? NULL : group.die, group.count, group.deck};
    }
    *out =
        modify(&j, h, (steps){modifications->items, modifications->items + modifications->count});
    check(&j, *out != NULL ? ODDS_OK : ODDS_ERR_MEMORY);
    release_held(&j, 0);
    odds_memory_free(ctx, j.held);
    odds_memory_free(ctx, h.groups);
    return j.status;
}

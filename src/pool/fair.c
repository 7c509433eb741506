/* Number the faces from 0, and say that the lowest kept die shows t, with r faces above it. The j
 * dice above t add (x + ... + x^r)^j = x^j (1 - x^r)^j / (1 - x)^j to the sum. The numerator has
 * just j + 1 terms, and dividing by 1 - x is a running total, which all t can share. */
#include "pool/fair.h"

typedef struct keeper {
    const odds_weights *kind;
    size_t faces, kept, dropped;
    odds_dist *sums;
    /* For each t: the ways that the dice not above t can fall with at most `dropped` below it... */
    odds_weight *ways;
    odds_weight *powers;    /* ...and t^(dropped + 1). */
    odds_weight *binomials; /* C(j, i) */
} keeper;

bool odds_fair_suits(const odds_pool *pool)
{
    const odds_dist *die = pool->groups[0].die;
    if (pool->group_count > 1 || pool->groups[0].deck > 0 || !die->kind->exact || die->count < 2)
        return false;
    uint64_t gap = (uint64_t)die->values[1] - (uint64_t)die->values[0];
    for (size_t i = 1; i < die->count; i++)
        if ((uint64_t)die->values[i] - (uint64_t)die->values[i - 1] != gap ||
            die->kind->compare(&die->weights[i], &die->weights[0]) != 0)
            return false;
    return true;
}

static void set_power(const odds_weights *kind, odds_weight *out, size_t base, size_t exponent)
{
    odds_weight factor = {0};
    kind->set(&factor, base);
    kind->set(out, 1);
    kind->settle_dice(out, exponent, &factor);
    kind->clear(&factor, 1);
}

static void set_binomial(const odds_weights *kind, odds_weight *out, size_t all, size_t chosen)
{
    kind->set(out, 1);
    kind->settle_cards(out, chosen, all);
}

/* Adds the numerators of the rolls with j dice above the lowest kept one. j falls by one a call. */
static void add_numerators(keeper *k, size_t j)
{
    const odds_weights *kind = k->kind;
    enum {
        ZERO,
        PLACINGS,
        FULL,
        FACTOR,
        TERMS
    };
    odds_weight w[TERMS] = {{0}};
    size_t dice = k->kept + k->dropped;
    set_binomial(kind, &w[PLACINGS], dice, j);
    set_binomial(kind, &w[FULL], dice - j - 1, k->dropped);
    kind->set(&w[FACTOR], 1);
    kind->split_dice(k->binomials, j, &w[FACTOR], &w[FACTOR]);
    for (size_t t = 0; t < k->faces; t++) {
        /* One more die shows t or less, but not less if `dropped` others already do. */
        kind->set(&w[FACTOR], t + 1);
        kind->scale(&k->ways[t], &k->ways[t], 1, &w[FACTOR]);
        kind->scale(&w[FACTOR], &k->powers[t], 1, &w[FULL]);
        kind->subtract(&k->ways[t], &k->ways[t], &w[FACTOR]);

        kind->scale(&w[FACTOR], &k->ways[t], 1, &w[PLACINGS]);
        size_t at = k->kept * t + j;
        for (size_t i = 0; i <= j && at < k->sums->count; i++, at += k->faces - 1 - t) {
            kind->add_scaled(&k->sums->weights[at], &k->binomials[i], 1, &w[FACTOR]);
            kind->subtract(&w[FACTOR], &w[ZERO], &w[FACTOR]);
        }
    }
    kind->clear(w, TERMS);
}

/* `bits` is the size that the weights reach. */
static odds_status count_sums(odds_ctx *ctx, keeper *k, double bits)
{
    odds_status status = ODDS_OK;
    uint64_t steps = (uint64_t)odds_weights_steps(bits);
    for (size_t t = 0; t < k->faces && status == ODDS_OK; t++) {
        set_power(k->kind, &k->ways[t], t + 1, k->dropped);
        set_power(k->kind, &k->powers[t], t, k->dropped + 1);
        status = odds_ctx_spend(ctx, 16 * steps);
    }
    odds_weight *sums = k->sums->weights;
    for (size_t j = k->kept; j-- > 0 && status == ODDS_OK;) {
        for (size_t i = 1; i < k->sums->count; i++)
            k->kind->add(&sums[i], &sums[i - 1], 1);
        add_numerators(k, j);
        status = odds_ctx_spend(ctx, k->faces * (k->kept + j * (1 + j / 64)) * steps);
    }
    return status;
}

/* The lowest dice are the highest of a die numbered the other way. */
static void reverse(odds_weight *v, size_t n)
{
    for (size_t i = 0; i < n / 2; i++) {
        odds_weight first = v[i];
        v[i] = v[n - 1 - i];
        v[n - 1 - i] = first;
    }
}

odds_status odds_fair_keep(odds_ctx *ctx, const odds_pool *pool, size_t kept, bool lowest,
                           odds_dist **out)
{
    *out = NULL;
    const odds_dist *die = pool->groups[0].die;
    keeper k = {die->kind, die->count, kept, .dropped = pool->groups[0].count - kept};
    int64_t least = 0, most = 0;
    if (__builtin_mul_overflow(die->values[0], (int64_t)kept, &least) ||
        __builtin_mul_overflow(die->values[k.faces - 1], (int64_t)kept, &most))
        return ODDS_OVERFLOW(ctx);
    double length = (double)kept * (double)(k.faces - 1) + 1;
    double bits = (double)pool->groups[0].count * (double)k.kind->bits(&die->total);
    double products = length * (double)kept * (1.5 + (double)kept / 192);
    odds_status status = odds_dist_afford(ctx, length);
    if (status == ODDS_OK)
        status = odds_weights_afford(ctx, products, length + 2 * (double)k.faces, bits);
    if (status == ODDS_OK)
        status = odds_dist_new(ctx, (size_t)length, &k.sums);
    if (status != ODDS_OK)
        return status;

    size_t spares = 2 * k.faces + kept;
    k.ways = odds_memory_new(ctx, spares, sizeof *k.ways);
    status = ODDS_ERR_MEMORY;
    if (k.ways != NULL) {
        k.powers = k.ways + k.faces;
        k.binomials = k.powers + k.faces;
        status = count_sums(ctx, &k, bits);
    }
    odds_weights_free(ctx, k.kind, k.ways, spares);
    if (status != ODDS_OK) {
        odds_dist_release(ctx, k.sums);
        return status;
    }
    uint64_t gap = (uint64_t)die->values[1] - (uint64_t)die->values[0];
    for (size_t i = 0; i < k.sums->count; i++)
        k.sums->values[i] = (int64_t)((uint64_t)least + gap * i);
    if (lowest)
        reverse(k.sums->weights, k.sums->count);
    odds_dist_seal(ctx, k.sums);
    *out = k.sums;
    return ODDS_OK;
}

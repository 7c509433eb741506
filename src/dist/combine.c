/* Any operator on two independent rolls. */
#include "base/limits.h"
#include "dist/product.h"
#include "dist/symbols.h"
#include "dist/tally.h"

/* The steps of adding one pair of outcomes, in products of doubles. */
#define PRODUCTS_PER_PAIR 60
/* Several times ODDS_MAX_OUTCOMES, so that few products share one. */
#define REMAINDERS (UINT64_C(1) << 27)

static odds_status add_pair(odds_ctx *ctx, odds_tally *tally, odds_operator op, int64_t a,
                            int64_t b, const odds_weight *a_weight, const odds_weight *b_weight)
{
    const odds_weights *kind = odds_weights_of(ctx);
    int64_t value = 0;
    odds_status status = odds_operator_apply(ctx, op, a, b, &value);
    if (status != ODDS_OK)
        return status;
    odds_weight weight = {0};
    kind->scale(&weight, a_weight, 1, b_weight);
    status = odds_tally_add(ctx, tally, value, &weight);
    kind->clear(&weight, 1);
    return status;
}

/* Refuses too many products in a small part of the time that weighing them would take: there are
 * at least as many as they have different remainders. */
static odds_status afford_products(odds_ctx *ctx, const odds_dist *a, const odds_dist *b)
{
    unsigned char *seen = odds_memory_new(ctx, REMAINDERS / 8, 1);
    odds_status status = seen != NULL ? ODDS_OK : ODDS_ERR_MEMORY;
    for (size_t i = 0, count = 0; i < a->count && status == ODDS_OK; i++) {
        for (size_t j = 0; j < b->count; j++) {
            uint64_t at = (uint64_t)a->values[i] * (uint64_t)b->values[j] % REMAINDERS;
            count += (seen[at / 8] >> at % 8 & 1) == 0;
            seen[at / 8] |= (unsigned char)(1 << at % 8);
        }
        status = odds_dist_afford(ctx, (double)count);
        if (status == ODDS_OK)
            status = odds_ctx_spend(ctx, 4 * (uint64_t)b->count);
    }
    odds_memory_free(ctx, seen);
    return status;
}

static odds_status afford_pairs(odds_ctx *ctx, odds_operator op, const odds_dist *a,
                                const odds_dist *b)
{
    double bits = (double)(a->kind->bits(&a->total) + b->kind->bits(&b->total));
    double pairs = (double)a->count * (double)b->count;
    odds_status status =
        odds_weights_afford(ctx, pairs * (bits > 0 ? 3 : PRODUCTS_PER_PAIR), 0, bits);
    return status == ODDS_OK && op == ODDS_MULTIPLY && pairs > ODDS_MAX_OUTCOMES
               ? afford_products(ctx, a, b)
               : status;
}

static odds_status all_pairs(odds_ctx *ctx, odds_operator op, const odds_dist *a,
                             const odds_dist *b, odds_dist **out)
{
    odds_tally tally = {0};
    odds_status status = afford_pairs(ctx, op, a, b);
    for (size_t i = 0; i < a->count && status == ODDS_OK; i++)
        for (size_t j = 0; j < b->count && status == ODDS_OK; j++)
            status = add_pair(ctx, &tally, op, a->values[i], b->values[j], &a->weights[i],
                              &b->weights[j]);
    return odds_tally_conclude(ctx, &tally, status, out);
}

/* For operators that see only the order of their operands and the one that wins: it makes no
 * difference which of the outcomes already passed the other roll shows, so they act as one. */
static odds_status by_order(odds_ctx *ctx, odds_operator op, const odds_dist *a, const odds_dist *b,
                            odds_dist **out)
{
    const odds_dist *rolls[2] = {a, b};
    bool rising = op != ODDS_LOWER;
    size_t passed[2] = {0, 0};
    int64_t last[2] = {0, 0};
    odds_weight behind[2] = {{0}};
    odds_tally tally = {0};
    odds_status status = ODDS_OK;
    while (status == ODDS_OK && (passed[0] < a->count || passed[1] < b->count)) {
        size_t at[2];
        for (int side = 0; side < 2; side++)
            at[side] = rising ? passed[side] : rolls[side]->count - 1 - passed[side];
        bool both = passed[0] < a->count && passed[1] < b->count;
        bool tie = both && a->values[at[0]] == b->values[at[1]];
        int next = both ? (a->values[at[0]] < b->values[at[1]]) != rising : passed[0] == a->count;
        bool moves[2] = {tie || next == 0, tie || next == 1};
        if (tie)
            status = add_pair(ctx, &tally, op, a->values[at[0]], b->values[at[1]],
                              &a->weights[at[0]], &b->weights[at[1]]);
        if (status == ODDS_OK && moves[0] && passed[1] > 0)
            status = add_pair(ctx, &tally, op, a->values[at[0]], last[1], &a->weights[at[0]],
                              &behind[1]);
        if (status == ODDS_OK && moves[1] && passed[0] > 0)
            status = add_pair(ctx, &tally, op, last[0], b->values[at[1]], &behind[0],
                              &b->weights[at[1]]);
        for (int side = 0; side < 2; side++) {
            if (!moves[side])
                continue;
            a->kind->add(&behind[side], &rolls[side]->weights[at[side]], 1);
            last[side] = rolls[side]->values[at[side]];
            passed[side]++;
        }
    }
    a->kind->clear(behind, 2);
    return odds_tally_conclude(ctx, &tally, status, out);
}

static odds_status subtract(odds_ctx *ctx, const odds_dist *a, const odds_dist *b, odds_dist **out)
{
    odds_dist *negated = NULL;
    odds_status status = odds_dist_new(ctx, b->count, &negated);
    if (status != ODDS_OK)
        return status;
    for (size_t i = 0; i < b->count; i++) {
        negated->values[i] = -b->values[b->count - 1 - i];
        b->kind->copy(&negated->weights[i], &b->weights[b->count - 1 - i], 1);
    }
    odds_dist_seal(ctx, negated);
    status = odds_dist_add(ctx, a, negated, out);
    odds_dist_release(ctx, negated);
    return status;
}

static odds_status with_empty(odds_ctx *ctx, odds_operator op, const odds_dist *a,
                              const odds_dist *b, odds_dist **out)
{
    if (!odds_operator_skips_empty(op) || a->count == b->count)
        return odds_dist_new(ctx, 0, out);
    odds_dist *zero = NULL;
    odds_status status = odds_dist_uniform(ctx, 0, 0, &zero);
    if (status == ODDS_OK)
        status = odds_dist_combine(ctx, op, a->count > 0 ? a : zero, b->count > 0 ? b : zero, out);
    odds_dist_release(ctx, zero);
    return status;
}

odds_status odds_dist_combine(odds_ctx *ctx, odds_operator op, const odds_dist *a,
                              const odds_dist *b, odds_dist **out)
{
    *out = NULL;
    if (a->count == 0 || b->count == 0)
        return with_empty(ctx, op, a, b, out);
    bool symbols = odds_dist_has_symbols(ctx, a) || odds_dist_has_symbols(ctx, b);
    if (symbols && op != ODDS_EQUAL && op != ODDS_UNEQUAL)
        return all_pairs(ctx, op, a, b, out);
    if (op == ODDS_ADD)
        return odds_dist_add(ctx, a, b, out);
    if (op == ODDS_SUBTRACT && b->values[0] != INT64_MIN)
        return subtract(ctx, a, b, out);
    if (odds_operator_compares(op) || op == ODDS_LOWER || op == ODDS_HIGHER)
        return by_order(ctx, op, a, b, out);
    if (op != ODDS_MULTIPLY)
        return all_pairs(ctx, op, a, b, out);
    odds_status status = afford_pairs(ctx, op, a, b);
    return status == ODDS_OK ? odds_dist_product(ctx, a, b, out) : status;
}

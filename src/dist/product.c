/* The product of two dice. Each outcome of one makes a sorted row of products with the other,
 * and the rows are merged, so no more is held than the answer. */
#include "dist/product.h"
#include "base/memory.h"

#include <string.h>

#define PAIR_STEPS 30

/* The products of one factor that are yet to be taken. */
typedef struct row {
    int64_t product; /* The least. */
    uint32_t factor, taken;
} row;

typedef struct merge {
    const odds_dist *factors, *other;
    row *heap; /* The least product is first. */
    size_t row_count;
    int64_t *values;
    odds_weight *weights;
    size_t count, value_capacity, weight_capacity;
} merge;

/* Which outcome of the other die a row has come to. A negative factor reverses their order. */
static size_t place_of(const merge *m, row r)
{
    return m->factors->values[r.factor] >= 0 ? r.taken : m->other->count - 1 - r.taken;
}

static int64_t product_of(const merge *m, row r)
{
    return m->factors->values[r.factor] * m->other->values[place_of(m, r)];
}

/* Puts a row at that place in the heap, or as far below it as it belongs. */
static void sink(merge *m, size_t at, row r)
{
    for (size_t below = 2 * at + 1; below < m->row_count; at = below, below = 2 * at + 1) {
        below += below + 1 < m->row_count && m->heap[below + 1].product < m->heap[below].product;
        if (r.product <= m->heap[below].product)
            break;
        m->heap[at] = m->heap[below];
    }
    m->heap[at] = r;
}

static odds_status add_outcome(odds_ctx *ctx, merge *m, int64_t value)
{
    odds_status status = odds_dist_afford(ctx, (double)m->count + 1);
    if (status != ODDS_OK)
        return status;
    int64_t *values =
        odds_memory_grow(ctx, m->values, &m->value_capacity, m->count + 1, sizeof *values);
    if (values == NULL)
        return ODDS_ERR_MEMORY;
    m->values = values;
    odds_weight *weights =
        odds_memory_grow(ctx, m->weights, &m->weight_capacity, m->count + 1, sizeof *weights);
    if (weights == NULL)
        return ODDS_ERR_MEMORY;
    m->weights = weights;
    values[m->count] = value;
    weights[m->count++] = (odds_weight){0};
    return ODDS_OK;
}

static odds_status take_least(odds_ctx *ctx, merge *m)
{
    row least = m->heap[0];
    odds_status status = m->count > 0 && m->values[m->count - 1] == least.product
                             ? ODDS_OK
                             : add_outcome(ctx, m, least.product);
    if (status != ODDS_OK)
        return status;
    m->other->kind->add_scaled(&m->weights[m->count - 1], &m->other->weights[place_of(m, least)], 1,
                               &m->factors->weights[least.factor]);
    if (++least.taken < m->other->count)
        least.product = product_of(m, least);
    else
        least = m->heap[--m->row_count];
    sink(m, 0, least);
    return odds_ctx_spend(ctx, PAIR_STEPS);
}

/* Every product lies between those of the dice's ends. */
static odds_status check_ends(odds_ctx *ctx, const odds_dist *a, const odds_dist *b)
{
    odds_status status = ODDS_OK;
    int64_t product = 0;
    for (int corner = 0; corner < 4 && status == ODDS_OK; corner++)
        status = odds_operator_apply(ctx, ODDS_MULTIPLY, a->values[corner & 1 ? a->count - 1 : 0],
                                     b->values[corner & 2 ? b->count - 1 : 0], &product);
    return status;
}

odds_status odds_dist_product(odds_ctx *ctx, const odds_dist *a, const odds_dist *b,
                              odds_dist **out)
{
    *out = NULL;
    merge m = {.factors = a->count < b->count ? a : b, .other = a->count < b->count ? b : a};
    odds_status status = check_ends(ctx, a, b);
    if (status != ODDS_OK)
        return status;
    m.row_count = m.factors->count;
    if ((m.heap = odds_memory_new(ctx, m.row_count, sizeof *m.heap)) == NULL)
        return ODDS_ERR_MEMORY;
    for (size_t i = m.row_count; i-- > 0;) {
        row r = {.factor = (uint32_t)i};
        r.product = product_of(&m, r);
        sink(&m, i, r);
    }
    do
        status = take_least(ctx, &m);
    while (status == ODDS_OK && m.row_count > 0);
    if (status == ODDS_OK)
        status = odds_dist_new(ctx, m.count, out);
    if (status == ODDS_OK) {
        memcpy((*out)->values, m.values, m.count * sizeof *m.values);
        a->kind->copy((*out)->weights, m.weights, m.count);
        odds_dist_seal(ctx, *out);
    }
    odds_weights_free(ctx, a->kind, m.weights, m.count);
    odds_memory_free(ctx, m.values);
    odds_memory_free(ctx, m.heap);
    return status;
}

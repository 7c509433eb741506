#include "graph/effort.h"

/* How many rolls one stage of a chain calls for. */
typedef struct demand {
    int64_t least, most;
    double mean;
} demand;

/* Of one roll of `die`, scored by the steps of `scoring` unless that is NULL. */
static odds_status demand_of_die(odds_ctx *ctx, const odds_node *die, const odds_node *scoring,
                                 demand *out)
{
    const odds_dist *dist = NULL;
    odds_status status = odds_node_exact(ctx, die, &dist);
    *out = (demand){0};
    for (size_t i = 0; status == ODDS_OK && i < dist->count; i++) {
        int64_t value = dist->values[i];
        if (scoring)
            value = odds_steps_score(scoring->steps, scoring->step_count, value);
        out->least = i == 0 || value < out->least ? value : out->least;
        out->most = i == 0 || value > out->most ? value : out->most;
        out->mean += (double)value * odds_dist_p(dist, i);
    }
    return status;
}

static odds_status demand_of(odds_ctx *ctx, const odds_node *count, demand *out)
{
    if (count->kind != ODDS_NODE_COUNT || count->a->kind != ODDS_NODE_POOL)
        return demand_of_die(ctx, count, NULL, out);
    int64_t size = (int64_t)count->a->size;
    odds_status status = demand_of_die(ctx, count->a->a, count, out);
    out->mean *= (double)size;
    if (status == ODDS_OK)
        status = odds_operator_apply(ctx, ODDS_MULTIPLY, out->least, size, &out->least);
    if (status == ODDS_OK)
        status = odds_operator_apply(ctx, ODDS_MULTIPLY, out->most, size, &out->most);
    return status;
}

static odds_effort repeated(odds_effort each, demand times)
{
    odds_effort all = {.rolls = times.most > 0 ? each.rolls : 0, .mean = each.mean * times.mean};
    all.known = each.known && times.least >= 0 &&
                !__builtin_mul_overflow(each.least, times.least, &all.least) &&
                !__builtin_mul_overflow(each.most, times.most, &all.most);
    return all;
}

static odds_effort both(odds_effort a, odds_effort b, bool together)
{
    odds_effort all = {.mean = a.mean + b.mean};
    all.rolls = !together ? a.rolls + b.rolls : a.rolls > b.rolls ? a.rolls : b.rolls;
    all.known = a.known && b.known && !__builtin_add_overflow(a.least, b.least, &all.least) &&
                !__builtin_add_overflow(a.most, b.most, &all.most);
    return all;
}

odds_status odds_node_effort(odds_ctx *ctx, const odds_node *node, odds_effort *out)
{
    *out = (odds_effort){0};
    odds_effort a = {0}, b = {0};
    odds_status status = odds_ctx_spend(ctx, 20);
    if (status == ODDS_OK && node->a)
        status = odds_node_effort(ctx, node->a, &a);
    if (status == ODDS_OK && node->b)
        status = odds_node_effort(ctx, node->b, &b);
    if (status != ODDS_OK)
        return status;

    demand times = {(int64_t)node->size, (int64_t)node->size, (double)node->size};
    switch (node->kind) {
    case ODDS_NODE_DIE: {
        const odds_dist *faces = node->exact;
        int64_t dice = faces->count > 1;
        *out = (odds_effort){true, dice, dice, dice, (double)dice};
        break;
    }
    case ODDS_NODE_POOL:
    case ODDS_NODE_HAND:
        *out = repeated(a, times);
        break;
    case ODDS_NODE_COUNT:
    case ODDS_NODE_KEEP:
    case ODDS_NODE_MAP:
        *out = a;
        break;
    case ODDS_NODE_JOIN:
    case ODDS_NODE_OPPOSED:
    case ODDS_NODE_COMBINE:
        *out = both(a, b, node->kind == ODDS_NODE_JOIN);
        break;
    case ODDS_NODE_CHAIN:
        if (!a.known || a.least != a.most || !node->a)
            break;
        status = demand_of(ctx, node->a, &times);
        *out = both(a, repeated(b, times), false);
        break;
    case ODDS_NODE_CUSTOM:
        break;
    }
    return status;
}

/* nodes.h: graphs for tests, by name or at random. */
#ifndef TEST_NODES_H
#define TEST_NODES_H
#include "support/support.h"

#include "graph/graph.h"

static inline odds_node *number(odds_ctx *ctx, int64_t value)
{
    return odds_node_uniform(ctx, value, value);
}

static inline odds_node *die(odds_ctx *ctx, int64_t sides)
{
    return odds_node_uniform(ctx, 1, sides);
}

static inline odds_node *dice(odds_ctx *ctx, size_t count, int64_t sides)
{
    return odds_node_pool(ctx, count, die(ctx, sides));
}

static inline odds_node *weighted(odds_ctx *ctx, const char *weights)
{
    return odds_node_die(ctx, test_dist(ctx, weights));
}

static inline odds_node *saga(odds_ctx *ctx, size_t attack, size_t defence, int64_t armour)
{
    return odds_node_opposed(ctx, dice(ctx, attack, 6), dice(ctx, defence, 6),
                             (odds_pairing){armour + 1, true});
}

static inline odds_node *random_die(odds_ctx *ctx, uint64_t *seed)
{
    static const char *const odd_dice[] = {
        "0:5 1:2 2:1", "-3:1 4:1 9:1", "1:9973 2:10007 4:1009", "-40:1 200:2", "0:1 70000:1",
    };
    int64_t low = test_random(seed, -3, 3), kind = test_random(seed, 0, 79);
    if (kind == 0)
        return weighted(ctx, "");
    if (kind < 16)
        return weighted(ctx, odd_dice[kind % 5]);
    return odds_node_uniform(ctx, low, low + test_random(seed, 0, 6));
}

static inline odds_node *random_node(odds_ctx *ctx, uint64_t *seed, int depth);

static inline odds_node *random_pool(odds_ctx *ctx, uint64_t *seed, int depth)
{
    int64_t kind = test_random(seed, 0, 15);
    size_t size = (size_t)test_random(seed, 0, 4);
    if (kind == 0)
        return odds_node_hand(ctx, size, 7, weighted(ctx, "1:3 2:1 5:3"));
    odds_node *a = random_node(ctx, seed, depth - 1);
    if (kind < 3)
        return a;
    a = odds_node_pool(ctx, size, a);
    return kind < 7 ? odds_node_join(ctx, a, random_pool(ctx, seed, depth - 1)) : a;
}

static inline odds_node *random_keep(odds_ctx *ctx, uint64_t *seed, odds_node *pool)
{
    int64_t times[256];
    assert_true(pool->size <= ODDS_COUNT(times));
    for (size_t i = 0; i < pool->size; i++)
        times[i] = test_random(seed, -1, 2);
    return odds_node_keep(ctx, pool, times);
}

static inline odds_node *random_node(odds_ctx *ctx, uint64_t *seed, int depth)
{
    if (depth <= 0)
        return random_die(ctx, seed);
    odds_step steps[3];
    int64_t from = test_random(seed, -4, 1);
    for (size_t i = 0; i < ODDS_COUNT(steps); i++) {
        from += test_random(seed, 1, 3);
        steps[i] = (odds_step){from, test_random(seed, -2, 3)};
    }
    size_t step_count = (size_t)test_random(seed, 0, 3);
    odds_pairing pairing = {from % 3 == 0 ? INT64_MIN : from - 3, test_random(seed, 0, 1) == 1};
    odds_operator op = (odds_operator)test_random(seed, ODDS_ADD, ODDS_GAP);
    odds_node *a = random_pool(ctx, seed, depth);
    switch (test_random(seed, 0, 7)) {
    case 0:
        return a;
    case 1:
        return odds_node_count(ctx, a, steps, step_count);
    case 2:
        return random_keep(ctx, seed, a);
    case 3:
        return odds_node_opposed(ctx, a, random_pool(ctx, seed, depth), pairing);
    case 4:
        return odds_node_chain(ctx, odds_node_map(ctx, a, steps, 3), random_die(ctx, seed));
    case 5:
        return odds_node_map(ctx, a, steps, step_count);
    default:
        return odds_node_combine(ctx, op == ODDS_POWER ? ODDS_ADD : op, a,
                                 random_node(ctx, seed, depth - 1));
    }
}
#endif

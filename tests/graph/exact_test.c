/* The exact engine, and through it every algorithm on distributions and pools, against plain
 * enumeration. */
#include "graph/listing.h"

#include <inttypes.h>
#include <stdio.h>

/* Takes over the node. False if it has too many rolls to list. */
static bool agrees(odds_ctx *ctx, const char *why, odds_node *node)
{
    const odds_dist *got = NULL;
    assert_non_null(node);
    odds_dist *want = listed(ctx, node);
    bool known = want != NULL;
    if (known) {
        EXPECT_OK(ctx, odds_node_exact(ctx, node, &got));
        expect_same_dist(why, got, want);
    }
    odds_dist_release(ctx, want);
    odds_node_release(ctx, node);
    return known;
}

static void random_graphs_match_enumeration(void **state)
{
    odds_ctx *ctx = *state;
    size_t by_kind[ODDS_NODE_CUSTOM] = {0};
    for (uint64_t graph = 0; graph < 2000; graph++) {
        uint64_t seed = graph;
        char why[32];
        (void)snprintf(why, sizeof why, "graph %" PRIu64, graph);
        odds_node *node = random_node(ctx, &seed, 1 + (int)(graph % 2));
        odds_node_kind kind = node->kind;
        by_kind[kind] += agrees(ctx, why, node);
    }
    for (size_t kind = 0; kind < ODDS_COUNT(by_kind); kind++)
        assert_true(by_kind[kind] >= 5);
}

static void every_run_of_places_matches_enumeration(void **state)
{
    odds_ctx *ctx = *state;
    static const char *const kinds[] = {
        "1:1 2:1 3:1 4:1", "-7:1 -2:1 3:1", "0:1 1:1",          "5:1",
        "1:1 2:1 4:1",     "1:1 2:2 3:1",   "1:1 1000000000:1",
    };
    for (size_t i = 0; i < ODDS_COUNT(kinds); i++) {
        for (size_t size = 1; size <= 6; size++) {
            for (size_t run = 0; run < size * size; run++) {
                int64_t times[6] = {0};
                for (size_t place = run / size; place <= run % size; place++)
                    times[place] = 1;
                odds_node *pool = odds_node_pool(ctx, size, weighted(ctx, kinds[i]));
                assert_true(agrees(ctx, kinds[i], odds_node_keep(ctx, pool, times)));
            }
        }
    }
}

static void every_operator_matches_enumeration(void **state)
{
    odds_ctx *ctx = *state;
    static const char *const kinds[] = {"-3:1 1:2 2:5", "1:1 2:1 3:1", "2:1", "-9:4 -3:1", ""};
    for (odds_operator op = ODDS_ADD; op <= ODDS_GAP; op++) {
        for (size_t pair = 0; pair < ODDS_COUNT(kinds) * ODDS_COUNT(kinds); pair++) {
            odds_node *a = weighted(ctx, kinds[pair / ODDS_COUNT(kinds)]);
            odds_node *b = weighted(ctx, kinds[pair % ODDS_COUNT(kinds)]);
            assert_true(agrees(ctx, "an operator", odds_node_combine(ctx, op, a, b)));
        }
    }
}

static void chains_of_like_dice_match_enumeration(void **state)
{
    odds_ctx *ctx = *state;
    const odds_step hit = {4, 1}, swing[] = {{1, -1}, {4, 2}};
    odds_node *counts[] = {
        odds_node_count(ctx, dice(ctx, 4, 6), &hit, 1),
        odds_node_count(ctx, dice(ctx, 3, 6), swing, 2),
        dice(ctx, 2, 3),
        dice(ctx, 0, 6),
    };
    for (size_t i = 0; i < ODDS_COUNT(counts); i++)
        assert_true(
            agrees(ctx, "a chain", odds_node_chain(ctx, counts[i], weighted(ctx, "0:3 1:2 5:1"))));
}

static void any_allocation_may_fail(void **state)
{
    odds_ctx *ctx = *state;
    size_t failures = 0;
    for (uint64_t graph = 0; graph < 60; graph++) {
        odds_status status = ODDS_ERR_MEMORY;
        for (uint64_t failing = 1; status != ODDS_OK; failing++, failures++) {
            uint64_t seed = graph;
            const odds_dist *dist = NULL;
            odds_node *node = random_node(ctx, &seed, 1);
            ctx->allocations_to_fail = failing;
            status = odds_node_exact(ctx, node, &dist);
            assert_int_equal(status, ctx->allocations_to_fail == 0 ? ODDS_ERR_MEMORY : ODDS_OK);
            ctx->allocations_to_fail = 0;
            odds_node_release(ctx, node);
            assert_int_equal(ctx->bytes, 0);
        }
    }
    assert_true(failures > 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(random_graphs_match_enumeration),
        TEST_BOTH(every_run_of_places_matches_enumeration),
        TEST_BOTH(every_operator_matches_enumeration),
        TEST_BOTH(chains_of_like_dice_match_enumeration),
        TEST_BOTH(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

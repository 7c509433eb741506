/* Both ways of rolling agree with the exact engine on every kind of node. */
#include "rolls.h"

#include "sim/kernels.h"

#include <stdio.h>

/* Takes over the node, and rolls it in lanes where it fits, with and without AVX2, and with the
 * sampler. */
static void expect_agreement(odds_ctx *ctx, const char *why, odds_node *node, uint64_t trials)
{
    const odds_dist *exact = NULL;
    assert_non_null(node);
    EXPECT_OK(ctx, odds_node_exact(ctx, node, &exact));
    odds_counts fast = simulated(ctx, node, trials, 7);
    expect_near(why, &fast, exact);

    ctx->plain = true;
    odds_counts portable = simulated(ctx, node, trials, 7);
    ctx->plain = false;
    if (!same_counts(&fast, &portable))
        test_fail("%s: the portable path gives other counts", why);

    node = sampled(ctx, node);
    odds_counts slow = simulated(ctx, node, trials, 8);
    expect_near(why, &slow, exact);
    odds_counts_free(ctx, &fast);
    odds_counts_free(ctx, &portable);
    odds_counts_free(ctx, &slow);
    odds_node_release(ctx, node);
}

static void random_graphs_agree_with_the_exact_engine(void **state)
{
    odds_ctx *ctx = *state;
    size_t by_bytes[5] = {0};
    odds_ctx_set_threads(ctx, 1);
    for (uint64_t graph = 0; graph < 500; graph++) {
        uint64_t seed = graph;
        char why[32];
        (void)snprintf(why, sizeof why, "graph %" PRIu64, graph);
        odds_node *node = random_node(ctx, &seed, 1 + (int)(graph % 2));
        by_bytes[lane_bytes(ctx, node)]++;
        expect_agreement(ctx, why, node, 3000);
    }
    assert_true(by_bytes[0] > 10 && by_bytes[1] > 10 && by_bytes[2] > 10 && by_bytes[4] > 10);
}

static void every_operator_agrees_at_every_width(void **state)
{
    odds_ctx *ctx = *state;
    static const char *const dice_by_width[] = {"-9:1 0:1 2:1", "-300:1 0:1 2:1",
                                                "-70000:1 0:1 2:1"};
    for (odds_operator op = ODDS_ADD; op <= ODDS_GAP; op++) {
        for (size_t i = 0; i < ODDS_COUNT(dice_by_width); i++) {
            odds_node *b = odds_node_uniform(ctx, op == ODDS_POWER ? 0 : -2, 3);
            odds_node *node = odds_node_combine(ctx, op, weighted(ctx, dice_by_width[i]), b);
            assert_int_equal(lane_bytes(ctx, node), op == ODDS_POWER ? 0 : 1U << i);
            expect_agreement(ctx, "an operator", node, 3000);
        }
    }
}

static odds_node *exploding(odds_ctx *ctx, int64_t sides, int64_t depth)
{
    odds_dist *plain = NULL, *exploded = NULL;
    EXPECT_OK(ctx, odds_dist_uniform(ctx, 1, sides, &plain));
    EXPECT_OK(ctx, odds_dist_explode(ctx, plain, depth, &exploded));
    odds_dist_release(ctx, plain);
    return odds_node_die(ctx, exploded);
}

static odds_node *highest(odds_ctx *ctx, size_t count, odds_node *pool)
{
    int64_t times[1100] = {0};
    for (size_t i = 0; i < count; i++)
        times[i] = 1;
    return odds_node_keep(ctx, pool, times);
}

static void lanes_are_the_narrowest_that_fit(void **state)
{
    odds_ctx *ctx = *state;
    const odds_pairing all = {INT64_MIN, true}, none = {INT64_MAX, true};
    const struct {
        const char *why;
        size_t bytes;
        odds_node *node;
    } rows[] = {
        {"a game", 1, saga(ctx, 8, 6, 2)},
        {"the most in one byte", 1, odds_node_uniform(ctx, -127, 127)},
        {"one more", 2, odds_node_uniform(ctx, -127, 128)},
        {"the most in two", 2, odds_node_uniform(ctx, 32700, 32767)},
        {"one more", 4, odds_node_uniform(ctx, 32700, 32768)},
        {"the most in four", 4, odds_node_uniform(ctx, -INT32_MAX, -INT32_MAX + 5)},
        {"one more", 0, odds_node_uniform(ctx, INT32_MAX, INT32_MAX + 1LL)},
        {"a range as wide as a lane", 4, weighted(ctx, "-2147483647:1 2147483647:1")},
        {"no outcome is below the floor", 1,
         odds_node_opposed(ctx, odds_node_uniform(ctx, -127, -126), dice(ctx, 0, 6), all)},
        {"no outcome is above it", 1, odds_node_opposed(ctx, die(ctx, 127), die(ctx, 6), none)},
        {"a total that is never taken", 1, highest(ctx, 3, dice(ctx, 40, 20))},
        {"coins from several words", 1, dice(ctx, 40, 2)},
        {"dice far apart", 2, highest(ctx, 2, dice(ctx, 12, 300))},
        {"a third of the words are drawn again", 4, die(ctx, 43691)},
        {"more sides than a word has values", 4, die(ctx, 70000)},
        {"an exploding die as faces", 2, exploding(ctx, 6, 2)},
        {"an exploding die by weight", 1, exploding(ctx, 10, 9)},
        {"a rolled number of dice", 1,
         odds_node_chain(ctx, odds_node_uniform(ctx, -4, 9), dice(ctx, 2, 6))},
        {"a whole deck", 0, odds_node_hand(ctx, 7, 7, weighted(ctx, "1:3 2:1 5:3"))},
        {"a hand of cards", 0, highest(ctx, 2, odds_node_hand(ctx, 5, 52, die(ctx, 13)))},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        if (lane_bytes(ctx, rows[i].node) != rows[i].bytes)
            test_fail("%s: %zu bytes", rows[i].why, lane_bytes(ctx, rows[i].node));
        expect_agreement(ctx, rows[i].why, rows[i].node, 20000);
    }
}

/* Each die less the next is never negative. */
static void networks_sort_any_number_of_dice(void **state)
{
    odds_ctx *ctx = *state;
    for (size_t size = 2; size <= 300; size += size < 34 ? 1 : 53) {
        for (size_t at = 0; at + 1 < size; at += size < 34 ? 1 : 17) {
            int64_t times[300] = {0};
            times[at] = 1;
            times[at + 1] = -1;
            odds_node *gap = odds_node_keep(ctx, dice(ctx, size, 100), times);
            assert_int_equal(lane_bytes(ctx, gap), 1);
            odds_counts counts = simulated(ctx, gap, ODDS_LANES, size);
            if (counts.values[0] < 0)
                test_fail("%zu dice are out of order after place %zu", size, at);
            odds_counts_free(ctx, &counts);
            odds_node_release(ctx, gap);
        }
    }
}

static void graphs_too_large_for_lanes_are_sampled(void **state)
{
    odds_ctx *ctx = *state;
    odds_node *doubled = die(ctx, 2), *many_sizes = number(ctx, 0);
    for (int i = 0; i < 12; i++)
        doubled = odds_node_combine(ctx, ODDS_ADD, doubled, odds_node_retain(doubled));
    for (int sides = 2; sides <= ODDS_PLAN_CUPS + 2; sides++)
        many_sizes = odds_node_combine(ctx, ODDS_ADD, many_sizes, die(ctx, sides));
    odds_node *nodes[] = {doubled, many_sizes, highest(ctx, 1, dice(ctx, 1100, 500))};
    for (size_t i = 0; i < ODDS_COUNT(nodes); i++) {
        assert_int_equal(lane_bytes(ctx, nodes[i]), 0);
        expect_agreement(ctx, "a large graph", nodes[i], 100);
    }
}

static void the_empty_die_spreads_as_in_exact_work(void **state)
{
    odds_ctx *ctx = *state;
    const struct {
        const char *why, *want;
        odds_node *node;
    } rows[] = {
        {"no rolls of it", "", odds_node_pool(ctx, 0, weighted(ctx, ""))},
        {"a count that is 0", "", odds_node_chain(ctx, number(ctx, 0), weighted(ctx, ""))},
        {"less a die", "-2:1 -1:1",
         odds_node_combine(ctx, ODDS_SUBTRACT, weighted(ctx, ""), die(ctx, 2))},
        {"times a die", "", odds_node_combine(ctx, ODDS_MULTIPLY, weighted(ctx, ""), die(ctx, 2))},
        {"two of them", "", odds_node_combine(ctx, ODDS_ADD, weighted(ctx, ""), weighted(ctx, ""))},
        {"its score acts as 0", "1:1",
         odds_node_combine(ctx, ODDS_ADD, number(ctx, 1),
                           odds_node_map(ctx, weighted(ctx, ""), &(odds_step){0, 5}, 1))},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_dist *want = test_dist(ctx, rows[i].want);
        odds_counts counts = simulated(ctx, rows[i].node, 1000, 1);
        expect_near(rows[i].why, &counts, want);
        odds_counts_free(ctx, &counts);
        odds_dist_release(ctx, want);
        odds_node_release(ctx, rows[i].node);
    }
}

static void numbers_too_large_are_errors(void **state)
{
    odds_ctx *ctx = *state;
    const int64_t half = INT64_MAX / 2 + 1;
    const struct {
        odds_status status;
        odds_node *node;
    } rows[] = {
        {ODDS_ERR_OVERFLOW, odds_node_pool(ctx, 2, number(ctx, half))},
        {ODDS_OK, odds_node_pool(ctx, 2, number(ctx, -half))},
        {ODDS_ERR_OVERFLOW, odds_node_chain(ctx, number(ctx, -2), number(ctx, -half))},
        {ODDS_ERR_OVERFLOW, odds_node_keep(ctx, die(ctx, 6), &half)},
        {ODDS_ERR_OVERFLOW, odds_node_count(ctx, dice(ctx, 2, 6), &(odds_step){1, half}, 1)},
        {ODDS_ERR_OVERFLOW, odds_node_combine(ctx, ODDS_POWER, die(ctx, 6), number(ctx, 64))},
        {ODDS_ERR_LIMIT, odds_node_chain(ctx, number(ctx, INT64_MIN), die(ctx, 6))},
    };
    odds_ctx_set_simulation(ctx, 100, 1);
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_counts counts;
        assert_int_equal(odds_sim_node(ctx, rows[i].node, 0, NULL, &counts), rows[i].status);
        odds_counts_free(ctx, &counts);
        odds_node_release(ctx, rows[i].node);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_DOUBLES(random_graphs_agree_with_the_exact_engine),
        TEST_DOUBLES(every_operator_agrees_at_every_width),
        TEST_DOUBLES(lanes_are_the_narrowest_that_fit),
        TEST_DOUBLES(networks_sort_any_number_of_dice),
        TEST_DOUBLES(graphs_too_large_for_lanes_are_sampled),
        TEST_DOUBLES(the_empty_die_spreads_as_in_exact_work),
        TEST_DOUBLES(numbers_too_large_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

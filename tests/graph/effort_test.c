#include "graph/effort.h"
#include "support/support.h"

#include <math.h>

static odds_node *dice(odds_ctx *ctx, size_t count, int64_t sides)
{
    return odds_node_pool(ctx, count, odds_node_uniform(ctx, 1, sides));
}

static odds_node *sixes(odds_ctx *ctx, size_t count)
{
    return odds_node_count(ctx, dice(ctx, count, 6), &(odds_step){6, 1}, 1);
}

static void effort_counts_the_dice_thrown(void **state)
{
    odds_ctx *ctx = *state;
    const struct {
        const char *why;
        odds_node *node;
        odds_effort want;
    } rows[] = {
        {"a constant is no die",
         odds_node_combine(ctx, ODDS_ADD, dice(ctx, 3, 6), odds_node_uniform(ctx, 2, 2)),
         {true, 3, 3, 1, 3}},
        {"an empty pool is no roll", dice(ctx, 0, 6), {true, 0, 0, 0, 0}},
        {"unlike dice are thrown together",
         odds_node_join(ctx, dice(ctx, 2, 6), dice(ctx, 1, 8)),
         {true, 3, 3, 1, 3}},
        {"a die says how many dice",
         odds_node_chain(ctx, dice(ctx, 1, 4), dice(ctx, 2, 6)),
         {true, 3, 9, 2, 6}},
        {"a huge tally is not worked out",
         odds_node_chain(ctx, sixes(ctx, 600000), dice(ctx, 1, 6)),
         {true, 600000, 1200000, 2, 700000}},
        {"a negative count",
         odds_node_chain(ctx, odds_node_uniform(ctx, -1, 1), dice(ctx, 1, 6)),
         {false, 0, 0, 0, 0}},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_effort got, want = rows[i].want;
        EXPECT_OK(ctx, odds_node_effort(ctx, rows[i].node, &got));
        odds_node_release(ctx, rows[i].node);
        if (got.known != want.known ||
            (want.known && (got.least != want.least || got.most != want.most ||
                            got.rolls != want.rolls || fabs(got.mean - want.mean) > 1e-6)))
            test_fail("%s: %d to %d dice, mean %g, in %d rolls", rows[i].why, (int)got.least,
                      (int)got.most, got.mean, (int)got.rolls);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST_BOTH(effort_counts_the_dice_thrown)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Pools too large to enumerate. Small ones are in graph/exact_test.c. */
#include "graph/nodes.h"

#include <math.h>
#include <string.h>

static odds_node *kept(odds_ctx *ctx, size_t from, size_t count, odds_node *pool)
{
    int64_t times[200] = {0};
    for (size_t i = 0; i < count; i++)
        times[from + i] = 1;
    return odds_node_keep(ctx, pool, times);
}

/* Takes over the node. */
static odds_dist *answer(odds_ctx *ctx, odds_node *node)
{
    const odds_dist *dist = NULL;
    EXPECT_OK(ctx, odds_node_exact(ctx, node, &dist));
    odds_dist *own = odds_dist_retain(dist);
    odds_node_release(ctx, node);
    return own;
}

static void the_closed_form_matches_the_walk(void **state)
{
    odds_ctx *ctx = *state;
    static const size_t rows[][4] = {
        {0, 20, 60, 12}, {35, 25, 60, 7}, {0, 99, 100, 3}, {0, 1, 90, 50}};
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_dist *both[2];
        for (int plain = 0; plain < 2; plain++) {
            ctx->plain = plain;
            both[plain] = answer(
                ctx, kept(ctx, rows[i][0], rows[i][1], dice(ctx, rows[i][2], (int64_t)rows[i][3])));
        }
        expect_same_dist("kept dice", both[0], both[1]);
        odds_dist_release(ctx, both[0]);
        odds_dist_release(ctx, both[1]);
    }
}

static void doubles_keep_twelve_digits_in_the_tails(void **state)
{
    odds_ctx *exact = *state, *ctx = odds_ctx_new();
    odds_dist *both[2][2];
    for (int i = 0; i < 2; i++) {
        odds_ctx *own = i == 0 ? ctx : exact;
        both[0][i] = answer(own, kept(own, 0, 50, dice(own, 150, 20)));
        both[1][i] = answer(own, saga(own, 45, 30, 2));
    }
    assert_true(fabs(odds_dist_mean(both[0][0]) - 855.500828083) < 1e-9);
    assert_true(odds_dist_p(both[0][0], 0) < 1e-190);
    for (int i = 0; i < 2; i++) {
        expect_same_dist("doubles against fractions", both[i][0], both[i][1]);
        odds_dist_release(ctx, both[i][0]);
        odds_dist_release(exact, both[i][1]);
    }
    odds_ctx_free(ctx);
}

static bool note_progress(void *user, double done)
{
    double *most = user;
    *most = fmax(*most, done);
    return true;
}

/* With no armour a pair is won, lost or tied, and the chance of a tie follows from the binomial. */
static void threads_share_a_walk_and_give_the_same_digits(void **state)
{
    odds_ctx *ctx = *state;
    enum {
        DICE = 130,
        SIDES = 6
    };
    double most_done = 0;
    odds_ctx_set_threads(ctx, 1);
    odds_ctx_set_progress(ctx, note_progress, &most_done);
    odds_dist *alone = answer(ctx, saga(ctx, DICE, DICE, 0));
    assert_true(most_done > 0.5 && most_done < 1);
    odds_ctx_set_threads(ctx, 3);
    odds_dist *shared = answer(ctx, saga(ctx, DICE, DICE, 0));
    assert_true(odds_dist_equal(alone, shared));

    double ties = 0;
    for (size_t place = 0; place < DICE; place++) {
        odds_dist *one = answer(ctx, kept(ctx, place, 1, dice(ctx, DICE, SIDES)));
        for (size_t face = 0; face < SIDES; face++)
            ties += odds_dist_p(one, face) * odds_dist_p(one, face);
        odds_dist_release(ctx, one);
    }
    assert_true(fabs(odds_dist_mean(shared) - (DICE - ties) / 2) < 1e-10);
    odds_dist_release(ctx, alone);
    odds_dist_release(ctx, shared);
}

static bool count_polls(void *user, double done)
{
    (void)done;
    ++*(int *)user;
    return false;
}

static void hopeless_pools_are_refused_before_any_work(void **state)
{
    odds_ctx *ctx = *state;
    int polls = 0;
    odds_ctx_set_progress(ctx, count_polls, &polls);
    odds_node *nodes[] = {
        saga(ctx, 1000, 1000, 2),
        odds_node_opposed(ctx, dice(ctx, 400, 1000), dice(ctx, 400, 1000), (odds_pairing){0}),
        kept(ctx, 0, 199, dice(ctx, 200, 100000)),
    };
    for (size_t i = 0; i < ODDS_COUNT(nodes); i++) {
        const odds_dist *dist = NULL;
        odds_ctx_begin(ctx);
        assert_int_not_equal(odds_node_exact(ctx, nodes[i], &dist), ODDS_OK);
        assert_non_null(strstr(ctx->error.message, "limit"));
        assert_int_equal(polls, 0);
        odds_node_release(ctx, nodes[i]);
    }
}

static void a_kept_sum_that_overflows_is_an_error(void **state)
{
    odds_ctx *ctx = *state;
    const odds_dist *dist = NULL;
    odds_node *huge = weighted(ctx, "1:1 5000000000000000000:1");
    odds_node *node = kept(ctx, 0, 2, odds_node_pool(ctx, 3, huge));
    assert_int_equal(odds_node_exact(ctx, node, &dist), ODDS_ERR_OVERFLOW);
    odds_node_release(ctx, node);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_FRACTIONS(the_closed_form_matches_the_walk),
        TEST_FRACTIONS(doubles_keep_twelve_digits_in_the_tails),
        TEST_DOUBLES(threads_share_a_walk_and_give_the_same_digits),
        TEST_BOTH(hopeless_pools_are_refused_before_any_work),
        TEST_BOTH(a_kept_sum_that_overflows_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

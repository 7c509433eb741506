/* Distributions against direct counts. graph/exact_test.c checks them against enumeration. */
#include "support/support.h"

#include "base/limits.h"
#include "dist/tally.h"

#include <math.h>

static void repeat_matches_known_counts(void **state)
{
    static const struct {
        const char *why, *die;
        int64_t count, total;
        const char *chance;
    } rows[] = {
        {"no rolls total zero", "1:1 2:1", 0, 0, "1"},
        {"27 of 216 rolls, reduced", "1:1 2:1 3:1 4:1 5:1 6:1", 3, 10, "1/8"},
        {"a denominator beyond 64 bits", "0:1 1:9", 20, 0, "1/100000000000000000000"},
        {"a negative count negates", "1:1 2:3", -2, -4, "9/16"},
        {"faces far apart stay sparse", "1:1 1000000000:1", 4, 2000000002, "3/8"},
        {"scattered dice are added singly", "0:1 1:1 100:1 10000:1 1000000:1", 21, 20000100,
         "21/476837158203125"},
        {"gaps stay gaps", "0:1 2:1 7:1", 2, 5, "0"},
    };
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_dist *die = test_dist(ctx, rows[i].die), *sum = NULL;
        odds_chance chance = {0};
        EXPECT_OK(ctx, odds_dist_repeat(ctx, die, rows[i].count, &sum));
        odds_dist_chance(sum, rows[i].total, rows[i].total, &chance);
        expect_chance(ctx, rows[i].why, &chance, rows[i].chance);
        odds_chance_clear(&chance);
        odds_dist_release(ctx, sum);
        odds_dist_release(ctx, die);
    }
}

static void outcomes_too_rare_for_doubles_still_exist(void **state)
{
    odds_ctx *ctx = *state;
    static const struct {
        const char *die;
        size_t outcomes;
    } rows[] = {
        {"1:1 2:1 3:1 4:1 5:1 6:1", 5001},
        /* Every total from 0 to 3000 but 2999. */
        {"0:1 1:1 3:1", 3000},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_dist *die = test_dist(ctx, rows[i].die), *sum = NULL;
        EXPECT_OK(ctx, odds_dist_repeat(ctx, die, 1000, &sum));
        assert_int_equal(sum->count, rows[i].outcomes);
        assert_int_equal(sum->values[sum->count - 1], 1000 * die->values[die->count - 1]);
        odds_dist_release(ctx, sum);
        odds_dist_release(ctx, die);
    }
}

static void explode_stops_at_its_depth(void **state)
{
    odds_ctx *ctx = *state;
    static const struct {
        const char *die;
        int64_t depth;
        const char *want;
    } rows[] = {
        {"1:1 2:1", 0, "1:1 2:1"},
        {"1:1 2:1", 2, "1:4 3:2 5:1 6:1"},
        {"-1:1 0:1", 2, "-1:7 0:1"},
        {"3:1", 2, "9:1"},
        {"", 2, ""},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_dist *die = test_dist(ctx, rows[i].die), *exploded = NULL;
        EXPECT_OK(ctx, odds_dist_explode(ctx, die, rows[i].depth, &exploded));
        expect_dist(ctx, rows[i].die, exploded, rows[i].want);
        odds_dist_release(ctx, exploded);
        odds_dist_release(ctx, die);
    }
}

static void operators_are_checked(void **state)
{
    odds_ctx *ctx = *state;
    static const struct {
        int64_t a, b, want;
        odds_operator op;
        odds_status status;
    } rows[] = {
        {-7, 2, -3, ODDS_DIVIDE, ODDS_OK},
        {7, 0, 0, ODDS_DIVIDE, ODDS_OK},
        {INT64_MIN, -1, 0, ODDS_DIVIDE, ODDS_ERR_OVERFLOW},
        {INT64_MAX - 1, 1, INT64_MAX, ODDS_ADD, ODDS_OK},
        {INT64_MAX, 1, 0, ODDS_ADD, ODDS_ERR_OVERFLOW},
        {0, INT64_MIN, 0, ODDS_SUBTRACT, ODDS_ERR_OVERFLOW},
        {INT64_C(1) << 32, INT64_C(1) << 31, 0, ODDS_MULTIPLY, ODDS_ERR_OVERFLOW},
        {-2, 63, INT64_MIN, ODDS_POWER, ODDS_OK},
        {2, 63, 0, ODDS_POWER, ODDS_ERR_OVERFLOW},
        {2, -1, 0, ODDS_POWER, ODDS_OK},
        {-1, -3, -1, ODDS_POWER, ODDS_OK},
        {0, -1, 0, ODDS_POWER, ODDS_ERR_INPUT},
        {-3, 4, 7, ODDS_GAP, ODDS_OK},
        {INT64_MIN, 0, 0, ODDS_GAP, ODDS_ERR_OVERFLOW},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_dist *a = NULL, *b = NULL, *got = NULL;
        EXPECT_OK(ctx, odds_dist_uniform(ctx, rows[i].a, rows[i].a, &a));
        EXPECT_OK(ctx, odds_dist_uniform(ctx, rows[i].b, rows[i].b, &b));
        odds_status status = odds_dist_combine(ctx, rows[i].op, a, b, &got);
        if (status != rows[i].status || (got != NULL && got->values[0] != rows[i].want))
            test_fail("row %zu: status %d", i, status);
        odds_dist_release(ctx, a);
        odds_dist_release(ctx, b);
        odds_dist_release(ctx, got);
    }
}

static void outcomes_are_limited(void **state)
{
    odds_ctx *ctx = *state;
    odds_dist *die = NULL, *more = NULL;
    EXPECT_OK(ctx, odds_dist_uniform(ctx, 1, ODDS_MAX_OUTCOMES, &die));
    assert_int_equal(odds_dist_uniform(ctx, 0, ODDS_MAX_OUTCOMES, &more), ODDS_ERR_LIMIT);
    assert_int_equal(odds_dist_uniform(ctx, INT64_MIN, INT64_MAX, &more), ODDS_ERR_LIMIT);
    assert_int_equal(odds_dist_repeat(ctx, die, 2, &more), ODDS_ERR_LIMIT);
    assert_int_equal(odds_dist_explode(ctx, die, 2, &more), ODDS_ERR_LIMIT);
    assert_int_equal(odds_dist_repeat(ctx, die, INT64_MAX, &more), ODDS_ERR_OVERFLOW);
    odds_dist_release(ctx, die);

    EXPECT_OK(ctx, odds_dist_uniform(ctx, 1, 10000, &die));
    odds_ctx_set_memory_limit(ctx, 32 << 20); /* Too little to find out by weighing the products. */
    assert_int_equal(odds_dist_combine(ctx, ODDS_MULTIPLY, die, die, &more), ODDS_ERR_LIMIT);
    assert_null(more);
    odds_dist_release(ctx, die);
}

static void statistics_match_their_definitions(void **state)
{
    odds_ctx *ctx = *state;
    odds_dist *die = test_dist(ctx, "1:1 2:1 3:1 4:1 5:1 6:1");
    assert_true(fabs(odds_dist_mean(die) - 3.5) < 1e-14);
    assert_true(fabs(odds_dist_deviation(die) - sqrt(35.0 / 12)) < 1e-14);
    assert_int_equal(odds_dist_quantile(die, 1, 4), 2);
    assert_int_equal(odds_dist_quantile(die, 1, 2), 3);
    assert_int_equal(odds_dist_quantile(die, 1, 1), 6);
    odds_dist_release(ctx, die);

    odds_dist *far = test_dist(ctx, "9000000000000000000:1 9000000000000000002:1");
    assert_true(odds_dist_deviation(far) == 1);
    odds_dist_release(ctx, far);
}

static void chances_stay_in_lowest_terms(void **state)
{
    odds_ctx *ctx = *state;
    odds_chance a = {0}, b = {0}, got = {0};
    odds_chance_set_counts(&a, odds_weights_of(ctx), 2, 12);
    odds_chance_set_counts(&b, odds_weights_of(ctx), 3, 10);
    odds_chance_add(&got, &a, &b);
    expect_chance(ctx, "sum", &got, "7/15");
    odds_chance_multiply(&got, &a, &b);
    expect_chance(ctx, "product", &got, "1/20");
    odds_chance_divide(&got, &a, &b);
    expect_chance(ctx, "quotient", &got, "5/9");
    assert_int_equal(odds_chance_gap(&a, &a, &b), -1);
    expect_chance(ctx, "gap", &a, "2/15");
    odds_chance_clear(&a);
    odds_chance_clear(&b);
    odds_chance_clear(&got);
}

/* Outcomes lie close together, far apart, or first one and then the other. */
static void a_tally_counts_like_an_array(void **state)
{
    odds_ctx *ctx = *state;
    const odds_weights *kind = odds_weights_of(ctx);
    enum {
        SLOTS = 40
    };
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round, counts[SLOTS] = {0}, total = 0;
        int64_t values[SLOTS] = {-20};
        for (size_t i = 1; i < SLOTS; i++)
            values[i] = values[i - 1] + (test_random(&seed, 1, 60) <= (int64_t)round ? 99999 : 1);
        odds_tally tallies[2] = {0};
        odds_weight weight = {0};
        for (int i = 0; i < 100; i++) {
            int64_t slot = test_random(&seed, 0, SLOTS - 1), count = test_random(&seed, 1, 9);
            kind->set(&weight, (uint64_t)count);
            EXPECT_OK(ctx, odds_tally_add(ctx, &tallies[i % 2], values[slot] - i % 2, &weight));
            counts[slot] += (uint64_t)(count * (i % 2 ? 3 : 1));
            total += (uint64_t)(count * (i % 2 ? 3 : 1));
        }
        kind->set(&weight, 3);
        EXPECT_OK(ctx, odds_tally_merge(ctx, &tallies[0], &tallies[1], 1, &weight));
        odds_tally_free(ctx, &tallies[1]);
        odds_dist *dist = NULL;
        EXPECT_OK(ctx, odds_tally_finish(ctx, &tallies[0], &dist));
        size_t at = 0;
        for (size_t slot = 0; slot < SLOTS; slot++) {
            if (counts[slot] == 0)
                continue;
            assert_int_equal(dist->values[at], values[slot]);
            assert_true(fabs(odds_dist_p(dist, at++) * (double)total - (double)counts[slot]) <
                        1e-10);
        }
        assert_int_equal(at, dist->count);
        odds_dist_release(ctx, dist);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(repeat_matches_known_counts),
        TEST_BOTH(outcomes_too_rare_for_doubles_still_exist),
        TEST_BOTH(explode_stops_at_its_depth),
        TEST_BOTH(operators_are_checked),
        TEST_DOUBLES(outcomes_are_limited),
        TEST_BOTH(statistics_match_their_definitions),
        TEST_BOTH(chances_stay_in_lowest_terms),
        TEST_BOTH(a_tally_counts_like_an_array),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

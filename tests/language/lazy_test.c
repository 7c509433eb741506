/* Rolls that fall only when they are read, and pools that fall face by face. */
#include "language/run.h"

#include <pthread.h>

#define SMALL_STACK_BYTES ((size_t)256 * 1024)

static void expect_mean(odds_ctx *ctx, const char *program, double want)
{
    odds_report *report = run(ctx, program);
    if (fabs(odds_result_mean(report, 0) - want) > 1e-9)
        test_fail("%s: mean %.12f, expected %.12f", program, odds_result_mean(report, 0), want);
    odds_report_free(report);
}

/* Each of these has far too many combinations to list. */
static void dice_that_are_read_once_do_not_multiply(void **state)
{
    expect_mean(*state,
                "function: f A:n B:n C:n D:n E:n F:n G:n { result: (A > 10) + (B > 20) + (C > 30) "
                "+ (D > 40) + (E > 50) + (F > 60) + (G > 70) } "
                "output [f d100, d100, d100, d100, d100, d100, d100]",
                4.2);
    expect_mean(*state,
                "roll A: d1000 roll B: d1000 roll C: d1000 roll D: d1000 N: 0 "
                "if A > 500 { N: 1 } else if B > 500 { N: 1 } else if C > 500 { N: 1 } "
                "else if D > 500 { N: 1 } output N",
                15.0 / 16);
    expect_mean(*state,
                "function: f R:s { N: 0 loop F over {1..20} { N: N + [R contains F] } result: N } "
                "output [f 40d20]",
                20 * (1 - pow(0.95, 40)));
    expect_mean(
        *state,
        "function: f A:n B:n C:n D:n E:n F:n { N: 0 loop X over {A, B, C, D, E, F} { "
        "if X > 90 { N: N + 1 } } result: N } output [f d100, d100, d100, d100, d100, d100]",
        0.6);
    expect_mean(*state,
                "function: f R:s { N: 0 loop X over R { if X >= 8 { N: N + 1 + (X = 10) } "
                "if X = 1 { N: N - 1 } } result: N } output [f 40d10]",
                40 * 0.3);
    expect_mean(*state,
                "function: f A:n B:n C:n D:n E:n F:n { S: {A, B, C, D, E, F} "
                "result: (S > 90) + [count 1 in S] } output [f d100, d100, d100, d100, d100, d100]",
                0.66);
}

static void loops_over_falling_dice_match_plain_enumeration(void **state)
{
    static const char *const bodies[] = {
        "loop X over R { N: N + (X > 4) } N: N + X",
        "loop X over R { if X = L { result: X } L: X }",
        "N: #R + 1@R loop X over R { N: N + X / 3 }",
        "N: 3@R loop X over R { N: N + X / 3 }",
        "loop X over R { N: N + X / 3 } N: N + 2@R",
        "loop X over R { N: N + X / 3 + [peek] }",
        "loop I over {1, 2} { loop X over R { N: N + (X > 3 * I) } }",
        "loop X over R { loop I over {1..70} { N: N + (I = X) } N: N + [twice X] }",
        "loop X over R { if X = 7 & N < 2 { roll Y: d2 N: N + Y } }",
    };
    for (size_t i = 0; i < 2 * ODDS_COUNT(bodies); i++) {
        char program[512];
        snprintf(program, sizeof program,
                 "%s function: peek { result: 1@R > 5 } function: twice K:n { T: 0 loop I over {K, "
                 "K} { T: T + I / 4 } result: T } function: f { roll each R: 8d7 N: 0 L: 0 %s "
                 "result: N } output [f]",
                 i % 2 ? LOWEST_FIRST : "", bodies[i / 2]);
        expect_plain_results(*state, program);
    }
}

/* Only the first two of these may be written out. */
static void loops_over_parameters_match_plain_enumeration(void **state)
{
    static const char *const loops[] = {
        "loop X over {A, B, A} { N: N * 3 + X } N: N + X",
        "loop X over {B, A} { if X = 2 { result: N } N: N + [peek] }",
        "loop X over {A, B} { B: 7 N: N * 3 + X }",
        "loop B over {A, B} { N: N * 3 + [peek] }",
        "A: {A, 5} loop X over {A, B} { N: N * 3 + X }",
        "loop X over {A, S} { N: N * 3 + X }",
        "loop I over {1, 2} { loop X over {A, B} { N: N * 3 + X } A: {4, 5} }",
    };
    for (size_t i = 0; i < ODDS_COUNT(loops); i++) {
        char program[512];
        snprintf(
            program, sizeof program,
            "X: 1 function: peek { result: X + B } function: f A:n B:n S:s { N: 0 %s result: N "
            "} output [f d9, d10, 2d2]",
            loops[i]);
        expect_plain_results(*state, program);
    }
}

static void twelve_dice_against_twelve_match_the_library(void **state)
{
    odds_report *report = run(*state, "output [hits of 12d6 against 12d6 over 2] "
                                      "roll each A: 12d6 roll each D: 12d6 N: 0 "
                                      "loop I over {1..12} { if I@A > 2 & I@A > I@D { N: N + 1 } } "
                                      "output N");
    expect_same_dist("spelt out", report->results[1]->dist, report->results[0]->dist);
    odds_report_free(report);
}

/* Pools that are large enough to fall face by face, read in every order and in none. */
static void pools_read_in_any_order_match_plain_enumeration(void **state)
{
    static const char *const dice[] = {"8d7", "7d{-3, 0, 0, 1, 2, 5, 6, 8, 9}"};
    static const char *const orders[] = {"{0..9}", "[reverse {0..9}]", "{2, 5, 1, 7, 3, 6, 4, 8}"};
    static const char *const reads[] = {
        "I@R > I",          "I@R = (I + 1)@R", "(R = I) > 1",        "(R >= I) = 3",
        "(I > R) * I = #R", "[R contains I]",  "[count I in R] = 2", "(R != I) + (R <= I) > 9",
        "I@R > 3 & R = I",  "[peek I]",
    };
    uint64_t seed = 1;
    for (size_t i = 0; i < ODDS_COUNT(orders) * ODDS_COUNT(reads); i++) {
        char program[512];
        snprintf(program, sizeof program,
                 "%s function: peek K:n { result: K@R > 3 } function: f R:s { N: 0 "
                 "loop I over %s { if %s { N: N + 1 } } result: N } output [f %s]",
                 test_random(&seed, 0, 1) ? LOWEST_FIRST : "", orders[i % ODDS_COUNT(orders)],
                 reads[i / ODDS_COUNT(orders)], dice[test_random(&seed, 0, 1)]);
        expect_plain_results(*state, program);
    }
}

static void rolls_that_are_sorted_together_fall_as_one_pool(void **state)
{
    expect_mean(
        *state,
        "function: g A:n B:n C:n D:n E:n F:n G:n { "
        "result: 4@[sort {A, B, C, D, E, F, G}] } output [g d99, d99, d99, d99, d99, d99, d99]",
        50);
    static const char *const results[] = {
        "result: {1, 3}@[sort {A, B, C}]",
        "result: ({C, B, A} >= 4) * 2",
        "result: [count {1, 2} in {A, B, C}]",
        "result: 2@[sort {A, B, C}] + C",
        "result: 2@[sort {A, A, B}]",
        "result: {C, A, B} > {3, 2}",
        "result: 2@{C, A, B}",
        "result: [{A, B} contains C] + [g A, B]",
        "S: {C, B, A} result: (S > 2) + S / 4 + #S + 2@[sort S]",
        "S: {C, B, A} result: (S > 2) + 1@S",
        "S: {C, B, A} T: {3, 2} result: S > T",
        "S: {C, B, A} result: [g S, 1] + [count 2 in S]",
    };
    for (size_t i = 0; i < 2 * ODDS_COUNT(results); i++) {
        char program[256];
        snprintf(program, sizeof program,
                 "%s function: g X Y { result: 1@[sort {X, Y}] } function: f A:s B:s C:n { "
                 "%s } output [f 2d4, 3d3, 2d3]",
                 i % 2 ? LOWEST_FIRST : "", results[i / 2]);
        expect_plain_results(*state, program);
    }
}

static void a_sequence_that_grows_in_place_leaves_its_copies_alone(void **state)
{
    static const known_answer row = {
        "a copy, and itself twice",
        "S: {} loop I over {1..40} { S: {S, I} if I = 20 { T: S } } S: {S, S} "
        "output #T output T + 0 output S + 0",
        "20;210;1640;"};
    expect_answers(*state, &row, 1);
}

typedef struct deep_run {
    odds_ctx *ctx;
    const char *program;
    odds_status status;
    double mean;
} deep_run;

static void *run_deep(void *user)
{
    deep_run *job = user;
    odds_report *report = NULL;
    job->status = try_run(job->ctx, job->program, &report);
    job->mean = job->status == ODDS_OK ? odds_result_mean(report, 0) : NAN;
    odds_report_free(report);
    return NULL;
}

static void deep_calls_fit_a_small_stack(void **state)
{
    static const char *const programs[] = {
        "function: f N:n { if N = 0 { result: 0 } result: 1 + [f N - 1] } output [f 2000]",
        "function: f N:n { if N = 0 { result: 0 } result: 1 + [f N - d1] } output [f 2000]",
        "function: f N:n { if N = 0 { result: 0 } roll X: [f N-1] result: X+1 } output [f 2000]",
        "function: f N:n { if N = 2000 { result: N } roll X: d1 result: [f N + X] } output [f 0]",
        "X: 0 loop I over {1..2000} { X: [highest of X + d1 and 0] } output X",
    };
    pthread_attr_t attributes;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, SMALL_STACK_BYTES), 0);
    for (size_t i = 0; i < 2 * ODDS_COUNT(programs); i++) {
        deep_run job = {.ctx = *state, .program = programs[i / 2]};
        pthread_t thread;
        odds_ctx_set_simulation(*state, i % 2 * 10, 1);
        assert_int_equal(pthread_create(&thread, &attributes, run_deep, &job), 0);
        assert_int_equal(pthread_join(thread, NULL), 0);
        if (job.mean != 2000)
            test_fail("%s: %s", job.program, job.ctx->error.message);
    }
    pthread_attr_destroy(&attributes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(dice_that_are_read_once_do_not_multiply),
        TEST_DOUBLES(twelve_dice_against_twelve_match_the_library),
        TEST_BOTH(loops_over_falling_dice_match_plain_enumeration),
        TEST_BOTH(loops_over_parameters_match_plain_enumeration),
        TEST_BOTH(pools_read_in_any_order_match_plain_enumeration),
        TEST_DOUBLES(a_sequence_that_grows_in_place_leaves_its_copies_alone),
        TEST_BOTH(rolls_that_are_sorted_together_fall_as_one_pool),
        TEST_DOUBLES(deep_calls_fit_a_small_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

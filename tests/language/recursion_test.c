/* Unlimited recursion: cycles, cut tails, and calls that never end. */
#include "language/run.h"

#define OPEN_ENDED "function: open N:n { if N = 6 { result: 6 + [open d6] } result: N } "

static void cycles_are_solved_exactly(void **state)
{
    static const known_answer rows[] = {
        {"roll again on a tie",
         "function: f A:n B:n { if A = B { result: [f d2, d3] } result: A > B } output [f d2, d3]",
         "0:3 1:1;"},
        {"taking turns",
         "function: f WHO:n { roll X: d6 if X = 6 { result: WHO } result: [f 3 - WHO] } "
         "output [f 1]",
         "1:6 2:5;"},
        {"two functions in turn",
         "function: a X:n { if X = 1 { result: 1 } result: [b d2] } function: b X:n { if "
         "X = 1 { result: 2 } result: [a d2] } output [a d2]",
         "1:2 2:1;"},
        {"a gambler's ruin, 3 of 10",
         "function: f N:n { if N = 0 | N = 10 { result: N } result: [f N + d{-1, 1}] } "
         "output [f 3]",
         "0:7 10:3;"},
        {"an unfair one, (2^2 - 1) / (2^5 - 1)",
         "function: f N:n { if N = 0 | N = 5 { result: N } result: [f N + d{-1, -1, 1}] "
         "} output [f 2]",
         "0:28 5:3;"},
        {"a caller's variable is part of the state",
         "function: g X:n { if X = 1 { result: SIDE } result: [f 1 - SIDE] } function: f "
         "SIDE { result: [g d2] } output [f 0]",
         "0:2 1:1;"},
        {"a pool's roll is too",
         "function: f S:s { if (S = 6) = 0 { result: [f 3d6] } result: S = 6 } output [f 3d6]",
         "1:75 2:15 3:1;"},
        {"results may be dice",
         "function: f X:n { if X = 3 { result: [f d3] } result: dX } output [f d3]", "1:3 2:1;"},
        {"dropped runs are rescaled in each call",
         "function: f X:n { if X = 1 { result: [f d{1, 2, 4}] } if X > 2 { result: X } "
         "result: d{} } "
         "output [f d3]",
         "3:1 4:1;"},
        {"tail calls take no depth, and keep their kind",
         "function: f N { if N = 0 { result: {7, 8} } result: [f N - 1] } output 2@[f 5000]", "8;"},
        {"other calls go as deep as they need",
         "function: f N:n { if N = 0 { result: 0 } result: 1 + [f d1 * N - 1] } output [f 100]",
         "100;"},
    };
    expect_answers(*state, rows, ODDS_COUNT(rows));
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_report *report = run(*state, rows[i].program);
        assert_null(report->results[0]->cut.kind);
        assert_int_equal(report->warning_count, 0);
        odds_report_free(report);
    }
}

enum {
    STATES = 8, /* The first two are ends. */
    LINKS = 3
};

/* The chance of ending at state 1, by following the chances until none is left. */
static double follow(int64_t links[STATES][LINKS])
{
    double at[STATES] = {[STATES - 1] = 1};
    for (int step = 0; step < 20000; step++) {
        int from = 2 + step % (STATES - 2);
        double chance = at[from];
        at[from] = 0;
        for (int i = 0; i < LINKS; i++)
            at[links[from][i]] += chance / LINKS;
    }
    return at[1];
}

static void random_chains_match_following_them(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        int64_t links[STATES][LINKS] = {{0}};
        char program[1024];
        int length = snprintf(program, sizeof program, "function: f N:n { ");
        for (int from = 2; from < STATES; from++) {
            /* One link leads down, so that each state has a way out. */
            for (int i = 0; i < LINKS; i++)
                links[from][i] = test_random(&seed, 0, i == 0 ? from - 1 : STATES - 1);
            length += snprintf(program + length, sizeof program - (size_t)length,
                               "if N = %d { result: [f d{%d, %d, %d}] } ", from,
                               (int)links[from][0], (int)links[from][1], (int)links[from][2]);
        }
        snprintf(program + length, sizeof program - (size_t)length, "result: N } output [f %d]",
                 STATES - 1);
        odds_report *report = run(*state, program);
        if (fabs(odds_result_mean(report, 0) - follow(links)) > 1e-10)
            test_fail("%s: %.12f, expected %.12f", program, odds_result_mean(report, 0),
                      follow(links));
        odds_report_free(report);
    }
}

static void endless_tails_are_cut_and_reported(void **state)
{
    static const struct {
        const char *program;
        double mean;
    } rows[] = {
        {OPEN_ENDED "output [open d6]", 4.2},
        {"output [explode d6]", 4.2},
        {"output [explode d6] >= 20", 5.0 / 1296},
        {"output [explode d6] >= 28", 1.0 / 2592},
        {"output 20d[explode d{-1, 0, 2}]", 10},
        {"function: f N:n { if N = 6 { result: 1 } result: 1 + [f d6] } output [f d6]", 6},
        {"function: burst D:d { result: D + (D = 6) * [burst D] } output [burst d6]", 3.5 * 6 / 5},
        {"function: f N:n { result: N + (N = 6) * [f d6] } output [f d6]", 4.2},
        {OPEN_ENDED "output 10d[open d6]", 42},
        {OPEN_ENDED "roll X: [open d6] output 2 * X", 8.4},
        {"function: f N { roll X: d2 if X = 1 { result: N } result: [f N + 1] } output [f 1]", 2},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_report *report = run(*state, rows[i].program);
        const odds_chance *cut = &report->results[0]->cut;
        if (fabs(odds_result_mean(report, 0) - rows[i].mean) > 1e-11 || !cut->kind ||
            odds_chance_value(cut) <= 0 || odds_chance_value(cut) >= 1e-15)
            test_fail("%s: mean %.15g", rows[i].program, odds_result_mean(report, 0));
        /* Fractions look exact, so they come with a warning. */
        assert_int_equal(report->warning_count, cut->kind->exact);
        odds_report_free(report);
    }
}

static void a_stake_that_doubles_is_answered_only_if_its_spread_is_finite(void **state)
{
    odds_report *report = run(*state, "function: f N:n { roll X: d6 if X < 6 { result: N } "
                                      "result: [f 2 * N] } output [f 1]");
    assert_true(fabs(odds_result_mean(report, 0) - 1.25) < 1e-9);
    odds_report_free(report);
    expect_refusal(
        *state,
        "function: f N:n { roll X: d2 if X = 1 { result: N } result: [f 2 * N] } output [f 1]",
        ODDS_ERR_INPUT, "grow without end");
    expect_refusal(*state,
                   "function: f { roll X: d6 if X < 6 { result: 1 } result: 6 * [f] } output [f]",
                   ODDS_ERR_INPUT, "grow without end");
    expect_refusal(
        *state,
        "function: f N:n { roll X: d6 if X = 1 { result: N } result: [f 9 * N] } output [f 1]",
        ODDS_ERR_OVERFLOW, "too large");
}

static void long_waits_are_not_cut_short(void **state)
{
    odds_report *report = run(*state, "function: f { roll X: d100 if X = 1 { result: 1 } "
                                      "result: 1 + [f] } output [f]");
    assert_true(fabs(odds_result_mean(report, 0) - 100) < 1e-9);
    odds_report_free(report);
}

/* Its answer is the same at every depth short of 40, so it must not be taken to have settled. */
static void recursion_with_a_base_case_goes_all_the_way(void **state)
{
    static const known_answer row = {
        "a deep base case",
        "function: f N:n X:n { if N = 0 { result: 9 } result: [highest of X and [f N - 1, d2]] } "
        "output [f 40, d2]",
        "9;"};
    expect_answers(*state, &row, 1);
}

static void a_tail_that_would_pass_a_limit_is_cut_more_coarsely(void **state)
{
    odds_ctx_set_memory_limit(*state, 40 << 20);
    odds_report *report =
        run(*state, "function: f R:s { result: 1@R + 2@R + 3@R } D: [explode d10] "
                    "function: g R:s { result: [f [reverse R]] } output [g 3dD]");
    double cut = odds_chance_value(&report->results[0]->cut);
    assert_true(cut > 1e-15 && cut <= 1e-6);
    assert_true(fabs(odds_result_mean(report, 0) - 3 * 55.0 / 9) < 1e-4);
    odds_report_free(report);
    expect_refusal(*state, "roll X: [explode d6] if X > 140 { output X }", ODDS_ERR_LIMIT,
                   "go on so long");
}

/* The memory allows only the coarser cut, and thousands of calls each drop a little. */
static void what_a_long_chain_of_calls_drops_stays_within_the_cut(void **state)
{
    odds_ctx_set_memory_limit(*state, 48 << 20);
    odds_ctx_set_time_limit(*state, 0);
    odds_report *report = run(*state, "function: f { roll X: d{1, 0:499} if X { result: 1 } "
                                      "result: 1 + [f] } output [f]");
    double cut = odds_chance_value(&report->results[0]->cut);
    assert_true(cut > 1e-15 && cut <= 1e-7);
    assert_true(fabs(odds_result_mean(report, 0) - 500) < 1e-3);
    odds_report_free(report);
}

/* A depth would cut off most of its calls, so none is offered. */
static void recursion_that_ends_too_slowly_is_not_said_to_lack_an_end(void **state)
{
    odds_ctx_set_time_limit(*state, 0);
    expect_refusal(*state,
                   "function: f { roll X: d{1, 0:19999} if X { result: 1 } "
                   "result: [highest of 0 and [f]] } output [f]",
                   ODDS_ERR_LIMIT, "has still not ended");
    assert_string_equal(odds_error_fix(*state, 0, ODDS_FIX_OPTION), "simulate");
    assert_null(odds_error_fix(*state, 1, ODDS_FIX_SOURCE));
}

static void a_function_that_gives_no_result_has_two_readings(void **state)
{
    static const char *const answers[] = {"0:1 2:1;", "2;"};
    for (size_t i = 0; i < ODDS_COUNT(answers); i++) {
        char mended[128];
        expect_refusal(*state, "function: f N:n { if N = 2 { result: N } } output [f d2]",
                       ODDS_ERR_INPUT, "without a result");
        snprintf(mended, sizeof mended, "%s", odds_error_fix(*state, i, ODDS_FIX_SOURCE));
        expect_answers(*state, &(known_answer){"a fix", mended, answers[i]}, 1);
    }
}

/* The digits of its fractions would double at each level. */
static void branching_recursion_is_cut_too(void **state)
{
    odds_report *report = run(*state, "function: f X:n { if X < 5 { result: 1 } "
                                      "result: [f d5] + [f d5] } output [f d5]");
    assert_true(fabs(odds_result_mean(report, 0) - 4.0 / 3) < 1e-12);
    assert_true(odds_chance_value(&report->results[0]->cut) < 1e-15);
    odds_report_free(report);
}

static void what_cannot_be_answered_is_refused(void **state)
{
    static const struct {
        const char *program, *words;
        odds_status status;
    } rows[] = {
        {"function: f { result: [f] } output [f]", "[f] never ends", ODDS_ERR_INPUT},
        {"function: f N:n { result: [f d6] } output [f 1]", "never ends", ODDS_ERR_INPUT},
        {"function: f N:n { if N = 1 { result: 1 } result: [f N] } output [f d2]", "never ends",
         ODDS_ERR_INPUT},
        {"function: f { result: 1 + [f] } output [f]", "does not settle", ODDS_ERR_LIMIT},
        {OPEN_ENDED "output [maximum of [open d6] + 1]", "no end of outcomes", ODDS_ERR_INPUT},
        {OPEN_ENDED "output {[reroll [open d6] on 1]}", "no end of outcomes", ODDS_ERR_INPUT},
    };
    for (size_t i = 0; i < 2 * ODDS_COUNT(rows); i++) {
        odds_ctx_set_simulation(*state, i % 2 * 100, 1);
        expect_refusal(*state, rows[i / 2].program, rows[i / 2].status, rows[i / 2].words);
    }
    odds_ctx_set_simulation(*state, 0, 0);
    expect_refusal(*state, "function: f N:n { result: 1 + [f d1] } output [f d1]", ODDS_ERR_LIMIT,
                   "never ends");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(cycles_are_solved_exactly),
        TEST_BOTH(random_chains_match_following_them),
        TEST_BOTH(endless_tails_are_cut_and_reported),
        TEST_BOTH(a_stake_that_doubles_is_answered_only_if_its_spread_is_finite),
        TEST_DOUBLES(long_waits_are_not_cut_short),
        TEST_BOTH(recursion_with_a_base_case_goes_all_the_way),
        TEST_DOUBLES(a_tail_that_would_pass_a_limit_is_cut_more_coarsely),
        TEST_DOUBLES(what_a_long_chain_of_calls_drops_stays_within_the_cut),
        TEST_DOUBLES(recursion_that_ends_too_slowly_is_not_said_to_lack_an_end),
        TEST_BOTH(a_function_that_gives_no_result_has_two_readings),
        TEST_DOUBLES(branching_recursion_is_cut_too),
        TEST_BOTH(what_cannot_be_answered_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

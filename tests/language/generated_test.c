/* Generated programs give the same answers by every route.
 *
 * `language_generated FIRST TIMES` starts at another seed, and tries that many times as many. */
#include "language/generate.h"

/* A program that takes more polls than this without short cuts is passed over. */
#define POLLS 3
#define ESTIMATE_TRIALS 2000
/* What is due to come up this often does so at least once, but for a chance of 1e-9. */
#define SELDOM 21

static uint64_t first_seed = 1, times = 1;

/* False if it takes too long. *out is NULL if the program has a mistake. */
static bool run_briefly(odds_ctx *ctx, const char *program, int polls, odds_report **out)
{
    odds_ctx_set_threads(ctx, 1);
    odds_ctx_set_progress(ctx, count_polls, &polls);
    odds_status status = try_run(ctx, program, out);
    odds_ctx_set_progress(ctx, NULL, NULL);
    return status == ODDS_OK || status == ODDS_ERR_INPUT || status == ODDS_ERR_OVERFLOW;
}

/* Takes over `want`, and returns whether there were results to compare. */
static bool expect_same_end(odds_ctx *ctx, const char *program, odds_report *want)
{
    odds_report *got = NULL;
    odds_status status = try_run(ctx, program, &got);
    if (!want && status != ODDS_ERR_INPUT && status != ODDS_ERR_OVERFLOW)
        test_fail("%s\nshould have been refused", program);
    if (!want)
        return false;
    if (!got)
        test_fail("%s\n%s", program, ctx->error.message);
    expect_same_results(program, got, want);
    if (got->warning_count != want->warning_count)
        test_fail("%s\nhas other warnings", program);
    bool any = want->result_count > 0;
    odds_report_free(got);
    odds_report_free(want);
    return any;
}

#define SETTINGS 4
static const char *const usual_settings[SETTINGS] = {"", "", LOWEST_FIRST,
                                                     "set \"maximum function depth\" to 3"};

static void against_plain(odds_ctx *ctx, const char *const *settings, const char *ending,
                          uint64_t count)
{
    static generator g;
    uint64_t compared = 0;
    for (uint64_t seed = first_seed; seed < first_seed + count * times; seed++) {
        const char *program = generate(&g, seed, settings[seed % SETTINGS], ending);
        odds_report *want = NULL;
        ctx->plain = true;
        bool ended = run_briefly(ctx, program, POLLS, &want);
        ctx->plain = false;
        odds_ctx_set_threads(ctx, 3);
        compared += ended && expect_same_end(ctx, program, want);
    }
    print_message("%" PRIu64 " of %" PRIu64 " compared\n", compared, count * times);
    assert_true(compared > count * times / 2);
}

static void short_cuts_never_change_an_answer(void **state)
{
    against_plain(*state, usual_settings, "$t $t", 500);
}

static void merging_never_changes_an_answer(void **state)
{
    against_plain(*state, usual_settings, "roll A: $e $u $u $u output $n", 500);
}

/* The later games may use what the earlier found, unless a variable that they read has changed. */
static void compiled_moves_never_change_an_answer(void **state)
{
    static const char *const settings[SETTINGS] = {UNLIMITED, UNLIMITED, UNLIMITED,
                                                   UNLIMITED " " LOWEST_FIRST};
    against_plain(*state, settings,
                  "function: game K:n A:n S:s { $g roll B: d3 $g choose C from {0, 1} for most $g "
                  "$g if K > 0 & $n { result: [game K - 1, A + B * C, S] } result: $n } "
                  "output [game 2, 1, {3, 1}] output [game 2, 2, 2d2] T: $s P: $e "
                  "output [game 2, 1, {3, 1}]",
                  300);
}

/* Enough runs to be shared among threads. */
#define WIDE                                                                                       \
    "function: wide S:s N:n { A: N / 40 B: N - N / 3 * 3 C: 1 if $n { result: $n } $z } "          \
    "output [wide 3d6, d{0..159}]"

static void threads_never_change_an_answer(void **state)
{
    static generator g;
    odds_ctx *ctx = *state;
    uint64_t compared = 0;
    for (uint64_t seed = first_seed; seed < first_seed + 30 * times; seed++) {
        const char *program = generate(&g, seed, "", WIDE);
        odds_report *one = NULL, *plain = NULL;
        ctx->plain = true;
        bool ended = run_briefly(ctx, program, 3 * POLLS, &plain);
        ctx->plain = false;
        if (!ended || !plain)
            continue;
        one = run(ctx, program);
        odds_ctx_set_threads(ctx, 3);
        odds_report *three = run(ctx, program);
        expect_same_results(program, three, plain);
        if (!odds_dist_equal(one->results[0]->dist, three->results[0]->dist))
            test_fail("%s\ndepends on the threads", program);
        odds_report_free(one);
        odds_report_free(three);
        odds_report_free(plain);
        compared++;
    }
    assert_true(compared > 15 * times);
}

static void unlimited_depth_matches_ample_depth(void **state)
{
    static generator g;
    uint64_t compared = 0;
    for (uint64_t seed = first_seed; seed < first_seed + 300 * times; seed++) {
        odds_report *want = NULL;
        generate(&g, seed, "set \"maximum function depth\" to 100", "K: 2 $t");
        if (run_briefly(*state, g.text, POLLS, &want))
            compared += expect_same_end(*state, generate(&g, seed, UNLIMITED, "K: 2 $t"), want);
    }
    assert_true(compared > 150 * times);
}

/* An output that is seldom reached may not come up at all, and any other must. The generated
 * outputs have no names to pair them by, so each estimate goes with the next result that it can be
 * of. */
static void expect_estimates(const char *program, const odds_report *got, const odds_report *want)
{
    if (got->result_count > want->result_count)
        test_fail("%s\nhas %zu results when simulated, but %zu", program, got->result_count,
                  want->result_count);
    size_t missing = want->result_count - got->result_count, next = 0;
    for (size_t i = 0; i < want->result_count; i++) {
        double reached = ESTIMATE_TRIALS * given_of(want->results[i]);
        if (missing > 0 && reached < SELDOM)
            missing--;
        else if (next < got->result_count)
            expect_estimate(program, got->results[next++], want->results[i]);
    }
    if (missing > 0)
        test_fail("%s\nloses %zu results when simulated", program, missing);
}

static void estimates_match_exact_answers(void **state)
{
    static generator g;
    uint64_t compared = 0;
    for (uint64_t seed = first_seed; seed < first_seed + 100 * times; seed++) {
        const char *program =
            generate(&g, seed, seed % 3 ? "" : "set \"maximum function depth\" to 3",
                     seed % 2 ? "$t" : "roll A: $e $u output $d");
        odds_report *want = NULL, *got = NULL;
        if (!run_briefly(*state, program, 1, &want) || !want)
            continue;
        odds_ctx_set_simulation(*state, ESTIMATE_TRIALS, seed);
        bool ended = run_briefly(*state, program, 10 * POLLS, &got);
        odds_ctx_set_simulation(*state, 0, 0);
        if (ended && !got)
            test_fail("%s\n%s", program, odds_error_text(*state, ODDS_ERROR_MESSAGE));
        if (got != NULL)
            expect_estimates(program, got, want);
        compared += got != NULL;
        odds_report_free(got);
        odds_report_free(want);
    }
    assert_true(compared > 50 * times);
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        first_seed = strtoull(argv[1], NULL, 10);
        times = strtoull(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        TEST_BOTH(short_cuts_never_change_an_answer),
        TEST_BOTH(merging_never_changes_an_answer),
        TEST_BOTH(compiled_moves_never_change_an_answer),
        TEST_BOTH(threads_never_change_an_answer),
        TEST_BOTH(unlimited_depth_matches_ample_depth),
        TEST_DOUBLES(estimates_match_exact_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Programs that are lowered to vector lanes give the exact answers, to within chance.
 *
 * `language_lanes FIRST TIMES` starts at another seed, and tries that many times as many. */
#include "language/generate.h"

#define TRIALS 20000
#define ANYDICE "set \"dialect\" to \"anydice\" "

static uint64_t first_seed = 1, times = 1;

/* NULL if the program has a mistake, or takes more polls than that. */
static odds_report *run_briefly(odds_ctx *ctx, const char *program, uint64_t trials, int polls)
{
    odds_report *report = NULL;
    odds_ctx_set_threads(ctx, 1);
    odds_ctx_set_simulation(ctx, trials, 1);
    odds_ctx_set_progress(ctx, count_polls, &polls);
    if (try_run(ctx, program, &report) == ODDS_OK && report->ended_early) {
        odds_report_free(report);
        report = NULL;
    }
    odds_ctx_set_progress(ctx, NULL, NULL);
    odds_ctx_set_simulation(ctx, 0, 0);
    return report;
}

static bool took_lanes(const odds_report *report)
{
    for (size_t i = 0; i < report->result_count; i++)
        if (report->results[i]->counts.count > 0 && !report->results[i]->counts.in_lanes)
            return false;
    return true;
}

static bool has_rare_output(const odds_report *report)
{
    for (size_t i = 0; i < report->result_count; i++)
        if (given_of(report->results[i]) < 0.01)
            return true;
    return false;
}

static void expect_estimates(const char *program, const odds_report *got, const odds_report *want)
{
    if (got->result_count != want->result_count)
        test_fail("%s\nhas %zu results, not %zu", program, got->result_count, want->result_count);
    for (size_t i = 0; i < want->result_count; i++)
        expect_estimate(program, got->results[i], want->results[i]);
}

static void against_exact_answers(odds_ctx *ctx, const char *ending, uint64_t count)
{
    static const char *const settings[] = {"", ANYDICE, ANYDICE LOWEST_FIRST,
                                           ANYDICE "set \"maximum function depth\" to 3"};
    static generator g;
    uint64_t compared = 0, lowered = 0;
    for (uint64_t seed = first_seed; seed < first_seed + count * times; seed++) {
        const char *program = generate(&g, seed, settings[seed % ODDS_COUNT(settings)], ending);
        odds_report *want = run_briefly(ctx, program, 0, 1), *got = NULL;
        if (want && !has_rare_output(want))
            got = run_briefly(ctx, program, TRIALS, 8);
        if (got)
            expect_estimates(program, got, want);
        compared += got != NULL;
        lowered += got && took_lanes(got);
        odds_report_free(got);
        odds_report_free(want);
    }
    if (4 * lowered < count * times)
        test_fail("%s\nOnly %" PRIu64 " of %" PRIu64 " took the lanes", ending, lowered, compared);
}

static void generated_functions_match(void **state)
{
    against_exact_answers(*state, "$t $t", 400);
}

static void generated_rolls_match(void **state)
{
    against_exact_answers(*state, "roll A: $e roll each S: $p $u $u output $n output $d", 400);
}

/* Only the first of the settings has no maximum depth. */
static void generated_recursion_matches(void **state)
{
    against_exact_answers(*state,
                          "function: go X:n A:n S:s { B: $k if X = 1 { result: $d } "
                          "if $n { result: $n + [go d4, [lowest of [absolute $n] and 3], 2d2] } "
                          "roll C: $e if C $c $k { result: [go d3, $k, S] - C } "
                          "result: [go d{1, 2}, A, {$k, $k}] } output [go d3, $e, 2d3]",
                          80);
}

#define SYMBOL_DICE                                                                                \
    "RED: d{0:2, \"hit\":2, \"hit\" + \"surge\", 2 * \"hit\", \"crit\"} "                          \
    "BLUE: d{1, -\"hit\", \"surge\":2} "

/* R and M hold values that may have symbols. */
static void generated_symbols_match(void **state)
{
    static const char *const rolls[] = {
        "roll R: 2dRED + BLUE roll each M: 2dRED",
        "roll R: RED roll each M: 1dRED + 2dBLUE roll each M: [reroll M on only {0, \"surge\"}]",
        "roll A: d3 roll R: AdRED - A * BLUE roll each M: (A - 1)dBLUE",
        "DECK: {RED, 2, 2} draw R from DECK draw X from DECK M: {R, X, 1@DECK}",
    };
    static const char *const outputs[] = {
        "output R output M + 0",
        "output R.hit * $n, [count \"surge\" in M] + $n",
        "if R = 1@M | $n { R: R * $n + \"crit\" } output R.crit - R.hit output R != 2@M",
        "loop X over M { if X = \"hit\" { $u } else { R: R - X } } output R",
        "output [count {\"hit\" + \"surge\", 0} in M] + 10 * (M = R) output #[M without \"hit\"]",
        "function: up X:n Y:s { if X.hit > $k { result: X + BLUE } result: Y } output [up RED, M]",
    };
    for (size_t i = 0; i < ODDS_COUNT(rolls) * ODDS_COUNT(outputs); i++) {
        char ending[512];
        snprintf(ending, sizeof ending, SYMBOL_DICE "%s %s", rolls[i % ODDS_COUNT(rolls)],
                 outputs[i / ODDS_COUNT(rolls)]);
        against_exact_answers(*state, ending, 8);
    }
}

static const char *const lowered_programs[] = {
    /* Symbols, joint results, decks and dice that are rolled again. */
    SYMBOL_DICE "output 3dRED + 2dBLUE output (d3)dRED output (2dRED).hit >= 2",
    "roll A: d6 roll B: d6 output A + B, A = B",
    "roll A: d{0, 1, \"x\"} if A { output 1 } output A = 1",
    "roll X: d{\"miss\", 1..4} if X = \"miss\" { output 0 } else { output X >= 3 }",
    "DECK: {1..6:2} draw A from DECK if A > 3 { draw B from DECK A: A + B } draw C from DECK "
    "output A + C + 100 * #DECK",
    "roll each R: 4d6 roll each R: [reroll R on {1, 2}] output 1@R + 10 * (R >= 5)",
    "roll each R: [pool 2d4 and 1d8] roll each R: [reroll R on 1] output 2@R",
    "roll each R: [pool 2d4 and 1d8] output [reroll R on 1] output [highest 1 of [explode R]]",
    "roll N: d3 roll each R: Nd4 roll each R: [reroll R on 1] output R + 0",
    "roll R: d6 output [reroll R on 1] output [explode R]",
    "roll each R: 3d4 output [R without {4, 4, 1}] + 0",
    /* Branches, and loops whose length depends on a roll. */
    "roll N: d6 T: 0 loop I over {1..N} { roll X: d4 if X > 2 { T: T + I } else { T: T - 1 } } "
    "output T",
    "roll N: d4 if N > 1 { output N named \"big\" } loop I over {2..N} { output I * N }",
    "roll N: d2 output N named \"of [N]\" if N = 2 { output d4 named \"just [N]\" }",
    /* Dice that depend on a roll. */
    "roll N: d3 roll each R: 4d6 output R khN + 20 * (R kl1) output {N, 2, 3}dl1 output 4d6khN",
    "roll N: d4 - 2 output Nd6 output d(N * 2) output [count {5, 6} in (N + 1)d6]",
    "roll N: d4 roll each R: (N - 1)d6 output 1@R + 10 * #R output [highest 2 of Nd4]",
    "roll A: d3 roll B: d6 output {A, B, 7} output 2d{A, B}",
    "roll N: d3 S: {1..N - 1} roll X: {S, 9} output X",
    /* Sequences that grow, and digits. */
    "function: distinct R:s { U: {} loop N over R { if !(N = U) { U: {U, N} } } "
    "result: #U + 10 * 1@[reverse U] + 100 * (U > {4, 2}) } output [distinct 4d6]",
    "roll N: d200 - 100 output #N + 10 * 1@N + 100 * 2@N",
    "roll A: d9 - 5 roll B: d5 - 3 output A / B + 20 * A ^ 2 output 2 ^ (B + 2)",
    /* Cards. */
    "function: pairs H:s { result: (1@H = 2@H) + (2@H = 3@H) } "
    "output [pairs [draw 3 from {1..5:3}]] output [draw 4 from {1..6}]",
    /* Dropped runs are made again, each call on its own. */
    "function: high N:n { if N < 5 { result: d{} } result: N } "
    "function: add A:n { result: A + [high d(5 + A)] } output [add d3] output 2d[high d6]",
    /* Recursion, with and without an end. */
    "function: burst N:n { if N = 6 { result: N + [burst d6] } result: N } output [burst d6]",
    "set \"maximum function depth\" to 3 "
    "function: burst N:n { if N > 2 { result: N + [burst d4] } result: N } output [burst d4]",
    "function: blows HP:n { if HP <= 0 { result: 0 } result: 1 + [blows HP - d4] } "
    "output [blows 2d4]",
    "function: luck { roll X: d6 if X = 1 { result: 1 + [luck] } result: X } output [luck]",
    /* Recursion that runs as a loop: sums, tail calls, exchanged arguments, and calls in a ring. */
    "function: until N:n { if N = 20 { result: 1 } result: [until d20] + 1 } output 2d[until d20]",
    "function: until N:n K:n { if N = 9 | K = 40 { result: K } result: [until d9, K + 1] } "
    "output [until d9, 1]",
    "function: burst R:s { if R = 1 { result: R + 0 } result: [burst 2d6] - 1@R } "
    "output [burst 2d6]",
    "function: fight A:n B:n { if A = 0 | B = 0 { result: A - B } "
    "P: [lowest of [lowest of A and B] and 2] "
    "roll W: [wins of [lowest of A and 3]d6 against [lowest of B and 2]d6] "
    "result: [fight A - P + W, B - W] } output [fight 25, 20]",
    "function: swap A:n B:n { roll X: d8 if X = 1 { result: A } result: [swap B, A] } "
    "roll N: d3 output [swap N, 7] + 10 * N",
    "function: ping N:n { if N = 1 { result: 0 } result: 1 + [pong d10] } "
    "function: pong N:n { if N = 1 { result: 0 } result: 2 + [ping d12] } output [ping d12]",
    "function: walk X:n { if X = -4 | X = 5 { result: X } result: [walk X + d{-1, 1}] } "
    "output [walk 0]",
    "function: add { roll X: d8 if X = 1 { result: T } T: T + (X = 8 & T < 9) result: [add] } "
    "T: 0 output [add]",
    /* Recursion that cannot. */
    "function: best N:n { if N < 6 { result: N } result: [highest of 3 and [best d6]] } "
    "output [best d6]",
    /* Best play is worked out exactly, and then rolled. */
    "function: push N:n { choose AGAIN from {0, 1} for most result: N + AGAIN * (d6 - N) } "
    "roll X: d6 output X + [push 2] + [push d6]",
    /* Numbers that need lanes of 16 and of 32 bits. */
    "roll A: d6 roll B: d6 output A * 1000 / B",
    "roll A: d6 roll B: d6 output A * 100000000 / B",
    /* A mistake on a branch that no trial takes. */
    "roll A: d6 if A * 2 = 7 { A: MISSING } output A",
};

static void each_kind_of_rule_is_lowered(void **state)
{
    for (size_t i = 0; i < ODDS_COUNT(lowered_programs); i++) {
        const char *program = lowered_programs[i];
        odds_report *want = run(*state, program),
                    *got = simulate(*state, program, UINT64_C(10) * TRIALS);
        expect_estimates(program, got, want);
        for (size_t result = 0; result < want->result_count; result++)
            assert_string_equal(got->results[result]->name, want->results[result]->name);
        if (!took_lanes(got) || got->warning_count != want->warning_count)
            test_fail("%s\nwas sampled, or has other warnings", program);
        odds_report_free(got);
        odds_report_free(want);
    }
}

static void counts_depend_on_neither_threads_nor_processor(void **state)
{
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < ODDS_COUNT(lowered_programs); i++) {
        const char *program = lowered_programs[i];
        odds_ctx_set_threads(ctx, 3);
        odds_report *fast = simulate(ctx, program, 140001);
        odds_ctx_set_threads(ctx, 1);
        ctx->plain = true;
        odds_report *portable = simulate(ctx, program, 140001);
        ctx->plain = false;
        for (size_t result = 0; result < fast->result_count; result++)
            if (!odds_dist_equal(fast->results[result]->dist, portable->results[result]->dist))
                test_fail("%s\nhas other counts", program);
        odds_report_free(fast);
        odds_report_free(portable);
    }
}

static void errors_are_never_answered(void **state)
{
    static const struct {
        odds_status status;
        const char *program;
    } rows[] = {
        {ODDS_ERR_INPUT, "roll A: d20 if A = 20 { A: MISSING } output A"},
        {ODDS_ERR_INPUT, "roll A: d20 if A > 1 { B: 1 } output B"},
        {ODDS_ERR_INPUT, "roll A: d20 B: 1 if A = 7 { B: d6 } if B { A: 0 } output A"},
        {ODDS_ERR_INPUT, "roll A: d20 - 1 output A ^ -1"},
        {ODDS_ERR_INPUT, "roll A: d6 output [draw A from {1..5}]"},
        {ODDS_ERR_INPUT, "roll A: d6 output d6 bands {0: \"low\", A: \"high\"}"},
        {ODDS_ERR_INPUT, "roll A: d{1..19, \"x\"} output A > 3"},
        {ODDS_ERR_INPUT, "roll A: d{1..19, \"x\"} output A * A"},
        {ODDS_ERR_INPUT, "roll A: d{1..19, \"x\"} output Ad6"},
        {ODDS_ERR_INPUT, "roll each R: 2d{1..19, \"x\"} output R kh1"},
        {ODDS_ERR_INPUT,
         "roll N: d3 DECK: {1, 2} loop I over {1..N} { draw A from DECK } output N"},
        {ODDS_ERR_LIMIT, "roll A: d20 B: (A * 51000)d6 output A"},
        {ODDS_ERR_OVERFLOW, "roll A: d20 B: A ^ 15 output A"},
        {ODDS_ERR_OVERFLOW,
         "function: big N:n { result: N * 922337203685477580 } output [big d11]"},
    };
    odds_ctx *ctx = *state;
    odds_ctx_set_simulation(ctx, TRIALS, 1);
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_report *report = NULL;
        if (try_run(ctx, rows[i].program, &report) != rows[i].status)
            test_fail("%s\nshould have been refused", rows[i].program);
    }
}

static void any_allocation_may_fail_and_any_poll_cancel(void **state)
{
    static const char *const programs[] = {
        "RED: d{0, \"a\", \"b\"} roll each R: 1dRED + d{\"a\", 1} roll each R: [reroll R on 0] "
        "output R + 0 output 1@R = 2@R",
        "DECK: {1..20} draw A from DECK if A > 1 { output [explode d2] + A@DECK + d(A / 9) }",
        "set \"maximum function depth\" to 2 "
        "function: f N:n { if N = 2 { result: [f d2] } result: N } output [f d2]",
    };
    odds_ctx_set_simulation(*state, 5, 1);
    for (size_t i = 0; i < ODDS_COUNT(programs); i++)
        assert_true(expect_clean_failures(*state, programs[i], run_and_free, programs[i]) > 10);
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        first_seed = strtoull(argv[1], NULL, 10);
        times = strtoull(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        TEST_DOUBLES(each_kind_of_rule_is_lowered),
        TEST_DOUBLES(counts_depend_on_neither_threads_nor_processor),
        TEST_DOUBLES(errors_are_never_answered),
        TEST_DOUBLES(any_allocation_may_fail_and_any_poll_cancel),
        TEST_DOUBLES(generated_functions_match),
        TEST_DOUBLES(generated_rolls_match),
        TEST_DOUBLES(generated_recursion_matches),
        TEST_DOUBLES(generated_symbols_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

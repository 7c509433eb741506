/* Programs under every failure of memory, and stopped at every poll. */
#include "lang/lang.h"
#include "lang/run.h"

static const char *const programs[] = {
    "input N: 2 X: {1..N, d2} loop I over X { output I@3d3 + (d2)d2 named \"[I]\" "
    "bands {0: \"a\", 2: \"b\"} } output 2 < N < 3",
    "output [wins of -[pool d2 and [draw 2 from {1..3}]] against {1, 2}] + [reroll d3 on 1] "
    "output [explode d2] + [count {1..70} in {1..70}] + [sort {1, 2}] kh 1",
    "function: f S:s A:n B C E { result: (S > 3) + 1@S + A * d2 } output [f 4d4, d2 1 1 1] "
    "output [f 4d4, d2 1 1 1]",
    "function: f N:n { T: T + N result: T } T: 0 output [f d3]",
    "roll each R: 4d4 loop I over {1, 2} { roll X: d2 if X <= (R = 4) { output X + d2 } }",
    UNLIMITED "function: f N:n { roll X: d{-1, 1} if N = 0 | N = 3 { result: N } "
              "result: [f N + X] } output [f d2]",
    UNLIMITED "function: f N:n { if N = 0 { result: 1 + [f 8d{0, 1:30}] } result: 0 } "
              "output [f d2 - 1]",
    "X: d6 if X > d6 { output 1 }",
    "output highest 3 of 4d6",
};

static void any_allocation_may_fail(void **state)
{
    odds_ctx *ctx = *state;
    odds_ctx_set_threads(ctx, 1);
    for (size_t i = 0; i < 2 * ODDS_COUNT(programs); i++) {
        const char *program = programs[i / 2];
        odds_report *want = NULL;
        odds_ctx_set_simulation(ctx, i % 2 * 5, 1);
        odds_status usual = try_run(ctx, program, &want);
        assert_int_equal(usual, i / 2 + 2 < ODDS_COUNT(programs) ? ODDS_OK : ODDS_ERR_INPUT);
        int64_t held = ctx->bytes;
        for (uint64_t failing = 1; ctx->allocations_to_fail == 0; failing++) {
            odds_report *report = NULL;
            ctx->allocations_to_fail = failing;
            odds_status status = try_run(ctx, program, &report);
            if (report && want)
                expect_same_results(program, report, want);
            odds_report_free(report);
            if ((status != usual && (status != ODDS_ERR_MEMORY || report)) || ctx->bytes != held)
                test_fail("%s: allocation %d gave status %d and left %d bytes", program,
                          (int)failing, status, (int)(ctx->bytes - held));
        }
        ctx->allocations_to_fail = 0;
        odds_report_free(want);
    }
}

typedef struct stopper {
    odds_ctx *ctx;
    int polls_left;
} stopper;

/* After the first poll, makes every charge of work poll too. */
static bool stop_in_time(void *user, double done)
{
    stopper *self = user;
    self->ctx->steps_to_poll = 0;
    return count_polls(&self->polls_left, done);
}

static odds_status run_until_poll(stopper *stop, const char *program, odds_report **out)
{
    odds_model *model = NULL;
    odds_ctx_begin(stop->ctx);
    stop->ctx->steps_to_poll = 0;
    odds_status status = odds_program_open(stop->ctx, "test", program, strlen(program), &model);
    if (status == ODDS_OK)
        status = odds_model_run(stop->ctx, model, out);
    odds_model_free(model);
    return status;
}

static void any_poll_may_cancel(void **state)
{
    odds_ctx *ctx = *state;
    stopper stop = {.ctx = ctx};
    odds_ctx_set_threads(ctx, 1);
    odds_ctx_set_progress(ctx, stop_in_time, &stop);
    for (size_t i = 0; i < 2 * (ODDS_COUNT(programs) - 2); i++) {
        odds_ctx_set_simulation(ctx, i % 2 * 5, 1);
        int poll = 0;
        do {
            odds_report *report = NULL;
            stop.polls_left = ++poll;
            odds_status status = run_until_poll(&stop, programs[i / 2], &report);
            /* A simulation keeps the trials that it has done. */
            bool fine = status == ODDS_OK ? stop.polls_left > 0 || ctx->trials > 0
                                          : status == ODDS_ERR_CANCELLED && !report;
            odds_report_free(report);
            if (!fine || ctx->bytes != 0)
                test_fail("%s: poll %d gave status %d and left %d bytes", programs[i / 2], poll,
                          status, (int)ctx->bytes);
        } while (stop.polls_left <= 0);
        assert_true(poll > 10);
    }
}

static void threads_stop_cleanly(void **state)
{
    odds_ctx *ctx = *state;
    odds_ctx_set_threads(ctx, 3);
    for (int poll = 1; poll <= 5; poll++) {
        int polls_left = poll;
        odds_ctx_set_progress(ctx, count_polls, &polls_left);
        expect_refusal(ctx, "function: f A:n S:s { result: A + 1@S * d2 } output [f d100000 9d20]",
                       ODDS_ERR_CANCELLED, "stopped");
    }
    odds_ctx_set_progress(ctx, NULL, NULL);
    expect_refusal(ctx,
                   "function: f N:n { if N = 9000 { result: MISSING } result: N } output [f d9999]",
                   ODDS_ERR_INPUT, "MISSING has no value");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(any_allocation_may_fail),
        TEST_BOTH(any_poll_may_cancel),
        TEST_BOTH(threads_stop_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/support.h"
#include "dist/tally.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TOLERANCE 1e-12

int test_open_doubles(void **state)
{
    *state = odds_ctx_new();
    return *state == NULL;
}

int test_open_fractions(void **state)
{
    return test_open_doubles(state) || odds_ctx_set_fractions(*state, true) != ODDS_OK;
}

int test_close(void **state)
{
    odds_ctx *ctx = *state;
    int64_t held = ctx->bytes;
    odds_ctx_free(ctx);
    if (held != 0)
        print_error("the context still holds %" PRId64 " bytes\n", held);
    return held != 0;
}

void test_skip(void **state)
{
    (void)state;
    skip();
}

void test_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    fail();
    abort();
}

static bool close_to(double got, double want)
{
    return fabs(got - want) <= TOLERANCE * want;
}

void expect_chance(odds_ctx *ctx, const char *why, const odds_chance *got, const char *want)
{
    if (got->kind == NULL)
        test_fail("%s: no chance, expected %s", why, want);
    if (got->kind->exact) {
        odds_text text = {0};
        EXPECT_OK(ctx, odds_chance_format(ctx, got, &text));
        if (strcmp(text.bytes, want) != 0)
            test_fail("%s: got %s, expected %s", why, text.bytes, want);
        odds_text_free(ctx, &text);
        return;
    }
    char *end = NULL;
    double value = strtod(want, &end);
    if (*end == '/')
        value /= strtod(end + 1, NULL);
    if (!close_to(odds_chance_value(got), value))
        test_fail("%s: got %.17g, expected %s", why, odds_chance_value(got), want);
}

odds_dist *test_dist(odds_ctx *ctx, const char *weights)
{
    const odds_weights *kind = odds_weights_of(ctx);
    odds_tally tally = {0};
    odds_weight weight = {0};
    for (char *at = (char *)weights; *at != '\0';) {
        int64_t value = strtoll(at, &at, 10);
        if (*at != ':')
            test_fail("'%s' is not a list of outcome:weight", weights);
        kind->set(&weight, strtoull(at + 1, &at, 10));
        EXPECT_OK(ctx, odds_tally_add(ctx, &tally, value, &weight));
    }
    kind->clear(&weight, 1);
    odds_dist *dist = NULL;
    EXPECT_OK(ctx, odds_tally_finish(ctx, &tally, &dist));
    return dist;
}

void expect_same_dist(const char *why, const odds_dist *got, const odds_dist *want)
{
    if (got->count != want->count)
        test_fail("%s: %zu outcomes, expected %zu", why, got->count, want->count);
    bool exact = got->kind->exact && want->kind->exact;
    for (size_t i = 0; i < want->count; i++) {
        bool same = exact ? got->kind->compare(&got->weights[i], &want->weights[i]) == 0
                          : close_to(odds_dist_p(got, i), odds_dist_p(want, i));
        if (got->values[i] != want->values[i] || !same)
            test_fail("%s: %" PRId64 " has chance %.17g, expected %" PRId64 " with %.17g", why,
                      got->values[i], odds_dist_p(got, i), want->values[i], odds_dist_p(want, i));
    }
}

void expect_dist(odds_ctx *ctx, const char *why, const odds_dist *got, const char *want)
{
    odds_dist *wanted = test_dist(ctx, want);
    expect_same_dist(why, got, wanted);
    odds_dist_release(ctx, wanted);
}

static void expect_failure(odds_ctx *ctx, const char *why, uint64_t nth, odds_status got,
                           odds_status want, int64_t held)
{
    const char *message = odds_error_text(ctx, ODDS_ERROR_MESSAGE);
    bool clean =
        got == ODDS_OK
            ? ctx->trials > 0
            : got == want && strstr(message, want == ODDS_ERR_MEMORY ? "memory" : "stopped");
    if (!clean || ctx->bytes != held)
        test_fail("%s: failure %" PRIu64 " gave status %d, not %d ('%s'), and leaked %" PRId64
                  " bytes",
                  why, nth, got, want, message, ctx->bytes - held);
}

static bool count_down(void *user, double done)
{
    (void)done;
    int64_t *polls_left = user;
    return --*polls_left > 0;
}

uint64_t expect_clean_failures(odds_ctx *ctx, const char *why, test_job_fn *job, const void *user)
{
    int64_t held = ctx->bytes, polls_left = 0;
    uint64_t nth = 0;
    odds_ctx_set_threads(ctx, 1);
    while (ctx->allocations_to_fail == 0) {
        ctx->allocations_to_fail = ++nth;
        odds_status status = job(ctx, user);
        if (ctx->allocations_to_fail == 0)
            expect_failure(ctx, why, nth, status, ODDS_ERR_MEMORY, held);
        else
            EXPECT_OK(ctx, status);
    }
    assert_true(nth > 1);
    ctx->allocations_to_fail = 0;
    ctx->polls_always = true;
    odds_ctx_set_progress(ctx, count_down, &polls_left);
    for (nth = 0; polls_left <= 0;) {
        polls_left = (int64_t)++nth;
        odds_status status = job(ctx, user);
        if (polls_left <= 0)
            expect_failure(ctx, why, nth, status, ODDS_ERR_CANCELLED, held);
        else
            EXPECT_OK(ctx, status);
    }
    odds_ctx_set_progress(ctx, NULL, NULL);
    ctx->polls_always = false;
    return nth - 1;
}

int64_t test_random(uint64_t *seed, int64_t low, int64_t high)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return low + (int64_t)((*seed >> 32) % (uint64_t)(high - low + 1));
}

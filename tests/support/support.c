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

int64_t test_random(uint64_t *seed, int64_t low, int64_t high)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return low + (int64_t)((*seed >> 32) % (uint64_t)(high - low + 1));
}

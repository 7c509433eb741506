/* support.h: what every test program shares. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H
#include "dist/dist.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* A test whose *state is a fresh context; it fails if the context still holds memory after it. */
#define TEST_DOUBLES(test)                                                                         \
    {                                                                                              \
#test, test, test_open_doubles, test_close, NULL                                           \
    }
#ifdef TEST_WITHOUT_FLINT
#define TEST_FRACTIONS(test)                                                                       \
    {                                                                                              \
#test " (fractions)", true ? test_skip : (test), NULL, NULL, NULL                          \
    }
#else
#define TEST_FRACTIONS(test)                                                                       \
    {                                                                                              \
#test " (fractions)", test, test_open_fractions, test_close, NULL                          \
    }
#endif
#define TEST_BOTH(test) TEST_DOUBLES(test), TEST_FRACTIONS(test)

int test_open_doubles(void **state);
int test_open_fractions(void **state);
int test_close(void **state);
void test_skip(void **state);

/* Ends the test with a message. Unlike cmocka's, it is known not to return. */
_Noreturn void test_fail(const char *format, ...) ODDS_PRINTF(1);

/* Ends the test with the context's message unless the status is ODDS_OK. */
#define EXPECT_OK(ctx, call)                                                                       \
    ((call) == ODDS_OK                                                                             \
         ? (void)0                                                                                 \
         : test_fail("%s:%d: %s", __FILE__, __LINE__, odds_error_text((ctx), ODDS_ERROR_MESSAGE)))

/* A chance is "179/648": exactly for fractions, to twelve digits for doubles. */
void expect_chance(odds_ctx *ctx, const char *why, const odds_chance *got, const char *want);

/* A distribution is "0:1 1:2 2:1", outcomes with their weights; "" is the empty die. */
void expect_dist(odds_ctx *ctx, const char *why, const odds_dist *got, const char *want);
void expect_same_dist(const char *why, const odds_dist *got, const odds_dist *want);
odds_dist *test_dist(odds_ctx *ctx, const char *weights);

/* Runs a job with its first allocation failing, then its second, and so on until it succeeds; then
 * likewise cancelling it at each poll. Each failure must have its status and message, and leak
 * nothing. A simulation may outlive either. Returns how many polls the job makes. */
typedef odds_status test_job_fn(odds_ctx *ctx, const void *user);
uint64_t expect_clean_failures(odds_ctx *ctx, const char *why, test_job_fn *job, const void *user);

/* The next of a seeded series of numbers from low to high. */
int64_t test_random(uint64_t *seed, int64_t low, int64_t high);
#endif

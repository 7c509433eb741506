/* run.h: running a program as a user would, and checking its report. */
#ifndef TEST_LANG_RUN_H
#define TEST_LANG_RUN_H
#include "model/model.h"
#include "support/support.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UNLIMITED "set \"maximum function depth\" to \"unlimited\" "
#define ANYDICE "set \"dialect\" to \"anydice\" "
#define LOWEST_FIRST "set \"position order\" to \"lowest first\" "

static inline odds_status try_run(odds_ctx *ctx, const char *program, odds_report **out)
{
    odds_model *model = NULL;
    *out = NULL;
    odds_status status = odds_model_program(ctx, "test.dice", program, strlen(program), &model);
    if (status == ODDS_OK)
        status = odds_run(ctx, model, out);
    odds_model_free(model);
    return status;
}

static inline odds_report *run(odds_ctx *ctx, const char *program)
{
    odds_report *report = NULL;
    if (try_run(ctx, program, &report) != ODDS_OK || !report)
        test_fail("%.3000s\n%s, at '%s'", program, ctx->error.message, ctx->error.fault);
    return report;
}

/* Runs with every short cut off. */
static inline odds_report *run_plainly(odds_ctx *ctx, const char *program)
{
    ctx->plain = true;
    odds_report *report = run(ctx, program);
    ctx->plain = false;
    return report;
}

static inline odds_report *simulate(odds_ctx *ctx, const char *program, uint64_t trials)
{
    odds_ctx_set_simulation(ctx, trials, 1);
    odds_report *report = run(ctx, program);
    odds_ctx_set_simulation(ctx, 0, 0);
    return report;
}

/* `want` is each result's distribution, as for expect_dist, and then a semicolon. */
typedef struct known_answer {
    const char *why, *program, *want;
} known_answer;

static inline void expect_results(odds_ctx *ctx, const char *why, const odds_report *report,
                                  const char *want)
{
    size_t count = 0;
    for (const char *end = NULL; (end = strchr(want, ';')) != NULL; want = end + 1) {
        char one[512];
        snprintf(one, sizeof one, "%.*s", (int)(end - want), want);
        if (count == report->result_count)
            test_fail("%s: only %zu results", why, count);
        /* A lone number is certain. */
        if (end > want && !strchr(one, ':'))
            snprintf(one, sizeof one, "%.*s:1", (int)(end - want), want);
        expect_dist(ctx, why, report->results[count++]->dist, one);
    }
    if (count != report->result_count)
        test_fail("%s: %zu results, expected %zu", why, report->result_count, count);
}

/* Checks each row with the short cuts and without. */
static inline void expect_answers(odds_ctx *ctx, const known_answer *rows, size_t count)
{
    for (size_t i = 0; i < 2 * count; i++) {
        odds_report *report = (i % 2 ? run_plainly : run)(ctx, rows[i / 2].program);
        expect_results(ctx, rows[i / 2].why, report, rows[i / 2].want);
        odds_report_free(report);
    }
}

static inline double given_of(const odds_result *result)
{
    return result->given.kind ? odds_chance_value(&result->given) : 1;
}

static inline void expect_same_results(const char *why, const odds_report *got,
                                       const odds_report *want)
{
    if (got->result_count != want->result_count)
        test_fail("%s: %zu results, expected %zu", why, got->result_count, want->result_count);
    for (size_t i = 0; i < want->result_count; i++) {
        const odds_result *a = got->results[i], *b = want->results[i];
        expect_same_dist(why, a->dist, b->dist);
        bool same = a->given.kind == b->given.kind && fabs(given_of(a) - given_of(b)) < 1e-12;
        if (same && a->given.kind && a->given.kind->exact)
            same = a->given.kind->compare(&a->given.part, &b->given.part) == 0;
        if (!same || strcmp(a->name, b->name) != 0)
            test_fail("%s: '%s' given %g, expected '%s' given %g", why, a->name, given_of(a),
                      b->name, given_of(b));
    }
}

static inline void expect_near_count(const char *why, double count, double mean)
{
    if (fabs(count - mean) > 6 * sqrt(mean) + 8)
        test_fail("%s: seen %.0f times, expected %.1f", why, count, mean);
}

/* Each count is within six deviations, and nothing impossible came up. */
static inline void expect_estimate(const char *why, const odds_result *got, const odds_result *want)
{
    const odds_counts *counts = &got->counts;
    size_t seen = 0;
    assert_true(got->simulated);
    if (want->dist->count > 0)
        expect_near_count(why, (double)counts->trials, (double)counts->attempts * given_of(want));
    for (size_t i = 0; i < want->dist->count; i++) {
        bool came_up = seen < counts->count && counts->values[seen] == want->dist->values[i];
        expect_near_count(why, came_up ? (double)counts->times[seen++] : 0,
                          (double)counts->trials * odds_dist_p(want->dist, i));
    }
    if (seen < counts->count)
        test_fail("%s: %" PRId64 " came up, but is impossible", why, counts->values[seen]);
}

/* Fails unless the program is refused with this status and `words` in its message. */
static inline void expect_refusal(odds_ctx *ctx, const char *program, odds_status want,
                                  const char *words)
{
    odds_report *report = NULL;
    odds_status status = try_run(ctx, program, &report);
    if (status != want || report || !strstr(ctx->error.message, words))
        test_fail("%.300s: status %d, '%s'; expected %d, '%s'", program, status, ctx->error.message,
                  want, words);
}

/* A progress callback that stops the work when *user, the polls left, runs out. */
static inline bool count_polls(void *user, double done)
{
    (void)done;
    return --*(int *)user > 0;
}

/* The program gives the same with its short cuts as by plain enumeration. */
static inline void expect_plain_results(odds_ctx *ctx, const char *program)
{
    odds_report *got = run(ctx, program), *want = run_plainly(ctx, program);
    expect_same_results(program, got, want);
    odds_report_free(got);
    odds_report_free(want);
}

/* A whole run of a program, as expect_clean_failures takes it. */
static inline odds_status run_and_free(odds_ctx *ctx, const void *program)
{
    odds_report *report = NULL;
    odds_status status = try_run(ctx, program, &report);
    odds_report_free(report);
    return status;
}
#endif

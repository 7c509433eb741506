/* analysis.h: what the tests of analyses share. */
#ifndef TEST_ANALYSIS_H
#define TEST_ANALYSIS_H
#include "base/limits.h"
#include "model/model.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define FANGS "admiralty mounts=2 rof=1 acc=4 imp=2 dmg=2 shields=3"

/* A game with its inputs, "nova strength=6 ecm=2", or else a program named by its text. */
static inline odds_status try_source(odds_ctx *ctx, const char *text, odds_model **out)
{
    char words[256], *rest = NULL;
    snprintf(words, sizeof words, "%s", text);
    const char *game = strtok_r(words, " ", &rest);
    if (strcmp(game, "saga") != 0 && strcmp(game, "nova") != 0 && strcmp(game, "admiralty") != 0)
        return odds_model_program(ctx, text, text, strlen(text), out);
    odds_status status = odds_model_game(ctx, game, out);
    for (char *name; status == ODDS_OK && (name = strtok_r(NULL, "= ", &rest));)
        status = odds_model_set(ctx, *out, name, strtok_r(NULL, " ", &rest));
    return status;
}

static inline odds_model *source(odds_ctx *ctx, const char *text)
{
    odds_model *model = NULL;
    EXPECT_OK(ctx, try_source(ctx, text, &model));
    return model;
}

static inline odds_status try_compare(odds_ctx *ctx, const char *first, const char *second,
                                      odds_report **out)
{
    odds_model *models[] = {source(ctx, first), second ? source(ctx, second) : NULL};
    odds_status status = odds_compare(ctx, (const odds_model *const *)models, second ? 2 : 1, out);
    odds_model_free(models[0]);
    odds_model_free(models[1]);
    return status;
}

static inline const odds_table *table_of(const odds_report *report, const char *key)
{
    for (size_t i = 0; i < report->table_count; i++)
        if (report->tables[i]->key && strcmp(report->tables[i]->key, key) == 0)
            return report->tables[i];
    test_fail("no table %s", key);
}

static inline const odds_cell *cell_of(const odds_report *report, const char *table_key, size_t row,
                                       const char *key)
{
    const odds_table *table = table_of(report, table_key);
    for (size_t i = 0; row < table->row_count && i < table->column_count; i++)
        if (strcmp(table->columns[i].key, key) == 0)
            return &table->cells[row * table->column_count + i];
    test_fail("no %s in row %zu of %s", key, row, table_key);
}

static inline double number_of(const odds_report *report, const char *table_key, size_t row,
                               const char *key)
{
    const odds_cell *cell = cell_of(report, table_key, row, key);
    if (cell->kind == ODDS_CELL_BLANK)
        return NAN;
    if (cell->kind == ODDS_CELL_CHANCE)
        return odds_chance_value(&cell->chance);
    return cell->kind == ODDS_CELL_WHOLE ? (double)cell->whole : cell->number;
}

static inline void expect_near(const char *why, double got, double want, double tolerance)
{
    if (!(fabs(got - want) <= tolerance))
        test_fail("%s: got %.15g, expected %.15g", why, got, want);
}

static inline bool any_holds(const char **sentences, size_t count, const char *words)
{
    for (size_t i = 0; i < count; i++)
        if (strstr(sentences[i], words))
            return true;
    return false;
}

static inline bool warns(const odds_report *report, const char *words)
{
    return any_holds(report->warnings, report->warning_count, words);
}

static inline bool notes(const odds_report *report, const char *words)
{
    return any_holds(report->notes, report->note_count, words);
}

static inline void expect_refusal(odds_ctx *ctx, odds_status status, const char *words)
{
    const char *message = odds_error_text(ctx, ODDS_ERROR_MESSAGE);
    if (status == ODDS_OK || !strstr(message, words))
        test_fail("expected a refusal with '%s', got status %d and '%s'", words, status, message);
}

typedef odds_status job_fn(odds_ctx *ctx, const odds_model *const *models, odds_report **out);

typedef struct analysis {
    job_fn *job;
    odds_model *models[2];
} analysis;

static inline odds_status run_analysis(odds_ctx *ctx, const void *user)
{
    const analysis *given = user;
    odds_report *report = NULL;
    odds_status status = given->job(ctx, (const odds_model *const *)given->models, &report);
    assert_true((status == ODDS_OK) == (report != NULL));
    odds_report_free(report);
    return status;
}

/* Fails each allocation of the job in turn, and cancels it at each poll. */
static inline void break_everywhere(odds_ctx *ctx, job_fn *job, const char *first,
                                    const char *second)
{
    analysis given = {job, {source(ctx, first), source(ctx, second)}};
    assert_true(expect_clean_failures(ctx, first, run_analysis, &given) > 5);
    odds_model_free(given.models[0]);
    odds_model_free(given.models[1]);
}
#endif

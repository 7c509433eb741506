/* play.h: running a game as a user would, and reading its report. */
#ifndef TEST_PLAY_H
#define TEST_PLAY_H
#include "model/model.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A command is a game and its inputs: "saga @attacker=ranger @armour=2". */
static inline odds_status try_model(odds_ctx *ctx, const char *command, odds_model **out)
{
    static char words[1 << 18];
    snprintf(words, sizeof words, "%s", command);
    char *next = strstr(words, " @");
    if (next)
        *next = '\0';
    odds_status status = odds_model_game(ctx, words, out);
    while (status == ODDS_OK && next) {
        char *name = next + 2;
        next = strstr(name, " @");
        if (next)
            *next = '\0';
        char *value = strchr(name, '=');
        if (value)
            *value++ = '\0';
        status = odds_model_set(ctx, *out, name, value ? value : "yes");
    }
    return status;
}

/* `roster` is CSV, or NULL. */
static inline odds_status try_play(odds_ctx *ctx, const char *command, const char *roster,
                                   odds_report **out)
{
    odds_model *model = NULL;
    odds_sheet *sheet = NULL;
    *out = NULL;
    odds_status status = try_model(ctx, command, &model);
    if (status == ODDS_OK && roster)
        status = odds_sheet_read_csv(ctx, "units.csv", roster, strlen(roster), &sheet);
    if (status == ODDS_OK && roster)
        status = odds_model_set_sheet(ctx, model, "roster", sheet);
    odds_sheet_free(sheet);
    if (status == ODDS_OK)
        status = odds_run(ctx, model, out);
    odds_model_free(model);
    return status;
}

static inline odds_report *play_with(odds_ctx *ctx, const char *command, const char *roster)
{
    odds_report *report = NULL;
    if (try_play(ctx, command, roster, &report) != ODDS_OK || !report)
        test_fail("%.300s: %s, at '%s'", command, ctx->error.message, ctx->error.fault);
    return report;
}

static inline odds_report *play(odds_ctx *ctx, const char *command)
{
    return play_with(ctx, command, NULL);
}

/* Fails unless the command is refused with `words` in its message or its hint. */
static inline void expect_refusal(odds_ctx *ctx, const char *command, const char *roster,
                                  const char *words)
{
    odds_report *report = NULL;
    if (try_play(ctx, command, roster, &report) == ODDS_OK || report)
        test_fail("%.300s: was not refused with '%s'", command, words);
    if (!strstr(ctx->error.message, words) && !strstr(ctx->error.hint, words))
        test_fail("%.300s: '%s' (%s) lacks '%s'", command, ctx->error.message, ctx->error.hint,
                  words);
}

static inline void append_cell(char *text, size_t size, const char *before, const odds_cell *cell)
{
    size_t length = strlen(text);
    if (!cell || cell->kind == ODDS_CELL_BLANK)
        snprintf(text + length, size - length, "%s-", before);
    else if (cell->kind == ODDS_CELL_TEXT)
        snprintf(text + length, size - length, "%s%s", before, cell->text);
    else
        snprintf(text + length, size - length, "%s%.4g", before,
                 cell->kind == ODDS_CELL_NUMBER ? cell->number : (double)cell->whole);
}

static inline const odds_setting *setting_of(const odds_result *result, const char *name)
{
    for (size_t i = 0; i < result->setting_count; i++)
        if (strcmp(result->settings[i].name, name) == 0)
            return &result->settings[i];
    return NULL;
}

/* `names` is "attack,armour", where "name" is the result's own; `want` is "3,2; 4,-", with a dash
 * for a setting that a result lacks. */
static inline void expect_settings(const char *why, const odds_report *report, const char *names,
                                   const char *want)
{
    char got[2048] = "";
    for (size_t i = 0; i < report->result_count; i++) {
        for (const char *at = names; *at; at += *at == ',') {
            char name[32];
            snprintf(name, sizeof name, "%.*s", (int)strcspn(at, ","), at);
            const odds_setting *setting = setting_of(report->results[i], name);
            odds_cell own = odds_cell_text(report->results[i]->name);
            const odds_cell *cell = setting ? &setting->value : NULL;
            append_cell(got, sizeof got,
                        at > names ? ","
                        : i > 0    ? "; "
                                   : "",
                        strcmp(name, "name") == 0 ? &own : cell);
            at += strlen(name);
        }
    }
    if (strcmp(got, want) != 0)
        test_fail("%s: got \"%s\", expected \"%s\"", why, got, want);
}

static inline void expect_play(odds_ctx *ctx, const char *command, const char *names,
                               const char *want)
{
    odds_report *report = play(ctx, command);
    expect_settings(command, report, names, want);
    odds_report_free(report);
}

static inline void expect_table(const odds_report *report, const char *key, const char *want)
{
    char got[2048] = "";
    for (size_t t = 0; t < report->table_count; t++) {
        const odds_table *table = report->tables[t];
        size_t count = strcmp(table->key, key) == 0 ? table->row_count * table->column_count : 0;
        for (size_t i = 0; i < count; i++)
            append_cell(got, sizeof got,
                        i % table->column_count > 0 ? ","
                        : i > 0                     ? "; "
                                                    : "",
                        &table->cells[i]);
    }
    assert_string_equal(got, want);
}

static inline void expect_sentence(const char *const *sentences, size_t count, const char *words)
{
    for (size_t i = 0; i < count; i++)
        if (strstr(sentences[i], words))
            return;
    test_fail("no sentence has '%s'; the first is '%s'", words, count > 0 ? sentences[0] : "");
}

/* The chance of `low` to `high`, against a percentage that was rounded to `step`. */
static inline void expect_percent(const odds_result *result, int64_t low, int64_t high, double want,
                                  double step)
{
    odds_chance chance = {0};
    odds_dist_chance(result->dist, low, high, &chance);
    double got = 100 * odds_chance_value(&chance);
    odds_chance_clear(&chance);
    if (!(fabs(got - want) <= step / 2))
        test_fail("%s: %d or more is %.4f%%, expected %g%%", result->name, (int)low, got, want);
}

static inline void expect_near(double got, double want)
{
    if (!(fabs(got - want) <= 1e-9 * (1 + fabs(want))))
        test_fail("got %.12g, expected %.12g", got, want);
}

static inline void expect_effort(const odds_result *result, int64_t least, double mean,
                                 int64_t most, int64_t rolls)
{
    assert_true(result->effort.known);
    assert_int_equal(result->effort.least, least);
    expect_near(result->effort.mean, mean);
    assert_int_equal(result->effort.most, most);
    assert_int_equal(result->effort.rolls, rolls);
}

/* `ways[i]` counts the rolls that give the outcome i. */
static inline void expect_ways(odds_ctx *ctx, const char *why, const odds_result *result,
                               const long *ways, int count)
{
    char want[1024] = "";
    for (int i = 0; i < count; i++)
        if (ways[i] > 0)
            snprintf(want + strlen(want), sizeof want - strlen(want), "%s%d:%ld", *want ? " " : "",
                     i, ways[i]);
    expect_dist(ctx, why, result->dist, want);
}

/* Steps to the next way that `count` dice can fall, from all ones. False after the last. */
static inline bool next_roll(int *dice, int count, int sides)
{
    for (int i = 0; i < count; i++) {
        if (dice[i]++ < sides)
            return true;
        dice[i] = 1;
    }
    return false;
}

/* `start`, then `part` so many times with its %d counting up, then `end`. Valid until next call. */
static inline const char *repeated(const char *start, const char *part, int times, const char *end)
{
    static char text[1 << 18];
    int length = snprintf(text, sizeof text, "%s", start);
    for (int i = 1; i <= times; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, part, i, i);
    snprintf(text + length, sizeof text - (size_t)length, "%s", end);
    return text;
}
#endif

#include "analysis/analysis.h"

#define BANDS "output Nd2 bands {0: \"miss\", 3: \"graze\", 5: \"kill\"}"

static odds_status try_find(odds_ctx *ctx, const char *outputs, const char *sweep,
                            const char *condition, odds_report **out)
{
    char program[200];
    snprintf(program, sizeof program, "input N: 1 %s", outputs);
    odds_model *model = source(ctx, program);
    *out = NULL;
    EXPECT_OK(ctx, odds_model_set(ctx, model, "N", sweep));
    odds_status status = odds_model_set(ctx, model, "find", condition);
    if (status == ODDS_OK)
        status = odds_run(ctx, model, out);
    odds_model_free(model);
    return status;
}

/* -1 stands for a search that found nothing. */
static void expect_found(const char *why, const odds_report *report, size_t row, int64_t want)
{
    const odds_cell *value = cell_of(report, "found", row, "value");
    int64_t got = value->kind == ODDS_CELL_BLANK ? -1 : value->whole;
    expect_near(why, (double)got, (double)want, 0);
}

static void the_first_value_is_found(void **state)
{
    static const struct {
        const char *outputs, *sweep, *condition;
        int64_t want;
        const char *words;
    } rows[] = {
        {"output Nd6", "1..9", "mean >= 10.5", 3, "is 3, with 10.5; 2 gives 7 and 4 gives 14."},
        {"output Nd6", "9..1", "Mean<=7", 2, NULL},
        {"output Nd6", "1..3", "mean >= 11", -1, "the closest is 3, with 10.5."},
        {"output 0 - Nd6", "1..9", "mean <= -7", 2, NULL},
        {"output Nd6", "1..9", "11 or more >= 50%", 3, NULL},
        {"output Nd6", "1..9", "11+ \xE2\x89\xA5 1/2", 3, NULL},
        {"output Nd6", "1..9", "at most 10 <= 0.5", 3, NULL},
        {"output Nd6", "1..9", "7 >= 10%", 2, NULL},
        {"output Nd6", "1..60", "40 or more >= 100%", 40, NULL},
        {"output Nd6", "1..60", "39 or less <= 0%", 40, NULL},
        {"output dN >= 4", "1..9", "output 1 >= 50%", 6, NULL},
        {"output dN >= 4", "1..9", "Chance of yes >= 50%", 6, NULL},
        {"output dN >= 4", "1..9", "no <= 0.6", 5, NULL},
        {"output 1 output Nd{\"hit\", \"crit\"} named \"Roll\"", "1..9", "crit >= 2", 4, NULL},
        {"output 9 - (N - 4) * (N - 4)", "1..9", "mean >= 8", 3, "fails again at 6, with 5."},
        {BANDS, "1..9", "graze >= 50%", 2, NULL},
        {BANDS, "1..9", "graze or more >= 100%", 3, NULL},
        {BANDS, "1..9", "KILL >= 90%", 4, NULL},
        {"output Nd2 named \"Hits\" output N named \"Slain\"", "1..9", "slain >= 3", 3, NULL},
        {"output Nd2 named \"Hits\" output N named \"Slain\"", "1..9", "3 or more hits >= 75%", 2,
         NULL},
    };
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_report *report = NULL;
        EXPECT_OK(ctx, try_find(ctx, rows[i].outputs, rows[i].sweep, rows[i].condition, &report));
        assert_int_equal(table_of(report, "found")->row_count, 1);
        expect_found(rows[i].condition, report, 0, rows[i].want);
        if (rows[i].words && !strstr(report->answer, rows[i].words))
            test_fail("%s: %s", rows[i].condition, report->answer);
        odds_report_free(report);
    }
}

static void each_other_sweep_has_a_search(void **state)
{
    odds_ctx *ctx = *state;
    odds_model *duel = NULL, *sides[] = {source(ctx, "input N: 1 output N"), source(ctx, "1")};
    odds_report *report = NULL;
    EXPECT_OK(ctx, odds_model_open(ctx, "duel", &duel));
    EXPECT_OK(ctx, odds_model_set(ctx, duel, "health", "1..5,6"));
    EXPECT_OK(ctx, odds_model_set(ctx, duel, "find", "first >= 100%"));
    EXPECT_OK(ctx, odds_model_set_source(ctx, duel, "first", sides[0]));
    EXPECT_OK(ctx, odds_model_set_source(ctx, duel, "second", sides[1]));
    /* The duel sees a later change to its source, and outlives the caller's handle. */
    EXPECT_OK(ctx, odds_model_set(ctx, sides[0], "N", "1..3"));
    odds_model_free(sides[0]);
    odds_model_free(sides[1]);
    EXPECT_OK(ctx, odds_run(ctx, duel, &report));
    expect_found("six rounds", report, 0, -1);
    expect_found("three rounds", report, 1, 3);
    expect_found("two rounds", report, 2, 2);
    assert_non_null(strstr(report->answer, "none for N 1; 3 for N 2; 2 for N 3"));
    assert_int_equal(odds_model_set_source(ctx, duel, "first", duel), ODDS_ERR_USAGE);
    odds_report_free(report);
    odds_model_free(duel);
}

static void several_searches_are_summed_up(void **state)
{
    odds_ctx *ctx = *state;
    odds_report *report = NULL;
    EXPECT_OK(ctx, try_find(ctx, "output N output 2 * N", "1..3", "mean >= 9", &report));
    assert_string_equal(report->answer,
                        "No swept value of N gives mean >= 9; the table has the closest.");
    odds_report_free(report);

    odds_model *model = NULL;
    EXPECT_OK(ctx, odds_model_open(ctx, "convert", &model));
    EXPECT_OK(ctx, odds_model_set(ctx, model, "weapon", "Gun: 1/4+/2/2"));
    EXPECT_OK(ctx, odds_model_set(ctx, model, "mounts", "1..4"));
    EXPECT_OK(ctx, odds_model_set(ctx, model, "find", "mean >= 1.9"));
    EXPECT_OK(ctx, odds_run(ctx, model, &report));
    assert_non_null(strstr(report->answer, "is 2 for Gun, Admiralty; 2 for Gun, Nova."));
    odds_report_free(report);
    odds_model_free(model);
}

static void doubtful_conditions_are_refused(void **state)
{
    static const char *const rows[][4] = {
        {BANDS, "1..3", "kill > 50%", ">= or <="},
        {BANDS, "1..3", "kill", ">= or <="},
        {BANDS, "1..3", ">= 3", "a measure"},
        {BANDS, "1..3", "kill >= half", "a number"},
        {BANDS, "1..3", "kill >= 75", "between 0% and 100%"},
        {BANDS, "1..3", "mean >= 75%", "cannot be a percentage"},
        {BANDS, "1..3", "slain >= 75%", "no measure called 'slain'"},
        {BANDS, "1..3", "first >= 50%", "no measure"},
        {BANDS, "3", "mean >= 1", "nothing is swept"},
        {"loop I over {1..N} { output dI }", "1..3", "mean >= 1", "different numbers"},
    };
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_report *report = NULL;
        expect_refusal(ctx, try_find(ctx, rows[i][0], rows[i][1], rows[i][2], &report), rows[i][3]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(the_first_value_is_found),
        TEST_BOTH(each_other_sweep_has_a_search),
        TEST_DOUBLES(several_searches_are_summed_up),
        TEST_DOUBLES(doubtful_conditions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

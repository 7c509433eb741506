#include "analysis/analysis.h"

#define NEW_FANGS "nova strength=6 ecm=2"

static odds_status try_duel(odds_ctx *ctx, const char *first, const char *second,
                            const char *health, bool simultaneous, odds_report **out)
{
    odds_model *a = source(ctx, first), *b = source(ctx, second);
    odds_status status = odds_duel(ctx, a, b, health, simultaneous, out);
    odds_model_free(a);
    odds_model_free(b);
    return status;
}

static odds_report *duel(odds_ctx *ctx, const char *first, const char *second, const char *health,
                         bool simultaneous)
{
    odds_report *report = NULL;
    EXPECT_OK(ctx, try_duel(ctx, first, second, health, simultaneous, &report));
    return report;
}

static void small_fights_match_reckoning(void **state)
{
    static const struct {
        const char *why, *a, *b, *health;
        bool simultaneous;
        const char *first, *second, *both, *stalemate;
        double rounds;
    } rows[] = {
        {"the first blow counts", "d2-1", "d2-1", "1,1", false, "2/3", "1/3", "0", "0", 4.0 / 3},
        {"blows cross", "d2-1", "d2-1", "1", true, "1/3", "1/3", "1/3", "0", 4.0 / 3},
        {"health is the side's own", "1", "1", "3,4", false, "0", "1", "0", "0", 3},
        {"one side is harmless", "0", "d6=6", "2,9", false, "0", "1", "0", "0", 12},
        {"both are harmless", "0", "0", "1,1", true, "0", "0", "0", "1", NAN},
        {"a huge blow", "d{0,4000000000000000000}", "0", "5,5", false, "1", "0", "0", "0", 2},
        {"rounds are not cut off", "(d1000=1)*(d1000=1)", "0", "1,2", false, "1", "0", "0", "0",
         2e6},
        {"a table's wounds, not hits", "output d3 bands {1: \"miss\", 3: \"hit\": 1}", "0", "1,2",
         false, "1", "0", "0", "0", 6},
    };
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        const char *why = rows[i].why;
        odds_report *report = duel(ctx, rows[i].a, rows[i].b, rows[i].health, rows[i].simultaneous);
        expect_chance(ctx, why, &cell_of(report, "duels", 0, "first")->chance, rows[i].first);
        expect_chance(ctx, why, &cell_of(report, "duels", 0, "second")->chance, rows[i].second);
        expect_chance(ctx, why, &cell_of(report, "duels", 0, "both")->chance, rows[i].both);
        expect_chance(ctx, why, &cell_of(report, "duels", 0, "stalemate")->chance,
                      rows[i].stalemate);
        double rounds = number_of(report, "duels", 0, "mean_rounds");
        if (isnan(rows[i].rounds))
            assert_true(isnan(rounds));
        else
            expect_near(why, rounds / rows[i].rounds, 1, 1e-12);
        odds_report_free(report);
    }
}

static void two_readings_are_refused_and_each_fix_runs(void **state)
{
    static const struct {
        const char *source;
        double rounds[2]; /* To deal 2 damage, under each reading. */
    } rows[] = {
        {"roll X: d4 if X = 4 { output 1 }", {8, 2}},
        {"d2 + 1 bands {2: \"low\", 3: \"high\"}", {1, 4}},
    };
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < 2 * ODDS_COUNT(rows); i++) {
        odds_model *model = NULL, *first = source(ctx, rows[i / 2].source),
                   *none = source(ctx, "0");
        odds_report *report = NULL;
        EXPECT_OK(ctx, odds_model_open(ctx, "duel", &model));
        EXPECT_OK(ctx, odds_model_set_source(ctx, model, "first", first));
        EXPECT_OK(ctx, odds_model_set_source(ctx, model, "second", none));
        EXPECT_OK(ctx, odds_model_set(ctx, model, "first-health", "2"));
        expect_refusal(ctx, odds_run(ctx, model, &report), ", or ");
        char option[32], value[32];
        snprintf(option, sizeof option, "%s", odds_error_fix(ctx, i % 2, ODDS_FIX_OPTION));
        snprintf(value, sizeof value, "%s", odds_error_fix(ctx, i % 2, ODDS_FIX_VALUE));
        EXPECT_OK(ctx, odds_model_set(ctx, model, option, value));
        EXPECT_OK(ctx, odds_run(ctx, model, &report));
        expect_near(value, number_of(report, "duels", 0, "mean_rounds"), rows[i / 2].rounds[i % 2],
                    1e-12);
        assert_int_equal(report->warning_count, 0);
        odds_report_free(report);
        odds_model_free(model);
        odds_model_free(first);
        odds_model_free(none);
    }
}

static void equal_means_are_not_equal_strength(void **state)
{
    odds_report *report = duel(*state, FANGS, NEW_FANGS, "3,3", true);
    expect_near("old", number_of(report, "duels", 0, "first"), 0.3826, 5e-5);
    expect_near("new", number_of(report, "duels", 0, "second"), 0.4429, 5e-5);
    odds_report_free(report);
    report = duel(*state, FANGS, NEW_FANGS, "15,15", true);
    expect_near("15 hull", number_of(report, "duels", 0, "first"), 0.45296198891, 1e-10);
    odds_report_free(report);
}

static void results_give_rounds_and_health(void **state)
{
    odds_ctx *ctx = *state;
    odds_report *report = duel(ctx, "d2-1", "1", "2,1", false);
    assert_int_equal(report->result_count, 3);
    expect_dist(ctx, "rounds", report->results[0]->dist, "1:1 2:1");
    assert_null(report->results[0]->cut.kind);
    expect_dist(ctx, "first's health", report->results[1]->dist, "1:1 2:2");
    expect_chance(ctx, "first wins", &report->results[1]->given, "3/4");
    expect_dist(ctx, "second's health", report->results[2]->dist, "1:1");
    odds_report_free(report);

    report = duel(ctx, "d2-1", "0", "1,1", false);
    assert_int_equal(report->result_count, 2);
    expect_chance(ctx, "2^-50", &report->results[0]->cut, "1/1125899906842624");
    odds_report_free(report);
}

static void health_sweeps(void **state)
{
    odds_ctx *ctx = *state;
    odds_report *sweep = duel(ctx, "d3-1", "d2", "2..3,4..6", true);
    odds_report *one = duel(ctx, "d3-1", "d2", "3,4", true);
    assert_int_equal(table_of(sweep, "duels")->row_count, 6);
    assert_int_equal(cell_of(sweep, "duels", 3, "first_health")->whole, 3);
    assert_int_equal(cell_of(sweep, "duels", 3, "second_health")->whole, 4);
    expect_near("first", number_of(sweep, "duels", 3, "first"), number_of(one, "duels", 0, "first"),
                0);
    odds_report_free(sweep);
    odds_report_free(one);
    sweep = duel(ctx, "d3-1", "d2", "2..5", true);
    assert_int_equal(table_of(sweep, "duels")->row_count, 4);
    assert_int_equal(cell_of(sweep, "duels", 2, "second_health")->whole, 4);
    odds_report_free(sweep);
}

static void swept_sources_fight_as_each_would_alone(void **state)
{
    odds_report *sweep =
        duel(*state, "nova strength=3,6", "nova strength=4 ecm=0..2", "2..3", false);
    assert_int_equal(table_of(sweep, "duels")->row_count, 12);
    for (int row = 0; row < 12; row++) {
        char first[32], second[32];
        snprintf(first, sizeof first, "nova strength=%d", row < 6 ? 3 : 6);
        snprintf(second, sizeof second, "nova strength=4 ecm=%d", row / 2 % 3);
        odds_report *one = duel(*state, first, second, row % 2 ? "3" : "2", false);
        expect_near(first, number_of(sweep, "duels", (size_t)row, "first"),
                    number_of(one, "duels", 0, "first"), 0);
        assert_non_null(strstr(cell_of(sweep, "duels", (size_t)row, "second_name")->text,
                               row / 2 % 3 == 2 ? "(ecm 2)" : "(ecm "));
        odds_report_free(one);
    }
    odds_report_free(sweep);
}

/* Between like sides the first wins whenever both would fall, and no round goes missing. */
static void long_fights_stay_accurate(void **state)
{
    static const char *const sources[] = {"10d10", "d20=20", "d1000"};
    for (size_t i = 0; i < ODDS_COUNT(sources); i++) {
        odds_report *report = duel(*state, sources[i], sources[i], "1000,1000", false);
        odds_report *together = duel(*state, sources[i], sources[i], "1000,1000", true);
        double both = number_of(together, "duels", 0, "both");
        expect_near(sources[i], number_of(together, "duels", 0, "first"), (1 - both) / 2, 1e-11);
        expect_near(sources[i], number_of(report, "duels", 0, "first"), (1 + both) / 2, 1e-11);
        expect_near(sources[i],
                    odds_result_mean(report, 0) / number_of(report, "duels", 0, "mean_rounds"), 1,
                    1e-10);
        odds_report_free(report);
        odds_report_free(together);
    }
}

#define SKIRMISH "input ATTACKER.DICE: 1 input DEFENDER.WOUNDS: 1 output ATTACKER.DICE"

/* A duel of units from a roster, or of built-in ones if that is NULL. */
typedef struct named_duel {
    const char *rule, *roster;
    const char *units[4]; /* The attacker and the defender of each source. */
    const char *input, *value;
    int64_t healths[2]; /* Zeros if it is to be refused. */
} named_duel;

static odds_status try_named_duel(odds_ctx *ctx, const named_duel *row, odds_report **out)
{
    odds_model *model = NULL;
    odds_sheet *sheet = NULL;
    EXPECT_OK(ctx, odds_model_open(ctx, "duel", &model));
    if (row->roster)
        EXPECT_OK(ctx, odds_sheet_read_csv(ctx, "units", row->roster, strlen(row->roster), &sheet));
    for (size_t i = 0; i < 2; i++) {
        odds_model *side = source(ctx, row->rule);
        EXPECT_OK(ctx, odds_model_set_sheet(ctx, side, "roster", sheet));
        EXPECT_OK(ctx, odds_model_set(ctx, side, "attacker", row->units[2 * i]));
        EXPECT_OK(ctx, odds_model_set(ctx, side, "defender", row->units[2 * i + 1]));
        EXPECT_OK(ctx, odds_model_set_source(ctx, model, i ? "second" : "first", side));
        odds_model_free(side);
    }
    if (row->input)
        EXPECT_OK(ctx, odds_model_set(ctx, model, row->input, row->value));
    odds_status status = odds_run(ctx, model, out);
    odds_model_free(model);
    odds_sheet_free(sheet);
    return status;
}

static void units_that_strike_each_other_have_their_own_health(void **state)
{
    static const named_duel rows[] = {
        {"saga", NULL, {"wizard", "skeleton", "Skeleton", "Wizard"}, NULL, NULL, {5, 1}},
        {"saga", NULL, {"skeleton", "dwarf", "dwarf", "skeleton"}, NULL, NULL, {1, 5}},
        {"saga", NULL, {"wizard", "skeleton", "skeleton", "wizard"}, "first-health", "2", {2, 1}},
        {"saga", NULL, {"wizard", "skeleton", "skeleton", "wizard"}, "second-health", "2", {5, 2}},
        {"saga", NULL, {"wizard", "skeleton", "skeleton", "wizard"}, "health", "2", {2, 2}},
        {"saga", NULL, {"dwarf", "skeleton", "skeleton", "wizard"}, NULL, NULL, {0, 0}},
        {"saga",
         "name,dice,armour,table,health\nElf,3,1,hero,4",
         {"elf", "dwarf", "dwarf", "elf"},
         NULL,
         NULL,
         {4, 5}},
        {SKIRMISH,
         "name,dice,wounds,health\nA,1,1,7\nB,2,1,3",
         {"a", "b", "b", "a"},
         NULL,
         NULL,
         {7, 3}},
        {SKIRMISH,
         "name,dice,wounds,health\nA,1,1,7\nB,2,1,",
         {"a", "b", "b", "a"},
         NULL,
         NULL,
         {0, 0}},
        {SKIRMISH, "name,dice,wounds\nA,1,2\nB,2,2", {"a", "b", "b", "a"}, NULL, NULL, {0, 0}},
    };
    odds_ctx *ctx = *state;
    for (const named_duel *row = rows; row < rows + ODDS_COUNT(rows); row++) {
        odds_report *report = NULL;
        odds_status status = try_named_duel(ctx, row, &report);
        if (row->healths[0] == 0) {
            expect_refusal(ctx, status, "health of its two sides");
            continue;
        }
        EXPECT_OK(ctx, status);
        assert_int_equal(cell_of(report, "duels", 0, "first_health")->whole, row->healths[0]);
        assert_int_equal(cell_of(report, "duels", 0, "second_health")->whole, row->healths[1]);
        odds_report_free(report);
    }
}

static void what_is_all_but_certain_is_not_certain(void **state)
{
    odds_report *report = duel(*state, "d2-1", "d2-1", "60,1", false);
    assert_true(number_of(report, "duels", 0, "second") > 0);
    assert_true(number_of(report, "duels", 0, "first") < 1);
    odds_report_free(report);
    report = duel(*state, "1", "d2-1", "60,1", false);
    expect_near("certain", number_of(report, "duels", 0, "first"), 1, 0);
    odds_report_free(report);
}

static void bad_duels_are_refused(void **state)
{
    static const struct {
        const char *first, *health, *words;
    } rows[] = {
        {"d6-2", "1,1", "negative"},
        {"d{}", "1,1", "no outcome"},
        {"output 1 named \"axe\" output 2 named \"bow\"", "1,1", "axe, bow"},
        {"output 1 named \"a, b\" output 2 named \"c\"", "1,1", "'a, b', c"},
        {"nova strength=6 ecm=0..1", "1..100,1..51", "limit"},
        {"1", NULL, "health"},
        {"1", "1,2,3", "health"},
        {"1", "0,1", "cannot be 0"},
        {"1", "1,x", "whole number"},
        {"1", "1,100001", "limit"},
        {"1", "1..101,1..100", "limit"},
        {"400d6=2400", "1,1", "limit"},
    };
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_report *report = NULL;
        expect_refusal(ctx, try_duel(ctx, rows[i].first, "0", rows[i].health, false, &report),
                       rows[i].words);
        assert_null(report);
    }
}

static void limits_hold_at_their_edge(void **state)
{
    odds_ctx *ctx = *state;
    odds_report *report = duel(ctx, "50000", "50000", "100000,100000", false);
    expect_near("most health", number_of(report, "duels", 0, "first_health_left"), 50000, 0);
    odds_report_free(report);
    report = duel(ctx, "1000", "0", "1..10000,1", false);
    assert_int_equal(table_of(report, "duels")->row_count, ODDS_MAX_SWEEP);
    odds_report_free(report);
    odds_ctx_set_time_limit(ctx, 5);
    expect_refusal(ctx, try_duel(ctx, "d2", "d2", "100000,100000", false, &report), "limit");
    assert_string_not_equal(odds_error_fix(ctx, 0, ODDS_FIX_OPTION), "simulate");
    expect_refusal(ctx, try_duel(ctx, "d2", "d2", "1..10000", false, &report), "would pass");
}

static void too_many_rounds_are_not_listed(void **state)
{
    odds_ctx *ctx = *state;
    odds_report *report = duel(ctx, "1", "0", "1,2000", false);
    expect_dist(ctx, "at the limit", report->results[0]->dist, "2000:1");
    odds_report_free(report);
    report = duel(ctx, "1", "0", "1,2001", false);
    assert_true(warns(report, "limit of 2000 rounds"));
    expect_near("past it", number_of(report, "duels", 0, "mean_rounds"), 2001, 0);
    odds_report_free(report);
}

static void estimates_are_marked(void **state)
{
    odds_ctx_set_simulation(*state, 20000, 1);
    odds_report *report = duel(*state, FANGS, NEW_FANGS, "3,3", true);
    assert_string_equal(cell_of(report, "duels", 0, "method")->text, "simulated");
    assert_true(notes(report, "estimates"));
    expect_near("old", number_of(report, "duels", 0, "first"), 0.3826, 0.03);
    assert_int_equal(report->result_count, 2);
    assert_true(report->results[0]->simulated && report->results[1]->simulated);
    odds_report_free(report);
}

static odds_status one_fight(odds_ctx *ctx, const odds_model *const *models, odds_report **out)
{
    return odds_duel(ctx, models[0], models[1], "3,2", true, out);
}

static odds_status own_healths(odds_ctx *ctx, const odds_model *const *models, odds_report **out)
{
    return odds_duel(ctx, models[0], models[1], NULL, false, out);
}

static odds_status many_fights(odds_ctx *ctx, const odds_model *const *models, odds_report **out)
{
    return odds_duel(ctx, models[0], models[1], "2..3,2", true, out);
}

static void any_failure_is_clean(void **state)
{
    break_everywhere(*state, one_fight, "saga attacker=wizard defender=skeleton", "d3-1");
    break_everywhere(*state, own_healths, "saga attacker=wizard defender=skeleton",
                     "saga attacker=skeleton defender=wizard");
    break_everywhere(*state, many_fights, "nova strength=1,2", "d3-1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(small_fights_match_reckoning),
        TEST_BOTH(two_readings_are_refused_and_each_fix_runs),
        TEST_BOTH(equal_means_are_not_equal_strength),
        TEST_BOTH(results_give_rounds_and_health),
        TEST_BOTH(health_sweeps),
        TEST_DOUBLES(long_fights_stay_accurate),
        TEST_DOUBLES(units_that_strike_each_other_have_their_own_health),
        TEST_DOUBLES(what_is_all_but_certain_is_not_certain),
        TEST_BOTH(bad_duels_are_refused),
        TEST_BOTH(limits_hold_at_their_edge),
        TEST_FRACTIONS(too_many_rounds_are_not_listed),
        TEST_BOTH(swept_sources_fight_as_each_would_alone),
        TEST_BOTH(estimates_are_marked),
        TEST_BOTH(any_failure_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

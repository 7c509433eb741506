#include "analysis/analysis.h"
#include "model/matchup.h"

static const char rule[] = "input GUN.SHOTS: 1 from 0 to 9\n"
                           "input GUN.SKILL: 4+\n"
                           "input GUN.DAMAGE: 1d1 optional\n"
                           "input FOE.FEEL_NO_PAIN: no optional\n"
                           "input FOE.TAKEN: 0\n"
                           "output (GUN.SHOTS)d((d6 >= GUN.SKILL + FOE.FEEL_NO_PAIN - FOE.TAKEN) "
                           "* GUN.DAMAGE) named \"Damage\"\n"
                           "output GUN.SHOTS named \"Shots\"";

static const char army[] = "name,shots,skill,damage,Feel no pain,points,notes,HP\n"
                           "Bow,2,4+,,,50,old,1\n"
                           "Cannon,1,2,D3,yes,200,,3\n";

/* `settings` has names and values in turn, and then NULL. A name with "roster" takes CSV. */
static odds_status try_units(odds_ctx *ctx, const char *program, const char *const *settings,
                             odds_report **out)
{
    odds_model *model = NULL;
    *out = NULL;
    odds_status status = odds_model_program(ctx, "rule", program, strlen(program), &model);
    for (; status == ODDS_OK && *settings; settings += 2) {
        odds_sheet *sheet = NULL;
        if (!strstr(settings[0], "roster")) {
            status = odds_model_set(ctx, model, settings[0], settings[1]);
            continue;
        }
        status = odds_sheet_read_csv(ctx, "units.csv", settings[1], strlen(settings[1]), &sheet);
        if (status == ODDS_OK)
            status = odds_model_set_sheet(ctx, model, settings[0], sheet);
        odds_sheet_free(sheet);
    }
    if (status == ODDS_OK)
        status = odds_run(ctx, model, out);
    odds_model_free(model);
    return status;
}

static void units_fill_their_groups(void **state)
{
    static const char foes[] = "Foe;feel_no_pain\nImp;\nOgre;TRUE\nTroll;x\n";
    static const struct {
        const char *why, *settings[9];
        size_t count;
        double means[8];
    } rows[] = {
        {"no units", {NULL}, 2, {0.5, 1}},
        {"a pair", {"roster", army, "gun", "CANNON", "foe", "bow"}, 2, {5.0 / 3, 1}},
        {"a grid", {"roster", army, "output", "damage"}, 4, {1, 2.0 / 3, 5.0 / 3, 4.0 / 3}},
        {"both outputs", {"roster", army, "foe", "cannon"}, 4, {2.0 / 3, 2, 4.0 / 3, 1}},
        {"a stat that is set wins",
         {"roster", army, "gun.skill", "6", "foe", "bow", "output", "Damage"},
         2,
         {1.0 / 3, 1.0 / 3}},
        {"a roster for one group",
         {"foe-roster", foes, "roster", army, "gun", "bow", "output", "Damage"},
         3,
         {1, 2.0 / 3, 2.0 / 3}},
        {"the other keeps its defaults",
         {"foe-roster", foes, "output", "Damage"},
         3,
         {0.5, 1.0 / 3, 1.0 / 3}},
        {"words for no stat",
         {"foe-roster", "name,feel no pain,taken\nImp,N/A,none", "output", "Damage"},
         1,
         {0.5}},
        {"a stat by its own name", {"shots", "4", "output", "Damage"}, 1, {2}},
        {"a missing column is set by hand",
         {"gun-roster", "name,shots\nBow,3", "GUN.SKILL", "3,5", "output", "Damage"},
         2,
         {2, 1}},
        {"a heading with its group wins",
         {"gun-roster", "name,skill,shots,Gun shots\nBow,4,1,4", "output", "Damage"},
         1,
         {2}},
    };
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_report *report = NULL;
        EXPECT_OK(ctx, try_units(ctx, rule, rows[i].settings, &report));
        expect_near(rows[i].why, (double)report->result_count, (double)rows[i].count, 0);
        for (size_t k = 0; k < rows[i].count; k++)
            expect_near(rows[i].why, odds_result_mean(report, k), rows[i].means[k], 1e-12);
        odds_report_free(report);
    }
}

static void the_report_weighs_points_and_names_spare_columns(void **state)
{
    odds_ctx *ctx = *state;
    odds_report *report = NULL;
    EXPECT_OK(ctx, try_units(ctx, rule, (const char *[]){"roster", army, "output", "Damage", NULL},
                             &report));
    assert_string_equal(odds_result_name(report, 1), "Damage: Bow v Cannon");
    assert_string_equal(cell_of(report, "per_points", 2, "gun")->text, "Cannon");
    expect_near("bow", number_of(report, "per_points", 0, "per_100_points"), 2, 1e-12);
    expect_near("cannon", number_of(report, "per_points", 3, "per_100_points"), 2.0 / 3, 1e-12);
    assert_true(notes(report, "not used: notes."));
    odds_report_free(report);

    const char *unpriced = "name,shots,skill,points\nBow,1,4,lots";
    EXPECT_OK(ctx, try_units(ctx, rule, (const char *[]){"roster", unpriced, NULL}, &report));
    assert_true(warns(report, "line 2") && report->table_count == 0);
    odds_report_free(report);
}

static void faults_have_their_place_and_cause(void **state)
{
    static const struct {
        const char *roster, *words, *fault;
    } rows[] = {
        {"name,shots,skill\nBow,12,4", "limits are 0 to 9", "12"},
        {"name,shots,skill\nBow,,4", "empty", ""},
        {"name,shots,skill\nBow,1..3,4", "whole number", "1..3"},
        {"name,shots,skill,damage\nBow,1,4,d", "d", "d"},
        {"name,shots,skill,feel no pain\nBow,1,4,maybe", "yes or no", "maybe"},
        {"name,shots,skill,feel no pain\nBow,1,4,\"yes,no\"", "one value", "yes,no"},
        {"name,shots,skill,taken\nBow,1,none,0", "whole number", "none"},
        {"name,shots\nBow,1", "no column headed 'skill'", "name"},
        {"shots,skill\n1,4", "no column headed 'name'", "shots"},
        {"name,shot,skill\nBow,1,4", "meant for 'shots'", "shot"},
        {"name,shots,skill,damgae\nBow,1,4,2", "meant for 'damage'", "damgae"},
        {"name,shots,skill,Dmg\nBow,1,4,d6", "meant for 'damage'", "Dmg"},
        {"name,shots,skill,FNP\nBow,1,4,yes", "meant for 'feel no pain'", "FNP"},
        {"name,shots,skill,Weapon damage\nBow,1,4,2", "meant for 'damage'", "Weapon damage"},
        {"name,shots,skill,SHOTS\nBow,1,4,2", "two columns", "SHOTS"},
    };
    odds_ctx *ctx = *state;
    odds_report *report = NULL;
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        expect_refusal(
            ctx, try_units(ctx, rule, (const char *[]){"roster", rows[i].roster, NULL}, &report),
            rows[i].words);
        assert_string_equal(odds_error_text(ctx, ODDS_ERROR_FAULT), rows[i].fault);
        assert_string_equal(odds_error_text(ctx, ODDS_ERROR_SOURCE), "units.csv");
    }
    const char *sound = "name,shots,skill,Damage type,(Dmg),race,size\nBow,1,4,fire,3,elf,2";
    EXPECT_OK(ctx, try_units(ctx, rule, (const char *[]){"roster", sound, NULL}, &report));
    odds_report_free(report);
    expect_refusal(ctx, try_units(ctx, rule, (const char *[]){"gun", "Bow", NULL}, &report),
                   "no unit called 'Bow'");
    expect_refusal(
        ctx, try_units(ctx, "input A: 1 input A.B: 1 output A", (const char *[]){NULL}, &report),
        "another name");
}

static void a_cell_without_a_tick_says_no(void **state)
{
    odds_ctx *ctx = *state;
    odds_report *report = NULL;
    const char *const ticked[] = {"roster", "name,fiery\nImp,\nDrake,x\nOrc,-", NULL};
    EXPECT_OK(ctx, try_units(ctx, "input U.FIERY: yes output U.FIERY", ticked, &report));
    for (size_t i = 0; i < 3; i++)
        expect_near("fiery", odds_result_mean(report, i), i == 1, 0);
    odds_report_free(report);
    expect_refusal(ctx,
                   try_units(ctx, "input U.FIERY: yes optional output U.FIERY", ticked, &report),
                   "no, or the usual yes");
}

static void a_special_save_is_not_taken_for_the_ordinary_one(void **state)
{
    static const char saves[] = "input U.SAVE: 3+ from 2 to 7 \\ 7+ is none. \\\n"
                                "input U.WARD: 7+ optional output 10 * U.SAVE + U.WARD";
    static const char *const refused[][3] = {{"save", "4++"},
                                             {"save", "-"},
                                             {"roster", "name,save\nA,4++"},
                                             {"roster", "name,save\nA,-"}};
    static const char *const taken[][3] = {{"ward", "4++"}, {"roster", "name,save,ward\nA,3+,4++"}};
    odds_ctx *ctx = *state;
    odds_report *report = NULL;
    for (size_t i = 0; i < ODDS_COUNT(refused); i++) {
        expect_refusal(ctx, try_units(ctx, saves, refused[i], &report), "needs a");
        assert_string_equal(ctx->error.hint, "write one of 2+ to 7+. 7+ is none.");
    }
    for (size_t i = 0; i < ODDS_COUNT(taken); i++) {
        EXPECT_OK(ctx, try_units(ctx, saves, taken[i], &report));
        expect_near(taken[i][1], odds_result_mean(report, 0), 34, 0);
        odds_report_free(report);
    }
}

static void simulated_cells_roll_their_own_dice(void **state)
{
    odds_ctx *ctx = *state;
    odds_report *report = NULL;
    odds_ctx_set_simulation(ctx, 100000, 1);
    EXPECT_OK(ctx, try_units(ctx, "input U.N: 0 output d100 + U.N",
                             (const char *[]){"roster", "name,n\nA,0\nB,1\nC,0", NULL}, &report));
    assert_true(odds_result_mean(report, 0) == odds_result_mean(report, 2));
    double gap = fabs(odds_result_mean(report, 1) - odds_result_mean(report, 0) - 1);
    assert_true(gap > 1e-9 && gap < 1);
    odds_report_free(report);
}

static void a_fight_gets_each_attack_once(void **state)
{
    odds_ctx *ctx = *state;
    odds_model *model = NULL;
    EXPECT_OK(ctx, odds_model_program(ctx, "rule", rule, strlen(rule), &model));
    odds_sheet *sheet = NULL;
    odds_roster *roster = NULL;
    odds_matchups *matchups = NULL;
    const odds_result *fresh = NULL, *hurt = NULL, *again = NULL;
    EXPECT_OK(ctx, odds_sheet_read_csv(ctx, "units.csv", army, strlen(army), &sheet));
    EXPECT_OK(ctx, odds_roster_read(ctx, model, NULL, sheet, &roster));
    EXPECT_OK(ctx, odds_matchups_open(ctx, model, 0, &matchups));
    const odds_unit *bow = &roster->units[0];
    assert_true(matchups->defender_wounds_matter && !matchups->attacker_wounds_matter);
    EXPECT_OK(ctx, odds_matchups_attack(ctx, matchups, bow, 0, bow, 0, &fresh));
    EXPECT_OK(ctx, odds_matchups_attack(ctx, matchups, bow, 0, bow, 2, &hurt));
    EXPECT_OK(ctx, odds_matchups_attack(ctx, matchups, bow, 3, bow, 0, &again));
    expect_dist(ctx, "fresh", fresh->dist, "0:1 1:2 2:1");
    expect_dist(ctx, "hurt", hurt->dist, "0:1 1:10 2:25");
    assert_ptr_equal(again, fresh);
    odds_matchups_free(ctx, matchups);
    odds_roster_free(ctx, roster);
    odds_sheet_free(sheet);
    odds_model_free(model);
}

static void a_part_answers_to_its_own_name(void **state)
{
    static const struct {
        const char *outputs;
        double mean; /* Or 0, if it is refused. */
    } rows[] = {
        {"output 1 output 2dD named \"Roll\"", 1.5},
        {"output 2dD named \"Roll\" output 7 named \"Hit\"", 7},
        {"output 2dD named \"Roll\" output D named \"Reply\"", 0},
    };
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        char program[200];
        snprintf(program, sizeof program, "D: d{\"hit\":3, \"crit\"} %s", rows[i].outputs);
        odds_report *report = NULL;
        odds_status status =
            try_units(ctx, program, (const char *[]){"output", "hit", NULL}, &report);
        if (rows[i].mean == 0) {
            expect_refusal(ctx, status, "no result called");
            continue;
        }
        EXPECT_OK(ctx, status);
        assert_int_equal(report->result_count, 1);
        expect_near(program, odds_result_mean(report, 0), rows[i].mean, 1e-12);
        odds_report_free(report);
    }
}

static void a_fight_deals_only_a_part_that_is_named(void **state)
{
    static const char symbols[] = "input A.SHOTS: 1 input B.SKILL: 1 "
                                  "output A.SHOTSd{\"hit\", \"crit\":2} named \"Roll\"";
    static const char *const outputs[] = {NULL, "Roll", "crit"};
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < ODDS_COUNT(outputs); i++) {
        odds_model *model = NULL;
        odds_sheet *sheet = NULL;
        odds_roster *roster = NULL;
        odds_matchups *matchups = NULL;
        const odds_result *dealt = NULL;
        EXPECT_OK(ctx, odds_model_program(ctx, "rule", symbols, strlen(symbols), &model));
        if (outputs[i])
            EXPECT_OK(ctx, odds_model_set(ctx, model, "output", outputs[i]));
        EXPECT_OK(ctx, odds_sheet_read_csv(ctx, "units.csv", army, strlen(army), &sheet));
        EXPECT_OK(ctx, odds_roster_read(ctx, model, NULL, sheet, &roster));
        EXPECT_OK(ctx, odds_matchups_open(ctx, model, 0, &matchups));
        odds_status status =
            odds_matchups_attack(ctx, matchups, roster->units, 0, roster->units, 0, &dealt);
        if (i + 1 < ODDS_COUNT(outputs)) {
            expect_refusal(ctx, status, "which of them is its damage");
        } else {
            EXPECT_OK(ctx, status);
            expect_dist(ctx, "criticals", dealt->dist, "0:1 1:4 2:4");
        }
        odds_matchups_free(ctx, matchups);
        odds_roster_free(ctx, roster);
        odds_sheet_free(sheet);
        odds_model_free(model);
    }
}

static odds_status run_grid(odds_ctx *ctx, const void *user)
{
    odds_report *report = NULL;
    odds_status status = try_units(ctx, rule, user, &report);
    odds_report_free(report);
    return status;
}

static void any_failure_is_clean(void **state)
{
    const char *settings[] = {"roster", army,   "GUN.DAMAGE", "1..2,d3", "output",
                              "Damage", "find", "mean >= 2",  NULL};
    assert_true(expect_clean_failures(*state, "a grid", run_grid, (const void *)settings) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(units_fill_their_groups),
        TEST_DOUBLES(the_report_weighs_points_and_names_spare_columns),
        TEST_DOUBLES(faults_have_their_place_and_cause),
        TEST_DOUBLES(a_cell_without_a_tick_says_no),
        TEST_DOUBLES(a_special_save_is_not_taken_for_the_ordinary_one),
        TEST_DOUBLES(simulated_cells_roll_their_own_dice),
        TEST_BOTH(a_fight_gets_each_attack_once),
        TEST_DOUBLES(a_part_answers_to_its_own_name),
        TEST_BOTH(a_fight_deals_only_a_part_that_is_named),
        TEST_BOTH(any_failure_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

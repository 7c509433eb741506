#include "analysis/fights.h"

#define TRIO "name,power,health,points\nMilitia,1,1,3\nTank,3,1,9\nBunker,1,4,4\n"

/* The first side's score, from a battle in each order. */
static double score_in(odds_ctx *ctx, fight_case game, const char *first, const char *second)
{
    double score = 0;
    for (int order = 0; order < 2; order++) {
        char inputs[128];
        snprintf(inputs, sizeof inputs, "first=%s;second=%s%s", order ? second : first,
                 order ? first : second, game.inputs);
        odds_report *report =
            fight(ctx, "battle", (fight_case){game.rule, game.roster, inputs, {0}});
        score += number_of(report, "duels", 0, order ? "second" : "first") / 2 +
                 number_of(report, "duels", 0, "both") / 4;
        odds_report_free(report);
    }
    return score;
}

static double score_of(odds_ctx *ctx, const char *first, const char *second, const char *more)
{
    return score_in(ctx, (fight_case){SKIRMISH, TRIO, more, {0}}, first, second);
}

static void two_units_get_prices_that_fight_evenly(void **state)
{
    static const char *const options[] = {"", ";simultaneous=yes"};
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < ODDS_COUNT(options); i++) {
        char inputs[64], fewer[32], more[32];
        snprintf(inputs, sizeof inputs, "units=Militia, Bunker;army-size=3%s", options[i]);
        odds_report *report = fight(ctx, "price", (fight_case){SKIRMISH, TRIO, inputs, {0}});
        double militia = number_of(report, "prices", 0, "price"),
               bunker = number_of(report, "prices", 1, "price");
        expect_near("the total", militia + bunker, 7, 0.011);
        double count = 3 * bunker / militia, share = count - floor(count);
        snprintf(fewer, sizeof fewer, "%d Militia", (int)count);
        snprintf(more, sizeof more, "%d Militia", (int)count + 1);
        expect_near("even",
                    (1 - share) * score_of(ctx, "3 Bunker", fewer, options[i]) +
                        share * score_of(ctx, "3 Bunker", more, options[i]),
                    0.5, 0.01);
        assert_string_equal(cell_of(report, "uneven", 0, "underdog")->text, "4 Militia");
        expect_near("under the old prices", number_of(report, "uneven", 0, "score"),
                    score_of(ctx, "3 Bunker", "4 Militia", options[i]), 1e-12);
        odds_report_free(report);
    }
}

/* Where every unit fires, strength grows as power times health times the square of the count. */
static void prices_follow_the_square_law(void **state)
{
    odds_report *report =
        fight(*state, "price", (fight_case){SKIRMISH, TRIO, "simultaneous=yes;army-size=20", {0}});
    double militia = number_of(report, "prices", 0, "price");
    expect_near("tank", number_of(report, "prices", 1, "price") / militia, sqrt(3), 0.15);
    expect_near("bunker", number_of(report, "prices", 2, "price") / militia, 2, 0.15);
    assert_string_equal(cell_of(report, "prices", 1, "verdict")->text, "overpriced");
    assert_string_equal(cell_of(report, "prices", 2, "verdict")->text, "bargain");
    assert_true(number_of(report, "uneven", 0, "score") > 0.99);
    assert_true(number_of(report, "uneven", 1, "score") < 0.6);
    assert_false(notes(report, "No prices"));
    odds_report_free(report);
}

/* The score of one unit against another, where four of the dearer meet their cost in the other. */
static double score_at_cost(odds_ctx *ctx, fight_case game, const char *const names[2],
                            const double prices[2])
{
    size_t dear = prices[1] > prices[0];
    double count = 4 * prices[dear] / prices[1 - dear], share = count - floor(count), score = 0;
    for (int more = 0; more < 2; more++) {
        char sides[2][32];
        snprintf(sides[dear], sizeof *sides, "4 %s", names[dear]);
        snprintf(sides[1 - dear], sizeof *sides, "%d %s", (int)count + more, names[1 - dear]);
        score += (more ? share : 1 - share) * score_in(ctx, game, sides[0], sides[1]);
    }
    return score;
}

static void a_cycle_is_named_with_its_real_scores(void **state)
{
    static const char *const names[] = {"Rock", "Scissors", "Paper", "Rock"};
    static const char *const keys[] = {"first_score", "second_score", "third_score"};
    static const size_t rows[] = {0, 2, 1, 0};
    fight_case game = {"input ATTACKER.BEATS: 0 input DEFENDER.SIGN: 0 output d6 <= 2 + 2 * "
                       "(ATTACKER.BEATS = DEFENDER.SIGN)",
                       "name,sign,beats,health\nRock,1,3,1\nPaper,2,1,2\nScissors,3,2,3\n",
                       "army-size=4",
                       {0}};
    odds_report *report = fight(*state, "price", game);
    assert_true(notes(report, "with 4 of the stronger"));
    assert_true(notes(report, "Rock beats Scissors, which beats Paper, which beats Rock"));
    assert_string_equal(report->tables[1]->key, "cycles");
    game.inputs = "";
    for (size_t i = 0; i < 3; i++) {
        const double prices[] = {number_of(report, "prices", rows[i], "price"),
                                 number_of(report, "prices", rows[i + 1], "price")};
        expect_near(keys[i], number_of(report, "cycles", 0, keys[i]),
                    score_at_cost(*state, game, names + i, prices), 1e-12);
    }
    odds_report_free(report);
}

static void units_that_cannot_hurt_are_named(void **state)
{
    odds_report *report =
        fight(*state, "price",
              (fight_case){SKIRMISH,
                           "name,power,cover\nMilitia,1,0\nRifles,2,0\nSnipers,3,1\nCart,0,0\n",
                           "",
                           {0}});
    assert_true(notes(report, "with 10 of the stronger"));
    assert_int_equal(table_of(report, "mismatches")->row_count, 4);
    assert_string_equal(cell_of(report, "mismatches", 0, "unit")->text, "Militia");
    assert_string_equal(cell_of(report, "mismatches", 0, "against")->text, "Snipers");
    assert_true(number_of(report, "prices", 2, "price") > number_of(report, "prices", 1, "price"));
    assert_true(isnan(number_of(report, "prices", 3, "price")));
    odds_report_free(report);
}

static void bad_requests_say_the_way_forward(void **state)
{
    static const struct {
        fight_case given;
        const char *words;
    } rows[] = {
        {{SKIRMISH, NULL, "", {0}}, "two units"},
        {{SKIRMISH, TRIO, "units=Tank", {0}}, "two units"},
        {{SKIRMISH, TRIO, "army-size=2..3", {0}}, "sweep"},
        {{SKIRMISH, "name,power\nCart,0\nMilitia,1", "", {0}}, "Cart cannot hurt Militia"},
        {{SKIRMISH, "name,power,health\nFort,6,900\nMilitia,1,1", "army-size=1", {0}},
         "Militia is far too weak"},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++)
        expect_no_fight(*state, "price", rows[i].given, rows[i].words);
    static char roster[4096] = "name,power\n";
    for (int i = 0; i <= ODDS_MAX_PRICED_UNITS; i++)
        snprintf(roster + strlen(roster), sizeof roster - strlen(roster), "U%d,1\n", i);
    expect_no_fight(*state, "price", (fight_case){SKIRMISH, roster, "", {0}}, "limit");
}

static void any_failure_is_clean(void **state)
{
    const fight_case job = {SKIRMISH, TRIO, "army-size=1", {0}};
    assert_true(expect_clean_failures(*state, job.inputs, run_fight, &job) > 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(two_units_get_prices_that_fight_evenly),
        TEST_DOUBLES(prices_follow_the_square_law),
        TEST_DOUBLES(a_cycle_is_named_with_its_real_scores),
        TEST_DOUBLES(units_that_cannot_hurt_are_named),
        TEST_DOUBLES(bad_requests_say_the_way_forward),
        TEST_BOTH(any_failure_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

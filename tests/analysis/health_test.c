/* Where a unit's health comes from, and how the units of a side are named. */
#include "analysis/fights.h"

/* Every attack deals 1, so a battle of one unit against its twin lasts as long as its health. */
#define STEADY "input ATTACKER.POWER: 1 input DEFENDER.COVER: 0 optional output 1 "
#define BAND                                                                                       \
    "input ATTACKER.MEN: 1 input ATTACKER.DOGS: 2 optional input DEFENDER.COVER: 0 optional "      \
    "set \"health in a fight\" to ATTACKER.MEN + ATTACKER.DOGS output 1"
#define TWINS "first=A;second=A"

static void health_comes_from_the_row_or_the_rule(void **state)
{
    static const struct {
        const char *rule, *roster;
        int health;
        const char *note; /* NULL if there is no word of a lack of health. */
    } rows[] = {
        {STEADY, "name,power,Life,move\nA,1,3,5", 3, NULL},
        {STEADY, "name,power,Lives\nA,1,4", 4, NULL},
        {STEADY, "name,power,Hull points\nA,1,2", 2, NULL},
        {STEADY, "name,power,wounds,life\nA,1,2,5", 5, NULL},
        {STEADY, "name,power\nA,1", 1, "each unit falls to one hit"},
        {STEADY, "name,power,(move),notes,elite,price\nA,1,5,fast,1,20", 1, "falls to one hit"},
        {STEADY, "name,power,hp,move\nA,1,,5", 1, "falls to one hit"},
        {BAND, "name,men,dogs,move\nA,3,1,5", 4, NULL},
        {BAND, "name,men\nA,3", 5, NULL},
        {BAND, "name,men,dogs,health\nA,3,0,3", 3, NULL},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_report *report =
            fight(*state, "battle", (fight_case){rows[i].rule, rows[i].roster, TWINS, {0}});
        expect_near(rows[i].roster, number_of(report, "duels", 0, "mean_rounds"), rows[i].health,
                    0);
        assert_true(rows[i].note ? notes(report, rows[i].note) : !notes(report, "No health"));
        odds_report_free(report);
    }
    odds_report *report =
        fight(*state, "price", (fight_case){SKIRMISH, "name,power,hp\nA,1,2\nB,2,", "", {0}});
    assert_true(notes(report, "No health is given for B, so it falls to one hit."));
    odds_report_free(report);
}

static void a_doubtful_health_is_refused(void **state)
{
    static const char *const rows[][3] = {
        {STEADY, "name,power,Vigour\nA,1,3", "is it 'Vigour'?"},
        {STEADY, "name,power,move,\xE2\x99\xA5\nA,1,4,7 (2d6)", "one of move, \xE2\x99\xA5?"},
        {STEADY, "name,power,level\nA,1,3", "meant for 'health'"},
        {STEADY, "name,power,hp,health points\nA,1,3,4", "two columns"},
        {"saga", "name,dice,armour,table,stamina\nA,3,2,hero,3", "is it 'stamina'?"},
        {STEADY "input DEFENDER.HP: 9 optional", "name,power\nA,1", "DEFENDER.HP, or 1?"},
        {STEADY "input DEFENDER.HP: 1", "name,power,defender hp\nA,1,3", "DEFENDER.HP, or 1?"},
        {BAND, "name,men,health\nA,3,1", "its stats add up to 5"},
        {BAND, "name,men,dogs\nA,0,0", "a health of 0"},
        {STEADY "set \"health in a fight\" to ATTACKER.MEN", "name,power\nA,1", "a stat"},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++)
        expect_no_fight(*state, "battle", (fight_case){rows[i][0], rows[i][1], TWINS, {0}},
                        rows[i][2]);
}

static void a_side_may_be_written_as_it_is_said(void **state)
{
    static const char roster[] = "name,power,hp\nSpearman,1,1\nElf,1,10\nSword and Board,1,100\n";
    odds_ctx *ctx = *state;
    fight_case given = {STEADY, roster, "second=Elf;first=2 Spearmen and an Elf", {0}};
    expect_no_fight(ctx, "battle", given, "no unit called");
    assert_non_null(strstr(ctx->error.hint, "\"2 Spearmen, an Elf\""));
    given.inputs = "second=Elf;first=2 Spearmen, an Elf, 2 elves, Sword and Board";
    odds_report *report = fight(ctx, "battle", given);
    expect_near("health", number_of(report, "duels", 0, "first_health"), 132, 0);
    odds_report_free(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_DOUBLES(health_comes_from_the_row_or_the_rule),
        TEST_DOUBLES(a_doubtful_health_is_refused),
        TEST_DOUBLES(a_side_may_be_written_as_it_is_said),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Fixes mend a program into what its writer meant, and what they give runs. */
#include "language/run.h"

#define MOST_FIXES 5
#define PROGRAM_BYTES 256

/* Takes the fix at `choice`, and then the first fix for as long as the program is refused. */
static void expect_mended(odds_ctx *ctx, const char *broken, size_t choice, const char *want)
{
    char program[PROGRAM_BYTES];
    snprintf(program, sizeof program, "%s", broken);
    odds_report *report = NULL;
    for (int turn = 0; try_run(ctx, program, &report) != ODDS_OK; turn++) {
        const char *mended = odds_error_fix(ctx, turn == 0 ? choice : 0, ODDS_FIX_SOURCE);
        if (mended == NULL || turn == MOST_FIXES)
            test_fail("%s\nstops at: %s\n%s", broken, program, ctx->error.message);
        snprintf(program, sizeof program, "%s", mended);
    }
    odds_report_free(report);
    if (strcmp(program, want) != 0)
        test_fail("%s\nbecame: %s\nand not: %s", broken, program, want);
}

static void expect_first_fixes(odds_ctx *ctx, const char *const (*rows)[2], size_t count)
{
    for (size_t i = 0; i < count; i++)
        expect_mended(ctx, rows[i][0], 0, rows[i][1]);
}

static void notation_with_two_readings_offers_both(void **state)
{
    static const char *const rows[][3] = {
        {"4d6r1", "4d6ro1", "4d6rr1"},
        {"4d6r", "4d6ro1", "4d6rr1"},
        {"2d6r<3kh1", "2d6ro<=2kh1", "2d6rr<=3kh1"},
        {"2d6ro<3", "2d6ro<=3", "2d6ro<=2"},
        {"8d6CS>4", "8d6cs>=4", "8d6cs>=5"},
        {"T: 4 output d6!>T", "T: 4 output d6!>=T", "T: 4 output d6!>=(T + 1)"},
        {"4d6d1 + 2", "4d6dl1 + 2", "(4d6)d1 + 2"},
        {"5d6ro1d2", "5d6ro1dl2", "(5d6ro1)d2"},
        {"N: 4 output Nd6d1", "N: 4 output Nd6dl1", "N: 4 output (Nd6)d1"},
        {"d{0, 1-6}", "d{0, 1..6}", "d{0, -5}"},
        {"2d00", "2d100", "2d0"},
        {"output 4\nd20", "output 4\noutput d20", "output 4d20"},
        {"/r 3d6>4", "/r 3d6cs>=4", "/r 3d6 > 4"},
    };
    for (size_t i = 0; i < 2 * ODDS_COUNT(rows); i++)
        expect_mended(*state, rows[i / 2][0], i % 2, rows[i / 2][1 + i % 2]);
}

static void brackets(void **state)
{
    static const char *const rows[][2] = {
        {"output (3d6 + 2\noutput d6", "output (3d6 + 2)\noutput d6"},
        {"output (2d6 + 1 named \"a\"", "output (2d6 + 1) named \"a\""},
        {"output [highest 1 of 2d20 named \"a\"", "output [highest 1 of 2d20] named \"a\""},
        {"output [highest 1 of 2d20 + 5\noutput d4", "output [highest 1 of 2d20] + 5\noutput d4"},
        {"output (1 + [highest 1 of 2d6)", "output (1 + [highest 1 of 2d6])"},
        {"output [highest 1 of 2d20)", "output [highest 1 of 2d20]"},
        {"output [count {5, 6 in 4d6]", "output [count {5, 6} in 4d6]"},
        {"output [count {5, 6] in 4d6]", "output [count {5, 6} in 4d6]"},
        {"output d{1, 2, 3", "output d{1, 2, 3}"},
        {"output (3d6 + 5 * 8", "output (3d6 + 5) * 8"},
        {"output (d20 >= 15 * d8", "output (d20 >= 15) * d8"},
        {"output 4d{-1..1 + d4", "output 4d{-1..1} + d4"},
        {"output (d6 + (", "output (d6)"},
        {"output d6 + 1)", "output d6 + 1"},
        {"output d6 + 1) * 2", "output (d6 + 1) * 2"},
        {"output [explode d6]]", "output [explode d6]"},
        {"loop N over {1} { output N }}", "loop N over {1} { output N }"},
        {"loop N over {1} {\n  output N", "loop N over {1} {\n  output N }"},
        {"loop N over {1} {\n  output N\noutput 2", "loop N over {1} {\n  output N }\noutput 2"},
        {"function: f X {\n  if X {\n    result: 1\n  result: 2\n}\noutput [f 0]",
         "function: f X {\n  if X {\n    result: 1 }\n  result: 2\n}\noutput [f 0]"},
        {"output 2 * [d6 + 1]", "output 2 * (d6 + 1)"},
        {"output [(d6) + (1)]", "output ((d6) + (1))"},
        {"output d[1, 2, -3]", "output d{1, 2, -3}"},
        {"output 2d[1..3]", "output 2d{1..3}"},
        {"output 2d(0, 0, 1)", "output 2d{0, 0, 1}"},
        {"output [count [5, 6] in 4d6]", "output [count {5, 6} in 4d6]"},
        {"output [count 5, 6 in 4d6]", "output [count {5, 6} in 4d6]"},
        {"output [count 4..6 in 4d6]", "output [count {4..6} in 4d6]"},
        {"loop N over 1..3 { output N }", "loop N over {1..3} { output N }"},
        {"output d{1 2 3}", "output d{1, 2, 3}"},
        {"output 1 named \"a\noutput 2 named \"b\"", "output 1 named \"a\"\noutput 2 named \"b\""},
        {"output d6 \\ a note", "output d6 \\ a note \\"},
        {"output d6 \\ 2", "output d6 / 2"},
    };
    expect_first_fixes(*state, rows, ODDS_COUNT(rows));
}

static void signs(void **state)
{
    static const char *const rows[][2] = {
        {"output 3d6 +\noutput d6", "output 3d6\noutput d6"},
        {"output (3d6+) * 2", "output (3d6) * 2"},
        {"output d6 >= 4+ named \"hit\"", "output d6 >= 4 named \"hit\""},
        {"output d6 + output d4", "output d6 + d4"},
        {"output d6\noutput", "output d6\n"},
        {"A: 2 +\nB: 3 output A", "A: 2\nB: 3 output A"},
        {"output output d6", " output d6"},
        {"output d6 named", "output d6"},
        {"4d6d", "4d6dl1"},
        {"1d8[slashing] + 2d6 [Fire]", "1d8\\ slashing \\ + 2d6 \\ Fire \\"},
        {"output 3d", "output 3d6"},
        {"Output: 3d6", "Output 3d6"},
        {"output:d6", "output d6"},
        {"output = 3d6", "output 3d6"},
        {"output 3d6 x 2", "output 3d6 * 2"},
        {"output 3d6X(2)", "output 3d6*(2)"},
        {"output 2xd6", "output 2*d6"},
        {"output 2(d6)", "output 2 * (d6)"},
        {"output 2d6 1d8", "output 2d6 + 1d8"},
        {"X: 3; output X;", "X: 3 output X"},
        {"output d6, named \"a\"", "output d6 named \"a\""},
        {"output d20 => 10", "output d20 >= 10"},
        {"output d6 == 1 && d4 <> 2", "output d6 = 1 & d4 != 2"},
        {"output d6 * 1.5", "output d6 * 3 / 2"},
        {"output 0.25 * 2d6 + 1", "output 2d6 * 1 / 4 + 1"},
        {"X = 3 output X", "X: 3 output X"},
        {"output d6 // a note", "output d6 \\ a note \\"},
        {"# it's a note\noutput d6", "\\ it's a note \\\noutput d6"},
        {"/* a\nnote */ output d6", "\\ a\nnote \\ output d6"},
        {"Sword and shield\noutput d6", "\\ Sword and shield \\\noutput d6"},
        {"output [count > 4 in 5d6]", "output 5d6cs>=5"},
        {"5d10cs>=8!", "5d10!cs>=8"},
    };
    expect_first_fixes(*state, rows, ODDS_COUNT(rows));
}

static void words(void **state)
{
    static const char *const rows[][2] = {
        {"roll 2d10", "output 2d10"},
        {"output roll 2d10", "output 2d10"},
        {"ouput d6", "output d6"},
        {"floor(d6 / 2)", "(d6 / 2)"},
        {"/r d20 for initiative", "/r d20 named \"for initiative\""},
        {"output [drop lowest 1 of 4d6]", "output 4d6dl1"},
        {"output [f]\nfunction: f { result: 1 }", "function: f { result: 1 }\noutput [f]\n"},
        {"set explode depth 3\noutput d6!", "set \"explode depth\" to 3\noutput d6!"},
        {"set \"explode dept\" to 3\noutput d6!", "set \"explode depth\" to 3\noutput d6!"},
        {"output 3w6", "output 3d6"},
        {"output d6 \"a\"", "output d6 named \"a\""},
        {"output d6 name \"a\"", "output d6 named \"a\""},
        {"output d6 as \"a\"", "output d6 named \"a\""},
        {"output d6 named Long sword", "output d6 named \"Long sword\""},
        {"output d6 Long sword\noutput d4", "output d6 named \"Long sword\"\noutput d4"},
        {"output d6 (sword)", "output d6 named \"sword\""},
        {"output d6 named 'a b'", "output d6 named \"a b\""},
        {"output \"a\" d6 + 1", "output d6 + 1 named \"a\""},
        {"output highest 3 of 4d6 named \"a\"", "output [highest 3 of 4d6] named \"a\""},
        {"output highest 1 of 2d20 + 5", "output [highest 1 of 2d20] + 5"},
        {"output (Highest 1 of 2d20) + 5", "output [Highest 1 of 2d20] + 5"},
        {"output highest 1 of 2d20]", "output [highest 1 of 2d20]"},
        {"output 3d explode d6", "output 3d [explode d6]"},
        {"count 5s in 5d6", "[count 5 in 5d6]"},
        {"output max(d6, (d8))", "output [highest of d6 and (d8)]"},
        {"function: hit N { result: N } output (hit 3) + 1",
         "function: hit N { result: N } output [hit 3] + 1"},
        {"output [higest 3 of 4d6]", "output [highest 3 of 4d6]"},
        {"output [highest of d4 and explode d6]", "output [highest of d4 and [explode d6]]"},
        {"output (lowest of d8 / 2 and 3)", "output [lowest of d8 / 2 and 3]"},
        {"output [3 highest of 4d6]", "output [highest 3 of 4d6]"},
        {"output [count 6 of 4d6]", "output [count 6 in 4d6]"},
        {"output [highest of 2d20]", "output [highest 1 of 2d20]"},
        {"output [d6 x 2]", "output (d6 * 2)"},
        {"output 4d6 drop lowest", "output 4d6dl1"},
        {"output 4d6 keep highest 3 + 1", "output 4d6kh3 + 1"},
        {"output 2d20l1", "output 2d20kl1"},
        {"output 2d6 min 3", "output 2d6min3"},
        {"output 3d6 exploding", "output 3d6!"},
        {"skill: 3 output skilld6 + skill", "SKILL: 3 output SKILLd6 + SKILL"},
        {"DIE2: d6 output 2dDIE2", "DIE_B: d6 output 2dDIE_B"},
        {"N: 2 output ND6", "N: 2 output Nd6"},
        {"for x in {1} { output x }", "loop X over {1} { output X }"},
        {"function f X { if X then return 1 }\noutput [f 1]",
         "function: f X { if X { result: 1 } }\noutput [f 1]"},
        {"function: f { output 1 } output [f]", "function: f { result: 1 } output [f]"},
        {"function: f { d6 } output [f]", "function: f { result: d6 } output [f]"},
        {"result: d6", "output d6"},
    };
    expect_first_fixes(*state, rows, ODDS_COUNT(rows));
}

#define RED "RED: d{\"hit\", \"star\", \"blank\"}\n"

/* Each of these is mended by its very first fix. */
static void symbols_and_rerolls(void **state)
{
    static const char *const rows[][2] = {
        {"d{\"a\":2, 2 \"a\"}", "d{\"a\":2, 2 * \"a\"}"},
        {"d{\"a\":2 \"b\"}", "d{\"a\":2, \"b\"}"},
        {"d{\"a\" \"b\", 0}", "d{\"a\" + \"b\", 0}"},
        {"d{\"a\" and \"b\", 0}", "d{\"a\" + \"b\", 0}"},
        {"d{\"a\" & \"b\", 0}", "d{\"a\" + \"b\", 0}"},
        {"d{(\"a\", \"b\"), 0}", "d{\"a\" + \"b\", 0}"},
        {"d{\"a\" x2, 0}", "d{\"a\" * 2, 0}"},
        {"d{sword, sword, flame, blank}", "d{\"sword\", \"sword\", \"flame\", \"blank\"}"},
        {"d{Hit:2, 2 hit, hit + wild card}", "d{\"Hit\":2, 2 * \"hit\", \"hit\" + \"wild card\"}"},
        {RED "[count hits in 2dRED]", RED "[count \"hit\" in 2dRED]"},
        {RED "output RED = star", RED "output RED = \"star\""},
        {RED "3dREDro\"blank\"", RED "3d[reroll RED on \"blank\"]"},
        {RED "3dREDcs=\"hit\"", RED "[count \"hit\" in 3dRED]"},
        {RED "(2dRED!\"star\").hit", RED "(2d[explode RED on \"star\"]).hit"},
        {RED "[explode RED \"star\"].hit", RED "[explode RED on \"star\"].hit"},
        {RED "input U.FOCUS: 1\nroll A: 3dRED\nreroll up to U.FOCUS \"blank\" in A\nA.hit",
         RED "input U.FOCUS: 1\nroll each A: 3dRED\nroll A: [reroll up to U.FOCUS of A on "
             "\"blank\"]\nA.hit"},
        {RED "roll each A: 3dRED\nreroll 2 blanks\nA.hit",
         RED "roll each A: 3dRED\nroll each A: [reroll up to 2 of A on \"blank\"]\nA.hit"},
        {RED "roll A: 3dRED\n[reroll A on \"blank\" at most 2].hit",
         RED "roll each A: 3dRED\n[reroll up to 2 of A on \"blank\"].hit"},
        {"roll each A: 3d6\nreroll A on 1\nA + 0",
         "roll each A: 3d6\nroll each A: [reroll A on 1]\nA + 0"},
        {"[reroll two 1s in 4d6]", NULL},
        {"[reroll 2 1s in 4d6]", "[reroll up to 2 of 4d6 on 1]"},
        {"input F: no if F = yes { output 1 }", "input F: no if F { output 1 }"},
        {"input F: no if F == false { output 1 }", "input F: no if !F { output 1 }"},
        {"input F: no if F != no { output 1 }", "input F: no if F { output 1 }"},
        {"X: yes output X", "X: 1 output X"},
        {"output max(d6 - d4, 0)", "output [highest of d6 - d4 and 0]"},
        {"output min(d6, d8, 3)", "output [lowest of d6 and [lowest of d8 and 3]]"},
        {"output max(2d6)", "output [highest 1 of 2d6]"},
        {"output abs(d6 - 3)", "output [absolute d6 - 3]"},
    };
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        expect_refusal(ctx, rows[i][0], ODDS_ERR_INPUT, "");
        const char *mended = odds_error_fix(ctx, 0, ODDS_FIX_SOURCE);
        if (rows[i][1] == NULL) {
            assert_null(mended);
            assert_non_null(strstr(ctx->error.hint, "up to NUMBER of DICE"));
            continue;
        }
        if (mended == NULL || strcmp(mended, rows[i][1]) != 0)
            test_fail("%s\nbecame: %s", rows[i][0], mended != NULL ? mended : ctx->error.message);
        odds_report_free(run(ctx, rows[i][1]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_DOUBLES(notation_with_two_readings_offers_both),
        TEST_DOUBLES(brackets),
        TEST_DOUBLES(signs),
        TEST_DOUBLES(words),
        TEST_DOUBLES(symbols_and_rerolls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

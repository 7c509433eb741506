/* Text with two readings is refused, each fix runs and means what its label says, and text with one
 * reading is left alone. */
#include "language/run.h"

#define DEPTH "set \"explode depth\" to 2 "
#define MAX_FIXES 3

typedef struct ambiguity {
    const char *program;
    /* For each fix in order: a word of its label, and a program with the odds that it must give.
     * NULL stands for the odds of the text as it was written. */
    const char *fixes[MAX_FIXES][2];
} ambiguity;

static odds_report *run_as_written(odds_ctx *ctx, const char *program)
{
    char text[1024];
    snprintf(text, sizeof text, ANYDICE "\n%s", program);
    return run(ctx, text);
}

static void expect_fixes(odds_ctx *ctx, const ambiguity *rows, size_t count)
{
    for (const ambiguity *row = rows; row < rows + count; row++) {
        for (size_t i = 0; i <= MAX_FIXES; i++) {
            expect_refusal(ctx, row->program, ODDS_ERR_INPUT, "");
            const char *label = odds_error_fix(ctx, i, ODDS_FIX_LABEL);
            const char *word = i < MAX_FIXES ? row->fixes[i][0] : NULL;
            if ((label == NULL) != (word == NULL) || (label != NULL && !strstr(label, word)))
                test_fail("%s: fix %zu is '%s'", row->program, i, label ? label : "missing");
            if (label == NULL)
                break;
            char mended[1024];
            snprintf(mended, sizeof mended, "%s", odds_error_fix(ctx, i, ODDS_FIX_SOURCE));
            odds_report *got = run(ctx, mended);
            odds_report *want =
                run_as_written(ctx, row->fixes[i][1] ? row->fixes[i][1] : row->program);
            expect_same_results(mended, got, want);
            odds_report_free(got);
            odds_report_free(want);
        }
    }
}

static void totals_read_as_pools(void **state)
{
    static const ambiguity rows[] = {
        {"output [highest 1 of 2d20 + 4] * 2",
         {{"once", "(1@2d20 + 4) * 2"}, {"each die", "(1@2d20 + 4) * 2"}, {"total", NULL}}},
        {"output [lowest 2 of 1 + 3d4 * 2]",
         {{"once", "1 + {2, 3}@3d4 * 2"}, {"each die", "2 + {2, 3}@3d4 * 2"}, {"total", NULL}}},
        {"output [count {4..6} in 5d6 + 1]",
         {{"each die", "5d(d6 >= 3)"}, {"once", "5d(d6 >= 4) + 1"}, {"total", NULL}}},
        {"output [count {5, 6} in 3d6 + 2]",
         {{"each die", "3d(d6 >= 3)"}, {"once", "3d(d6 >= 5) + 2"}, {"total", NULL}}},
        {"output [count {5, 6} in 2d6 + 2d8]",
         {{"apart", "2d(d3 = 1) + 2d(d4 = 1)"}, {"total", NULL}}},
        {"output 1@(d4 + d6 + d8)",
         {{"apart", "[highest 1 of d4 and d6 and d8]"}, {"total", NULL}}},
        {"H: [count {4..6} in 4d6] output [count {5, 6} in Hd6]",
         {{"apart", "4d(d6 = 1)"}, {"total", NULL}}},
        {"P: 2d6 + 1 output P output [P contains 6]",
         {{"apart", "2d6 + 1\n[2d6 contains 5]"}, {"total", NULL}}},
        {"output [hits of 3d6 + 1 against 2d6 over 2]",
         {{"each die", "[hits of 3d{2..7} against 2d6 over 2]"},
          {"once", "[hits of 3d6 against 2d6 over 2] + 1"},
          {"total", NULL}}},
        {"function: best P:s { result: 1@P } output [best 2d6 + 1]",
         {{"apart", "1@2d6 + 1"}, {"total", NULL}}},
        {"output [count 1 in [lowest 2 of 3d2]]", {{"apart", "d{0, 1:3, 2:4}"}, {"total", NULL}}},
        {"output [lowest 1 of 3d6kh2]", {{"modifier", "2@3d6"}, {"total", NULL}}},
        {"output [count {3, 4} in 3d4dl1]",
         {{"modifier", "[lowest of 3d(d2 - 1) and 2]"}, {"total", NULL}}},
        {"output (2d6 + 1)kh1",
         {{"once", "1@2d6 + 1"}, {"each die", "1@2d6 + 1"}, {"total", NULL}}},
        {"roll R: 2d2 output [reroll R on 2]",
         {{"each die", "2d{1:3, 2}"}, {"total", "[reroll 2d2 on 2]"}}},
        {"output [reroll 4 on 1]", {{"sides", "[reroll d4 on 1]"}}},
        {"function: f P:s { result: P >= 5 } output [f (d2)d6]",
         {{"apart", "(d2)d(d3 = 1)"}, {"total", NULL}}},
        {"function: f N:n { result: Nd6 } output [count 6 in [f d2]]", {{"total", NULL}}},
        {"function: f { result: d6 + d8 } output [highest 1 of [f]]", {{"total", NULL}}},
        {"roll R: 3d6 output R kh 2", {{"each die", "3d6kh2"}, {"one die", "3d6"}}},
        {"roll each R: 4d4kh3 output 3@R", {{"apart", "3@4d4"}, {"total", NULL}}},
        {"X: 4d4dh1 output X dl 1", {{"apart", "{2, 3}@4d4"}, {"total", NULL}}},
        {"{2d4 + d6}kh1",
         {{"apart", "[highest 1 of 2d4 and d6]"}, {"once", "1@2d4 + d6"}, {"total", NULL}}},
        {"output 1@[sort 3d6]", {{"apart", "1@3d6"}, {"total", NULL}}},
        {"output [reroll 2d6 on {1, 2}]",
         {{"each die", "2d[reroll d6 on {1, 2}]"}, {"total", NULL}}},
        {"set \"explode depth\" to 2 output [explode 2d4 + 1] * 2",
         {{"each die", "(2d[explode d4] + 1) * 2"}, {"total", NULL}}},
        {"roll R: 4d6 output 1@R output R >= 14",
         {{"each die", "1@4d6\n4d6 >= 14"}, {"digits", NULL}}},
        {"roll R: 3d6 output [highest 2 of R]", {{"each die", "{1, 2}@3d6"}, {"total", NULL}}},
        {"function: top N:n { result: 1@N + (N > 9) } output [top 2d6]",
         {{"each die", "function: f R:s { result: 1@R + (R + 0 > 9) } output [f 2d6]"},
          {"digits", NULL}}},
    };
    expect_fixes(*state, rows, ODDS_COUNT(rows));
}

static void fallen_dice_read_as_a_total_or_as_faces(void **state)
{
    static const ambiguity rows[] = {
        {"roll each R: 4d6 output [highest 3 of R] * 2",
         {{"pick", "{1..3}@4d6 * 2"}, {"add", NULL}}},
        {"roll each R: 3d6 output [middle 1 of R]", {{"pick", "2@3d6"}, {"add", NULL}}},
        {"function: f R:s { result: [lowest #R - 1 of R] } output [f 3d4]",
         {{"pick", "{2, 3}@3d4"}, {"add", NULL}}},
        {"roll each R: 3d6 output R >= 10", {{"total", "3d6 >= 10"}, {"count", NULL}}},
        {"roll each R: 2d2 output R > d2", {{"total", NULL}, {"count", "d{0:5, 1:2, 2}"}}},
        {"output {2d4, d6:2} >= 6",
         {{"count", "(d8 <= 3) + 2d(d6 = 1)"}, {"roll", "2d4 + 2d6 >= 6"}, {"faces", NULL}}},
        {"output {d4, d6} + 1", {{"roll", "d4 + d6 + 1"}, {"faces", NULL}}},
        {"output {d4, d6}", {{"roll", "d4 + d6"}, {"faces", NULL}}},
        {"output [maximum of {2, 5, 3}]", {{"pick", "5"}, {"add", NULL}}},
        {"output [reroll {1, 2, 4} on 1]", {{"faces", "d{1, 2:4, 4:4}"}}},
        {"roll each R: 3d6 output R", {{"total", "3d6"}, {"random", NULL}}},
        {"output [highest 1 of {d6, d8}]", {{"roll", "[highest of d6 and d8]"}, {"faces", "8"}}},
        {"output [count 4 in {d4:2, d4 + 1}]", {{"roll", "3d(d4 = 1)"}, {"faces", NULL}}},
    };
    expect_fixes(*state, rows, ODDS_COUNT(rows));
}

static void tests_that_cannot_vary(void **state)
{
    static const ambiguity rows[] = {
        {"8d6>=5", {{"count", "[count {5, 6} in 8d6]"}, {"total", NULL}}},
        {"P: 4d10 output 1 + (2 > P)", {{"count", "1 + [count 1 in 4d10]"}, {"total", NULL}}},
        {"output 7d6 = 6", {{"count", "[count 6 in 7d6]"}, {"total", NULL}}},
        {"roll X: d6 output 2 < X < 5", {{"range", "d3 = 1"}, {"1 or 0", NULL}}},
        {"9 >= 2d6 >= 7", {{"range", "d36 <= 15"}, {"1 or 0", NULL}}},
        {"roll X: d6 output X = 4 | 5 | 6", {{"any", "d2 = 1"}, {"yes or a no", NULL}}},
        {"roll X: 8d6 output X >= 5 output X", {{"each die", "8d(d3 = 1)\n8d6"}, {"total", NULL}}},
        {"roll X: d6 output X >= 5 | 1", {{"any", "d2 = 1"}, {"yes or a no", NULL}}},
        {"roll X: d6 roll Y: d6 output X | Y = 6", {{"both", "d36 <= 11"}, {"yes", NULL}}},
        {"roll X: d6 roll Y: d6 output X = Y = 6", {{"equal", "d36 = 1"}, {"1 or 0", NULL}}},
        {"output 2d6 = {7, 11}", {{"any", "d9 <= 2"}, {"sum", NULL}}},
        {"output [count 4-6 in 5d6]", {{"range", "5d(d2 = 1)"}, {"difference", NULL}}},
        {"roll X: d{\"a\", \"b\", \"c\"} output X = \"a\" | \"b\"", {{"any", "d3 > 1"}}},
        {"output d6 != 1 & 2", {{"none", "d3 > 1"}, {"yes or a no", NULL}}},
        {"output [count 5|6 in 5d6]", {{"list", "5d(d3 = 1)"}, {"yes or no", NULL}}},
        {"output d6 = (2 | 3)", {{"list", "d3 = 1"}, {"yes or no", NULL}}},
    };
    expect_fixes(*state, rows, ODDS_COUNT(rows));
}

static void one_die_named_twice(void **state)
{
    static const ambiguity rows[] = {
        {"R: 3d4 output [count 1@R in R]",
         {{"once", "function: f R:s { result: R = 1@R } output [f 3d4]"}, {"anew", NULL}}},
        {"H: d6 output H >= 2 & H < 4", {{"once", "d3 = 1"}, {"anew", NULL}}},
        {"H: 2d6 output (H >= 7) + (H >= 10) + (H = 12)",
         {{"once", "d{0:15, 1:15, 2:5, 3}"}, {"anew", NULL}}},
        {"D: d4 output (D >= 3) * D", {{"once", "d{0, 0, 3, 4}"}, {"anew", NULL}}},
        {"D: d6 output D > 2 & D != 6", {{"once", "d2 = 1"}, {"anew", NULL}}},
        {"A: d3 B: d3 output (A > B) - (A < B)", {{"once", "d3 - 2"}, {"anew", NULL}}},
        {"R: 3d6 output R - [lowest 1 of R]", {{"once", "{1, 2}@3d6"}, {"anew", NULL}}},
        {"R: 4d6 UP: [count 6 in R] DOWN: [count 1 in R] output UP - DOWN",
         {{"once", "4d{-1, 0:4, 1}"}, {"anew", NULL}}},
        {"function: f D:d { if 1 { result: D = 1 | D = 2 } } output [f d4]",
         {{"once", "d2 = 1"}, {"anew", NULL}}},
    };
    expect_fixes(*state, rows, ODDS_COUNT(rows));
}

static void orders_and_faces_that_dice_lack(void **state)
{
    static const ambiguity rows[] = {
        {DEPTH "output [count {3, 4} in 2d[explode d4]]",
         {{"each roll", DEPTH "output 2d4!cs>=3"}, {"did not", NULL}}},
        {DEPTH "roll each R: 2d2 output [count 2 in [explode R]] > 0",
         {{"each roll", "d4 > 1"}, {"did not", NULL}}},
        {"roll each A: 2d3 roll each B: 2d3 output A > B",
         {{"totals", "2d3 > 2d3"}, {"differ", NULL}}},
        {"roll each R: 3d{\"a\", 0} output (1@R).a", {{"random", "d2 = 1"}}},
    };
    expect_fixes(*state, rows, ODDS_COUNT(rows));
}

static void conditions_on_dice_that_have_not_fallen(void **state)
{
    static const ambiguity rows[] = {
        {"X: 0 loop N over 1 + 2 { X: X + N } output X", {{"count", "6"}}},
        {"ROLL: 3 X: 0 if d6 + ROLL > 7 { X: 1 } output X", {{"roll it first", "d3 = 1"}}},
        {"function: f X { if X = 1 | X = 2 { result: X } else if X = 3 { result: 1 } result: 0 } "
         "output [f d4]",
         {{"roll it first", "d{0, 1, 1, 2}"}}},
        {"function: f R:d { if 1@R = 2@R { result: [highest 1 of R] } result: R > 3 } output [f "
         "2d2]",
         {{"roll it first", "d{0, 0, 1, 2}"}}},
    };
    expect_fixes(*state, rows, ODDS_COUNT(rows));
}

/* Such a modifier has dice, but no count of them. */
static void a_modified_variable_is_a_total(void **state)
{
    expect_refusal(*state, "P: 2d6 output [hits of {3, 1} against P! over 1]", ODDS_ERR_INPUT,
                   "'P!' is one total");
}

static void text_with_one_reading_runs(void **state)
{
    static const char *const programs[] = {
        "output [count {16..20} in d20 + 2] output [count {2..6} in [lowest of d6 and d6]]",
        "output [count {7, 11} in 2d6 + 0] output [reroll 3d6 on {7..9}]",
        "output [count {2, 3} in d6 + d6] output [count {10..12} in d6 + d6]",
        "output [highest 1 of 2d(2d6 + 1)] output 1@(d10 * 10 + d10)",
        "function: f { result: 2d6 + 1 } output [count 3 in [f]]",
        "roll N: d4 output [count 6 in Nd6] roll X: d100 output 1@X",
        "roll each R: 3d{\"a\", \"b\"} output 1@R = 3@R output [count {6..99} in 2d[explode d6]]",
        "N: 1 output [explode Nd6]",
        "output 2d6 >= 5 output d6 >= 1 output 3d6 >= 19",
        "loop T over {3..4} { output 3d6 >= T } loop N over {1..8} { output Nd6 >= 5 }",
        "output 3d6 >= 3 output 3d6 >= 10",
        "roll each R: 3d6 output 2 < R < 2 output R >= 5 output R + 0",
        "D: d6 output D + D output [highest of D and D] output D > D",
        "D: d6 output D >= 3 & D >= 4 output (D >= 4) * (D < 3) output (D > 4) + (D > 2) + (D > 2)",
        "R: 3d6 output 1@R > 1@R output 1@R output 2@R output [wins of R against R]",
        "output 1@{d6} output #{2d6} output d{d6, 7} output 1 | 0",
        "function: never called R:s { result: [highest 1 of R] } output 1",
        "function: highest N of R { result: N } output [highest 1 of 2d6 + 1]",
    };
    for (size_t i = 0; i < ODDS_COUNT(programs); i++)
        odds_report_free(run(*state, programs[i]));
}

#define SURGE "RED: d{\"hit\", \"hit\" + \"surge\", \"miss\":2} "

static void faces_with_several_symbols(void **state)
{
    static const ambiguity rows[] = {
        {"output (d{\"a\":2, {\"a\", \"b\"}, \"c\":3}).a",
         {{"one face", "d{1, 0}"}, {"its own", "d{1:3, 0:4}"}}},
        {"output (d{{\"a\":2, \"b\"}:(1 + 1), {}}).a",
         {{"one face", "d{2, 2, 0}"}, {"its own", "d{1:2, 0}"}}},
        {"BOTH: {\"a\", \"b\"} output (d{BOTH, 0}).a",
         {{"one face", "d{1, 0}"}, {"its own", "d{1, 0, 0}"}}},
        {"output (d{\"sword\", \"2 swords\"}).sword", {{"symbols", "d2"}, {"its own", "d{1, 0}"}}},
        {"output (d{\"sword\", 2 * \"sword sword\", \"sword sword\"}).sword",
         {{"symbols", "d{1, 4, 2}"}, {"its own", "d{1, 0, 0}"}}},
        {"output (d{\"Double sword\", 0}).sword", {{"symbols", "d{2, 0}"}}},
        {"output (d{\"sword\", \"sword x3 and flame\"}).sword",
         {{"symbols", "d{1, 3}"}, {"its own", "d{1, 0}"}}},
        {"output (d{\"sword\", 2 * \"swords\"}).sword", {{"symbols", "d2"}}},
        {"output [count \"hit\" in 1d{\"hit\", \"hti\", 0}]", {{"symbols", "d{1, 1, 0}"}}},
        {"output (d{\"sword\", 2 * \"Swod\"}).sword", {{"symbols", "d2"}}},
        {"output d{\"crit\", \"critt\":2, 0} = \"crit\"", {{"symbols", "d{1:3, 0}"}}},
        {"output (d{\"shield\", \"shueld\" + \"shield\"}).shield", {{"symbols", "d2"}}},
        {"output (d{\"big hit\", \"big hitt\"}).big_hit",
         {{"symbols", "d{1, 1}"}, {"its own", "d{1, 0}"}}},
        {"output (d{\"S\", \"SS\", \"S+F\"}).\"S+F\" + (d{\"S\", \"SS\"}).s",
         {{"symbols", "d{0, 0, 1} + d2"}}},
        {SURGE "output [reroll RED on \"hit\"].hit",
         {{"again", "d{1, 0:3}"}, {"keep", "d{1:3, 0:5}"}}},
        {SURGE "roll each R: 1dRED output [reroll R on {\"hit\"}].hit",
         {{"again", "d{1, 0:3}"}, {"keep", "d{1:3, 0:5}"}}},
        {SURGE "output [reroll up to 1 of 1dRED on (\"hit\")].hit",
         {{"again", "d{1, 0:3}"}, {"keep", "d{1:3, 0:5}"}}},
        {"set \"explode depth\" to 1 output [explode d{2 * \"a\", 0} on \"a\"].a",
         {{"one roll", "d{0, 0, 2, 4}"}}},
    };
    expect_fixes(*state, rows, ODDS_COUNT(rows));
    static const known_answer clear[] = {
        {"a name with a new word", "output (d{\"hit\", \"direct hit\"}).hit", "0:1 1:1;"},
        {"short words that are alike", "output (d{\"black\", \"blank\"}).black", "0:1 1:1;"},
        {"another first letter", "output (d{\"one\", \"none\"}).one", "0:1 1:1;"},
        {"numbered names", "output (d{\"wound 1\", \"wound 2\"}).wound_1", "0:1 1:1;"},
        {"lettered names", "output (d{\"squad a\", \"squad b\"}).squad_a", "0:1 1:1;"},
        {"a like name, twice", "output (d{\"heart\", \"heat\", \"heat\"}).heart", "0:2 1:1;"},
        {"like names, both looked for", "roll R: d{\"heart\", \"heat\"} output R.heart - R.heat",
         "-1:1 1:1;"},
        {"a name that is looked for",
         "D: d{\"hit\", \"2 hits\"} output D.hit + 2 * (1dD).\"2 hits\"", "0:1 1:1 2:1 3:1;"},
        {"lists that are joined", "A: {\"a\", \"b\"} DECK: {A, \"c\"} output #DECK", "3;"},
        {"plain lists", "output #{1, {2, 3}, {}}", "3;"},
    };
    expect_answers(*state, clear, ODDS_COUNT(clear));
}

static void some_dice_are_rerolled_or_explode(void **state)
{
    static const ambiguity rows[] = {
        {"roll R: 2d2 roll R: [reroll up to 1 of R on 1] output R",
         {{"each die", "d{2, 3:3, 4:4}"}}},
        {"output [lowest 1 of [reroll up to 1 of 2d2 on 1]]", {{"apart", "d2"}, {"total", NULL}}},
        {DEPTH "output [explode 2d3 on {2, 3}]",
         {{"each die", DEPTH "output 2d3!>=2"}, {"total", DEPTH "output [explode 2d3 on {2, 3}]"}}},
        {DEPTH "output [count {2..4} in 2d[explode d4 on {3, 4}]]",
         {{"each roll", DEPTH "output 2d4!>=3cs>=2"}, {"did not", "2d(d4 = 2)"}}},
    };
    expect_fixes(*state, rows, ODDS_COUNT(rows));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(faces_with_several_symbols),
        TEST_BOTH(some_dice_are_rerolled_or_explode),
        TEST_BOTH(totals_read_as_pools),
        TEST_BOTH(fallen_dice_read_as_a_total_or_as_faces),
        TEST_BOTH(tests_that_cannot_vary),
        TEST_BOTH(one_die_named_twice),
        TEST_BOTH(orders_and_faces_that_dice_lack),
        TEST_BOTH(conditions_on_dice_that_have_not_fallen),
        TEST_DOUBLES(a_modified_variable_is_a_total),
        TEST_BOTH(text_with_one_reading_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

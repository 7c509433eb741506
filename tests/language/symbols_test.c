/* Symbols, joint results, decks and rerolls of fallen dice. */
#include "base/limits.h"
#include "language/run.h"

#define COIN "C: d{\"hit\", \"miss\"} "
#define PARTS 4 /* The symbols a, b and c, and the plain number. */
#define MAX_FACES 4
#define DICE 4
#define MAX_ROLLS 256

static const char *const part_names[PARTS] = {"a", "b", "c", "number"};

typedef struct test_die {
    int face_count;
    int faces[MAX_FACES][PARTS];
} test_die;

/* Equally likely totals, which may repeat. */
typedef struct enumeration {
    int count;
    int totals[MAX_ROLLS][PARTS];
} enumeration;

static void append(char *text, const char *format, ...) ODDS_PRINTF(2);

static void append(char *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = strlen(text);
    vsnprintf(text + length, 4096 - length, format, arguments);
    va_end(arguments);
}

static test_die random_die(uint64_t *seed, const char *name, char *text)
{
    test_die die = {.face_count = (int)test_random(seed, 2, MAX_FACES)};
    append(text, "%s: {", name);
    for (int face = 0; face < die.face_count; face++) {
        for (int part = 0; part < PARTS; part++)
            die.faces[face][part] = test_random(seed, 0, 1) ? (int)test_random(seed, -2, 2) : 0;
        const int *amounts = die.faces[face];
        /* The first face always has a symbol, so that every total is a joint. */
        die.faces[0][0] = 50;
        append(text, "%d * \"a\" + \"b\" * %d - %d * \"c\" + %d, ", amounts[0], amounts[1],
               -amounts[2], amounts[3]);
    }
    append(text, "}\n");
    return die;
}

/* Goes through each way that the dice can fall. If `deck`, they are cards that cannot repeat. */
static void enumerate(const test_die *const *dice, const int *signs, int count, bool deck,
                      enumeration *out)
{
    int ways = 1;
    for (int i = 0; i < count; i++)
        ways *= dice[i]->face_count;
    *out = (enumeration){0};
    for (int way = 0; way < ways; way++) {
        int total[PARTS] = {0}, used = 0;
        bool repeats = false;
        for (int i = 0, rest = way; i < count; rest /= dice[i++]->face_count) {
            int face = rest % dice[i]->face_count;
            repeats = repeats || (used >> face & 1);
            used |= 1 << face;
            for (int part = 0; part < PARTS; part++)
                total[part] += signs[i] * dice[i]->faces[face][part];
        }
        if (!deck || !repeats)
            memcpy(out->totals[out->count++], total, sizeof total);
    }
}

/* How many of the totals have `amounts`, in the parts that are not ODDS_ABSENT in `places`. */
static int matching(const enumeration *all, const size_t *places, const int64_t *amounts,
                    bool whole)
{
    int count = 0;
    for (int i = 0; i < all->count; i++) {
        bool same = true;
        for (int part = 0; part < PARTS; part++)
            if (whole || places[part] != ODDS_ABSENT)
                same = same && all->totals[i][part] ==
                                   (places[part] != ODDS_ABSENT ? amounts[places[part]] : 0);
        count += same;
    }
    return count;
}

static void expect_counted(odds_ctx *ctx, const char *why, const odds_result *result,
                           size_t outcome, int ways, int of)
{
    if (ways == 0)
        test_fail("%s: an impossible outcome", why);
    if (result->simulated) {
        expect_near_count(why, (double)result->counts.times[outcome],
                          (double)result->counts.trials * ways / of);
        return;
    }
    char want[32];
    odds_chance got = {0};
    int divisor = ways;
    while (ways % divisor != 0 || of % divisor != 0)
        divisor--;
    snprintf(want, sizeof want, ways == of ? "1" : "%d/%d", ways / divisor, of / divisor);
    odds_dist_chance(result->dist, result->dist->values[outcome], result->dist->values[outcome],
                     &got);
    expect_chance(ctx, why, &got, want);
    odds_chance_clear(&got);
}

static void expect_joint(odds_ctx *ctx, const char *why, odds_report *report,
                         const enumeration *all)
{
    const odds_joint *joint = report->results[0]->joint;
    assert_non_null(joint);
    assert_int_equal(joint->part_count, report->result_count);
    size_t places[PARTS];
    for (int part = 0; part < PARTS; part++) {
        size_t alone[PARTS] = {ODDS_ABSENT, ODDS_ABSENT, ODDS_ABSENT, ODDS_ABSENT};
        places[part] = ODDS_ABSENT;
        alone[part] = 0;
        for (size_t i = 0; i < joint->part_count; i++)
            places[part] = strcmp(joint->parts[i], part_names[part]) == 0 ? i : places[part];
        const odds_result *margin =
            places[part] != ODDS_ABSENT ? joint->results[places[part]] : NULL;
        for (size_t i = 0; margin != NULL && i < margin->dist->count; i++)
            expect_counted(ctx, why, margin, i,
                           matching(all, alone, &margin->dist->values[i], false), all->count);
    }
    for (size_t i = 0; i < joint->whole.dist->count; i++)
        expect_counted(ctx, why, &joint->whole, i,
                       matching(all, places, joint->values + i * joint->part_count, true),
                       all->count);
    odds_report_free(report);
}

static void joints_match_enumeration(void **state)
{
    static const struct {
        const char *program, *dice; /* The dice are A or B, or in small letters if taken away. */
        bool deck;
    } rows[] = {
        {"output 3dA + dB", "AAAB", false},
        {"output 2dA - 2dB", "AAbb", false},
        {"roll X: 2dA roll Y: dB output X - Y", "AAb", false},
        {"roll each R: 2dA + 2dB output R + 0", "AABB", false},
        {"roll each R: [pool 2dA and dB] T: 0 loop X over R { T: T + X } output T", "AAB", false},
        {"function: f X:n Y:s { result: X - Y } output [f dA, 2dB]", "Abb", false},
        {"function: f N { if N = 0 { result: dB } roll X: dA result: X + [f N - 1] } output [f 3]",
         "AAAB", false},
        {"output d{2}dA + -1dB", "AAb", false},
        {"roll R: 2dA output R.a * \"a\" + R.b * \"b\" + R.c * \"c\" + (R - R.a * \"a\" - R.b * "
         "\"b\" - R.c * \"c\")",
         "AA", false},
        {"output [draw 2 from A]", "AA", true},
        {"draw X from A draw Y from A output X + Y", "AA", true},
    };
    odds_ctx *ctx = *state;
    uint64_t seed = 14;
    for (size_t turn = 0; turn < 8 * ODDS_COUNT(rows); turn++) {
        char text[4096] = "";
        test_die a = random_die(&seed, "A", text), b = random_die(&seed, "B", text);
        const char *letters = rows[turn % ODDS_COUNT(rows)].dice;
        const test_die *dice[DICE];
        int signs[DICE], count = (int)strlen(letters);
        for (int i = 0; i < count; i++) {
            dice[i] = letters[i] == 'A' ? &a : &b;
            signs[i] = letters[i] == 'b' ? -1 : 1;
        }
        enumeration all;
        enumerate(dice, signs, count, rows[turn % ODDS_COUNT(rows)].deck, &all);
        append(text, "%s", rows[turn % ODDS_COUNT(rows)].program);
        expect_joint(ctx, text, run(ctx, text), &all);
        expect_joint(ctx, text, run_plainly(ctx, text), &all);
        if (!ctx->fractions)
            expect_joint(ctx, text, simulate(ctx, text, 2000), &all);
    }
}

static void parts_and_tests(void **state)
{
    static const known_answer rows[] = {
        {"a part of a die", COIN "output (2dC).hit output 2dC.hit output -C.miss",
         "0:1 1:2 2:1;0:1 1:2 2:1;-1:1 0:1;"},
        {"the die has the part, not its faces", "output d{\"a\", 2 * \"a\", 0}.a", "0:1 1:1 2:1;"},
        {"a count takes every symbol of a face",
         "output [count {\"a\", \"b\"} in d{2 * \"a\" + \"b\", \"c\"}]", "0:1 3:1;"},
        {"a count of a number takes equal faces",
         "output [count 0 in 2d{\"a\", 0}] output [d{\"a\", 0} contains \"a\"]",
         "0:1 1:2 2:1;0:1 1:1;"},
        {"fallen dice", COIN "roll each R: 2dC output R.hit output R = \"miss\"",
         "0:1 1:2 2:1;0:1 1:2 2:1;"},
        {"symbols cancel",
         "output \"a\" + 3 - \"a\" output \"a\" + \"b\" = \"b\" + \"a\" output \"a\" != 2 * \"a\"",
         "3;1;1;"},
        {"letter case and spaces",
         "X: \"Critical hit\" + \"c2\" output X.critical_hit + X.\"critical HIT\" + X.Critical_Hit "
         "+ X.c2",
         "4;"},
        {"a die decides how many", COIN "output ((d2)dC).hit output (d2 * C).hit",
         "0:3 1:4 2:1;0:2 1:1 2:1;"},
        {"reroll a symbol", COIN "output [reroll C on \"miss\"].hit", "0:1 1:3;"},
        {"unread symbols still tell outcomes apart in a list",
         "D: d{\"a\", \"b\", \"c\"} output (d{D}).a", "0:2 1:1;"},
        {"a part that can only be 0", COIN "N: 0 output NdC", "0;0;"},
        {"columns", "roll X: d2 output X, 0, X > 1", "1:1 2:1;0;0:1 1:1;"},
        {"a choice of symbols", "input R: \"long\" from {\"short\", \"long\"} output R = \"long\"",
         "1;"},
        {"best play for one part",
         "function: f { choose X from {\"a\", 2 * \"b\"} for most \"a\" result: X + \"b\" } output "
         "[f].b",
         "1;"},
    };
    expect_answers(*state, rows, ODDS_COUNT(rows));
}

static void decks_and_rerolls(void **state)
{
    static const char *const pairs[][2] = {
        {"output #[{1, 2, 2, 3} without {2, 4, 1, 1}] * 10 + [{1, 2, 2} without 2]", "output 23"},
        {"D: {1, 1, 2} draw A from D draw B from D output 10 * A + B + 100 * #D",
         "output d{111, 112, 121}"},
        {"roll each R: 3d4 roll each R: [reroll R on {1, 2}] output 1@R",
         "output 1@3d[reroll d4 on {1, 2}]"},
        {"roll X: d6 output [reroll X on 1]", "output [reroll d6 on 1]"},
        {"roll each R: [pool d2 and d4] output 2@[reroll R on 1]",
         "output [lowest of [reroll d2 on 1] and [reroll d4 on 1]]"},
        {"roll each R: [pool d2 and d3] loop N over {1, 2} { roll each R: [reroll R on N] } output "
         "R + 0",
         "function: f D:d { roll X: [reroll D on 1] if X = 2 { result: D } result: X } output [f "
         "d2] + [f d3]"},
        {"set \"explode depth\" to 2 roll each R: [pool d2 and d3] output 1@[explode R]",
         "set \"explode depth\" to 2 output [highest of [explode d2] and [explode d3]]"},
        {COIN "roll each R: 2dC + d{\"hit\", \"miss\":2} output [reroll R on \"miss\"].hit",
         "output 2d(d4 > 1) + (d9 > 4)"},
    };
    for (size_t i = 0; i < ODDS_COUNT(pairs); i++) {
        odds_report *got = run(*state, pairs[i][0]), *want = run(*state, pairs[i][1]);
        expect_same_results(pairs[i][0], got, want);
        odds_report_free(got);
        if (!((odds_ctx *)*state)->fractions) {
            got = simulate(*state, pairs[i][0], 2000);
            expect_estimate(pairs[i][0], got->results[0], want->results[0]);
            odds_report_free(got);
        }
        odds_report_free(want);
    }
}

static void write_cards(char *text, int count)
{
    append(text, "CARDS: {");
    for (int i = 1; i <= count; i++)
        append(text, "\"c%d\", ", i);
    append(text, "}\n");
}

static void forty_symbols_have_room(void **state)
{
    static const struct {
        const char *program;
        size_t outcomes;
    } rows[] = {{"output dCARDS", 40},
                {"output 2dCARDS", 820},
                {"output [draw 2 from CARDS]", 780},
                {"output 1000000 * (CARDS + dCARDS)", 40}};
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        char text[4096] = "";
        write_cards(text, 40);
        append(text, "%s", rows[i].program);
        odds_report *report = run(*state, text);
        assert_int_equal(report->result_count, 40);
        assert_int_equal(report->results[0]->joint->whole.dist->count, rows[i].outcomes);
        odds_report_free(report);
    }
}

/* With all forty symbols kept, this roll would have more than 1e20 outcomes. */
static void unread_parts_cost_nothing(void **state)
{
    char text[4096] = "";
    write_cards(text, 40);
    append(
        text,
        "function: same X { result: X } roll R: [same 40dCARDS] output R.c1 + [count \"c2\" in R]");
    odds_report *got = run(*state, text), *want = run(*state, "output 40d(d20 = 1)");
    expect_same_results(text, got, want);
    odds_report_free(got);
    odds_report_free(want);
}

static void mistakes(void **state)
{
    static const char *const rows[][2] = {
        {COIN "output 3dC >= 2", "\"hit\", \"miss\""},
        {COIN "output 3dCkh1", "\"hit\", \"miss\""},
        {COIN "output C * C", "\"hit\", \"miss\""},
        {COIN "output (C / 2).hit", "\"hit\", \"miss\""},
        {COIN "output Cd6", "\"hit\", \"miss\""},
        {COIN "output 1@2dC", "\"hit\", \"miss\""},
        {COIN "output [explode C]", "\"hit\", \"miss\""},
        {COIN "output [highest of C and 1]", "\"hit\", \"miss\""},
        {COIN "output C, 1", "\"hit\", \"miss\""},
        {COIN "roll each R: 9dC output R > 0", "symbol"},
        {COIN "function: f X:n { result: X } output 1@2d[f C]", "symbol"},
        {COIN "function: f X:n { result: X } output [f C] < 1", "symbol"},
        {"output {\"a\"..3}", "\"a\""},
        {COIN "output C.hti", "\"hti\""},
        {COIN "output [count \"his\" in C]", "\"his\""},
        {COIN "roll X: C output X = \"mis\"", "\"mis\""},
        {COIN "output [reroll C on {\"miss\", \"blank\"}].hit", "\"blank\""},
        {COIN "output C bands {0: \"low\"}", "several parts"},
        {COIN "output C.hit, C.miss", "each mention is a new roll"},
        {COIN "P: 3dC output P.hit > 0 & P.miss > 0", "each mention is a new roll"},
        {"function: f { choose X from {1, 2} for most result: X * \"a\" } output [f].a",
         "must name"},
        {"output \"\"", "needs a name"},
        {"D: {1} draw A from D draw B from D output A", "no card to draw"},
        {"D: d6 draw A from D output A", "from a sequence"},
        {"roll each R: [draw 2 from {1..3}] output [reroll R on 1]", "a card"},
        {"roll each R: 2d4 P: [reroll R on 1] roll each R: P output [reroll R on 2]", "not known"},
    };
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < 2 * ODDS_COUNT(rows); i++) {
        odds_ctx_set_simulation(ctx, i % 2 * 100, 1);
        expect_refusal(ctx, rows[i / 2][0], ODDS_ERR_INPUT, i % 2 ? "" : rows[i / 2][1]);
    }
    odds_ctx_set_simulation(ctx, 0, 0);
    expect_refusal(ctx, "output \"a\" * 2^40 * 2^40", ODDS_ERR_OVERFLOW, "too large");
    expect_refusal(ctx, "output 9222272525226999807 + \"a\"", ODDS_ERR_OVERFLOW, "too large");
    expect_refusal(ctx, "output 2^62 + \"a\"", ODDS_ERR_OVERFLOW, "too large");
}

static void fixes_run(void **state)
{
    static const char *const rows[][2] = {
        {COIN "output 2dC >= 2", "0:3 1:1;"},
        {COIN "output C.hti", "0:1 1:1;"},
        {COIN "P: 2dC output P.hit > 0 & P.miss > 0", "0:1 1:1;"},
        {COIN "output 2dC = \"hit\"", "0:1 1:2 2:1;"},
        {"R: {\"a\", 2 * \"a\"} output 2@R.a", "2;"},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        char mended[256];
        expect_refusal(*state, rows[i][0], ODDS_ERR_INPUT, "");
        assert_non_null(odds_error_fix(*state, 0, ODDS_FIX_SOURCE));
        snprintf(mended, sizeof mended, "%s", odds_error_fix(*state, 0, ODDS_FIX_SOURCE));
        expect_answers(*state, &(known_answer){mended, mended, rows[i][1]}, 1);
    }
}

static void the_limit_on_symbols(void **state)
{
    static char text[16 * ODDS_MAX_SYMBOLS];
    int length = snprintf(text, sizeof text, "output 0");
    for (int i = 0; i < ODDS_MAX_SYMBOLS; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, " + \"c%d\"", i);
    odds_report_free(run(*state, text));
    snprintf(text + length, sizeof text - (size_t)length, " + \"more\"");
    expect_refusal(*state, text, ODDS_ERR_LIMIT, "symbols");
}

static void threads_do_not_change_a_simulation(void **state)
{
    const char *text = "roll X: d6 roll Y: d{X * \"a\", X * \"b\" + 1, \"c\"} output Y";
    odds_ctx_set_threads(*state, 1);
    odds_report *one = simulate(*state, text, 50000);
    odds_ctx_set_threads(*state, 3);
    odds_report *three = simulate(*state, text, 50000);
    const odds_counts *a = &one->results[0]->joint->whole.counts,
                      *b = &three->results[0]->joint->whole.counts;
    assert_int_equal(a->count, b->count);
    assert_memory_equal(a->times, b->times, a->count * sizeof *a->times);
    odds_report_free(one);
    odds_report_free(three);
}

static void any_allocation_may_fail(void **state)
{
    static const char *const programs[] = {
        COIN "output 2dC - (d2)dC + [draw 1 from {\"x\", 1}] output (2dC).hit, d2",
        "D: {\"a\", 1} draw X from D roll each R: [pool d2 and d3] output X + [reroll R on 1] + "
        "[{1, 2} without {1, 3}]",
    };
    for (size_t i = 0; i < ODDS_COUNT(programs); i++)
        expect_clean_failures(*state, programs[i], run_and_free, programs[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(joints_match_enumeration),
        TEST_BOTH(parts_and_tests),
        TEST_BOTH(decks_and_rerolls),
        TEST_BOTH(forty_symbols_have_room),
        TEST_BOTH(unread_parts_cost_nothing),
        TEST_DOUBLES(mistakes),
        TEST_DOUBLES(fixes_run),
        TEST_DOUBLES(the_limit_on_symbols),
        TEST_DOUBLES(threads_do_not_change_a_simulation),
        TEST_BOTH(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

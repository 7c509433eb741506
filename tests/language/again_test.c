/* Rerolling some dice, and exploding on given faces, against a count of every roll. */
#include "language/run.h"

#define SIDES 4
#define DICE 3
#define DEPTH 2
#define TOTALS 2000
#define TEXT_BYTES 4096

/* A face's units are the symbol a, its tens b and its hundreds c, or else it is a plain number. */
typedef struct roll {
    int dice[DICE][SIDES];
    int faces[3], face_count; /* Those that are rolled again, in order. */
    int most;
} roll;

static void append(char *text, const char *format, ...) ODDS_PRINTF(2);

static void append(char *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = strlen(text);
    vsnprintf(text + length, TEXT_BYTES - length, format, arguments);
    va_end(arguments);
}

static void append_faces(char *text, const int *faces, int count, bool symbols)
{
    for (int i = 0; i < count; i++) {
        append(text, i == 0 ? "{" : ", ");
        if (symbols)
            append(text, "%d * \"a\" + %d * \"b\" + %d * \"c\"", faces[i] % 10, faces[i] / 10 % 10,
                   faces[i] / 100);
        else
            append(text, "%d", faces[i]);
    }
    append(text, "}");
}

/* Each digit of `way` is the side that one roll shows. */
static int next_side(int *way)
{
    int side = *way % SIDES;
    *way /= SIDES;
    return side;
}

static int total_after_rerolls(const roll *r, int way)
{
    int first[DICE], total = 0, left = r->most;
    for (int die = 0; die < DICE; die++)
        total += first[die] = r->dice[die][next_side(&way)];
    for (int face = 0; face < r->face_count; face++)
        for (int die = 0; die < DICE; die++)
            if (first[die] == r->faces[face] && left-- > 0)
                total += r->dice[die][next_side(&way)] - first[die];
    return total;
}

static int total_after_explosions(const roll *r, int way)
{
    int total = 0;
    for (int die = 0; die < DICE; die++) {
        bool again = true;
        for (int level = 0; level <= DEPTH; level++) {
            int shown = r->dice[die][next_side(&way)];
            total += again ? shown : 0;
            bool listed = false;
            for (int face = 0; face < r->face_count; face++)
                listed = listed || shown == r->faces[face];
            again = again && listed;
        }
    }
    return total;
}

static odds_report *count_every_roll(odds_ctx *ctx, const roll *r, int (*total)(const roll *, int))
{
    int counts[TOTALS] = {0};
    for (int way = 0; way < 1 << 2 * DICE * (DEPTH + 1); way++)
        counts[total(r, way)]++;
    char text[TEXT_BYTES] = "output d{";
    for (int i = 0; i < TOTALS; i++)
        if (counts[i] > 0)
            append(text, "%d:%d, ", i, counts[i]);
    append(text, "}");
    return run(ctx, text);
}

/* The statements leave the total in T. They may use the dice A, B and C, and the list FACES. */
static void expect_as_counted(odds_ctx *ctx, const roll *r, const char *statements,
                              const odds_report *want)
{
    for (int symbols = 0; symbols < 2; symbols++) {
        char text[TEXT_BYTES] = "";
        append(text, "set \"explode depth\" to %d MOST: %d FACES: ", DEPTH, r->most);
        append_faces(text, r->faces, r->face_count, symbols);
        for (int die = 0; die < DICE; die++) {
            append(text, " %c: d", 'A' + die);
            append_faces(text, r->dice[die], SIDES, symbols);
        }
        append(text, " %s output %s", statements, symbols ? "T.a + 10 * T.b + 100 * T.c" : "T");
        for (int way = 0; way < (ctx->fractions ? 2 : 3); way++) {
            odds_report *got =
                way == 2 ? simulate(ctx, text, 4000) : (way ? run_plainly : run)(ctx, text);
            if (way == 2)
                expect_estimate(text, got->results[0], want->results[0]);
            else
                expect_same_results(text, got, want);
            odds_report_free(got);
        }
    }
}

#define LIKE(...)                                                                                  \
    {                                                                                              \
        {__VA_ARGS__}, {__VA_ARGS__},                                                              \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

static const roll rolls[] = {
    {LIKE(0, 0, 1, 10), {0}, 1, 1},
    {LIKE(0, 1, 11, 100), {1, 0}, 2, 2},
    {LIKE(0, 1, 11, 100), {0, 100, 1}, 3, 1},
    {LIKE(1, 1, 10, 10), {10, 1}, 2, 2}, /* Every face is listed. */
    {LIKE(0, 1, 10, 100), {10, 11}, 2, 5},
    {LIKE(0, 1, 10, 100), {1}, 1, 0},
    {LIKE(0, 1, 10, 100), {1}, 1, -1},
    {{{0, 1, 1, 100}, {0, 0, 1, 10}, {0, 0, 1, 10}}, {1, 0}, 2, 2},
};

static bool has_like_dice(const roll *r)
{
    return memcmp(r->dice[0], r->dice[1], sizeof r->dice[0]) == 0;
}

static void rerolls_of_some_dice_match_a_count(void **state)
{
    for (const roll *r = rolls; r < rolls + ODDS_COUNT(rolls); r++) {
        odds_report *want = count_every_roll(*state, r, total_after_rerolls);
        expect_as_counted(*state, r,
                          "roll each R: [pool A and [pool B and C]] "
                          "roll T: [reroll up to MOST of R on only FACES]",
                          want);
        if (has_like_dice(r))
            expect_as_counted(*state, r, "roll T: [reroll up to MOST of 3dA on only FACES]", want);
        odds_report_free(want);
    }
}

static void explosions_match_a_count(void **state)
{
    for (const roll *r = rolls; r < rolls + ODDS_COUNT(rolls); r++) {
        odds_report *want = count_every_roll(*state, r, total_after_explosions);
        expect_as_counted(
            *state, r, "roll each R: [pool A and [pool B and C]] roll T: [explode R on only FACES]",
            want);
        if (has_like_dice(r))
            expect_as_counted(*state, r, "roll T: 3d[explode A on only FACES]", want);
        odds_report_free(want);
    }
}

#define RED "RED: d{\"sword\":2, \"star\", \"star\" + \"sword\", \"blank\":2} "

static void endless_explosions_have_their_means(void **state)
{
    static const struct {
        const char *program;
        double mean; /* That of one roll, over the chance that it is the last. */
    } rows[] = {
        {"output [explode d6 on {5, 6}]", 3.5 * 6 / 4},
        {"output [explode d10 on 1]", 5.5 * 10 / 9},
        {"output [explode d{0, 1, 2} on 0]", 1.5},
        {RED "output (3d[explode RED on \"star\"]).sword", 3 * 0.5 * 6 / 4},
        {RED "output [explode RED on only \"star\"].sword", 0.5 * 6 / 5},
        {RED "roll each R: 2dRED output [explode R on \"star\"].sword", 2 * 0.5 * 6 / 4},
    };
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_report *report = run(ctx, rows[i].program);
        assert_true(fabs(odds_result_mean(report, 0) - rows[i].mean) < 1e-12);
        assert_true(report->results[0]->dist->cut < 1e-15);
        if (!ctx->fractions) {
            odds_report *trials = simulate(ctx, rows[i].program, 4000);
            expect_estimate(rows[i].program, trials->results[0], report->results[0]);
            odds_report_free(trials);
        }
        odds_report_free(report);
    }
}

static void the_rest_of_the_rules(void **state)
{
    static const known_answer rows[] = {
        {"a symbol that is never alone stands for the faces that have it",
         "output [reroll d{\"hit\" + \"surge\", \"miss\"} on \"surge\"].hit", "0:3 1:1;"},
        {"dice stay apart for a second reroll",
         "roll each R: 2d2 roll each R: [reroll up to 1 of R on 1] "
         "output [lowest 1 of [reroll up to 1 of R on 1]]",
         "1:5 2:11;"},
        {"a symbol that only explodes is dropped",
         "set \"explode depth\" to 1 output [explode d{\"a\", \"b\"} on \"a\"].b", "0:1 1:3;"},
        {"it outlasts one explosion if another goes by it",
         "set \"explode depth\" to 1 D: [explode d{\"a\", \"b\"} on \"a\"] "
         "output [explode D on only 2 * \"a\"].b",
         "0:1 1:15;"},
        {"or if a reroll does, even one that stands above",
         "function: again D:d { result: [reroll D on only 2 * \"a\"] } set \"explode depth\" to 1 "
         "output [again [explode d{\"a\", \"b\"} on \"a\"]].b",
         "0:1 1:15;"},
        {"the limit may be rolled", "output [reroll up to d2 - 1 of d2 on 1]", "1:3 2:5;"},
        {"what cannot be rerolled is added",
         "output [reroll up to 1 of d{\"a\", 0} + \"a\" on 0].a", "1:1 2:3;"},
        {"the user's own function wins, even from below",
         "function: f { roll X: d2 result: [explode X on 2] } "
         "function: explode X:n on N:n { result: 7 } output [f]",
         "7;"},
    };
    expect_answers(*state, rows, ODDS_COUNT(rows));
    static const char *const refused[][2] = {
        {"output [explode d2 on {1, 2}]", "for ever"},
        {"output [reroll up to 1 of [pool d4 and d6] on 1]", "must have fallen"},
        {"output [reroll up to 1 of [draw 2 from {1..4}] on 1]", "cards"},
        {"roll each R: 2d4 output [reroll up to d2 of R on 1]", "this is a die"},
        {"roll each R: 2d{\"a\", 0} output [reroll up to \"a\" of R on 0].a", "symbol"},
    };
    for (size_t i = 0; i < ODDS_COUNT(refused); i++)
        expect_refusal(*state, refused[i][0], ODDS_ERR_INPUT, refused[i][1]);
}

static void any_allocation_may_fail(void **state)
{
    static const char *const programs[] = {
        "output [reroll up to 1 of 2d{\"a\", \"b\", 0} on {0, \"b\"}].a",
        "set \"explode depth\" to 2 roll each R: 2d3 output [reroll up to 1 of R on 1] + "
        "[explode R on {1, 2}]",
    };
    for (size_t i = 0; i < ODDS_COUNT(programs); i++)
        expect_clean_failures(*state, programs[i], run_and_free, programs[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(rerolls_of_some_dice_match_a_count),
        TEST_BOTH(explosions_match_a_count),
        TEST_BOTH(endless_explosions_have_their_means),
        TEST_BOTH(the_rest_of_the_rules),
        TEST_BOTH(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

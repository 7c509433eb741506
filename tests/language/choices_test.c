/* Best play: known answers, the table of choices, games with no answer, and small generated games
 * against trying every strategy. */
#include "language/run.h"

#define KEEP_OR_REROLL "roll X: d6 choose AGAIN from {0, 1} for most if AGAIN { roll X: d6 } "
#define PUSH_YOUR_LUCK(limit)                                                                      \
    "function: pot N:n { " limit " choose STOP from {0, 1} for most if STOP { result: N } "        \
    "roll X: d6 if X = 1 { result: 0 } result: [pot N + X] } output [pot 0]"
#define TWO_THROWS(dice)                                                                           \
    "roll each R: " dice "d6 choose some KEPT from R for most "                                    \
    "roll each R: [pool KEPT and (" dice " - #KEPT)d6] "

static void the_best_option_is_taken(void **state)
{
    static const known_answer rows[] = {
        {"a choice sees only the dice that have fallen", KEEP_OR_REROLL "output X",
         "1:1 2:1 3:1 4:3 5:3 6:3;"},
        {"later outputs follow the same play", KEEP_OR_REROLL "output X output AGAIN",
         "1:1 2:1 3:1 4:3 5:3 6:3;0:1 1:1;"},
        {"of equal items the first wins", "choose X from {3, 1, 2} for most output 0 output X",
         "0;3;"},
        {"for least", "function: f N:n { choose X from {N, 3} for least result: X } output [f d4]",
         "1:1 2:1 3:2;"},
        {"with no dice, the result is a number",
         "function: f { choose X from {1, 5, 2} for most result: X } if [f] = 5 { output 1 }",
         "1;"},
        {"an opponent answers",
         "function: f { choose A from {1, 2} for most choose B from {0, 1} for least "
         "result: (2 * A - 1 + B)@{9, 2, 4, 5} } output [f]",
         "4;"},
        {"a selection keeps its order",
         "choose some K from {2, -1, 5, 2} for most output K + 0 output 2@K", "9;5;"},
        {"a call chooses for its own result",
         "function: f { choose X from {1, 2} for most result: X } "
         "function: g { roll R: d2 result: R - [f] } output [g]",
         "-1:1 0:1;"},
        {"a cycle: shoot safely, or risk a reply",
         "function: f { choose BOLD from {0, 1} for most roll X: d6 "
         "if X > 5 - BOLD { result: 1 } if X <= 1 + 2 * BOLD { result: 0 } result: [f] } output "
         "[f]",
         "0:1 1:1;"},
        {"each call has its own surroundings",
         "function: f N:n { roll X: d3 choose A from {0, 1} for most if A { roll X: dS } "
         "choose B from {N, X} for most result: B } loop S over {1, 5} { output [f 0] output [f 0] "
         "}",
         "1:1 2:1 3:1;1:1 2:1 3:1;1:2 2:2 3:7 4:2 5:2;1:2 2:2 3:7 4:2 5:2;"},
    };
    expect_answers(*state, rows, ODDS_COUNT(rows));
}

static void means_match_known_figures(void **state)
{
    static const struct {
        const char *why, *program;
        double mean;
    } rows[] = {
        {"each die is kept on 4 or more", TWO_THROWS("3") "output R + 0", 12.75},
        {"hold at 20", PUSH_YOUR_LUCK("if N >= 60 { result: N }"), 8.141794893727031},
        {"the same with no end of states", PUSH_YOUR_LUCK(""), 8.141794893727031},
        {"a score added after the call: 1 + V / 2 = V beats 1",
         "function: f { choose GO from {0, 1} for most if !GO { result: 1 } roll X: d2 "
         "if X = 1 { result: 1 } result: 1 + [f] } output [f]",
         2},
        {"a prize that lies deep",
         "function: f N:n { if N = 100 { result: 50 } choose GO from {0, 1} for most "
         "if !GO { result: 9 } result: 0 + [f N + 1] } output [f 0]",
         50},
        {"a prize that lies far",
         "function: f N:n { if N = 20000 { result: 50 } choose GO from {0, 1} for most "
         "if !GO { result: 9 } result: [f N + 1] } output [f 0]",
         50},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_report *report = run(*state, rows[i].program);
        if (fabs(odds_result_mean(report, 0) - rows[i].mean) > 1e-10)
            test_fail("%s: mean %.12f", rows[i].why, odds_result_mean(report, 0));
        odds_report_free(report);
    }
}

static const char *cell_text(const odds_table *table, size_t row, const char *key)
{
    for (size_t column = 0; column < table->column_count; column++)
        if (strcmp(table->columns[column].key, key) == 0)
            return table->cells[row * table->column_count + column].text;
    test_fail("no column %s", key);
}

static void the_play_is_shown_in_ranges(void **state)
{
    odds_report *report = run(*state, KEEP_OR_REROLL "output X");
    const odds_table *table = report->tables[0];
    assert_string_equal(table->key, "choices");
    assert_int_equal(table->row_count, 2);
    assert_string_equal(cell_text(table, 0, "situation"), "X 3 or less");
    assert_string_equal(cell_text(table, 0, "best"), "AGAIN");
    assert_string_equal(cell_text(table, 1, "situation"), "X 4 or more");
    assert_string_equal(cell_text(table, 1, "best"), "not AGAIN");
    const odds_cell *costs = &table->cells[table->column_count - 2];
    assert_true(fabs(costs[0].number - 0.5) < 1e-12 && fabs(costs[1].number - 2.5) < 1e-12);
    odds_report_free(report);
}

static void simulation_follows_the_same_play(void **state)
{
    static const char *const programs[] = {
        KEEP_OR_REROLL "output X output AGAIN",
        TWO_THROWS("3") "output R + 0 output #KEPT",
        PUSH_YOUR_LUCK("if N >= 30 { result: N }"),
    };
    for (size_t i = 0; i < ODDS_COUNT(programs); i++) {
        odds_report *want = run(*state, programs[i]), *got = simulate(*state, programs[i], 20000);
        for (size_t result = 0; result < want->result_count; result++)
            expect_estimate(programs[i], got->results[result], want->results[result]);
        assert_int_equal(got->tables[0]->row_count, want->tables[0]->row_count);
        odds_report_free(got);
        odds_report_free(want);
    }
}

static void games_with_no_answer_are_refused(void **state)
{
    static const struct {
        const char *program, *words;
        odds_status status;
    } rows[] = {
        {"choose X from {} for most output X", "nothing to choose", ODDS_ERR_INPUT},
        {"choose X from d6 for most output X", "yet to fall", ODDS_ERR_INPUT},
        {"choose X from {1, 2} for most", "needs one output", ODDS_ERR_INPUT},
        {"choose X from {1, 2} for most roll R: d2 if R = X { output X }", "needs one output",
         ODDS_ERR_INPUT},
        {"function: f { choose X from {1, 2} for most roll R: d2 if R = X { result: d{} } "
         "result: X } output [f]",
         "give no result", ODDS_ERR_INPUT},
        {"function: f { choose X from {0, 1} for most if X { result: [f] } result: 1 } output [f]",
         "never has to stop", ODDS_ERR_INPUT},
        {"function: f { choose X from {0, 1} for most if X { result: 1 + [f] } result: 1 } "
         "output [f]",
         "grow without end", ODDS_ERR_LIMIT},
        {"choose some K from {1..21} for most output 1", "limit of 1000000 options",
         ODDS_ERR_LIMIT},
        {"choose some K from {1:101} for most output 1", "limit of 100 items", ODDS_ERR_LIMIT},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++)
        expect_refusal(*state, rows[i].program, rows[i].status, rows[i].words);
}

static void a_game_past_a_limit_is_not_sent_to_simulation(void **state)
{
    odds_ctx_set_memory_limit(*state, 4 << 20);
    expect_refusal(
        *state,
        "function: f A:n B:n { choose M from {0, 1} for most if M | A > 9000 { result: A + B } "
        "roll X: d9 result: [f A + 1, B + X] } output [f 0, 0]",
        ODDS_ERR_MEMORY, "memory limit");
    assert_string_equal(odds_error_fix(*state, 0, ODDS_FIX_OPTION), "memory-limit");
    assert_null(odds_error_fix(*state, 1, ODDS_FIX_OPTION));
}

enum {
    PLACES = 5,
    OPTIONS = 2,
    FACES = 3,
    TURNS = 300
};

/* At each place a player picks an option, and a die then says where that leads: to a place, from 1,
 * or out of the game with a score, as minus that score. */
typedef struct board {
    bool most[PLACES];
    int64_t leads[PLACES][OPTIONS][FACES];
} board;

/* Bit k of `strategy` is the option at place k. */
static double mean_under(const board *b, unsigned strategy)
{
    double at[PLACES] = {1}, mean = 0;
    for (int turn = 0; turn < TURNS * PLACES; turn++) {
        int place = turn % PLACES;
        double each = at[place] / FACES;
        at[place] = 0;
        for (int face = 0; face < FACES; face++) {
            int64_t to = b->leads[place][strategy >> place & 1][face];
            *(to > 0 ? &at[to - 1] : &mean) += to > 0 ? each : each * (double)-to;
        }
    }
    return mean;
}

static double best_of_all_strategies(const board *b)
{
    unsigned mine = 0;
    for (unsigned place = 0; place < PLACES; place++)
        mine |= (unsigned)b->most[place] << place;
    double best = -INFINITY;
    for (unsigned first = 0; first < 1U << PLACES; first++) {
        double worst = INFINITY;
        for (unsigned second = 0; (first & ~mine) == 0 && second < 1U << PLACES; second++)
            if ((second & mine) == 0)
                worst = fmin(worst, mean_under(b, first | second));
        best = (first & ~mine) == 0 ? fmax(best, worst) : best;
    }
    return best;
}

static void generated_games_match_trying_every_strategy(void **state)
{
    odds_ctx *ctx = *state;
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        board b = {0};
        odds_text text = {0};
        EXPECT_OK(ctx, odds_text_format(ctx, &text, "function: f P:n { if P <= 0 { result: -P } "));
        for (int place = 0; place < PLACES; place++) {
            b.most[place] = round % 2 == 0 || test_random(&seed, 0, 1);
            EXPECT_OK(ctx,
                      odds_text_format(ctx, &text,
                                       "if P = %d { choose O from {0, 1} for %s roll X: d%d "
                                       "result: [f (O * %d + X)@{",
                                       place + 1, b.most[place] ? "most" : "least", FACES, FACES));
            for (int i = 0; i < OPTIONS * FACES; i++) {
                /* One face always ends the game, so that no play goes on for ever. */
                int64_t to = b.leads[place][i / FACES][i % FACES] =
                    test_random(&seed, i % FACES == 0 ? -9 : -1, i % FACES == 0 ? 0 : PLACES);
                EXPECT_OK(ctx, odds_text_format(ctx, &text, "%s%d", i > 0 ? ", " : "", (int)to));
            }
            EXPECT_OK(ctx, odds_text_format(ctx, &text, "}] } "));
        }
        EXPECT_OK(ctx, odds_text_format(ctx, &text, "result: 0 } output [f 1]"));
        odds_report *report = run(ctx, text.bytes);
        if (fabs(odds_result_mean(report, 0) - best_of_all_strategies(&b)) > 1e-10)
            test_fail("%s: %.12f, expected %.12f", text.bytes, odds_result_mean(report, 0),
                      best_of_all_strategies(&b));
        odds_report_free(report);
        odds_text_free(ctx, &text);
    }
}

/* The second game finds the moves of the first, and plain enumeration does without. */
static void known_moves_change_nothing(void **state)
{
    const char *program = "function: play N:n { if N = 0 { result: 0 } " TWO_THROWS(
        "3") "choose F from {1, N + 1} "
             "for most result: F * (R = F) + [play N - 1] } loop N over {1..3} { output [play N] }";
    expect_plain_results(*state, program);
}

static void failures_leak_nothing(void **state)
{
    static const char *const programs[] = {
        "roll each R: 2d2 choose some K from R for most roll X: d2 output K + X",
        "function: f N:n { roll X: d2 choose A from {0, 1} for most if A { roll X: d2 } "
        "choose B from {0, 1} for least if X = 1 + 2 * B { result: [f N] } result: X + N } output "
        "[f 0] "
        "output [f 1]",
        "function: g S:s { result: #S } function: f N:n S:s { if N = 0 { result: d2 + #S } "
        "choose A from S for most roll X: d2 loop I over S { X: X + [g {S, I}] } "
        "result: [f N - 1, [sort {A, X}]] } output [f 3, {1, 2}]",
    };
    for (size_t i = 0; i < ODDS_COUNT(programs); i++)
        expect_clean_failures(*state, programs[i], run_and_free, programs[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(the_best_option_is_taken),
        TEST_DOUBLES(means_match_known_figures),
        TEST_BOTH(the_play_is_shown_in_ranges),
        TEST_DOUBLES(simulation_follows_the_same_play),
        TEST_DOUBLES(games_with_no_answer_are_refused),
        TEST_DOUBLES(a_game_past_a_limit_is_not_sent_to_simulation),
        TEST_BOTH(generated_games_match_trying_every_strategy),
        TEST_DOUBLES(known_moves_change_nothing),
        TEST_BOTH(failures_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

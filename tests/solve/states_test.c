/* The solver against plain play: small seeded games, every strategy, and many turns of each. */
#include "solve/states.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

#define STATES 9
#define ENDS 3
#define MOVES 3
#define TURNS 400

/* The first states are the ends, worth 0, 1 and 2. */
typedef struct game {
    odds_state_kind kinds[STATES];
    uint32_t targets[STATES][MOVES];
    uint64_t weights[STATES][MOVES];
} game;

static void build(odds_ctx *ctx, const game *g, odds_states *graph)
{
    uint32_t number = 0;
    for (size_t i = 0; i < STATES; i++)
        EXPECT_OK(ctx, odds_states_add(ctx, graph, &number));
    for (uint32_t state = 0; state < STATES; state++) {
        odds_states_open(graph, state, g->kinds[state], 0);
        odds_states_values(graph, state)[0] = state < ENDS ? state : 0;
        for (size_t move = 0; state >= ENDS && move < MOVES; move++) {
            odds_chance chance = {0};
            odds_chance_set_counts(&chance, odds_weights_of(ctx), g->weights[state][move], 12);
            EXPECT_OK(ctx, odds_states_move(ctx, graph, g->targets[state][move],
                                            g->kinds[state] == ODDS_STATE_CHANCE ? &chance : NULL));
            odds_chance_clear(&chance);
        }
        odds_states_close(ctx, graph);
    }
}

/* Where the game stands after many turns, if each player's state makes the move in `play`. */
static void play_out(const game *g, const uint32_t *play, double *at)
{
    memset(at, 0, STATES * sizeof *at);
    at[STATES - 1] = 1;
    for (int turn = 0; turn < TURNS * STATES; turn++) {
        size_t state = ENDS + (size_t)turn % (STATES - ENDS);
        const uint64_t *weights = g->weights[state];
        double here = at[state], total = (double)(weights[0] + weights[1] + weights[2]);
        at[state] = 0;
        for (size_t move = 0; move < MOVES; move++)
            at[g->targets[state][move]] += g->kinds[state] == ODDS_STATE_CHANCE
                                               ? here * (double)weights[move] / total
                                               : here * (move == play[state]);
    }
}

/* The best that the player of `kind` can be sure of, trying every move from `state` on. */
static double try_all(const game *g, uint32_t *play, odds_state_kind kind, size_t state)
{
    if (state == STATES && kind == ODDS_STATE_MOST)
        return try_all(g, play, ODDS_STATE_LEAST, 0);
    if (state == STATES) {
        double at[STATES];
        play_out(g, play, at);
        return at[1] + 2 * at[2];
    }
    double best = try_all(g, play, kind, state + 1);
    if (g->kinds[state] != kind)
        return best;
    for (play[state] = 1; play[state] < MOVES; play[state]++)
        best = (kind == ODDS_STATE_MOST ? fmax : fmin)(best, try_all(g, play, kind, state + 1));
    play[state] = 0;
    return best;
}

/* Chance always may end the game, and players move only to earlier states or to chance. */
static game random_game(uint64_t *seed)
{
    game g = {0};
    for (size_t state = 0; state < STATES; state++) {
        int64_t kind = test_random(seed, 0, 3);
        g.kinds[state] = state < ENDS ? ODDS_STATE_END
                         : kind < 2   ? ODDS_STATE_CHANCE
                         : kind == 2  ? ODDS_STATE_MOST
                                      : ODDS_STATE_LEAST;
    }
    for (size_t state = ENDS; state < STATES; state++) {
        for (size_t move = 0; move < MOVES; move++) {
            bool chance = g.kinds[state] == ODDS_STATE_CHANCE;
            uint32_t target =
                (uint32_t)test_random(seed, 0, chance && move == 0 ? ENDS - 1 : STATES - 1);
            if (!chance && target >= state && g.kinds[target] != ODDS_STATE_CHANCE)
                target = (uint32_t)state - 1;
            g.targets[state][move] = target;
            g.weights[state][move] = (uint64_t)test_random(seed, 1, 4);
        }
    }
    return g;
}

static void best_play_matches_every_strategy(void **state)
{
    odds_ctx *ctx = *state;
    uint64_t seed = 1;
    odds_states graph = {.goal_count = 1};
    for (int round = 0; round < 150; round++) {
        game g = random_game(&seed);
        build(ctx, &g, &graph);
        odds_verdict verdict;
        odds_visits visits;
        EXPECT_OK(ctx, odds_states_solve(ctx, &graph, STATES - 1, &verdict));
        assert_int_equal(verdict.flaw, ODDS_FLAW_NONE);
        EXPECT_OK(ctx, odds_states_flow(ctx, &graph, STATES - 1, &visits));
        uint32_t play[STATES] = {0};
        double want = try_all(&g, play, ODDS_STATE_MOST, 0), at[STATES];
        if (fabs(odds_states_values(&graph, STATES - 1)[0] - want) > 1e-10)
            test_fail("game %d is worth %.12f, not %.12f", round, want, graph.values[STATES - 1]);
        for (size_t i = 0; i < STATES; i++)
            play[i] = graph.states[i].best;
        play_out(&g, play, at);
        for (uint32_t end = 0; end < ENDS; end++) {
            const odds_chance *chance = odds_visits_to(&visits, &graph, end);
            assert_int_equal(chance != NULL, at[end] > 0);
            assert_true(chance == NULL || fabs(odds_chance_value(chance) - at[end]) < 1e-10);
        }
        odds_visits_free(ctx, &graph, &visits);
        odds_states_clear(ctx, &graph);
    }
    odds_states_free(ctx, &graph);
}

static void games_with_no_answer_are_told_apart(void **state)
{
    static const struct {
        odds_state_kind kind;
        uint32_t targets[MOVES];
        odds_flaw flaw;
    } rows[] = {
        {ODDS_STATE_CHANCE, {8, 8, 8}, ODDS_FLAW_ENDLESS},
        {ODDS_STATE_CHANCE, {8, 8, 0}, ODDS_FLAW_NONE},
        {ODDS_STATE_MOST, {0, 8, 1}, ODDS_FLAW_STALLS},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        uint64_t seed = 2;
        game g = random_game(&seed);
        g.kinds[STATES - 1] = rows[i].kind;
        memcpy(g.targets[STATES - 1], rows[i].targets, sizeof rows[i].targets);
        odds_states graph = {.goal_count = 1};
        odds_verdict verdict;
        build(*state, &g, &graph);
        EXPECT_OK(*state, odds_states_solve(*state, &graph, STATES - 1, &verdict));
        assert_int_equal(verdict.flaw, rows[i].flaw);
        odds_states_free(*state, &graph);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(best_play_matches_every_strategy),
        TEST_BOTH(games_with_no_answer_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

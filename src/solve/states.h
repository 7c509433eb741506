/* states.h: a graph of the states of a game, and what comes of playing it.
 *
 * From a state, either chance or a player makes the next move, or the game is at an end. The graph
 * may have cycles. Add states as they are found and give each its moves; odds_states_solve then
 * finds the best play, and odds_states_flow says how likely each end is under that play.
 *
 * Both go through the graph one strongly connected group at a time (groups.h), so a graph without
 * cycles costs one pass over its moves. Nothing is ever subtracted, so doubles keep small chances.
 */
#ifndef ODDS_STATES_H
#define ODDS_STATES_H
#include "dist/chance.h"
#include "dist/dist.h"

typedef enum odds_state_kind {
    ODDS_STATE_UNEXPLORED, /* It has been given no moves yet, and counts as an end until it is. */
    ODDS_STATE_END,
    /* One with no moves gives nothing. A move to such a state is left out of the chances. */
    ODDS_STATE_CHANCE,
    ODDS_STATE_MOST,  /* A player makes the move whose value is highest... */
    ODDS_STATE_LEAST, /* ...or lowest. Of equal moves the first wins. */
} odds_state_kind;

typedef struct odds_state {
    uint32_t first_move, move_count;
    union {
        uint32_t best;         /* Once a player's state is solved: which of its moves is made. */
        uint32_t first_weight; /* For chance: where the weights of its moves begin. */
    };
    uint8_t kind;
    uint8_t goal; /* Which of the values its player goes by. */
    bool seen;    /* For the caller's own use. */
    bool solved : 1;
    bool drops : 1; /* Play from it can reach a state that gives nothing. */
} odds_state;

/* Starts zeroed but for `goal_count`, which stays 0 if no player ever moves. */
typedef struct odds_states {
    size_t goal_count;
    size_t count, move_count, weight_count;
    odds_state *states;
    /* For each state, one value for each goal. The caller sets those of the ends and of unexplored
     * states, and solving sets the rest to their means under best play. */
    double *values;
    uint32_t *targets; /* For each move, the state that it leads to. */
    /* For each move of chance, its weight among those of its state. Doubles total 1. States in a
     * row that have the same weights share them, as those that roll the same die mostly do. */
    odds_weight *weights;
    uint32_t last_weights; /* Where the weights that were last kept begin. */
    bool any_drops;        /* Some solved state gives nothing. */

    uint32_t open;          /* The state that is being given its moves. */
    odds_weight open_total; /* With fractions, the denominator of its weights so far. */
    uint32_t *marks;        /* For each state, room for one algorithm at a time; 0 in between. */
    size_t capacity, value_capacity, mark_capacity, target_capacity, weight_capacity;
    size_t outside_bytes; /* An estimate of what FLINT holds for it. */
} odds_states;

/* A new state, unexplored. States are numbered from 0. */
ODDS_NODISCARD odds_status odds_states_add(odds_ctx *ctx, odds_states *graph, uint32_t *out);

/* Gives a state its kind, then each of its moves, and then closes it. One state is open at a time.
 * A move of chance has a chance, and those to one state add up. A player's move has NULL. */
void odds_states_open(odds_states *graph, uint32_t state, odds_state_kind kind, size_t goal);
ODDS_NODISCARD odds_status odds_states_move(odds_ctx *ctx, odds_states *graph, uint32_t target,
                                            const odds_chance *chance);
void odds_states_close(odds_ctx *ctx, odds_states *graph);

/* Gives a state all its moves at once: one for each outcome of `falls`, or a player's if that is
 * NULL. */
ODDS_NODISCARD odds_status odds_states_give(odds_ctx *ctx, odds_states *graph, uint32_t state,
                                            odds_state_kind kind, size_t goal,
                                            const uint32_t *targets, uint32_t count,
                                            const odds_dist *falls);

/* The quick way to give a state moves that are known to be as closing would leave them. A player's
 * have NULL for weights, and those of chance are doubles. */
ODDS_NODISCARD odds_status odds_states_copy_moves(odds_ctx *ctx, odds_states *graph, uint32_t state,
                                                  odds_state_kind kind, size_t goal,
                                                  const uint32_t *targets, uint32_t count,
                                                  const odds_weight *weights);

/* For the solver: takes out a state's moves to states that give nothing. */
ODDS_NODISCARD odds_status odds_states_leave_out_drops(odds_ctx *ctx, odds_states *graph,
                                                       odds_state *state);

static inline bool odds_state_gives_nothing(const odds_state *state)
{
    return state->kind == ODDS_STATE_CHANCE && state->move_count == 0;
}

static inline bool odds_state_chooses(const odds_state *state)
{
    return state->kind == ODDS_STATE_MOST || state->kind == ODDS_STATE_LEAST;
}

static inline double *odds_states_values(const odds_states *graph, uint32_t state)
{
    return graph->values + (size_t)state * graph->goal_count;
}

/* Why a game has no answer. */
typedef enum odds_flaw {
    ODDS_FLAW_NONE,
    ODDS_FLAW_ENDLESS,     /* No moves lead from the state to an end. */
    ODDS_FLAW_STALLS,      /* The players can keep the game from ever ending. */
    ODDS_FLAW_DROPS,       /* A player's move may lead to a state that gives nothing. */
    ODDS_FLAW_NO_AGREEMENT /* Players with different goals keep changing each other's best move. */
} odds_flaw;

typedef struct odds_verdict {
    odds_flaw flaw;
    uint32_t state; /* Where it was found: a player's state, unless the flaw is ENDLESS. */
} odds_verdict;

/* Solves the states that `start` can reach and that are not solved yet. */
ODDS_NODISCARD odds_status odds_states_solve(odds_ctx *ctx, odds_states *graph, uint32_t start,
                                             odds_verdict *out);

/* Marks every state as not solved, for when unexplored ones have got moves or other values. */
void odds_states_unsolve(odds_states *graph);

/* The states that play reaches, and the mean number of times that it is at each, which for an end
 * is its chance. */
typedef struct odds_visits {
    uint32_t *states;
    odds_chance *means;
    size_t count, capacity;
} odds_visits;

/* Follows play from `start`, which has been solved without a flaw. The visits use the graph's
 * marks, so free them, even after a failure, before anything else is done to it. */
ODDS_NODISCARD odds_status odds_states_flow(odds_ctx *ctx, odds_states *graph, uint32_t start,
                                            odds_visits *out);
/* The mean visits to one state, or NULL if play never reaches it. */
const odds_chance *odds_visits_to(const odds_visits *visits, const odds_states *graph,
                                  uint32_t state);
void odds_visits_free(odds_ctx *ctx, odds_states *graph, odds_visits *visits);

/* Leaves no states, but keeps the memory for the next graph. */
void odds_states_clear(odds_ctx *ctx, odds_states *graph);
void odds_states_free(odds_ctx *ctx, odds_states *graph);
#endif

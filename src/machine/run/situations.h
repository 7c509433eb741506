/* situations.h: a call that chooses or comes round to itself, as a graph of states for the solver.
 *
 * Its states are snapshots: of each call that is the whole of a `result:`, and, in a function that
 * chooses, of each roll and each choice. The explorer gives them their moves. A game may have no
 * end of states; it is then explored until the chance of reaching the rest is too small to matter.
 */
#ifndef ODDS_SITUATIONS_H
#define ODDS_SITUATIONS_H
#include "machine/run/snapshots.h"
#include "solve/states.h"

/* The second word of a state's snapshot. */
typedef enum odds_position {
    ODDS_AT_CALL, /* The first is a function; then come the variables it inherits and arguments. */
    ODDS_AT_BRANCH, /* The first is a roll or a choice; then come its live variables. */
    ODDS_AT_RESUME, /* The same for any instruction from which the run just goes on. */
    ODDS_AT_END,    /* Then come a result, and a number to add to it. */
} odds_position;

/* A call between functions that choose needs no state of its own, since it soon comes to one. After
 * so many in one run it gets one all the same, in case it never does. */
#define ODDS_MOST_JUMPS 32

/* Starts zeroed. */
typedef struct odds_situations {
    odds_states graph;
    odds_index snapshots; /* Of the graph's states, in the same order. */
    uint32_t next;        /* The first state that may be unexplored. */
    size_t allowed;       /* With more states than this, it is time to see if they are enough. */
    bool has_chance;      /* Some dice have fallen. */
    bool has_choice;
    struct odds_state_cut *cuts; /* What states' own rolls lost to endless tails. */
    size_t cut_count, cut_capacity;
    int64_t end_with_symbols; /* One outcome of an end that has symbols, or 0. */
} odds_situations;

/* The state of a snapshot, added if it is new. `hash` is what odds_index_expect gave for it. */
ODDS_NODISCARD odds_status odds_situations_find(odds_machine *m, odds_situations *game,
                                                const uint32_t *snapshot, size_t length,
                                                uint32_t hash, uint32_t *out);
/* The same for the table's snapshot. */
ODDS_NODISCARD odds_status odds_situations_state(odds_machine *m, odds_situations *game,
                                                 const odds_snapshots *table, uint32_t *out);

/* Whether `snapshot`, which one option of a yes-or-no `choice` has led to with no call, is that of
 * a roll with all the same variables. Hardly any other state can then lead to it, so it is not
 * worth looking for. */
static inline bool odds_follows_choice_alone(const odds_program *program, const uint32_t *choice,
                                             const uint32_t *snapshot)
{
    if (snapshot[1] != ODDS_AT_BRANCH || program->code[snapshot[0]].code != ODDS_OP_ROLL)
        return false;
    size_t count = program->sites[choice[0]].live.count, same = 0;
    if (program->sites[snapshot[0]].live.count != count)
        return false;
    while (same < count && snapshot[ODDS_SNAPSHOT_HEAD + same] == choice[ODDS_SNAPSHOT_HEAD + same])
        same++;
    return same == count;
}

/* A new state for such a snapshot, which no other move will find. */
ODDS_NODISCARD odds_status odds_situations_new_state(odds_machine *m, odds_situations *game,
                                                     const uint32_t *snapshot, size_t length,
                                                     uint32_t *out);

/* The end with that result. */
ODDS_NODISCARD odds_status odds_situations_end(odds_machine *m, odds_situations *game,
                                               odds_snapshots *table, odds_datum result,
                                               int64_t added, uint32_t *out);

static inline const uint32_t *odds_situations_snapshot(const odds_situations *game, uint32_t state)
{
    return odds_index_key(&game->snapshots, state);
}

/* The kind of state that stands at the choice at `at`. */
static inline odds_state_kind odds_chooser_kind(const odds_program *program, uint32_t at)
{
    return program->code[at].detail & ODDS_CHOOSE_LEAST ? ODDS_STATE_LEAST : ODDS_STATE_MOST;
}

/* The slots whose values a snapshot holds, unless it is that of an end. */
static inline odds_slot_list odds_snapshot_slots(const odds_program *program,
                                                 const uint32_t *snapshot)
{
    return snapshot[1] == ODDS_AT_CALL ? program->functions[snapshot[0]].inherits
                                       : program->sites[snapshot[0]].live;
}

ODDS_NODISCARD odds_status odds_situations_add_cut(odds_ctx *ctx, odds_situations *game,
                                                   uint32_t state, double cut);

/* The next state to explore for the sake of `start`; or ODDS_NONE, once that is solved. */
ODDS_NODISCARD odds_status odds_situations_next(odds_machine *m, odds_situations *game,
                                                uint32_t start, uint32_t *out);

/* A number has overflowed in the state being explored, as a stake that keeps doubling must. Solves
 * the game without that state and later ones if they are too rare to matter, and otherwise fails.
 */
ODDS_NODISCARD odds_status odds_situations_stop_short(odds_machine *m, odds_situations *game,
                                                      uint32_t start);

/* The value of the call whose state, `start`, is solved. */
ODDS_NODISCARD odds_status odds_situations_value(odds_machine *m, odds_situations *game,
                                                 const odds_snapshots *table, uint32_t start,
                                                 odds_datum *out);

/* Both leave no states. The first keeps the memory of a small game for the next one. */
void odds_situations_clear(odds_ctx *ctx, odds_situations *game);
void odds_situations_free(odds_ctx *ctx, odds_situations *game);

/* ---- situation_errors.c: recording why a game has no answer ---- */

ODDS_NODISCARD odds_status odds_situations_refuse_flaw(odds_machine *m, const odds_situations *game,
                                                       uint32_t start, odds_verdict verdict);
/* At the limit on states, play is still going with that chance. */
ODDS_NODISCARD odds_status odds_situations_refuse_size(odds_machine *m, const odds_situations *game,
                                                       uint32_t start, double chance);
/* Rewrites a failure that offers simulation, which would have to solve the same game. */
void odds_situations_explain_limit(odds_machine *m, const odds_situations *game,
                                   odds_status failure);
/* A run gives nothing in a function that chooses. */
ODDS_NODISCARD odds_status odds_situations_refuse_drop(odds_machine *m);
#endif

/* packed_run.h: one move of a game, run on the words of its snapshots and not on their values.
 *
 * A large game makes the same few instructions millions of times. Here each is compiled once to a
 * step on words, so that a move needs no frame, no counting of references and no packing. Small
 * numbers are worked with directly, and all else is looked up (known_results.h). Whatever is
 * unusual, every error included, makes the run give up, and the machine makes that move instead. */
#ifndef ODDS_PACKED_RUN_H
#define ODDS_PACKED_RUN_H
#include "machine/run/known_results.h"

/* Starts zeroed. */
typedef struct odds_packed_run {
    uint32_t *words; /* For each slot. */
    bool *varies;    /* For each slot: whether any function writes it. */
    struct odds_packed_step *steps;
    odds_known_results results;
} odds_packed_run;

/* Makes ready for a new game of unlimited depth. The variables that no function writes, the
 * settings among them, keep their values throughout it. */
ODDS_NODISCARD odds_status odds_packed_run_start(odds_machine *m, odds_packed_run *run,
                                                 odds_snapshots *table);

/* The word of what the roll or the choice of a state is made from. */
ODDS_NODISCARD odds_status odds_packed_run_operand(odds_machine *m, odds_packed_run *run,
                                                   odds_snapshots *table, const uint32_t *state,
                                                   uint32_t *out);

/* Where a move has led. */
typedef struct odds_packed_move {
    uint32_t length; /* Of the snapshot. */
    bool jumped;     /* It made a call that was a whole result. */
} odds_packed_move;

/* The most words that the snapshot of a roll, a choice or an end can have. */
static inline size_t odds_longest_snapshot(const odds_program *program)
{
    return ODDS_SNAPSHOT_HEAD + 2 + program->assigned.count;
}

/* Runs from a state, with each of `count` outcomes of its roll or choice, to the next roll, choice
 * or end. Writes their snapshots one after another. If any run gives up, *count becomes 0. */
ODDS_NODISCARD odds_status odds_packed_run_moves(odds_machine *m, odds_packed_run *run,
                                                 odds_snapshots *table, const uint32_t *state,
                                                 const int64_t *outcomes, uint32_t *count,
                                                 odds_packed_move *moves, uint32_t *snapshots);

/* All but its results, which go with their table. */
void odds_packed_run_free(odds_ctx *ctx, odds_packed_run *run);
#endif

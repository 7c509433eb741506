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
    bool jumped; /* The last run made a call that was a whole result. */
} odds_packed_run;

/* Whether moves of this program can be run so, as its settings now stand. */
bool odds_packed_run_suits(const odds_machine *m);

/* Makes ready for a new game, in which the variables that no function writes keep their values. */
ODDS_NODISCARD odds_status odds_packed_run_start(odds_machine *m, odds_packed_run *run,
                                                 odds_snapshots *table);

/* Gives the slots the words that the snapshot of a roll or a choice holds for them. */
static inline void odds_packed_run_load(odds_packed_run *run, odds_slot_list live,
                                        const uint32_t *snapshot)
{
    for (size_t i = 0; i < live.count; i++)
        run->words[live.slots[i]] = snapshot[ODDS_SNAPSHOT_HEAD + i];
}

/* The word of what the roll or the choice at `at` is made from. */
ODDS_NODISCARD odds_status odds_packed_run_operand(odds_machine *m, odds_packed_run *run,
                                                   odds_snapshots *table, uint32_t at,
                                                   uint32_t *out);

/* Runs from `at` to a roll, a choice or an end, and writes the snapshot of that state. There must
 * be room for ODDS_SNAPSHOT_HEAD + 2 words and one for each slot that functions write. *length is 0
 * if it gives up. */
ODDS_NODISCARD odds_status odds_packed_run_from(odds_machine *m, odds_packed_run *run,
                                                odds_snapshots *table, uint32_t at,
                                                uint32_t *snapshot, size_t *length);

/* All but its results, which go with their table. */
void odds_packed_run_free(odds_ctx *ctx, odds_packed_run *run);
#endif

/* batch.h: giving many states of a game their moves together, by packed runs (packed_run.h).
 *
 * All their moves are run before any is looked for among the states, so that memory is fetched
 * while other work goes on. */
#ifndef ODDS_BATCH_H
#define ODDS_BATCH_H
#include "machine/run/listings.h"
#include "machine/run/packed_run.h"
#include "machine/run/situations.h"

/* Starts zeroed. */
typedef struct odds_batch {
    odds_packed_run run;
    bool started; /* On the present game. */

    odds_packed_move *moves;
    /* For each move, the hash of the snapshot that it leads to, and then the number of that state.
     */
    uint32_t *targets;
    uint32_t *words; /* The snapshots that the moves lead to, one after another. */
    size_t move_count, move_capacity, target_capacity, word_count, word_capacity;

    /* The roll that was last listed, the word of its dice, and how they fall; or NULL. */
    uint32_t roll, dice;
    const odds_dist *falls;
} odds_batch;

/* Gives their moves to the game's next unexplored states, up to one that it must leave to the
 * machine. Sets *done unless that is the first. */
ODDS_NODISCARD odds_status odds_batch_explore(odds_machine *m, odds_batch *batch,
                                              odds_situations *game, odds_snapshots *table,
                                              odds_listings *listings, bool *done);

void odds_batch_end_game(odds_batch *batch);
void odds_batch_free(odds_ctx *ctx, odds_batch *batch);
#endif

/* known_results.h: what instructions have given, by the words of their operands (snapshots.h).
 *
 * A packed run (packed_run.h) does only arithmetic for itself, and looks up everything else here.
 */
#ifndef ODDS_KNOWN_RESULTS_H
#define ODDS_KNOWN_RESULTS_H
#include "machine/run/snapshots.h"

/* Starts zeroed. Its words belong to one table of snapshots, and mean nothing without it. */
typedef struct odds_known_results {
    bool wanted; /* A packed run has missed a call, so calls are worth keeping. */
    odds_index keys;
    struct odds_known_result *results;
    size_t capacity;
    uint32_t game; /* How many have ended. */
    double bytes;  /* What has been spent on them, in the table too. */
} odds_known_results;

/* The word that the instruction at `at` gives when each slot holds its word in `words`. It is
 * ODDS_NO_WORD if that is neither known nor can be worked out without a frame, or if the
 * instruction fails on such values. Slots that are marked in `varies` may be changed. */
ODDS_NODISCARD odds_status odds_known_result(odds_machine *m, odds_known_results *known,
                                             odds_snapshots *table, uint32_t at,
                                             const uint32_t *words, const bool *varies,
                                             uint32_t *out);

/* Keeps what the call at `at` has just given. It holds only for the present game, unless it would
 * be the same `at_any_depth`. */
ODDS_NODISCARD odds_status odds_known_results_keep_call(odds_machine *m, odds_known_results *known,
                                                        odds_snapshots *table, uint32_t at,
                                                        odds_datum value, bool at_any_depth);

/* Leaves none known. */
void odds_known_results_free(odds_ctx *ctx, odds_known_results *known);

/* A failure of the program's own is forgotten, since the machine will meet it again and say where
 * it lies. Any other is given back. */
ODDS_NODISCARD odds_status odds_leave_to_machine(odds_ctx *ctx, odds_status status);
#endif

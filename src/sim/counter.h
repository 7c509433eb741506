/* counter.h: how often each value came up under each key, in memory that grows with the distinct
 * values and not with the trials. */
#ifndef ODDS_COUNTER_H
#define ODDS_COUNTER_H
#include "base/index.h"
#include "sim/sim.h"

typedef struct odds_record {
    uint64_t key;
    int64_t value;
} odds_record;

/* Starts zeroed. */
typedef struct odds_counter {
    odds_index records;
    uint64_t *times;
    size_t capacity;
    uint64_t attempts;
} odds_counter;

/* Fails past ODDS_MAX_OUTCOMES distinct records. */
ODDS_NODISCARD odds_status odds_counter_add(odds_ctx *ctx, odds_counter *counter,
                                            odds_record record, uint64_t times);
ODDS_NODISCARD odds_status odds_counter_merge(odds_ctx *ctx, odds_counter *counter,
                                              const odds_counter *from);

/* The counts, as odds_sim_trials gives them. */
ODDS_NODISCARD odds_status odds_counter_list(odds_ctx *ctx, const odds_counter *counter,
                                             odds_keyed_counts **out, size_t *count);
void odds_counter_free(odds_ctx *ctx, odds_counter *counter);
#endif

/* sampler.h: one thread's means of rolling any graph, one roll at a time. See sim.h for its use. */
#ifndef ODDS_SAMPLER_H
#define ODDS_SAMPLER_H
#include "sim/counter.h"
#include "sim/picker.h"

/* Room for the dice of one sorted pool. */
typedef struct odds_tray {
    int64_t *dice;
    size_t capacity;
} odds_tray;

/* Starts zeroed, but for its context, worker and random stream. Nothing that it keeps from one
 * trial to the next has a bearing on what it rolls. */
struct odds_sampler {
    odds_ctx *ctx;
    void *worker;
    uint64_t block;
    odds_random random;
    odds_pickers pickers;

    odds_tray *trays; /* One for each pool being rolled, since pools nest. */
    size_t trays_in_use, tray_count, tray_capacity;
    bool *drawn; /* For each place in a deck; all false between hands. */
    size_t deck_size;

    odds_record *records; /* What this trial gave, which counts only once the trial is over. */
    size_t record_count, record_capacity;
};

/* Counts one finished trial, with what it recorded. */
ODDS_NODISCARD odds_status odds_sampler_commit(odds_sampler *sampler, odds_counter *counter);
void odds_sampler_free(odds_ctx *ctx, odds_sampler *sampler);
#endif

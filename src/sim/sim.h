/* sim.h: rolling a graph many times.
 *
 * Trials run in blocks, each on a random stream keyed by the seed and the block, so counts depend
 * on neither the thread count nor the processor. The context gives the trials and the seed. Being
 * cancelled, or passing a time limit that the user chose, ends a run early with the trials done so
 * far; if there are none it is a failure. The default time limit binds only the first trial, and
 * the time that a run takes does not count toward it. */
#ifndef ODDS_SIM_H
#define ODDS_SIM_H
#include "graph/graph.h"

/* How often each outcome came up. Outcomes ascend, and each came up at least once. */
typedef struct odds_counts {
    size_t count;
    int64_t *values;
    uint64_t *times;
    uint64_t trials;   /* Those that gave an outcome: the sum of `times`. */
    uint64_t attempts; /* All that were run: fewer than asked for if the run ended early. */
    bool in_lanes;     /* Rather than by the sampler. */
} odds_counts;

void odds_counts_free(odds_ctx *ctx, odds_counts *counts);

typedef struct odds_keyed_counts {
    uint64_t key;
    odds_counts counts;
} odds_keyed_counts;

/* The counts of each result that some trial gave, by ascending key. */
typedef struct odds_trial_counts {
    odds_keyed_counts *results;
    size_t count;
    uint64_t attempts; /* 0 if no run was made. */
} odds_trial_counts;

/* The caller then owns them. A key that no trial gave has no outcomes. */
odds_counts odds_trial_counts_take(odds_trial_counts *counts, uint64_t key);
void odds_trial_counts_free(odds_ctx *ctx, odds_trial_counts *counts);

/* The 95% Wilson interval for `count` in `trials`. */
void odds_sim_interval(uint64_t count, uint64_t trials, double *low, double *high);

/* What a caller's code keeps for each thread; `begin` makes a sampler's `worker`. Keep no context
 * in it: `end` is given another. */
typedef struct odds_workers {
    odds_status (*begin)(odds_ctx *ctx, void *user, void **worker);
    void (*end)(odds_ctx *ctx, void *worker);
    void *user;
    bool only_counts; /* The trials leave nothing else behind, so processes may share them. */
    /* May be NULL. Rolls a node that has no plan through a circuit, under key 0, if it can. */
    odds_status (*in_lanes)(odds_ctx *ctx, void *user, const odds_node *node, uint64_t stream,
                            odds_trial_counts *out);
} odds_workers;

/* Rolls the node once a trial: in vector lanes where its numbers fit them, else with a sampler.
 * Runs with another `stream` are independent. `workers` may be NULL if no node is custom. */
ODDS_NODISCARD odds_status odds_sim_node(odds_ctx *ctx, const odds_node *node, uint64_t stream,
                                         const odds_workers *workers, odds_counts *out);

/* ---- Circuits (circuit.h) ---- */

typedef struct odds_circuit odds_circuit;

/* Makes no run if the circuit does not fit lanes, or a trial traps. If N trials each trap with
 * chance p and the caller then starts afresh, the mean count of an outcome is off by at most
 * Np(1 - p)^N, which is under 1/e. `marks` may be NULL; otherwise
 * it has one for each of the circuit's, which is set if a trial reached it. */
ODDS_NODISCARD odds_status odds_sim_circuit(odds_circuit *circuit, uint64_t stream, bool *marks,
                                            odds_trial_counts *out);

/* Whether the circuit fits lanes and gets through 16,384 trials without a trap. They are the same
 * trials for every seed. */
ODDS_NODISCARD odds_status odds_sim_pilot(odds_circuit *circuit, bool *passed);

/* ---- One roll at a time ---- */

odds_ctx *odds_sampler_ctx(const odds_sampler *sampler);
void *odds_sampler_worker(const odds_sampler *sampler);

/* A number that changes whenever a new block of trials begins. */
uint64_t odds_sampler_block(const odds_sampler *sampler);

/* One of the numbers from 0 to count - 1, all equally likely. */
uint32_t odds_sampler_below(odds_sampler *sampler, uint32_t count);

/* One roll of the node, unless it is the empty die. The node may be short-lived. */
ODDS_NODISCARD odds_status odds_sampler_roll(odds_sampler *sampler, const odds_node *node,
                                             int64_t *value, bool *empty);

/* One roll of the node as a pool: its `size` dice, highest first. */
ODDS_NODISCARD odds_status odds_sampler_roll_each(odds_sampler *sampler, const odds_node *node,
                                                  int64_t *dice, bool *empty);

/* Within odds_sim_trials: this trial gave `value` for the result that the caller calls `key`. */
ODDS_NODISCARD odds_status odds_sampler_record(odds_sampler *sampler, uint64_t key, int64_t value);

typedef odds_status odds_trial_fn(odds_sampler *sampler);

/* Calls `trial` once a trial. Gives the counts of each key recorded, by ascending key; the caller
 * frees each, and the array with odds_memory_free. */
ODDS_NODISCARD odds_status odds_sim_trials(odds_ctx *ctx, odds_trial_fn *trial, uint64_t stream,
                                           const odds_workers *workers, odds_keyed_counts **out,
                                           size_t *count);
#endif

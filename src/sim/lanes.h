/* lanes.h: one thread's means of rolling a plan, a row of trials at a time.
 *
 * It uses AVX2 or AVX-512 where the processor has them, unless the context is `plain`. */
#ifndef ODDS_LANES_H
#define ODDS_LANES_H
#include "sim/counter.h"
#include "sim/plan.h"
#include "sim/random.h"

typedef struct odds_lanes odds_lanes;

/* NULL if memory ran out. The plan has a root, and outlives the lanes. */
ODDS_NODISCARD odds_lanes *odds_lanes_new(odds_ctx *ctx, const odds_plan *plan);
/* NULL is allowed. */
void odds_lanes_free(odds_ctx *ctx, odds_lanes *lanes);

/* Runs the first trials of a block. Their outcomes, under key 0, may be held back from the counter
 * until odds_lanes_flush, which is called once, at the end. */
ODDS_NODISCARD odds_status odds_lanes_run(odds_ctx *ctx, odds_lanes *lanes, odds_random_key key,
                                          uint64_t trials, odds_counter *counter);
ODDS_NODISCARD odds_status odds_lanes_flush(odds_ctx *ctx, const odds_lanes *lanes,
                                            odds_counter *counter);
#endif

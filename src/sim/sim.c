/* Shares the blocks of a run among the threads, and gathers their counts. */
#include "sim/sim.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "sim/lanes.h"
#include "sim/sampler.h"

#include <inttypes.h>
#include <math.h>

enum {
    SAMPLER_BLOCK_TRIALS = 1024, /* Seeded counts rest on these two. */
    LANES_BLOCK_TRIALS = 65536,
    STEPS_PER_TRIAL = 20,
    MAX_TASKS = 1 << 30, /* Fits any size_t. Past it, each task has several blocks. */
};

/* What one thread keeps from block to block. */
typedef struct roller {
    odds_counter counter;
    odds_sampler sampler;
    bool begun;
    odds_lanes *lanes;
} roller;

/* Either `node` or `trial` is given. A node is rolled in lanes if it has a `plan`. */
typedef struct run {
    const odds_node *node;
    const odds_plan *plan;
    odds_trial_fn *trial;
    const odds_workers *workers;
    uint64_t stream;

    uint64_t block_trials, block_count;
    size_t task_count;
    roller **rollers; /* Each is allocated by its own thread, far from the others' cache lines. */
} run;

static odds_status roll_node(odds_sampler *sampler, const odds_node *node)
{
    int64_t value = 0;
    bool empty = false;
    odds_status status = odds_sampler_roll(sampler, node, &value, &empty);
    return status != ODDS_OK || empty ? status : odds_sampler_record(sampler, 0, value);
}

/* The default time limit binds only until a trial is known to end. */
static void lift_default_limit(odds_ctx *ctx)
{
    if (!ctx->time_limit_chosen)
        ctx->deadline = INFINITY;
}

static odds_status sample_block(odds_ctx *ctx, const run *job, roller *self, odds_random_key key,
                                uint64_t trials)
{
    odds_sampler *sampler = &self->sampler;
    odds_status status = ODDS_OK;
    sampler->ctx = ctx;
    sampler->block++;
    sampler->random = odds_random_start(key, 0);
    if (job->workers && !self->begun) {
        status = job->workers->begin(ctx, job->workers->user, &sampler->worker);
        self->begun = status == ODDS_OK;
    }
    for (uint64_t i = 0; status == ODDS_OK && i < trials; i++) {
        status = job->node ? roll_node(sampler, job->node) : job->trial(sampler);
        if (status != ODDS_OK)
            break;
        lift_default_limit(ctx);
        status = odds_sampler_commit(sampler, &self->counter);
        if (status == ODDS_OK)
            status = odds_ctx_spend(ctx, STEPS_PER_TRIAL);
    }
    return status;
}

static odds_status roll_block(odds_ctx *ctx, const run *job, roller *self, odds_random_key key,
                              uint64_t trials)
{
    if (!self->lanes)
        self->lanes = odds_lanes_new(ctx, job->plan);
    if (!self->lanes)
        return ODDS_ERR_MEMORY;
    lift_default_limit(ctx);
    return odds_lanes_run(ctx, self->lanes, key, trials, &self->counter);
}

static odds_status run_task(odds_ctx *ctx, void *user, unsigned worker, size_t task)
{
    const run *job = user;
    if (!job->rollers[worker])
        job->rollers[worker] = odds_memory_new(ctx, 1, sizeof(roller));
    roller *self = job->rollers[worker];
    odds_status status = self ? ODDS_OK : ODDS_ERR_MEMORY;
    for (uint64_t block = task; status == ODDS_OK && block < job->block_count;
         block += job->task_count) {
        odds_random_key key = {ctx->seed, job->stream, block};
        uint64_t left = ctx->trials - block * job->block_trials;
        uint64_t trials = left < job->block_trials ? left : job->block_trials;
        status = (job->plan ? roll_block : sample_block)(ctx, job, self, key, trials);
    }
    return status;
}

static void roller_free(odds_ctx *ctx, const run *job, roller *self)
{
    if (self->begun)
        job->workers->end(ctx, self->sampler.worker);
    odds_lanes_free(ctx, self->lanes);
    odds_sampler_free(ctx, &self->sampler);
    odds_counter_free(ctx, &self->counter);
    odds_memory_free(ctx, self);
}

static bool was_interrupted(const odds_ctx *ctx, odds_status status)
{
    return status == ODDS_ERR_CANCELLED || (status == ODDS_ERR_LIMIT && ctx->time_limit_chosen &&
                                            odds_clock_seconds() >= ctx->deadline);
}

static odds_status run_blocks(odds_ctx *ctx, run *job, odds_counter *total)
{
    unsigned width = odds_parallel_width(ctx);
    job->rollers = odds_memory_new(ctx, width, sizeof(roller *));
    if (!job->rollers)
        return ODDS_ERR_MEMORY;
    job->block_trials = job->plan ? LANES_BLOCK_TRIALS : SAMPLER_BLOCK_TRIALS;
    job->block_count = (ctx->trials + job->block_trials - 1) / job->block_trials;
    job->task_count = job->block_count < MAX_TASKS ? (size_t)job->block_count : MAX_TASKS;

    odds_status ending = odds_parallel_run(ctx, job->task_count, run_task, job);
    odds_status status = was_interrupted(ctx, ending) ? ODDS_OK : ending;
    for (unsigned i = 0; i < width; i++) {
        if (!job->rollers[i])
            continue;
        if (status == ODDS_OK && job->rollers[i]->lanes)
            status = odds_lanes_flush(ctx, job->rollers[i]->lanes, total);
        if (status == ODDS_OK)
            status = odds_counter_merge(ctx, total, &job->rollers[i]->counter);
        roller_free(ctx, job, job->rollers[i]);
    }
    odds_memory_free(ctx, job->rollers);
    return status == ODDS_OK && total->attempts == 0 ? ending : status;
}

static odds_status simulate(odds_ctx *ctx, run *job, odds_keyed_counts **out, size_t *count,
                            uint64_t *attempts)
{
    *out = NULL;
    *count = 0;
    if (ctx->trials > ODDS_MAX_TRIALS) {
        odds_ctx_record(ctx, "%" PRIu64 " trials are more than the limit of %.0e", ctx->trials,
                        (double)ODDS_MAX_TRIALS);
        odds_ctx_hint(ctx, "ask for fewer: a billion (1e9) give each chance to within 0.003%%");
        return ODDS_ERR_LIMIT;
    }
    odds_counter total = {0};
    double seconds_left = ctx->deadline - odds_clock_seconds();
    odds_status status = run_blocks(ctx, job, &total);
    if (!ctx->time_limit_chosen)
        ctx->deadline = odds_clock_seconds() + seconds_left;
    if (status == ODDS_OK)
        status = odds_counter_list(ctx, &total, out, count);
    *attempts = total.attempts;
    odds_counter_free(ctx, &total);
    return status;
}

odds_status odds_sim_trials(odds_ctx *ctx, odds_trial_fn *trial, uint64_t stream,
                            const odds_workers *workers, odds_keyed_counts **out, size_t *count)
{
    run job = {.trial = trial, .workers = workers, .stream = stream};
    uint64_t attempts = 0;
    return simulate(ctx, &job, out, count, &attempts);
}

odds_status odds_sim_node(odds_ctx *ctx, const odds_node *node, uint64_t stream,
                          const odds_workers *workers, odds_counts *out)
{
    run job = {.node = node, .workers = workers, .stream = stream};
    odds_keyed_counts *list = NULL;
    size_t count = 0;
    *out = (odds_counts){0};
    odds_plan plan;
    odds_status status = odds_plan_make(ctx, node, &plan);
    job.plan = plan.root ? &plan : NULL;
    if (status == ODDS_OK)
        status = simulate(ctx, &job, &list, &count, &out->attempts);
    if (count > 0)
        *out = list[0].counts;
    odds_memory_free(ctx, list);
    odds_arena_free(ctx, &plan.arena);
    return status;
}

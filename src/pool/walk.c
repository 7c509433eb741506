#include "pool/walk.h"
#include "base/parallel.h"
#include "dist/tally.h"
#include "pool/faces.h"
#include "pool/rolls.h"

#include <math.h>

/* The fixed cost of merging one tally into another, in products of doubles. */
#define PRODUCTS_PER_MERGE 60
/* A tally keeps a margin and flags beside its weights. */
#define ROOM_PER_SCORE 1.5
/* From so many steps a face, about 5 ms, its work is cut into parts for the threads. The parts do
 * not depend on the thread count, so neither does the rounding. */
#define STEPS_TO_SHARE 5e6
#define PARTS 16

/* States are numbered in mixed radix, with a digit for each group. */
typedef struct digit {
    size_t radix, stride;
} digit;

/* States that differ in one digit form a line. Each part moves every so many lines on. */
typedef struct part {
    odds_ctx *ctx;
    odds_weight *split;
    odds_tally finished;
} part;

typedef struct walk {
    const odds_scoring *scoring;
    odds_faces faces;
    size_t rival_groups; /* The rival's groups come first. */
    size_t turns;        /* The faces of all the groups that can matter. */
    digit *digits;
    odds_tally *states;
    size_t state_count;
    part *parts;
    size_t part_count;
    size_t group; /* The face being decided, and whose it is. */
    int64_t face;
} walk;

static size_t placed_in(const walk *w, size_t state, size_t group)
{
    return state / w->digits[group].stride % w->digits[group].radix;
}

static size_t left_in(const walk *w, size_t state, size_t group)
{
    return w->faces.cursors[group].group->count - placed_in(w, state, group);
}

/* Ends a state, whose undecided dice no longer matter. `weight` allows for those of `settled`. */
static odds_status finish(const walk *w, part *p, size_t state, size_t settled, int64_t score,
                          odds_weight *weight)
{
    for (size_t group = 0; group < w->faces.count; group++)
        if (group != settled)
            odds_faces_settle(&w->faces, group, left_in(w, state, group), weight);
    return odds_tally_merge(p->ctx, &p->finished, &w->states[state], score, weight);
}

/* Moves one state on by each number of the group's dice that can show the face. */
static odds_status branch(const walk *w, part *p, size_t state)
{
    const odds_scoring *scoring = w->scoring;
    size_t group = w->group, placed[2] = {0, 0}, fewest = 0, most = 0;
    for (size_t i = 0; i < w->faces.count; i++)
        placed[i >= w->rival_groups] += placed_in(w, state, i);
    bool scores = group >= w->rival_groups;
    size_t from = placed[scores], room = scoring->horizon - from, left = left_in(w, state, group);
    odds_weight *split = p->split;
    odds_faces_split(&w->faces, group, left, split, &fewest, &most);

    odds_status status = odds_ctx_spend(p->ctx, 4 * left);
    for (size_t k = fewest > 0 ? fewest : 1; k <= most && status == ODDS_OK; k++) {
        int64_t score = 0;
        if (scores && !scoring->score(scoring->rule, w->face, from, from + (k < room ? k : room),
                                      placed[0], &score))
            return ODDS_OVERFLOW(p->ctx);
        if (k < room) {
            status = odds_tally_merge(p->ctx, &w->states[state + k * w->digits[group].stride],
                                      &w->states[state], score, &split[k]);
            continue;
        }
        /* Any more dice on this face lie past the horizon, so all such counts score alike. */
        for (size_t more = k; more <= most; more++) {
            odds_faces_settle(&w->faces, group, left - more, &split[more]);
            if (more > k)
                w->faces.kind->add(&split[k], &split[more], 1);
        }
        status = finish(w, p, state, group, score, &split[k]);
        break;
    }
    if (fewest > 0)
        odds_tally_free(p->ctx, &w->states[state]);
    else
        odds_tally_scale(p->ctx, &w->states[state], &split[0]);
    return status;
}

static odds_status move_lines(odds_ctx *ctx, void *user, unsigned worker, size_t task)
{
    (void)worker;
    const walk *w = user;
    part *p = &w->parts[task];
    p->ctx = ctx;
    size_t stride = w->digits[w->group].stride, radix = w->digits[w->group].radix;
    odds_status status = odds_ctx_spend(ctx, w->state_count / w->part_count);
    for (size_t line = task; line < w->state_count / radix; line += w->part_count) {
        size_t base = line / stride * stride * radix + line % stride;
        /* States move only to higher digits, so taking the highest first lets them move in place.
         */
        for (size_t placed = radix; placed-- > 0 && status == ODDS_OK;)
            if (!odds_tally_is_empty(&w->states[base + placed * stride]))
                status = branch(w, p, base + placed * stride);
    }
    return status;
}

/* Numbers the states, and refuses work that would pass a limit. */
static odds_status plan(odds_ctx *ctx, walk *w)
{
    const odds_scoring *scoring = w->scoring;
    double states = 1, moves = 0;
    for (size_t group = 0; group < w->faces.count; group++) {
        const odds_group *dice = w->faces.cursors[group].group;
        size_t radix = dice->count < scoring->horizon ? dice->count + 1 : scoring->horizon;
        if (odds_memory_afford(ctx, states * (double)radix * sizeof(odds_tally)) != ODDS_OK)
            return ODDS_ERR_MEMORY;
        w->digits[group] = (digit){.radix = radix, .stride = (size_t)fmin(states, UINT32_MAX)};
        states *= (double)radix;
        size_t lowest = odds_dist_find(dice->die, scoring->least);
        w->turns += dice->die->count - lowest;
        /* The first face has one state to move, and a die's last has one way to move each. */
        double busy_faces = (double)(dice->die->count - lowest) - 1 - (lowest == 0);
        moves += fmax(busy_faces, 0) * (double)radix / 3;
    }
    /* Among many groups, most mixes of counts lie past the horizon and are never used. */
    size_t own_groups = w->faces.count - w->rival_groups;
    double used = fmin(states, odds_rolls_count(scoring->horizon - 1, own_groups + 1) *
                                   odds_rolls_count(scoring->horizon - 1, w->rival_groups + 1));
    double overhead = w->faces.bits > 0 ? 1 : PRODUCTS_PER_MERGE;
    double products = used * moves * (overhead + scoring->spread);
    double scores = moves > 0 ? used * scoring->spread * ROOM_PER_SCORE : 0;
    bool shared = products * odds_weights_steps(w->faces.bits) > STEPS_TO_SHARE * (double)w->turns;
    w->part_count = shared && w->faces.count > 1 ? PARTS : 1;
    w->state_count = (size_t)fmin(states, UINT32_MAX);
    return odds_weights_afford(ctx, products, scores, w->faces.bits / 2);
}

static odds_status prepare(odds_ctx *ctx, walk *w)
{
    w->digits = odds_memory_new(ctx, w->faces.count, sizeof *w->digits);
    odds_status status = w->digits != NULL ? plan(ctx, w) : ODDS_ERR_MEMORY;
    if (status != ODDS_OK)
        return status;
    w->states = odds_memory_new(ctx, w->state_count, sizeof *w->states);
    w->parts = odds_memory_new(ctx, w->part_count, sizeof *w->parts);
    if (w->states == NULL || w->parts == NULL)
        return ODDS_ERR_MEMORY;
    for (size_t i = 0; i < w->part_count; i++) {
        w->parts[i].split = odds_memory_new(ctx, w->faces.split_count, sizeof(odds_weight));
        if (w->parts[i].split == NULL)
            return ODDS_ERR_MEMORY;
    }
    return ODDS_OK;
}

static odds_status pass_faces(odds_ctx *ctx, walk *w)
{
    double from = ctx->from, span = ctx->span;
    odds_status status = ODDS_OK;
    for (size_t turn = 0; turn < w->turns && status == ODDS_OK; turn++) {
        (void)odds_faces_peek(&w->faces, &w->group, &w->face);
        odds_faces_advance(&w->faces, w->group);
        ctx->span = span / (double)w->turns;
        ctx->from = from + ctx->span * (double)turn;
        status = odds_parallel_run(ctx, w->part_count, move_lines, w);
    }
    ctx->from = from;
    ctx->span = span;
    return status;
}

static odds_status run(odds_ctx *ctx, walk *w, odds_tally *all)
{
    odds_weight weight = {0};
    w->faces.kind->set(&weight, 1);
    odds_status status = odds_tally_add(ctx, &w->states[0], 0, &weight);
    if (status == ODDS_OK)
        status = pass_faces(ctx, w);
    w->parts[0].ctx = ctx;
    for (size_t state = 0; state < w->state_count && status == ODDS_OK; state++) {
        if (!odds_tally_is_empty(&w->states[state]))
            status = finish(w, &w->parts[0], state, SIZE_MAX, 0, &weight);
        w->faces.kind->set(&weight, 1);
    }
    *all = w->parts[0].finished;
    w->parts[0].finished = (odds_tally){0};
    for (size_t i = 1; i < w->part_count && status == ODDS_OK; i++)
        status = odds_tally_merge(ctx, all, &w->parts[i].finished, 0, &weight);
    w->faces.kind->clear(&weight, 1);
    return status;
}

odds_status odds_pool_walk(odds_ctx *ctx, const odds_scoring *scoring, odds_dist **out)
{
    const odds_pool *rival = scoring->rival != NULL ? scoring->rival : &(odds_pool){0};
    walk w = {.scoring = scoring, .rival_groups = rival->group_count};
    odds_tally all = {0};
    odds_status status = odds_faces_open(ctx, rival, scoring->pool, scoring->rising, &w.faces);
    if (status == ODDS_OK)
        status = prepare(ctx, &w);
    if (status == ODDS_OK)
        status = run(ctx, &w, &all);
    for (size_t state = 0; w.states != NULL && state < w.state_count; state++)
        odds_tally_free(ctx, &w.states[state]);
    for (size_t i = 0; w.parts != NULL && i < w.part_count; i++) {
        odds_weights_free(ctx, w.faces.kind, w.parts[i].split, w.faces.split_count);
        odds_tally_free(ctx, &w.parts[i].finished);
    }
    odds_memory_free(ctx, w.parts);
    odds_memory_free(ctx, w.states);
    odds_memory_free(ctx, w.digits);
    odds_faces_close(ctx, &w.faces);
    return odds_tally_conclude(ctx, &all, status, out);
}

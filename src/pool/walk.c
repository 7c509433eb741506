#include "pool/walk.h"
#include "dist/tally.h"
#include "pool/faces.h"

#include <math.h>

/* The fixed cost of merging one tally into another, in products of doubles. */
#define PRODUCTS_PER_MERGE 60

/* States are numbered in mixed radix, with a digit for each group. */
typedef struct digit {
    size_t radix, stride;
} digit;

typedef struct walk {
    odds_ctx *ctx;
    const odds_scoring *scoring;
    odds_faces faces;
    size_t rival_groups; /* The rival's groups come first. */
    digit *digits;
    odds_tally *states, finished;
    size_t state_count;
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
static odds_status finish(walk *w, size_t state, size_t settled, int64_t score, odds_weight *weight)
{
    for (size_t group = 0; group < w->faces.count; group++)
        if (group != settled)
            odds_faces_settle(&w->faces, group, left_in(w, state, group), weight);
    return odds_tally_merge(w->ctx, &w->finished, &w->states[state], score, weight);
}

/* Moves one state on by each number of the group's dice that can show `face`. */
static odds_status branch(walk *w, size_t state, size_t group, int64_t face)
{
    const odds_scoring *scoring = w->scoring;
    const odds_weights *kind = w->faces.kind;
    size_t placed[2] = {0, 0}, fewest = 0, most = 0, left = left_in(w, state, group);
    for (size_t i = 0; i < w->faces.count; i++)
        placed[i >= w->rival_groups] += placed_in(w, state, i);
    bool scores = group >= w->rival_groups;
    size_t from = placed[scores], room = scoring->horizon - from;
    odds_faces_split(&w->faces, group, left, &fewest, &most);
    odds_weight *split = w->faces.split;

    odds_status status = odds_ctx_spend(w->ctx, 4 * left);
    for (size_t k = fewest > 0 ? fewest : 1; k <= most && status == ODDS_OK; k++) {
        int64_t score = 0;
        if (scores && !scoring->score(scoring->rule, face, from, from + (k < room ? k : room),
                                      placed[0], &score))
            return ODDS_OVERFLOW(w->ctx);
        if (k < room) {
            status = odds_tally_merge(w->ctx, &w->states[state + k * w->digits[group].stride],
                                      &w->states[state], score, &split[k]);
            continue;
        }
        /* Any more dice on this face lie past the horizon, so all such counts score alike. */
        for (size_t more = k; more <= most; more++) {
            odds_faces_settle(&w->faces, group, left - more, &split[more]);
            if (more > k)
                kind->add(&split[k], &split[more], 1);
        }
        status = finish(w, state, group, score, &split[k]);
        break;
    }
    if (fewest > 0)
        odds_tally_free(w->ctx, &w->states[state]);
    else
        odds_tally_scale(w->ctx, &w->states[state], &split[0]);
    return status;
}

static odds_status decide_face(walk *w, size_t group, int64_t face)
{
    size_t stride = w->digits[group].stride, radix = w->digits[group].radix;
    odds_status status = odds_ctx_spend(w->ctx, w->state_count);
    /* States move only to higher digits, so taking the highest first lets them move in place. */
    for (size_t line = 0; line < w->state_count / radix && status == ODDS_OK; line++) {
        size_t base = line / stride * stride * radix + line % stride;
        for (size_t placed = radix; placed-- > 0 && status == ODDS_OK;)
            if (!odds_tally_is_empty(&w->states[base + placed * stride]))
                status = branch(w, base + placed * stride, group, face);
    }
    return status;
}

static odds_status make_states(walk *w)
{
    w->digits = odds_memory_new(w->ctx, w->faces.count, sizeof *w->digits);
    if (w->digits == NULL)
        return ODDS_ERR_MEMORY;
    double states = 1, widest = 1, turns = 0;
    for (size_t group = 0; group < w->faces.count; group++) {
        const odds_group *dice = w->faces.cursors[group].group;
        size_t radix = dice->count < w->scoring->horizon ? dice->count + 1 : w->scoring->horizon;
        if (odds_memory_afford(w->ctx, states * (double)radix * sizeof(odds_tally)) != ODDS_OK)
            return ODDS_ERR_MEMORY;
        w->digits[group] = (digit){.radix = radix, .stride = (size_t)fmin(states, UINT32_MAX)};
        states *= (double)radix;
        widest = fmax(widest, (double)radix);
        if (dice->die->values[dice->die->count - 1] >= w->scoring->least)
            turns += (double)(dice->die->count - odds_dist_find(dice->die, w->scoring->least));
    }
    /* The first face has one state to move, and the last has one way to move each. */
    double merges = states * fmax(turns - 2 * (double)w->faces.count, 0) * widest / 4;
    double overhead = w->faces.bits > 0 ? 1 : PRODUCTS_PER_MERGE;
    odds_status status =
        odds_weights_afford(w->ctx, merges * (overhead + w->scoring->spread), 0, w->faces.bits);
    if (status != ODDS_OK)
        return status;
    w->states = odds_memory_new(w->ctx, (size_t)fmin(states, UINT32_MAX), sizeof *w->states);
    if (w->states == NULL)
        return ODDS_ERR_MEMORY;
    w->state_count = (size_t)states;
    return ODDS_OK;
}

static odds_status run(walk *w)
{
    odds_weight weight = {0};
    w->faces.kind->set(&weight, 1);
    odds_status status = odds_tally_add(w->ctx, &w->states[0], 0, &weight);
    size_t group = 0;
    int64_t face = 0;
    while (status == ODDS_OK && odds_faces_peek(&w->faces, &group, &face) &&
           face >= w->scoring->least) {
        odds_faces_advance(&w->faces, group);
        status = decide_face(w, group, face);
    }
    for (size_t state = 0; state < w->state_count && status == ODDS_OK; state++) {
        w->faces.kind->set(&weight, 1);
        if (!odds_tally_is_empty(&w->states[state]))
            status = finish(w, state, SIZE_MAX, 0, &weight);
    }
    w->faces.kind->clear(&weight, 1);
    return status;
}

odds_status odds_pool_walk(odds_ctx *ctx, const odds_scoring *scoring, odds_dist **out)
{
    const odds_pool *rival = scoring->rival != NULL ? scoring->rival : &(odds_pool){0};
    walk w = {.ctx = ctx, .scoring = scoring, .rival_groups = rival->group_count};
    odds_status status = odds_faces_open(ctx, rival, scoring->pool, scoring->rising, &w.faces);
    if (status == ODDS_OK)
        status = make_states(&w);
    if (status == ODDS_OK)
        status = run(&w);
    for (size_t state = 0; state < w.state_count; state++)
        odds_tally_free(ctx, &w.states[state]);
    odds_memory_free(ctx, w.states);
    odds_memory_free(ctx, w.digits);
    odds_faces_close(ctx, &w.faces);
    return odds_tally_conclude(ctx, &w.finished, status, out);
}

/* Building a graph of states. */
#include "solve/states.h"

#include <string.h>

/* Among no more moves than this, one to the same state is found by looking at them all. */
#define FEW_MOVES 8

static inline odds_status reserve(odds_ctx *ctx, odds_states *graph, size_t moves)
{
    size_t count = graph->move_count + moves, weight_count = graph->weight_count + moves;
    if (count > graph->target_capacity || weight_count > graph->weight_capacity) {
        if (count > UINT32_MAX / 2)
            return ODDS_FAIL(ctx, ODDS_ERR_MEMORY, "this passes the limit of two billion moves");
        uint32_t *targets =
            odds_memory_grow(ctx, graph->targets, &graph->target_capacity, count, sizeof *targets);
        if (targets == NULL)
            return ODDS_ERR_MEMORY;
        graph->targets = targets;
        odds_weight *weights = odds_memory_grow(ctx, graph->weights, &graph->weight_capacity,
                                                weight_count, sizeof *weights);
        if (weights == NULL)
            return ODDS_ERR_MEMORY;
        graph->weights = weights;
    }
    return ODDS_OK;
}

odds_status odds_states_add(odds_ctx *ctx, odds_states *graph, uint32_t *out)
{
    size_t count = graph->count + 1;
    /* So that even a state with no moves has a place among them. */
    if (graph->weights == NULL && reserve(ctx, graph, 1) != ODDS_OK)
        return ODDS_ERR_MEMORY;
    if (count > graph->capacity || count > graph->mark_capacity) {
        odds_state *states =
            odds_memory_grow(ctx, graph->states, &graph->capacity, count, sizeof *states);
        if (states == NULL)
            return ODDS_ERR_MEMORY;
        graph->states = states;
        uint32_t *marks =
            odds_memory_grow(ctx, graph->marks, &graph->mark_capacity, count, sizeof *marks);
        if (marks == NULL)
            return ODDS_ERR_MEMORY;
        graph->marks = marks;
    }
    if (graph->values == NULL || count * graph->goal_count > graph->value_capacity) {
        double *values = odds_memory_grow(ctx, graph->values, &graph->value_capacity,
                                          count * graph->goal_count, sizeof *values);
        if (values == NULL)
            return ODDS_ERR_MEMORY;
        graph->values = values;
    }
    *out = (uint32_t)graph->count++;
    graph->states[*out] = (odds_state){0};
    graph->marks[*out] = 0;
    for (size_t goal = 0; goal < graph->goal_count; goal++)
        odds_states_values(graph, *out)[goal] = 0;
    return ODDS_OK;
}

void odds_states_open(odds_states *graph, uint32_t state, odds_state_kind kind, size_t goal)
{
    graph->open = state;
    graph->states[state] =
        (odds_state){.first_move = (uint32_t)graph->move_count,
                     .first_weight = kind == ODDS_STATE_CHANCE ? (uint32_t)graph->weight_count : 0,
                     .kind = (uint8_t)kind,
                     .goal = (uint8_t)goal};
}

static inline odds_status append_move(odds_ctx *ctx, odds_states *graph, uint32_t target)
{
    odds_status status = reserve(ctx, graph, 1);
    if (status != ODDS_OK)
        return status;
    odds_state *state = &graph->states[graph->open];
    graph->targets[graph->move_count++] = target;
    state->move_count++;
    if (state->kind == ODDS_STATE_CHANCE)
        graph->weights[graph->weight_count++] = (odds_weight){0};
    return ODDS_OK;
}

/* The weight of the open state's move to `target`, which is added if it has none. Past FEW_MOVES,
 * the mark of each target says which move leads to it, counting from 1. */
static inline odds_status find_move(odds_ctx *ctx, odds_states *graph, uint32_t target,
                                    size_t *weight)
{
    const odds_state *state = &graph->states[graph->open];
    uint32_t count = state->move_count, found = count > FEW_MOVES ? graph->marks[target] : 0;
    for (uint32_t i = 0; i < count && count <= FEW_MOVES; i++)
        if (graph->targets[state->first_move + i] == target)
            found = i + 1;
    *weight = state->first_weight + (found > 0 ? found - 1 : count);
    if (found > 0)
        return ODDS_OK;
    odds_status status = append_move(ctx, graph, target);
    for (uint32_t i = count == FEW_MOVES ? 0 : count;
         status == ODDS_OK && count >= FEW_MOVES && i <= count; i++)
        graph->marks[graph->targets[state->first_move + i]] = i + 1;
    return status;
}

/* Adds a fraction to a move, after bringing the open state's weights to a denominator that suits.
 */
static odds_status add_fraction(odds_ctx *ctx, odds_states *graph, size_t weight,
                                const odds_chance *chance)
{
    const odds_weights *kind = chance->kind;
    const odds_state *state = &graph->states[graph->open];
    odds_weight *weights = graph->weights + state->first_weight, growth = {0}, factor = {0};
    if (kind->bits(&graph->open_total) == 0)
        kind->set(&graph->open_total, 1);
    kind->align(&growth, &factor, &graph->open_total, &chance->total);
    if (kind->bits(&growth) > 1) {
        kind->scale(weights, weights, state->move_count, &growth);
        kind->scale(&graph->open_total, &graph->open_total, 1, &growth);
    }
    kind->add_scaled(&graph->weights[weight], &chance->part, 1, &factor);
    kind->clear(&growth, 1);
    kind->clear(&factor, 1);
    double bits = (double)kind->bits(&graph->open_total);
    return odds_ctx_spend(ctx, 4 * (uint64_t)odds_weights_steps(bits));
}

odds_status odds_states_move(odds_ctx *ctx, odds_states *graph, uint32_t target,
                             const odds_chance *chance)
{
    if (chance == NULL)
        return append_move(ctx, graph, target);
    size_t weight = 0;
    odds_status status = find_move(ctx, graph, target, &weight);
    if (status != ODDS_OK || chance->kind->exact)
        return status == ODDS_OK ? add_fraction(ctx, graph, weight, chance) : status;
    graph->weights[weight].real += chance->part.real / chance->total.real;
    return ODDS_OK;
}

/* Brings the weights of a state, which are doubles, to a total of 1. */
static void rescale(odds_states *graph, const odds_state *state)
{
    odds_weight *weights = graph->weights + state->first_weight;
    double total = 0;
    for (uint32_t move = 0; move < state->move_count; move++)
        total += weights[move].real;
    /* Moves that are all too rare for a double are taken to be equally so. */
    for (uint32_t move = 0; move < state->move_count && total != 1; move++)
        weights[move].real = total > 0 ? weights[move].real / total : 1.0 / state->move_count;
}

/* The state's weights are the last. Large fractions lie elsewhere, so never have equal bytes. */
static void share_weights(odds_states *graph, odds_state *state)
{
    if (state->first_weight - graph->last_weights == state->move_count &&
        memcmp(graph->weights + graph->last_weights, graph->weights + state->first_weight,
               state->move_count * sizeof *graph->weights) == 0) {
        graph->weight_count = state->first_weight;
        state->first_weight = graph->last_weights;
    }
    graph->last_weights = state->first_weight;
}

void odds_states_close(odds_ctx *ctx, odds_states *graph)
{
    odds_state *state = &graph->states[graph->open];
    if (state->kind != ODDS_STATE_CHANCE)
        return;
    for (uint32_t i = 0; state->move_count > FEW_MOVES && i < state->move_count; i++)
        graph->marks[graph->targets[state->first_move + i]] = 0;
    const odds_weights *kind = odds_weights_of(ctx);
    if (kind->exact) {
        size_t bytes =
            (size_t)odds_weights_bytes(state->move_count, (double)kind->bits(&graph->open_total));
        graph->outside_bytes += bytes;
        ctx->bytes += (int64_t)bytes;
        kind->clear(&graph->open_total, 1);
    } else {
        rescale(graph, state);
    }
    share_weights(graph, state);
}

odds_status odds_states_copy_moves(odds_ctx *ctx, odds_states *graph, uint32_t state,
                                   odds_state_kind kind, size_t goal, const uint32_t *targets,
                                   uint32_t count, const odds_weight *weights)
{
    odds_status status = reserve(ctx, graph, count);
    if (status != ODDS_OK)
        return status;
    odds_states_open(graph, state, kind, goal);
    graph->states[state].move_count = count;
    memcpy(graph->targets + graph->move_count, targets, count * sizeof *targets);
    graph->move_count += count;
    if (weights != NULL) {
        memcpy(graph->weights + graph->weight_count, weights, count * sizeof *weights);
        graph->weight_count += count;
        share_weights(graph, &graph->states[state]);
    }
    return ODDS_OK;
}

static bool are_distinct(const uint32_t *targets, uint32_t count)
{
    bool distinct = true;
    for (uint32_t i = 1; i < count; i++)
        for (uint32_t earlier = 0; earlier < i; earlier++)
            distinct &= targets[i] != targets[earlier];
    return distinct;
}

odds_status odds_states_give(odds_ctx *ctx, odds_states *graph, uint32_t state,
                             odds_state_kind kind, size_t goal, const uint32_t *targets,
                             uint32_t count, const odds_dist *falls)
{
    if (falls == NULL ||
        (!falls->kind->exact && count <= FEW_MOVES && are_distinct(targets, count)))
        return odds_states_copy_moves(ctx, graph, state, kind, goal, targets, count,
                                      falls != NULL ? falls->weights : NULL);
    odds_status status = ODDS_OK;
    odds_states_open(graph, state, kind, goal);
    for (uint32_t i = 0; i < count && status == ODDS_OK; i++)
        status = odds_states_move(ctx, graph, targets[i],
                                  &(odds_chance){falls->kind, falls->weights[i], falls->total});
    odds_states_close(ctx, graph);
    return status;
}

odds_status odds_states_leave_out_drops(odds_ctx *ctx, odds_states *graph, odds_state *state)
{
    uint32_t kept = 0;
    for (uint32_t move = 0; move < state->move_count; move++)
        kept += !odds_state_gives_nothing(&graph->states[graph->targets[state->first_move + move]]);
    if (kept == state->move_count)
        return ODDS_OK;
    /* Its weights may be shared, so those that it keeps are copied. */
    odds_status status = reserve(ctx, graph, kept);
    if (status != ODDS_OK)
        return status;
    const odds_weights *kind = odds_weights_of(ctx);
    bool weighted = state->kind == ODDS_STATE_CHANCE;
    uint32_t *targets = graph->targets + state->first_move;
    for (uint32_t move = 0, next = 0; move < state->move_count; move++) {
        if (odds_state_gives_nothing(&graph->states[targets[move]]))
            continue;
        targets[next++] = targets[move];
        if (!weighted)
            continue;
        odds_weight *copy = &graph->weights[graph->weight_count++];
        *copy = (odds_weight){0};
        kind->copy(copy, &graph->weights[state->first_weight + move], 1);
    }
    state->move_count = kept;
    if (weighted)
        state->first_weight = (uint32_t)graph->weight_count - kept;
    if (weighted && !kind->exact)
        rescale(graph, state);
    return ODDS_OK;
}

void odds_states_unsolve(odds_states *graph)
{
    for (size_t i = 0; i < graph->count; i++)
        graph->states[i].solved = false;
}

void odds_states_clear(odds_ctx *ctx, odds_states *graph)
{
    const odds_weights *kind = odds_weights_of(ctx);
    if (kind->exact && graph->weight_count > 0)
        kind->clear(graph->weights, graph->weight_count);
    kind->clear(&graph->open_total, 1);
    ctx->bytes -= (int64_t)graph->outside_bytes;
    graph->count = graph->move_count = graph->weight_count = graph->outside_bytes = 0;
    graph->last_weights = 0;
    graph->any_drops = false;
}

void odds_states_free(odds_ctx *ctx, odds_states *graph)
{
    odds_states_clear(ctx, graph);
    odds_memory_free(ctx, graph->states);
    odds_memory_free(ctx, graph->values);
    odds_memory_free(ctx, graph->targets);
    odds_memory_free(ctx, graph->weights);
    odds_memory_free(ctx, graph->marks);
    *graph = (odds_states){.goal_count = graph->goal_count};
}

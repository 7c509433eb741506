/* Tarjan's search for strongly connected groups, on stacks of its own. A state's mark is 0 until it
 * is reached, and then the earliest state that it is known to lead back to, until it is grouped. */
#include "solve/groups.h"

#include <string.h>

#define EARLY_MOVES 8

typedef struct path_step {
    uint32_t state;
    uint32_t order; /* How many states had been reached, with this one. */
    odds_moves left;
} path_step;

typedef struct search {
    odds_ctx *ctx;
    odds_states *graph;
    bool as_played, stop;
    odds_group_fn *take;
    void *user;
    path_step *path;
    uint32_t *waiting; /* Finished states whose group is not complete. */
    size_t path_length, path_capacity, waiting_count, waiting_capacity;
    uint32_t reached, grouped;
} search;

static inline odds_status reach(search *s, uint32_t state)
{
    if (s->path_length == s->path_capacity) {
        path_step *path =
            odds_memory_grow(s->ctx, s->path, &s->path_capacity, s->path_length + 1, sizeof *path);
        if (path == NULL)
            return ODDS_ERR_MEMORY;
        s->path = path;
    }
    odds_moves moves = odds_state_moves(&s->graph->states[state], s->as_played);
    /* A deep search leaps about in memory, so it sends early for the states that it will need. */
    for (uint32_t move = moves.first; move < moves.end && move < moves.first + EARLY_MOVES;
         move++) {
        uint32_t target = s->graph->targets[move];
        __builtin_prefetch(&s->graph->states[target]);
        __builtin_prefetch(odds_states_values(s->graph, target));
    }
    s->graph->marks[state] = ++s->reached;
    s->path[s->path_length++] = (path_step){state, s->reached, moves};
    return odds_ctx_spend(s->ctx, 10 + 2 * (uint64_t)(moves.end - moves.first));
}

/* A state that leads back to no earlier one completes a group with those that wait behind it. */
static inline odds_status finish(search *s, path_step step)
{
    uint32_t *marks = s->graph->marks;
    if (s->waiting_count == s->waiting_capacity) {
        uint32_t *waiting = odds_memory_grow(s->ctx, s->waiting, &s->waiting_capacity,
                                             s->waiting_count + 1, sizeof *waiting);
        if (waiting == NULL)
            return ODDS_ERR_MEMORY;
        s->waiting = waiting;
    }
    size_t first = s->waiting_count;
    s->waiting[s->waiting_count++] = step.state;
    if (marks[step.state] < step.order)
        return ODDS_OK;
    while (first > 0 && marks[s->waiting[first - 1]] >= step.order)
        first--;
    odds_group_members group = {s->waiting + first, (uint32_t)(s->waiting_count - first),
                                ODDS_FIRST_GROUPED + s->grouped};
    for (uint32_t i = 0; i < group.count; i++)
        marks[group.states[i]] = group.first_mark + i;
    s->grouped += group.count;
    s->waiting_count = first;
    return s->take(s->user, group, &s->stop);
}

/* Follows the moves of the last state on the path, up to one that leads somewhere new. */
static inline odds_status advance(search *s)
{
    const odds_states *graph = s->graph;
    uint32_t *marks = graph->marks;
    path_step *step = &s->path[s->path_length - 1];
    for (uint32_t move = step->left.first; move < step->left.end; move++) {
        uint32_t target = graph->targets[move];
        if (!s->as_played && graph->states[target].solved)
            continue;
        if (marks[target] == 0) {
            step->left.first = move;
            return reach(s, target);
        }
        if (marks[target] < marks[step->state])
            marks[step->state] = marks[target];
    }
    s->path_length--;
    return finish(s, *step);
}

odds_status odds_groups_find(odds_ctx *ctx, odds_states *graph, uint32_t start, bool as_played,
                             odds_group_fn *take, void *user)
{
    search s = {.ctx = ctx, .graph = graph, .as_played = as_played, .take = take, .user = user};
    odds_status status = as_played || !graph->states[start].solved ? reach(&s, start) : ODDS_OK;
    while (status == ODDS_OK && s.path_length > 0 && !s.stop)
        status = advance(&s);
    if (status != ODDS_OK || s.stop)
        memset(graph->marks, 0, graph->count * sizeof *graph->marks);
    odds_memory_free(ctx, s.path);
    odds_memory_free(ctx, s.waiting);
    return status;
}

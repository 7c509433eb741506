/* Finding best play, backward from the ends.
 *
 * Outside cycles each state is valued once. Within them, policy iteration values the present play
 * exactly and then improves it, until no move is better. Where two players are opposed, one of them
 * improves only when the other no longer can (Hoffman and Karp), which makes sure of an end. */
#include "solve/elimination.h"

#include <math.h>

/* Values this close, for their size, differ only by rounding and count as equal. */
#define ROUNDING 2e-13
/* Rough passes over a group before its first exact valuation, each far cheaper than that. */
#define ROUGH_PASSES 80
/* They stop once no value moves by more than this share, and the guess is then seldom improved on.
 */
#define ROUGHLY 1e-5
#define MOST_IMPROVEMENTS 1000

typedef struct solver {
    odds_ctx *ctx;
    odds_states *graph;
    bool exact;
    odds_verdict *verdict;
    odds_elimination elimination;
    double *gains;
    size_t gain_capacity;
    /* The farthest values below and above 0. If both are there, means near 0 are rounded more. */
    double lowest, highest;
} solver;

/* What a player's move is worth to that player, so that more is better. */
static inline double worth(const odds_states *graph, const odds_state *state, uint32_t move)
{
    double value = odds_states_values(graph, graph->targets[state->first_move + move])[state->goal];
    return state->kind == ODDS_STATE_MOST ? value : -value;
}

static inline double margin(const solver *s, double value)
{
    return ROUNDING * (fabs(value) + (-s->lowest < s->highest ? -s->lowest : s->highest));
}

/* The first of the moves that are worth the most. */
static inline uint32_t best_move(const solver *s, const odds_state *state)
{
    double most = -INFINITY;
    for (uint32_t move = 0; move < state->move_count; move++) {
        double value = worth(s->graph, state, move);
        most = value > most ? value : most;
    }
    uint32_t best = 0;
    for (double enough = most - margin(s, most); worth(s->graph, state, best) < enough;)
        best++;
    return best;
}

/* The mean of one goal's values over the moves of a state of chance, whose weights are doubles. */
static inline double mean_over_moves(const odds_states *graph, const odds_state *state,
                                     const double *values, size_t stride)
{
    const uint32_t *targets = graph->targets + state->first_move;
    const odds_weight *weights = graph->weights + state->first_weight;
    double mean = 0;
    for (uint32_t move = 0; move < state->move_count; move++)
        mean += weights[move].real * values[targets[move] * stride];
    return mean;
}

/* The same for any state as it is now played, over those of its moves that leave the group. */
static double gain_on_leaving(const solver *s, odds_group_members group, uint32_t state,
                              size_t goal)
{
    const odds_states *graph = s->graph;
    odds_row row;
    double gain = 0;
    odds_row_open(s->ctx, graph, state, &row);
    for (uint32_t move = row.moves.first; move < row.moves.end; move++)
        if (odds_group_place(graph, group, graph->targets[move]) >= group.count)
            gain += odds_row_p(&row, move) * odds_states_values(graph, graph->targets[move])[goal];
    odds_row_close(&row);
    return gain;
}

/* Values a state by the present values of those that it moves to. */
static inline void value_state(solver *s, uint32_t number)
{
    odds_states *graph = s->graph;
    odds_state *state = &graph->states[number];
    double *values = odds_states_values(graph, number);
    if (odds_state_chooses(state))
        state->best = best_move(s, state);
    for (size_t goal = 0; goal < graph->goal_count; goal++)
        values[goal] =
            odds_state_chooses(state)
                ? odds_states_values(graph, graph->targets[state->first_move + state->best])[goal]
            : s->exact ? gain_on_leaving(s, (odds_group_members){0}, number, goal)
                       : mean_over_moves(graph, state, graph->values + goal, graph->goal_count);
}

/* Whether play from the state can reach one that gives nothing, as far as is known. */
static bool may_drop(const odds_states *graph, const odds_state *state)
{
    bool drops = state->drops || odds_state_gives_nothing(state);
    for (uint32_t move = 0; graph->any_drops && move < state->move_count; move++)
        drops = drops || graph->states[graph->targets[state->first_move + move]].drops;
    return drops;
}

static void mark_members(odds_states *graph, odds_group_members group, bool marked)
{
    for (uint32_t i = 0; i < group.count; i++)
        graph->marks[group.states[i]] = marked ? group.first_mark + i : 0;
}

/* Unmarks the members from which play must leave the group sooner or later, however the players
 * move. Returns how many stay marked. */
static uint32_t count_stalling(solver *s, odds_group_members group, odds_status *status)
{
    odds_states *graph = s->graph;
    uint32_t left = group.count;
    for (uint32_t before = left + 1; left > 0 && left < before && *status == ODDS_OK;) {
        before = left;
        for (uint32_t i = 0; i < group.count; i++) {
            const odds_state *state = &graph->states[group.states[i]];
            if (graph->marks[group.states[i]] == 0)
                continue;
            uint32_t leaving = 0;
            for (uint32_t move = 0; move < state->move_count; move++)
                leaving += graph->marks[graph->targets[state->first_move + move]] == 0;
            if (odds_state_chooses(state) ? leaving == state->move_count : leaving > 0) {
                graph->marks[group.states[i]] = 0;
                left--;
            }
        }
        *status = odds_ctx_spend(s->ctx, 10 * (uint64_t)group.count);
    }
    return left;
}

static bool has_way_out(const odds_states *graph, odds_group_members group)
{
    for (uint32_t i = 0; i < group.count; i++) {
        odds_moves moves = odds_state_moves(&graph->states[group.states[i]], false);
        for (uint32_t move = moves.first; move < moves.end; move++)
            if (graph->marks[graph->targets[move]] == 0)
                return true;
    }
    return false;
}

/* Sets the members' values to their means under the present play. */
static odds_status value_exactly(solver *s, odds_group_members group)
{
    odds_states *graph = s->graph;
    double *gains =
        odds_memory_grow(s->ctx, s->gains, &s->gain_capacity, group.count, sizeof *gains);
    if (gains == NULL)
        return ODDS_ERR_MEMORY;
    s->gains = gains;
    odds_status status = odds_eliminate(s->ctx, graph, group, false, &s->elimination);
    for (size_t goal = 0; goal < graph->goal_count && status == ODDS_OK; goal++) {
        for (uint32_t i = 0; i < group.count; i++)
            gains[i] = gain_on_leaving(s, group, group.states[i], goal);
        odds_elimination_values(&s->elimination, gains);
        for (uint32_t i = 0; i < group.count; i++)
            odds_states_values(graph, group.states[i])[goal] = gains[i];
    }
    return status;
}

/* Changes each move of one kind of player for a better one. Returns whether there was any. */
static bool improve(solver *s, odds_group_members group, odds_state_kind kind)
{
    bool changed = false;
    for (uint32_t i = 0; i < group.count; i++) {
        odds_state *state = &s->graph->states[group.states[i]];
        if (state->kind != kind)
            continue;
        uint32_t best = best_move(s, state);
        double now = worth(s->graph, state, state->best);
        if (worth(s->graph, state, best) > now + margin(s, now)) {
            state->best = best;
            changed = true;
        }
    }
    return changed;
}

/* Values the members by each other, again and again, as a first guess at best play. It is the inner
 * loop of large games, so it serves only the usual case: doubles, and one goal. */
static void guess_play(solver *s, odds_group_members group)
{
    const odds_states *graph = s->graph;
    double *values = graph->values;
    bool moved = graph->goal_count == 1 && !s->exact;
    for (int pass = 0; moved && pass < ROUGH_PASSES; pass++) {
        moved = false;
        for (uint32_t i = 0; i < group.count; i++) {
            const odds_state *state = &graph->states[group.states[i]];
            const uint32_t *targets = graph->targets + state->first_move;
            double value = values[targets[0]];
            if (state->kind == ODDS_STATE_CHANCE) {
                value = mean_over_moves(graph, state, values, 1);
            } else {
                double sign = state->kind == ODDS_STATE_MOST ? 1 : -1;
                value *= sign;
                for (uint32_t move = 1; move < state->move_count; move++)
                    value =
                        sign * values[targets[move]] > value ? sign * values[targets[move]] : value;
                value *= sign;
            }
            moved |= fabs(value - values[group.states[i]]) > ROUGHLY * fabs(value);
            values[group.states[i]] = value;
        }
    }
    for (uint32_t i = 0; i < group.count; i++)
        value_state(s, group.states[i]);
}

static odds_status iterate_policy(solver *s, odds_group_members group, uint32_t chooser)
{
    if (chooser != UINT32_MAX)
        guess_play(s, group);
    odds_status status = value_exactly(s, group);
    for (int round = 0; status == ODDS_OK &&
                        (improve(s, group, ODDS_STATE_LEAST) || improve(s, group, ODDS_STATE_MOST));
         round++) {
        if (round == MOST_IMPROVEMENTS) {
            *s->verdict = (odds_verdict){ODDS_FLAW_NO_AGREEMENT, chooser};
            break;
        }
        status = value_exactly(s, group);
    }
    for (uint32_t i = 0; i < group.count; i++) {
        odds_state *state = &s->graph->states[group.states[i]];
        if (odds_state_chooses(state))
            state->best = best_move(s, state);
    }
    return status;
}

/* `chooser` is a player's state of the group, or UINT32_MAX. */
static odds_status solve_cycles(solver *s, odds_group_members group, uint32_t chooser, bool drops)
{
    odds_states *graph = s->graph;
    odds_status status = ODDS_OK;
    if (!has_way_out(graph, group)) {
        /* If its only ways out gave nothing, so does the whole group. */
        for (uint32_t i = 0; drops && i < group.count; i++)
            graph->states[group.states[i]].move_count = 0;
        if (!drops)
            *s->verdict = (odds_verdict){ODDS_FLAW_ENDLESS, group.states[0]};
    } else if (chooser != UINT32_MAX && count_stalling(s, group, &status) > 0) {
        for (uint32_t i = 0; i < group.count; i++)
            if (graph->marks[group.states[i]] != 0 &&
                odds_state_chooses(&graph->states[group.states[i]]))
                *s->verdict = (odds_verdict){ODDS_FLAW_STALLS, group.states[i]};
    } else if (graph->goal_count > 0 && status == ODDS_OK) {
        mark_members(graph, group, true);
        status = iterate_policy(s, group, chooser);
    }
    return status;
}

static odds_status solve_group(solver *s, odds_group_members group)
{
    odds_states *graph = s->graph;
    uint32_t chooser = UINT32_MAX, first = group.states[0];
    bool drops = false;
    for (uint32_t i = 0; i < group.count; i++) {
        odds_state *state = &graph->states[group.states[i]];
        if (odds_state_chooses(state))
            chooser = group.states[i];
        if (!may_drop(graph, state))
            continue;
        drops = graph->any_drops = true;
        odds_status status = odds_states_leave_out_drops(s->ctx, graph, state);
        if (status != ODDS_OK)
            return status;
    }
    for (uint32_t i = 0; i < group.count; i++) {
        graph->states[group.states[i]].drops = drops;
        graph->states[group.states[i]].solved = true;
    }
    if (drops && chooser != UINT32_MAX) {
        *s->verdict = (odds_verdict){ODDS_FLAW_DROPS, chooser};
        return ODDS_OK;
    }
    if (odds_group_cycles(graph, group, false))
        return solve_cycles(s, group, chooser, drops);
    if (graph->states[first].move_count > 0 && graph->goal_count > 0)
        value_state(s, first);
    for (size_t goal = 0; graph->states[first].kind == ODDS_STATE_END && goal < graph->goal_count;
         goal++) {
        s->lowest = fmin(s->lowest, odds_states_values(graph, first)[goal]);
        s->highest = fmax(s->highest, odds_states_values(graph, first)[goal]);
    }
    return odds_ctx_spend(s->ctx, 10 + 4 * (uint64_t)graph->states[first].move_count);
}

static odds_status take_group(void *user, odds_group_members group, bool *stop)
{
    solver *s = user;
    odds_status status = solve_group(s, group);
    mark_members(s->graph, group, false);
    *stop = s->verdict->flaw != ODDS_FLAW_NONE;
    return status;
}

odds_status odds_states_solve(odds_ctx *ctx, odds_states *graph, uint32_t start, odds_verdict *out)
{
    solver s = {.ctx = ctx, .graph = graph, .exact = odds_weights_of(ctx)->exact, .verdict = out};
    *out = (odds_verdict){0};
    odds_status status = odds_groups_find(ctx, graph, start, false, take_group, &s);
    odds_elimination_free(ctx, &s.elimination);
    odds_memory_free(ctx, s.gains);
    return status;
}

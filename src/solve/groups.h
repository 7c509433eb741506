/* groups.h: the strongly connected groups of a graph of states.
 *
 * Two states are in one group if each can reach the other. Moves between groups never lead back, so
 * the groups can be taken one at a time, from the ends or from the start. */
#ifndef ODDS_GROUPS_H
#define ODDS_GROUPS_H
#include "solve/states.h"

/* The marks of states whose group is known count up from here. */
#define ODDS_FIRST_GROUPED (UINT32_C(1) << 31)

/* The states of one group. A state tends to come after those that it moves to. Their marks count up
 * from `first_mark`. */
typedef struct odds_group_members {
    const uint32_t *states;
    uint32_t count, first_mark;
} odds_group_members;

/* Where a state comes among the members; for any other state, their count or more. */
static inline uint32_t odds_group_place(const odds_states *graph, odds_group_members group,
                                        uint32_t state)
{
    return graph->marks[state] - group.first_mark;
}

/* Takes a group, whose marks it must clear sooner or later. It may set *stop to end the search. */
typedef odds_status odds_group_fn(void *user, odds_group_members group, bool *stop);

/* Hands over each group that `start` can reach, after all those that the group can reach. If
 * `as_played`, a player makes only the best move; otherwise any move, but solved states are left
 * out. A search that fails or is stopped clears all marks. */
ODDS_NODISCARD odds_status odds_groups_find(odds_ctx *ctx, odds_states *graph, uint32_t start,
                                            bool as_played, odds_group_fn *take, void *user);

/* A stretch of the graph's moves. */
typedef struct odds_moves {
    uint32_t first, end;
} odds_moves;

static inline odds_moves odds_state_moves(const odds_state *state, bool as_played)
{
    uint32_t first = state->first_move;
    return as_played && odds_state_chooses(state)
               ? (odds_moves){first + state->best, first + state->best + 1}
               : (odds_moves){first, first + state->move_count};
}

/* Whether play can come back to a state of the group. */
static inline bool odds_group_cycles(const odds_states *graph, odds_group_members group,
                                     bool as_played)
{
    odds_moves moves = odds_state_moves(&graph->states[group.states[0]], as_played);
    for (uint32_t move = moves.first; move < moves.end && group.count == 1; move++)
        if (graph->targets[move] == group.states[0])
            return true;
    return group.count > 1;
}
#endif

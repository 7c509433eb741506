/* elimination.h: the equations of a group of states with cycles, solved by eliminating states.
 *
 * Eliminating a state sends each move that leads to it on to where it leads. A move back to the
 * same state is left out and the rest rescaled, so nothing is subtracted (the method of Grassmann,
 * Taksar and Heyman). States with few neighbours go first, which keeps the moves few. */
#ifndef ODDS_ELIMINATION_H
#define ODDS_ELIMINATION_H
#include "solve/groups.h"

/* Starts zeroed, and serves for one group after another. */
typedef struct odds_elimination {
    struct odds_equation *equations; /* One for each member. */
    uint32_t *order;                 /* The members, as they were eliminated. */
    size_t count, capacity, order_capacity;
    bool exact;
} odds_elimination;

/* Eliminates a group as it is now played, in fractions if `exact` and otherwise in doubles. Play
 * from each of its members can leave it. */
ODDS_NODISCARD odds_status odds_eliminate(odds_ctx *ctx, const odds_states *graph,
                                          odds_group_members group, bool exact,
                                          odds_elimination *out);

/* Turns what each member gains by the moves that leave the group into its mean value. The
 * elimination is in doubles. */
void odds_elimination_values(const odds_elimination *elimination, double *values);

/* Turns the chance of entering the group at each member into the mean number of visits to it. */
ODDS_NODISCARD odds_status odds_elimination_visits(odds_ctx *ctx,
                                                   const odds_elimination *elimination,
                                                   odds_chance *visits);
void odds_elimination_free(odds_ctx *ctx, odds_elimination *elimination);

/* The weights of one state's moves, as it is played, over their total. */
typedef struct odds_row {
    const odds_weights *kind; /* Of the weights, or NULL for a player's move, which is certain. */
    const odds_weight *weights;
    odds_weight total;
    odds_moves moves;
} odds_row;

static inline void odds_row_open(const odds_ctx *ctx, const odds_states *graph, uint32_t state,
                                 odds_row *row)
{
    *row = (odds_row){.moves = odds_state_moves(&graph->states[state], true)};
    if (graph->states[state].kind != ODDS_STATE_CHANCE)
        return;
    row->kind = odds_weights_of(ctx);
    row->weights = graph->weights + graph->states[state].first_weight;
    if (row->kind->exact)
        row->kind->sum(&row->total, row->weights, row->moves.end - row->moves.first);
}

static inline double odds_row_p(const odds_row *row, uint32_t move)
{
    if (row->kind == NULL)
        return 1;
    const odds_weight *weight = &row->weights[move - row->moves.first];
    return row->kind->exact ? row->kind->ratio(weight, &row->total) : weight->real;
}

/* The chance of a move, for the caller to clear. */
odds_chance odds_row_chance(const odds_row *row, uint32_t move, bool exact);

static inline void odds_row_close(odds_row *row)
{
    if (row->kind != NULL && row->kind->exact)
        row->kind->clear(&row->total, 1);
}
#endif

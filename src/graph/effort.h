/* effort.h: the dice that players physically roll to resolve a graph. */
#ifndef ODDS_EFFORT_H
#define ODDS_EFFORT_H
#include "graph/graph.h"

/* The dice physically rolled, and in how many separate rolls at most. */
typedef struct odds_effort {
    bool known;
    int64_t least, most, rolls;
    double mean;
} odds_effort;

/* A constant is no die. A pool's dice are thrown together, as are all that one stage of a chain
 * calls for; the two sides of an opposed roll or of a sum are thrown apart. The effort is not known
 * for a graph with a custom node, a negative count, or a count that itself takes a varying number
 * of dice. A count that just tallies a pool of dice is never worked out, so it may be any size. */
ODDS_NODISCARD odds_status odds_node_effort(odds_ctx *ctx, const odds_node *node, odds_effort *out);
#endif

/* fight.h: the odds of two attacks fought to the end.
 *
 * Each side's hits come independently of the other's, so a fight is a walk over pairs of hit
 * counts. A round in which both miss does not move it, and is divided out. The cost is the product
 * of the two sides' `hits`, however rare the hits or wide the damage. */
#ifndef ODDS_FIGHT_H
#define ODDS_FIGHT_H
#include "analysis/attack.h"

typedef struct odds_fight {
    odds_chance wins[2], both, stalemate;
    double mean_rounds;        /* NaN for a stalemate. */
    odds_dist *health_left[2]; /* Given that the side wins; NULL if that chance vanishes. */
} odds_fight;

/* Refuses at once fights whose products of `hits` add up to too many for the time limit. */
ODDS_NODISCARD odds_status odds_fights_afford(odds_ctx *ctx, double products);

/* Counts the attacks, which have been begun, once it knows that it can afford the fight. Unless
 * `simultaneous`, sides[0] strikes first. Free `out` even after a failure. */
ODDS_NODISCARD odds_status odds_fight_solve(odds_ctx *ctx, odds_attack sides[2], bool simultaneous,
                                            odds_fight *out);
void odds_fight_free(odds_ctx *ctx, odds_fight *fight);

/* The round in which a solved fight that is no stalemate ends; NULL if it needs over `max_rounds`.
 * If there is no last round, the list stops where less than 1e-15 remains: that is `cut`, and the
 * outcomes' weights fall short of the total by as much. */
ODDS_NODISCARD odds_status odds_fight_rounds(odds_ctx *ctx, const odds_attack sides[2],
                                             size_t max_rounds, odds_dist **out, odds_chance *cut);
#endif

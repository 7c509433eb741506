/* attack.h: one side's damage against the other's health, counted in hits.
 *
 * A hit is a round that deals any damage. Counting hits, not rounds, keeps everything finite
 * however rarely they come. */
#ifndef ODDS_ATTACK_H
#define ODDS_ATTACK_H
#include "dist/dist.h"

/* Starts zeroed. */
typedef struct odds_attack {
    const odds_weights *kind;
    odds_weight miss, hit, total; /* Of one round. */
    odds_dist *blow;              /* The damage of a hit; empty if there can be none. */
    size_t health;                /* The target's. */
    size_t hits;                  /* The most that it can take to fell the target; at least 1. */
    /* For m below `hits`, out of `scale`: the target outlives m hits; hit m + 1 fells it. */
    odds_weight *alive, *kill, scale;
} odds_attack;

/* The `hits` of such an attack. */
size_t odds_attack_most_hits(const odds_dist *damage, size_t health);

/* All but `alive`, `kill` and `scale`. `damage` is never negative or empty. Free `out` even after a
 * failure. */
ODDS_NODISCARD odds_status odds_attack_begin(odds_ctx *ctx, const odds_dist *damage, size_t health,
                                             odds_attack *out);

/* The rest, by following the target's health from hit to hit. */
ODDS_NODISCARD odds_status odds_attack_count(odds_ctx *ctx, odds_attack *attack);
void odds_attack_free(odds_ctx *ctx, odds_attack *attack);

/* The health of a target that is still alive, when shares[m] weighs that it took m hits. */
ODDS_NODISCARD odds_status odds_attack_health_left(odds_ctx *ctx, const odds_attack *attack,
                                                   const odds_weight *shares, odds_dist **out);

/* Brings weights whose denominators are 1, base, base^2... to the last of these, and multiplies
 * `total` by it. */
void odds_series_level(const odds_weights *kind, odds_weight *v, size_t count,
                       const odds_weight *base, odds_weight *total);

/* Whether a weight is 0, or a double so near underflow that its digits cannot be trusted. */
bool odds_weight_vanishes(const odds_weights *kind, const odds_weight *weight);

/* The distribution of first, first + 1... with those weights, leaving out any that vanish. */
ODDS_NODISCARD odds_status odds_series_dist(odds_ctx *ctx, const odds_weight *v, size_t count,
                                            int64_t first, odds_dist **out);
#endif

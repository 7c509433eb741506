/* pricing.h: points for a roster, such that armies of equal cost fight evenly. */
#ifndef ODDS_PRICING_H
#define ODDS_PRICING_H
#include "analysis/price/unit_pair.h"

extern const odds_built_in odds_analysis_price;

/* The most uneven battle of equal cost that one list of prices allows. */
typedef struct odds_worst_battle {
    const odds_unit_pair *pair; /* NULL if no two units have prices and can be matched. */
    odds_even_battle battle;
    double prices[2];
} odds_worst_battle;

/* Three units that no prices can even out: at those that come nearest, each beats the next, and the
 * last the first. */
typedef struct odds_price_cycle {
    const odds_fighter *units[3];
    double scores[3]; /* Of each against the next, at equal cost by the fair prices. */
    double severity;  /* A rough guess at the winners' score, which only picks and ranks cycles. */
} odds_price_cycle;

#define ODDS_CYCLES_NAMED 5

typedef struct odds_pricing {
    const odds_forces *forces;
    odds_unit_pair *pairs; /* For each fighter, with each earlier one. */
    size_t pair_count;
    /* For each fighter: the roster's points and the fair ones, or 0 where it has none. */
    double *prices[2];
    odds_worst_battle worst[2];
    odds_price_cycle cycles[ODDS_CYCLES_NAMED]; /* The worst first. */
    size_t cycle_count;
    size_t size; /* How many of the stronger unit fought. */
    bool scaled; /* To the roster's own points; otherwise the cheapest unit costs 10. */
} odds_pricing;

/* Fights every pair of the forces' fighters, in doubles, with `size` of the stronger. If that is 0,
 * it is ten, or as many as keep the work to a few seconds. Free `out` even after a failure. */
ODDS_NODISCARD odds_status odds_pricing_find(odds_ctx *ctx, const odds_battle *rules, size_t size,
                                             odds_pricing *out);
void odds_pricing_free(odds_ctx *ctx, odds_pricing *pricing);
#endif

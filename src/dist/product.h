/* product.h: multiplying two dice, for odds_dist_combine. */
#ifndef ODDS_PRODUCT_H
#define ODDS_PRODUCT_H
#include "dist/dist.h"

/* a * b, where neither is empty or has symbols. It costs a pass over all pairs, times the logarithm
 * of the smaller count. */
ODDS_NODISCARD odds_status odds_dist_product(odds_ctx *ctx, const odds_dist *a, const odds_dist *b,
                                             odds_dist **out);
#endif

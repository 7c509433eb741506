/* fair.h: the highest or lowest of ordinary dice, in closed form.
 *
 * The walk takes faces^2 x kept^3 products, which is slow in whole numbers; this takes
 * faces x kept^2. Its terms alternate in sign and cancel, so doubles cannot use it. */
#ifndef ODDS_FAIR_H
#define ODDS_FAIR_H
#include "pool/pool.h"

/* Whether the pool is like dice in whole weights, with faces equally likely and evenly spaced. */
bool odds_fair_suits(const odds_pool *pool);

/* The sum of the `kept` highest or lowest dice of such a pool. It keeps one at least. */
ODDS_NODISCARD odds_status odds_fair_keep(odds_ctx *ctx, const odds_pool *pool, size_t kept,
                                          bool lowest, odds_dist **out);
#endif

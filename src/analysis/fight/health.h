/* health.h: how much damage fells a unit. `values` are those of one case of the rule. */
#ifndef ODDS_HEALTH_H
#define ODDS_HEALTH_H
#include "model/roster.h"

/* The health in the unit's row, or else what its rule gives it. Failing both it is 1, and *lacks is
 * set; that is refused if the roster or the rule has a number that may have been meant. */
ODDS_NODISCARD odds_status odds_health_find(odds_ctx *ctx, const odds_model *rule,
                                            const odds_value *values, const odds_unit *unit,
                                            size_t *out, bool *lacks);

/* Refuses a health that is not what the rule makes of the unit's stats, since the unit would then
 * fall too soon, or stand with nothing left to lose. */
ODDS_NODISCARD odds_status odds_health_check(odds_ctx *ctx, const odds_model *rule,
                                             const odds_value *values, const odds_unit *unit,
                                             size_t health);
#endif

/* duellists.h: the two units of a duel whose sources are a blow and the blow in return. */
#ifndef ODDS_DUELLISTS_H
#define ODDS_DUELLISTS_H
#include "model/roster.h"

/* The attacker of each source. Both are NULL unless each source attacks the other's attacker. */
ODDS_NODISCARD odds_status odds_duellists_find(odds_ctx *ctx, const odds_model *const sources[2],
                                               const odds_unit *out[2]);
#endif

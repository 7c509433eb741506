/* duellists.h: the two units of a duel whose sources are a blow and the blow in return. */
#ifndef ODDS_DUELLISTS_H
#define ODDS_DUELLISTS_H
#include "model/model.h"

typedef struct odds_duellist {
    const char *name; /* It lasts as long as the source. */
    size_t health;    /* 0 if it is not known. */
} odds_duellist;

/* The attacker of each source, with the health that its game or its roster gives it. Both are left
 * zeroed unless each source attacks the other's attacker. */
ODDS_NODISCARD odds_status odds_duellists_find(odds_ctx *ctx, const odds_model *const sources[2],
                                               odds_duellist out[2]);
#endif

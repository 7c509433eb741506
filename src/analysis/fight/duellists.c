#include "analysis/fight/duellists.h"

#include "model/matchup.h"

#include <string.h>

/* The attacker (side 0) or the defender (side 1) that a source names; NULL if it names none. */
static odds_status find_unit(odds_ctx *ctx, const odds_model *source, size_t side,
                             const odds_unit **out)
{
    *out = NULL;
    if (source->group_count != 2)
        return ODDS_OK;
    size_t group = odds_rule_group(source, side);
    if (source->chosen[group].order == 0)
        return ODDS_OK;
    return odds_unit_find(ctx, source, odds_group_roster(source, group), source->chosen[group].text,
                          out);
}

odds_status odds_duellists_find(odds_ctx *ctx, const odds_model *const sources[2],
                                const odds_unit *out[2])
{
    for (size_t i = 0; i < 2; i++) {
        const odds_unit *struck = NULL;
        odds_status status = find_unit(ctx, sources[i], 0, &out[i]);
        if (status == ODDS_OK)
            status = find_unit(ctx, sources[1 - i], 1, &struck);
        if (status != ODDS_OK || !out[i] || !struck || strcmp(out[i]->name, struck->name) != 0) {
            out[0] = out[1] = NULL;
            return status;
        }
    }
    return ODDS_OK;
}

/* matchup.h: what one unit's attack does to another, for fights.
 *
 * A *rule* is a model with two groups of units. They are the attacker and the defender in the order
 * declared, unless they have just those names. */
#ifndef ODDS_MATCHUP_H
#define ODDS_MATCHUP_H
#include "model/units.h"

/* One case of a rule, with the attacks worked out so far. One context uses it. */
typedef struct odds_matchups {
    /* Whether the wounds that a unit has taken can change its attack, or its defence. */
    bool wounds_matter, attacker_wounds_matter, defender_wounds_matter;
    odds_report *report; /* Holds the attacks' results and warnings. */

    const odds_model *rule;
    odds_case given;
    size_t groups[2], taken[2]; /* Inputs, the attacker's first. A `taken` may be ODDS_ABSENT. */
    odds_value *values;
    odds_variants variants;
    const odds_result **results; /* One for each variant. */
    size_t result_capacity;
} odds_matchups;

/* Refuses a model that is no rule, or that names its units itself. */
ODDS_NODISCARD odds_status odds_rule_check(odds_ctx *ctx, const odds_model *rule);

/* The input that names a rule's attacker (side 0) or its defender (side 1). */
size_t odds_rule_group(const odds_model *rule, size_t side);

ODDS_NODISCARD odds_status odds_matchups_open(odds_ctx *ctx, const odds_model *rule,
                                              size_t case_index, odds_matchups **out);
void odds_matchups_free(odds_ctx *ctx, odds_matchups *matchups);

/* The rule's chosen output, or else its first, with any bands. Attacks with equal stats are worked
 * out once and give the same pointer, which lasts as long as the matchups. */
ODDS_NODISCARD odds_status odds_matchups_attack(odds_ctx *ctx, odds_matchups *matchups,
                                                const odds_unit *attacker, int64_t attacker_taken,
                                                const odds_unit *defender, int64_t defender_taken,
                                                const odds_result **out);
#endif

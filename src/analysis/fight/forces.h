/* forces.h: the kinds of unit in a battle, and what each one's attack does to each other.
 *
 * Here alone does a battle know its rule. What follows sees only fighters with health, and the
 * damage of an attack given the wounds that the two have taken. */
#ifndef ODDS_FORCES_H
#define ODDS_FORCES_H
#include "analysis/fight/damage.h"
#include "games/starmada/nova_ship.h"
#include "games/starmada/traits.h"
#include "model/matchup.h"

/* The inputs that every model with forces starts its table with. */
enum {
    ODDS_FORCES_RULE,
    ODDS_FORCES_ROSTER,
    ODDS_FORCES_SIMULTANEOUS,
    ODDS_FORCES_SPILL_OVER,
    ODDS_FORCES_BANK,
    ODDS_FORCES_IGNORE_TRAIT,
    ODDS_FORCES_NO_OUTPUT,
    ODDS_FORCES_BANDS_DEAL,
    ODDS_FORCES_INPUTS
};

#define ODDS_FORCES_INPUT_ROWS                                                                     \
    {.name = "rule",                                                                               \
     .position = "RULE",                                                                           \
     .kind = ODDS_KIND_SOURCE,                                                                     \
     .choices = "rule",                                                                            \
     .label = "Rule",                                                                              \
     .help = "saga, nova, or a program with an attacker and a defender."},                         \
        {.name = "roster",                                                                         \
         .kind = ODDS_KIND_SHEET,                                                                  \
         .label = "Roster",                                                                        \
         .help = "The units, with their stats, health and points."},                               \
        ODDS_SIMULTANEOUS_INPUT,                                                                   \
        {.name = "spill-over",                                                                     \
         .kind = ODDS_KIND_FLAG,                                                                   \
         .label = "Damage spills over",                                                            \
         .help = "Damage beyond a unit's health goes on to the next unit."},                       \
        {.name = "bank",                                                                           \
         .kind = ODDS_KIND_TEXT,                                                                   \
         .list = true,                                                                             \
         .rare = true,                                                                             \
         .label = "Banks that fire",                                                               \
         .help = "For nova: the arcs of the banks that fire, such as FF,FX."},                     \
        ODDS_IGNORE_TRAIT_INPUT, ODDS_NO_OUTPUT_INPUT, ODDS_BANDS_DEAL_INPUT

/* A kind of unit. Its *condition* numbers the stretches of its wounds over which its attack, or
 * else its defence, stays the same. */
typedef struct odds_fighter {
    const char *name;
    size_t number; /* Its place among the forces' fighters. */
    size_t health;
    bool lacks_health; /* Nothing gave it any, so it has 1. */
    bool has_points;
    double points;
    size_t conditions[2];  /* How many it has as an attacker, and as a defender. */
    const odds_unit *unit; /* One of these two is NULL. */
    const odds_warship *ship;
    const odds_source *sheet;
} odds_fighter;

static inline size_t odds_fighter_condition(const odds_fighter *fighter, bool defending,
                                            size_t taken)
{
    if (fighter->ship)
        return (size_t)(taken >= fighter->ship->checks[0]) + (taken >= fighter->ship->checks[1]);
    return fighter->conditions[defending] > 1 ? taken : 0;
}

/* Starts zeroed. Once the attacks are worked out, threads may share it. */
typedef struct odds_forces {
    odds_arena arena;
    const odds_model *model, *rule;
    odds_cases rule_cases;
    odds_damage_readings readings;
    odds_value banks, ignored_traits;
    odds_roster *roster;
    odds_fighter **fighters;
    size_t count, capacity;
    /* For each case of the rule, attacker and defender: NULL if they never meet, or else a die for
     * each pair of their conditions. */
    const odds_node ***attacks;
    odds_node **dice; /* Each distinct one. */
    size_t die_count, die_capacity;
} odds_forces;

/* Takes the rule and the roster from a model's inputs. Free the forces even after a failure. */
ODDS_NODISCARD odds_status odds_forces_open(odds_ctx *ctx, const odds_model *model,
                                            odds_forces *out);
void odds_forces_free(odds_ctx *ctx, odds_forces *forces);

/* The fighter for a troop of a side, added if it is new. *named says that the troop's count turned
 * out to be part of its name, as in "88 Flak". */
ODDS_NODISCARD odds_status odds_forces_find(odds_ctx *ctx, odds_forces *forces,
                                            const odds_troop *troop, const odds_fighter **out,
                                            bool *named);
ODDS_NODISCARD odds_status odds_forces_add_unit(odds_ctx *ctx, odds_forces *forces,
                                                const odds_unit *unit, const odds_fighter **out);

/* Whether one fighter may attack another. */
typedef bool odds_meet_fn(const void *user, size_t attacker, size_t defender);

/* Works out the attacks of all the fighters that meet, exactly even in a simulation, and notes what
 * the user should know of them. Add no fighter afterwards. */
ODDS_NODISCARD odds_status odds_forces_arm(odds_ctx *ctx, odds_forces *forces, odds_meet_fn *meet,
                                           const void *user, odds_report *report);

/* The damage of an attack, as a die that has been worked out. */
static inline const odds_node *
odds_forces_attack(const odds_forces *forces, size_t rule_case, const odds_fighter *attacker,
                   size_t attacker_taken, const odds_fighter *defender, size_t defender_taken)
{
    size_t pair = (rule_case * forces->count + attacker->number) * forces->count + defender->number;
    return forces->attacks[pair][odds_fighter_condition(attacker, false, attacker_taken) *
                                     defender->conditions[1] +
                                 odds_fighter_condition(defender, true, defender_taken)];
}

static inline int64_t odds_attack_most(const odds_node *attack)
{
    const odds_dist *damage = attack->exact;
    return damage->values[damage->count - 1];
}
#endif

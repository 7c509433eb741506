/* admiralty.h: the weapons of Starmada's Admiralty Edition, and the three rolls of their attack. */
#ifndef ODDS_ADMIRALTY_H
#define ODDS_ADMIRALTY_H
#include "games/starmada/arcs.h"
#include "games/starmada/ship.h"

#define ODDS_WORST_ACC 7

/* The modelled traits, each a bit. */
enum {
    ODDS_CONTINUING_DAMAGE = 1 << 0,
    ODDS_EXTRA_HULL_DAMAGE = 1 << 1,
    ODDS_NO_HULL_DAMAGE = 1 << 2,
    ODDS_DOUBLE_DAMAGE = 1 << 3,
    ODDS_PIERCING = 1 << 4,
    ODDS_NON_PIERCING = 1 << 5,
    ODDS_IGNORES_SHIELDS = 1 << 6,
    ODDS_INCREASED_HITS = 1 << 7,
    ODDS_REPEATING = 1 << 8,
    ODDS_FIRE_LINKED = 1 << 9,
    ODDS_RANGE_BASED_ROF = 1 << 10,
    ODDS_RANGE_BASED_IMP = 1 << 11,
    ODDS_RANGE_BASED_DMG = 1 << 12,
    ODDS_DOUBLED_RANGE_MODS = 1 << 13,
    ODDS_INVERTED_RANGE_MODS = 1 << 14,
    ODDS_ALL_TRAITS = (1 << 15) - 1,
    ODDS_RANGE_TRAITS = ODDS_ALL_TRAITS & -ODDS_RANGE_BASED_ROF,
};

typedef struct odds_weapon {
    const char *name; /* NULL if none was pasted. */
    int64_t mounts, rof, acc, imp, dmg;
    odds_arcs *arcs; /* Of each mount; NULL if they are not known. */
    odds_reach reach;
    unsigned traits;
} odds_weapon;

typedef struct odds_weapons {
    odds_weapon *items;
    size_t count;
    odds_ship ship;
} odds_weapons;

/* Reads one weapon, several, or a ship's whole sheet into `arena`. `ignored_traits` may be NULL. */
ODDS_NODISCARD odds_status odds_weapons_read(odds_ctx *ctx, odds_arena *arena, const char *text,
                                             const char *ignored_traits, odds_weapons *out);

/* ---- The rule ---- */

/* The bit of the trait with this key (see odds_trait_key), or 0. */
uint64_t odds_weapon_trait_find(const char *key);

/* The names of these traits. */
odds_listing odds_weapon_traits_list(unsigned chosen);

/* Says how each of the traits was read: on the result or, if that is NULL, on the report. */
ODDS_NODISCARD odds_status odds_weapon_traits_explain(odds_ctx *ctx, odds_report *report,
                                                      odds_result *result, unsigned chosen);

/* A weapon and what it is fired at, with the options applied to what was pasted. */
typedef struct odds_shot {
    odds_weapon weapon;
    int64_t shields, modifier;
    odds_range range;
    bool armour_plating;
} odds_shot;

/* All that is added to each die that rolls to hit. */
int64_t odds_shot_bonus(const odds_shot *shot);

/* The face that hits: a natural 1 misses, and a needed 7 cannot hit. */
int64_t odds_shot_needs(const odds_shot *shot);

/* One of the three rolls. */
typedef struct odds_stage {
    int64_t dice;  /* For each success of the stage before; all of them, for the first. */
    int64_t faces; /* How many of a die's six faces succeed; 6 if it need not be rolled. */
    double mean;   /* The successes that a die gives, on average. */
} odds_stage;

enum {
    ODDS_TO_HIT,
    ODDS_IMPACT,
    ODDS_DAMAGE,
    ODDS_STAGES
};

void odds_shot_stages(const odds_shot *shot, odds_stage stages[ODDS_STAGES]);

/* The mean hull hits. */
double odds_shot_mean(const odds_shot *shot);

/* Gives the result the hull hits of these shots together. `stream` is as in odds_result_roll. */
ODDS_NODISCARD odds_status odds_shots_roll(odds_ctx *ctx, const odds_shot *shots, size_t count,
                                           uint64_t stream, odds_report *report,
                                           odds_result *result);

/* ---- The model ---- */

/* The inputs of "admiralty", which "convert" shares. */
#define ODDS_ADMIRALTY_INPUTS 13
extern const odds_input odds_admiralty_inputs[ODDS_ADMIRALTY_INPUTS];

/* The shots of one case of an "admiralty" model, one for each weapon that fires, in the report's
 * arena. Notes what was left out of the paste. */
ODDS_NODISCARD odds_status odds_admiralty_shots(odds_ctx *ctx, const odds_value *values,
                                                odds_report *report, odds_shot **out,
                                                size_t *count);

/* Adds the result of one shot. */
ODDS_NODISCARD odds_status odds_admiralty_add(odds_ctx *ctx, const odds_shot *shot, uint64_t stream,
                                              odds_report *report);

/* Adds the table "arcs", for programs: each arc that a mount of these shots covers, and how many
 * do. */
ODDS_NODISCARD odds_status odds_admiralty_add_arcs(odds_ctx *ctx, const odds_shot *shots,
                                                   size_t count, odds_report *report);
#endif

#include "analysis/fight/forces.h"

#include "analysis/fight/fight.h"
#include "analysis/fight/health.h"

#include <stdio.h>
#include <strings.h>

/* What finding an attack costs when an equal one has been worked out before. */
#define ATTACK_STEPS 500

static bool has_ships(const odds_forces *forces)
{
    return forces->rule->kind == &odds_game_nova.kind;
}

/* The values of one case of a "nova" rule, in the forces' arena. */
static odds_status ship_rule(odds_ctx *ctx, odds_forces *forces, size_t rule_case, odds_value **out)
{
    *out = odds_cases_values(ctx, &forces->arena, &forces->rule_cases, rule_case);
    return *out ? odds_warship_rule(ctx, *out, forces->banks, forces->ignored_traits)
                : ODDS_ERR_MEMORY;
}

static odds_status check_inputs(odds_ctx *ctx, const odds_forces *forces, const odds_value *values)
{
    const odds_entry *chosen = forces->model->chosen;
    if (chosen[ODDS_FORCES_NO_OUTPUT].count > 1 || chosen[ODDS_FORCES_BANDS_DEAL].count > 1)
        return ODDS_FAIL(ctx, ODDS_ERR_USAGE, "give one reading of the rule at a time");
    if (has_ships(forces) && values[ODDS_FORCES_ROSTER].sheet) {
        odds_ctx_record(ctx, "Nova's units are ships' sheets, and not the rows of a roster");
        odds_ctx_hint(ctx, "name each ship's file, as in \"2 cruiser.txt, frigate.txt\"");
        return ODDS_ERR_USAGE;
    }
    if (has_ships(forces))
        return ODDS_OK;
    if (forces->banks.given || forces->ignored_traits.given) {
        odds_ctx_record(ctx, "only Nova's ships have banks and traits");
        odds_ctx_hint(ctx, "leave them out for this rule");
        return ODDS_ERR_USAGE;
    }
    return odds_rule_check(ctx, forces->rule);
}

odds_status odds_forces_open(odds_ctx *ctx, const odds_model *model, odds_forces *out)
{
    *out = (odds_forces){.model = model, .rule = odds_model_source(model, ODDS_FORCES_RULE)};
    const odds_value *values =
        odds_cases_values(ctx, &out->arena, &(odds_cases){.model = model, .count = 1}, 0);
    if (!values)
        return ODDS_ERR_MEMORY;
    out->readings =
        (odds_damage_readings){values[ODDS_FORCES_NO_OUTPUT], values[ODDS_FORCES_BANDS_DEAL]};
    out->banks = values[ODDS_FORCES_BANK];
    out->ignored_traits = values[ODDS_FORCES_IGNORE_TRAIT];
    const odds_sheet *sheet = values[ODDS_FORCES_ROSTER].sheet;
    odds_status status = check_inputs(ctx, out, values);
    if (status == ODDS_OK)
        status = odds_cases_list(ctx, &out->arena, out->rule, &out->rule_cases);
    if (status == ODDS_OK && sheet)
        status = odds_roster_read(ctx, out->rule, NULL, sheet, &out->roster);
    return status;
}

void odds_forces_free(odds_ctx *ctx, odds_forces *forces)
{
    for (size_t i = 0; i < forces->die_count; i++)
        odds_node_release(ctx, forces->dice[i]);
    odds_roster_free(ctx, forces->roster);
    odds_arena_free(ctx, &forces->arena);
    *forces = (odds_forces){0};
}

/* ---- Fighters ---- */

static odds_status add_fighter(odds_ctx *ctx, odds_forces *forces, odds_fighter fighter,
                               const odds_fighter **out)
{
    odds_fighter **fighters =
        odds_arena_grow(ctx, &forces->arena, forces->fighters, &forces->capacity, forces->count + 1,
                        sizeof(odds_fighter *));
    odds_fighter *added = fighters ? odds_arena_new(ctx, &forces->arena, 1, sizeof *added) : NULL;
    if (!added)
        return ODDS_ERR_MEMORY;
    *added = fighter;
    added->number = forces->count;
    forces->fighters = fighters;
    *out = fighters[forces->count++] = added;
    return ODDS_OK;
}

odds_status odds_forces_add_unit(odds_ctx *ctx, odds_forces *forces, const odds_unit *unit,
                                 const odds_fighter **out)
{
    for (size_t i = 0; i < forces->count; i++)
        if ((*out = forces->fighters[i])->unit == unit)
            return ODDS_OK;
    odds_fighter fighter = {.name = unit->name, .unit = unit};
    const odds_value *values = odds_cases_values(ctx, &forces->arena, &forces->rule_cases, 0);
    odds_status status = values ? odds_health_find(ctx, forces->rule, values, unit, &fighter.health,
                                                   &fighter.lacks_health)
                                : ODDS_ERR_MEMORY;
    if (status == ODDS_OK)
        status = odds_unit_points(ctx, unit, &fighter.has_points, &fighter.points);
    return status == ODDS_OK ? add_fighter(ctx, forces, fighter, out) : status;
}

static odds_status add_ship(odds_ctx *ctx, odds_forces *forces, const odds_source *sheet,
                            const odds_fighter **out)
{
    for (size_t i = 0; i < forces->count; i++)
        if ((*out = forces->fighters[i])->sheet == sheet)
            return ODDS_OK;
    odds_value *rule = NULL;
    odds_warship *ship = odds_arena_new(ctx, &forces->arena, 1, sizeof *ship);
    odds_status status = ship ? ship_rule(ctx, forces, 0, &rule) : ODDS_ERR_MEMORY;
    if (status == ODDS_OK)
        status = odds_warship_read(ctx, &forces->arena, sheet, rule, ship);
    if (status != ODDS_OK)
        return status;
    for (size_t i = 0; i < forces->count; i++)
        if (strcmp(forces->fighters[i]->name, ship->name) == 0)
            ship->name = sheet->name;
    int64_t points = ship->batteries.ship.points;
    return add_fighter(
        ctx, forces,
        (odds_fighter){.name = ship->name,
                       .health = ship->health,
                       .has_points = points > 0,
                       .points = (double)points,
                       .conditions = {ODDS_DAMAGE_CHECKS + 1, ODDS_DAMAGE_CHECKS + 1},
                       .ship = ship,
                       .sheet = sheet},
        out);
}

static odds_status find_ship(odds_ctx *ctx, odds_forces *forces, const odds_troop *troop,
                             const odds_fighter **out, bool *named)
{
    const odds_source *sheet = odds_model_attachment(forces->model, troop->typed);
    *named = sheet && strcmp(troop->typed, troop->name) != 0;
    if (sheet || (sheet = odds_model_attachment(forces->model, troop->name)))
        return add_ship(ctx, forces, sheet, out);
    odds_ctx_record(ctx, "there is no ship's file '%.*s'", ODDS_QUOTE(odds_words_of(troop->name)));
    odds_ctx_hint(ctx, "in Nova a unit is the file of a ship's sheet, as in \"2 cruiser.txt\"");
    return ODDS_ERR_INPUT;
}

/* Looks for a unit without failing if there is none. */
static odds_status try_name(odds_ctx *ctx, odds_forces *forces, odds_words name,
                            const odds_unit **out)
{
    const char *copy = odds_arena_copy(ctx, &forces->arena, name.start, name.length);
    odds_status status =
        copy ? odds_unit_find(ctx, forces->rule, forces->roster, copy, out) : ODDS_ERR_MEMORY;
    if (status != ODDS_ERR_INPUT && status != ODDS_ERR_USAGE)
        return status;
    odds_ctx_forget(ctx);
    *out = NULL;
    return ODDS_OK;
}

/* Looks for the unit of "3 Skeletons" or "2 Spearmen". */
static odds_status try_plural(odds_ctx *ctx, odds_forces *forces, odds_words name,
                              const odds_unit **out)
{
    static const char *const endings[][2] = {
        {"s", ""}, {"es", ""}, {"ies", "y"}, {"ves", "f"}, {"men", "man"}};
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && !*out && i < ODDS_COUNT(endings); i++) {
        size_t length = strlen(endings[i][0]);
        if (name.length <= length ||
            !odds_words_are(odds_words_after(name, name.length - length), endings[i][0]))
            continue;
        const char *one = odds_arena_format(ctx, &forces->arena, "%.*s%s",
                                            (int)(name.length - length), name.start, endings[i][1]);
        status = one ? try_name(ctx, forces, odds_words_of(one), out) : ODDS_ERR_MEMORY;
    }
    return status;
}

/* The length of the first of the words that the text starts with, in any letter case; or 0. */
static size_t starts_with(const char *text, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strncasecmp(text, words[i], strlen(words[i])) == 0)
            return strlen(words[i]);
    return 0;
}

/* A name may hold "and", so only once no unit has it is "2 Orcs and a Troll" known to be a list. */
static void hint_at_commas(odds_ctx *ctx, const char *typed)
{
    static const char *const joins[] = {" and ", " & ", " + ", " plus ", " with ", "; "};
    odds_listing troops = {0};
    const char *start = typed + (strncasecmp(typed, "and ", 4) == 0 ? 4 : 0);
    for (const char *at = start; *at; at++) {
        size_t join = starts_with(at, joins, ODDS_COUNT(joins));
        if (join == 0)
            continue;
        odds_listing_add(&troops, (odds_words){start, (size_t)(at - start)});
        start = at + join;
        at = start - 1;
    }
    if (start == typed)
        return;
    odds_listing_add(&troops, odds_words_of(start));
    odds_ctx_hint(ctx, "part the units of a side with commas alone: \"%s\"", troops.text);
}

odds_status odds_forces_find(odds_ctx *ctx, odds_forces *forces, const odds_troop *troop,
                             const odds_fighter **out, bool *named)
{
    static const char *const articles[] = {"a ", "an ", "one ", "the "};
    if (has_ships(forces))
        return find_ship(ctx, forces, troop, out, named);
    const odds_unit *unit = NULL;
    odds_words name = odds_words_of(troop->name);
    bool counted = strcmp(troop->typed, troop->name) != 0;
    size_t article = starts_with(troop->typed, articles, ODDS_COUNT(articles));
    odds_status status =
        counted ? try_name(ctx, forces, odds_words_of(troop->typed), &unit) : ODDS_OK;
    *named = unit != NULL;
    if (status == ODDS_OK && !unit)
        status = try_name(ctx, forces, name, &unit);
    if (status == ODDS_OK && !unit && counted)
        status = try_plural(ctx, forces, name, &unit);
    if (status == ODDS_OK && !unit && article > 0)
        status = try_name(ctx, forces, odds_words_after(name, article), &unit);
    if (status == ODDS_OK && !unit) {
        status = odds_unit_find(ctx, forces->rule, forces->roster, troop->name, &unit);
        if (status == ODDS_ERR_INPUT)
            hint_at_commas(ctx, troop->typed);
    }
    return status == ODDS_OK ? odds_forces_add_unit(ctx, forces, unit, out) : status;
}

/* ---- Attacks ---- */

/* The attacks of one case of the rule, as they are worked out. */
typedef struct attack_builder {
    odds_forces *forces;
    odds_meet_fn *meet;
    const void *user;
    odds_report *report;
    odds_value *ship_rule;
    odds_matchups *matchups;
    odds_index results; /* Numbers the matchups' results, as the dice from `first_die` on. */
    size_t first_die;
} attack_builder;

/* Takes over `damage`. */
static odds_status keep_die(odds_ctx *ctx, odds_forces *forces, odds_status status,
                            odds_dist *damage, const odds_node **out)
{
    odds_node **dice =
        status == ODDS_OK
            ? odds_arena_grow(ctx, &forces->arena, forces->dice, &forces->die_capacity,
                              forces->die_count + 1, sizeof(odds_node *))
            : NULL;
    if (!dice) {
        odds_dist_release(ctx, damage);
        return status == ODDS_OK ? ODDS_ERR_MEMORY : status;
    }
    forces->dice = dice;
    *out = dice[forces->die_count++] = odds_node_die(ctx, damage);
    return *out ? ODDS_OK : ODDS_ERR_MEMORY;
}

/* Says which of a program's outputs is the damage. */
static odds_status describe_damage(odds_ctx *ctx, const attack_builder *work,
                                   const odds_result *result)
{
    const odds_forces *forces = work->forces;
    if (!forces->rule->program || forces->die_count > 0 || strcmp(result->name, "output 1") == 0)
        return ODDS_OK;
    return odds_report_note(ctx, work->report, "An attack deals %s'%s'.",
                            odds_damage_is_by_bands(result, forces->readings)
                                ? "the wounds of the bands of "
                                : "the output ",
                            result->name);
}

static odds_status find_attack(odds_ctx *ctx, attack_builder *work,
                               const odds_fighter *const pair[2], const size_t conditions[2],
                               const odds_node **out)
{
    odds_forces *forces = work->forces;
    odds_dist *damage = NULL;
    odds_status status = odds_ctx_spend(ctx, ATTACK_STEPS);
    if (status == ODDS_OK && work->ship_rule)
        status = odds_warship_volley(ctx, work->ship_rule, pair[0]->ship, conditions[0],
                                     pair[1]->ship, conditions[1], &damage);
    if (status != ODDS_OK || work->ship_rule)
        return keep_die(ctx, forces, status, damage, out);
    const odds_result *result = NULL;
    size_t known = work->results.count, number = 0;
    status = odds_matchups_attack(ctx, work->matchups, pair[0]->unit, (int64_t)conditions[0],
                                  pair[1]->unit, (int64_t)conditions[1], &result);
    if (status == ODDS_OK)
        status = odds_index_add(ctx, &work->results, &result, sizeof(const odds_result *), &number);
    if (status == ODDS_OK && number < known)
        *out = forces->dice[work->first_die + number];
    if (status != ODDS_OK || number < known)
        return status;
    char name[200];
    snprintf(name, sizeof name, "%.*s against %.*s", ODDS_QUOTE(odds_words_of(pair[0]->name)),
             ODDS_QUOTE(odds_words_of(pair[1]->name)));
    status = describe_damage(ctx, work, result);
    if (status == ODDS_OK)
        status = odds_damage_of(ctx, result, name, forces->readings, &damage);
    return keep_die(ctx, forces, status, damage, out);
}

static odds_status arm_pair(odds_ctx *ctx, attack_builder *work, const odds_fighter *const pair[2],
                            const odds_node ***out)
{
    size_t rows = pair[0]->conditions[0], columns = pair[1]->conditions[1];
    odds_status status = odds_ctx_afford(ctx, (double)rows * (double)columns * ATTACK_STEPS);
    if (status == ODDS_OK)
        status = odds_memory_afford(ctx, (double)rows * (double)columns * sizeof(odds_node *));
    if (status != ODDS_OK)
        return status;
    *out = odds_arena_new(ctx, &work->forces->arena, rows, columns * sizeof(odds_node *));
    status = *out ? ODDS_OK : ODDS_ERR_MEMORY;
    for (size_t i = 0; status == ODDS_OK && i < rows * columns; i++)
        status = find_attack(ctx, work, pair, (size_t[]){i / columns, i % columns}, &(*out)[i]);
    return status;
}

static odds_status open_ships(odds_ctx *ctx, attack_builder *work, size_t rule_case)
{
    odds_forces *forces = work->forces;
    const odds_warship **ships =
        odds_arena_new(ctx, &forces->arena, forces->count, sizeof(odds_warship *));
    odds_status status =
        ships ? ship_rule(ctx, forces, rule_case, &work->ship_rule) : ODDS_ERR_MEMORY;
    if (status != ODDS_OK || rule_case > 0)
        return status;
    for (size_t i = 0; i < forces->count; i++)
        ships[i] = forces->fighters[i]->ship;
    return odds_warships_check(ctx, ships, forces->count, work->ship_rule, work->report);
}

static odds_status open_units(odds_ctx *ctx, attack_builder *work, size_t rule_case)
{
    odds_forces *forces = work->forces;
    const odds_value *values =
        odds_cases_values(ctx, &forces->arena, &forces->rule_cases, rule_case);
    if (!values)
        return ODDS_ERR_MEMORY;
    odds_status status = odds_matchups_open(ctx, forces->rule, rule_case, &work->matchups);
    for (size_t i = 0; status == ODDS_OK && i < forces->count; i++) {
        odds_fighter *fighter = forces->fighters[i];
        fighter->conditions[0] = work->matchups->attacker_wounds_matter ? fighter->health : 1;
        fighter->conditions[1] = work->matchups->defender_wounds_matter ? fighter->health : 1;
        status = odds_health_check(ctx, forces->rule, values, fighter->unit, fighter->health);
    }
    return status;
}

static odds_status arm_case(odds_ctx *ctx, attack_builder *work, size_t rule_case)
{
    odds_forces *forces = work->forces;
    size_t pairs = forces->count * forces->count;
    work->first_die = forces->die_count;
    odds_status status = (has_ships(forces) ? open_ships : open_units)(ctx, work, rule_case);
    for (size_t i = 0; status == ODDS_OK && i < pairs; i++) {
        const odds_fighter *pair[] = {forces->fighters[i / forces->count],
                                      forces->fighters[i % forces->count]};
        if (work->meet(work->user, pair[0]->number, pair[1]->number))
            status = arm_pair(ctx, work, pair, &forces->attacks[rule_case * pairs + i]);
    }
    const odds_report *heard = work->matchups ? work->matchups->report : NULL;
    for (size_t i = 0; status == ODDS_OK && heard && i < heard->warning_count; i++)
        status = odds_report_warn(ctx, work->report, "%s", heard->warnings[i]);
    odds_matchups_free(ctx, work->matchups);
    work->matchups = NULL;
    odds_index_free(ctx, &work->results);
    return status;
}

static odds_status arm_cases(odds_ctx *ctx, void *user)
{
    attack_builder *work = user;
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && i < work->forces->rule_cases.count; i++)
        status = arm_case(ctx, work, i);
    return status;
}

/* The rule's own ways forward may not be a fight's. Simulating would not help, and setting a stat
 * by hand would set it for every unit. */
static void mend_fixes(odds_ctx *ctx, const odds_forces *forces, odds_status status)
{
    const char *option = odds_error_fix(ctx, 0, ODDS_FIX_OPTION);
    if (option && strcmp(option, "simulate") == 0) {
        odds_fight_offer_limits(
            ctx, status,
            "each single attack is worked out exactly, even in a simulation, so "
            "give the units fewer dice");
        return;
    }
    for (size_t i = 0; option && odds_error_line(ctx) == 0 && i < forces->rule->input_count; i++) {
        if (odds_model_is_stat(forces->rule, i, NULL) &&
            strcmp(option, forces->rule->inputs[i].name) == 0) {
            odds_ctx_record(ctx, "%s", ctx->error.message);
            odds_ctx_fix_option(ctx, "roster", "", "give it in the unit's row of a roster");
            return;
        }
    }
}

static odds_status note_lack_of_health(odds_ctx *ctx, const odds_forces *forces,
                                       odds_report *report)
{
    odds_listing names = {0};
    size_t count = 0;
    for (size_t i = 0; i < forces->count; i++) {
        if (forces->fighters[i]->lacks_health) {
            odds_listing_add(&names, odds_words_of(forces->fighters[i]->name));
            count++;
        }
    }
    if (count == 0)
        return ODDS_OK;
    if (count == forces->count)
        return odds_report_note(ctx, report, "No health is given, so each unit falls to one hit.");
    return odds_report_note(ctx, report, "No health is given for %s, so %s falls to one hit.",
                            names.text, count > 1 ? "each" : "it");
}

odds_status odds_forces_arm(odds_ctx *ctx, odds_forces *forces, odds_meet_fn *meet,
                            const void *user, odds_report *report)
{
    attack_builder work = {.forces = forces, .meet = meet, .user = user, .report = report};
    forces->attacks = odds_arena_new(ctx, &forces->arena, forces->rule_cases.count,
                                     forces->count * forces->count * sizeof(odds_node **));
    if (!forces->attacks)
        return ODDS_ERR_MEMORY;
    odds_method exact = {.fractions = odds_weights_of(ctx)->exact};
    odds_status status = odds_ctx_with_method(ctx, exact, arm_cases, &work);
    if (status != ODDS_OK)
        mend_fixes(ctx, forces, status);
    else if (forces->roster)
        status = odds_roster_note_unused(ctx, forces->roster, true, report);
    return status == ODDS_OK ? note_lack_of_health(ctx, forces, report) : status;
}

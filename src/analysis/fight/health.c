#include "analysis/fight/health.h"

#include "base/limits.h"

/* A stat as set by hand, or else as in the unit's row, or else its default. */
static int64_t stat_of(const odds_value *values, const odds_unit *unit, size_t input)
{
    return values[input].given || !unit->stats[input].given ? values[input].number
                                                            : unit->stats[input].number;
}

/* A unit's value for the rule's last stat of this name, as set by hand or else in its row. It is 0
 * if the rule has no such stat, or nothing gives it. */
static int64_t stat_named(const odds_model *rule, const odds_value *values, const odds_unit *unit,
                          const char *name)
{
    for (size_t i = rule->input_count; i-- > 0;) {
        const char *stat = strrchr(rule->inputs[i].name, '.');
        if (stat && odds_input_names_match(stat + 1, name))
            return values[i].given ? values[i].number : unit->stats[i].number;
    }
    return 0;
}

/* Whether the rule sets "health in a fight", and the total of the stats that it names. */
static bool add_up_stats(const odds_model *rule, const odds_value *values, const odds_unit *unit,
                         double *total)
{
    bool any = false;
    *total = 0;
    for (size_t i = 0; i < rule->input_count; i++) {
        any = any || rule->inputs[i].adds_to_health;
        *total += rule->inputs[i].adds_to_health ? (double)stat_of(values, unit, i) : 0;
    }
    return any;
}

/* A row with several models and the wounds of each does not say how much health the unit has. */
static odds_status check_models(odds_ctx *ctx, const odds_model *rule, const odds_unit *unit)
{
    const odds_field *health = &unit->roster->extras[ODDS_EXTRA_HEALTH];
    if (health->count == 0 || !unit->roster->holds_stat[health->columns[0]])
        return ODDS_OK;
    for (size_t i = 0; i < rule->input_count; i++) {
        const char *stat = strrchr(rule->inputs[i].name, '.');
        if (!stat || !odds_input_names_match(stat + 1, "models") || !unit->stats[i].given ||
            unit->stats[i].number < 2)
            continue;
        odds_ctx_record(ctx, "%.*s has several models: is its health that of one, or of all?",
                        ODDS_QUOTE(odds_words_of(unit->name)));
        odds_ctx_hint(ctx,
                      "for a squad that fights whole until it is gone, add a column 'health'\n"
                      "for one that weakens, give the row one model, and count them in the side");
        return ODDS_ERR_INPUT;
    }
    return ODDS_OK;
}

/* The rule has a stat such as DEFENDER.HP, which no column of health has filled. */
static odds_status check_health_stats(odds_ctx *ctx, const odds_model *rule,
                                      const odds_value *values, const odds_unit *unit)
{
    for (size_t i = 0; i < rule->input_count; i++) {
        if (!odds_model_is_stat(rule, i, NULL) || !odds_input_names_health(&rule->inputs[i]) ||
            stat_of(values, unit, i) == 1)
            continue;
        odds_ctx_record(ctx, "%.*s has no health in its row: is that its %s, or 1?",
                        ODDS_QUOTE(odds_words_of(unit->name)), rule->inputs[i].name);
        odds_ctx_hint(ctx, "give it in a column 'health', with 1 if it falls to one hit");
        return ODDS_ERR_INPUT;
    }
    return ODDS_OK;
}

odds_status odds_health_find(odds_ctx *ctx, const odds_model *rule, const odds_value *values,
                             const odds_unit *unit, size_t *out, bool *lacks)
{
    int64_t given = 0;
    double total = 0;
    odds_status status = check_models(ctx, rule, unit);
    if (status == ODDS_OK)
        status = odds_unit_health(ctx, unit, &given);
    *out = (size_t)given;
    *lacks = false;
    if (status != ODDS_OK || given > 0)
        return status;
    if (!add_up_stats(rule, values, unit, &total)) {
        const odds_unit_rules *game = rule->kind->units;
        *out = game ? (size_t)game->health(unit->stats) : 1;
        *lacks = !game;
        status = odds_roster_check_no_health(ctx, unit->roster);
        if (status == ODDS_OK)
            status = odds_health_check(ctx, rule, values, unit, *out);
        return status == ODDS_OK ? check_health_stats(ctx, rule, values, unit) : status;
    }
    if (total < 1 || total > ODDS_MAX_HEALTH) {
        odds_ctx_record(ctx, "the stats of %.*s add up to a health of %.0f",
                        ODDS_QUOTE(odds_words_of(unit->name)), total);
        odds_ctx_hint(ctx, "the limits of a unit's health are 1 to %d", ODDS_MAX_HEALTH);
        return ODDS_ERR_INPUT;
    }
    *out = (size_t)total;
    return ODDS_OK;
}

odds_status odds_health_check(odds_ctx *ctx, const odds_model *rule, const odds_value *values,
                              const odds_unit *unit, size_t health)
{
    int64_t models = stat_named(rule, values, unit, "models");
    int64_t wounds = stat_named(rule, values, unit, "wounds");
    double due = 0;
    bool adds_up = add_up_stats(rule, values, unit, &due);
    if (!adds_up)
        due = models < 1 || wounds < 1 ? (double)health : (double)models * (double)wounds;
    if (due == (double)health)
        return ODDS_OK;
    odds_ctx_record(ctx, "%.*s has a health of %zu, but its %s %.0f",
                    ODDS_QUOTE(odds_words_of(unit->name)), health,
                    adds_up ? "stats add up to" : "models times their wounds make", due);
    odds_ctx_hint(ctx, "give it %.0f in a column 'health'", due);
    return ODDS_ERR_INPUT;
}

#include "model/matchup.h"

#include "model/output.h"

odds_status odds_rule_check(odds_ctx *ctx, const odds_model *rule)
{
    odds_words title = odds_words_of(rule->title ? rule->title : "this rule");
    if (rule->group_count != 2) {
        odds_ctx_record(ctx,
                        "a fight needs a rule with an attacker and a defender, which %.*s is not",
                        ODDS_QUOTE(title));
        odds_ctx_hint(ctx, "give a program the stats of two groups of units, with lines such as\n"
                           "input ATTACKER.DICE: 3\ninput DEFENDER.ARMOUR: 2");
        return ODDS_ERR_INPUT;
    }
    for (size_t i = 0; i < 2; i++) {
        if (rule->chosen[rule->groups[i]].order == 0)
            continue;
        odds_ctx_record(ctx, "the rule names its own %s, but in a fight the units take turns",
                        rule->inputs[rule->groups[i]].name);
        odds_ctx_hint(ctx, "leave the units' names out of the rule");
        return ODDS_ERR_USAGE;
    }
    return ODDS_OK;
}

size_t odds_rule_group(const odds_model *rule, size_t side)
{
    bool swapped = strcmp(rule->inputs[rule->groups[0]].name, "defender") == 0 ||
                   strcmp(rule->inputs[rule->groups[1]].name, "attacker") == 0 ||
                   strcmp(rule->inputs[rule->groups[0]].name, "target") == 0;
    return rule->groups[side ^ swapped];
}

static void find_inputs(odds_matchups *all)
{
    const odds_model *rule = all->rule;
    for (size_t side = 0; side < 2; side++) {
        all->groups[side] = odds_rule_group(rule, side);
        all->taken[side] = ODDS_ABSENT;
        for (size_t i = 0; i < rule->input_count; i++)
            if (odds_model_is_stat(rule, i, rule->inputs[all->groups[side]].name) &&
                odds_input_is_taken(&rule->inputs[i]))
                all->taken[side] = i;
    }
    all->attacker_wounds_matter = rule->kind->units || all->taken[0] != ODDS_ABSENT;
    all->defender_wounds_matter = rule->kind->units || all->taken[1] != ODDS_ABSENT;
    all->wounds_matter = all->attacker_wounds_matter || all->defender_wounds_matter;
}

odds_status odds_matchups_open(odds_ctx *ctx, const odds_model *rule, size_t case_index,
                               odds_matchups **out)
{
    *out = NULL;
    odds_status status = odds_rule_check(ctx, rule);
    if (status != ODDS_OK)
        return status;
    odds_matchups *all = odds_memory_new(ctx, 1, sizeof *all);
    odds_cases cases;
    status = all ? odds_report_new(ctx, &all->report) : ODDS_ERR_MEMORY;
    if (status == ODDS_OK)
        status = odds_cases_list(ctx, &all->report->arena, rule, &cases);
    if (status == ODDS_OK) {
        odds_arena *arena = &all->report->arena;
        all->rule = rule;
        all->given = (odds_case){.values = odds_cases_values(ctx, arena, &cases, case_index),
                                 .index = case_index,
                                 .count = cases.count,
                                 .stream = (uint64_t)case_index << 32};
        all->values = odds_arena_new(ctx, arena, rule->input_count, sizeof *all->values);
        status = all->given.values && all->values ? ODDS_OK : ODDS_ERR_MEMORY;
        find_inputs(all);
    }
    if (status == ODDS_OK)
        *out = all;
    else
        odds_matchups_free(ctx, all);
    return status;
}

void odds_matchups_free(odds_ctx *ctx, odds_matchups *matchups)
{
    if (!matchups)
        return;
    odds_variants_free(ctx, &matchups->variants);
    odds_report_free(matchups->report);
    odds_memory_free(ctx, matchups);
}

static odds_status take_part(odds_ctx *ctx, odds_matchups *all, size_t side, const odds_unit *unit,
                             int64_t taken)
{
    const odds_unit_rules *rules = all->rule->kind->units;
    int64_t injury = 0;
    odds_status status = odds_unit_fill(ctx, unit, all->groups[side], all->values);
    if (all->taken[side] != ODDS_ABSENT)
        all->values[all->taken[side]] = (odds_value){.given = true, .number = taken};
    if (status == ODDS_OK && rules)
        status = odds_unit_injury(ctx, unit, &injury);
    if (status == ODDS_OK && injury > 0 && taken >= injury)
        all->values[rules->injured[side]].number = 1;
    return status;
}

/* A joint result is several numbers, so the one that is the damage must be named. */
static odds_status check_one_number(odds_ctx *ctx, const odds_result *result, const char *dealt)
{
    const odds_joint *joint = odds_result_is_part(result) ? result->joint : NULL;
    if (!joint || joint->part_count < 2 ||
        (dealt && odds_words_are(odds_words_of(dealt), result->series)))
        return ODDS_OK;
    odds_ctx_record(ctx, "an attack gives several numbers at once; which of them is its damage?");
    odds_ctx_hint(ctx, "if several of them do damage, output their sum first");
    for (size_t i = 0; i < joint->part_count && i < ODDS_MAX_OFFERS; i++)
        odds_ctx_fix_option(ctx, "output", joint->results[i]->series, "deal only %.*s",
                            ODDS_QUOTE(odds_words_of(joint->parts[i])));
    return ODDS_ERR_INPUT;
}

static odds_status work_out(odds_ctx *ctx, odds_matchups *all, size_t variant)
{
    const odds_model *rule = all->rule;
    odds_report *report = all->report;
    const odds_result **results =
        odds_arena_grow(ctx, &report->arena, all->results, &all->result_capacity, variant + 1,
                        sizeof(odds_result *));
    if (!results)
        return ODDS_ERR_MEMORY;
    all->results = results;
    size_t at = report->result_count;
    odds_status status = odds_variant_run(ctx, rule, all->given, all->values, variant, report);
    if (status != ODDS_OK)
        return status;
    if (report->ended_early)
        return ODDS_FAIL(
            ctx, ODDS_ERR_CANCELLED,
            "the simulation was stopped, or met its time limit, before the fight could start");
    const char *dealt = odds_model_output(rule, report, at);
    dealt = dealt ? dealt : rule->dealt;
    dealt = dealt ? odds_report_full_name(report, at, dealt) : NULL;
    while (at < report->result_count && dealt && !odds_result_is_called(report->results[at], dealt))
        at++;
    if (at == report->result_count)
        return dealt ? odds_report_refuse_output(ctx, report, dealt)
                     : ODDS_FAIL(ctx, ODDS_ERR_INPUT,
                                 "the rule has no output, so no attack does anything");
    results[variant] = report->results[at];
    return check_one_number(ctx, results[variant], dealt);
}

odds_status odds_matchups_attack(odds_ctx *ctx, odds_matchups *matchups, const odds_unit *attacker,
                                 int64_t attacker_taken, const odds_unit *defender,
                                 int64_t defender_taken, const odds_result **out)
{
    *out = NULL;
    const odds_model *rule = matchups->rule;
    memcpy(matchups->values, matchups->given.values, rule->input_count * sizeof(odds_value));
    size_t known = matchups->variants.index.count, variant = 0;
    odds_status status = take_part(ctx, matchups, 0, attacker, attacker_taken);
    if (status == ODDS_OK)
        status = take_part(ctx, matchups, 1, defender, defender_taken);
    if (status == ODDS_OK)
        status = odds_variants_add(ctx, &matchups->variants, rule, matchups->values, &variant);
    if (status == ODDS_OK && variant == known)
        status = work_out(ctx, matchups, variant);
    if (status == ODDS_OK)
        *out = matchups->results[variant];
    return status;
}

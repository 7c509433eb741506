/* convert.c: an Admiralty weapon as a Nova battery of the same mean damage. */
#include "base/limits.h"
#include "games/starmada/admiralty.h"
#include "games/starmada/nova.h"
#include "model/comparison.h"
#include "model/source.h"

#include <inttypes.h>
#include <math.h>

#define PLAIN_NAME "Weapon"

enum {
    DICE_PER_DAMAGE = 3, /* A Nova die hits on a 5 or a 6. */
    LEAST_STRENGTH = ODDS_MILLIONTHS / 2,
};

static const odds_column columns[] = {
    {"battery", "Battery"},
    {"strength", "Strength"},
    {"shields", "Shields"},
    {"ecm", "As ECM"},
};

static const char *const method[] = {
    "The strength keeps the mean hull damage against no shields at medium range.",
    "The ECM is the nearest whole number of columns that cuts damage as the shields do.",
    "This is not the rulebook's conversion table.",
};

/* The mounts with the same arcs, which become one bank. */
typedef struct mount_group {
    odds_arcs arcs;
    int64_t mounts;
} mount_group;

/* One weapon, as it is converted. */
typedef struct conversion {
    const odds_shot *shot;
    const char *name;
    int64_t strength; /* In millionths. */
    int64_t ecm;
    mount_group groups[ODDS_MAX_BANKS];
    size_t group_count;
    const char *line;      /* The battery as it is printed... */
    odds_battery *battery; /* ...and as Nova reads that back. */
} conversion;

/* The nearest whole number of columns that leave part / whole of the dice: two columns halve them.
 * No fraction lies halfway between two columns, so rounding has no ties to break. */
static int64_t columns_for(int64_t part, int64_t whole)
{
    return llround(2 * log2((double)whole / (double)part));
}

static odds_status check_shot(odds_ctx *ctx, const conversion *work, double dice)
{
    const odds_shot *shot = work->shot;
    odds_stage stages[ODDS_STAGES];
    odds_shot_stages(shot, stages);
    const char *why = dice == 0                        ? "deals no damage to a hull"
                      : shot->range == ODDS_RANGE_OUT  ? "is out of range"
                      : stages[ODDS_IMPACT].faces == 0 ? "cannot get through these shields"
                                                       : NULL;
    if (why)
        return ODDS_FAIL(ctx, ODDS_ERR_INPUT, "%.*s %s, so there is nothing to convert",
                         ODDS_QUOTE(odds_words_of(work->name)), why);
    unsigned by_range = shot->weapon.traits & ODDS_RANGE_TRAITS;
    if (by_range && shot->range != ODDS_RANGE_MEDIUM) {
        odds_ctx_record(ctx, "Nova has nothing like %s, so no battery matches %.*s at %s range",
                        odds_weapon_traits_list(by_range).text,
                        ODDS_QUOTE(odds_words_of(work->name)), odds_range_name(shot->range));
        odds_ctx_fix_option(ctx, "range", "medium", "convert it as it fires at medium range");
        return ODDS_ERR_INPUT;
    }
    if (dice <= ODDS_MAX_NOVA_DICE)
        return ODDS_OK;
    odds_ctx_record(ctx, "%.*s would need %.0f Nova dice, over the limit of %d",
                    ODDS_QUOTE(odds_words_of(work->name)), dice, ODDS_MAX_NOVA_DICE);
    odds_ctx_hint(ctx, "convert some of its mounts at a time");
    return ODDS_ERR_LIMIT;
}

static odds_status find_strength(odds_ctx *ctx, odds_report *report, conversion *work)
{
    const odds_shot *shot = work->shot;
    double dice =
        DICE_PER_DAMAGE * odds_shot_mean(&(odds_shot){.weapon = shot->weapon,
                                                      .range = ODDS_RANGE_MEDIUM,
                                                      .armour_plating = shot->armour_plating});
    odds_status status = check_shot(ctx, work, dice);
    if (status != ODDS_OK)
        return status;
    odds_stage stages[ODDS_STAGES];
    odds_shot_stages(shot, stages);
    work->ecm = columns_for(stages[ODDS_IMPACT].faces, 6);
    work->strength = llround(dice * ODDS_MILLIONTHS);
    if (shot->armour_plating)
        status = odds_report_note(ctx, report,
                                  "The target's armour plating is counted in the strength, so this "
                                  "battery stands for the weapon only against such a target.");
    if (status == ODDS_OK && shot->weapon.traits)
        status = odds_report_note(ctx, report, "The strength and ECM of %s count its traits: %s.",
                                  work->name, odds_weapon_traits_list(shot->weapon.traits).text);
    if (status != ODDS_OK || work->strength >= LEAST_STRENGTH)
        return status;
    work->strength = LEAST_STRENGTH;
    return odds_report_note(ctx, report, "%s is worth under half a Nova die, and is given one.",
                            work->name);
}

/* ---- The battery's line ---- */

static odds_status group_mounts(odds_ctx *ctx, conversion *work)
{
    const odds_weapon *weapon = &work->shot->weapon;
    for (int64_t i = 0; weapon->arcs && i < weapon->mounts; i++) {
        size_t at = 0;
        while (at < work->group_count && work->groups[at].arcs != weapon->arcs[i])
            at++;
        if (at == ODDS_MAX_BANKS) {
            odds_ctx_record(ctx, "its arcs make over the limit of %d banks", ODDS_MAX_BANKS);
            odds_ctx_hint(ctx, "convert some of its mounts at a time");
            return ODDS_ERR_LIMIT;
        }
        if (at == work->group_count)
            work->groups[work->group_count++] = (mount_group){weapon->arcs[i], 0};
        work->groups[at].mounts++;
    }
    return odds_ctx_spend(ctx, (uint64_t)weapon->mounts * work->group_count);
}

/* The designer's own conversions name three sets of arcs. The rest get names that point nowhere,
 * from ZA on, since a Nova arc starts with its direction: F, A, P, S or T. */
static odds_bank name_bank(odds_arcs arcs, size_t *unnamed)
{
    static const char *const names[][2] = {{"AB", "FF"}, {"ACE", "PB"}, {"BDF", "SB"}};
    for (size_t i = 0; i < ODDS_COUNT(names); i++)
        if (strcmp(odds_arcs_letters(arcs).text, names[i][0]) == 0)
            return (odds_bank){.arc = {names[i][1][0], names[i][1][1]}};
    size_t place = (*unnamed)++;
    return (odds_bank){.arc = {(char)('Z' - place / 26), (char)('A' + place % 26)}};
}

/* A bank's penalty leaves it its mounts' share of the dice. */
static odds_status write_banks(odds_ctx *ctx, odds_report *report, const conversion *work,
                               odds_text *line)
{
    odds_status status = work->group_count > 0 ? odds_text_format(ctx, line, " : ") : ODDS_OK;
    for (size_t i = 0, unnamed = 0; status == ODDS_OK && i < work->group_count; i++) {
        const mount_group *group = &work->groups[i];
        odds_bank bank = name_bank(group->arcs, &unnamed);
        int64_t penalty = columns_for(group->mounts, work->shot->weapon.mounts);
        status = penalty > 0 ? odds_text_format(ctx, line, "[%s%" PRId64 "]", bank.arc, penalty)
                             : odds_text_format(ctx, line, "[%s]", bank.arc);
        if (status == ODDS_OK)
            status = odds_report_note(
                ctx, report, "Bank %s of %s is its mounts in arcs %s%s.", bank.arc, work->name,
                odds_arcs_letters(group->arcs).text,
                odds_bank_has_usual_arc(&bank) ? "" : ", for which no Nova arc is known");
    }
    return status;
}

static odds_status write_line(odds_ctx *ctx, odds_report *report, conversion *work,
                              const char *name)
{
    const odds_reach *reach = &work->shot->weapon.reach;
    odds_battery scale = {0};
    odds_text line = {0};
    odds_status status = odds_battery_set_strength(ctx, &report->arena, &scale, work->strength);
    if (status == ODDS_OK)
        status = odds_text_format(ctx, &line, "%s", name);
    bool has_bands = reach->band[0].last + reach->band[1].last + reach->band[2].last > 0;
    bool from_one = reach->band[0].first == 1 && reach->band[1].first == reach->band[0].last + 1 &&
                    reach->band[2].first == reach->band[1].last + 1;
    for (size_t i = 0; status == ODDS_OK && has_bands && i < ODDS_COUNT(reach->band); i++) {
        const char *before = i == 0 ? ", " : "/";
        int64_t first = reach->band[i].first, last = reach->band[i].last;
        status = from_one ? odds_text_format(ctx, &line, "%s%" PRId64, before, last)
                 : last == 0
                     ? odds_text_format(ctx, &line, "%s---", before)
                     : odds_text_format(ctx, &line, "%s%" PRId64 "-%" PRId64, before, first, last);
    }
    if (status == ODDS_OK)
        status = write_banks(ctx, report, work, &line);
    if (status == ODDS_OK) {
        const char *string = odds_battery_string(ctx, &report->arena, &scale, -1);
        work->line =
            string ? odds_arena_format(ctx, &report->arena, "%s : %s", line.bytes, string) : NULL;
        status = work->line ? ODDS_OK : ODDS_ERR_MEMORY;
    }
    odds_text_free(ctx, &line);
    return status;
}

/* The odds are those of the line as it is printed. A name that Nova would take for something else,
 * such as "Hull" or "Gun Dx2", gives way to a plain one. */
static odds_status print_and_read_back(odds_ctx *ctx, odds_report *report, conversion *work)
{
    for (const char *name = work->name;; name = PLAIN_NAME) {
        odds_batteries read;
        odds_status status = write_line(ctx, report, work, name);
        if (status != ODDS_OK)
            return status;
        status = odds_batteries_read(ctx, &report->arena, "battery", work->line, NULL, &read);
        work->battery = read.items;
        bool same = status == ODDS_OK && read.count == 1 && read.items->name &&
                    strcmp(read.items->name, name) == 0;
        if (same || (status != ODDS_OK && status != ODDS_ERR_INPUT) ||
            strcmp(name, PLAIN_NAME) == 0)
            return status;
        odds_ctx_forget(ctx);
    }
}

/* Unlike the comparison, it is never an estimate. */
static odds_status add_conversion(odds_ctx *ctx, odds_report *report, const conversion *work)
{
    odds_table *table = NULL;
    odds_status status = odds_report_add_table(ctx, report, "conversions", "As a Nova battery",
                                               columns, ODDS_COUNT(columns), &table);
    const odds_cell cells[] = {odds_cell_text(work->line),
                               odds_cell_number((double)work->strength / ODDS_MILLIONTHS),
                               odds_cell_whole(work->shot->shields), odds_cell_whole(work->ecm)};
    return status == ODDS_OK ? odds_table_copy_row(ctx, report, table, cells) : status;
}

/* ---- The comparison ---- */

/* Adds the results of one bank, and before it of the mounts that it stands for. */
static odds_status add_pair(odds_ctx *ctx, odds_report *report, const conversion *work, size_t at)
{
    odds_shot shot = *work->shot;
    const odds_bank *bank = &work->battery->banks[at];
    shot.weapon.mounts = work->group_count > 0 ? work->groups[at].mounts : shot.weapon.mounts;
    odds_status status = odds_admiralty_add(ctx, &shot, report->result_count, report);
    if (status == ODDS_OK)
        status = odds_nova_add(ctx, work->battery, bank, shot.range, work->ecm, shot.modifier,
                               report->result_count, report);
    for (size_t i = 0; status == ODDS_OK && i < 2; i++) {
        odds_result *result = report->results[report->result_count - 2 + i];
        const char *edition = i == 0 ? "Admiralty" : "Nova";
        odds_arc_letters letters = odds_arcs_letters(work->groups[at].arcs);
        result->name = result->series =
            work->group_count > 1
                ? odds_arena_format(ctx, &report->arena, "%s [%s], %s", work->name,
                                    i == 0 ? letters.text : bank->arc, edition)
            : shot.weapon.name
                ? odds_arena_format(ctx, &report->arena, "%s, %s", work->name, edition)
                : edition;
        status = result->name ? ODDS_OK : ODDS_ERR_MEMORY;
    }
    return status;
}

static odds_status convert_shot(odds_ctx *ctx, odds_report *report, const odds_shot *shot)
{
    conversion work = {.shot = shot, .name = shot->weapon.name ? shot->weapon.name : PLAIN_NAME};
    odds_status status = find_strength(ctx, report, &work);
    if (status == ODDS_OK)
        status = group_mounts(ctx, &work);
    if (status == ODDS_OK)
        status = print_and_read_back(ctx, report, &work);
    if (status == ODDS_OK)
        status = add_conversion(ctx, report, &work);
    for (size_t i = 0; status == ODDS_OK && i < work.battery->bank_count; i++)
        status = add_pair(ctx, report, &work, i);
    return status;
}

static odds_status convert_case(odds_ctx *ctx, odds_report *report, const odds_cases *cases,
                                size_t index)
{
    const odds_value *values = odds_cases_values(ctx, &report->arena, cases, index);
    odds_shot *shots = NULL;
    size_t count = 0, first = report->result_count;
    odds_status status =
        values ? odds_admiralty_shots(ctx, values, report, &shots, &count) : ODDS_ERR_MEMORY;
    if (status == ODDS_OK)
        status = odds_report_afford(ctx, 2 * count * cases->count);
    for (size_t i = 0; status == ODDS_OK && i < count; i++)
        status = convert_shot(ctx, report, &shots[i]);
    if (status == ODDS_OK)
        status = odds_cases_record(ctx, cases, index, report, first);
    for (size_t i = first; status == ODDS_OK && i < report->result_count; i++)
        status = odds_result_name_sweep(ctx, report, report->results[i]);
    for (size_t i = first; status == ODDS_OK && i < report->result_count; i += 2)
        status = odds_compare_pair(ctx, report, report->results[i], report->results[i + 1]);
    if (status == ODDS_OK && index == 0)
        status = odds_admiralty_add_arcs(ctx, shots, count, report);
    return status;
}

/* The comparison names each result by its sweeps, so the cases run here, in turn. */
static odds_status begin(odds_ctx *ctx, const odds_model *model, const odds_cases *cases,
                         odds_report *report, void **shared)
{
    (void)model, (void)shared;
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && i < ODDS_COUNT(method); i++)
        status = odds_report_note(ctx, report, "%s", method[i]);
    for (size_t i = 0; status == ODDS_OK && i < cases->count; i++)
        status = convert_case(ctx, report, cases, i);
    report->title = "From The Admiralty Edition to Nova";
    report->tables_lead = true;
    return status == ODDS_OK ? odds_compare_describe(ctx, report) : status;
}

const odds_built_in odds_analysis_convert = {
    .name = "convert",
    .title = "From Admiralty to Nova",
    .summary = "An Admiralty weapon as a Nova battery, with the two compared.",
    .examples = "--mounts 2 --rof 1 --acc 4 --imp 2 --dmg 2 --shields 3\n"
                "'Fangs: RNG 9 / ROF 1 / ACC 4+ / IMP 2 / DMG 2 [AB][AB]' --shields 3",
    .inputs = odds_admiralty_inputs,
    .input_count = ODDS_ADMIRALTY_INPUTS,
    .kind = {.begin = begin},
};

odds_status odds_convert(odds_ctx *ctx, const odds_model *weapon, odds_report **out)
{
    odds_ctx_begin(ctx);
    *out = NULL;
    if (weapon->kind != &odds_game_admiralty.kind)
        return ODDS_FAIL(ctx, ODDS_ERR_USAGE, "only an Admiralty weapon can be converted");
    /* The two models have one table of inputs, so this one borrows what the weapon's is set to. */
    odds_model converted = *weapon;
    converted.kind = &odds_analysis_convert.kind;
    return odds_model_run(ctx, &converted, out);
}

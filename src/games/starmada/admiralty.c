/* admiralty.c: the model of Starmada's Admiralty Edition: what fires, and its report. */
#include "games/starmada/admiralty.h"

#include "base/limits.h"
#include "games/starmada/traits.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    WEAPON,
    MOUNTS,
    ROF,
    ACC,
    IMP,
    DMG,
    SHIELDS,
    RANGE,
    DISTANCE,
    MODIFIER,
    ARMOUR_PLATING,
    BANK,
    IGNORE_TRAIT,
    INPUTS
};

const odds_input odds_admiralty_inputs[INPUTS] = {
    [WEAPON] = {.name = "weapon",
                .position = "WEAPON",
                .kind = ODDS_KIND_PASTE,
                .label = "Weapon",
                .help = "A weapon as players post it, several, or a ship's whole sheet."},
    [MOUNTS] = {.name = "mounts",
                .group = "weapon",
                .rare = true,
                .label = "Mounts",
                .preset = "1",
                ODDS_BETWEEN(0, ODDS_MAX_MOUNTS),
                .help = "How many mounts fire."},
    [ROF] = {.name = "rof",
             .group = "weapon",
             .rare = true,
             .label = "ROF",
             .preset = "1",
             ODDS_BETWEEN(1, ODDS_MAX_WEAPON_STAT),
             .help = "Rate of fire: the dice that each mount rolls to hit."},
    [ACC] = {.name = "acc",
             .group = "weapon",
             .rare = true,
             .kind = ODDS_KIND_TARGET,
             .label = "ACC",
             ODDS_BETWEEN(1, ODDS_WORST_ACC),
             .help = "Accuracy: the roll that hits, such as 4+."},
    [IMP] = {.name = "imp",
             .group = "weapon",
             .rare = true,
             .label = "IMP",
             .preset = "1",
             ODDS_BETWEEN(1, ODDS_MAX_WEAPON_STAT),
             .help = "Impact: the dice that each hit rolls against the shields."},
    [DMG] = {.name = "dmg",
             .group = "weapon",
             .rare = true,
             .label = "DMG",
             .preset = "1",
             ODDS_BETWEEN(1, ODDS_MAX_WEAPON_STAT),
             .help = "Damage: the dice rolled for each impact that gets through."},
    [SHIELDS] = {.name = "shields",
                 .label = "Target's shields",
                 .preset = "0",
                 ODDS_BETWEEN(0, 5),
                 .help = "The shield rating, which an impact die must exceed."},
    [RANGE] = ODDS_RANGE_INPUT,
    [DISTANCE] = ODDS_DISTANCE_INPUT,
    [MODIFIER] = {.name = "modifier",
                  .rare = true,
                  .label = "Modifier to hit",
                  .preset = "0",
                  ODDS_BETWEEN(-20, 20),
                  .help = "Any other bonus to hit, or negative penalty."},
    [ARMOUR_PLATING] = {.name = "armour-plating",
                        .alias = "armor-plating",
                        .kind = ODDS_KIND_FLAG,
                        .label = "Armour plating",
                        .help = "The target's armour plating cancels damage rolls of 1."},
    [BANK] = {.name = "bank",
              .group = "weapon",
              .kind = ODDS_KIND_TEXT,
              .list = true,
              .label = "Arcs that fire",
              .help = "Fire only the mounts that cover one of these arcs, such as A or A,C."},
    [IGNORE_TRAIT] = ODDS_IGNORE_TRAIT_INPUT,
};

/* ---- What fires ---- */

/* Whether the mount covers all the arcs of one item of a list such as "A" or "CE,DF". */
static bool is_chosen(odds_arcs mount, const char *list)
{
    odds_words rest = odds_words_of(list), item;
    for (odds_mounts chosen; odds_words_split(&rest, ",[]", &item);)
        if (odds_mounts_read(item, &chosen) && (mount & chosen.arcs) == chosen.arcs)
            return true;
    return false;
}

static odds_status check_arcs(odds_ctx *ctx, const odds_weapons *weapons, const char *list)
{
    odds_arcs covered = 0;
    odds_words rest = odds_words_of(list), item;
    while (odds_words_split(&rest, ",[]", &item)) {
        odds_mounts chosen;
        bool valid = odds_mounts_read(item, &chosen), found = item.length == 0;
        for (const odds_weapon *at = weapons->items; at < weapons->items + weapons->count; at++)
            for (int64_t i = 0; at->arcs && i < at->mounts; i++) {
                covered |= at->arcs[i];
                found |= valid && (at->arcs[i] & chosen.arcs) == chosen.arcs;
            }
        odds_status status = odds_ctx_spend(ctx, ODDS_MAX_MOUNTS * weapons->count);
        if (status != ODDS_OK)
            return status;
        if (found)
            continue;
        odds_ctx_record(ctx, "no mount covers '%.*s'", ODDS_QUOTE(item));
        if (covered)
            odds_ctx_hint(ctx, "the mounts cover arcs among %s", odds_arcs_letters(covered).text);
        else
            odds_ctx_hint(ctx, "arcs come from a pasted weapon, where they look like [AB]");
        return ODDS_ERR_INPUT;
    }
    return ODDS_OK;
}

/* Keeps only the mounts in the chosen arcs, and the weapons that have any. One that lists no arcs
 * fires in every direction. */
static odds_status choose_mounts(odds_ctx *ctx, odds_report *report, odds_weapons *weapons,
                                 const char *list)
{
    odds_status status = check_arcs(ctx, weapons, list);
    size_t kept = 0;
    for (size_t at = 0; status == ODDS_OK && at < weapons->count; at++) {
        odds_weapon weapon = weapons->items[at];
        int64_t mounts = weapon.arcs ? 0 : weapon.mounts;
        for (int64_t i = 0; status == ODDS_OK && weapon.arcs && i < weapon.mounts; i++) {
            if (is_chosen(weapon.arcs[i], list))
                weapon.arcs[mounts++] = weapon.arcs[i];
            status = odds_ctx_spend(ctx, 20 * strlen(list));
        }
        weapon.mounts = mounts;
        if (mounts > 0)
            weapons->items[kept++] = weapon;
        else if (status == ODDS_OK)
            status = odds_report_note(ctx, report, "%s has no mount in %s, so it does not fire.",
                                      weapon.name ? weapon.name : "A weapon", list);
    }
    weapons->count = kept;
    if (status == ODDS_OK && kept == 0)
        return ODDS_FAIL(ctx, ODDS_ERR_INPUT, "no arc is named, so nothing fires");
    return status;
}

/* The arcs that every mount covers. */
static odds_arcs shared_arcs(const odds_shot *shots, size_t count)
{
    odds_arcs shared = ODDS_ALL_ARCS;
    for (const odds_shot *shot = shots; shot < shots + count; shot++)
        for (int64_t i = 0; shot->weapon.arcs && i < shot->weapon.mounts; i++)
            shared &= shot->weapon.arcs[i];
    return shared;
}

static odds_status make_shot(odds_ctx *ctx, const odds_value *values, odds_weapon weapon,
                             odds_shot *out)
{
    if (odds_value_or(values[MOUNTS], weapon.mounts) != weapon.mounts)
        weapon.arcs = NULL;
    weapon.mounts = odds_value_or(values[MOUNTS], weapon.mounts);
    weapon.rof = odds_value_or(values[ROF], weapon.rof);
    weapon.acc = odds_value_or(values[ACC], weapon.acc);
    weapon.imp = odds_value_or(values[IMP], weapon.imp);
    weapon.dmg = odds_value_or(values[DMG], weapon.dmg);
    *out = (odds_shot){.weapon = weapon,
                       .shields = values[SHIELDS].number,
                       .modifier = values[MODIFIER].number,
                       .armour_plating = values[ARMOUR_PLATING].number != 0};
    odds_status status = odds_range_choose(ctx, values[RANGE], values[DISTANCE], weapon.name,
                                           &weapon.reach, &out->range);
    odds_stage stages[ODDS_STAGES];
    odds_shot_stages(out, stages);
    if (status != ODDS_OK || stages[0].dice * stages[1].dice * stages[2].dice <= ODDS_MAX_POOL_DICE)
        return status;
    odds_ctx_record(ctx, "mounts x ROF x IMP x DMG is over the limit of %d damage dice",
                    ODDS_MAX_POOL_DICE);
    odds_ctx_hint(ctx, "fire fewer mounts at a time");
    return ODDS_ERR_LIMIT;
}

odds_status odds_admiralty_shots(odds_ctx *ctx, const odds_value *values, odds_report *report,
                                 odds_shot **out, size_t *count)
{
    odds_weapon plain = {.mounts = 1, .rof = 1, .imp = 1, .dmg = 1};
    odds_weapons weapons = {.items = &plain, .count = 1};
    const char *ignored = values[IGNORE_TRAIT].text;
    odds_status status = ODDS_OK;
    *out = NULL;
    if (values[WEAPON].given) {
        status = odds_weapons_read(ctx, &report->arena, values[WEAPON].text, ignored, &weapons);
    } else if (!values[ACC].given) {
        odds_ctx_record(ctx, "the attack needs a weapon, or at least its ACC");
        odds_ctx_hint(ctx, "paste one, such as \"Fangs: 1-3/4-6/7-9, 1/4+/2/2 [AB][AB]\"");
        odds_ctx_fix_option(ctx, "acc", "", "or give its ACC, with its mounts, ROF, IMP and DMG");
        return ODDS_ERR_USAGE;
    }
    if (status == ODDS_OK)
        status = odds_ship_note(ctx, report, &weapons.ship);
    if (status == ODDS_OK)
        status = odds_traits_note_ignored(ctx, report, ignored);
    if (status == ODDS_OK && values[BANK].given)
        status = choose_mounts(ctx, report, &weapons, values[BANK].text);
    if (status != ODDS_OK)
        return status;
    *count = weapons.count;
    *out = odds_arena_new(ctx, &report->arena, *count, sizeof **out);
    status = *out ? ODDS_OK : ODDS_ERR_MEMORY;
    for (size_t i = 0; status == ODDS_OK && i < *count; i++)
        status = make_shot(ctx, values, weapons.items[i], &(*out)[i]);
    return status;
}

/* ---- Results ---- */

static const char *name_of(const odds_shot *shot)
{
    return shot->weapon.name ? shot->weapon.name : "Admiralty weapon";
}

odds_status odds_admiralty_add(odds_ctx *ctx, const odds_shot *shot, uint64_t stream,
                               odds_report *report)
{
    odds_result *result = NULL;
    odds_status status = odds_report_add_result(ctx, report, name_of(shot), &result);
    if (status != ODDS_OK)
        return status;
    odds_listing traits = odds_weapon_traits_list(shot->weapon.traits);
    const odds_setting settings[] = {
        {"mounts", odds_cell_whole(shot->weapon.mounts), 0},
        {"rof", odds_cell_whole(shot->weapon.rof), 0},
        {"acc", odds_cell_whole(shot->weapon.acc), 0},
        {"imp", odds_cell_whole(shot->weapon.imp), 0},
        {"dmg", odds_cell_whole(shot->weapon.dmg), 0},
        {"traits", odds_cell_text(traits.length > 0 ? traits.text : NULL), 0},
        {"shields", odds_cell_whole(shot->shields), 0},
        {"range", odds_cell_text(odds_range_name(shot->range)), 0},
        {"modifier", odds_cell_if(shot->modifier != 0, odds_cell_whole(shot->modifier)), 0},
        {"armour-plating", odds_cell_if(shot->armour_plating, odds_cell_flag(true)), 0},
        {"needs",
         odds_cell_if(shot->range != ODDS_RANGE_OUT, odds_cell_whole(odds_shot_needs(shot))), 0},
    };
    status = odds_result_set_all(ctx, report, result, settings, ODDS_COUNT(settings));
    if (status != ODDS_OK)
        return status;
    return odds_shots_roll(ctx, shot, 1, stream, report, result);
}

static odds_status add_stages(odds_ctx *ctx, const odds_shot *shot, odds_report *report)
{
    static const odds_column columns[] = {
        {"weapon", "Weapon"},
        {"stage", "Stage"},
        {"succeeds_on", "Succeeds on"},
        {"dice", "Mean dice"},
        {"surviving", "Mean surviving"},
    };
    static const char *const names[ODDS_STAGES] = {"to hit", "impact", "damage"};
    static const char *const by_faces[] = {"nothing", "6", "5+", "4+", "3+", "2+", "no roll"};
    odds_stage stages[ODDS_STAGES];
    odds_shot_stages(shot, stages);
    odds_table *table = NULL;
    odds_status status = odds_report_add_table(ctx, report, "stages", "Each stage, on average",
                                               columns, ODDS_COUNT(columns), &table);
    double surviving = 1;
    for (int i = 0; status == ODDS_OK && i < ODDS_STAGES; i++) {
        double dice = surviving * (double)stages[i].dice;
        surviving = dice * stages[i].mean;
        const char *hull = shot->armour_plating ? "3 or 5" : "1, 3 or 5";
        const odds_cell cells[] = {
            odds_cell_text(name_of(shot)),
            odds_cell_text(names[i]),
            odds_cell_text(i == ODDS_DAMAGE && stages[i].faces > 0 ? hull
                                                                   : by_faces[stages[i].faces]),
            odds_cell_number(i == ODDS_IMPACT && stages[i].faces == 6 ? 0 : dice),
            odds_cell_number(surviving),
        };
        status = odds_table_copy_row(ctx, report, table, cells);
    }
    return status;
}

odds_status odds_admiralty_add_arcs(odds_ctx *ctx, const odds_shot *shots, size_t count,
                                    odds_report *report)
{
    static const odds_column columns[] = {{"arc", NULL}, {"mounts", NULL}};
    int64_t mounts[ODDS_ARC_COUNT] = {0};
    for (const odds_shot *shot = shots; shot < shots + count; shot++)
        for (int64_t i = 0; shot->weapon.arcs && i < shot->weapon.mounts; i++)
            for (int arc = 0; arc < ODDS_ARC_COUNT; arc++)
                mounts[arc] += shot->weapon.arcs[i] >> arc & 1;
    odds_status status = ODDS_OK;
    for (int arc = 0; status == ODDS_OK && arc < ODDS_ARC_COUNT; arc++) {
        if (mounts[arc] == 0)
            continue;
        odds_table *table = NULL;
        const char *letter = odds_arena_format(ctx, &report->arena, "%c", 'A' + arc);
        const odds_cell cells[] = {odds_cell_text(letter), odds_cell_whole(mounts[arc])};
        status = letter ? odds_report_add_table(ctx, report, "arcs", NULL, columns,
                                                ODDS_COUNT(columns), &table)
                        : ODDS_ERR_MEMORY;
        if (status == ODDS_OK)
            status = odds_table_copy_row(ctx, report, table, cells);
    }
    return status;
}

static odds_status explain(odds_ctx *ctx, const odds_case *given, const odds_shot *shot,
                           odds_report *report, odds_result *result)
{
    const odds_value *values = given->values;
    if (shot->range == ODDS_RANGE_OUT)
        return odds_range_note_out(ctx, report, result, &shot->weapon.reach, given->count > 1);
    odds_status status = odds_weapon_traits_explain(ctx, report, given->count > 1 ? NULL : result,
                                                    shot->weapon.traits);
    if (status != ODDS_OK || given->count > 1)
        return status;
    status = add_stages(ctx, shot, report);
    if (status == ODDS_OK && !values[BANK].given && shared_arcs(shot, 1) == 0)
        status = odds_result_note(ctx, report, result,
                                  "This counts every mount, though they share no arc.");
    if (status == ODDS_OK && values[WEAPON].given && !shot->weapon.arcs && !values[MOUNTS].given)
        status = odds_result_note(ctx, report, result, "No arcs are listed, so one mount fires.");
    int64_t bonus = odds_shot_bonus(shot), needed = odds_shot_needs(shot);
    if (status != ODDS_OK || (bonus == 0 && needed == shot->weapon.acc && needed < 7))
        return status;
    return odds_result_note(ctx, report, result,
                            "ACC %" PRId64 "+ with %+" PRId64 " to hit needs %" PRId64 "+%s.",
                            shot->weapon.acc, bonus, needed,
                            needed == 7                         ? ", which cannot hit"
                            : needed > shot->weapon.acc - bonus ? ", since a 1 always misses"
                                                                : "");
}

typedef struct volley {
    const odds_case *given;
    odds_shot *shots;
    size_t count;
} volley;

static odds_status add_result(odds_ctx *ctx, const void *user, size_t index, odds_report *report)
{
    const volley *all = user;
    const odds_value *values = all->given->values;
    uint64_t stream = odds_case_stream(all->given, index);
    odds_result *result = NULL;
    if (index == all->count) {
        odds_status status = odds_report_add_result(ctx, report, ODDS_WHOLE_VOLLEY, &result);
        return status == ODDS_OK
                   ? odds_shots_roll(ctx, all->shots, all->count, stream, report, result)
                   : status;
    }
    odds_status status = odds_admiralty_add(ctx, &all->shots[index], stream, report);
    if (status != ODDS_OK)
        return status;
    result = report->results[report->result_count - 1];
    status = odds_result_set_all(
        ctx, report, result, &(odds_setting){"distance", odds_cell_given(values[DISTANCE]), 0}, 1);
    if (status == ODDS_OK)
        status = explain(ctx, all->given, &all->shots[index], report, result);
    return status;
}

/* Results of one name would be taken for one series, so later weapons of a name get a number. */
static odds_status number_twins(odds_ctx *ctx, odds_arena *arena, const volley *all)
{
    for (size_t i = all->count; i-- > 1;) {
        const char *name = name_of(&all->shots[i]);
        size_t twins = 0;
        for (size_t earlier = 0; earlier < i; earlier++)
            twins += strcmp(name_of(&all->shots[earlier]), name) == 0;
        if (twins == 0)
            continue;
        all->shots[i].weapon.name = odds_arena_format(ctx, arena, "%s (%zu)", name, twins + 1);
        if (!all->shots[i].weapon.name)
            return ODDS_ERR_MEMORY;
    }
    return ODDS_OK;
}

static odds_status run(odds_ctx *ctx, const odds_model *model, const odds_case *given,
                       odds_report *report)
{
    volley all = {.given = given};
    odds_status status = odds_admiralty_shots(ctx, given->values, report, &all.shots, &all.count);
    if (status != ODDS_OK)
        return status;
    status = number_twins(ctx, &report->arena, &all);
    bool whole = false,
         one_target = given->values[BANK].given || shared_arcs(all.shots, all.count) != 0;
    if (status == ODDS_OK)
        status = odds_ship_wants_volley(ctx, model, one_target, all.count > 1, report, &whole);
    size_t results = all.count + whole;
    if (status == ODDS_OK)
        status = odds_report_afford(ctx, results * given->count);
    if (status == ODDS_OK)
        status = odds_report_add_parts(ctx, report, results, add_result, &all);
    if (status == ODDS_OK && given->index == 0)
        status = odds_admiralty_add_arcs(ctx, all.shots, all.count, report);
    return status;
}

const odds_built_in odds_game_admiralty = {
    .name = "admiralty",
    .title = "Starmada, The Admiralty Edition",
    .summary = "The hull hits that a weapon scores in Starmada's Admiralty Edition, through its "
               "three rolls.",
    .examples = "--mounts 2 --rof 1 --acc 4 --imp 2 --dmg 2 --shields 3\n"
                "\"Fangs: RNG 9 / ROF 1 / ACC 4+ / IMP 2 / DMG 2 [AB][AB]\" "
                "--shields 0..5\n"
                "\"Drivers: 1-4/5-8/9-12, 2/3+/1/2 [AB][AC][BD]\" --distance 10",
    .inputs = odds_admiralty_inputs,
    .input_count = INPUTS,
    .kind = {.run = run},
};

/* A parameter of type ? takes dice whole, and so in polynomial time. */
#include "machine/library.h"
#include "machine/again.h"
#include "machine/dice.h"
#include "machine/fallen.h"
#include "machine/operators.h"
#include "machine/roll_classes.h"
#include "machine/symbol_dice.h"

#include <inttypes.h>
#include <string.h>

static odds_status absolute(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_apply_binary(m, ODDS_GAP, given[0], odds_number(0), out);
}

static odds_status total(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_apply_binary(m, ODDS_MULTIPLY, given[0], odds_number(1), out);
}

static odds_status higher(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_apply_binary(m, ODDS_HIGHER, given[0], given[1], out);
}

static odds_status lower(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_apply_binary(m, ODDS_LOWER, given[0], given[1], out);
}

/* Steps that score an outcome by how often `values` lists it. The caller frees them. */
static odds_step *steps_for(odds_ctx *ctx, odds_datum values, size_t *step_count)
{
    size_t count = 0;
    int64_t *sorted = odds_datum_sorted(ctx, values, &count);
    odds_step *steps = sorted != NULL ? odds_memory_new(ctx, 2 * count, sizeof *steps) : NULL;
    *step_count = 0;
    for (size_t i = 0, end = 0; steps != NULL && i < count; i = end) {
        while (end < count && sorted[end] == sorted[i])
            end++;
        int64_t score = (int64_t)(end - i);
        if (*step_count == 0 || steps[*step_count - 1].score != score)
            steps[(*step_count)++] = (odds_step){sorted[i], score};
        if (sorted[i] < INT64_MAX && (end == count || sorted[end] != sorted[i] + 1))
            steps[(*step_count)++] = (odds_step){sorted[i] + 1, 0};
    }
    odds_memory_free(ctx, sorted);
    return steps;
}

static odds_status count_in_dice(odds_machine *m, odds_datum values, const odds_node *dice,
                                 odds_datum *out)
{
    size_t step_count = 0;
    odds_step *steps = steps_for(m->ctx, values, &step_count);
    if (steps == NULL)
        return ODDS_ERR_MEMORY;
    /* To AnyDice, no dice are one die that shows 0. */
    odds_node *pool = dice->size > 0 ? odds_node_retain(dice) : odds_node_uniform(m->ctx, 0, 0);
    odds_node *counted = odds_node_count(m->ctx, pool, steps, step_count);
    odds_memory_free(m->ctx, steps);
    return odds_dice_as_one(m, counted, out);
}

static odds_status count_by_sorting(odds_ctx *ctx, odds_datum values, odds_datum searched,
                                    odds_datum *out)
{
    size_t step_count = 0, count = 0;
    odds_step *steps = steps_for(ctx, values, &step_count);
    if (steps == NULL)
        return ODDS_ERR_MEMORY;
    const int64_t *items = odds_datum_items(&searched, &count);
    *out = odds_number(0);
    for (size_t i = 0; i < count; i++)
        out->number += odds_steps_score(steps, step_count, items[i]);
    odds_memory_free(ctx, steps);
    return odds_ctx_spend(ctx, ODDS_SORTING_STEPS * (values.sequence->count + count));
}

static bool is_long(odds_datum datum)
{
    return datum.kind == ODDS_SEQUENCE && datum.sequence->classes == NULL &&
           datum.sequence->count > ODDS_SORTING_STEPS;
}

static odds_status count(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    if (odds_datum_has_symbols(m->ctx, given[0]))
        return odds_symbols_count(m, given[0], given[1], out);
    if (given[1].kind == ODDS_DIE)
        return count_in_dice(m, given[0], given[1].die, out);
    if (is_long(given[0]) && is_long(given[1]))
        return count_by_sorting(m->ctx, given[0], given[1], out);
    /* Counting pairs that match is the same either way round, so see less of the one that is a
     * roll. */
    bool exchange = given[0].kind == ODDS_SEQUENCE &&
                    (given[1].kind == ODDS_NUMBER || given[0].sequence->classes != NULL);
    odds_datum searched = given[!exchange];
    size_t value_count = 0;
    const int64_t *values = odds_datum_items(&given[exchange], &value_count);
    int64_t total = 0;
    odds_status status = ODDS_OK;
    for (size_t i = 0; i < value_count && status == ODDS_OK; i++) {
        bool lone = searched.kind == ODDS_NUMBER;
        total += lone ? searched.number == values[i]
                      : odds_sequence_count(searched.sequence, ODDS_EQUAL, values[i]);
        status = odds_ctx_spend(m->ctx, lone ? 1 : searched.sequence->count);
    }
    *out = odds_number(total);
    return status;
}

static odds_status contains(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    odds_datum found = {0};
    odds_status status = count(m, (odds_datum[]){given[1], given[0]}, &found);
    if (status == ODDS_OK)
        status = odds_apply_binary(m, ODDS_GREATER, found, odds_number(0), out);
    odds_datum_clear(m->ctx, &found);
    return status;
}

static odds_status explode(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_die_explode(m, given[0].die, NULL, m->slots[ODDS_SLOT_EXPLODE_DEPTH].number, out);
}

static odds_status highest(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_dice_keep_end(m, given[1], ODDS_KEEP_HIGHEST, given[0].number, out);
}

static odds_status lowest(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_dice_keep_end(m, given[1], ODDS_KEEP_LOWEST, given[0].number, out);
}

static odds_status middle(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    int64_t size = (int64_t)given[1].die->size, wanted = given[0].number;
    int64_t kept = wanted < 0 ? 0 : wanted > size ? size : wanted, before = (size - kept) / 2;
    return odds_dice_keep(m, given[1].die, odds_machine_rising(m) ? size - kept - before : before,
                          kept, out);
}

/* [highest N of A and B and C], on the dice of all the pools together. */
static odds_status keep_of_pools(odds_machine *m, const odds_datum *given, size_t pools,
                                 odds_modifier how, odds_datum *out)
{
    odds_datum all = odds_datum_copy(given[1]);
    odds_status status = ODDS_OK;
    for (size_t i = 2; i <= pools && status == ODDS_OK; i++) {
        odds_datum joined = {0};
        status = odds_dice_join(m, all, given[i], &joined);
        odds_datum_put(m->ctx, &all, joined);
    }
    if (status == ODDS_OK)
        status = odds_dice_keep_end(m, all, how, given[0].number, out);
    odds_datum_clear(m->ctx, &all);
    return status;
}

static odds_status highest_of_two(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return keep_of_pools(m, given, 2, ODDS_KEEP_HIGHEST, out);
}

static odds_status highest_of_three(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return keep_of_pools(m, given, 3, ODDS_KEEP_HIGHEST, out);
}

static odds_status lowest_of_two(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return keep_of_pools(m, given, 2, ODDS_KEEP_LOWEST, out);
}

static odds_status lowest_of_three(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return keep_of_pools(m, given, 3, ODDS_KEEP_LOWEST, out);
}

static odds_status maximum(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    const odds_dist *die = NULL;
    odds_status status = odds_dice_outcomes(m, given[0].die, &die);
    if (status == ODDS_OK)
        *out = odds_number(die->count > 0 ? die->values[die->count - 1] : 0);
    return status;
}

/* Each roll of dice, in whatever order, would be summed again, which gives just their total. */
static odds_status rearrange(odds_machine *m, odds_datum given, bool sort, odds_datum *out)
{
    if (given.kind == ODDS_DIE)
        return odds_dice_as_one(m, odds_node_retain(given.die), out);
    const odds_roll_classes *classes = given.kind == ODDS_SEQUENCE ? given.sequence->classes : NULL;
    if (sort && classes != NULL && classes->rising == odds_machine_rising(m)) {
        *out = odds_datum_copy(given);
        return ODDS_OK;
    }
    size_t length = 0;
    const int64_t *from = odds_datum_items(&given, &length);
    odds_status status = odds_ctx_spend(m->ctx, sort ? ODDS_SORTING_STEPS * length : 0);
    if (status == ODDS_OK)
        status = odds_sequence_new(m->ctx, (double)length, out);
    if (status != ODDS_OK)
        return status;
    int64_t *items = memcpy(out->sequence->items, from, length * sizeof *items);
    if (sort)
        odds_outcomes_sort(items, length);
    if (!sort || !odds_machine_rising(m))
        odds_sequence_reverse(out->sequence);
    return ODDS_OK;
}

static odds_status reverse(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return rearrange(m, given[0], false, out);
}

static odds_status sort(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return rearrange(m, given[0], true, out);
}

static odds_status pair_fallen(odds_ctx *ctx, const odds_datum *given, odds_pairing pairing,
                               odds_datum *out)
{
    size_t attackers = 0, defenders = 0;
    int64_t *attack = odds_datum_sorted(ctx, given[0], &attackers), scored = 0;
    int64_t *defence = attack != NULL ? odds_datum_sorted(ctx, given[1], &defenders) : NULL;
    for (size_t i = 1; defence != NULL && i <= attackers; i++)
        scored +=
            attack[attackers - i] >= pairing.least &&
            (i > defenders ? pairing.spare_scores : attack[attackers - i] > defence[defenders - i]);
    odds_status status = defence != NULL ? ODDS_OK : ODDS_ERR_MEMORY;
    odds_memory_free(ctx, attack);
    odds_memory_free(ctx, defence);
    *out = odds_number(scored);
    return status == ODDS_OK ? odds_ctx_spend(ctx, ODDS_SORTING_STEPS * (attackers + defenders))
                             : status;
}

static odds_status pair(odds_machine *m, const odds_datum *given, odds_pairing pairing,
                        odds_datum *out)
{
    if (given[0].kind != ODDS_DIE && given[1].kind != ODDS_DIE)
        return pair_fallen(m->ctx, given, pairing, out);
    odds_datum attack = {0}, defence = {0};
    odds_status status = odds_dice_as_pool(m, given[0], &attack);
    if (status == ODDS_OK)
        status = odds_dice_as_pool(m, given[1], &defence);
    if (status == ODDS_OK)
        return odds_dice_as_one(m, odds_node_opposed(m->ctx, attack.die, defence.die, pairing),
                                out);
    odds_datum_clear(m->ctx, &attack);
    return status;
}

static odds_status wins(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return pair(m, given, (odds_pairing){.least = INT64_MIN}, out);
}

static odds_status hits(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    odds_pairing pairing = {.spare_scores = true};
    odds_status status = odds_operator_apply(m->ctx, ODDS_ADD, given[2].number, 1, &pairing.least);
    return status == ODDS_OK ? pair(m, given, pairing, out) : status;
}

static odds_status pool(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_dice_join(m, given[0], given[1], out);
}

static odds_status draw(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    if (given[1].kind != ODDS_SEQUENCE)
        return odds_deck_check(m->ctx, given[1]);
    size_t deck = given[1].sequence->count;
    int64_t hand = given[0].number;
    if (hand < 0 || (uint64_t)hand > deck)
        return ODDS_FAIL(m->ctx, ODDS_ERR_INPUT, "%" PRId64 " cards cannot be drawn from %zu", hand,
                         deck);
    if (hand == 0)
        return odds_dice_roll(m, given[0], given[0], out);
    odds_datum card = {0};
    odds_status status = odds_dice_afford(m->ctx, (double)deck);
    if (status == ODDS_OK)
        status = odds_datum_listed_die(m->ctx, given[1], &card);
    return status == ODDS_OK
               ? odds_datum_die(odds_node_hand(m->ctx, (size_t)hand, deck, card.die), out)
               : status;
}

enum {
    REROLL = ODDS_AGAIN_REROLLS | ODDS_AGAIN_ON,
    REROLL_SOME = REROLL | ODDS_AGAIN_UP_TO,
    EXPLODE_ON = ODDS_AGAIN_EXPLODES | ODDS_AGAIN_ON,
};

static odds_status reroll(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_dice_again(m, REROLL, given, out);
}

static odds_status reroll_only(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_dice_again(m, REROLL | ODDS_AGAIN_ONLY, given, out);
}

static odds_status reroll_some(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_dice_again(m, REROLL_SOME, given, out);
}

static odds_status reroll_some_only(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_dice_again(m, REROLL_SOME | ODDS_AGAIN_ONLY, given, out);
}

static odds_status explode_on(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_dice_again(m, EXPLODE_ON, given, out);
}

static odds_status explode_on_only(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_dice_again(m, EXPLODE_ON | ODDS_AGAIN_ONLY, given, out);
}

static odds_status without(odds_machine *m, const odds_datum *given, odds_datum *out)
{
    return odds_sequence_without(m->ctx, given[0], given[1], out);
}

static const uint32_t settings[] = {ODDS_SLOT_LOWEST_FIRST, ODDS_SLOT_EXPLODE_DEPTH,
                                    ODDS_SLOT_MAX_DEPTH};

#define NATIVE(name_, types_, usage_, native_)                                                     \
    .name = (name_), .types = (types_), .usage = (usage_),                                         \
    .native = &(const odds_native){native_}, .reads = {settings, ODDS_COUNT(settings)}

static const odds_function library[] = {
    {NATIVE("absolute _", "?", "absolute NUMBER", absolute)},
    {NATIVE("_ contains _", "?n", "SEQUENCE contains NUMBER", contains), .symbolic = "yy"},
    {NATIVE("count _ in _", "s?", "count VALUES in DICE", count), .symbolic = "yy"},
    {NATIVE("explode _", "d", "explode DIE", explode), .again = ODDS_AGAIN_EXPLODES},
    {NATIVE("highest _ of _", "nd", "highest NUMBER of DICE", highest)},
    {NATIVE("lowest _ of _", "nd", "lowest NUMBER of DICE", lowest)},
    {NATIVE("middle _ of _", "nd", "middle NUMBER of DICE", middle)},
    {NATIVE("highest of _ and _", "??", "highest of A and B", higher), .picks = ODDS_HIGHER},
    {NATIVE("lowest of _ and _", "??", "lowest of A and B", lower), .picks = ODDS_LOWER},
    {NATIVE("highest _ of _ and _", "ndd", "highest NUMBER of DICE and DICE", highest_of_two)},
    {NATIVE("lowest _ of _ and _", "ndd", "lowest NUMBER of DICE and DICE", lowest_of_two)},
    {NATIVE("highest _ of _ and _ and _", "nddd", "highest NUMBER of DICE and DICE and DICE",
            highest_of_three)},
    {NATIVE("lowest _ of _ and _ and _", "nddd", "lowest NUMBER of DICE and DICE and DICE",
            lowest_of_three)},
    {NATIVE("maximum of _", "d", "maximum of DIE", maximum)},
    {NATIVE("reverse _", "?", "reverse SEQUENCE", reverse), .symbolic = "y"},
    {NATIVE("sort _", "?", "sort SEQUENCE", sort), .symbolic = "y"},
    {NATIVE("wins of _ against _", "??", "wins of DICE against DICE", wins)},
    {NATIVE("hits of _ against _ over _", "??n", "hits of DICE against DICE over ARMOUR", hits)},
    {NATIVE("total of _", "?", "total of DICE", total), .symbolic = "y"},
    {NATIVE("_ without _", "ss", "SEQUENCE without VALUES", without), .symbolic = "yy"},
    {NATIVE("pool _ and _", "??", "pool DICE and DICE", pool), .symbolic = "yy"},
    {NATIVE("draw _ from _", "n?", "draw NUMBER from SEQUENCE", draw), .symbolic = "-y"},
    {NATIVE("reroll _ on _", "ds", "reroll DIE on VALUES", reroll), .symbolic = "yy",
     .again = REROLL},
    {NATIVE("reroll _ on only _", "ds", "reroll DIE on only VALUES", reroll_only), .symbolic = "yy",
     .again = REROLL | ODDS_AGAIN_ONLY},
    {NATIVE("reroll up to _ of _ on _", "nds", "reroll up to NUMBER of DICE on VALUES",
            reroll_some),
     .symbolic = "-yy", .again = REROLL_SOME},
    {NATIVE("reroll up to _ of _ on only _", "nds", "reroll up to NUMBER of DICE on only VALUES",
            reroll_some_only),
     .symbolic = "-yy", .again = REROLL_SOME | ODDS_AGAIN_ONLY},
    {NATIVE("explode _ on _", "ds", "explode DIE on VALUES", explode_on), .symbolic = "yy",
     .again = EXPLODE_ON},
    {NATIVE("explode _ on only _", "ds", "explode DIE on only VALUES", explode_on_only),
     .symbolic = "yy", .again = EXPLODE_ON | ODDS_AGAIN_ONLY},
};

void odds_library_supply(odds_program *program)
{
    program->library = library;
    program->library_count = ODDS_COUNT(library);
}

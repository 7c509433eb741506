/* How a run ends, or waits for dice to fall. */
#include "machine/arguments.h"
#include "machine/dice.h"
#include "machine/mix.h"
#include "machine/run/explorer.h"
#include "solve/amount.h"

#include <string.h>

static bool is_unrolled(const odds_machine *m, uint32_t slot)
{
    return slot != ODDS_NONE && m->slots[slot].kind == ODDS_UNROLLED;
}

uint32_t odds_unrolled_read(const odds_machine *m, uint32_t at)
{
    const odds_instruction *instruction = &m->program->code[at];
    const odds_site *site = &m->program->sites[at];
    if (is_unrolled(m, instruction->a))
        return instruction->a;
    if (is_unrolled(m, instruction->b))
        return instruction->b;
    for (size_t i = 0; i < site->list_count; i++)
        if (is_unrolled(m, site->list[i].slot))
            return site->list[i].slot;
    const odds_function *callee = instruction->code == ODDS_OP_CALL ? odds_callee(m, at) : NULL;
    for (size_t i = 0; callee != NULL && i < callee->reads.count; i++)
        if (is_unrolled(m, callee->reads.slots[i]))
            return callee->reads.slots[i];
    return ODDS_NONE;
}

static odds_status wait_for_dice(odds_machine *m, odds_explorer *x)
{
    uint32_t at = x->frame->at;
    x->frame->phase = ODDS_PHASE_BETWEEN;
    odds_status status =
        odds_snapshots_take(m, &x->snapshots, at, 0, m->program->sites[at].live, 0, false);
    return status == ODDS_OK ? odds_merge_points_arrive(m, &x->points, at, &x->snapshots, &x->way)
                             : status;
}

/* Whether the one reader of the list at `at` will pay no heed to its order, as things now stand. */
static bool reader_ignores_order(const odds_machine *m, uint32_t at)
{
    uint32_t read_at = m->program->sites[at].pooled_for;
    const odds_instruction *reader = &m->program->code[read_at];
    if (reader->code == ODDS_OP_CALL)
        return odds_callee(m, read_at)->native != NULL;
    uint32_t other = reader->a == m->program->code[at].to ? reader->b : reader->a;
    return m->program->slots[other].kind != ODDS_SLOT_SCRATCH &&
           m->slots[other].kind == ODDS_NUMBER;
}

/* Whether the list at `at` is of different rolls that have not begun to fall, and is read without
 * regard to order, as in [sort {A, B, C}]. They may then fall as one pool. */
static bool can_pool(const odds_machine *m, const odds_explorer *x, uint32_t at)
{
    const odds_site *site = &m->program->sites[at];
    if (site->pooled_for == ODDS_NONE || m->program->symbol_count > 0 ||
        (site->pooled_for != at && !reader_ignores_order(m, at)))
        return false;
    for (size_t i = 0; i < site->list_count; i += 3) {
        if (!is_unrolled(m, site->list[i].slot))
            return false;
        const odds_roll_listing *listing =
            odds_listings_of(&x->listings, m->slots[site->list[i].slot]);
        for (size_t earlier = 0; earlier < i; earlier += 3)
            if (site->list[earlier].slot == site->list[i].slot)
                return false;
        if (listing->cursors.reading != ODDS_READ_WHOLE || listing->dice.die->size == 0)
            return false;
    }
    return true;
}

static odds_status pool_rolls(odds_machine *m, odds_explorer *x, uint32_t at)
{
    const odds_site *site = &m->program->sites[at];
    odds_datum pool = {0};
    odds_status status = ODDS_OK;
    for (size_t i = 0; i < site->list_count && status == ODDS_OK; i += 3) {
        const odds_roll_listing *listing =
            odds_listings_of(&x->listings, m->slots[site->list[i].slot]);
        odds_datum dice = listing->each ? odds_datum_copy(listing->dice) : (odds_datum){0};
        odds_datum joined = {0};
        if (!listing->each)
            status = odds_datum_dist(m->ctx, ODDS_OK, odds_dist_retain(listing->total), &dice);
        if (status == ODDS_OK && i > 0)
            status = odds_dice_join(m, pool, dice, &joined);
        odds_datum_put(m->ctx, &pool, i > 0 ? joined : odds_datum_copy(dice));
        odds_datum_clear(m->ctx, &dice);
    }
    uint32_t identity = 0;
    size_t number = 0;
    if (status == ODDS_OK)
        status = odds_snapshots_word(m->ctx, &x->snapshots, pool, &identity);
    if (status == ODDS_OK)
        status =
            odds_listings_find(m, &x->listings, at, 0, identity, pool, ODDS_LIST_CLASSES, &number);
    odds_datum_clear(m->ctx, &pool);
    if (status == ODDS_OK)
        odds_datum_put(m->ctx, &m->slots[m->program->code[x->frame->at++].to],
                       odds_unrolled(number));
    return status;
}

/* Hands a pool that falls face by face over to the loop at which the frame stands. */
static void start_loop(odds_machine *m, odds_frame *frame)
{
    const odds_instruction *loop = &m->program->code[frame->at++];
    odds_datum_put(m->ctx, &m->slots[loop->to], m->slots[loop->a]);
    odds_datum_put(m->ctx, &m->slots[loop->b], odds_number(0));
}

/* Moves on from an instruction for which the cursor of a pool has answered. */
static void take_answer(odds_machine *m, odds_frame *frame, size_t dice, int64_t answer)
{
    const odds_instruction *instruction = &m->program->code[frame->at++];
    /* It may have answered for a call of the library, which takes a level of depth. */
    if (instruction->code == ODDS_OP_CALL && !odds_machine_unlimited(m) && m->deepest <= m->depth)
        m->deepest = m->depth + 1;
    if (instruction->code == ODDS_OP_NEXT && (size_t)m->slots[instruction->b].number++ == dice)
        frame->at = instruction->detail;
    else
        odds_datum_put(m->ctx, &m->slots[instruction->to], odds_number(answer));
}

odds_status odds_stop_to_read(odds_machine *m, odds_explorer *x, uint32_t slot)
{
    if (can_pool(m, x, x->frame->at))
        return pool_rolls(m, x, x->frame->at);
    odds_roll_listing *listing = odds_listings_of(&x->listings, m->slots[slot]);
    if (listing->cursors.reading == ODDS_READ_PLACES &&
        m->program->sites[x->frame->at].takes_roll) {
        start_loop(m, x->frame);
        return ODDS_OK;
    }
    int64_t answer = 0;
    odds_cursor_reply reply =
        listing->cursors.reading != ODDS_READ_WHOLE
            ? odds_cursor_ask(m, &listing->cursors, x->frame->at, slot, &answer)
            : ODDS_CURSOR_MUST_STEP;
    if (reply == ODDS_CURSOR_MUST_STEP)
        return wait_for_dice(m, x);
    if (reply == ODDS_CURSOR_ANSWERS) {
        take_answer(m, x->frame, listing->cursors.size, answer);
    } else {
        listing->classes.stale = true;
        x->frame->phase = ODDS_PHASE_BETWEEN;
    }
    return ODDS_OK;
}

odds_status odds_listing_at(odds_machine *m, odds_explorer *x, uint32_t at, size_t *out)
{
    const odds_instruction *roll = &m->program->code[at];
    odds_listing_kind kind = roll->detail == 0      ? ODDS_LIST_TOTALS
                             : x->function->chooses ? ODDS_LIST_EVERY_ROLL
                                                    : ODDS_LIST_CLASSES;
    uint32_t identity = 0;
    odds_status status = odds_snapshots_word(m->ctx, &x->snapshots, m->slots[roll->a], &identity);
    if (status == ODDS_OK)
        status = odds_listings_find(m, &x->listings, at, 0, identity, m->slots[roll->a], kind, out);
    return status;
}

odds_status odds_stop_at_roll(odds_machine *m, odds_explorer *x)
{
    uint32_t at = x->frame->at;
    if (x->plays && x->function->chooses)
        return odds_stop_in_game(m, x, ODDS_AT_BRANCH);
    x->game.has_chance = true;
    /* A card is read at once, when it leaves its deck. */
    if (!x->defers || m->program->code[at + 1].code == ODDS_OP_WITHOUT)
        return wait_for_dice(m, x);
    size_t number = 0;
    odds_status status = odds_listing_at(m, x, at, &number);
    if (status != ODDS_OK)
        return status;
    const odds_roll_listing *listing = x->listings.items[number];
    x->cut += listing->cut * odds_chance_value(&x->way.chance);
    if (odds_listing_falls(listing)->count == 0)
        return odds_stop_with(m, x, (odds_datum){0}, 0);
    odds_datum_put(m->ctx, &m->slots[m->program->code[x->frame->at++].to], odds_unrolled(number));
    return ODDS_OK;
}

static odds_status move_to(odds_machine *m, odds_explorer *x, uint32_t state)
{
    x->frame->phase = ODDS_PHASE_BETWEEN;
    return odds_states_move(m->ctx, &x->game.graph, state,
                            x->branching == ODDS_BRANCH_CHOOSES ? NULL : &x->way.chance);
}

odds_status odds_stop_in_game(odds_machine *m, odds_explorer *x, odds_position position)
{
    uint32_t at = x->frame->at, state = 0;
    odds_status status =
        odds_snapshots_take(m, &x->snapshots, at, position, m->program->sites[at].live, 0, true);
    if (status != ODDS_OK)
        return status;
    const odds_snapshots *now = &x->snapshots;
    status = x->branching == ODDS_BRANCH_CHOOSES && x->option_count == 2 && x->jumps == 0 &&
                     odds_follows_choice_alone(m->program, x->origin, now->words)
                 ? odds_situations_new_state(m, &x->game, now->words, now->length, &state)
                 : odds_situations_state(m, &x->game, now, &state);
    return status == ODDS_OK ? move_to(m, x, state) : status;
}

odds_status odds_call_snapshot(odds_machine *m, odds_explorer *x, const odds_function *function,
                               const odds_datum *arguments)
{
    size_t count = strlen(function->types);
    odds_status status =
        odds_snapshots_take(m, &x->snapshots, (uint32_t)(function - m->program->functions),
                            ODDS_AT_CALL, function->inherits, count, true);
    for (size_t i = 0; i < count && status == ODDS_OK; i++)
        status = odds_snapshots_add(m->ctx, &x->snapshots, arguments[i], true);
    return status;
}

odds_status odds_stop_at_call(odds_machine *m, odds_explorer *x, const odds_function *function,
                              const odds_datum *arguments)
{
    if (function->chooses && x->function->chooses && x->jumps++ < ODDS_MOST_JUMPS &&
        !odds_call_expands_any(function, arguments)) {
        odds_parameters_bind(m, function, arguments);
        x->function = function;
        x->frame->at = function->start;
        return ODDS_OK;
    }
    uint32_t state = 0;
    odds_status status = odds_call_snapshot(m, x, function, arguments);
    if (status == ODDS_OK)
        status = odds_situations_state(m, &x->game, &x->snapshots, &state);
    return status == ODDS_OK ? move_to(m, x, state) : status;
}

odds_status odds_stop_at_output(odds_machine *m, odds_explorer *x, uint64_t aim, odds_datum value)
{
    if (aim == 0 || (x->aim != 0 && x->aim != aim)) {
        odds_ctx_record(m->ctx, "a choice needs one output after it to go by, which every roll and "
                                "every option leads to");
        odds_ctx_hint(m->ctx,
                      "set a variable within each 'if', and output that variable after them");
        odds_ctx_locate(m->ctx, &m->program->source,
                        m->program->sites[odds_situations_snapshot(&x->game, x->start)[0]].span);
        return ODDS_ERR_INPUT;
    }
    x->aim = aim;
    odds_datum shown = value.kind == ODDS_NUMBER ? value : (odds_datum){0};
    odds_status status =
        shown.kind == ODDS_UNSET ? odds_datum_listed_die(m->ctx, value, &shown) : ODDS_OK;
    if (status == ODDS_OK)
        status = odds_stop_with(m, x, shown, 0);
    odds_datum_clear(m->ctx, &shown);
    return status;
}

static odds_status end_in_game(odds_machine *m, odds_explorer *x, odds_datum result, int64_t added)
{
    const odds_dist *dist = NULL;
    odds_status status =
        result.kind == ODDS_DIE ? odds_node_exact(m->ctx, result.die, &dist) : ODDS_OK;
    if (status != ODDS_OK)
        return status;
    if (result.kind == ODDS_UNSET || (dist != NULL && dist->count == 0 && dist->cut == 0))
        return x->function->chooses ? odds_situations_refuse_drop(m) : ODDS_OK;
    /* Once dice have fallen, a sequence is only its total. */
    if (result.kind == ODDS_SEQUENCE && x->game.has_chance) {
        int64_t total = 0;
        status = odds_datum_total(m->ctx, result, &total);
        result = odds_number(total);
    }
    uint32_t state = 0;
    if (status == ODDS_OK)
        status = odds_situations_end(m, &x->game, &x->snapshots, result, added, &state);
    return status == ODDS_OK ? move_to(m, x, state) : status;
}

odds_status odds_stops_flush(odds_machine *m, odds_explorer *x)
{
    odds_status status = x->last_die.kind == ODDS_DIE ? odds_mix_in(m, &x->results, x->last_die,
                                                                    x->last_added, &x->last_chance)
                                                      : ODDS_OK;
    odds_datum_clear(m->ctx, &x->last_die);
    odds_amount_clear(&x->last_chance);
    return status;
}

odds_status odds_stop_with(odds_machine *m, odds_explorer *x, odds_datum result, int64_t added)
{
    x->frame->phase = ODDS_PHASE_BETWEEN;
    if (x->plays)
        return end_in_game(m, x, result, added);
    if (result.kind != ODDS_DIE)
        return result.kind != ODDS_UNSET ? odds_mix_in(m, &x->results, result, 0, &x->way.chance)
                                         : ODDS_OK;
    odds_status status = ODDS_OK;
    if (!odds_datum_is(x->last_die, result) || x->last_added != added) {
        status = odds_stops_flush(m, x);
        x->last_die = odds_datum_copy(result);
        x->last_added = added;
    }
    odds_amount_add(&x->last_chance, &x->way.chance);
    return status;
}

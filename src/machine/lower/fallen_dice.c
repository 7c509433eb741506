/* Decks that cards leave, and dice that are rolled again (machine/fallen.h), in lanes. */
#include "dist/symbols.h"
#include "machine/lower/lists.h"
#include "machine/lower/rolls.h"

/* The operands of ODDS_OP_AGAIN. */
enum {
    HELD,
    POOL,
    MARKED,
    VALUES,
    AGAIN_OPERANDS
};

static const odds_term *check_deck(odds_lowering *l, const odds_term *deck)
{
    odds_lower_trap_if(l, odds_lower_with(l, deck->wire, ODDS_EQUAL, 0));
    return deck;
}

/* The card came from the deck, so it is known that the deck gets shorter. */
static const odds_term *deck_without(odds_lowering *l, const odds_term *deck, const odds_term *card)
{
    odds_wire found;
    const odds_term *before = odds_term_as_list(l, deck);
    const odds_term *after =
        odds_term_as_list(l, odds_list_without(l, before, odds_term_total(l, card), &found));
    if (after == NULL)
        return NULL;
    odds_wire length = odds_lower_with(l, before->wire, ODDS_SUBTRACT, 1);
    return odds_term_list(l, after->items, odds_lower_with(l, length, ODDS_HIGHER, 0));
}

static bool may_have_mark(odds_lowering *l, odds_wire face)
{
    int64_t mark = odds_symbol_code(l->program->mark_symbol);
    return odds_wire_is_bundle(face) && !odds_wire_is(odds_lower_with(l, face, ODDS_PART, mark), 0);
}

static odds_wire unmarked(odds_lowering *l, odds_wire face)
{
    odds_wire rank = face;
    const int64_t *faces = may_have_mark(l, face) ? odds_lower_rank(l, &rank, 1) : NULL;
    int64_t *plain =
        faces != NULL ? odds_lowering_new(l, (size_t)rank.high + 1, sizeof *plain) : NULL;
    int64_t mark = odds_symbol_code(l->program->mark_symbol);
    for (int32_t i = rank.low; plain != NULL && odds_lowering_holds(l) && i <= rank.high; i++) {
        int64_t marks = odds_symbols_part(l->ctx, faces[i], l->program->mark_symbol);
        l->circuit.status = odds_operator_apply(l->ctx, ODDS_MULTIPLY, mark, marks, &marks);
        if (l->circuit.status == ODDS_OK)
            l->circuit.status =
                odds_operator_apply(l->ctx, ODDS_SUBTRACT, faces[i], marks, &plain[i]);
    }
    return plain != NULL ? odds_lower_look_up(l, rank, plain + rank.low) : face;
}

static const odds_term *unmark(odds_lowering *l, const odds_term *marked)
{
    if (odds_term_is_number(marked))
        return marked;
    const odds_term *list = odds_term_as_list(l, marked);
    odds_wire *items =
        list != NULL ? odds_lowering_new(l, (size_t)list->wire.high, sizeof *items) : NULL;
    if (items == NULL)
        return NULL;
    bool changed = false;
    for (int32_t i = 0; i < list->wire.high; i++) {
        items[i] = unmarked(l, list->items[i]);
        changed = changed || items[i].gate != list->items[i].gate;
    }
    if (!changed)
        return marked;
    return odds_list_sort(l, odds_term_list(l, items, list->wire), odds_lower_rising(l));
}

/* The instruction on one of the fallen dice: for each face that it can show, what the machine
 * gives. Halving the faces recurses only as their logarithm. */
static const odds_term *successor(odds_lowering *l, const odds_operation *again, odds_wire face,
                                  bool is_list)
{
    int64_t unused = 0;
    if (odds_lower_known(l, face, &unused)) {
        const odds_term *marked =
            is_list ? odds_term_list(l, &face, odds_lower_number(l, 1)) : odds_term_number(l, face);
        const odds_term *operands[] = {marked != NULL ? unmark(l, marked) : NULL,
                                       again->operands[POOL], marked, again->operands[VALUES]};
        odds_operation one = {.at = again->at, .count = AGAIN_OPERANDS, .operands = operands};
        return operands[HELD] != NULL ? odds_lower_operation(l, &one) : NULL;
    }
    const odds_branch *before = l->branch;
    odds_wire wire = odds_lower_varying(l, face);
    int32_t middle = (int32_t)(wire.low + ((int64_t)wire.high - wire.low) / 2);
    odds_wire above = odds_lower_with(l, wire, ODDS_GREATER, middle);
    const odds_term *halves[2] = {NULL, NULL};
    for (size_t upper = 0; upper < 2 && odds_lowering_holds(l); upper++) {
        odds_wire half = {wire.gate, upper ? middle + 1 : wire.low, upper ? wire.high : middle};
        odds_branch_enter(l, before, above, upper);
        halves[upper] = successor(l, again, odds_lower_narrow(l, face, half), is_list);
    }
    l->branch = before;
    return odds_term_choose(l, above, halves[1], halves[0]);
}

static const odds_term *join(odds_lowering *l, const odds_term *a, const odds_term *b)
{
    odds_datum pool = {0};
    if (a == NULL || b == NULL)
        return NULL;
    odds_status status = odds_datum_die(
        odds_node_join(l->ctx, odds_node_retain(a->datum.die), odds_node_retain(b->datum.die)),
        &pool);
    return odds_term_take(l, status, pool, true);
}

/* A balanced tree, so that its depth is the logarithm of the count. */
static const odds_term *successors(odds_lowering *l, const odds_operation *again,
                                   const odds_wire *faces, int32_t count)
{
    if (count == 1)
        return odds_term_as_die(l, successor(l, again, faces[0], true));
    const odds_term *first = successors(l, again, faces, count / 2);
    return join(l, first, successors(l, again, faces + count / 2, count - count / 2));
}

/* Goes die by die, where splitting into cases would go through every roll. */
static bool roll_again(odds_lowering *l, const odds_operation *again, const odds_term **out)
{
    const odds_term *held = again->operands[HELD], *marked = again->operands[MARKED];
    const odds_term *values = again->operands[VALUES];
    bool is_list = marked->kind == ODDS_TERM_LIST;
    /* Under a limit, what becomes of one die depends on the others. */
    if (l->program->code[again->at].detail & ODDS_AGAIN_UP_TO) {
        *out = odds_lower_give_up(l);
        return true;
    }
    if (!marked->varies || marked->is_dice || again->operands[POOL]->kind != ODDS_TERM_DATUM ||
        (values != NULL && values->varies) || (is_list && !odds_wire_is_constant(marked->wire)))
        return false;
    const odds_term *fell = unmark(l, marked);
    if (fell == NULL || held->is_dice || odds_term_is_number(held) == is_list) {
        *out = odds_lower_trap(l);
        return true;
    }
    odds_lower_trap_if(l, odds_list_compare(l, ODDS_UNEQUAL, held, fell));
    *out = is_list ? successors(l, again, marked->items, marked->wire.high)
                   : successor(l, again, marked->wire, false);
    return true;
}

/* Takes the marks off each die of a pool that roll_again has made. */
static const odds_term *unmark_pool(odds_lowering *l, uint32_t at, const odds_node *pool)
{
    if (pool->kind == ODDS_NODE_JOIN) {
        const odds_term *first = unmark_pool(l, at, pool->a);
        return join(l, first, unmark_pool(l, at, pool->b));
    }
    const odds_term *operands[] = {odds_term_of_node(l, pool), NULL};
    if (operands[0] != NULL && operands[0]->kind == ODDS_TERM_DATUM && operands[0]->varies)
        return odds_lower_give_up(l);
    odds_operation one = {.at = at, .count = ODDS_COUNT(operands), .operands = operands};
    return operands[0] != NULL ? odds_term_as_die(l, odds_lower_operation(l, &one)) : NULL;
}

bool odds_lower_fallen(odds_lowering *l, const odds_operation *operation, const odds_term **out)
{
    const odds_term *a = operation->operands[0];
    odds_code code = l->program->code[operation->at].code;
    if (code == ODDS_OP_AGAIN)
        return roll_again(l, operation, out);
    if (code == ODDS_OP_WITHOUT)
        *out = deck_without(l, a, operation->operands[1]);
    else if (code == ODDS_OP_DECK && a->kind == ODDS_TERM_LIST)
        *out = check_deck(l, a);
    else if (code == ODDS_OP_MARK && a->kind == ODDS_TERM_HANDFUL &&
             !odds_node_is_pool(a->yes->datum.die))
        *out = a;
    else if (code == ODDS_OP_UNMARK && !a->is_dice)
        *out = unmark(l, a);
    else if (code == ODDS_OP_UNMARK && a->kind == ODDS_TERM_DATUM)
        *out = unmark_pool(l, operation->at, a->datum.die);
    else
        return false;
    return true;
}

#include "machine/fallen.h"
#include "dist/packing.h"
#include "machine/again.h"
#include "machine/dice.h"
#include "machine/operators.h"

#include <stdlib.h>
#include <string.h>

odds_status odds_deck_check(odds_ctx *ctx, odds_datum deck)
{
    if (deck.kind != ODDS_SEQUENCE) {
        odds_ctx_record(ctx, "cards are drawn from a sequence, but this is %s",
                        odds_datum_noun(deck));
        odds_ctx_hint(ctx, "list the deck between braces: {1..13:4} is four cards of each rank");
        return ODDS_ERR_INPUT;
    }
    if (deck.sequence->count == 0) {
        odds_ctx_record(ctx, "this deck can be empty, with no card to draw");
        odds_ctx_hint(ctx, "shuffle it first, as in if #DECK = 0 { DECK: FULL }");
        return ODDS_ERR_INPUT;
    }
    return ODDS_OK;
}

/* Copies the items that are not removed, and returns how many there are. Each value of `removed`,
 * which ascend, has in `used` at its first place how many of it have been found. */
static size_t copy_without(const int64_t *items, size_t count, const int64_t *removed,
                           size_t removed_count, size_t *used, int64_t *kept)
{
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        size_t first = odds_outcomes_find(removed, removed_count, items[i]);
        size_t next = first < removed_count ? first + used[first] : first;
        if (next < removed_count && removed[next] == items[i])
            used[first]++;
        else
            kept[kept_count++] = items[i];
    }
    return kept_count;
}

odds_status odds_sequence_without(odds_ctx *ctx, odds_datum items, odds_datum removed,
                                  odds_datum *out)
{
    size_t count = 0, removed_count = 0;
    const int64_t *all = odds_datum_items(&items, &count);
    const int64_t *one = odds_datum_items(&removed, &removed_count);
    odds_status status = odds_sequence_new(ctx, (double)count, out);
    if (status != ODDS_OK)
        return status;
    int64_t *kept = out->sequence->items;
    if (removed_count == 1) {
        size_t before = 0;
        while (before < count && all[before] != *one)
            before++;
        out->sequence->count -= before < count;
        memcpy(kept, all, before * sizeof *kept);
        memcpy(kept + before, all + before + (before < count),
               (out->sequence->count - before) * sizeof *kept);
        return ODDS_OK;
    }
    int64_t *sorted = odds_datum_sorted(ctx, removed, &removed_count);
    size_t *used = sorted != NULL ? odds_memory_new(ctx, removed_count, sizeof *used) : NULL;
    if (used != NULL)
        out->sequence->count = copy_without(all, count, sorted, removed_count, used, kept);
    status = used != NULL ? odds_ctx_spend(ctx, ODDS_SORTING_STEPS * (count + removed_count))
                          : ODDS_ERR_MEMORY;
    odds_memory_free(ctx, sorted);
    odds_memory_free(ctx, used);
    if (status != ODDS_OK)
        odds_datum_clear(ctx, out);
    return status;
}

static int64_t kind_of(const odds_machine *m, int64_t face)
{
    return odds_symbols_part(m->ctx, face, m->program->mark_symbol);
}

/* The face with the mark of that kind in place of any that it had. */
static odds_status with_mark(const odds_machine *m, int64_t face, int64_t kind, int64_t *out)
{
    int64_t change = kind - kind_of(m, face);
    *out = face;
    if (change == 0)
        return ODDS_OK;
    odds_status status = odds_operator_apply(
        m->ctx, ODDS_MULTIPLY, odds_symbol_code(m->program->mark_symbol), change, &change);
    return status == ODDS_OK ? odds_operator_apply(m->ctx, ODDS_ADD, face, change, out) : status;
}

/* Replaces *die, which the caller owns, by the same die with that mark. */
static odds_status mark_die(const odds_machine *m, odds_dist **die, int64_t kind)
{
    odds_dist *plain = *die, *marked = NULL;
    int64_t *faces = odds_memory_new(m->ctx, plain->count, sizeof *faces);
    odds_status status = faces != NULL ? ODDS_OK : ODDS_ERR_MEMORY;
    for (size_t i = 0; i < plain->count && status == ODDS_OK; i++)
        status = with_mark(m, plain->values[i], kind, &faces[i]);
    if (status == ODDS_OK)
        status = odds_dist_relabel(m->ctx, plain, faces, &marked);
    odds_memory_free(m->ctx, faces);
    if (status == ODDS_OK) {
        odds_dist_release(m->ctx, plain);
        *die = marked;
    }
    return status;
}

/* Gives each group of the pool the mark of its own place, or else no mark. */
static odds_status mark_groups(odds_machine *m, odds_datum dice, bool by_place, odds_datum *out)
{
    if (dice.kind != ODDS_DIE || (by_place && dice.die->kind != ODDS_NODE_JOIN)) {
        *out = odds_datum_copy(dice);
        return ODDS_OK;
    }
    odds_pool pool = {0};
    bool empty = false;
    odds_status status = odds_node_groups(m->ctx, dice.die, &pool, &empty);
    for (size_t i = 0; i < pool.group_count && status == ODDS_OK; i++)
        status = mark_die(m, &pool.groups[i].die, by_place ? (int64_t)i : 0);
    if (status == ODDS_OK)
        status = empty ? odds_datum_empty(m->ctx, out) : odds_dice_of_groups(m->ctx, &pool, out);
    odds_pool_free(m->ctx, &pool);
    return status;
}

odds_status odds_fallen_mark(odds_machine *m, odds_datum dice, odds_datum *out)
{
    return mark_groups(m, dice, true, out);
}

odds_status odds_fallen_unmark(odds_machine *m, odds_datum marked, odds_datum *out)
{
    if (marked.kind != ODDS_SEQUENCE)
        return mark_groups(m, marked, false, out);
    size_t count = 0;
    const int64_t *faces = odds_datum_items(&marked, &count);
    odds_status status = odds_sequence_new(m->ctx, (double)count, out);
    for (size_t i = 0; i < count && status == ODDS_OK; i++)
        status = with_mark(m, faces[i], 0, &out->sequence->items[i]);
    if (status != ODDS_OK) {
        odds_datum_clear(m->ctx, out);
        return status;
    }
    odds_outcomes_sort(out->sequence->items, count);
    if (!odds_machine_rising(m))
        odds_sequence_reverse(out->sequence);
    return ODDS_OK;
}

/* The work of one ODDS_OP_AGAIN. */
typedef struct rerolling {
    odds_machine *m;
    unsigned how;
    odds_pool kinds;
    odds_index faces; /* With ODDS_AGAIN_ON. */
    int64_t most;     /* Dice that are rolled again. */
} rerolling;

/* Fallen dice of one kind that show one face. */
typedef struct like_faces {
    int64_t marked, face, kind;
    size_t count;
    size_t rank; /* As for odds_face_rank. */
} like_faces;

static odds_status describe(const rerolling *r, int64_t marked, like_faces *out)
{
    odds_ctx *ctx = r->m->ctx;
    *out = (like_faces){.marked = marked, .kind = kind_of(r->m, marked)};
    /* Lanes also ask about faces that another pool marked, which no trial then shows. */
    if ((uint64_t)out->kind >= r->kinds.group_count)
        return ODDS_FAIL(ctx, ODDS_ERR_INPUT, "this face is on none of the dice that fell");
    const odds_dist *die = r->kinds.groups[out->kind].die;
    odds_status status = with_mark(r->m, marked, 0, &out->face);
    if (r->how & ODDS_AGAIN_ON) {
        out->rank = odds_face_rank(&r->faces, out->face);
    } else if (status == ODDS_OK && odds_dist_has_symbols(ctx, die)) {
        status = odds_symbols_refuse(ctx, die->values[die->count - 1]);
        odds_ctx_hint(ctx, "say which faces explode, as in [explode R on \"star\"]");
    } else {
        out->rank = out->face == die->values[die->count - 1] ? 0 : ODDS_ABSENT;
    }
    return status;
}

/* The faces that are listed first are rolled again first, and then the dice that are. */
static int by_precedence(const void *first, const void *second)
{
    const like_faces *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return (a->face > b->face) - (a->face < b->face);
}

/* What a die that shows the face comes to once it has exploded. */
static odds_status exploded(const rerolling *r, const odds_dist *die, int64_t face, odds_dist **out)
{
    odds_machine *m = r->m;
    int64_t depth = m->slots[ODDS_SLOT_EXPLODE_DEPTH].number;
    odds_datum one = {0}, more = {0}, total = {0};
    const odds_dist *dist = NULL;
    odds_status status = odds_datum_dist(m->ctx, ODDS_OK, odds_dist_retain(die), &one);
    if (status == ODDS_OK && depth != 1)
        status = odds_die_explode(m, one.die, r->how & ODDS_AGAIN_ON ? &r->faces : NULL,
                                  depth == ODDS_UNLIMITED ? depth : depth - 1, &more);
    if (status == ODDS_OK)
        status = odds_apply_binary(m, ODDS_ADD, depth != 1 ? more : one, odds_number(face), &total);
    if (status == ODDS_OK)
        status = odds_node_exact(m->ctx, total.die, &dist);
    *out = status == ODDS_OK ? odds_dist_retain(dist) : NULL;
    odds_datum_clear(m->ctx, &one);
    odds_datum_clear(m->ctx, &more);
    odds_datum_clear(m->ctx, &total);
    return status;
}

/* The die that takes the place of one that is rolled again. */
static odds_status successor(const rerolling *r, const like_faces *fallen, odds_dist **out)
{
    odds_ctx *ctx = r->m->ctx;
    odds_group group = r->kinds.groups[fallen->kind];
    if (group.deck > 0 || group.die->count == 1) {
        odds_ctx_record(ctx, "this would roll again %s",
                        group.deck > 0 ? "a card that was drawn"
                                       : "a plain number, whose die is not known");
        odds_ctx_hint(
            ctx, group.deck > 0
                     ? "draw another with draw CARD from DECK"
                     : "put the call straight after the colon, as in roll each R: [reroll R on 1]");
        return ODDS_ERR_INPUT;
    }
    odds_status status = ODDS_OK;
    if (r->how & ODDS_AGAIN_EXPLODES)
        status = exploded(r, group.die, fallen->face, out);
    else
        *out = odds_dist_retain(group.die);
    return status == ODDS_OK && fallen->kind > 0 ? mark_die(r->m, out, fallen->kind) : status;
}

/* Adds to the pool those of the dice that are rolled again, and then those that stay. */
static odds_status add_successors(rerolling *r, const like_faces *fallen, odds_pool *pool)
{
    size_t again = fallen->rank == ODDS_ABSENT || r->most < 0 ? 0
                   : (uint64_t)r->most < fallen->count        ? (size_t)r->most
                                                              : fallen->count;
    odds_status status = ODDS_OK;
    r->most -= (int64_t)again;
    if (again > 0) {
        pool->groups[pool->group_count].count = again;
        status = successor(r, fallen, &pool->groups[pool->group_count++].die);
    }
    if (status != ODDS_OK || again == fallen->count)
        return status;
    pool->groups[pool->group_count].count = fallen->count - again;
    return odds_dist_uniform(r->m->ctx, fallen->marked, fallen->marked,
                             &pool->groups[pool->group_count++].die);
}

static odds_status roll_again(rerolling *r, odds_datum marked, odds_datum *out)
{
    odds_ctx *ctx = r->m->ctx;
    size_t count = 0, different = 0;
    const int64_t *faces = odds_datum_items(&marked, &count);
    like_faces *fallen = odds_memory_new(ctx, count, sizeof *fallen);
    odds_pool pool = {fallen != NULL ? odds_memory_new(ctx, count, sizeof(odds_group)) : NULL, 0};
    odds_status status = pool.groups != NULL ? ODDS_OK : ODDS_ERR_MEMORY;
    for (size_t i = 0; i < count && status == ODDS_OK; i++) {
        if (i == 0 || faces[i] != faces[i - 1])
            status = describe(r, faces[i], &fallen[different++]);
        fallen[different - 1].count++;
    }
    if (status == ODDS_OK && r->how & ODDS_AGAIN_UP_TO)
        qsort(fallen, different, sizeof *fallen, by_precedence);
    for (size_t i = 0; i < different && status == ODDS_OK; i++)
        status = add_successors(r, &fallen[i], &pool);
    if (status == ODDS_OK)
        status = odds_dice_of_groups(ctx, &pool, out);
    odds_pool_free(ctx, &pool);
    odds_memory_free(ctx, fallen);
    return status;
}

/* Refuses a variable that has been given another value since its dice fell. */
static odds_status check_unchanged(odds_machine *m, odds_datum held, odds_datum marked)
{
    odds_datum fell = {0};
    size_t count = 0, held_count = 0;
    odds_status status = odds_fallen_unmark(m, marked, &fell);
    bool same = status == ODDS_OK && held.kind == fell.kind;
    const int64_t *items = same ? odds_datum_items(&fell, &count) : NULL;
    const int64_t *held_items = same ? odds_datum_items(&held, &held_count) : NULL;
    same = same && count == held_count && memcmp(items, held_items, count * sizeof *items) == 0;
    odds_datum_clear(m->ctx, &fell);
    if (status != ODDS_OK || same)
        return status;
    odds_ctx_record(m->ctx,
                    "these are no longer the dice that fell, so they cannot be rolled again");
    odds_ctx_hint(m->ctx, "keep the roll in a variable that nothing else changes");
    return ODDS_ERR_INPUT;
}

/* Checks the faces and the limit that the instruction lists, and takes the limit. */
static odds_status read_list(rerolling *r, const odds_site *site)
{
    odds_machine *m = r->m;
    for (size_t i = 1; i < site->list_count; i++) {
        if (site->list[i].slot == ODDS_NONE || m->slots[site->list[i].slot].kind != ODDS_DIE)
            continue;
        odds_ctx_record(m->ctx, "%s, but this is a die",
                        i == 1 ? "the values to roll again must be numbers"
                               : "how many dice to roll again must be a number");
        odds_ctx_hint(m->ctx, "roll it first, as in roll N: d6, and use N here");
        return ODDS_ERR_INPUT;
    }
    r->most = INT64_MAX;
    if (!(r->how & ODDS_AGAIN_UP_TO))
        return ODDS_OK;
    odds_status status = odds_datum_total(m->ctx, m->slots[site->list[2].slot], &r->most);
    return status == ODDS_OK && odds_has_symbols(m->ctx, r->most)
               ? odds_symbols_refuse(m->ctx, r->most)
               : status;
}

odds_status odds_fallen_again(odds_machine *m, uint32_t at, odds_datum *out)
{
    const odds_instruction *instruction = &m->program->code[at];
    const odds_operand *list = m->program->sites[at].list;
    odds_datum marked = m->slots[list[0].slot], dice = {0}, total = {0};
    rerolling r = {.m = m, .how = instruction->detail};
    bool empty = false;
    m->work += ODDS_WORTH_REMEMBERING;
    odds_status status = read_list(&r, &m->program->sites[at]);
    if (status == ODDS_OK)
        status = check_unchanged(m, m->slots[instruction->a], marked);
    if (status == ODDS_OK)
        status = odds_datum_listed_die(m->ctx, m->slots[instruction->b], &dice);
    if (status == ODDS_OK && marked.kind == ODDS_NUMBER)
        status = odds_dice_work_out(m->ctx, odds_node_retain(dice.die), &total);
    if (status == ODDS_OK)
        status = odds_node_groups(m->ctx, total.kind == ODDS_DIE ? total.die : dice.die, &r.kinds,
                                  &empty);
    if (status == ODDS_OK && r.how & ODDS_AGAIN_ON)
        status = odds_faces_again(m, &r.kinds, m->slots[list[1].slot], r.how, &list[1], &r.faces);
    if (status == ODDS_OK)
        status = roll_again(&r, marked, out);
    odds_index_free(m->ctx, &r.faces);
    odds_pool_free(m->ctx, &r.kinds);
    odds_datum_clear(m->ctx, &dice);
    odds_datum_clear(m->ctx, &total);
    return status;
}

#include "machine/again.h"
#include "dist/convolve.h"
#include "dist/packing.h"
#include "dist/tally.h"
#include "machine/dice.h"
#include "pool/symbol_total.h"

#include <math.h>

/* Some of a die's faces, as a die of their own, and their weight on the whole. Starts zeroed. */
typedef struct some_faces {
    odds_dist *die;
    odds_weight weight;
} some_faces;

static void free_faces(odds_ctx *ctx, some_faces *some)
{
    odds_weights_of(ctx)->clear(&some->weight, 1);
    odds_dist_release(ctx, some->die);
    *some = (some_faces){0};
}

/* The faces whose rank lies from `first` to `last`. */
static odds_status take_faces(odds_ctx *ctx, const odds_dist *die, const odds_index *faces,
                              size_t first, size_t last, some_faces *out)
{
    odds_tally tally = {0};
    odds_status status = odds_ctx_spend(ctx, 20 * die->count);
    for (size_t i = 0; i < die->count && status == ODDS_OK; i++) {
        size_t rank = odds_face_rank(faces, die->values[i]);
        if (rank < first || rank > last)
            continue;
        die->kind->add(&out->weight, &die->weights[i], 1);
        status = odds_tally_add(ctx, &tally, die->values[i], &die->weights[i]);
    }
    return odds_tally_conclude(ctx, &tally, status, &out->die);
}

/* Adds `count` rolls of the die to *total, which is NULL while there are none. */
static odds_status add_rolls(odds_ctx *ctx, odds_dist **total, const odds_dist *die, size_t count)
{
    odds_dist *rolls = NULL, *before = *total;
    odds_pool pool = {&(odds_group){(odds_dist *)die, count, 0}, 1};
    odds_status status = count > 1 && odds_dist_has_symbols(ctx, die)
                             ? odds_symbol_total(ctx, &pool, &rolls)
                             : odds_dist_repeat(ctx, die, (int64_t)count, &rolls);
    if (status != ODDS_OK || before == NULL) {
        *total = status == ODDS_OK ? rolls : before;
        return status;
    }
    status = odds_dist_combine(ctx, ODDS_ADD, before, rolls, total);
    odds_dist_release(ctx, before);
    odds_dist_release(ctx, rolls);
    return status;
}

/* The faces that stay, or else, with the weight of the others, a roll of `instead`. */
static odds_status stay_or(odds_ctx *ctx, const some_faces *stay, const some_faces *others,
                           const odds_dist *instead, odds_dist **out)
{
    odds_tally tally = {0};
    odds_status status = odds_tally_mix(ctx, &tally, stay->die, 0, &stay->weight);
    if (status == ODDS_OK && others->die->count > 0)
        status = odds_tally_mix(ctx, &tally, instead, 0, &others->weight);
    return odds_tally_conclude(ctx, &tally, status, out);
}

static odds_status part_faces(odds_ctx *ctx, const odds_dist *die, const odds_index *faces,
                              some_faces *stay, some_faces *again)
{
    odds_status status = take_faces(ctx, die, faces, ODDS_ABSENT, ODDS_ABSENT, stay);
    return status == ODDS_OK ? take_faces(ctx, die, faces, 0, ODDS_ABSENT - 1, again) : status;
}

static odds_status reroll(odds_ctx *ctx, const odds_dist *die, const odds_index *faces,
                          odds_dist **out)
{
    some_faces stay = {0}, again = {0};
    odds_status status = part_faces(ctx, die, faces, &stay, &again);
    if (status == ODDS_OK)
        status = stay_or(ctx, &stay, &again, die, out);
    free_faces(ctx, &stay);
    free_faces(ctx, &again);
    return status == ODDS_OK ? odds_dist_set_cut(ctx, out, 2 * die->cut) : status;
}

/* ---- Explosions ---- */

/* Replaces *die, which the caller owns, by the same without the program's spent symbols. */
static odds_status drop_spent_symbols(const odds_machine *m, odds_dist **die)
{
    odds_ctx *ctx = m->ctx;
    uint64_t spent = m->program->spent_symbols;
    odds_dist *whole = *die;
    if (spent == 0 || !odds_dist_has_symbols(ctx, whole))
        return ODDS_OK;
    size_t width = odds_symbols_width(ctx);
    int64_t *amounts = odds_memory_new(ctx, width + whole->count, sizeof *amounts);
    if (amounts == NULL)
        return ODDS_ERR_MEMORY;
    int64_t *faces = amounts + width;
    odds_status status = odds_ctx_spend(ctx, 10 * width * whole->count);
    for (size_t i = 0; i < whole->count && status == ODDS_OK; i++) {
        for (size_t part = 0; part < width; part++) {
            bool dropped = part != ODDS_PLAIN_PART && part < ODDS_LISTED_PARTS && spent >> part & 1;
            amounts[part] = dropped ? 0 : odds_symbols_part(ctx, whole->values[i], part);
        }
        status = odds_symbols_encode(ctx, amounts, &faces[i]);
    }
    if (status == ODDS_OK) {
        status = odds_dist_relabel(ctx, whole, faces, die);
        odds_dist_release(ctx, whole);
    }
    odds_memory_free(ctx, amounts);
    return status;
}

/* Works from the last roll back to the first. With no depth, the last is one that does not explode,
 * and comes so late that all but the tail of the rolls have ended by then. */
static odds_status explode_parted(odds_machine *m, const odds_dist *die, const some_faces *stay,
                                  const some_faces *again, int64_t depth, odds_dist **out)
{
    odds_ctx *ctx = m->ctx;
    bool endless = depth == ODDS_UNLIMITED;
    if (endless && stay->die->count == 0) {
        odds_ctx_record(ctx, "every face of this die explodes, so it explodes for ever");
        odds_ctx_hint(ctx, "leave a face out, or set \"explode depth\" to a number");
        return ODDS_ERR_INPUT;
    }
    /* Exploding on a 0 adds nothing, so it is a reroll and has no tail. */
    bool has_tail = endless && (again->die->count > 1 || again->die->values[0] != 0);
    odds_weight both = {0};
    die->kind->add(&both, &stay->weight, 1);
    die->kind->add(&both, &again->weight, 1);
    double chance = die->kind->ratio(&again->weight, &both), levels = (double)depth;
    die->kind->clear(&both, 1);
    if (has_tail)
        levels = chance < 1 ? fmax(1, floor(log(odds_machine_tail(m)) / log(chance))) : INFINITY;
    double outcomes = levels * fmax(1, (double)again->die->count - 1);
    odds_status status = odds_dist_afford(ctx, outcomes);
    if (status == ODDS_OK)
        status = odds_ctx_afford(ctx, levels * outcomes);
    *out = odds_dist_retain(endless ? stay->die : die);
    for (int64_t level = 0; (double)level < levels && status == ODDS_OK; level++) {
        odds_dist *exploded = *out;
        *out = NULL;
        status = add_rolls(ctx, &exploded, again->die, 1);
        if (status == ODDS_OK)
            status = stay_or(ctx, stay, again, exploded, out);
        odds_dist_release(ctx, exploded);
    }
    if (status == ODDS_OK && has_tail)
        return odds_dist_set_cut(ctx, out, fmax(pow(chance, levels + 1), ODDS_LEAST_WEIGHT));
    if (status != ODDS_OK) {
        odds_dist_release(ctx, *out);
        *out = NULL;
    }
    return status;
}

static odds_status explode_on(odds_machine *m, const odds_dist *die, const odds_index *faces,
                              int64_t depth, odds_dist **out)
{
    some_faces stay = {0}, again = {0};
    odds_status status = part_faces(m->ctx, die, faces, &stay, &again);
    odds_dist *whole = odds_dist_retain(die), **dice[] = {&whole, &stay.die, &again.die};
    for (size_t i = 0; i < ODDS_COUNT(dice) && status == ODDS_OK; i++)
        status = drop_spent_symbols(m, dice[i]);
    if (status == ODDS_OK && again.die->count == 0)
        *out = odds_dist_retain(whole);
    else if (status == ODDS_OK)
        status = explode_parted(m, whole, &stay, &again, depth, out);
    odds_dist_release(m->ctx, whole);
    free_faces(m->ctx, &stay);
    free_faces(m->ctx, &again);
    return status;
}

odds_status odds_die_explode(odds_machine *m, const odds_node *dice, const odds_index *faces,
                             int64_t depth, odds_datum *out)
{
    const odds_dist *die = NULL;
    odds_dist *exploded = NULL;
    odds_status status = odds_dice_outcomes(m, dice, &die);
    if (status != ODDS_OK)
        return status;
    if (faces != NULL)
        status = explode_on(m, die, faces, depth, &exploded);
    else if (odds_dist_has_symbols(m->ctx, die))
        status = odds_symbols_refuse(m->ctx, die->values[die->count - 1]);
    else if (depth == ODDS_UNLIMITED)
        status = odds_dist_explode_endlessly(m->ctx, die, odds_machine_tail(m), &exploded);
    else
        status = odds_dist_explode(m->ctx, die, depth, &exploded);
    m->work += ODDS_WORTH_REMEMBERING;
    return odds_datum_dist(m->ctx, status, exploded, out);
}

/* ---- Rerolling some of a pool ---- */

/* The faces are taken in their order, so what the pool comes to depends only on how many of its
 * dice have shown the faces so far. totals[shown] is that total, and is found from the last face
 * back. */
typedef struct some_rerolls {
    odds_ctx *ctx;
    odds_group group;
    size_t most; /* From 1 to the number of dice. */
    odds_dist **totals;
} some_rerolls;

/* The total where the other dice are `rest`, and those past the limit keep the face `last`. */
static odds_status settle(const some_rerolls *r, size_t shown, const odds_dist *last,
                          const odds_dist *rest)
{
    odds_dist **total = &r->totals[shown];
    odds_dist_release(r->ctx, *total);
    *total = NULL;
    odds_status status = add_rolls(r->ctx, total, r->group.die, shown < r->most ? shown : r->most);
    if (status == ODDS_OK && shown > r->most)
        status = add_rolls(r->ctx, total, last, shown - r->most);
    if (status == ODDS_OK && shown < r->group.count)
        status = add_rolls(r->ctx, total, rest, r->group.count - shown);
    return status;
}

/* Mixes the later totals by how many of the remaining dice pass `shows`, a die of 1s and 0s. */
static odds_status look_ahead(const some_rerolls *r, size_t shown, const odds_dist *shows)
{
    odds_dist *more = NULL, *total = NULL;
    odds_tally tally = {0};
    odds_status status = odds_dist_repeat(r->ctx, shows, (int64_t)(r->group.count - shown), &more);
    for (size_t i = 0; status == ODDS_OK && i < more->count; i++)
        status = odds_tally_mix(r->ctx, &tally, r->totals[shown + (size_t)more->values[i]], 0,
                                &more->weights[i]);
    status = odds_tally_conclude(r->ctx, &tally, status, &total);
    odds_dist_release(r->ctx, more);
    odds_dist_release(r->ctx, r->totals[shown]);
    r->totals[shown] = total;
    return status;
}

static odds_status step_back(const some_rerolls *r, const odds_index *faces, size_t rank)
{
    odds_ctx *ctx = r->ctx;
    some_faces face = {0}, rest = {0};
    odds_tally tally = {0};
    odds_dist *shows = NULL;
    odds_status status = take_faces(ctx, r->group.die, faces, rank, rank, &face);
    if (status != ODDS_OK || face.die->count == 0)
        goto done;
    status = take_faces(ctx, r->group.die, faces, rank + 1, ODDS_ABSENT, &rest);
    if (status == ODDS_OK)
        status = odds_tally_add(ctx, &tally, 1, &face.weight);
    if (status == ODDS_OK && rest.die->count > 0)
        status = odds_tally_add(ctx, &tally, 0, &rest.weight);
    status = odds_tally_conclude(ctx, &tally, status, &shows);
    for (size_t shown = r->most; shown <= r->group.count && status == ODDS_OK; shown++)
        status = settle(r, shown, face.die, rest.die);
    for (size_t shown = 0; shown < r->most && status == ODDS_OK; shown++)
        status = look_ahead(r, shown, shows);
done:
    odds_dist_release(ctx, shows);
    free_faces(ctx, &face);
    free_faces(ctx, &rest);
    return status;
}

/* Adds to *total a group of like dice, of which at most `most` are rerolled. */
static odds_status add_rerolled(odds_ctx *ctx, odds_group group, const odds_index *faces,
                                size_t most, odds_dist **total)
{
    /* There is a total for each number of dice, and each has at least as many outcomes. */
    double outcomes = (double)group.count * (double)group.count / 2;
    odds_status status =
        odds_memory_afford(ctx, outcomes * (sizeof(int64_t) + sizeof(odds_weight)));
    if (status != ODDS_OK)
        return status;
    some_rerolls r = {ctx, group, most < group.count ? most : group.count,
                      odds_memory_new(ctx, group.count + 1, sizeof(odds_dist *))};
    if (r.totals == NULL)
        return ODDS_ERR_MEMORY;
    some_faces stay = {0};
    status = take_faces(ctx, group.die, faces, ODDS_ABSENT, ODDS_ABSENT, &stay);
    for (size_t shown = 0; shown < r.most && status == ODDS_OK; shown++)
        status = settle(&r, shown, NULL, stay.die);
    for (size_t rank = faces->count; rank-- > 0 && status == ODDS_OK;)
        status = step_back(&r, faces, rank);
    if (status == ODDS_OK)
        status = odds_dist_set_cut(ctx, &r.totals[0], 2 * (double)group.count * group.die->cut);
    if (status == ODDS_OK)
        status = add_rolls(ctx, total, r.totals[0], 1);
    for (size_t shown = 0; shown <= group.count; shown++)
        odds_dist_release(ctx, r.totals[shown]);
    odds_memory_free(ctx, r.totals);
    free_faces(ctx, &stay);
    return status;
}

static bool has_any(const odds_dist *die, const odds_index *faces)
{
    for (size_t i = 0; i < die->count; i++)
        if (odds_face_rank(faces, die->values[i]) != ODDS_ABSENT)
            return true;
    return false;
}

static odds_status reroll_some(odds_ctx *ctx, const odds_pool *pool, const odds_index *faces,
                               int64_t most, odds_dist **out)
{
    size_t kinds_rerolled = 0;
    odds_status status = odds_dist_uniform(ctx, 0, 0, out);
    for (size_t i = 0; i < pool->group_count && status == ODDS_OK; i++) {
        odds_group group = pool->groups[i];
        bool any = has_any(group.die, faces);
        kinds_rerolled += any;
        if (group.deck > 0) {
            status = ODDS_FAIL(ctx, ODDS_ERR_INPUT, "cards cannot be rolled again");
            odds_ctx_hint(ctx, "draw another with draw CARD from DECK");
        } else if (kinds_rerolled > 1) {
            status = ODDS_FAIL(ctx, ODDS_ERR_INPUT,
                               "to reroll only some of unlike dice, they must have fallen");
            odds_ctx_hint(ctx, "write roll each R: DICE on a line before, and R here; the dice "
                               "that are written first are rerolled first");
        } else {
            status = any && most > 0 ? add_rerolled(ctx, group, faces, (size_t)most, out)
                                     : add_rolls(ctx, out, group.die, group.count);
        }
    }
    if (status != ODDS_OK) {
        odds_dist_release(ctx, *out);
        *out = NULL;
    }
    return status;
}

odds_status odds_dice_again(odds_machine *m, unsigned how, const odds_datum *given, odds_datum *out)
{
    const odds_datum *dice = &given[odds_again_dice(how)];
    odds_datum total = {0};
    odds_pool kinds = {0};
    odds_index faces = {0};
    odds_dist *dist = NULL;
    bool empty = false, some = how & ODDS_AGAIN_UP_TO;
    m->work += ODDS_WORTH_REMEMBERING;
    odds_status status =
        some ? ODDS_OK : odds_dice_work_out(m->ctx, odds_node_retain(dice->die), &total);
    if (status == ODDS_OK)
        status = odds_node_groups(m->ctx, some ? dice->die : total.die, &kinds, &empty);
    if (status == ODDS_OK)
        status = odds_faces_again(m, &kinds, dice[1], how, NULL, &faces);
    if (status == ODDS_OK && empty) {
        status = odds_datum_empty(m->ctx, out);
    } else if (status == ODDS_OK && how & ODDS_AGAIN_EXPLODES) {
        status =
            odds_die_explode(m, total.die, &faces, m->slots[ODDS_SLOT_EXPLODE_DEPTH].number, out);
    } else if (status == ODDS_OK) {
        status = some ? reroll_some(m->ctx, &kinds, &faces, given[0].number, &dist)
                      : reroll(m->ctx, kinds.groups[0].die, &faces, &dist);
        status = odds_datum_dist(m->ctx, status, dist, out);
    }
    odds_index_free(m->ctx, &faces);
    odds_pool_free(m->ctx, &kinds);
    odds_datum_clear(m->ctx, &total);
    return status;
}

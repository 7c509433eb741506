#include "machine/run/short_cuts.h"
#include "machine/instructions.h"
#include "machine/operators.h"

#include <string.h>

#define RECENT_POOLS 64
/* A pool with more dice times faces than this is not kept, for its memory. */
#define SMALL_POOL 20000
/* A number and outcomes nearer 0 than this add up without overflow, and hold no symbols. */
#define SAFE_TO_ADD (INT64_C(1) << 60)

typedef struct odds_recent_pool {
    odds_datum count, faces, pool;
} recent_pool;

/* How far apart the faces lie, or 0 if that is not known. */
static double span_of(odds_datum faces)
{
    if (faces.kind == ODDS_NUMBER)
        return (double)faces.number;
    const odds_dist *die = faces.kind == ODDS_DIE ? atomic_load(&faces.die->exact) : NULL;
    return die != NULL && die->count > 0
               ? (double)die->values[die->count - 1] - (double)die->values[0] + 1
               : 0;
}

odds_status odds_recent_pool(odds_machine *m, uint32_t at, odds_datum *out)
{
    const odds_instruction *instruction = &m->program->code[at];
    odds_datum count = m->slots[instruction->a], faces = m->slots[instruction->b];
    double span = span_of(faces);
    if (m->ctx->plain || instruction->once || count.kind != ODDS_NUMBER || count.number < 0 ||
        span <= 0 || ((double)count.number + 1) * span > SMALL_POOL)
        return odds_instruction_apply(m, at, out);
    if (m->recent_pools == NULL &&
        (m->recent_pools = odds_memory_new(m->ctx, RECENT_POOLS, sizeof(recent_pool))) == NULL)
        return ODDS_ERR_MEMORY;
    recent_pool *recent =
        &m->recent_pools[((size_t)count.number + 7 * (size_t)span) % RECENT_POOLS];
    if (odds_datum_is(recent->count, count) && odds_datum_is(recent->faces, faces)) {
        *out = odds_datum_copy(recent->pool);
        return ODDS_OK;
    }
    odds_status status = odds_instruction_apply(m, at, out);
    if (status == ODDS_OK) {
        recent->count = count;
        odds_datum_put(m->ctx, &recent->faces, odds_datum_copy(faces));
        odds_datum_put(m->ctx, &recent->pool, odds_datum_copy(*out));
    }
    return status;
}

void odds_recent_pools_free(odds_ctx *ctx, odds_machine *m)
{
    for (size_t i = 0; m->recent_pools != NULL && i < RECENT_POOLS; i++) {
        odds_datum_clear(ctx, &m->recent_pools[i].faces);
        odds_datum_clear(ctx, &m->recent_pools[i].pool);
    }
    odds_memory_free(ctx, m->recent_pools);
}

static bool extends_own_sequence(const odds_machine *m, uint32_t at)
{
    const odds_site *site = &m->program->sites[at];
    uint32_t to = m->program->code[at].to;
    if (m->ctx->plain || site->list_count <= ODDS_PART_OPERANDS || site->list[0].slot != to ||
        site->list[1].slot != ODDS_NONE || site->list[2].slot != ODDS_NONE)
        return false;
    const odds_datum *own = &m->slots[to];
    return own->kind == ODDS_SEQUENCE && own->sequence->classes == NULL &&
           atomic_load(&own->sequence->references) == 1;
}

odds_status odds_sequence_in_place(odds_machine *m, uint32_t at, odds_datum *out)
{
    if (!extends_own_sequence(m, at))
        return odds_instruction_apply(m, at, out);
    odds_site rest = m->program->sites[at];
    rest.list += ODDS_PART_OPERANDS;
    rest.list_count -= ODDS_PART_OPERANDS;
    odds_datum more = {0}, *own = &m->slots[m->program->code[at].to];
    odds_status status = odds_make_sequence(m, &rest, &more);
    if (status != ODDS_OK)
        return status;
    size_t count = own->sequence->count + more.sequence->count, room = 16, none = 0;
    /* Asking for the same power of two each time leaves the items where they are. */
    while (room < count)
        room *= 2;
    odds_sequence *grown = count <= ODDS_MAX_SEQUENCE
                               ? odds_memory_grow(m->ctx, own->sequence, &none,
                                                  sizeof *grown + room * sizeof(int64_t), 1)
                               : NULL;
    if (grown != NULL) {
        memcpy(grown->items + grown->count, more.sequence->items,
               more.sequence->count * sizeof(int64_t));
        grown->count = count;
        own->sequence = grown;
        *out = odds_datum_copy(*own);
    }
    odds_datum_clear(m->ctx, &more);
    if (count > ODDS_MAX_SEQUENCE)
        return odds_sequence_new(m->ctx, (double)count, out);
    return grown != NULL ? ODDS_OK : ODDS_ERR_MEMORY;
}

static bool is_safe_to_add(int64_t number)
{
    return number > -SAFE_TO_ADD && number < SAFE_TO_ADD;
}

bool odds_shifts_result(const odds_machine *m, uint32_t at, odds_datum a, odds_datum b,
                        bool of_pools, odds_datum *die, int64_t *added)
{
    const odds_instruction *sum = &m->program->code[at];
    if (sum->detail != ODDS_ADD || sum[1].code != ODDS_OP_RESULT || sum[1].a != sum->to ||
        m->ctx->plain)
        return false;
    odds_datum number = a.kind == ODDS_DIE ? b : a;
    *die = a.kind == ODDS_DIE ? a : b;
    if (number.kind != ODDS_NUMBER || die->kind != ODDS_DIE ||
        (die->die->kind != ODDS_NODE_DIE && !of_pools))
        return false;
    *added = number.number;
    const odds_dist *dist = atomic_load(&die->die->exact);
    return dist != NULL && dist->count > 0 && is_safe_to_add(dist->values[0]) &&
           is_safe_to_add(dist->values[dist->count - 1]) && is_safe_to_add(*added);
}

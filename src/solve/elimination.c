#include "solve/elimination.h"
#include "solve/amount.h"

#include <math.h>
#include <string.h>

/* Each pass eliminates the states that would add no more than so many moves, and then allows more.
 */
#define FIRST_FILL 8.0
#define FILL_GROWTH 1.25

typedef struct term {
    uint32_t member;
    odds_chance chance;
} term;

typedef struct term_list {
    term *terms;
    size_t count, capacity;
} term_list;

typedef struct odds_equation {
    /* The moves to other members. Once this one is eliminated, they are shares of `away`. */
    term_list out;
    /* The members that have a move to this one. Once it is eliminated, they are just those that
     * were still there, with the chances of their moves at that time. */
    term_list in;
    odds_chance leaves; /* The chance of leaving the group. */
    odds_chance away;   /* That of going anywhere but straight back. */
    uint32_t in_count;  /* How many of `in` are still there. */
    uint32_t place;     /* While another's moves are updated: which leads here, from 1; or 0. */
    bool eliminated;
} equation;

odds_chance odds_row_chance(const odds_row *row, uint32_t move, bool exact)
{
    if (!exact)
        return odds_amount_real(odds_row_p(row, move));
    odds_chance chance = {0};
    if (row->kind != NULL)
        odds_chance_set(&chance, row->kind, &row->weights[move - row->moves.first], &row->total);
    else
        odds_chance_set_counts(&chance, odds_weights_whole, 1, 1);
    return chance;
}

static inline odds_status append(odds_ctx *ctx, term_list *list, uint32_t member)
{
    if (list->count == list->capacity) {
        term *terms =
            odds_memory_grow(ctx, list->terms, &list->capacity, list->count + 1, sizeof *terms);
        if (terms == NULL)
            return ODDS_ERR_MEMORY;
        list->terms = terms;
    }
    list->terms[list->count++] = (term){.member = member};
    return ODDS_OK;
}

/* Adds a move with no chance yet, as the last of `from`. */
static inline odds_status link(odds_ctx *ctx, equation *equations, uint32_t from, uint32_t to)
{
    equations[to].in_count++;
    odds_status status = append(ctx, &equations[to].in, from);
    return status == ODDS_OK ? append(ctx, &equations[from].out, to) : status;
}

static void clear_equations(odds_elimination *e)
{
    for (size_t i = 0; i < e->count; i++) {
        equation *q = &e->equations[i];
        for (size_t t = 0; t < q->out.count && e->exact; t++)
            odds_amount_clear(&q->out.terms[t].chance);
        for (size_t t = 0; t < q->in.count && e->exact; t++)
            odds_amount_clear(&q->in.terms[t].chance);
        odds_amount_clear(&q->leaves);
        odds_amount_clear(&q->away);
        q->out.count = q->in.count = q->in_count = q->place = 0;
        q->eliminated = false;
    }
    e->count = 0;
}

static odds_status make_room(odds_ctx *ctx, odds_elimination *e, size_t count)
{
    size_t had = e->capacity;
    equation *equations =
        odds_memory_grow(ctx, e->equations, &e->capacity, count, sizeof *equations);
    if (equations == NULL)
        return ODDS_ERR_MEMORY;
    memset(equations + had, 0, (e->capacity - had) * sizeof *equations);
    e->equations = equations;
    uint32_t *order = odds_memory_grow(ctx, e->order, &e->order_capacity, 2 * count, sizeof *order);
    if (order == NULL)
        return ODDS_ERR_MEMORY;
    e->order = order;
    e->count = count;
    return ODDS_OK;
}

static odds_status write_equation(odds_ctx *ctx, odds_elimination *e, const odds_states *graph,
                                  odds_group_members group, uint32_t member)
{
    equation *q = &e->equations[member];
    odds_row row;
    odds_row_open(ctx, graph, group.states[member], &row);
    odds_status status = ODDS_OK;
    for (uint32_t move = row.moves.first; move < row.moves.end && status == ODDS_OK; move++) {
        uint32_t place = odds_group_place(graph, group, graph->targets[move]);
        if (place == member)
            continue;
        odds_chance chance = odds_row_chance(&row, move, e->exact);
        if (place >= group.count)
            odds_amount_add(&q->leaves, &chance);
        else if ((status = link(ctx, e->equations, member, place)) == ODDS_OK)
            odds_amount_add(&q->out.terms[q->out.count - 1].chance, &chance);
        odds_amount_clear(&chance);
    }
    odds_row_close(&row);
    return status;
}

/* Sends the move from `source` to the eliminated `member` on to where that leads. The move's chance
 * ends up in `source`. */
static odds_status send_on(odds_ctx *ctx, equation *equations, uint32_t member, term *source)
{
    const equation *gone = &equations[member];
    equation *q = &equations[source->member];
    for (size_t t = 0; t < q->out.count; t++) {
        if (q->out.terms[t].member == member) {
            source->chance = q->out.terms[t].chance;
            q->out.terms[t] = q->out.terms[--q->out.count];
        }
        if (t < q->out.count)
            equations[q->out.terms[t].member].place = (uint32_t)t + 1;
    }
    odds_amount_add_product(&q->leaves, &source->chance, &gone->leaves);
    odds_status status = ODDS_OK;
    for (size_t t = 0; t < gone->out.count && status == ODDS_OK; t++) {
        const term *onward = &gone->out.terms[t];
        size_t place = equations[onward->member].place;
        if (onward->member == source->member)
            continue;
        if (place == 0)
            status = link(ctx, equations, source->member, onward->member);
        if (status == ODDS_OK)
            odds_amount_add_product(&q->out.terms[(place > 0 ? place : q->out.count) - 1].chance,
                                    &source->chance, &onward->chance);
    }
    for (size_t t = 0; t < q->out.count; t++)
        equations[q->out.terms[t].member].place = 0;
    uint64_t steps = 2 * q->out.count + gone->out.count * odds_amount_steps(&source->chance);
    return status == ODDS_OK ? odds_ctx_spend(ctx, steps) : status;
}

static odds_status eliminate_member(odds_ctx *ctx, equation *equations, uint32_t member)
{
    equation *q = &equations[member];
    q->eliminated = true;
    odds_amount_add(&q->away, &q->leaves);
    for (size_t t = 0; t < q->out.count; t++)
        odds_amount_add(&q->away, &q->out.terms[t].chance);
    if (q->away.kind == &odds_weights_double && q->away.part.real == 0)
        return ODDS_FAIL(ctx, ODDS_ERR_LIMIT,
                         "an end is rarer here than the limit of decimal chances");
    odds_amount_divide(&q->leaves, &q->away);
    for (size_t t = 0; t < q->out.count; t++) {
        odds_amount_divide(&q->out.terms[t].chance, &q->away);
        equations[q->out.terms[t].member].in_count--;
    }
    size_t sources = 0;
    for (size_t t = 0; t < q->in.count; t++)
        if (!equations[q->in.terms[t].member].eliminated)
            q->in.terms[sources++] = q->in.terms[t];
    q->in.count = sources;
    odds_status status = ODDS_OK;
    for (size_t t = 0; t < sources && status == ODDS_OK; t++)
        status = send_on(ctx, equations, member, &q->in.terms[t]);
    return status;
}

static odds_status eliminate_all(odds_ctx *ctx, odds_elimination *e)
{
    uint32_t *left = e->order + e->count;
    size_t left_count = e->count, done = 0;
    for (uint32_t i = 0; i < left_count; i++)
        left[i] = i;
    odds_status status = ODDS_OK;
    double allowed = FIRST_FILL;
    while (left_count > 0 && status == ODDS_OK) {
        size_t kept = 0;
        double least = INFINITY;
        for (size_t i = 0; i < left_count && status == ODDS_OK; i++) {
            const equation *q = &e->equations[left[i]];
            double fill = ((double)q->in_count - 1) * ((double)q->out.count - 1);
            if (fill <= allowed) {
                status = eliminate_member(ctx, e->equations, e->order[done++] = left[i]);
            } else {
                left[kept++] = left[i];
                least = fmin(least, fill);
            }
        }
        left_count = kept;
        allowed = fmax(least, allowed * FILL_GROWTH);
    }
    return status;
}

odds_status odds_eliminate(odds_ctx *ctx, const odds_states *graph, odds_group_members group,
                           bool exact, odds_elimination *out)
{
    clear_equations(out);
    out->exact = exact;
    odds_status status = make_room(ctx, out, group.count);
    for (uint32_t i = 0; i < group.count && status == ODDS_OK; i++)
        status = write_equation(ctx, out, graph, group, i);
    return status == ODDS_OK ? eliminate_all(ctx, out) : status;
}

void odds_elimination_values(const odds_elimination *elimination, double *values)
{
    for (size_t i = 0; i < elimination->count; i++) {
        uint32_t member = elimination->order[i];
        const equation *q = &elimination->equations[member];
        values[member] /= q->away.part.real;
        for (size_t t = 0; t < q->in.count; t++)
            values[q->in.terms[t].member] += q->in.terms[t].chance.part.real * values[member];
    }
    for (size_t i = elimination->count; i-- > 0;) {
        uint32_t member = elimination->order[i];
        const equation *q = &elimination->equations[member];
        for (size_t t = 0; t < q->out.count; t++)
            values[member] += q->out.terms[t].chance.part.real * values[q->out.terms[t].member];
    }
}

odds_status odds_elimination_visits(odds_ctx *ctx, const odds_elimination *elimination,
                                    odds_chance *visits)
{
    odds_status status = ODDS_OK;
    for (size_t i = 0; i < elimination->count && status == ODDS_OK; i++) {
        uint32_t member = elimination->order[i];
        const equation *q = &elimination->equations[member];
        for (size_t t = 0; t < q->out.count; t++)
            odds_amount_add_product(&visits[q->out.terms[t].member], &visits[member],
                                    &q->out.terms[t].chance);
        status = odds_ctx_spend(ctx, q->out.count * odds_amount_steps(&visits[member]));
    }
    for (size_t i = elimination->count; status == ODDS_OK && i-- > 0;) {
        uint32_t member = elimination->order[i];
        const equation *q = &elimination->equations[member];
        for (size_t t = 0; t < q->in.count; t++)
            odds_amount_add_product(&visits[member], &visits[q->in.terms[t].member],
                                    &q->in.terms[t].chance);
        odds_amount_divide(&visits[member], &q->away);
        status = odds_ctx_spend(ctx, q->in.count * odds_amount_steps(&visits[member]));
    }
    return status;
}

void odds_elimination_free(odds_ctx *ctx, odds_elimination *elimination)
{
    clear_equations(elimination);
    for (size_t i = 0; i < elimination->capacity; i++) {
        odds_memory_free(ctx, elimination->equations[i].out.terms);
        odds_memory_free(ctx, elimination->equations[i].in.terms);
    }
    odds_memory_free(ctx, elimination->equations);
    odds_memory_free(ctx, elimination->order);
    *elimination = (odds_elimination){0};
}

/* Following chance forward from the start, under the play that was found. */
#include "solve/amount.h"
#include "solve/elimination.h"

typedef struct flow {
    odds_ctx *ctx;
    odds_states *graph;
    bool exact;
    odds_visits *visits; /* A state's mark says where it comes among them. */
    uint32_t *sizes;     /* Of each group, from the ends to the start. */
    size_t group_count, size_capacity;
    odds_elimination elimination;
} flow;

static odds_status list_group(void *user, odds_group_members group, bool *stop)
{
    (void)stop;
    flow *f = user;
    odds_visits *visits = f->visits;
    if (visits->count + group.count > visits->capacity || f->group_count == f->size_capacity) {
        uint32_t *states = odds_memory_grow(f->ctx, visits->states, &visits->capacity,
                                            visits->count + group.count, sizeof *states);
        if (states == NULL)
            return ODDS_ERR_MEMORY;
        visits->states = states;
        uint32_t *sizes = odds_memory_grow(f->ctx, f->sizes, &f->size_capacity, f->group_count + 1,
                                           sizeof *sizes);
        if (sizes == NULL)
            return ODDS_ERR_MEMORY;
        f->sizes = sizes;
    }
    for (uint32_t i = 0; i < group.count; i++)
        visits->states[visits->count++] = group.states[i];
    f->sizes[f->group_count++] = group.count;
    return ODDS_OK;
}

static odds_chance *visits_to(const flow *f, uint32_t state)
{
    return &f->visits->means[f->graph->marks[state] - ODDS_FIRST_GROUPED];
}

/* Passes a member's visits on along those of its moves that leave the group. */
static odds_status pass_on(flow *f, odds_group_members group, uint32_t state)
{
    const odds_states *graph = f->graph;
    const odds_chance *here = visits_to(f, state);
    odds_row row;
    odds_row_open(f->ctx, graph, state, &row);
    for (uint32_t move = row.moves.first; move < row.moves.end; move++) {
        uint32_t target = graph->targets[move];
        if (odds_group_place(graph, group, target) < group.count)
            continue;
        odds_chance chance =
            f->exact ? odds_row_chance(&row, move, true) : odds_amount_real(odds_row_p(&row, move));
        odds_amount_add_product(visits_to(f, target), here, &chance);
        odds_amount_clear(&chance);
    }
    odds_row_close(&row);
    return odds_ctx_spend(f->ctx, (row.moves.end - row.moves.first) * odds_amount_steps(here));
}

static odds_status flow_through(flow *f, odds_group_members group)
{
    odds_status status = ODDS_OK;
    if (odds_group_cycles(f->graph, group, true)) {
        status = odds_eliminate(f->ctx, f->graph, group, f->exact, &f->elimination);
        if (status == ODDS_OK)
            status =
                odds_elimination_visits(f->ctx, &f->elimination, visits_to(f, group.states[0]));
    }
    for (uint32_t i = 0; i < group.count && status == ODDS_OK; i++)
        status = pass_on(f, group, group.states[i]);
    return status;
}

odds_status odds_states_flow(odds_ctx *ctx, odds_states *graph, uint32_t start, odds_visits *out)
{
    const odds_weights *kind = odds_weights_of(ctx);
    flow f = {.ctx = ctx, .graph = graph, .exact = kind->exact, .visits = out};
    *out = (odds_visits){0};
    odds_status status = odds_groups_find(ctx, graph, start, true, list_group, &f);
    if (status == ODDS_OK &&
        (out->means = odds_memory_new(ctx, out->count, sizeof *out->means)) == NULL)
        status = ODDS_ERR_MEMORY;
    if (status == ODDS_OK)
        odds_chance_set_counts(visits_to(&f, start), kind, 1, 1);
    double bytes = 0;
    for (size_t i = f.group_count, first = out->count; status == ODDS_OK && i-- > 0;) {
        first -= f.sizes[i];
        status = flow_through(&f, (odds_group_members){out->states + first, f.sizes[i],
                                                       ODDS_FIRST_GROUPED + (uint32_t)first});
        if (status != ODDS_OK || !f.exact)
            continue;
        bytes += odds_weights_bytes(2.0 * f.sizes[i], (double)kind->bits(&out->means[first].total));
        status = i % 1024 == 0 ? odds_memory_afford(ctx, bytes) : ODDS_OK;
    }
    odds_memory_free(ctx, f.sizes);
    odds_elimination_free(ctx, &f.elimination);
    return status;
}

const odds_chance *odds_visits_to(const odds_visits *visits, const odds_states *graph,
                                  uint32_t state)
{
    uint32_t mark = graph->marks[state];
    return mark != 0 ? &visits->means[mark - ODDS_FIRST_GROUPED] : NULL;
}

void odds_visits_free(odds_ctx *ctx, odds_states *graph, odds_visits *visits)
{
    bool exact = visits->means != NULL && odds_weights_of(ctx)->exact;
    for (size_t i = 0; i < visits->count; i++) {
        graph->marks[visits->states[i]] = 0;
        if (exact)
            odds_chance_clear(&visits->means[i]);
    }
    odds_memory_free(ctx, visits->states);
    odds_memory_free(ctx, visits->means);
    *visits = (odds_visits){0};
}

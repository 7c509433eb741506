#include "machine/run/situations.h"
#include "compile/mistake.h"
#include "dist/symbols.h"
#include "machine/mix.h"
#include "solve/groups.h"

#include <float.h>
#include <math.h>

/* A game is first solved at this size, if it is still growing, and again each time that it has
 * grown so many times over. With choices that costs more, so it stops at a size that few endless
 * games need, and goes on until it is whole. */
#define FIRST_STATES 8192
#define GROWTH 4
#define LAST_STATES_WITH_CHOICE 100000
/* Unexplored states are taken to be worth this many times any end seen, for better and for worse.
 */
#define UNKNOWN_WORTH 1e12
/* In states and moves. */
#define SMALL_GAME 50000

typedef struct odds_state_cut {
    uint32_t state;
    double cut;
} state_cut;

odds_status odds_situations_find(odds_machine *m, odds_situations *game, const uint32_t *snapshot,
                                 size_t length, uint32_t hash, uint32_t *out)
{
    size_t number = 0;
    odds_status status = odds_index_add_expected(m->ctx, &game->snapshots, snapshot,
                                                 length * sizeof *snapshot, hash, &number);
    *out = (uint32_t)number;
    if (status != ODDS_OK || number < game->graph.count)
        return status;
    game->graph.goal_count = m->program->goal_count;
    return odds_states_add(m->ctx, &game->graph, out);
}

odds_status odds_situations_state(odds_machine *m, odds_situations *game,
                                  const odds_snapshots *table, uint32_t *out)
{
    uint32_t hash = odds_index_expect(&game->snapshots, table->words, odds_snapshots_bytes(table));
    return odds_situations_find(m, game, table->words, table->length, hash, out);
}

odds_status odds_situations_new_state(odds_machine *m, odds_situations *game,
                                      const uint32_t *snapshot, size_t length, uint32_t *out)
{
    odds_status status =
        odds_index_append(m->ctx, &game->snapshots, snapshot, length * sizeof *snapshot);
    return status == ODDS_OK ? odds_states_add(m->ctx, &game->graph, out) : status;
}

/* What a player who goes by `goal` makes of a result. */
static odds_status worth_of(odds_machine *m, odds_situations *game, odds_datum result, size_t goal,
                            double *out)
{
    const odds_dist *dist = NULL;
    int64_t total = 0;
    odds_status status = result.kind == ODDS_DIE ? odds_node_exact(m->ctx, result.die, &dist)
                                                 : odds_datum_total(m->ctx, result, &total);
    bool rolled = dist != NULL && dist->count > 0;
    int64_t last = rolled ? dist->values[dist->count - 1] : total;
    uint32_t slot = m->program->goals[goal];
    if (slot == ODDS_NONE && !odds_has_symbols(m->ctx, last)) {
        *out = rolled ? odds_dist_mean(dist) : (double)total;
        return status;
    }
    size_t symbol =
        slot != ODDS_NONE ? odds_lone_symbol(m->program->slots[slot].number) : ODDS_PLAIN_PART;
    game->end_with_symbols = odds_has_symbols(m->ctx, last) ? last : game->end_with_symbols;
    *out = (double)odds_symbols_part(m->ctx, total, symbol);
    for (size_t i = 0; rolled && i < dist->count; i++)
        *out += odds_dist_p(dist, i) * (double)odds_symbols_part(m->ctx, dist->values[i], symbol);
    return status;
}

odds_status odds_situations_end(odds_machine *m, odds_situations *game, odds_snapshots *table,
                                odds_datum result, int64_t added, uint32_t *out)
{
    odds_status status =
        odds_snapshots_take(m, table, 0, ODDS_AT_END, (odds_slot_list){0}, 2, false);
    if (status == ODDS_OK)
        status = odds_snapshots_add(m->ctx, table, result, true);
    if (status == ODDS_OK)
        status = odds_snapshots_add(m->ctx, table, odds_number(added), true);
    if (status == ODDS_OK)
        status = odds_situations_state(m, game, table, out);
    if (status != ODDS_OK || game->graph.states[*out].kind == ODDS_STATE_END)
        return status;
    game->graph.states[*out].kind = ODDS_STATE_END;
    for (size_t goal = 0; goal < game->graph.goal_count && status == ODDS_OK; goal++) {
        double *value = &odds_states_values(&game->graph, *out)[goal];
        status = worth_of(m, game, result, goal, value);
        *value += m->program->goals[goal] == ODDS_NONE ? (double)added : 0;
    }
    return status;
}

odds_status odds_situations_add_cut(odds_ctx *ctx, odds_situations *game, uint32_t state,
                                    double cut)
{
    state_cut *cuts =
        odds_memory_grow(ctx, game->cuts, &game->cut_capacity, game->cut_count + 1, sizeof *cuts);
    if (cuts == NULL)
        return ODDS_ERR_MEMORY;
    game->cuts = cuts;
    cuts[game->cut_count++] = (state_cut){state, cut};
    return ODDS_OK;
}

/* Refuses a choice that goes by the whole of a result which has several parts. */
static odds_status check_goals(odds_machine *m, const odds_situations *game)
{
    const odds_program *program = m->program;
    for (uint32_t i = 0; game->end_with_symbols != 0 && i < game->graph.count; i++) {
        const uint32_t *snapshot = odds_situations_snapshot(game, i);
        if (snapshot[1] != ODDS_AT_BRANCH || program->code[snapshot[0]].code != ODDS_OP_CHOOSE ||
            program->code[snapshot[0]].b != ODDS_NONE)
            continue;
        odds_span span = program->sites[snapshot[0]].span;
        odds_ctx_record(
            m->ctx, "this choice leads to a result with symbols, so it must name the one to go by");
        odds_ctx_locate(m->ctx, &program->source, span);
        for (size_t symbol = 1; symbol <= program->symbol_count; symbol++) {
            if (odds_symbols_part(m->ctx, game->end_with_symbols, symbol) != 0 &&
                program->symbol_labels[symbol] == ODDS_NONE)
                odds_mistake_fix(m->ctx, &program->source, (odds_span){odds_span_end(span), 0},
                                 "go by this one", " \"%s\"", program->symbol_names[symbol]);
        }
        return ODDS_ERR_INPUT;
    }
    return ODDS_OK;
}

static odds_status solve(odds_machine *m, odds_situations *game, uint32_t start)
{
    odds_verdict verdict;
    odds_status status = check_goals(m, game);
    if (status == ODDS_OK)
        status = odds_states_solve(m->ctx, &game->graph, start, &verdict);
    return status == ODDS_OK && verdict.flaw != ODDS_FLAW_NONE
               ? odds_situations_refuse_flaw(m, game, start, verdict)
               : status;
}

static double chance_unexplored(const odds_situations *game, const odds_visits *visits)
{
    double chance = 0;
    for (uint32_t i = game->next; i < game->graph.count; i++) {
        const odds_chance *mean = odds_visits_to(visits, &game->graph, i);
        if (game->graph.states[i].kind == ODDS_STATE_UNEXPLORED && mean != NULL)
            chance += fmax(odds_chance_value(mean), DBL_MIN);
    }
    return chance;
}

/* Solves the states explored so far, with the others worth far more than any end, or far less if
 * `sign` is negative. Raises *chance to that of reaching them. */
static odds_status solve_in_part(odds_machine *m, odds_situations *game, uint32_t start,
                                 double sign, double *chance)
{
    odds_states *graph = &game->graph;
    double farthest = 1;
    for (uint32_t i = 0; i < graph->count; i++)
        for (size_t goal = 0; graph->states[i].kind == ODDS_STATE_END && goal < graph->goal_count;
             goal++)
            farthest = fmax(farthest, fabs(odds_states_values(graph, i)[goal]));
    for (uint32_t i = game->next; i < graph->count; i++)
        for (size_t goal = 0;
             graph->states[i].kind == ODDS_STATE_UNEXPLORED && goal < graph->goal_count; goal++)
            odds_states_values(graph, i)[goal] = sign * UNKNOWN_WORTH * farthest;
    odds_states_unsolve(graph);
    odds_visits visits = {0};
    odds_status status = solve(m, game, start);
    if (status == ODDS_OK)
        status = odds_states_flow(m->ctx, graph, start, &visits);
    if (status == ODDS_OK)
        *chance = fmax(*chance, chance_unexplored(game, &visits));
    odds_visits_free(m->ctx, graph, &visits);
    return status;
}

/* Solves the states explored so far, and says how likely it is that they are not enough. */
static odds_status judge_part(odds_machine *m, odds_situations *game, uint32_t start, double most,
                              double *chance)
{
    /* A player would go to the unexplored states for any greater chance of their worth. */
    double scale = game->has_choice ? UNKNOWN_WORTH : 1;
    *chance = 0;
    odds_status status = solve_in_part(m, game, start, 1, chance);
    if (status == ODDS_OK && game->has_choice && *chance * scale <= most)
        status = solve_in_part(m, game, start, -1, chance);
    *chance = fmin(*chance * scale, 1);
    if (*chance > most)
        odds_states_unsolve(&game->graph);
    return status;
}

/* Sets *enough if the states explored so far are, and then leaves them solved. */
static odds_status judge_size(odds_machine *m, odds_situations *game, uint32_t start, bool *enough)
{
    bool last = game->allowed == ODDS_MAX_STATES;
    double chance = 1, most = last ? ODDS_COARSEST_TAIL : odds_machine_recursion_tail(m);
    odds_status status =
        last && game->has_choice ? ODDS_OK : judge_part(m, game, start, most, &chance);
    *enough = chance <= most;
    if (status != ODDS_OK || *enough)
        return status;
    game->allowed = game->allowed > (game->has_choice ? LAST_STATES_WITH_CHOICE
                                                      : ODDS_MAX_STATES / (2 * GROWTH))
                        ? ODDS_MAX_STATES
                        : GROWTH * game->allowed;
    return last ? odds_situations_refuse_size(m, game, start, chance) : ODDS_OK;
}

odds_status odds_situations_stop_short(odds_machine *m, odds_situations *game, uint32_t start)
{
    double chance = 1;
    odds_states_open(&game->graph, game->next, ODDS_STATE_UNEXPLORED, 0);
    odds_status status = judge_part(m, game, start, ODDS_COARSEST_TAIL, &chance);
    if (status != ODDS_OK || chance <= ODDS_COARSEST_TAIL)
        return status;
    status = ODDS_OVERFLOW(m->ctx);
    if (game->has_choice && game->next > start)
        odds_ctx_hint(m->ctx,
                      "the mean may grow without end, since it may still pay to play on; make "
                      "play stop at some value");
    return status;
}

odds_status odds_situations_next(odds_machine *m, odds_situations *game, uint32_t start,
                                 uint32_t *out)
{
    const odds_states *graph = &game->graph;
    *out = ODDS_NONE;
    while (game->next < graph->count && graph->states[game->next].kind != ODDS_STATE_UNEXPLORED)
        game->next++;
    if (game->next == graph->count)
        return solve(m, game, start);
    /* The program itself has no calls that come round, so its own game is never endless. */
    if (game->allowed == 0)
        game->allowed = odds_situations_snapshot(game, start)[1] == ODDS_AT_CALL ? FIRST_STATES
                                                                                 : ODDS_MAX_STATES;
    bool enough = false;
    odds_status status =
        graph->count > game->allowed ? judge_size(m, game, start, &enough) : ODDS_OK;
    if (status == ODDS_OK && !enough)
        *out = game->next;
    return status;
}

static odds_status mix_end(odds_machine *m, const odds_snapshots *table, const uint32_t *snapshot,
                           const odds_chance *chance, odds_tally *tally)
{
    return odds_mix_in(m, tally, odds_snapshots_value(table, snapshot[ODDS_SNAPSHOT_HEAD]),
                       odds_snapshots_value(table, snapshot[ODDS_SNAPSHOT_HEAD + 1]).number,
                       chance);
}

/* With no dice on the way, the one end that is reached keeps its kind of value. */
static odds_datum certain_result(const odds_situations *game, const odds_snapshots *table,
                                 uint32_t start)
{
    const odds_states *graph = &game->graph;
    while (graph->states[start].move_count > 0)
        start = graph->targets[odds_state_moves(&graph->states[start], true).first];
    const uint32_t *end = odds_situations_snapshot(game, start) + ODDS_SNAPSHOT_HEAD;
    bool plain_end = graph->states[start].kind == ODDS_STATE_END &&
                     odds_snapshots_value(table, end[1]).number == 0;
    return plain_end ? odds_datum_copy(odds_snapshots_value(table, end[0])) : (odds_datum){0};
}

odds_status odds_situations_value(odds_machine *m, odds_situations *game,
                                  const odds_snapshots *table, uint32_t start, odds_datum *out)
{
    odds_ctx *ctx = m->ctx;
    if (!game->has_chance && (*out = certain_result(game, table, start)).kind != ODDS_UNSET)
        return ODDS_OK;
    odds_states *graph = &game->graph;
    odds_visits visits = {0};
    odds_tally tally = {0};
    odds_status status = odds_states_flow(ctx, graph, start, &visits);
    for (uint32_t i = 0; i < graph->count && status == ODDS_OK; i++) {
        const odds_chance *chance =
            graph->states[i].kind == ODDS_STATE_END ? odds_visits_to(&visits, graph, i) : NULL;
        if (chance != NULL)
            status = mix_end(m, table, odds_situations_snapshot(game, i), chance, &tally);
    }
    double cut = status == ODDS_OK ? chance_unexplored(game, &visits) : 0;
    for (size_t i = 0; i < game->cut_count && status == ODDS_OK; i++) {
        const odds_chance *mean = odds_visits_to(&visits, graph, game->cuts[i].state);
        cut += mean != NULL ? game->cuts[i].cut * odds_chance_value(mean) : 0;
    }
    odds_visits_free(ctx, graph, &visits);
    return odds_mix_conclude(ctx, &tally, status, cut, out);
}

void odds_situations_clear(odds_ctx *ctx, odds_situations *game)
{
    if (game->graph.count + game->graph.move_count > SMALL_GAME) {
        odds_situations_free(ctx, game);
        return;
    }
    odds_states_clear(ctx, &game->graph);
    odds_index_clear(ctx, &game->snapshots);
    odds_memory_free(ctx, game->cuts);
    *game = (odds_situations){.graph = game->graph, .snapshots = game->snapshots};
}

void odds_situations_free(odds_ctx *ctx, odds_situations *game)
{
    odds_states_free(ctx, &game->graph);
    odds_index_free(ctx, &game->snapshots);
    odds_memory_free(ctx, game->cuts);
    *game = (odds_situations){0};
}

/* Choosing the next state of an exploration, and its next branch. */
#include "machine/run/explorer.h"
#include "machine/arguments.h"
#include "machine/mix.h"
#include "machine/outputs.h"
#include "machine/run/options.h"
#include "machine/run/strategy.h"
#include "solve/amount.h"

#include <string.h>

/* Arguments with no more combinations than this all fall at once, which costs less than waiting. */
#define FEW_COMBINATIONS 64
#define WAY_STEPS 60
/* Known moves and results are forgotten once the values in their snapshots take this much. */
#define MOST_BYTES_KEPT 8e6
/* Each frame keeps its own, so deep recursion would add them up without end. */
#define DEEPEST_KEEPING 32
/* How often a pass checks that its lists of rolls still serve. */
#define BRANCHES_PER_CHECK 32

static odds_fork_axis axis_for(odds_roll_listing *listing, odds_datum *place)
{
    return (odds_fork_axis){.place = place,
                            .falls = odds_listing_falls(listing),
                            .classes = listing->each ? &listing->classes : NULL,
                            .base = odds_number(0)};
}

static void take_state(odds_machine *m, odds_explorer *x, const uint32_t *snapshot,
                       const odds_function *function, odds_branching branching, uint32_t resume)
{
    odds_fork_reset(m->ctx, &x->fork);
    x->state = snapshot;
    x->function = x->state_function = function;
    x->defers = function->defers && !m->ctx->plain;
    x->branching = branching;
    x->resume = resume;
    x->option = x->option_count = 0;
}

static void load_state(odds_machine *m, const odds_explorer *x)
{
    if (x->state != NULL)
        odds_snapshots_load(m, &x->snapshots,
                            x->branching == ODDS_BRANCH_ON || x->branching == ODDS_BRANCH_CHOOSES
                                ? m->program->sites[x->state[0]].live
                                : x->state_function->inherits,
                            x->state);
}

static odds_status hold_arguments(odds_machine *m, odds_explorer *x, size_t count)
{
    while (x->argument_count > 0)
        odds_datum_clear(m->ctx, &x->arguments[--x->argument_count]);
    odds_datum *arguments =
        odds_memory_grow(m->ctx, x->arguments, &x->argument_capacity, count, sizeof *arguments);
    if (arguments == NULL)
        return ODDS_ERR_MEMORY;
    x->arguments = arguments;
    for (; x->argument_count < count; x->argument_count++)
        arguments[x->argument_count] = odds_datum_copy(
            x->state == NULL
                ? x->frame->arguments[x->argument_count]
                : odds_snapshots_value(&x->snapshots,
                                       x->state[ODDS_SNAPSHOT_HEAD + x->function->inherits.count +
                                                x->argument_count]));
    return ODDS_OK;
}

/* Turns each argument that is to be gone through into a roll that has not fallen. */
static odds_status list_arguments(odds_machine *m, odds_explorer *x, double *combinations)
{
    const odds_function *function = x->function;
    odds_listing_kind each = function->chooses   ? ODDS_LIST_EVERY_ROLL
                             : function->carries ? ODDS_LIST_IN_ORDER
                                                 : ODDS_LIST_CLASSES;
    for (size_t i = 0; i < x->argument_count; i++) {
        if (!odds_call_expands(function->types[i], x->arguments[i]))
            continue;
        size_t number = 0;
        uint32_t identity =
            x->state != NULL ? x->state[ODDS_SNAPSHOT_HEAD + function->inherits.count + i] : 0;
        odds_status status = odds_listings_find(
            m, &x->listings, function->start, (uint32_t)i + 1, identity, x->arguments[i],
            function->types[i] == 's' ? each : ODDS_LIST_TOTALS, &number);
        if (status != ODDS_OK)
            return status;
        const odds_roll_listing *listing = x->listings.items[number];
        size_t falls = odds_listing_falls(listing)->count;
        *combinations = falls == 0 || *combinations == 0 ? 0
                        : listing->each                  ? FEW_COMBINATIONS + 1
                                                         : *combinations * (double)falls;
        x->cut += listing->cut;
        x->game.has_chance = true;
        odds_datum_put(m->ctx, &x->arguments[i], odds_unrolled(number));
    }
    return ODDS_OK;
}

/* Starts on a call: that of the snapshot, or else the frame's own. */
static odds_status enter(odds_machine *m, odds_explorer *x, const uint32_t *snapshot,
                         const odds_way *way)
{
    const odds_function *function =
        snapshot != NULL ? &m->program->functions[snapshot[0]] : x->frame->function;
    take_state(m, x, snapshot, function, ODDS_BRANCH_ENTERS, function->start);
    double combinations = 1;
    odds_status status = hold_arguments(m, x, strlen(function->types));
    bool expands = status == ODDS_OK && odds_call_expands_any(function, x->arguments);
    if (expands)
        status = list_arguments(m, x, &combinations);
    /* Runs that give nothing are left out of each fall of the arguments separately. */
    if (function->native != NULL || (expands && function->rolls && !function->chooses))
        x->branching = ODDS_BRANCH_CALLS;
    bool waits = x->defers && !function->carries && x->branching == ODDS_BRANCH_ENTERS &&
                 combinations > FEW_COMBINATIONS;
    x->defers = x->defers && x->branching == ODDS_BRANCH_ENTERS && (waits || !expands);
    for (size_t i = 0; i < x->argument_count && !waits && status == ODDS_OK; i++)
        if (x->arguments[i].kind == ODDS_UNROLLED)
            status = odds_fork_add_axis(
                m->ctx, &x->fork,
                axis_for(odds_listings_of(&x->listings, x->arguments[i]), &x->arguments[i]));
    if (status == ODDS_OK && combinations == 0 && function->chooses)
        status = odds_situations_refuse_drop(m);
    return status == ODDS_OK ? odds_fork_start(m->ctx, &x->fork, way) : status;
}

/* The axis of the roll at `at`, in a function whose rolls fall at once. */
static odds_status axis_of_roll(odds_machine *m, odds_explorer *x, uint32_t at, const odds_way *way,
                                odds_fork_axis *out)
{
    size_t number = 0;
    odds_status status = odds_listing_at(m, x, at, &number);
    if (status != ODDS_OK)
        return status;
    odds_roll_listing *listing = x->listings.items[number];
    if (listing->cut > 0)
        x->cut += listing->cut * odds_chance_value(&way->chance);
    x->game.has_chance = true;
    x->resume = at + 1;
    *out = axis_for(listing, &m->slots[m->program->code[at].to]);
    if (out->falls->count > 0 || !x->plays || !x->function->chooses)
        return ODDS_OK;
    /* The roll is of a call that went too deep, or else it gives nothing. */
    x->way = *way;
    return odds_stop_with(m, x, listing->dice, 0);
}

/* The axis of a roll that is read before it has fallen. */
static odds_status axis_of_read(odds_machine *m, odds_explorer *x, uint32_t slot,
                                odds_fork_axis *out)
{
    odds_roll_listing *listing = odds_listings_of(&x->listings, m->slots[slot]);
    *out = axis_for(listing, &m->slots[slot]);
    if (listing->cursors.reading == ODDS_READ_WHOLE)
        return ODDS_OK;
    *out = (odds_fork_axis){.place = &m->slots[slot], .base = m->slots[slot]};
    return odds_cursor_step(m->ctx, &listing->cursors, &out->base.number, &out->falls);
}

/* Refuses at once the states of a merge point, if they are too many. Where they hardly merge, every
 * roll that they have yet to read will multiply them. */
static odds_status afford_crowd(odds_machine *m, const odds_explorer *x,
                                const odds_waiting_state *waiting, const odds_fork_axis *axis)
{
    double ways = waiting->crowd * (double)axis->falls->count;
    odds_slot_list live = m->program->sites[waiting->snapshot[0]].live;
    for (size_t i = 0; waiting->went_early && i < live.count; i++) {
        const odds_datum *slot = &m->slots[live.slots[i]];
        if (slot->kind == ODDS_UNROLLED && slot != axis->place)
            ways *= (double)odds_listing_falls(odds_listings_of(&x->listings, *slot))->count;
    }
    return odds_ctx_afford(m->ctx, ways * WAY_STEPS);
}

/* Starts on a state that stands at a roll, or at the reading of one. */
static odds_status let_fall(odds_machine *m, odds_explorer *x, const odds_waiting_state *waiting)
{
    uint32_t at = waiting->snapshot[0];
    bool defers = x->defers;
    take_state(m, x, waiting->snapshot, &m->program->functions[m->program->sites[at].function],
               ODDS_BRANCH_ON, at);
    x->defers = x->defers && defers;
    load_state(m, x);
    uint32_t slot = x->defers ? odds_unrolled_read(m, at) : ODDS_NONE;
    odds_fork_axis axis = {0};
    odds_status status = slot != ODDS_NONE ? axis_of_read(m, x, slot, &axis)
                                           : axis_of_roll(m, x, at, waiting->way, &axis);
    if (status == ODDS_OK && waiting->crowd > 1)
        status = afford_crowd(m, x, waiting, &axis);
    if (status == ODDS_OK)
        status = odds_fork_add_axis(m->ctx, &x->fork, axis);
    if (status == ODDS_OK)
        status = odds_fork_start(m->ctx, &x->fork, waiting->way);
    if (status != ODDS_OK)
        odds_ctx_locate(m->ctx, &m->program->source, m->program->sites[at].span);
    return status;
}

static odds_status offer_options(odds_machine *m, odds_explorer *x, const uint32_t *snapshot)
{
    uint32_t at = snapshot[0];
    const odds_site *site = &m->program->sites[at];
    take_state(m, x, snapshot, &m->program->functions[site->function], ODDS_BRANCH_CHOOSES, at);
    load_state(m, x);
    x->game.has_choice = true;
    odds_states_open(&x->game.graph, x->explored, odds_chooser_kind(m->program, at), site->goal);
    odds_status status = odds_options_count(m, at, &x->option_count);
    if (status != ODDS_OK)
        odds_ctx_locate(m->ctx, &m->program->source, site->span);
    return status;
}

static void forget_results(odds_ctx *ctx, odds_explorer *x)
{
    odds_merge_points_clear(ctx, &x->points);
    odds_tally_free(ctx, &x->results);
    odds_datum_clear(ctx, &x->last_die);
    odds_amount_clear(&x->last_chance);
}

/* Starts a pass from the origin. */
static odds_status start_pass(odds_machine *m, odds_explorer *x)
{
    const uint32_t *origin = x->origin_length > 0 ? x->origin : NULL;
    odds_way certain = {{odds_weights_of(m->ctx), {0}, {0}}, ODDS_WHOLE_CHECKSUM};
    certain.chance.kind->set(&certain.chance.part, 1);
    certain.chance.total = certain.chance.part;
    x->cut = 0;
    x->branches_when_stale = 0;
    x->frame->phase = ODDS_PHASE_BETWEEN;
    if (origin != NULL && origin[1] == ODDS_AT_BRANCH &&
        m->program->code[origin[0]].code == ODDS_OP_CHOOSE)
        return offer_options(m, x, origin);
    if (x->plays)
        odds_states_open(&x->game.graph, x->explored, ODDS_STATE_CHANCE, 0);
    if (origin == NULL || origin[1] == ODDS_AT_CALL)
        return enter(m, x, origin, &certain);
    if (origin[1] == ODDS_AT_BRANCH)
        return let_fall(m, x, &(odds_waiting_state){.snapshot = origin, .way = &certain});
    take_state(m, x, origin, &m->program->functions[m->program->sites[origin[0]].function],
               ODDS_BRANCH_ON, origin[0]);
    return odds_fork_start(m->ctx, &x->fork, &certain);
}

static odds_status set_origin(odds_ctx *ctx, odds_explorer *x, const uint32_t *snapshot,
                              size_t length)
{
    if (length > x->origin_capacity) {
        uint32_t *origin =
            odds_memory_grow(ctx, x->origin, &x->origin_capacity, length, sizeof *origin);
        if (origin == NULL)
            return ODDS_ERR_MEMORY;
        x->origin = origin;
    }
    memcpy(x->origin, snapshot, length * sizeof *snapshot);
    x->origin_length = length;
    return ODDS_OK;
}

/* The frame's value, once its game is solved. */
static odds_status conclude_game(odds_machine *m, odds_explorer *x)
{
    const uint32_t *start = odds_situations_snapshot(&x->game, x->start);
    odds_status status =
        x->game.has_choice ? odds_strategy_record(m, &x->game, &x->snapshots, x->start) : ODDS_OK;
    x->frame->phase = ODDS_PHASE_DONE;
    if (status != ODDS_OK || start[1] == ODDS_AT_CALL)
        return status == ODDS_OK
                   ? odds_situations_value(m, &x->game, &x->snapshots, x->start, &x->frame->value)
                   : status;
    odds_snapshots_load(m, &x->snapshots, m->program->sites[start[0]].live, start);
    return odds_options_get(m, start[0], x->game.graph.states[x->start].best, &x->frame->value);
}

static odds_status explore_next_state(odds_machine *m, odds_explorer *x)
{
    odds_status status = ODDS_OK;
    for (bool done = true; done && status == ODDS_OK;) {
        status = odds_situations_next(m, &x->game, x->start, &x->explored);
        if (status == ODDS_OK && x->explored == ODDS_NONE)
            return conclude_game(m, x);
        if (status == ODDS_OK)
            status = odds_batch_explore(m, &x->batch, &x->game, &x->snapshots, &x->listings, &done);
        if (status == ODDS_OK && !done)
            status =
                odds_known_moves_replay(m, &x->known, &x->game, &x->snapshots, x->explored, &done);
    }
    if (status == ODDS_OK)
        status = set_origin(m->ctx, x, odds_situations_snapshot(&x->game, x->explored),
                            odds_index_length(&x->game.snapshots, x->explored) / sizeof(uint32_t));
    return status == ODDS_OK ? start_pass(m, x) : status;
}

static odds_status pass_again(odds_machine *m, odds_explorer *x)
{
    odds_fork_reset(m->ctx, &x->fork);
    forget_results(m->ctx, x);
    if (x->plays)
        odds_states_close(m->ctx, &x->game.graph);
    if (x->frame->function == m->program->functions)
        odds_outputs_forget_ways(m->ctx, m->outputs);
    /* In a game, a listing may serve runs in which it must fall at once. */
    odds_status status = odds_listings_refine(m->ctx, &x->listings, x->defers && !x->plays);
    return status == ODDS_OK ? start_pass(m, x) : status;
}

static odds_status end_pass(odds_machine *m, odds_explorer *x)
{
    if (odds_listings_are_stale(&x->listings))
        return pass_again(m, x);
    if (!x->plays) {
        x->frame->phase = ODDS_PHASE_DONE;
        return odds_mix_conclude(m->ctx, &x->results, odds_stops_flush(m, x), x->cut,
                                 &x->frame->value);
    }
    odds_states_close(m->ctx, &x->game.graph);
    odds_status status = x->cut > 0 ? odds_situations_add_cut(m->ctx, &x->game, x->explored, x->cut)
                                    : odds_known_moves_keep(m, &x->known, &x->game, x->explored);
    return status == ODDS_OK ? explore_next_state(m, x) : status;
}

/* A stale pass goes on for a while, since it shows what else the program looks at. Each goes on as
 * long as all before it, so that neither the waste nor the number of passes gets out of hand. */
static bool gives_up_pass(odds_explorer *x)
{
    if (++x->branches % BRANCHES_PER_CHECK != 0 || !x->listings.any_each)
        return false;
    if (x->branches_when_stale == 0 && odds_listings_are_stale(&x->listings))
        x->branches_when_stale = x->branches;
    return x->branches_when_stale > 0 && x->branches >= 2 * x->branches_when_stale;
}

static odds_status take_option(odds_machine *m, odds_explorer *x)
{
    const odds_instruction *choice = &m->program->code[x->resume];
    odds_datum option = {0};
    odds_status status = odds_options_get(m, x->resume, x->option++, &option);
    odds_datum_put(m->ctx, &m->slots[choice->to], option);
    x->frame->at = x->resume + 1;
    if (status == ODDS_OK)
        status = odds_ctx_spend(m->ctx, WAY_STEPS);
    /* Many different rolls share each selection, so what follows it is worth a state. */
    return status == ODDS_OK && (choice->detail & ODDS_CHOOSE_SOME) != 0
               ? odds_stop_in_game(m, x, ODDS_AT_RESUME)
               : status;
}

static odds_status take_branch(odds_machine *m, odds_explorer *x)
{
    odds_frame *frame = x->frame;
    x->function = x->state_function;
    x->jumps = 0;
    frame->phase = ODDS_PHASE_RUNNING;
    load_state(m, x);
    if (x->branching == ODDS_BRANCH_CHOOSES)
        return take_option(m, x);
    odds_status status = odds_fork_next(m->ctx, &x->fork, &x->way);
    frame->at = x->branching == ODDS_BRANCH_CALLS ? ODDS_NONE : x->resume;
    if (x->branching == ODDS_BRANCH_ENTERS)
        odds_parameters_bind(m, x->function, x->arguments);
    return status;
}

static odds_status stop_short(odds_machine *m, odds_explorer *x)
{
    x->overflowed = false;
    odds_states_close(m->ctx, &x->game.graph);
    odds_status status = odds_situations_stop_short(m, &x->game, x->start);
    if (status != ODDS_OK && x->frame->at != ODDS_NONE)
        odds_ctx_locate(m->ctx, &m->program->source, m->program->sites[x->frame->at].span);
    return status == ODDS_OK ? conclude_game(m, x) : status;
}

odds_status odds_explorer_next(odds_machine *m, odds_explorer *x)
{
    odds_status status = x->overflowed ? stop_short(m, x) : ODDS_OK;
    while (status == ODDS_OK && x->frame->phase == ODDS_PHASE_BETWEEN) {
        odds_waiting_state waiting = {0};
        if (x->fork.branch < x->fork.branch_count || x->option < x->option_count) {
            status = gives_up_pass(x) ? pass_again(m, x) : take_branch(m, x);
            continue;
        }
        if (x->points.waiting_count + x->points.leaving_count > 0)
            status = odds_merge_points_take(m->ctx, &x->points, &waiting);
        if (status == ODDS_OK)
            status = waiting.snapshot != NULL ? let_fall(m, x, &waiting) : end_pass(m, x);
    }
    return status;
}

bool odds_explorer_recovers(const odds_machine *m, odds_explorer *x, odds_status failure)
{
    if (x->frame->phase != ODDS_PHASE_RUNNING)
        return false;
    /* A hand of cards may have stood for others without being one that can be dealt. */
    bool stale = (failure == ODDS_ERR_INPUT || failure == ODDS_ERR_OVERFLOW) &&
                 odds_listings_are_stale(&x->listings);
    x->overflowed = !stale && failure == ODDS_ERR_OVERFLOW && x->plays &&
                    x->frame->function != m->program->functions;
    if (!stale && !x->overflowed)
        return false;
    x->frame->phase = ODDS_PHASE_BETWEEN;
    return true;
}

static void forget_snapshots(odds_ctx *ctx, odds_explorer *x)
{
    odds_known_moves_free(ctx, &x->known);
    odds_known_results_free(ctx, &x->batch.run.results);
    odds_index_free(ctx, &x->surroundings);
    odds_snapshots_free(ctx, &x->snapshots);
}

/* Keeps the moves that are known only if the call is like the one that found them. */
static odds_status check_surroundings(odds_machine *m, odds_explorer *x)
{
    const odds_function *function = x->frame->function;
    odds_snapshots *table = &x->snapshots;
    odds_status status = ODDS_OK;
    for (size_t number = 1; number > 0 && status == ODDS_OK;) {
        status = odds_snapshots_take(m, table, function->start, 0, function->reads, 0, true);
        if (status == ODDS_OK)
            status = odds_index_add(m->ctx, &x->surroundings, table->words,
                                    odds_snapshots_bytes(table), &number);
        if (number > 0)
            forget_snapshots(m->ctx, x);
    }
    return status;
}

static odds_status begin(odds_machine *m, odds_frame *frame, bool plays)
{
    if (frame->explorer == NULL) {
        if ((frame->explorer = odds_memory_new(m->ctx, 1, sizeof *frame->explorer)) == NULL)
            return ODDS_ERR_MEMORY;
        frame->explorer->fork.random = odds_random_start((odds_random_key){0}, 0);
    }
    frame->explores = true;
    frame->explorer->frame = frame;
    frame->explorer->plays = plays;
    frame->explorer->keeps = m->nesting <= DEEPEST_KEEPING;
    frame->explorer->origin_length = frame->explorer->branches = frame->explorer->aim = 0;
    m->work += ODDS_WORTH_REMEMBERING;
    return ODDS_OK;
}

static odds_status play_from_snapshot(odds_machine *m, odds_explorer *x)
{
    odds_status status = odds_situations_state(m, &x->game, &x->snapshots, &x->start);
    return status == ODDS_OK ? explore_next_state(m, x) : status;
}

odds_status odds_explore_call(odds_machine *m, odds_frame *frame)
{
    bool plays = frame->function->chooses || odds_call_joins_game(m, frame->function);
    odds_status status = begin(m, frame, plays);
    if (status != ODDS_OK || !plays)
        return status == ODDS_OK ? start_pass(m, frame->explorer) : status;
    status = check_surroundings(m, frame->explorer);
    if (status == ODDS_OK)
        status = odds_call_snapshot(m, frame->explorer, frame->function, frame->arguments);
    return status == ODDS_OK ? play_from_snapshot(m, frame->explorer) : status;
}

static odds_status begin_here(odds_machine *m, odds_frame *frame, odds_position position)
{
    bool plays = position == ODDS_AT_BRANCH;
    odds_status status = begin(m, frame, plays);
    return status == ODDS_OK
               ? odds_snapshots_take(m, &frame->explorer->snapshots, frame->at, position,
                                     m->program->sites[frame->at].live, 0, plays)
               : status;
}

odds_status odds_explore_roll(odds_machine *m, odds_frame *frame)
{
    odds_status status = begin_here(m, frame, ODDS_AT_RESUME);
    odds_explorer *x = frame->explorer;
    if (status == ODDS_OK)
        status = set_origin(m->ctx, x, x->snapshots.words, x->snapshots.length);
    return status == ODDS_OK ? start_pass(m, x) : status;
}

odds_status odds_explore_choice(odds_machine *m, odds_frame *frame)
{
    odds_status status = begin_here(m, frame, ODDS_AT_BRANCH);
    return status == ODDS_OK ? play_from_snapshot(m, frame->explorer) : status;
}

void odds_explorer_end(odds_ctx *ctx, odds_explorer *x)
{
    odds_fork_reset(ctx, &x->fork);
    forget_results(ctx, x);
    while (x->argument_count > 0)
        odds_datum_clear(ctx, &x->arguments[--x->argument_count]);
    (x->keeps ? odds_situations_clear : odds_situations_free)(ctx, &x->game);
    odds_listings_free(ctx, &x->listings);
    odds_known_moves_end_game(ctx, &x->known);
    odds_batch_end_game(&x->batch);
    if (!x->keeps || x->known.sources.count + x->batch.run.results.keys.count == 0 ||
        x->snapshots.bytes > MOST_BYTES_KEPT)
        forget_snapshots(ctx, x);
}

void odds_explorer_free(odds_ctx *ctx, odds_explorer *x)
{
    if (x == NULL)
        return;
    odds_explorer_end(ctx, x);
    forget_snapshots(ctx, x);
    odds_situations_free(ctx, &x->game);
    odds_batch_free(ctx, &x->batch);
    odds_fork_free(ctx, &x->fork);
    odds_merge_points_free(ctx, &x->points);
    odds_memory_free(ctx, x->arguments);
    odds_memory_free(ctx, x->origin);
    odds_memory_free(ctx, x);
}

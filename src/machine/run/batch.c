#include "machine/run/batch.h"

/* A batch ends at so many states or moves, which keeps it within the processor's nearest cache. */
#define MOST_STATES 64
#define ENOUGH_MOVES 192
/* A state with more moves than this is left to the machine, which need not hold them all. */
#define MOST_MOVES 4096
#define MOVE_STEPS 60

/* One state's moves. */
typedef struct row {
    const int64_t *outcomes; /* What falls or is chosen in each. */
    const odds_dist *falls;  /* NULL for a choice. */
    uint32_t state, at, count;
    bool alone[2]; /* For a choice of two: whether only this move leads where it does. */
} row;

typedef struct work {
    odds_machine *m;
    odds_batch *batch;
    odds_situations *game;
    odds_snapshots *table;
    odds_listings *listings;
} work;

/* Rolls of each die and choices of some items give sequences, which known_moves.h serves better. */
static bool gives_numbers(const odds_program *program, const uint32_t *snapshot)
{
    if (snapshot[1] != ODDS_AT_BRANCH || program->sites[snapshot[0]].function == 0)
        return false;
    const odds_instruction *instruction = &program->code[snapshot[0]];
    return instruction->code == ODDS_OP_ROLL ? instruction->detail == 0
                                             : (instruction->detail & ODDS_CHOOSE_SOME) == 0;
}

/* Leaves batch->falls NULL if the dice have lost an endless tail, which the machine accounts for.
 */
static odds_status list_roll(const work *w, uint32_t at, uint32_t dice)
{
    odds_batch *batch = w->batch;
    if (batch->falls != NULL && batch->roll == at && batch->dice == dice)
        return ODDS_OK;
    size_t number = 0;
    odds_status status =
        odds_listings_find(w->m, w->listings, at, 0, dice, odds_snapshots_value(w->table, dice),
                           ODDS_LIST_TOTALS, &number);
    const odds_roll_listing *listing = status == ODDS_OK ? w->listings->items[number] : NULL;
    batch->roll = at;
    batch->dice = dice;
    batch->falls = listing != NULL && listing->cut == 0 ? listing->total : NULL;
    return status;
}

/* Finds what may fall or be chosen in a state. A row that is left with no moves is
 * the machine's to explore. */
static odds_status list_outcomes(const work *w, const uint32_t *snapshot, row *r)
{
    uint32_t word = 0;
    size_t count = 0;
    odds_status status = odds_packed_run_operand(w->m, &w->batch->run, w->table, snapshot, &word);
    if (status != ODDS_OK)
        return status;
    if (w->m->program->code[r->at].code == ODDS_OP_ROLL) {
        status = list_roll(w, r->at, word);
        r->falls = w->batch->falls;
        r->outcomes = r->falls != NULL ? r->falls->values : NULL;
        count = r->falls != NULL ? r->falls->count : 0;
    } else if (odds_snapshots_value(w->table, word).kind == ODDS_SEQUENCE) {
        const odds_sequence *options = odds_snapshots_value(w->table, word).sequence;
        r->outcomes = options->items;
        count = options->count <= ODDS_MAX_OPTIONS ? options->count : 0;
    }
    r->count = count <= MOST_MOVES ? (uint32_t)count : 0;
    return status;
}

static odds_status make_room(const work *w, size_t moves)
{
    odds_ctx *ctx = w->m->ctx;
    odds_batch *batch = w->batch;
    size_t count = batch->move_count + moves;
    size_t words = batch->word_count + moves * odds_longest_snapshot(w->m->program);
    if (count <= batch->move_capacity && count <= batch->target_capacity &&
        words <= batch->word_capacity)
        return ODDS_OK;
    odds_packed_move *more_moves =
        odds_memory_grow(ctx, batch->moves, &batch->move_capacity, count, sizeof *more_moves);
    if (more_moves == NULL)
        return ODDS_ERR_MEMORY;
    batch->moves = more_moves;
    uint32_t *targets =
        odds_memory_grow(ctx, batch->targets, &batch->target_capacity, count, sizeof *targets);
    if (targets == NULL)
        return ODDS_ERR_MEMORY;
    batch->targets = targets;
    uint32_t *more_words =
        odds_memory_grow(ctx, batch->words, &batch->word_capacity, words, sizeof *more_words);
    if (more_words == NULL)
        return ODDS_ERR_MEMORY;
    batch->words = more_words;
    return ODDS_OK;
}

/* Runs each move of a state. If any gives up, the row is left with none. */
static odds_status run_moves(const work *w, const uint32_t *snapshot, row *r)
{
    odds_batch *batch = w->batch;
    odds_status status = list_outcomes(w, snapshot, r);
    if (status != ODDS_OK)
        return odds_leave_to_machine(w->m->ctx, status);
    status = make_room(w, r->count);
    if (status != ODDS_OK || r->count == 0)
        return status;
    odds_packed_move *moves = batch->moves + batch->move_count;
    uint32_t *target = batch->words + batch->word_count;
    status = odds_packed_run_moves(w->m, &batch->run, w->table, snapshot, r->outcomes, &r->count,
                                   moves, target);
    for (uint32_t i = 0; i < r->count; i++) {
        if (r->falls == NULL && r->count == 2)
            r->alone[i] =
                !moves[i].jumped && odds_follows_choice_alone(w->m->program, snapshot, target);
        target += moves[i].length;
    }
    batch->move_count += r->count;
    batch->word_count = (size_t)(target - batch->words);
    return status;
}

static void expect_targets(const work *w)
{
    const odds_batch *batch = w->batch;
    const uint32_t *snapshot = batch->words;
    for (size_t i = 0; i < batch->move_count; i++) {
        size_t length = batch->moves[i].length;
        batch->targets[i] =
            odds_index_expect(&w->game->snapshots, snapshot, length * sizeof *snapshot);
        snapshot += length;
    }
}

/* Turns the hash in *target into the number of the state. */
static inline odds_status find_target(const work *w, const uint32_t *snapshot, size_t length,
                                      uint32_t *target)
{
    odds_status status = odds_situations_find(w->m, w->game, snapshot, length, *target, target);
    if (status != ODDS_OK || snapshot[1] != ODDS_AT_END ||
        w->game->graph.states[*target].kind == ODDS_STATE_END)
        return status;
    return odds_situations_end(
        w->m, w->game, w->table, odds_snapshots_value(w->table, snapshot[ODDS_SNAPSHOT_HEAD]),
        odds_snapshots_value(w->table, snapshot[ODDS_SNAPSHOT_HEAD + 1]).number, target);
}

static odds_status give_moves(const work *w, const row *r, const uint32_t *targets)
{
    const odds_program *program = w->m->program;
    odds_state_kind kind = ODDS_STATE_CHANCE;
    size_t goal = 0;
    if (r->falls != NULL) {
        w->game->has_chance = true;
    } else {
        w->game->has_choice = true;
        kind = odds_chooser_kind(program, r->at);
        goal = program->sites[r->at].goal;
    }
    return odds_states_give(w->m->ctx, &w->game->graph, r->state, kind, goal, targets, r->count,
                            r->falls);
}

static odds_status add_to_graph(const work *w, const row *rows, size_t row_count)
{
    const odds_packed_move *moves = w->batch->moves;
    const uint32_t *snapshot = w->batch->words;
    uint32_t *targets = w->batch->targets;
    odds_status status = ODDS_OK;
    expect_targets(w);
    for (const row *r = rows; r < rows + row_count && status == ODDS_OK; r++) {
        uint32_t count = r->count;
        for (uint32_t i = 0; i < count && status == ODDS_OK; i++) {
            size_t length = moves[i].length;
            status = count == 2 && r->alone[i]
                         ? odds_situations_new_state(w->m, w->game, snapshot, length, &targets[i])
                         : find_target(w, snapshot, length, &targets[i]);
            snapshot += length;
        }
        if (status == ODDS_OK)
            status = give_moves(w, r, targets);
        moves += count;
        targets += count;
    }
    return status;
}

odds_status odds_batch_explore(odds_machine *m, odds_batch *batch, odds_situations *game,
                               odds_snapshots *table, odds_listings *listings, bool *done)
{
    *done = false;
    if (m->ctx->plain || !odds_machine_unlimited(m) ||
        !gives_numbers(m->program, odds_situations_snapshot(game, game->next)))
        return ODDS_OK;
    odds_status status = batch->started ? ODDS_OK : odds_packed_run_start(m, &batch->run, table);
    batch->started = true;
    const work w = {m, batch, game, table, listings};
    row rows[MOST_STATES];
    size_t row_count = 0;
    batch->move_count = batch->word_count = 0;
    for (uint32_t state = game->next; status == ODDS_OK && state < game->graph.count &&
                                      row_count < MOST_STATES && batch->move_count < ENOUGH_MOVES;
         state++) {
        if (game->graph.states[state].kind != ODDS_STATE_UNEXPLORED)
            continue;
        const uint32_t *snapshot = odds_situations_snapshot(game, state);
        rows[row_count] = (row){.state = state, .at = snapshot[0]};
        if (gives_numbers(m->program, snapshot))
            status = run_moves(&w, snapshot, &rows[row_count]);
        if (rows[row_count].count == 0)
            break;
        row_count++;
    }
    *done = row_count > 0;
    if (status == ODDS_OK && *done)
        status = add_to_graph(&w, rows, row_count);
    return status == ODDS_OK ? odds_ctx_spend(m->ctx, MOVE_STEPS * batch->move_count) : status;
}

void odds_batch_end_game(odds_batch *batch)
{
    batch->started = false;
    batch->falls = NULL;
    batch->run.results.game++;
}

void odds_batch_free(odds_ctx *ctx, odds_batch *batch)
{
    odds_packed_run_free(ctx, &batch->run);
    odds_memory_free(ctx, batch->moves);
    odds_memory_free(ctx, batch->targets);
    odds_memory_free(ctx, batch->words);
}

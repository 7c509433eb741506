#include "machine/run/batch.h"

/* A batch ends at so many states or moves, which keeps it within the processor's nearest cache. */
#define MOST_STATES 64
#define ENOUGH_MOVES 192
/* A state with more moves than this is left to the machine, which need not hold them all. */
#define MOST_MOVES 4096
#define MOVE_STEPS 60

typedef struct odds_batch_move {
    uint32_t length; /* Of the snapshot that it leads to. */
    uint32_t hash;
    bool alone; /* No other move leads there. */
} batch_move;

/* One state's moves. */
typedef struct row {
    uint32_t state, at, count;
    const int64_t *outcomes; /* What falls or is chosen in each. */
    const odds_dist *falls;  /* NULL for a choice. */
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

/* Finds what may fall or be chosen in the state that is loaded. A row that is left with no moves is
 * the machine's to explore. */
static odds_status list_outcomes(const work *w, row *r)
{
    uint32_t word = 0;
    size_t count = 0;
    odds_status status = odds_packed_run_operand(w->m, &w->batch->run, w->table, r->at, &word);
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
    size_t words =
        batch->word_count + moves * (ODDS_SNAPSHOT_HEAD + 2 + w->m->program->assigned.count);
    if (count <= batch->move_capacity && count <= batch->target_capacity &&
        words <= batch->word_capacity)
        return ODDS_OK;
    batch_move *more_moves =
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
    odds_machine *m = w->m;
    odds_batch *batch = w->batch;
    odds_packed_run *run = &batch->run;
    odds_slot_list live = m->program->sites[r->at].live;
    uint32_t to = m->program->code[r->at].to;
    odds_packed_run_load(run, live, snapshot);
    odds_status status = odds_leave_to_machine(m->ctx, list_outcomes(w, r));
    if (status == ODDS_OK)
        status = make_room(w, r->count);
    for (uint32_t i = 0; i < r->count && status == ODDS_OK; i++) {
        uint32_t *target = batch->words + batch->word_count;
        size_t length = 0;
        odds_packed_run_load(run, live, snapshot);
        status =
            odds_snapshots_word(m->ctx, w->table, odds_number(r->outcomes[i]), &run->words[to]);
        if (status == ODDS_OK)
            status = odds_packed_run_from(m, run, w->table, r->at + 1, target, &length);
        if (length == 0) {
            r->count = 0;
            break;
        }
        bool alone = r->falls == NULL && r->count == 2 && !run->jumped &&
                     odds_follows_choice_alone(m->program, snapshot, target);
        batch->moves[batch->move_count++] = (batch_move){(uint32_t)length, 0, alone};
        batch->word_count += length;
    }
    return status;
}

static void expect_targets(const work *w)
{
    const uint32_t *snapshot = w->batch->words;
    for (size_t i = 0; i < w->batch->move_count; i++) {
        batch_move *move = &w->batch->moves[i];
        if (!move->alone)
            move->hash =
                odds_index_expect(&w->game->snapshots, snapshot, move->length * sizeof *snapshot);
        snapshot += move->length;
    }
}

static inline odds_status find_target(const work *w, const batch_move *move,
                                      const uint32_t *snapshot, uint32_t *out)
{
    if (move->alone)
        return odds_situations_new_state(w->m, w->game, snapshot, move->length, out);
    odds_status status =
        odds_situations_find(w->m, w->game, snapshot, move->length, move->hash, out);
    if (status != ODDS_OK || snapshot[1] != ODDS_AT_END ||
        w->game->graph.states[*out].kind == ODDS_STATE_END)
        return status;
    return odds_situations_end(
        w->m, w->game, w->table, odds_snapshots_value(w->table, snapshot[ODDS_SNAPSHOT_HEAD]),
        odds_snapshots_value(w->table, snapshot[ODDS_SNAPSHOT_HEAD + 1]).number, out);
}

static odds_status add_to_graph(const work *w, const row *rows, size_t row_count)
{
    odds_ctx *ctx = w->m->ctx;
    const odds_program *program = w->m->program;
    odds_batch *batch = w->batch;
    const batch_move *move = batch->moves;
    const uint32_t *snapshot = batch->words;
    odds_status status = ODDS_OK;
    expect_targets(w);
    for (const row *r = rows; r < rows + row_count && status == ODDS_OK; r++) {
        for (uint32_t i = 0; i < r->count && status == ODDS_OK; i++, move++) {
            status = find_target(w, move, snapshot, &batch->targets[i]);
            snapshot += move->length;
        }
        odds_state_kind kind = r->falls != NULL                                  ? ODDS_STATE_CHANCE
                               : program->code[r->at].detail & ODDS_CHOOSE_LEAST ? ODDS_STATE_LEAST
                                                                                 : ODDS_STATE_MOST;
        *(r->falls != NULL ? &w->game->has_chance : &w->game->has_choice) = true;
        if (status == ODDS_OK)
            status = odds_states_give(ctx, &w->game->graph, r->state, kind,
                                      r->falls != NULL ? 0 : program->sites[r->at].goal,
                                      batch->targets, r->count, r->falls);
    }
    return status;
}

odds_status odds_batch_explore(odds_machine *m, odds_batch *batch, odds_situations *game,
                               odds_snapshots *table, odds_listings *listings, bool *done)
{
    *done = false;
    if (!gives_numbers(m->program, odds_situations_snapshot(game, game->next)))
        return ODDS_OK;
    odds_status status = ODDS_OK;
    if (!batch->started) {
        batch->started = true;
        batch->suits = odds_packed_run_suits(m);
        status = batch->suits ? odds_packed_run_start(m, &batch->run, table) : ODDS_OK;
    }
    const work w = {m, batch, game, table, listings};
    row rows[MOST_STATES];
    size_t row_count = 0;
    batch->move_count = batch->word_count = 0;
    for (uint32_t state = game->next;
         batch->suits && status == ODDS_OK && state < game->graph.count &&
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

#include "machine/run/known_moves.h"

#define IS_KNOWN (UINT64_C(1) << 63)
#define MOST_UNTOUCHED 63
#define MOST_MOVES 2000000

typedef struct odds_known_row {
    uint32_t first, count;
    uint8_t kind, goal;
} known_row;

/* The state that a blanked snapshot came to when it was last filled in. */
typedef struct odds_known_target {
    uint32_t filling; /* From 1. */
    uint32_t state;
} known_target;

static uint64_t bit_of(odds_slot_list live, uint32_t slot)
{
    for (size_t i = 0; i < live.count && i < MOST_UNTOUCHED; i++)
        if (live.slots[i] == slot)
            return UINT64_C(1) << i;
    return 0;
}

/* The live slots that an instruction reads or writes; or all, if it may end the run or do what
 * depends on more than its operands. */
static uint64_t touched_by(const odds_program *program, uint32_t at, odds_slot_list live)
{
    const odds_instruction *instruction = &program->code[at];
    odds_code code = instruction->code;
    if (code == ODDS_OP_RESULT || code == ODDS_OP_END || code == ODDS_OP_OUTPUT)
        return UINT64_MAX;
    for (size_t i = 1; code == ODDS_OP_CALL && i < program->function_count; i++)
        if (program->functions[i].signature == instruction->detail)
            return UINT64_MAX;
    uint64_t touched =
        bit_of(live, instruction->to) | bit_of(live, instruction->a) | bit_of(live, instruction->b);
    for (size_t i = 0; i < program->sites[at].list_count; i++)
        touched |= bit_of(live, program->sites[at].list[i].slot);
    for (uint32_t setting = 0; setting < ODDS_SETTING_SLOTS; setting++)
        touched |= bit_of(live, setting);
    return touched;
}

/* Goes through all that a run from `start` can do before its next roll or choice. */
static odds_status find_untouched(odds_machine *m, uint32_t start, uint64_t *out)
{
    const odds_program *program = m->program;
    odds_slot_list live = program->sites[start].live;
    odds_index reached = {0};
    uint64_t touched = 0;
    size_t number = 0;
    odds_status status = odds_index_add(m->ctx, &reached, &start, sizeof start, &number);
    for (size_t i = 0; i < reached.count && status == ODDS_OK && touched != UINT64_MAX; i++) {
        uint32_t at = *(const uint32_t *)odds_index_key(&reached, i), next = at + 1;
        const odds_instruction *instruction = &program->code[at];
        odds_code code = instruction->code;
        if (i > 0 && (code == ODDS_OP_ROLL || code == ODDS_OP_CHOOSE))
            continue;
        touched |= touched_by(program, at, live);
        if (code == ODDS_OP_JUMP || code == ODDS_OP_UNLESS || code == ODDS_OP_NEXT)
            status = odds_index_add(m->ctx, &reached, &instruction->detail, sizeof at, &number);
        bool stops = code == ODDS_OP_CHOOSE && (instruction->detail & ODDS_CHOOSE_SOME) != 0;
        if (status == ODDS_OK && code != ODDS_OP_JUMP && !stops)
            status = odds_index_add(m->ctx, &reached, &next, sizeof next, &number);
    }
    odds_index_free(m->ctx, &reached);
    size_t count = live.count < MOST_UNTOUCHED ? live.count : MOST_UNTOUCHED;
    *out = IS_KNOWN | (~touched & ((UINT64_C(1) << count) - 1));
    return status;
}

/* Which of a state's live slots its moves leave alone; none if they are not to be kept. */
static odds_status untouched_in(odds_machine *m, odds_known_moves *known, const uint32_t *snapshot,
                                uint64_t *out)
{
    *out = 0;
    if (snapshot[1] == ODDS_AT_CALL || m->ctx->plain || odds_weights_of(m->ctx)->exact ||
        !odds_machine_unlimited(m))
        return ODDS_OK;
    if (known->untouched == NULL &&
        (known->untouched = odds_memory_new(m->ctx, m->program->code_count, sizeof *out)) == NULL)
        return ODDS_ERR_MEMORY;
    uint64_t *untouched = &known->untouched[snapshot[0]];
    odds_status status = *untouched == 0 ? find_untouched(m, snapshot[0], untouched) : ODDS_OK;
    *out = *untouched & ~IS_KNOWN;
    return status;
}

static inline uint32_t *room_for(odds_ctx *ctx, odds_known_moves *known, size_t words)
{
    if (words < known->room_capacity)
        return known->room;
    uint32_t *room =
        odds_memory_grow(ctx, known->room, &known->room_capacity, words + 1, sizeof *room);
    known->room = room != NULL ? room : known->room;
    return room;
}

/* Copies a snapshot to the room to work in, blanking the slots that are untouched in `source`. */
static odds_status blank_out(odds_machine *m, odds_known_moves *known, const uint32_t *snapshot,
                             odds_slot_list source, uint64_t untouched, size_t *bytes)
{
    odds_slot_list live = m->program->sites[snapshot[0]].live;
    size_t length = ODDS_SNAPSHOT_HEAD + live.count;
    uint32_t *room = room_for(m->ctx, known, length);
    if (room == NULL)
        return ODDS_ERR_MEMORY;
    for (size_t i = 0; i < length; i++)
        room[i] = snapshot[i];
    for (; untouched != 0; untouched &= untouched - 1) {
        uint32_t slot = source.slots[__builtin_ctzll(untouched)];
        for (size_t i = 0; i < live.count; i++)
            if (live.slots[i] == slot)
                room[ODDS_SNAPSHOT_HEAD + i] = ODDS_NO_WORD;
    }
    *bytes = length * sizeof *room;
    return ODDS_OK;
}

static odds_status keep_move(odds_machine *m, odds_known_moves *known, const uint32_t *target,
                             odds_slot_list source, uint64_t untouched, odds_weight weight)
{
    size_t bytes = 0, count = known->targets.count, number = 0;
    uint32_t *moves = odds_memory_grow(m->ctx, known->moves, &known->move_capacity,
                                       known->move_count + 1, sizeof *moves);
    if (moves == NULL)
        return ODDS_ERR_MEMORY;
    known->moves = moves;
    odds_weight *weights = odds_memory_grow(m->ctx, known->weights, &known->weight_capacity,
                                            known->move_count + 1, sizeof *weights);
    if (weights == NULL)
        return ODDS_ERR_MEMORY;
    known->weights = weights;
    known_target *latest =
        odds_memory_grow(m->ctx, known->latest, &known->latest_capacity, count + 1, sizeof *latest);
    if (latest == NULL)
        return ODDS_ERR_MEMORY;
    known->latest = latest;
    latest[count] = (known_target){0};
    odds_status status = blank_out(m, known, target, source, untouched, &bytes);
    if (status == ODDS_OK)
        status = odds_index_add(m->ctx, &known->targets, known->room, bytes, &number);
    weights[known->move_count] = weight;
    moves[known->move_count++] = (uint32_t)number;
    return status;
}

odds_status odds_known_moves_keep(odds_machine *m, odds_known_moves *known,
                                  const odds_situations *game, uint32_t state)
{
    const odds_states *graph = &game->graph;
    const odds_state *from = &graph->states[state];
    const uint32_t *snapshot = odds_situations_snapshot(game, state);
    uint64_t untouched = 0;
    odds_status status = untouched_in(m, known, snapshot, &untouched);
    if (status != ODDS_OK || untouched == 0 || known->move_count > MOST_MOVES ||
        graph->states[graph->targets[from->first_move]].kind == ODDS_STATE_END)
        return status;
    odds_slot_list live = m->program->sites[snapshot[0]].live;
    known_row row = {(uint32_t)known->move_count, from->move_count, from->kind, from->goal};
    for (uint32_t i = 0; i < row.count && status == ODDS_OK; i++)
        status = keep_move(m, known,
                           odds_situations_snapshot(game, graph->targets[from->first_move + i]),
                           live, untouched,
                           row.kind == ODDS_STATE_CHANCE ? graph->weights[from->first_weight + i]
                                                         : (odds_weight){0});
    size_t bytes = 0, number = 0;
    known_row *rows = odds_memory_grow(m->ctx, known->rows, &known->row_capacity,
                                       known->sources.count + 1, sizeof *rows);
    if (rows == NULL)
        return ODDS_ERR_MEMORY;
    known->rows = rows;
    if (status == ODDS_OK)
        status = blank_out(m, known, snapshot, live, untouched, &bytes);
    if (status == ODDS_OK)
        status = odds_index_add(m->ctx, &known->sources, known->room, bytes, &number);
    if (status == ODDS_OK)
        rows[number] = row;
    return status;
}

/* The number, from 1, of the untouched slots' values. Their pairs of a slot and a word are its key.
 */
static odds_status find_filling(odds_machine *m, odds_known_moves *known, const uint32_t *snapshot,
                                uint64_t untouched, uint32_t *out)
{
    uint32_t pairs[2 * MOST_UNTOUCHED];
    size_t count = 0, number = 0;
    for (; untouched != 0; untouched &= untouched - 1) {
        int i = __builtin_ctzll(untouched);
        pairs[count++] = m->program->sites[snapshot[0]].live.slots[i];
        pairs[count++] = snapshot[ODDS_SNAPSHOT_HEAD + i];
    }
    odds_status status =
        odds_index_add(m->ctx, &known->fillings, pairs, count * sizeof *pairs, &number);
    *out = known->fillings_before + (uint32_t)number + 1;
    return status;
}

static odds_status fill_in(odds_machine *m, odds_known_moves *known, odds_situations *game,
                           odds_snapshots *table, uint32_t target, uint32_t filling)
{
    const uint32_t *blanked = odds_index_key(&known->targets, target);
    const uint32_t *pairs = odds_index_key(&known->fillings, filling - 1 - known->fillings_before);
    odds_slot_list live = m->program->sites[blanked[0]].live;
    odds_status status = odds_snapshots_take(m, table, blanked[0], blanked[1], (odds_slot_list){0},
                                             live.count, false);
    for (size_t i = 0; i < live.count && status == ODDS_OK; i++) {
        uint32_t word = blanked[ODDS_SNAPSHOT_HEAD + i];
        for (const uint32_t *pair = pairs; word == ODDS_NO_WORD; pair += 2)
            word = pair[0] == live.slots[i] ? pair[1] : ODDS_NO_WORD;
        table->words[table->length++] = word;
    }
    known->latest[target].filling = filling;
    return status == ODDS_OK ? odds_situations_state(m, game, table, &known->latest[target].state)
                             : status;
}

odds_status odds_known_moves_replay(odds_machine *m, odds_known_moves *known, odds_situations *game,
                                    odds_snapshots *table, uint32_t state, bool *done)
{
    const uint32_t *snapshot = odds_situations_snapshot(game, state);
    uint64_t untouched = 0;
    size_t bytes = 0;
    *done = false;
    odds_status status =
        known->sources.count > 0 ? untouched_in(m, known, snapshot, &untouched) : ODDS_OK;
    if (status == ODDS_OK && untouched != 0)
        status =
            blank_out(m, known, snapshot, m->program->sites[snapshot[0]].live, untouched, &bytes);
    size_t number = bytes > 0 ? odds_index_find(&known->sources, known->room, bytes) : ODDS_ABSENT;
    if (number == ODDS_ABSENT)
        return status;
    known_row row = known->rows[number];
    uint32_t filling = 0;
    *done = true;
    game->has_chance = game->has_chance || m->program->code[snapshot[0]].code == ODDS_OP_ROLL;
    game->has_choice = game->has_choice || row.kind != ODDS_STATE_CHANCE;
    status = find_filling(m, known, snapshot, untouched, &filling);
    uint32_t *targets = status == ODDS_OK ? room_for(m->ctx, known, row.count) : NULL;
    if (targets == NULL)
        return ODDS_ERR_MEMORY;
    const uint32_t *moves = known->moves + row.first;
    const known_target *latest = known->latest;
    for (uint32_t i = 0; i < row.count && status == ODDS_OK; i++) {
        if (latest[moves[i]].filling != filling)
            status = fill_in(m, known, game, table, moves[i], filling);
        targets[i] = latest[moves[i]].state;
    }
    if (status == ODDS_OK)
        status = odds_states_copy_moves(
            m->ctx, &game->graph, state, row.kind, row.goal, targets, row.count,
            row.kind == ODDS_STATE_CHANCE ? known->weights + row.first : NULL);
    return status == ODDS_OK ? odds_ctx_spend(m->ctx, 50 + 5 * (uint64_t)row.count) : status;
}

void odds_known_moves_end_game(odds_ctx *ctx, odds_known_moves *known)
{
    known->fillings_before += (uint32_t)known->fillings.count;
    odds_index_free(ctx, &known->fillings);
    if (known->fillings_before > UINT32_MAX / 2)
        odds_known_moves_free(ctx, known);
}

void odds_known_moves_free(odds_ctx *ctx, odds_known_moves *known)
{
    odds_memory_free(ctx, known->untouched);
    odds_index_free(ctx, &known->sources);
    odds_memory_free(ctx, known->rows);
    odds_memory_free(ctx, known->moves);
    odds_memory_free(ctx, known->weights);
    odds_index_free(ctx, &known->targets);
    odds_memory_free(ctx, known->latest);
    odds_index_free(ctx, &known->fillings);
    odds_memory_free(ctx, known->room);
    *known = (odds_known_moves){0};
}

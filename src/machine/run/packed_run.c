#include "machine/run/packed_run.h"
#include "machine/run/frame.h"
#include "machine/run/short_cuts.h"
#include "machine/run/situations.h"
#include "machine/symbol_dice.h"

#include <string.h>

/* A run whose loops take more turns than this is left to the machine, which minds the clock. */
#define MOST_TURNS 256
/* In place of the next instruction. */
#define GIVEN_UP UINT32_MAX

typedef enum step_kind {
    STEP_UNCOMPILED,
    STEP_GIVE_UP,
    STEP_JUMP,
    STEP_UNLESS,
    STEP_MOVE,
    STEP_ADD,
    STEP_SUBTRACT,
    STEP_TEST,     /* A comparison, with the ODDS_OP_UNLESS that reads it. */
    STEP_OPERATOR, /* Any other on two numbers. */
    STEP_LOOK_UP,
    STEP_LOOP,
    STEP_NEXT,
    STEP_TAIL_CALL,
    STEP_BRANCH, /* A roll or a choice. */
    STEP_RESULT,
} step_kind;

typedef struct odds_packed_step {
    uint8_t kind;
    /* An operator; for a test, a bit each for whether it passes when a is less, equal or more; for
     * a tail call, whether all its parameters are numbers. */
    uint8_t how;
    uint32_t to, a, b;
    uint32_t detail;     /* For a tail call, the function. */
    uint32_t next, jump; /* Where it goes on; and where it goes instead if a test fails. */
    odds_slot_list live; /* For a roll or a choice. */
} packed_step;

odds_status odds_packed_run_start(odds_machine *m, odds_packed_run *run, odds_snapshots *table)
{
    const odds_program *program = m->program;
    if (run->steps == NULL) {
        run->steps = odds_memory_new(m->ctx, 1,
                                     program->code_count * sizeof *run->steps +
                                         program->slot_count * (sizeof(uint32_t) + sizeof(bool)));
        if (run->steps == NULL)
            return ODDS_ERR_MEMORY;
        run->words = (uint32_t *)(run->steps + program->code_count);
        run->varies = (bool *)(run->words + program->slot_count);
    }
    memset(run->steps, 0, program->code_count * sizeof *run->steps);
    uint32_t unset = 0;
    odds_status status = odds_snapshots_word(m->ctx, table, (odds_datum){0}, &unset);
    for (size_t i = 0; i < program->assigned.count; i++) {
        run->varies[program->assigned.slots[i]] = true;
        run->words[program->assigned.slots[i]] = unset;
    }
    return status;
}

static uint8_t passing_orders(odds_operator comparison)
{
    uint8_t orders = 0;
    for (int order = 0; order < 3; order++) {
        int64_t passes = 0;
        if (odds_operator_try_plain(comparison, order, 1, &passes) && passes != 0)
            orders |= 1 << order;
    }
    return orders;
}

/* The first instruction from `at` on that has something to do. */
static uint32_t skip_to_work(const odds_machine *m, uint32_t at)
{
    const odds_instruction *code = m->program->code;
    while (code[at].code == ODDS_OP_JUMP ||
           (code[at].once && m->slots[code[at].to].kind != ODDS_UNSET))
        at = code[at].code == ODDS_OP_JUMP ? code[at].detail : at + 1;
    return at;
}

static void compile_binary(const odds_machine *m, uint32_t at, packed_step *step)
{
    const odds_instruction *instruction = &m->program->code[at];
    odds_operator op = instruction->detail;
    step->kind = op == ODDS_ADD ? STEP_ADD : op == ODDS_SUBTRACT ? STEP_SUBTRACT : STEP_OPERATOR;
    step->how = (uint8_t)op;
    if (odds_operator_compares(op) && instruction[1].code == ODDS_OP_UNLESS &&
        instruction[1].a == instruction->to) {
        step->kind = STEP_TEST;
        step->how = passing_orders(op);
        step->next = skip_to_work(m, at + 2);
        step->jump = skip_to_work(m, instruction[1].detail);
    }
}

static void compile_call(const odds_machine *m, uint32_t at, packed_step *step)
{
    const odds_instruction *instruction = &m->program->code[at];
    const odds_site *site = &m->program->sites[at];
    const odds_function *function = odds_callee(m, at);
    if (function == NULL) {
        step->kind = STEP_GIVE_UP;
    } else if (instruction->tail && odds_call_joins_game(m, function)) {
        bool jumps = function->chooses && site->list_count <= ODDS_FEW_ARGUMENTS;
        for (size_t i = 0; i < site->list_count; i++)
            jumps = jumps && function->parameters[i] != ODDS_NONE;
        step->kind = jumps ? STEP_TAIL_CALL : STEP_GIVE_UP;
        step->how = strspn(function->types, "n") == site->list_count;
        step->detail = (uint32_t)(function - m->program->functions);
        step->next = skip_to_work(m, function->start);
    } else if (function->picks == ODDS_HIGHER || function->picks == ODDS_LOWER) {
        step->kind = STEP_OPERATOR;
        step->how = (uint8_t)function->picks;
        step->a = site->list[0].slot;
        step->b = site->list[1].slot;
    }
}

static step_kind usual_kind(odds_code code)
{
    switch (code) {
    case ODDS_OP_UNLESS:
        return STEP_UNLESS;
    case ODDS_OP_MOVE:
        return STEP_MOVE;
    case ODDS_OP_LOOP:
        return STEP_LOOP;
    case ODDS_OP_NEXT:
        return STEP_NEXT;
    case ODDS_OP_ROLL:
    case ODDS_OP_CHOOSE:
        return STEP_BRANCH;
    case ODDS_OP_RESULT:
        return STEP_RESULT;
    case ODDS_OP_SET:
    case ODDS_OP_OUTPUT:
    case ODDS_OP_END:
        return STEP_GIVE_UP;
    default:
        return STEP_LOOK_UP;
    }
}

/* Leaves the step as it is while a fixed expression is yet to be worked out by the machine. */
static odds_status compile(odds_machine *m, odds_packed_run *run, odds_snapshots *table,
                           uint32_t at)
{
    const odds_program *program = m->program;
    const odds_instruction *instruction = &program->code[at];
    packed_step *step = &run->steps[at];
    uint32_t work = skip_to_work(m, at);
    if (work != at)
        *step = (packed_step){.kind = STEP_JUMP, .next = work};
    if (work != at || instruction->once)
        return ODDS_OK;
    for (size_t i = 0; i < 2 + program->sites[at].list_count; i++) {
        uint32_t slot = odds_operand_of(program, at, i).slot;
        odds_status status =
            slot != ODDS_NONE && !run->varies[slot]
                ? odds_snapshots_lasting_word(m->ctx, table, m->slots[slot], &run->words[slot])
                : ODDS_OK;
        if (status != ODDS_OK)
            return status;
    }
    *step = (packed_step){.kind = usual_kind(instruction->code),
                          .to = instruction->to,
                          .a = instruction->a,
                          .b = instruction->b,
                          .live = program->sites[at].live};
    if (step->kind != STEP_GIVE_UP && step->kind != STEP_RESULT)
        step->next = skip_to_work(m, at + 1);
    if (step->kind == STEP_UNLESS || step->kind == STEP_NEXT)
        step->jump = skip_to_work(m, instruction->detail);
    if (instruction->code == ODDS_OP_BINARY)
        compile_binary(m, at, step);
    if (instruction->code == ODDS_OP_CALL)
        compile_call(m, at, step);
    return ODDS_OK;
}

static inline void load(uint32_t *words, odds_slot_list live, const uint32_t *state)
{
    for (size_t i = 0; i < live.count; i++)
        words[live.slots[i]] = state[ODDS_SNAPSHOT_HEAD + i];
}

odds_status odds_packed_run_operand(odds_machine *m, odds_packed_run *run, odds_snapshots *table,
                                    const uint32_t *state, uint32_t *out)
{
    const packed_step *step = &run->steps[state[0]];
    odds_status status = step->kind == STEP_UNCOMPILED ? compile(m, run, table, state[0]) : ODDS_OK;
    if (status == ODDS_OK && run->varies[step->a])
        load(run->words, step->live, state);
    *out = run->words[step->a];
    return status;
}

/* Whether the machine would take the word as that operand of the instruction. */
static inline bool is_fit(const odds_machine *m, const odds_snapshots *table, uint32_t at,
                          size_t operand, uint32_t word)
{
    if (word % 2 == 0)
        return true;
    odds_datum value = odds_snapshots_value(table, word);
    return value.kind != ODDS_UNSET &&
           (m->ctx->symbols == NULL || !odds_symbols_need_plain(m, at, operand, value.kind) ||
            !odds_datum_has_symbols(m->ctx, value));
}

/* Whether no argument would have to be converted, or gone through. */
static bool arguments_fit(const odds_machine *m, const odds_snapshots *table, uint32_t at,
                          const odds_function *function, const uint32_t *arguments, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char type = function->types[i];
        odds_datum_kind kind = odds_snapshots_value(table, arguments[i]).kind;
        if (!is_fit(m, table, at, 2 + i, arguments[i]) ||
            !(type == '?' || (type == 'n' && kind == ODDS_NUMBER) ||
              (type == 's' && kind == ODDS_SEQUENCE)))
            return false;
    }
    return true;
}

static inline bool pass_arguments(const odds_machine *m, uint32_t *words,
                                  const odds_snapshots *table, uint32_t at, const packed_step *step)
{
    const odds_function *function = &m->program->functions[step->detail];
    const odds_operand *list = m->program->sites[at].list;
    size_t count = m->program->sites[at].list_count;
    uint32_t arguments[ODDS_FEW_ARGUMENTS], all = 0;
    for (size_t i = 0; i < count; i++)
        all |= arguments[i] = words[list[i].slot];
    for (size_t i = 0; i < count; i++)
        words[function->parameters[i]] = arguments[i];
    return (step->how != 0 && all % 2 == 0) ||
           arguments_fit(m, table, at, function, arguments, count);
}

static inline uint32_t write_branch(const uint32_t *words, odds_slot_list live, uint32_t at,
                                    uint32_t *snapshot)
{
    snapshot[0] = at;
    snapshot[1] = ODDS_AT_BRANCH;
    for (size_t i = 0; i < live.count; i++)
        snapshot[ODDS_SNAPSHOT_HEAD + i] = words[live.slots[i]];
    return ODDS_SNAPSHOT_HEAD + (uint32_t)live.count;
}

/* Gives up unless the result is a number, or a die that has outcomes. */
static uint32_t write_end(const odds_snapshots *table, uint32_t result, uint32_t added,
                          uint32_t *snapshot)
{
    odds_datum value = odds_snapshots_value(table, result);
    const odds_dist *dist = value.kind == ODDS_DIE ? atomic_load(&value.die->exact) : NULL;
    snapshot[0] = 0;
    snapshot[1] = ODDS_AT_END;
    snapshot[ODDS_SNAPSHOT_HEAD] = result;
    snapshot[ODDS_SNAPSHOT_HEAD + 1] = added;
    return value.kind == ODDS_NUMBER || (dist != NULL && dist->count > 0) ? ODDS_SNAPSHOT_HEAD + 2
                                                                          : 0;
}

/* Ends the run if the sum at `at` is a result that is a die with a number added. */
static uint32_t write_shifted_end(const odds_machine *m, const odds_snapshots *table, uint32_t at,
                                  uint32_t a, uint32_t b, uint32_t *snapshot)
{
    odds_datum first = odds_snapshots_value(table, a), die = {0};
    int64_t added = 0;
    if (!odds_shifts_result(m, at, first, odds_snapshots_value(table, b), false, &die, &added))
        return 0;
    return first.kind == ODDS_DIE ? write_end(table, a, b, snapshot)
                                  : write_end(table, b, a, snapshot);
}

/* Each of these gives the next instruction, or GIVEN_UP. */

static uint32_t start_loop(const odds_machine *m, odds_packed_run *run, const odds_snapshots *table,
                           uint32_t at)
{
    const packed_step *step = &run->steps[at];
    uint32_t items = run->words[step->a];
    if (odds_snapshots_value(table, items).kind != ODDS_SEQUENCE || !is_fit(m, table, at, 0, items))
        return GIVEN_UP;
    run->words[step->b] = odds_word_of_number(0);
    run->words[step->to] = items;
    return step->next;
}

static uint32_t turn_loop(odds_ctx *ctx, odds_packed_run *run, odds_snapshots *table, uint32_t at,
                          odds_status *status)
{
    const packed_step *step = &run->steps[at];
    const odds_sequence *items = odds_snapshots_value(table, run->words[step->a]).sequence;
    int64_t next = odds_number_of_word(run->words[step->b]);
    run->words[step->b] = odds_word_of_number(next + 1);
    if ((size_t)next == items->count)
        return step->jump;
    *status =
        odds_snapshots_word(ctx, table, odds_number(items->items[next]), &run->words[step->to]);
    return *status == ODDS_OK ? step->next : GIVEN_UP;
}

/* A test goes on with the ODDS_OP_UNLESS after it. */
static uint32_t look_up(odds_machine *m, odds_packed_run *run, odds_snapshots *table, uint32_t at,
                        odds_status *status)
{
    uint32_t word = ODDS_NO_WORD, to = run->steps[at].to;
    *status = odds_known_result(m, &run->results, table, at, run->words, run->varies, &word);
    if (to != ODDS_NONE)
        run->words[to] = word;
    return word != ODDS_NO_WORD ? at + 1 : GIVEN_UP;
}

/* Each of these does a step on two small numbers, or is false if they or the answer are not. */

static inline bool operate(const packed_step *step, uint32_t *words)
{
    uint32_t a = words[step->a], b = words[step->b];
    int64_t answer = 0;
    if ((a | b) % 2 != 0 ||
        !odds_operator_try_plain(step->how, odds_number_of_word(a), odds_number_of_word(b),
                                 &answer) ||
        !odds_number_is_small(answer))
        return false;
    words[step->to] = odds_word_of_number(answer);
    return true;
}

/* Words lie as far from that of 0 as twice their numbers, so they can be added as they are. */
static inline bool add(const packed_step *step, bool subtracts, uint32_t *words)
{
    uint64_t a = words[step->a], b = words[step->b], zero = odds_word_of_number(0);
    uint64_t answer = subtracts ? a - b + zero : a + b - zero;
    if ((a | b) % 2 != 0 || answer > UINT32_MAX)
        return false;
    words[step->to] = (uint32_t)answer;
    return true;
}

static inline bool test(const packed_step *step, uint32_t *words, uint32_t *at)
{
    uint32_t a = words[step->a], b = words[step->b];
    if ((a | b) % 2 != 0)
        return false;
    bool passes = (step->how >> ((a >= b) + (a > b)) & 1) != 0;
    words[step->to] = odds_word_of_number(passes);
    if (!passes)
        *at = step->jump;
    return true;
}

/* One move. Its length is left at 0 if it gives up. */
static inline odds_status run_from(odds_machine *m, odds_packed_run *run, odds_snapshots *table,
                                   uint32_t at, uint32_t *snapshot, odds_packed_move *move)
{
    uint32_t *words = run->words;
    const packed_step *steps = run->steps;
    unsigned jumps = 0, turns = 0;
    *move = (odds_packed_move){0};
    for (;;) {
        const packed_step *step = &steps[at];
        odds_status status = ODDS_OK;
        uint32_t here = at;
        at = step->next;
        switch ((step_kind)step->kind) {
        case STEP_UNCOMPILED:
            status = odds_leave_to_machine(m->ctx, compile(m, run, table, here));
            at = step->kind != STEP_UNCOMPILED ? here : GIVEN_UP;
            break;
        case STEP_GIVE_UP:
            return ODDS_OK;
        case STEP_JUMP:
            continue;
        case STEP_UNLESS:
            if (words[step->a] % 2 != 0)
                return ODDS_OK;
            at = words[step->a] != odds_word_of_number(0) ? at : step->jump;
            continue;
        case STEP_MOVE:
            words[step->to] = words[step->a];
            if (!is_fit(m, table, here, 0, words[step->a]))
                return ODDS_OK;
            continue;
        case STEP_ADD:
            if (add(step, false, words))
                continue;
            move->length =
                write_shifted_end(m, table, here, words[step->a], words[step->b], snapshot);
            if (move->length > 0)
                return ODDS_OK;
            at = look_up(m, run, table, here, &status);
            break;
        case STEP_SUBTRACT:
            if (add(step, true, words))
                continue;
            at = look_up(m, run, table, here, &status);
            break;
        case STEP_OPERATOR:
            if (operate(step, words))
                continue;
            at = look_up(m, run, table, here, &status);
            break;
        case STEP_TEST:
            if (test(step, words, &at))
                continue;
            at = look_up(m, run, table, here, &status);
            break;
        case STEP_LOOK_UP:
            at = look_up(m, run, table, here, &status);
            break;
        case STEP_LOOP:
            at = start_loop(m, run, table, here);
            break;
        case STEP_NEXT:
            at = ++turns <= MOST_TURNS ? turn_loop(m->ctx, run, table, here, &status) : GIVEN_UP;
            break;
        case STEP_TAIL_CALL:
            move->jumped = true;
            if (++jumps > ODDS_MOST_JUMPS || !pass_arguments(m, words, table, here, step))
                return ODDS_OK;
            continue;
        case STEP_BRANCH:
            if (is_fit(m, table, here, 0, words[step->a]))
                move->length = write_branch(words, step->live, here, snapshot);
            return ODDS_OK;
        case STEP_RESULT:
            if (is_fit(m, table, here, 0, words[step->a]))
                move->length = write_end(table, words[step->a], odds_word_of_number(0), snapshot);
            return ODDS_OK;
        }
        if (at == GIVEN_UP)
            return status;
    }
}

odds_status odds_packed_run_moves(odds_machine *m, odds_packed_run *run, odds_snapshots *table,
                                  const uint32_t *state, const int64_t *outcomes, uint32_t *count,
                                  odds_packed_move *moves, uint32_t *snapshots)
{
    const packed_step *step = &run->steps[state[0]];
    for (uint32_t i = 0, all = *count; i < all; i++) {
        load(run->words, step->live, state);
        odds_status status =
            odds_snapshots_word(m->ctx, table, odds_number(outcomes[i]), &run->words[step->to]);
        if (status == ODDS_OK)
            status = run_from(m, run, table, step->next, snapshots, &moves[i]);
        if (status != ODDS_OK || moves[i].length == 0) {
            *count = 0;
            return status;
        }
        snapshots += moves[i].length;
    }
    return ODDS_OK;
}

void odds_packed_run_free(odds_ctx *ctx, odds_packed_run *run)
{
    odds_memory_free(ctx, run->steps);
}

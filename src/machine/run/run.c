/* The interpreter's main loop, and the instructions that steer it. */
#include "machine/run/run.h"
#include "machine/arguments.h"
#include "machine/instructions.h"
#include "machine/outputs.h"
#include "machine/run/calls.h"
#include "machine/run/explorer.h"
#include "machine/run/sample.h"
#include "machine/run/short_cuts.h"

/* How many short instructions any other counts for, and its steps. */
#define GENERAL_WORK 5
#define GENERAL_STEPS 20

/* The parts of a fixed expression are needed no more once the whole is known, but must stay set. */
static void drop_parts(odds_machine *m, uint32_t at)
{
    const odds_instruction *instruction = &m->program->code[at];
    const odds_site *site = &m->program->sites[at];
    uint32_t own[] = {instruction->a, instruction->b};
    for (size_t i = 0; i < ODDS_COUNT(own) + site->list_count; i++) {
        uint32_t slot = i < ODDS_COUNT(own) ? own[i] : site->list[i - ODDS_COUNT(own)].slot;
        if (slot != ODDS_NONE && m->program->slots[slot].kind == ODDS_SLOT_FIXED)
            odds_datum_put(m->ctx, &m->slots[slot], odds_number(0));
    }
}

/* Ends the run in progress with a result, which is unset if it gives nothing. */
static odds_status end_run(odds_machine *m, odds_frame *frame, odds_datum result)
{
    if (frame->explores)
        return odds_stop_with(m, frame->explorer, result, 0);
    frame->phase = ODDS_PHASE_DONE;
    frame->value = odds_datum_copy(result);
    return result.kind == ODDS_UNSET && frame->function != m->program->functions
               ? odds_datum_empty(m->ctx, &frame->value)
               : ODDS_OK;
}

/* Takes over the value of the instruction at which the frame stands, and moves on. */
static odds_status go_on(odds_machine *m, odds_frame *frame, odds_datum value)
{
    if (frame->at == ODDS_NONE) {
        odds_status status = end_run(m, frame, value);
        odds_datum_clear(m->ctx, &value);
        return status;
    }
    const odds_instruction *instruction = &m->program->code[frame->at];
    if (instruction->to != ODDS_NONE)
        odds_datum_put(m->ctx, &m->slots[instruction->to], value);
    if (instruction->once)
        drop_parts(m, frame->at);
    frame->at++;
    return ODDS_OK;
}

static bool plays(const odds_frame *frame)
{
    return frame->explores && frame->explorer->plays;
}

/* Makes the call of a prepared frame. If it is `last`, its value is the result of the run. */
static odds_status make_call(odds_machine *m, odds_frame *frame, odds_frame *call, bool last)
{
    const odds_function *function = call->function;
    bool quick = function->native != NULL && (call->bare || odds_machine_unlimited(m));
    for (size_t i = 0; quick && !call->bare && i < call->argument_count; i++)
        quick = call->arguments[i].kind != ODDS_DIE;
    bool moves = last && plays(frame) && (call->bare || odds_call_joins_game(m, function));
    if (!quick && !moves) {
        odds_frame_push(m, call);
        return ODDS_OK;
    }
    odds_datum value = {0};
    odds_status status = quick ? function->native->run(m, call->arguments, &value)
                               : odds_stop_at_call(m, frame->explorer, function, call->arguments);
    odds_frame_discard(m, call);
    return status == ODDS_OK && quick ? go_on(m, frame, value) : status;
}

/* Whether the call's arguments are numbers that need no converting, as in most moves of a game. If
 * so, gives them. */
static inline bool passes_few_numbers(const odds_machine *m, uint32_t at,
                                      const odds_function *function, odds_datum *numbers)
{
    const odds_site *site = &m->program->sites[at];
    for (size_t i = 0; i < site->list_count; i++) {
        if (i == ODDS_FEW_ARGUMENTS || function->types[i] != 'n' ||
            m->slots[site->list[i].slot].kind != ODDS_NUMBER)
            return false;
        numbers[i] = m->slots[site->list[i].slot];
    }
    return true;
}

static odds_status call_at(odds_machine *m, odds_frame *frame)
{
    const odds_function *function = odds_callee(m, frame->at);
    if (function == NULL) {
        odds_program_explain_call(m->ctx, m->program, frame->at);
        return ODDS_ERR_INPUT;
    }
    odds_datum numbers[ODDS_FEW_ARGUMENTS];
    if (m->program->code[frame->at].tail && plays(frame) && odds_call_joins_game(m, function) &&
        passes_few_numbers(m, frame->at, function, numbers))
        return odds_stop_at_call(m, frame->explorer, function, numbers);
    odds_frame *call = NULL;
    odds_status status = odds_frame_prepare(m, function, &call);
    if (status != ODDS_OK)
        return status;
    status = odds_arguments_convert(m, frame->at, function, call->arguments);
    if (status == ODDS_OK)
        return make_call(m, frame, call, m->program->code[frame->at].tail);
    odds_frame_discard(m, call);
    return status;
}

static odds_status prepare_with(odds_machine *m, const odds_function *function,
                                const odds_datum *arguments, odds_frame **out)
{
    odds_status status = odds_frame_prepare(m, function, out);
    for (size_t i = 0; status == ODDS_OK && i < (*out)->argument_count; i++)
        (*out)->arguments[i] = odds_datum_copy(arguments[i]);
    return status;
}

/* The run is a call of the function that is being explored, on arguments that have fallen. */
static odds_status call_on_fall(odds_machine *m, odds_frame *frame)
{
    odds_frame *call = NULL;
    odds_status status =
        prepare_with(m, frame->explorer->function, frame->explorer->arguments, &call);
    if (status != ODDS_OK)
        return status;
    call->bare = true;
    return make_call(m, frame, call, true);
}

static odds_status roll(odds_machine *m, odds_frame *frame)
{
    if (m->mode == ODDS_MODE_EXACT)
        return frame->explores ? odds_stop_at_roll(m, frame->explorer)
                               : odds_explore_roll(m, frame);
    const odds_instruction *instruction = &m->program->code[frame->at];
    odds_datum fallen = {0};
    odds_status status =
        odds_sample_roll(m, m->slots[instruction->a], instruction->detail != 0, &fallen);
    if (status != ODDS_OK)
        return status;
    /* A roll of the empty die leaves no way to go on. */
    return fallen.kind != ODDS_UNSET ? go_on(m, frame, fallen) : end_run(m, frame, fallen);
}

static odds_status choose(odds_machine *m, odds_frame *frame)
{
    if (plays(frame))
        return odds_stop_in_game(m, frame->explorer, ODDS_AT_BRANCH);
    odds_datum best = {0};
    odds_status status = m->mode == ODDS_MODE_EXACT ? odds_run_choice(m, frame->at, &best)
                                                    : odds_sample_choice(m, frame->at, &best);
    return status == ODDS_OK ? go_on(m, frame, best) : status;
}

static odds_status output(odds_machine *m, odds_frame *frame)
{
    const odds_instruction *instruction = &m->program->code[frame->at];
    odds_datum turns = instruction->b != ODDS_NONE ? m->slots[instruction->b] : (odds_datum){0};
    int64_t turn = turns.kind == ODDS_NUMBER ? turns.number + 1 : 1;
    if (plays(frame))
        return odds_stop_at_output(m, frame->explorer, (uint64_t)frame->at << 32 | (uint64_t)turn,
                                   m->slots[instruction->a]);
    odds_status status =
        odds_outputs_add(m, frame->explores ? &frame->explorer->way : NULL, frame->at, turn);
    return status == ODDS_OK ? go_on(m, frame, odds_number(turn)) : status;
}

static odds_status fall_off_end(odds_machine *m, odds_frame *frame)
{
    const odds_program *program = m->program;
    const odds_site *site = &program->sites[frame->at];
    if (site->function == 0 && plays(frame))
        return odds_stop_at_output(m, frame->explorer, 0, (odds_datum){0});
    if (site->function == 0 || program->anydice)
        return end_run(m, frame, (odds_datum){0});
    odds_ctx_record(m->ctx, "[%s] can end without a result: does that count as 0, or not at all?",
                    program->functions[site->function].usage);
    odds_ctx_fix_text(m->ctx, &program->source, site->a, "result: 0 }",
                      "to count it as 0, as for a miss, end the function with");
    odds_ctx_fix_text(m->ctx, &program->source, site->a, "result: d{} }",
                      "to leave those rolls out, as if they were rolled again, end it with");
    odds_ctx_locate(m->ctx, &program->source, site->a);
    return ODDS_ERR_INPUT;
}

static inline bool is_unset(const odds_machine *m, uint32_t slot)
{
    return slot != ODDS_NONE && m->slots[slot].kind == ODDS_UNSET;
}

/* Whether all that the instruction names has a value, as it nearly always has. */
static inline bool has_operands(const odds_machine *m, uint32_t at)
{
    const odds_site *site = &m->program->sites[at];
    bool unset = is_unset(m, m->program->code[at].a) || is_unset(m, m->program->code[at].b);
    for (size_t i = 0; i < site->list_count; i++)
        unset = unset || is_unset(m, site->list[i].slot);
    return !unset;
}

/* Carries out an instruction that odds_execute has left. */
static odds_status step(odds_machine *m, odds_frame *frame)
{
    const odds_instruction *instruction = &m->program->code[frame->at];
    uint32_t unrolled =
        frame->explores && frame->explorer->defers ? odds_unrolled_read(m, frame->at) : ODDS_NONE;
    if (unrolled != ODDS_NONE)
        return odds_stop_to_read(m, frame->explorer, unrolled);
    bool takes_any_value = m->ctx->symbols == NULL || instruction->code == ODDS_OP_ROLL ||
                           instruction->code == ODDS_OP_OUTPUT;
    odds_status status = takes_any_value && has_operands(m, frame->at)
                             ? ODDS_OK
                             : odds_instruction_check(m, frame->at);
    if (status == ODDS_OK)
        status = odds_ctx_spend(m->ctx, GENERAL_STEPS);
    if (status != ODDS_OK)
        return status;
    m->work += GENERAL_WORK;
    odds_datum value = {0}, die = {0};
    int64_t added = 0;
    switch (instruction->code) {
    case ODDS_OP_CALL:
        return call_at(m, frame);
    case ODDS_OP_ROLL:
    case ODDS_OP_CHOOSE:
        if (m->mode != ODDS_MODE_DEFER)
            return instruction->code == ODDS_OP_ROLL ? roll(m, frame) : choose(m, frame);
        frame->phase = ODDS_PHASE_DONE;
        return ODDS_OK;
    case ODDS_OP_OUTPUT:
        return output(m, frame);
    case ODDS_OP_RESULT:
        return end_run(m, frame, m->slots[instruction->a]);
    case ODDS_OP_END:
        return fall_off_end(m, frame);
    case ODDS_OP_BINARY:
        if (frame->explores &&
            odds_shifts_result(m, frame->at, m->slots[instruction->a], m->slots[instruction->b],
                               !plays(frame), &die, &added))
            return odds_stop_with(m, frame->explorer, die, added);
        break;
    default:
        break;
    }
    if (instruction->code == ODDS_OP_SEQUENCE)
        status = odds_sequence_in_place(m, frame->at, &value);
    else if (instruction->code == ODDS_OP_DICE && frame->explores)
        status = odds_recent_pool(m, frame->at, &value);
    else
        status = odds_instruction_apply(m, frame->at, &value);
    return status == ODDS_OK ? go_on(m, frame, value) : status;
}

/* Moves the machine's frame on, unless it is done. */
static inline odds_status advance(odds_machine *m, odds_frame *frame)
{
    if (frame->phase == ODDS_PHASE_CALLED)
        return odds_frame_begin(m, frame);
    if (frame->phase == ODDS_PHASE_BETWEEN)
        return odds_explorer_next(m, frame->explorer);
    if (frame->at == ODDS_NONE)
        return call_on_fall(m, frame);
    odds_status status = odds_execute(m, frame);
    return status == ODDS_OK ? step(m, frame) : status;
}

/* Ends a call that is done, and gives its value to the caller. */
static odds_status give_back(odds_machine *m, odds_frame *call)
{
    odds_frame_pop(m, call);
    odds_frame *caller = m->frame;
    odds_status status = ODDS_OK;
    if (plays(caller) && caller->at != ODDS_NONE && caller->explorer->function->chooses)
        status = odds_known_results_keep_call(m, &caller->explorer->batch.run.results,
                                              &caller->explorer->snapshots, caller->at, call->value,
                                              call->height == 0);
    if (status == ODDS_OK)
        return go_on(m, caller, call->value);
    odds_datum_clear(m->ctx, &call->value);
    return status;
}

/* Runs until `base`, which has been pushed, is done or has failed. It is left for the caller to
 * pop. Only a `call` is concluded. */
static odds_status drive(odds_machine *m, odds_frame *base, bool call)
{
    odds_status status = ODDS_OK;
    for (;;) {
        odds_frame *frame = m->frame;
        if (status != ODDS_OK) {
            if (frame->at != ODDS_NONE && frame->phase == ODDS_PHASE_RUNNING)
                odds_ctx_locate(m->ctx, &m->program->source, m->program->sites[frame->at].span);
            if (odds_frame_recovers(m, frame, status)) {
                odds_ctx_forget(m->ctx);
                status = ODDS_OK;
            } else if (frame == base) {
                return status;
            } else {
                odds_frame_pop(m, frame);
            }
        } else if (frame->phase != ODDS_PHASE_DONE) {
            status = advance(m, frame);
        } else {
            status = frame != base || call ? odds_frame_conclude(m, frame) : ODDS_OK;
            if (status != ODDS_OK || frame->phase != ODDS_PHASE_DONE)
                continue;
            if (frame == base)
                return ODDS_OK;
            status = give_back(m, frame);
        }
    }
}

static odds_status call(odds_machine *m, const odds_function *function, const odds_datum *arguments,
                        bool sampled, odds_datum *out)
{
    odds_frame *frame = NULL;
    odds_status status = prepare_with(m, function, arguments, &frame);
    if (status != ODDS_OK)
        return status;
    frame->bare = sampled;
    odds_frame_push(m, frame);
    if (sampled)
        m->mode = ODDS_MODE_SAMPLE;
    status = drive(m, frame, true);
    odds_frame_pop(m, frame);
    *out = frame->value;
    return status;
}

odds_status odds_call(odds_machine *m, const odds_function *function, const odds_datum *arguments,
                      odds_datum *out)
{
    return call(m, function, arguments, false, out);
}

odds_status odds_call_sampled(odds_machine *m, const odds_function *function,
                              const odds_datum *arguments, odds_datum *out)
{
    return call(m, function, arguments, true, out);
}

odds_status odds_run_program(odds_machine *m, uint32_t *at, double *cut)
{
    odds_frame *frame = NULL;
    odds_status status = odds_frame_prepare(m, m->program->functions, &frame);
    if (status != ODDS_OK)
        return status;
    odds_frame_push(m, frame);
    m->mode = frame->callers_mode;
    frame->phase = ODDS_PHASE_RUNNING;
    frame->at = *at;
    status = drive(m, frame, false);
    bool paused = status == ODDS_OK && m->mode == ODDS_MODE_DEFER &&
                  m->program->code[frame->at].code != ODDS_OP_END;
    *at = paused ? frame->at : ODDS_NONE;
    *cut = frame->value.kind == ODDS_DIE ? odds_node_cut(frame->value.die) : 0;
    odds_datum_clear(m->ctx, &frame->value);
    odds_frame_pop(m, frame);
    return status;
}

odds_status odds_run_choice(odds_machine *m, uint32_t at, odds_datum *out)
{
    if (m->adviser == NULL && (m->adviser = odds_memory_new(m->ctx, 1, sizeof *m->adviser)) == NULL)
        return ODDS_ERR_MEMORY;
    odds_frame *frame = m->adviser;
    frame->function = m->program->functions;
    frame->saved = frame->function->locals;
    odds_status status = odds_slots_save(m, frame->saved);
    if (status != ODDS_OK)
        return status;
    odds_frame_push(m, frame);
    frame->entered = true;
    frame->at = at;
    status = odds_explore_choice(m, frame);
    if (status == ODDS_OK)
        status = drive(m, frame, false);
    /* Its game is kept, since the program's other ways will come to the same states. */
    frame->explores = frame->explores && status != ODDS_OK;
    odds_frame_pop(m, frame);
    *out = frame->value;
    return status;
}

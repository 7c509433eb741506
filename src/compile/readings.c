/* Going through a program without running it, to find text that has two readings.
 *
 * The pass goes straight through every branch, goes twice round a loop, and follows each call into
 * its function, so that a parameter has the origin of what was passed for it. */
#include "compile/readings.h"

/* Calls are followed this deep, and until the pass has taken this many steps more than one for
 * each instruction. Past that, what a call gives is of unknown origin. */
#define MAX_CALL_DEPTH 16
#define SPARE_STEPS 50000
#define STEP_COST 200

typedef struct pass {
    odds_rewriter r;
    const odds_program *program;
    const odds_origin **origins; /* For each slot; NULL until it is written. */
    unsigned char *writes;       /* For each slot, how many instructions write it, up to 2. */
    const odds_function *calls[MAX_CALL_DEPTH];
    size_t depth;
    bool describes_outputs; /* The program is being compiled, so its labels may still be written. */
    int64_t spare_steps;
    size_t typed_input; /* An input of dice whose form is known. The others count as one die. */
    odds_form typed_form;
} pass;

static const odds_origin unknown = {.at = ODDS_NONE};

static void *new_items(pass *p, size_t count, size_t size)
{
    void *items = p->r.status == ODDS_OK ? odds_arena_new(p->r.ctx, p->r.arena, count, size) : NULL;
    if (items == NULL && p->r.status == ODDS_OK)
        p->r.status = ODDS_ERR_MEMORY;
    return items;
}

static const odds_origin *kept(pass *p, odds_origin origin)
{
    odds_origin *copy = new_items(p, 1, sizeof *copy);
    if (copy == NULL)
        return &unknown;
    *copy = origin;
    return copy;
}

static odds_form input_form(const pass *p, const odds_slot *slot)
{
    size_t input = (size_t)slot->number;
    if (p->program->inputs[input].kind != ODDS_KIND_DICE || slot->share == ODDS_SHARE_BONUS)
        return ODDS_FORM_NUMBER;
    if (slot->share == ODDS_SHARE_DICE)
        return ODDS_FORM_POOL;
    return input == p->typed_input && p->typed_form >= ODDS_FORM_ONE_DIE ? p->typed_form
                                                                         : ODDS_FORM_ONE_DIE;
}

/* The origin of a number in the text, which may be the code of a symbol. */
static odds_origin literal(const odds_program *program, int64_t number)
{
    size_t symbol = odds_program_symbol(program, number);
    odds_origin origin = {.form = ODDS_FORM_NUMBER, .at = ODDS_NONE, .plain = true};
    origin.outcomes = (odds_extent){symbol == 0, number, number};
    origin.symbols = symbol > 0;
    origin.parts = symbol > 0 && symbol < ODDS_LISTED_PARTS ? UINT64_C(1) << symbol : 0;
    origin.column = symbol > 0 && program->symbol_labels[symbol] != ODDS_NONE;
    return origin;
}

static odds_use use_of(pass *p, odds_operand operand)
{
    if (operand.slot == ODDS_NONE)
        return (odds_use){.variable = ODDS_NONE};
    const odds_slot *slot = &p->program->slots[operand.slot];
    const odds_origin **origin = &p->origins[operand.slot];
    if (*origin == NULL && slot->kind == ODDS_SLOT_NUMBER)
        *origin = kept(p, literal(p->program, slot->number));
    else if (*origin == NULL && slot->kind == ODDS_SLOT_INPUT)
        *origin = kept(p, (odds_origin){.form = input_form(p, slot), .at = ODDS_NONE});
    return (odds_use){*origin != NULL ? *origin : &unknown, operand.span,
                      slot->name != NULL ? operand.slot : ODDS_NONE};
}

/* The user's function that a call means, or NULL. */
static const odds_function *function_called(const pass *p, uint32_t at)
{
    const odds_program *program = p->program;
    const odds_origin *defined = p->origins[program->signatures[program->code[at].detail].slot];
    return defined != NULL ? &program->functions[defined->outcomes.low] : NULL;
}

static odds_origin go_through(pass *p, const odds_function *function);

static odds_origin follow_call(pass *p, const odds_function *function, const odds_use *arguments)
{
    for (size_t i = 0; i < p->depth; i++)
        if (p->calls[i] == function)
            return unknown;
    odds_slot_list locals = function->locals;
    p->spare_steps -= (int64_t)(function->end - function->start + locals.count);
    if (p->depth == MAX_CALL_DEPTH || p->spare_steps < 0)
        return unknown;
    const odds_origin **saved = new_items(p, locals.count, sizeof(const odds_origin *));
    if (saved == NULL)
        return unknown;
    for (size_t i = 0; i < locals.count; i++)
        saved[i] = p->origins[locals.slots[i]];
    bool falls = function->rolls, may_fall = false;
    for (size_t i = 0; function->types[i] != '\0'; i++) {
        bool expands = function->types[i] == 'n' || function->types[i] == 's';
        falls = falls || (expands && odds_origin_is_dice(arguments[i].origin));
        may_fall = may_fall || (expands && arguments[i].origin->form == ODDS_FORM_UNKNOWN);
        if (function->parameters[i] != ODDS_NONE)
            p->origins[function->parameters[i]] =
                kept(p, odds_origin_passed(function->types[i], arguments[i]));
    }
    p->calls[p->depth++] = function;
    odds_origin result = go_through(p, function);
    p->depth--;
    for (size_t i = 0; i < locals.count; i++)
        p->origins[locals.slots[i]] = saved[i];
    if (falls || result.form == ODDS_FORM_TOTAL)
        return (odds_origin){.form = ODDS_FORM_ONE_DIE,
                             .result = result.form,
                             .faces =
                                 result.form == ODDS_FORM_POOL ? result.faces : (odds_extent){0},
                             .at = ODDS_NONE,
                             .derived = true,
                             .symbols = result.symbols,
                             .parts = result.parts,
                             .test = result.test};
    return may_fall ? unknown : result;
}

/* Checks one instruction, and returns the origin of its value or of its function's result. */
static const odds_origin *step(pass *p, uint32_t at)
{
    const odds_program *program = p->program;
    const odds_instruction *instruction = &program->code[at];
    size_t count = 2 + program->sites[at].list_count;
    odds_use *uses = odds_memory_new(p->r.ctx, count, sizeof *uses);
    p->r.status = uses != NULL ? odds_ctx_spend(p->r.ctx, STEP_COST * count) : ODDS_ERR_MEMORY;
    for (size_t i = 0; i < count && uses != NULL; i++)
        uses[i] = use_of(p, odds_operand_of(program, at, i));
    bool calls = instruction->code == ODDS_OP_CALL;
    const odds_function *function = calls ? function_called(p, at) : NULL;
    odds_origin made = unknown;
    odds_inspection here = {&p->r, at, uses, function == NULL && odds_origin_calls(program, at, ""),
                            &made};
    if (p->r.status != ODDS_OK)
        goto done;
    const odds_origin *first = uses[0].origin != NULL ? uses[0].origin : &unknown;
    if (instruction->code == ODDS_OP_MOVE || instruction->code == ODDS_OP_RESULT) {
        made = *first;
        goto done;
    }
    if (instruction->code == ODDS_OP_OUTPUT && p->describes_outputs) {
        program->labels[instruction->detail].is_test = first->test;
        program->labels[instruction->detail].parts = first->parts;
    }
    if (function != NULL)
        made = follow_call(p, function, uses + 2);
    else if (!calls || here.native)
        made = odds_origin_made(program, at, uses);
    if (p->r.status == ODDS_OK &&
        (odds_refuse_misread_dice(&here) || odds_refuse_misread_order(&here) ||
         odds_refuse_misread_faces(&here) || odds_refuse_fixed_test(&here) ||
         odds_refuse_named_twice(&here)) &&
        p->r.status == ODDS_OK)
        p->r.status = ODDS_ERR_INPUT;
done:
    odds_memory_free(p->r.ctx, uses);
    made.plain = made.plain && (instruction->to == ODDS_NONE || p->writes[instruction->to] < 2);
    return kept(p, made);
}

/* Where the text goes on after the instruction: past the body of a function that it defines. */
static uint32_t next_of(const odds_program *program, uint32_t at)
{
    const odds_instruction *instruction = &program->code[at];
    bool defines =
        instruction->code == ODDS_OP_JUMP && instruction->detail > at + 1 &&
        program->code[instruction->detail - 1].code == ODDS_OP_END &&
        program->sites[instruction->detail - 1].span.start == program->sites[at].span.start;
    return defines ? instruction->detail : at + 1;
}

/* Returns what all the function's results have in common. */
static odds_origin go_through(pass *p, const odds_function *function)
{
    const odds_program *program = p->program;
    odds_origin result = unknown;
    bool first_result = true, all_yes_or_no = true;
    uint32_t repeated = ODDS_NONE;
    for (uint32_t at = function->start; at < function->end && p->r.status == ODDS_OK;) {
        const odds_instruction *instruction = &program->code[at];
        const odds_origin *made = step(p, at);
        if (instruction->to != ODDS_NONE)
            p->origins[instruction->to] = made;
        if (instruction->code == ODDS_OP_RESULT) {
            result.form =
                first_result || result.form == made->form ? made->form : ODDS_FORM_UNKNOWN;
            bool yes_or_no = made->test || (made->outcomes.known && made->outcomes.low >= 0 &&
                                            made->outcomes.high <= 1 && made->plain);
            all_yes_or_no = all_yes_or_no && yes_or_no;
            result.test = all_yes_or_no && (result.test || made->test);
            result.symbols = result.symbols || made->symbols;
            result.parts |= made->parts;
            result.faces = first_result ? made->faces : (odds_extent){0};
            first_result = false;
        }
        bool ends_outer_loop = instruction->code == ODDS_OP_JUMP && instruction->detail < at &&
                               program->sites[instruction->detail].loop == ODDS_NONE;
        if (ends_outer_loop && repeated != at) {
            repeated = at;
            at = instruction->detail;
        } else {
            at = next_of(program, at);
        }
    }
    /* Only the form leaves the function, since no fix reaches into it from outside. */
    if (odds_origin_is_sequence(&result))
        result.form = ODDS_FORM_SEQUENCE;
    if (odds_origin_is_number(&result))
        result.form = ODDS_FORM_NUMBER;
    result.derived = true;
    return result;
}

/* *form is that of the input, and becomes that of what the program outputs last. */
static odds_status check(odds_ctx *ctx, const odds_program *program, size_t input, odds_form *form)
{
    odds_arena arena = {0};
    pass p = {.r = {.ctx = ctx, .arena = &arena, .program = program},
              .program = program,
              .spare_steps = SPARE_STEPS + (int64_t)program->code_count,
              .describes_outputs = input == SIZE_MAX,
              .typed_input = input,
              .typed_form = *form};
    p.origins = new_items(&p, program->slot_count, sizeof(const odds_origin *));
    p.writes = new_items(&p, program->slot_count, 1);
    for (size_t at = 0; at < program->code_count && p.r.status == ODDS_OK; at++) {
        uint32_t to = program->code[at].to;
        if (to != ODDS_NONE && program->slots[to].name != NULL && p.writes[to] < 2)
            p.writes[to]++;
    }
    if (p.r.status == ODDS_OK)
        go_through(&p, program->functions);
    const odds_instruction *last =
        &program->code[program->code_count - 1 - (program->code_count > 1)];
    if (p.r.status == ODDS_OK && last->code == ODDS_OP_OUTPUT && p.origins[last->a] != NULL)
        *form = p.origins[last->a]->form;
    odds_arena_free(ctx, &arena);
    return p.r.status;
}

odds_status odds_program_check_readings(odds_ctx *ctx, const odds_program *program)
{
    return check(ctx, program, SIZE_MAX, &(odds_form){ODDS_FORM_UNKNOWN});
}

odds_status odds_program_check_readings_with(odds_ctx *ctx, const odds_program *program,
                                             size_t input, const odds_program *roll)
{
    odds_form form = ODDS_FORM_UNKNOWN;
    odds_status status = check(ctx, roll, 0, &form);
    if (status != ODDS_OK || program->anydice || form <= ODDS_FORM_ONE_DIE)
        return status;
    status = check(ctx, program, input, &form);
    if (status == ODDS_ERR_INPUT)
        odds_ctx_hint(ctx, "here %s is %s", program->inputs[input].name, roll->source.text);
    return status;
}

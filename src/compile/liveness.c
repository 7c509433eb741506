/* Which variables may yet be read, at each place in a program.
 *
 * This is what makes the short cuts safe: a call is cached on the variables that it may read, its
 * runs are reordered only if none reads what another wrote, and ways merge on what is live. The
 * slots that hold parts of expressions count as variables here, since a run may wait within one. */
#include "compile/program.h"
#include "compile/unordered.h"

#include <string.h>

typedef uint64_t word;
#define WORD_BITS 64
/* Rolls wait to be read only in a function whose instructions times slots are no more than this,
 * which bounds the lists of what is live. */
#define MOST_LIVE_SLOTS 4e6

typedef struct analysis {
    odds_ctx *ctx;
    odds_arena *arena;
    odds_program *program;
    size_t words;     /* In a set of slots. */
    uint32_t *set_at; /* For each instruction that a jump leads to, its set's number. */
    word *sets;       /* Those sets, then one for each signature, then four to work in. */
    word *of_signatures, *live, *written, *assigned, *rolled;
    uint32_t *bit_of, *slot_of; /* Each slot's place in a set, or ODDS_NONE; and the reverse. */
    uint32_t *list;
    bool changed;
} analysis;

static bool has(const analysis *a, const word *set, uint32_t slot)
{
    uint32_t bit = slot != ODDS_NONE ? a->bit_of[slot] : ODDS_NONE;
    return bit != ODDS_NONE && (set[bit / WORD_BITS] >> bit % WORD_BITS & 1) != 0;
}

static void mark(const analysis *a, word *set, uint32_t slot, bool present)
{
    uint32_t bit = slot != ODDS_NONE ? a->bit_of[slot] : ODDS_NONE;
    if (bit == ODDS_NONE)
        return;
    word mask = (word)1 << bit % WORD_BITS;
    set[bit / WORD_BITS] = (set[bit / WORD_BITS] & ~mask) | (present ? mask : 0);
}

/* Returns whether `set` grew. */
static bool unite(const analysis *a, word *set, const word *more)
{
    word added = 0;
    for (size_t i = 0; i < a->words; i++) {
        added |= more[i] & ~set[i];
        set[i] |= more[i];
    }
    return added != 0;
}

static bool overlap(const analysis *a, const word *set, const word *other)
{
    for (size_t i = 0; i < a->words; i++)
        if ((set[i] & other[i]) != 0)
            return true;
    return false;
}

static word *set_of(const analysis *a, uint32_t at)
{
    return a->sets + (size_t)a->set_at[at] * a->words;
}

static bool jumps(const odds_instruction *instruction)
{
    return instruction->code == ODDS_OP_JUMP || instruction->code == ODDS_OP_UNLESS ||
           instruction->code == ODDS_OP_NEXT;
}

/* Turns what is live after an instruction into what is live before it. */
static void step_back(analysis *a, uint32_t at)
{
    const odds_instruction *instruction = &a->program->code[at];
    const odds_site *site = &a->program->sites[at];
    odds_code code = instruction->code;
    if (code == ODDS_OP_JUMP || code == ODDS_OP_RESULT || code == ODDS_OP_END)
        memset(a->live, 0, a->words * sizeof(word));
    mark(a, a->live, instruction->to, false);
    if (jumps(instruction))
        unite(a, a->live, set_of(a, instruction->detail));
    mark(a, a->live, instruction->b, code != ODDS_OP_LOOP);
    mark(a, a->live, instruction->a, true);
    for (size_t i = 0; i < site->list_count; i++)
        mark(a, a->live, site->list[i].slot, true);
    if (code == ODDS_OP_CALL) {
        unite(a, a->live, a->of_signatures + instruction->detail * a->words);
        mark(a, a->live, a->program->signatures[instruction->detail].slot, true);
    }
    if (a->set_at[at] != ODDS_NONE && unite(a, set_of(a, at), a->live))
        a->changed = true;
}

/* Leaves in a->live what the function may read of its callers' variables. */
static void scan(analysis *a, uint32_t number)
{
    const odds_function *function = &a->program->functions[number];
    for (uint32_t at = function->end; at-- > function->start;)
        if (a->program->sites[at].function == number)
            step_back(a, at);
    for (size_t i = 0; function->types[i] != '\0'; i++)
        mark(a, a->live, function->parameters[i], false);
    if (number > 0 && unite(a, a->of_signatures + function->signature * a->words, a->live))
        a->changed = true;
}

/* The slots that are in `set` and, unless it is NULL, in `also`. The settings are always live. */
static odds_status list_set(const analysis *a, const word *set, bool live, const word *also,
                            odds_slot_list *out)
{
    size_t count = 0;
    for (size_t i = 0; i < a->words; i++) {
        word bits = set[i] | (live && i == 0 ? ((word)1 << ODDS_SETTING_SLOTS) - 1 : 0);
        for (bits &= also != NULL ? also[i] : ~(word)0; bits != 0; bits &= bits - 1)
            a->list[count++] = a->slot_of[i * WORD_BITS + (size_t)__builtin_ctzll(bits)];
    }
    uint32_t *slots = odds_arena_new(a->ctx, a->arena, count, sizeof *slots);
    if (slots == NULL)
        return ODDS_ERR_MEMORY;
    *out = (odds_slot_list){memcpy(slots, a->list, count * sizeof *slots), count};
    return odds_ctx_spend(a->ctx, a->words + count);
}

/* Whether no item of the list at `at` is live after it, which a->live says. */
static bool is_last_use(const analysis *a, uint32_t at)
{
    const odds_site *site = &a->program->sites[at];
    for (size_t i = 0; i < site->list_count; i++)
        if (has(a, a->live, site->list[i].slot))
            return false;
    return true;
}

/* Leaves in a->written the slots that the function writes, and in a->rolled those that may hold a
 * roll. */
static void find_writes(analysis *a, uint32_t number)
{
    const odds_program *program = a->program;
    odds_function *function = &program->functions[number];
    memset(a->written, 0, a->words * sizeof(word));
    memset(a->rolled, 0, a->words * sizeof(word));
    for (size_t i = 0; function->types[i] != '\0'; i++) {
        mark(a, a->written, function->parameters[i], true);
        mark(a, a->rolled, function->parameters[i], strchr("ns", function->types[i]) != NULL);
    }
    for (uint32_t at = function->start; at < function->end; at++) {
        const odds_instruction *instruction = &program->code[at];
        if (program->sites[at].function != number)
            continue;
        mark(a, a->written, instruction->to, true);
        mark(a, a->written, instruction->code == ODDS_OP_LOOP ? instruction->b : ODDS_NONE, true);
        mark(a, a->rolled, instruction->code == ODDS_OP_ROLL ? instruction->to : ODDS_NONE, true);
        if (odds_unordered_reader(program, at) != ODDS_NONE ||
            (instruction->code == ODDS_OP_LOOP && has(a, a->rolled, instruction->a)))
            mark(a, a->rolled, instruction->to, true);
        function->chooses = function->chooses || instruction->code == ODDS_OP_CHOOSE;
        function->rolls = function->rolls || function->chooses || instruction->code == ODDS_OP_ROLL;
        function->cycles = function->cycles || instruction->tail;
    }
}

static bool reads_roll(const analysis *a, uint32_t at)
{
    const odds_instruction *instruction = &a->program->code[at];
    const odds_site *site = &a->program->sites[at];
    for (size_t i = 0; i < site->list_count; i++)
        if (has(a, a->rolled, site->list[i].slot))
            return true;
    return has(a, a->rolled, instruction->a) || has(a, a->rolled, instruction->b) ||
           (instruction->code == ODDS_OP_CALL &&
            overlap(a, a->rolled, a->of_signatures + instruction->detail * a->words));
}

/* A run may wait at a roll, at a choice and just after one, and where it reads a roll. */
static bool may_wait(const analysis *a, const odds_function *function, uint32_t at)
{
    const odds_instruction *code = a->program->code;
    return code[at].code == ODDS_OP_ROLL || code[at].code == ODDS_OP_CHOOSE ||
           (at > 0 && code[at - 1].code == ODDS_OP_CHOOSE) ||
           (function->defers && reads_roll(a, at));
}

static odds_status describe(analysis *a, uint32_t number)
{
    odds_program *program = a->program;
    odds_function *function = &program->functions[number];
    find_writes(a, number);
    odds_status status = list_set(a, a->written, false, NULL, &function->locals);
    const word *varying = number == 0 ? a->written : a->assigned;
    size_t most_live = number == 0 ? function->locals.count : program->assigned.count;
    /* A player sees every die that has fallen, so none can wait in a function that chooses. */
    function->defers =
        !function->chooses &&
        (double)(function->end - function->start) * (double)most_live <= MOST_LIVE_SLOTS;
    for (uint32_t at = function->end; status == ODDS_OK && at-- > function->start;) {
        if (program->sites[at].function != number)
            continue;
        uint32_t reader = odds_unordered_reader(program, at);
        program->sites[at].pooled_for =
            reader != ODDS_NONE && is_last_use(a, at) ? reader : ODDS_NONE;
        const odds_instruction *instruction = &program->code[at];
        program->sites[at].takes_roll = instruction->code == ODDS_OP_LOOP &&
                                        has(a, a->rolled, instruction->to) &&
                                        !has(a, a->live, instruction->a);
        step_back(a, at);
        if (may_wait(a, function, at))
            status = list_set(a, a->live, true, varying, &program->sites[at].live);
    }
    for (size_t i = 0; function->types[i] != '\0'; i++)
        mark(a, a->live, function->parameters[i], false);
    function->carries = overlap(a, a->live, a->written);
    function->bottomless =
        number > 0 && has(a, a->live, program->signatures[function->signature].slot);
    function->cycles = function->cycles && function->bottomless;
    if (status == ODDS_OK)
        status = list_set(a, a->live, true, NULL, &function->reads);
    return status == ODDS_OK ? list_set(a, a->live, false, a->assigned, &function->inherits)
                             : status;
}

/* Whether a run can get from the start of a function to a result without calling one whose
 * signature is marked. Only the ends of loops jump back, and nothing new is reached that way. */
static bool has_base_case(const analysis *a, const odds_function *function, const word *marked)
{
    uint32_t *reached = a->set_at;
    memset(reached + function->start, 0, (function->end - function->start) * sizeof *reached);
    reached[function->start] = true;
    for (uint32_t at = function->start; at < function->end; at++) {
        const odds_instruction *instruction = &a->program->code[at];
        if (!reached[at] || (instruction->code == ODDS_OP_CALL &&
                             has(a, marked, a->program->signatures[instruction->detail].slot)))
            continue;
        if (instruction->code == ODDS_OP_RESULT || instruction->code == ODDS_OP_END)
            return true;
        if (jumps(instruction))
            reached[instruction->detail] = true;
        if (instruction->code != ODDS_OP_JUMP)
            reached[at + 1] = true;
    }
    return false;
}

/* At first every function that may call itself is taken to be bottomless. Those that have a way
 * out are then cleared, until no more are. */
static odds_status find_bottomless(analysis *a)
{
    odds_program *program = a->program;
    odds_status status = ODDS_OK;
    for (bool changed = true; changed && status == ODDS_OK;) {
        changed = false;
        memset(a->live, 0, a->words * sizeof(word));
        for (int wanted = 1; wanted >= 0; wanted--)
            for (size_t i = 1; i < program->function_count; i++)
                if (program->functions[i].bottomless == wanted)
                    mark(a, a->live, program->signatures[program->functions[i].signature].slot,
                         wanted);
        for (size_t i = 1; i < program->function_count; i++) {
            odds_function *function = &program->functions[i];
            if (function->bottomless && has_base_case(a, function, a->live)) {
                function->bottomless = false;
                changed = true;
            }
        }
        status = odds_ctx_spend(a->ctx, 5 * program->code_count);
    }
    return status;
}

static odds_status prepare(analysis *a, odds_arena *space)
{
    const odds_program *program = a->program;
    a->set_at = odds_arena_new(a->ctx, space, program->code_count + 3 * program->slot_count,
                               sizeof *a->set_at);
    if (a->set_at == NULL)
        return ODDS_ERR_MEMORY;
    a->bit_of = a->set_at + program->code_count;
    a->slot_of = a->bit_of + program->slot_count;
    a->list = a->slot_of + program->slot_count;
    uint32_t bits = 0, count = 0;
    for (uint32_t slot = 0; slot < program->slot_count; slot++) {
        odds_slot_kind kind = program->slots[slot].kind;
        a->bit_of[slot] =
            kind == ODDS_SLOT_VARIABLE || kind == ODDS_SLOT_SCRATCH ? bits : ODDS_NONE;
        if (a->bit_of[slot] != ODDS_NONE)
            a->slot_of[bits++] = slot;
    }
    memset(a->set_at, 0xFF, program->code_count * sizeof *a->set_at);
    for (uint32_t at = 0; at < program->code_count; at++)
        if (jumps(&program->code[at]))
            a->set_at[program->code[at].detail] = count++;
    a->words = (bits + WORD_BITS - 1) / WORD_BITS;
    a->sets = odds_arena_new(a->ctx, space, count + program->signature_count + 4,
                             a->words * sizeof(word));
    if (a->sets == NULL)
        return ODDS_ERR_MEMORY;
    a->of_signatures = a->sets + count * a->words;
    a->live = a->of_signatures + program->signature_count * a->words;
    a->written = a->live + a->words;
    a->assigned = a->written + a->words;
    a->rolled = a->assigned + a->words;
    return ODDS_OK;
}

odds_status odds_program_analyse(odds_ctx *ctx, odds_arena *arena, odds_program *program)
{
    odds_arena space = {0};
    analysis a = {.ctx = ctx, .arena = arena, .program = program, .changed = true};
    odds_status status = prepare(&a, &space);
    /* Turning about each time settles a long line of calls at once, whichever way it is written. */
    for (bool back = false; status == ODDS_OK && a.changed; back = !back) {
        a.changed = false;
        for (uint32_t i = 0; i < program->function_count; i++)
            scan(&a, back ? (uint32_t)program->function_count - 1 - i : i);
        status = odds_ctx_spend(ctx, program->code_count * (10 + a.words));
    }
    for (uint32_t number = 1; number < program->function_count && status == ODDS_OK; number++) {
        find_writes(&a, number);
        unite(&a, a.assigned, a.written);
    }
    if (status == ODDS_OK)
        status = list_set(&a, a.assigned, false, NULL, &program->assigned);
    for (uint32_t number = 0; number < program->function_count && status == ODDS_OK; number++)
        status = describe(&a, number);
    if (status == ODDS_OK)
        status = find_bottomless(&a);
    odds_arena_free(ctx, &space);
    return status;
}

/* Following symbols through a program, to find those that nothing reads or nothing makes.
 *
 * Adding, rolling and passing a value carry its symbols along, and each keeps to itself: the hits
 * of a sum depend only on the hits of its terms. Picking a part reads that symbol, and anything
 * else reads them all. A symbol that is never read is then compiled as 0, so that dice which differ
 * only in it are alike.
 *
 * An explosion multiplies its outcomes by the amounts of every symbol. So it drops those that only
 * tell which dice to roll again, unless what it gives may be rolled again in turn. One more bit of
 * each set says that a value may come from an explosion.
 *
 * A variable may hold whatever any assignment gives it, wherever that stands. */
#include "compile/mistake.h"
#include "compile/origins.h"
#include "compile/symbol_names.h"
#include "dist/symbols.h"

#include <string.h>
#include <strings.h>

typedef uint64_t word;
#define WORD_BITS 64
/* In a set of symbols, the bit of the plain number says that the value may be dice. */
#define MAY_BE_DICE ((word)1 << ODDS_PLAIN_PART)

typedef struct flow {
    odds_program *program;
    size_t words;        /* In a set. */
    word *of_slots;      /* A set for each slot... */
    word *of_signatures; /* ...and two for each signature: its results and its arguments. */
    word *read, *made, *value;
    word *named;   /* As for odds_symbol_use. */
    word compared; /* The first symbols, if = tests for them: those are names, and not amounts. */
    word read_otherwise;      /* The first symbols, if they are read but to roll dice again. */
    uint32_t first_explosion; /* No instruction up to this one runs after an explosion. */
    bool rolls_exploded_again;
    bool chooses_by_whole; /* Some choice names no symbol to go by. */
    bool changed;
} flow;

static word *set_of(const flow *f, uint32_t slot)
{
    return f->of_slots + slot * f->words;
}

static bool has(const word *set, size_t symbol)
{
    return set[symbol / WORD_BITS] >> symbol % WORD_BITS & 1;
}

static void add(const flow *f, word *set, int64_t code)
{
    size_t symbol = odds_program_symbol(f->program, code);
    set[symbol / WORD_BITS] |= (word)(symbol > 0) << symbol % WORD_BITS;
}

static bool unite(const flow *f, word *set, const word *more)
{
    word added = 0;
    for (size_t i = 0; i < f->words; i++) {
        added |= more[i] & ~set[i];
        set[i] |= more[i];
    }
    return added != 0;
}

static bool has_symbols(const flow *f, uint32_t slot)
{
    word any = set_of(f, slot)[0] & ~MAY_BE_DICE;
    for (size_t i = 1; i < f->words; i++)
        any |= set_of(f, slot)[i];
    return any != 0;
}

static bool is_lone_symbol(const odds_program *program, uint32_t slot)
{
    return program->slots[slot].kind == ODDS_SLOT_NUMBER &&
           odds_program_symbol(program, program->slots[slot].number) > 0;
}

/* Whether the call at `at` counts lone symbols that are written out, and so reads only those. */
static bool counts_symbols(const odds_program *program, uint32_t at)
{
    if (!odds_origin_calls(program, at, "count"))
        return false;
    uint32_t values = program->sites[at].list[0].slot;
    if (program->slots[values].kind != ODDS_SLOT_FIXED)
        return is_lone_symbol(program, values);
    uint32_t maker = (uint32_t)program->slots[values].number;
    bool lone = program->code[maker].code == ODDS_OP_SEQUENCE;
    for (size_t i = 0; lone && i < program->sites[maker].list_count; i += 3)
        lone = is_lone_symbol(program, program->sites[maker].list[i].slot);
    return lone;
}

typedef enum handling {
    CARRIED, /* Its symbols pass into the instruction's value. */
    READ,    /* They do too, but each of them matters here. */
    SOUGHT,  /* They are looked for, and do not pass on. */
    TESTED,  /* They all matter, and do not pass on. */
    PICKED,  /* Only those that are sought matter. */
} handling;

static bool is_written_out(const flow *f, uint32_t slot)
{
    return odds_slot_is_fixed(&f->program->slots[slot]) && !(set_of(f, slot)[0] & MAY_BE_DICE);
}

static handling in_operator(const flow *f, const odds_instruction *instruction, size_t index)
{
    uint32_t own = index == 0 ? instruction->a : instruction->b;
    uint32_t other = index == 0 ? instruction->b : instruction->a;
    switch (instruction->detail) {
    case ODDS_ADD:
    case ODDS_SUBTRACT:
        return CARRIED;
    case ODDS_MULTIPLY:
        return has_symbols(f, other) ? READ : CARRIED;
    case ODDS_PART:
        return index == 0 ? PICKED : SOUGHT;
    case ODDS_EQUAL:
    case ODDS_UNEQUAL:
        return is_written_out(f, own) && !is_written_out(f, other) ? SOUGHT : TESTED;
    default:
        return TESTED;
    }
}

static handling in_library(const odds_program *program, uint32_t at, size_t argument)
{
    if (odds_origin_calls(program, at, "count"))
        return argument == 0 ? SOUGHT : counts_symbols(program, at) ? PICKED : TESTED;
    if (odds_origin_calls(program, at, "_ contains"))
        return argument == 1 ? SOUGHT : TESTED;
    unsigned again = odds_program_again(program, at);
    if (again != 0 || odds_origin_calls(program, at, "_ without"))
        return argument == odds_again_dice(again) + 1 ? SOUGHT : READ;
    bool carries = odds_origin_calls(program, at, "pool") ||
                   odds_origin_calls(program, at, "total") ||
                   (odds_origin_calls(program, at, "draw") && argument == 1);
    return carries ? CARRIED : READ;
}

static handling handling_of(const flow *f, uint32_t at, size_t index, uint32_t slot)
{
    const odds_instruction *instruction = &f->program->code[at];
    switch (instruction->code) {
    case ODDS_OP_MOVE:
    case ODDS_OP_NEGATE:
    case ODDS_OP_ROLL:
    case ODDS_OP_DECK:
    case ODDS_OP_WITHOUT:
        return CARRIED;
    case ODDS_OP_RESULT:
        return f->chooses_by_whole ? READ : CARRIED;
    case ODDS_OP_BINARY:
        return in_operator(f, instruction, index);
    case ODDS_OP_DICE:
        return index == 1 ? CARRIED : READ;
    case ODDS_OP_SEQUENCE:
        /* A die in a sequence lists its different outcomes, which any symbol may tell apart. */
        return (index - 2) % 3 == 0 && !(set_of(f, slot)[0] & MAY_BE_DICE) ? CARRIED : READ;
    case ODDS_OP_CALL:
        return odds_origin_calls(f->program, at, "") ? in_library(f->program, at, index - 2)
                                                     : CARRIED;
    case ODDS_OP_LENGTH:
    case ODDS_OP_OUTPUT:
        return TESTED;
    case ODDS_OP_CHOOSE:
        return index == 1 ? SOUGHT : READ;
    case ODDS_OP_AGAIN:
        return index == 3 ? SOUGHT : READ;
    default:
        return READ;
    }
}

static bool explodes(const odds_program *program, uint32_t at)
{
    return odds_program_again(program, at) & ODDS_AGAIN_EXPLODES;
}

static bool runs_once(const odds_program *program, uint32_t at)
{
    return program->sites[at].function == 0 && program->sites[at].loop == ODDS_NONE;
}

static void note_reading(flow *f, uint32_t at, uint32_t slot)
{
    const odds_program *program = f->program;
    odds_code code = program->code[at].code;
    unite(f, f->read, set_of(f, slot));
    if (odds_program_again(program, at) == 0 && code != ODDS_OP_MARK && code != ODDS_OP_UNMARK)
        f->read_otherwise |= set_of(f, slot)[0];
    if (odds_program_again(program, at) != 0 && has(set_of(f, slot), program->symbol_count + 1) &&
        (at > f->first_explosion || !runs_once(program, at)))
        f->rolls_exploded_again = true;
}

/* Gathers in f->value the symbols of what the instruction gives. */
static void take_operands(flow *f, uint32_t at)
{
    const odds_program *program = f->program;
    odds_code code = program->code[at].code;
    memset(f->value, 0, f->words * sizeof(word));
    for (size_t i = 0; i < 2 + program->sites[at].list_count; i++) {
        uint32_t slot = odds_operand_of(program, at, i).slot;
        if (slot == ODDS_NONE)
            continue;
        handling how = handling_of(f, at, i, slot);
        if (how != CARRIED && how != PICKED)
            note_reading(f, at, slot);
        if (how == SOUGHT && odds_program_again(program, at) == 0)
            unite(f, f->named, set_of(f, slot));
        if (how == CARRIED || how == READ)
            unite(f, f->value, set_of(f, slot));
        f->value[0] |= set_of(f, slot)[0] & MAY_BE_DICE;
        if (code == ODDS_OP_BINARY && odds_operator_compares(program->code[at].detail))
            f->compared |= set_of(f, slot)[0];
        /* What a fixed expression carries is made only if the whole expression is. */
        bool passes_on = program->code[at].once && (how == CARRIED || how == READ);
        if (how != SOUGHT && !passes_on)
            unite(f, f->made, set_of(f, slot));
    }
    if (code == ODDS_OP_SEQUENCE || code == ODDS_OP_ROLL)
        f->value[0] &= ~MAY_BE_DICE;
    else if (code != ODDS_OP_MOVE && code != ODDS_OP_BINARY && code != ODDS_OP_NEGATE)
        f->value[0] |= MAY_BE_DICE;
}

static void pass_to(flow *f, word *set, const word *value)
{
    f->changed = unite(f, set, value) || f->changed;
}

static void follow(flow *f, uint32_t at, const odds_function *owner)
{
    const odds_program *program = f->program;
    const odds_instruction *instruction = &program->code[at];
    take_operands(f, at);
    if (instruction->code == ODDS_OP_RESULT)
        pass_to(f, f->of_signatures + 2 * f->words * owner->signature, f->value);
    if (instruction->code == ODDS_OP_CALL) {
        word *results = f->of_signatures + 2 * f->words * instruction->detail;
        for (size_t i = 0; i < program->sites[at].list_count; i++)
            pass_to(f, results + f->words, set_of(f, program->sites[at].list[i].slot));
        if (!odds_origin_calls(program, at, ""))
            memset(f->value, 0, f->words * sizeof(word));
        unite(f, f->value, results);
        f->value[0] |= MAY_BE_DICE;
    }
    size_t exploded = program->symbol_count + 1;
    if (explodes(program, at))
        f->value[exploded / WORD_BITS] |= (word)1 << exploded % WORD_BITS;
    if (instruction->to == ODDS_NONE)
        return;
    if (program->slots[instruction->to].kind == ODDS_SLOT_SCRATCH)
        memcpy(set_of(f, instruction->to), f->value, f->words * sizeof(word));
    else
        pass_to(f, set_of(f, instruction->to), f->value);
}

static void follow_all(flow *f)
{
    const odds_program *program = f->program;
    const odds_function *owner = program->functions, *next = owner + 1;
    for (uint32_t at = 0; at < program->code_count; at++) {
        if (next < program->functions + program->function_count && at == next->start) {
            owner = next++;
            for (size_t i = 0; owner->types[i] != '\0'; i++)
                if (owner->parameters[i] != ODDS_NONE)
                    pass_to(f, set_of(f, owner->parameters[i]),
                            f->of_signatures + f->words * (2 * owner->signature + 1));
        }
        follow(f, at, owner);
    }
}

static void seed(flow *f, uint32_t slot)
{
    const odds_slot *constant = &f->program->slots[slot];
    if (constant->kind == ODDS_SLOT_NUMBER)
        add(f, set_of(f, slot), constant->number);
    if (constant->kind != ODDS_SLOT_INPUT)
        return;
    const odds_input *input = &f->program->inputs[constant->number];
    set_of(f, slot)[0] = input->kind == ODDS_KIND_DICE ? MAY_BE_DICE : 0;
    const int64_t *choice = constant->choices;
    for (const char *line = input->choices; choice != NULL && line != NULL && *line != '\0';) {
        add(f, set_of(f, slot), *choice++);
        line = strchr(line, '\n') != NULL ? strchr(line, '\n') + 1 : NULL;
    }
    /* The values of an input are not constants of the program, so they cannot become 0. */
    unite(f, f->read, set_of(f, slot));
    unite(f, f->named, set_of(f, slot));
    f->read_otherwise |= set_of(f, slot)[0];
}

static odds_span first_mention(const odds_program *program, size_t symbol)
{
    for (uint32_t at = 0; at < program->code_count; at++) {
        for (size_t i = 0; i < 2 + program->sites[at].list_count; i++) {
            odds_operand operand = odds_operand_of(program, at, i);
            if (odds_mentions_symbol(program, operand, symbol))
                return operand.span;
        }
    }
    return (odds_span){0};
}

static odds_status refuse_unmade(odds_ctx *ctx, const flow *f, size_t unmade)
{
    const odds_program *program = f->program;
    const char *const *names = program->symbol_names;
    odds_nearest nearest = {.typed = names[unmade]};
    odds_text known = {0};
    odds_status status = ODDS_OK;
    for (size_t symbol = 1; symbol <= program->symbol_count && status == ODDS_OK; symbol++) {
        if (!has(f->made, symbol) || program->symbol_labels[symbol] != ODDS_NONE)
            continue;
        odds_nearest_offer(&nearest, names[symbol]);
        status =
            odds_text_format(ctx, &known, "%s\"%s\"", known.length > 0 ? ", " : "", names[symbol]);
    }
    odds_span span = first_mention(program, unmade);
    if (status == ODDS_OK)
        status = ODDS_MISTAKE(ctx, &program->source, span, NULL,
                              "nothing in this program has the symbol \"%s\"", names[unmade]);
    bool picks = program->source.text[span.start] == '.';
    if (status == ODDS_ERR_INPUT &&
        (strcasecmp(names[unmade], "yes") == 0 || strcasecmp(names[unmade], "no") == 0))
        odds_ctx_hint(ctx, ODDS_YES_OR_NO_HINT);
    else if (status == ODDS_ERR_INPUT && nearest.best != NULL)
        odds_mistake_fix(ctx, &program->source, span, "use the nearest symbol that it has",
                         !picks                              ? "\"%s\""
                         : odds_symbol_is_word(nearest.best) ? ".%s"
                                                             : ".\"%s\"",
                         nearest.best);
    else if (status == ODDS_ERR_INPUT && known.length > 0)
        odds_ctx_hint(ctx, "its symbols are %s", known.bytes);
    else if (status == ODDS_ERR_INPUT)
        odds_ctx_hint(ctx, "put it on a die, as in d{\"%s\", 0}", names[unmade]);
    odds_text_free(ctx, &known);
    return status;
}

static odds_status check_names(odds_ctx *ctx, const flow *f)
{
    odds_symbol_use uses[ODDS_MAX_SYMBOLS + 1] = {0};
    for (size_t symbol = 1; symbol <= f->program->symbol_count; symbol++)
        uses[symbol] = (odds_symbol_use){has(f->made, symbol), has(f->named, symbol)};
    return odds_symbol_names_check(ctx, f->program, uses);
}

odds_status odds_program_follow_symbols(odds_ctx *ctx, odds_program *program)
{
    if (program->symbol_count == 0)
        return ODDS_OK;
    flow f = {
        .program = program, .words = (program->symbol_count + 1) / WORD_BITS + 1, .changed = true};
    size_t set_count = program->slot_count + 2 * program->signature_count + 4;
    if ((f.of_slots = odds_memory_new(ctx, set_count, f.words * sizeof(word))) == NULL)
        return ODDS_ERR_MEMORY;
    f.of_signatures = f.of_slots + program->slot_count * f.words;
    f.read = f.of_signatures + 2 * program->signature_count * f.words;
    f.made = f.read + f.words;
    f.value = f.made + f.words;
    f.named = f.value + f.words;
    for (size_t goal = 0; goal < program->goal_count; goal++)
        f.chooses_by_whole = f.chooses_by_whole || program->goals[goal] == ODDS_NONE;
    for (uint32_t slot = 0; slot < program->slot_count; slot++)
        seed(&f, slot);
    f.first_explosion = ODDS_NONE;
    for (uint32_t at = 0; at < program->code_count; at++)
        if (explodes(program, at) && (at < f.first_explosion || !runs_once(program, at)))
            f.first_explosion = runs_once(program, at) ? at : 0;
    odds_status status = ODDS_OK;
    while (f.changed && status == ODDS_OK) {
        f.changed = false;
        follow_all(&f);
        status = odds_ctx_spend(ctx, program->code_count * (100 + 4 * f.words));
    }
    if (status == ODDS_OK)
        status = check_names(ctx, &f);
    for (size_t symbol = 1; symbol <= program->symbol_count && status == ODDS_OK; symbol++)
        if (!has(f.made, symbol) && has(f.read, symbol))
            status = refuse_unmade(ctx, &f, symbol);
    for (uint32_t slot = 0; slot < program->slot_count && !ctx->plain; slot++)
        if (is_lone_symbol(program, slot) &&
            !has(f.read, odds_program_symbol(program, program->slots[slot].number)))
            program->slots[slot].number = 0;
    for (size_t label = 0; label < program->label_count; label++)
        program->labels[label].parts &= ~f.compared;
    if (!ctx->plain && !f.rolls_exploded_again)
        program->spent_symbols = f.read[0] & ~f.read_otherwise;
    odds_memory_free(ctx, f.of_slots);
    return status;
}

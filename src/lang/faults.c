/* Mistakes that show only when a program runs, each with its likely cure. */
#include "lang/machine.h"

#include <string.h>

#define QUOTED_BYTES 120

/* For printing a stretch of the source with %.*s. */
typedef struct quote {
    int length;
    const char *text;
} quote;

static quote quote_of(const odds_machine *m, size_t start, size_t end)
{
    const char *text = m->program->source.text + start;
    return (quote){(int)odds_text_clip(text, end - start, QUOTED_BYTES), text};
}

static bool is_assigned(const odds_program *program, uint32_t slot)
{
    for (size_t at = 0; at < program->code_count; at++)
        if (program->code[at].to == slot)
            return true;
    return false;
}

void odds_fault_unset(odds_machine *m, odds_operand variable)
{
    const odds_program *program = m->program;
    const char *name = program->slots[variable.slot].name;
    odds_nearest nearest = {.typed = name};
    for (size_t slot = 0; slot < program->slot_count; slot++)
        if (program->slots[slot].name != NULL && m->slots[slot].kind != ODDS_UNSET)
            odds_nearest_offer(&nearest, program->slots[slot].name);
    char next = program->source.text[variable.span.start + variable.span.length];

    odds_ctx_record(m->ctx, "%s has no value here", name);
    if (is_assigned(program, variable.slot))
        odds_ctx_hint(m->ctx, "give it one before this point; what a function assigns is gone once "
                              "the function ends");
    else if (nearest.best != NULL)
        odds_ctx_hint(m->ctx, "did you mean %s?", nearest.best);
    else if (next >= 'a' && next <= 'z' && next != 'd')
        odds_ctx_hint(m->ctx,
                      "capitals make a variable; write a function's words in small letters");
    else if (strcmp(name, "D") == 0 || strcmp(name, "X") == 0)
        odds_ctx_hint(m->ctx, "write a small d for dice and * to multiply, or give %s a value",
                      name);
    else
        odds_ctx_hint(m->ctx, "give it a value first, as in %s: 3", name);
    odds_ctx_locate(m->ctx, &program->source, variable.span);
}

static bool within(odds_span inner, odds_span outer)
{
    return inner.start >= outer.start && inner.start + inner.length <= outer.start + outer.length;
}

/* The part of a condition to roll: a variable that holds a die, or else its first dice or call. */
static odds_operand die_in(const odds_machine *m, uint32_t at)
{
    const odds_program *program = m->program;
    odds_span condition = program->sites[at].span;
    odds_operand found = {ODDS_NONE, condition};
    for (uint32_t i = at + 1; i-- > 0 && within(program->sites[i].span, condition);) {
        const odds_instruction *instruction = &program->code[i];
        const odds_site *site = &program->sites[i];
        odds_operand operands[] = {{instruction->a, site->a}, {instruction->b, site->b}};
        if (instruction->code == ODDS_OP_DICE || instruction->code == ODDS_OP_CALL ||
            instruction->code == ODDS_OP_AT || instruction->code == ODDS_OP_KEEP) {
            if (found.span.length == condition.length || !within(site->span, found.span))
                found.span = site->span;
            continue;
        }
        for (size_t side = 0; side < ODDS_COUNT(operands); side++)
            if (operands[side].slot != ODDS_NONE &&
                program->slots[operands[side].slot].name != NULL &&
                m->slots[operands[side].slot].kind == ODDS_DIE)
                return operands[side];
    }
    return found;
}

void odds_fault_condition(odds_machine *m, uint32_t at)
{
    odds_datum value = m->slots[m->program->code[at].a];
    odds_ctx_record(m->ctx, "'if' needs a number, but this is %s", odds_datum_noun(value));
    if (value.kind != ODDS_DIE) {
        odds_ctx_hint(m->ctx, "test its length (#S > 0), or count in it (S >= 5)");
        return;
    }
    odds_span whole = m->program->sites[at].span;
    odds_operand die = die_in(m, at);
    size_t end = die.span.start + die.span.length;
    const char *name = die.slot != ODDS_NONE ? m->program->slots[die.slot].name : "ROLL";
    quote rolled = quote_of(m, die.span.start, end),
          before = quote_of(m, whole.start, die.span.start);
    quote after = quote_of(m, end, whole.start + whole.length);
    odds_ctx_hint(m->ctx,
                  "a die has not fallen yet, so roll it first and test the number:\n"
                  "    roll %s: %.*s\n"
                  "    if %.*s%s%.*s { ... }",
                  name, rolled.length, rolled.text, before.length, before.text, name, after.length,
                  after.text);
}

/* A function of the user's or else of the library, or NULL past the last. */
static const odds_function *any_function(const odds_program *program, size_t index)
{
    return index + 1 < program->function_count
               ? &program->functions[index + 1]
               : odds_library_function(index + 1 - program->function_count);
}

static const odds_function *nearest_function(const odds_program *program, const char *name)
{
    odds_nearest nearest = {.typed = name};
    const odds_function *function = NULL, *best = NULL, *namesake = NULL;
    size_t first_word = strcspn(name, " ");
    for (size_t i = 0; (function = any_function(program, i)) != NULL; i++) {
        odds_nearest_offer(&nearest, function->name);
        if (nearest.best == function->name)
            best = function;
        if (namesake == NULL && name[0] != '_' && strncmp(function->name, name, first_word) == 0)
            namesake = function;
    }
    return best != NULL ? best : namesake;
}

void odds_fault_unknown_function(odds_machine *m, uint32_t at)
{
    const odds_program *program = m->program;
    const char *name = program->signatures[program->code[at].detail].name;
    odds_span span = program->sites[at].span;
    quote inside = quote_of(m, span.start + 1, span.start + span.length - 1);
    const odds_function *nearest = nearest_function(program, name);
    odds_ctx_record(m->ctx, "there is no function [%.*s]", inside.length, inside.text);
    if (nearest != NULL && strcmp(nearest->name, name) == 0)
        odds_ctx_hint(m->ctx, "it is defined further on; move the definition above this call");
    else if (strcmp(name, "_") == 0)
        odds_ctx_hint(m->ctx, "square brackets call a function; to group, write (%.*s)",
                      inside.length, inside.text);
    else if (strspn(name, "_ ") == strlen(name))
        odds_ctx_hint(m->ctx, "square brackets call a function; a list is written {1, 2, 3}");
    else if (strstr(name, "_ x _") != NULL)
        odds_ctx_hint(m->ctx, "write * to multiply, and ( ) to group");
    else if (nearest != NULL)
        odds_ctx_hint(m->ctx, "did you mean [%s]?", nearest->usage);
    else
        odds_ctx_hint(m->ctx, "define it first, as in function: double X:n { result: X * 2 }");
}

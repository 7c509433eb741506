#include "machine/runtime_errors.h"
#include "compile/mistake.h"
#include "compile/takings.h"

#include <ctype.h>
#include <string.h>

static bool is_assigned(const odds_program *program, uint32_t slot)
{
    for (size_t at = 0; at < program->code_count; at++)
        if (program->code[at].to == slot)
            return true;
    return false;
}

/* Whether the variable is a whole item of a list, as a face of a die is. */
static bool is_listed(const odds_program *program, uint32_t slot)
{
    for (size_t at = 0; at < program->code_count; at++) {
        const odds_site *site = &program->sites[at];
        for (size_t i = 0; program->code[at].code == ODDS_OP_SEQUENCE && i < site->list_count;
             i += 3)
            if (site->list[i].slot == slot && site->list[i + 1].slot == ODDS_NONE)
                return true;
    }
    return false;
}

odds_status odds_refuse_unset(odds_machine *m, odds_operand variable)
{
    const odds_program *program = m->program;
    const char *name = program->slots[variable.slot].name;
    /* The only variables without names that can be read unset are those of compile/fallen.c. */
    if (name == NULL)
        return ODDS_FAIL(
            m->ctx, ODDS_ERR_INPUT,
            "these dice cannot be rolled again, since their roll may have been skipped");
    odds_nearest nearest = {.typed = name};
    for (size_t slot = 0; slot < program->slot_count; slot++)
        if (program->slots[slot].name != NULL && m->slots[slot].kind != ODDS_UNSET)
            odds_nearest_offer(&nearest, program->slots[slot].name);
    unsigned char next = (unsigned char)program->source.text[odds_span_end(variable.span)];

    odds_ctx_record(m->ctx, "%s has no value here", name);
    if (is_assigned(program, variable.slot))
        odds_ctx_hint(m->ctx, "give it one before this point, whichever way each 'if' goes; what a "
                              "function assigns is gone once the function ends");
    else if (strcmp(name, "YES") == 0 || strcmp(name, "NO") == 0)
        odds_ctx_hint(m->ctx, ODDS_YES_OR_NO_HINT);
    else if (islower(next) && next != 'd')
        odds_ctx_hint(m->ctx,
                      "capitals make a variable; write a function's words in small letters");
    else if (nearest.best != NULL && variable.span.length == strlen(name))
        odds_mistake_fix(m->ctx, &program->source, variable.span,
                         "use the variable with the nearest name", "%s", nearest.best);
    else if (strcmp(name, "D") == 0 || strcmp(name, "X") == 0)
        odds_ctx_hint(m->ctx, "write a small d for dice and * to multiply, or give %s a value",
                      name);
    else if (is_listed(program, variable.slot))
        odds_ctx_hint(m->ctx, "for a symbol, write \"%s\"; for a number, first write %s: 3", name,
                      name);
    else
        odds_ctx_hint(m->ctx, "give it a value first, as in %s: 3", name);
    odds_ctx_locate(m->ctx, &program->source, variable.span);
    return ODDS_ERR_INPUT;
}

/* The first instruction of the condition that the ODDS_OP_UNLESS at `at` tests. */
static uint32_t start_of_condition(const odds_program *program, uint32_t at)
{
    odds_span whole = program->sites[at].span;
    while (at > 0 && program->sites[at - 1].span.start - whole.start < whole.length)
        at--;
    return at;
}

/* A variable of the condition that holds dice, or ODDS_NONE. *each says that its dice are read. */
static uint32_t find_unrolled(const odds_machine *m, uint32_t at, bool *each)
{
    const odds_program *program = m->program;
    uint32_t found = ODDS_NONE;
    for (uint32_t part = start_of_condition(program, at); part <= at; part++) {
        for (size_t i = 0; i < 2 + program->sites[part].list_count; i++) {
            uint32_t slot = odds_operand_of(program, part, i).slot;
            odds_taking taking = odds_taking_of(program, part, i);
            bool reads_dice = taking == ODDS_TAKES_POOL || taking == ODDS_TAKES_KEPT;
            bool reads_value = program->code[part].code == ODDS_OP_BINARY ||
                               program->code[part].code == ODDS_OP_NOT || part == at;
            if (slot == ODDS_NONE || program->slots[slot].name == NULL ||
                m->slots[slot].kind != ODDS_DIE || !(reads_dice || reads_value) ||
                (found != ODDS_NONE && found != slot))
                continue;
            found = slot;
            *each = *each || reads_dice;
        }
    }
    return found;
}

/* A variable keeps its roll for the mentions that follow, as its writer took it to. */
static void offer_to_roll(const odds_machine *m, uint32_t at, odds_rewriter *r)
{
    const odds_program *program = m->program;
    odds_span condition = program->sites[at].span;
    bool each = false;
    uint32_t variable = find_unrolled(m, at, &each);
    if (variable == ODDS_NONE) {
        odds_rewrite_edit(
            r, condition,
            odds_rewrite_roll_first(r, condition, false, odds_rewrite_text(r, condition)));
    } else {
        const char *name = program->slots[variable].name;
        odds_span reach = odds_rewrite_reach(program, at, variable);
        odds_rewrite_roll_as(r, condition, each, name, name);
        if (each)
            odds_rewrite_as_fallen(r, variable,
                                   odds_span_between(condition.start, odds_span_end(reach)), name);
        odds_rewrite_edit(r, (odds_span){odds_span_end(condition), 0}, "");
    }
    odds_rewrite_offer(r, "roll it first, and test how it fell");
}

odds_status odds_refuse_condition(odds_machine *m, uint32_t at)
{
    odds_datum value = m->slots[m->program->code[at].a];
    odds_ctx_record(m->ctx, "'if' needs a number, but this is %s%s", odds_datum_noun(value),
                    value.kind == ODDS_DIE ? " that has not fallen" : "");
    if (value.kind != ODDS_DIE) {
        odds_ctx_hint(m->ctx, "test its length (#S > 0), or count in it (S >= 5)");
        return ODDS_ERR_INPUT;
    }
    odds_arena arena = {0};
    odds_rewriter r = {.ctx = m->ctx, .arena = &arena, .program = m->program};
    offer_to_roll(m, at, &r);
    odds_arena_free(m->ctx, &arena);
    return r.status == ODDS_OK ? ODDS_ERR_INPUT : r.status;
}

#include "machine/instructions.h"
#include "compile/mistake.h"
#include "machine/dice.h"
#include "machine/faces_again.h"
#include "machine/fallen.h"
#include "machine/notation.h"
#include "machine/operators.h"
#include "machine/runtime_errors.h"
#include "machine/symbol_dice.h"

#include <inttypes.h>

odds_status odds_instruction_check(odds_machine *m, uint32_t at)
{
    const odds_instruction *instruction = &m->program->code[at];
    const odds_site *site = &m->program->sites[at];
    bool reads_b = instruction->code != ODDS_OP_LOOP && instruction->code != ODDS_OP_OUTPUT;
    odds_operand own[] = {{instruction->a, site->a},
                          {reads_b ? instruction->b : ODDS_NONE, site->b}};
    for (size_t i = 0; i < ODDS_COUNT(own) + site->list_count; i++) {
        odds_operand operand = i < ODDS_COUNT(own) ? own[i] : site->list[i - ODDS_COUNT(own)];
        if (operand.slot != ODDS_NONE && m->slots[operand.slot].kind == ODDS_UNSET)
            return odds_refuse_unset(m, operand);
    }
    if (m->ctx->symbols == NULL)
        return ODDS_OK;
    odds_status status = odds_symbols_check_operands(m, at);
    return status == ODDS_OK ? odds_faces_check_call(m, at) : status;
}

static odds_status start_loop(odds_machine *m, const odds_instruction *instruction, odds_datum *out)
{
    odds_datum items = m->slots[instruction->a];
    if (items.kind != ODDS_SEQUENCE) {
        odds_ctx_record(m->ctx, "'loop' needs a sequence, but this is %s", odds_datum_noun(items));
        const odds_source *source = &m->program->source;
        odds_span span = m->program->sites[instruction - m->program->code].a;
        if (items.kind == ODDS_DIE)
            odds_mistake_fix(m->ctx, source, span, "visit each outcome once", "{%.*s}",
                             ODDS_SPAN_TEXT(source, span));
        else
            odds_mistake_fix(m->ctx, source, span, "count up to it", "{1..%.*s}",
                             ODDS_SPAN_TEXT(source, span));
        return ODDS_ERR_INPUT;
    }
    odds_datum_put(m->ctx, &m->slots[instruction->b], odds_number(0));
    *out = odds_datum_copy(items);
    return ODDS_OK;
}

static odds_status check_setting(odds_machine *m, odds_datum value, odds_datum *out)
{
    if (value.kind == ODDS_NUMBER && value.number >= 1) {
        *out = value;
        return ODDS_OK;
    }
    if (value.kind != ODDS_NUMBER)
        odds_ctx_record(m->ctx, "a depth is a number, but this is %s", odds_datum_noun(value));
    else
        odds_ctx_record(m->ctx, "a depth is at least 1, but this is %" PRId64, value.number);
    odds_ctx_hint(m->ctx, "it is the most times that a die explodes, or that calls nest");
    return ODDS_ERR_INPUT;
}

odds_status odds_instruction_apply(odds_machine *m, uint32_t at, odds_datum *out)
{
    const odds_instruction *instruction = &m->program->code[at];
    odds_datum a = instruction->a != ODDS_NONE ? m->slots[instruction->a] : (odds_datum){0};
    odds_datum b = instruction->b != ODDS_NONE ? m->slots[instruction->b] : (odds_datum){0};
    switch (instruction->code) {
    case ODDS_OP_BINARY:
        return odds_apply_binary(m, instruction->detail, a, b, out);
    case ODDS_OP_NEGATE:
        return odds_apply_negate(m, a, out);
    case ODDS_OP_NOT:
        return odds_apply_not(m, a, out);
    case ODDS_OP_LENGTH:
        *out = odds_number(odds_datum_length(a));
        return ODDS_OK;
    case ODDS_OP_DICE:
        return odds_dice_roll(m, a, b, out);
    case ODDS_OP_AT:
        return odds_apply_at(m, a, b, out);
    case ODDS_OP_MODIFY:
        return odds_notation_modify(m, &m->program->sites[at], a, b, out);
    case ODDS_OP_GROUP:
        return odds_notation_group(m, &m->program->sites[at], out);
    case ODDS_OP_SEQUENCE:
        return odds_make_sequence(m, &m->program->sites[at], out);
    case ODDS_OP_DECK:
        return odds_deck_check(m->ctx, a);
    case ODDS_OP_WITHOUT:
        return odds_sequence_without(m->ctx, a, b, out);
    case ODDS_OP_MARK:
        return odds_fallen_mark(m, a, out);
    case ODDS_OP_UNMARK:
        return odds_fallen_unmark(m, a, out);
    case ODDS_OP_AGAIN:
        return odds_fallen_again(m, at, out);
    case ODDS_OP_SET:
        return check_setting(m, a, out);
    case ODDS_OP_LOOP:
        return start_loop(m, instruction, out);
    case ODDS_OP_UNLESS:
        return odds_refuse_condition(m, at);
    default:
        *out = odds_datum_copy(a);
        return ODDS_OK;
    }
}

/* The inner loop of the interpreter: the common instructions, on whole numbers. */
#include "dist/symbols.h"
#include "machine/fallen.h"
#include "machine/operators.h"
#include "machine/roll_classes.h"
#include "machine/run/frame.h"

#define INSTRUCTION_STEPS 4
/* How many short instructions an operation on sequences or dice counts for. */
#define GENERAL_WORK 5
/* Counting in a sequence no longer than this is too quick to be worth charging for. */
#define FEW_ITEMS 100
#define TURNS_PER_JUDGEMENT 64

static inline bool quick_binary(odds_machine *m, odds_operator op, const odds_datum *a,
                                const odds_datum *b, int64_t *value)
{
    if (b->kind != ODDS_NUMBER)
        return false;
    if (a->kind == ODDS_NUMBER && op == ODDS_PART) {
        *value = odds_symbols_part(m->ctx, a->number, odds_lone_symbol(b->number));
        return true;
    }
    if (a->kind == ODDS_NUMBER)
        return odds_operator_try(op, a->number, b->number, value);
    if (a->kind != ODDS_SEQUENCE || !odds_operator_compares(op) || a->sequence->count > FEW_ITEMS ||
        (m->ctx->symbols != NULL && op > ODDS_UNEQUAL &&
         (b->number >= ODDS_FIRST_CODE || odds_sequence_has_symbols(m->ctx, a->sequence))))
        return false;
    m->work += GENERAL_WORK;
    *value = odds_sequence_count(a->sequence, op, b->number);
    return true;
}

static inline bool quick_at(const odds_datum *place, const odds_datum *in, int64_t *value)
{
    if (place->kind != ODDS_NUMBER || in->kind != ODDS_SEQUENCE)
        return false;
    if (place->number >= 1 && (uint64_t)place->number <= in->sequence->count)
        *value = odds_sequence_item(in->sequence, (size_t)place->number - 1);
    return true;
}

/* [highest of A and B] or its like, on numbers and within the depth. */
static inline bool quick_call(odds_machine *m, uint32_t at, int64_t *value)
{
    const odds_signature *signature = &m->program->signatures[m->program->code[at].detail];
    odds_operator op = signature->native != NULL ? signature->native->picks : ODDS_ADD;
    if ((op != ODDS_HIGHER && op != ODDS_LOWER) || m->slots[signature->slot].kind != ODDS_UNSET)
        return false;
    const odds_operand *list = m->program->sites[at].list;
    const odds_datum *a = &m->slots[list[0].slot], *b = &m->slots[list[1].slot];
    int64_t level = !odds_machine_unlimited(m), depth = m->depth + level;
    if (a->kind != ODDS_NUMBER || b->kind != ODDS_NUMBER || m->ctx->plain ||
        (level > 0 && depth > m->slots[ODDS_SLOT_MAX_DEPTH].number))
        return false;
    m->deepest = depth > m->deepest ? depth : m->deepest;
    m->work += GENERAL_WORK;
    return odds_operator_try(op, a->number, b->number, value);
}

/* The card has just fallen from the deck, so both have values of the right kinds. */
static inline odds_status take_card(odds_machine *m, const odds_instruction *instruction)
{
    odds_datum rest = {0};
    odds_status status =
        odds_sequence_without(m->ctx, m->slots[instruction->a], m->slots[instruction->b], &rest);
    if (status == ODDS_OK)
        odds_datum_put(m->ctx, &m->slots[instruction->to], rest);
    m->work += GENERAL_WORK;
    return status;
}

/* Starts the next turn of the loop at *at, or leaves it. */
static inline odds_status turn_loop(odds_machine *m, uint32_t *at, odds_pace *pace)
{
    uint32_t here = *at;
    const odds_instruction *instruction = &m->program->code[here];
    const odds_sequence *items = m->slots[instruction->a].sequence;
    size_t next = (size_t)m->slots[instruction->b].number++;
    *at = next < items->count ? here + 1 : instruction->detail;
    if (next == items->count)
        return ODDS_OK;
    odds_datum_put(m->ctx, &m->slots[instruction->to],
                   odds_number(odds_sequence_item(items, next)));
    uint64_t body = instruction->detail - here;
    m->work += body;
    odds_status status = odds_ctx_spend(m->ctx, body * INSTRUCTION_STEPS);
    if (status == ODDS_OK && ++pace->turns % TURNS_PER_JUDGEMENT == 0)
        status = odds_pace_judge(m, here, pace);
    return status;
}

odds_status odds_execute(odds_machine *m, odds_frame *frame)
{
    const odds_instruction *code = m->program->code;
    odds_datum *slots = m->slots;
    odds_status status = ODDS_OK;
    uint32_t here = frame->at;
    while (status == ODDS_OK) {
        const odds_instruction *instruction = &code[here];
        int64_t value = 0;
        bool quick = false; /* It is a common one, and has given `value`. */
        if (instruction->once && slots[instruction->to].kind != ODDS_UNSET) {
            here++;
            continue;
        }
        switch (instruction->code) {
        case ODDS_OP_JUMP:
            here = instruction->detail;
            continue;
        case ODDS_OP_NEXT:
            if (slots[instruction->a].kind != ODDS_SEQUENCE)
                break;
            status = turn_loop(m, &here, &frame->pace);
            continue;
        case ODDS_OP_UNLESS:
            if (slots[instruction->a].kind != ODDS_NUMBER)
                break;
            here = slots[instruction->a].number != 0 ? here + 1 : instruction->detail;
            continue;
        case ODDS_OP_DECK:
            if (slots[instruction->a].kind != ODDS_SEQUENCE ||
                slots[instruction->a].sequence->count == 0)
                break;
            here++;
            continue;
        case ODDS_OP_WITHOUT:
            status = take_card(m, instruction);
            here += status == ODDS_OK;
            continue;
        case ODDS_OP_MOVE:
            quick = slots[instruction->a].kind == ODDS_NUMBER;
            value = slots[instruction->a].number;
            break;
        case ODDS_OP_BINARY:
            quick = quick_binary(m, instruction->detail, &slots[instruction->a],
                                 &slots[instruction->b], &value);
            break;
        case ODDS_OP_AT:
            quick = quick_at(&slots[instruction->a], &slots[instruction->b], &value);
            break;
        case ODDS_OP_CALL:
            quick = quick_call(m, here, &value);
            break;
        default:
            break;
        }
        if (!quick)
            break;
        odds_datum_put(m->ctx, &slots[instruction->to], odds_number(value));
        here++;
    }
    frame->at = here;
    return status;
}

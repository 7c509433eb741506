#include "machine/symbol_dice.h"
#include "compile/mistake.h"
#include "machine/dice.h"

#include <string.h>

/* A sum of more terms than this is worked out, so that a long loop does not keep them all. */
#define MAX_TERMS_APART 200
/* An error offers this many parts as fixes. */
#define MAX_FIXES 4

static bool gives_a_number(const odds_node *node)
{
    return node->kind == ODDS_NODE_COUNT || node->kind == ODDS_NODE_CUSTOM ||
           (node->kind == ODDS_NODE_COMBINE && node->op > ODDS_MULTIPLY);
}

/* Whether any of the values has symbols. Unless `shown` is NULL, marks in it which. */
static bool find_in_values(const odds_ctx *ctx, const int64_t *values, size_t count, bool *shown)
{
    bool any = false;
    for (size_t i = count; i-- > 0 && (shown != NULL || !any);) {
        if (!odds_has_symbols(ctx, values[i]))
            continue;
        any = true;
        for (size_t symbol = 1; shown != NULL && symbol < odds_symbols_width(ctx); symbol++)
            shown[symbol] = shown[symbol] || odds_symbols_part(ctx, values[i], symbol) != 0;
    }
    return any;
}

static bool find_in_dice(const odds_ctx *ctx, const odds_node *node, bool *shown)
{
    if (node == NULL || gives_a_number(node))
        return false;
    if (node->kind == ODDS_NODE_DIE) {
        const odds_dist *die = atomic_load(&node->exact);
        return odds_dist_has_symbols(ctx, die) &&
               find_in_values(ctx, die->values, die->count, shown);
    }
    bool first = find_in_dice(ctx, node->a, shown);
    return find_in_dice(ctx, node->b, shown) || first;
}

static bool find_symbols(const odds_ctx *ctx, odds_datum datum, bool *shown)
{
    if (ctx->symbols != NULL && datum.kind == ODDS_DIE)
        return find_in_dice(ctx, datum.die, shown);
    if (datum.kind != ODDS_NUMBER &&
        (datum.kind != ODDS_SEQUENCE || !odds_sequence_has_symbols(ctx, datum.sequence)))
        return false;
    size_t count = 0;
    const int64_t *items = odds_datum_items(&datum, &count);
    return find_in_values(ctx, items, count, shown);
}

bool odds_datum_has_symbols(const odds_ctx *ctx, odds_datum datum)
{
    return find_symbols(ctx, datum, NULL);
}

/* Whether every die of a pool has been worked out, and has outcomes. */
static bool is_known(const odds_node *dice)
{
    if (dice->kind == ODDS_NODE_DIE)
        return !odds_die_is_empty(dice);
    return odds_node_is_pool(dice) && is_known(dice->a) && (dice->b == NULL || is_known(dice->b));
}

static bool may_join(odds_datum term)
{
    return term.kind == ODDS_NUMBER ||
           (term.kind == ODDS_DIE && term.die->mentions < MAX_TERMS_APART && is_known(term.die));
}

bool odds_symbols_stay_apart(const odds_ctx *ctx, odds_datum a, odds_datum b)
{
    return ctx->symbols != NULL && may_join(a) && may_join(b) &&
           (odds_datum_has_symbols(ctx, a) || odds_datum_has_symbols(ctx, b));
}

static bool library_needs_plain(const odds_machine *m, uint32_t at, size_t argument)
{
    const odds_signature *signature = &m->program->signatures[m->program->code[at].detail];
    const odds_function *native = signature->native;
    if (native == NULL || m->slots[signature->slot].kind != ODDS_UNSET)
        return false;
    return native->symbolic == NULL || native->symbolic[argument] != 'y';
}

bool odds_symbols_need_plain(const odds_machine *m, uint32_t at, size_t index, odds_datum_kind kind)
{
    const odds_instruction *instruction = &m->program->code[at];
    odds_operator op = instruction->detail;
    switch (instruction->code) {
    case ODDS_OP_BINARY:
        if (op == ODDS_MULTIPLY)
            return index == 1 && odds_datum_has_symbols(m->ctx, m->slots[instruction->a]);
        return op > ODDS_MULTIPLY && op != ODDS_EQUAL && op != ODDS_UNEQUAL && op != ODDS_PART;
    case ODDS_OP_LENGTH:
    case ODDS_OP_DICE:
        return kind == ODDS_NUMBER || (instruction->code == ODDS_OP_DICE && index == 0);
    case ODDS_OP_AT:
        return index == 0 || kind != ODDS_SEQUENCE;
    case ODDS_OP_SEQUENCE:
        return (index - 2) % 3 != 0 || m->program->sites[at].list[index - 1].slot != ODDS_NONE;
    case ODDS_OP_CALL:
        return library_needs_plain(m, at, index - 2);
    default:
        return instruction->code == ODDS_OP_NOT || instruction->code == ODDS_OP_SET ||
               instruction->code == ODDS_OP_MODIFY;
    }
}

static void offer_part(const odds_machine *m, odds_operand operand, const char *name)
{
    const odds_source *source = &m->program->source;
    bool named = m->program->slots[operand.slot].name != NULL, word = odds_symbol_is_word(name);
    odds_text picked = {0};
    if (odds_text_format(m->ctx, &picked, "%s%.*s%s.%s%s%s", named ? "" : "(",
                         (int)operand.span.length, source->text + operand.span.start,
                         named ? "" : ")", word ? "" : "\"", name, word ? "" : "\"") == ODDS_OK)
        odds_ctx_fix_text(m->ctx, source, operand.span, picked.bytes, "use how many \"%s\" it has",
                          name);
    odds_text_free(m->ctx, &picked);
}

/* In "sword" & "flame", or "hit" | "crit", offers the sum or the list. Returns whether it did. */
static bool offer_joining(const odds_machine *m, uint32_t at)
{
    const odds_instruction *instruction = &m->program->code[at];
    const odds_site *site = &m->program->sites[at];
    const odds_source *source = &m->program->source;
    if (instruction->code != ODDS_OP_BINARY ||
        (instruction->detail != ODDS_AND && instruction->detail != ODDS_OR) ||
        m->slots[instruction->a].kind != ODDS_NUMBER ||
        !odds_datum_has_symbols(m->ctx, m->slots[instruction->b]) ||
        !odds_datum_has_symbols(m->ctx, m->slots[instruction->a]))
        return false;
    size_t gap = odds_span_end(site->a);
    if (instruction->detail == ODDS_AND)
        odds_mistake_fix(m->ctx, source, (odds_span){gap + strcspn(source->text + gap, "&"), 1},
                         "add them, for a face that has both", "+");
    else
        odds_ctx_hint(m->ctx, "to mean either, list them between braces: {%.*s, %.*s}",
                      ODDS_SPAN_TEXT(source, site->a), ODDS_SPAN_TEXT(source, site->b));
    return true;
}

/* Whether it is [explode DIE], or chat notation that starts by rolling dice again. */
static bool rolls_again_by_number(const odds_program *program, uint32_t at)
{
    if (program->code[at].code != ODDS_OP_MODIFY)
        return odds_program_again(program, at) == ODDS_AGAIN_EXPLODES;
    int64_t modifier = program->slots[program->sites[at].list[0].slot].number;
    return modifier >= ODDS_REROLL_ONCE && modifier != ODDS_COUNT_SUCCESSES;
}

static odds_status refuse(odds_machine *m, uint32_t at, odds_operand operand)
{
    const odds_program *program = m->program;
    bool shown[ODDS_MAX_SYMBOLS + 1] = {0};
    find_symbols(m->ctx, m->slots[operand.slot], shown);
    odds_text names = {0};
    odds_status status = ODDS_OK;
    for (size_t symbol = 1; symbol <= program->symbol_count && status == ODDS_OK; symbol++)
        if (shown[symbol] && program->symbol_labels[symbol] == ODDS_NONE)
            status = odds_text_format(m->ctx, &names, "%s\"%s\"", names.length > 0 ? ", " : "",
                                      program->symbol_names[symbol]);
    if (status != ODDS_OK || names.length == 0) {
        odds_text_free(m->ctx, &names);
        return status != ODDS_OK ? status : odds_symbols_refuse(m->ctx, odds_symbol_code(1));
    }
    odds_ctx_record(m->ctx, "only plain numbers make sense here, but this has the symbols %s",
                    names.bytes);
    odds_text_free(m->ctx, &names);
    odds_ctx_locate(m->ctx, &program->source, operand.span);
    if (offer_joining(m, at))
        return ODDS_ERR_INPUT;
    if (rolls_again_by_number(program, at)) {
        odds_ctx_hint(
            m->ctx,
            "name the faces, as in 3d[explode DIE on \"star\"] or 3d[reroll DIE on \"blank\"]");
        return ODDS_ERR_INPUT;
    }
    /* Picking a part gives one number, which is no answer where several dice are wanted. */
    odds_code code = program->code[at].code;
    bool wants_dice = code == ODDS_OP_MODIFY || code == ODDS_OP_CALL || code == ODDS_OP_AT;
    for (size_t symbol = 1, fixes = 0; symbol <= program->symbol_count && fixes < MAX_FIXES;
         symbol++) {
        const char *name = program->symbol_names[symbol];
        if (shown[symbol] && wants_dice && fixes++ == 0)
            odds_ctx_hint(m->ctx,
                          "symbols have no order, so pick one part of each die, as in 3d[count "
                          "\"%s\" in DIE]",
                          name);
        else if (shown[symbol] && !wants_dice && ++fixes > 0)
            offer_part(m, operand, name);
    }
    return ODDS_ERR_INPUT;
}

odds_status odds_symbols_check_operands(odds_machine *m, uint32_t at)
{
    for (size_t i = 0; i < 2 + m->program->sites[at].list_count; i++) {
        odds_operand operand = odds_operand_of(m->program, at, i);
        if (operand.slot == ODDS_NONE)
            continue;
        odds_datum value = m->slots[operand.slot];
        if (!odds_symbols_need_plain(m, at, i, value.kind) ||
            !odds_datum_has_symbols(m->ctx, value))
            continue;
        /* A column of a joint output is a product whose second factor is the column's symbol. */
        size_t symbol =
            value.kind == ODDS_NUMBER ? odds_program_symbol(m->program, value.number) : 0;
        bool column = symbol > 0 && m->program->symbol_labels[symbol] != ODDS_NONE;
        return refuse(m, at, column ? odds_operand_of(m->program, at, 0) : operand);
    }
    return ODDS_OK;
}

static odds_status score_of(odds_ctx *ctx, odds_datum values, int64_t face, int64_t *out)
{
    size_t count = 0;
    const int64_t *sought = odds_datum_items(&values, &count);
    *out = 0;
    for (size_t i = 0; i < count; i++) {
        size_t symbol = odds_lone_symbol(sought[i]);
        if (__builtin_add_overflow(
                *out, symbol > 0 ? odds_symbols_part(ctx, face, symbol) : face == sought[i], out))
            return ODDS_OVERFLOW(ctx);
    }
    return odds_ctx_spend(ctx, 10 * count);
}

/* The total of the scores of one group of like dice. */
static odds_status score_group(odds_ctx *ctx, odds_datum values, odds_group group, odds_node **out)
{
    odds_step *steps = odds_memory_new(ctx, group.die->count, sizeof *steps);
    odds_status status = steps != NULL ? ODDS_OK : ODDS_ERR_MEMORY;
    for (size_t i = 0; i < group.die->count && status == ODDS_OK; i++) {
        steps[i].from = group.die->values[i];
        status = score_of(ctx, values, steps[i].from, &steps[i].score);
    }
    odds_dist *scored = NULL;
    if (status == ODDS_OK)
        status = odds_dist_map(ctx, group.die, steps, group.die->count, &scored);
    if (status == ODDS_OK)
        status = odds_dist_set_cut(ctx, &scored, group.die->cut);
    odds_memory_free(ctx, steps);
    if (status != ODDS_OK)
        return status;
    odds_node *die = odds_node_die(ctx, scored);
    *out = group.deck > 0 ? odds_node_hand(ctx, group.count, group.deck, die)
                          : odds_node_pool(ctx, group.count, die);
    return *out != NULL ? ODDS_OK : ODDS_ERR_MEMORY;
}

static odds_status count_in_dice(odds_machine *m, odds_datum values, const odds_node *dice,
                                 odds_datum *out)
{
    odds_pool pool = {0};
    bool empty = false;
    odds_status status = odds_node_groups(m->ctx, dice, &pool, &empty);
    if (status == ODDS_OK)
        status = empty ? odds_datum_empty(m->ctx, out)
                       : odds_datum_summed_die(m->ctx, odds_number(0), out);
    for (size_t i = 0; i < pool.group_count && status == ODDS_OK && !empty; i++) {
        odds_node *group = NULL;
        odds_datum total = {0};
        status = score_group(m->ctx, values, pool.groups[i], &group);
        if (status == ODDS_OK)
            status = odds_dice_as_one(
                m, odds_node_combine(m->ctx, ODDS_ADD, odds_node_retain(out->die), group), &total);
        odds_datum_put(m->ctx, out, total);
    }
    odds_pool_free(m->ctx, &pool);
    return status;
}

odds_status odds_symbols_count(odds_machine *m, odds_datum values, odds_datum searched,
                               odds_datum *out)
{
    size_t count = 0;
    const int64_t *sought = odds_datum_items(&values, &count);
    if (searched.kind == ODDS_DIE && count == 1 && odds_lone_symbol(*sought) > 0 &&
        !is_known(searched.die))
        return odds_dice_as_one(m,
                                odds_node_combine(m->ctx, ODDS_PART, odds_node_retain(searched.die),
                                                  odds_node_uniform(m->ctx, *sought, *sought)),
                                out);
    if (searched.kind == ODDS_DIE)
        return count_in_dice(m, values, searched.die, out);
    const int64_t *items = odds_datum_items(&searched, &count);
    int64_t total = 0, score = 0;
    odds_status status = ODDS_OK;
    for (size_t i = 0; i < count && status == ODDS_OK; i++) {
        status = score_of(m->ctx, values, items[i], &score);
        if (status == ODDS_OK)
            status = odds_operator_apply(m->ctx, ODDS_ADD, total, score, &total);
    }
    if (status == ODDS_OK)
        *out = odds_number(total);
    return status;
}

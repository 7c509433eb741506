/* Reading tokens, and compiling expressions. */
#include "base/limits.h"
#include "compile/compiler.h"

#include <string.h>
#include <strings.h>

typedef struct infix {
    const char *sign;
    int level; /* A higher level binds tighter. All group from the left. */
    odds_code code;
    uint32_t detail;
} infix;

enum {
    LOGIC = 1,
    COMPARISON,
    SUM,
    PRODUCT,
    POWER,
    POSITION
};

static const infix infixes[] = {
    {"&", LOGIC, ODDS_OP_BINARY, ODDS_AND},
    {"|", LOGIC, ODDS_OP_BINARY, ODDS_OR},
    {"=", COMPARISON, ODDS_OP_BINARY, ODDS_EQUAL},
    {"!=", COMPARISON, ODDS_OP_BINARY, ODDS_UNEQUAL},
    {"<", COMPARISON, ODDS_OP_BINARY, ODDS_LESS},
    {"<=", COMPARISON, ODDS_OP_BINARY, ODDS_AT_MOST},
    {">", COMPARISON, ODDS_OP_BINARY, ODDS_GREATER},
    {">=", COMPARISON, ODDS_OP_BINARY, ODDS_AT_LEAST},
    {"+", SUM, ODDS_OP_BINARY, ODDS_ADD},
    {"-", SUM, ODDS_OP_BINARY, ODDS_SUBTRACT},
    {"*", PRODUCT, ODDS_OP_BINARY, ODDS_MULTIPLY},
    {"/", PRODUCT, ODDS_OP_BINARY, ODDS_DIVIDE},
    {"^", POWER, ODDS_OP_BINARY, ODDS_POWER},
    {"@", POSITION, ODDS_OP_AT, 0},
};

const odds_token *odds_compiler_next(odds_compiler *c)
{
    return c->token == c->end ? c->end : c->token++;
}

bool odds_compiler_accept(odds_compiler *c, const char *text)
{
    const odds_token *token = c->token;
    /* A keyword in capitals is a variable only where it is given a value. */
    bool shouted = token->kind == ODDS_TOKEN_NAME && strcasecmp(token->text, text) == 0 &&
                   !odds_token_is_sign(token + 1, ":");
    if (!shouted && !odds_token_is_sign(token, text) &&
        !odds_token_is(token, ODDS_TOKEN_WORD, text))
        return false;
    c->token++;
    return true;
}

void odds_compiler_expect(odds_compiler *c, const char *text, const char *wanted)
{
    if (!odds_compiler_accept(c, text))
        odds_compiler_unexpected(c, wanted);
}

odds_span odds_compiler_since(const odds_compiler *c, const odds_token *start)
{
    odds_span last = c->token > start ? c->token[-1].span : start->span;
    return (odds_span){start->span.start, last.start + last.length - start->span.start};
}

void odds_compiler_extend_name(odds_compiler *c, odds_text *name, const char *word)
{
    if (c->status == ODDS_OK)
        odds_compiler_check(
            c, odds_text_format(c->ctx, name, "%s%s", name->length > 0 ? " " : "", word));
}

void odds_compiler_nest(odds_compiler *c, size_t *depth)
{
    if (++*depth > ODDS_MAX_NESTING)
        odds_compiler_limit(c, depth == &c->signs ? "signs that nest" : "brackets that nest",
                            ODDS_MAX_NESTING, "keep the inner parts in variables");
}

static odds_operand number(odds_compiler *c, int64_t value, odds_span span)
{
    return (odds_operand){odds_slot_plain(c, ODDS_SLOT_NUMBER, value), span};
}

void odds_compiler_push(odds_compiler *c, odds_operand_list *list, odds_operand operand)
{
    odds_operand *items =
        odds_compiler_grow(c, list->items, &list->capacity, list->count, sizeof *items);
    if (items == NULL)
        return;
    list->items = items;
    items[list->count++] = operand;
}

ODDS_OUT_OF_LINE static odds_operand emit_list(odds_compiler *c, odds_instruction instruction,
                                               const odds_operand_list *list,
                                               const odds_token *start, size_t scratch)
{
    odds_site site = {
        .span = odds_compiler_since(c, start), .list = list->items, .list_count = list->count};
    return odds_emit_value(c, instruction, odds_no_operand, odds_no_operand, site, scratch);
}

ODDS_OUT_OF_LINE static odds_operand sequence(odds_compiler *c, const odds_token *start)
{
    size_t scratch = c->scratch;
    odds_operand_list parts = {0};
    while (c->status == ODDS_OK && !odds_compiler_accept(c, "}")) {
        odds_compiler_check_dash(c);
        odds_compiler_push(c, &parts, odds_compile_expression(c));
        odds_compiler_push(c, &parts,
                           odds_compiler_accept(c, "..") ? odds_compile_expression(c)
                                                         : odds_no_operand);
        odds_compiler_push(
            c, &parts, odds_compiler_accept(c, ":") ? odds_compile_expression(c) : odds_no_operand);
        if (!odds_token_is_sign(c->token, "}"))
            odds_compiler_expect(c, ",", "a comma or '}'");
    }
    return emit_list(c, (odds_instruction){.code = ODDS_OP_SEQUENCE}, &parts, start, scratch);
}

/* Whether the next word shows that a call's bracket was left open, or closed only by a later one.
 */
static bool ends_call(const odds_compiler *c, const odds_token *open)
{
    const odds_token *word = c->token;
    if (odds_token_is_word(word, "named") && word[1].kind == ODDS_TOKEN_STRING)
        return open->partner == NULL || open->partner > word + 2;
    return open->partner == NULL && odds_token_among(word, ODDS_STATEMENT_WORDS) &&
           (word->starts_line || odds_token_among(word, "output result"));
}

ODDS_OUT_OF_LINE static odds_operand call(odds_compiler *c, const odds_token *start)
{
    size_t scratch = c->scratch;
    odds_operand_list arguments = {0};
    odds_text name = {0};
    while (c->status == ODDS_OK && !odds_compiler_accept(c, "]")) {
        if (c->token->kind == ODDS_TOKEN_WORD && !ends_call(c, start)) {
            odds_compiler_extend_name(c, &name, odds_compiler_next(c)->text);
        } else if (start->partner == NULL && c->token->starts_line) {
            odds_compiler_unexpected(c, "']'");
        } else if (!odds_compiler_accept(c, ",")) {
            odds_compiler_extend_name(c, &name, "_");
            odds_compiler_push(c, &arguments, odds_compile_expression(c));
        }
    }
    if (arguments.count > ODDS_MAX_PARAMETERS)
        odds_compiler_limit(c, "values in one call", ODDS_MAX_PARAMETERS,
                            "pass them as a sequence");
    odds_instruction instruction = {.code = ODDS_OP_CALL,
                                    .detail = odds_compiler_signature(c, &name)};
    odds_text_free(c->ctx, &name);
    if (c->status == ODDS_OK && c->program->signatures[instruction.detail].native == NULL)
        odds_compiler_check_reroll(c, start);
    if (odds_compiler_rolls_again(c, start, instruction.detail, &arguments))
        return odds_compile_again(c, instruction.detail, &arguments, odds_compiler_since(c, start),
                                  scratch);
    return emit_list(c, instruction, &arguments, start, scratch);
}

static odds_operand bracketed(odds_compiler *c)
{
    odds_compiler_nest(c, &c->brackets);
    if (c->status != ODDS_OK)
        return odds_no_operand;
    const odds_token *start = odds_compiler_next(c), *outer = c->open;
    c->open = start;
    odds_operand inner = start->text[0] == '{'   ? sequence(c, start)
                         : start->text[0] == '[' ? call(c, start)
                                                 : odds_compile_expression(c);
    if (start->text[0] == '(')
        odds_compiler_expect(c, ")", "an operator or ')'");
    c->open = outer;
    c->brackets--;
    return inner;
}

ODDS_OUT_OF_LINE static odds_operand emit_operator(odds_compiler *c, odds_code code,
                                                   uint32_t detail, const odds_operand *a,
                                                   const odds_operand *b, const odds_token *start,
                                                   size_t scratch)
{
    return odds_emit_value(c, (odds_instruction){.code = code, .detail = detail}, *a, *b,
                           (odds_site){.span = odds_compiler_since(c, start)}, scratch);
}

ODDS_OUT_OF_LINE static odds_operand fudge_faces(odds_compiler *c)
{
    const odds_token *token = odds_compiler_next(c);
    odds_operand_list range = {0};
    odds_compiler_push(c, &range, number(c, -1, token->span));
    odds_compiler_push(c, &range, number(c, 1, token->span));
    odds_compiler_push(c, &range, odds_no_operand);
    return emit_list(c, (odds_instruction){.code = ODDS_OP_SEQUENCE}, &range, token, c->scratch);
}

ODDS_OUT_OF_LINE static odds_operand prefixed(odds_compiler *c)
{
    size_t scratch = c->scratch;
    if (odds_token_is_sign(c->token, "d"))
        odds_compiler_check_dice_sign(c, c->token);
    odds_compiler_nest(c, &c->signs);
    const odds_token *sign = odds_compiler_next(c);
    odds_operand inner = odds_compile_operand(c), one = {0};
    /* In d{...}.hit it is the die that has the part, and not its list of faces. */
    if (sign->text[0] != 'd')
        inner = odds_compile_part(c, inner, sign + 1, scratch);
    c->signs--;
    switch (sign->text[0]) {
    case 'd':
        one = number(c, 1, sign->span);
        return emit_operator(c, ODDS_OP_DICE, 0, &one, &inner, sign, scratch);
    case '-':
        return emit_operator(c, ODDS_OP_NEGATE, 0, &inner, &odds_no_operand, sign, scratch);
    case '#':
        return emit_operator(c, ODDS_OP_LENGTH, 0, &inner, &odds_no_operand, sign, scratch);
    case '!':
        return emit_operator(c, ODDS_OP_NOT, 0, &inner, &odds_no_operand, sign, scratch);
    default:
        return inner;
    }
}

odds_operand odds_compile_operand(odds_compiler *c)
{
    const odds_token *token = c->token;
    if (odds_compiler_symbol_is_next(c))
        return odds_compile_lone_symbol(c);
    if (!odds_token_starts_expression(token)) {
        odds_compiler_unexpected(c, ODDS_VALUE_WANTED);
        return odds_no_operand;
    }
    if (token->kind == ODDS_TOKEN_NUMBER)
        return number(c, odds_compiler_next(c)->number, token->span);
    if (token->kind == ODDS_TOKEN_NAME)
        return (odds_operand){odds_slot_named(c, odds_compiler_next(c)->text, token->span.length),
                              token->span};
    if (odds_token_is_sign(token, "F"))
        return fudge_faces(c);
    return odds_token_among(token, "( [ {") ? bracketed(c) : prefixed(c);
}

/* An operand with the d's and modifiers after it, which bind tighter than any other operator. */
static odds_operand dice_term(odds_compiler *c)
{
    size_t scratch = c->scratch;
    const odds_token *start = c->token;
    odds_operand dice = odds_compile_operand(c);
    for (;;) {
        dice = odds_compile_part(c, dice, start, scratch);
        if (c->token->kind == ODDS_TOKEN_MODIFIER)
            dice = odds_compile_modifiers(c, dice, start, scratch);
        bool new_roll =
            c->token->starts_line && c->open == NULL && c->new_line == ODDS_LINE_IS_ROLL;
        if (new_roll || !odds_token_is_sign(c->token, "d"))
            break;
        odds_compiler_check_dice_sign(c, start);
        odds_compiler_next(c);
        odds_operand faces = odds_compile_operand(c);
        dice = emit_operator(c, ODDS_OP_DICE, 0, &dice, &faces, start, scratch);
    }
    odds_compiler_check_comparison(c, start);
    return dice;
}

static const infix *infix_at(const odds_compiler *c)
{
    for (size_t i = 0; i < ODDS_COUNT(infixes); i++)
        if (odds_token_is_sign(c->token, infixes[i].sign))
            return &infixes[i];
    return NULL;
}

/* The left operand of an operator whose right operand is still being read. */
struct odds_waiting {
    odds_operand value;
    const infix *op;
    const odds_token *start;
    size_t scratch;
};

odds_operand odds_compile_expression(odds_compiler *c)
{
    for (size_t outer = c->waiting_count;; odds_compiler_next(c)) {
        odds_waiting term = {.start = c->token, .scratch = c->scratch};
        term.value = dice_term(c);
        term.op = infix_at(c);
        while (c->waiting_count > outer &&
               (term.op == NULL || c->waiting[c->waiting_count - 1].op->level >= term.op->level)) {
            const odds_waiting *left = &c->waiting[--c->waiting_count];
            term.value = emit_operator(c, left->op->code, left->op->detail, &left->value,
                                       &term.value, left->start, left->scratch);
            term.start = left->start;
            term.scratch = left->scratch;
        }
        odds_waiting *stack = term.op != NULL
                                  ? odds_compiler_grow(c, c->waiting, &c->waiting_capacity,
                                                       c->waiting_count, sizeof term)
                                  : NULL;
        if (stack == NULL)
            return term.value;
        c->waiting = stack;
        stack[c->waiting_count++] = term;
    }
}

/* Compiling symbols, the parts that are picked from them, and the columns of a joint output. */
#include "dist/symbols.h"
#include "base/limits.h"
#include "compile/compiler.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* `label` is the output statement that it is a column of, or ODDS_NONE. */
static size_t add_symbol(odds_compiler *c, const char *name, uint32_t label)
{
    odds_program *program = c->program;
    if (program->symbol_count == ODDS_MAX_SYMBOLS)
        odds_compiler_limit(c, "different symbols", ODDS_MAX_SYMBOLS,
                            "use numbers for some of them");
    size_t symbol = program->symbol_count + 1;
    const char **names =
        odds_compiler_grow(c, program->symbol_names, &c->symbol_capacity, symbol, sizeof *names);
    uint32_t *labels =
        odds_compiler_grow(c, program->symbol_labels, &c->column_capacity, symbol, sizeof *labels);
    if (names == NULL || labels == NULL)
        return 0;
    program->symbol_names = names;
    program->symbol_labels = labels;
    names[ODDS_PLAIN_PART] = "number";
    names[symbol] = name;
    labels[symbol] = label;
    return program->symbol_count = symbol;
}

/* Letter case does not tell symbols apart, and an underscore stands for a space. */
static bool same_name(const char *a, const char *b)
{
    for (;; a++, b++) {
        int first = *a == '_' ? ' ' : tolower((unsigned char)*a);
        if (first != (*b == '_' ? ' ' : tolower((unsigned char)*b)))
            return false;
        if (first == '\0')
            return true;
    }
}

int64_t odds_compile_symbol(odds_compiler *c, const odds_token *name)
{
    const odds_program *program = c->program;
    if (name->text[0] == '\0')
        odds_compiler_fail(c, name->span, "name it, as in \"hit\", or write 0 for a blank face",
                           "a symbol needs a name");
    odds_compiler_check(c, odds_ctx_spend(c->ctx, 4 * program->symbol_count));
    for (size_t symbol = 1; symbol <= program->symbol_count; symbol++)
        if (same_name(program->symbol_names[symbol], name->text) &&
            program->symbol_labels[symbol] == ODDS_NONE)
            return odds_symbol_code(symbol);
    return odds_symbol_code(add_symbol(c, name->text, ODDS_NONE));
}

const char *odds_program_symbol_spelt(const odds_program *program, const char *word, size_t length)
{
    for (size_t symbol = 1; symbol <= program->symbol_count; symbol++) {
        const char *name = program->symbol_names[symbol];
        size_t own = strlen(name);
        if (own > 1 && program->symbol_labels[symbol] == ODDS_NONE &&
            (length == own || (length == own + 1 && word[own] == 's')) &&
            strncasecmp(word, name, own) == 0)
            return name;
    }
    return NULL;
}

void odds_compile_mark_symbol(odds_compiler *c)
{
    if (c->program->mark_symbol == 0)
        c->program->mark_symbol = add_symbol(c, "", ODDS_NONE);
}

static odds_operand constant(odds_compiler *c, int64_t code, odds_span span)
{
    return (odds_operand){odds_slot_plain(c, ODDS_SLOT_NUMBER, code), span};
}

bool odds_compiler_symbol_is_next(const odds_compiler *c)
{
    /* In output "Attack" 2d6, the text is meant as the output's name. */
    const odds_token *after = c->token + 1;
    if (c->token->kind != ODDS_TOKEN_STRING || c->open != NULL || after->starts_line)
        return c->token->kind == ODDS_TOKEN_STRING;
    return after->kind != ODDS_TOKEN_NUMBER && !odds_token_among(after, "d [ ( :") &&
           (after->kind != ODDS_TOKEN_NAME || odds_token_is_sign(after + 1, ":"));
}

odds_operand odds_compile_lone_symbol(odds_compiler *c)
{
    const odds_token *name = odds_compiler_next(c);
    return constant(c, odds_compile_symbol(c, name), name->span);
}

static odds_operand emit_binary(odds_compiler *c, odds_operator op, odds_operand a, odds_operand b,
                                odds_span span, size_t scratch)
{
    return odds_emit_value(c, (odds_instruction){.code = ODDS_OP_BINARY, .detail = op}, a, b,
                           (odds_site){.span = span}, scratch);
}

odds_operand odds_compile_part(odds_compiler *c, odds_operand value, const odds_token *start,
                               size_t scratch)
{
    if (c->token->kind != ODDS_TOKEN_PART)
        return value;
    odds_operand symbol = odds_compile_lone_symbol(c);
    return emit_binary(c, ODDS_PART, value, symbol, odds_compiler_since(c, start), scratch);
}

/* The value just compiled, times a symbol of its own that is named by its text. */
static odds_operand column(odds_compiler *c, odds_operand value, const odds_token *start,
                           size_t scratch)
{
    odds_span span = odds_compiler_since(c, start);
    const char *name =
        odds_arena_copy(c->ctx, c->arena, c->program->source.text + span.start, span.length);
    odds_compiler_check(c, name != NULL ? ODDS_OK : ODDS_ERR_MEMORY);
    size_t symbol = add_symbol(c, name, (uint32_t)c->program->label_count);
    return emit_binary(c, ODDS_MULTIPLY, value, constant(c, odds_symbol_code(symbol), span), span,
                       scratch);
}

static bool column_is_next(const odds_compiler *c)
{
    return odds_token_is_sign(c->token, ",") && odds_token_starts_expression(c->token + 1);
}

odds_operand odds_compile_shown(odds_compiler *c, odds_label *label)
{
    const odds_token *first = c->token;
    size_t scratch = c->scratch;
    odds_operand value = odds_compile_expression(c);
    if ((label->has_columns = column_is_next(c)))
        value = column(c, value, first, scratch);
    while (c->status == ODDS_OK && column_is_next(c)) {
        const odds_token *start = ++c->token;
        size_t inner_scratch = c->scratch;
        odds_operand next = odds_compile_expression(c);
        next = column(c, next, start, inner_scratch);
        value = emit_binary(c, ODDS_ADD, value, next, odds_compiler_since(c, first), scratch);
    }
    return value;
}

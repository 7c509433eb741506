/* Compiling a function's definition. */
#include "base/limits.h"
#include "compile/compiler.h"

#include <string.h>

static char parameter_type(odds_compiler *c)
{
    if (!odds_compiler_accept(c, ":"))
        return '?';
    const odds_token *type = odds_compiler_next(c);
    bool known = type->kind != ODDS_TOKEN_STRING && strlen(type->text) == 1 &&
                 strchr("nsd?", type->text[0]) != NULL;
    if (!known)
        odds_compiler_fail(c, type->span,
                           "write :n for a number, :s for a sequence or :d for a die",
                           "'%s' is not a kind of parameter", type->text);
    return type->text[0];
}

static void heading(odds_compiler *c, odds_function *function)
{
    uint32_t parameters[ODDS_MAX_PARAMETERS];
    char types[ODDS_MAX_PARAMETERS];
    size_t count = 0;
    odds_text name = {0}, usage = {0};
    while (c->status == ODDS_OK && !odds_token_is_sign(c->token, "{")) {
        const odds_token *token = c->token;
        if (odds_compiler_accept(c, ","))
            continue;
        odds_compiler_extend_name(c, &usage, token->text);
        odds_compiler_extend_name(c, &name, token->kind == ODDS_TOKEN_WORD ? token->text : "_");
        if (token->kind == ODDS_TOKEN_WORD) {
            odds_compiler_next(c);
        } else if (token->kind != ODDS_TOKEN_NAME) {
            odds_compiler_unexpected(c, "a word in small letters, a parameter in capitals or '{'");
        } else if (count == ODDS_MAX_PARAMETERS) {
            odds_compiler_limit(c, "parameters", ODDS_MAX_PARAMETERS, "pass them as a sequence");
        } else {
            parameters[count] = odds_compile_variable(c);
            for (size_t i = 0; i < count; i++)
                if (parameters[i] == parameters[count])
                    parameters[count] = ODDS_NONE;
            types[count++] = parameter_type(c);
        }
    }
    function->signature = odds_compiler_signature(c, &name);
    if (c->status == ODDS_OK) {
        function->name = c->program->signatures[function->signature].name;
        function->usage = odds_arena_copy(c->ctx, c->arena, usage.bytes, usage.length);
        function->types = odds_arena_copy(c->ctx, c->arena, types, count);
        uint32_t *kept = odds_arena_new(c->ctx, c->arena, count, sizeof *kept);
        if (function->usage == NULL || function->types == NULL || kept == NULL)
            odds_compiler_check(c, ODDS_ERR_MEMORY);
        else
            function->parameters = memcpy(kept, parameters, count * sizeof *kept);
    }
    odds_text_free(c->ctx, &name);
    odds_text_free(c->ctx, &usage);
}

/* The body stands where it is written, and the program jumps over it. */
void odds_compile_function(odds_compiler *c, const odds_token *start)
{
    odds_program *program = c->program;
    odds_function function = {0};
    odds_compiler_expect(c, ":", "':' after 'function'");
    heading(c, &function);
    odds_function *functions = odds_compiler_grow(c, program->functions, &c->function_capacity,
                                                  program->function_count, sizeof function);
    if (functions == NULL)
        return;
    program->functions = functions;
    uint32_t number = (uint32_t)program->function_count++, outer_loop = c->loop;
    odds_site site = {.span = odds_compiler_since(c, start)};
    odds_operand none = odds_no_operand;
    odds_emit(c,
              (odds_instruction){.code = ODDS_OP_MOVE,
                                 .to = program->signatures[function.signature].slot},
              (odds_operand){odds_slot_plain(c, ODDS_SLOT_NUMBER, number), site.span}, none, site);
    uint32_t over =
        odds_emit(c, (odds_instruction){.code = ODDS_OP_JUMP, .to = ODDS_NONE}, none, none, site);

    function.start = (uint32_t)program->code_count;
    functions[number] = function;
    c->function = number;
    c->loop = ODDS_NONE;
    odds_compile_block(c, "function");
    site.span = odds_compiler_since(c, start);
    odds_emit(c, (odds_instruction){.code = ODDS_OP_END, .to = ODDS_NONE},
              (odds_operand){ODDS_NONE, c->token[-1].span}, none, site);
    c->function = 0;
    c->loop = outer_loop;
    functions[number].end = (uint32_t)program->code_count;
    odds_emit_landing(c, over);
}

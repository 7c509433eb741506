/* Compiling statements, and the program as a whole. */
#include "compile/compiler.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static void statement(odds_compiler *c);

ODDS_OUT_OF_LINE static uint32_t emit_control(odds_compiler *c, odds_code code, uint32_t to,
                                              odds_operand a, uint32_t detail, odds_span span)
{
    return odds_emit(c, (odds_instruction){.code = code, .to = to, .detail = detail}, a,
                     odds_no_operand, (odds_site){.span = span});
}

/* The instruction that has just put `value` in a scratch slot, or NULL. */
static odds_instruction *maker_of(odds_compiler *c, odds_operand value)
{
    odds_program *program = c->program;
    if (c->status != ODDS_OK || program->slots[value.slot].kind != ODDS_SLOT_SCRATCH)
        return NULL;
    return &program->code[program->code_count - 1];
}

uint32_t odds_compile_variable(odds_compiler *c)
{
    const odds_token *name = c->token;
    if (name->kind != ODDS_TOKEN_NAME) {
        odds_compiler_unexpected(c, "a variable's name in capitals");
        return 0;
    }
    return odds_slot_named(c, odds_compiler_next(c)->text, name->span.length);
}

static void assignment(odds_compiler *c)
{
    uint32_t variable = odds_compile_variable(c);
    odds_compiler_expect(c, ":", "':'");
    odds_operand value = odds_compile_expression(c);
    odds_instruction *maker = maker_of(c, value);
    if (c->status == ODDS_OK && c->program->slots[variable].rolled_in == c->function + 1)
        c->program->slots[variable].rolled_in = 0;
    if (maker != NULL)
        maker->to = variable;
    else
        emit_control(c, ODDS_OP_MOVE, variable, value, 0, value.span);
}

void odds_compile_block(odds_compiler *c, const char *owner)
{
    const odds_token *outer = c->block, *brace = c->token;
    odds_compiler_nest(c, &c->brackets);
    if (!odds_compiler_accept(c, "{")) {
        odds_text wanted = {0};
        if (c->status == ODDS_OK &&
            odds_compiler_check(c, odds_text_format(c->ctx, &wanted, "'{' to open the %s", owner)))
            odds_compiler_unexpected(c, wanted.bytes);
        odds_text_free(c->ctx, &wanted);
    }
    const odds_token *owner_start = c->statement;
    c->block = brace;
    while (c->status == ODDS_OK && !odds_compiler_accept(c, "}"))
        statement(c);
    c->block = outer;
    c->brackets--;
    c->statement = owner_start;
}

/* A chain of else-ifs is a loop, so that its length is no matter of nesting. Until the end is
 * known, each jump to it holds the place of the one before. */
static void conditional(odds_compiler *c)
{
    uint32_t last_exit = ODDS_NONE;
    for (;;) {
        c->scratch = 0;
        const odds_token *start = c->token;
        odds_operand condition = odds_compile_expression(c);
        odds_span span = odds_compiler_since(c, start);
        uint32_t skip = emit_control(c, ODDS_OP_UNLESS, ODDS_NONE, condition, 0, span);
        odds_compile_block(c, "'if'");
        bool otherwise = odds_compiler_accept(c, "else");
        if (otherwise)
            last_exit = emit_control(c, ODDS_OP_JUMP, ODDS_NONE, odds_no_operand, last_exit, span);
        odds_emit_landing(c, skip);
        if (otherwise && odds_compiler_accept(c, "if"))
            continue;
        if (otherwise)
            odds_compile_block(c, "'else'");
        break;
    }
    while (c->status == ODDS_OK && last_exit != ODDS_NONE) {
        uint32_t earlier = c->program->code[last_exit].detail;
        odds_emit_landing(c, last_exit);
        last_exit = earlier;
    }
}

static void unrolled_loop(odds_compiler *c, uint32_t variable)
{
    const odds_token *list = c->token, *statement = c->statement;
    for (const odds_token *item = list + 1; item < list->partner && c->status == ODDS_OK;
         item += 2) {
        odds_operand value = {odds_slot_named(c, item->text, item->span.length), item->span};
        c->statement = statement;
        emit_control(c, ODDS_OP_MOVE, variable, value, 0, item->span);
        c->token = list->partner + 1;
        odds_compile_block(c, "loop");
    }
}

static void loop(odds_compiler *c)
{
    uint32_t variable = odds_compile_variable(c), outer = c->loop;
    odds_compiler_expect(c, "over", "'over', as in loop N over {1..6},");
    if (odds_compiler_can_unroll(c, variable)) {
        unrolled_loop(c, variable);
        return;
    }
    odds_operand values = odds_compile_expression(c);
    odds_site site = {.span = values.span};
    odds_operand items = {odds_slot_hidden(c, 'l', (int64_t)c->loop_depth), values.span};
    odds_operand counter = {odds_slot_hidden(c, 'c', (int64_t)c->loop_depth), values.span};
    odds_emit(c, (odds_instruction){.code = ODDS_OP_LOOP, .to = items.slot}, values, counter, site);
    uint32_t next = odds_emit(c, (odds_instruction){.code = ODDS_OP_NEXT, .to = variable}, items,
                              counter, site);
    c->loop = next;
    c->loop_depth++;
    odds_compile_block(c, "loop");
    emit_control(c, ODDS_OP_JUMP, ODDS_NONE, odds_no_operand, next, values.span);
    c->loop_depth--;
    c->loop = outer;
    odds_emit_landing(c, next);
}

static void result(odds_compiler *c, const odds_token *start)
{
    if (c->function == 0 && odds_compiler_misplaced(c, start, "'result' belongs inside a function"))
        ODDS_FIX(c, odds_tokens_span(start, start + odds_token_is_sign(start + 1, ":")),
                 "outside a function, 'output' shows a roll", "output%s",
                 start[1 + odds_token_is_sign(start + 1, ":")].touches ? " " : "");
    odds_compiler_expect(c, ":", "':' after 'result'");
    odds_operand value = odds_compile_expression(c);
    odds_instruction *maker = maker_of(c, value);
    if (maker != NULL && maker->code == ODDS_OP_CALL)
        maker->tail = true;
    emit_control(c, ODDS_OP_RESULT, ODDS_NONE, value, 0, value.span);
}

static void roll(odds_compiler *c, const odds_token *start)
{
    bool each = odds_compiler_accept(c, "each");
    bool named = c->token->kind == ODDS_TOKEN_NAME && odds_token_is_sign(c->token + 1, "=");
    for (const odds_token *part = c->token; part < c->end && (part == c->token || part->touches);
         part++)
        named = named || (part->kind != ODDS_TOKEN_SIGN && odds_token_is_sign(part + 1, ":"));
    if (!named &&
        odds_compiler_fail(c, start->span, "to use one roll several times, write roll X: 3d6",
                           "'roll' needs a variable to hold what is rolled") &&
        c->function == 0)
        ODDS_FIX(c, start->span, "to see the odds of a roll, write 'output'", "output");
    uint32_t variable = odds_compile_variable(c);
    odds_compiler_expect(c, ":", "':'");
    odds_operand dice = odds_compile_expression(c);
    odds_compile_roll(c, variable, dice, each, odds_compiler_since(c, start));
}

/* The number of the goal that is the symbol in `slot`, or with ODDS_NONE the whole result. */
static uint32_t goal_for(odds_compiler *c, uint32_t slot)
{
    odds_program *program = c->program;
    for (uint32_t goal = 0; goal < program->goal_count; goal++)
        if (program->goals[goal] == slot)
            return goal;
    if (program->goal_count == ODDS_MAX_GOALS) {
        odds_compiler_limit(c, "different parts to choose by", ODDS_MAX_GOALS, NULL);
        return 0;
    }
    program->goals[program->goal_count] = slot;
    return (uint32_t)program->goal_count++;
}

static void choice(odds_compiler *c, const odds_token *start)
{
    c->usage = "write it as choose X from {1, 2, 3} for most, or choose some KEPT from R for least";
    uint32_t how = odds_compiler_accept(c, "some") ? ODDS_CHOOSE_SOME : 0;
    uint32_t variable = odds_compile_variable(c);
    odds_compiler_expect(c, "from", "'from' and the options");
    odds_operand options = odds_compile_expression(c), part = odds_no_operand;
    odds_compiler_expect(c, "for", "'for most' or 'for least'");
    if (odds_compiler_accept(c, "least"))
        how |= ODDS_CHOOSE_LEAST;
    else
        odds_compiler_expect(c, "most", "'most' or 'least'");
    if (c->token->kind == ODDS_TOKEN_STRING)
        part = odds_compile_lone_symbol(c);
    odds_emit(c, (odds_instruction){.code = ODDS_OP_CHOOSE, .to = variable, .detail = how}, options,
              part,
              (odds_site){.span = odds_compiler_since(c, start), .goal = goal_for(c, part.slot)});
}

/* Takes a keyword that only the program itself may use. With no hint, it stands for 'result'. */
static bool accept_outside(odds_compiler *c, const char *keyword, const char *hint)
{
    const odds_token *start = c->token;
    if (!odds_compiler_accept(c, keyword))
        return false;
    char message[64];
    snprintf(message, sizeof message, "'%s' cannot stand inside a function", keyword);
    if (c->function == 0 || !odds_compiler_misplaced(c, start, message))
        return true;
    if (hint != NULL)
        odds_ctx_hint(c->ctx, "%s", hint);
    else
        ODDS_FIX(c, start->span, "a function gives its value with 'result:'", "result:");
    return true;
}

/* Whether a name begins an attempt at an assignment, however misspelt. */
static bool assigns(const odds_token *token)
{
    if (token->kind != ODDS_TOKEN_NAME)
        return false;
    if (odds_token_is_sign(token + 1, "="))
        return true;
    while (token[1].touches && token[1].kind != ODDS_TOKEN_END && token[1].kind != ODDS_TOKEN_SIGN)
        token++;
    return odds_token_is_sign(token + 1, ":");
}

/* Outside a function, any line may be a roll to show. AnyDice's own statements may also go on. */
static odds_new_line new_line_after(const odds_compiler *c, const odds_token *start)
{
    if (c->function != 0 || odds_token_among(start, "if loop"))
        return ODDS_LINE_CONTINUES;
    bool anydice_has_it = strcasecmp(start->text, "output") == 0 ||
                          strcasecmp(start->text, "set") == 0 || assigns(start);
    if (!anydice_has_it)
        return ODDS_LINE_IS_ROLL;
    return c->program->anydice ? ODDS_LINE_CONTINUES : ODDS_LINE_IS_UNCLEAR;
}

/* Outside a function, a roll that starts a line needs no keyword. */
static bool bare_output(odds_compiler *c)
{
    const odds_token *start = c->token;
    bool shown = c->function == 0 && (odds_compiler_accept(c, "/r") ||
                                      (start->starts_line && odds_token_starts_expression(start)));
    if (shown)
        odds_compile_output(c, start);
    return shown;
}

static void statement(odds_compiler *c)
{
    const odds_token *start = c->token;
    c->scratch = 0;
    c->statement = start;
    c->new_line = new_line_after(c, start);
    c->usage = NULL;
    odds_compiler_check(c, odds_ctx_spend(c->ctx, 500));
    if (accept_outside(c, "output", NULL))
        odds_compile_output(c, start);
    else if (accept_outside(c, "function", "close the function above with '}' first"))
        odds_compile_function(c, start);
    else if (accept_outside(c, "set", "move it above the function"))
        odds_compile_setting(c);
    else if (odds_compiler_accept(c, "input"))
        odds_compile_input(c, start);
    else if (odds_compiler_accept(c, "if"))
        conditional(c);
    else if (odds_compiler_accept(c, "loop"))
        loop(c);
    else if (odds_compiler_accept(c, "result"))
        result(c, start);
    else if (odds_compiler_accept(c, "roll"))
        roll(c, start);
    else if (odds_compiler_accept(c, "choose"))
        choice(c, start);
    else if (odds_token_is_word(start, "draw") && start[1].kind == ODDS_TOKEN_NAME)
        odds_compile_draw(c, odds_compiler_next(c));
    else if (assigns(start))
        assignment(c);
    else if (!bare_output(c))
        odds_compiler_unexpected(c, NULL);
}

static void whole_program(odds_compiler *c)
{
    odds_program *program = c->program;
    for (int64_t setting = 0; setting < ODDS_SETTING_SLOTS; setting++)
        odds_slot_hidden(c, 's', setting);
    program->functions =
        odds_compiler_grow(c, NULL, &c->function_capacity, 0, sizeof(odds_function));
    if (program->functions == NULL)
        return;
    program->function_count = 1;
    odds_compile_description(c);
    while (c->token != c->end)
        statement(c);
    emit_control(c, ODDS_OP_END, ODDS_NONE, odds_no_operand, 0, c->end->span);
    program->functions[0] = (odds_function){
        .name = "", .types = "", .end = (uint32_t)program->code_count, .signature = ODDS_NONE};
}

odds_status odds_program_compile(odds_ctx *ctx, odds_arena *arena, odds_program *out)
{
    odds_tokens tokens = {0};
    odds_status status = odds_lex(ctx, arena, &out->source, &tokens);
    if (status == ODDS_OK)
        status = odds_respell(ctx, arena, out, &tokens);
    odds_compiler c = {
        .ctx = ctx, .arena = arena, .program = out, .status = status, .loop = ODDS_NONE};
    if (status == ODDS_OK) {
        c.first = c.token = c.statement = tokens.items + ODDS_TOKEN_MARGIN;
        for (c.end = c.first; c.end->kind != ODDS_TOKEN_END; c.end++)
            c.sets_explode_depth =
                c.sets_explode_depth || strcasecmp(c.end->text, "explode depth") == 0;
        whole_program(&c);
    }
    odds_index_free(ctx, &c.slot_keys);
    odds_index_free(ctx, &c.rerolled);
    odds_index_free(ctx, &c.signature_keys);
    odds_memory_free(ctx, tokens.items);
    status = c.status == ODDS_OK ? odds_program_analyse(ctx, arena, out) : c.status;
    if (status == ODDS_OK && !out->anydice)
        status = odds_program_check_readings(ctx, out);
    return status == ODDS_OK ? odds_program_follow_symbols(ctx, out) : status;
}

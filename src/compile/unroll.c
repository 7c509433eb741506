/* When to write out a loop over a function's own numbers, as in loop N over {A, B, C}.
 *
 * Making the list would have all their dice fall at once, in every combination. Written out, each
 * falls in its own turn and is then forgotten, so the ways merge (machine/run/merge_points.h). */
#include "compile/compiler.h"

#include <stddef.h>
#include <strings.h>

#define MOST_ITEMS 24
#define MOST_BODY_TOKENS 300
/* A function that is this long already gets no more copies. */
#define MOST_INSTRUCTIONS 2000

/* Whether the variable is a number from the start of the function up to here. */
static bool is_unchanged_number(const odds_compiler *c, uint32_t slot)
{
    const odds_function *function = &c->program->functions[c->function];
    for (size_t at = function->start; at < c->program->code_count; at++)
        if (c->program->code[at].to == slot)
            return false;
    for (size_t i = 0; function->types[i] != '\0'; i++)
        if (function->parameters[i] == slot)
            return function->types[i] == 'n';
    return false;
}

static bool mentions(const odds_token *open, const odds_token *name)
{
    for (const odds_token *token = open; token < open->partner; token++)
        if (odds_token_is(token, ODDS_TOKEN_NAME, name->text))
            return true;
    return false;
}

/* A body that loops would multiply its copies, and one that rolls or chooses is known by its place.
 */
static bool can_copy(const odds_token *body)
{
    static const char *const keywords[] = {"loop", "roll", "draw", "choose"};
    if (!odds_token_is_sign(body, "{") || body->partner == NULL ||
        body->partner - body > MOST_BODY_TOKENS)
        return false;
    for (const odds_token *token = body; token < body->partner; token++)
        for (size_t i = 0; i < ODDS_COUNT(keywords); i++)
            if ((token->kind == ODDS_TOKEN_WORD || token->kind == ODDS_TOKEN_NAME) &&
                strcasecmp(token->text, keywords[i]) == 0)
                return false;
    return true;
}

bool odds_compiler_can_unroll(odds_compiler *c, uint32_t variable)
{
    const odds_token *list = c->token;
    if (c->status != ODDS_OK || c->ctx->plain || c->function == 0 || c->loop != ODDS_NONE ||
        c->program->code_count - c->program->functions[c->function].start > MOST_INSTRUCTIONS ||
        !odds_token_is_sign(list, "{") || list->partner == NULL ||
        list->partner - list > (ptrdiff_t)2 * MOST_ITEMS || !can_copy(list->partner + 1))
        return false;
    for (const odds_token *item = list + 1; item->kind == ODDS_TOKEN_NAME; item += 2) {
        uint32_t slot = odds_slot_named(c, item->text, item->span.length);
        if (c->status != ODDS_OK || slot == variable || !is_unchanged_number(c, slot) ||
            mentions(list->partner + 1, item))
            return false;
        if (!odds_token_is_sign(item + 1, ","))
            return item + 1 == list->partner;
    }
    return false;
}

/* Why a token is not what was due: the mistakes that people really make, the likeliest first. */
#include "compile/slip.h"

#include <string.h>

#define FUNCTION_HINT "write it as function: double X:n { result: X * 2 }"

/* What to try when no guess fits. */
static const char *general_hint(const odds_slip *slip)
{
    const odds_compiler *c = slip->c;
    const odds_token *token = slip->token;
    if (c->usage != NULL)
        return c->usage;
    if (odds_token_is_word(c->statement, "function") && slip->wanted != NULL)
        return odds_token_is_sign(token, "d")
                   ? "d alone is the sign for dice, so use another word in the function's name"
                   : FUNCTION_HINT;
    if (odds_token_is_word(token, "named"))
        return "one name goes straight after the roll, before any bands";
    if (token->kind == ODDS_TOKEN_STRING)
        return "a name goes after the roll, as in output 3d6 named \"attack\"; to name its "
               "outcomes, add bands {0: \"miss\", 2: \"hit\"}";
    if (token->kind == ODDS_TOKEN_WORD)
        return "variables are in capitals, functions are called between [ and ], and comments "
               "stand between backslashes";
    return NULL;
}

/* In a function, a value on its own lacks only its keyword. */
static bool guess_missing_result(const odds_slip *slip)
{
    if (slip->wanted != NULL || slip->c->function == 0 || slip->after_value ||
        !odds_token_starts_expression(slip->token))
        return false;
    odds_slip_fail(slip, slip->token->span, NULL);
    ODDS_FIX(slip->c, ((odds_span){slip->token->span.start, 0}),
             "a function gives its value with 'result:'", "result: ");
    return true;
}

void odds_compiler_unexpected(odds_compiler *c, const char *wanted)
{
    static bool (*const guesses[])(const odds_slip *) = {
        odds_guess_comment,
        odds_guess_yes_or_no,
        odds_guess_stray_sign,
        odds_guess_open_bracket,
        odds_guess_spare_bracket,
        odds_guess_reroll,

        odds_guess_symbol,
        odds_guess_variable,
        odds_guess_list_without_braces,
        odds_guess_wrong_sign,
        odds_guess_keyword,
        odds_guess_foreign_word,
        odds_guess_spelt_out_modifier,
        odds_guess_call,
        odds_guess_name,
        odds_guess_dangling,
        odds_guess_missing_sign,
        odds_guess_prose,
        guess_missing_result,
    };
    const odds_token *token = c->token;
    if (c->status != ODDS_OK ||
        (token == c->end && wanted == NULL && odds_guess_open_block(c, token)))
        return;
    odds_slip slip = {.c = c,
                      .token = token,
                      .before = token > c->first ? token - 1 : c->end,
                      .open = c->open,
                      .wanted = wanted,
                      .value_due = wanted != NULL && strcmp(wanted, ODDS_VALUE_WANTED) == 0};
    slip.after_value = !token->starts_line && odds_token_ends_value(slip.before);
    for (size_t i = 0; i < ODDS_COUNT(guesses) && c->usage == NULL; i++)
        if (guesses[i](&slip))
            return;
    odds_slip_fail(&slip, token->span, general_hint(&slip));
}

bool odds_compiler_misplaced(odds_compiler *c, const odds_token *keyword, const char *message)
{
    return !(c->function != 0 && odds_guess_open_block(c, keyword)) &&
           odds_compiler_fail(c, keyword->span, NULL, "%s", message);
}

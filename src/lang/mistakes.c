/* Why a token is not what was due: the mistakes that people really make, the likeliest first. */
#include "lang/compiler.h"

#include <stdio.h>
#include <string.h>

#define HINT_BYTES 512

/* The unbroken run of letters and digits around the next token, if it is several tokens. */
typedef struct run {
    const odds_token *first, *last;
    bool capitals, small, digits;
} run;

static bool is_wordlike(const odds_token *token)
{
    return token->kind == ODDS_TOKEN_NAME || token->kind == ODDS_TOKEN_WORD ||
           token->kind == ODDS_TOKEN_NUMBER ||
           (token->kind == ODDS_TOKEN_SIGN && token->text[0] >= 'a' && token->text[0] <= 'z');
}

static run run_around(const odds_compiler *c)
{
    run found = {.first = c->token, .last = c->token};
    while (found.first > c->first && found.first->touches && is_wordlike(found.first - 1))
        found.first--;
    while (is_wordlike(found.last) && found.last[1].touches && is_wordlike(found.last + 1))
        found.last++;
    if (!is_wordlike(found.last) && found.first < found.last)
        found.last--;
    for (const odds_token *token = found.first; token <= found.last; token++) {
        found.capitals = found.capitals || token->kind == ODDS_TOKEN_NAME;
        found.small = found.small || token->kind == ODDS_TOKEN_WORD;
        found.digits = found.digits || token->kind == ODDS_TOKEN_NUMBER;
    }
    return found;
}

static odds_span span_of(const odds_token *first, const odds_token *last)
{
    return (odds_span){first->span.start, last->span.start + last->span.length - first->span.start};
}

static bool is_word(const odds_token *token, const char *text)
{
    return odds_token_is(token, ODDS_TOKEN_WORD, text);
}

static bool follows_value(const odds_compiler *c)
{
    if (c->token == c->first || c->token->starts_line)
        return false;
    const odds_token *before = c->token - 1;
    return before->kind == ODDS_TOKEN_NUMBER || before->kind == ODDS_TOKEN_NAME ||
           (before->kind == ODDS_TOKEN_SIGN && strchr(")]}", before->text[0]) != NULL);
}

static void foreign_word(odds_compiler *c)
{
    static const struct {
        const char *word, *hint;
    } words[] = {
        {"x", "write * to multiply"},
        {"times", "write * to multiply"},
        {"plus", "write + to add"},
        {"minus", "write - to subtract"},
        {"and", "write & for \"and\""},
        {"or", "write | for \"or\""},
        {"not", "write ! for \"not\""},
        {"k", "write 4d6kh3 to keep the highest three"},
        {"then", "leave it out, and put what follows in braces: if X > 3 { ... }"},
        {"elif", "write 'else if'"},
        {"elseif", "write 'else if'"},
        {"else", "'else' must come straight after the '}' of an 'if'"},
        {"return", "a function gives its value with 'result:'"},
        {"for", "repeat with loop N over {1..6} { ... }"},
        {"while", "repeat with loop N over {1..6} { ... }, or with a function that calls itself"},
        {"print", "show a roll with 'output'"},
        {"legacy", "AnyDice's legacy \"...\" notation is not supported; write it as 4d6kh3"},
    };
    const odds_token *token = c->token;
    bool times = odds_token_is(token, ODDS_TOKEN_NAME, "X") && follows_value(c) &&
                 odds_token_starts_expression(token + 1);
    for (size_t i = 0; i < ODDS_COUNT(words); i++)
        if (is_word(token, words[i].word) ? !odds_token_is_sign(token + 1, ":") || i > 0 : times)
            odds_compiler_fail(c, token->span, words[i].hint, "'%s' means nothing here",
                               token->text);
}

static void misspelt_variable(odds_compiler *c)
{
    run name = run_around(c);
    odds_span span = span_of(name.first, name.last);
    const char *text = c->program->source.text + span.start;
    bool assigned = is_wordlike(name.last) && odds_token_is_sign(name.last + 1, ":");
    bool dice = odds_token_is_sign(name.first, "d");
    if (name.digits && (name.first->kind == ODDS_TOKEN_NAME || (dice && assigned)))
        odds_compiler_fail(c, span, "use only capitals and _, such as ROLL_A or ROLL_TWO",
                           "a variable's name cannot hold a digit, as '%.*s' does",
                           (int)span.length, text);
    if (name.small && (assigned || name.first->kind == ODDS_TOKEN_NAME) &&
        !is_word(name.first, "result") && !is_word(name.first, "function"))
        odds_compiler_fail(c, span, "a variable's name is all in capitals, such as SKILL",
                           "'%.*s' has small letters", (int)span.length, text);
}

static bool starts_with_word(const char *name, const char *word)
{
    size_t length = strlen(word);
    return strncmp(name, word, length) == 0 && (name[length] == ' ' || name[length] == '\0');
}

static void call_without_brackets(odds_compiler *c)
{
    const odds_token *token = c->token;
    const odds_function *function = NULL;
    bool known = is_word(token, "contains");
    for (size_t i = 0; (function = odds_library_function(i)) != NULL; i++)
        known = known || starts_with_word(function->name, token->text);
    for (size_t i = 0; i < c->program->signature_count; i++)
        known = known || starts_with_word(c->program->signatures[i].name, token->text);
    if (token->kind != ODDS_TOKEN_WORD || !known)
        return;
    const odds_token *first = is_word(token, "contains") && token > c->first ? token - 1 : token;
    const odds_token *last = token;
    for (int depth = 0; last[1].kind != ODDS_TOKEN_END && !last[1].starts_line; last++) {
        if (last[1].kind == ODDS_TOKEN_SIGN)
            depth +=
                (strchr("([{", last[1].text[0]) != NULL) - (strchr(")]}", last[1].text[0]) != NULL);
        if (depth < 0 || is_word(last + 1, "named"))
            break;
    }
    odds_span span = span_of(first, last);
    char hint[HINT_BYTES];
    const char *text = c->program->source.text + span.start;
    snprintf(hint, sizeof hint, "write [%.*s]", (int)odds_text_clip(text, span.length, 200), text);
    odds_compiler_fail(c, span, hint, "a function is called between square brackets");
}

static void misspelt_keyword(odds_compiler *c)
{
    static const char *const keywords[] = {"output", "function", "result", "loop", "named",
                                           "input",  "bands",    "roll",   "over"};
    odds_nearest nearest = {.typed = c->token->text};
    for (size_t i = 0; i < ODDS_COUNT(keywords) && c->token->kind == ODDS_TOKEN_WORD; i++)
        odds_nearest_offer(&nearest, keywords[i]);
    if (nearest.best == NULL || nearest.distance == 0)
        return;
    char hint[HINT_BYTES];
    snprintf(hint, sizeof hint, "did you mean '%s'?", nearest.best);
    odds_compiler_fail(c, c->token->span, hint, "'%s' means nothing here", c->token->text);
}

static const char *general_hint(const odds_compiler *c, const char *wanted)
{
    const odds_token *token = c->token;
    if (wanted != NULL && strncmp(wanted, "'{' to open", strlen("'{' to open")) == 0)
        return "put what follows between braces: if X > 3 { result: 1 }";
    if (odds_token_is_sign(token, "=") && token > c->first && token[-1].kind == ODDS_TOKEN_NAME)
        return "give a variable its value with a colon: X: 3";
    if (odds_token_is_sign(token, ":") && token > c->first && is_word(token - 1, "output"))
        return "leave out the colon: output 3d6";
    if (token > c->first && odds_token_is_sign(token - 1, "d"))
        return "say how many sides the die has: d6";
    if (token > c->first && odds_token_is_sign(token - 1, "!"))
        return "for an exploding die, write [explode d6]";
    if (odds_token_is_sign(token, "!"))
        return "for an exploding die, write [explode d6]";
    if (token->kind == ODDS_TOKEN_STRING)
        return "a name goes after the roll: output 3d6 named \"attack\"";
    if (odds_token_is_sign(token, "#"))
        return "a comment stands between backslashes: \\ like this \\";
    if (odds_token_is_sign(token, ",") || odds_token_is_sign(token, ".."))
        return "a list of numbers stands between braces: {1, 2, 5..8}";
    if (odds_token_starts_expression(token) && follows_value(c))
        return "an operator may be missing before it, such as + or *";
    if (odds_token_starts_expression(token) && wanted == NULL && c->function != 0)
        return "a function gives its value with 'result:'";
    if (token->kind == ODDS_TOKEN_WORD)
        return "variables are in capitals, functions are called between [ and ], and comments "
               "stand between backslashes";
    return NULL;
}

void odds_compiler_unexpected(odds_compiler *c, const char *wanted)
{
    /* Each guess does nothing once an earlier one has failed the program. */
    void (*const guesses[])(odds_compiler *) = {foreign_word, misspelt_variable,
                                                call_without_brackets, misspelt_keyword};
    for (size_t i = 0; i < ODDS_COUNT(guesses) && c->token != c->end; i++)
        guesses[i](c);
    const odds_token *token = c->token;
    const char *hint = general_hint(c, wanted);
    if (wanted == NULL)
        odds_compiler_fail(c, token->span, hint, "'%s' does not belong here", token->text);
    else if (token == c->end)
        odds_compiler_fail(c, token->span, hint, "the program ends where %s is due", wanted);
    else
        odds_compiler_fail(c, token->span, hint, "%s is due here, not '%s'", wanted, token->text);
}

/* A reroll or an explosion that is said in the player's own words: reroll up to 2 "blank" in A. */
#include "compile/slip.h"

#include <string.h>

/* Words that change nothing. Any other may change the meaning, as "below" does. */
#define FILLERS "up at the any all dice die that which s once"

typedef struct part {
    const odds_token *first, *last; /* NULL if the phrase does not have it. */
} part;

typedef struct phrase {
    part whole, most, dice, faces;
    const char *symbol; /* If the faces are a symbol without its quotes. */
    bool standard;      /* It lacks only the brackets of [reroll DIE on VALUES]. */
} phrase;

static bool ends_phrase(const odds_token *token)
{
    return token->kind == ODDS_TOKEN_END || token->starts_line ||
           odds_token_among(token, ") ] } output roll if else result loop named bands");
}

static const odds_token *value_end(const odds_token *token)
{
    for (;; token++) {
        token = token->partner != NULL && token->partner > token ? token->partner : token;
        const odds_token *next = token + 1;
        bool complete = odds_token_ends_value(token) || token->kind == ODDS_TOKEN_STRING;
        bool joined = next->kind == ODDS_TOKEN_PART || next->kind == ODDS_TOKEN_MODIFIER ||
                      odds_token_among(next, "d + - * /");
        if (ends_phrase(next) || next->kind == ODDS_TOKEN_WORD || (complete && !joined))
            return token;
    }
}

/* The part that a value is, going by the word before it or else by its look; or NULL. */
static part *role_of(phrase *p, const odds_token *label, part value)
{
    if (odds_token_among(label, "to most max"))
        return &p->most;
    if (odds_token_among(label, "on show shows showing") ||
        value.first->kind == ODDS_TOKEN_STRING || odds_token_is_sign(value.first, "{") ||
        odds_token_is_word(value.last + 1, "s"))
        return &p->faces;
    return odds_token_among(label, "in of from") ? &p->dice : NULL;
}

/* Gives the values that had no word before them to the parts that are still wanted. */
static bool share_out(phrase *p, const part *values, size_t count)
{
    const part *last = &values[count - (count > 0)];
    if (count > 0 && p->dice.first == NULL &&
        (last->first != last->last || last->first->kind != ODDS_TOKEN_NUMBER))
        p->dice = values[--count];
    if (count > 0 && p->faces.first == NULL && odds_token_is_word(values[count - 1].last + 1, "in"))
        p->faces = values[--count];
    if (count > 0 && p->most.first == NULL)
        p->most = values[--count];
    return count == 0 && p->faces.first != NULL;
}

static bool read_phrase(const odds_compiler *c, const odds_token *verb, phrase *p)
{
    part unnamed[3];
    size_t count = 0, words = 0;
    const odds_token *label = verb, *token = verb + 1;
    for (*p = (phrase){0}; !ends_phrase(token); token++) {
        const char *symbol = odds_slip_symbol(c, token);
        if (token->kind == ODDS_TOKEN_WORD && symbol == NULL) {
            words++;
            if (odds_token_among(token, "to most max on show shows showing in of from"))
                label = token;
            else if (!odds_token_among(token, FILLERS))
                return false;
        } else if (!odds_token_is_sign(token, ",")) {
            part value = {token, symbol != NULL ? token : value_end(token)};
            part *role = symbol != NULL ? &p->faces : role_of(p, label, value);
            if (role != NULL ? role->first != NULL : count == ODDS_COUNT(unnamed))
                return false;
            *(role != NULL ? role : &unnamed[count++]) = value;
            p->symbol = symbol != NULL ? symbol : p->symbol;
            label = verb;
            token = value.last;
        }
    }
    p->whole = (part){verb, token - 1};
    if (!share_out(p, unnamed, count))
        return false;
    p->standard = words == 1 && p->symbol == NULL && p->most.first == NULL &&
                  odds_token_is_word(p->faces.first - 1, "on");
    return p->most.first == NULL || odds_token_is_word(verb, "reroll");
}

/* The name in the last roll statement before the phrase: of its dice, or of any if it has none.
 * *since says that the variable has been mentioned between the two. */
static const odds_token *find_roll(const odds_compiler *c, const phrase *p, bool *since)
{
    const odds_token *dice = p->dice.first;
    if (dice != p->dice.last || (dice != NULL && dice->kind != ODDS_TOKEN_NAME))
        return NULL;
    for (const odds_token *token = c->statement - 1; token > c->first; token--) {
        if (token->kind != ODDS_TOKEN_NAME ||
            (dice != NULL && strcmp(token->text, dice->text) != 0))
            continue;
        if (odds_token_among(token - 1, "roll each"))
            return token;
        if (odds_token_is_sign(token + 1, ":"))
            return NULL;
        *since = *since || dice != NULL;
    }
    return NULL;
}

/* Whether what follows the phrase would mean the same, were the variable to keep each die. */
static bool is_done_with(const odds_compiler *c, const phrase *p, const char *variable)
{
    const odds_token *assigned = c->statement + odds_token_is_word(c->statement, "roll");
    if (odds_token_is(assigned, ODDS_TOKEN_NAME, variable))
        return true;
    for (const odds_token *token = c->statement; token < c->end; token++)
        if (odds_token_is(token, ODDS_TOKEN_NAME, variable) && token != p->dice.first &&
            token[1].kind != ODDS_TOKEN_PART)
            return false;
    return true;
}

static odds_span span_of(part value)
{
    return value.first != NULL ? odds_tokens_span(value.first, value.last) : (odds_span){0};
}

/* `replaced` is the phrase with any brackets. A statement puts the dice back in their variable. */
static bool refuse(odds_compiler *c, phrase *p, odds_span replaced, bool is_statement)
{
    bool since = false, limited = p->most.first != NULL;
    const odds_token *rolled = find_roll(c, p, &since);
    if (p->dice.first == NULL)
        p->dice = (part){rolled, rolled};
    if (p->dice.first == NULL || (is_statement && rolled == NULL))
        return false;
    bool total = rolled != NULL && odds_token_is_word(rolled - 1, "roll");
    bool add_each = total && !since && (is_statement || is_done_with(c, p, rolled->text));
    odds_span before =
        odds_span_between(add_each ? rolled->span.start : replaced.start, replaced.start);
    const char *verb = p->whole.first->text, *quote = p->symbol != NULL ? "\"" : "";
    odds_words faces = p->symbol != NULL
                           ? odds_words_of(p->symbol)
                           : (odds_words){c->program->source.text + p->faces.first->span.start,
                                          span_of(p->faces).length};
    odds_compiler_fail(c, replaced, NULL, "this is written [%s %s on VALUES]", verb,
                       limited ? "up to NUMBER of DICE" : "DICE");
    ODDS_FIX(c, odds_span_between(before.start, odds_span_end(replaced)),
             add_each ? "keep each die of the roll, and write it that way" : "write it that way",
             "%s%.*s%s%s%s[%s %s%.*s%s%.*s on %s%.*s%s]", add_each ? "each " : "",
             ODDS_TEXT(c, before),
             !is_statement ? ""
             : total       ? "roll "
                           : "roll each ",
             is_statement ? rolled->text : "", is_statement ? ": " : "", verb,
             limited ? "up to " : "", ODDS_TEXT(c, span_of(p->most)), limited ? " of " : "",
             ODDS_TEXT(c, span_of(p->dice)), quote, (int)faces.length, faces.start, quote);
    return true;
}

static bool is_verb(odds_compiler *c, const odds_token *token)
{
    return odds_token_among(token, "reroll explode") && !c->program->anydice &&
           !odds_compiler_defines(c, c->first, token->text);
}

bool odds_guess_reroll(const odds_slip *slip)
{
    phrase p;
    bool is_statement =
        slip->wanted == NULL && (!slip->after_value || odds_token_is_sign(slip->before, "}"));
    if (!is_verb(slip->c, slip->token) || !read_phrase(slip->c, slip->token, &p))
        return false;
    return (is_statement || (slip->value_due && !p.standard)) &&
           refuse(slip->c, &p, span_of(p.whole), is_statement);
}

void odds_compiler_check_reroll(odds_compiler *c, const odds_token *open)
{
    phrase p;
    if (c->status == ODDS_OK && is_verb(c, open + 1) && read_phrase(c, open + 1, &p) &&
        p.whole.last + 1 == open->partner)
        refuse(c, &p, odds_tokens_span(open, open->partner), false);
}

/* Symbols without their quotes or their signs, and yes or no as values. */
#include "compile/slip.h"

static bool is_string(const odds_token *token)
{
    return token->kind == ODDS_TOKEN_STRING;
}

static bool in_list(const odds_token *token)
{
    return token->within != NULL && odds_token_is_sign(token->within, "{");
}

/* 2 "shield", "shield" 2 and "sword" "flame", among the faces of a die. */
static bool guess_missing_sign(const odds_slip *slip)
{
    odds_compiler *c = slip->c;
    const odds_token *token = slip->token, *before = slip->before;
    const odds_token *count = is_string(token) ? before : token;
    const odds_token *symbol = is_string(token) ? token : before;
    bool counts = count->kind == ODDS_TOKEN_NUMBER && count->number > 0;
    if (!is_string(symbol) || (count->kind != ODDS_TOKEN_NUMBER && !is_string(count)))
        return false;
    odds_span gap = odds_span_between(odds_token_end(before), token->span.start);
    odds_compiler_fail(c, token->span, NULL, "a sign is missing before %.*s",
                       ODDS_TEXT(c, token->span));
    bool one_item = !token->starts_line && !odds_token_is_sign(before - 1, ":");
    if (one_item && counts)
        ODDS_FIX(c, gap, "make it one face with that many", " * ");
    else if (one_item && is_string(count))
        ODDS_FIX(c, gap, "make it one face with both", " + ");
    if (!one_item || !counts)
        ODDS_FIX(c, ((odds_span){gap.start, 0}), "commas part the items of a list", ",");
    else if (odds_token_among(before - 1, "{ ,") && odds_token_among(token + 1, ", }"))
        ODDS_FIX(c, odds_tokens_span(before, token), "make it that many faces", "%.*s:%s",
                 ODDS_TEXT(c, symbol->span), count->text);
    return true;
}

/* "sword" and "flame", "sword" x2 and 2x "sword". */
static bool guess_word_for_sign(const odds_slip *slip)
{
    const odds_token *word = slip->token, *before = slip->before;
    bool times = odds_token_among(word, "x times");
    if (slip->value_due || (!times && !odds_token_among(word, "and plus")) ||
        (!is_string(before) && !is_string(word + 1)))
        return false;
    odds_compiler_fail(slip->c, word->span, NULL, "'%s' means nothing here", word->text);
    ODDS_FIX(slip->c, odds_span_between(odds_token_end(before), word[1].span.start),
             times ? "make it one face with that many" : "make it one face with both",
             times ? " * " : " + ");
    return true;
}

/* The last token of the words that start at `first`, or NULL if they are not plain words. A capital
 * is a token of its own, and an x between values multiplies. */
static const odds_token *bare_words_end(const odds_token *first)
{
    const odds_token *last = NULL;
    for (const odds_token *token = first; token == first || !token->starts_line; token++) {
        if (token->kind == ODDS_TOKEN_WORD && !odds_token_among(token, "x and or"))
            last = token;
        else if (token->kind != ODDS_TOKEN_NAME || !token[1].touches)
            break;
    }
    return last != NULL && odds_token_among(last + 1, ", : + * } )") ? last : NULL;
}

/* d{sword, sword, flame}. All the words of the list are mended at once. */
static bool guess_bare_faces(const odds_slip *slip)
{
    odds_compiler *c = slip->c;
    const odds_token *open = slip->open;
    const char *source = c->program->source.text;
    if (slip->token->kind != ODDS_TOKEN_WORD || open->partner == NULL ||
        bare_words_end(slip->token) == NULL ||
        !(slip->value_due || slip->before->kind == ODDS_TOKEN_NUMBER || slip->token->touches))
        return false;
    odds_text list = {0};
    size_t from = open->span.start;
    for (const odds_token *token = open + 1; token < open->partner && c->status == ODDS_OK;
         token++) {
        const odds_token *last = token->within == open ? bare_words_end(token) : NULL;
        if (last == NULL)
            continue;
        bool counted = token[-1].kind == ODDS_TOKEN_NUMBER;
        size_t end = counted ? odds_token_end(token - 1) : token->span.start;
        odds_compiler_check(c, odds_text_format(c->ctx, &list, "%.*s%s\"%.*s\"", (int)(end - from),
                                                source + from, counted ? " * " : "",
                                                ODDS_TEXT(c, odds_tokens_span(token, last))));
        from = odds_token_end(last);
        token = last;
    }
    if (odds_compiler_fail(c, slip->token->span, NULL, "a symbol stands between double quotes"))
        ODDS_FIX(c, odds_span_between(open->span.start, from), "put each in quotes", "%s",
                 list.bytes);
    odds_text_free(c->ctx, &list);
    return true;
}

/* d{("sword", "flame"), "blank"}. */
static bool guess_face_in_parentheses(const odds_slip *slip)
{
    odds_compiler *c = slip->c;
    const odds_token *open = slip->open, *token = open + 1;
    while (is_string(token) && odds_token_is_sign(token + 1, ","))
        token += 2;
    if (!in_list(open) || !is_string(token) || token + 1 != open->partner || token == open + 1)
        return false;
    odds_text sum = {0};
    for (token = open + 1; token < open->partner && c->status == ODDS_OK; token += 2)
        odds_compiler_check(c, odds_text_format(c->ctx, &sum, "%s%.*s", sum.length > 0 ? " + " : "",
                                                ODDS_TEXT(c, token->span)));
    if (odds_compiler_fail(c, slip->token->span, NULL, "the symbols of one face are added up"))
        ODDS_FIX(c, odds_tokens_span(open, open->partner), "make it one face", "%s", sum.bytes);
    odds_text_free(c->ctx, &sum);
    return true;
}

const char *odds_slip_symbol(const odds_compiler *c, const odds_token *word)
{
    return word->kind == ODDS_TOKEN_WORD
               ? odds_program_symbol_spelt(c->program, word->text, word->span.length)
               : NULL;
}

bool odds_guess_symbol(const odds_slip *slip)
{
    const odds_token *open = slip->open;
    if (open != NULL &&
        (odds_token_is_sign(open, "{")
             ? guess_missing_sign(slip) || guess_word_for_sign(slip) || guess_bare_faces(slip)
             : odds_token_is_sign(open, "(") && guess_face_in_parentheses(slip)))
        return true;
    const char *symbol = slip->value_due ? odds_slip_symbol(slip->c, slip->token) : NULL;
    if (symbol == NULL || slip->token->starts_line)
        return false;
    odds_compiler_fail(slip->c, slip->token->span, NULL, "a symbol stands between double quotes");
    ODDS_FIX(slip->c, slip->token->span, "put it in quotes", "\"%s\"", symbol);
    return true;
}

bool odds_guess_yes_or_no(const odds_slip *slip)
{
    odds_compiler *c = slip->c;
    bool foreign = slip->after_value && (odds_token_is_word(slip->token, "is") ||
                                         odds_token_is(slip->token, ODDS_TOKEN_STRAY, "=="));
    const odds_token *word = slip->token + foreign, *sign = word - 1, *name = word - 2;
    if (!(slip->value_due || foreign) || !odds_token_among(word, "yes no true false") ||
        word->starts_line)
        return false;
    bool yes = odds_token_among(word, "yes true");
    odds_compiler_fail(c, word->span, NULL, "'%s' stands only in an input; elsewhere it is %d",
                       word->text, yes);
    if ((foreign || odds_token_among(sign, "= !=")) && name->kind == ODDS_TOKEN_NAME &&
        odds_token_among(name - 1, "if & | (")) {
        bool holds = yes != odds_token_is_sign(sign, "!=");
        ODDS_FIX(c, odds_tokens_span(name, word),
                 holds ? "its name alone tests for yes" : "! tests for no", "%s%s",
                 holds ? "" : "!", name->text);
    } else {
        ODDS_FIX(c, odds_tokens_span(slip->token, word), "write the number", "%s%d",
                 foreign ? "= " : "", yes);
    }
    return true;
}

void odds_compiler_check_symbol_test(odds_compiler *c, const odds_token *start,
                                     const odds_token *name)
{
    const odds_token *symbol = c->token, *faces = name - 1;
    odds_modifier modifier = (odds_modifier)name->number;
    bool own_die = faces->kind == ODDS_TOKEN_NAME || odds_token_among(faces, ") ] }");
    if (!is_string(symbol) || modifier < ODDS_REROLL_ONCE || !own_die ||
        (!symbol->touches && symbol - 1 == name && modifier >= ODDS_EXPLODE) ||
        !odds_compiler_fail(c, odds_tokens_span(name, symbol), NULL,
                            "'%s' goes by numbers, and not by symbols", name->text))
        return;
    faces = faces->partner != NULL ? faces->partner : faces;
    const char *sign = odds_token_is_sign(faces, "{") ? "d" : "";
    bool first = faces == start || odds_token_is_sign(faces - 1, "d");
    if (modifier == ODDS_COUNT_SUCCESSES)
        ODDS_FIX(c, odds_tokens_span(start, symbol), "count the symbol", "[count %.*s in %.*s]",
                 ODDS_TEXT(c, symbol->span), ODDS_TEXT(c, odds_tokens_span(start, name - 1)));
    else if (first && modifier != ODDS_REROLL_ALWAYS && modifier != ODDS_PENETRATE)
        ODDS_FIX(c, odds_tokens_span(faces, symbol),
                 modifier == ODDS_REROLL_ONCE ? "reroll it once" : "explode on it",
                 "[%s %s%.*s on %.*s]", modifier == ODDS_REROLL_ONCE ? "reroll" : "explode", sign,
                 ODDS_TEXT(c, odds_tokens_span(faces, name - 1)), ODDS_TEXT(c, symbol->span));
    else
        odds_ctx_hint(c->ctx,
                      "to reroll once, write 3d[reroll DIE on %.*s]; to reroll for ever, "
                      "leave that face off the die",
                      ODDS_TEXT(c, symbol->span));
}

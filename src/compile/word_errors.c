/* Words that are misspelt, of another language, or without the marks that they need. */
#include "compile/slip.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void means_nothing(odds_compiler *c, const odds_token *token, const char *hint)
{
    odds_compiler_fail(c, token->span, hint, "'%s' means nothing here", token->text);
}

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

/* The unbroken run of letters and digits around a place in the text. */
static odds_span run_around(const char *text, size_t at)
{
    size_t start = at, end = at;
    while (start > 0 && is_name_byte(text[start - 1]))
        start--;
    while (is_name_byte(text[end]))
        end++;
    return odds_span_between(start, end);
}

/* Writes a name as a variable's must be, and returns its length: ROLL2 becomes ROLL_C. */
static size_t write_variable(const char *name, size_t length, char *out)
{
    size_t written = 0;
    for (size_t i = 0; i < length; i++) {
        bool digit = isdigit((unsigned char)name[i]);
        if (digit && i > 0 && isalpha((unsigned char)name[i - 1]))
            out[written++] = '_';
        out[written++] =
            (char)(digit ? "OABCDEFGHI"[name[i] - '0'] : toupper((unsigned char)name[i]));
    }
    return written;
}

/* Whether a token starts a mention of the name, which may stand before or after the d of dice. */
static bool mentions(const char *text, const odds_token *token, odds_span name)
{
    const char *here = text + token->span.start, *after = here + name.length;
    if (token->kind == ODDS_TOKEN_STRING || strncmp(here, text + name.start, name.length) != 0)
        return false;
    bool starts = token->span.start == 0 || !is_name_byte(here[-1]) ||
                  (here[-1] == 'd' && odds_token_is_sign(token - 1, "d"));
    return starts &&
           (!is_name_byte(*after) || (*after == 'd' && !islower((unsigned char)after[1])));
}

static void offer_renaming(odds_compiler *c, odds_span name, const char *label)
{
    const odds_source *source = &c->program->source;
    char *renamed = malloc(2 * source->length + 1);
    size_t length = 0, start = SIZE_MAX, from = 0;
    for (const odds_token *token = c->first; renamed != NULL && token < c->end; token++) {
        if (token->span.start < from || !mentions(source->text, token, name))
            continue;
        if (start == SIZE_MAX)
            from = start = token->span.start;
        memcpy(renamed + length, source->text + from, token->span.start - from);
        length += token->span.start - from;
        length += write_variable(source->text + name.start, name.length, renamed + length);
        from = token->span.start + name.length;
    }
    if (start != SIZE_MAX)
        ODDS_FIX(c, odds_span_between(start, from), label, "%.*s", (int)length, renamed);
    free(renamed);
}

bool odds_guess_variable(const odds_slip *slip)
{
    odds_compiler *c = slip->c;
    const char *text = c->program->source.text;
    const odds_token *first = slip->token;
    if (first->kind == ODDS_TOKEN_STRING || (first->kind == ODDS_TOKEN_END && !first->touches))
        return false;
    odds_span name = run_around(text, first->span.start);
    while (first > c->first && first->span.start > name.start)
        first--;
    const odds_token *next = first;
    while (next < c->end && next->span.start < odds_span_end(name))
        next++;
    bool small = false, digits = false, capital = first->kind == ODDS_TOKEN_NAME;
    for (size_t i = name.start; i < odds_span_end(name); i++) {
        small = small || islower((unsigned char)text[i]);
        digits = digits || isdigit((unsigned char)text[i]);
    }
    bool in_heading = odds_token_is_word(c->statement, "function") && first > c->statement;
    bool assigned = first == c->statement
                        ? odds_token_among(next, ": =")
                        : odds_token_among(next, ": over in") && slip->open == NULL;
    if (name.length == 0 || first->kind == ODDS_TOKEN_NUMBER || !(small || digits) ||
        (odds_token_among(first, ODDS_STATEMENT_WORDS " named") && next == first + 1))
        return false;
    if (capital && !assigned && first + 1 < next && first[1].kind == ODDS_TOKEN_NUMBER &&
        text[odds_token_end(first) - 1] == 'D') {
        odds_compiler_fail(c, name, NULL, "'%.*s' reads as one name", ODDS_TEXT(c, name));
        ODDS_FIX(c, ((odds_span){odds_token_end(first) - 1, 1}),
                 "after a variable, the d of dice is a small letter", "d");
        return true;
    }
    if (!assigned && !(capital && digits && in_heading))
        return false;
    odds_compiler_fail(c, name, NULL,
                       digits ? "a variable's name cannot hold a digit, as '%.*s' does"
                              : "'%.*s' has small letters",
                       ODDS_TEXT(c, name));
    offer_renaming(c, name, "a variable's name has only capitals and _");
    return true;
}

/* Where a word stands: between two values, where a value is due, or starting a statement. */
typedef enum place {
    INFIX,
    PREFIX,
    STATEMENT,
    ANYWHERE
} place;

static bool stands(const odds_slip *slip, place where)
{
    bool value_follows =
        odds_token_starts_expression(slip->token + 1) && !slip->token[1].starts_line;
    return where == ANYWHERE ||
           (where == INFIX    ? slip->after_value && value_follows
            : where == PREFIX ? slip->value_due && value_follows
                              : slip->wanted == NULL &&
                                    (!slip->after_value || odds_token_is_sign(slip->before, "}") ||
                                     !odds_token_is_word(slip->token, "for")));
}

bool odds_guess_foreign_word(const odds_slip *slip)
{
    static const struct {
        const char *words;
        place where;
        const char *meant, *advice; /* With nothing meant, the advice is a hint and not a fix. */
    } rows[] = {
        {"x times", INFIX, "*", "write * to multiply"},
        {"plus", INFIX, "+", "write + to add"},
        {"minus", INFIX, "-", "write - to subtract"},
        {"or", INFIX, "|", "write | for \"or\""},
        {"vs versus", INFIX, ">=", "write >= to meet or beat a number"},
        {"w t k", INFIX, "d", "the sign for dice is d"},
        {"w t", PREFIX, "d", "the sign for dice is d"},
        {"not", PREFIX, "!", "write ! for \"not\""},
        {"elif elsif", STATEMENT, "else if", "write 'else if'"},
        {"return", STATEMENT, "result:", "a function gives its value with 'result:'"},
        {"print out show", STATEMENT, "output", "'output' shows a roll"},
        {"for", STATEMENT, "loop", "'loop' repeats"},
        {"else", STATEMENT, NULL, "'else' must come straight after the '}' of an 'if'"},
        {"while", STATEMENT, NULL, "repeat with 'loop', or with a function that calls itself"},
        {"floor", ANYWHERE, "", "division already rounds toward zero"},
        {"round ceil", ANYWHERE, NULL,
         "division rounds toward zero; to halve and round up, write (X + 1) / 2"},
        {"legacy", ANYWHERE, NULL,
         "AnyDice's legacy \"...\" notation is not supported; write it as 4d6kh3"},
    };
    odds_compiler *c = slip->c;
    const odds_token *token = slip->token;
    odds_token word = *token;
    if (odds_token_is(token, ODDS_TOKEN_NAME, "X") || odds_token_is(token, ODDS_TOKEN_NAME, "W"))
        word = (odds_token){.kind = ODDS_TOKEN_WORD, .text = token->text[0] == 'X' ? "x" : "w"};
    if (word.kind != ODDS_TOKEN_WORD)
        return false;
    bool tests = odds_token_is_word(c->statement, "if");
    if (odds_token_is_word(token, "and") && stands(slip, INFIX)) {
        means_nothing(c, token, NULL);
        for (int i = 0; i < 2; i++)
            ODDS_FIX(c, token->span, (i == 0) == tests ? "write & for \"and\"" : "write + to add",
                     (i == 0) == tests ? "&" : "+");
        return true;
    }
    if (odds_token_among(token, "in from") && odds_token_is_word(c->statement, "loop") &&
        token == c->statement + 2) {
        odds_slip_fail(slip, token->span, NULL);
        ODDS_FIX(c, token->span, "a loop goes 'over' its list", "over");
        return true;
    }
    /* The x of 2xd6 runs into the d. */
    if (odds_token_is_word(token, "xd") && stands(slip, INFIX)) {
        means_nothing(c, token, NULL);
        ODDS_FIX(c, token->span, "write * to multiply", "*d");
        return true;
    }
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        bool on_dice = strcmp(word.text, "k") == 0 && !token->touches;
        if (!odds_token_among(&word, rows[i].words) || !stands(slip, rows[i].where) || on_dice)
            continue;
        means_nothing(c, token, rows[i].meant == NULL ? rows[i].advice : NULL);
        if (rows[i].meant != NULL)
            ODDS_FIX(c, token->span, rows[i].advice, "%s", rows[i].meant);
        return true;
    }
    return false;
}

/* 4d6 drop lowest, 4d6 keep 3, 4d6h3, 3d6 exploding, 2d6 min 3. */
bool odds_guess_spelt_out_modifier(const odds_slip *slip)
{
    odds_compiler *c = slip->c;
    const odds_token *first = slip->token, *last = first, *count = NULL;
    const odds_token *term = odds_slip_expression_start(c, first);
    while (term < first &&
           !(odds_token_is_sign(term, "d") && odds_slip_term_end(term) == first - 1))
        term = odds_token_is_sign(term, "d") ? odds_slip_term_end(term) + 1 : term + 1;
    if (!slip->after_value || term >= first ||
        (first->touches && odds_token_among(first, "! min max ro rr cs r")))
        return false;
    bool drops = odds_token_among(first, "drop discard");
    bool lowest = drops || odds_token_among(first, "l w lowest low worst");
    const char *meant = NULL;
    if (odds_token_among(first, "! e x explode explodes exploding"))
        meant = "!";
    else if (odds_token_among(first, "min max ro rr cs r"))
        meant = first->text;
    else if (!lowest && !odds_token_among(first, "keep take k h b highest high best"))
        return false;
    for (; meant == NULL && !last[1].starts_line; last++) {
        if (odds_token_among(last + 1, "lowest low worst highest high best top"))
            lowest = odds_token_among(last + 1, "lowest low worst");
        else if (last[1].kind == ODDS_TOKEN_NUMBER && count == NULL)
            count = last + 1;
        else if (!odds_token_among(last + 1, "the dice die"))
            break;
    }
    if (meant == first->text && !first->touches && !first[1].starts_line)
        count = first[1].kind == ODDS_TOKEN_NUMBER ? ++last : NULL;
    if (meant == NULL)
        meant = drops ? (lowest ? "dl" : "dh") : lowest ? "kl" : "kh";
    odds_compiler_fail(c, odds_tokens_span(first, last), NULL, "'%.*s' means nothing here",
                       ODDS_TEXT(c, odds_tokens_span(first, last)));
    ODDS_FIX(c, odds_span_between(odds_token_end(slip->before), odds_token_end(last)),
             "write it as a modifier, straight after the dice", "%s%s", meant,
             count != NULL                    ? count->text
             : strchr("dk", meant[0]) != NULL ? "1"
                                              : "");
    return true;
}

/* The function whose first word is this one, in any letter case; or NULL. */
static const odds_function *function_starting(const odds_program *program, const char *word,
                                              size_t length)
{
    const odds_function *function = NULL;
    for (size_t i = 0; (function = odds_program_function(program, i)) != NULL; i++) {
        const char *name = function->name != NULL ? function->name : "";
        if (strncasecmp(name, word, length) == 0 && (name[length] == ' ' || name[length] == '\0'))
            break;
    }
    return function;
}

/* A library function takes only the dice that stand last, and not what is added to them. */
static const odds_token *call_end(const odds_token *first, const odds_function *function)
{
    const odds_token *last = odds_slip_expression_end(first), *word = first;
    if (function == NULL || function->native == NULL || odds_token_is_word(first, "absolute"))
        return last;
    for (const odds_token *token = first; token <= last; token++) {
        if (token->within == first->within && odds_token_is_word(token, "and"))
            return last;
        if (token->within == first->within && word == first &&
            odds_token_among(token, "of in from on against"))
            word = token;
    }
    if (word == last)
        return last;
    const odds_token *end = odds_slip_term_end(word + 1);
    return end < last && end[1].kind != ODDS_TOKEN_SIGN ? last : end < last ? end : last;
}

/* max(A, B) is [highest of A and B], and max(A, B, C) has another such call in place of B. */
static bool guess_extreme(odds_compiler *c, const odds_token *name)
{
    const odds_token *open = name + 1, *first = open + 1;
    if (!odds_token_among(name, "max maximum highest min minimum lowest") ||
        !odds_token_is_sign(open, "(") || open->partner == NULL)
        return false;
    const char *word = odds_token_among(name, "max maximum highest") ? "highest" : "lowest";
    odds_text call = {0};
    size_t commas = 0;
    for (const odds_token *token = first + 1; token + 1 < open->partner; token++) {
        if (token->within != open || !odds_token_is_sign(token, ",") || token == first ||
            c->status != ODDS_OK)
            continue;
        odds_compiler_check(c, odds_text_format(c->ctx, &call, "[%s of %.*s and ", word,
                                                ODDS_TEXT(c, odds_tokens_span(first, token - 1))));
        first = token + 1;
        commas++;
    }
    if (commas > 0 && c->status == ODDS_OK)
        odds_compiler_check(
            c, odds_text_format(c->ctx, &call, "%.*s",
                                ODDS_TEXT(c, odds_tokens_span(first, open->partner - 1))));
    for (size_t i = 0; i < commas && c->status == ODDS_OK; i++)
        odds_compiler_check(c, odds_text_add(c->ctx, &call, "]", 1));
    odds_span span = odds_tokens_span(name, open->partner);
    if (commas > 0 && odds_compiler_fail(c, span, NULL, "this is written [%s of A and B]", word))
        ODDS_FIX(c, span, "write it that way", "%s", call.bytes);
    odds_text_free(c->ctx, &call);
    return commas > 0;
}

/* The library's words for a function of one value, as in abs(X) or max(2d6). */
static odds_words known_as(const odds_compiler *c, const odds_token *name, odds_span typed)
{
    if (odds_token_among(name, "abs max min"))
        return odds_words_of(name->text[0] == 'a'   ? "absolute"
                             : name->text[1] == 'a' ? "highest 1 of"
                                                    : "lowest 1 of");
    return (odds_words){c->program->source.text + typed.start, typed.length};
}

bool odds_guess_call(const odds_slip *slip)
{
    odds_compiler *c = slip->c;
    const odds_token *first = slip->token, *open = slip->open;
    const char *text = c->program->source.text;
    if (!slip->after_value && guess_extreme(c, first))
        return true;
    if (first->touches && slip->before->kind == ODDS_TOKEN_NAME && slip->before->span.length == 1)
        first--;
    odds_span word = odds_tokens_span(first, slip->token);
    const odds_function *function = function_starting(c->program, text + word.start, word.length);
    bool contains = odds_token_is_word(first, "contains") && slip->after_value;
    if (slip->token->kind != ODDS_TOKEN_WORD ||
        !(contains || ((function != NULL || odds_token_among(first, "max min abs")) &&
                       (!slip->after_value || first < slip->token))))
        return false;
    first = contains ? odds_slip_expression_start(c, first) : first;
    const odds_token *last = odds_slip_expression_end(first);
    const char *label = "put it between square brackets";
    bool half_bracketed = odds_token_is_sign(last + 1, "]") && last[1].partner == NULL;
    bool misshapen = open == first - 1 && open != NULL && odds_token_among(last + 1, ") ] }") &&
                     (half_bracketed || call_end(first, function) == last);
    bool foreign = odds_token_is_sign(slip->token + 1, "(") && slip->token[1].touches &&
                   slip->token[1].partner != NULL;
    if (!half_bracketed)
        last = foreign ? slip->token[1].partner : call_end(first, function);
    odds_compiler_fail(c, odds_tokens_span(first, last), NULL,
                       "a function is called between square brackets");
    if (foreign && !half_bracketed)
        ODDS_FIX(
            c, odds_tokens_span(first, last), label, "[%.*s %.*s]",
            ODDS_QUOTE(known_as(c, first, word)),
            ODDS_TEXT(c, odds_span_between(odds_token_end(slip->token + 1), last->span.start)));
    else if (misshapen)
        ODDS_FIX(c, odds_tokens_span(open, last + 1), label, "[%.*s]",
                 ODDS_TEXT(c, odds_tokens_span(first, last)));
    else
        odds_slip_wrap(c, first, last, label, "[", half_bracketed ? "" : "]");
    return true;
}

bool odds_guess_keyword(const odds_slip *slip)
{
    static const char *const starters[] = {"output", "function", "result", "loop", "input"};
    odds_compiler *c = slip->c;
    const odds_token *first = slip->token, *last = first;
    if (first->touches && slip->before == c->statement && slip->before->kind == ODDS_TOKEN_NAME)
        first--;
    if (last->kind != ODDS_TOKEN_WORD || slip->open != NULL || odds_token_among(last, "for floor"))
        return false;
    last += odds_token_is_word(last, "out") && odds_token_is_word(last + 1, "put");
    char typed[16] = "";
    odds_span span = odds_tokens_span(first, last);
    memcpy(typed, c->program->source.text + span.start,
           span.length < sizeof typed ? span.length : 0);
    odds_nearest nearest = {.typed = typed};
    for (size_t i = 0; i < ODDS_COUNT(starters) && slip->wanted == NULL; i++)
        odds_nearest_offer(&nearest, starters[i]);
    if (slip->after_value && first == slip->token) {
        nearest = (odds_nearest){.typed = typed};
        odds_nearest_offer(&nearest, slip->wanted != NULL                ? "over"
                                     : odds_token_is_sign(last + 1, "{") ? "bands"
                                                                         : "named");
    }
    if (nearest.best == NULL || strcmp(nearest.best, typed) == 0 || last[1].starts_line)
        return false;
    odds_compiler_fail(c, span, NULL, "'%s' means nothing here", typed);
    ODDS_FIX(c, span, "spell it as the keyword", "%s", nearest.best);
    return true;
}

/* Whether the statement before this token is an output that has no name yet. */
static bool follows_unnamed_output(const odds_slip *slip)
{
    const odds_program *program = slip->c->program;
    return slip->wanted == NULL && program->code_count > 0 &&
           program->code[program->code_count - 1].code == ODDS_OP_OUTPUT &&
           program->labels[program->label_count - 1].name == NULL &&
           program->labels[program->label_count - 1].band_count == 0;
}

/* Offers the rest of the line, from `first`, as a name in place of all from `start`. */
static void offer_name(odds_compiler *c, const odds_token *start, const odds_token *first,
                       const char *keyword)
{
    const odds_token *last = odds_slip_line_end(first);
    for (const odds_token *token = last; token > first; token--)
        last = odds_token_is_word(token, "output") ? token - 1 : last;
    odds_span words = odds_tokens_span(first, last), whole = odds_tokens_span(start, last);
    if (first->partner == last)
        words = odds_span_between(odds_token_end(first), last->span.start);
    if (memchr(c->program->source.text + words.start, '"', words.length) == NULL)
        ODDS_FIX(c, whole, "make it the roll's name", "%s%s\"%.*s\"", start->touches ? " " : "",
                 keyword, ODDS_TEXT(c, words));
}

bool odds_guess_name(const odds_slip *slip)
{
    odds_compiler *c = slip->c;
    const odds_token *token = slip->token;
    bool unnamed = follows_unnamed_output(slip);
    bool synonym = odds_token_among(token, "as name called label labeled labelled title titled");
    const odds_token *name = token + synonym + (synonym && odds_token_among(token + 1, ": ="));
    if (odds_token_is_word(slip->before, "named") && !token->starts_line &&
        !odds_token_among(token, ": =")) {
        odds_slip_fail(slip, token->span, NULL);
        offer_name(c, token, token, "");
    } else if (unnamed && name->kind == ODDS_TOKEN_STRING &&
               (!token->starts_line || name[1].starts_line)) {
        odds_slip_fail(slip, token->span, NULL);
        ODDS_FIX(c, odds_span_between(token->span.start, name->span.start),
                 "a name follows the word 'named'", "%snamed ", token->touches ? " " : "");
    } else if (unnamed && !token->starts_line && odds_token_among(token, "(") &&
               token->partner == token + 2 && token[1].kind == ODDS_TOKEN_STRING) {
        odds_slip_fail(slip, token->span, NULL);
        ODDS_FIX(c, odds_tokens_span(token, token + 2), "a name follows the word 'named'",
                 "named %.*s", ODDS_TEXT(c, token[1].span));
    } else if (unnamed && !token->starts_line && !token->touches &&
               (token[odds_token_among(token, "( [")].kind == ODDS_TOKEN_WORD ||
                (token[odds_token_among(token, "( [")].kind == ODDS_TOKEN_NAME &&
                 token[1 + odds_token_among(token, "( [")].kind == ODDS_TOKEN_WORD))) {
        odds_slip_fail(slip, token->span,
                       "variables are in capitals, and functions are called "
                       "between [ and ]");
        offer_name(c, token, name[0].starts_line ? token : name, "named ");
    } else if (token->kind == ODDS_TOKEN_STRING && odds_token_is_word(slip->before, "output") &&
               !token[1].starts_line) {
        const odds_token *first = token + 1 + odds_token_among(token + 1, ": , =");
        odds_slip_fail(slip, token->span, NULL);
        if (first < c->end)
            ODDS_FIX(c, odds_tokens_span(token, odds_slip_expression_end(first)),
                     "the name goes after the roll", "%.*s named %.*s",
                     ODDS_TEXT(c, odds_tokens_span(first, odds_slip_expression_end(first))),
                     ODDS_TEXT(c, token->span));
    } else {
        return false;
    }
    return true;
}

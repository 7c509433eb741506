/* A call of a function that does not exist. AnyDice allows one that is never run, so the machine
 * finds it, and this works out from the text what was meant. */
#include "base/text.h"
#include "compile/mistake.h"
#include "compile/program.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define QUOTED_BYTES 120
#define REWRITE_BYTES 2000

typedef struct call {
    odds_ctx *ctx;
    const odds_program *program;
    const char *name; /* With _ for each value. */
    odds_span span, inside;
    const odds_operand *values;
    size_t value_count;
} call;

/* A value's own span leaves out the parentheses around it, which its neighbours' do not hold. */
static odds_span value_span(const call *c, size_t index)
{
    const char *text = c->program->source.text;
    odds_span span = c->values[index].span;
    for (;;) {
        size_t start = span.start, end = odds_span_end(span);
        while (text[start - 1] == ' ')
            start--;
        end += strspn(text + end, " ");
        if (text[start - 1] != '(' || text[end] != ')')
            return span;
        span = odds_span_between(start - 1, end + 1);
    }
}

/* Offers the call written by a pattern, in which _ is the next value, @ the last, and % is as many
 * values as leave enough for the rest, with commas between. */
static void offer(const call *c, const char *label, const char *open, const char *pattern,
                  const char *close)
{
    char text[REWRITE_BYTES];
    size_t length = 0, next = 0, spare = c->value_count;
    for (const char *at = pattern; *at != '\0'; at++)
        spare -= *at == '_';
    for (const char *at = pattern; *at != '\0' && length + 1 < sizeof text; at++) {
        size_t count = *at == '%' ? spare : *at == '_';
        if (*at == '@')
            length += (size_t)snprintf(
                text + length, sizeof text - length, "%.*s",
                ODDS_SPAN_TEXT(&c->program->source, value_span(c, c->value_count - 1)));
        else if (*at != '%' && *at != '_')
            text[length++] = *at;
        for (size_t i = 0; i < count && length < sizeof text; i++)
            length +=
                (size_t)snprintf(text + length, sizeof text - length, "%s%.*s", i > 0 ? ", " : "",
                                 ODDS_SPAN_TEXT(&c->program->source, value_span(c, next + i)));
        next += count;
        /* Two values side by side could read as one. */
        if (count > 0 && strncmp(at + 1, " _", 2) == 0 && length + 1 < sizeof text)
            text[length++] = ',';
    }
    if (length + 1 < sizeof text)
        odds_mistake_fix(c->ctx, &c->program->source, c->span, label, "%s%.*s%s", open, (int)length,
                         text, close);
}

/* The words of a function's name, without its values. */
static void words_of(const char *name, char *words, size_t size)
{
    size_t length = 0;
    for (; *name != '\0' && length + 1 < size; name++)
        if (*name != '_' && (*name != ' ' || (length > 0 && words[length - 1] != ' ')))
            words[length++] = *name;
    words[length - (length > 0 && words[length - 1] == ' ')] = '\0';
}

/* How far a function's words are from those typed, or SIZE_MAX. Sharing the first counts as near.
 */
static size_t distance(const char *typed, const char *name)
{
    char words[QUOTED_BYTES], first[QUOTED_BYTES];
    words_of(name, words, sizeof words);
    odds_nearest whole = {.typed = typed}, start = {.typed = first};
    odds_nearest_offer(&whole, words);
    snprintf(first, sizeof first, "%.*s", (int)strcspn(typed, " "), typed);
    words[strcspn(words, " ")] = '\0';
    odds_nearest_offer(&start, words);
    return whole.best != NULL   ? whole.distance
           : start.best != NULL ? QUOTED_BYTES + start.distance
                                : SIZE_MAX;
}

/* The function with the nearest words, among those with as many values if `fitting`. */
static const odds_function *nearest_function(const call *c, bool fitting)
{
    char typed[QUOTED_BYTES];
    words_of(c->name, typed, sizeof typed);
    const odds_function *function = NULL, *best = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; (function = odds_program_function(c->program, i)) != NULL; i++) {
        size_t far = strcmp(function->name, c->name) == 0 ? 0 : distance(typed, function->name);
        if (far < least && (!fitting || strlen(function->types) == c->value_count)) {
            best = function;
            least = far;
        }
    }
    return best;
}

/* Calls that people expect to exist, and how each is written. */
static bool offer_known(const call *c)
{
    static const struct {
        const char *names, *pattern;
    } rows[] = {
        {"|highest _|highest of _|max _|max of _|best of _|", "[highest 1 of _]"},
        {"|lowest _|lowest of _|min _|min of _|minimum of _|worst of _|", "[lowest 1 of _]"},
        {"|middle _|middle of _|", "[middle 1 of _]"},
        {"|max _ _|max of _ _|max of _ and _|max _ and _|maximum of _ and _|maximum of _ _|"
         "highest of _ _|highest _ and _|highest of _ or _|higher of _ and _|",
         "[highest of _ and _]"},
        {"|min _ _|min of _ _|min of _ and _|min _ and _|minimum of _ and _|minimum of _ _|"
         "lowest of _ _|lowest _ and _|lowest of _ or _|lower of _ and _|",
         "[lowest of _ and _]"},
        {"|highest of _ and _ and _|highest of _ _ and _|highest of _ _ _|max _ _ _|",
         "[highest of _ and [highest of _ and _]]"},
        {"|lowest of _ and _ and _|lowest of _ _ and _|lowest of _ _ _|min _ _ _|",
         "[lowest of _ and [lowest of _ and _]]"},
        {"|pool _ and _ and _|", "[pool _ and [pool _ and _]]"},
        {"|abs _|", "[absolute _]"},
        {"|drop lowest _|drop lowest of _|_ drop lowest|", "_dl1"},
        {"|drop highest _|drop highest of _|_ drop highest|", "_dh1"},
        {"|drop lowest _ of _|drop _ lowest of _|", "@dl_"},
        {"|drop highest _ of _|drop _ highest of _|", "@dh_"},
        {"|roll _|", "(_)"},
        {"|_ x _|", "(_ * _)"},
    };
    char key[QUOTED_BYTES];
    snprintf(key, sizeof key, "|%s|", c->name);
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        if (strstr(rows[i].names, key) != NULL && strlen(key) == strlen(c->name) + 2) {
            offer(c, "write it this way", "", rows[i].pattern, "");
            return true;
        }
    }
    return false;
}

/* Whether a value is followed by a space and the d of dice. */
static bool runs_dice_together(const call *c)
{
    const char *text = c->program->source.text + c->inside.start;
    for (size_t i = 0; i + 3 < c->inside.length; i++) {
        const char *at = text + i;
        if (!islower((unsigned char)at[0]) && at[0] != ',' && at[1] == ' ' && at[2] == 'd' &&
            !islower((unsigned char)at[3]))
            return true;
    }
    return false;
}

/* A function whose name the call ends with, or has before an "and", as if it were a value. */
static const odds_function *inner_function(const call *c)
{
    const odds_function *function = NULL;
    for (size_t i = 0; (function = odds_program_function(c->program, i)) != NULL; i++) {
        const char *found = c->name[0] != '\0' && isalpha((unsigned char)function->name[0])
                                ? strstr(c->name + 1, function->name)
                                : NULL;
        const char *after = found != NULL ? found + strlen(function->name) : NULL;
        if (found != NULL && found[-1] == ' ' && found > c->name + 2 &&
            (*after == '\0' || *after == ' '))
            break;
    }
    return function;
}

static void offer_inner_call(const call *c, const odds_function *inner)
{
    char pattern[QUOTED_BYTES];
    const char *found = strstr(c->name + 1, inner->name);
    if (snprintf(pattern, sizeof pattern, "%.*s[%s]%s", (int)(found - c->name), c->name,
                 inner->name, found + strlen(inner->name)) < (int)sizeof pattern)
        offer(c, "a call within a call needs square brackets of its own", "[", pattern, "]");
}

/* The function exists, but its definition has not run yet. */
static void offer_moving(const call *c, const odds_function *function)
{
    const odds_program *program = c->program;
    odds_span definition = program->sites[function->end - 1].span;
    odds_span before = odds_span_between(program->sites[0].statement, definition.start);
    odds_ctx_hint(c->ctx, "it is defined further on, or where the program has not been");
    odds_mistake_fix(
        c->ctx, &program->source, odds_span_between(before.start, odds_span_end(definition)),
        "move the definition to the top", "%.*s\n%.*s",
        ODDS_SPAN_TEXT(&program->source, definition), ODDS_SPAN_TEXT(&program->source, before));
}

/* [count sword in R]. */
static bool offer_quotes(const call *c)
{
    char pattern[QUOTED_BYTES];
    for (const char *word = strchr(c->name, ' '); word != NULL; word = strchr(word, ' ')) {
        size_t length = strcspn(++word, " ");
        const char *symbol = odds_program_symbol_spelt(c->program, word, length);
        if (symbol == NULL || strpbrk(symbol, "_%@") != NULL ||
            snprintf(pattern, sizeof pattern, "%.*s\"%s\"%s", (int)(word - c->name), c->name,
                     symbol, word + length) >= (int)sizeof pattern)
            continue;
        offer(c, "a symbol stands between double quotes", "[", pattern, "]");
        return true;
    }
    return false;
}

static void suggest(const call *c)
{
    const odds_function *nearest = nearest_function(c, false), *fitting = nearest_function(c, true);
    size_t length = strlen(c->name);
    bool counts = strncmp(c->name, "count _ _", strlen("count _ _")) == 0 &&
                  strcmp(c->name + length - strlen(" in _"), " in _") == 0;
    if (fitting != NULL && strcmp(fitting->name, c->name) == 0) {
        offer_moving(c, fitting);
    } else if (strspn(c->name, "_ ") == length && c->value_count > 0) {
        offer(c,
              c->value_count == 1 ? "square brackets call a function, and round ones group"
                                  : "square brackets call a function, and braces make a list",
              c->value_count == 1 ? "(" : "{", "%", c->value_count == 1 ? ")" : "}");
    } else if (counts) {
        offer(c, "list the faces between braces", "[", "count {%} in _", "]");
    } else if (offer_known(c) || offer_quotes(c)) {
        return;
    } else if (nearest != NULL && nearest->again & ODDS_AGAIN_REROLLS &&
               strncmp(c->name, "reroll ", strlen("reroll ")) == 0 && inner_function(c) == NULL) {
        odds_ctx_hint(c->ctx,
                      "write [reroll DIE on VALUES], or [reroll up to NUMBER of DICE on VALUES]");
    } else if (inner_function(c) != NULL) {
        offer_inner_call(c, inner_function(c));
    } else if (nearest != NULL && strlen(nearest->types) > c->value_count &&
               runs_dice_together(c)) {
        odds_ctx_hint(
            c->ctx,
            "2 d6 and d4 d6 each read as one roll, so put a comma between the values of [%s]",
            nearest->usage);
    } else if (fitting != NULL) {
        char label[2 * QUOTED_BYTES];
        snprintf(label, sizeof label, "call [%s]", fitting->usage);
        offer(c, label, "[", fitting->name, "]");
    } else if (nearest != NULL) {
        odds_ctx_hint(c->ctx, "did you mean [%s]?", nearest->usage);
    } else {
        odds_ctx_hint(c->ctx, "define it first, as in function: double X:n { result: X * 2 }");
    }
}

void odds_program_explain_call(odds_ctx *ctx, const odds_program *program, uint32_t at)
{
    const odds_site *site = &program->sites[at];
    call c = {.ctx = ctx,
              .program = program,
              .name = program->signatures[program->code[at].detail].name,
              .span = site->span,
              .inside = {site->span.start + 1, site->span.length - 2},
              .values = site->list,
              .value_count = site->list_count};
    const char *text = program->source.text + c.inside.start;
    odds_ctx_record(ctx, "there is no function [%.*s]",
                    (int)odds_text_clip(text, c.inside.length, QUOTED_BYTES), text);
    suggest(&c);
}

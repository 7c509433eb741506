/* Compiling the modifiers of chat notation, and refusing the notation that has two readings. */
#include "base/limits.h"
#include "compile/compiler.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static odds_operand number(odds_compiler *c, int64_t value, const odds_token *token)
{
    return (odds_operand){odds_slot_plain(c, ODDS_SLOT_NUMBER, value), token->span};
}

static bool starts_value(const odds_token *token)
{
    return !token->starts_line &&
           (token->kind == ODDS_TOKEN_NUMBER || token->kind == ODDS_TOKEN_NAME ||
            odds_token_is_sign(token, "("));
}

/* A modifier as it was written, for the messages about it. */
typedef struct written {
    const odds_token *name;
    const odds_token *sign; /* Of its test, or NULL. */
    odds_span value, whole;
    const odds_token *digits; /* Its value if that is a plain number, or NULL. */
} written;

/* Offers the modifier as `name`, with a bare < or > made to include its face or to leave it out. */
static void offer_reading(odds_compiler *c, const written *w, const char *name, bool inclusive,
                          const char *label)
{
    const char *sign = w->sign != NULL ? w->sign->text : "";
    bool bare = w->sign != NULL && odds_token_among(w->sign, "< >");
    int step = sign[0] == '>' ? 1 : -1;
    if (!bare || inclusive)
        ODDS_FIX(c, w->whole, label, "%s%s%s%.*s", name, sign, bare ? "=" : "",
                 ODDS_TEXT(c, w->value));
    else if (w->digits != NULL && w->digits->number < INT64_MAX)
        ODDS_FIX(c, w->whole, label, "%s%s=%" PRId64, name, sign, w->digits->number + step);
    else
        ODDS_FIX(c, w->whole, label, "%s%s=(%.*s %c 1)", name, sign, ODDS_TEXT(c, w->value),
                 step > 0 ? '+' : '-');
}

/* Rollers disagree on a plain r, and on whether < and > include the face itself. */
ODDS_OUT_OF_LINE static void check_readings(odds_compiler *c, const written *w)
{
    const char *name = w->name->text;
    bool bare = w->sign != NULL && odds_token_among(w->sign, "< >");
    if (strcmp(name, "r") == 0) {
        if (!odds_compiler_fail(c, w->whole, NULL,
                                "'%.*s' has two readings: Foundry rerolls once, and Roll20 again "
                                "and again%s",
                                ODDS_TEXT(c, w->whole), bare ? ", on that face too" : ""))
            return;
        offer_reading(c, w, "ro", false, "reroll once, as Foundry does");
        offer_reading(c, w, "rr", true, "reroll again and again, as Roll20 does");
    } else if (bare && odds_compiler_fail(c, w->whole, NULL,
                                          "'%.*s' has two readings: Roll20 includes the %.*s "
                                          "itself, and other rollers leave it out",
                                          ODDS_TEXT(c, w->whole), ODDS_TEXT(c, w->value))) {
        offer_reading(c, w, name, true, "include that face, as Roll20 does");
        offer_reading(c, w, name, false, "leave that face out");
    }
}

static void missing_value(odds_compiler *c, const odds_token *name)
{
    odds_modifier modifier = (odds_modifier)name->number;
    const char *hint = modifier == ODDS_COUNT_SUCCESSES ? "say which faces count, as in 8d6cs>=5"
                       : modifier <= ODDS_AT_MOST_FACE  ? "give the face, as in 2d6min3"
                                                        : NULL;
    if (!odds_compiler_fail(c, name->span, hint, "'%s' needs a face after it", name->text) || hint)
        return;
    if (strcmp(name->text, "rr") != 0)
        ODDS_FIX(c, name->span, "reroll each 1 once", "ro1");
    if (strcmp(name->text, "ro") != 0)
        ODDS_FIX(c, name->span, "reroll each 1 until it is no 1", "rr1");
}

/* After an explosion, a space shows that a sign compares the total: 3d6! >= 15. */
static const odds_token *test_sign(odds_compiler *c, odds_modifier modifier)
{
    bool takes = modifier >= ODDS_REROLL_ONCE && (modifier < ODDS_EXPLODE || c->token->touches);
    return takes && odds_token_among(c->token, "= < > <= >=") ? odds_compiler_next(c) : NULL;
}

static bool value_follows(const odds_compiler *c, const written *w)
{
    const odds_token *token = c->token;
    odds_modifier modifier = (odds_modifier)w->name->number;
    if (w->sign != NULL)
        return true;
    if (odds_token_is_sign(token, "-") && token->touches)
        return modifier == ODDS_AT_LEAST_FACE || modifier == ODDS_AT_MOST_FACE ||
               (modifier > ODDS_AT_MOST_FACE && modifier < ODDS_EXPLODE &&
                odds_token_is_sign(w->name - 1, "F"));
    bool next_statement = c->open == NULL && !token->touches && token->kind == ODDS_TOKEN_NAME &&
                          odds_token_is_sign(token + 1, ":");
    return starts_value(token) && !next_statement && (modifier < ODDS_EXPLODE || token->touches);
}

static void one_modifier(odds_compiler *c, const odds_token *start, odds_operand_list *list)
{
    written w = {.name = odds_compiler_next(c)};
    odds_modifier modifier = (odds_modifier)w.name->number;
    w.sign = test_sign(c, modifier);
    odds_compiler_check_symbol_test(c, start, w.name);
    const odds_token *first = c->token;
    odds_operand value = odds_no_operand;
    if (value_follows(c, &w))
        value = odds_compile_operand(c);
    else if (modifier <= ODDS_DROP_LOWEST)
        value = number(c, 1, w.name);
    else if (modifier < ODDS_EXPLODE)
        missing_value(c, w.name);
    if (c->status != ODDS_OK)
        return;
    w.value = odds_compiler_since(c, first);
    w.whole = odds_compiler_since(c, w.name);
    w.digits = first->kind == ODDS_TOKEN_NUMBER ? first : NULL;
    check_readings(c, &w);
    odds_operator test = w.sign == NULL || w.sign->text[0] == '=' ? ODDS_EQUAL
                         : w.sign->text[0] == '<'                 ? ODDS_AT_MOST
                                                                  : ODDS_AT_LEAST;
    odds_compiler_push(c, list, number(c, modifier, w.name));
    odds_compiler_push(c, list, number(c, test, w.name));
    odds_compiler_push(c, list, value);
}

/* Counting leaves a number, so it must come last. */
static void check_order(odds_compiler *c, const odds_token *count)
{
    const odds_token *rest = c->token, *last = rest;
    if (rest->kind != ODDS_TOKEN_MODIFIER)
        return;
    while (last[1].touches &&
           (last[1].kind == ODDS_TOKEN_MODIFIER || last[1].kind == ODDS_TOKEN_NUMBER ||
            odds_token_among(last + 1, "= < > <= >=")))
        last++;
    if (odds_compiler_fail(c, odds_tokens_span(rest, last), NULL,
                           "after 'cs' has counted the dice, there are none left for '%s'",
                           rest->text))
        ODDS_FIX(c, odds_tokens_span(count, last), "count last", "%.*s%.*s",
                 ODDS_TEXT(c, odds_tokens_span(rest, last)),
                 ODDS_TEXT(c, odds_tokens_span(count, rest - 1)));
}

/* A modifier acts on dice before they are added up, so the instruction that would have made them
 * is taken back and becomes part of this one. */
typedef struct modified {
    odds_operand count, dice;
    odds_operand_list modifiers;
    bool negated;
} modified;

static void take_back(odds_compiler *c, modified *m)
{
    odds_program *program = c->program;
    for (const odds_instruction *maker = NULL; (maker = odds_emit_maker(c, m->dice)) != NULL;) {
        const odds_site *site = &program->sites[program->code_count - 1];
        if (maker->code == ODDS_OP_SEQUENCE)
            program->code[program->code_count - 1].code = ODDS_OP_GROUP;
        if (maker->code != ODDS_OP_NEGATE && maker->code != ODDS_OP_DICE &&
            maker->code != ODDS_OP_MODIFY)
            return;
        program->code_count--;
        /* Its operands are needed again, so their scratch slots must not be given out. */
        c->scratch += 2 + site->list_count;
        if (maker->code == ODDS_OP_NEGATE) {
            m->negated = !m->negated;
            m->dice = (odds_operand){maker->a, site->a};
            continue;
        }
        m->count = (odds_operand){maker->a, site->a};
        m->dice = (odds_operand){maker->b, site->b};
        for (size_t i = 0; i < site->list_count; i++)
            odds_compiler_push(c, &m->modifiers, site->list[i]);
        return;
    }
}

ODDS_OUT_OF_LINE static odds_operand emit_modified(odds_compiler *c, const modified *m,
                                                   const odds_token *start, size_t scratch)
{
    odds_span span = odds_compiler_since(c, start);
    odds_site site = {.span = span, .list = m->modifiers.items, .list_count = m->modifiers.count};
    odds_operand value = odds_emit_value(c, (odds_instruction){.code = ODDS_OP_MODIFY}, m->count,
                                         m->dice, site, scratch);
    return m->negated ? odds_emit_value(c, (odds_instruction){.code = ODDS_OP_NEGATE}, value,
                                        odds_no_operand, (odds_site){.span = span}, scratch)
                      : value;
}

odds_operand odds_compile_modifiers(odds_compiler *c, odds_operand dice, const odds_token *start,
                                    size_t scratch)
{
    modified m = {.count = odds_no_operand, .dice = dice};
    take_back(c, &m);
    odds_compiler_nest(c, &c->brackets);
    while (c->token->kind == ODDS_TOKEN_MODIFIER) {
        const odds_token *name = c->token;
        if (m.modifiers.count == (size_t)ODDS_MAX_MODIFIERS * ODDS_MODIFIER_OPERANDS)
            odds_compiler_limit(c, "modifiers on one roll", ODDS_MAX_MODIFIERS,
                                "one test may cover several faces, as in 2d6ro<=2");
        else
            one_modifier(c, start, &m.modifiers);
        if (name->number == ODDS_COUNT_SUCCESSES)
            check_order(c, name);
    }
    c->brackets--;
    return emit_modified(c, &m, start, scratch);
}

static void check_zeros(odds_compiler *c, const odds_token *sides)
{
    if (sides->kind != ODDS_TOKEN_NUMBER || sides->number != 0 || sides->span.length < 2 ||
        !odds_compiler_fail(c, sides->span, NULL,
                            "d%s has two readings: a die of 1%s sides, or one with none",
                            sides->text, sides->text))
        return;
    ODDS_FIX(c, sides->span, "a die that is read from its digits", "1%s", sides->text);
    ODDS_FIX(c, sides->span, "a die with no sides, which shows 0", "0");
}

static void check_new_line(odds_compiler *c, const odds_token *sign)
{
    odds_span gap = odds_span_between(odds_token_end(sign - 1), sign->span.start);
    odds_span dice = odds_tokens_span(sign, sign + 1);
    if (!odds_compiler_fail(c, dice, NULL,
                            "this line has two readings: a new roll, or the sides of the dice that "
                            "the line before counts"))
        return;
    ODDS_FIX(c, (odds_span){sign->span.start, 0}, "show it as a roll of its own", "output ");
    ODDS_FIX(c, gap, "join it to the line before", "%s", "");
}

/* In chat, 4d6d1 drops the lowest die. That is plausible only if some dice would be left. */
static void check_drop(odds_compiler *c, const odds_token *start, const odds_token *sign)
{
    const odds_token *dropped = sign + 1, *inner = sign - 1;
    while (inner > start && !odds_token_is_sign(inner, "d"))
        inner = odds_token_among(inner, ") ] }") && inner->partner > start ? inner->partner - 1
                : odds_token_among(inner, ") ] }")                         ? start
                                                                           : inner - 1;
    if (inner == start || dropped->kind != ODDS_TOKEN_NUMBER ||
        odds_token_among(inner + 1, "( [ {"))
        return;
    bool counted = inner[-1].kind == ODDS_TOKEN_NUMBER;
    if (counted ? dropped->number >= inner[-1].number : dropped->number != 1)
        return;
    odds_span dice = odds_tokens_span(start, sign - 1), whole = odds_tokens_span(start, dropped);
    if (!odds_compiler_fail(c, whole, NULL,
                            "'%.*s' has two readings: drop the lowest %s, or roll %.*s and then "
                            "that many d%s",
                            ODDS_TEXT(c, whole), dropped->text, ODDS_TEXT(c, dice), dropped->text))
        return;
    ODDS_FIX(c, whole, "drop the lowest", "%.*sdl%s", ODDS_TEXT(c, dice), dropped->text);
    ODDS_FIX(c, whole, "roll for the number of dice", "(%.*s)d%s", ODDS_TEXT(c, dice),
             dropped->text);
}

void odds_compiler_check_dice_sign(odds_compiler *c, const odds_token *start)
{
    const odds_token *sign = c->token;
    if (c->program->anydice)
        return;
    check_zeros(c, sign + 1);
    if (sign == start)
        return;
    if (sign->starts_line && c->open == NULL && c->new_line == ODDS_LINE_IS_UNCLEAR)
        check_new_line(c, sign);
    check_drop(c, start, sign);
}

void odds_compiler_check_dash(odds_compiler *c)
{
    const odds_token *low = c->token, *high = low + 2;
    if (c->program->anydice || low->kind != ODDS_TOKEN_NUMBER ||
        !odds_token_is_sign(low + 1, "-") || high->kind != ODDS_TOKEN_NUMBER ||
        !odds_token_among(high + 1, ", : }") || low->number >= high->number)
        return;
    odds_span span = odds_tokens_span(low, high);
    if (!odds_compiler_fail(c, span, NULL, "'%.*s' has two readings: a range, or a subtraction",
                            ODDS_TEXT(c, span)))
        return;
    ODDS_FIX(c, span, "list each number of the range", "%s..%s", low->text, high->text);
    ODDS_FIX(c, span, "subtract", "%" PRId64, low->number - high->number);
}

/* After /r, Roll20 counts the dice that pass 3d6>4, and other rollers compare their total. */
void odds_compiler_check_comparison(odds_compiler *c, const odds_token *start)
{
    const odds_token *sign = c->token;
    if (!odds_token_is_word(c->statement, "/r") || !odds_token_among(sign, "= < > <= >=") ||
        !sign->touches || start->kind != ODDS_TOKEN_NUMBER || start->number < 2 ||
        !odds_token_is_sign(start + 1, "d") || sign[1].kind != ODDS_TOKEN_NUMBER)
        return;
    odds_span test = odds_tokens_span(sign, sign + 1);
    if (!odds_compiler_fail(
            c, test, NULL, "'%.*s' has two readings: count the dice that pass, or test their total",
            ODDS_TEXT(c, odds_tokens_span(start, sign + 1))))
        return;
    ODDS_FIX(c, test, "count the dice, as Roll20 does", "cs%c%s%s", sign->text[0],
             sign->text[0] == '=' ? "" : "=", sign[1].text);
    ODDS_FIX(c, test, "test the total", " %s %s", sign->text, sign[1].text);
}

#include "compile/symbol_names.h"
#include "base/text.h"
#include "compile/mistake.h"
#include "compile/rewrites.h"
#include "text/words.h"

/* A longer name is left as it is. */
#define LONGEST_NAME 100
/* A shorter name has no plural, so that "SS" is two of "S". */
#define SHORTEST_WORD 3
/* Shorter words that differ in one letter are often both meant, as are "black" and "blank". */
#define SHORTEST_WITH_WRONG_LETTER 6

/* One name, as it is read as a sum of symbols. */
typedef struct reading {
    odds_rewriter *r;
    const odds_symbol_use *uses;
    size_t own;
    const char *sum;
    size_t terms;
    size_t known; /* The last of the program's other symbols that it has, or 0. */
    bool counted;
} reading;

static bool take(odds_words *rest, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (i == rest->length ||
            odds_lower(rest->start[i]) != (text[i] == '_' ? ' ' : odds_lower(text[i])))
            return false;
    *rest = odds_words_after(*rest, length);
    return true;
}

static bool take_word(odds_words *rest, const char *word)
{
    return take(rest, word, strlen(word));
}

static bool take_times_sign(odds_words *rest)
{
    *rest = odds_words_trim(*rest);
    bool found = take_word(rest, "x") || take_word(rest, "*") || take_word(rest, "\xC3\x97");
    *rest = odds_words_trim(*rest);
    return found;
}

/* The digits that the words start with, and any minus sign before them. */
static odds_words take_digits(odds_words *rest)
{
    size_t sign = rest->length > 0 && rest->start[0] == '-', end = sign;
    while (end < rest->length && odds_is_digit(rest->start[end]))
        end++;
    odds_words digits = {rest->start, end > sign ? end : 0};
    *rest = odds_words_after(*rest, digits.length);
    return digits;
}

/* The count in "2 swords", "2x sword" or "double sword"; empty if there is none. */
static odds_words take_count(odds_words *rest)
{
    static const char *const words[][2] = {{"one ", "1"},   {"single ", "1"}, {"two ", "2"},
                                           {"double", "2"}, {"three ", "3"},  {"triple", "3"}};
    odds_words count = take_digits(rest);
    for (size_t i = 0; i < ODDS_COUNT(words) && count.length == 0; i++)
        count = take_word(rest, words[i][0]) ? odds_words_of(words[i][1]) : count;
    if (count.length > 0 && !take_word(rest, "-"))
        take_times_sign(rest);
    return count;
}

/* The other symbol that takes up the most of the words, in the singular or the plural; or 0. */
static size_t take_symbol(const reading *in, odds_words *rest)
{
    const odds_program *program = in->r->program;
    odds_words whole = *rest;
    size_t best = 0;
    for (size_t symbol = 1; symbol <= program->symbol_count; symbol++) {
        const char *name = program->symbol_names[symbol];
        size_t length = strlen(name);
        bool plural = length > SHORTEST_WORD && odds_lower(name[length - 1]) == 's';
        odds_words after = whole;
        if (symbol == in->own || program->symbol_labels[symbol] != ODDS_NONE ||
            !take(&after, name, length - plural))
            continue;
        /* "card 12" is not two of "card 1". */
        if (length > 0 && after.length > 0 && odds_is_digit(name[length - 1]) &&
            odds_is_digit(after.start[0]))
            continue;
        if (plural)
            take_word(&after, "s");
        odds_words ending = after;
        if (length >= SHORTEST_WORD && (take_word(&ending, "s") || take_word(&ending, "es")) &&
            (ending.length == 0 || !odds_is_letter(ending.start[0])))
            after = ending;
        if (after.length < rest->length) {
            *rest = after;
            best = symbol;
        }
    }
    return best;
}

static void add_term(reading *in, odds_words count, odds_words name)
{
    in->sum = odds_rewrite_format(in->r, "%s%s%.*s%s\"%.*s\"", in->sum, in->terms > 0 ? " + " : "",
                                  (int)count.length, count.start, count.length > 0 ? " * " : "",
                                  (int)name.length, name.start);
    in->terms++;
    in->counted = in->counted || count.length > 0;
}

/* Reads words that are nothing but other symbols and their counts. */
static bool read_symbols(reading *in, odds_words rest)
{
    while (rest.length > 0) {
        odds_words count = take_count(&rest);
        if ((in->known = take_symbol(in, &rest)) == 0)
            return false;
        odds_words after = rest;
        bool times = take_times_sign(&after);
        odds_words digits = take_digits(&after);
        if (count.length == 0 && digits.length > 0 && (times || after.length == 0)) {
            count = digits;
            rest = after;
        }
        add_term(in, count, odds_words_of(in->r->program->symbol_names[in->known]));
        take_word(&rest, "-");
        rest = odds_words_trim(rest);
    }
    return true;
}

/* Takes what stands before the next sign or word that joins two symbols. */
static odds_words take_phrase(odds_words *rest)
{
    const char *start = rest->start;
    for (; rest->length > 0; *rest = odds_words_after(*rest, 1)) {
        odds_words phrase = {start, (size_t)(rest->start - start)};
        if (take_word(rest, " and ") ||
            (strchr("+,&/", *rest->start) && take(rest, rest->start, 1)))
            return odds_words_trim(phrase);
    }
    return odds_words_trim((odds_words){start, (size_t)(rest->start - start)});
}

/* Whether the name spells out other symbols. Between joining signs, it may also have new ones. */
static bool read_name(reading *in, odds_words rest)
{
    while (rest.length > 0) {
        odds_words phrase = take_phrase(&rest);
        reading tried = *in;
        if (read_symbols(&tried, phrase)) {
            *in = tried;
            continue;
        }
        odds_words count = take_count(&phrase);
        if (phrase.length == 0)
            return false;
        add_term(in, count, phrase);
    }
    /* Where "swords" is only looked for, it is that one which is misspelt. */
    return in->known > 0 && (in->terms > 1 || in->counted || in->uses[in->known].made);
}

/* Whether `typed` is `meant` with one letter after the first left out, added, moved or changed. */
static bool is_misspelling(const char *typed, const char *meant)
{
    size_t length = strlen(typed), differences = 0;
    if (length < SHORTEST_WORD || strlen(meant) < SHORTEST_WORD ||
        odds_lower(typed[0]) != odds_lower(meant[0]))
        return false;
    /* Numbers and single letters tell apart the likes of "card 1" and "card 2", or "sword A". */
    const char *const names[] = {typed, meant};
    for (size_t n = 0; n < ODDS_COUNT(names); n++)
        for (const char *letter = names[n]; *letter != '\0'; letter++)
            if (!odds_is_letter(*letter) &&
                (*letter != ' ' || strcspn(letter + 1, " ") < SHORTEST_WORD))
                return false;
    for (size_t i = 0; i < length && length == strlen(meant); i++)
        differences += odds_lower(typed[i]) != odds_lower(meant[i]);
    odds_nearest nearest = {.typed = typed};
    odds_nearest_offer(&nearest, meant);
    return nearest.best != NULL && nearest.distance == 1 &&
           (differences != 1 || length >= SHORTEST_WITH_WRONG_LETTER);
}

bool odds_mentions_symbol(const odds_program *program, odds_operand operand, size_t symbol)
{
    return operand.slot != ODDS_NONE && program->slots[operand.slot].kind == ODDS_SLOT_NUMBER &&
           program->slots[operand.slot].number == odds_symbol_code(symbol);
}

static size_t count_mentions(const odds_program *program, size_t symbol)
{
    size_t count = 0;
    for (uint32_t at = 0; at < program->code_count; at++)
        for (size_t i = 0; i < 2 + program->sites[at].list_count; i++)
            count += odds_mentions_symbol(program, odds_operand_of(program, at, i), symbol);
    return count;
}

/* Whether the name, written just once, is a misspelling of a symbol that the program looks for. */
static bool read_misspelling(reading *in)
{
    const odds_program *program = in->r->program;
    for (size_t symbol = 1; symbol <= program->symbol_count; symbol++) {
        const char *meant = program->symbol_names[symbol];
        if (!in->uses[symbol].named || !in->uses[symbol].made ||
            !is_misspelling(program->symbol_names[in->own], meant))
            continue;
        in->known = symbol;
        add_term(in, odds_words_of(""), odds_words_of(meant));
        return count_mentions(program, in->own) == 1;
    }
    return false;
}

static bool is_whole_item(const char *text, odds_span span)
{
    size_t before = span.start,
           after = odds_span_end(span) + strspn(text + odds_span_end(span), " ");
    while (before > 0 && text[before - 1] == ' ')
        before--;
    return before > 0 && strchr("{(,:+\n", text[before - 1]) && strchr("}),:+\r\n", text[after]);
}

/* Adds an edit for each mention of the symbol, and returns the first. */
static odds_span edit_mentions(odds_rewriter *r, size_t symbol, const char *text, bool is_sum)
{
    const odds_program *program = r->program;
    odds_span first = {0};
    for (uint32_t at = 0; at < program->code_count; at++) {
        for (size_t i = 0; i < 2 + program->sites[at].list_count; i++) {
            odds_operand mention = odds_operand_of(program, at, i);
            if (!odds_mentions_symbol(program, mention, symbol))
                continue;
            bool bare = !is_sum || is_whole_item(program->source.text, mention.span);
            odds_rewrite_edit(r, mention.span, bare ? text : odds_rewrite_format(r, "(%s)", text));
            first = first.length == 0 ? mention.span : first;
        }
    }
    return first;
}

static odds_status refuse(const reading *in)
{
    odds_rewriter *r = in->r;
    const char *name = r->program->symbol_names[in->own];
    odds_ctx_record(r->ctx, "\"%s\" would be a new symbol, worth no \"%s\"; is %s meant?", name,
                    r->program->symbol_names[in->known], in->sum);
    odds_span first = edit_mentions(r, in->own, in->sum, in->terms > 1 || in->counted);
    odds_ctx_locate(r->ctx, &r->program->source, first);
    odds_rewrite_offer(r, "write it with the symbols that it has");
    /* If only this name has the other symbol, a symbol of its own would leave the program none. */
    if (!in->uses[in->known].made)
        return ODDS_ERR_INPUT;
    if (strchr(name, ' ') == NULL) {
        odds_ctx_hint(r->ctx, "for a symbol of its own, give it a name that is unlike the others");
    } else {
        char joined[LONGEST_NAME + 1] = "";
        for (size_t i = 0; name[i] != '\0'; i++)
            joined[i] = (char)(name[i] == ' ' ? '_' : name[i]);
        edit_mentions(r, in->own, odds_rewrite_format(r, "\"%s\"", joined), false);
        odds_rewrite_offer(r, "make it a symbol of its own");
    }
    return ODDS_ERR_INPUT;
}

odds_status odds_symbol_names_check(odds_ctx *ctx, const odds_program *program,
                                    const odds_symbol_use *uses)
{
    odds_arena arena = {0};
    odds_rewriter r = {.ctx = ctx, .arena = &arena, .program = program};
    odds_status status = ODDS_OK;
    for (size_t symbol = 1; symbol <= program->symbol_count && status == ODDS_OK; symbol++) {
        odds_words name = odds_words_of(program->symbol_names[symbol]);
        if (uses[symbol].named || program->symbol_labels[symbol] != ODDS_NONE ||
            name.length > LONGEST_NAME || strchr(name.start, '_') != NULL)
            continue;
        reading in = {.r = &r, .uses = uses, .own = symbol, .sum = ""}, misspelt = in;
        status = odds_ctx_spend(ctx, 10 * name.length * program->symbol_count);
        if (status == ODDS_OK && read_name(&in, name))
            status = refuse(&in);
        if (status == ODDS_OK && read_misspelling(&misspelt))
            status = refuse(&misspelt);
        status = r.status != ODDS_OK ? r.status : status;
    }
    odds_arena_free(ctx, &arena);
    return status;
}

#include "compile/rewrites.h"
#include "base/text.h"
#include "compile/mistake.h"

#include <string.h>

#define QUOTED_BYTES 60
/* A total made in more steps than this is not written out as a pool. */
#define MAX_STEPS 24

struct odds_edit {
    odds_span span;
    const char *text;
};

bool odds_rewrite_may_search(odds_rewriter *r)
{
    if (r->status == ODDS_OK)
        r->status = odds_ctx_spend(r->ctx, 10 * (uint64_t)r->program->code_count);
    return r->status == ODDS_OK;
}

const char *odds_rewrite_format(odds_rewriter *r, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text =
        r->status == ODDS_OK ? odds_arena_vformat(r->ctx, r->arena, format, arguments) : NULL;
    va_end(arguments);
    if (text == NULL)
        r->status = ODDS_ERR_MEMORY;
    return text != NULL ? text : "";
}

const char *odds_rewrite_text(odds_rewriter *r, odds_span span)
{
    return odds_rewrite_format(r, "%.*s", (int)span.length, r->program->source.text + span.start);
}

const char *odds_rewrite_quote(odds_rewriter *r, odds_span span)
{
    const char *text = r->program->source.text + span.start;
    size_t line = strcspn(text, "\r\n");
    size_t length = odds_text_clip(text, line < span.length ? line : span.length, QUOTED_BYTES);
    return odds_rewrite_format(r, "%.*s%s", (int)length, text, length < span.length ? "..." : "");
}

/* Whether the text is one number, one name, or one pair of brackets with what they hold. */
static bool is_one_piece(const char *text)
{
    size_t length = strlen(text), depth = 0;
    if (strspn(text, "0123456789") == length ||
        strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_.") == length)
        return true;
    for (size_t i = 0; i < length; i++) {
        depth += strchr("([{", text[i]) != NULL;
        if (depth == 0)
            return false;
        if (strchr(")]}", text[i]) != NULL && --depth == 0)
            return i + 1 == length;
    }
    return false;
}

static const char *one_piece(odds_rewriter *r, const char *text)
{
    return is_one_piece(text) ? text : odds_rewrite_format(r, "(%s)", text);
}

const char *odds_rewrite_tight(odds_rewriter *r, const char *text)
{
    const char *sign = text + strspn(text, "0123456789");
    return *sign == 'd' && is_one_piece(sign + 1) ? text : one_piece(r, text);
}

const char *odds_rewrite_sign(odds_operator op)
{
    static const char *const signs[] = {
        [ODDS_ADD] = "+",      [ODDS_SUBTRACT] = "-", [ODDS_MULTIPLY] = "*",  [ODDS_DIVIDE] = "/",
        [ODDS_POWER] = "^",    [ODDS_EQUAL] = "=",    [ODDS_UNEQUAL] = "!=",  [ODDS_LESS] = "<",
        [ODDS_AT_MOST] = "<=", [ODDS_GREATER] = ">",  [ODDS_AT_LEAST] = ">=", [ODDS_AND] = "&",
        [ODDS_OR] = "|"};
    return signs[op];
}

void odds_rewrite_edit(odds_rewriter *r, odds_span span, const char *text)
{
    size_t place = 0;
    for (size_t i = 0; i < r->edit_count; i++) {
        odds_span other = r->edits[i].span;
        if (other.start + other.length <= span.start)
            place = i + 1;
        else if (other.start < span.start + span.length)
            return;
    }
    struct odds_edit *edits = odds_arena_grow(r->ctx, r->arena, r->edits, &r->edit_capacity,
                                              r->edit_count + 1, sizeof *edits);
    if (edits == NULL) {
        r->status = ODDS_ERR_MEMORY;
        return;
    }
    r->edits = edits;
    memmove(edits + place + 1, edits + place, (r->edit_count++ - place) * sizeof *edits);
    edits[place] = (struct odds_edit){span, text};
}

void odds_rewrite_whole(odds_rewriter *r, uint32_t at, const char *text)
{
    const odds_program *program = r->program;
    odds_code next = program->code[at + 1].code;
    bool stands_alone = program->slots[program->code[at].to].name != NULL ||
                        next == ODDS_OP_OUTPUT || next == ODDS_OP_RESULT || next == ODDS_OP_MOVE ||
                        next == ODDS_OP_ROLL || next == ODDS_OP_UNLESS;
    odds_rewrite_edit(r, program->sites[at].span,
                      stands_alone ? text : odds_rewrite_tight(r, text));
}

/* ROLL, then ROLL_A and so on, skipping those that the program uses. */
static const char *new_name(odds_rewriter *r)
{
    for (;;) {
        const char *name = "ROLL";
        for (unsigned rest = r->names_made++; rest > 0; rest = (rest - 1) / 26)
            name = odds_rewrite_format(r, "%s_%c", name, 'A' + (rest - 1) % 26);
        bool used = false;
        for (size_t slot = 0; slot < r->program->slot_count && !used; slot++)
            used = r->program->slots[slot].name != NULL &&
                   strcmp(r->program->slots[slot].name, name) == 0;
        if (!used)
            return name;
    }
}

odds_span odds_rewrite_statement(const odds_rewriter *r, odds_span within)
{
    const odds_program *program = r->program;
    size_t start = 0, end = within.start + within.length;
    for (size_t at = 0; at < program->code_count; at++) {
        const odds_site *site = &program->sites[at];
        if (within.start - site->span.start < site->span.length && site->statement > start)
            start = site->statement;
    }
    for (size_t at = 0; at < program->code_count; at++) {
        const odds_site *site = &program->sites[at];
        if (site->statement == start && site->span.start + site->span.length > end)
            end = site->span.start + site->span.length;
    }
    return (odds_span){start, end - start};
}

odds_span odds_rewrite_reach(const odds_program *program, uint32_t from, uint32_t variable)
{
    const odds_function *owner = &program->functions[program->sites[from].function];
    size_t start = odds_span_end(program->sites[from].span), end = start;
    for (uint32_t at = from + 1; at < owner->end; at++) {
        size_t reached = odds_span_end(program->sites[at].span);
        end = reached > end ? reached : end;
        if (program->code[at].to == variable)
            break;
    }
    return odds_span_between(start, end);
}

const char *odds_rewrite_roll_first(odds_rewriter *r, odds_span place, bool each, const char *dice)
{
    const char *name = new_name(r);
    odds_rewrite_roll_as(r, place, each, name, dice);
    return name;
}

void odds_rewrite_roll_as(odds_rewriter *r, odds_span place, bool each, const char *name,
                          const char *dice)
{
    const char *source = r->program->source.text;
    size_t start = odds_rewrite_statement(r, place).start, line = start;
    while (line > 0 && (source[line - 1] == ' ' || source[line - 1] == '\t'))
        line--;
    /* An output with no keyword must not run on from the line that now stands above it. */
    const char *next = source + start;
    bool runs_on =
        *next == '-' || *next == '+' || (*next == 'd' && (next[1] < 'a' || next[1] > 'z'));
    odds_rewrite_edit(r, (odds_span){start, 0},
                      odds_rewrite_format(r, "roll %s%s: %s\n%.*s%s", each ? "each " : "", name,
                                          dice, (int)(start - line), source + line,
                                          runs_on ? "output " : ""));
}

void odds_rewrite_forget(odds_rewriter *r)
{
    r->edit_count = 0;
    r->names_made = 0;
}

void odds_rewrite_offer(odds_rewriter *r, const char *label)
{
    odds_text text = {0};
    const char *source = r->program->source.text;
    size_t start = r->edit_count > 0 ? r->edits[0].span.start : 0;
    /* Several edits read best as whole lines. */
    if (r->edit_count > 1) {
        odds_span last = r->edits[r->edit_count - 1].span;
        while (start > 0 && source[start - 1] != '\n' && source[start - 1] != '\r')
            start--;
        size_t after = last.start + last.length;
        odds_rewrite_edit(r, (odds_span){after + strcspn(source + after, "\r\n"), 0}, "");
    }
    size_t end = start;
    for (size_t i = 0; i < r->edit_count && r->status == ODDS_OK; i++) {
        struct odds_edit edit = r->edits[i];
        r->status = odds_text_format(r->ctx, &text, "%.*s%s", (int)(edit.span.start - end),
                                     r->program->source.text + end, edit.text);
        end = edit.span.start + edit.span.length;
    }
    if (r->status == ODDS_OK && r->edit_count > 0)
        odds_ctx_fix_text(r->ctx, &r->program->source, (odds_span){start, end - start}, text.bytes,
                          "%s", label);
    odds_text_free(r->ctx, &text);
    odds_rewrite_forget(r);
}

static const char *wrapped(odds_rewriter *r, const char *text, const odds_wrap *wrap)
{
    for (; wrap != NULL; wrap = wrap->outer)
        text = odds_rewrite_format(r, "%s%s%s", wrap->before, odds_rewrite_tight(r, text),
                                   wrap->after);
    return text;
}

static const char *tight_text(odds_rewriter *r, odds_use use)
{
    return odds_rewrite_tight(r, odds_rewrite_text(r, use.span));
}

/* What the operator that made `total` does to its left operand, or else to its right one. */
static odds_wrap arithmetic_of(odds_rewriter *r, const odds_origin *total, bool left,
                               const odds_wrap *outer)
{
    const char *sign = odds_rewrite_sign(r->program->code[total->at].detail);
    if (left)
        return (odds_wrap){"", odds_rewrite_format(r, " %s %s", sign, tight_text(r, total->b)),
                           outer};
    return (odds_wrap){odds_rewrite_format(r, "%s %s ", tight_text(r, total->a), sign), "", outer};
}

odds_wrap odds_rewrite_around(odds_rewriter *r, uint32_t at, odds_span inner)
{
    odds_span whole = r->program->sites[at].span;
    return (odds_wrap){
        odds_rewrite_text(r, odds_span_between(whole.start, inner.start)),
        odds_rewrite_text(r, odds_span_between(odds_span_end(inner), odds_span_end(whole))), NULL};
}

/* The state of one odds_rewrite_pool. */
typedef struct pool_writer {
    odds_rewriter *r;
    odds_span place;
    bool spread;
    unsigned steps;
} pool_writer;

static const char *write_pool(pool_writer *w, odds_use use, const odds_wrap *wrap);

static const char *write_both(pool_writer *w, const odds_origin *origin, const odds_wrap *wrap,
                              const char *sign)
{
    const char *a = write_pool(w, origin->a, wrap), *b = write_pool(w, origin->b, wrap);
    if (a == NULL || b == NULL)
        return NULL;
    if (sign != NULL)
        return odds_rewrite_format(w->r, "%s %s %s", a, sign, odds_rewrite_tight(w->r, b));
    return odds_rewrite_format(w->r, "[pool %s and %s]", a, b);
}

static const char *write_arithmetic(pool_writer *w, const odds_origin *total, const odds_wrap *wrap)
{
    odds_operator op = w->r->program->code[total->at].detail;
    bool left = odds_origin_is_dice(total->a.origin);
    if (left && odds_origin_is_dice(total->b.origin)) {
        if (!w->spread)
            return write_both(w, total, wrap, odds_rewrite_sign(op));
        return op == ODDS_ADD ? write_both(w, total, wrap, NULL) : NULL;
    }
    odds_wrap arithmetic = arithmetic_of(w->r, total, left, w->spread ? wrap : NULL);
    const char *pool = write_pool(w, left ? total->a : total->b, w->spread ? &arithmetic : wrap);
    return pool == NULL || w->spread ? pool : wrapped(w->r, pool, &arithmetic);
}

static const char *write_dice(pool_writer *w, const odds_origin *dice, const odds_wrap *wrap)
{
    odds_rewriter *r = w->r;
    if (dice->form == ODDS_FORM_POOL && odds_extent_is(dice->a.origin->outcomes, 1))
        return write_pool(w, dice->b, wrap);
    const char *count = odds_rewrite_text(r, dice->a.span);
    const char *faces = one_piece(r, odds_rewrite_text(r, dice->b.span));
    if (odds_origin_is_dice(dice->a.origin) && w->spread)
        count = odds_rewrite_roll_first(r, w->place, false, count);
    if (wrap != NULL) {
        bool is_die = odds_origin_is_dice(dice->b.origin);
        faces = one_piece(
            r, wrapped(r, odds_rewrite_format(r, "%s%s", is_die ? "" : "d", faces), wrap));
    }
    return odds_rewrite_format(r, "%sd%s", one_piece(r, count), faces);
}

/* The dice that were kept can be named only once they have fallen. */
static const char *write_kept(pool_writer *w, odds_span dice, odds_extent count, bool lowest)
{
    odds_rewriter *r = w->r;
    if (!odds_extent_is(count, count.low) || count.low < 1 || count.low > MAX_STEPS)
        return NULL;
    for (size_t at = 0; at < r->program->code_count; at++)
        if (r->program->code[at].to == ODDS_SLOT_LOWEST_FIRST)
            return NULL;
    const char *roll = odds_rewrite_roll_first(r, w->place, true, odds_rewrite_text(r, dice));
    const char *items = "";
    if (lowest)
        roll = odds_rewrite_format(r, "[reverse %s]", roll);
    for (int place = 1; place <= count.low; place++)
        items = odds_rewrite_format(r, "%s%s%d@%s", items, place > 1 ? ", " : "", place, roll);
    return odds_rewrite_format(r, "[pool {%s} and {}]", items);
}

/* The same for a roll with one modifier that keeps or drops a plain number of dice. */
static const char *write_modified(pool_writer *w, const odds_origin *total)
{
    const odds_program *program = w->r->program;
    const odds_site *site = &program->sites[total->at];
    if (site->list_count != ODDS_MODIFIER_OPERANDS || site->list[2].slot == ODDS_NONE ||
        total->a.origin == NULL || !odds_origin_is_number(total->a.origin))
        return NULL;
    int64_t modifier = program->slots[site->list[0].slot].number;
    const odds_slot *value = &program->slots[site->list[2].slot];
    if (modifier > ODDS_DROP_LOWEST || value->kind != ODDS_SLOT_NUMBER ||
        program->source.text[odds_span_end(total->b.span)] == ')')
        return NULL;
    odds_extent count = {true, value->number, value->number};
    if (modifier >= ODDS_DROP_HIGHEST)
        count = odds_extent_combine(ODDS_SUBTRACT, total->a.origin->outcomes, count);
    return write_kept(w, odds_span_between(site->span.start, odds_span_end(total->b.span)), count,
                      modifier == ODDS_KEEP_LOWEST || modifier == ODDS_DROP_HIGHEST);
}

static const char *write_pool(pool_writer *w, odds_use use, const odds_wrap *wrap)
{
    const odds_program *program = w->r->program;
    const odds_origin *origin = use.origin;
    if (!odds_origin_is_several(origin) || (origin->form == ODDS_FORM_POOL && wrap == NULL))
        return wrapped(w->r, odds_rewrite_text(w->r, use.span), wrap);
    if (origin->at == ODDS_NONE || origin->passed.origin != NULL || ++w->steps > MAX_STEPS)
        return NULL;
    if (program->code[origin->at].code == ODDS_OP_DICE)
        return write_dice(w, origin, wrap);
    if (program->code[origin->at].code == ODDS_OP_BINARY)
        return write_arithmetic(w, origin, wrap);
    if (program->code[origin->at].code == ODDS_OP_MODIFY)
        return wrap == NULL ? write_modified(w, origin) : NULL;
    if (odds_origin_calls(program, origin->at, "pool"))
        return write_both(w, origin, wrap, NULL);
    if (odds_origin_calls(program, origin->at, "sort") ||
        odds_origin_calls(program, origin->at, "reverse"))
        return write_pool(w, origin->a, wrap);
    if (wrap == NULL && odds_origin_calls(program, origin->at, "reroll up")) {
        odds_wrap call = odds_rewrite_around(w->r, origin->at, origin->a.span);
        const char *dice = odds_rewrite_text(w->r, origin->a.span);
        return wrapped(w->r, odds_rewrite_roll_first(w->r, w->place, true, dice), &call);
    }
    bool lowest = odds_origin_calls(program, origin->at, "lowest");
    if (wrap == NULL && (lowest || odds_origin_calls(program, origin->at, "highest")))
        return origin->a.origin->form == ODDS_FORM_POOL
                   ? write_kept(w, origin->a.span, origin->b.origin->outcomes, lowest)
                   : NULL;
    return NULL;
}

const char *odds_rewrite_pool(odds_rewriter *r, odds_use use, const odds_wrap *wrap, bool spread)
{
    const char *pool = write_pool(&(pool_writer){r, use.span, spread, 0}, use, wrap);
    if (pool == NULL)
        odds_rewrite_forget(r);
    return pool;
}

const char *odds_rewrite_hoisted(odds_rewriter *r, uint32_t at, odds_use total)
{
    odds_wrap steps[MAX_STEPS];
    size_t count = 0;
    odds_use inner = total;
    for (; inner.origin->form == ODDS_FORM_TOTAL; count++) {
        const odds_origin *origin = inner.origin;
        if (count == MAX_STEPS || origin->at == ODDS_NONE || inner.variable != ODDS_NONE ||
            r->program->code[origin->at].code != ODDS_OP_BINARY)
            return NULL;
        bool left = odds_origin_is_several(origin->a.origin);
        if (left == odds_origin_is_several(origin->b.origin))
            return NULL;
        steps[count] = arithmetic_of(r, origin, left, count > 0 ? &steps[count - 1] : NULL);
        inner = left ? origin->a : origin->b;
    }
    if (count == 0)
        return NULL;
    odds_wrap call = odds_rewrite_around(r, at, total.span);
    const char *reader =
        odds_rewrite_format(r, "%s%s%s", call.before, odds_rewrite_text(r, inner.span), call.after);
    return wrapped(r, reader, &steps[count - 1]);
}

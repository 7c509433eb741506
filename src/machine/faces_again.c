#include "machine/faces_again.h"
#include "compile/mistake.h"
#include "compile/rewrites.h"
#include "dist/symbols.h"

#include <inttypes.h>

/* A fix lists at most this many more faces. */
#define MAX_FACES_OFFERED 12

typedef struct search {
    const odds_machine *m;
    const odds_pool *kinds;
    unsigned how;
    odds_index *faces;
    int64_t *listed; /* Ascending. */
    size_t listed_count;
    /* The first faces that have a listed symbol, but are not listed themselves. */
    int64_t unlisted[MAX_FACES_OFFERED];
    size_t unlisted_count;
    int64_t doubtful_symbol, doubtful_face; /* 0 while there is one reading. */
    bool stands_alone;                      /* That symbol is also a whole face. */
} search;

static bool is_among(const int64_t *sorted, size_t count, int64_t value)
{
    size_t place = odds_outcomes_find(sorted, count, value);
    return place < count && sorted[place] == value;
}

static odds_status add_face(const search *s, int64_t face)
{
    return odds_index_add(s->m->ctx, s->faces, &face, sizeof face, &(size_t){0});
}

/* Adds the faces that have the lone symbol and more. That a face with a star explodes is plain,
 * unless it has two. But a player who rerolls surges may well keep a hit with a surge. */
static odds_status add_fuller_faces(search *s, int64_t symbol)
{
    odds_ctx *ctx = s->m->ctx;
    const odds_group *groups = s->kinds->groups, *end = groups + s->kinds->group_count;
    bool alone = false;
    for (const odds_group *group = groups; group < end; group++)
        alone = alone || is_among(group->die->values, group->die->count, symbol);
    size_t before = s->unlisted_count;
    odds_status status = ODDS_OK;
    for (const odds_group *group = groups; group < end && status == ODDS_OK; group++) {
        status = odds_ctx_spend(ctx, 20 * group->die->count);
        for (size_t i = 0; i < group->die->count && status == ODDS_OK; i++) {
            int64_t face = group->die->values[i];
            int64_t amount = odds_symbols_part(ctx, face, odds_lone_symbol(symbol));
            if (amount < 1 || is_among(s->listed, s->listed_count, face))
                continue;
            if (odds_face_rank(s->faces, face) == ODDS_ABSENT &&
                s->unlisted_count++ < MAX_FACES_OFFERED)
                s->unlisted[s->unlisted_count - 1] = face;
            status = add_face(s, face);
            bool ties = s->how & ODDS_AGAIN_UP_TO && s->unlisted_count > before + 1;
            if (s->doubtful_face == 0 &&
                (s->how & ODDS_AGAIN_EXPLODES ? amount > 1 : alone || ties)) {
                s->doubtful_symbol = symbol;
                s->doubtful_face = face;
                s->stands_alone = alone;
            }
        }
    }
    return status;
}

/* A face as a program writes it: 2 * "hit" + "surge". */
static const char *written_face(odds_rewriter *r, int64_t face)
{
    const char *text = "";
    for (size_t i = 1; i <= r->program->symbol_count + 1; i++) {
        size_t symbol = i % (r->program->symbol_count + 1);
        int64_t amount = odds_symbols_part(r->ctx, face, symbol);
        const char *sign = *text != '\0' ? " + " : "", *name = r->program->symbol_names[symbol];
        if (amount != 0 && symbol == ODDS_PLAIN_PART)
            text = odds_rewrite_format(r, "%s%s%" PRId64, text, sign, amount);
        else if (amount == 1)
            text = odds_rewrite_format(r, "%s%s\"%s\"", text, sign, name);
        else if (amount != 0)
            text = odds_rewrite_format(r, "%s%s%" PRId64 " * \"%s\"", text, sign, amount, name);
    }
    return text;
}

static void offer_readings(const search *s, odds_rewriter *r, odds_span span)
{
    const char *text = r->program->source.text;
    odds_ctx_locate(r->ctx, &r->program->source, span);
    bool braced = text[span.start] == '{' && text[odds_span_end(span) - 1] == '}';
    const char *list =
        odds_rewrite_text(r, braced ? (odds_span){span.start + 1, span.length - 2} : span);
    if (s->unlisted_count <= MAX_FACES_OFFERED) {
        for (size_t i = 0; i < s->unlisted_count; i++)
            list = odds_rewrite_format(r, "%s, %s", list, written_face(r, s->unlisted[i]));
        const char *label = s->how & ODDS_AGAIN_EXPLODES ? "add one roll for such a face"
                            : s->how & ODDS_AGAIN_UP_TO
                                ? "roll those again too, in the order listed"
                                : "roll those again too";
        odds_mistake_fix(r->ctx, &r->program->source, span, label, "{%s}", list);
    }
    if (s->how & ODDS_AGAIN_EXPLODES || !s->stands_alone)
        return;
    size_t after_on = span.start;
    while (strchr("( ", text[after_on - 1]) != NULL)
        after_on--;
    odds_mistake_fix(r->ctx, &r->program->source, (odds_span){after_on, 0},
                     "keep the faces that have more", " only");
}

static odds_status refuse(const search *s, const odds_operand *written)
{
    odds_arena arena = {0};
    odds_rewriter r = {.ctx = s->m->ctx, .arena = &arena, .program = s->m->program};
    const char *symbol = written_face(&r, s->doubtful_symbol);
    const char *face = written_face(&r, s->doubtful_face);
    if (s->how & ODDS_AGAIN_EXPLODES) {
        odds_ctx_record(r.ctx, "does the face %s add one roll, or one for each %s?", face, symbol);
        odds_ctx_hint(r.ctx, "for one each, write a function that calls itself");
    } else if (s->stands_alone) {
        odds_ctx_record(r.ctx, "the face %s has %s too: is it rolled again, or kept?", face,
                        symbol);
    } else {
        odds_ctx_record(r.ctx, "several faces have %s: which is rolled again first?", symbol);
    }
    if (written == NULL || s->unlisted_count > MAX_FACES_OFFERED)
        odds_ctx_hint(r.ctx, "list each face that is meant, as in {%s, %s}", symbol, face);
    if (written != NULL && r.status == ODDS_OK)
        offer_readings(s, &r, written->span);
    odds_arena_free(r.ctx, &arena);
    return r.status == ODDS_OK ? ODDS_ERR_INPUT : r.status;
}

odds_status odds_faces_again(const odds_machine *m, const odds_pool *kinds, odds_datum values,
                             unsigned how, const odds_operand *written, odds_index *out)
{
    search s = {.m = m, .kinds = kinds, .how = how, .faces = out};
    size_t count = 0;
    const int64_t *items = odds_datum_items(&values, &count);
    s.listed = odds_datum_sorted(m->ctx, values, &s.listed_count);
    odds_status status =
        s.listed != NULL ? odds_ctx_spend(m->ctx, ODDS_SORTING_STEPS * count) : ODDS_ERR_MEMORY;
    for (size_t i = 0; i < count && status == ODDS_OK; i++) {
        status = add_face(&s, items[i]);
        if (status == ODDS_OK && !(how & ODDS_AGAIN_ONLY) && odds_has_symbols(m->ctx, items[i]) &&
            odds_lone_symbol(items[i]) > 0)
            status = add_fuller_faces(&s, items[i]);
    }
    odds_memory_free(m->ctx, s.listed);
    return status == ODDS_OK && s.doubtful_face != 0 ? refuse(&s, written) : status;
}

odds_status odds_faces_check_call(const odds_machine *m, uint32_t at)
{
    const odds_program *program = m->program;
    unsigned how = odds_program_again(program, at);
    if (program->code[at].code != ODDS_OP_CALL || !(how & ODDS_AGAIN_ON) ||
        m->slots[program->signatures[program->code[at].detail].slot].kind != ODDS_UNSET)
        return ODDS_OK;
    const odds_operand *given = &program->sites[at].list[odds_again_dice(how)];
    odds_datum dice = m->slots[given[0].slot], values = m->slots[given[1].slot];
    if (dice.kind != ODDS_DIE || (values.kind != ODDS_NUMBER && values.kind != ODDS_SEQUENCE))
        return ODDS_OK;
    odds_pool kinds = {0};
    odds_index faces = {0};
    odds_status status = odds_node_groups(m->ctx, dice.die, &kinds, &(bool){false});
    if (status == ODDS_OK)
        status = odds_faces_again(m, &kinds, values, how, &given[1], &faces);
    odds_index_free(m->ctx, &faces);
    odds_pool_free(m->ctx, &kinds);
    return status;
}

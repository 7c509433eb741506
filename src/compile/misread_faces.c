/* Lists flatten, so d{"blank", {"sword", "flame"}} has three faces, where its writer may have meant
 * two. */
#include "compile/readings.h"

/* A list in a variable is taken for the faces of a die, and not for one face, past this length. */
#define MOST_ON_ONE_FACE 3

static bool is_faces_of_die(const odds_program *program, uint32_t at)
{
    const odds_instruction *next = &program->code[at + 1];
    return next->code == ODDS_OP_DICE && next->b == program->code[at].to;
}

/* The list that item `index` is, if it may be meant as one face; or NULL. */
static const odds_site *inner_list(const odds_inspection *here, size_t index)
{
    const odds_program *program = here->r->program;
    odds_use item = here->uses[2 + index];
    const odds_origin *origin = item.origin;
    if (origin->form != ODDS_FORM_SEQUENCE || origin->at == ODDS_NONE || !origin->plain ||
        program->code[origin->at].code != ODDS_OP_SEQUENCE)
        return NULL;
    const odds_site *list = &program->sites[origin->at];
    bool repeats = false;
    for (size_t i = 0; i < list->list_count; i += 3) {
        if (list->list[i + 1].slot != ODDS_NONE)
            return NULL;
        repeats = repeats || list->list[i + 2].slot != ODDS_NONE;
    }
    bool several = origin->symbols && (repeats || list->list_count > 3);
    if (item.variable == ODDS_NONE)
        return several || list->list_count == 0 ? list : NULL;
    return several && !repeats && list->list_count / 3 <= MOST_ON_ONE_FACE &&
                   program->sites[here->at].list_count > 3 && is_faces_of_die(program, here->at)
               ? list
               : NULL;
}

/* An operand's text, in parentheses if it is to be multiplied and needs them. */
static const char *term(odds_rewriter *r, odds_operand operand, bool multiplied)
{
    const char *text = odds_rewrite_text(r, operand.span);
    return multiplied && r->program->slots[operand.slot].kind != ODDS_SLOT_NUMBER
               ? odds_rewrite_tight(r, text)
               : text;
}

static void edit_as_one_face(odds_rewriter *r, const odds_operand *item, const odds_site *list)
{
    const char *sum = list->list_count > 0 ? "" : "0";
    for (const odds_operand *part = list->list; part < list->list + list->list_count; part += 3) {
        bool repeats = part[2].slot != ODDS_NONE;
        sum = odds_rewrite_format(r, "%s%s%s%s%s", sum, part > list->list ? " + " : "",
                                  repeats ? term(r, part[2], true) : "", repeats ? " * " : "",
                                  term(r, *part, repeats));
    }
    odds_rewrite_edit(r, item->span, sum);
}

static void edit_as_faces(odds_rewriter *r, const odds_operand *item, const odds_site *list)
{
    bool outer = item[2].slot != ODDS_NONE;
    const char *faces = list->list_count > 0 ? "" : "0:0";
    for (const odds_operand *part = list->list; part < list->list + list->list_count; part += 3) {
        bool inner = part[2].slot != ODDS_NONE;
        faces = odds_rewrite_format(
            r, "%s%s%s%s%s%s%s", faces, part > list->list ? ", " : "", term(r, *part, false),
            inner || outer ? ":" : "", inner ? term(r, part[2], outer) : "",
            inner && outer ? " * " : "", outer ? term(r, item[2], inner) : "");
    }
    size_t end = item[outer ? 2 : 0].span.start + item[outer ? 2 : 0].span.length;
    /* A count's own span leaves out the parentheses around it. */
    for (size_t at = item->span.start + item->span.length; outer && at < item[2].span.start; at++)
        end += r->program->source.text[at] == '(' && r->program->source.text[end] == ')';
    odds_rewrite_edit(r, (odds_span){item->span.start, end - item->span.start}, faces);
}

bool odds_refuse_misread_faces(const odds_inspection *here)
{
    odds_rewriter *r = here->r;
    const odds_site *site = &r->program->sites[here->at];
    if (r->program->code[here->at].code != ODDS_OP_SEQUENCE || !here->made->symbols)
        return false;
    size_t first = 0;
    while (first < site->list_count && inner_list(here, first) == NULL)
        first += 3;
    if (first == site->list_count)
        return false;
    bool empty = inner_list(here, first)->list_count == 0;
    odds_ctx_record(r->ctx, "'%s' is a list within a list; is it %s?",
                    odds_rewrite_quote(r, site->list[first].span),
                    empty ? "a blank face, or no face at all"
                          : "one face that has all of these, or a face for each");
    odds_ctx_locate(r->ctx, &r->program->source, site->list[first].span);
    for (int apart = 0; apart < 2; apart++) {
        for (size_t i = first; i < site->list_count; i += 3)
            if (inner_list(here, i) != NULL)
                (apart ? edit_as_faces : edit_as_one_face)(r, &site->list[i], inner_list(here, i));
        odds_rewrite_offer(r, !apart  ? "make it one face"
                              : empty ? "make it no face"
                                      : "give each a face of its own");
    }
    return true;
}

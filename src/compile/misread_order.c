/* Dice that are read by an order or a face that they do not have. */
#include "compile/readings.h"

#include <inttypes.h>

/* [count {5, 6} in 3d[explode d6]], where no die ends on 6, since a 6 has more added to it. */
static bool refuse_count_of_exploded(const odds_inspection *here)
{
    odds_rewriter *r = here->r;
    odds_use values = here->uses[2], dice = here->uses[3];
    odds_extent sought = values.origin->outcomes;
    int64_t top = dice.origin->explodes_on, from = dice.origin->explodes_from;
    if (top == 0 || !values.origin->plain || !sought.known || sought.high != top)
        return false;
    odds_ctx_record(r->ctx,
                    "an exploding die adds its extra rolls to itself, so it never ends on %" PRId64
                    "; is each roll to be counted as a die of its own?",
                    from);
    odds_ctx_locate(r->ctx, &r->program->source, dice.span);
    const char *listed = odds_rewrite_text(r, values.span);
    const char *sign = sought.low < top ? ">=" : "=";
    const char *test = from < top ? odds_rewrite_format(r, ">=%" PRId64, from) : "";
    const char *each =
        odds_rewrite_format(r, "d%" PRId64 "!%scs%s%" PRId64, top, test, sign, sought.low);
    odds_code maker = r->program->code[dice.origin->at].code;
    bool several = dice.origin->form == ODDS_FORM_POOL;
    const char *operand = odds_rewrite_text(r, dice.origin->a.span);
    if (maker == ODDS_OP_AGAIN)
        each = odds_rewrite_format(r, "(%s >= %" PRId64 ") + (%s %s %" PRId64 ")%s", operand,
                                   sought.low, operand, from < top ? ">=" : "=", from, each);
    else if (dice.origin->passed.origin != NULL)
        each = odds_rewrite_format(r, "(#%s)%s", odds_rewrite_text(r, dice.span), each);
    else if (several)
        each = odds_rewrite_format(r, "%s%s", odds_rewrite_tight(r, operand), each);
    odds_rewrite_whole(r, here->at, each);
    odds_rewrite_offer(
        r, odds_rewrite_format(r, "count each roll of %" PRId64 " or more", sought.low));
    odds_rewrite_edit(r, values.span,
                      from < top ? odds_rewrite_format(r, "[%s without {%" PRId64 "..%" PRId64 "}]",
                                                       listed, from, top)
                                 : odds_rewrite_format(r, "[%s without %" PRId64 "]", listed, top));
    odds_rewrite_offer(r, "count only the dice that did not explode");
    return true;
}

static bool is_fallen_by_roll(const odds_origin *origin)
{
    return origin->form == ODDS_FORM_FALLEN_DICE && origin->at != ODDS_NONE &&
           origin->passed.origin == NULL;
}

/* A > B, which on two sequences goes by the first item that differs. */
static bool refuse_order_of_rolls(const odds_inspection *here)
{
    odds_rewriter *r = here->r;
    odds_span whole = r->program->sites[here->at].span;
    if (!is_fallen_by_roll(here->uses[0].origin) || !is_fallen_by_roll(here->uses[1].origin))
        return false;
    odds_ctx_record(
        r->ctx, "'%s' compares two rolls; is it by their totals, or die by die from the highest?",
        odds_rewrite_quote(r, whole));
    odds_ctx_locate(r->ctx, &r->program->source, whole);
    for (size_t side = 0; side < 2; side++)
        odds_rewrite_edit(
            r, here->uses[side].span,
            odds_rewrite_format(r, "[total of %s]", odds_rewrite_text(r, here->uses[side].span)));
    odds_rewrite_offer(r, "compare their totals");
    odds_rewrite_edit(r, here->uses[0].span,
                      odds_rewrite_format(r, "{%s}", odds_rewrite_text(r, here->uses[0].span)));
    odds_rewrite_offer(r, "go by the first dice that differ");
    return true;
}

static bool is_place_among_symbols(const odds_program *program, odds_use use)
{
    const odds_origin *die = use.origin;
    return die != NULL && die->at != ODDS_NONE && program->code[die->at].code == ODDS_OP_AT &&
           die->a.origin->form == ODDS_FORM_FALLEN_DICE && die->a.origin->symbols &&
           die->b.origin->plain;
}

/* 1@R on its own, where R has symbols. Like faces do lie together, so 1@R = 3@R is sound. */
static bool refuse_place_among_symbols(const odds_inspection *here)
{
    odds_rewriter *r = here->r;
    bool first = is_place_among_symbols(r->program, here->uses[0]);
    if (first == is_place_among_symbols(r->program, here->uses[1]))
        return false;
    const odds_origin *die = here->uses[first ? 0 : 1].origin;
    odds_span span = r->program->sites[die->at].span;
    const char *roll = odds_rewrite_text(r, die->a.span);
    odds_ctx_record(r->ctx, "'%s' picks a die by its rank, but symbols have no order",
                    odds_rewrite_quote(r, span));
    odds_ctx_hint(r->ctx, "ask how many of a symbol %s has, as in %s.hit", roll, roll);
    odds_ctx_locate(r->ctx, &r->program->source, span);
    const char *name = odds_rewrite_roll_first(
        r, span, false, odds_rewrite_format(r, "1d%s", odds_rewrite_tight(r, roll)));
    odds_rewrite_edit(r, span, name);
    odds_rewrite_offer(r, "pick one of the dice at random");
    return true;
}

bool odds_refuse_misread_order(const odds_inspection *here)
{
    const odds_instruction *instruction = &here->r->program->code[here->at];
    odds_operator op = instruction->detail;
    if (instruction->code != ODDS_OP_BINARY && instruction->code != ODDS_OP_OUTPUT)
        return here->native && odds_origin_calls(here->r->program, here->at, "count") &&
               refuse_count_of_exploded(here);
    if (instruction->code == ODDS_OP_OUTPUT || op == ODDS_PART || op == ODDS_EQUAL ||
        op == ODDS_UNEQUAL)
        return refuse_place_among_symbols(here);
    return odds_operator_compares(op) && refuse_order_of_rolls(here);
}

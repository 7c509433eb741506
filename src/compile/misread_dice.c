/* Totals that are read as pools, and dice that are read as a total or as faces. */
#include "compile/readings.h"

#include <inttypes.h>
#include <string.h>

/* The value as it was written in the call, if `use` is a parameter. */
static odds_use as_passed(odds_use use)
{
    while (use.origin->passed.origin != NULL)
        use = use.origin->passed;
    return use;
}

/* Records that `use` is one thing, and that the instruction may mean another. */
static void record(const odds_inspection *here, odds_use use, const char *is, const char *doubt)
{
    odds_rewriter *r = here->r;
    odds_ctx_record(r->ctx, "'%s' is %s; %s", odds_rewrite_quote(r, use.span), is, doubt);
    odds_ctx_locate(r->ctx, &r->program->source, use.span);
}

static void offer_total(odds_rewriter *r, odds_use use, const char *label)
{
    /* The braces of {4d6 + 1}kh1 would make the dice a list of faces. */
    odds_span maker =
        use.origin->at != ODDS_NONE ? r->program->sites[use.origin->at].span : use.span;
    if (use.variable == ODDS_NONE && use.origin->form == ODDS_FORM_TOTAL &&
        use.span.start < maker.start)
        use.span = maker;
    odds_rewrite_edit(r, use.span,
                      odds_rewrite_format(r, "[total of %s]", odds_rewrite_text(r, use.span)));
    odds_rewrite_offer(r, label);
}

/* A count of {4..6} means "4 or more", so with a bonus on each die its range must reach higher. */
static void raise_range(const odds_inspection *here, const odds_origin *total)
{
    odds_rewriter *r = here->r;
    const odds_program *program = r->program;
    if (!odds_origin_calls(program, here->at, "count") || total->a.origin == NULL)
        return;
    odds_use values = here->uses[2];
    odds_extent counted = values.origin->outcomes, before = total->a.origin->faces;
    if (values.variable != ODDS_NONE || !values.origin->plain || !counted.known || !before.known ||
        !total->faces.known || counted.high != before.high || total->faces.high <= before.high)
        return;
    const odds_site *list =
        values.origin->at != ODDS_NONE ? &program->sites[values.origin->at] : NULL;
    bool one_range = list == NULL || list->list_count == 3;
    const char *raised =
        one_range
            ? odds_rewrite_format(r, "{%" PRId64 "..%" PRId64 "}", counted.low, total->faces.high)
            : odds_rewrite_format(r, "%.*s, %" PRId64 "..%" PRId64 "}", (int)values.span.length - 1,
                                  program->source.text + values.span.start, counted.high + 1,
                                  total->faces.high);
    if (one_range || program->code[values.origin->at].code == ODDS_OP_SEQUENCE)
        odds_rewrite_edit(r, values.span, raised);
}

/* Where chat notation made the total, one more modifier does what the instruction would. Returns
 * it, or NULL. */
static const char *as_modifier(const odds_inspection *here, odds_use total)
{
    odds_rewriter *r = here->r;
    const odds_program *program = r->program;
    uint32_t maker = total.origin->at;
    if (maker == ODDS_NONE || program->code[maker].code != ODDS_OP_MODIFY)
        return NULL;
    if (program->code[here->at].code == ODDS_OP_AT)
        return odds_extent_is(here->uses[0].origin->outcomes, 1) ? "kh1" : NULL;
    bool lowest = odds_origin_calls(program, here->at, "lowest");
    if (!here->native || program->sites[here->at].list_count != 2)
        return NULL;
    if (lowest || odds_origin_calls(program, here->at, "highest"))
        return odds_rewrite_format(r, "%s%s", lowest ? "kl" : "kh",
                                   odds_rewrite_tight(r, odds_rewrite_text(r, here->uses[2].span)));
    const odds_origin *values = here->uses[2].origin;
    odds_extent sought = values->outcomes, faces = total.origin->faces;
    if (!odds_origin_calls(program, here->at, "count") || !sought.known || !values->plain)
        return NULL;
    if (values->single || odds_origin_is_number(values))
        return odds_rewrite_format(r, "cs=%" PRId64, sought.low);
    return odds_origin_is_run(program, values) && faces.known && sought.high >= faces.high
               ? odds_rewrite_format(r, "cs>=%" PRId64, sought.low)
               : NULL;
}

static bool refuse_total(const odds_inspection *here, odds_use read)
{
    odds_rewriter *r = here->r;
    odds_use use = as_passed(read);
    record(here, use, "one total, and no longer several dice",
           "is it the dice or the total that you want to look at?");
    const char *hoisted =
        use.origin == read.origin && r->program->code[here->at].code != ODDS_OP_ROLL
            ? odds_rewrite_hoisted(r, here->at, use)
            : NULL;
    bool picks = odds_origin_calls(r->program, here->at, "highest") ||
                 odds_origin_calls(r->program, here->at, "lowest") || !here->native;
    bool joins = use.origin->a.origin != NULL && use.origin->b.origin != NULL &&
                 odds_origin_is_dice(use.origin->a.origin) &&
                 odds_origin_is_dice(use.origin->b.origin);
    const char *modifier = use.origin == read.origin ? as_modifier(here, use) : NULL;
    /* A bonus is most often added to the die that is kept, but to each die that is counted. */
    for (int turn = 0; turn < 2; turn++) {
        if (turn == (!picks || joins) && hoisted != NULL) {
            odds_rewrite_whole(r, here->at, hoisted);
            odds_rewrite_offer(r, "look at the dice first, and then do the arithmetic once");
        }
        const char *pool = turn == 0 && odds_origin_is_several(use.origin) && modifier == NULL
                               ? odds_rewrite_pool(r, use, NULL, true)
                               : NULL;
        if (pool == NULL)
            continue;
        odds_rewrite_edit(r, use.span, pool);
        if (!joins)
            raise_range(here, use.origin);
        odds_rewrite_offer(r, hoisted != NULL && !joins
                                  ? "do the arithmetic on each die, and look at the dice"
                                  : "keep the dice apart, and look at each");
    }
    if (modifier != NULL) {
        odds_rewrite_whole(
            r, here->at,
            odds_rewrite_format(
                r, "%s%s", odds_rewrite_text(r, r->program->sites[use.origin->at].span), modifier));
        odds_rewrite_offer(r, "look at the dice, with one more modifier");
    }
    if (odds_error_fix(r->ctx, 0, ODDS_FIX_LABEL) == NULL)
        odds_ctx_hint(
            r->ctx,
            "to look at the dice, let them fall before they are added up: roll each R: 4d6");
    offer_total(r, use, "look at the total, as one die");
    return true;
}

/* Adds an edit that makes the parameter a sequence, and returns the instruction before its
 * function's body; or ODDS_NONE if instruction `at` is not in a function with that parameter. */
static uint32_t retype_parameter(odds_rewriter *r, uint32_t at, uint32_t variable)
{
    const odds_program *program = r->program;
    const char *name = program->slots[variable].name, *text = program->source.text;
    for (size_t number = 1; number < program->function_count; number++) {
        const odds_function *function = &program->functions[number];
        odds_span heading = program->sites[function->start - 1].span;
        size_t end = at >= function->start && at < function->end ? heading.length : 0;
        for (size_t i = heading.start; i < heading.start + end; i++) {
            size_t length = strspn(text + i, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
            size_t type = i + length + strspn(text + i + length, " :");
            if (length == strlen(name) && strncmp(text + i, name, length) == 0 &&
                text[type] == 'n') {
                odds_rewrite_edit(r, (odds_span){type, 1}, "s");
                return function->start - 1;
            }
            i += length;
        }
    }
    return ODDS_NONE;
}

/* `counted` says that the instruction is a comparison, which would count the dice. */
static bool refuse_fallen_total(const odds_inspection *here, odds_use use, bool counted)
{
    odds_rewriter *r = here->r;
    const odds_program *program = r->program;
    record(here, use, "the total of a roll, and not its dice",
           "is it the dice or that number that you want?");
    uint32_t roll = use.origin->at;
    unsigned again = odds_program_again(program, here->at);
    if (roll == ODDS_NONE && use.variable != ODDS_NONE) {
        roll = retype_parameter(r, here->at, use.variable);
    } else if (roll != ODDS_NONE && program->code[roll].to == use.variable) {
        const char *pool = odds_rewrite_pool(r, use.origin->a, NULL, true);
        if (pool != NULL)
            odds_rewrite_edit(r, program->sites[roll].span,
                              odds_rewrite_format(r, "roll each %s: %s",
                                                  program->slots[use.variable].name, pool));
    }
    if (r->edit_count > 0 && counted)
        odds_rewrite_edit(r, use.span, program->slots[use.variable].name);
    if (r->edit_count > 0)
        odds_rewrite_as_fallen(r, use.variable, odds_rewrite_reach(program, roll, use.variable),
                               program->slots[use.variable].name);
    odds_rewrite_offer(r, "keep each die of the roll");
    if (program->code[here->at].code == ODDS_OP_MODIFY) {
        odds_rewrite_edit(r, use.span,
                          odds_rewrite_format(r, "{%s}", odds_rewrite_text(r, use.span)));
        odds_rewrite_offer(r, "take the total as one die");
    } else if (again == 0) {
        offer_total(r, use,
                    here->native || counted ? "look at the total" : "look at the total's digits");
    } else if (use.origin->at != ODDS_NONE && !(again & ODDS_AGAIN_UP_TO)) {
        offer_total(r, use.origin->a, "roll all the dice again, going by their total");
    }
    return true;
}

/* In chat, {3d6, 3d6} >= 10 counts the rolls that pass. */
static void offer_to_test_each(const odds_inspection *here, const odds_site *list)
{
    odds_rewriter *r = here->r;
    const char *sum = NULL, *sign = odds_rewrite_sign(r->program->code[here->at].detail);
    const char *target = odds_rewrite_tight(r, odds_rewrite_text(r, here->uses[1].span));
    for (size_t i = 0; i < list->list_count; i += 3) {
        const char *test = odds_rewrite_format(
            r, "(%s %s %s)", odds_rewrite_tight(r, odds_rewrite_text(r, list->list[i].span)), sign,
            target);
        if (list->list[i + 2].slot != ODDS_NONE)
            test = odds_rewrite_format(r, "(%s)d%s", odds_rewrite_text(r, list->list[i + 2].span),
                                       test);
        sum = sum == NULL ? test : odds_rewrite_format(r, "%s + %s", sum, test);
    }
    odds_rewrite_whole(r, here->at, sum);
    odds_rewrite_offer(r, "count the rolls that pass");
}

static bool refuse_listed_dice(const odds_inspection *here, odds_use read)
{
    odds_rewriter *r = here->r;
    odds_use use = as_passed(read);
    const odds_site *site = &r->program->sites[use.origin->at];
    record(here, use, "a list of all the faces that these dice have",
           "is it the faces or a roll of the dice that you want?");
    const odds_instruction *reader = &r->program->code[here->at];
    if (reader->code == ODDS_OP_BINARY && odds_operator_compares(reader->detail) &&
        here->uses[0].origin == use.origin && odds_origin_is_number(here->uses[1].origin))
        offer_to_test_each(here, site);
    const char *pool = NULL;
    for (size_t i = site->list_count; i > 0; i -= 3) {
        const char *dice = odds_rewrite_text(r, site->list[i - 3].span);
        if (odds_rewrite_tight(r, dice) != dice)
            dice = odds_rewrite_format(r, "[total of %s]", dice);
        if (site->list[i - 1].slot != ODDS_NONE)
            dice = odds_rewrite_format(r, "(%s)d(%s)", odds_rewrite_text(r, site->list[i - 1].span),
                                       dice);
        pool = pool == NULL ? dice : odds_rewrite_format(r, "[pool %s and %s]", dice, pool);
    }
    odds_rewrite_edit(r, use.span, pool);
    odds_rewrite_offer(r, "roll the dice together");
    const char *faces = odds_rewrite_format(r, "{%s}", odds_rewrite_text(r, use.span));
    if (odds_origin_calls(r->program, here->at, "maximum") ||
        odds_taking_of(r->program, here->at, 3) == ODDS_TAKES_KEPT)
        faces = odds_rewrite_format(r, "[pool %s and {}]", faces);
    odds_rewrite_edit(r, use.span, faces);
    odds_rewrite_offer(r, "look at the list of their faces");
    return true;
}

static bool refuse_summed_sequence(const odds_inspection *here, odds_use use, odds_taking taking)
{
    odds_rewriter *r = here->r;
    const char *items = odds_rewrite_text(r, use.span);
    bool fallen = use.origin->form == ODDS_FORM_FALLEN_DICE;
    record(here, use, fallen ? "dice that have fallen" : "a list of numbers",
           fallen && taking == ODDS_TAKES_AGAIN
               ? "which dice they were is not known here"
               : "this would add them up and take the total as one die");
    if (taking != ODDS_TAKES_AGAIN) {
        odds_rewrite_pick(r, here->at, use.span, items);
        odds_rewrite_offer(r, "pick among them");
        offer_total(r, use, "add them up");
    } else if (fallen) {
        odds_ctx_hint(r->ctx, "roll them again under the name that 'roll each' gave them; a "
                              "function can take them before they fall, with :d");
    } else {
        odds_rewrite_edit(r, use.span,
                          odds_rewrite_format(r, "(d%s)", odds_rewrite_tight(r, items)));
        odds_rewrite_offer(r, "roll a die with those faces");
    }
    return true;
}

static bool refuse_number_as_die(const odds_inspection *here, odds_use use)
{
    odds_rewriter *r = here->r;
    record(here, use, "a number", "which die is to be rolled again?");
    odds_ctx_hint(r->ctx, "give the die before it falls, as in [reroll d6 on 1] or [explode d6]");
    odds_rewrite_edit(
        r, use.span,
        odds_rewrite_format(r, "(d%s)", odds_rewrite_tight(r, odds_rewrite_text(r, use.span))));
    odds_rewrite_offer(r, "roll a die with that many sides");
    return true;
}

static bool refuse_pool_as_one(const odds_inspection *here, odds_use read)
{
    odds_rewriter *r = here->r;
    odds_use use = as_passed(read);
    record(here, use, "several dice",
           "is each one rolled again by what it shows, or all of them by their total?");
    odds_span whole = r->program->sites[here->at].span;
    odds_wrap each = odds_rewrite_around(r, here->at, read.span);
    const char *pool = odds_rewrite_pool(r, read, &each, false);
    if (pool != NULL && read.origin->form == ODDS_FORM_POOL &&
        r->program->source.text[whole.start - (whole.start > 0)] != 'd')
        odds_rewrite_edit(r, whole, pool);
    else if (pool != NULL)
        odds_rewrite_whole(r, here->at, pool);
    if (pool == NULL) {
        const char *fallen =
            odds_rewrite_roll_first(r, whole, true, odds_rewrite_text(r, read.span));
        odds_rewrite_edit(r, read.span, fallen);
        if (read.origin->form != ODDS_FORM_POOL)
            odds_rewrite_forget(r);
    }
    odds_rewrite_offer(r, "go by each die");
    offer_total(r, use, "go by the total");
    return true;
}

static bool refuse_output_of_fallen(const odds_inspection *here, odds_use use)
{
    odds_rewriter *r = here->r;
    record(here, use, "several dice that have fallen",
           "is it their total that you want to see, or one of them?");
    offer_total(r, use, "show their total");
    odds_rewrite_edit(
        r, use.span,
        odds_rewrite_format(r, "1d%s", odds_rewrite_tight(r, odds_rewrite_text(r, use.span))));
    odds_rewrite_offer(r, "show one of them, picked at random");
    return true;
}

/* The first number of a list that is written in place just before instruction `at`, or 0. */
static int64_t first_listed(const odds_program *program, uint32_t at, uint32_t slot)
{
    while (program->slots[slot].kind == ODDS_SLOT_FIXED && at-- > 0)
        if (program->code[at].to == slot && program->code[at].code == ODDS_OP_SEQUENCE &&
            program->sites[at].list_count > 0)
            slot = program->sites[at].list[0].slot;
    return program->slots[slot].kind == ODDS_SLOT_NUMBER ? program->slots[slot].number : 0;
}

/* Whether the values that are looked for lie beyond any one die, here or in another count of the
 * same dice, so that the total must be meant. */
static bool seeks_totals(const odds_inspection *here, odds_use dice)
{
    const odds_program *program = here->r->program;
    odds_extent faces = dice.origin->faces;
    bool counts = odds_origin_calls(program, here->at, "count");
    unsigned again = here->native ? odds_program_again(program, here->at) : 0;
    bool by_faces = again & ODDS_AGAIN_ON && !(again & ODDS_AGAIN_UP_TO);
    if (!faces.known ||
        (!counts && !odds_origin_calls(program, here->at, "_ contains") && !by_faces))
        return false;
    bool may_clash =
        dice.origin->form == ODDS_FORM_TOTAL || dice.origin->form == ODDS_FORM_FALLEN_TOTAL;
    if (counts && may_clash && !odds_rewrite_may_search(here->r))
        return true;
    for (uint32_t at = 0; counts && may_clash && at < program->code_count; at++) {
        const odds_operand *list = program->sites[at].list;
        if (odds_origin_calls(program, at, "count") &&
            odds_spans_read_alike(program, list[1].span, dice.span) &&
            first_listed(program, at, list[0].slot) > faces.high)
            return true;
    }
    odds_extent sought = here->uses[counts ? 2 : 3].origin->outcomes;
    return sought.known && sought.low > faces.high;
}

/* A function's value counts as one die. Yet nobody picks the highest of one die, or has a function
 * give a pool so as to count its total. */
static bool is_sum_from_function(const odds_inspection *here, const odds_origin *die,
                                 odds_taking taking)
{
    const odds_program *program = here->r->program;
    bool picks = program->code[here->at].code == ODDS_OP_AT || taking == ODDS_TAKES_AGAIN ||
                 (taking == ODDS_TAKES_KEPT && program->sites[here->at].list_count == 2);
    return (picks && die->result >= ODDS_FORM_POOL) ||
           (die->result == ODDS_FORM_POOL && odds_origin_calls(program, here->at, "count"));
}

static bool refuse_operand(const odds_inspection *here, odds_use use, odds_taking taking)
{
    const odds_origin *origin = use.origin;
    bool some = odds_program_again(here->r->program, here->at) & ODDS_AGAIN_UP_TO;
    bool one_by_one = taking == ODDS_TAKES_POOL || taking == ODDS_TAKES_KEPT || some;
    bool counts_symbols =
        odds_origin_calls(here->r->program, here->at, "count") && here->uses[2].origin->symbols;
    if (taking == ODDS_TAKES_ANY || (counts_symbols && origin->form != ODDS_FORM_LISTED_DICE) ||
        seeks_totals(here, use))
        return false;
    switch (origin->form) {
    case ODDS_FORM_NUMBER:
        return taking == ODDS_TAKES_AGAIN && here->native && refuse_number_as_die(here, use);
    case ODDS_FORM_ONE_DIE:
        return one_by_one && is_sum_from_function(here, origin, taking) && refuse_total(here, use);
    case ODDS_FORM_POOL:
        return taking == ODDS_TAKES_AGAIN && !some && refuse_pool_as_one(here, use);
    case ODDS_FORM_TOTAL:
        return one_by_one ? refuse_total(here, use)
                          : taking == ODDS_TAKES_AGAIN && refuse_pool_as_one(here, use);
    case ODDS_FORM_LISTED_TOTAL:
        return one_by_one && refuse_total(here, use);
    case ODDS_FORM_FALLEN_TOTAL:
        return taking != ODDS_TAKES_OUTCOMES && refuse_fallen_total(here, use, false);
    case ODDS_FORM_LISTED_DICE:
        return taking != ODDS_TAKES_AGAIN && refuse_listed_dice(here, use);
    case ODDS_FORM_FALLEN_DICE:
        return taking != ODDS_TAKES_POOL && here->native &&
               refuse_summed_sequence(here, use, taking);
    case ODDS_FORM_SEQUENCE:
        return taking != ODDS_TAKES_POOL && here->native && !origin->single &&
               refuse_summed_sequence(here, use, taking);
    default:
        return false;
    }
}

/* 2@R.hit, which takes a digit of the roll's hits. */
static bool refuse_place_in_part(const odds_inspection *here)
{
    odds_rewriter *r = here->r;
    odds_use part = here->uses[1];
    odds_span whole = r->program->sites[here->at].span;
    const odds_instruction *maker =
        part.origin->at != ODDS_NONE ? &r->program->code[part.origin->at] : NULL;
    if (maker == NULL || maker->code != ODDS_OP_BINARY || maker->detail != ODDS_PART ||
        part.variable != ODDS_NONE ||
        part.span.start + part.span.length != whole.start + whole.length)
        return false;
    record(here, part, "one number for the whole roll",
           "is it one die's symbols that you want, or a digit of that number?");
    odds_span dot = part.origin->b.span;
    odds_rewrite_edit(
        r, whole,
        odds_rewrite_format(r, "(%s)%s",
                            odds_rewrite_text(r, (odds_span){whole.start, dot.start - whole.start}),
                            odds_rewrite_text(r, dot)));
    odds_rewrite_offer(r, "pick the die, and then its symbol");
    offer_total(r, part, "take a digit");
    return true;
}

/* R > d6 or R >= 10, which a comparison with some other number would make a count of the dice. */
static bool refuse_fallen_dice_as_total(const odds_inspection *here, odds_use dice, odds_use other)
{
    odds_rewriter *r = here->r;
    bool rolls = odds_origin_is_dice(other.origin);
    record(here, dice, "several dice that have fallen",
           rolls ? "is it each of them that is compared with this roll, or their total?"
                 : "this counts those that pass, which is always the same; is their total meant?");
    offer_total(r, dice, "compare their total");
    const char *text = odds_rewrite_text(r, other.span);
    odds_rewrite_edit(r, other.span,
                      rolls ? odds_rewrite_roll_first(r, other.span, false, text)
                            : odds_rewrite_format(r, "[total of %s]", text));
    odds_rewrite_offer(r, "count the dice that pass");
    return true;
}

/* A comparison counts the items of a sequence, but takes anything else as a whole. `side` is that
 * of the operand in doubt. */
static bool refuse_comparison(const odds_inspection *here, odds_operator op, size_t side)
{
    odds_use use = here->uses[side], other = here->uses[1 - side];
    const odds_origin *origin = use.origin;
    odds_extent target =
        odds_origin_is_number(other.origin) ? other.origin->outcomes : (odds_extent){0};
    odds_extent each = side == 0 ? odds_extent_combine(op, origin->faces, target)
                                 : odds_extent_combine(op, target, origin->faces);
    const odds_origin *rolled = origin->passed.origin == NULL ? origin->a.origin : NULL;
    odds_extent total = rolled != NULL && rolled->plain ? rolled->outcomes : (odds_extent){0};
    odds_extent all =
        side == 0 ? odds_extent_combine(op, total, target) : odds_extent_combine(op, target, total);
    bool known = target.known && origin->faces.known,
         plain = known && total.known && other.origin->plain && other.variable == ODDS_NONE;
    bool each_varies = each.low != each.high, all_varies = all.low != all.high;
    if (origin->form == ODDS_FORM_LISTED_TOTAL)
        return known && each_varies && target.low > 1 && refuse_total(here, use);
    if (origin->form == ODDS_FORM_FALLEN_TOTAL)
        return plain && each_varies && !all_varies && refuse_fallen_total(here, use, true);
    return origin->form == ODDS_FORM_FALLEN_DICE && rolled != NULL &&
           (odds_origin_is_dice(other.origin) || (plain && all_varies && !each_varies)) &&
           refuse_fallen_dice_as_total(here, use, other);
}

static bool refuse_in_operator(const odds_inspection *here, odds_operator op)
{
    for (size_t side = 0; side < 2 && op != ODDS_PART; side++) {
        if (here->uses[side].origin->form == ODDS_FORM_LISTED_DICE)
            return refuse_listed_dice(here, here->uses[side]);
        if (odds_operator_compares(op) && refuse_comparison(here, op, side))
            return true;
    }
    return false;
}

bool odds_refuse_misread_dice(const odds_inspection *here)
{
    const odds_program *program = here->r->program;
    odds_code code = program->code[here->at].code;
    const odds_origin *first = here->uses[0].origin;
    if (code == ODDS_OP_BINARY)
        return refuse_in_operator(here, program->code[here->at].detail);
    if (code == ODDS_OP_OUTPUT && first->form == ODDS_FORM_LISTED_DICE)
        return refuse_listed_dice(here, here->uses[0]);
    if (code == ODDS_OP_OUTPUT)
        return first->form == ODDS_FORM_FALLEN_DICE && refuse_output_of_fallen(here, here->uses[0]);
    if (code == ODDS_OP_AT && refuse_place_in_part(here))
        return true;
    if (code == ODDS_OP_LOOP)
        return first->form == ODDS_FORM_LISTED_TOTAL && refuse_total(here, here->uses[0]);
    size_t count = 2 + (here->native ? program->sites[here->at].list_count : 0);
    for (size_t i = 0; i < count; i++)
        if (here->uses[i].origin != NULL &&
            refuse_operand(here, here->uses[i], odds_taking_of(program, here->at, i)))
            return true;
    return false;
}

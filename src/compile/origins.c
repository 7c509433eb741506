/* How each instruction's value follows from the origins of its operands. */
#include "compile/origins.h"
#include "sim/bounds.h"

#include <string.h>

static const odds_extent yes_or_no = {true, 0, 1};

static odds_extent either(odds_extent a, odds_extent b)
{
    return (odds_extent){a.known && b.known, a.low < b.low ? a.low : b.low,
                         a.high > b.high ? a.high : b.high};
}

/* Doubles hold every whole number below this exactly. */
#define LARGEST_BOUND 1e15

static bool is_small(odds_bounds bounds)
{
    return odds_bounds_magnitude(bounds) < LARGEST_BOUND;
}

odds_extent odds_extent_combine(odds_operator op, odds_extent a, odds_extent b)
{
    odds_bounds first = {(double)a.low, (double)a.high}, second = {(double)b.low, (double)b.high};
    if (!a.known || !b.known || !is_small(first) || !is_small(second))
        return op >= ODDS_EQUAL && op <= ODDS_OR ? yes_or_no : (odds_extent){0};
    odds_bounds both = odds_bounds_combine(op, first, second);
    return is_small(both) ? (odds_extent){true, (int64_t)both.low, (int64_t)both.high}
                          : (odds_extent){0};
}

/* The bounds of a value that is taken as one number. */
static odds_extent total_of(const odds_origin *origin)
{
    return odds_origin_is_sequence(origin) ? (odds_extent){0} : origin->outcomes;
}

static bool is_real_dice(const odds_origin *origin)
{
    return odds_origin_is_dice(origin) && !origin->derived;
}

static void combined(odds_operator op, const odds_origin *a, const odds_origin *b,
                     odds_origin *made)
{
    bool a_dice = odds_origin_is_dice(a), b_dice = odds_origin_is_dice(b);
    bool unknown = a->form == ODDS_FORM_UNKNOWN || b->form == ODDS_FORM_UNKNOWN;
    bool adds = op == ODDS_ADD || op == ODDS_SUBTRACT, compares = odds_operator_compares(op);
    /* A sequence against a number gives a count. */
    bool counts = compares && !a_dice && !b_dice &&
                  (unknown || odds_origin_is_sequence(a) != odds_origin_is_sequence(b));
    made->symbols = made->symbols && op <= ODDS_MULTIPLY;
    made->column = b->column;
    made->test = (compares && !counts) || op == ODDS_AND || op == ODDS_OR;
    if (!counts)
        made->outcomes = odds_extent_combine(op, total_of(a), total_of(b));
    if (!a_dice && !b_dice) {
        made->form = unknown ? ODDS_FORM_UNKNOWN : ODDS_FORM_NUMBER;
        return;
    }
    bool several = odds_origin_is_several(a) || odds_origin_is_several(b);
    bool total = a_dice && b_dice ? adds && (several || (is_real_dice(a) && is_real_dice(b)))
                                  : several && op <= ODDS_AT_LEAST;
    total = total && op != ODDS_PART && !b->column;
    made->form = total ? ODDS_FORM_TOTAL : ODDS_FORM_ONE_DIE;
    if (adds && made->symbols)
        made->form = ODDS_FORM_POOL;
    made->derived = !total && (!adds || a->derived || b->derived);
    if (!total)
        made->faces = made->outcomes;
    else if (a_dice && b_dice)
        made->faces = either(a->faces, b->faces);
    else
        made->faces = either(a_dice ? a->faces : b->faces,
                             odds_extent_combine(op, a_dice ? a->faces : total_of(a),
                                                 b_dice ? b->faces : total_of(b)));
}

static void rolled(const odds_origin *count, const odds_origin *faces, odds_origin *made)
{
    made->faces = faces->outcomes;
    if (odds_origin_is_number(faces) && odds_extent_is(faces->outcomes, faces->outcomes.low))
        made->sides = faces->outcomes.low;
    if (faces->form == ODDS_FORM_ONE_DIE && !odds_origin_is_dice(count)) {
        made->explodes_on = faces->explodes_on;
        made->explodes_from = faces->explodes_from;
    }
    if (odds_origin_is_number(faces))
        made->faces = (odds_extent){faces->outcomes.known && faces->outcomes.low > 0, 1,
                                    faces->outcomes.high};
    made->outcomes = odds_extent_combine(ODDS_MULTIPLY, total_of(count), made->faces);
    if (total_of(count).known && count->outcomes.low < 0)
        made->faces = (odds_extent){0};
    bool at_most_one =
        total_of(count).known && count->outcomes.low >= -1 && count->outcomes.high <= 1;
    if (at_most_one && faces->form == ODDS_FORM_POOL && !odds_origin_is_dice(count)) {
        made->form = ODDS_FORM_POOL;
        made->faces = faces->faces;
    } else if (at_most_one) {
        made->form = ODDS_FORM_ONE_DIE;
    } else {
        made->form = odds_origin_is_dice(count) ? ODDS_FORM_TOTAL : ODDS_FORM_POOL;
    }
}

/* The total of some dice of a pool: of just one if `one`. */
static void picked(const odds_origin *dice, bool one, odds_origin *made)
{
    made->faces = dice->faces;
    if (one)
        made->outcomes = dice->faces;
    if (odds_origin_is_dice(dice))
        made->form = one || dice->form != ODDS_FORM_POOL ? ODDS_FORM_ONE_DIE : ODDS_FORM_TOTAL;
    else if (dice->form != ODDS_FORM_UNKNOWN)
        made->form = ODDS_FORM_NUMBER;
}

static void listed(const odds_use *parts, size_t count, odds_origin *made)
{
    size_t dice = 0, items = 0;
    bool faces_meant = false;
    made->outcomes = (odds_extent){count > 0, INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < count; i += 3) {
        const odds_origin *first = parts[i].origin, *last = parts[i + 1].origin;
        made->outcomes = either(made->outcomes, first->outcomes);
        if (last != NULL)
            made->outcomes = either(made->outcomes, last->outcomes);
        dice += odds_origin_is_dice(first);
        items += parts[i + 2].origin != NULL ? 2 : 1;
        faces_meant = faces_meant || last != NULL;
    }
    made->single =
        items <= 1 && !faces_meant && (count == 0 || odds_origin_is_number(parts->origin));
    made->form = dice > 0 && items > 1 && !faces_meant ? ODDS_FORM_LISTED_DICE : ODDS_FORM_SEQUENCE;
}

static void grouped(const odds_use *parts, size_t count, odds_origin *made)
{
    bool any_dice = false, any_unknown = false;
    for (size_t i = 0; i < count; i += 3) {
        any_dice = any_dice || odds_origin_is_dice(parts[i].origin);
        any_unknown = any_unknown || parts[i].origin->form == ODDS_FORM_UNKNOWN;
    }
    if (any_dice && count == 3 && parts[2].origin == NULL)
        *made = *parts->origin;
    else if (any_dice)
        made->form = ODDS_FORM_POOL;
    else if (!any_unknown)
        made->form = ODDS_FORM_SEQUENCE;
}

/* `uses` are the count, the dice that are `given`, and then the modifiers. */
static void modified(const odds_origin *given, const odds_use *uses, size_t count,
                     odds_origin *made)
{
    odds_origin dice = *given;
    if (uses[0].origin != NULL)
        rolled(uses[0].origin, given, &dice);
    made->form = odds_origin_is_sequence(&dice) ? ODDS_FORM_NUMBER : dice.form;
    made->faces = dice.faces;
    bool one = dice.form == ODDS_FORM_ONE_DIE;
    for (const odds_use *step = uses + 2; step < uses + 2 + count; step += ODDS_MODIFIER_OPERANDS) {
        odds_modifier kind = (odds_modifier)step[0].origin->outcomes.low;
        bool keeps = kind <= ODDS_DROP_LOWEST;
        made->derived = kind == ODDS_COUNT_SUCCESSES;
        one = one || made->derived ||
              (kind <= ODDS_KEEP_LOWEST && odds_extent_is(step[2].origin->outcomes, 1));
        if (odds_origin_is_dice(made) && (keeps || made->derived || kind == ODDS_EXPLODE))
            made->form = one ? ODDS_FORM_ONE_DIE : ODDS_FORM_TOTAL;
        if (!keeps && kind != ODDS_REROLL_ONCE && kind != ODDS_REROLL_ALWAYS &&
            kind != ODDS_EXPLODE)
            made->faces = (odds_extent){0};
    }
    if (made->form == ODDS_FORM_ONE_DIE)
        made->outcomes = made->faces;
}

static void fallen(const odds_origin *dice, bool each, odds_origin *made)
{
    made->form = each                           ? ODDS_FORM_FALLEN_DICE
                 : odds_origin_is_several(dice) ? ODDS_FORM_FALLEN_TOTAL
                                                : ODDS_FORM_NUMBER;
    made->single = each && dice->form == ODDS_FORM_ONE_DIE;
    if (made->single)
        made->form = ODDS_FORM_SEQUENCE;
    made->outcomes = each ? dice->faces : dice->outcomes;
    made->faces = dice->faces;
    made->test = dice->test && !each;
    made->sides = each ? dice->sides : 0;
    made->plain = false;
}

bool odds_spans_read_alike(const odds_program *program, odds_span a, odds_span b)
{
    const char *text = program->source.text;
    for (size_t i = a.start, j = b.start;; i++, j++) {
        i += strspn(text + i, " ");
        j += strspn(text + j, " ");
        bool a_ends = i >= a.start + a.length, b_ends = j >= b.start + b.length;
        if (a_ends || b_ends || text[i] != text[j])
            return a_ends && b_ends;
    }
}

bool odds_origin_calls(const odds_program *program, uint32_t at, const char *name)
{
    if (at == ODDS_NONE || program->code[at].code != ODDS_OP_CALL)
        return false;
    const odds_function *native = program->signatures[program->code[at].detail].native;
    return native != NULL && strncmp(native->name, name, strlen(name)) == 0;
}

bool odds_origin_is_run(const odds_program *program, const odds_origin *values)
{
    odds_extent run = values->outcomes;
    size_t parts = values->at != ODDS_NONE ? program->sites[values->at].list_count / 3 : 0;
    return values->plain && run.known &&
           (run.low == run.high || parts == 1 ||
            (uint64_t)run.high - (uint64_t)run.low + 1 == parts);
}

/* Notes plain dice that explode on their highest face, or on all from some face up. */
static void exploding(const odds_program *program, unsigned how, const odds_origin *dice,
                      const odds_origin *faces, odds_origin *made)
{
    bool on = how & ODDS_AGAIN_ON;
    if (!(how & ODDS_AGAIN_EXPLODES) ||
        (on && (!odds_origin_is_run(program, faces) || faces->outcomes.high < dice->sides)))
        return;
    made->explodes_on = dice->sides;
    made->explodes_from = on ? faces->outcomes.low : dice->sides;
}

static void called(const odds_program *program, uint32_t at, const odds_use *given,
                   odds_origin *made)
{
    size_t count = program->sites[at].list_count;
    bool any_dice = false, any_unknown = false;
    for (size_t i = 0; i < count; i++) {
        any_dice = any_dice || odds_origin_is_dice(given[i].origin);
        any_unknown = any_unknown || given[i].origin->form == ODDS_FORM_UNKNOWN;
    }
    bool keeps = odds_origin_calls(program, at, "highest _") ||
                 odds_origin_calls(program, at, "lowest _") ||
                 odds_origin_calls(program, at, "middle _");
    unsigned again = odds_program_again(program, at);
    made->a = given[keeps ? 1 : odds_again_dice(again)];
    made->b = given[keeps || count < 2 ? 0 : count - 1];
    made->plain = false;
    const odds_origin *a = made->a.origin, *b = made->b.origin;
    if (keeps && count == 2) {
        picked(a, odds_extent_is(b->outcomes, 1), made);
    } else if (odds_origin_calls(program, at, "pool")) {
        made->form = ODDS_FORM_POOL;
        made->faces = either(a->faces, b->faces);
    } else if (odds_origin_calls(program, at, "draw")) {
        made->form = odds_extent_is(a->outcomes, 1) ? ODDS_FORM_ONE_DIE : ODDS_FORM_POOL;
        made->faces = b->outcomes;
    } else if (odds_origin_calls(program, at, "sort") ||
               odds_origin_calls(program, at, "reverse")) {
        made->form = a->form == ODDS_FORM_POOL ? ODDS_FORM_TOTAL : a->form;
        made->faces = a->faces;
        made->outcomes = a->outcomes;
        if (made->form != ODDS_FORM_TOTAL && made->form != ODDS_FORM_FALLEN_DICE)
            made->form = odds_origin_is_sequence(a) ? ODDS_FORM_SEQUENCE : ODDS_FORM_UNKNOWN;
    } else if (again & ODDS_AGAIN_UP_TO && a->form == ODDS_FORM_POOL) {
        made->form = ODDS_FORM_TOTAL;
        made->faces = a->faces;
    } else if (again != 0) {
        made->form = a->form == ODDS_FORM_FALLEN_DICE ? ODDS_FORM_POOL : ODDS_FORM_ONE_DIE;
        if (a->form == ODDS_FORM_ONE_DIE)
            exploding(program, again, a, b, made);
    } else if (odds_origin_calls(program, at, "maximum")) {
        made->form = ODDS_FORM_NUMBER;
    } else if (odds_origin_calls(program, at, "_ without")) {
        made->form = any_dice                           ? ODDS_FORM_TOTAL
                     : a->form == ODDS_FORM_FALLEN_DICE ? a->form
                                                        : ODDS_FORM_SEQUENCE;
    } else {
        made->form = any_dice      ? ODDS_FORM_ONE_DIE
                     : any_unknown ? ODDS_FORM_UNKNOWN
                                   : ODDS_FORM_NUMBER;
        made->derived = true;
        made->symbols = made->symbols && odds_origin_calls(program, at, "total");
        made->test = odds_origin_calls(program, at, "_ contains");
    }
}

/* The symbols that an instruction adds up, as opposed to those of which it picks some. */
static uint64_t parts_of(const odds_program *program, uint32_t at, const odds_origin *a,
                         const odds_origin *b, const odds_use *uses)
{
    const odds_instruction *instruction = &program->code[at];
    odds_code code = instruction->code;
    if (code == ODDS_OP_BINARY && instruction->detail == ODDS_SUBTRACT && !odds_origin_is_dice(b))
        return a->parts & ~b->parts;
    unsigned again = odds_program_again(program, at);
    if (code == ODDS_OP_CALL && again != 0)
        return uses[2 + odds_again_dice(again)].origin->parts;
    bool adds = (code == ODDS_OP_BINARY && instruction->detail <= ODDS_MULTIPLY) ||
                code == ODDS_OP_NEGATE || code == ODDS_OP_DICE || code == ODDS_OP_SEQUENCE ||
                code == ODDS_OP_ROLL || odds_origin_calls(program, at, "pool") ||
                odds_origin_calls(program, at, "draw") || odds_origin_calls(program, at, "total");
    uint64_t parts = 0;
    for (size_t i = 0; adds && i < 2 + program->sites[at].list_count; i++)
        parts |= uses[i].origin != NULL ? uses[i].origin->parts : 0;
    return parts;
}

/* A value is plain if all its operands are, and has symbols if any has. */
static void inherit(const odds_use *uses, size_t count, odds_origin *made)
{
    for (const odds_use *use = uses; use < uses + count; use++) {
        made->plain = made->plain && (use->origin == NULL || use->origin->plain);
        made->symbols = made->symbols || (use->origin != NULL && use->origin->symbols);
    }
}

odds_origin odds_origin_made(const odds_program *program, uint32_t at, const odds_use *uses)
{
    static const odds_origin zero = {.form = ODDS_FORM_NUMBER, .outcomes.known = true};
    const odds_instruction *instruction = &program->code[at];
    size_t list_count = program->sites[at].list_count;
    const odds_origin *a = uses[0].origin != NULL ? uses[0].origin : &zero;
    const odds_origin *b = uses[1].origin != NULL ? uses[1].origin : &zero;
    odds_origin made = {.at = at,
                        .a = uses[0],
                        .b = uses[1],
                        .plain = true,
                        .parts = parts_of(program, at, a, b, uses)};
    inherit(uses, 2 + list_count, &made);
    switch (instruction->code) {
    case ODDS_OP_BINARY:
        combined(instruction->detail, a, b, &made);
        break;
    case ODDS_OP_NEGATE:
        combined(ODDS_SUBTRACT, &zero, a, &made);
        made.form = a->form == ODDS_FORM_POOL ? ODDS_FORM_POOL : made.form;
        break;
    case ODDS_OP_NOT:
        combined(ODDS_AND, a, &zero, &made);
        break;
    case ODDS_OP_DICE:
        rolled(a, b, &made);
        break;
    case ODDS_OP_AT:
        made.a = uses[1];
        made.b = uses[0];
        picked(b, !odds_origin_is_sequence(a), &made);
        break;
    case ODDS_OP_MODIFY:
        modified(b, uses, list_count, &made);
        break;
    case ODDS_OP_GROUP:
        grouped(uses + 2, list_count, &made);
        break;
    case ODDS_OP_SEQUENCE:
        listed(uses + 2, list_count, &made);
        break;
    case ODDS_OP_CALL:
        called(program, at, uses + 2, &made);
        break;
    case ODDS_OP_ROLL:
        fallen(a, instruction->detail != 0, &made);
        break;
    case ODDS_OP_WITHOUT:
        made.form = ODDS_FORM_SEQUENCE;
        made.plain = false;
        break;
    case ODDS_OP_MARK:
    case ODDS_OP_UNMARK:
        return *a;
    case ODDS_OP_AGAIN:
        exploding(program, instruction->detail, a, uses[3].origin, &made);
        made.form = a->form == ODDS_FORM_FALLEN_DICE ? ODDS_FORM_POOL : ODDS_FORM_ONE_DIE;
        made.plain = false;
        break;
    case ODDS_OP_LENGTH:
    case ODDS_OP_NEXT:
        made = (odds_origin){.form = ODDS_FORM_NUMBER, .at = at};
        break;
    default:
        made.plain = false;
        break;
    }
    return made;
}

odds_origin odds_origin_passed(char type, odds_use argument)
{
    const odds_origin *given = argument.origin;
    odds_origin made = *given;
    if (type == 'n') {
        made = (odds_origin){.form = given->form == ODDS_FORM_POOL ? ODDS_FORM_FALLEN_TOTAL
                                                                   : ODDS_FORM_NUMBER,
                             .at = ODDS_NONE,
                             .outcomes = total_of(given),
                             .faces = given->faces};
    } else if (type == 's' && !odds_origin_is_sequence(given)) {
        made = (odds_origin){.form = given->form == ODDS_FORM_POOL    ? ODDS_FORM_FALLEN_DICE
                                     : given->form == ODDS_FORM_TOTAL ? ODDS_FORM_LISTED_TOTAL
                                                                      : ODDS_FORM_SEQUENCE,
                             .at = ODDS_NONE,
                             .faces = given->faces,
                             .single = !odds_origin_is_several(given)};
    } else if (type == 'd' && !odds_origin_is_dice(given)) {
        made = (odds_origin){.form = ODDS_FORM_ONE_DIE, .at = ODDS_NONE, .derived = true};
    }
    made.passed = argument;
    made.symbols = given->symbols;
    made.parts = given->parts;
    made.plain = false;
    made.looks = NULL;
    return made;
}

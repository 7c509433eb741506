#include "machine/run/cursor.h"

#include <string.h>

#define FIELD_BITS (ODDS_CURSOR_BITS / 3)
#define FIELD_MOST ((INT64_C(1) << FIELD_BITS) - 1)
#define MOST_STEPS 100000
/* A program that has looked at fewer places or thresholds than this has few classes of rolls. */
#define MANY_SIGHTS 3

typedef struct cursor {
    int64_t faces;  /* How many have been dealt with. */
    int64_t placed; /* How many dice show them. */
    int64_t last;   /* So many of those, the last, are known to show the last face. */
} cursor;

static cursor unpack(int64_t packed)
{
    return (cursor){packed >> 2 * FIELD_BITS & FIELD_MOST, packed >> FIELD_BITS & FIELD_MOST,
                    packed & FIELD_MOST};
}

static int64_t pack(cursor c)
{
    return c.faces << 2 * FIELD_BITS | c.placed << FIELD_BITS | c.last;
}

static size_t step_count(const odds_cursors *cursors)
{
    return cursors->die->count * (cursors->size + 1);
}

void odds_cursors_free(odds_ctx *ctx, odds_cursors *cursors)
{
    for (size_t i = 0; cursors->steps != NULL && i < step_count(cursors); i++)
        odds_dist_release(ctx, cursors->steps[i]);
    odds_memory_free(ctx, cursors->steps);
    cursors->steps = NULL;
}

void odds_cursors_try_next(odds_ctx *ctx, odds_cursors *cursors, const odds_roll_classes *seen)
{
    odds_cursors_free(ctx, cursors);
    cursors->reading = ODDS_READ_WHOLE;
    if (seen->pool.group_count != 1 || seen->pool.groups[0].deck != 0 || seen->total || seen->all)
        return;
    cursors->die = seen->pool.groups[0].die;
    cursors->size = seen->size;
    size_t places = 0, thresholds = 0;
    odds_classes_count_sights(seen, &places, &thresholds);
    if (cursors->size > FIELD_MOST || cursors->die->count > FIELD_MOST ||
        step_count(cursors) > MOST_STEPS || (places > 0 && thresholds > 0) ||
        places + thresholds < MANY_SIGHTS || cursors->attempts == 2)
        return;
    cursors->reading = places > 0 ? ODDS_READ_PLACES : ODDS_READ_COUNTS;
    /* Most programs count their loops upward, whether through places or through faces. */
    cursors->rising = (places > 0 ? seen->rising : true) != (cursors->attempts++ > 0);
}

static size_t face_index(const odds_cursors *cursors, int64_t turn)
{
    return cursors->rising ? (size_t)turn : cursors->die->count - 1 - (size_t)turn;
}

/* The die at `place` of the sequence, from 1, or 0 if there is none. */
static odds_cursor_reply read_place(const odds_cursors *cursors, bool sequence_rises, int64_t place,
                                    int64_t *packed, int64_t *answer)
{
    cursor c = unpack(*packed);
    int64_t size = (int64_t)cursors->size;
    *answer = 0;
    if (place < 1 || place > size)
        return ODDS_CURSOR_ANSWERS;
    int64_t before = sequence_rises == cursors->rising ? place - 1 : size - place;
    if (before >= c.placed)
        return ODDS_CURSOR_MUST_STEP;
    if (before < c.placed - c.last)
        return ODDS_CURSOR_CANNOT;
    *answer = cursors->die->values[face_index(cursors, c.faces - 1)];
    *packed -= c.last - (c.placed - before);
    return ODDS_CURSOR_ANSWERS;
}

/* How many dice show less than `threshold`. */
static odds_cursor_reply count_below(const odds_cursors *cursors, cursor c, int64_t threshold,
                                     int64_t *answer)
{
    int64_t faces = (int64_t)cursors->die->count, size = (int64_t)cursors->size;
    int64_t lower = (int64_t)odds_dist_find(cursors->die, threshold);
    int64_t first = cursors->rising ? lower : faces - lower; /* So many faces come first. */
    if (first > c.faces && first < faces)
        return ODDS_CURSOR_MUST_STEP;
    if (first < c.faces - 1 && first > 0)
        return ODDS_CURSOR_CANNOT;
    int64_t dice = first == 0         ? 0
                   : first == faces   ? size
                   : first == c.faces ? c.placed
                                      : c.placed - c.last;
    *answer = cursors->rising ? dice : size - dice;
    return ODDS_CURSOR_ANSWERS;
}

/* How many dice make `die op value` true. */
static odds_cursor_reply read_count(const odds_cursors *cursors, cursor c, odds_operator op,
                                    int64_t value, int64_t *answer)
{
    int64_t below = 0, up_to = 0, size = (int64_t)cursors->size;
    odds_cursor_reply replies[2] = {ODDS_CURSOR_ANSWERS, ODDS_CURSOR_ANSWERS};
    if (value == INT64_MAX)
        return ODDS_CURSOR_CANNOT;
    if (op != ODDS_AT_MOST && op != ODDS_GREATER)
        replies[0] = count_below(cursors, c, value, &below);
    if (op != ODDS_AT_LEAST && op != ODDS_LESS)
        replies[1] = count_below(cursors, c, value + 1, &up_to);
    *answer = op == ODDS_LESS       ? below
              : op == ODDS_AT_MOST  ? up_to
              : op == ODDS_AT_LEAST ? size - below
              : op == ODDS_GREATER  ? size - up_to
              : op == ODDS_EQUAL    ? up_to - below
                                    : size - (up_to - below);
    return replies[0] > replies[1] ? replies[0] : replies[1];
}

/* Whether the call at `at` is to the library's function of that name. */
static bool calls(const odds_machine *m, uint32_t at, const char *name)
{
    const odds_instruction *instruction = &m->program->code[at];
    if (instruction->code != ODDS_OP_CALL || !odds_machine_has_room(m))
        return false;
    const odds_signature *signature = &m->program->signatures[instruction->detail];
    return m->slots[signature->slot].kind == ODDS_UNSET && strcmp(signature->name, name) == 0;
}

odds_cursor_reply odds_cursor_ask(odds_machine *m, const odds_cursors *cursors, uint32_t at,
                                  uint32_t slot, int64_t *answer)
{
    const odds_instruction *instruction = &m->program->code[at];
    int64_t *packed = &m->slots[slot].number;
    *answer = (int64_t)cursors->size;
    if (instruction->code == ODDS_OP_LENGTH)
        return ODDS_CURSOR_ANSWERS;
    if (instruction->code == ODDS_OP_NEXT)
        return read_place(cursors, odds_machine_rising(m), m->slots[instruction->b].number + 1,
                          packed, answer);
    bool counts = calls(m, at, "count _ in _"), contains = calls(m, at, "_ contains _");
    const odds_operand *list = m->program->sites[at].list;
    uint32_t a = counts || contains ? list[0].slot : instruction->a;
    uint32_t b = counts || contains ? list[1].slot : instruction->b;
    uint32_t other = a == slot ? b : a;
    if (other == ODDS_NONE || m->slots[other].kind != ODDS_NUMBER || (a != slot && b != slot))
        return ODDS_CURSOR_CANNOT;
    int64_t number = m->slots[other].number;
    if (cursors->reading == ODDS_READ_PLACES)
        return instruction->code == ODDS_OP_AT && b == slot
                   ? read_place(cursors, odds_machine_rising(m), number, packed, answer)
                   : ODDS_CURSOR_CANNOT;
    bool compares =
        instruction->code == ODDS_OP_BINARY && odds_operator_compares(instruction->detail);
    if (!compares && !counts && !(contains && a == slot))
        return ODDS_CURSOR_CANNOT;
    odds_operator op = !compares   ? ODDS_EQUAL
                       : a == slot ? (odds_operator)instruction->detail
                                   : odds_operator_mirror(instruction->detail);
    odds_cursor_reply reply = read_count(cursors, unpack(*packed), op, number, answer);
    if (contains)
        *answer = *answer > 0;
    return reply;
}

/* How many of `dice` dice show the face whose turn it is, given that none shows an earlier one. */
static odds_status count_showing(odds_ctx *ctx, const odds_cursors *cursors, int64_t turn,
                                 int64_t dice, odds_dist **out)
{
    const odds_dist *die = cursors->die;
    size_t face = face_index(cursors, turn), later = die->count - 1 - (size_t)turn;
    if (later == 0 || dice == 0)
        return odds_dist_uniform(ctx, dice, dice, out);
    odds_dist *shows = NULL;
    odds_status status = odds_dist_new(ctx, 2, &shows);
    if (status != ODDS_OK)
        return status;
    shows->values[1] = 1;
    die->kind->sum(&shows->weights[0], die->weights + (cursors->rising ? face + 1 : 0), later);
    die->kind->copy(&shows->weights[1], &die->weights[face], 1);
    odds_dist_seal(ctx, shows);
    status = odds_dist_repeat(ctx, shows, dice, out);
    odds_dist_release(ctx, shows);
    return status;
}

odds_status odds_cursor_step(odds_ctx *ctx, odds_cursors *cursors, int64_t *packed,
                             const odds_dist **out)
{
    cursor c = unpack(*packed);
    *packed += pack((cursor){.faces = 1}) - c.last;
    if (cursors->steps == NULL &&
        (cursors->steps = odds_memory_new(ctx, step_count(cursors), sizeof(odds_dist *))) == NULL)
        return ODDS_ERR_MEMORY;
    odds_dist **step = &cursors->steps[(size_t)c.faces * (cursors->size + 1) + (size_t)c.placed];
    odds_dist *showing = NULL, *each = NULL;
    odds_status status = ODDS_OK;
    if (*step == NULL) {
        int64_t one_die = pack((cursor){.placed = 1, .last = 1});
        status = count_showing(ctx, cursors, c.faces, (int64_t)cursors->size - c.placed, &showing);
        if (status == ODDS_OK)
            status = odds_dist_uniform(ctx, one_die, one_die, &each);
        if (status == ODDS_OK)
            status = odds_dist_combine(ctx, ODDS_MULTIPLY, showing, each, step);
    }
    odds_dist_release(ctx, showing);
    odds_dist_release(ctx, each);
    *out = *step;
    return status;
}

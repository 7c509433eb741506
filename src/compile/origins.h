/* origins.h: what can be told of a value from a program's text, before the program runs.
 *
 * Some text is valid and yet has two plausible meanings: in [highest 1 of 2d20 + 4] the sum has
 * made the two dice one. The value's origin records how it was made, so that the place that reads
 * it can tell whether its writer may have taken it for something else (readings.c).
 *
 * An origin is a description and no proof. Of several assignments to a variable, it follows the
 * one that stands last in the text. */
#ifndef ODDS_ORIGINS_H
#define ODDS_ORIGINS_H
#include "compile/program.h"

typedef enum odds_form {
    ODDS_FORM_UNKNOWN,
    ODDS_FORM_NUMBER,
    ODDS_FORM_FALLEN_TOTAL, /* A number: the total of several dice that have fallen. */
    ODDS_FORM_SEQUENCE,
    ODDS_FORM_FALLEN_DICE,  /* A sequence: dice that have fallen. */
    ODDS_FORM_LISTED_DICE,  /* A sequence: the faces of dice in a list, as in {d6, d8}. */
    ODDS_FORM_LISTED_TOTAL, /* A sequence of one item: a total that was passed for :s. */
    ODDS_FORM_ONE_DIE,
    ODDS_FORM_POOL,
    ODDS_FORM_TOTAL, /* One die: the total of several. */
} odds_form;

/* The least and the greatest that a value can be. If not `known`, any value is possible. */
typedef struct odds_extent {
    bool known;
    int64_t low, high;
} odds_extent;

/* A value, and the text that stands for it in one place. */
typedef struct odds_use {
    const struct odds_origin *origin;
    odds_span span;
    uint32_t variable; /* The slot that the text names, or ODDS_NONE. */
} odds_use;

typedef enum odds_look_kind {
    ODDS_LOOK_WHOLE, /* Its value, as in D + 1. */
    ODDS_LOOK_TEST,  /* Whether it passes, as in D >= 4. */
    ODDS_LOOK_PART,  /* One of its symbols, as in D.hit. */
    ODDS_LOOK_INSIDE /* Some of its dice, as in 1@D. */
} odds_look_kind;

/* One mention of a variable that holds dice, in a list of those that a value depends on. */
typedef struct odds_look {
    odds_look_kind kind;
    odds_use dice;
    uint32_t at;        /* The instruction that looks. */
    odds_extent passes; /* For a test. */
    const struct odds_look *next;
} odds_look;

typedef struct odds_origin {
    odds_form form;
    odds_form result;     /* For one die that a function gave: the form of what its runs gave. */
    uint32_t at;          /* The instruction that made it, or ODDS_NONE. */
    odds_use a, b;        /* What it was made from. For a call, `a` is the dice if it takes any. */
    odds_use passed;      /* For a parameter, the value in the call; otherwise it has no origin. */
    odds_extent outcomes; /* For a sequence, of its items. */
    odds_extent faces;    /* Of any one of its dice, were they kept apart. */
    bool plain;           /* It is written in plain numbers, and is the same in every run. */
    bool test;            /* It is 1 for yes and 0 for no. */
    bool derived;         /* One die that no player would pick up: a test, a product, a count. */
    bool single;          /* A sequence of one item, so that adding it up changes nothing. */
    bool symbols;         /* It has symbols, whose dice stay apart when they are added. */
    bool column;          /* It is one value of an output that has several. */
    uint64_t parts; /* A bit for each of the first symbols that it is a sum of, by their numbers. */
    int64_t sides;  /* If its dice are plain ones such as d6, their sides; otherwise 0... */
    int64_t explodes_on;   /* ...and the same if they are such dice, exploded... */
    int64_t explodes_from; /* ...on every face from this one up. */
    const odds_look *looks;
} odds_origin;

static inline bool odds_origin_is_number(const odds_origin *origin)
{
    return origin->form == ODDS_FORM_NUMBER || origin->form == ODDS_FORM_FALLEN_TOTAL;
}

static inline bool odds_origin_is_sequence(const odds_origin *origin)
{
    return origin->form >= ODDS_FORM_SEQUENCE && origin->form <= ODDS_FORM_LISTED_TOTAL;
}

static inline bool odds_origin_is_dice(const odds_origin *origin)
{
    return origin->form >= ODDS_FORM_ONE_DIE;
}

static inline bool odds_origin_is_several(const odds_origin *origin)
{
    return origin->form >= ODDS_FORM_POOL;
}

static inline bool odds_extent_is(odds_extent bounds, int64_t value)
{
    return bounds.known && bounds.low == value && bounds.high == value;
}

/* The bounds of `a op b`. Those of a comparison that cannot vary are one number. */
odds_extent odds_extent_combine(odds_operator op, odds_extent a, odds_extent b);

/* The origin of what instruction `at` gives, without its looks. `uses` are its operands a and b,
 * and then those of its list. A call must be one of the library. */
odds_origin odds_origin_made(const odds_program *program, uint32_t at, const odds_use *uses);

/* The origin of a parameter of that type that is given `argument`. */
odds_origin odds_origin_passed(char type, odds_use argument);

/* Whether the values are written as plain numbers with no gap between them, as {4..6} is. */
bool odds_origin_is_run(const odds_program *program, const odds_origin *values);

/* Whether two stretches of the source are the same text, spaces aside. */
bool odds_spans_read_alike(const odds_program *program, odds_span a, odds_span b);

/* Whether instruction `at` calls the library's function of that name, or one that starts so. */
bool odds_origin_calls(const odds_program *program, uint32_t at, const char *name);
#endif

/* readings.h: refusing text that has two plausible meanings, with a fix for each.
 *
 * readings.c goes through a program once and gives each value its origin (origins.h). The checks
 * here look at one instruction and the origins of its operands. Each returns whether it has
 * recorded an error. */
#ifndef ODDS_READINGS_H
#define ODDS_READINGS_H
#include "compile/takings.h"

typedef struct odds_inspection {
    odds_rewriter *r;
    uint32_t at;
    const odds_use *uses; /* The operands a and b, and then those of the list. */
    bool native;          /* It is a call of the library. */
    odds_origin *made;    /* Of what it gives. */
} odds_inspection;

/* misread_dice.c: a total that is read as a pool, or dice that are read as their total. */
bool odds_refuse_misread_dice(const odds_inspection *here);

/* misread_order.c: dice that are read by an order or a face that they do not have. */
bool odds_refuse_misread_order(const odds_inspection *here);

/* misread_faces.c: a list within a list of symbols, which may be meant as one face. */
bool odds_refuse_misread_faces(const odds_inspection *here);

/* fixed_tests.c: a test in plain numbers that cannot vary. */
bool odds_refuse_fixed_test(const odds_inspection *here);

/* named_twice.c: one die that is named twice as if it had fallen. It fills in made->looks. */
bool odds_refuse_named_twice(const odds_inspection *here);
#endif

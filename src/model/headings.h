/* headings.h: which column of a roster holds what.
 *
 * Headings are compared by their letters and digits alone, without any remark in brackets. What a
 * field may be headed is written in ranks, the best first: "attack,atk;dice" has two. */
#ifndef ODDS_HEADINGS_H
#define ODDS_HEADINGS_H
#include "text/sheet.h"
#include "text/words.h"

#define ODDS_MAX_RANKS 6

/* The columns of one field. */
typedef struct odds_field {
    size_t columns[ODDS_MAX_RANKS]; /* One for each rank that the row has, the best first. */
    size_t count;
    size_t rank;   /* That of the first, or ODDS_ABSENT if there is none. */
    size_t repeat; /* A second column of that rank, or ODDS_ABSENT. */
} odds_field;

odds_field odds_field_find(const odds_sheet_row *header, const char *ranks);

bool odds_heading_is_among(const char *heading, const char *ranks);

typedef enum odds_likeness {
    ODDS_UNLIKE,
    ODDS_SUGGESTS, /* It abbreviates the name, or adds to it: "Dmg", "Lethal hits". */
    ODDS_MISSPELS,
} odds_likeness;

/* How near a heading comes to one that is of a better rank than `found` has; that one is left in
 * `meant`. Headings that start with `group`, which may be NULL, can only be misspelt. */
odds_likeness odds_heading_likeness(const char *heading, const char *ranks, const odds_field *found,
                                    const char *group, odds_words *meant);
#endif

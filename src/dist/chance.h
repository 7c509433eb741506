/* chance.h: one number that is not negative, as a fraction or as a double.
 *
 * Arithmetic keeps it in lowest terms. Operands are of one kind, and the output may be one of
 * them. A zeroed odds_chance has no kind: it is "not given", and is fit as an output or to clear.
 */
#ifndef ODDS_CHANCE_H
#define ODDS_CHANCE_H
#include "dist/weights.h"

typedef struct odds_chance {
    const odds_weights *kind;
    odds_weight part, total;
} odds_chance;

void odds_chance_clear(odds_chance *chance);

/* part / total, where total is not 0. */
void odds_chance_set(odds_chance *out, const odds_weights *kind, const odds_weight *part,
                     const odds_weight *total);
void odds_chance_set_counts(odds_chance *out, const odds_weights *kind, uint64_t part,
                            uint64_t total);
void odds_chance_copy(odds_chance *out, const odds_chance *chance);

void odds_chance_add(odds_chance *out, const odds_chance *a, const odds_chance *b);
void odds_chance_multiply(odds_chance *out, const odds_chance *a, const odds_chance *b);
/* b is not 0. */
void odds_chance_divide(odds_chance *out, const odds_chance *a, const odds_chance *b);
/* out = |a - b|; returns the sign of a - b. */
int odds_chance_gap(odds_chance *out, const odds_chance *a, const odds_chance *b);

double odds_chance_value(const odds_chance *chance);

/* Appends "179/648", "0" or "1". Only for a chance whose kind is exact. */
ODDS_NODISCARD odds_status odds_chance_format(odds_ctx *ctx, const odds_chance *chance,
                                              odds_text *text);
#endif

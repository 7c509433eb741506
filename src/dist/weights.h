/* weights.h: the two kinds of weight, behind one table of vector operations.
 *
 * A weight means something only beside others: its chance is its share of their total. Doubles are
 * kept near a total of 1, so that they cannot overflow; whole numbers (FLINT's) are exact and grow.
 * An algorithm written on this table serves both. Zeroed memory holds zeros of either kind; a
 * weight is moved by copying its bits, and must be cleared before it is dropped. Outputs may be the
 * same as inputs unless stated. FLINT aborts without memory, so call odds_weights_afford first. */
#ifndef ODDS_WEIGHTS_H
#define ODDS_WEIGHTS_H
#include "base/text.h"

typedef union odds_weight {
    double real;
    intptr_t whole;
} odds_weight;

typedef struct odds_weights {
    bool exact;

    /* Frees what the weights hold, leaving zeros. */
    void (*clear)(odds_weight *v, size_t n);
    void (*set)(odds_weight *out, uint64_t value);
    void (*copy)(odds_weight *out, const odds_weight *v, size_t n);
    /* out += v */
    void (*add)(odds_weight *out, const odds_weight *v, size_t n);
    /* out = a - b. Only whole numbers may go below 0. Doubles lose small tails, so prefer to add.
     */
    void (*subtract)(odds_weight *out, const odds_weight *a, const odds_weight *b);
    /* out = v * by */
    void (*scale)(odds_weight *out, const odds_weight *v, size_t n, const odds_weight *by);
    /* out += v * by, where out overlaps neither. */
    void (*add_scaled)(odds_weight *out, const odds_weight *v, size_t n, const odds_weight *by);
    /* out = the sum of v, where out is not in v. */
    void (*sum)(odds_weight *out, const odds_weight *v, size_t n);
    /* Divides v and total by one factor: to lowest terms, or to a total of 1. */
    void (*reduce)(odds_weight *v, size_t n, odds_weight *total);
    /* The least factors that make a * for_a equal b * for_b. For doubles for_a is 1. */
    void (*align)(odds_weight *for_a, odds_weight *for_b, const odds_weight *a,
                  const odds_weight *b);
    int (*compare)(const odds_weight *a, const odds_weight *b);
    double (*ratio)(const odds_weight *part, const odds_weight *total);
    /* The size of a whole number; 0 for a double. */
    size_t (*bits)(const odds_weight *weight);
    /* Appends a whole number in decimal. NULL for doubles. */
    odds_status (*format)(odds_ctx *ctx, const odds_weight *weight, odds_text *text);

    /* out[0 .. na + nb - 2] = the product of two polynomials. `out` is zero and overlaps neither.
     */
    odds_status (*convolve)(odds_ctx *ctx, odds_weight *out, const odds_weight *a, size_t na,
                            const odds_weight *b, size_t nb);
    /* out[0 .. (n - 1) * count] = a polynomial to a power, likewise. NULL where repeated squaring
     * is the best way. */
    void (*power)(odds_weight *out, const odds_weight *v, size_t n, uint64_t count);

    /* Going face by face through a die: out[k] weighs that k of `dice` dice show this face, when
     * the faces still to come weigh `rest`. */
    void (*split_dice)(odds_weight *out, size_t dice, const odds_weight *face,
                       const odds_weight *rest);
    /* Multiplies `out` by the weight of `dice` dice falling anyhow on the faces still to come. */
    void (*settle_dice)(odds_weight *out, size_t dice, const odds_weight *rest);
    /* The same for a hand of cards, where `face` and `rest` count cards in the deck. */
    void (*split_cards)(odds_weight *out, size_t hand, size_t face, size_t rest);
    void (*settle_cards)(odds_weight *out, size_t hand, size_t rest);

    /* Frees the calling thread's spare numbers, which would leak if it ended. NULL for doubles. */
    void (*tidy_thread)(void);
} odds_weights;

extern const odds_weights odds_weights_double;

/* NULL in a build without FLINT. */
extern const odds_weights *const odds_weights_whole;

/* The kind that the context works in. A simulation always works in doubles. */
static inline const odds_weights *odds_weights_of(const odds_ctx *ctx)
{
    return ctx->fractions && ctx->trials == 0 ? odds_weights_whole : &odds_weights_double;
}

/* The steps that one multiply-and-add takes on weights of that size. */
static inline double odds_weights_steps(double bits)
{
    return bits == 0 ? 0.25 : 8 + bits / 32;
}

/* What FLINT holds for `count` weights of that size. */
double odds_weights_bytes(double count, double bits);

/* Refuses work of `products` multiply-and-adds that holds `count` weights of `bits` each. */
ODDS_NODISCARD odds_status odds_weights_afford(odds_ctx *ctx, double products, double count,
                                               double bits);

/* Clears and frees `count` weights from odds_memory_new. NULL is allowed. */
void odds_weights_free(odds_ctx *ctx, const odds_weights *kind, odds_weight *v, size_t count);
#endif

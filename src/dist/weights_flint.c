/* Weights as FLINT's whole numbers. No other file knows FLINT. */
#include "dist/weights.h"

#include <math.h>

#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_vec.h>

_Static_assert(sizeof(fmpz) == sizeof(odds_weight), "a vector of weights is a vector of fmpz");

#define WHOLE(weight) ((fmpz *)(weight))
#define READ(weight) ((const fmpz *)(weight))

static void clear(odds_weight *v, size_t n)
{
    _fmpz_vec_zero(WHOLE(v), (slong)n);
}

static void set(odds_weight *out, uint64_t value)
{
    /* In two halves, since FLINT's words may have 32 bits. */
    fmpz_set_ui(WHOLE(out), (ulong)(value >> 32));
    fmpz_mul_2exp(WHOLE(out), WHOLE(out), 32);
    fmpz_add_ui(WHOLE(out), WHOLE(out), (ulong)(value & UINT32_MAX));
}

static void copy(odds_weight *out, const odds_weight *v, size_t n)
{
    _fmpz_vec_set(WHOLE(out), READ(v), (slong)n);
}

static void add(odds_weight *out, const odds_weight *v, size_t n)
{
    _fmpz_vec_add(WHOLE(out), WHOLE(out), READ(v), (slong)n);
}

static void subtract(odds_weight *out, const odds_weight *a, const odds_weight *b)
{
    fmpz_sub(WHOLE(out), READ(a), READ(b));
}

static void scale(odds_weight *out, const odds_weight *v, size_t n, const odds_weight *by)
{
    _fmpz_vec_scalar_mul_fmpz(WHOLE(out), READ(v), (slong)n, READ(by));
}

static void add_scaled(odds_weight *out, const odds_weight *v, size_t n, const odds_weight *by)
{
    _fmpz_vec_scalar_addmul_fmpz(WHOLE(out), READ(v), (slong)n, READ(by));
}

static void sum(odds_weight *out, const odds_weight *v, size_t n)
{
    _fmpz_vec_sum(WHOLE(out), READ(v), (slong)n);
}

static void reduce(odds_weight *v, size_t n, odds_weight *total)
{
    fmpz_t factor;
    fmpz_init_set(factor, WHOLE(total));
    for (size_t i = 0; i < n && !fmpz_is_one(factor); i++)
        fmpz_gcd(factor, factor, WHOLE(v + i));
    if (fmpz_cmp_ui(factor, 1) > 0) {
        _fmpz_vec_scalar_divexact_fmpz(WHOLE(v), WHOLE(v), (slong)n, factor);
        fmpz_divexact(WHOLE(total), WHOLE(total), factor);
    }
    fmpz_clear(factor);
}

static void align(odds_weight *for_a, odds_weight *for_b, const odds_weight *a,
                  const odds_weight *b)
{
    fmpz_t common, share;
    fmpz_init(common);
    fmpz_init(share);
    fmpz_gcd(common, READ(a), READ(b));
    fmpz_divexact(share, READ(b), common);
    fmpz_divexact(WHOLE(for_b), READ(a), common);
    fmpz_swap(WHOLE(for_a), share);
    fmpz_clear(common);
    fmpz_clear(share);
}

static int compare(const odds_weight *a, const odds_weight *b)
{
    int order = fmpz_cmp(READ(a), READ(b));
    return (order > 0) - (order < 0);
}

static double ratio(const odds_weight *part, const odds_weight *total)
{
    slong part_exponent = 0, total_exponent = 0;
    double top = fmpz_get_d_2exp(&part_exponent, READ(part));
    double bottom = fmpz_get_d_2exp(&total_exponent, READ(total));
    return scalbln(top / bottom, part_exponent - total_exponent);
}

static size_t bits(const odds_weight *weight)
{
    return fmpz_bits(READ(weight));
}

static odds_status format(odds_ctx *ctx, const odds_weight *weight, odds_text *text)
{
    char *digits = odds_memory_new(ctx, fmpz_sizeinbase(READ(weight), 10) + 2, 1);
    if (digits == NULL)
        return ODDS_ERR_MEMORY;
    odds_status status = odds_text_format(ctx, text, "%s", fmpz_get_str(digits, 10, READ(weight)));
    odds_memory_free(ctx, digits);
    return status;
}

static odds_status convolve(odds_ctx *ctx, odds_weight *out, const odds_weight *a, size_t na,
                            const odds_weight *b, size_t nb)
{
    (void)ctx;
    /* FLINT wants the longer polynomial first. */
    if (na >= nb)
        _fmpz_poly_mul(WHOLE(out), READ(a), (slong)na, READ(b), (slong)nb);
    else
        _fmpz_poly_mul(WHOLE(out), READ(b), (slong)nb, READ(a), (slong)na);
    return ODDS_OK;
}

static void power(odds_weight *out, const odds_weight *v, size_t n, uint64_t count)
{
    _fmpz_poly_pow(WHOLE(out), READ(v), (slong)n, (ulong)count);
}

static void split_dice(odds_weight *out, size_t dice, const odds_weight *face,
                       const odds_weight *rest)
{
    (void)rest; /* The other dice get their weight when their own faces come. */
    fmpz *ways = WHOLE(out);
    fmpz_one(ways);
    for (size_t k = 1; k <= dice; k++) {
        fmpz_mul_ui(ways + k, ways + k - 1, dice - k + 1);
        fmpz_divexact_ui(ways + k, ways + k, k);
        if (!fmpz_is_one(READ(face)))
            fmpz_mul(ways + k, ways + k, READ(face));
    }
}

static void settle_dice(odds_weight *out, size_t dice, const odds_weight *rest)
{
    fmpz_t ways;
    fmpz_init(ways);
    fmpz_pow_ui(ways, READ(rest), dice);
    fmpz_mul(WHOLE(out), WHOLE(out), ways);
    fmpz_clear(ways);
}

static void split_cards(odds_weight *out, size_t hand, size_t face, size_t rest)
{
    (void)rest;
    for (size_t k = 0; k <= hand; k++)
        fmpz_bin_uiui(WHOLE(out + k), face, k);
}

static void settle_cards(odds_weight *out, size_t hand, size_t rest)
{
    fmpz_t ways;
    fmpz_init(ways);
    fmpz_bin_uiui(ways, rest, hand);
    fmpz_mul(WHOLE(out), WHOLE(out), ways);
    fmpz_clear(ways);
}

static const odds_weights whole = {
    .exact = true,
    .clear = clear,
    .set = set,
    .copy = copy,
    .add = add,
    .subtract = subtract,
    .scale = scale,
    .add_scaled = add_scaled,
    .sum = sum,
    .reduce = reduce,
    .align = align,
    .compare = compare,
    .ratio = ratio,
    .bits = bits,
    .format = format,
    .convolve = convolve,
    .power = power,
    .split_dice = split_dice,
    .settle_dice = settle_dice,
    .split_cards = split_cards,
    .settle_cards = settle_cards,
    .tidy_thread = flint_cleanup,
};

const odds_weights *const odds_weights_whole = &whole;

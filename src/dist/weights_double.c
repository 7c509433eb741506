/* Weights as doubles, which hold chances rather than counts. */
#include "dist/convolve.h"
#include "dist/weights.h"

static void clear(odds_weight *v, size_t n)
{
    for (size_t i = 0; i < n; i++)
        v[i].real = 0;
}

static void set(odds_weight *out, uint64_t value)
{
    out->real = (double)value;
}

static void copy(odds_weight *out, const odds_weight *v, size_t n)
{
    for (size_t i = 0; i < n; i++)
        out[i] = v[i];
}

static void add(odds_weight *out, const odds_weight *v, size_t n)
{
    for (size_t i = 0; i < n; i++)
        out[i].real += v[i].real;
}

static void subtract(odds_weight *out, const odds_weight *a, const odds_weight *b)
{
    out->real = a->real > b->real ? a->real - b->real : 0;
}

static void scale(odds_weight *out, const odds_weight *v, size_t n, const odds_weight *by)
{
    double factor = by->real;
    for (size_t i = 0; i < n; i++)
        out[i].real = v[i].real * factor;
}

ODDS_VECTORISED static void add_many(double *restrict out, const double *restrict v, size_t n,
                                     double factor)
{
    for (size_t i = 0; i < n; i++)
        out[i] += v[i] * factor;
}

static void add_scaled(odds_weight *out, const odds_weight *v, size_t n, const odds_weight *by)
{
    if (n == 1)
        out->real += v->real * by->real;
    else
        add_many((double *)out, (const double *)v, n, by->real);
}

/* By halves, so that rounding grows with the logarithm of n, as the recursion does. */
static double total_of(const odds_weight *v, size_t n)
{
    if (n > 32)
        return total_of(v, n / 2) + total_of(v + n / 2, n - n / 2);
    double total = 0;
    for (size_t i = 0; i < n; i++)
        total += v[i].real;
    return total;
}

static void sum(odds_weight *out, const odds_weight *v, size_t n)
{
    out->real = total_of(v, n);
}

static void reduce(odds_weight *v, size_t n, odds_weight *total)
{
    double divisor = total->real;
    if (divisor == 0)
        return;
    for (size_t i = 0; i < n; i++) {
        double share = v[i].real / divisor;
        v[i].real = share < ODDS_LEAST_WEIGHT ? 0 : share;
    }
    total->real = 1;
}

static void align(odds_weight *for_a, odds_weight *for_b, const odds_weight *a,
                  const odds_weight *b)
{
    double factor = a->real / b->real;
    for_a->real = 1;
    for_b->real = factor;
}

static int compare(const odds_weight *a, const odds_weight *b)
{
    return (a->real > b->real) - (a->real < b->real);
}

static double ratio(const odds_weight *part, const odds_weight *total)
{
    return part->real / total->real;
}

static size_t bits(const odds_weight *weight)
{
    (void)weight;
    return 0;
}

static odds_status convolve(odds_ctx *ctx, odds_weight *out, const odds_weight *a, size_t na,
                            const odds_weight *b, size_t nb)
{
    return odds_convolve(ctx, (double *)out, (const double *)a, na, (const double *)b, nb);
}

/* Turns out[k] = chance(k) / chance(k - 1), which falls as k rises from low + 1 to high, into the
 * chances. Working outward from the peak, nothing overflows and only the far tails underflow. */
static void from_ratios(odds_weight *out, size_t low, size_t high)
{
    size_t peak = low;
    while (peak < high && out[peak + 1].real >= 1)
        peak++;
    double chance = 1;
    for (size_t k = peak; k > low; k--) {
        double step = out[k].real;
        out[k].real = chance;
        chance /= step;
    }
    out[low].real = chance;
    for (size_t k = peak + 1; k <= high; k++)
        out[k].real *= out[k - 1].real;
    odds_weight total = {.real = total_of(out + low, high - low + 1)};
    reduce(out + low, high - low + 1, &total);
}

static void split_dice(odds_weight *out, size_t dice, const odds_weight *face,
                       const odds_weight *rest)
{
    if (rest->real == 0) {
        clear(out, dice);
        out[dice].real = 1;
        return;
    }
    double odds = face->real / rest->real;
    for (size_t k = 1; k <= dice; k++)
        out[k].real = odds * (double)(dice - k + 1) / (double)k;
    from_ratios(out, 0, dice);
}

static void split_cards(odds_weight *out, size_t hand, size_t face, size_t rest)
{
    size_t low = hand > rest ? hand - rest : 0, high = hand < face ? hand : face;
    clear(out, hand + 1);
    for (size_t k = low + 1; k <= high; k++)
        out[k].real = (double)(face - k + 1) * (double)(hand - k + 1) /
                      ((double)k * (double)(rest + k - hand));
    from_ratios(out, low, high);
}

/* The splits are chances that already allow for the rest, which is then certain to fall somehow. */
static void settle_dice(odds_weight *out, size_t dice, const odds_weight *rest)
{
    (void)out, (void)dice, (void)rest;
}

static void settle_cards(odds_weight *out, size_t hand, size_t rest)
{
    (void)out, (void)hand, (void)rest;
}

const odds_weights odds_weights_double = {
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
    .convolve = convolve,
    .split_dice = split_dice,
    .settle_dice = settle_dice,
    .split_cards = split_cards,
    .settle_cards = settle_cards,
};

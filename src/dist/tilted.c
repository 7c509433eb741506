/* Convolution by Fourier transform that keeps small tails honest.
 *
 * A transform's rounding error is a fixed fraction of its largest value, so it swamps the tails.
 * Multiplying coefficient i of both polynomials by exp(tilt * i) multiplies coefficient k of their
 * product by exp(tilt * k), which moves the peak. So each pass keeps only what stands well above
 * the error, and the next tilts the peak further into a tail. */
#include "base/memory.h"
#include "dist/convolve.h"

#include <math.h>

/* A value counts if it is this share of the error's scale: four deviations out on a bell curve. */
#define TRUSTED 3e-4
/* The peak moves this many deviations a pass, so that the trusted stretches overlap. */
#define STRIDE 7.0
/* The logarithm of the share of the peak below which a tilted coefficient cannot matter. */
#define NEGLIGIBLE (-44.0)
#define MAX_PASSES 24
#define BUTTERFLY_STEPS 2

/* The stretch of one polynomial that matters under a tilt. */
typedef struct window {
    size_t first, count;
    double log_scale; /* Tilted values times exp(log_scale - tilt * place) are the true ones. */
    double variance;
} window;

typedef struct job {
    double *out;
    bool *known;
    size_t na, nb;
    double *log_a, *log_b, *real, *imaginary;
    /* For each length 2h in use, the h roots of unity start at index h. */
    double *cosines, *sines;
    size_t roots;
} job;

static void prepare_roots(job *work, size_t length)
{
    for (; work->roots < length; work->roots *= 2) {
        size_t half = work->roots;
        for (size_t i = 0; i < half; i++) {
            work->cosines[half + i] = cos(M_PI * (double)i / (double)half);
            work->sines[half + i] = sin(M_PI * (double)i / (double)half);
        }
    }
}

ODDS_VECTORISED static void split_halves(double *restrict re, double *restrict im,
                                         const double *restrict c, const double *restrict s,
                                         size_t half)
{
    for (size_t i = 0; i < half; i++) {
        double x = re[i] - re[half + i], y = im[i] - im[half + i];
        re[i] += re[half + i];
        im[i] += im[half + i];
        re[half + i] = x * c[i] + y * s[i];
        im[half + i] = y * c[i] - x * s[i];
    }
}

ODDS_VECTORISED static void join_halves(double *restrict re, double *restrict im,
                                        const double *restrict c, const double *restrict s,
                                        size_t half)
{
    for (size_t i = 0; i < half; i++) {
        double x = re[half + i] * c[i] - im[half + i] * s[i];
        double y = im[half + i] * c[i] + re[half + i] * s[i];
        re[half + i] = re[i] - x;
        im[half + i] = im[i] - y;
        re[i] += x;
        im[i] += y;
    }
}

/* Replaces a complex vector by `length` times its cyclic convolution with itself: a transform, a
 * squaring and the inverse transform in one recursion, as deep as the logarithm of the length. */
static void square(const job *work, double *re, double *im, size_t length)
{
    if (length == 2) {
        double a = re[0], b = im[0], c = re[1], d = im[1];
        re[0] = 2 * (a * a - b * b + c * c - d * d);
        im[0] = 4 * (a * b + c * d);
        re[1] = 4 * (a * c - b * d);
        im[1] = 4 * (a * d + b * c);
        return;
    }
    size_t half = length / 2;
    split_halves(re, im, work->cosines + half, work->sines + half, half);
    square(work, re, im, half);
    square(work, re + half, im + half, half);
    join_halves(re, im, work->cosines + half, work->sines + half, half);
}

/* Writes the tilted window to `out`, scaled so that its squares total 1. */
static window apply_tilt(const double *logs, size_t n, double tilt, double *out)
{
    size_t peak = 0;
    for (size_t i = 1; i < n; i++)
        if (logs[i] + tilt * (double)(i - peak) > logs[peak])
            peak = i;
    size_t first = 0, last = n - 1;
    while (logs[first] - logs[peak] - tilt * (double)(peak - first) < NEGLIGIBLE)
        first++;
    while (logs[last] - logs[peak] + tilt * (double)(last - peak) < NEGLIGIBLE)
        last--;

    double sum = 0, squares = 0, moment = 0, second_moment = 0;
    for (size_t i = first; i <= last; i++) {
        double offset = (double)i - (double)peak;
        double value = out[i - first] = exp(logs[i] - logs[peak] + tilt * offset);
        sum += value;
        squares += value * value;
        moment += value * offset;
        second_moment += value * offset * offset;
    }
    double norm = sqrt(squares);
    for (size_t i = 0; i <= last - first; i++)
        out[i] /= norm;
    return (window){.first = first,
                    .count = last - first + 1,
                    .log_scale = logs[peak] + tilt * (double)(peak - first) + log(norm),
                    .variance = second_moment / sum - (moment / sum) * (moment / sum)};
}

/* One pass. Gives the deviation of the tilted product, and returns the steps that it took. */
static double pass(job *work, double tilt, double *deviation)
{
    window a = apply_tilt(work->log_a, work->na, tilt, work->real);
    window b = apply_tilt(work->log_b, work->nb, tilt, work->imaginary);
    size_t count = a.count + b.count - 1, first = a.first + b.first, length = 2;
    while (length < count)
        length *= 2;
    for (size_t i = a.count; i < length; i++)
        work->real[i] = 0;
    for (size_t i = b.count; i < length; i++)
        work->imaginary[i] = 0;
    prepare_roots(work, length);
    /* The imaginary part of (a + ib) squared is 2ab. */
    square(work, work->real, work->imaginary, length);

    double log_scale = a.log_scale + b.log_scale, underflow = log(ODDS_LEAST_WEIGHT);
    for (size_t k = 0; k < work->na + work->nb - 1; k++) {
        if (work->known[k])
            continue;
        double log_factor = log_scale - tilt * ((double)k - (double)first);
        bool inside = k >= first && k < first + count;
        double value = inside ? work->imaginary[k - first] / (2 * (double)length) : 0;
        if (value >= TRUSTED)
            work->out[k] = exp(log(value) + log_factor);
        /* No tilted value exceeds 1, so a factor that underflows settles the matter too. */
        work->known[k] = value >= TRUSTED || log_factor < underflow;
    }
    *deviation = sqrt(a.variance + b.variance + 1);
    return (double)length * log2((double)length) * BUTTERFLY_STEPS + (double)(work->na + work->nb);
}

/* The steps that the direct method would take on the unknown end of the product. */
static double tail_steps(const job *work, int direction)
{
    size_t count = work->na + work->nb - 1, k = direction < 0 ? 0 : count - 1;
    double products = 0;
    for (; k < count && !(work->known[k] && work->out[k] > 0); k += direction < 0 ? 1 : SIZE_MAX)
        products += work->known[k] ? 0 : (double)odds_convolve_terms(work->na, work->nb, k);
    return products * ODDS_PRODUCT_STEPS;
}

static odds_status run_passes(odds_ctx *ctx, job *work)
{
    double central = 0, first_steps = pass(work, 0, &central);
    odds_status status = odds_ctx_spend(ctx, (uint64_t)first_steps);
    for (int direction = -1; direction <= 1; direction += 2) {
        double tilt = 0, deviation = central, steps = first_steps;
        for (int i = 0; i < MAX_PASSES && status == ODDS_OK; i++) {
            if (tail_steps(work, direction) < steps)
                break;
            tilt += direction * STRIDE / deviation;
            steps = pass(work, tilt, &deviation);
            status = odds_ctx_spend(ctx, (uint64_t)steps);
        }
    }
    return status;
}

odds_status odds_convolve_tilted(odds_ctx *ctx, double *out, bool *known, const double *a,
                                 size_t na, const double *b, size_t nb)
{
    size_t length = 2;
    while (length < na + nb - 1)
        length *= 2;
    size_t capacity = 0;
    double *space = odds_memory_grow(ctx, NULL, &capacity, 4 * length + na + nb, sizeof *space);
    if (space == NULL)
        return ODDS_ERR_MEMORY;
    job work = {.out = out,
                .known = known,
                .na = na,
                .nb = nb,
                .real = space,
                .imaginary = space + length,
                .cosines = space + 2 * length,
                .sines = space + 3 * length,
                .log_a = space + 4 * length,
                .log_b = space + 4 * length + na,
                .roots = 1};
    for (size_t i = 0; i < na; i++)
        work.log_a[i] = log(a[i]);
    for (size_t i = 0; i < nb; i++)
        work.log_b[i] = log(b[i]);
    odds_status status = run_passes(ctx, &work);
    odds_memory_free(ctx, space);
    return status;
}

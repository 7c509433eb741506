/* Both methods of convolution against the definition, far into the tails. */
#include "support/support.h"

#include "base/memory.h"
#include "dist/convolve.h"

#include <math.h>

typedef enum shape {
    BELL,
    FLAT,
    SLOPE,
    TWO_PEAKS,
    COMB,
    JAGGED,
    SHAPES
} shape;

static double *make(odds_ctx *ctx, shape form, size_t n, uint64_t seed)
{
    double *v = odds_memory_new(ctx, n, sizeof *v), total = 0;
    assert_non_null(v);
    for (size_t i = 0; i < n; i++) {
        double x = 2 * (double)i / (double)n - 1, peak = fabs(x) - 0.5;
        const double heights[] = {
            [BELL] = exp(-500 * x * x),
            [FLAT] = 1,
            [SLOPE] = exp(-150 * (x + 1)),
            [TWO_PEAKS] = exp(-900 * peak * peak),
            [COMB] = i % 7 == 0 ? exp(-50 * x * x) : 0,
            [JAGGED] = exp(-(double)test_random(&seed, 0, 200)),
        };
        total += v[i] = heights[form];
    }
    for (size_t i = 0; i < n; i++)
        v[i] /= total;
    return v;
}

static void expect_product(odds_ctx *ctx, shape first, size_t na, shape second, size_t nb)
{
    double *a = make(ctx, first, na, 1), *b = make(ctx, second, nb, 2);
    double *got = odds_memory_new(ctx, na + nb - 1, sizeof *got);
    assert_non_null(got);
    EXPECT_OK(ctx, odds_convolve(ctx, got, a, na, b, nb));
    for (size_t k = 0; k < na + nb - 1; k += na < 100 ? 1 : 13) {
        double want = 0;
        for (size_t i = k < nb ? 0 : k - nb + 1; i <= k && i < na; i++)
            want += a[i] * b[k - i];
        if (got[k] < 0 || fabs(got[k] - want) > 1e-11 * want + 2 * ODDS_LEAST_WEIGHT)
            test_fail("shapes %d and %d at %zu: %.17g, not %.17g", first, second, k, got[k], want);
    }
    odds_memory_free(ctx, a);
    odds_memory_free(ctx, b);
    odds_memory_free(ctx, got);
}

static void short_products_match_the_definition(void **state)
{
    for (size_t na = 1; na <= 13; na++)
        for (size_t nb = 1; nb <= 13; nb++)
            expect_product(*state, JAGGED, na, FLAT, nb);
}

static void long_products_match_the_definition(void **state)
{
    for (shape first = 0; first < SHAPES; first++)
        for (shape second = first; second < SHAPES; second++)
            expect_product(*state, first, 4500, second, 5200);
}

static void the_transform_finds_nearly_all_of_a_bell_curve(void **state)
{
    enum {
        LENGTH = 40000
    };
    odds_ctx *ctx = *state;
    double *bell = make(ctx, BELL, LENGTH, 0);
    double *out = odds_memory_new(ctx, 2 * LENGTH - 1, sizeof *out);
    bool *known = odds_memory_new(ctx, 2 * LENGTH - 1, sizeof *known);
    if (out == NULL || known == NULL)
        test_fail("out of memory");
    EXPECT_OK(ctx, odds_convolve_tilted(ctx, out, known, bell, LENGTH, bell, LENGTH));
    size_t found = 0, faint = 0;
    for (size_t k = 0; k < 2 * LENGTH - 1; k++) {
        found += known[k];
        faint += known[k] && out[k] > 0 && out[k] < 1e-200;
    }
    assert_true(found > 2 * LENGTH * 9 / 10 && faint > 1000);
    odds_memory_free(ctx, bell);
    odds_memory_free(ctx, out);
    odds_memory_free(ctx, known);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_DOUBLES(short_products_match_the_definition),
        TEST_DOUBLES(long_products_match_the_definition),
        TEST_DOUBLES(the_transform_finds_nearly_all_of_a_bell_curve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

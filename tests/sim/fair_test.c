/* The generators are the published ones, and the dice made from them are exactly fair. */
#include "support/support.h"

#include "sim/kernels.h"
#include "sim/picker.h"
#include "sim/plan.h"

#include <math.h>
#include <string.h>

static void generators_give_their_published_numbers(void **state)
{
    (void)state;
    /* Random123's known answer for threefry4x64, 20 rounds, with all zeros. */
    odds_random random = odds_random_start((odds_random_key){0, 0, 0}, 0);
    assert_int_equal(random.a, 0x09218ebde6c85537);
    assert_int_equal(random.b, 0x55941f5266d86105);
    assert_int_equal(random.c, 0x4bd25e16282434dc);
    assert_int_equal(random.d, 0xee29ec846bd2e40b);

    static const uint64_t xoshiro[] = {41943041, 58720359, 3588806011781223, 3591011842654386};
    random = (odds_random){1, 2, 3, 4};
    for (size_t i = 0; i < ODDS_COUNT(xoshiro); i++)
        assert_int_equal(odds_random_next(&random), xoshiro[i]);
}

static void every_part_of_a_key_matters(void **state)
{
    (void)state;
    const odds_random starts[] = {
        odds_random_start((odds_random_key){0, 0, 0}, 0),
        odds_random_start((odds_random_key){1ULL << 63, 0, 0}, 0),
        odds_random_start((odds_random_key){0, 1ULL << 63, 0}, 0),
        odds_random_start((odds_random_key){0, 0, 1ULL << 63}, 0),
        odds_random_start((odds_random_key){0, 0, 0}, 1ULL << 63),
    };
    for (size_t i = 0; i < ODDS_COUNT(starts); i++)
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(starts[i].a, starts[j].a);
}

/* Without the second draw, half of these rolls would be multiples of 3. */
static void a_huge_die_favours_no_face(void **state)
{
    (void)state;
    odds_random random = odds_random_start((odds_random_key){1, 0, 0}, 0);
    int multiples = 0;
    for (int i = 0; i < 30000; i++)
        multiples += odds_random_below(&random, 3U << 30) % 3 == 0;
    assert_in_range(multiples, 9600, 10400);
}

/* Counts, over all 65536 words that are kept, how often the cup's dice fall each way. */
static void count_rolls(odds_cup cup, unsigned *seen)
{
    for (uint32_t first = 0; first < 65536; first += ODDS_LANES) {
        uint16_t words[ODDS_LANES];
        int32_t faces[ODDS_LANES], rolls[ODDS_LANES] = {0};
        for (size_t i = 0; i < ODDS_LANES; i++)
            words[i] = (uint16_t)(first + i);
        for (unsigned spent = 1; spent < cup.rolls; spent *= cup.sides) {
            odds_kernels_32.roll(faces, words, (uint16_t)spent, cup.sides, 0);
            for (size_t i = 0; i < ODDS_LANES; i++)
                rolls[i] = rolls[i] * cup.sides + faces[i];
        }
        for (size_t i = 0; i < ODDS_LANES; i++)
            seen[rolls[i]] += (uint16_t)((first + i) * cup.rolls) >= cup.unfair;
    }
}

static void every_roll_of_a_cup_has_as_many_words(void **state)
{
    (void)state;
    static unsigned seen[65536];
    for (uint32_t sides = 2; sides < 65536; sides += sides < 101 ? 1 : sides / 3) {
        odds_cup cup = odds_cup_for((uint16_t)sides);
        memset(seen, 0, sizeof seen);
        count_rolls(cup, seen);
        assert_true(pow(sides, cup.dice) == cup.rolls);
        for (size_t roll = 0; roll < cup.rolls; roll++)
            if (seen[roll] != 65536U / cup.rolls)
                test_fail("d%u: roll %zu comes from %u words", sides, roll, seen[roll]);
    }
}

static void a_weighted_die_splits_the_shares_by_weight(void **state)
{
    odds_ctx *ctx = *state;
    odds_dist *die = test_dist(ctx, "-7:1 0:900 3:2 5:1 1000000000000:120");
    odds_picker picker;
    EXPECT_OK(ctx, odds_picker_new(ctx, die, &picker));
    static const unsigned want[] = {1, 900, 2, 1, 120};
    unsigned seen[ODDS_COUNT(want)] = {0};
    for (int i = 0; i < 1024; i++)
        seen[odds_dist_find(die, odds_picker_at(&picker, i / 1024.0))]++;
    assert_memory_equal(seen, want, sizeof want);
    assert_int_equal(odds_picker_at(&picker, 1 - 0x1p-53), 1000000000000);
    odds_picker_free(ctx, &picker);
    odds_dist_release(ctx, die);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generators_give_their_published_numbers),
        cmocka_unit_test(every_part_of_a_key_matters),
        cmocka_unit_test(a_huge_die_favours_no_face),
        cmocka_unit_test(every_roll_of_a_cup_has_as_many_words),
        TEST_DOUBLES(a_weighted_die_splits_the_shares_by_weight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

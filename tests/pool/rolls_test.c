/* Listing the rolls that can be told apart gives each sight the chance that enumeration does. */
#include "graph/listing.h"

#include "base/limits.h"
#include "pool/rolls.h"

typedef struct watcher {
    const odds_sight *sight;
    bool rising;
    odds_index sights; /* Numbers each thing that can be seen. */
    odds_tally tally;
} watcher;

static void watch(odds_ctx *ctx, watcher *w, const int64_t *sorted, size_t count,
                  const odds_weight *weight)
{
    int64_t seen[MOST_DICE + 4] = {0};
    for (size_t i = 0; i < count; i++) {
        seen[4 + i] = w->sight == NULL || w->sight->places[i] ? sorted[i] : 0;
        seen[3] += w->sight != NULL && w->sight->total ? sorted[i] : 0;
        for (size_t cut = 0; w->sight != NULL && cut < w->sight->cut_count; cut++)
            seen[cut] += sorted[i] >= w->sight->cuts[cut];
    }
    size_t sight = 0;
    EXPECT_OK(ctx, odds_index_add(ctx, &w->sights, seen, (4 + count) * sizeof *seen, &sight));
    EXPECT_OK(ctx, odds_tally_add(ctx, &w->tally, (int64_t)sight, weight));
}

static void watch_roll(listing *all, const odds_weight *weight)
{
    watcher *w = all->user;
    int64_t sorted[MOST_DICE];
    memcpy(sorted, all->shown, sizeof sorted);
    if (w->rising)
        odds_outcomes_sort(sorted, all->count);
    else
        qsort(sorted, all->count, sizeof *sorted, highest_first);
    watch(all->ctx, w, sorted, all->count, weight);
}

/* False if the pool is empty or has too many rolls to list. */
static bool agrees(odds_ctx *ctx, const odds_node *node, watcher *w)
{
    odds_dist *want = NULL, *got = NULL;
    listing all = {.ctx = ctx, .visit = watch_roll, .user = w};
    list_dice(&all, node);
    list_rolls(&all);
    if (odds_tally_is_empty(&w->tally))
        return false;
    EXPECT_OK(ctx, odds_tally_finish(ctx, &w->tally, &want));

    odds_pool pool;
    odds_rolls rolls;
    bool empty = false;
    EXPECT_OK(ctx, odds_node_groups(ctx, node, &pool, &empty));
    EXPECT_OK(ctx, odds_rolls_list(ctx, &pool, w->rising, w->sight, &rolls));
    for (size_t i = 0; i < rolls.chances->count; i++) {
        int64_t sorted[MOST_DICE];
        odds_rolls_dice(&rolls, i, sorted);
        watch(ctx, w, sorted, rolls.size, &rolls.chances->weights[i]);
    }
    EXPECT_OK(ctx, odds_tally_finish(ctx, &w->tally, &got));
    expect_same_dist("what is seen", got, want);
    if (w->sight == NULL)
        assert_int_equal(rolls.chances->count, want->count);
    odds_dist_release(ctx, want);
    odds_dist_release(ctx, got);
    odds_rolls_free(ctx, &rolls);
    odds_pool_free(ctx, &pool);
    odds_index_free(ctx, &w->sights);
    return true;
}

static void random_sights_match_enumeration(void **state)
{
    odds_ctx *ctx = *state;
    size_t checked = 0;
    for (uint64_t round = 0; round < 1000; round++) {
        uint64_t seed = round;
        odds_node *node = random_pool(ctx, &seed, 1);
        bool places[MOST_DICE] = {0}, some = test_random(&seed, 0, 1);
        for (size_t i = 0; i < MOST_DICE; i++)
            places[i] = some && test_random(&seed, 0, 2) == 0;
        int64_t cuts[3] = {test_random(&seed, -2, 1), 2, test_random(&seed, 3, 6)};
        odds_sight sight = {places, cuts, (size_t)test_random(&seed, 0, 3), round % 3 == 0};
        watcher w = {.sight = round % 7 == 0 ? NULL : &sight, .rising = round % 2 == 0};
        checked += agrees(ctx, node, &w);
        odds_node_release(ctx, node);
    }
    assert_true(checked > 800);
}

static void counts_cost_only_what_counts_cost(void **state)
{
    odds_ctx *ctx = *state;
    odds_group group = {.count = 100};
    EXPECT_OK(ctx, odds_dist_uniform(ctx, 1, 10, &group.die));
    odds_pool pool = {&group, 1};
    const bool places[100] = {0};
    const int64_t cuts[] = {8, 10};
    odds_rolls rolls;
    EXPECT_OK(ctx,
              odds_rolls_list(ctx, &pool, false, &(odds_sight){places, cuts, 2, false}, &rolls));
    assert_int_equal(rolls.chances->count, 102 * 101 / 2);
    odds_rolls_free(ctx, &rolls);

    assert_true(odds_rolls_count(100, 10) > ODDS_MAX_OUTCOMES);
    assert_int_equal(odds_rolls_list(ctx, &pool, false, NULL, &rolls), ODDS_ERR_LIMIT);
    odds_dist_release(ctx, group.die);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(random_sights_match_enumeration),
        TEST_BOTH(counts_cost_only_what_counts_cost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

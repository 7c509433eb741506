/* listing.h: the answer for a graph by plain enumeration, each die in turn on each of its faces. */
#ifndef TEST_LISTING_H
#define TEST_LISTING_H
#include "graph/nodes.h"

#include "dist/tally.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_DICE = 64,
    MOST_ROLLS = 20000
};

typedef struct listed_die {
    odds_dist *faces;
    size_t hand, deck; /* A card is drawn from what the `hand` cards before it left. */
} listed_die;

typedef struct listing {
    odds_ctx *ctx;
    listed_die dice[MOST_DICE];
    int64_t shown[MOST_DICE];
    size_t count;
    bool too_many;
    /* Called for each roll, with `shown` filled in. */
    void (*visit)(struct listing *all, const odds_weight *weight);
    void *user;
} listing;

static inline odds_dist *listed(odds_ctx *ctx, const odds_node *node);

/* A pool of no dice is still empty if its die is, so that one is listed too. */
static inline void list_dice(listing *all, const odds_node *node)
{
    if (node->kind == ODDS_NODE_JOIN) {
        list_dice(all, node->a);
        list_dice(all, node->b);
        return;
    }
    odds_dist *faces = listed(all->ctx, odds_node_is_pool(node) ? node->a : node);
    all->too_many |= faces == NULL || all->count + node->size >= MOST_DICE;
    size_t count = faces != NULL && faces->count == 0 ? 1 : node->size;
    for (size_t i = 0; i < count && !all->too_many; i++)
        all->dice[all->count++] =
            (listed_die){odds_dist_retain(faces), i, node->kind == ODDS_NODE_HAND ? node->deck : 0};
    odds_dist_release(all->ctx, faces);
}

static inline void list_from(listing *all, size_t at, const odds_weight *so_far)
{
    if (at == all->count) {
        all->visit(all, so_far);
        return;
    }
    const listed_die *one = &all->dice[at];
    const odds_weights *kind = one->faces->kind;
    odds_weight weight = {0};
    for (size_t face = 0; face < one->faces->count; face++) {
        all->shown[at] = one->faces->values[face];
        kind->copy(&weight, &one->faces->weights[face], 1);
        if (one->deck > 0) {
            uint64_t cards = (uint64_t)(odds_dist_p(one->faces, face) * (double)one->deck + 0.5);
            for (size_t drawn = at - one->hand; drawn < at; drawn++)
                cards -= all->shown[drawn] == all->shown[at];
            if (cards == 0)
                continue;
            kind->set(&weight, cards);
        }
        kind->scale(&weight, &weight, 1, so_far);
        list_from(all, at + 1, &weight);
    }
    kind->clear(&weight, 1);
}

/* Visits every roll of the dice, unless there are too many, and releases them. */
static inline void list_rolls(listing *all)
{
    double rolls = 1;
    for (size_t i = 0; i < all->count; i++)
        rolls *= (double)all->dice[i].faces->count;
    all->too_many |= rolls > MOST_ROLLS;
    odds_weight one = {0};
    odds_weights_of(all->ctx)->set(&one, 1);
    if (!all->too_many && rolls > 0)
        list_from(all, 0, &one);
    for (size_t i = 0; i < all->count; i++)
        odds_dist_release(all->ctx, all->dice[i].faces);
}

static inline int highest_first(const void *a, const void *b)
{
    return (*(const int64_t *)a < *(const int64_t *)b) -
           (*(const int64_t *)a > *(const int64_t *)b);
}

typedef struct scoring {
    const odds_node *node;
    size_t first_count; /* How many of the dice are the first operand's. */
    odds_tally tally;
} scoring;

static inline int64_t step_score(const odds_node *node, int64_t value)
{
    int64_t score = 0;
    for (size_t i = 0; i < node->step_count; i++)
        score = value >= node->steps[i].from ? node->steps[i].score : score;
    return score;
}

static inline void score_roll(listing *all, const odds_weight *weight)
{
    scoring *s = all->user;
    const odds_node *node = s->node;
    int64_t a[MOST_DICE], *b = a + s->first_count, value = 0;
    size_t rivals = all->count - s->first_count;
    memcpy(a, all->shown, sizeof a);
    qsort(a, s->first_count, sizeof *a, highest_first);
    qsort(b, rivals, sizeof *b, highest_first);
    for (size_t i = 0; i < s->first_count; i++) {
        if (node->kind == ODDS_NODE_OPPOSED)
            value += a[i] >= node->pairing.least &&
                     (i < rivals ? a[i] > b[i] : node->pairing.spare_scores);
        else if (node->kind == ODDS_NODE_COUNT || node->kind == ODDS_NODE_MAP)
            value += step_score(node, a[i]);
        else
            value += node->kind == ODDS_NODE_KEEP ? a[i] * node->times[i] : a[i];
    }
    if (node->kind == ODDS_NODE_COMBINE)
        EXPECT_OK(all->ctx, odds_operator_apply(all->ctx, node->op, a[0], b[0], &value));
    EXPECT_OK(all->ctx, odds_tally_add(all->ctx, &s->tally, value, weight));
}

static inline void list_total(listing *all, const odds_node *node)
{
    odds_dist *total = listed(all->ctx, node);
    all->too_many |= total == NULL;
    if (total != NULL)
        all->dice[all->count++] = (listed_die){.faces = total};
}

static inline odds_dist *listed_chain(odds_ctx *ctx, const odds_node *node)
{
    odds_dist *counts = listed(ctx, node->a), *result = NULL;
    odds_tally tally = {0};
    bool known = counts != NULL;
    for (size_t i = 0; known && i < counts->count; i++) {
        int64_t count = counts->values[i];
        odds_node *rolls = odds_node_pool(ctx, (size_t)llabs(count), odds_node_retain(node->b));
        rolls = odds_node_combine(ctx, ODDS_MULTIPLY, rolls, number(ctx, count < 0 ? -1 : 1));
        odds_dist *total = listed(ctx, rolls);
        known = total != NULL;
        if (known)
            EXPECT_OK(ctx, odds_tally_mix(ctx, &tally, total, 0, &counts->weights[i]));
        odds_dist_release(ctx, total);
        odds_node_release(ctx, rolls);
    }
    if (known)
        EXPECT_OK(ctx, odds_tally_finish(ctx, &tally, &result));
    odds_tally_free(ctx, &tally);
    odds_dist_release(ctx, counts);
    return result;
}

/* NULL if there are too many rolls to list. */
static inline odds_dist *listed(odds_ctx *ctx, const odds_node *node)
{
    if (node->kind == ODDS_NODE_DIE)
        return odds_dist_retain(node->exact);
    if (node->kind == ODDS_NODE_CHAIN)
        return listed_chain(ctx, node);
    scoring s = {.node = node};
    listing all = {.ctx = ctx, .visit = score_roll, .user = &s};
    if (node->kind == ODDS_NODE_MAP || node->kind == ODDS_NODE_COMBINE)
        list_total(&all, node->a);
    else
        list_dice(&all, odds_node_is_pool(node) ? node : node->a);
    s.first_count = all.count;
    if (node->kind == ODDS_NODE_COMBINE)
        list_total(&all, node->b);
    else if (node->kind == ODDS_NODE_OPPOSED)
        list_dice(&all, node->b);
    bool skips = node->kind == ODDS_NODE_COMBINE && odds_operator_skips_empty(node->op);
    for (size_t i = 0; skips && !all.too_many && i < 2; i++) {
        if (all.dice[i].faces->count == 0 && all.dice[1 - i].faces->count > 0) {
            odds_dist_release(ctx, all.dice[i].faces);
            all.dice[i].faces = test_dist(ctx, "0:1");
        }
    }
    list_rolls(&all);
    odds_dist *result = NULL;
    if (!all.too_many)
        EXPECT_OK(ctx, odds_tally_finish(ctx, &s.tally, &result));
    return result;
}
#endif

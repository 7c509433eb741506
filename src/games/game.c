#include "games/game.h"

static const odds_game *const games[] = {
    &odds_game_saga,
    &odds_game_nova,
    &odds_game_admiralty,
};

const char *odds_game_name(size_t index)
{
    return index < ODDS_COUNT(games) ? games[index]->name : NULL;
}

odds_status odds_game_open(odds_ctx *ctx, const odds_game *game, odds_model **out)
{
    odds_model *model = NULL;
    odds_status status = odds_model_new(ctx, &game->kind, &model);
    if (status == ODDS_OK)
        status = odds_model_declare(ctx, model, game->inputs, game->input_count);
    if (status != ODDS_OK) {
        odds_model_free(model);
        return status;
    }
    model->title = game->title;
    model->summary = game->summary;
    model->examples = game->examples;
    *out = model;
    return ODDS_OK;
}

odds_status odds_model_game(odds_ctx *ctx, const char *name, odds_model **out)
{
    odds_ctx_begin(ctx);
    *out = NULL;
    odds_words typed = odds_words_of(name);
    if (odds_words_check(ctx, typed, "a game's name") != ODDS_OK)
        return ODDS_ERR_USAGE;
    odds_nearest nearest = {.typed = name};
    odds_listing valid = {0};
    for (size_t i = 0; i < ODDS_COUNT(games); i++) {
        if (odds_words_are(typed, games[i]->name))
            return odds_game_open(ctx, games[i], out);
        odds_nearest_offer(&nearest, games[i]->name);
        odds_listing_add(&valid, odds_words_of(games[i]->name));
    }
    odds_ctx_record(ctx, "there is no game called '%.*s'", ODDS_QUOTE(typed));
    odds_listing_hint(ctx, nearest.best, "the games are", &valid);
    return ODDS_ERR_USAGE;
}

odds_node *odds_game_dice(odds_ctx *ctx, int64_t count, int64_t sides)
{
    return odds_node_pool(ctx, (size_t)count, odds_node_uniform(ctx, 1, sides));
}

/* Halving keeps the graph shallow. */
static odds_node *sum_of(odds_ctx *ctx, size_t first, size_t count, odds_make_fn *make,
                         const void *user)
{
    if (count == 1)
        return make(ctx, user, first);
    odds_node *left = sum_of(ctx, first, count / 2, make, user);
    odds_node *right = sum_of(ctx, first + count / 2, count - count / 2, make, user);
    return odds_node_combine(ctx, ODDS_ADD, left, right);
}

odds_node *odds_game_sum(odds_ctx *ctx, size_t count, odds_make_fn *make, const void *user)
{
    return sum_of(ctx, 0, count, make, user);
}

odds_status odds_game_roll(odds_ctx *ctx, odds_report *report, odds_result *result, odds_node *node,
                           uint64_t stream)
{
    if (!node)
        return ODDS_ERR_MEMORY;
    odds_status status = odds_node_effort(ctx, node, &result->effort);
    if (status == ODDS_OK)
        status = odds_result_roll(ctx, report, result, node, stream, NULL);
    odds_node_release(ctx, node);
    return status;
}

/* The chance of each number of hits when a ranger attacks a skeleton in Dungeon Saga.
 *
 *     cc attack.c $(pkg-config --cflags --libs oddsmith) -o attack */
#include <oddsmith.h>

#include <inttypes.h>
#include <stdio.h>

int main(void)
{
    odds_ctx *ctx = odds_ctx_new();
    if (!ctx)
        return 1;
    odds_model *saga = NULL;
    odds_report *report = NULL;
    bool answered = odds_model_game(ctx, "saga", &saga) == ODDS_OK &&
                    odds_model_set(ctx, saga, "attacker", "ranger") == ODDS_OK &&
                    odds_model_set(ctx, saga, "defender", "skeleton") == ODDS_OK &&
                    odds_run(ctx, saga, &report) == ODDS_OK;
    if (answered) {
        int64_t hits;
        double chance;
        for (size_t i = 0; odds_result_outcome(report, 0, i, &hits, &chance); i++)
            printf("%" PRId64 " hits: %.2f%%\n", hits, 100 * chance);
    } else {
        fprintf(stderr, "%s\n", odds_error_text(ctx, ODDS_ERROR_MESSAGE));
    }
    odds_report_free(report);
    odds_model_free(saga);
    odds_ctx_free(ctx);
    return answered ? 0 : 1;
}

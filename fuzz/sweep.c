/* The values of inputs. Each line is NAME=VALUE for Starmada Nova, which has every kind of number,
 * or else a duel's health and a fit's dice. */
#include "harness/harness.h"

#include <string.h>

static void analyse(const fuzz_run *run, const char *list)
{
    odds_model *nova = fuzz_game(run, "nova", (const char *[]){"strength", "2", NULL});
    odds_report *report = NULL;
    if (fuzz_ok(run, odds_duel(run->ctx, nova, nova, list, run->hash & 1, &report)))
        fuzz_report(run, report);
    if (fuzz_ok(run, odds_fit(run->ctx, nova, list, 1, false, &report)))
        fuzz_report(run, report);
    odds_model_free(nova);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run run = fuzz_open(data, size);
    if (strchr(run.text, '=')) {
        odds_model *nova = fuzz_game(&run, "nova", (const char *[]){"strength", "3", NULL});
        char *rest = NULL;
        for (char *line = strtok_r(run.text, "\n", &rest); line;
             line = strtok_r(NULL, "\n", &rest)) {
            char *value = strchr(line, '=');
            if (value)
                *value++ = '\0';
            fuzz_ok(&run, odds_model_set(run.ctx, nova, line, value));
        }
        fuzz_model(&run, nova);
    } else {
        analyse(&run, run.text);
    }
    fuzz_close(&run);
    return 0;
}

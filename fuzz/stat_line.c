/* Pasted Starmada weapons of either edition. */
#include "harness/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run run = fuzz_open(data, size);
    const char *distance = run.hash & 1 ? "5" : NULL, *firing_table = run.hash & 2 ? "yes" : NULL;
    fuzz_model(&run, fuzz_game(&run, "nova",
                               (const char *[]){"battery", run.text, "distance", distance,
                                                "firing-table", firing_table, NULL}));

    odds_model *weapon =
        fuzz_game(&run, "admiralty",
                  (const char *[]){"weapon", run.text, "shields", "2", "distance", distance, NULL});
    odds_report *report = NULL;
    if (weapon && fuzz_ok(&run, odds_convert(run.ctx, weapon, &report)))
        fuzz_report(&run, report);
    fuzz_model(&run, weapon);
    fuzz_close(&run);
    return 0;
}

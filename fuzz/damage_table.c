/* Dungeon Saga's damage tables, and its given rolls. */
#include "harness/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run run = fuzz_open(data, size);
    fuzz_model(&run, fuzz_game(&run, "saga",
                               (const char *[]){"attacker", "ranger", "defender", "skeleton",
                                                "roll", run.text, NULL}));

    odds_model *attack = fuzz_game(
        &run, "saga",
        (const char *[]){"attacker", "dwarf", "defender", "wizard", "table", run.text, NULL});
    odds_report *report = NULL;
    if (attack && fuzz_ok(&run, odds_duel(run.ctx, attack, attack, "2,3", false, &report)))
        fuzz_report(&run, report);
    fuzz_model(&run, attack);
    fuzz_close(&run);
    return 0;
}

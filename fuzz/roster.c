/* Rosters, from the bytes of a CSV file. */
#include "harness/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run run = fuzz_open(data, size);
    odds_model *saga = fuzz_game(&run, "saga", (const char *[]){NULL});
    odds_sheet *sheet = NULL;
    bool read =
        fuzz_ok(&run, odds_sheet_read_csv(run.ctx, "units.csv", run.text, run.length, &sheet)) &&
        fuzz_ok(&run, odds_model_set_sheet(run.ctx, saga, "roster", sheet));
    odds_sheet_free(sheet);
    if (read)
        fuzz_model(&run, saga);
    else
        odds_model_free(saga);
    fuzz_close(&run);
    return 0;
}

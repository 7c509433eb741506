/* Tables of outcomes and chances, from the bytes of a CSV file. */
#include "harness/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run run = fuzz_open(data, size);
    odds_sheet *sheet = NULL;
    odds_model *table = NULL;
    odds_report *report = NULL;
    bool read =
        fuzz_ok(&run, odds_sheet_read_csv(run.ctx, "odds.csv", run.text, run.length, &sheet)) &&
        fuzz_ok(&run, odds_model_table(run.ctx, sheet, &table));
    odds_sheet_free(sheet);
    if (read &&
        fuzz_ok(&run, odds_compare(run.ctx, (const odds_model *[]){table, table}, 2, &report)))
        fuzz_report(&run, report);
    if (read && fuzz_ok(&run, odds_fit(run.ctx, table, "2", 1, run.hash & 1, &report)))
        fuzz_report(&run, report);
    fuzz_model(&run, table);
    fuzz_close(&run);
    return 0;
}

/* Dice programs: exactly, with the short cuts off, or simulated. */
#include "base/context.h"
#include "harness/harness.h"

#define TRIALS 50

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run run = fuzz_open(data, size);
    odds_model *model = NULL;
    uint32_t method = (run.hash >> 28) % 4;
    run.ctx->plain = method == 0;
    odds_ctx_set_simulation(run.ctx, method == 1 ? TRIALS : 0, 1);
    if (fuzz_ok(&run, odds_model_program(run.ctx, "rule.dice", run.text, run.length, &model)))
        fuzz_model(&run, model);
    fuzz_close(&run);
    return 0;
}

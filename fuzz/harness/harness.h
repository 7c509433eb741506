/* harness.h: what the fuzz targets share. A broken promise of the library ends the program. */
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H
#include "oddsmith.h"

/* Each target defines this, and libFuzzer or replay.c calls it with one input. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* One input's run. Its limits of time and memory are small, so that many inputs are tried. */
typedef struct fuzz_run {
    odds_ctx *ctx;
    char *text; /* The input with a NUL after it. */
    size_t length;
    uint32_t hash; /* Of the input; it picks the kind of weight, the format and the view. */
} fuzz_run;

fuzz_run fuzz_open(const uint8_t *data, size_t size);

/* Checks that the context holds no memory. */
void fuzz_close(fuzz_run *run);

/* Whether a call succeeded. Checks that one that did not has a message, in UTF-8. */
bool fuzz_ok(const fuzz_run *run, odds_status status);

/* A built-in game with `settings`: names and values in turn, then NULL. NULL if one is refused. */
odds_model *fuzz_game(const fuzz_run *run, const char *game, const char *const *settings);

/* Checks that each result's chances add up and that the report is written as clean UTF-8, then
 * frees it. */
void fuzz_report(const fuzz_run *run, odds_report *report);

/* Runs the model, checks its report and frees both. NULL is allowed. */
void fuzz_model(const fuzz_run *run, odds_model *model);
#endif

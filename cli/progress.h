/* progress.h: the progress bar, and Ctrl-C during long work. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H
#include <oddsmith.h>

/* Between these, Ctrl-C asks the library to stop. */
void cli_progress_start(odds_ctx *ctx);
void cli_progress_end(odds_ctx *ctx);
#endif

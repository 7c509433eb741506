/* files.h: reading users' files, and writing reports. */
#ifndef CLI_FILES_H
#define CLI_FILES_H
#include "message.h"

typedef struct cli_file {
    const char *name; /* For messages. */
    const char *text; /* With a NUL after it. */
    size_t length;
} cli_file;

/* The whole of a file, or for "-" of standard input. */
cli_file cli_read(const char *path);

void cli_print_report(odds_ctx *ctx, const odds_report *report, odds_format format, odds_view view);

/* Fails if anything printed on standard output was not written. */
void cli_finish_printing(void);

/* Replaces the file only once the whole chart is written. */
void cli_save_chart(odds_ctx *ctx, const odds_report *report, odds_view view, const char *path);
#endif

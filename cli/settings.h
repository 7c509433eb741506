/* settings.h: the options that every command takes. */
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H
#include "arguments.h"

extern const cli_option cli_common_options[];

typedef struct cli_settings {
    odds_format format;
    odds_view view;
    const char *plot; /* NULL for no chart. */
    bool simulated;
} cli_settings;

/* Gives the context its part of them, and returns the rest. */
cli_settings cli_apply_settings(odds_ctx *ctx, const cli_arguments *arguments);
#endif

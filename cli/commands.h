/* commands.h: what each command takes, and the report that it makes. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H
#include "arguments.h"

/* A command as it was typed, with its models loaded. */
typedef struct cli_job {
    odds_ctx *ctx;
    cli_arguments arguments;
    const odds_model **models;
    size_t model_count;
} cli_job;

typedef struct cli_command {
    const char *name, *summary;
    const char *usage;     /* Its bare words. */
    const char *examples;  /* The arguments of one a line. */
    const char *remarks;   /* May be NULL. */
    const char *elsewhere; /* As cli_split takes it. */
    const cli_option *options;
    odds_model *game;                   /* If set, the words and options are its inputs... */
    size_t least_sources, most_sources; /* ...else they are SOURCEs, or with none, a program. */
    odds_status (*answer)(const cli_job *job, odds_report **out);
} cli_command;

/* One for each game, then the rest, then one with no name. */
const cli_command *cli_commands(odds_ctx *ctx);

/* Loads the models that the job's arguments give. */
void cli_load(const cli_command *command, cli_job *job);
#endif

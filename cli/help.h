/* help.h: what --help prints. */
#ifndef CLI_HELP_H
#define CLI_HELP_H
#include "commands.h"

void cli_help_overview(FILE *stream, const cli_command *commands);
void cli_help_command(const cli_command *command);

/* The inputs of a program; `invocation` is the arguments of `run` that name it. */
void cli_help_program(const odds_model *program, const char *invocation);
#endif

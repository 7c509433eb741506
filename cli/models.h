/* models.h: from words and options to the library's models, which last until cli_free_models. */
#ifndef CLI_MODELS_H
#define CLI_MODELS_H
#include "arguments.h"

#define CLI_SET_HINT "an input of the program is set as in --set N=3"

extern const cli_option cli_program_options[];

odds_model *cli_game(odds_ctx *ctx, const char *name);

/* A model's inputs as options, and the bare words that it takes: "[ATTACKER] [DEFENDER]". */
const cli_option *cli_model_options(const odds_model *model);
const char *cli_model_usage(const odds_model *model);

/* Sets a game's inputs from the bare words and from those options that are its own. */
void cli_set_inputs(odds_ctx *ctx, odds_model *game, const char *command,
                    const cli_arguments *arguments);

/* The program that the arguments of `run` give, with its inputs set. */
odds_model *cli_program(odds_ctx *ctx, const cli_arguments *arguments);

/* A SOURCE: a file, a quoted command or an expression. */
odds_model *cli_source(odds_ctx *ctx, const char *source);

void cli_free_models(void);
#endif

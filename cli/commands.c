#include "commands.h"

#include "models.h"

#include <limits.h>
#include <string.h>

#define SOURCES                                                                                    \
    "A SOURCE is a .dice program, a .csv table of outcomes and chances, an expression such as "    \
    "3d6, or a command in quotation marks, such as \"nova --strength 6\" or \"run rule.dice "      \
    "--set N=3\"."
#define SOURCE_OPTIONS                                                                             \
    "a source's own options go inside its quotation marks: \"run rule.dice --set N=3\""

static odds_status answer_run(const cli_job *job, odds_report **out)
{
    return odds_run(job->ctx, job->models[0], out);
}

static odds_status answer_compare(const cli_job *job, odds_report **out)
{
    return odds_compare(job->ctx, job->models, job->model_count, out);
}

static odds_status answer_duel(const cli_job *job, odds_report **out)
{
    const char *health = cli_value(&job->arguments, "health");
    if (!health)
        cli_fail(CLI_EXIT_USAGE, "duel needs --health", "give each side's, such as --health 5,3");
    return odds_duel(job->ctx, job->models[0], job->models[1], health,
                     cli_value(&job->arguments, "simultaneous") != NULL, out);
}

static odds_status answer_fit(const cli_job *job, odds_report **out)
{
    unsigned max_dice = (unsigned)cli_whole(&job->arguments, "max-dice", 1, UINT_MAX, 0);
    return odds_fit(job->ctx, job->models[0], cli_value(&job->arguments, "sides"), max_dice,
                    cli_value(&job->arguments, "keep-mean") != NULL, out);
}

static odds_status answer_convert(const cli_job *job, odds_report **out)
{
    return odds_convert(job->ctx, job->models[0], out);
}

static const cli_option duel_options[] = {
    {.name = "health",
     .value = "A,B",
     .help = "Each side's health; either may be a range: 3..6,5."},
    {.name = "simultaneous", .help = "Both strike at once; otherwise the first strikes first."},
    {0},
};

static const cli_option fit_options[] = {
    {.name = "sides", .value = "LIST", .help = "The dice to try. Default: 4,6,8,10,12,20."},
    {.name = "max-dice", .value = "N", .help = "The most dice in a rule. Default: 10."},
    {.name = "keep-mean", .help = "Hold the mean within 2%."},
    {0},
};

static const cli_command general_commands[] = {
    {
        .name = "run",
        .summary = "The odds of a dice program, in AnyDice's language with additions.",
        .usage = "FILE",
        .examples = "-e 4d6kh3\n"
                    "-e 'output [count {5, 6} in 8d6]' --view at-least\n"
                    "-e 'input N: 3 output [highest 2 of Nd6]' --set N=2..5",
        .remarks = "A FILE of - reads standard input. 'oddsmith run FILE --help' lists the "
                   "program's inputs.",
        .elsewhere = CLI_SET_HINT,
        .options = cli_program_options,
        .answer = answer_run,
    },
    {
        .name = "compare",
        .summary = "Rules side by side, and how far each is from the first.",
        .usage = "SOURCE SOURCE...",
        .examples = "3d6 d20\n2d6 d12 3d4 --plot weapons.svg\n"
                    "'nova --strength 8 --ecm 0..3'",
        .remarks = SOURCES,
        .elsewhere = SOURCE_OPTIONS,
        .least_sources = 1,
        .most_sources = SIZE_MAX,
        .answer = answer_compare,
    },
    {
        .name = "duel",
        .summary = "Who wins a fight to the end, and how long it takes.",
        .usage = "SOURCE SOURCE",
        .examples = "d8 2d4 --health 20,20\nd6 d4+1 --health 5..10,8 --simultaneous\n"
                    "'nova --strength 3..6' d3 --health 5,5",
        .remarks = SOURCES,
        .elsewhere = SOURCE_OPTIONS,
        .options = duel_options,
        .least_sources = 2,
        .most_sources = 2,
        .answer = answer_duel,
    },
    {
        .name = "fit",
        .summary = "The simplest rules whose odds are close to a given one.",
        .usage = "SOURCE",
        .examples = "4d6kh3\n'[count {6} in 12d6]' --sides 6 --max-dice 4 --keep-mean",
        .remarks = SOURCES,
        .elsewhere = SOURCE_OPTIONS,
        .options = fit_options,
        .least_sources = 1,
        .most_sources = 1,
        .answer = answer_fit,
    },
};

static cli_command game_command(odds_ctx *ctx, const char *name)
{
    odds_model *game = cli_game(ctx, name);
    return (cli_command){
        .name = name,
        .summary = odds_model_text(game, ODDS_MODEL_SUMMARY),
        .usage = cli_model_usage(game),
        .examples = odds_model_text(game, ODDS_MODEL_EXAMPLES),
        .remarks = "Any whole number may be a sweep, such as 2..5 or 2,4,6. In place of a file or "
                   "pasted text, - reads standard input.",
        .options = cli_model_options(game),
        .game = game,
        .answer = answer_run,
    };
}

/* It takes the inputs of the one game that odds_convert accepts. */
static cli_command convert_command(odds_ctx *ctx)
{
    cli_command command = game_command(ctx, "admiralty");
    command.name = "convert";
    command.summary = "An Admiralty weapon as a Nova battery, with the two compared.";
    command.examples = "--mounts 2 --rof 1 --acc 4 --imp 2 --dmg 2 --shields 3\n"
                       "'Fangs: RNG 9 / ROF 1 / ACC 4+ / IMP 2 / DMG 2 [AB][AB]' --shields 3";
    command.remarks = "A WEAPON of - reads standard input.";
    command.answer = answer_convert;
    return command;
}

const cli_command *cli_commands(odds_ctx *ctx)
{
    size_t games = 0;
    while (odds_game_name(games))
        games++;
    cli_command *commands = cli_new(games + CLI_COUNT(general_commands) + 2, sizeof *commands);
    for (size_t i = 0; i < games; i++)
        commands[i] = game_command(ctx, odds_game_name(i));
    memcpy(&commands[games], general_commands, sizeof general_commands);
    commands[games + CLI_COUNT(general_commands)] = convert_command(ctx);
    return commands;
}

void cli_load(const cli_command *command, cli_job *job)
{
    const cli_arguments *arguments = &job->arguments;
    job->models = cli_new(arguments->word_count + 1, sizeof(odds_model *));
    if (command->game) {
        cli_set_inputs(job->ctx, command->game, command->name, arguments);
        job->models[job->model_count++] = command->game;
    } else if (command->most_sources == 0) {
        job->models[job->model_count++] = cli_program(job->ctx, arguments);
    } else {
        cli_need_words(command->name, command->usage, arguments, command->least_sources,
                       command->most_sources);
        for (size_t i = 0; i < arguments->word_count; i++)
            job->models[job->model_count++] = cli_source(job->ctx, arguments->words[i]);
    }
}

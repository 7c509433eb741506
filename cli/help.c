#include "help.h"

#include "models.h"
#include "settings.h"

#include <string.h>

#define PAGE_COLUMNS 80
#define OPTION_COLUMNS 26
#define COMMAND_COLUMNS 13

/* Writes words from `column` on, breaking lines back to `margin`. */
static void wrap(FILE *stream, const char *text, size_t column, size_t margin)
{
    for (bool first = true; *text; first = false) {
        const char *word = cli_format("%.*s", (int)strcspn(text, " "), text);
        if (first ? column > margin : column + 1 + cli_show(NULL, word) > PAGE_COLUMNS) {
            fputc('\n', stream);
            column = 0;
        }
        size_t gap = column <= margin ? margin - column : 1;
        fprintf(stream, "%*s", (int)gap, "");
        column += gap + cli_show(stream, word);
        text += strlen(word);
        text += strspn(text, " ");
    }
    fputc('\n', stream);
}

static void show_entry(FILE *stream, const char *term, const char *text, size_t margin)
{
    size_t column = cli_show(stream, cli_format("  %s", term));
    wrap(stream, text, column + 1 >= margin ? margin + 1 : column, margin);
}

static void show_options(FILE *stream, const char *heading, const cli_option *options)
{
    if (options && options->name)
        fprintf(stream, "\n%s:\n", heading);
    for (const cli_option *option = options; option && option->name; option++) {
        const char *term = cli_format("--%s", option->name), *help = option->help;
        if (option->letter)
            term = cli_format("-%c, %s", option->letter, term);
        if (option->value)
            term = cli_format("%s %s", term, option->value);
        if (option->alias && *option->alias)
            help = cli_format("%s Also --%s.", help, option->alias);
        show_entry(stream, term, help, OPTION_COLUMNS);
    }
}

static void show_examples(FILE *stream, const cli_command *command, size_t most)
{
    for (const char *line = command->examples; *line && most > 0; most--) {
        size_t length = strcspn(line, "\n");
        fprintf(stream, "  oddsmith %s %.*s\n", command->name, (int)length, line);
        line += length + (line[length] == '\n');
    }
}

void cli_help_overview(FILE *stream, const cli_command *commands)
{
    fputs("Examples:\n", stream);
    for (const cli_command *command = commands; command->name; command++)
        show_examples(stream, command, 1);
    fputs("\nUsage: oddsmith COMMAND [options]\n"
          "The odds of tabletop combat rolls, exact or simulated.\n\nCommands:\n",
          stream);
    for (const cli_command *command = commands; command->name; command++)
        show_entry(stream, command->name, command->summary, COMMAND_COLUMNS);
    show_options(stream, "Options of every command", cli_common_options);
    fputs("\n'oddsmith COMMAND --help' has that command's examples and options.\n", stream);
}

void cli_help_command(const cli_command *command)
{
    puts("Examples:");
    show_examples(stdout, command, SIZE_MAX);
    printf("\nUsage: oddsmith %s %s [options]\n", command->name, command->usage);
    wrap(stdout, command->summary, 0, 0);
    if (command->remarks) {
        putchar('\n');
        wrap(stdout, command->remarks, 0, 0);
    }
    show_options(stdout, "Options", command->options);
    show_options(stdout, "Options of every command", cli_common_options);
}

void cli_help_program(const odds_model *program, const char *invocation)
{
    const cli_option *inputs = cli_model_options(program);
    const char *example = cli_format("  oddsmith run %s", invocation);
    puts("Examples:");
    cli_show(stdout, example);
    putchar('\n');
    if (inputs->name) {
        cli_show(stdout, example);
        printf(" --set %s=%s\n", inputs->name, odds_model_input(program, 0, ODDS_INPUT_DEFAULT));
    }
    puts(inputs->name ? "\nInputs, each of which may be a sweep such as 2..5 or 2,4,6:"
                      : "\nThis program has no inputs. A line such as 'input N: 3' gives it one.");
    for (const cli_option *input = inputs; input->name; input++)
        show_entry(stdout, cli_format("--set %s=%s", input->name, input->value), input->help,
                   OPTION_COLUMNS);
    show_options(stdout, "Options of every command", cli_common_options);
}

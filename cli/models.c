#include "models.h"

#include "files.h"
#include "settings.h"

#include <ctype.h>
#include <popt.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    EXPRESSION,
    SET
};

const cli_option cli_program_options[] = {
    [EXPRESSION] = {.name = "expression",
                    .letter = 'e',
                    .value = "TEXT",
                    .help = "The program itself."},
    [SET] = {.name = "set", .value = "NAME=VALUE", .help = "Set an input, or sweep it: N=2..5."},
    {0},
};

typedef struct held_model {
    struct held_model *next;
    odds_model *model;
} held_model;

static held_model *all_models;

/* The place for a new model. */
static odds_model **hold_model(void)
{
    held_model *held = cli_new(1, sizeof *held);
    held->next = all_models;
    all_models = held;
    return &held->model;
}

void cli_free_models(void)
{
    for (; all_models; all_models = all_models->next)
        odds_model_free(all_models->model);
}

/* ---- Games ---- */

static bool is_game(const char *name)
{
    for (size_t i = 0; odds_game_name(i); i++) {
        if (strcmp(name, odds_game_name(i)) == 0)
            return true;
    }
    return false;
}

odds_model *cli_game(odds_ctx *ctx, const char *name)
{
    odds_model **game = hold_model();
    cli_check(ctx, odds_model_game(ctx, name, game));
    return *game;
}

static size_t count_inputs(const odds_model *model)
{
    size_t count = 0;
    while (odds_model_input(model, count, ODDS_INPUT_NAME))
        count++;
    return count;
}

static bool is_kind(const odds_model *model, size_t input, const char *kind)
{
    return strcmp(odds_model_input(model, input, ODDS_INPUT_KIND), kind) == 0;
}

static const char *value_name(const odds_model *model, size_t input)
{
    static const char *const names[][2] = {
        {"flag", NULL},   {"whole", "N"},    {"target", "N+"},
        {"decimal", "N"}, {"sheet", "FILE"}, {"choice", "WORD"},
    };
    for (size_t i = 0; i < CLI_COUNT(names); i++) {
        if (is_kind(model, input, names[i][0]))
            return names[i][1];
    }
    return "TEXT";
}

static const char *describe_input(const odds_model *model, size_t input)
{
    const char *help = odds_model_input(model, input, ODDS_INPUT_HELP);
    const char *least = odds_model_input(model, input, ODDS_INPUT_LEAST);
    const char *most = odds_model_input(model, input, ODDS_INPUT_MOST);
    const char *preset = odds_model_input(model, input, ODDS_INPUT_DEFAULT);
    const char *choices = odds_model_input(model, input, ODDS_INPUT_CHOICES);
    if (strstr(help, cli_format("%.*s", (int)strcspn(choices, "\n"), choices)))
        choices = ""; /* The help names them already. */
    if (*least)
        help = cli_format("%s From %s to %s.", help, least, most);
    for (const char *lead = is_kind(model, input, "choice") ? " One of" : " Such as"; *choices;
         lead = ",") {
        size_t length = strcspn(choices, "\n");
        const char *rest = choices + length + (choices[length] == '\n');
        help = cli_format("%s%s %.*s%s", help, lead, (int)length, choices, *rest ? "" : ".");
        choices = rest;
    }
    if (*preset && !is_kind(model, input, "flag"))
        help = cli_format("%s Default: %s.", help, preset);
    return help + strspn(help, " ");
}

const cli_option *cli_model_options(const odds_model *model)
{
    size_t count = count_inputs(model);
    cli_option *options = cli_new(count + 1, sizeof *options);
    for (size_t i = 0; i < count; i++)
        options[i] = (cli_option){.name = odds_model_input(model, i, ODDS_INPUT_NAME),
                                  .alias = odds_model_input(model, i, ODDS_INPUT_ALIAS),
                                  .value = value_name(model, i),
                                  .help = describe_input(model, i)};
    return options;
}

const char *cli_model_usage(const odds_model *model)
{
    const char *usage = "", *position;
    for (size_t i = 0; (position = odds_model_input(model, i, ODDS_INPUT_POSITION)); i++) {
        if (*position)
            usage = cli_format("%s%s[%s]", usage, *usage ? " " : "", position);
    }
    return usage;
}

static odds_sheet *split_sheet(odds_ctx *ctx, cli_file file)
{
    odds_sheet *sheet;
    cli_check(ctx, odds_sheet_read_csv(ctx, file.name, file.text, file.length, &sheet));
    return sheet;
}

static void set_input(odds_ctx *ctx, odds_model *game, size_t input, const char *value)
{
    const char *name = odds_model_input(game, input, ODDS_INPUT_NAME);
    if (is_kind(game, input, "sheet")) {
        odds_sheet *sheet = split_sheet(ctx, cli_read(value));
        odds_status status = odds_model_set_sheet(ctx, game, name, sheet);
        odds_sheet_free(sheet);
        cli_check(ctx, status);
        return;
    }
    if (is_kind(game, input, "paste") && strcmp(value, "-") == 0) {
        cli_file pasted = cli_read(value);
        if (strlen(pasted.text) != pasted.length)
            cli_fail(CLI_EXIT_INPUT, "standard input is not UTF-8 text", "save it as UTF-8");
        value = pasted.text;
    }
    cli_check(ctx, odds_model_set(ctx, game, name, value));
}

void cli_set_inputs(odds_ctx *ctx, odds_model *game, const char *command,
                    const cli_arguments *arguments)
{
    size_t count = count_inputs(game), positions = 0;
    size_t *input_at = cli_new(count, sizeof *input_at);
    for (size_t i = 0; i < count; i++) {
        if (*odds_model_input(game, i, ODDS_INPUT_POSITION))
            input_at[positions++] = i;
    }
    cli_need_words(command, cli_model_usage(game), arguments, 0, positions);
    for (size_t given = 0; given < arguments->option_count; given++) {
        const cli_given *option = &arguments->options[given];
        for (size_t i = 0; i < count; i++) {
            if (strcmp(option->option->name, odds_model_input(game, i, ODDS_INPUT_NAME)) == 0)
                set_input(ctx, game, i, option->value);
        }
    }
    for (size_t word = 0; word < arguments->word_count; word++)
        set_input(ctx, game, input_at[word], arguments->words[word]);
}

/* ---- Programs and tables ---- */

static bool ends_with(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

static bool names_table(const char *path)
{
    return ends_with(path, ".csv") || ends_with(path, ".tsv");
}

static odds_model *load_table(odds_ctx *ctx, cli_file file)
{
    odds_model **table = hold_model();
    odds_sheet *sheet = split_sheet(ctx, file);
    odds_status status = odds_model_table(ctx, sheet, table);
    odds_sheet_free(sheet);
    cli_check(ctx, status);
    return *table;
}

static odds_model *load_program(odds_ctx *ctx, cli_file file)
{
    odds_model **program = hold_model();
    cli_check(ctx, odds_model_program(ctx, file.name, file.text, file.length, program));
    return *program;
}

static void apply_set(odds_ctx *ctx, odds_model *program, const char *setting)
{
    const char *name = cli_format("%.*s", (int)strcspn(setting, "= "), setting);
    cli_check(ctx, odds_model_set(ctx, program, name, strchr(setting, '=') + 1));
}

static odds_model *load_file(odds_ctx *ctx, const char *path)
{
    bool file_like = strpbrk(path, "./") || strcmp(path, "-") == 0 || access(path, F_OK) == 0;
    if (!file_like)
        cli_fail(CLI_EXIT_INPUT, cli_format("there is no file '%s'", path),
                 cli_format("if that is the program itself: oddsmith run -e %s", cli_quote(path)));
    return (names_table(path) ? load_table : load_program)(ctx, cli_read(path));
}

odds_model *cli_program(odds_ctx *ctx, const cli_arguments *arguments)
{
    const char *text = NULL;
    for (size_t i = 0; i < arguments->option_count; i++) {
        const cli_given *given = &arguments->options[i];
        if (given->option == &cli_program_options[EXPRESSION])
            text = cli_format("%s%s%s", text ? text : "", text ? "\n" : "", given->value);
        else if (given->option == &cli_program_options[SET] && !strchr(given->value, '='))
            cli_fail(CLI_EXIT_USAGE, cli_format("--set takes NAME=VALUE, not '%s'", given->value),
                     "for example, --set N=3 or --set N=2..5");
    }
    size_t files = text ? 0 : 1;
    cli_need_words("run", text ? "-e TEXT" : "FILE or -e TEXT", arguments, files, files);
    odds_model *program = text ? load_program(ctx, (cli_file){"<expression>", text, strlen(text)})
                               : load_file(ctx, arguments->words[0]);
    for (size_t i = 0; i < arguments->option_count; i++) {
        if (arguments->options[i].option == &cli_program_options[SET])
            apply_set(ctx, program, arguments->options[i].value);
    }
    return program;
}

/* ---- Sources ---- */

static odds_model *load_command(odds_ctx *ctx, const char *name, const char *source)
{
    int argc;
    const char **argv;
    if (poptParseArgvString(source, &argc, &argv) != 0)
        cli_fail(CLI_EXIT_USAGE, cli_format("a quotation mark is not closed in: %s", source), NULL);
    cli_keep((void *)argv);
    odds_model *game = is_game(name) ? cli_game(ctx, name) : NULL;
    const cli_option *own = game ? cli_model_options(game) : cli_program_options;
    cli_arguments arguments =
        cli_split(name, argc, argv, own, cli_common_options, game ? NULL : CLI_SET_HINT);
    for (const cli_option *common = cli_common_options; common->name; common++) {
        if (cli_value(&arguments, common->name))
            cli_fail(CLI_EXIT_USAGE,
                     cli_format("--%s is for the whole command, not one source", common->name),
                     "move it outside the quotation marks");
    }
    if (!game)
        return cli_program(ctx, &arguments);
    cli_set_inputs(ctx, game, name, &arguments);
    return game;
}

/* A table has several rows, and a program of several lines has an output. */
static bool holds_table(cli_file file)
{
    for (const char *at = file.text; *at; at++) {
        if (strncasecmp(at, "output", strlen("output")) == 0)
            return false;
    }
    const char *rest = file.text + strcspn(file.text, "\r\n");
    return rest[strspn(rest, " \t\r\n")] != '\0';
}

/* No expression starts with a word like a game's name, so this is a slip. */
static void refuse_misspelt_game(const char *word)
{
    cli_nearest nearest = {.typed = word};
    for (size_t i = 0; odds_game_name(i); i++)
        cli_nearest_offer(&nearest, odds_game_name(i));
    if (nearest.best)
        cli_fail(CLI_EXIT_USAGE, cli_format("there is no game '%s'", word),
                 cli_format("did you mean %s?", nearest.best));
}

/* No expression has a full stop before a letter, outside quotation marks and comments. */
static bool has_extension(const char *source)
{
    const char *dot = strrchr(source, '.');
    return dot && dot > source && dot[-1] != '.' && isalpha((unsigned char)dot[1]) &&
           !strpbrk(source, "\"\\ ");
}

odds_model *cli_source(odds_ctx *ctx, const char *source)
{
    const char *start = source + strspn(source, " \t\n");
    const char *word = cli_format("%.*s", (int)strcspn(start, " \t\n"), start);
    bool exists = access(source, F_OK) == 0;
    bool named = names_table(source) || ends_with(source, ".dice");
    if (is_game(source) || strcmp(source, "run") == 0)
        cli_fail(CLI_EXIT_USAGE, cli_format("'%s' alone is not a source", source),
                 cli_format("put quotation marks around it and its options: \"%s ...\"", source));
    if ((is_game(word) || strcmp(word, "run") == 0) && !(named && exists))
        return load_command(ctx, word, source);
    if (named)
        return load_file(ctx, source);
    if (strcmp(source, "-") == 0 || (exists && strpbrk(source, "./")) || has_extension(source)) {
        cli_file file = cli_read(source);
        return (holds_table(file) ? load_table : load_program)(ctx, file);
    }
    if (ends_with(word, ".dice") && strstr(source, " -"))
        return load_command(ctx, "run", cli_format("run %s", source));
    if (access(cli_format("%s.dice", source), F_OK) == 0 && !strpbrk(source, "0123456789"))
        cli_fail(CLI_EXIT_INPUT, cli_format("there is no file '%s'", source),
                 cli_format("did you mean %s.dice?", source));
    refuse_misspelt_game(word);
    return load_program(ctx, (cli_file){source, source, strlen(source)});
}

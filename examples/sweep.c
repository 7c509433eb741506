/* Sweeps an input of a dice program, and writes the report as a Markdown table.
 *
 *     cc sweep.c $(pkg-config --cflags --libs oddsmith) -o sweep */
#include <oddsmith.h>

#include <stdio.h>
#include <string.h>

static const char rule[] = "input DICE: 3\n"
                           "output [count {5, 6} in DICEd6] named \"Volley\"\n"
                           "  bands {0: \"miss\", 1: \"hit\", 3: \"rout\"}\n";

static bool write_to_stream(void *stream, const char *bytes, size_t length)
{
    return fwrite(bytes, 1, length, stream) == length;
}

int main(void)
{
    odds_ctx *ctx = odds_ctx_new();
    if (!ctx)
        return 1;
    odds_model *program = NULL;
    odds_report *report = NULL;
    odds_status status = odds_model_program(ctx, "rule", rule, strlen(rule), &program);
    if (status == ODDS_OK)
        status = odds_model_set(ctx, program, "DICE", "2..6");
    if (status == ODDS_OK)
        status = odds_run(ctx, program, &report);
    if (status == ODDS_OK)
        status = odds_report_write(ctx, report, ODDS_FORMAT_MARKDOWN, ODDS_VIEW_EXACTLY,
                                   write_to_stream, stdout);
    if (status != ODDS_OK)
        fprintf(stderr, "line %zu: %s\n", odds_error_line(ctx),
                odds_error_text(ctx, ODDS_ERROR_MESSAGE));
    odds_report_free(report);
    odds_model_free(program);
    odds_ctx_free(ctx);
    return status == ODDS_OK ? 0 : 1;
}

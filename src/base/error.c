/* The last error: recording it, placing it in the user's text, and reading it back. */
#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* How much of a long line is shown on each side of the fault. */
#define CONTEXT_BYTES 60
#define ELLIPSIS "..."

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Copies as many whole characters as fit in `max_bytes`, marking a cut. */
static void copy_clipped(char *out, size_t max_bytes, const char *text, size_t length)
{
    size_t kept = odds_text_clip(text, length, max_bytes);
    memcpy(out, text, kept);
    const char *end = kept < length ? ELLIPSIS : "";
    memcpy(out + kept, end, strlen(end) + 1);
}

static void format_clipped(char *out, size_t size, const char *format, va_list arguments)
{
    char whole[1024];
    vsnprintf(whole, sizeof whole, format, arguments);
    copy_clipped(out, size - sizeof ELLIPSIS, whole, strlen(whole));
}

void odds_ctx_record(odds_ctx *ctx, const char *format, ...)
{
    /* Built aside, so that the message may quote the error that it replaces. */
    odds_error error = {0};
    va_list arguments;
    va_start(arguments, format);
    format_clipped(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    ctx->error = error;
}

void odds_ctx_hint(odds_ctx *ctx, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_clipped(ctx->error.hint, sizeof ctx->error.hint, format, arguments);
    va_end(arguments);
}

static bool ends_line(char byte)
{
    return byte == '\n' || byte == '\r';
}

static void quote_line(odds_error *error, const odds_source *source, size_t line_start,
                       odds_span span)
{
    const char *text = source->text;
    size_t line_end = span.start;
    while (line_end < source->length && !ends_line(text[line_end]))
        line_end++;
    size_t fault_end = span.length < line_end - span.start ? span.start + span.length : line_end;

    size_t from = span.start - line_start > CONTEXT_BYTES ? span.start - CONTEXT_BYTES : line_start;
    while (from < span.start && continues_character(text[from]))
        from++;
    snprintf(error->before, sizeof error->before, "%s%.*s", from > line_start ? ELLIPSIS : "",
             (int)(span.start - from), text + from);
    copy_clipped(error->fault, CONTEXT_BYTES, text + span.start, fault_end - span.start);
    copy_clipped(error->after, CONTEXT_BYTES, text + fault_end, line_end - fault_end);
}

void odds_ctx_locate(odds_ctx *ctx, const odds_source *source, odds_span span)
{
    odds_error *error = &ctx->error;
    if (error->line != 0)
        return;
    if (span.start > source->length)
        span.start = source->length;
    size_t line_start = 0;
    error->line = error->column = 1;
    for (size_t at = 0; at < span.start; at++) {
        if (ends_line(source->text[at])) {
            bool second_of_pair =
                source->text[at] == '\n' && at > 0 && source->text[at - 1] == '\r';
            error->line += !second_of_pair;
            error->column = 1;
            line_start = at + 1;
        } else if (!continues_character(source->text[at])) {
            error->column++;
        }
    }
    copy_clipped(error->source, sizeof error->source - sizeof ELLIPSIS, source->name,
                 strlen(source->name));
    quote_line(error, source, line_start, span);
}

const char *odds_error_text(const odds_ctx *ctx, odds_error_part part)
{
    const odds_error *error = &ctx->error;
    const char *parts[] = {
        [ODDS_ERROR_MESSAGE] = error->message, [ODDS_ERROR_HINT] = error->hint,
        [ODDS_ERROR_SOURCE] = error->source,   [ODDS_ERROR_BEFORE] = error->before,
        [ODDS_ERROR_FAULT] = error->fault,     [ODDS_ERROR_AFTER] = error->after,
    };
    return (size_t)part < ODDS_COUNT(parts) ? parts[part] : "";
}

size_t odds_error_line(const odds_ctx *ctx)
{
    return ctx->error.line;
}

size_t odds_error_column(const odds_ctx *ctx)
{
    return ctx->error.column;
}

#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* Longer words are not compared: nobody mistypes their way to one. */
#define MAX_WORD_BYTES 128

static char *extend(odds_ctx *ctx, odds_text *text, size_t length)
{
    char *bytes = odds_memory_grow(ctx, text->bytes, &text->capacity, text->length + length + 1, 1);
    if (bytes == NULL)
        return NULL;
    text->bytes = bytes;
    text->length += length;
    bytes[text->length] = '\0';
    return bytes + text->length - length;
}

odds_status odds_text_add(odds_ctx *ctx, odds_text *text, const void *bytes, size_t length)
{
    char *end = extend(ctx, text, length);
    if (end == NULL)
        return ODDS_ERR_MEMORY;
    if (length > 0)
        memcpy(end, bytes, length);
    return ODDS_OK;
}

odds_status odds_text_format(odds_ctx *ctx, odds_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = extend(ctx, text, length);
    if (end == NULL)
        return ODDS_ERR_MEMORY;
    va_start(arguments, format);
    vsnprintf(end, length + 1, format, arguments);
    va_end(arguments);
    return ODDS_OK;
}

void odds_text_free(odds_ctx *ctx, odds_text *text)
{
    odds_memory_free(ctx, text->bytes);
    *text = (odds_text){0};
}

size_t odds_text_clip(const char *text, size_t length, size_t max_bytes)
{
    if (length <= max_bytes)
        return length;
    while (max_bytes > 0 && ((unsigned char)text[max_bytes] & 0xC0) == 0x80)
        max_bytes--;
    return max_bytes;
}

static bool same_letter(char a, char b)
{
    bool letter = (a | 0x20) >= 'a' && (a | 0x20) <= 'z';
    return letter ? (a | 0x20) == (b | 0x20) : a == b;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The fewest letters to add, drop, change or swap with a neighbour. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][MAX_WORD_BYTES + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = least(least(above[j], row[j - 1]) + 1,
                           above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void odds_nearest_offer(odds_nearest *nearest, const char *choice)
{
    size_t typed_length = strlen(nearest->typed), length = strlen(choice);
    if (typed_length > MAX_WORD_BYTES || length > MAX_WORD_BYTES)
        return;
    size_t distance = edit_distance(nearest->typed, typed_length, choice, length);
    size_t longer = typed_length > length ? typed_length : length;
    bool near = distance < longer && distance <= (longer + 2) / 3;
    if (near && (nearest->best == NULL || distance < nearest->distance)) {
        nearest->best = choice;
        nearest->distance = distance;
    }
}

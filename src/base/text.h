/* text.h: building text, and matching what users type. */
#ifndef ODDS_TEXT_H
#define ODDS_TEXT_H
#include "base/memory.h"

/* Growing text. Starts zeroed; once anything is added, `bytes` ends with a NUL. */
typedef struct odds_text {
    char *bytes;
    size_t length, capacity;
} odds_text;

ODDS_NODISCARD odds_status odds_text_add(odds_ctx *ctx, odds_text *text, const void *bytes,
                                         size_t length);
ODDS_NODISCARD odds_status odds_text_format(odds_ctx *ctx, odds_text *text, const char *format, ...)
    ODDS_PRINTF(3);
void odds_text_free(odds_ctx *ctx, odds_text *text);

/* The longest start of `text`, of at most `max_bytes`, that does not end inside a character. */
size_t odds_text_clip(const char *text, size_t length, size_t max_bytes);

/* The search for the valid choice that a mistyped word was meant to be. Set `typed`, offer every
 * choice, and read `best`, which stays NULL if none is near. */
typedef struct odds_nearest {
    const char *typed, *best;
    size_t distance;
} odds_nearest;

void odds_nearest_offer(odds_nearest *nearest, const char *choice);
#endif

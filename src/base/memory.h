/* memory.h: all allocation, counted against the context's limit.
 *
 * Sizes are checked for overflow. A function that returns NULL has recorded ODDS_ERR_MEMORY in
 * the context, which is the status to pass on. Asking for no items still gives a pointer. */
#ifndef ODDS_MEMORY_H
#define ODDS_MEMORY_H
#include "base/context.h"

#include <stdarg.h>

/* `count` zeroed items. */
ODDS_NODISCARD void *odds_memory_new(odds_ctx *ctx, size_t count, size_t size);

/* Room for at least `needed` items, doubling *capacity; new items are not zeroed. On failure
 * `items` is still valid. */
ODDS_NODISCARD void *odds_memory_grow(odds_ctx *ctx, void *items, size_t *capacity, size_t needed,
                                      size_t size);
void odds_memory_free(odds_ctx *ctx, void *items);

/* Fails if `bytes` more would pass the limit: for estimates, and for memory that FLINT holds. */
ODDS_NODISCARD odds_status odds_memory_afford(odds_ctx *ctx, double bytes);

/* Allocations that are freed together. Starts zeroed. */
typedef struct odds_arena {
    struct odds_arena_block *blocks;
    size_t used, room;
} odds_arena;

/* As odds_memory_new and odds_memory_grow, except that new items are always zeroed. */
ODDS_NODISCARD void *odds_arena_new(odds_ctx *ctx, odds_arena *arena, size_t count, size_t size);
ODDS_NODISCARD void *odds_arena_grow(odds_ctx *ctx, odds_arena *arena, void *items,
                                     size_t *capacity, size_t needed, size_t size);

/* A copy of `length` bytes with a NUL after them. */
ODDS_NODISCARD char *odds_arena_copy(odds_ctx *ctx, odds_arena *arena, const char *text,
                                     size_t length);
ODDS_NODISCARD char *odds_arena_format(odds_ctx *ctx, odds_arena *arena, const char *format, ...)
    ODDS_PRINTF(3);
ODDS_NODISCARD char *odds_arena_vformat(odds_ctx *ctx, odds_arena *arena, const char *format,
                                        va_list arguments);

/* Moves all that `from` holds into `arena`, leaving `from` empty. Pointers stay valid. */
void odds_arena_absorb(odds_arena *arena, odds_arena *from);
void odds_arena_free(odds_ctx *ctx, odds_arena *arena);
#endif

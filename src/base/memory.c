#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MIB (1024.0 * 1024.0)
#define SMALLEST_TRIED_BYTES MIB
#define FIRST_BLOCK_BYTES 1024
#define LARGEST_BLOCK_BYTES 65536
#define ALIGNMENT _Alignof(max_align_t)

/* Stands before each allocation, so that freeing needs no size. */
typedef struct header {
    _Alignas(max_align_t) size_t bytes;
} header;

struct odds_arena_block {
    _Alignas(max_align_t) struct odds_arena_block *next;
};

static odds_status check_limit(odds_ctx *ctx, double bytes)
{
    if (ctx->max_bytes == 0 || (double)ctx->bytes + bytes <= (double)ctx->max_bytes)
        return ODDS_OK;
    double limit = (double)ctx->max_bytes;
    odds_ctx_record(ctx, "this needs more than the memory limit of %.7g %s",
                    limit < MIB ? limit : limit / MIB, limit < MIB ? "bytes" : "MiB");
    odds_ctx_fix_limit(ctx, "memory-limit");
    return ODDS_ERR_MEMORY;
}

odds_status odds_memory_afford(odds_ctx *ctx, double bytes)
{
    odds_status status = check_limit(ctx, bytes);
    if (status != ODDS_OK || !ctx->fractions || bytes < SMALLEST_TRIED_BYTES)
        return status;
    /* FLINT and GMP end the process if the system refuses them memory, so ask the system first.
     * Without `volatile`, the compiler would leave out an allocation that is never used. */
    void *volatile block = bytes < (double)(SIZE_MAX / 2) ? malloc((size_t)bytes) : NULL;
    if (block == NULL)
        return ODDS_FAIL(ctx, ODDS_ERR_MEMORY, "this machine ran out of memory");
    free(block);
    return ODDS_OK;
}

static void *resize(odds_ctx *ctx, header *old, size_t count, size_t size)
{
    size_t had = old != NULL ? old->bytes : 0;
    double wanted = (double)count * (double)size + sizeof(header);
    if (check_limit(ctx, wanted - (double)had) != ODDS_OK)
        return NULL;
    bool injected = ctx->allocations_to_fail != 0 && --ctx->allocations_to_fail == 0;
    header *block = NULL;
    size_t bytes = count * size + sizeof(header);
    if (!injected && wanted < (double)(SIZE_MAX / 2))
        block = realloc(old, bytes);
    if (block == NULL) {
        odds_ctx_record(ctx, "this machine ran out of memory");
        return NULL;
    }
    block->bytes = bytes;
    ctx->bytes += (int64_t)bytes - (int64_t)had;
    return block + 1;
}

void *odds_memory_new(odds_ctx *ctx, size_t count, size_t size)
{
    void *items = resize(ctx, NULL, count, size);
    return items != NULL ? memset(items, 0, count * size) : NULL;
}

static size_t next_capacity(size_t capacity, size_t needed)
{
    size_t doubled = capacity < 4 ? 4 : 2 * capacity;
    return needed > doubled ? needed : doubled;
}

void *odds_memory_grow(odds_ctx *ctx, void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items != NULL && needed <= *capacity)
        return items;
    size_t count = next_capacity(*capacity, needed);
    void *grown = resize(ctx, items != NULL ? (header *)items - 1 : NULL, count, size);
    if (grown != NULL)
        *capacity = count;
    return grown;
}

void odds_memory_free(odds_ctx *ctx, void *items)
{
    if (items == NULL)
        return;
    header *block = (header *)items - 1;
    ctx->bytes -= (int64_t)block->bytes;
    free(block);
}

void *odds_arena_new(odds_ctx *ctx, odds_arena *arena, size_t count, size_t size)
{
    /* An impossible size stays impossible, for the allocator to refuse. */
    size_t bytes = (double)count * (double)size < (double)(SIZE_MAX / 2)
                       ? (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT
                       : SIZE_MAX / 2;
    if (arena->blocks == NULL || bytes > arena->room - arena->used) {
        size_t room = arena->room < LARGEST_BLOCK_BYTES / 2 ? 2 * arena->room + FIRST_BLOCK_BYTES
                                                            : LARGEST_BLOCK_BYTES;
        if (room < bytes)
            room = bytes;
        struct odds_arena_block *block = resize(ctx, NULL, 1, sizeof *block + room);
        if (block == NULL)
            return NULL;
        block->next = arena->blocks;
        *arena = (odds_arena){.blocks = block, .room = room};
    }
    char *items = (char *)(arena->blocks + 1) + arena->used;
    arena->used += bytes;
    return memset(items, 0, bytes);
}

void *odds_arena_grow(odds_ctx *ctx, odds_arena *arena, void *items, size_t *capacity,
                      size_t needed, size_t size)
{
    if (items != NULL && needed <= *capacity)
        return items;
    size_t count = next_capacity(*capacity, needed);
    void *grown = odds_arena_new(ctx, arena, count, size);
    if (grown == NULL)
        return NULL;
    if (items != NULL)
        memcpy(grown, items, *capacity * size);
    *capacity = count;
    return grown;
}

char *odds_arena_copy(odds_ctx *ctx, odds_arena *arena, const char *text, size_t length)
{
    char *copy = odds_arena_new(ctx, arena, length + 1, 1);
    return copy != NULL && length > 0 ? memcpy(copy, text, length) : copy;
}

char *odds_arena_vformat(odds_ctx *ctx, odds_arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = odds_arena_new(ctx, arena, size, 1);
    if (text != NULL)
        vsnprintf(text, size, format, arguments);
    return text;
}

char *odds_arena_format(odds_ctx *ctx, odds_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = odds_arena_vformat(ctx, arena, format, arguments);
    va_end(arguments);
    return text;
}

void odds_arena_absorb(odds_arena *arena, odds_arena *from)
{
    if (from->blocks == NULL)
        return;
    struct odds_arena_block *last = from->blocks;
    while (last->next != NULL)
        last = last->next;
    last->next = arena->blocks;
    *arena = *from;
    *from = (odds_arena){0};
}

void odds_arena_free(odds_ctx *ctx, odds_arena *arena)
{
    /* The arena may itself live in one of its blocks. */
    struct odds_arena_block *block = arena->blocks;
    *arena = (odds_arena){0};
    while (block != NULL) {
        struct odds_arena_block *next = block->next;
        odds_memory_free(ctx, block);
        block = next;
    }
}

/* index.h: numbers distinct keys 0, 1, 2... in the order first seen, in constant time each.
 *
 * Keep what belongs to a key in an array beside the index. Keys are bytes, and are copied. */
#ifndef ODDS_INDEX_H
#define ODDS_INDEX_H
#include "base/context.h"

/* Starts zeroed. */
typedef struct odds_index {
    size_t count;
    struct odds_index_entry *entries;
    uint32_t *slots;
    char *keys;
    size_t entry_capacity, slot_count, key_bytes, key_capacity;
} odds_index;

#define ODDS_ABSENT SIZE_MAX

/* The key's number, adding it if need be: it was new if *number is the former count. */
ODDS_NODISCARD odds_status odds_index_add(odds_ctx *ctx, odds_index *index, const void *key,
                                          size_t length, size_t *number);

/* The key's number, or ODDS_ABSENT. */
size_t odds_index_find(const odds_index *index, const void *key, size_t length);

/* A key, aligned for int64_t and valid until the next add. */
const void *odds_index_key(const odds_index *index, size_t number);

/* Leaves the index empty and fit for use. */
void odds_index_free(odds_ctx *ctx, odds_index *index);
#endif

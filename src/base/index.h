/* index.h: numbers distinct keys 0, 1, 2... in the order first seen, in constant time each.
 *
 * Keep what belongs to a key in an array beside the index. Keys are bytes, and are copied. */
#ifndef ODDS_INDEX_H
#define ODDS_INDEX_H
#include "base/context.h"

/* Starts zeroed. */
typedef struct odds_index {
    size_t count;
    uint64_t
        *slots; /* A hash table: each key's hash, and then 1 more than where its record lies. */
    uint64_t *words;  /* One record after another: a key's length and number, and then the key. */
    uint32_t *places; /* Where each number's record lies. */
    size_t slot_count, slots_used, word_count, word_capacity, place_capacity;
} odds_index;

#define ODDS_ABSENT SIZE_MAX

/* The key's number, adding it if need be: it was new if *number is the former count. */
ODDS_NODISCARD odds_status odds_index_add(odds_ctx *ctx, odds_index *index, const void *key,
                                          size_t length, size_t *number);

/* The same in two steps, for a large index: the first starts to fetch the key's place from memory
 * and gives its hash, and other work can be done before the second. */
uint32_t odds_index_expect(const odds_index *index, const void *key, size_t length);
ODDS_NODISCARD odds_status odds_index_add_expected(odds_ctx *ctx, odds_index *index,
                                                   const void *key, size_t length, uint32_t hash,
                                                   size_t *number);

/* Gives a key the next number, but only for odds_index_key: it is not looked for, and never found.
 */
ODDS_NODISCARD odds_status odds_index_append(odds_ctx *ctx, odds_index *index, const void *key,
                                             size_t length);

/* The key's number, or ODDS_ABSENT. */
size_t odds_index_find(const odds_index *index, const void *key, size_t length);

/* A key, aligned for int64_t and valid until the next add. */
static inline const void *odds_index_key(const odds_index *index, size_t number)
{
    return index->words + index->places[number] + 1;
}

static inline size_t odds_index_length(const odds_index *index, size_t number)
{
    return (size_t)(index->words[index->places[number]] >> 32);
}

/* Both leave the index empty and fit for use. The first may keep its memory for the next keys. */
void odds_index_clear(odds_ctx *ctx, odds_index *index);
void odds_index_free(odds_ctx *ctx, odds_index *index);
#endif

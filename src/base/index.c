#include "base/index.h"
#include "base/memory.h"

#include <string.h>

#define WORD sizeof(uint64_t)

#define HALF sizeof(uint32_t)

#define GOLDEN UINT64_C(0x9E3779B97F4A7C15)
#define SILVER UINT64_C(0x6A09E667F3BCC909)

static inline uint64_t word_at(const char *key, size_t at)
{
    uint64_t word = 0;
    memcpy(&word, key + at * WORD, WORD);
    return word;
}

static inline uint64_t half_at(const char *key, size_t at)
{
    uint32_t half = 0;
    memcpy(&half, key + at * HALF, HALF);
    return half;
}

/* The bytes after the last whole word, as a number. */
static inline uint64_t last_bytes(const char *key, size_t length)
{
    if (length % WORD == HALF)
        return half_at(key, length / HALF - 1);
    uint64_t bytes = 0;
    for (size_t at = length / WORD * WORD; at < length; at++)
        bytes = bytes << 8 | (unsigned char)key[at];
    return bytes;
}

/* The key is read in half words, since many keys have just been written so, and a wider read would
 * have to wait for them. No product waits for the hash so far, so a long key is taken in at once.
 */
static inline uint32_t hash_of(const char *key, size_t length)
{
    uint64_t hash = length + last_bytes(key, length) * GOLDEN;
    for (size_t i = 0; i < length / WORD; i++)
        hash = (hash << 27 | hash >> 37) + half_at(key, 2 * i) * GOLDEN +
               half_at(key, 2 * i + 1) * SILVER;
    return (uint32_t)((hash ^ hash >> 32) * GOLDEN >> 32);
}

/* The slot that holds the key, or the free slot where it belongs. */
static inline uint64_t *slot_for(const odds_index *index, const char *key, size_t length,
                                 uint32_t hash)
{
    size_t whole = length / WORD;
    for (size_t at = hash;; at++) {
        uint64_t *slot = &index->slots[at & (index->slot_count - 1)];
        if (*slot == 0)
            return slot;
        const uint64_t *words = index->words + (uint32_t)*slot;
        if (*slot >> 32 != hash || words[-1] >> 32 != length)
            continue;
        size_t same = 0;
        while (same < whole && words[same] == word_at(key, same))
            same++;
        if (same == whole && last_bytes((const char *)words, length) == last_bytes(key, length))
            return slot;
    }
}

static size_t number_in(const odds_index *index, uint64_t slot)
{
    return (uint32_t)index->words[(uint32_t)slot - 1];
}

static odds_status widen(odds_ctx *ctx, odds_index *index)
{
    size_t slot_count = index->slot_count == 0 ? 16 : 2 * index->slot_count;
    uint64_t *slots = odds_memory_new(ctx, slot_count, sizeof *slots);
    if (slots == NULL)
        return ODDS_ERR_MEMORY;
    for (size_t i = 0; i < index->slot_count; i++) {
        size_t at = (size_t)(index->slots[i] >> 32);
        while (index->slots[i] != 0 && slots[at & (slot_count - 1)] != 0)
            at++;
        slots[at & (slot_count - 1)] |= index->slots[i];
    }
    odds_memory_free(ctx, index->slots);
    index->slots = slots;
    index->slot_count = slot_count;
    return ODDS_OK;
}

odds_status odds_index_append(odds_ctx *ctx, odds_index *index, const void *key, size_t length)
{
    size_t size = 1 + (length + WORD - 1) / WORD, place = index->word_count;
    if (index->count >= UINT32_MAX / 4 || size >= UINT32_MAX / 8 || size >= UINT32_MAX - place)
        return ODDS_FAIL(ctx, ODDS_ERR_MEMORY, "this passes the limit of a billion separate cases");
    if (index->count == index->place_capacity || place + size > index->word_capacity) {
        uint32_t *places = odds_memory_grow(ctx, index->places, &index->place_capacity,
                                            index->count + 1, sizeof *places);
        if (places == NULL)
            return ODDS_ERR_MEMORY;
        index->places = places;
        uint64_t *words = odds_memory_grow(ctx, index->words, &index->word_capacity,
                                           place > 0 ? place + size : 2 * size, WORD);
        if (words == NULL)
            return ODDS_ERR_MEMORY;
        index->words = words;
    }
    uint64_t *record = index->words + place;
    record[size - 1] = 0;
    record[0] = (uint64_t)length << 32 | index->count;
    if (length > 0)
        memcpy(record + 1, key, length);
    index->places[index->count++] = (uint32_t)place;
    index->word_count += size;
    return ODDS_OK;
}

uint32_t odds_index_expect(const odds_index *index, const void *key, size_t length)
{
    uint32_t hash = hash_of(key, length);
    if (index->slot_count > 0)
        __builtin_prefetch(&index->slots[hash & (index->slot_count - 1)]);
    return hash;
}

odds_status odds_index_add_expected(odds_ctx *ctx, odds_index *index, const void *key,
                                    size_t length, uint32_t hash, size_t *number)
{
    if (8 * index->slots_used >= 5 * index->slot_count && widen(ctx, index) != ODDS_OK)
        return ODDS_ERR_MEMORY;
    uint64_t *slot = slot_for(index, key, length, hash);
    if (*slot != 0) {
        *number = number_in(index, *slot);
        return ODDS_OK;
    }
    if (odds_index_append(ctx, index, key, length) != ODDS_OK)
        return ODDS_ERR_MEMORY;
    index->slots_used++;
    *number = index->count - 1;
    *slot = (uint64_t)hash << 32 | (index->places[*number] + 1);
    return ODDS_OK;
}

odds_status odds_index_add(odds_ctx *ctx, odds_index *index, const void *key, size_t length,
                           size_t *number)
{
    return odds_index_add_expected(ctx, index, key, length, hash_of(key, length), number);
}

size_t odds_index_find(const odds_index *index, const void *key, size_t length)
{
    uint64_t slot = index->slots_used > 0 ? *slot_for(index, key, length, hash_of(key, length)) : 0;
    return slot != 0 ? number_in(index, slot) : ODDS_ABSENT;
}

void odds_index_clear(odds_ctx *ctx, odds_index *index)
{
    /* Wiping a table that was mostly empty would cost more than the keys did. */
    if (index->slots_used <= index->slot_count / 8) {
        odds_index_free(ctx, index);
        return;
    }
    memset(index->slots, 0, index->slot_count * sizeof *index->slots);
    index->count = index->slots_used = index->word_count = 0;
}

void odds_index_free(odds_ctx *ctx, odds_index *index)
{
    odds_memory_free(ctx, index->slots);
    odds_memory_free(ctx, index->words);
    odds_memory_free(ctx, index->places);
    *index = (odds_index){0};
}

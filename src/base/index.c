#include "base/index.h"
#include "base/memory.h"

#include <string.h>

struct odds_index_entry {
    size_t offset;
    uint32_t length, hash;
};

static uint64_t stir(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}

static uint32_t hash_of(const char *key, size_t length)
{
    uint64_t hash = length, word = 0;
    size_t at = 0;
    for (; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, key + at, sizeof word);
        hash = stir(hash, word);
    }
    for (word = 0; at < length; at++)
        word = word << 8 | (unsigned char)key[at];
    return (uint32_t)(stir(hash, word) >> 32);
}

/* The slot that holds the key's number plus 1, or the free slot where it belongs. */
static uint32_t *slot_for(const odds_index *index, const void *key, size_t length, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        uint32_t *slot = &index->slots[at & (index->slot_count - 1)];
        if (*slot == 0)
            return slot;
        const struct odds_index_entry *entry = &index->entries[*slot - 1];
        if (entry->hash == hash && entry->length == length &&
            (length == 0 || memcmp(index->keys + entry->offset, key, length) == 0))
            return slot;
    }
}

static odds_status widen(odds_ctx *ctx, odds_index *index)
{
    size_t slot_count = index->slot_count == 0 ? 16 : 2 * index->slot_count;
    if (index->count >= UINT32_MAX / 4)
        return ODDS_FAIL(ctx, ODDS_ERR_MEMORY, "this passes the limit of a billion separate cases");
    uint32_t *slots = odds_memory_new(ctx, slot_count, sizeof *slots);
    if (slots == NULL)
        return ODDS_ERR_MEMORY;
    for (size_t i = 0; i < index->count; i++) {
        size_t at = index->entries[i].hash;
        while (slots[at & (slot_count - 1)] != 0)
            at++;
        slots[at & (slot_count - 1)] = (uint32_t)i + 1;
    }
    odds_memory_free(ctx, index->slots);
    index->slots = slots;
    index->slot_count = slot_count;
    return ODDS_OK;
}

odds_status odds_index_add(odds_ctx *ctx, odds_index *index, const void *key, size_t length,
                           size_t *number)
{
    if (2 * index->count >= index->slot_count && widen(ctx, index) != ODDS_OK)
        return ODDS_ERR_MEMORY;
    uint32_t hash = hash_of(key, length);
    uint32_t *slot = slot_for(index, key, length, hash);
    if (*slot == 0) {
        size_t padded = (length + sizeof(int64_t) - 1) / sizeof(int64_t) * sizeof(int64_t);
        struct odds_index_entry *entries = odds_memory_grow(
            ctx, index->entries, &index->entry_capacity, index->count + 1, sizeof *entries);
        if (entries == NULL)
            return ODDS_ERR_MEMORY;
        index->entries = entries;
        char *keys =
            odds_memory_grow(ctx, index->keys, &index->key_capacity, index->key_bytes + padded, 1);
        if (keys == NULL)
            return ODDS_ERR_MEMORY;
        index->keys = keys;
        if (length > 0)
            memcpy(keys + index->key_bytes, key, length);
        entries[index->count] = (struct odds_index_entry){index->key_bytes, (uint32_t)length, hash};
        index->key_bytes += padded;
        *slot = (uint32_t)++index->count;
    }
    *number = *slot - 1;
    return ODDS_OK;
}

size_t odds_index_find(const odds_index *index, const void *key, size_t length)
{
    if (index->count == 0)
        return ODDS_ABSENT;
    uint32_t slot = *slot_for(index, key, length, hash_of(key, length));
    return slot != 0 ? slot - 1 : ODDS_ABSENT;
}

const void *odds_index_key(const odds_index *index, size_t number)
{
    return index->keys + index->entries[number].offset;
}

void odds_index_free(odds_ctx *ctx, odds_index *index)
{
    odds_memory_free(ctx, index->entries);
    odds_memory_free(ctx, index->slots);
    odds_memory_free(ctx, index->keys);
    *index = (odds_index){0};
}

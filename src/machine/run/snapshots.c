#include "machine/run/snapshots.h"
#include "machine/run/closure.h"

#define RECENT_BITS 6
/* A table with so few values is quick enough without remembering the recent ones. */
#define FEW_VALUES 2

typedef struct odds_recent_value {
    odds_datum value; /* Owned, so that no other value can get its address. */
    uint32_t word;
} recent_value;

static recent_value *recent_for(const odds_snapshots *table, odds_datum value)
{
    uint64_t identity = value.kind == ODDS_SEQUENCE ? (uintptr_t)value.sequence
                        : value.kind == ODDS_DIE    ? (uintptr_t)value.die
                                                    : (uint64_t)value.number;
    return &table->recent[identity * UINT64_C(0x9E3779B97F4A7C15) >> (64 - RECENT_BITS)];
}

static odds_status find_by_key(odds_ctx *ctx, odds_snapshots *table, odds_datum value,
                               uint32_t *word)
{
    size_t count = table->keys.count, number = 0;
    if (count == table->value_capacity) {
        odds_datum *values =
            odds_memory_grow(ctx, table->values, &table->value_capacity, count + 1, sizeof *values);
        if (values == NULL)
            return ODDS_ERR_MEMORY;
        table->values = values;
    }
    odds_key_start(&table->key);
    odds_status status = odds_key_add(ctx, &table->key, value, true);
    if (status == ODDS_OK)
        status = odds_index_add(ctx, &table->keys, table->key.words, odds_key_bytes(&table->key),
                                &number);
    if (status == ODDS_OK && number == count) {
        table->values[count] = odds_datum_copy(value);
        table->bytes += 100 + 2 * odds_datum_bytes(value);
    }
    *word = (uint32_t)number << 1 | 1;
    return status;
}

odds_status odds_snapshots_look_up(odds_ctx *ctx, odds_snapshots *table, odds_datum value,
                                   uint32_t *word)
{
    if (table->recent == NULL && table->keys.count > FEW_VALUES &&
        (table->recent = odds_memory_new(ctx, 1 << RECENT_BITS, sizeof(recent_value))) == NULL)
        return ODDS_ERR_MEMORY;
    for (uint32_t i = 0; table->recent == NULL && i < table->keys.count; i++) {
        *word = i << 1 | 1;
        if (odds_datum_is(table->values[i], value))
            return ODDS_OK;
    }
    if (table->recent == NULL)
        return find_by_key(ctx, table, value, word);
    recent_value *recent = recent_for(table, value);
    *word = recent->word;
    if (recent->word != 0 && odds_datum_is(recent->value, value))
        return ODDS_OK;
    odds_status status = find_by_key(ctx, table, value, word);
    if (status == ODDS_OK) {
        odds_datum_put(ctx, &recent->value, odds_datum_copy(value));
        recent->word = *word;
    }
    return status;
}

odds_status odds_snapshots_lasting_word(odds_ctx *ctx, odds_snapshots *table, odds_datum value,
                                        uint32_t *word)
{
    if (value.kind != ODDS_SEQUENCE || value.sequence->classes == NULL)
        return odds_snapshots_word(ctx, table, value, word);
    odds_datum kept = {0};
    odds_status status = odds_datum_keep(ctx, value, &kept);
    if (status == ODDS_OK)
        status = odds_snapshots_word(ctx, table, kept, word);
    odds_datum_clear(ctx, &kept);
    return status;
}

odds_status odds_snapshots_add(odds_ctx *ctx, odds_snapshots *table, odds_datum value, bool lasting)
{
    uint32_t *word = &table->words[table->length++];
    return lasting ? odds_snapshots_lasting_word(ctx, table, value, word)
                   : odds_snapshots_word(ctx, table, value, word);
}

odds_status odds_snapshots_take(odds_machine *m, odds_snapshots *table, uint32_t first,
                                uint32_t second, odds_slot_list slots, size_t more, bool lasting)
{
    size_t needed = ODDS_SNAPSHOT_HEAD + slots.count + more;
    if (needed > table->capacity) {
        uint32_t *words =
            odds_memory_grow(m->ctx, table->words, &table->capacity, needed, sizeof *words);
        if (words == NULL)
            return ODDS_ERR_MEMORY;
        table->words = words;
    }
    table->words[0] = first;
    table->words[1] = second;
    table->length = ODDS_SNAPSHOT_HEAD;
    odds_status status = ODDS_OK;
    for (size_t i = 0; i < slots.count && status == ODDS_OK; i++)
        status = odds_snapshots_add(m->ctx, table, m->slots[slots.slots[i]], lasting);
    return status;
}

void odds_snapshots_free(odds_ctx *ctx, odds_snapshots *table)
{
    for (size_t i = 0; table->recent != NULL && i < 1 << RECENT_BITS; i++)
        odds_datum_clear(ctx, &table->recent[i].value);
    odds_memory_free(ctx, table->recent);
    odds_data_free(ctx, table->values, table->keys.count);
    odds_index_free(ctx, &table->keys);
    odds_key_free(ctx, &table->key);
    odds_memory_free(ctx, table->words);
    *table = (odds_snapshots){0};
}

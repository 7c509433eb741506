/* snapshots.h: the values of a run's live variables, packed into one word each.
 *
 * A small number stands for itself, and any other value for its number in a table. Equal values
 * have equal words, so a snapshot is both the key of a state and all that is needed to resume it.
 */
#ifndef ODDS_SNAPSHOTS_H
#define ODDS_SNAPSHOTS_H
#include "machine/machine.h"

#define ODDS_SMALL_NUMBER (INT64_C(1) << 30)
/* No value has this word, since no table has so many. */
#define ODDS_NO_WORD UINT32_MAX

/* Starts zeroed. */
typedef struct odds_snapshots {
    uint32_t *words; /* The snapshot that is being taken. */
    size_t length, capacity;

    odds_key key;
    odds_index keys;
    odds_datum *values;
    size_t value_capacity;
    struct odds_recent_value *recent; /* Finds a value that was met lately without reading it. */
    double bytes;                     /* What the values keep in use. */
} odds_snapshots;

ODDS_NODISCARD odds_status odds_snapshots_look_up(odds_ctx *ctx, odds_snapshots *table,
                                                  odds_datum value, uint32_t *word);

static inline bool odds_number_is_small(int64_t number)
{
    return number >= -ODDS_SMALL_NUMBER && number < ODDS_SMALL_NUMBER;
}

/* The words of small numbers are even, and ascend as the numbers do. */
static inline uint32_t odds_word_of_number(int64_t small)
{
    return (uint32_t)(small + ODDS_SMALL_NUMBER) << 1;
}

static inline int64_t odds_number_of_word(uint32_t even)
{
    return (int64_t)(even >> 1) - ODDS_SMALL_NUMBER;
}

ODDS_NODISCARD static inline odds_status odds_snapshots_word(odds_ctx *ctx, odds_snapshots *table,
                                                             odds_datum value, uint32_t *word)
{
    if (value.kind != ODDS_NUMBER || !odds_number_is_small(value.number))
        return odds_snapshots_look_up(ctx, table, value, word);
    *word = odds_word_of_number(value.number);
    return ODDS_OK;
}

/* The same for a word that must outlive the rolls now being gone through: a roll that stands for
 * others is taken for just itself. */
ODDS_NODISCARD odds_status odds_snapshots_lasting_word(odds_ctx *ctx, odds_snapshots *table,
                                                       odds_datum value, uint32_t *word);

/* Borrowed from the table. */
static inline odds_datum odds_snapshots_value(const odds_snapshots *table, uint32_t word)
{
    return word & 1 ? table->values[word >> 1] : odds_number(odds_number_of_word(word));
}

/* Starts a snapshot with two words of the caller's own, and leaves room for `more` after the
 * listed slots. Its words may be `lasting`. */
#define ODDS_SNAPSHOT_HEAD 2
ODDS_NODISCARD odds_status odds_snapshots_take(odds_machine *m, odds_snapshots *table,
                                               uint32_t first, uint32_t second,
                                               odds_slot_list slots, size_t more, bool lasting);
/* Adds one more value, for which there is room. */
ODDS_NODISCARD odds_status odds_snapshots_add(odds_ctx *ctx, odds_snapshots *table,
                                              odds_datum value, bool lasting);

static inline size_t odds_snapshots_bytes(const odds_snapshots *table)
{
    return table->length * sizeof *table->words;
}

/* Gives the slots the values that `snapshot` holds for them. */
static inline void odds_snapshots_load(odds_machine *m, const odds_snapshots *table,
                                       odds_slot_list slots, const uint32_t *snapshot)
{
    for (size_t i = 0; i < slots.count; i++) {
        odds_datum value = odds_snapshots_value(table, snapshot[ODDS_SNAPSHOT_HEAD + i]);
        odds_datum *slot = &m->slots[slots.slots[i]];
        if (value.kind <= ODDS_NUMBER || !odds_datum_is(*slot, value))
            odds_datum_put(m->ctx, slot, odds_datum_copy(value));
    }
}

/* Leaves the table empty and fit for use. */
void odds_snapshots_free(odds_ctx *ctx, odds_snapshots *table);
#endif

#include "sim/counter.h"

#include "base/limits.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

void odds_counts_free(odds_ctx *ctx, odds_counts *counts)
{
    odds_memory_free(ctx, counts->values);
    odds_memory_free(ctx, counts->times);
    *counts = (odds_counts){0};
}

void odds_sim_interval(uint64_t count, uint64_t trials, double *low, double *high)
{
    const double z = 1.959963984540054; /* 95% of a normal curve lies within z deviations. */
    double hits = (double)count, misses = (double)(trials - count), all = (double)trials;
    double centre = hits + z * z / 2;
    double reach = trials == 0 ? 0 : z * sqrt(hits * misses / all + z * z / 4);
    *low = count == 0 ? 0 : (centre - reach) / (all + z * z);
    *high = count == trials ? 1 : fmin(1, (centre + reach) / (all + z * z));
}

static odds_record record_at(const odds_counter *counter, size_t number)
{
    return *(const odds_record *)odds_index_key(&counter->records, number);
}

odds_status odds_counter_add(odds_ctx *ctx, odds_counter *counter, odds_record record,
                             uint64_t times)
{
    size_t number = odds_index_find(&counter->records, &record, sizeof record);
    if (number != ODDS_ABSENT) {
        counter->times[number] += times;
        return ODDS_OK;
    }
    if (counter->records.count == ODDS_MAX_OUTCOMES) {
        odds_ctx_record(ctx, "the trials gave more than the limit of %d different outcomes",
                        ODDS_MAX_OUTCOMES);
        odds_ctx_hint(ctx, "run fewer trials, or group the outcomes by dividing the roll");
        return ODDS_ERR_LIMIT;
    }
    uint64_t *grown = odds_memory_grow(ctx, counter->times, &counter->capacity,
                                       counter->records.count + 1, sizeof *grown);
    if (!grown)
        return ODDS_ERR_MEMORY;
    counter->times = grown;
    counter->times[counter->records.count] = times;
    return odds_index_add(ctx, &counter->records, &record, sizeof record, &number);
}

odds_status odds_counter_merge(odds_ctx *ctx, odds_counter *counter, const odds_counter *from)
{
    odds_status status = ODDS_OK;
    counter->attempts += from->attempts;
    for (size_t i = 0; status == ODDS_OK && i < from->records.count; i++)
        status = odds_counter_add(ctx, counter, record_at(from, i), from->times[i]);
    return status;
}

void odds_counter_free(odds_ctx *ctx, odds_counter *counter)
{
    odds_index_free(ctx, &counter->records);
    odds_memory_free(ctx, counter->times);
    *counter = (odds_counter){0};
}

typedef struct entry {
    odds_record record;
    uint64_t times;
} entry;

static int compare_entries(const void *left, const void *right)
{
    const odds_record *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

/* The counts of the entries that share the first one's key. */
static odds_status list_key(odds_ctx *ctx, const entry *entries, size_t left, odds_counts *out)
{
    while (out->count < left && entries[out->count].record.key == entries[0].record.key)
        out->count++;
    out->values = odds_memory_new(ctx, out->count, sizeof *out->values);
    out->times = odds_memory_new(ctx, out->count, sizeof *out->times);
    if (!out->values || !out->times)
        return ODDS_ERR_MEMORY;
    for (size_t i = 0; i < out->count; i++) {
        out->values[i] = entries[i].record.value;
        out->times[i] = entries[i].times;
        out->trials += entries[i].times;
    }
    return ODDS_OK;
}

odds_status odds_counter_list(odds_ctx *ctx, const odds_counter *counter, odds_keyed_counts **out,
                              size_t *count)
{
    size_t total = counter->records.count, keys = 0;
    entry *entries = odds_memory_new(ctx, total, sizeof *entries);
    if (!entries)
        return ODDS_ERR_MEMORY;
    for (size_t i = 0; i < total; i++)
        entries[i] = (entry){record_at(counter, i), counter->times[i]};
    qsort(entries, total, sizeof *entries, compare_entries);
    for (size_t i = 0; i < total; i++)
        keys += i == 0 || entries[i].record.key != entries[i - 1].record.key;

    odds_keyed_counts *list = odds_memory_new(ctx, keys, sizeof *list);
    odds_status status = list ? ODDS_OK : ODDS_ERR_MEMORY;
    for (size_t i = 0, first = 0; status == ODDS_OK && i < keys; i++) {
        list[i].key = entries[first].record.key;
        list[i].counts.attempts = counter->attempts;
        status = list_key(ctx, entries + first, total - first, &list[i].counts);
        first += list[i].counts.count;
    }
    odds_memory_free(ctx, entries);
    if (status == ODDS_OK) {
        *out = list;
        *count = keys;
        return ODDS_OK;
    }
    for (size_t i = 0; list && i < keys; i++)
        odds_counts_free(ctx, &list[i].counts);
    odds_memory_free(ctx, list);
    return status;
}

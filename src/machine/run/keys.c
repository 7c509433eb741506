#include "machine/run/keys.h"

#include <string.h>

/* How many outcomes of a large die go into its hash. */
#define SAMPLED_OUTCOMES 16

static inline odds_status extend(odds_ctx *ctx, odds_key *key, const int64_t *words, size_t count)
{
    if (key->length + count > key->capacity) {
        int64_t *grown = odds_memory_grow(ctx, key->words, &key->capacity, key->length + count + 16,
                                          sizeof *grown);
        if (grown == NULL)
            return ODDS_ERR_MEMORY;
        key->words = grown;
    }
    for (size_t i = 0; i < count; i++)
        key->words[key->length + i] = words[i];
    key->length += count;
    return ODDS_OK;
}

odds_status odds_key_add_words(odds_ctx *ctx, odds_key *key, int64_t first, int64_t second)
{
    return extend(ctx, key, (int64_t[]){first, second}, 2);
}

static double dist_bytes(const odds_dist *dist)
{
    return dist == NULL ? 0 : (double)(dist->count * 2 * sizeof(int64_t) + dist->outside_bytes);
}

double odds_datum_bytes(odds_datum value)
{
    if (value.kind == ODDS_DIE)
        return dist_bytes(atomic_load(&value.die->exact));
    return value.kind == ODDS_SEQUENCE ? (double)value.sequence->count * sizeof(int64_t) : 0;
}

static uint64_t bits_of(double real)
{
    uint64_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

/* The dice of a deep recursion may differ in nothing but their cuts. */
static uint64_t hash_of(const odds_dist *dist)
{
    uint64_t hash = dist->count + bits_of(dist->cut);
    for (size_t i = 0; i < dist->count; i += dist->count / SAMPLED_OUTCOMES + 1) {
        double p = dist->kind->exact ? odds_dist_p(dist, i) : dist->weights[i].real;
        hash = (hash * 31 + (uint64_t)dist->values[i]) * 1000003 + bits_of(p);
    }
    return hash;
}

/* The same number for equal distributions. */
static odds_status identify(odds_ctx *ctx, odds_key *key, const odds_dist *dist, size_t *number)
{
    /* The second word counts the unequal dice that share the hash. */
    for (uint64_t hash[] = {hash_of(dist), 0};; hash[1]++) {
        size_t count = key->dice.count;
        odds_dist **known = odds_memory_grow(ctx, key->known_dice, &key->dice_capacity, count + 1,
                                             sizeof(odds_dist *));
        if (known == NULL)
            return ODDS_ERR_MEMORY;
        key->known_dice = known;
        if (odds_index_add(ctx, &key->dice, hash, sizeof hash, number) != ODDS_OK)
            return ODDS_ERR_MEMORY;
        if (*number == count) {
            known[count] = odds_dist_retain(dist);
            key->dice_bytes += dist_bytes(dist) + sizeof *dist;
        }
        if (odds_dist_equal(known[*number], dist))
            return ODDS_OK;
    }
}

static odds_status add_die(odds_ctx *ctx, odds_key *key, const odds_node *die, bool work_out)
{
    if (odds_node_is_pool(die)) {
        odds_status status = odds_key_add_words(ctx, key, -(int64_t)die->kind, (int64_t)die->size);
        if (status == ODDS_OK && die->kind == ODDS_NODE_HAND)
            status = odds_key_add_words(ctx, key, 0, (int64_t)die->deck);
        if (status == ODDS_OK)
            status = add_die(ctx, key, die->a, work_out);
        return status == ODDS_OK && die->b != NULL ? add_die(ctx, key, die->b, work_out) : status;
    }
    if (!work_out && die->kind != ODDS_NODE_DIE) {
        key->fleeting = true;
        return odds_key_add_words(ctx, key, INT64_MIN, (intptr_t)die);
    }
    const odds_dist *dist = NULL;
    size_t number = 0;
    odds_status status = odds_node_exact(ctx, die, &dist);
    if (status == ODDS_OK)
        status = identify(ctx, key, dist, &number);
    return status == ODDS_OK ? odds_key_add_words(ctx, key, ODDS_DIE, (int64_t)number) : status;
}

odds_status odds_key_add(odds_ctx *ctx, odds_key *key, odds_datum value, bool work_out)
{
    if (value.kind == ODDS_DIE)
        return add_die(ctx, key, value.die, work_out);
    if (value.kind != ODDS_SEQUENCE)
        return extend(ctx, key,
                      (int64_t[]){value.kind, value.kind != ODDS_UNSET ? value.number : 0}, 2);
    const odds_sequence *sequence = value.sequence;
    key->fleeting = key->fleeting || sequence->classes != NULL;
    int64_t words[] = {ODDS_SEQUENCE, (int64_t)sequence->count, (intptr_t)sequence->classes};
    odds_status status = extend(ctx, key, words, ODDS_COUNT(words));
    if (status == ODDS_OK)
        status = odds_ctx_spend(ctx, 2 * sequence->count);
    return status == ODDS_OK ? extend(ctx, key, sequence->items, sequence->count) : status;
}

void odds_key_forget_dice(odds_ctx *ctx, odds_key *key)
{
    for (size_t i = 0; i < key->dice.count; i++)
        odds_dist_release(ctx, key->known_dice[i]);
    odds_index_free(ctx, &key->dice);
    key->dice_bytes = 0;
}

void odds_key_free(odds_ctx *ctx, odds_key *key)
{
    odds_key_forget_dice(ctx, key);
    odds_memory_free(ctx, key->words);
    odds_memory_free(ctx, key->known_dice);
    *key = (odds_key){0};
}

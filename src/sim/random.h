/* random.h: keyed streams of random bits, and fair dice from them.
 *
 * Threefry (Salmon and others, "Parallel random numbers: as easy as 1, 2, 3", 2011) turns a key
 * into the state of a xoshiro256++ generator (Blackman and Vigna, 2021), which is several times
 * cheaper for each bit. Seeded counts rest on every detail here, so none of it may change. */
#ifndef ODDS_RANDOM_H
#define ODDS_RANDOM_H
#include <stdint.h>

typedef struct odds_random_key {
    uint64_t seed, stream, block;
} odds_random_key;

typedef struct odds_random {
    uint64_t a, b, c, d;
} odds_random;

/* Each `strand` of a key is an independent generator. */
odds_random odds_random_start(odds_random_key key, uint64_t strand);

/* One step of a generator whose state may lie in four arrays, for the sake of vector code. */
static inline uint64_t odds_random_step(uint64_t *a, uint64_t *b, uint64_t *c, uint64_t *d)
{
    uint64_t sum = *a + *d;
    uint64_t bits = (sum << 23 | sum >> 41) + *a;
    uint64_t shifted = *b << 17;
    *c ^= *a;
    *d ^= *b;
    *b ^= *c;
    *a ^= *d;
    *c ^= shifted;
    *d = *d << 45 | *d >> 19;
    return bits;
}

static inline uint64_t odds_random_next(odds_random *random)
{
    return odds_random_step(&random->a, &random->b, &random->c, &random->d);
}

/* Each of 0 to sides - 1 exactly as likely: the high half of a product, drawn again if the low
 * half falls among the 2^32 mod sides values that would favour some faces (Lemire, 2019). */
static inline uint32_t odds_random_below(odds_random *random, uint32_t sides)
{
    for (;;) {
        uint64_t product = (odds_random_next(random) >> 32) * sides;
        uint32_t low = (uint32_t)product;
        if (low >= sides || low >= (0 - sides) % sides)
            return (uint32_t)(product >> 32);
    }
}

/* A multiple of 2^-53 from 0 up to, but short of, 1. */
static inline double odds_random_share(odds_random *random)
{
    return (double)(int64_t)(odds_random_next(random) >> 11) * 0x1p-53;
}
#endif

/* SplitMix64: the same numbers everywhere, and unrelated ones from neighbouring seeds. */
#ifndef REFRACT_FUZZ_RANDOM_H
#define REFRACT_FUZZ_RANDOM_H

#include "common/memory.h"

typedef struct Random {
    uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static inline uint32_t random_below(Random *random, size_t count) {
    return (uint32_t)(random_bits(random) % count);
}

static inline bool random_chance(Random *random, uint32_t percent) {
    return random_below(random, 100) < percent;
}

#define RANDOM_ITEM(random, array) (array)[random_below(random, COUNT_OF(array))]

#endif

/* Turns bytes into calls of one builder. Most are well formed, so that modules get translated. */
#ifndef REFRACT_TESTS_FUZZ_CALLS_H
#define REFRACT_TESTS_FUZZ_CALLS_H

#include "fuzz/random.h"
#include "promises.h"

enum { MOST_VALUES = 2048, DEEPEST = 8, FEW_SLOTS = 4 };

typedef struct MadeValue {
    uint64_t id;
    uint32_t type;
} MadeValue;

typedef struct OpenConstruct {
    uint32_t opcode; /* If, Else or Loop */
    uint32_t value_count;
    MadeValue carried; /* into the phi after an `if`, or out of the one at the head of a loop */
    uint64_t label;    /* where that comes from */
} OpenConstruct;

typedef struct Caller {
    refract_builder builder;
    uint32_t stage;
    refract_status status;
    Random random;
    uint32_t line; /* tells a diagnostic's reader which step went wrong */
    uint64_t last_id, label;
    uint32_t texture_targets[FEW_SLOTS], image_targets[FEW_SLOTS];
    MadeValue values[MOST_VALUES]; /* that are in scope */
    uint32_t value_count;
    OpenConstruct open[DEEPEST];
    uint32_t depth;
} Caller;

/* What the stage needs, and what the steps below count on. */
void declare_basics(Caller *caller, uint32_t input_topology);
void declare_any(Caller *caller, uint32_t kind);
void declare_noise(Caller *caller);

void add_operation(Caller *caller, uint32_t opcode);
void add_noise(Caller *caller, uint32_t opcode);
void add_control(Caller *caller, uint32_t opcode);
void close_construct(Caller *caller);

static inline uint32_t pick(Caller *caller, size_t count) {
    return random_below(&caller->random, count);
}

/* Each of the bits, one time in four. */
static inline uint32_t some_of(Caller *caller, uint32_t bits) {
    const uint64_t noise = random_bits(&caller->random);
    return bits & (uint32_t)(noise & noise >> 32);
}

/* Small and large numbers alike. */
static inline uint64_t pick_bits(Caller *caller) {
    const uint32_t shift = pick(caller, 64);
    return pick(caller, 2) ? random_bits(&caller->random) >> shift : pick(caller, 40);
}

#endif

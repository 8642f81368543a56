/* The few programs that make up the interpreter. */
#ifndef REFRACT_BACKENDS_INTERPRETER_VARIANTS_H
#define REFRACT_BACKENDS_INTERPRETER_VARIANTS_H

#include "backends/interpreter/bytecode.h"
#include "profile/profile.h"

enum { SAMPLER_KIND_COUNT = 8, VARIANT_COUNT = 4 };

typedef struct SamplerKind {
    const char *name; /* GLSL's */
    uint32_t target;
    bool is_shadow;
    uint8_t counts[REFRACT_STAGE_COUNT];
} SamplerKind;

/* A stage's samplers are numbered in this order. */
extern const SamplerKind sampler_kinds[SAMPLER_KIND_COUNT];

typedef struct Variant {
    uint32_t stage;
    uint32_t registers;
    bool writes_depth;
} Variant;

/* In the order to compile them. */
extern const Variant variants[VARIANT_COUNT];

static inline bool variant_runs(const Variant *variant, const Bytecode *bytecode) {
    return variant->stage == bytecode->stage && variant->writes_depth == bytecode->writes_depth &&
           variant->registers >= bytecode->register_count;
}

/* The name of what keeps this driver from running the interpreter, or null. */
const char *interpreter_obstacle(const Profile *profile);
/* Gives a profile to make bytecode with the workarounds that the variants were made with. */
void variants_impose(const Profile *made_with, Profile *profile);
void variant_source(const Variant *variant, const Profile *profile, Text *text);

#endif

/* Since 1.1: modules from SPIR-V. docs/spirv.md says what is read, and how. */
#ifndef REFRACT_SPIRV_H
#define REFRACT_SPIRV_H

#include "translation.h"

/* Never grows. */
typedef struct refract_specialisation {
    uint32_t id; /* a SpecId; one that the module lacks is ignored */
    uint32_t reserved;
    uint64_t bits; /* zero-extended; a bool is true unless they are 0 */
} refract_specialisation;

enum refract_spirv_flag {
    /* It was made for OpenGL, where OriginUpperLeft turns FragCoord upside down. */
    REFRACT_SPIRV_OPENGL = 1 << 0
};

typedef struct refract_spirv_info {
    uint32_t size;
    uint32_t flags;
    const char *name; /* for diagnostics, usually the file's; optional */
    const void *code; /* in either byte order, at any alignment */
    uint64_t code_bytes;
    /* Exactly one entry point must have this name, unless it is null, and one of these stages. */
    const char *entry_point;
    uint32_t stages; /* a bit for each; 0 for any */
    uint32_t specialisation_count;
    const refract_specialisation *specialisations;
} refract_spirv_info;

/* What stands for the set of a resource that is in none. */
enum refract_set {
    REFRACT_SET_COUNTERS = 61,      /* a storage buffer: GL's atomic counters of that binding */
    REFRACT_SET_UNIFORMS = 62,      /* GL's default uniform block, and samplers in its structs */
    REFRACT_SET_PUSH_CONSTANTS = 63 /* a cbuf */
};

/* In the default uniform block, a uniform starts at its location times this. */
#define REFRACT_UNIFORM_LOCATION_BYTES 64U

/* Where the SPIR-V has a resource. Under GL the set is 0, and an array's element adds to its
 * binding. */
typedef struct refract_descriptor {
    uint32_t set, binding, element;
} refract_descriptor;

/* A resource's tag holds its own descriptor in the low half, and its sampler's in the high half. */
static inline refract_descriptor refract_descriptor_of(const refract_resource *resource) {
    const uint32_t bits = (uint32_t)resource->tag;
    const refract_descriptor descriptor = {bits >> 26, bits & 0xffffU,
                                           (bits >> 16 & 0x3ffU) + resource->element};
    return descriptor;
}

/* It differs from the texture's own where the shader combines an image with a separate sampler. */
static inline refract_descriptor refract_sampler_descriptor_of(const refract_resource *resource) {
    const uint32_t bits = (uint32_t)(resource->tag >> 32);
    const refract_descriptor separate = {bits >> 26, bits & 0xffffU, bits >> 16 & 0x3ffU};
    return bits == (uint32_t)resource->tag ? refract_descriptor_of(resource) : separate;
}

#endif

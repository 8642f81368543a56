/* The uniform block that carries a draw's values: REFRACT_RESOURCE_DRAW_VALUES. */
#ifndef REFRACT_REQUEST_DRAW_BLOCK_H
#define REFRACT_REQUEST_DRAW_BLOCK_H

#include "ir/format.h"

#include <refract/translation.h>

#include <stddef.h>

typedef struct DrawBlock {
    float render_area[4];
    float y_direction;
    float resolution_down_factor;
    int32_t base_vertex;
    uint32_t base_instance;
    uint32_t draw_id;
    float alpha_reference, point_size;
    uint32_t color_masks; /* four bits for each REFRACT_RESOURCE_TARGET, red lowest */
    uint64_t scaled_textures[REFRACT_STAGE_COUNT];
    uint64_t scaled_images[REFRACT_STAGE_COUNT];
    uint64_t unbound_textures[REFRACT_STAGE_COUNT];
} DrawBlock;

typedef enum SamplerFlag {
    /* As the low bits of GL's comparison functions. */
    SAMPLER_PASSES_LESS = 1 << 0,
    SAMPLER_PASSES_EQUAL = 1 << 1,
    SAMPLER_PASSES_GREATER = 1 << 2,
    SAMPLER_CLAMPS_REFERENCE = 1 << 3,
    SAMPLER_SEAMLESS = 1 << 4,
    SAMPLER_MIPMAPS = 1 << 5,
    SAMPLER_BLENDS_LEVELS = 1 << 6,
    SAMPLER_MINIFIES_LINEARLY = 1 << 7,
    SAMPLER_MAGNIFIES_LINEARLY = 1 << 8,
} SamplerFlag;

typedef struct SamplerDescription {
    float bias, least_lod, greatest_lod;
    uint16_t flags, anisotropy;
} SamplerDescription;

/* What is bound to a resource that has REFRACT_RESOURCE_DESCRIBED, in one vector. */
typedef union Description {
    SamplerDescription sampler;
    TexelLayout texel;
    uint32_t start; /* of a storage buffer's range */
} Description;

typedef struct DrawBuffer {
    DrawBlock values;
    Description descriptions[REFRACT_STAGE_COUNT][REFRACT_MAX_TEXTURES + REFRACT_MAX_IMAGES +
                                                  REFRACT_MAX_STORAGE_BUFFERS];
} DrawBuffer;

_Static_assert(sizeof(DrawBuffer) <= 16384, "GL promises no larger uniform block");

/* In the DrawBuffer. `kind` is a refract_resource_kind. */
static inline size_t description_offset(uint32_t stage, uint32_t kind, uint32_t slot) {
    enum { IMAGES = REFRACT_MAX_TEXTURES, STORAGE = IMAGES + REFRACT_MAX_IMAGES };
    static const size_t firsts[] = {
        [REFRACT_RESOURCE_IMAGE] = IMAGES, [REFRACT_RESOURCE_STORAGE] = STORAGE};
    const size_t in_stage = STORAGE + REFRACT_MAX_STORAGE_BUFFERS;
    return offsetof(DrawBuffer, descriptions) +
           (stage * in_stage + firsts[kind] + slot) * sizeof(Description);
}

/* REFRACT_RESOURCE_LOCK: zeroed words that serialise 64-bit atomics where the driver has none. */
enum { LOCK_WORDS = 64 };

/* REFRACT_RESOURCE_SPILL: a zeroed word for each slot, and then the slots. */
enum {
    SPILL_SLOTS = 256,
    SPILL_SLOT_WORDS = 16384,
    SPILL_WORDS = SPILL_SLOTS * (1 + SPILL_SLOT_WORDS),
};

#endif

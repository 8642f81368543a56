/* The uniform block that carries a draw's values: REFRACT_RESOURCE_DRAW_VALUES. */
#ifndef REFRACT_REQUEST_DRAW_BLOCK_H
#define REFRACT_REQUEST_DRAW_BLOCK_H

#include <refract/base.h>

typedef struct DrawBlock {
    float render_area[4];
    float y_direction;
    float resolution_down_factor;
    int32_t base_vertex;
    uint32_t base_instance;
    uint32_t draw_id;
    uint32_t padding[3];
    uint64_t scaled_textures[REFRACT_STAGE_COUNT];
    uint64_t scaled_images[REFRACT_STAGE_COUNT];
    uint64_t unbound_textures[REFRACT_STAGE_COUNT];
} DrawBlock;

/* REFRACT_RESOURCE_LOCK: zeroed words that serialise 64-bit atomics where the driver has none. */
enum { LOCK_WORDS = 64 };

/* REFRACT_RESOURCE_SPILL: a zeroed word for each slot, and then the slots. */
enum {
    SPILL_SLOTS = 256,
    SPILL_SLOT_WORDS = 16384,
    SPILL_WORDS = SPILL_SLOTS * (1 + SPILL_SLOT_WORDS),
};

#endif

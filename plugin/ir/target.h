/* The shape of each texture target. */
#ifndef REFRACT_IR_TARGET_H
#define REFRACT_IR_TARGET_H

#include <refract/ir.h>

#include <stdbool.h>

static inline bool target_is_array(uint32_t target) {
    return target == REFRACT_TARGET_1D_ARRAY || target == REFRACT_TARGET_2D_ARRAY ||
           target == REFRACT_TARGET_CUBE_ARRAY;
}

static inline bool target_is_cube(uint32_t target) {
    return target == REFRACT_TARGET_CUBE || target == REFRACT_TARGET_CUBE_ARRAY;
}

/* Components of a coordinate, without the layer. */
static inline uint32_t target_axes(uint32_t target) {
    if (target == REFRACT_TARGET_1D || target == REFRACT_TARGET_1D_ARRAY ||
        target == REFRACT_TARGET_BUFFER) {
        return 1;
    }
    return target == REFRACT_TARGET_3D || target_is_cube(target) ? 3 : 2;
}

static inline uint32_t target_coordinate_components(uint32_t target) {
    return target_axes(target) + target_is_array(target);
}

/* A cube image is addressed as layers of faces. */
static inline uint32_t target_texel_components(uint32_t target) {
    return target_is_cube(target) ? 3 : target_coordinate_components(target);
}

/* Components of its size: a cube's faces are not counted. */
static inline uint32_t target_size_components(uint32_t target) {
    return target_coordinate_components(target) - target_is_cube(target);
}

static inline bool target_has_levels(uint32_t target, bool multisample) {
    return !multisample && target != REFRACT_TARGET_RECT && target != REFRACT_TARGET_BUFFER;
}

#endif

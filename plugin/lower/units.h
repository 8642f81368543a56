/* From a Texture or Image operand to the global that it names. */
#ifndef REFRACT_LOWER_UNITS_H
#define REFRACT_LOWER_UNITS_H

#include "lower/lowering.h"

/* Lowers the instruction in hand for one texture or image. */
typedef Value UnitAccess(Lowering *lowering, uint32_t global);

/* Runs `access` on the slot that the first operand names, in a branch for each if that is a
 * run-time choice. Where there is no such slot the result is zeros; `type` may be VOID.
 * Each global has its `declaration`, `slot`, `type` and, for an image, `image_format`. */
Value units_access(Lowering *lowering, Type type, UnitAccess *access);

/* A bool: whether each of a texel's ints is from 0 up to the same lane of `size`. */
Value texel_is_inside(Code *code, Value texel, Value size);

#endif

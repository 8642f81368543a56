/* From a Texture or Image operand to the global that it names. */
#ifndef REFRACT_LOWER_SLOTS_H
#define REFRACT_LOWER_SLOTS_H

#include "lower/lowering.h"

/* Lowers the instruction in hand for one texture or image. */
typedef Value SlotAccess(Lowering *lowering, uint32_t global);

/* Runs `access` on the slot that the first operand names, in a branch for each if that is a
 * run-time choice and the global is no array. Where there is no such slot the result is zeros;
 * `type` may be VOID. Each global has its `declaration`, `slot`, `type` and, for an image,
 * `image_format`. */
Value slots_access(Lowering *lowering, Type type, SlotAccess *access);

/* A uint: the slot that the access in hand reaches through that global. */
Value slots_number(Lowering *lowering, uint32_t global);

/* The same unit, with its sampler, as a texture that is not a shadow. GL forbids two types at one
 * unit, but Mesa compares only their targets. */
uint32_t slots_plain_alias(Lowering *lowering, uint32_t global);

/* The same texture without its comparison, for a `format` of 0; or the same image in one of the
 * formats of raw_image_format. Only the one that suits what is bound may be read. */
uint32_t slots_raw_view(Lowering *lowering, uint32_t global, uint32_t format);

/* A bool: whether each of a texel's ints is from 0 up to the same component of `size`. */
Value texel_is_inside(CodeBuilder *code, Value texel, Value size);

#endif

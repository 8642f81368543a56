/* One read of a texture, as the guest asks for it and then as GL can do it. */
#ifndef REFRACT_LOWER_LOOKUP_H
#define REFRACT_LOWER_LOOKUP_H

#include "lower/lowering.h"

typedef struct Lookup {
    Lowering *lowering;
    uint32_t global;
    uint32_t target;
    Operation operation;
    Value operands[NODE_OPERANDS]; /* by LookupOperand */
} Lookup;

Lookup lookup_begin(Lowering *lowering, uint32_t global, Operation operation);
/* Adds it as it stands, and gives the instruction's sparse flag. The result is of floats. */
Value lookup_add(const Lookup *lookup);
/* Ints: the size of the level, which is an int, with the layers. */
Value lookup_size(const Lookup *lookup, Value level);
bool lookup_has_levels(const Lookup *lookup);
Value lookup_levels(const Lookup *lookup);
/* The coordinate without its layer. */
Value lookup_position(const Lookup *lookup);
/* How far a number of texels reaches in a level. All are floats; a rectangle needs no level. */
Value lookup_span(const Lookup *lookup, Value texels, Value level);
void lookup_move(Lookup *lookup, Value span);

/* lod.c */
/* Floats: level 0's size without the layers; a cube's as one, and ones for a rectangle. */
Value lookup_base_size(const Lookup *lookup);
/* Makes a SAMPLE, with its bias, into a SAMPLE_GRADIENT. */
void lookup_take_gradients(Lookup *lookup);
/* As QUERY_LEVEL: the level that a plain SAMPLE would read, and its level of detail. */
Value lookup_query_levels(const Lookup *lookup);
/* The level of detail of any kind of SAMPLE, before the sampler clamps it. */
Value lookup_wanted_level(const Lookup *lookup);
/* That of a SAMPLE_GRADIENT whose sampler takes up to `anisotropy` samples. */
Value lookup_anisotropic_level(const Lookup *lookup, Value anisotropy);

/* shadow_cubes.c: any kind of SAMPLE of a cube array shadow, without a minimum level of detail. */
Value lookup_compare_cubes(Lookup lookup);

/* offset.c: any kind of SAMPLE, with its offset added to the coordinate. */
Value lookup_sample_moved(Lookup lookup);

/* sample.c: any kind of SAMPLE, with whatever operands GL lacks emulated. */
Value lookup_sample(Lookup lookup);

#endif

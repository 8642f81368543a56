/* What a lookup's sampler does, for code that must do a part of it in the shader. */
#ifndef REFRACT_LOWER_SAMPLER_H
#define REFRACT_LOWER_SAMPLER_H

#include "lower/lookup.h"
#include "request/draw_block.h"

/* A SamplerDescription: a uint of flags, and floats. */
typedef struct Sampler {
    Value flags;
    Value bias, least_lod, greatest_lod, anisotropy;
} Sampler;

Sampler sampler_of(const Lookup *lookup);
/* A bool. */
Value sampler_has(CodeBuilder *code, const Sampler *sampler, SamplerFlag flag);

/* The levels that a sampler reads, all as floats. */
typedef struct Levels {
    Value lod;      /* within the sampler's bounds */
    Value position; /* the same within the levels that it can reach */
    Value first;    /* a whole number */
    Value weight;   /* of the level after the first */
} Levels;

/* `lod` has the sampler's bias in it. */
Levels sampler_levels(const Lookup *lookup, const Sampler *sampler, Value lod);

/* Reads one level, which is a whole float. */
typedef Value LevelRead(const void *context, Value level);
/* Reads the first level, and the next only where it counts. */
Value levels_blend(CodeBuilder *code, const Levels *levels, LevelRead *read, const void *context);

#endif

/* Where a texture's texels lie, and how a shader sees them. */
#ifndef REFRACT_REFERENCE_TEXEL_H
#define REFRACT_REFERENCE_TEXEL_H

#include "reference/machine.h"

/* How many coordinates a target has apart from its layer. A cube's faces are layers here. */
uint32_t target_axes(uint32_t target);
bool target_is_cube(uint32_t target);

/* Width, height and depth, as a scene counts them. */
int64_t texture_size(const Texture *texture, uint32_t level, uint32_t axis);
/* None when the level or the position is out of range. */
Bytes texture_texel(const Texture *texture, uint64_t level, const int64_t position[3]);

/* Four words: float bits or integers, as the format has it. None reads as zeros. */
VectorValue texel_read(Bytes texel, FormatId format);
void texel_write(Bytes texel, FormatId format, VectorValue value);

/* Any sample or gather. */
VectorValue sample_texture(Turn turn, const Texture *texture, const SceneSampler *sampler);

#endif

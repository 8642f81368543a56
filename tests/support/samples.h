/* Small pipelines that differ by a number, which shows when they run. */
#ifndef REFRACT_TESTS_SAMPLES_H
#define REFRACT_TESTS_SAMPLES_H

#include "fixture.h"

refract_module module_of(uint32_t stage, const char *format, ...) FORMATS_LIKE_PRINTF(2, 3);
/* The body of a vertex shader whose three vertices, at %x and %y, cover the target. */
extern const char triangle_text[];
refract_module covering_triangle(void);

/* Compute: writes `number` plus the first word of cbuf 3 to storage 1. Their tags are 33 and 11. */
refract_pipeline_info adder(uint32_t number);
/* Graphics: paints red `number` of 255. */
refract_pipeline_info painter(uint32_t number);
void modules_destroy(const refract_pipeline_info *info);

/* These destroy the modules. `how` may be null. */
refract_pipeline submitted(refract_pipeline_info info, const refract_submit_info *how);
refract_pipeline created(refract_pipeline_info info, const refract_submit_info *how);
refract_pipeline stored(refract_cache cache, const char *key, uint64_t version);
/* Compiles adder(number) into the cache. */
void store_adder(refract_cache cache, const char *key, uint64_t version, uint32_t number);
refract_submit_info keyed(refract_cache cache, const char *key, uint64_t version);

/* A target of one RGBA8 pixel with a depth buffer, and an empty vertex array. Both are bound. */
typedef struct Dot {
    GLuint textures[2], framebuffer, vertex_array;
} Dot;

Dot dot_open(void);
/* Clears the colour, draws three vertices, and gives the pixel with red in its low byte. */
uint32_t dot_draw(uint32_t mode);
void dot_close(const Dot *dot);

/* A new device that draws at once. Its interpreter has yet to compile. */
void new_device_at_once(refract_cache cache);
refract_tier_info tier_of(refract_pipeline pipeline);

/* The number that each turns out to have. */
uint32_t run_adder(refract_pipeline pipeline);
uint32_t run_painter(refract_pipeline pipeline);
/* Of the stored adder; UINT32_MAX if the cache has none. */
uint32_t run_stored(refract_cache cache, const char *key, uint64_t version);

refract_programs programs_of(refract_pipeline pipeline);
refract_reflection reflection_of(refract_pipeline pipeline);
refract_cache_report verified(refract_cache cache);
GLuint buffer_of(const void *data, size_t bytes);
/* After what shaders have written. */
uint32_t word_in(GLuint buffer, uint32_t index);
/* How many GL objects there are, of all kinds, with names up to `last_name`. */
uint32_t count_objects(GLuint last_name);

#endif

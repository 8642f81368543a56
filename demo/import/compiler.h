/* GLSL to SPIR-V, through glslang. */
#ifndef REFRACT_IMPORT_COMPILER_H
#define REFRACT_IMPORT_COMPILER_H

#include "common/problem.h"

/* Before the name of an old built-in variable that had to be declared as a plain one. */
#define STAND_IN_PREFIX "refract_"

typedef struct CompiledGlsl {
    uint32_t *words; /* for the caller to free */
    uint32_t word_count;
    bool for_opengl;
} CompiledGlsl;

/* Takes any version of GLSL or GLSL ES, in GL's dialect or Vulkan's. What has no location in the
 * text has none in the result. A problem has the line in `text`, if any, but no file. */
bool compile_glsl(uint32_t stage, const char *text, CompiledGlsl *compiled, Problem *problem);

#endif

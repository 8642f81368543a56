/* In place of compiler.c, for a build with no glslang. */
#include "import/compiler.h"

bool compile_glsl(uint32_t stage, const char *text, CompiledGlsl *compiled, Problem *problem) {
    (void)stage, (void)text, (void)compiled;
    return problem_raise(problem, "this Refract was built without glslang, so it takes SPIR-V but "
                                  "cannot import GLSL");
}

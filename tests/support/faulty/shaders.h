/* A compiler's bugs, made by changing a shader before the real compiler sees it. */
#ifndef REFRACT_TESTS_FAULTY_SHADERS_H
#define REFRACT_TESTS_FAULTY_SHADERS_H

#include "faulty_gl.h"

/* For the caller to free. */
char *spoil_glsl(const char *source);
/* False if the driver is to refuse it. */
bool spoil_spirv(uint32_t *words, size_t count);
/* What happens when a shader reverses bits, if it is not just a wrong shader. */
void crash_or_hang(void);

static inline bool injects(Injected bug) {
    return faulty_driver.bugs[bug];
}

#endif

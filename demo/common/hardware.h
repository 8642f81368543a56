#ifndef REFRACT_COMMON_HARDWARE_H
#define REFRACT_COMMON_HARDWARE_H

#include <glad/gl.h>
#include <stdbool.h>
#include <string.h>

/* Whether the current context draws on a GPU. */
static inline bool context_is_hardware(void) {
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    return !strstr(renderer, "llvmpipe") && !strstr(renderer, "softpipe") &&
           !strstr(renderer, "SwiftShader");
}

#endif

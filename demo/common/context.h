/* A robust GL 4.5 core context with no window: through EGL, which needs no display, or WGL. */
#ifndef REFRACT_COMMON_CONTEXT_H
#define REFRACT_COMMON_CONTEXT_H

#include "common/problem.h"

#include <refract/device.h>

typedef struct Context Context;

/* Makes a context current on this thread, and loads the functions of <glad/gl.h> from it.
 * `driver` is one of context_driver_names, or "hardware". Null takes $REFRACT_DRIVER, and without
 * that the first device that works, hardware before software. Mesa makes its choice once, so a
 * process that has used one driver cannot go on to another. */
Context *context_create(const char *driver, Problem *problem);
/* How many devices EGL has. It loads the drivers, so a process that starts children must not ask.
 */
uint32_t context_device_count(void);
/* Each EGL device, and Mesa's llvmpipe and zink, whether they work or not. It makes no EGL call. */
Strings context_driver_names(uint32_t device_count);
/* A context that shares objects with `parent`, current nowhere. Destroy it before its parent. */
Context *context_create_shared(const Context *parent, Problem *problem);
bool context_make_current(const Context *context);
/* Leaves this thread with no current context. */
void context_release(const Context *context);
/* Takes null too. */
void context_destroy(Context *context);

/* For refract_device_info; `user` is not used. */
refract_gl_function REFRACT_CALL context_get_proc_address(void *user, const char *name);

#endif

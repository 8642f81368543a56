/* The real driver, made to misbehave. Give a device faulty_get_proc_address, and the plugin alone
 * sees the bugs. There is one such driver in a process, as GL functions carry no user pointer. */
#ifndef REFRACT_TESTS_FAULTY_GL_H
#define REFRACT_TESTS_FAULTY_GL_H

#include <refract/device.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Each workaround's bug, and then five that no probe knows, which a shader sets off by reversing
 * bits. */
typedef enum Injected {
#define WORKAROUND(identifier, ...) INJECTED_##identifier,
#include "workarounds/workarounds.inc"
#undef WORKAROUND
    INJECTED_MISCOMPILE,
    INJECTED_MISCOMPILE_GLSL,
    INJECTED_REFUSE,
    INJECTED_CRASH,
    INJECTED_HANG,
    INJECTED_COUNT
} Injected;

/* All zeros is the real driver. */
typedef struct FaultyDriver {
    /* A bug that would hang a GPU, or end the process, gives a wrong result instead. */
    bool bugs[INJECTED_COUNT];
    const char *vendor, *renderer, *version; /* in place of the real ones */
    const char *missing_function;
    bool refuses_binaries, refuses_links, never_signals;
    bool skips_compiling;     /* every program links at once, and does nothing */
    atomic_bool is_compiling; /* GL_COMPLETION_STATUS_KHR stays false while this is set */
    /* The context is lost from this call on, counting from 1; 0 is never. */
    atomic_ullong lost_from_call;

    /* What the plugin has done. */
    atomic_ullong calls;
    atomic_uint links, binary_loads, indirect_launches, fences_awaited, spirv_binary_queries;
} FaultyDriver;

extern FaultyDriver faulty_driver;

/* The name's bug, or INJECTED_COUNT. */
Injected injected_named(const char *name);

/* Becomes the real driver again. `real` is where its functions come from, and the calling thread is
 * the one that has the host's context. */
void faulty_reset(const refract_device_info *real);
refract_gl_function REFRACT_CALL faulty_get_proc_address(void *user, const char *name);

#endif

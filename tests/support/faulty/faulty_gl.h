/* The real driver, made to misbehave. Give a device faulty_get_proc_address, and the plugin alone
 * sees the faults. There is one such driver in a process, as GL functions carry no user pointer. */
#ifndef REFRACT_TESTS_FAULTY_GL_H
#define REFRACT_TESTS_FAULTY_GL_H

#include <refract/device.h>
#include <stdatomic.h>
#include <stdbool.h>

/* INJECTED(identifier, name): a profile's faults under their own names, and then four that no probe
 * knows, which a shader sets off by reversing bits. */
#define INJECTED_FAULTS(INJECTED)                      \
    INJECTED(COMPONENT_INDEXING, "component-indexing") \
    INJECTED(FTOU, "ftou")                             \
    INJECTED(NEGATION, "negation")                     \
    INJECTED(ID_CAST, "id-cast")                       \
    INJECTED(BOOL_COPY, "bool-copy")                   \
    INJECTED(HALF_SWAP, "half-swap")                   \
    INJECTED(FAST_MATH, "fast-math")                   \
    INJECTED(PRECISE_SHADOW, "precise-shadow")         \
    INJECTED(FRONT_FACING, "front-facing")             \
    INJECTED(DISCARD_VARYINGS, "discard-varyings")     \
    INJECTED(GATHER_ROUNDING, "gather-rounding")       \
    INJECTED(SPLIT_VARYINGS, "split-varyings")         \
    INJECTED(NAN_MIN_MAX, "nan-min-max")               \
    INJECTED(NAN_SATURATE, "nan-saturate")             \
    INJECTED(FLOAT_TO_INT, "float-to-int")             \
    INJECTED(LOOP_EXIT, "loop-exit")                   \
    INJECTED(ZERO_PRODUCT, "zero-product")             \
    INJECTED(ZERO_CHOICE, "zero-choice")               \
    INJECTED(NAN_ALGEBRA, "nan-algebra")               \
    INJECTED(NEGATED_COMPARISON, "negated-comparison") \
    INJECTED(CUBE_LOD, "cube-lod")                     \
    INJECTED(SPIRV_SIGNED, "spirv-signed")             \
    INJECTED(SPIRV_CLAMP, "spirv-clamp")               \
    INJECTED(SPIRV_UNORDERED, "spirv-unordered")       \
    INJECTED(SPIRV_VIEWS, "spirv-views")               \
    INJECTED(SPIRV_BINARY, "spirv-binary")             \
    INJECTED(BINARY_BINDINGS, "binary-bindings")       \
    INJECTED(PIPELINE_STAGES, "pipeline-stages")       \
    INJECTED(WORKER_CONTEXTS, "worker-contexts")       \
    INJECTED(MISCOMPILE, "miscompile")                 \
    INJECTED(REFUSE, "refuse")                         \
    INJECTED(CRASH, "crash")                           \
    INJECTED(HANG, "hang")

typedef enum Injected {
#define INJECTED(identifier, name) INJECTED_##identifier,
    INJECTED_FAULTS(INJECTED)
#undef INJECTED
        INJECTED_COUNT
} Injected;

/* All zeros is the real driver. */
typedef struct FaultyDriver {
    /* A fault that would hang a GPU, or end the process, gives a wrong result instead. */
    bool faults[INJECTED_COUNT];
    const char *vendor, *renderer, *version; /* in place of the real ones */
    const char *missing_function;
    bool refuses_binaries, refuses_links;
    bool skips_compiling;     /* every program links at once, and does nothing */
    atomic_bool is_compiling; /* GL_COMPLETION_STATUS_KHR stays false while this is set */
    /* The context is lost from this call on, counting from 1; 0 is never. */
    atomic_ullong lost_from_call;

    /* What the plugin has done. */
    atomic_ullong calls;
    atomic_uint links, binary_loads, indirect_launches, fences_awaited, spirv_binary_queries;
} FaultyDriver;

extern FaultyDriver faulty_driver;

/* The name's fault, or INJECTED_COUNT. */
Injected injected_named(const char *name);

/* Becomes the real driver again. `real` is where its functions come from, and the calling thread is
 * the one that has the host's context. */
void faulty_reset(const refract_device_info *real);
refract_gl_function REFRACT_CALL faulty_get_proc_address(void *user, const char *name);

#endif

#include "profile/known_drivers.h"

#include <stdlib.h>

#define FORCE(name) .forces = true, .workaround = WORKAROUND_##name

static const struct KnownDriver {
    const char *vendor, *renderer; /* parts of GL_VENDOR and GL_RENDERER; ^ marks the start */
    const char *release;           /* what precedes the release's number in GL_VERSION */
    unsigned long first, last;     /* major releases; a last of 0 is all since the first */
    bool forces;
    Workaround workaround;
    uint32_t loop_iterations, nesting, local_bytes;
    bool fuses_dot;
} known_drivers[] = {
    /* Zink names the Vulkan driver under it in its renderer string. */
    {.renderer = "llvmpipe", .loop_iterations = 65535, .nesting = 80, .local_bytes = 65536},
    /* Its time to compile a local array grows with the square of the size, and faster on 22. */
    {.renderer = "llvmpipe", .release = "Mesa ", .last = 25, .local_bytes = 16384},
    /* Seen on 22 and 26, with llvmpipe; its serialiser is that of all Mesa's drivers. */
    {.release = "Mesa ", FORCE(SPIRV_BINARY)},
    /* Both seen on 22 and 26; its GLSL compiler is that of all Mesa's drivers. */
    {.release = "Mesa ", FORCE(BUILT_IN_FEEDBACK)},
    {.release = "Mesa ", FORCE(LOAD_PAST_BARRIER)},
    /* Seen on 22, in the linker of all its drivers; later releases are untried. */
    {.release = "Mesa ", FORCE(DUPLICATE_VARYINGS)},
    /* Both are absent from 22 and seen on 26; of the releases between, only 23 is taken as sound.
     */
    {.release = "Mesa ", .first = 24, FORCE(PATCH_SWAP)},
    {.release = "Mesa ", .first = 24, FORCE(SPIRV_NAN)},
    /* Seen on 22 and 25, and absent from 26. */
    {.release = "Mesa ", .last = 25, FORCE(NEGATED_FACTOR)},
    /* Both end the process on 22. The first is gone in 26; the releases between are untried. */
    {.renderer = "^llvmpipe", .release = "Mesa ", .last = 25, FORCE(SPIRV_FENCE)},
    {.renderer = "^zink", .release = "Mesa ", .last = 25, FORCE(SPIRV_FEEDBACK)},
    /* Seen on 22, which gains little from a warm-up draw; later releases are untried. */
    {.renderer = "^llvmpipe", FORCE(WORKER_DRAWS)},
    /* Seen on 22 and 26. */
    {.renderer = "llvmpipe", FORCE(SAMPLER_INDEXING)},
    /* Seen on 22; later releases are untried. From 23.1 it is "zink Vulkan 1.3(llvmpipe". */
    {.renderer = "(llvmpipe", .release = "Mesa ", .last = 25, FORCE(UNIFORM_BRANCH)},
    {.renderer = "^zink", .release = "Mesa ", .last = 25, FORCE(ALIASED_IMAGES)},
    {.vendor = "NVIDIA", .release = "NVIDIA ", .first = 495, FORCE(BOOL_COPY)},
    /* Seen on 580: an array of 16 KiB does not compile. */
    {.vendor = "NVIDIA", .local_bytes = 16380},
    /* Seen on 580, whatever the operands. A probe checks it for other releases and GPUs. */
    {.vendor = "NVIDIA", .release = "NVIDIA ", .fuses_dot = true},
    {.vendor = "NVIDIA", .release = "NVIDIA ", FORCE(CAST_NEGATION)},
    {.vendor = "NVIDIA", .release = "NVIDIA ", FORCE(LOCAL_TABLES)},
    {.vendor = "NVIDIA", .release = "NVIDIA ", FORCE(SPIRV_REASSOCIATION)},
    {.vendor = "NVIDIA", FORCE(SPIRV_STRIDES)},
    {.vendor = "NVIDIA", .release = "NVIDIA ", FORCE(SPIRV_ORIGIN)},
    {.vendor = "NVIDIA", FORCE(LINK_LOCK)},
    {.vendor = "NVIDIA", FORCE(UNREAD_LENGTH)},
    {.vendor = "ATI Technologies", FORCE(PIPELINE_STAGES)},
    {.vendor = "Intel", FORCE(BARRIER_AFTER_RETURN)},
    {.renderer = "Intel", FORCE(VARYING_SUBGROUPS)},
    {.renderer = "Intel", FORCE(EMULATED_DOUBLES)},
    /* radeonsi unrolls the original loop too. */
    {.renderer = "^llvmpipe", FORCE(UNROLLED_AGAIN)},
    {.renderer = "Intel", .release = "Mesa ", FORCE(UNROLLED_AGAIN)},
    /* Seen on 22 and 25. */
    {.vendor = "AMD", .renderer = "LLVM", .release = "Mesa ", FORCE(EMPTY_PATCH)},
    /* Seen on 22, and absent from 25. */
    {.vendor = "AMD", .release = "Mesa ", .last = 24, FORCE(TESS_COORD_BITS)},
    /* Both are absent from 22 and seen on 25. */
    {.vendor = "AMD", .release = "Mesa ", .first = 23, FORCE(SHADOW_LOD_QUERY)},
    {.vendor = "AMD", .renderer = "LLVM", .release = "Mesa ", .first = 23, FORCE(SPARSE_SHADOW)},
    /* 25 crashes, and 22 compiles the interpreter again for each vertex shader before it. */
    {.renderer = "Intel", .release = "Mesa ", FORCE(UNWRITTEN_INPUTS)},
    /* Intel's Windows driver: "4.6.0 - Build 31.0.101.4502". */
    {.vendor = "Intel", .release = "Build ", FORCE(WORKER_CONTEXTS)},
    {.vendor = "nouveau", FORCE(WORKER_CONTEXTS)},
    /* Nouveau's later releases give only the chip's name, such as "NV134". */
    {.vendor = "Mesa", .renderer = "^NV", FORCE(WORKER_CONTEXTS)},
};

static bool contains(const char *text, const char *part) {
    return !part || (*part == '^' ? strstr(text, part + 1) == text : strstr(text, part) != NULL);
}

static bool is_of_release(const char *version, const struct KnownDriver *driver) {
    if (!driver->release) {
        return true;
    }
    const char *found = strstr(version, driver->release);
    if (!found) {
        return false;
    }
    const unsigned long major = strtoul(found + strlen(driver->release), NULL, 10);
    return major >= driver->first && (!driver->last || major <= driver->last);
}

static void apply(Profile *profile, const struct KnownDriver *driver) {
    if (driver->forces) {
        profile->bugs[driver->workaround] = REFRACT_FAULT_FORCED;
    }
    if (driver->loop_iterations) {
        profile->limits[LIMIT_LOOP_ITERATIONS] = driver->loop_iterations;
    }
    if (driver->local_bytes) {
        profile->limits[LIMIT_LOCAL_BYTES] = driver->local_bytes;
    }
    if (driver->fuses_dot) {
        profile->limits[LIMIT_FUSED_DOT] = 1;
    }
    if (driver->nesting) {
        profile->limits[LIMIT_NESTING] = driver->nesting;
    }
}

void known_drivers_apply(Profile *profile) {
    for (size_t index = 0; index < COUNT_OF(known_drivers); index++) {
        const struct KnownDriver *driver = &known_drivers[index];
        if (contains(profile->identity[IDENTITY_VENDOR], driver->vendor) &&
            contains(profile->identity[IDENTITY_RENDERER], driver->renderer) &&
            is_of_release(profile->identity[IDENTITY_VERSION], driver)) {
            apply(profile, driver);
        }
    }
}

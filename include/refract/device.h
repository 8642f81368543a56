/* A GL context as the plugin sees it: compiling, the queue, and binding. */
#ifndef REFRACT_DEVICE_H
#define REFRACT_DEVICE_H

#include "translation.h"

typedef void(REFRACT_CALL *refract_gl_function)(void);

enum refract_device_flag {
    /* A saved profile is passed over if the driver has been changed or updated since. */
    REFRACT_DEVICE_PROFILE_IF_SAME_DRIVER = 1 << 0,
    /* Since 1.1. A pipeline can be bound before it has compiled: an interpreter runs its stages
     * meanwhile. Graphics pipelines are separable where they can be. */
    REFRACT_DEVICE_DRAW_AT_ONCE = 1 << 1
};

typedef struct refract_device_info {
    uint32_t size;
    uint32_t flags;
    void *user;
    /* Called only during device_create. It must find GL 1.1's functions too. */
    refract_gl_function(REFRACT_CALL *get_proc_address)(void *user, const char *name);
    /* Optional: a saved profile, in place of asking the driver and probing it. If it is this
     * driver's, the settings that it lacks come from the driver, and the bugs that it has as
     * unknown are forced where the plugin knows of them. */
    refract_profile profile;
    refract_cache cache; /* since 1.1, optional: keeps the interpreter's binaries */
} refract_device_info;

enum refract_teardown {
    REFRACT_CONTEXT_CURRENT = 0, /* GL objects are deleted */
    REFRACT_CONTEXT_LOST = 1     /* no GL call is made */
};

/* How a pipeline is to be compiled; none of it changes the result. */
typedef struct refract_submit_info {
    uint32_t size;
    int32_t priority;    /* the highest goes first */
    refract_cache cache; /* optional: where binaries are looked for, and the entry is stored */
    /* The entry's name in the cache, and what the host keeps with it. An entry with no key is
     * named by its contents, and serves only warm-ups. */
    refract_bytes key;
    refract_bytes user_data;
    uint64_t version;
    /* Since 1.1, for tests and comparisons on a device that draws at once: a bit for each stage
     * that is only ever interpreted. The pipeline fails as UNSUPPORTED if the interpreter declines.
     */
    uint32_t interpreted_stages;
    uint32_t reserved;
} refract_submit_info;

enum refract_worker_flag {
    /* The thread has a context of its own current, which shares objects with the device's. Without
     * one a worker translates, and reads and writes caches. */
    REFRACT_WORKER_CONTEXT = 1 << 0
};

enum refract_warmup_flag {
    REFRACT_WARMUP_ANY_VERSION = 1 << 0,
    /* Only fills the cache with binaries. Otherwise the warm-up keeps each program until it is
     * destroyed, and an equal request takes that program over. */
    REFRACT_WARMUP_BINARIES_ONLY = 1 << 1
};

typedef struct refract_warmup_info {
    uint32_t size;
    uint32_t flags;
    refract_cache cache;
    uint64_t version; /* entries of another are skipped */
    int32_t priority;
    uint32_t reserved;
} refract_warmup_info;

/* Counts of entries. A warm-up is over when ready, failed and skipped add up to the total. */
typedef struct refract_progress {
    uint32_t size;
    uint32_t total;
    uint32_t ready;
    uint32_t failed;      /* this driver cannot run them; each is named in a warning */
    uint32_t skipped;     /* damaged, of another version, or cancelled */
    uint32_t from_binary; /* of those that are ready */
} refract_progress;

/* The GL names of a pipeline that is ready. They belong to it. */
typedef struct refract_programs {
    uint32_t size;
    uint32_t program;          /* linked: for glUseProgram; else 0 */
    uint32_t program_pipeline; /* separable: for glBindProgramPipeline; else 0 */
    uint32_t stage_programs[REFRACT_STAGE_COUNT];
    uint32_t from_binary; /* the cache spared the driver's compiler */
} refract_programs;

enum refract_tier {
    REFRACT_TIER_NONE = 0,        /* binding gives PENDING */
    REFRACT_TIER_INTERPRETED = 1, /* at least one stage is */
    REFRACT_TIER_COMPILED = 2
};

/* Since 1.1: how a pipeline would draw now. */
typedef struct refract_tier_info {
    uint32_t size;
    uint32_t tier;
    uint32_t interpreted_stages; /* a bit for each */
    /* The most steps that the interpreter takes for a vertex and for a fragment; 0 for a stage that
     * is compiled. A step costs about as much as 50 compiled operations. */
    uint32_t vertex_steps;
    uint32_t fragment_steps;
    uint32_t reserved;
    /* With NONE, the name of what the interpreter lacks. It is empty if the interpreter is only not
     * ready yet, and lasts until the next call that takes the pipeline. */
    const char *declined;
} refract_tier_info;

/* What is bound to one resource. Never grows. An object of 0, or a range that is empty, leaves the
 * slot reading zeros. */
typedef struct refract_binding {
    uint32_t object; /* a buffer or a texture; an image is level 0 and all layers of a texture */
    uint32_t sampler;
    uint64_t offset; /* a buffer's range */
    uint64_t bytes;  /* 0 reaches to the buffer's end, at the cost of asking GL for its size */
} refract_binding;

/* What shaders may ask about a draw. */
typedef struct refract_draw_values {
    uint32_t size;
    float y_direction;            /* 0 is 1 */
    float resolution_down_factor; /* 0 is 1 */
    float render_area[4];
    /* Read only where the driver lacks GL_ARB_shader_draw_parameters. */
    int32_t base_vertex;
    uint32_t base_instance;
    uint32_t draw_id;
    /* By stage, a bit for each slot. */
    uint64_t scaled_textures[REFRACT_STAGE_COUNT];
    uint64_t scaled_images[REFRACT_STAGE_COUNT];
    uint64_t unbound_textures[REFRACT_STAGE_COUNT]; /* `bind` works these out itself */
    /* Since 1.1: the size of the draw, which decides whether it is safe to interpret. Count every
     * instance, and all overdraw. */
    uint32_t vertex_count;   /* 0 is 2^20 */
    uint32_t fragment_count; /* 0 is the area of the current viewport */
} refract_draw_values;

#endif

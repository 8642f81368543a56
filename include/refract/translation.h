/* From modules to source code and reflection. None of this needs a GL context. */
#ifndef REFRACT_TRANSLATION_H
#define REFRACT_TRANSLATION_H

#include "ir.h"

/* A profile is a list of named settings that describes a driver; `refract info` lists them. */
enum refract_setting_kind {
    REFRACT_SETTING_TEXT = 0,      /* who the driver is */
    REFRACT_SETTING_EXTENSION = 1, /* 0 or 1 */
    REFRACT_SETTING_NUMBER = 2,    /* a limit or a size */
    REFRACT_SETTING_FAULT = 3      /* a driver bug: a refract_fault_state */
};

/* The workaround is applied for PRESENT and FORCED; for UNKNOWN, where it is harmless everywhere.
 */
enum refract_fault_state {
    REFRACT_FAULT_UNKNOWN = 0, /* not probed */
    REFRACT_FAULT_ABSENT = 1,
    REFRACT_FAULT_PRESENT = 2,
    REFRACT_FAULT_INCONCLUSIVE = 3,
    REFRACT_FAULT_FORCED = 4 /* by the host, or by the table of driver versions */
};

enum refract_setting_flag {
    REFRACT_SETTING_PREVENTS_HANG = 1 << 0 /* without the workaround, the GPU may hang */
};

typedef struct refract_setting {
    uint32_t size;
    uint32_t kind;
    const char *name;
    const char *summary;
    const char *text; /* the value as profile_set takes it; valid until the profile changes */
    uint32_t value;
    uint32_t active; /* the extension is used, or the workaround applied */
    uint32_t flags;  /* since 1.1 */
    uint32_t reserved;
} refract_setting;

enum refract_backend {
    REFRACT_BACKEND_AUTO = 0,
    REFRACT_BACKEND_GLSL = 1,
    REFRACT_BACKEND_SPIRV = 2
};

enum refract_accuracy { REFRACT_ACCURACY_FAST = 0, REFRACT_ACCURACY_EXACT = 1 };

enum refract_pipeline_flag {
    REFRACT_PIPELINE_UNOPTIMISED = 1 << 0,
    REFRACT_PIPELINE_SEPARABLE = 1 << 1,      /* a program for each stage */
    REFRACT_PIPELINE_ALLOW_DEGRADED = 1 << 2, /* approximate and warn rather than refuse */
    REFRACT_PIPELINE_ANNOTATE = 1 << 3,       /* indent and cite IR lines; name things in SPIR-V */
    REFRACT_PIPELINE_CONVERT_DEPTH = 1 << 4,
    /* For reading the code of stages whose neighbours are not at hand: a missing one is taken to
     * write all that is read, and to read all that is written. */
    REFRACT_PIPELINE_PARTIAL = 1 << 5,
    /* Since 1.1: as if the fragment module declared REFRACT_DECLARE_DUAL_SOURCE. */
    REFRACT_PIPELINE_DUAL_SOURCE = 1 << 6
};

enum refract_compare {
    REFRACT_COMPARE_ALWAYS = 0,
    REFRACT_COMPARE_NEVER = 1,
    REFRACT_COMPARE_LESS = 2,
    REFRACT_COMPARE_EQUAL = 3,
    REFRACT_COMPARE_LEQUAL = 4,
    REFRACT_COMPARE_GREATER = 5,
    REFRACT_COMPARE_NOTEQUAL = 6,
    REFRACT_COMPARE_GEQUAL = 7
};

/* What a draw's mode assembles: a strip, a loop or a fan counts as its lines or triangles. */
enum refract_primitive {
    REFRACT_PRIMITIVE_UNKNOWN = 0, /* also patches */
    REFRACT_PRIMITIVE_POINTS = 1,
    REFRACT_PRIMITIVE_LINES = 2,
    REFRACT_PRIMITIVE_LINES_ADJACENCY = 3,
    REFRACT_PRIMITIVE_TRIANGLES = 4,
    REFRACT_PRIMITIVE_TRIANGLES_ADJACENCY = 5
};

enum refract_resource_kind {
    REFRACT_RESOURCE_CBUF = 0,
    REFRACT_RESOURCE_STORAGE = 1,
    REFRACT_RESOURCE_TEXTURE = 2,
    REFRACT_RESOURCE_IMAGE = 3,
    /* The plugin's own, which bind_private binds. */
    REFRACT_RESOURCE_DRAW_VALUES = 4,
    REFRACT_RESOURCE_LOCK = 5,
    REFRACT_RESOURCE_SPILL = 6, /* since 1.1 */
    /* Since 1.1: a second unit for the texture or image of that stage and slot. */
    REFRACT_RESOURCE_RAW_VIEW = 7,
    REFRACT_RESOURCE_BYTECODE = 8, /* since 1.1: what the interpreter runs for that stage */
    /* Since 1.1: the colour target `slot` as an image, in place of framebuffer fetch. As after any
     * write to an image, the host needs a glMemoryBarrier after the draw. */
    REFRACT_RESOURCE_TARGET = 9
};

/* GL's four sets of binding points. */
enum refract_binding_space {
    REFRACT_SPACE_UNIFORM = 0,
    REFRACT_SPACE_STORAGE = 1,
    REFRACT_SPACE_TEXTURE = 2,
    REFRACT_SPACE_IMAGE = 3
};

/* Values of `loop_limit`, since 1.1. */
#define REFRACT_DEFAULT_LOOP_LIMIT 0x100000U
#define REFRACT_NO_LOOP_LIMIT 0xffffffffU

enum refract_override_flag { REFRACT_OVERRIDE_BINDING = 1 << 0 };

/* What the host decides about one declared resource. */
typedef struct refract_override {
    uint32_t size;
    uint32_t stage;
    uint32_t kind;
    uint32_t slot; /* an array's first; its elements take consecutive bindings */
    uint32_t flags;
    uint32_t binding; /* with REFRACT_OVERRIDE_BINDING */
    uint32_t number;  /* a texture's refract_number */
    uint32_t format;  /* since 1.1: GL's format for an image that the module declares without */
} refract_override;

typedef struct refract_pipeline_info {
    uint32_t size;
    uint32_t flags;
    refract_module modules[REFRACT_STAGE_COUNT]; /* by stage: compute alone, or graphics stages */
    uint32_t backend;
    uint32_t accuracy;
    uint32_t loop_limit; /* 0 is REFRACT_DEFAULT_LOOP_LIMIT */
    uint32_t alpha_test; /* a refract_compare of colour 0's alpha with the reference */
    float alpha_reference;
    float point_size;                            /* 0 leaves it to the shader */
    uint32_t disabled_inputs;                    /* a bit for each generic vertex input */
    uint8_t input_numbers[REFRACT_MAX_GENERICS]; /* refract_number, in place of the module's */
    uint8_t color_numbers[REFRACT_MAX_COLORS];
    /* Binding points set aside for the plugin's own buffers, and for constant buffers that the
     * driver has no uniform block for. With a count of 0 it takes the first that are free. */
    uint32_t reserved_uniform_first;
    uint32_t reserved_uniform_count;
    uint32_t reserved_storage_first;
    uint32_t reserved_storage_count;
    /* Resources with no assigned binding take the lowest free ones, in the reflection's order. A
     * stage that a device's pipelines share takes them from a range of its own. */
    uint32_t override_count;
    uint32_t override_stride;
    uint32_t reserved;
    const refract_override *overrides;
    /* Since 1.1: the draw's state. Pipelines share a program where their shaders ignore it. */
    uint32_t primitive;               /* a refract_primitive; Layer and ViewportIndex may need it */
    uint32_t disabled_clip_distances; /* a bit for each; some drivers ignore glDisable */
} refract_pipeline_info;

enum refract_resource_flag {
    REFRACT_RESOURCE_USED = 1 << 0, /* without it the host need not bind anything */
    REFRACT_RESOURCE_WRITTEN = 1 << 1,
    REFRACT_RESOURCE_SHADOW = 1 << 2,
    REFRACT_RESOURCE_MULTISAMPLE = 1 << 3,
    /* The rest are since 1.1. These say what the shader does with a texture. */
    REFRACT_RESOURCE_SAMPLED = 1 << 4,
    REFRACT_RESOURCE_FETCHED = 1 << 5,
    REFRACT_RESOURCE_MEASURED = 1 << 6, /* it asks for the size */
    REFRACT_RESOURCE_LEVELS = 1 << 7,   /* it counts levels, or fetches or measures one past 0 */
    REFRACT_RESOURCE_DESCRIBED = 1 << 8 /* bind_private looks at what is bound to it */
};

/* One slot; each element of an array has its own. */
typedef struct refract_resource {
    uint32_t size;
    uint32_t kind;
    uint64_t tag;
    uint32_t stage; /* REFRACT_NONE for the plugin's own buffers */
    uint32_t slot;
    uint32_t element; /* its index in its array */
    uint32_t space;   /* STORAGE for a block past the driver's count of uniform blocks */
    uint32_t binding;
    uint32_t flags;
    uint32_t used_bytes; /* of a cbuf: the end of the last byte that may be read */
    uint32_t target;
    uint32_t format; /* to bind an image in; 0 for its texture's own */
    uint32_t number;
} refract_resource;

enum refract_reflection_flag {
    REFRACT_REFLECTION_DEGRADED = 1 << 0, /* something is approximated */
    REFRACT_REFLECTION_SEPARABLE = 1 << 1,
    REFRACT_REFLECTION_ORDERS_BY_FETCH = 1 << 2 /* since 1.1: in place of an interlock */
};

typedef struct refract_reflection {
    uint32_t size;
    uint32_t flags;
    uint32_t backend;        /* GLSL or SPIRV */
    uint32_t stages;         /* a bit for each */
    uint32_t vertex_inputs;  /* a bit for each generic that is read; its index is its location */
    uint32_t color_outputs;  /* a bit for each colour target that is written */
    uint32_t clip_distances; /* a bit for each that is written */
    uint32_t xfb_buffers;    /* a bit for each that is captured to */
    /* The declared resources by stage, kind and slot; then the plugin's own. They belong to the
     * translation or the pipeline. */
    uint32_t resource_count;
    uint32_t private_count;
    uint32_t resource_stride;
    uint32_t reserved;
    const refract_resource *resources;
} refract_reflection;

#endif

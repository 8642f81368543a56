/* What every part of the ABI shares: statuses, handles, diagnostics and the instance.
 *
 * Rules for all structs:
 * - One that starts with `size` may grow. Set `size` to its sizeof, for outputs too; the plugin
 *   reads and writes no more than that. An array of them comes with a stride in bytes.
 * - Zero means default. A non-zero field that the plugin does not know is refused.
 * - Inputs are copied before the call returns.
 */
#ifndef REFRACT_BASE_H
#define REFRACT_BASE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32)
#define REFRACT_CALL __cdecl
#else
#define REFRACT_CALL
#endif

typedef int32_t refract_status;
enum refract_status_code {
    REFRACT_OK = 0,
    REFRACT_ERROR_ARGUMENT = 1,    /* a null pointer, a bad size, an unknown field or value */
    REFRACT_ERROR_HANDLE = 2,      /* stale, of another kind, or of another instance */
    REFRACT_ERROR_MEMORY = 3,      /* the allocator returned null */
    REFRACT_ERROR_SYNTAX = 4,      /* text that does not parse */
    REFRACT_ERROR_INVALID = 5,     /* IR or a pipeline that breaks a rule */
    REFRACT_ERROR_LIMIT = 6,       /* past one of Refract's own limits */
    REFRACT_ERROR_UNSUPPORTED = 7, /* the driver lacks a feature, or has too low a limit */
    REFRACT_ERROR_DRIVER = 8,      /* the driver refused what it was given */
    REFRACT_ERROR_CONTEXT_LOST = 9,
    REFRACT_ERROR_FILE = 10,
    REFRACT_ERROR_NOT_FOUND = 11, /* an answer rather than an error: nothing is logged */
    REFRACT_ERROR_CANCELLED = 12,
    REFRACT_PENDING = 13,       /* not finished yet: nothing is logged */
    REFRACT_ERROR_INTERNAL = 14 /* since 1.1: validation has found a bug of Refract's */
};

enum refract_stage {
    REFRACT_STAGE_VERTEX = 0,
    REFRACT_STAGE_TESS_CONTROL = 1,
    REFRACT_STAGE_TESS_EVAL = 2,
    REFRACT_STAGE_GEOMETRY = 3,
    REFRACT_STAGE_FRAGMENT = 4,
    REFRACT_STAGE_COMPUTE = 5
};
#define REFRACT_STAGE_COUNT 6
/* In place of a stage or an index that does not apply. */
#define REFRACT_NONE 0xffffffffU

/* Owns every handle. Instances share nothing with each other. */
typedef struct refract_instance refract_instance;

/* Handles. An id of 0 is none. A destroyed handle stays recognisably stale, but it must not be
 * destroyed while another thread is inside a call that takes it. */
#define REFRACT_HANDLE(name) \
    typedef struct name {    \
        uint64_t id;         \
    } name
REFRACT_HANDLE(refract_blob);
REFRACT_HANDLE(refract_builder);
REFRACT_HANDLE(refract_module);
REFRACT_HANDLE(refract_profile);
REFRACT_HANDLE(refract_translation);
REFRACT_HANDLE(refract_device);
REFRACT_HANDLE(refract_pipeline);
REFRACT_HANDLE(refract_worker); /* a thread that the host lends to a device's queue */
REFRACT_HANDLE(refract_cache);
REFRACT_HANDLE(refract_warmup); /* the compiling of all of a cache's entries */
#undef REFRACT_HANDLE

/* Bytes that belong to the handle they came from. Text is followed by a 0 that `count` omits. */
typedef struct refract_bytes {
    const void *data;
    uint64_t count;
} refract_bytes;

enum refract_severity { REFRACT_SEVERITY_ERROR = 0, REFRACT_SEVERITY_WARNING = 1 };

/* Valid only during the log callback. Strings are UTF-8, and empty rather than null. */
typedef struct refract_diagnostic {
    uint32_t size;
    uint32_t severity;
    refract_status code;
    uint32_t stage;       /* or REFRACT_NONE */
    uint32_t instruction; /* index in the module, or REFRACT_NONE */
    uint32_t line;        /* in `name`, or 0 */
    const char *name;     /* of the module or the file */
    const char *message;
    const char *feature;    /* with UNSUPPORTED: the extension or the limit that is missing */
    const char *driver_log; /* with DRIVER */
    const char *source;     /* with DRIVER: the GLSL that it refused */
    /* Since 1.1, with an instruction. */
    uint64_t id; /* that the builder was given for it; else 0 */
    /* The IR around it, in whole lines, its own marked with '>'. Values are named by those ids. */
    const char *excerpt;
} refract_diagnostic;

enum refract_instance_flag {
    /* Since 1.1. Checks the compiler's own code after every pass, which is slow. */
    REFRACT_INSTANCE_VALIDATE = 1 << 0
};

/* Callbacks run on whichever thread is inside the plugin, and must not call back into it. */
typedef struct refract_instance_info {
    uint32_t size;
    uint32_t flags;
    void *user;
    /* Both or neither; the default is malloc, whose alignment they must match. */
    void *(REFRACT_CALL *allocate)(void *user, size_t bytes);
    void(REFRACT_CALL *release)(void *user, void *memory, size_t bytes);
    /* Hears why a call failed, before that call returns, and hears warnings. */
    void(REFRACT_CALL *log)(void *user, const refract_diagnostic *diagnostic);
} refract_instance_info;

#endif

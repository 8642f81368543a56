/* Checks on what hosts pass in, by the rules at the top of <refract/base.h>. The macros expect an
 * entry point's `instance`, and return from it on an error. */
#ifndef REFRACT_API_ARGUMENTS_H
#define REFRACT_API_ARGUMENTS_H

#include "base/text.h"
#include "base/try.h"

#include <stdalign.h>

typedef struct StructLayout {
    const char *name;
    uint32_t bytes;
    uint32_t alignment;
} StructLayout;

#define LAYOUT_OF(Type) ((StructLayout){#Type, sizeof(Type), alignof(Type)})

/* `instance` may be null: then an error is not logged. */
refract_status argument_error(const refract_instance *instance, const char *format, ...)
    PRINTF_LIKE(2, 3);
refract_status struct_check(const refract_instance *instance, StructLayout layout,
                            const void *theirs);
/* Fills all of `ours`, with zeros for what `theirs` is too old to have. */
refract_status struct_read(const refract_instance *instance, StructLayout layout, void *ours,
                           const void *theirs);
/* Fills as much of `theirs` as its size says, and leaves that size. */
refract_status struct_write(const refract_instance *instance, StructLayout layout, void *theirs,
                            const void *ours);

static inline Slice slice_of_bytes(refract_bytes bytes) {
    const char *begin = bytes.count ? bytes.data : "";
    return (Slice){begin, begin + bytes.count};
}

#define REQUIRE(condition, ...)                    \
    do {                                           \
        if (!instance || !(condition)) {           \
            argument_error(instance, __VA_ARGS__); \
            return REFRACT_ERROR_ARGUMENT;         \
        }                                          \
    } while (0)
#define REQUIRE_POINTER(pointer) REQUIRE(pointer, "'%s' is null", #pointer)
#define REQUIRE_BYTES(bytes) REQUIRE((bytes).data || !(bytes).count, "%s.data is null", #bytes)
#define REQUIRE_FLAGS(flags, known) \
    REQUIRE(!((flags) & ~(uint32_t)(known)), "%s has unknown bits: 0x%x", #flags, flags)
/* A handle that is to be returned stays none if the call fails. */
#define OUTPUT_HANDLE(handle)    \
    do {                         \
        REQUIRE_POINTER(handle); \
        (handle)->id = 0;        \
    } while (0)

/* These declare `Type ours`. */
#define READ_STRUCT(Type, ours, theirs) \
    Type ours;                          \
    TRY(struct_read(instance, LAYOUT_OF(Type), &(ours), theirs))
#define READ_OPTIONAL_STRUCT(Type, ours, theirs) \
    Type ours = {0};                             \
    TRY((theirs) ? struct_read(instance, LAYOUT_OF(Type), &(ours), theirs) : REFRACT_OK)
#define WRITE_STRUCT(Type, theirs, ours) struct_write(instance, LAYOUT_OF(Type), theirs, &(ours))

#endif

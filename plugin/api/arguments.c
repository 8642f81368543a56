#include "api/arguments.h"

#include "api/instance.h"

/* Past this, a size is more likely to be uninitialised than from a later release. */
enum { MAX_STRUCT_BYTES = 4096 };

refract_status argument_error(const refract_instance *instance, const char *format, ...) {
    if (instance) {
        va_list arguments;
        va_start(arguments, format);
        host_log(&instance->host, diagnostic_at(NOWHERE, REFRACT_ERROR_ARGUMENT), format,
                 arguments);
        va_end(arguments);
    }
    return REFRACT_ERROR_ARGUMENT;
}

static uint32_t size_of(const void *sized) {
    uint32_t size;
    memcpy(&size, sized, sizeof size);
    return size;
}

refract_status struct_check(const refract_instance *instance, StructLayout layout,
                            const void *theirs) {
    if (!theirs) {
        return argument_error(instance, "the %s is null", layout.name);
    }
    const uint32_t size = size_of(theirs);
    /* An unaligned size could end in the middle of a pointer. */
    if (size == 0 || size > MAX_STRUCT_BYTES || (size & (layout.alignment - 1))) {
        return argument_error(instance, "%s.size is %u: set it to the struct's sizeof", layout.name,
                              size);
    }
    return REFRACT_OK;
}

refract_status struct_read(const refract_instance *instance, StructLayout layout, void *ours,
                           const void *theirs) {
    memset(ours, 0, layout.bytes);
    TRY(struct_check(instance, layout, theirs));
    const uint32_t size = size_of(theirs);
    for (uint32_t offset = layout.bytes; offset < size; offset++) {
        if (((const uint8_t *)theirs)[offset]) {
            return argument_error(instance, "%s has a field at byte %u that this release lacks",
                                  layout.name, offset);
        }
    }
    memcpy(ours, theirs, size < layout.bytes ? size : layout.bytes);
    memcpy(ours, &layout.bytes, sizeof layout.bytes);
    return REFRACT_OK;
}

refract_status struct_write(const refract_instance *instance, StructLayout layout, void *theirs,
                            const void *ours) {
    TRY(struct_check(instance, layout, theirs));
    const uint32_t size = size_of(theirs);
    memset(theirs, 0, size);
    memcpy(theirs, ours, size < layout.bytes ? size : layout.bytes);
    memcpy(theirs, &size, sizeof size);
    return REFRACT_OK;
}

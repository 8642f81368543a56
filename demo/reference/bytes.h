/* Memory that remembers which of its bits are open. */
#ifndef REFRACT_REFERENCE_BYTES_H
#define REFRACT_REFERENCE_BYTES_H

#include "common/memory.h"
#include "reference/value.h"

#include <stdlib.h>
#include <string.h>

/* All zeros is none, such as an unbound slot. */
typedef struct Bytes {
    uint8_t *bits, *open;
    size_t count;
} Bytes;

static inline Bytes bytes_create(size_t count) {
    return (Bytes){ALLOCATE(uint8_t, count), ALLOCATE(uint8_t, count), count};
}

static inline void bytes_free(Bytes bytes) {
    free(bytes.bits);
    free(bytes.open);
}

/* None unless all of it is inside. */
static inline Bytes bytes_part(Bytes whole, uint64_t offset, uint64_t count) {
    if (!count || offset > whole.count || count > whole.count - offset) {
        return (Bytes){0};
    }
    return (Bytes){whole.bits + offset, whole.open + offset, count};
}

/* Up to 8 bytes, lowest first. None reads as 0, and ignores a write. */
static inline ScalarValue bytes_read(Bytes bytes) {
    ScalarValue component = {0};
    for (size_t i = 0; i < bytes.count; i++) {
        component.bits |= (uint64_t)bytes.bits[i] << 8 * i;
        component.open |= (uint64_t)bytes.open[i] << 8 * i;
    }
    return component;
}

static inline void bytes_write(Bytes bytes, ScalarValue component) {
    for (size_t i = 0; i < bytes.count; i++) {
        bytes.bits[i] = (uint8_t)(component.bits >> 8 * i);
        bytes.open[i] = (uint8_t)(component.open >> 8 * i);
    }
}

#endif

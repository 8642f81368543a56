/* What a cbuf, memory or atomic opcode touches. Its name says so, and its types how much. */
#ifndef REFRACT_REFERENCE_ACCESS_H
#define REFRACT_REFERENCE_ACCESS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum MemorySpace {
    SPACE_CBUF,
    SPACE_GLOBAL,
    SPACE_STORAGE,
    SPACE_SHARED,
    SPACE_LOCAL
} MemorySpace;

typedef struct MemoryAccess {
    MemorySpace space;
    uint32_t bytes;
    bool is_signed; /* a narrow load that extends the sign */
} MemoryAccess;

MemoryAccess access_of(uint32_t opcode);

#endif

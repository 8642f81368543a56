/* What an opcode of the memory, atomic or image family does, and to which memory. */
#ifndef REFRACT_LOWER_ACCESS_H
#define REFRACT_LOWER_ACCESS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum Region {
    REGION_NONE,
    REGION_LOCAL,
    REGION_SHARED,
    REGION_STORAGE, /* by slot and offset */
    REGION_GLOBAL,  /* the same buffers, by the guest's address */
    REGION_IMAGE,
} Region;

typedef enum Action {
    ACTION_LOAD,
    ACTION_LOAD_SIGNED,
    ACTION_WRITE,
    /* The rest are atomic. */
    ACTION_ADD,
    ACTION_AND,
    ACTION_OR,
    ACTION_XOR,
    ACTION_EXCHANGE,
    ACTION_SIGNED_MINIMUM,
    ACTION_SIGNED_MAXIMUM,
    ACTION_UNSIGNED_MINIMUM,
    ACTION_UNSIGNED_MAXIMUM,
    ACTION_COMPARE_EXCHANGE,
    ACTION_INCREMENT,
    ACTION_DECREMENT,
    ACTION_ADD_FLOAT,
    ACTION_ADD_HALVES,
    ACTION_MINIMUM_HALVES,
    ACTION_MAXIMUM_HALVES,
    ACTION_COUNT
} Action;

typedef struct Access {
    uint8_t region;
    uint8_t action;
    uint8_t bytes;
} Access;

/* Any other opcode has REGION_NONE. */
Access access_of(uint32_t opcode);

static inline bool access_writes(Access access) {
    return access.action >= ACTION_WRITE;
}

static inline bool access_is_atomic(Access access) {
    return access.action > ACTION_WRITE;
}

static inline uint32_t access_words(Access access) {
    return (access.bytes + 3U) / 4;
}

#endif

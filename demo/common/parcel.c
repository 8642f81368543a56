#include "common/parcel.h"

#include <stdlib.h>
#include <string.h>

typedef struct Block {
    uintptr_t original;
    size_t bytes;
    char *copy;
} Block;

struct Parcel {
    Message *message;
    bool unpacks;
    ARRAY(Block) blocks; /* all but the strings, which are many and hold no pointers */
};

static char *pointer_at(const void *address) {
    char *pointer = NULL;
    memcpy(&pointer, address, sizeof pointer);
    return pointer;
}

static void repoint(const Parcel *parcel, const void *address, const char *copy) {
    if (parcel->unpacks) {
        memcpy((void *)address, &copy, sizeof copy);
    }
}

void carry_bytes(Parcel *parcel, const void *pointer, size_t bytes) {
    Block block = {(uintptr_t)pointer_at(pointer), bytes, pointer_at(pointer)};
    if (!block.original) {
        return;
    }
    for (uint32_t index = 0; index < parcel->blocks.count; index++) {
        const Block *known = &parcel->blocks.items[index];
        if (block.original - known->original < known->bytes) {
            repoint(parcel, pointer, known->copy + (block.original - known->original));
            return;
        }
    }
    if (parcel->unpacks) {
        message_take(parcel->message, &block.bytes, sizeof block.bytes);
        block.copy = ALLOCATE(char, block.bytes);
        message_take(parcel->message, block.copy, block.bytes);
    } else {
        message_put(parcel->message, &block.bytes, sizeof block.bytes);
        message_put(parcel->message, block.copy, block.bytes);
    }
    repoint(parcel, pointer, block.copy);
    ARRAY_APPEND(parcel->blocks) = block;
}

void carry_text(Parcel *parcel, const void *pointer) {
    if (parcel->unpacks) {
        repoint(parcel, pointer, message_take_text(parcel->message));
    } else {
        message_put_text(parcel->message, pointer_at(pointer));
    }
}

void carry_strings(Parcel *parcel, const Strings *strings) {
    carry_bytes(parcel, &strings->items, strings->capacity * sizeof *strings->items);
    for (uint32_t index = 0; index < strings->count; index++) {
        carry_text(parcel, &strings->items[index]);
    }
}

static void *carry_all(Parcel parcel, void *object, size_t bytes, Carrier *carry) {
    carry_bytes(&parcel, &object, bytes);
    if (carry) {
        carry(&parcel, object);
    }
    free(parcel.blocks.items);
    return object;
}

void parcel_pack(Message *message, void *object, size_t bytes, Carrier *carry) {
    message_put(message, &object, sizeof object);
    carry_all((Parcel){.message = message}, object, bytes, carry);
}

void *parcel_unpack(Message *message, Carrier *carry) {
    void *original = NULL;
    message_take(message, &original, sizeof original);
    return carry_all((Parcel){.message = message, .unpacks = true}, original, 0, carry);
}

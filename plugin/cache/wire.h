/* Numbers and strings as cache files hold them: little-endian, whatever the machine. */
#ifndef REFRACT_CACHE_WIRE_H
#define REFRACT_CACHE_WIRE_H

#include "base/text.h"
#include "cache/digest.h"

static inline void wire_put(Text *text, uint64_t number, size_t bytes) {
    for (size_t index = 0; index < bytes; index++) {
        text_add_char(text, (char)(number >> 8 * index & 0xff));
    }
}

static inline void wire_put_string(Text *text, Slice string) {
    wire_put(text, slice_length(string), 4);
    if (!slice_is_empty(string)) {
        text_add_bytes(text, string.begin, slice_length(string));
    }
}

static inline void wire_put_digest(Text *text, Digest digest) {
    text_add_bytes(text, (const char *)&digest, sizeof digest);
}

/* Reading past the end gives zeros and empty strings, and is remembered. */
typedef struct Reader {
    Slice left;
    bool overran;
} Reader;

static inline Slice wire_take(Reader *reader, uint64_t bytes) {
    if (bytes > slice_length(reader->left)) {
        reader->overran = true;
        bytes = 0;
    }
    const Slice taken = {reader->left.begin, reader->left.begin + bytes};
    reader->left.begin = taken.end;
    return taken;
}

static inline void wire_get_bytes(Reader *reader, void *bytes, size_t count) {
    const Slice taken = wire_take(reader, count);
    memset(bytes, 0, count);
    memcpy(bytes, taken.begin, slice_length(taken));
}

static inline uint64_t wire_get(Reader *reader, size_t bytes) {
    uint64_t number = 0;
    for (Slice taken = wire_take(reader, bytes); !slice_is_empty(taken);) {
        number = number << 8 | (uint8_t) * --taken.end;
    }
    return number;
}

static inline uint32_t wire_get_word(Reader *reader) {
    return (uint32_t)wire_get(reader, 4);
}

static inline Slice wire_get_string(Reader *reader) {
    return wire_take(reader, wire_get(reader, 4));
}

static inline bool wire_ended_well(const Reader *reader) {
    return !reader->overran && slice_is_empty(reader->left);
}

static inline Slice text_slice(const Text *text) {
    return (Slice){text->bytes, text->bytes + text->count};
}

#endif

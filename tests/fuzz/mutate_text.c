/* Mutates text by lines and words, so that far more inputs get past the parser. */
#include "fuzz/random.h"
#include "target.h"

#include <refract/ir.h>
#include <stdbool.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t bytes, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t bytes, size_t room, unsigned seed);

typedef struct Buffer {
    char *text;
    size_t bytes, room;
} Buffer;

typedef struct Span {
    size_t begin, end;
} Span;

static const char *const opcodes[] = {
#define REFRACT_OPCODE(number, name, ...) #name,
#include <refract/opcodes.inc>
#undef REFRACT_OPCODE
};

// clang-format off
static const char *const numbers[] = {
    "0", "1", "2", "3", "4", "7", "8", "17", "31", "32", "33", "63", "64", "255", "1024", "65532",
    "65536", "-1", "-8", "0x7fffffff", "0x80000000", "4294967295", "18446744073709551615", "0.0",
    "-0.0", "1e-45", "1e39", "inf", "nan:0x7fc00001", "true", "_",
};
// clang-format on

static Span span_around(const Buffer *buffer, size_t at, const char *separators) {
    Span span = {at, at};
    while (span.begin && !strchr(separators, buffer->text[span.begin - 1])) {
        span.begin--;
    }
    while (span.end < buffer->bytes && !strchr(separators, buffer->text[span.end])) {
        span.end++;
    }
    return span;
}

static Span any_word(const Buffer *buffer, Random *random) {
    return span_around(buffer, random_below(random, (uint32_t)buffer->bytes), " \n,[]=:{}");
}

static Span any_line(const Buffer *buffer, Random *random) {
    Span line = span_around(buffer, random_below(random, (uint32_t)buffer->bytes), "\n");
    line.end += line.end < buffer->bytes;
    return line;
}

/* `with` may lie in the buffer. */
static void replace(Buffer *buffer, Span old, const char *with, size_t bytes) {
    char copy[256];
    const size_t total = buffer->bytes - (old.end - old.begin) + bytes;
    if (bytes <= sizeof copy && total <= buffer->room) {
        memcpy(copy, with, bytes);
        memmove(buffer->text + old.begin + bytes, buffer->text + old.end, buffer->bytes - old.end);
        memcpy(buffer->text + old.begin, copy, bytes);
        buffer->bytes = total;
    }
}

/* An opcode's neighbours in the table mostly take the same operands. */
static const char *word_like(const Buffer *buffer, Span word, Random *random) {
    const uint32_t count = sizeof opcodes / sizeof *opcodes;
    const size_t length = word.end - word.begin;
    for (uint32_t index = 0; index < count; index++) {
        if (strlen(opcodes[index]) == length &&
            memcmp(opcodes[index], buffer->text + word.begin, length) == 0) {
            return opcodes[(index + count - 8 + random_below(random, 17)) % count];
        }
    }
    return numbers[random_below(random, sizeof numbers / sizeof *numbers)];
}

static void change_word(Buffer *buffer, Random *random) {
    const Span word = any_word(buffer, random);
    for (int attempt = 0; attempt < 4 && word.begin < word.end; attempt++) {
        const Span other = any_word(buffer, random);
        if (other.begin < other.end && other.begin != word.begin &&
            buffer->text[other.begin] == buffer->text[word.begin]) {
            replace(buffer, word, buffer->text + other.begin, other.end - other.begin);
            return;
        }
    }
    const char *like = word_like(buffer, word, random);
    replace(buffer, word, like, strlen(like));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t bytes, size_t room, unsigned seed) {
    Random random = {seed};
    Buffer buffer = {(char *)data, bytes, room};
    const uint32_t choice = random_below(&random, 8);
    if (!bytes || choice < 2) {
        return LLVMFuzzerMutate(data, bytes, room);
    }
    const Span line = any_line(&buffer, &random);
    if (choice == 2) {
        replace(&buffer, line, "", 0);
    } else if (choice == 3) {
        const size_t place = any_line(&buffer, &random).begin;
        replace(&buffer, (Span){place, place}, buffer.text + line.begin, line.end - line.begin);
    } else {
        change_word(&buffer, &random);
    }
    return buffer.bytes;
}

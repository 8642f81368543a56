#include "base/text.h"

#include <stdio.h>

void text_reserve(Text *text, size_t more) {
    if (more >= text->capacity - text->count) {
        const size_t capacity = text->capacity + text->capacity / 2 + more + 64;
        text->bytes = job_resize(text->job, text->bytes, text->capacity, capacity);
        text->capacity = capacity;
    }
}

void text_release(Text *text) {
    job_release(text->job, text->bytes, text->capacity);
    *text = (Text){.job = text->job};
}

void text_add_number(Text *text, uint64_t number) {
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    text_add_bytes(text, digits + first, sizeof digits - first);
}

void text_format(Text *text, const char *format, ...) {
    for (size_t room = 128;;) {
        text_reserve(text, room);
        va_list arguments;
        va_start(arguments, format);
        const size_t length =
            (size_t)vsnprintf(text->bytes + text->count, room + 1, format, arguments);
        va_end(arguments);
        if (length <= room) {
            text->count += length;
            return;
        }
        room = length;
    }
}

bool slice_take_prefix(Slice *slice, const char *prefix) {
    const char *at = slice->begin;
    for (; *prefix; prefix++, at++) {
        if (at == slice->end || lower_case(*at) != lower_case(*prefix)) {
            return false;
        }
    }
    slice->begin = at;
    return true;
}

bool slice_is(Slice slice, const char *word) {
    return slice_take_prefix(&slice, word) && slice_is_empty(slice);
}

Slice slice_trim(Slice slice) {
    while (!slice_is_empty(slice) && is_blank(*slice.begin)) {
        slice.begin++;
    }
    while (!slice_is_empty(slice) && is_blank(slice.end[-1])) {
        slice.end--;
    }
    return slice;
}

Slice slice_take_until(Slice *slice, char separator) {
    const char *found = memchr(slice->begin, separator, slice_length(*slice));
    const Slice taken = {slice->begin, found ? found : slice->end};
    slice->begin = found ? found + 1 : slice->end;
    return taken;
}

Slice slice_take_line(Slice *text) {
    Slice line = {text->begin, text->begin};
    while (line.end < text->end && *line.end != '\n' && *line.end != '\r') {
        line.end++;
    }
    text->begin = line.end;
    slice_take_prefix(text, "\r");
    slice_take_prefix(text, "\n");
    return line;
}

Slice slice_of_file(const char *text, size_t bytes) {
    Slice slice = {text, text + bytes};
    slice_take_prefix(&slice, "\xef\xbb\xbf");
    return slice;
}

/* 0 if the text does not start with a character in its shortest form. */
static size_t character_bytes(Slice text) {
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const uint8_t *bytes = (const uint8_t *)text.begin;
    if (bytes[0] < 0x80) {
        return bytes[0] != 0;
    }
    const size_t count = (size_t)__builtin_clz(~((uint32_t)bytes[0] << 24));
    if (count < 2 || count > 4 || count > slice_length(text)) {
        return 0;
    }
    uint32_t code = bytes[0] & 0x7fU >> count;
    for (size_t index = 1; index < count; index++) {
        if (bytes[index] >> 6 != 2) {
            return 0;
        }
        code = code << 6 | (bytes[index] & 0x3fU);
    }
    const bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code >= least[count] && code <= 0x10ffff && !is_surrogate ? count : 0;
}

size_t slice_utf8_length(Slice slice) {
    Slice rest = slice;
    for (size_t count = 1; count && !slice_is_empty(rest); rest.begin += count) {
        count = character_bytes(rest);
    }
    return (size_t)(rest.begin - slice.begin);
}

static uint32_t digit_value(char character) {
    character = lower_case(character);
    if (character >= '0' && character <= '9') {
        return (uint32_t)(character - '0');
    }
    return character >= 'a' && character <= 'f' ? (uint32_t)(character - 'a' + 10) : UINT32_MAX;
}

bool slice_to_number(Slice slice, uint64_t *number) {
    const uint32_t base = slice_take_prefix(&slice, "0x") ? 16 : 10;
    uint64_t value = 0;
    for (const char *at = slice.begin; at < slice.end; at++) {
        const uint32_t digit = digit_value(*at);
        if (digit >= base || value > (UINT64_MAX - digit) / base) {
            return false;
        }
        value = value * base + digit;
    }
    *number = value;
    return !slice_is_empty(slice);
}

/* Text that grows in a job's arena, and views of text that is being read. */
#ifndef REFRACT_BASE_TEXT_H
#define REFRACT_BASE_TEXT_H

#include "base/job.h"

#include <string.h>

/* Not terminated. `(Text){.job = job}` is an empty one. */
typedef struct Text {
    Job *job;
    char *bytes;
    size_t count, capacity;
} Text;

void text_reserve(Text *text, size_t more);
void text_release(Text *text);

static inline void text_add_bytes(Text *text, const char *bytes, size_t count) {
    if (count >= text->capacity - text->count) {
        text_reserve(text, count);
    }
    memcpy(text->bytes + text->count, bytes, count);
    text->count += count;
}

static inline void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

static inline void text_add_char(Text *text, char character) {
    text_add_bytes(text, &character, 1);
}

void text_add_number(Text *text, uint64_t number);
/* Not for floats, whose spelling would follow the host's locale: see base/real.h. */
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);

typedef struct Slice {
    const char *begin, *end;
} Slice;

/* For "%.*s". Cut short, as it ends up in a message. */
#define SLICE_ARGUMENTS(slice) \
    (int)(slice_length(slice) < 64 ? slice_length(slice) : 64), (slice).begin

static inline Slice slice_of(const char *string) {
    return (Slice){string, string + strlen(string)};
}

static inline size_t slice_length(Slice slice) {
    return (size_t)(slice.end - slice.begin);
}

static inline bool slice_is_empty(Slice slice) {
    return slice.begin == slice.end;
}

/* ASCII only: tolower would follow the host's locale. */
static inline char lower_case(char character) {
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

static inline bool is_blank(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

/* These two ignore letter case. */
bool slice_is(Slice slice, const char *word);
bool slice_take_prefix(Slice *slice, const char *prefix);

Slice slice_trim(Slice slice);
/* Takes what precedes `separator` off the front, and the separator; or everything. */
Slice slice_take_until(Slice *slice, char separator);
/* The same for a line, which ends with LF, CRLF or CR. */
Slice slice_take_line(Slice *text);
/* A file's text without its byte order mark. */
Slice slice_of_file(const char *text, size_t bytes);
/* The length of the longest start of it that is UTF-8 with no zero byte. */
size_t slice_utf8_length(Slice slice);
/* Decimal or 0x hexadecimal. False for anything else, and past 64 bits. */
bool slice_to_number(Slice slice, uint64_t *number);

#endif

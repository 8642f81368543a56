#include "common/memory.h"

#include <stdio.h>
#include <stdlib.h>

static void *or_exit(void *memory) {
    if (!memory) {
        fputs("refract: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *allocate_zeroed(size_t count, size_t item_bytes) {
    return or_exit(calloc(count ? count : 1, item_bytes));
}

void *reallocate(void *memory, size_t count, size_t item_bytes) {
    size_t bytes = 0;
    const bool overflows = __builtin_mul_overflow(count ? count : 1, item_bytes, &bytes);
    return or_exit(overflows ? NULL : realloc(memory, bytes));
}

char *format_text_list(const char *format, va_list arguments) {
    char *text = NULL;
    return or_exit(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text_list(format, arguments);
    va_end(arguments);
    return text;
}

void *array_reserve(void *items, uint32_t count, uint32_t *capacity, size_t item_bytes) {
    if (count < *capacity) {
        return items;
    }
    if (count > UINT32_MAX / 2) {
        return or_exit(NULL);
    }
    *capacity = count ? count * 2 : 8;
    return reallocate(items, *capacity, item_bytes);
}

#if !defined(_WIN32) /* windows/text_stream.c has these */
FILE *text_stream_open(TextStream *stream) {
    stream->file = or_exit(open_memstream(&stream->text, &stream->bytes));
    return stream->file;
}

char *text_stream_close(TextStream *stream) {
    const bool whole = !ferror(stream->file);
    return or_exit(fclose(stream->file) == 0 && whole ? stream->text : NULL);
}
#endif

void strings_free(Strings *strings) {
    for (uint32_t index = 0; index < strings->count; index++) {
        free(strings->items[index]);
    }
    free(strings->items);
    *strings = (Strings){0};
}

/* Memory for hosts. When it runs out they say so and exit, so callers check nothing. */
#ifndef REFRACT_COMMON_MEMORY_H
#define REFRACT_COMMON_MEMORY_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define FORMATS_LIKE_PRINTF(format_index, first_index) \
    __attribute__((format(printf, format_index, first_index)))

/* All of these are given back with free. */
void *allocate_zeroed(size_t count, size_t item_bytes) __attribute__((returns_nonnull));
void *reallocate(void *memory, size_t count, size_t item_bytes) __attribute__((returns_nonnull));
char *format_text(const char *format, ...) FORMATS_LIKE_PRINTF(1, 2);
char *format_text_list(const char *format, va_list arguments);

#define ALLOCATE(Type, count) ((Type *)allocate_zeroed(count, sizeof(Type)))

/* A growing array. All zeros is an empty one; free its `items`. */
#define ARRAY(Type)               \
    struct {                      \
        Type *items;              \
        uint32_t count, capacity; \
    }

void *array_reserve(void *items, uint32_t count, uint32_t *capacity, size_t item_bytes)
    __attribute__((returns_nonnull));

/* Makes room for one more item and names it. `array` is evaluated more than once. */
#define ARRAY_APPEND(array)                                                                       \
    (*((array).items =                                                                            \
           array_reserve((array).items, (array).count, &(array).capacity, sizeof *(array).items), \
       &(array).items[(array).count++]))

/* Text that is printed into memory. Must not move while it is open. */
typedef struct TextStream {
    FILE *file;
    char *text;
    size_t bytes;
} TextStream;
FILE *text_stream_open(TextStream *stream);
/* Gives the text, for the caller to free. */
char *text_stream_close(TextStream *stream);

/* Strings that the array owns. */
typedef ARRAY(char *) Strings;
void strings_free(Strings *strings);

#endif

#include "reduce/lines.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

Strings lines_split(const char *text) {
    Strings lines = {0};
    while (*text) {
        const size_t length = strcspn(text, "\n");
        ARRAY_APPEND(lines) = memcpy(allocate_zeroed(length + 1, 1), text, length);
        text += length + (text[length] == '\n');
    }
    return lines;
}

char *lines_join(const Strings *lines, const bool *dropped) {
    TextStream stream;
    FILE *file = text_stream_open(&stream);
    for (uint32_t index = 0; index < lines->count; index++) {
        if (!dropped || !dropped[index]) {
            fprintf(file, "%s\n", lines->items[index]);
        }
    }
    return text_stream_close(&stream);
}

uint32_t lines_count(const char *text) {
    uint32_t count = 0;
    for (; *text; text++) {
        count += *text == '\n' || !text[1];
    }
    return count;
}

bool line_is(const char *line, const char *keyword) {
    line += strspn(line, " \t");
    return strcspn(line, " \t") == strlen(keyword) &&
           strncasecmp(line, keyword, strlen(keyword)) == 0;
}

bool line_expects(const char *line) {
    return line_is(line, "expect") || line_is(line, "tolerance") || line_is(line, "outliers");
}

#include "common/files.h"

#include <errno.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { LARGEST_FILE = 256 << 20, READ_STEP = 1 << 16 };

static int dash_descriptor = STDOUT_FILENO;

void standard_output_reserve(void) {
    if (dash_descriptor == STDOUT_FILENO) {
        dash_descriptor = dup(STDOUT_FILENO);
        dup2(STDERR_FILENO, STDOUT_FILENO);
    }
}

bool system_problem(Problem *problem, const char *path, const char *action, int error) {
    problem_raise(problem, "cannot %s: %s", action, strerror(error));
    problem_locate(problem, path, 0);
    return false;
}

char *file_read(const char *path, size_t *bytes, Problem *problem) {
    FILE *file = path_is_dash(path) ? stdin : fopen(path, "rb");
    if (!file) {
        system_problem(problem, path, "read it", errno);
        return NULL;
    }
    /* A pipe has no size to ask for. */
    char *data = NULL;
    size_t size = 0;
    for (size_t room = READ_STEP; !feof(file) && !ferror(file) && size <= LARGEST_FILE; room *= 2) {
        data = reallocate(data, room + 2, 1);
        size += fread(data + size, 1, room + 1 - size, file);
    }
    const int error = ferror(file) ? errno : size > LARGEST_FILE ? EFBIG : 0;
    if (file != stdin) {
        fclose(file);
    }
    if (error || !data) {
        free(data);
        system_problem(problem, path, "read it", error);
        return NULL;
    }
    data[size] = 0;
    *bytes = size;
    return data;
}

size_t unify_line_ends(char *text, size_t bytes) {
    char *kept = memchr(text, '\r', bytes);
    if (!kept) {
        return bytes;
    }
    for (const char *at = kept; at < text + bytes; at++) {
        if (*at != '\r') {
            *kept++ = *at;
        } else if (at[1] != '\n') {
            *kept++ = '\n';
        }
    }
    *kept = 0;
    return (size_t)(kept - text);
}

char *file_read_text(const char *path, size_t *bytes, Problem *problem) {
    char *text = file_read(path, bytes, problem);
    if (text) {
        *bytes = unify_line_ends(text, *bytes);
    }
    return text;
}

bool file_write(const char *path, const void *data, size_t bytes, Problem *problem) {
    FILE *file = path_is_dash(path) ? fdopen(dup(dash_descriptor), "wb") : fopen(path, "wb");
    if (!file) {
        return system_problem(problem, path, "write it", errno);
    }
    const bool complete = fwrite(data, 1, bytes, file) == bytes;
    return (fclose(file) == 0 && complete) || system_problem(problem, path, "write it", errno);
}

typedef struct PngSink {
    const char *path;
    Problem *problem;
    bool written;
} PngSink;

/* stb_image_write's own file output does not notice a full disk. */
static void write_encoded(void *user, void *data, int bytes) {
    PngSink *sink = user;
    sink->written = file_write(sink->path, data, (size_t)bytes, sink->problem);
}

bool file_write_png(const char *path, const uint8_t *rgba, uint32_t width, uint32_t height,
                    Problem *problem) {
    uint8_t *rgb = allocate_zeroed((size_t)width * height, 3);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            memcpy(rgb + ((height - 1 - y) * width + x) * 3, rgba + (y * width + x) * 4, 3);
        }
    }
    PngSink sink = {.path = path, .problem = problem};
    stbi_write_png_to_func(write_encoded, &sink, (int)width, (int)height, 3, rgb, 0);
    free(rgb);
    return sink.written || problem_raise(problem, "cannot encode %s", path);
}

bool path_is_dash(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(PATH_SEPARATORS, name[-1])) {
        name--;
    }
    return name;
}

bool path_has_suffix(const char *path, const char *suffix) {
    const size_t length = strlen(path);
    return length >= strlen(suffix) && strcasecmp(path + length - strlen(suffix), suffix) == 0;
}

int path_stem_length(const char *path, const char *suffix) {
    return (int)(strlen(path) - (path_has_suffix(path, suffix) ? strlen(suffix) : 0));
}

#include "common/files.h"

#include <errno.h>
#include <fts.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_FILE = 256 << 20, READ_STEP = 1 << 16 };

static bool system_problem(Problem *problem, const char *path, const char *action, int error) {
    problem_raise(problem, "cannot %s: %s", action, strerror(error));
    problem_locate(problem, path, 0);
    return false;
}

char *file_read(const char *path, size_t *bytes, Problem *problem) {
    FILE *file = fopen(path, "rb");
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
    fclose(file);
    if (error || !data) {
        free(data);
        system_problem(problem, path, "read it", error);
        return NULL;
    }
    data[size] = 0;
    *bytes = size;
    return data;
}

bool file_write(const char *path, const void *data, size_t bytes, Problem *problem) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        return system_problem(problem, path, "write it", errno);
    }
    const bool complete = fwrite(data, 1, bytes, file) == bytes;
    return (fclose(file) == 0 && complete) || system_problem(problem, path, "write it", errno);
}

bool file_replace(const char *path, const void *data, size_t bytes, Problem *problem) {
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return file_write(path, data, bytes, problem);
    }
    char *draft = format_text("%s.%d.new", path, getpid());
    const bool written =
        file_write(draft, data, bytes, problem) &&
        (rename(draft, path) == 0 || system_problem(problem, path, "write it", errno));
    if (!written) {
        remove(draft);
        problem_locate(problem, path, 0);
    }
    free(draft);
    return written;
}

bool output_is_apart(const char *output, char *const *inputs, size_t count, Problem *problem) {
    struct stat written;
    if (stat(output, &written) != 0) {
        return true;
    }
    for (size_t index = 0; index < count; index++) {
        struct stat input;
        if (stat(inputs[index], &input) == 0 && S_ISREG(input.st_mode) &&
            input.st_dev == written.st_dev && input.st_ino == written.st_ino) {
            problem_raise(problem, "it is an input, so the output needs another name");
            problem_locate(problem, output, 0);
            return false;
        }
    }
    return !S_ISDIR(written.st_mode) || system_problem(problem, output, "write it", EISDIR);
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

bool folder_make(const char *path, Problem *problem) {
    char *partial = format_text("%s/", path);
    int error = 0;
    for (char *slash = strchr(partial + 1, '/'); slash && !error; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        error = mkdir(partial, 0777) == 0 || errno == EEXIST ? 0 : errno;
        *slash = '/';
    }
    /* With its last slash the path must name a folder. */
    struct stat status;
    if (!error && stat(partial, &status) != 0) {
        error = errno;
    }
    free(partial);
    return !error || system_problem(problem, path, "make the folder", error);
}

static int by_name(const FTSENT **left, const FTSENT **right) {
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static FTS *walk_from(const char *path, int links) {
    char *const roots[] = {(char *)path, NULL};
    return fts_open(roots, links | FTS_NOCHDIR, by_name);
}

void folder_remove(const char *path) {
    FTS *walk = walk_from(path, FTS_PHYSICAL);
    if (!walk) {
        return;
    }
    for (const FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        if (entry->fts_info != FTS_D) {
            remove(entry->fts_path);
        }
    }
    fts_close(walk);
}

bool files_find(const char *path, const char *suffix, Strings *found, Problem *problem) {
    FTS *walk = walk_from(path, FTS_LOGICAL);
    if (!walk) {
        return system_problem(problem, path, "read it", errno);
    }
    const uint32_t before = found->count;
    bool readable = true;
    for (const FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        const int kind = entry->fts_info;
        if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS) {
            readable = system_problem(problem, entry->fts_path, "read it", entry->fts_errno);
        } else if (kind != FTS_D && kind != FTS_DP && kind != FTS_DC &&
                   (entry->fts_level == FTS_ROOTLEVEL ||
                    (entry->fts_name[0] != '.' && path_has_suffix(entry->fts_name, suffix)))) {
            ARRAY_APPEND(*found) = format_text("%s", entry->fts_path);
        }
    }
    fts_close(walk);
    if (readable && found->count == before) {
        problem_raise(problem, "the folder holds no %s file", suffix);
        problem_locate(problem, path, 0);
        return false;
    }
    return readable;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_has_suffix(const char *path, const char *suffix) {
    const size_t length = strlen(path);
    return length >= strlen(suffix) && strcasecmp(path + length - strlen(suffix), suffix) == 0;
}

int path_stem_length(const char *path, const char *suffix) {
    return (int)(strlen(path) - (path_has_suffix(path, suffix) ? strlen(suffix) : 0));
}

/* The part of files.h that needs POSIX. */
#include "common/files.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

bool file_replace(const char *path, const void *data, size_t bytes, Problem *problem) {
    struct stat status;
    if (path_is_dash(path) || (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))) {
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
    if (path_is_dash(output) || stat(output, &written) != 0) {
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

uint64_t file_version(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    const int64_t facts[] = {(int64_t)status.st_ino, status.st_size, status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec};
    return XXH3_64bits(facts, sizeof facts) | 1;
}

uint64_t file_disk_bytes(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_blocks * 512 : 0;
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

char *folder_make_temporary(Problem *problem) {
    const char *parent = getenv("TMPDIR");
    char *path = format_text("%s/refract-XXXXXX", parent ? parent : P_tmpdir);
    if (!mkdtemp(path)) {
        problem_raise(problem, "cannot make %s: %s", path, strerror(errno));
        free(path);
        return NULL;
    }
    return path;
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
    if (path_is_dash(path)) {
        ARRAY_APPEND(*found) = format_text("%s", path);
        return true;
    }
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

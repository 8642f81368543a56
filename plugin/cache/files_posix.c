#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for renameat2

#include "cache/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static int outcome(int result) {
    return result == 0 ? 0 : errno;
}

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec);
}

int file_examine(const char *path, FileFacts *facts) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        return errno;
    }
    *facts =
        (FileFacts){(uint64_t)status.st_size, nanoseconds(status.st_mtim), S_ISDIR(status.st_mode)};
    return 0;
}

static int read_open_file(int file, char *buffer, size_t room, uint64_t *file_bytes) {
    struct stat status;
    if (fstat(file, &status) != 0) {
        return errno;
    }
    *file_bytes = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    for (size_t left = room < *file_bytes ? room : (size_t)*file_bytes; left;) {
        const ssize_t count = read(file, buffer, left);
        if (count > 0) {
            buffer += count;
            left -= (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            return count == 0 ? EIO : errno;
        }
    }
    return 0;
}

int file_read(const char *path, void *buffer, size_t room, uint64_t *file_bytes) {
    /* An untrusted folder may hold a pipe, which would block, or a symbolic link. */
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (file < 0) {
        *file_bytes = 0;
        return errno == ELOOP ? 0 : errno;
    }
    const int error = read_open_file(file, buffer, room, file_bytes);
    close(file);
    return error;
}

static int write_all(int file, Slice part) {
    while (!slice_is_empty(part)) {
        const ssize_t count = write(file, part.begin, slice_length(part));
        if (count >= 0) {
            part.begin += count;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

int file_create(const char *path, const Slice *parts, size_t part_count) {
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return errno;
    }
    int error = 0;
    for (size_t index = 0; index < part_count && !error; index++) {
        error = write_all(file, parts[index]);
    }
    const int closing = outcome(close(file));
    return error ? error : closing;
}

int file_replace(const char *from, const char *to) {
    return outcome(rename(from, to));
}

int file_exchange(const char *one, const char *other) {
#if defined(__GLIBC__) && defined(RENAME_EXCHANGE)
    const int error = outcome(renameat2(AT_FDCWD, one, AT_FDCWD, other, RENAME_EXCHANGE));
    return error == EINVAL ? ENOSYS : error;
#else
    (void)one;
    (void)other;
    return ENOSYS;
#endif
}

int file_remove(const char *path) {
    return outcome(remove(path));
}

int file_mark_used(const char *path, int64_t used) {
    const struct timespec time = {(time_t)(used / 1000000000), (long)(used % 1000000000)};
    return outcome(utimensat(AT_FDCWD, path, used ? (struct timespec[]){time, time} : NULL,
                             AT_SYMLINK_NOFOLLOW));
}

int folder_make(const char *path) {
    char above[MAX_PATH_BYTES];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        snprintf(above, sizeof above, "%.*s", (int)(slash - path), path);
        mkdir(above, 0777);
    }
    const int error = outcome(mkdir(path, 0777));
    struct stat status;
    if (stat(path, &status) != 0) {
        return error;
    }
    return S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
}

int folder_open(const char *path, Folder *folder) {
    *folder = (Folder){.handle = opendir(path)};
    return folder->handle ? folder_next(folder) : errno;
}

int folder_next(Folder *folder) {
    errno = 0;
    const struct dirent *file = readdir(folder->handle);
    const int error = file ? 0 : errno;
    snprintf(folder->name, sizeof folder->name, "%.63s", file ? file->d_name : "");
    return error;
}

void folder_close(Folder *folder) {
    if (folder->handle) {
        closedir(folder->handle);
    }
    *folder = (Folder){0};
}

int64_t wall_clock_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

uint64_t process_number(void) {
    return (uint64_t)getpid();
}

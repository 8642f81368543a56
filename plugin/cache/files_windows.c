#include "cache/files.h"

#include <errno.h>
#include <stdio.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Files are opened in full sharing mode, so that processes can share a cache as they do elsewhere.
 */
enum { SHARED_WITH_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

typedef struct WidePath {
    wchar_t text[MAX_PATH_BYTES];
} WidePath;

/* Empty, which names nothing, if it is not UTF-8. */
static WidePath widen(const char *path) {
    WidePath wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide.text, MAX_PATH_BYTES)) {
        wide.text[0] = 0;
    }
    return wide;
}

static int last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION: return EACCES;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS: return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_INVALID_NAME: return EINVAL;
    default: return EIO;
    }
}

static int outcome(BOOL succeeded) {
    return succeeded ? 0 : last_error();
}

/* Windows counts tenths of a microsecond from 1601. */
#define TICKS_BEFORE_1970 UINT64_C(116444736000000000)

static int64_t nanoseconds(FILETIME time) {
    const uint64_t ticks = (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    return (int64_t)((ticks - TICKS_BEFORE_1970) * 100);
}

static HANDLE open_file(const char *path, DWORD access, DWORD disposition) {
    return CreateFileW(widen(path).text, access, SHARED_WITH_ALL, NULL, disposition,
                       FILE_FLAG_OPEN_REPARSE_POINT, NULL);
}

int file_examine(const char *path, FileFacts *facts) {
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!GetFileAttributesExW(widen(path).text, GetFileExInfoStandard, &data)) {
        return last_error();
    }
    const DWORD kind =
        data.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
    *facts = (FileFacts){(uint64_t)data.nFileSizeHigh << 32 | data.nFileSizeLow,
                         nanoseconds(data.ftLastWriteTime), kind == FILE_ATTRIBUTE_DIRECTORY};
    return 0;
}

static int read_open_file(HANDLE file, void *buffer, size_t room, uint64_t *file_bytes) {
    LARGE_INTEGER size;
    if (!GetFileSizeEx(file, &size)) {
        return last_error();
    }
    *file_bytes = (uint64_t)size.QuadPart;
    const DWORD wanted = (DWORD)(room < *file_bytes ? room : *file_bytes);
    DWORD count = 0;
    const int error = outcome(ReadFile(file, buffer, wanted, &count, NULL));
    return error || count == wanted ? error : EIO;
}

int file_read(const char *path, void *buffer, size_t room, uint64_t *file_bytes) {
    HANDLE file = open_file(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    const int error = read_open_file(file, buffer, room, file_bytes);
    CloseHandle(file);
    return error;
}

int file_create(const char *path, const Slice *parts, size_t part_count) {
    HANDLE file = open_file(path, GENERIC_WRITE, CREATE_NEW);
    if (file == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    int error = 0;
    for (const Slice *part = parts; part < parts + part_count && !error; part++) {
        DWORD count;
        error = outcome(WriteFile(file, part->begin, (DWORD)slice_length(*part), &count, NULL));
    }
    CloseHandle(file);
    return error;
}

int file_replace(const char *from, const char *to) {
    return outcome(MoveFileExW(widen(from).text, widen(to).text, MOVEFILE_REPLACE_EXISTING));
}

int file_exchange(const char *one, const char *other) {
    (void)one;
    (void)other;
    return ENOSYS;
}

int file_remove(const char *path) {
    return outcome(DeleteFileW(widen(path).text));
}

int file_mark_used(const char *path, int64_t used) {
    HANDLE file = open_file(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    const uint64_t ticks =
        (uint64_t)((used ? used : wall_clock_nanoseconds()) / 100) + TICKS_BEFORE_1970;
    const int error =
        outcome(SetFileTime(file, NULL, NULL, &(FILETIME){(DWORD)ticks, (DWORD)(ticks >> 32)}));
    CloseHandle(file);
    return error;
}

int folder_make(const char *path) {
    char above[MAX_PATH_BYTES];
    for (const char *slash = path; (slash = strpbrk(slash + 1, "/\\"));) {
        snprintf(above, sizeof above, "%.*s", (int)(slash - path), path);
        CreateDirectoryW(widen(above).text, NULL);
    }
    const int error = outcome(CreateDirectoryW(widen(path).text, NULL));
    const DWORD attributes = GetFileAttributesW(widen(path).text);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return error;
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? 0 : ENOTDIR;
}

static void take_name(Folder *folder, const WIN32_FIND_DATAW *file) {
    char name[3 * MAX_PATH] = "?";
    WideCharToMultiByte(CP_UTF8, 0, file->cFileName, -1, name, sizeof name, NULL, NULL);
    snprintf(folder->name, sizeof folder->name, "%.63s", name);
}

int folder_open(const char *path, Folder *folder) {
    char pattern[MAX_PATH_BYTES];
    snprintf(pattern, sizeof pattern, "%s/*", path);
    WIN32_FIND_DATAW file;
    HANDLE search = FindFirstFileW(widen(pattern).text, &file);
    *folder = (Folder){0};
    if (search == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    folder->handle = search;
    take_name(folder, &file);
    return 0;
}

int folder_next(Folder *folder) {
    WIN32_FIND_DATAW file;
    if (!FindNextFileW(folder->handle, &file)) {
        *folder->name = 0;
        return GetLastError() == ERROR_NO_MORE_FILES ? 0 : last_error();
    }
    take_name(folder, &file);
    return 0;
}

void folder_close(Folder *folder) {
    if (folder->handle) {
        FindClose(folder->handle);
    }
    *folder = (Folder){0};
}

int64_t wall_clock_nanoseconds(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return nanoseconds(now);
}

uint64_t process_number(void) {
    return GetCurrentProcessId();
}

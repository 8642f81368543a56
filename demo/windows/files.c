/* The part of files.h that needs the system. The manifest makes every name UTF-8. */
#include "common/files.h"

#include "windows/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* False unless it is a file or a folder on a disk. */
static bool examine(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    const bool found =
        GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, facts);
    CloseHandle(file);
    return found;
}

static bool is_folder(const char *path) {
    const DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

bool file_replace(const char *path, const void *data, size_t bytes, Problem *problem) {
    char full[16] = "";
    if (path_is_dash(path) ||
        (GetFullPathNameA(path, sizeof full, full, NULL) && strncmp(full, "\\\\.\\", 4) == 0)) {
        return file_write(path, data, bytes, problem); /* a device, such as NUL */
    }
    char *draft = format_text("%s.%lu.new", path, GetCurrentProcessId());
    const bool written = file_write(draft, data, bytes, problem) &&
                         (MoveFileExA(draft, path, MOVEFILE_REPLACE_EXISTING) ||
                          windows_problem(problem, path, "write it"));
    if (!written) {
        remove(draft);
        problem_locate(problem, path, 0);
    }
    free(draft);
    return written;
}

bool output_is_apart(const char *output, char *const *inputs, size_t count, Problem *problem) {
    BY_HANDLE_FILE_INFORMATION written;
    if (!examine(output, &written)) {
        return true;
    }
    for (size_t index = 0; index < count; index++) {
        BY_HANDLE_FILE_INFORMATION input;
        if (examine(inputs[index], &input) &&
            input.dwVolumeSerialNumber == written.dwVolumeSerialNumber &&
            input.nFileIndexHigh == written.nFileIndexHigh &&
            input.nFileIndexLow == written.nFileIndexLow) {
            problem_raise(problem, "it is an input, so the output needs another name");
            problem_locate(problem, output, 0);
            return false;
        }
    }
    return !is_folder(output) || system_problem(problem, output, "write it", EISDIR);
}

uint64_t file_version(const char *path) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (!examine(path, &facts)) {
        return 0;
    }
    facts.ftLastAccessTime = (FILETIME){0};
    return XXH3_64bits(&facts, sizeof facts) | 1;
}

uint64_t file_disk_bytes(const char *path) {
    FILE_STANDARD_INFO facts = {0};
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    if (file != INVALID_HANDLE_VALUE) {
        GetFileInformationByHandleEx(file, FileStandardInfo, &facts, sizeof facts);
        CloseHandle(file);
    }
    return (uint64_t)facts.AllocationSize.QuadPart;
}

/* A drive or a share cannot be made, so only the last folder's failure counts. */
bool folder_make(const char *path, Problem *problem) {
    for (const char *at = path; *at; at++) {
        if (strchr(PATH_SEPARATORS, *at)) {
            char *above = format_text("%.*s", (int)(at - path), path);
            CreateDirectoryA(above, NULL);
            free(above);
        }
    }
    return is_folder(path) || CreateDirectoryA(path, NULL) ||
           windows_problem(problem, path, "make the folder");
}

char *folder_make_temporary(Problem *problem) {
    char parent[4 * MAX_PATH] = "";
    GetTempPathA(sizeof parent, parent);
    for (unsigned number = 0;; number++) {
        char *path = format_text("%srefract-%lu-%u", parent, GetCurrentProcessId(), number);
        if (CreateDirectoryA(path, NULL)) {
            return path;
        }
        const bool is_taken = GetLastError() == ERROR_ALREADY_EXISTS ||
                              windows_problem(problem, path, "make the folder");
        free(path);
        if (!is_taken) {
            return NULL;
        }
    }
}

static int by_text(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* The paths of what is in the folder, in order. The wide calls take a name of any length. */
static bool list_folder(const char *path, Strings *entries) {
    wchar_t pattern[4096];
    char *narrow = format_text("%s/*", path);
    const bool fits = MultiByteToWideChar(CP_UTF8, 0, narrow, -1, pattern, COUNT_OF(pattern));
    free(narrow);
    WIN32_FIND_DATAW entry;
    HANDLE search = fits ? FindFirstFileW(pattern, &entry) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) {
        return false;
    }
    do {
        char name[4 * MAX_PATH] = "";
        WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            ARRAY_APPEND(*entries) = format_text("%s%s%s", path, *path_name(path) ? "/" : "", name);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    if (entries->count) {
        qsort(entries->items, entries->count, sizeof *entries->items, by_text);
    }
    return true;
}

/* A link to a folder may lead anywhere, or in a circle. A folder in the cloud is a reparse point
 * too, but no link. */
static bool is_link(const char *path) {
    WIN32_FIND_DATAA entry;
    HANDLE search = FindFirstFileA(path, &entry);
    return search != INVALID_HANDLE_VALUE && FindClose(search) &&
           entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(entry.dwReserved0);
}

void folder_remove(const char *path) {
    Strings entries = {0};
    if (is_folder(path) && !is_link(path)) {
        list_folder(path, &entries);
    }
    for (uint32_t index = 0; index < entries.count; index++) {
        folder_remove(entries.items[index]);
    }
    strings_free(&entries);
    if (!RemoveDirectoryA(path)) {
        DeleteFileA(path);
    }
}

static bool find_below(const char *path, const char *suffix, Strings *found, Problem *problem) {
    Strings entries = {0};
    bool readable = list_folder(path, &entries) || windows_problem(problem, path, "read it");
    for (uint32_t index = 0; index < entries.count; index++) {
        const char *entry = entries.items[index];
        if (is_folder(entry)) {
            readable &= is_link(entry) || find_below(entry, suffix, found, problem);
        } else if (*path_name(entry) != '.' && path_has_suffix(entry, suffix)) {
            ARRAY_APPEND(*found) = format_text("%s", entry);
        }
    }
    strings_free(&entries);
    return readable;
}

bool files_find(const char *path, const char *suffix, Strings *found, Problem *problem) {
    if (!path_is_dash(path) && GetFileAttributesA(path) == INVALID_FILE_ATTRIBUTES) {
        return windows_problem(problem, path, "read it");
    }
    if (!is_folder(path)) {
        ARRAY_APPEND(*found) = format_text("%s", path);
        return true;
    }
    const uint32_t before = found->count;
    if (find_below(path, suffix, found, problem) && found->count == before) {
        problem_raise(problem, "the folder holds no %s file", suffix);
        problem_locate(problem, path, 0);
    }
    return !problem->message;
}

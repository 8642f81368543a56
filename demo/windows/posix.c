#include "windows/posix.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

void *memmem(const void *haystack, size_t bytes, const void *needle, size_t needle_bytes) {
    for (size_t at = 0; at + needle_bytes <= bytes; at++) {
        if (memcmp((const char *)haystack + at, needle, needle_bytes) == 0) {
            return (char *)haystack + at;
        }
    }
    return NULL;
}

void *memrchr(const void *data, int byte, size_t bytes) {
    while (bytes--) {
        if (((const unsigned char *)data)[bytes] == (unsigned char)byte) {
            return (char *)data + bytes;
        }
    }
    return NULL;
}

int setenv(const char *name, const char *value, int overwrites) {
    return !overwrites && getenv(name) ? 0 : _putenv_s(name, value);
}

char *realpath(const char *path, char *resolved) {
    return _access(path, 0) == 0 ? _fullpath(resolved, path, 0) : NULL;
}

struct mallinfo2 mallinfo2(void) {
    struct mallinfo2 heap = {0};
    for (_HEAPINFO entry = {0}; _heapwalk(&entry) == _HEAPOK;) {
        heap.uordblks += entry._useflag == _USEDENTRY ? entry._size : 0;
    }
    return heap;
}

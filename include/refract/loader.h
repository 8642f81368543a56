/* Loads the plugin at run time. Header only: link nothing but the system's dlopen. */
#ifndef REFRACT_LOADER_H
#define REFRACT_LOADER_H

#include "refract.h"

#include <stdio.h>
#include <string.h>

#if defined(_WIN32)
#include <windows.h>
#define REFRACT_LIBRARY_NAME "refract.dll"
#else
#include <dlfcn.h>
#define REFRACT_LIBRARY_NAME "librefract.so"
#endif

typedef struct refract_library {
    const refract_api *api;
    void *handle;
    char error[512]; /* why refract_load failed */
} refract_library;

/* Destroy every instance first. */
static inline void refract_unload(refract_library *library) {
    if (library->handle) {
#if defined(_WIN32)
        FreeLibrary((HMODULE)library->handle);
#else
        dlclose(library->handle);
#endif
    }
    library->handle = NULL;
    library->api = NULL;
}

/* `path` is UTF-8, or null for REFRACT_LIBRARY_NAME. A name with no folder is looked for beside the
 * program first. Returns the function table, or null with the cause in library->error. */
static inline const refract_api *refract_load(refract_library *library, const char *path) {
    refract_get_api_function get_api = NULL;
    memset(library, 0, sizeof *library);
    path = path ? path : REFRACT_LIBRARY_NAME;
#if defined(_WIN32)
    wchar_t wide[4096] = {0};
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, 4095);
    library->handle = LoadLibraryW(wide);
    if (!library->handle) {
        snprintf(library->error, sizeof library->error, "%s: Windows error %lu", path,
                 GetLastError());
        return NULL;
    }
    FARPROC symbol = GetProcAddress((HMODULE)library->handle, REFRACT_GET_API_SYMBOL);
#else
    if (!strchr(path, '/')) {
        char beside[512];
        snprintf(beside, sizeof beside, "$ORIGIN/%s", path);
        library->handle = dlopen(beside, RTLD_NOW | RTLD_LOCAL);
    }
    library->handle = library->handle ? library->handle : dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library->handle) {
        snprintf(library->error, sizeof library->error, "%s", dlerror());
        return NULL;
    }
    void *symbol = dlsym(library->handle, REFRACT_GET_API_SYMBOL);
#endif
    memcpy(&get_api, &symbol, sizeof get_api);
    library->api = get_api ? get_api(REFRACT_VERSION) : NULL;
    if (!library->api) {
        snprintf(library->error, sizeof library->error, "%s does not offer Refract's ABI %u.%u",
                 path, REFRACT_VERSION_MAJOR, REFRACT_VERSION_MINOR);
        refract_unload(library);
    }
    return library->api;
}

#endif

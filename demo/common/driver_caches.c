#include "common/driver_caches.h"

#include "common/files.h"

#include <stdlib.h>

bool driver_caches_empty(char **folder, Problem *problem) {
    *folder = folder_make_temporary(problem);
    if (!*folder) {
        return false;
    }
    setenv("__GL_SHADER_DISK_CACHE", "1", true);
    setenv("__GL_SHADER_DISK_CACHE_PATH", *folder, true);
    setenv("MESA_SHADER_CACHE_DISABLE", "false", true);
    setenv("MESA_SHADER_CACHE_DIR", *folder, true);
    return true;
}

bool driver_caches_cool(bool needs_binaries, char **folder, Problem *problem) {
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    const bool cooled = !needs_binaries || driver_caches_empty(folder, problem);
    setenv("__GL_SHADER_DISK_CACHE", "0", true);
    return cooled;
}

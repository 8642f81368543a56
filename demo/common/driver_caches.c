#include "common/driver_caches.h"

#include "common/files.h"

#include <stdlib.h>

bool driver_caches_cool(bool needs_binaries, char **folder, Problem *problem) {
    setenv("__GL_SHADER_DISK_CACHE", "0", true);
    setenv("MESA_SHADER_CACHE_DISABLE", needs_binaries ? "false" : "true", true);
    if (!needs_binaries) {
        return true;
    }
    *folder = folder_make_temporary(problem);
    if (*folder) {
        setenv("MESA_SHADER_CACHE_DIR", *folder, true);
    }
    return *folder != NULL;
}

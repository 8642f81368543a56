#include "common/driver_caches.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool driver_caches_cool(bool needs_binaries, char **folder, Problem *problem) {
    setenv("__GL_SHADER_DISK_CACHE", "0", true);
    setenv("MESA_SHADER_CACHE_DISABLE", needs_binaries ? "false" : "true", true);
    if (!needs_binaries) {
        return true;
    }
    const char *temporary = getenv("TMPDIR");
    *folder = format_text("%s/refract-XXXXXX", temporary ? temporary : P_tmpdir);
    return (mkdtemp(*folder) && setenv("MESA_SHADER_CACHE_DIR", *folder, true) == 0) ||
           problem_raise(problem, "cannot make %s: %s", *folder, strerror(errno));
}

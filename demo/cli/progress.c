#include "cli/progress.h"

#include "common/files.h"

#include <unistd.h>

#define ERASE_LINE "\r\033[K"

void progress_show(uint32_t done, uint32_t total, const char *path) {
    if (isatty(STDERR_FILENO)) {
        fputs(ERASE_LINE, stderr);
        print_inert(stderr, "[%u/%u] %.60s", done + 1, total, path_name(path));
    }
}

void progress_hide(void) {
    if (isatty(STDERR_FILENO)) {
        fputs(ERASE_LINE, stderr);
    }
}

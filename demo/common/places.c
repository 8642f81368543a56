#include "common/places.h"

#include "common/files.h"

#include <stdlib.h>
#include <unistd.h>

char *path_near(const char *file, const char *name, const char *installed_folder) {
    char *real = realpath(file, NULL);
    const char *anchor = real ? real : file;
    const int folder_length = (int)(path_name(anchor) - anchor);
    char *beside = format_text("%.*s%s", folder_length, anchor, name);
    char *installed = format_text("%.*s%s/%s", folder_length, anchor, installed_folder, name);
    const bool is_installed = access(beside, F_OK) != 0 && access(installed, F_OK) == 0;
    free(real);
    free(is_installed ? beside : installed);
    return is_installed ? installed : beside;
}

char *path_near_program(const char *name, const char *installed_folder) {
#if defined(_WIN32)
    return path_near(_pgmptr, name, installed_folder);
#else
    return path_near("/proc/self/exe", name, installed_folder);
#endif
}

/* On Windows the plugin is beside the program, installed or not. */
#include "common/places.h"

#include "common/memory.h"

#include <string.h>
#include <windows.h>

char *path_near_program(const char *name, const char *installed_folder) {
    (void)installed_folder;
    char program[4096] = "";
    GetModuleFileNameA(NULL, program, sizeof program - 1);
    const char *slash = strrchr(program, '\\');
    return format_text("%.*s%s", slash ? (int)(slash + 1 - program) : 0, program, name);
}

/* Runs before each program's own main, which the linker wraps. */
#include "common/files.h"
#include "windows/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

/* On a laptop with two GPUs, drivers give the fast one to a program that exports these. */
__declspec(dllexport) const DWORD NvOptimusEnablement = 1;
__declspec(dllexport) const DWORD AmdPowerXpressRequestHighPerformance = 1;

/* The C library expands wildcards, as no shell here does. */
int _dowildcard = -1;

char *program_invocation_short_name;
static UINT code_page;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(code_page);
}

/* It is to show UTF-8, and to take the escapes of a progress line. */
static void prepare_console(void) {
    code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    if (GetConsoleMode(console, &mode)) {
        SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

int __real_main(int argc, char **argv);

int __wrap_main(int argc, char **argv) {
    _fmode = _O_BINARY;
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    const char *name = path_name(_pgmptr);
    program_invocation_short_name = format_text("%.*s", path_stem_length(name, ".exe"), name);
    serve_if_child();
    prepare_console();
    return __real_main(argc, argv);
}

#include "windows/system.h"

#include <windows.h>

bool windows_problem(Problem *problem, const char *path, const char *action) {
    const DWORD error = GetLastError();
    char text[256] = "";
    DWORD length = FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                                  error, 0, text, sizeof text, NULL);
    while (length && strchr(".\r\n", text[length - 1])) {
        text[--length] = 0;
    }
    problem_raise(problem, "cannot %s: %s (error %lu)", action, text, error);
    if (path) {
        problem_locate(problem, path, 0);
    }
    return false;
}

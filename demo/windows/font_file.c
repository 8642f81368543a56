#undef NOGDI
#include "viewer/font_file.h"

#include <windows.h>

/* Where Consolas is missing, GDI picks another outline font of fixed pitch. */
char *font_file_read(int *index, Problem *problem) {
    HDC surface = CreateCompatibleDC(NULL);
    HFONT font = CreateFontA(16, 0, 0, 0, FW_NORMAL, FALSE, FALSE, FALSE, ANSI_CHARSET,
                             OUT_TT_ONLY_PRECIS, 0, 0, FIXED_PITCH | FF_MODERN, "Consolas");
    SelectObject(surface, font);
    const DWORD bytes = GetFontData(surface, 0, 0, NULL, 0);
    char *file = bytes == GDI_ERROR ? NULL : ALLOCATE(char, bytes);
    if (file) {
        GetFontData(surface, 0, 0, file, bytes);
    } else {
        problem_raise(problem, "no TrueType font of fixed pitch is installed");
    }
    DeleteDC(surface);
    DeleteObject(font);
    *index = 0;
    return file;
}

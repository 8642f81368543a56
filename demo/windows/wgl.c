/* GDI's Rectangle clashes with a scene's, so only this file sees it. */
#undef NOGDI
#include "windows/wgl.h"

#include <stdlib.h>
#include <windows.h>

#include <GL/gl.h>
#include <GL/wglext.h>

struct WglWindow {
    HWND handle;
    HDC surface;
    HGLRC context, second_context;
};

/* wglGetProcAddress knows only what came after GL 1.1, and some drivers give small numbers or -1
 * for null. */
refract_gl_function REFRACT_CALL wgl_get_proc_address(void *user, const char *name) {
    (void)user;
    const PROC function = wglGetProcAddress(name);
    const bool found = (intptr_t)function < -1 || (intptr_t)function > 3;
    return (refract_gl_function)(found ? function
                                       : GetProcAddress(GetModuleHandleA("opengl32.dll"), name));
}

static LRESULT CALLBACK on_message(HWND handle, UINT message, WPARAM first, LPARAM second) {
    if (message == WM_CLOSE || (message == WM_KEYDOWN && first == VK_ESCAPE)) {
        PostQuitMessage(0);
        return 0;
    }
    return DefWindowProcA(handle, message, first, second);
}

static bool create_surface(WglWindow *window) {
    const WNDCLASSA kind = {
        .style = CS_OWNDC,
        .lpfnWndProc = on_message,
        .hInstance = GetModuleHandleA(NULL),
        .hCursor = LoadCursor(NULL, IDC_ARROW),
        .lpszClassName = "Refract",
    };
    const PIXELFORMATDESCRIPTOR format = {
        .nSize = sizeof format,
        .nVersion = 1,
        .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
        .iPixelType = PFD_TYPE_RGBA,
        .cColorBits = 24,
    };
    RegisterClassA(&kind);
    window->handle = CreateWindowA(kind.lpszClassName, "Refract", WS_OVERLAPPEDWINDOW,
                                   CW_USEDEFAULT, CW_USEDEFAULT, CW_USEDEFAULT, CW_USEDEFAULT, NULL,
                                   NULL, kind.hInstance, NULL);
    window->surface = window->handle ? GetDC(window->handle) : NULL;
    return window->surface &&
           SetPixelFormat(window->surface, ChoosePixelFormat(window->surface, &format), &format);
}

/* Only an old kind of context can give the function that makes the new kind. */
static bool create_contexts(WglWindow *window) {
    static const int attributes[][2] = {
        {WGL_CONTEXT_MAJOR_VERSION_ARB, 4},
        {WGL_CONTEXT_MINOR_VERSION_ARB, 5},
        {WGL_CONTEXT_PROFILE_MASK_ARB, WGL_CONTEXT_CORE_PROFILE_BIT_ARB},
        {WGL_CONTEXT_FLAGS_ARB, WGL_CONTEXT_ROBUST_ACCESS_BIT_ARB},
        {0},
    };
    HGLRC old = wglCreateContext(window->surface);
    wglMakeCurrent(window->surface, old);
    const PFNWGLCREATECONTEXTATTRIBSARBPROC create =
        (PFNWGLCREATECONTEXTATTRIBSARBPROC)wgl_get_proc_address(NULL, "wglCreateContextAttribsARB");
    window->context = create ? create(window->surface, NULL, *attributes) : NULL;
    window->second_context =
        window->context ? create(window->surface, window->context, *attributes) : NULL;
    const bool is_current = window->context && wglMakeCurrent(window->surface, window->context);
    wglDeleteContext(old);
    return is_current;
}

WglWindow *window_open(Problem *problem) {
    WglWindow *window = ALLOCATE(WglWindow, 1);
    if (!create_surface(window)) {
        problem_raise(problem, "cannot open a window for OpenGL: Windows error %lu",
                      GetLastError());
    } else if (!create_contexts(window)) {
        problem_raise(problem, "the display's driver does not offer OpenGL 4.5");
    } else {
        return window;
    }
    window_close(window);
    return NULL;
}

void window_close(WglWindow *window) {
    wglMakeCurrent(NULL, NULL);
    wglDeleteContext(window->second_context);
    wglDeleteContext(window->context);
    DestroyWindow(window->handle);
    free(window);
}

void window_show(WglWindow *window, const char *title, int width, int height) {
    RECT frame = {0, 0, width, height};
    AdjustWindowRect(&frame, WS_OVERLAPPEDWINDOW, FALSE);
    SetWindowTextA(window->handle, title);
    SetWindowPos(window->handle, NULL, 0, 0, frame.right - frame.left, frame.bottom - frame.top,
                 SWP_NOMOVE | SWP_NOZORDER | SWP_SHOWWINDOW);
}

void window_size(const WglWindow *window, int *width, int *height) {
    RECT inside = {0};
    GetClientRect(window->handle, &inside);
    *width = inside.right;
    *height = inside.bottom;
}

bool window_present(WglWindow *window) {
    SwapBuffers(window->surface);
    for (MSG message; PeekMessageA(&message, NULL, 0, 0, PM_REMOVE); DispatchMessageA(&message)) {
        if (message.message == WM_QUIT) {
            return false;
        }
    }
    return true;
}

bool window_lend_context(const WglWindow *window, bool current) {
    return window->second_context &&
           wglMakeCurrent(window->surface, current ? window->second_context : NULL);
}

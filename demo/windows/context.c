/* context.h through WGL. Each context has a window of its own, which is never shown. */
#undef NOGDI
#include "common/context.h"

#include "common/hardware.h"
#include "common/words.h"
#include "windows/system.h"

#include <stdlib.h>
#include <windows.h>

#include <GL/wglext.h>

struct Context {
    HWND window;
    HDC surface;
    HGLRC handle;
};

/* Windows has one driver for a program. Mesa's opengl32.dll beside the program takes its place, and
 * there the environment picks. */
enum { DRIVER_WGL, DRIVER_LLVMPIPE, DRIVER_ZINK, DRIVER_HARDWARE };
static const char *const drivers[] = {"wgl", "llvmpipe", "zink", "hardware"};

static PFNWGLCREATECONTEXTATTRIBSARBPROC create_with_attributes;

/* wglGetProcAddress knows only what came after GL 1.1, and some drivers give small numbers or -1
 * for null. */
refract_gl_function REFRACT_CALL context_get_proc_address(void *user, const char *name) {
    (void)user;
    const PROC function = wglGetProcAddress(name);
    const bool found = (intptr_t)function < -1 || (intptr_t)function > 3;
    return (refract_gl_function)(found ? function
                                       : GetProcAddress(GetModuleHandleA("opengl32.dll"), name));
}

/* With no GL context yet. */
static Context *create_surface(Problem *problem) {
    const WNDCLASSA kind = {.style = CS_OWNDC,
                            .lpfnWndProc = DefWindowProcA,
                            .hInstance = GetModuleHandleA(NULL),
                            .lpszClassName = "Refract context"};
    const PIXELFORMATDESCRIPTOR format = {
        .nSize = sizeof format,
        .nVersion = 1,
        .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
        .iPixelType = PFD_TYPE_RGBA,
        .cColorBits = 24,
    };
    RegisterClassA(&kind);
    Context *context = ALLOCATE(Context, 1);
    context->window = CreateWindowA(kind.lpszClassName, "", WS_POPUP, 0, 0, 1, 1, NULL, NULL,
                                    kind.hInstance, NULL);
    context->surface = context->window ? GetDC(context->window) : NULL;
    if (!context->surface ||
        !SetPixelFormat(context->surface, ChoosePixelFormat(context->surface, &format), &format)) {
        windows_problem(problem, NULL, "open a window for OpenGL");
        context_destroy(context);
        return NULL;
    }
    return context;
}

static HGLRC create_handle(const Context *context, HGLRC shared) {
    static const int attributes[][2] = {
        {WGL_CONTEXT_MAJOR_VERSION_ARB, 4},
        {WGL_CONTEXT_MINOR_VERSION_ARB, 5},
        {WGL_CONTEXT_PROFILE_MASK_ARB, WGL_CONTEXT_CORE_PROFILE_BIT_ARB},
        {WGL_CONTEXT_FLAGS_ARB, WGL_CONTEXT_ROBUST_ACCESS_BIT_ARB},
        {WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB, WGL_LOSE_CONTEXT_ON_RESET_ARB},
        {0},
    };
    return create_with_attributes ? create_with_attributes(context->surface, shared, *attributes)
                                  : NULL;
}

/* Only an old kind of context can give the function that makes the new kind. */
static bool create_first(Context *context) {
    HGLRC old = wglCreateContext(context->surface);
    wglMakeCurrent(context->surface, old);
    create_with_attributes = (PFNWGLCREATECONTEXTATTRIBSARBPROC)context_get_proc_address(
        NULL, "wglCreateContextAttribsARB");
    context->handle = create_handle(context, NULL);
    const bool is_current = context->handle && context_make_current(context);
    wglDeleteContext(old);
    return is_current && gladLoadGLUserPtr(context_get_proc_address, NULL);
}

static bool is_driver(int row) {
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    return row == DRIVER_HARDWARE
               ? context_is_hardware()
               : row == DRIVER_WGL || strncmp(renderer, drivers[row], strlen(drivers[row])) == 0;
}

Context *context_create(const char *driver, Problem *problem) {
    driver = driver ? driver : getenv("REFRACT_DRIVER");
    const int row = driver && *driver
                        ? keyword_require(KEYWORDS(drivers), driver, "driver", problem)
                        : DRIVER_WGL;
    if (row == DRIVER_LLVMPIPE || row == DRIVER_ZINK) {
        setenv("GALLIUM_DRIVER", drivers[row], true);
    }
    Context *context = row < 0 ? NULL : create_surface(problem);
    if (context && !create_first(context)) {
        problem_raise(problem, "the display's driver gives no robust OpenGL 4.5 context; the "
                               "latest one from the GPU's maker may");
    } else if (context && !is_driver(row)) {
        problem_raise(
            problem, "the driver here is %s, not '%s'%s", glGetString(GL_RENDERER), drivers[row],
            row == DRIVER_HARDWARE ? "" : ", which needs Mesa's opengl32.dll beside the program");
    } else {
        return context;
    }
    context_destroy(context);
    return NULL;
}

uint32_t context_device_count(void) {
    return 1;
}

Strings context_driver_names(uint32_t device_count) {
    (void)device_count;
    Strings names = {0};
    for (int row = 0; row < DRIVER_HARDWARE; row++) {
        ARRAY_APPEND(names) = format_text("%s", drivers[row]);
    }
    return names;
}

Context *context_create_shared(const Context *parent, Problem *problem) {
    Context *context = create_surface(problem);
    if (context) {
        context->handle = create_handle(context, parent->handle);
    }
    if (context && !context->handle) {
        windows_problem(problem, NULL, "make a shared context");
        context_destroy(context);
        return NULL;
    }
    return context;
}

bool context_make_current(const Context *context) {
    return wglMakeCurrent(context->surface, context->handle);
}

void context_release(const Context *context) {
    wglMakeCurrent(context->surface, NULL);
}

void context_destroy(Context *context) {
    if (context) {
        wglDeleteContext(context->handle); /* which releases it too */
        DestroyWindow(context->window);
        free(context);
    }
}

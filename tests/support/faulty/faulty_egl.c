/* For LD_PRELOAD: EGL as fragile as a real driver's. Like NVIDIA's, it gives no display to a
 * process that was forked from one that had used it. It also crashes or hangs while it opens the
 * Mesa driver that $REFRACT_EGL_CRASHES or $REFRACT_EGL_HANGS names. */
#define EGL_NO_X11
#include <EGL/egl.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

static pid_t first_user;

static void find_real(const char *name, void *function) {
    first_user = first_user ? first_user : getpid();
    void *found = dlsym(RTLD_NEXT, name);
    memcpy(function, &found, sizeof found);
}

static bool names_this_driver(const char *variable) {
    const char *named = getenv(variable);
    const char *driver = getenv("GALLIUM_DRIVER");
    return named && driver && strcmp(named, driver) == 0;
}

EXPORTED __eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *procname) {
    PFNEGLGETPROCADDRESSPROC real;
    find_real("eglGetProcAddress", &real);
    return real(procname);
}

EXPORTED EGLBoolean eglInitialize(EGLDisplay dpy, EGLint *major, EGLint *minor) {
    PFNEGLINITIALIZEPROC real;
    find_real("eglInitialize", &real);
    if (names_this_driver("REFRACT_EGL_CRASHES")) {
        abort();
    }
    while (names_this_driver("REFRACT_EGL_HANGS")) {
        pause();
    }
    return first_user == getpid() && real(dpy, major, minor);
}

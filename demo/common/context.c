#include "common/context.h"

#include "common/words.h"

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_DEVICES = 32 };

/* A display is never terminated: EGL gives every user of a device the same one. */
struct Context {
    EGLDisplay display;
    EGLContext handle;
};

typedef struct Devices {
    EGLDeviceEXT handles[MOST_DEVICES];
    bool software[MOST_DEVICES];
    EGLint count;
} Devices;

static Devices list_devices(void) {
    const PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    Devices devices = {0};
    if (!query || !describe || !query(MOST_DEVICES, devices.handles, &devices.count)) {
        return (Devices){0};
    }
    for (EGLint index = 0; index < devices.count; index++) {
        const char *extensions = describe(devices.handles[index], EGL_EXTENSIONS);
        devices.software[index] = extensions && strstr(extensions, "EGL_MESA_device_software");
    }
    return devices;
}

static Context *create_on(EGLDisplay display, EGLContext shared) {
    static const EGLint attributes[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 4},
        {EGL_CONTEXT_MINOR_VERSION, 5},
        {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
        {EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_TRUE},
        {EGL_NONE, EGL_NONE},
    };
    eglBindAPI(EGL_OPENGL_API);
    EGLContext handle = eglCreateContext(display, EGL_NO_CONFIG_KHR, shared, attributes[0]);
    if (handle == EGL_NO_CONTEXT) {
        return NULL;
    }
    Context *context = ALLOCATE(Context, 1);
    *context = (Context){.display = display, .handle = handle};
    return context;
}

static Context *open_device(EGLDeviceEXT device) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
        return NULL;
    }
    Context *context = create_on(display, EGL_NO_CONTEXT);
    if (context && !(context_make_current(context) && gladLoadGL(eglGetProcAddress))) {
        context_destroy(context);
        return NULL;
    }
    return context;
}

static Context *open_first(const Devices *devices, bool software) {
    Context *context = NULL;
    for (EGLint index = 0; index < devices->count && !context; index++) {
        if (devices->software[index] == software) {
            context = open_device(devices->handles[index]);
        }
    }
    return context;
}

Context *context_create(const char *device, Problem *problem) {
    device = device ? device : getenv("REFRACT_DEVICE");
    const Devices devices = list_devices();
    Context *context = NULL;
    uint64_t number = 0;
    if (!device || !*device) {
        device = "any";
        context = open_first(&devices, false);
        context = context ? context : open_first(&devices, true);
    } else if (strcasecmp(device, "hardware") == 0 || strcasecmp(device, "software") == 0) {
        context = open_first(&devices, strcasecmp(device, "software") == 0);
    } else if (word_to_unsigned(device, &number) && number < (uint64_t)devices.count) {
        context = open_device(devices.handles[number]);
    } else {
        problem_raise(problem,
                      "no EGL device '%s'; choose 'hardware', 'software' or a number below %d",
                      device, devices.count);
    }
    if (!context) {
        problem_raise(problem,
                      "no EGL device gives a robust OpenGL 4.5 context (asked for: %s; found: %d). "
                      "Debian's libegl-mesa0 and libgl1-mesa-dri give one with no GPU",
                      device, devices.count);
    }
    return context;
}

Context *context_create_shared(const Context *parent, Problem *problem) {
    Context *context = create_on(parent->display, parent->handle);
    if (!context) {
        problem_raise(problem, "cannot make a shared context: EGL error %#x", eglGetError());
    }
    return context;
}

bool context_make_current(const Context *context) {
    return eglBindAPI(EGL_OPENGL_API) &&
           eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->handle);
}

void context_release(const Context *context) {
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

void context_destroy(Context *context) {
    if (!context) {
        return;
    }
    if (eglGetCurrentContext() == context->handle) {
        context_release(context);
    }
    eglDestroyContext(context->display, context->handle);
    free(context);
}

refract_gl_function REFRACT_CALL context_get_proc_address(void *user, const char *name) {
    (void)user;
    return eglGetProcAddress(name);
}

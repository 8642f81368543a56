#include "common/context.h"

#include "common/words.h"

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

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
        {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET},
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

static Context *open_any(const Devices *devices) {
    Context *context = open_first(devices, false);
    return context ? context : open_first(devices, true);
}

/* Both of Mesa's drivers stand behind its software device, and the environment picks one. */
static Context *open_mesa(const Devices *devices, const char *name) {
    bool has_gpu = false;
    for (EGLint index = 0; index < devices->count; index++) {
        has_gpu |= !devices->software[index];
    }
    setenv("GALLIUM_DRIVER", name, true);
    if (!has_gpu && strcmp(name, "zink") == 0) {
        /* Zink takes a Vulkan device that is a CPU only when it is told to. */
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    }
    Context *context = open_first(devices, true);
    if (context && strncmp((const char *)glGetString(GL_RENDERER), name, strlen(name)) != 0) {
        context_destroy(context);
        return NULL;
    }
    return context;
}

/* The devices come first, as egl0, egl1 and so on, and then these. */
enum { DRIVER_LLVMPIPE, DRIVER_ZINK, DRIVER_HARDWARE, NAMED_DRIVER_COUNT };
static const struct {
    const char *name, *advice;
} named_drivers[NAMED_DRIVER_COUNT] = {
    {"llvmpipe", "it is in Debian's libegl-mesa0 and libgl1-mesa-dri"},
    {"zink", "it needs Mesa and a Vulkan driver, such as Debian's mesa-vulkan-drivers"},
    {"hardware", "'refract drivers' lists those that do"},
};

static Strings list_names(uint32_t device_count, size_t named_count) {
    Strings names = {0};
    for (uint32_t index = 0; index < device_count; index++) {
        ARRAY_APPEND(names) = format_text("egl%u", index);
    }
    for (size_t index = 0; index < named_count; index++) {
        ARRAY_APPEND(names) = format_text("%s", named_drivers[index].name);
    }
    return names;
}

uint32_t context_device_count(void) {
    return (uint32_t)list_devices().count;
}

Strings context_driver_names(uint32_t device_count) {
    return list_names(device_count, DRIVER_HARDWARE);
}

static Context *open_named(const Devices *devices, const char *name, Problem *problem) {
    Strings names = list_names((uint32_t)devices->count, NAMED_DRIVER_COUNT);
    const int row = keyword_require((Keywords){names.items, names.count, sizeof *names.items}, name,
                                    "driver", problem);
    strings_free(&names);
    if (row < 0) {
        problem_blame_usage(problem);
        return NULL;
    }
    const int named = row - devices->count;
    Context *context = named < 0                  ? open_device(devices->handles[row])
                       : named == DRIVER_HARDWARE ? open_first(devices, false)
                                                  : open_mesa(devices, named_drivers[named].name);
    if (!context) {
        problem_raise(problem, "the driver '%s' gives no robust OpenGL 4.5 context; %s", name,
                      named_drivers[named < 0 ? DRIVER_HARDWARE : named].advice);
    }
    return context;
}

Context *context_create(const char *driver, Problem *problem) {
    driver = driver ? driver : getenv("REFRACT_DRIVER");
    const Devices devices = list_devices();
    if (driver && *driver) {
        return open_named(&devices, driver, problem);
    }
    Context *context = open_any(&devices);
    if (!context) {
        problem_raise(problem,
                      "no EGL device gives a robust OpenGL 4.5 context (%d found). Debian's "
                      "libegl-mesa0 and libgl1-mesa-dri give one with no GPU",
                      devices.count);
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

#include "viewer/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdlib.h>

struct Window {
    WindowInfo info;
    GLFWwindow *shown, *hidden[CONTEXT_NONE];
};

static void send(GLFWwindow *source, Event event) {
    const Window *window = glfwGetWindowUserPointer(source);
    window->info.handle(window->info.user, &event);
}

static void on_key(GLFWwindow *source, int key, int scancode, int action, int modifiers) {
    /* In the order of KEY_LEFT and those after it. */
    static const int keys[] = {GLFW_KEY_LEFT,    GLFW_KEY_RIGHT,     GLFW_KEY_UP,  GLFW_KEY_DOWN,
                               GLFW_KEY_PAGE_UP, GLFW_KEY_PAGE_DOWN, GLFW_KEY_TAB, GLFW_KEY_ENTER,
                               GLFW_KEY_ESCAPE,  GLFW_KEY_BACKSPACE};
    (void)scancode;
    (void)modifiers;
    for (uint32_t index = 0; index < COUNT_OF(keys); index++) {
        if (keys[index] == key && action != GLFW_RELEASE) {
            send(source, (Event){EVENT_KEY, .key = KEY_LEFT + index});
        }
    }
}

static void on_character(GLFWwindow *source, unsigned character) {
    send(source, (Event){EVENT_KEY, .key = character});
}

static void on_pointer(GLFWwindow *source, double x, double y) {
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(source, &units, NULL);
    glfwGetFramebufferSize(source, &pixels, NULL);
    const double density = units ? (double)pixels / units : 1;
    send(source, (Event){EVENT_POINTER, .x = (float)(x * density), .y = (float)(y * density)});
}

static void on_button(GLFWwindow *source, int button, int action, int modifiers) {
    (void)modifiers;
    if (button == GLFW_MOUSE_BUTTON_LEFT) {
        send(source, (Event){.kind = action == GLFW_PRESS ? EVENT_PRESS : EVENT_RELEASE});
    }
}

static void on_expose(GLFWwindow *source) {
    send(source, (Event){.kind = EVENT_EXPOSE});
}

static void on_resize(GLFWwindow *source, int width, int height) {
    (void)width, (void)height;
    on_expose(source);
}

static void on_crossing(GLFWwindow *source, int entered) {
    if (!entered) {
        send(source, (Event){EVENT_POINTER, .x = -1, .y = -1});
    }
}

static void on_wheel(GLFWwindow *source, double x, double y) {
    (void)x;
    send(source, (Event){EVENT_WHEEL, .y = (float)y});
}

static void on_drop(GLFWwindow *source, int count, const char **paths) {
    send(source, (Event){EVENT_DROP, .paths = paths, .path_count = count});
}

static void on_close(GLFWwindow *source) {
    send(source, (Event){.kind = EVENT_CLOSE});
}

static const char *last_error(void) {
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "GLFW gives no reason";
}

static Window *open_window(const WindowInfo *info, Problem *problem) {
    if (!glfwInit()) {
        problem_raise(problem, NO_DISPLAY, last_error());
        return NULL;
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_NO_RESET_NOTIFICATION);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow *shown = glfwCreateWindow(info->width, info->height, "Refract", NULL, NULL);
    if (!shown) {
        problem_raise(problem, NO_CONTEXT, last_error());
        glfwTerminate();
        return NULL;
    }
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    Window *window = ALLOCATE(Window, 1);
    *window = (Window){*info, .shown = shown};
    for (size_t index = 0; index < COUNT_OF(window->hidden); index++) {
        window->hidden[index] = glfwCreateWindow(1, 1, "", NULL, shown);
    }
    glfwSetWindowUserPointer(shown, window);
    glfwSetKeyCallback(shown, on_key);
    glfwSetCharCallback(shown, on_character);
    glfwSetCursorPosCallback(shown, on_pointer);
    glfwSetCursorEnterCallback(shown, on_crossing);
    glfwSetMouseButtonCallback(shown, on_button);
    glfwSetWindowRefreshCallback(shown, on_expose);
    glfwSetFramebufferSizeCallback(shown, on_resize);
    glfwSetScrollCallback(shown, on_wheel);
    glfwSetDropCallback(shown, on_drop);
    glfwSetWindowCloseCallback(shown, on_close);
    glfwMakeContextCurrent(shown);
    return window;
}

static void close_window(Window *window) {
    glfwTerminate();
    free(window);
}

static void wait_for_events(Window *window, double milliseconds) {
    (void)window;
    glfwWaitEventsTimeout(milliseconds / 1000);
}

static void wake(Window *window) {
    (void)window;
    glfwPostEmptyEvent();
}

static Surface surface(Window *window) {
    Surface surface = {0};
    glfwGetFramebufferSize(window->shown, &surface.width, &surface.height);
    glfwGetWindowContentScale(window->shown, &surface.scale, NULL);
    return surface;
}

static void present(Window *window) {
    glfwSwapBuffers(window->shown);
}

static void set_vsync(Window *window, bool waits) {
    (void)window;
    glfwSwapInterval(waits);
}

static void set_title(Window *window, const char *title) {
    glfwSetWindowTitle(window->shown, title);
}

static bool lend_context(Window *window, SpareContext which) {
    glfwMakeContextCurrent(which == CONTEXT_NONE ? NULL : window->hidden[which]);
    return glfwGetCurrentContext();
}

static refract_gl_function REFRACT_CALL get_proc_address(void *user, const char *name) {
    (void)user;
    return glfwGetProcAddress(name);
}

const Toolkit glfw_toolkit = {"glfw",    open_window,  close_window,    wait_for_events,
                              wake,      surface,      present,         set_vsync,
                              set_title, lend_context, get_proc_address};

/* A window with a GL 4.5 core context, from either toolkit. All sizes and places are in pixels,
 * from the upper left. */
#ifndef REFRACT_VIEWER_WINDOW_H
#define REFRACT_VIEWER_WINDOW_H

#include "common/problem.h"

#include <refract/device.h>

/* A key that types something is its character. These follow Unicode's last. */
enum {
    KEY_LEFT = 0x110000,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_TAB,
    KEY_ENTER,
    KEY_ESCAPE,
    KEY_BACKSPACE
};

typedef enum EventKind {
    EVENT_KEY,     /* key */
    EVENT_POINTER, /* x and y; at -1, -1 when it leaves */
    EVENT_PRESS,   /* of the first button */
    EVENT_RELEASE,
    EVENT_WHEEL, /* y: the notches away from the user */
    EVENT_DROP,  /* paths */
    EVENT_EXPOSE,
    EVENT_CLOSE
} EventKind;

typedef struct Event {
    EventKind kind;
    uint32_t key;
    float x, y;
    const char *const *paths;
    int path_count;
} Event;

typedef struct WindowInfo {
    int width, height;
    void *user;
    void (*handle)(void *user, const Event *event);
} WindowInfo;

typedef struct Surface {
    int width, height;
    float scale; /* 2 on a display of twice the usual density */
} Surface;

/* Beside the window's own. They share their objects. */
typedef enum SpareContext { CONTEXT_OF_SHOW, CONTEXT_OF_WORKER, CONTEXT_NONE } SpareContext;

typedef struct Window Window;

typedef struct Toolkit {
    const char *name;
    /* Its context is current afterwards. */
    Window *(*open)(const WindowInfo *info, Problem *problem);
    void (*close)(Window *window);
    /* Hands over the events that there are, after waiting at most that long for one. */
    void (*wait)(Window *window, double milliseconds);
    /* Ends that wait, from any thread. */
    void (*wake)(Window *window);
    Surface (*surface)(Window *window);
    void (*present)(Window *window);
    void (*set_vsync)(Window *window, bool waits);
    void (*set_title)(Window *window, const char *title);
    /* Makes that context current on the calling thread. False if there is none. */
    bool (*lend_context)(Window *window, SpareContext which);
    refract_gl_function(REFRACT_CALL *get_proc_address)(void *user, const char *name);
} Toolkit;

extern const Toolkit glfw_toolkit, sdl2_toolkit;

#define NO_DISPLAY "there is no display to open a window on (%s)"
#define NO_CONTEXT "the display's driver does not offer OpenGL 4.5 (%s)"

#endif

#include "viewer/window.h"

#include "viewer/font.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

struct Window {
    WindowInfo info;
    SDL_Window *shown;
    SDL_GLContext context, spare_contexts[CONTEXT_NONE];
    float scale;
    Strings dropped; /* SDL hands the files over one by one */
};

/* In quarters, as a display's true density is seldom a round multiple. */
static float display_scale(int display) {
    enum { USUAL_DPI = 96 };
    float dpi = USUAL_DPI;
    SDL_GetDisplayDPI(display, NULL, &dpi, NULL);
    return SDL_max(1, SDL_floorf(dpi / USUAL_DPI * 4 + 0.25F) / 4);
}

/* Pixels for each of the units that SDL measures windows in. */
static float density(const Window *window) {
    int units = 0;
    int pixels = 0;
    SDL_GetWindowSize(window->shown, &units, NULL);
    SDL_GL_GetDrawableSize(window->shown, &pixels, NULL);
    return units ? (float)pixels / (float)units : 1;
}

static void close_window(Window *window) {
    for (size_t index = 0; index < COUNT_OF(window->spare_contexts); index++) {
        SDL_GL_DeleteContext(window->spare_contexts[index]);
    }
    SDL_GL_DeleteContext(window->context);
    SDL_Quit();
    strings_free(&window->dropped);
    free(window);
}

static bool create_contexts(Window *window) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_ROBUST_ACCESS_FLAG);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window->shown = SDL_CreateWindow(
        "Refract", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, window->info.width,
        window->info.height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window->shown) {
        return false;
    }
    /* Before the context, which would draw its first frame at the old size. */
    window->scale = display_scale(SDL_GetWindowDisplayIndex(window->shown));
    if (window->scale > 1 && density(window) == 1) {
        SDL_SetWindowSize(window->shown, (int)((float)window->info.width * window->scale),
                          (int)((float)window->info.height * window->scale));
    }
    window->context = SDL_GL_CreateContext(window->shown);
    if (!window->context) {
        return false;
    }
    SDL_GL_SetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, 1);
    for (size_t index = 0; index < COUNT_OF(window->spare_contexts); index++) {
        window->spare_contexts[index] = SDL_GL_CreateContext(window->shown);
    }
    return SDL_GL_MakeCurrent(window->shown, window->context) == 0;
}

static Window *open_window(const WindowInfo *info, Problem *problem) {
    Window *window = ALLOCATE(Window, 1);
    window->info = *info;
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    /* Only through EGL does SDL let a context be current with no window. */
    SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        problem_raise(problem, NO_DISPLAY, SDL_GetError());
    } else if (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
        problem_raise(problem, NO_DISPLAY, "SDL found only its offscreen driver");
    } else if (!create_contexts(window)) {
        problem_raise(problem, NO_CONTEXT, SDL_GetError());
    } else {
        return window;
    }
    close_window(window);
    return NULL;
}

static void send(const Window *window, Event event) {
    window->info.handle(window->info.user, &event);
}

static void on_key(const Window *window, SDL_Keycode key) {
    /* In the order of KEY_LEFT and those after it. */
    static const SDL_Keycode keys[] = {SDLK_LEFT,   SDLK_RIGHT,    SDLK_UP,  SDLK_DOWN,
                                       SDLK_PAGEUP, SDLK_PAGEDOWN, SDLK_TAB, SDLK_RETURN,
                                       SDLK_ESCAPE, SDLK_BACKSPACE};
    for (uint32_t index = 0; index < COUNT_OF(keys); index++) {
        if (keys[index] == key) {
            send(window, (Event){EVENT_KEY, .key = KEY_LEFT + index});
        }
    }
}

static void on_window(Window *window, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_CLOSE) {
        send(window, (Event){.kind = EVENT_CLOSE});
    } else if (event->event == SDL_WINDOWEVENT_LEAVE) {
        send(window, (Event){EVENT_POINTER, .x = -1, .y = -1});
    } else if (event->event == SDL_WINDOWEVENT_DISPLAY_CHANGED) {
        window->scale = display_scale(event->data1);
    }
    send(window, (Event){.kind = EVENT_EXPOSE});
}

static void on_event(Window *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: send(window, (Event){.kind = EVENT_CLOSE}); break;
    case SDL_WINDOWEVENT: on_window(window, &event->window); break;
    case SDL_KEYDOWN: on_key(window, event->key.keysym.sym); break;
    case SDL_TEXTINPUT:
        for (const char *text = event->text.text; *text;) {
            send(window, (Event){EVENT_KEY, .key = take_character(&text, text + strlen(text))});
        }
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT) {
            send(window, (Event){.kind = event->button.state ? EVENT_PRESS : EVENT_RELEASE});
        }
        break;
    case SDL_MOUSEWHEEL: send(window, (Event){EVENT_WHEEL, .y = event->wheel.preciseY}); break;
    case SDL_MOUSEMOTION:
        send(window, (Event){EVENT_POINTER, .x = (float)event->motion.x * density(window),
                             .y = (float)event->motion.y * density(window)});
        break;
    case SDL_DROPFILE:
        ARRAY_APPEND(window->dropped) = format_text("%s", event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPCOMPLETE:
        send(window, (Event){EVENT_DROP, .paths = (const char *const *)window->dropped.items,
                             .path_count = (int)window->dropped.count});
        strings_free(&window->dropped);
        break;
    case SDL_DROPTEXT: SDL_free(event->drop.file); break;
    default: break;
    }
}

static void wake(Window *window) {
    (void)window;
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

static void wait_for_events(Window *window, double milliseconds) {
    SDL_WaitEventTimeout(NULL, (int)SDL_ceil(milliseconds));
    for (SDL_Event event; SDL_PollEvent(&event);) {
        on_event(window, &event);
    }
}

static Surface surface(Window *window) {
    const float pixels_a_unit = density(window);
    Surface surface = {.scale = pixels_a_unit > 1 ? pixels_a_unit : window->scale};
    SDL_GL_GetDrawableSize(window->shown, &surface.width, &surface.height);
    return surface;
}

static void present(Window *window) {
    SDL_GL_SwapWindow(window->shown);
}

static void set_vsync(Window *window, bool waits) {
    (void)window;
    SDL_GL_SetSwapInterval(waits);
}

static void set_title(Window *window, const char *title) {
    SDL_SetWindowTitle(window->shown, title);
}

/* With no window, so that the thread has no reason to talk to the display while SDL does. WGL
 * cannot do without one. */
static bool lend_context(Window *window, SpareContext which) {
    SDL_GLContext context = which == CONTEXT_NONE ? NULL : window->spare_contexts[which];
#if defined(_WIN32)
    SDL_Window *drawable = window->shown;
#else
    SDL_Window *drawable = NULL;
#endif
    return SDL_GL_MakeCurrent(drawable, context) == 0 && context;
}

static refract_gl_function REFRACT_CALL get_proc_address(void *user, const char *name) {
    (void)user;
    return (refract_gl_function)SDL_GL_GetProcAddress(name);
}

const Toolkit sdl2_toolkit = {"sdl2",    open_window,  close_window,    wait_for_events,
                              wake,      surface,      present,         set_vsync,
                              set_title, lend_context, get_proc_address};

/* The plugin on the show's context, with a thread that compiles in the background. */
#ifndef REFRACT_VIEWER_RENDERER_H
#define REFRACT_VIEWER_RENDERER_H

#include "common/plugin.h"
#include "viewer/window.h"

typedef struct WorkaroundSwitch {
    const char *name, *summary;
    bool is_applied; /* unless the user switches it */
} WorkaroundSwitch;

/* Must not move while it is open. */
typedef struct Renderer {
    const Toolkit *toolkit;
    Window *window;
    Plugin plugin;
    refract_device device;
    bool draws_at_once;
    refract_profile profile;
    ARRAY(WorkaroundSwitch) workarounds;
    const char *driver, *version;
    pthread_t thread;
    refract_worker worker;
} Renderer;

/* `settings` are NAME=VALUE, for the profile. Close it whatever the result. */
bool renderer_open(Renderer *renderer, const Toolkit *toolkit, Window *window,
                   const Strings *settings, Problem *problem);
void renderer_close(Renderer *renderer);
/* A change takes a new device, so no pipeline may be left. The profile stays. */
bool renderer_draw_at_once(Renderer *renderer, bool draws_at_once, Problem *problem);
/* The driver's, with those workarounds the other way, for the caller to destroy. */
bool renderer_make_profile(Renderer *renderer, const bool *is_switched, refract_profile *profile,
                           Problem *problem);

#endif

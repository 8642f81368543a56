/* The show's own thread and GL context. A driver may take seconds over one draw, and the window
 * must not wait for that. The two take turns: the window sends wishes, and gets a sight back. */
#ifndef REFRACT_VIEWER_BACKSTAGE_H
#define REFRACT_VIEWER_BACKSTAGE_H

#include "viewer/show.h"

typedef struct Backstage Backstage;

/* Waits until the plugin is ready. `settings` are NAME=VALUE, for the profile. */
Backstage *backstage_open(const Toolkit *toolkit, Window *window, const Strings *settings,
                          Problem *problem);
/* Waits for a turn to end. Takes null too. */
void backstage_close(Backstage *backstage);

/* What is constant in it may be read at any time: the driver and the list of workarounds. */
const Renderer *backstage_renderer(const Backstage *backstage);

/* Only once the last turn's sight has been taken. The window is woken when this one is over. */
void backstage_send(Backstage *backstage, const char *path, const Wishes *wishes);
/* False while the turn goes on, unless it `waits`. */
bool backstage_take(Backstage *backstage, bool waits, Sight *sight);

#endif

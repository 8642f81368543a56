/* A window with a GL 4.5 core context, and a second context for a thread that compiles. */
#ifndef REFRACT_WINDOWS_WGL_H
#define REFRACT_WINDOWS_WGL_H

#include "common/problem.h"

#include <refract/device.h>

typedef struct Window Window;

/* The first context is current afterwards. */
Window *window_open(Problem *problem);
void window_close(Window *window);
void window_show(Window *window, const char *title, int width, int height);
void window_size(const Window *window, int *width, int *height);
/* Also handles the window's messages. False once the user has closed it. */
bool window_present(Window *window);
/* Gives the calling thread the second context, or takes it away. */
bool window_lend_context(const Window *window, bool current);

/* For refract_device_info; `user` is not used. */
refract_gl_function REFRACT_CALL wgl_get_proc_address(void *user, const char *name);

#endif

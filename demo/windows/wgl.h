/* A window with a GL 4.5 core context, and a second context for a thread that compiles. */
#ifndef REFRACT_WINDOWS_WGL_H
#define REFRACT_WINDOWS_WGL_H

#include "common/problem.h"

#include <refract/device.h>

typedef struct WglWindow WglWindow;

/* The first context is current afterwards. */
WglWindow *window_open(Problem *problem);
void window_close(WglWindow *window);
void window_show(WglWindow *window, const char *title, int width, int height);
void window_size(const WglWindow *window, int *width, int *height);
/* Also handles the window's messages. False once the user has closed it. */
bool window_present(WglWindow *window);
/* Gives the calling thread the second context, or takes it away. */
bool window_lend_context(const WglWindow *window, bool current);

/* For refract_device_info; `user` is not used. */
refract_gl_function REFRACT_CALL wgl_get_proc_address(void *user, const char *name);

#endif

/* What a driver says about itself. */
#ifndef REFRACT_GL_DRIVER_H
#define REFRACT_GL_DRIVER_H

#include "profile/profile.h"

#include <glad/gl.h>
#include <refract/device.h>

typedef GladGLContext Gl;

/* Refuses a driver that is too old, or lacks a function that the plugin calls. */
refract_status driver_load(const Host *host, const refract_device_info *info, Gl *gl);
/* Its identity, extensions and limits, and the bugs that its version is known to have. */
Profile driver_profile(const Gl *gl);
const char *driver_string(const Gl *gl, Identity identity);
/* glad's own flags for extensions are never set. */
bool driver_offers(const Gl *gl, const char *extension);
GLint driver_integer(const Gl *gl, GLenum name);
refract_status driver_lacks(const Host *host, const char *feature, const char *format, ...)
    PRINTF_LIKE(3, 4);
refract_status driver_lost(const Host *host);
/* Fails if the context is lost, in which case the answers to earlier queries may be missing. */
refract_status driver_check_alive(const Gl *gl, const Host *host);
/* Waits for the GPU. GL promises another context nothing about an object until the commands on it
 * have completed. It gives up with a warning where the GPU seems to have hung. */
void driver_complete_commands(const Gl *gl, const Host *host);

#endif

/* The host's GL context as the plugin sees it. */
#ifndef REFRACT_GL_CONTEXT_H
#define REFRACT_GL_CONTEXT_H

#include "cache/digest.h"
#include "gl/placeholders.h"
#include "gl/samplers.h"
#include "gl/warm_draw.h"

typedef struct GlContext {
    /* These never change, and also serve the contexts that share objects with this one. */
    Gl gl;
    Profile native; /* what the driver said, whatever profile the host chooses */
    Digest driver;  /* of its vendor, renderer and version */

    /* These belong to the context thread. */
    Placeholders placeholders;
    Samplers samplers;
    WarmDraw warm_draw;
} GlContext;

/* Makes no GL object, so a context that is lost or never used needs no clean-up. */
refract_status context_load(const Host *host, const refract_device_info *info, GlContext *context);
void context_delete_objects(GlContext *context);

#endif

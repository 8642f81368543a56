/* What a scene may have. A capture keeps within these, and the parser checks them. */
#ifndef REFRACT_SCENE_FORMAT_LIMITS_H
#define REFRACT_SCENE_FORMAT_LIMITS_H

#include <stdint.h>

enum {
    SCENE_VERSION = 1,
    SCENE_MAX_TEXELS_ACROSS = 16384,
    SCENE_MAX_VIEWPORTS = 16,
    SCENE_MAX_STRIDE = 2048,
    SCENE_MAX_GROUPS = 65535, /* along each axis of a dispatch */
    SCENE_MAX_DRAW_ID = 255
};

/* Of all its buffers and textures together. */
#define SCENE_MAX_RESOURCE_BYTES (UINT64_C(1) << 30)

#endif

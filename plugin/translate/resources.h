/* A pipeline's resources, and their binding points. */
#ifndef REFRACT_TRANSLATE_RESOURCES_H
#define REFRACT_TRANSLATE_RESOURCES_H

#include "core/shader.h"
#include "profile/profile.h"
#include "request/request.h"

/* In the reflection's order. */
typedef struct Resources {
    LIST(refract_resource) list;
    uint32_t declared;
} Resources;

/* Numbers the resource globals of `shaders`, which are by stage and past gather-info. */
Resources resources_bind(Job *job, const Profile *profile, const Request *request, Shader *shaders);

#endif

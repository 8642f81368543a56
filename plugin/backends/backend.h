/* A back end turns core code into something that a GL driver takes. */
#ifndef REFRACT_BACKENDS_BACKEND_H
#define REFRACT_BACKENDS_BACKEND_H

#include "core/shader.h"
#include "profile/profile.h"

/* What an emitter is told beside the shader. */
typedef struct EmitOptions {
    const Profile *profile;
    const WorkaroundSet *workarounds;
    bool annotate;
    bool separable;
} EmitOptions;

typedef struct Backend {
    uint32_t id; /* a refract_backend */
    /* Optional. Refuses a driver that cannot take its code, and changes the profile so that
     * lowering goes round what it cannot say. */
    void (*adjust_profile)(Job *job, Profile *profile);
    /* Optional. Whether the `auto` back end should try it for these modules, which are by stage. */
    bool (*is_preferred)(const Profile *profile, Module *const *modules);
    bool has_precise_conversions;
    bool is_interpreted; /* no driver compiles its code */
    void (*emit)(const Shader *shader, const EmitOptions *options, Text *text);
} Backend;

#endif

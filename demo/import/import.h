/* Other people's shaders, as scenes that hold SPIR-V. */
#ifndef REFRACT_IMPORT_IMPORT_H
#define REFRACT_IMPORT_IMPORT_H

#include "scene/scene.h"

/* Turns a scene of plain GLSL into one of SPIR-V, and leaves any other as it is. After a failure
 * the scene can only be freed. */
bool scene_import(Scene *scene, Problem *problem);

/* As scene_parse, and then scene_import if `imports`. */
Scene *scene_parse_importing(const char *path, const char *text, bool imports, Problem *problem);

/* A scene to play: one from a file, imported if `imports`, or one that shows a fragment shader. */
Scene *scene_open(const char *path, bool imports, Problem *problem);

/* What picks one shader from a file that is not a scene. */
typedef struct ShaderChoice {
    uint32_t stage;          /* or REFRACT_NONE */
    const char *entry_point; /* of SPIR-V; optional */
} ShaderChoice;

/* A scene to translate: also from a file of IR, GLSL or SPIR-V, which gives shaders alone. */
Scene *scene_open_shaders(const char *path, bool imports, ShaderChoice choice, Problem *problem);

#endif

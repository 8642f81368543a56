/* GLSL's loose uniforms, which Refract reads from one buffer. */
#ifndef REFRACT_IMPORT_UNIFORMS_H
#define REFRACT_IMPORT_UNIFORMS_H

#include "import/module.h"
#include "scene/scene.h"

/* Gives each name one location in all of the modules, one for each of the scene's shaders. The
 * scene gets the buffer, with the initialisers in it, and writes to it in place of its `uniform`
 * commands. Those of samplers and images become binds. */
bool uniforms_link(Scene *scene, ImportModule *modules, Problem *problem);

#endif

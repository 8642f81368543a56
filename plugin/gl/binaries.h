/* Linked programs as bytes, and back. */
#ifndef REFRACT_GL_BINARIES_H
#define REFRACT_GL_BINARIES_H

#include "cache/entry.h"
#include "gl/programs.h"

/* None if the driver gives none, or memory runs out. */
Binary programs_save(const Gl *gl, const Host *host, const Programs *programs);
/* False, with no GL error and no object made, for bytes that the driver cannot be offered. Whether
 * it took them is for programs_check to say. */
bool programs_load(const Gl *gl, Programs *programs, Binary binary);
/* The workaround binary-bindings: each uniform block gets the binding that its name gives. */
void programs_restore_bindings(const Gl *gl, const Programs *programs);

#endif

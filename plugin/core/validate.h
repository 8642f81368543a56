/* The rules of core code, which every pass must keep. */
#ifndef REFRACT_CORE_VALIDATE_H
#define REFRACT_CORE_VALIDATE_H

#include "core/shader.h"

/* Fails with REFRACT_ERROR_INTERNAL, and blames `pass`, at the first node that breaks one. The
 * shader must have no dead code. */
void shader_validate(Job *job, const Shader *shader, const char *pass);

#endif

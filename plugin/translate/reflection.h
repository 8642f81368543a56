/* What a host is told of a pipeline's inputs and outputs. */
#ifndef REFRACT_TRANSLATE_REFLECTION_H
#define REFRACT_TRANSLATE_REFLECTION_H

#include "core/shader.h"

#include <refract/translation.h>

/* Adds one stage. `interface` is its module's. */
void reflect_interface(refract_reflection *reflection, const Shader *shader,
                       const Interface *interface);

/* That of a pipeline whose stages were translated apart. It fills `room` with their resources. */
refract_reflection reflect_stages(const refract_reflection *const *stages, uint32_t count,
                                  refract_resource *room);

#endif

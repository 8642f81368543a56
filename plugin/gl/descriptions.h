/* What a shader cannot find out about a binding, read back from GL for the block of draw values. */
#ifndef REFRACT_GL_DESCRIPTIONS_H
#define REFRACT_GL_DESCRIPTIONS_H

#include "gl/context.h"

/* Describes what is bound to the resource now. If it has a raw view, that is bound to the same. */
Description describe_binding(GlContext *context, const refract_resource *resource,
                             const refract_resource *raw_view);

#endif

/* A scene as a test for piglit's shader_runner, which needs nothing of Refract. */
#ifndef REFRACT_REDUCE_PIGLIT_H
#define REFRACT_REDUCE_PIGLIT_H

#include "scene/player.h"

/* For the caller to free. Null with a problem if shader_runner cannot do what the scene does. */
char *piglit_export(const PlayerInfo *info, Problem *problem);

#endif

/* Locations for inputs and outputs that GLSL matches by name. */
#ifndef REFRACT_IMPORT_VARYINGS_H
#define REFRACT_IMPORT_VARYINGS_H

#include "import/module.h"
#include "scene/scene.h"

/* Either is null at that end of the pipeline. */
typedef struct Boundary {
    ImportModule *producer, *consumer;
} Boundary;

/* Gives a location to each that the text left without. */
bool varyings_link(const Scene *scene, Boundary boundary, Problem *problem);

#endif

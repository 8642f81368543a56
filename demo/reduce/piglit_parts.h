/* What the parts of a piglit export share. */
#ifndef REFRACT_REDUCE_PIGLIT_PARTS_H
#define REFRACT_REDUCE_PIGLIT_PARTS_H

#include "reduce/lines.h"
#include "scene/player.h"

typedef struct Export {
    const PlayerInfo *info;
    const Scene *scene;
    Problem *problem;
    const Command *launch; /* the only one */
    Executor *executor;    /* has played all before it */
    refract_pipeline_info pipeline;
    refract_reflection reflection;
    const char *code[REFRACT_STAGE_COUNT];
    /* The file's parts, in its order. `filling` is GLSL that stores the texels. */
    TextStream images, filling, vertices, textures, test;
} Export;

/* Raises the problem, and gives false. */
bool cannot_export(const Export *export, const char *what);
const refract_resource *resource_at(const Export *export, uint32_t index);
/* What the scene has bound there at the launch, or null. */
const Bind *bound_to(const Export *export, const refract_resource *resource);

void export_resources(Export *export);
/* Gives the number of the first vertex to draw. */
uint32_t export_vertices(Export *export);
void export_expectation(Export *export, const Command *command);

/* "TYPE NAME", as GLSL declares it. */
typedef struct GlslVariable {
    char type[16], name[64];
} GlslVariable;

#endif

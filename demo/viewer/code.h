/* One shader's source, the GLSL that it becomes, and which lines of the two belong together. */
#ifndef REFRACT_VIEWER_CODE_H
#define REFRACT_VIEWER_CODE_H

#include "scene/modules.h"

/* Both count from 0. */
typedef struct Citation {
    uint32_t source, glsl;
} Citation;

typedef struct Code {
    uint32_t pipeline, stage;
    bool is_ir;
    uint32_t first_line; /* the source's, in its file */
    char *source;
    char *glsl; /* with no citations left in it; null for plain GLSL */
    ARRAY(Citation) citations;
    /* By line of the source: itself if it is cited, or else the cited line that its value goes
     * into; or REFRACT_NONE. */
    ARRAY(uint32_t) cited_as;
} Code;

/* Null if the pipeline has no such stage. */
Code *code_make(const SceneModules *modules, const Scene *scene, uint32_t pipeline, uint32_t stage,
                refract_device device, PipelineOptions options);
/* Takes null too. */
void code_free(Code *code);

#endif

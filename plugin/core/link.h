/* What a stage reads from the one before it. */
#ifndef REFRACT_CORE_LINK_H
#define REFRACT_CORE_LINK_H

#include "core/shader.h"

/* One attribute vector, or one vector of a patch. */
typedef struct Varying {
    Type scalar; /* VOID if it is not read */
    /* By its first component: the length of each piece that is read as a global, or 0. */
    uint8_t pieces[MAX_COMPONENTS];
    uint8_t components; /* a bit for each that is needed */
    uint16_t flags;     /* its interpolation */
    uint32_t location;
} Varying;

typedef struct StageLink {
    Varying attributes[ATTRIBUTE_VECTORS];
    Varying patches[PATCH_VECTORS];
    uint32_t locations; /* how many are taken */
} StageLink;

/* Gives locations to the varyings that a shader reads, once gather-info has noted them. */
StageLink link_inputs(Shader *shader);
/* For a stage that is compiled apart from its neighbour: whole vectors of floats, at locations that
 * are given. Both arrays are by attribute vector. */
StageLink link_at(const uint8_t *components, const uint8_t *locations);
void place_inputs(Shader *shader, const uint8_t *locations);
/* That of a stage that would read all that the module writes. */
StageLink link_outputs(const Module *module);

#endif

/* Divergence analysis: where the lanes of a subgroup may go different ways. */
#ifndef REFRACT_CORE_DIVERGENCE_H
#define REFRACT_CORE_DIVERGENCE_H

#include "core/shader.h"

/* By node: whether it is a LOOP that lanes may leave in different iterations. Null if none is. */
bool *find_divergent_loops(Job *job, const Shader *shader);

#endif

/* The types that each operation takes and gives, as the columns of operations.inc say. */
#ifndef REFRACT_CORE_SIGNATURE_H
#define REFRACT_CORE_SIGNATURE_H

#include "core/shader.h"

/* Whether the node's result has a type that its operation can give. */
bool signature_fits_result(const Shader *shader, const Node *node);
/* The same for an operand, which may be absent. */
bool signature_fits_operand(const Shader *shader, const Node *node, uint32_t index);

#endif

/* Core code as text, for people and tests to read. Nothing parses it. */
#ifndef REFRACT_CORE_PRINT_H
#define REFRACT_CORE_PRINT_H

#include "core/shader.h"

/* As operations.inc has it, in capitals. */
const char *operation_name(Operation operation);

/* The stage, the globals that are accessed, and then a line for each node but the constants. Node
 * 12 is %12, which in GLSL is t12. */
void shader_print(const Shader *shader, Text *text);

#endif

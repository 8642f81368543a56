/* A module in a form that is easy to cut. It has no labels: a phi names an edge by the line of
 * control flow that ends the edge's block, so blocks can merge without any being renamed. */
#ifndef REFRACT_REDUCE_SHADER_H
#define REFRACT_REDUCE_SHADER_H

#include "common/plugin.h"

/* An operand's id is its node's index + 1. */
typedef struct ShaderNode {
    uint32_t opcode; /* 0 once it is removed */
    uint32_t type, modifiers;
    uint32_t first_operand, operand_count;
    uint32_t opener;             /* of `else`, `endif`, `break` and `repeat`: the `if` or `loop` */
    refract_operand replacement; /* for the uses of a value that is removed */
} ShaderNode;

typedef struct EditableShader {
    uint32_t stage;
    ARRAY(refract_declaration) declarations;
    ARRAY(ShaderNode) nodes;
    ARRAY(refract_operand) operands;
} EditableShader;

EditableShader shader_load(Plugin *plugin, refract_module module);
EditableShader shader_copy(const EditableShader *shader);
void shader_free(EditableShader *shader);
/* Indented IR, for the caller to free; or null if it is not valid. */
char *shader_print(Plugin *plugin, const EditableShader *shader);

/* What takes a removed value's place. The first two fall back on the third. */
typedef enum Stand { STAND_FIRST_OPERAND, STAND_LAST_OPERAND, STAND_ZERO, STAND_ONE } Stand;

/* An `if` or a `loop` loses its other lines too, and what it held runs once. */
void shader_remove(EditableShader *shader, const uint32_t *nodes, uint32_t count, Stand stand);
/* Removes the values on which no effect depends. */
void shader_sweep(EditableShader *shader);

static inline refract_operand *shader_operands(const EditableShader *shader,
                                               const ShaderNode *node) {
    return shader->operands.items + node->first_operand;
}

static inline bool operand_names_node(refract_operand operand) {
    return operand.kind == REFRACT_OPERAND_VALUE || operand.kind == REFRACT_OPERAND_ELEMENT;
}

#endif

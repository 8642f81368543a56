/* Removes instructions, and mends what that breaks: uses, constructs and phis. */
#include "reduce/shader.h"

#include "reference/ieee.h"
#include "reference/signature.h"
#include "reference/value.h"

#include <stdlib.h>

static ShaderNode *node_of(const EditableShader *shader, refract_operand operand) {
    return &shader->nodes.items[operand.value - 1];
}

/* Follows replacements. A loop's phi may lead back to itself, and then stands for 0. */
static refract_operand resolve(const EditableShader *shader, refract_operand operand) {
    for (uint32_t steps = 0; operand_names_node(operand) && !node_of(shader, operand)->opcode;
         steps++) {
        const refract_operand next = node_of(shader, operand)->replacement;
        if (next.kind == REFRACT_OPERAND_VALUE && steps < shader->nodes.count) {
            operand.value = next.value;
        } else if (operand.kind == REFRACT_OPERAND_ELEMENT) {
            operand = (refract_operand){REFRACT_OPERAND_IMMEDIATE, 0, operand.slot};
        } else {
            operand = (refract_operand){REFRACT_OPERAND_IMMEDIATE, 0,
                                        next.kind == REFRACT_OPERAND_IMMEDIATE ? next.value : 0};
        }
    }
    return operand;
}

/* The nearest value of the node's type among those that it is computed from, or an absent one. */
static refract_operand source_of(const EditableShader *shader, const ShaderNode *node,
                                 bool last_first) {
    enum { MOST_VISITED = 16 };
    const ShaderNode *queue[MOST_VISITED] = {node};
    for (uint32_t next = 0, count = 1; next < count; next++) {
        const ShaderNode *user = queue[next];
        for (uint32_t number = 0; number < user->operand_count; number++) {
            const refract_operand operand = shader_operands(
                shader, user)[last_first ? user->operand_count - 1 - number : number];
            if (operand.kind != REFRACT_OPERAND_VALUE) {
                continue;
            }
            const ShaderNode *source = node_of(shader, operand);
            if (source->type == node->type) {
                return operand;
            }
            if (count < MOST_VISITED && source->opcode != REFRACT_OP_Phi) {
                queue[count++] = source;
            }
        }
    }
    return (refract_operand){0};
}

static uint32_t constructor_of(uint32_t type) {
    uint32_t opcode = REFRACT_OP_CompositeConstructU32x2;
    while (signature_of(opcode)->result != type) {
        opcode++;
    }
    return opcode;
}

/* A vector has no immediate, so its node stays to construct it. */
static void make_constant(EditableShader *shader, ShaderNode *node, bool is_one) {
    const Shape shape = shape_of(node->type);
    const uint64_t one = node->type >= REFRACT_TYPE_F16 ? ieee_from_double(1, shape.width) : 1;
    const refract_operand constant = {REFRACT_OPERAND_IMMEDIATE, 0, is_one ? one : 0};
    if (shape.count == 1) {
        node->opcode = REFRACT_OP_NONE;
        node->replacement = constant;
        return;
    }
    *node = (ShaderNode){.opcode = constructor_of(node->type),
                         .type = node->type,
                         .first_operand = shader->operands.count,
                         .operand_count = shape.count};
    for (uint32_t component = 0; component < shape.count; component++) {
        ARRAY_APPEND(shader->operands) = constant;
    }
}

static void replace_value(EditableShader *shader, ShaderNode *node, Stand stand) {
    refract_operand source = {0};
    if (node->opcode == REFRACT_OP_Phi && node->operand_count && stand < STAND_ZERO) {
        source = shader_operands(shader, node)[stand ? node->operand_count - 2 : 0];
    } else if (stand < STAND_ZERO) {
        source = source_of(shader, node, stand == STAND_LAST_OPERAND);
    }
    if (source.kind) {
        node->opcode = REFRACT_OP_NONE;
        node->replacement = source;
    } else {
        make_constant(shader, node, stand == STAND_ONE);
    }
}

static bool belongs_to_opener(uint32_t opcode) {
    return opcode == REFRACT_OP_Else || opcode == REFRACT_OP_EndIf || opcode == REFRACT_OP_Repeat;
}

/* A phi whose edges are all gone stood after a construct that is gone, or at its head. */
static void mend_phi(EditableShader *shader, ShaderNode *phi, Stand stand) {
    refract_operand *pairs = shader_operands(shader, phi);
    uint32_t kept = 0;
    for (uint32_t at = 0; at < phi->operand_count; at += 2) {
        if (node_of(shader, pairs[at + 1])->opcode) {
            pairs[kept++] = pairs[at];
            pairs[kept++] = pairs[at + 1];
        }
    }
    phi->operand_count = kept ? kept : phi->operand_count;
    if (kept == 2) {
        replace_value(shader, phi, STAND_FIRST_OPERAND);
    } else if (!kept) {
        /* Of a loop's phi, only the first value is defined before the loop. */
        const bool heads_loop =
            phi->operand_count && node_of(shader, pairs[phi->operand_count - 1]) > phi;
        replace_value(shader, phi, heads_loop || !stand ? STAND_FIRST_OPERAND : STAND_LAST_OPERAND);
    }
}

void shader_remove(EditableShader *shader, const uint32_t *nodes, uint32_t count, Stand stand) {
    for (uint32_t index = 0; index < count; index++) {
        ShaderNode *node = &shader->nodes.items[nodes[index]];
        if (node->type && node->opcode != REFRACT_OP_Phi) {
            replace_value(shader, node, stand);
        } else if (node->type) {
            replace_value(shader, node, stand == STAND_LAST_OPERAND ? STAND_FIRST_OPERAND : stand);
        } else if (!belongs_to_opener(node->opcode)) {
            node->opcode = REFRACT_OP_NONE;
        }
    }
    ShaderNode *const end = shader->nodes.items + shader->nodes.count;
    for (ShaderNode *node = shader->nodes.items; node < end; node++) {
        if ((belongs_to_opener(node->opcode) || node->opcode == REFRACT_OP_Break) &&
            !shader->nodes.items[node->opener].opcode) {
            node->opcode = REFRACT_OP_NONE;
        }
    }
    for (ShaderNode *node = shader->nodes.items; node < end; node++) {
        if (node->opcode == REFRACT_OP_Phi) {
            mend_phi(shader, node, stand);
        }
    }
    for (ShaderNode *node = shader->nodes.items; node < end; node++) {
        node->replacement = resolve(shader, node->replacement); /* which shortens long chains */
        for (uint32_t number = 0; node->opcode && number < node->operand_count; number++) {
            refract_operand *operand = &shader_operands(shader, node)[number];
            *operand = resolve(shader, *operand);
        }
    }
}

static bool has_effect(const ShaderNode *node) {
    return node->opcode && (!node->type || strstr(signature_of(node->opcode)->name, "Atomic"));
}

void shader_sweep(EditableShader *shader) {
    bool *is_needed = ALLOCATE(bool, shader->nodes.count);
    uint32_t *pending = ALLOCATE(uint32_t, shader->nodes.count);
    uint32_t pending_count = 0;
    for (uint32_t index = 0; index < shader->nodes.count; index++) {
        if (has_effect(&shader->nodes.items[index])) {
            is_needed[pending[pending_count++] = index] = true;
        }
    }
    while (pending_count) {
        const ShaderNode *node = &shader->nodes.items[pending[--pending_count]];
        for (uint32_t number = 0; number < node->operand_count; number++) {
            const refract_operand operand = shader_operands(shader, node)[number];
            if (operand_names_node(operand) && !is_needed[operand.value - 1]) {
                is_needed[pending[pending_count++] = (uint32_t)operand.value - 1] = true;
            }
        }
    }
    for (uint32_t index = 0; index < shader->nodes.count; index++) {
        if (!is_needed[index]) {
            shader->nodes.items[index].opcode = REFRACT_OP_NONE;
        }
    }
    free(pending);
    free(is_needed);
}

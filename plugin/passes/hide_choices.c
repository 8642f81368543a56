/* Mesa 22 makes a choice between the bits of 0 and -1.0, or of -0 and 1.0, from the bool as a
 * float, whatever its type. The zero then has the wrong sign. It may make such a choice of a phi or
 * a variable too, so -1.0 and -0 are hidden from it wherever they are handed on. */
#include "base/real.h"
#include "core/rewrite.h"
#include "passes/marks.h"
#include "passes/passes.h"

#include <math.h>

static bool is_suspect_constant(const Node *node) {
    const double number = real_value(constant_bits(node), node->type == TYPE_DOUBLE ? 64 : 32);
    return number == -1 || (number == 0 && signbit(number));
}

/* By node: whether it is computed from a variable that a loop changes. */
static bool *find_carried(Job *job, const Shader *shader) {
    const Node *nodes = shader->nodes.items;
    bool *is_changed = JOB_ARRAY(job, bool, shader->globals.count);
    uint32_t open_loops = 0;
    for (Value value = 1; value < shader->nodes.count; value++) {
        open_loops += nodes[value].operation == OP_LOOP;
        open_loops -= nodes[value].operation == OP_END_LOOP;
        if (open_loops && nodes[value].operation == OP_STORE) {
            is_changed[nodes[value].immediate] = true;
        }
    }
    bool *is_carried = JOB_ARRAY(job, bool, shader->nodes.count);
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &nodes[value];
        is_carried[value] = node->operation == OP_LOAD && is_changed[node->immediate];
        for (uint32_t index = 0; index < node->count; index++) {
            is_carried[value] |= is_carried[node->operands[index]];
        }
    }
    return is_carried;
}

/* The driver may also work such a constant out. A loop's counter is spared, so that it can still
 * count the passes. */
static bool is_suspect(const Node *nodes, const bool *is_carried, Value value) {
    const Node *node = &nodes[value];
    const Type scalar = scalar_of(node->type);
    const bool holds_words = scalar == TYPE_UINT || scalar == TYPE_INT || scalar == TYPE_FLOAT;
    if (!holds_words && node->type != TYPE_DOUBLE) {
        return false;
    }
    if (node->operation == OP_CONSTANT) {
        return is_suspect_constant(node);
    }
    if (node->operation != OP_CONSTRUCT) {
        return !(node->flags & NODE_DEPENDS) && !is_carried[value];
    }
    bool suspect = false;
    for (uint32_t index = 0; index < node->count; index++) {
        suspect |= is_suspect(nodes, is_carried, node->operands[index]);
    }
    return suspect;
}

/* A bit for each operand that is to be hidden. */
static uint32_t suspect_operands(const Shader *shader, const Node *nodes, const bool *is_carried,
                                 Value value) {
    const Node *node = &nodes[value];
    const bool hands_on = node->operation == OP_SELECT || node->operation == OP_YIELD ||
                          stores_privately(shader, node);
    uint32_t suspects = 0;
    for (uint32_t index = node->operation != OP_YIELD; hands_on && index < node->count; index++) {
        suspects |= is_suspect(nodes, is_carried, node->operands[index]) ? 1U << index : 0;
    }
    return suspects;
}

/* An input that the stage always has, and that no compiler can know. */
static uint32_t unknown_input(CodeBuilder *code) {
    static const uint8_t by_stage[REFRACT_STAGE_COUNT] = {
        BUILT_IN_VERTEX_ID,       BUILT_IN_PRIMITIVE_ID,      BUILT_IN_PRIMITIVE_ID,
        BUILT_IN_PRIMITIVE_ID_IN, BUILT_IN_FRAGMENT_POSITION, BUILT_IN_WORKGROUP_ID};
    const BuiltIn built_in = by_stage[code->shader->body->stage];
    for (uint32_t index = 1; index < code->shader->globals.count; index++) {
        const Global *global = code_global(code, index);
        if (global->built_in == built_in && global->space == SPACE_INPUT) {
            return index;
        }
    }
    return code_declare_built_in(code, SPACE_INPUT, built_in);
}

static Value hidden(CodeBuilder *code, Value value, uint32_t input) {
    const Value bits = code_cast(code, TYPE_UINT, value);
    const Value zero = code_hidden_zero(code, code_read(code, input, 0));
    const Value zeros = code_splat(code, zero, components_of(code_type(code, bits)));
    return code_cast(code, code_type(code, value), code_binary(code, OP_XOR, bits, zeros));
}

void hide_choices(Job *job, Shader *shader, bool optimises) {
    const Node *nodes = shader->nodes.items;
    const bool *is_carried = find_carried(job, shader);
    uint32_t any = 0;
    for (Value value = 1; value < shader->nodes.count; value++) {
        any |= suspect_operands(shader, nodes, is_carried, value);
    }
    if (!any) {
        return;
    }
    Rewrite rewrite = rewrite_begin(job, shader, optimises);
    CodeBuilder *code = &rewrite.code;
    const uint32_t input = unknown_input(code);
    for (Value value = 1; value < rewrite.count; value++) {
        Node node = rewrite_node(&rewrite, value);
        const uint32_t suspects = suspect_operands(shader, nodes, is_carried, value);
        for (uint32_t index = 0; index < node.count; index++) {
            if (suspects >> index & 1) {
                node.operands[index] = hidden(code, node.operands[index], input);
            }
        }
        rewrite.values[value] = code_add(code, node);
    }
    rewrite_end(&rewrite);
    prune(job, shader);
}

/* Mesa 22 makes a choice between the bits of 0 and -1.0, or of -0 and 1.0, from the bool as a
 * float, whatever its type. The zero then has the wrong sign. It may make such a choice of a phi or
 * a variable too, so -1.0 and -0 are hidden from it wherever they are handed on. */
#include "base/real.h"
#include "workarounds/code.h"

#include <math.h>

static bool is_suspect_constant(const Node *node) {
    const double number = real_value(constant_bits(node), node->type == TYPE_DOUBLE ? 64 : 32);
    return number == -1 || (number == 0 && signbit(number));
}

/* By node: whether it is computed from a variable that this or an earlier loop changes. */
static bool *find_carried(Job *job, const Shader *shader) {
    const Node *nodes = shader->nodes.items;
    Value *changed_from = JOB_ARRAY(job, Value, shader->globals.count);
    Value outermost = 0;
    uint32_t open_loops = 0;
    for (Value value = 1; value < shader->nodes.count; value++) {
        outermost = open_loops ? outermost : value;
        open_loops += nodes[value].operation == OP_LOOP;
        open_loops -= nodes[value].operation == OP_END_LOOP;
        if (open_loops && nodes[value].operation == OP_STORE &&
            !changed_from[nodes[value].immediate]) {
            changed_from[nodes[value].immediate] = outermost;
        }
    }
    bool *is_carried = JOB_ARRAY(job, bool, shader->nodes.count);
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &nodes[value];
        is_carried[value] = node->operation == OP_LOAD && changed_from[node->immediate] &&
                            changed_from[node->immediate] < value;
        for (uint32_t index = 0; index < node->count; index++) {
            is_carried[value] |= is_carried[node->operands[index]];
        }
    }
    return is_carried;
}

/* The driver may also work such a constant out. A loop's counter is spared, so that it can still
 * count the iterations. */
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

typedef struct Hiding {
    bool *is_carried;
    uint32_t input; /* a global, once it is needed */
} Hiding;

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    CodeBuilder *code = &rewrite->code;
    Hiding *hiding = data;
    const uint32_t suspects = suspect_operands(code->shader, rewrite->old, hiding->is_carried, old);
    for (uint32_t index = 0; index < node.count; index++) {
        if (suspects >> index & 1) {
            node.operands[index] = disguised(code, node.operands[index], &hiding->input, 0);
        }
    }
    return code_add(code, node);
}

bool zero_choice(const PassContext *context, Shader *shader) {
    const uint32_t count = shader->nodes.count;
    bool *is_carried = find_carried(context->job, shader);
    bool changes = false;
    for (Value value = 1; value < count && !changes; value++) {
        changes = suspect_operands(shader, shader->nodes.items, is_carried, value);
    }
    if (changes) {
        rewrite_each(context, shader, visit, &(Hiding){is_carried, 0});
    }
    JOB_RELEASE_ARRAY(context->job, is_carried, count);
    return changes;
}

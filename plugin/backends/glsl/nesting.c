/* Which nodes get a temporary, and which are written where they are used. */
#include "backends/glsl/emitter.h"

enum { DEEPEST = 8 };

static void count_uses(const GlslEmitter *emitter) {
    Form *forms = emitter->forms;
    for (Value value = 1; value < emitter->shader->nodes.count; value++) {
        const Node *node = &emitter->nodes[value];
        for (uint32_t index = 0; index < node->count; index++) {
            Form *operand = &forms[node->operands[index]];
            operand->uses = operand->uses ? 2 : 1;
            operand->partner = value;
        }
        if (node->operation == OP_END_IF) {
            forms[emitter->nodes[node->immediate].immediate].partner = value;
        }
    }
}

/* As short as a temporary's name, and as cheap to read again. */
static bool is_name(const GlslEmitter *emitter, Value value) {
    const Node *node = &emitter->nodes[value];
    const Value first = node->operands[0];
    switch (node->operation) {
    case OP_READ: return !first || emitter->nodes[first].operation == OP_CONSTANT;
    case OP_SWIZZLE: return !emitter->forms[first].is_nested || emitter->forms[first].depth == 0;
    default: return shader_is_constant(emitter->shader, value);
    }
}

static bool is_plain_arithmetic(const Node *node) {
    return node_has(node, TRAIT_FREE | TRAIT_ARITHMETIC) && node->operation != OP_YIELD;
}

void choose_forms(GlslEmitter *emitter) {
    const uint32_t count = emitter->shader->nodes.count;
    Form *forms = emitter->forms = JOB_ARRAY(emitter->text->job, Form, count);
    count_uses(emitter);
    Value next_control = 0;
    for (Value value = 1; value < count; value++) {
        const Node *node = &emitter->nodes[value];
        Form *form = &forms[value];
        while (next_control < count &&
               (next_control <= value || !node_has(&emitter->nodes[next_control], TRAIT_CONTROL))) {
            next_control++;
        }
        if (is_name(emitter, value)) {
            form->is_nested = true;
            continue;
        }
        form->is_precise = node->flags & NODE_PRECISE;
        form->depth = 1;
        for (uint32_t index = 0; index < node->count; index++) {
            const Form *operand = &forms[node->operands[index]];
            if (operand->is_nested) {
                form->is_precise |= operand->is_precise;
                form->depth = operand->depth < form->depth ? form->depth : operand->depth + 1;
            }
        }
        /* `precise` qualifies a temporary, and covers the floats that are assigned to it. */
        const Node *user = &emitter->nodes[form->partner];
        const bool stays_precise =
            !form->is_precise ||
            (is_plain_arithmetic(user) && is_real(node->type) && is_real(user->type));
        /* Past control flow it would keep its operands alive, and iris would spill them. */
        const bool is_near = form->partner < next_control ||
                             (form->partner == next_control && user->operation != OP_LOOP);
        /* A read in an arm of `?:` would be a branch. */
        const bool is_in_arm = node->operation == OP_READ && user->operation == OP_SELECT;
        form->is_nested = !is_in_arm && is_plain_arithmetic(node) && form->uses == 1 &&
                          form->depth < DEEPEST && is_near && stays_precise;
    }
}

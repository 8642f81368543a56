#include "core/bits.h"

static void mark_observers(const Shader *shader, Marks *marks) {
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        if (node->operation == OP_BITCAST && is_real(shader->nodes.items[node->operands[0]].type)) {
            marks_add(marks, node->operands[0]);
        } else if (node->operation == OP_STORE) {
            const Global *global = &shader->globals.items[node->immediate];
            if (global->flags & GLOBAL_KEEPS_BITS) {
                marks_add(marks, node->operands[1]);
            }
        }
    }
}

static void mark_moves(const Shader *shader, Marks *marks) {
    for (Value value; (value = marks_take(marks));) {
        const Node *node = &shader->nodes.items[value];
        switch (node->operation) {
        case OP_LOAD: marks_add_stores(marks, node->immediate); break;
        case OP_COPY:
        case OP_CONSTRUCT:
        case OP_SWIZZLE:
        case OP_INDEX:
        case OP_SELECT:
        case OP_NEGATE:
        case OP_ABSOLUTE:
        case OP_YIELD:
        case OP_PHI:
        case OP_STORE:
            for (uint32_t index = 0; index < node->count; index++) {
                if (is_real(shader->nodes.items[node->operands[index]].type)) {
                    marks_add(marks, node->operands[index]);
                }
            }
            break;
        default: break;
        }
    }
}

Marks mark_observed_bits(Job *job, const Shader *shader) {
    Marks marks = marks_begin(job, shader);
    mark_observers(shader, &marks);
    mark_moves(shader, &marks);
    return marks;
}

Value change_sign_bit(CodeBuilder *code, const Node *node) {
    const bool negates = node->operation == OP_NEGATE;
    const Value bits = code_cast(code, TYPE_UINT, node->operands[0]);
    const Value mask =
        node->type == TYPE_DOUBLE
            ? code_pair(code, negates ? UINT64_C(1) << 63 : INT64_MAX)
            : code_constant(code, code_type(code, bits), negates ? 1U << 31 : INT32_MAX);
    return code_cast(code, node->type, code_binary(code, negates ? OP_XOR : OP_AND, bits, mask));
}

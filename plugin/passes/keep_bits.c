/* To a driver `-x` and `abs(x)` are arithmetic, which may flush a denormal or change a NaN; on some
 * even a read of a float from a constant buffer is. That only shows where the result is moved on
 * to something that looks at its bits, and only there are they done with integers. */
#include "core/rewrite.h"
#include "passes/marks.h"
#include "passes/passes.h"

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

static bool is_float_cbuf_read(const Shader *shader, const Node *node) {
    if (node->operation != OP_READ || !is_real(node->type)) {
        return false;
    }
    const Declaration *declaration = shader->globals.items[node->immediate].declaration;
    return declaration && declaration->kind == REFRACT_DECLARE_CBUF;
}

static bool needs_integers(const Node *node, bool is_observed, const Profile *profile) {
    const bool is_dropped =
        node->operation == OP_NEGATE && profile_remedies(profile, FAULT_NEGATION);
    return (node->operation == OP_NEGATE || node->operation == OP_ABSOLUTE) &&
           is_real(node->type) && (is_observed || is_dropped);
}

static Value change_sign_bit(CodeBuilder *code, const Node *node) {
    const bool negates = node->operation == OP_NEGATE;
    const Value bits = code_cast(code, TYPE_UINT, node->operands[0]);
    const Value mask =
        node->type == TYPE_DOUBLE
            ? code_pair(code, negates ? UINT64_C(1) << 63 : INT64_MAX)
            : code_constant(code, code_type(code, bits), negates ? 1U << 31 : INT32_MAX);
    return code_cast(code, node->type, code_binary(code, negates ? OP_XOR : OP_AND, bits, mask));
}

void keep_bits(Job *job, Shader *shader, const Profile *profile, bool optimises) {
    Marks marks = marks_begin(job, shader);
    mark_observers(shader, &marks);
    mark_moves(shader, &marks);
    bool changes = false;
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        if (marks.has[value] && is_float_cbuf_read(shader, node) &&
            profile_remedies(profile, FAULT_FTOU)) {
            shader->globals.items[node->immediate].type = TYPE_UINT4;
            changes = true;
        }
        changes = changes || needs_integers(node, marks.has[value], profile);
    }
    if (changes) {
        Rewrite rewrite = rewrite_begin(job, shader, optimises);
        CodeBuilder *code = &rewrite.code;
        for (Value value = 1; value < rewrite.count; value++) {
            const Node node = rewrite_node(&rewrite, value);
            if (is_float_cbuf_read(shader, &node)) {
                rewrite.values[value] =
                    code_cast(code, TYPE_FLOAT, code_read(code, node.immediate, node.operands[0]));
            } else {
                rewrite.values[value] = needs_integers(&node, marks.has[value], profile)
                                            ? change_sign_bit(code, &node)
                                            : code_add(code, node);
            }
        }
        rewrite_end(&rewrite);
        prune(job, shader);
    }
    marks_end(&marks);
}

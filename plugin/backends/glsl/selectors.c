/* The functions that stand for accesses through a selector. */
#include "backends/glsl/emitter.h"

static const char *stem_of(Operation operation) {
    if (operation == OP_LOAD || operation == OP_STORE) {
        return operation == OP_LOAD ? "Load" : "Store";
    }
    return atomic_suffix(operation);
}

void put_selector_call(const GlslEmitter *emitter, const Node *node) {
    text_format(emitter->text, "%s%s(", emitter->names[node->immediate], stem_of(node->operation));
    put_value(emitter, node->operands[0]);
    for (uint32_t index = 1; index < node->count; index++) {
        put_argument(emitter, node->operands[index]);
    }
    put(emitter, ")");
}

static void put_member(const GlslEmitter *emitter, uint32_t member, Operation operation,
                       uint32_t words) {
    Text *text = emitter->text;
    const char *name = emitter->names[member];
    text_format(text, "if (at.x == %uu && at.y + %uu < uint(%s.length())) {",
                emitter->shader->globals.items[member].slot, words - 1, name);
    for (uint32_t word = 0; word < words; word++) {
        const char component = "xyzw"[word];
        if (operation == OP_LOAD) {
            text_format(text, " old.%c = %s[at.y + %uu];", component, name, word);
        } else if (operation == OP_STORE) {
            text_format(text, " %s[at.y + %uu] = value.%c;", name, word, component);
        } else {
            text_format(text, " old = atomic%s(%s[at.y], %svalue);", stem_of(operation), name,
                        operation == OP_ATOMIC_COMPARE_EXCHANGE ? "expected, " : "");
        }
    }
    put(emitter, " }\n");
}

static void put_function(const GlslEmitter *emitter, uint32_t selector, Operation operation) {
    const Shader *shader = emitter->shader;
    const Type element = shader->globals.items[selector].type;
    const char *type = type_name(element);
    const bool has_result = operation != OP_STORE;
    text_format(emitter->text, "%s %s%s(uvec2 at%s", has_result ? type : "void",
                emitter->names[selector], stem_of(operation),
                operation == OP_ATOMIC_COMPARE_EXCHANGE ? ", uint expected" : "");
    if (operation != OP_LOAD) {
        text_format(emitter->text, ", %s value", type);
    }
    put(emitter, ") {\n");
    if (has_result) {
        text_format(emitter->text, "%s old = %s(0u);\n", type, type);
    }
    for (uint32_t member = 1; member < shader->globals.count; member++) {
        if (selector_reaches(&shader->globals.items[member], operation)) {
            put_member(emitter, member, operation, components_of(element));
        }
    }
    put(emitter, has_result ? "return old;\n}\n" : "}\n");
}

void put_selector_functions(const GlslEmitter *emitter, uint32_t selector) {
    for (Operation operation = OP_LOAD; operation <= OP_ATOMIC_COMPARE_EXCHANGE; operation++) {
        if (emitter->shader->globals.items[selector].uses & selector_use(operation)) {
            put_function(emitter, selector, operation);
        }
    }
}

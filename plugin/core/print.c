#include "core/print.h"

#include "base/real.h"
#include "ir/names.h"

#include <inttypes.h>
#include <math.h>

const char *operation_name(Operation operation) {
    static const char *const names[OPERATION_COUNT] = {
#define OPERATION(name, ...) #name,
#include "core/operations.inc"
#undef OPERATION
    };
    return names[operation];
}

static void print_lower_case(Text *text, const char *name) {
    for (; *name; name++) {
        text_add_char(text, lower_case(*name));
    }
}

static void print_type(Text *text, Type type) {
    static const char *const scalars[] = {"void",  "bool",   "uint",   "int",
                                          "float", "double", "uint64", "int64"};
    text_add(text, scalars[scalar_of(type)]);
    if (components_of(type) > 1) {
        text_add_number(text, components_of(type));
    }
}

static void print_constant(Text *text, Type scalar, uint64_t bits) {
    const uint32_t width = scalar == TYPE_DOUBLE ? 64 : 32;
    if (scalar == TYPE_BOOL) {
        text_add(text, bits ? "true" : "false");
    } else if (scalar == TYPE_INT) {
        text_format(text, "%" PRId32, (int32_t)bits);
    } else if (!is_real(scalar)) {
        text_format(text, bits > UINT16_MAX ? "%#" PRIx64 "u" : "%" PRIu64 "u", bits);
    } else if (isfinite(real_value(bits, width))) {
        real_print(text, bits, width);
    } else {
        print_type(text, scalar);
        text_format(text, "(%#" PRIx64 ")", bits);
    }
}

static void print_global(Text *text, const Global *global, uint32_t index) {
    static const char *const built_ins[] = {
        "",
#define BUILT_IN(name, ...) " " #name,
#include "core/builtins.inc"
#undef BUILT_IN
    };
    static const char *const flags[] = {"read",         "written",    "flat",     "noperspective",
                                        "patch",        "per_vertex", "captured", "keeps_bits",
                                        "coherent",     "selectable", "centroid", "sample",
                                        "second_source"};
    text_format(text, "@%u: ", index);
    print_type(text, global->type);
    if (global_is_array(global)) {
        text_format(text, "[%.0u]", global->length);
    }
    text_format(text, " = %s", space_name(global->space));
    print_lower_case(text, built_ins[global->built_in]);
    if (global->space == SPACE_VARIABLE) {
        text_add_char(text, ' ');
        print_constant(text, scalar_of(global->type), global->initial);
    } else if (global->space > SPACE_SHARED && !global->built_in && global->slot != REFRACT_NONE) {
        text_format(text, " slot %u", global->slot);
    }
    if (global->component) {
        text_format(text, " component %u", global->component);
    }
    for (uint32_t bit = 0; bit < COUNT_OF(flags); bit++) {
        if (global->flags >> bit & 1) {
            text_format(text, " !%s", flags[bit]);
        }
    }
    text_add_char(text, '\n');
}

static void print_globals(Text *text, const Shader *shader) {
    bool *is_accessed = shader_accessed_globals(text->job, shader);
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        if (is_accessed[index]) {
            print_global(text, &shader->globals.items[index], index);
        }
    }
    JOB_RELEASE_ARRAY(text->job, is_accessed, shader->globals.count);
}

static void print_operand(Text *text, const Shader *shader, Value value) {
    const Node *node = &shader->nodes.items[value];
    if (node->operation == OP_CONSTANT) {
        print_constant(text, node->type, constant_bits(node));
    } else {
        text_format(text, value ? "%%%u" : "_", value);
    }
}

static void print_operands(Text *text, const Shader *shader, const Node *node) {
    uint32_t count = node->count;
    while (count && !node->operands[count - 1]) {
        count--;
    }
    const char *separator = " ";
    if (node_has(node, TRAIT_GLOBAL)) {
        text_format(text, " @%u", node->immediate);
        separator = ", ";
    } else if (node->operation == OP_CALL) {
        text_format(text, " %s", routines[node->immediate].name);
        separator = ", ";
    } else if (node->operation == OP_EMIT_VERTEX || node->operation == OP_END_PRIMITIVE) {
        text_format(text, " stream %u", node->immediate);
    } else if (node->operation == OP_LOOP && node->immediate == LOOP_CONTENDED) {
        text_add(text, " contended");
    } else if (node->operation == OP_LOOP && node->immediate != LOOP_COUNTED) {
        text_format(text, " bound %u", node->immediate);
    }
    for (uint32_t index = 0; index < count; index++, separator = ", ") {
        text_add(text, separator);
        print_operand(text, shader, node->operands[index]);
    }
    for (uint32_t at = 0; node->operation == OP_SWIZZLE && at < components_of(node->type); at++) {
        text_format(text, "%s%c", at ? "" : ".", "xyzw"[swizzle_component(node, at)]);
    }
}

static void print_node(Text *text, const Shader *shader, Value value) {
    const Node *node = &shader->nodes.items[value];
    if (node->type) {
        text_format(text, "%%%u: ", value);
        print_type(text, node->type);
        text_add(text, " = ");
    }
    print_lower_case(text, operation_name(node->operation));
    print_operands(text, shader, node);
    text_add(text, node->flags & NODE_PRECISE ? " !precise\n" : "\n");
}

void shader_print(const Shader *shader, Text *text) {
    text_format(text, "core %s\n", name_of(REFRACT_NAMES_STAGE, shader->stage));
    print_globals(text, shader);
    int depth = 0;
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Operation operation = shader->nodes.items[value].operation;
        depth -= operation == OP_ELSE || operation == OP_END_IF || operation == OP_END_LOOP;
        if (operation != OP_CONSTANT) {
            text_format(text, "%*s", 2 * depth, "");
            print_node(text, shader, value);
        }
        depth += operation == OP_IF || operation == OP_ELSE || operation == OP_LOOP;
    }
}

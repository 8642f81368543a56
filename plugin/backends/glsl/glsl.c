/* The statements of `main`. */
#include "backends/glsl/emitter.h"

static void begin_line(GlslEmitter *emitter) {
    for (uint32_t level = 0; emitter->options->annotate && level < emitter->indent; level++) {
        put(emitter, "    ");
    }
}

/* The guest's lines that went into one statement, in order. */
typedef struct CitedLines {
    uint32_t lines[64];
    uint32_t count;
} CitedLines;

static void cite_line(CitedLines *cited, uint32_t line) {
    uint32_t *place = cited->lines;
    while (place < cited->lines + cited->count && *place < line) {
        place++;
    }
    const size_t later = (size_t)(cited->lines + cited->count - place);
    if (cited->count < COUNT_OF(cited->lines) && (!later || *place != line)) {
        memmove(place + 1, place, later * sizeof *place);
        *place = line;
        cited->count++;
    }
}

/* A constant or a swizzle serves many lines, so only as the statement itself does it count. */
static void cite_node(const GlslEmitter *emitter, const Node *node, CitedLines *cited) {
    const Shader *shader = emitter->shader;
    const bool counts = !cited->count || !node_has(node, TRAIT_FREE);
    for (uint32_t source = node->source; counts && source < shader->body->instruction_count;) {
        cite_line(cited, shader->body->instructions[source].line);
        const uint32_t next = shader->packed_with ? shader->packed_with[source] - 1 : REFRACT_NONE;
        source = next == source || components_of(node->type) < 2 ? REFRACT_NONE : next;
    }
    for (uint32_t index = 0; index < node->count; index++) {
        const Value operand = node->operands[index];
        if (emitter->forms[operand].is_nested && emitter->nodes[operand].operation != OP_CONSTANT) {
            cite_node(emitter, &emitter->nodes[operand], cited);
        }
    }
}

static void end_line(GlslEmitter *emitter, const Node *node, const char *ending) {
    put(emitter, ending);
    if (emitter->options->annotate) {
        CitedLines cited = {.count = 0};
        cite_node(emitter, node, &cited);
        const bool is_news = cited.count > 1 || cited.lines[0] != emitter->cited;
        for (uint32_t index = 0; is_news && index < cited.count; index++) {
            put(emitter, index ? ", " : cited.count > 1 ? " // lines " : " // line ");
            text_format(emitter->text, "%u", cited.lines[index]);
            emitter->cited = cited.count > 1 ? 0 : cited.lines[index];
        }
    }
    text_add_char(emitter->text, '\n');
}

static void put_line(GlslEmitter *emitter, const Node *node, const char *line) {
    begin_line(emitter);
    end_line(emitter, node, line);
}

static void begin_declaration(GlslEmitter *emitter, Value value) {
    begin_line(emitter);
    put(emitter, emitter->forms[value].is_precise ? "precise " : "");
    put(emitter, type_name(emitter->nodes[value].type));
    text_add_char(emitter->text, ' ');
    put_temporary(emitter, value);
}

/* Ends a statement that may copy a bool. */
static void end_copy(GlslEmitter *emitter, const Node *node, Type type) {
    const bool is_guarded =
        type == TYPE_BOOL && emitter->options->workarounds->has[WORKAROUND_BOOL_COPY];
    end_line(emitter, node, is_guarded ? " ? true : false;" : ";");
}

static void put_assigned(GlslEmitter *emitter, const Node *node, Value value) {
    put(emitter, " = ");
    put_value(emitter, value);
    if (emitter->forms[value].is_nested) {
        end_line(emitter, node, ";");
    } else {
        end_copy(emitter, node, emitter->nodes[value].type);
    }
}

/* Whether the `else` only names values for the phis, which can then start with those. */
static bool has_trivial_else(const GlslEmitter *emitter, Value end) {
    for (Value value = emitter->nodes[end].immediate + 1; value < end; value++) {
        const Node *node = &emitter->nodes[value];
        if (node->operation != OP_YIELD &&
            !(emitter->forms[value].is_nested && node_has(node, TRAIT_FREE) &&
              (node->operation != OP_READ || emitter->forms[value].depth == 0))) {
            return false;
        }
    }
    return true;
}

static void put_if(GlslEmitter *emitter, Value branch) {
    const Value end = emitter->forms[branch].partner;
    const bool starts_with_else = has_trivial_else(emitter, end);
    for (Value value = end + 1; value < emitter->shader->nodes.count; value++) {
        const Node *phi = &emitter->nodes[value];
        if (phi->operation == OP_CONSTANT) {
            continue;
        }
        if (phi->operation != OP_PHI) {
            break;
        }
        begin_declaration(emitter, value);
        if (starts_with_else) {
            put_assigned(emitter, phi, emitter->nodes[phi->operands[1]].operands[0]);
        } else {
            end_line(emitter, phi, ";");
        }
    }
    begin_line(emitter);
    put(emitter, "if (");
    put_value(emitter, emitter->nodes[branch].operands[0]);
    end_line(emitter, &emitter->nodes[branch], ") {");
    emitter->indent++;
}

/* NVIDIA unrolls only a loop that is counted in its head. The breaks still decide when it ends. */
static void put_loop(GlslEmitter *emitter, Value loop) {
    enum { MOST_UNROLLED = 256 };
    const Node *node = &emitter->nodes[loop];
    const bool stays_rolled = emitter->shader->lockstep || emitter->shader->stays_rolled ||
                              emitter->options->workarounds->has[WORKAROUND_UNROLLED_AGAIN];
    begin_line(emitter);
    if (node->immediate > 1 && node->immediate <= MOST_UNROLLED && !stays_rolled) {
        text_format(emitter->text, "for (int i%u = 0; i%u < %u; i%u++) {", loop, loop,
                    node->immediate, loop);
    } else {
        put(emitter, "for (;;) {");
    }
    end_line(emitter, node, "");
    emitter->indent++;
}

static void put_break(GlslEmitter *emitter, const Node *node) {
    begin_line(emitter);
    if (emitter->nodes[node->operands[0]].operation != OP_CONSTANT) {
        put(emitter, "if (");
        put_value(emitter, node->operands[0]);
        put(emitter, ") ");
    }
    end_line(emitter, node, "break;");
}

static void put_primitive_effect(GlslEmitter *emitter, const Node *node) {
    const bool emits = node->operation == OP_EMIT_VERTEX;
    begin_line(emitter);
    if (emitter->shader->streams > 1) {
        text_format(emitter->text, "%s(%u)", emits ? "EmitStreamVertex" : "EndStreamPrimitive",
                    node->immediate);
    } else {
        put(emitter, emits ? "EmitVertex()" : "EndPrimitive()");
    }
    end_line(emitter, node, ";");
}

static void put_store(GlslEmitter *emitter, const Node *node) {
    begin_line(emitter);
    put_access(emitter, node);
    if (global_of(emitter, node)->space >= SPACE_SELECTOR) {
        end_line(emitter, node, ";");
    } else {
        put_assigned(emitter, node, node->operands[1]);
    }
}

static void put_computation(GlslEmitter *emitter, Value value) {
    const Node *node = &emitter->nodes[value];
    if (node->type == TYPE_BOOL && node_has(node, TRAIT_LOOKUP)) {
        /* GLSL tells residency only along with the texel. */

        begin_line(emitter);
        text_format(emitter->text, "%s t%u_texel",
                    type_name(lookup_texel_type(emitter->shader, node)), value);
        end_line(emitter, node, ";");
    }
    if (emitter->forms[value].uses) {
        begin_declaration(emitter, value);
        put(emitter, " = ");
    } else {
        begin_line(emitter);
    }
    put_expression(emitter, node);
    const bool copies = node->operation == OP_LOAD || node->operation == OP_COPY;
    end_copy(emitter, node, copies ? node->type : TYPE_VOID);
}

/* Gives the last node that it has written. */
static Value put_statement(GlslEmitter *emitter, Value value) {
    static const char *const plain[OPERATION_COUNT] = {
        [OP_RETURN] = "return;",
        [OP_DISCARD] = "discard;",
        [OP_DEMOTE] = "demote;",
        [OP_BARRIER] = "barrier();",
        [OP_WORKGROUP_FENCE] = "groupMemoryBarrier();",
        [OP_DEVICE_FENCE] = "memoryBarrier();",
        [OP_BEGIN_INTERLOCK] = "beginInvocationInterlockARB();",
        [OP_END_INTERLOCK] = "endInvocationInterlockARB();",
    };
    const Node *node = &emitter->nodes[value];
    switch (node->operation) {
    case OP_IF: put_if(emitter, value); break;
    case OP_ELSE: {
        const Value end = emitter->forms[node->immediate].partner;
        if (has_trivial_else(emitter, end)) {
            return end - 1;
        }
        emitter->indent--;
        put_line(emitter, node, "} else {");
        emitter->indent++;
        break;
    }
    case OP_LOOP: put_loop(emitter, value); break;
    case OP_END_IF:
    case OP_END_LOOP:
        emitter->indent--;
        put_line(emitter, node, "}");
        break;
    case OP_YIELD:
        begin_line(emitter);
        put_temporary(emitter, emitter->forms[value].partner);
        put_assigned(emitter, node, node->operands[0]);
        break;
    case OP_WARP_BARRIER:
        put_line(emitter, node,
                 emitter->shader->uses_subgroups ? "subgroupBarrier();" : "memoryBarrierShared();");
        break;
    case OP_PHI: break;
    case OP_BREAK: put_break(emitter, node); break;
    case OP_STORE: put_store(emitter, node); break;
    case OP_EMIT_VERTEX:
    case OP_END_PRIMITIVE: put_primitive_effect(emitter, node); break;
    default:
        if (plain[node->operation]) {
            put_line(emitter, node, plain[node->operation]);
        } else {
            put_computation(emitter, value);
        }
    }
    return value;
}

static void put_variables(GlslEmitter *emitter) {
    for (uint32_t index = 1; index < emitter->shader->globals.count; index++) {
        const Global *global = &emitter->shader->globals.items[index];
        if (global->space == SPACE_VARIABLE && global_is_used(global)) {
            const char *type = type_name(global->type);
            begin_line(emitter);
            text_format(emitter->text, "%s %s = %s(", type, emitter->names[index], type);
            put_constant(emitter, scalar_of(global->type), global->initial);
            put(emitter, ");\n");
        }
    }
}

static void emit(const Shader *shader, const EmitOptions *options, Text *text) {
    GlslEmitter emitter = {
        .shader = shader, .options = options, .nodes = shader->nodes.items, .text = text};
    name_globals(&emitter);
    choose_forms(&emitter);
    put_declarations(&emitter);
    /* GLSL takes the interlock only in `main`, and not after a return. */
    const bool is_wrapped = shader->layout.interlock >= INTERLOCK_WHOLE;
    put(&emitter, is_wrapped ? "void in_order() {\n" : "void main() {\n");
    emitter.indent++;
    put_variables(&emitter);
    for (Value value = 1; value < shader->nodes.count; value++) {
        if (!emitter.forms[value].is_nested) {
            value = put_statement(&emitter, value);
        }
    }
    put(&emitter, "}\n");
    if (is_wrapped) {
        put(&emitter, "void main() {\nbeginInvocationInterlockARB();\nin_order();\n"
                      "endInvocationInterlockARB();\n");
        put(&emitter, shader->layout.interlock == INTERLOCK_THEN_DISCARD ? "discard;\n}\n" : "}\n");
    }
    JOB_RELEASE_ARRAY(text->job, emitter.forms, shader->nodes.count);
    JOB_RELEASE_ARRAY(text->job, emitter.names, shader->globals.count);
}

const Backend glsl_backend = {REFRACT_BACKEND_GLSL, .has_precise_conversions = true, .emit = emit};

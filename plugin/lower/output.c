/* Output attributes. They are kept in variables, and written whole at a return or an EmitVertex to
 * whatever takes them: the next stage, the rasteriser or transform feedback. What nothing takes is
 * dead code. */
#include "base/real.h"
#include "lower/lowering.h"

enum { CLIP_DISTANCES = 8 };

/* An output of GL's, or one element of it, and the attributes that go to it. */
typedef struct Sink {
    uint32_t global;
    uint32_t attribute;
    uint32_t needed; /* a bit for each component */
} Sink;

typedef struct Outputs {
    uint32_t variables[ATTRIBUTE_COUNT];
    /* For an attribute that passes through: a variable that says whether it was written. */
    uint32_t overwritten[ATTRIBUTE_COUNT];
    LIST(Sink) sinks;
    bool passes_through;
} Outputs;

static void add_sink(Lowering *lowering, uint32_t global, uint32_t attribute, uint32_t needed) {
    LIST_APPEND(lowering->code.job, lowering->outputs->sinks) = (Sink){global, attribute, needed};
}

static void add_built_in(Lowering *lowering, BuiltIn built_in, uint32_t attribute) {
    add_sink(lowering, code_declare_built_in(&lowering->code, SPACE_OUTPUT, built_in), attribute,
             0xf);
}

static void add_varyings(Lowering *lowering) {
    const uint16_t per_vertex =
        lowering->body->stage == REFRACT_STAGE_TESS_CONTROL ? GLOBAL_PER_VERTEX : 0;
    for (uint32_t vector = 0; vector < ATTRIBUTE_VECTORS; vector++) {
        const Varying *varying = &lowering->context->link->attributes[vector];
        const bool is_position = vector == REFRACT_ATTRIBUTE_POSITION / 4;
        const uint16_t keeps_bits = lowering->context->feeds_rasteriser ? 0 : GLOBAL_KEEPS_BITS;
        const Global global = {.space = SPACE_OUTPUT,
                               .type = varying->type,
                               .built_in = is_position ? BUILT_IN_POSITION : BUILT_IN_NONE,
                               .flags = varying->flags | per_vertex | keeps_bits,
                               .number = varying->location,
                               .slot = vector};
        if (varying->type) {
            add_sink(lowering, code_declare(&lowering->code, global), 4 * vector,
                     varying->components);
        }
    }
}

static void add_clip_distances(Lowering *lowering) {
    uint32_t count = CLIP_DISTANCES;
    while (count && !lowering->outputs->variables[REFRACT_ATTRIBUTE_CLIP_DISTANCE + count - 1]) {
        count--;
    }
    const uint32_t global =
        code_declare_built_in(&lowering->code, SPACE_OUTPUT, BUILT_IN_CLIP_DISTANCE);
    code_global(&lowering->code, global)->length = count;
    for (uint32_t distance = 0; distance < count; distance++) {
        add_sink(lowering, global, REFRACT_ATTRIBUTE_CLIP_DISTANCE + distance, 1);
    }
}

static void add_routing(Lowering *lowering, BuiltIn built_in, uint32_t attribute) {
    const bool is_mask = built_in == BUILT_IN_VIEWPORT_MASK;
    const Extension extension = is_mask ? NV_viewport_array2 : ARB_shader_viewport_layer_array;
    const bool is_core = !is_mask && lowering->body->stage == REFRACT_STAGE_GEOMETRY;
    if (!lowering->outputs->variables[attribute]) {
        return;
    }
    if (is_core || lowering_has(lowering, extension)) {
        add_built_in(lowering, built_in, attribute);
    } else {
        lowering_lacks(lowering, extension_name(extension));
    }
}

static void add_rasteriser(Lowering *lowering) {
    const uint32_t *variables = lowering->outputs->variables;
    add_built_in(lowering, BUILT_IN_POSITION, REFRACT_ATTRIBUTE_POSITION);
    add_clip_distances(lowering);
    add_routing(lowering, BUILT_IN_LAYER, REFRACT_ATTRIBUTE_LAYER);
    add_routing(lowering, BUILT_IN_VIEWPORT_MASK, REFRACT_ATTRIBUTE_VIEWPORT_MASK);
    /* GL takes a mask or an index. */
    if (!variables[REFRACT_ATTRIBUTE_VIEWPORT_MASK] ||
        !lowering_has(lowering, NV_viewport_array2)) {
        add_routing(lowering, BUILT_IN_VIEWPORT_INDEX, REFRACT_ATTRIBUTE_VIEWPORT_INDEX);
    }
}

/* Each captured run has an output of its own, so no varying is ever split by component. */
static void add_captures(Lowering *lowering) {
    for (uint32_t index = 0; index < lowering->body->declaration_count; index++) {
        const Declaration *output = &lowering->body->declarations[index];
        if (!(output->flags & REFRACT_DECLARED_XFB)) {
            continue;
        }
        const uint32_t whole = attribute_is_vector(output->attribute) ? 0xf : 1;
        const uint32_t run = output->components ? output->components : whole;
        const Global global = {.space = SPACE_OUTPUT,
                               .type = vector_of(TYPE_FLOAT, (uint32_t)__builtin_popcount(run)),
                               .flags = GLOBAL_CAPTURED | GLOBAL_KEEPS_BITS,
                               .number = lowering->next_location++,
                               .slot = output->attribute / 4,
                               .declaration = output};
        add_sink(lowering, code_declare(&lowering->code, global),
                 output->attribute + (uint32_t)__builtin_ctz(run), 0xf);
    }
}

static bool has_spare_component(const Lowering *lowering) {
    uint32_t components = 1;
    for (uint32_t index = 0; index < lowering->outputs->sinks.count; index++) {
        const Sink sink = lowering->outputs->sinks.items[index];
        components += components_of(code_global(&lowering->code, sink.global)->type);
    }
    return components * lowering->code.shader->layout.output_vertices <=
           lowering->profile->limits[LIMIT_GEOMETRY_COMPONENTS];
}

/* GL has no default. A geometry shader whose own outputs fill the driver's limit goes without. */
static bool needs_point_size(const Lowering *lowering) {
    const uint32_t stage = lowering->body->stage;
    if (stage == REFRACT_STAGE_VERTEX ||
        lowering->outputs->variables[REFRACT_ATTRIBUTE_POINT_SIZE]) {
        return true;
    }
    return stage == REFRACT_STAGE_GEOMETRY &&
           lowering->code.shader->layout.output_topology == REFRACT_TOPOLOGY_POINTS &&
           (lowering->state->point_size > 0 || has_spare_component(lowering));
}

void outputs_begin(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    Outputs *outputs = lowering->outputs = JOB_ARRAY(code->job, Outputs, 1);
    const uint8_t *named = lowering->context->module->interface.outputs;
    outputs->passes_through = body_passes_through(lowering->body);
    for (uint32_t attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        if (!(named[attribute / 4] >> attribute % 4 & 1)) {
            continue;
        }
        outputs->variables[attribute] =
            code_variable(code, TYPE_FLOAT, attribute_default(attribute));
        if (outputs->passes_through &&
            body_declaration(lowering->body, REFRACT_DECLARE_PASSTHROUGH, attribute)) {
            outputs->overwritten[attribute] = code_variable(code, TYPE_BOOL, false);
        }
    }
    if (lowering->context->link) {
        add_varyings(lowering);
    }
    if (lowering->context->feeds_rasteriser) {
        add_rasteriser(lowering);
        add_captures(lowering);
        if (needs_point_size(lowering)) {
            add_built_in(lowering, BUILT_IN_POINT_SIZE, REFRACT_ATTRIBUTE_POINT_SIZE);
        }
    }
}

static void set_if(Lowering *lowering, Value condition, uint32_t attribute, Value value) {
    CodeBuilder *code = &lowering->code;
    const uint32_t variable = lowering->outputs->variables[attribute];
    const uint32_t overwritten = lowering->outputs->overwritten[attribute];
    if (!code_equals(code, condition, true)) {
        value = code_select(code, condition, value, code_load(code, variable, 0));
    }
    code_store(code, variable, 0, value);
    if (overwritten) {
        code_store(code, overwritten, 0,
                   code_binary(code, OP_OR, code_load(code, overwritten, 0), condition));
    }
}

Value lower_output(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const Value value = lowering_operand(lowering, 1);
    if (lowering->instruction->opcode == REFRACT_OP_SetAttribute) {
        set_if(lowering, code_bool(code, true), lowering_immediate(lowering, 0), value);
        return 0;
    }
    const Value wanted = code_with(code, OP_SHIFT_RIGHT, lowering_operand(lowering, 0), 2);
    for (uint32_t attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        if (attribute_is_indexed(attribute, lowering->context->module->interface.outputs)) {
            set_if(lowering, code_with(code, OP_EQUAL, wanted, attribute), attribute, value);
        }
    }
    return 0;
}

/* `vertex` is the input that passes through. */
static Value written_value(Lowering *lowering, uint32_t attribute, Value vertex) {
    CodeBuilder *code = &lowering->code;
    const uint32_t variable = lowering->outputs->variables[attribute];
    const uint32_t overwritten = lowering->outputs->overwritten[attribute];
    if (!variable) {
        return code_constant(code, TYPE_FLOAT, attribute_default(attribute));
    }
    const Value value = code_load(code, variable, 0);
    if (!overwritten) {
        return value;
    }
    const Value passed = input_attribute(lowering, attribute, vertex);
    return code_select(code, code_load(code, overwritten, 0), value, passed);
}

/* With the pipeline's state applied. */
static Value final_value(Lowering *lowering, uint32_t attribute, Value vertex) {
    CodeBuilder *code = &lowering->code;
    const PipelineState *state = lowering->state;
    const Value value = written_value(lowering, attribute, vertex);
    if (!lowering->context->feeds_rasteriser) {
        return value;
    }
    if (attribute == REFRACT_ATTRIBUTE_POINT_SIZE && state->point_size > 0) {
        return code_float(code, state->point_size);
    }
    if (attribute == REFRACT_ATTRIBUTE_POSITION + 2 &&
        state->flags & REFRACT_PIPELINE_CONVERT_DEPTH) {
        code->precise = true;
        const Value sum =
            code_binary(code, OP_ADD, value, written_value(lowering, attribute + 1, vertex));
        return code_with(code, OP_MULTIPLY, sum, bits_of_float(0.5F));
    }
    return value;
}

static void write_sinks(Lowering *lowering, Value vertex) {
    CodeBuilder *code = &lowering->code;
    for (uint32_t index = 0; index < lowering->outputs->sinks.count; index++) {
        const Sink sink = lowering->outputs->sinks.items[index];
        const Global global = *code_global(code, sink.global);
        Value components[MAX_COMPONENTS];
        for (uint32_t component = 0; component < components_of(global.type); component++) {
            const Value value = sink.needed >> component & 1
                                    ? final_value(lowering, sink.attribute + component, vertex)
                                    : code_float(code, 0);
            components[component] = code_cast(code, global.type, value);
        }
        Value element = global.length ? code_uint(code, sink.attribute % CLIP_DISTANCES) : 0;
        if (global.flags & GLOBAL_PER_VERTEX) {
            element = lowering_built_in(lowering, BUILT_IN_INVOCATION_ID);
        }
        code_store(code, sink.global, element,
                   code_join(code, components, components_of(global.type)));
    }
}

void outputs_emit_vertex(Lowering *lowering, uint32_t stream) {
    CodeBuilder *code = &lowering->code;
    write_sinks(lowering, 0);
    code_effect(code, OP_EMIT_VERTEX, stream);
    for (uint32_t attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        const uint32_t variable = lowering->outputs->variables[attribute];
        if (variable && attribute != REFRACT_ATTRIBUTE_LAYER &&
            attribute != REFRACT_ATTRIBUTE_VIEWPORT_INDEX &&
            attribute != REFRACT_ATTRIBUTE_VIEWPORT_MASK) {
            code_store(code, variable, 0,
                       code_constant(code, TYPE_FLOAT, attribute_default(attribute)));
        }
    }
}

static void pass_through(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const StageLayout layout = code->shader->layout;
    const uint32_t first = layout.input_topology == REFRACT_TOPOLOGY_LINES_ADJACENCY;
    const uint32_t step = layout.input_topology == REFRACT_TOPOLOGY_TRIANGLES_ADJACENCY ? 2 : 1;
    for (uint32_t vertex = 0; vertex < layout.output_vertices; vertex++) {
        write_sinks(lowering, code_uint(code, first + vertex * step));
        code_effect(code, OP_EMIT_VERTEX, 0);
    }
}

void outputs_finish(Lowering *lowering) {
    if (lowering->outputs->passes_through) {
        pass_through(lowering);
    } else if (lowering->body->stage != REFRACT_STAGE_GEOMETRY) {
        write_sinks(lowering, 0);
    }
}

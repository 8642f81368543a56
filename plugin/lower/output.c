/* Output attributes. They are kept in variables, and written whole at a return or an EmitVertex to
 * whatever takes them: the next stage, the rasteriser or transform feedback. What nothing takes is
 * dead code. */
#include "base/real.h"
#include "lower/lowering.h"
#include "request/draw_block.h"

/* An output of GL's, or one element of it, and the attributes that go to it. */
typedef struct Sink {
    uint32_t global;
    uint32_t attribute;
    uint32_t needed; /* a bit for each component */
    uint32_t element;
} Sink;

typedef struct Outputs {
    uint32_t variables[ATTRIBUTE_COUNT];
    /* For an attribute that passes through: a variable that says whether it was written. */
    uint32_t overwritten[ATTRIBUTE_COUNT];
    LIST(Sink) sinks;
    uint32_t published[ATTRIBUTE_VECTORS]; /* the globals that GetOutputAttribute reads */
    bool passes_through;
} Outputs;

static void add_sink(Lowering *lowering, uint32_t global, uint32_t attribute, uint32_t needed) {
    LIST_APPEND(lowering->code.job, lowering->outputs->sinks) =
        (Sink){global, attribute, needed, 0};
}

static void add_built_in(Lowering *lowering, BuiltIn built_in, uint32_t attribute) {
    add_sink(lowering, code_declare_built_in(&lowering->code, SPACE_OUTPUT, built_in), attribute,
             0xf);
}

/* The pieces that transform feedback carries are left to add_captures. */
static void add_varyings(Lowering *lowering) {
    const StageContext *context = lowering->context;
    const uint16_t per_vertex =
        lowering->body->stage == REFRACT_STAGE_TESS_CONTROL ? GLOBAL_PER_VERTEX : 0;
    const uint16_t keeps_bits =
        context->feeds_rasteriser && !request_is_stage(context->request) ? 0 : GLOBAL_KEEPS_BITS;
    for (uint32_t first = 0; first < ATTRIBUTE_COUNT; first++) {
        const Varying *varying = &context->link->attributes[first / 4];
        const uint32_t count = varying->pieces[first % 4];
        if (!count || (context->feeds_rasteriser && context->feedback->carriers[first])) {
            continue;
        }
        const bool is_position = first == REFRACT_ATTRIBUTE_POSITION;
        const Global global = {.space = SPACE_OUTPUT,
                               .type = vector_of(varying->scalar, count),
                               .built_in = is_position ? BUILT_IN_POSITION : BUILT_IN_NONE,
                               .component = first % 4,
                               .flags = varying->flags | per_vertex | keeps_bits,
                               .number = varying->location,
                               .slot = first / 4};
        add_sink(lowering, code_declare(&lowering->code, global), first,
                 (uint32_t)varying->components >> first % 4);
    }
}

/* What a control shader reads back shares a varying with the next stage, if that is long enough. */
static void add_published(Lowering *lowering, uint32_t vector, uint32_t read) {
    Outputs *outputs = lowering->outputs;
    for (uint32_t index = 0; index < outputs->sinks.count; index++) {
        Sink *sink = &outputs->sinks.items[index];
        if (sink->attribute == 4 * vector &&
            read >> components_of(code_global(&lowering->code, sink->global)->type) == 0) {
            sink->needed |= read;
            outputs->published[vector] = sink->global;
            return;
        }
    }
    outputs->published[vector] =
        code_declare(&lowering->code, (Global){.space = SPACE_OUTPUT,
                                               .type = TYPE_FLOAT4,
                                               .flags = GLOBAL_PER_VERTEX | GLOBAL_KEEPS_BITS,
                                               .number = lowering->next_location++,
                                               .slot = vector});
    add_sink(lowering, outputs->published[vector], 4 * vector, read);
}

/* `attributes` has a bit for each from `first` on that takes the next element. Gives their count.
 */
static uint32_t add_distances(Lowering *lowering, BuiltIn built_in, uint32_t first,
                              uint32_t attributes) {
    const uint32_t global = code_declare_built_in(&lowering->code, SPACE_OUTPUT, built_in);
    uint32_t count = 0;
    for (; attributes; attributes &= attributes - 1) {
        add_sink(lowering, global, first + (uint32_t)__builtin_ctz(attributes), 1);
        LIST_LAST(lowering->outputs->sinks).element = count++;
    }
    return code_global(&lowering->code, global)->length = count;
}

/* The host enables a clip distance by its number, but the cull distances can close ranks. */
static void add_clip_and_cull_distances(Lowering *lowering) {
    const Interface *interface = &lowering->context->module->interface;
    const uint32_t clips = interface_distances(interface, REFRACT_ATTRIBUTE_CLIP_DISTANCE);
    uint32_t count =
        add_distances(lowering, BUILT_IN_CLIP_DISTANCE, REFRACT_ATTRIBUTE_CLIP_DISTANCE,
                      clips ? UINT32_MAX >> __builtin_clz(clips) : 0);
    count += add_distances(lowering, BUILT_IN_CULL_DISTANCE, REFRACT_ATTRIBUTE_CULL_DISTANCE,
                           interface_distances(interface, REFRACT_ATTRIBUTE_CULL_DISTANCE));
    if (count > CLIP_DISTANCES) {
        job_refuse(lowering->code.job, "clip and cull distances",
                   "the module needs %u clip and cull distances, and GL has %d", count,
                   CLIP_DISTANCES);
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

/* An output more than the fragment shader reads makes iris compile that again. */
static bool may_draw_points(const Lowering *lowering) {
    const PipelineState *state = lowering->state;
    return lowering->body->stage == REFRACT_STAGE_VERTEX
               ? state->primitive <= REFRACT_PRIMITIVE_POINTS || state->point_size > 0
               : lowering->code.shader->layout.point_mode;
}

static void add_rasteriser(Lowering *lowering) {
    const uint32_t *variables = lowering->outputs->variables;
    add_built_in(lowering, BUILT_IN_POSITION, REFRACT_ATTRIBUTE_POSITION);
    add_clip_and_cull_distances(lowering);
    add_routing(lowering, BUILT_IN_LAYER, REFRACT_ATTRIBUTE_LAYER);
    add_routing(lowering, BUILT_IN_VIEWPORT_MASK, REFRACT_ATTRIBUTE_VIEWPORT_MASK);
    /* GL takes a mask or an index. */
    if (!variables[REFRACT_ATTRIBUTE_VIEWPORT_MASK] ||
        !lowering_has(lowering, NV_viewport_array2)) {
        add_routing(lowering, BUILT_IN_VIEWPORT_INDEX, REFRACT_ATTRIBUTE_VIEWPORT_INDEX);
    }
    if (variables[REFRACT_ATTRIBUTE_POINT_SIZE] || may_draw_points(lowering)) {
        add_built_in(lowering, BUILT_IN_POINT_SIZE, REFRACT_ATTRIBUTE_POINT_SIZE);
    }
}

/* Whether it is a member of gl_PerVertex that gets just what the shader wrote. */
static bool is_unchanged(const PipelineState *state, BuiltIn built_in) {
    switch (built_in) {
    case BUILT_IN_POSITION: return !(state->flags & REFRACT_PIPELINE_CONVERT_DEPTH);
    case BUILT_IN_POINT_SIZE: return state->point_size == 0;
    case BUILT_IN_CLIP_DISTANCE: return !state->disabled_clip_distances;
    default: return false;
    }
}

/* A built-in that is captured itself needs no location. Marks its attributes in `is_captured`. */
static void capture_built_ins(Lowering *lowering, bool *is_captured) {
    const StageContext *context = lowering->context;
    const bool routes_early = lowering->body->stage != REFRACT_STAGE_GEOMETRY &&
                              interface_routes(&context->module->interface);
    if (lowering_works_around(lowering, WORKAROUND_BUILT_IN_FEEDBACK) ||

        (routes_early && lowering_works_around(lowering, WORKAROUND_REDECLARED_LAYER))) {
        return;
    }
    const Declaration *other = NULL; /* a block goes to one buffer */
    for (uint32_t index = 0; index < lowering->outputs->sinks.count; index++) {
        const Sink sink = lowering->outputs->sinks.items[index];
        Global *global = code_global(&lowering->code, sink.global);
        const uint32_t count = global->length ? global->length : components_of(global->type);
        const uint32_t first = global->length ? REFRACT_ATTRIBUTE_CLIP_DISTANCE : sink.attribute;
        const Declaration *output = is_unchanged(lowering->state, global->built_in)
                                        ? feedback_captures_whole(context->feedback, first, count)
                                        : NULL;
        if (output && (!other || other->xfb_buffer == output->xfb_buffer)) {
            global->flags |= GLOBAL_CAPTURED | GLOBAL_KEEPS_BITS;
            global->declaration = other = output;
            memset(&is_captured[first], true, count);
        }
    }
}

static void add_captures(Lowering *lowering) {
    const StageContext *context = lowering->context;
    bool is_captured[ATTRIBUTE_COUNT] = {0};
    capture_built_ins(lowering, is_captured);
    StageLink link = context->link ? *context->link : (StageLink){0};
    for (uint32_t index = 0; index < lowering->body->declaration_count; index++) {
        const Declaration *output = &lowering->body->declarations[index];
        if (!(output->flags & REFRACT_DECLARED_XFB)) {
            continue;
        }
        const AttributeRun run = declaration_run(output);
        const bool carries = context->feedback->carriers[run.first] == output;
        Varying apart = {0};
        Varying *varying = carries ? &link.attributes[run.first / 4] : &apart;
        Global global = {.space = SPACE_OUTPUT,
                         .component = carries ? run.first % 4 : 0,
                         .flags = varying->flags | GLOBAL_KEEPS_BITS,
                         .slot = run.first / 4};
        if (!carries || !is_captured[run.first]) {
            global.flags |= GLOBAL_CAPTURED;
            global.declaration = output;
        } else if (!varying->pieces[run.first % 4]) {
            continue;
        }
        if (!varying->scalar) {
            *varying = (Varying){.scalar = TYPE_FLOAT, .location = lowering->next_location++};
        }
        global.type = vector_of(varying->scalar, run.count);
        global.number = varying->location;
        add_sink(lowering, code_declare(&lowering->code, global), run.first, 0xf);
    }
}

static uint32_t count_components(const Lowering *lowering) {
    uint32_t components = 0;
    for (uint32_t index = 0; index < lowering->outputs->sinks.count; index++) {
        const Sink sink = lowering->outputs->sinks.items[index];
        components += components_of(code_global(&lowering->code, sink.global)->type);
    }
    return components;
}

/* GL has no default. A geometry shader whose own outputs just fit the driver's limit goes without.
 */
static bool needs_default_point_size(const Lowering *lowering) {
    const StageLayout *layout = &lowering->code.shader->layout;
    const uint32_t limit = lowering->profile->limits[LIMIT_GEOMETRY_COMPONENTS];
    const bool just_fits = count_components(lowering) == limit / layout->output_vertices;
    return layout->output_topology == REFRACT_TOPOLOGY_POINTS &&
           !lowering->outputs->variables[REFRACT_ATTRIBUTE_POINT_SIZE] &&
           (lowering->state->point_size > 0 || !just_fits);
}

static void begin_geometry(Lowering *lowering) {
    const bool emits = !lowering->outputs->passes_through;
    if (emits) {
        emission_trim(lowering);
    }
    if (needs_default_point_size(lowering)) {
        add_built_in(lowering, BUILT_IN_POINT_SIZE, REFRACT_ATTRIBUTE_POINT_SIZE);
    }
    if (emits) {
        emission_begin(lowering, count_components(lowering));
    }
}

void outputs_begin(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    Outputs *outputs = lowering->outputs = JOB_ARRAY(code->job, Outputs, 1);
    const uint8_t *named = lowering->context->module->interface.outputs;
    outputs->passes_through = body_passes_through(lowering->body);
    for (uint32_t attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        if (!attribute_is_in(named, attribute)) {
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
    for (uint32_t vector = 0; vector < ATTRIBUTE_VECTORS; vector++) {
        const uint32_t read =
            lowering->context->module->interface.read_outputs[vector] & named[vector];
        if (read) {
            add_published(lowering, vector, read);
        }
    }
    if (lowering->context->feeds_rasteriser) {
        add_rasteriser(lowering);
        add_captures(lowering);
    }
    if (lowering->body->stage == REFRACT_STAGE_GEOMETRY) {
        begin_geometry(lowering);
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
        if (lowering->outputs->variables[attribute]) {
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

/* With the pipeline's state applied, which only the rasteriser may see. */
static Value rasterised_value(Lowering *lowering, uint32_t attribute, Value vertex) {
    CodeBuilder *code = &lowering->code;
    const PipelineState *state = lowering->state;
    const Value value = written_value(lowering, attribute, vertex);
    if (attribute_is_clip_distance(attribute) &&
        state->disabled_clip_distances >> attribute % CLIP_DISTANCES & 1) {
        return code_float(code, 0);
    }
    if (attribute == REFRACT_ATTRIBUTE_POINT_SIZE && state->point_size > 0) {
        return lowering_state(lowering, state->point_size, offsetof(DrawBlock, point_size));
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

static bool risks_empty_patch(const Lowering *lowering) {
    Module *const *modules = lowering->context->request->modules;
    return lowering_works_around(lowering, WORKAROUND_EMPTY_PATCH) &&
           modules[REFRACT_STAGE_TESS_EVAL] && !modules[REFRACT_STAGE_TESS_CONTROL];
}

static void write_sinks(Lowering *lowering, Value vertex) {
    CodeBuilder *code = &lowering->code;
    for (uint32_t index = 0; index < lowering->outputs->sinks.count; index++) {
        const Sink sink = lowering->outputs->sinks.items[index];
        const Global global = *code_global(code, sink.global);
        Value (*const value_of)(Lowering *, uint32_t, Value) =
            global.built_in && lowering->context->feeds_rasteriser ? rasterised_value
                                                                   : written_value;
        const bool is_tied = global.built_in == BUILT_IN_POSITION && risks_empty_patch(lowering);
        Value components[MAX_COMPONENTS];
        for (uint32_t component = 0; component < components_of(global.type); component++) {
            Value value = sink.needed >> component & 1
                              ? value_of(lowering, sink.attribute + component, vertex)
                              : code_float(code, 0);
            value = is_tied && !component ? input_tie(lowering, value) : value;
            components[component] = code_cast(code, global.type, value);
        }
        Value element = global.length ? code_uint(code, sink.element) : 0;
        if (global.flags & GLOBAL_PER_VERTEX) {
            element = code_built_in(&lowering->code, BUILT_IN_INVOCATION_ID);
        }
        code_store(code, sink.global, element,
                   code_join(code, components, components_of(global.type)));
    }
}

void outputs_publish(Lowering *lowering) {
    if (lowering->uses[REFRACT_OP_GetOutputAttribute]) {
        write_sinks(lowering, 0);
    }
}

Value lower_output_read(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const uint32_t attribute = lowering_immediate(lowering, 0);
    const Value own = written_value(lowering, attribute, 0);
    if (!lowering->outputs->variables[attribute]) {
        return own;
    }
    const uint32_t count = code->shader->layout.output_vertices;
    const Value vertex = lowering_operand(lowering, 1);
    const Value vector = code_load(code, lowering->outputs->published[attribute / 4],
                                   code_with(code, OP_MINIMUM, vertex, count - 1));
    const Value other = code_select(code, code_with(code, OP_LESS, vertex, count),
                                    code_component(code, vector, attribute % 4),
                                    code_constant(code, TYPE_FLOAT, attribute_default(attribute)));
    const Value id = code_cast(code, TYPE_UINT, code_built_in(code, BUILT_IN_INVOCATION_ID));
    return code_select(code, code_binary(code, OP_EQUAL, vertex, id), own, other);
}

void outputs_emit_vertex(Lowering *lowering, uint32_t stream, Value is_kept) {
    CodeBuilder *code = &lowering->code;
    write_sinks(lowering, 0);
    code_if(code, is_kept);
    code_effect(code, OP_EMIT_VERTEX, stream);
    code_end_if(code);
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

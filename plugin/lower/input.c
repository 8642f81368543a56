/* Input attributes. One that nothing can write is a constant, and costs no varying. */
#include "base/real.h"
#include "lower/lowering.h"
#include "request/draw_block.h"
#include "workarounds/code.h"

enum { MAX_PATCH_VERTICES = 32 };

typedef struct Inputs {
    uint32_t globals[ATTRIBUTE_COUNT]; /* by the first attribute in each */
} Inputs;

void inputs_begin(Lowering *lowering) {
    lowering->inputs = JOB_ARRAY(lowering->code.job, Inputs, 1);
}

uint32_t attribute_default(uint32_t attribute) {
    const bool is_one = attribute == REFRACT_ATTRIBUTE_POINT_SIZE ||
                        (attribute_is_vector(attribute) && attribute % 4 == 3);
    return is_one ? bits_of_float(1) : 0;
}

static Value default_value(Lowering *lowering, uint32_t attribute) {
    return code_constant(&lowering->code, TYPE_FLOAT, attribute_default(attribute));
}

static Value vertex_array(Lowering *lowering, uint32_t attribute) {
    CodeBuilder *code = &lowering->code;
    const uint32_t generic = (attribute - REFRACT_ATTRIBUTE_GENERIC) / 4;
    const Declaration *declaration =
        body_declaration(lowering->body, REFRACT_DECLARE_INPUT, attribute / 4 * 4);
    const Type scalar = component_type(lowering->state->input_numbers[generic],
                                       declaration ? declaration->number : 0);
    if (lowering->state->disabled_inputs >> generic & 1 ||
        generic >= lowering->profile->limits[LIMIT_VERTEX_INPUTS]) {
        return scalar == TYPE_FLOAT ? default_value(lowering, attribute)
                                    : code_uint(code, attribute % 4 == 3);
    }
    uint32_t *global = &lowering->inputs->globals[attribute & ~3U];
    if (!*global) {
        *global = code_declare(code, (Global){.space = SPACE_INPUT,
                                              .type = vector_of(scalar, 4),
                                              .number = generic,
                                              .slot = attribute / 4});
    }
    return code_component(code, code_read(code, *global, 0), attribute % 4);
}

static Value draw_parameter(Lowering *lowering, BuiltIn built_in, size_t offset) {
    return lowering_has(lowering, ARB_shader_draw_parameters)
               ? code_built_in(&lowering->code, built_in)
               : lowering_draw_word(lowering, offset);
}

static Value vertex_input(Lowering *lowering, uint32_t attribute) {
    switch (attribute) {
    case REFRACT_ATTRIBUTE_VERTEX_ID: return code_built_in(&lowering->code, BUILT_IN_VERTEX_ID);
    case REFRACT_ATTRIBUTE_INSTANCE_ID: return code_built_in(&lowering->code, BUILT_IN_INSTANCE_ID);
    case REFRACT_ATTRIBUTE_BASE_VERTEX:
        return draw_parameter(lowering, BUILT_IN_BASE_VERTEX, offsetof(DrawBlock, base_vertex));
    case REFRACT_ATTRIBUTE_BASE_INSTANCE:
        return draw_parameter(lowering, BUILT_IN_BASE_INSTANCE, offsetof(DrawBlock, base_instance));
    case REFRACT_ATTRIBUTE_DRAW_ID:
        return draw_parameter(lowering, BUILT_IN_DRAW_ID, offsetof(DrawBlock, draw_id));
    default:
        return attribute_is_generic(attribute) ? vertex_array(lowering, attribute)
                                               : default_value(lowering, attribute);
    }
}

static uint16_t interpolation(const Body *body, uint32_t vector) {
    const Declaration *declaration = body_declaration(body, REFRACT_DECLARE_INPUT, vector * 4);
    const uint32_t flags = declaration ? declaration->flags : 0;
    const bool is_flat = flags & REFRACT_DECLARED_FLAT || vector == REFRACT_ATTRIBUTE_LAYER / 4;
    return (is_flat ? GLOBAL_FLAT : 0) |
           (flags & REFRACT_DECLARED_NOPERSPECTIVE ? GLOBAL_NOPERSPECTIVE : 0) |
           (flags & REFRACT_DECLARED_CENTROID ? GLOBAL_CENTROID : 0) |
           (flags & REFRACT_DECLARED_SAMPLE ? GLOBAL_SAMPLE : 0);
}

/* The attributes that share a global with this one. */
static AttributeRun piece_of(const Lowering *lowering, uint32_t attribute) {
    const StageContext *context = lowering->context;
    const uint32_t vector = attribute / 4;
    AttributeRun piece = {4 * vector, MAX_COMPONENTS};
    if (request_is_stage(context->request)) {
        return piece;
    }
    if (lowering->body->stage == REFRACT_STAGE_FRAGMENT) {
        piece = feedback_piece(context->feedback, attribute);
        if (context->feedback->carriers[attribute]) {
            return piece;
        }
    }
    const uint32_t passed =
        context->module->interface.inputs[vector] & context->producer->interface.outputs[vector];
    while (vector != REFRACT_ATTRIBUTE_POSITION / 4 &&
           !(passed >> (piece.first + piece.count - 1) % 4 & 1)) {
        piece.count--;
    }
    return piece;
}

/* But for the position, all that passes between stages is a plain varying: GL's built-ins differ
 * from stage to stage in what they allow. */
static uint32_t varying(Lowering *lowering, AttributeRun piece) {
    uint32_t *global = &lowering->inputs->globals[piece.first];
    if (*global) {
        return *global;
    }
    const uint16_t flags = lowering->body->stage == REFRACT_STAGE_FRAGMENT
                               ? interpolation(lowering->body, piece.first / 4)
                               : GLOBAL_PER_VERTEX;
    const bool is_position = piece.first == REFRACT_ATTRIBUTE_POSITION;
    /* A stage on its own cannot know which of its outputs are flat, and writes floats. */
    const bool is_word = flags & GLOBAL_FLAT && !request_is_stage(lowering->context->request);
    const Type scalar = is_word ? TYPE_UINT : TYPE_FLOAT;
    *global = code_declare(&lowering->code,
                           (Global){.space = SPACE_INPUT,
                                    .type = vector_of(scalar, piece.count),
                                    .built_in = is_position ? BUILT_IN_POSITION : BUILT_IN_NONE,
                                    .component = piece.first % 4,
                                    .flags = flags,
                                    .slot = piece.first / 4});
    return *global;
}

/* How many vertices the primitive has, and in `most` how many it may have. */
static Value vertex_count(Lowering *lowering, uint32_t *most) {
    CodeBuilder *code = &lowering->code;
    const Body *producer = &lowering->context->producer->body;
    if (lowering->body->stage == REFRACT_STAGE_GEOMETRY) {
        *most = topology_vertices(code->shader->layout.input_topology);
    } else if (producer->stage == REFRACT_STAGE_TESS_CONTROL) {
        *most = body_declaration(producer, REFRACT_DECLARE_OUTPUT_VERTICES, 0)->count;
    } else {
        *most = MAX_PATCH_VERTICES;
        return code_cast(code, TYPE_UINT, code_built_in(&lowering->code, BUILT_IN_PATCH_VERTICES));
    }
    return code_uint(code, *most);
}

/* A geometry shader has six vertices at most, so each can be read by a constant. */
static Value read_vertex(Lowering *lowering, uint32_t global, Value vertex, uint32_t most) {
    CodeBuilder *code = &lowering->code;
    if (lowering->body->stage != REFRACT_STAGE_GEOMETRY ||
        !lowering_works_around(lowering, WORKAROUND_GEOMETRY_UNIFORM_INDEX)) {
        return code_read(code, global, code_with(code, OP_MINIMUM, vertex, most - 1));
    }
    Value chosen = code_read(code, global, code_uint(code, 0));
    for (uint32_t index = 1; index < most; index++) {
        const Value read = code_read(code, global, code_uint(code, index));
        chosen = code_select(code, code_with(code, OP_EQUAL, vertex, index), read, chosen);
    }
    return chosen;
}

/* Where the instruction in hand asks for it. */
static Value interpolate(Lowering *lowering, uint32_t global) {
    CodeBuilder *code = &lowering->code;
    const uint32_t opcode = lowering->instruction->opcode;
    if (opcode < REFRACT_OP_InterpolateAtCentroid ||
        code_global(code, global)->flags & GLOBAL_FLAT) {
        return code_read(code, global, 0);
    }
    Node node = {OP_INTERPOLATE, code_global(code, global)->type, 3, .immediate = global};
    if (opcode == REFRACT_OP_InterpolateAtSample) {
        node.operands[1] = code_cast(code, TYPE_INT, lowering_operand(lowering, 1));
    } else if (opcode == REFRACT_OP_InterpolateAtOffset) {
        node.operands[2] = lowering_operand(lowering, 1);
    }
    return code_add(code, node);
}

static Value varying_input(Lowering *lowering, uint32_t attribute, Value vertex) {
    CodeBuilder *code = &lowering->code;
    const Module *producer = lowering->context->producer;
    if (!attribute_is_in(producer->interface.outputs, attribute)) {
        return default_value(lowering, attribute);
    }
    const AttributeRun piece = piece_of(lowering, attribute);
    const uint32_t global = varying(lowering, piece);
    if (lowering->body->stage == REFRACT_STAGE_FRAGMENT) {
        return code_component(code, interpolate(lowering, global), attribute - piece.first);
    }
    uint32_t most;
    const Value count = vertex_count(lowering, &most);
    const Value exists = code_equals(code, vertex, 0) ? code_bool(code, true)
                                                      : code_binary(code, OP_LESS, vertex, count);
    const Value vector = read_vertex(lowering, global, vertex, most);
    const Value read = code_component(code, vector, attribute % 4);
    return code_select(code, exists, read, default_value(lowering, attribute));
}

static Value front_face(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const Value is_front = code_built_in(&lowering->code, BUILT_IN_FRONT_FACING);
    if (lowering_works_around(lowering, WORKAROUND_FRONT_FACING)) {
        const Value one = code_opaque(code, code_convert(code, TYPE_FLOAT, is_front));
        return code_unary(code, OP_NEGATE, code_convert(code, TYPE_INT, one));
    }
    const Value all_bits = code_uint(code, UINT32_MAX);
    return code_select(code, is_front, all_bits, code_uint(code, 0));
}

static Value built_in_component(Lowering *lowering, BuiltIn built_in, uint32_t attribute) {
    return code_component(&lowering->code, code_built_in(&lowering->code, built_in), attribute % 4);
}

static Value tessellation_point(Lowering *lowering, uint32_t attribute) {
    CodeBuilder *code = &lowering->code;
    const Value point = built_in_component(lowering, BUILT_IN_TESSELLATION_POINT, attribute);
    return lowering_works_around(lowering, WORKAROUND_TESS_COORD_BITS)
               ? code_binary(code, OP_MINIMUM, point, code_float(code, 1))
               : point;
}

/* An attribute that GL generates for a later stage, or none. */
static Value generated_input(Lowering *lowering, uint32_t attribute) {
    const uint32_t stage = lowering->body->stage;
    if (attribute == REFRACT_ATTRIBUTE_PRIMITIVE_ID &&
        lowering->context->producer->body.stage != REFRACT_STAGE_GEOMETRY) {
        return code_built_in(&lowering->code, stage == REFRACT_STAGE_GEOMETRY
                                                  ? BUILT_IN_PRIMITIVE_ID_IN
                                                  : BUILT_IN_PRIMITIVE_ID);
    }
    if (stage == REFRACT_STAGE_TESS_EVAL &&
        attribute / 2 == REFRACT_ATTRIBUTE_TESSELLATION_POINT / 2) {
        return tessellation_point(lowering, attribute);
    }
    if (stage != REFRACT_STAGE_FRAGMENT) {
        return 0;
    }
    if (attribute / 4 == REFRACT_ATTRIBUTE_POSITION / 4) {
        return built_in_component(lowering, BUILT_IN_FRAGMENT_POSITION, attribute);
    }
    if (attribute / 2 == REFRACT_ATTRIBUTE_POINT_SPRITE / 2) {
        return built_in_component(lowering, BUILT_IN_POINT_SPRITE, attribute);
    }
    /* A mask sends the primitive to several viewports, so no varying can say which this is. */
    if (attribute == REFRACT_ATTRIBUTE_VIEWPORT_INDEX &&
        lowering->context->producer->interface.outputs[REFRACT_ATTRIBUTE_VIEWPORT_MASK / 4] &&
        lowering_has(lowering, NV_viewport_array2)) {
        return code_built_in(&lowering->code, BUILT_IN_VIEWPORT_INDEX);
    }
    return attribute == REFRACT_ATTRIBUTE_FRONT_FACE ? front_face(lowering) : 0;
}

Value input_attribute(Lowering *lowering, uint32_t attribute, Value vertex) {
    Value value = lowering->body->stage == REFRACT_STAGE_VERTEX
                      ? vertex_input(lowering, attribute)
                      : generated_input(lowering, attribute);
    value = value ? value : varying_input(lowering, attribute, vertex);
    return code_cast(&lowering->code, TYPE_FLOAT, value);
}

Value input_tie(Lowering *lowering, Value number) {
    CodeBuilder *code = &lowering->code;
    const AttributeRun position = {REFRACT_ATTRIBUTE_POSITION, MAX_COMPONENTS};
    const Value unknown = lowering->body->stage == REFRACT_STAGE_VERTEX
                              ? code_built_in(code, BUILT_IN_VERTEX_ID)
                              : code_read(code, varying(lowering, position), code_uint(code, 0));
    return tied_to(code, number, hidden_zero(code, unknown));
}

/* It chooses among whole vectors first, which the reads of one vector's components share. */
static Value indexed_input(Lowering *lowering, Value offset, Value vertex) {
    CodeBuilder *code = &lowering->code;
    const uint8_t *named = lowering->context->module->interface.inputs;
    const WordPlace wanted = place_of_word(code, offset);
    Value chosen = code_constant(code, TYPE_FLOAT4, 0);
    for (uint32_t vector = 0; vector < ATTRIBUTE_VECTORS; vector++) {
        Value components[MAX_COMPONENTS];
        bool is_reached = false;
        for (uint32_t component = 0; component < MAX_COMPONENTS; component++) {
            const bool reaches_component = attribute_is_in(named, 4 * vector + component);
            components[component] = reaches_component
                                        ? input_attribute(lowering, 4 * vector + component, vertex)
                                        : code_float(code, 0);
            is_reached |= reaches_component;
        }
        if (is_reached) {
            const Value is_wanted = code_with(code, OP_EQUAL, wanted.vector, vector);
            chosen =
                code_select(code, is_wanted, code_join(code, components, MAX_COMPONENTS), chosen);
        }
    }
    return code_binary(code, OP_INDEX, chosen, wanted.component);
}

Value lower_input(Lowering *lowering) {
    const Value vertex =
        lowering->body->stage == REFRACT_STAGE_FRAGMENT ? 0 : lowering_operand(lowering, 1);
    if (lowering->instruction->opcode == REFRACT_OP_GetAttributeIndexed) {
        return indexed_input(lowering, lowering_operand(lowering, 0), vertex);
    }
    const Value value = input_attribute(lowering, lowering_immediate(lowering, 0), vertex);
    return code_cast(&lowering->code, lowered_type(lowering->instruction->type), value);
}

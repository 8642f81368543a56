/* Draws and dispatches, and the values that their shaders may ask for. */
#include "scene/parser.h"

#include <string.h>

enum { MOST_PATCH_VERTICES = 32 };

static const char *const topology_names[] = {SCENE_TOPOLOGIES(SCENE_WORD_AT)};

void parse_y_direction(Parser *parser) {
    const double direction = take_real(parser, "direction");
    if (direction != 1 && direction != -1) {
        parser_fail(parser, "the y direction is 1 or -1");
    }
    parser->values.y_direction = (float)direction;
}

void parse_resolution_down_factor(Parser *parser) {
    parser->values.resolution_down_factor = (float)take_real(parser, "factor");
    if (parser->values.resolution_down_factor <= 0) {
        parser_fail(parser, "the factor must be above 0");
    }
}

void parse_render_area(Parser *parser) {
    for (size_t index = 0; index < COUNT_OF(parser->values.render_area); index++) {
        parser->values.render_area[index] = (float)take_real(parser, "four numbers");
    }
}

void parse_scaled(Parser *parser) {
    const char *const kinds[] = {
        [REFRACT_RESOURCE_TEXTURE] = scene_resource_names[REFRACT_RESOURCE_TEXTURE],
        [REFRACT_RESOURCE_IMAGE] = scene_resource_names[REFRACT_RESOURCE_IMAGE],
    };
    const uint32_t stage = take_stage(parser);
    const uint32_t kind = take_keyword(parser, KEYWORDS(kinds), "kind of resource");
    uint64_t *slots = kind == REFRACT_RESOURCE_TEXTURE ? &parser->values.scaled_textures[stage]
                                                       : &parser->values.scaled_images[stage];
    for (*slots = 0; has_word(parser);) {
        *slots |= UINT64_C(1) << take_slot(parser, kind);
    }
}

static refract_draw_values *copy_values(Parser *parser) {
    return memcpy(parser_allocate(parser, sizeof parser->values), &parser->values,
                  sizeof parser->values);
}

static void take_indices(Parser *parser, Draw *draw, refract_draw_values *values) {
    const char *const types[] = {
        [SCALAR_U8] = scene_scalars[SCALAR_U8].name,
        [SCALAR_U16] = scene_scalars[SCALAR_U16].name,
        [SCALAR_U32] = scene_scalars[SCALAR_U32].name,
    };
    const char *name = take_option(parser, "indices");
    const char *base_vertex = take_option(parser, "base_vertex");
    draw->index_type = option_keyword(parser, "index_type", KEYWORDS(types), SCALAR_U32);
    if (!name) {
        if (base_vertex) {
            parser_fail(parser, "a base vertex needs indices=BUFFER");
        }
        return;
    }
    draw->indices = find_buffer(parser, name);
    values->base_vertex = base_vertex ? (int32_t)parse_scalar(parser, base_vertex, SCALAR_I32) : 0;
    const size_t held =
        parser->scene->buffers.items[draw->indices].bytes / scene_scalars[draw->index_type].bytes;
    if ((size_t)draw->first + draw->count > held) {
        parser_fail(parser, "buffer '%s' holds only %zu indices", name, held);
    }
}

static uint32_t primitive_of(uint32_t topology) {
    switch (topology) {
    case TOPOLOGY_POINTS: return REFRACT_PRIMITIVE_POINTS;
    case TOPOLOGY_LINES:
    case TOPOLOGY_LINE_LOOP:
    case TOPOLOGY_LINE_STRIP: return REFRACT_PRIMITIVE_LINES;
    case TOPOLOGY_LINES_ADJACENCY:
    case TOPOLOGY_LINE_STRIP_ADJACENCY: return REFRACT_PRIMITIVE_LINES_ADJACENCY;
    case TOPOLOGY_TRIANGLES_ADJACENCY:
    case TOPOLOGY_TRIANGLE_STRIP_ADJACENCY: return REFRACT_PRIMITIVE_TRIANGLES_ADJACENCY;
    case TOPOLOGY_PATCHES: return REFRACT_PRIMITIVE_UNKNOWN;
    default: return REFRACT_PRIMITIVE_TRIANGLES;
    }
}

void parse_draw(Parser *parser) {
    const Keywords captures = {topology_names, TOPOLOGY_TRIANGLES + 1, sizeof *topology_names};
    refract_draw_values *values = copy_values(parser);
    Draw draw = {.indices = REFRACT_NONE};
    draw.topology = take_keyword(parser, KEYWORDS(topology_names), "topology");
    draw.first = take_number(parser, "first vertex", 0, INT32_MAX);
    draw.count = take_number(parser, "count", 0, INT32_MAX - draw.first);
    draw.instances = option_number(parser, "instances", 0, INT32_MAX, 1);
    draw.patch_vertices = option_number(parser, "patch", 1, MOST_PATCH_VERTICES, 3);
    draw.capture = option_keyword(parser, "capture", captures, REFRACT_NONE);
    values->base_instance = option_number(parser, "base_instance", 0, INT32_MAX, 0);
    values->draw_id = option_number(parser, "draw_id", 0, SCENE_MAX_DRAW_ID, 0);
    take_indices(parser, &draw, values);
    require_target(parser);
    parser->pipeline.state.primitive = primitive_of(draw.topology);
    /* To `bind`, 0 means a count that is not known. */
    const uint64_t vertices = (uint64_t)draw.count * draw.instances;
    values->vertex_count = vertices > UINT32_MAX ? UINT32_MAX : vertices ? (uint32_t)vertices : 1;
    const Launch launch = {current_pipeline(parser, false), values, .draw = draw};
    add_command(parser, COMMAND_DRAW)->launch = launch;
}

void parse_dispatch(Parser *parser) {
    Launch launch = {.pipeline = current_pipeline(parser, true), .values = copy_values(parser)};
    for (size_t axis = 0; axis < COUNT_OF(launch.groups); axis++) {
        launch.groups[axis] = take_number(parser, "three group counts", 0, SCENE_MAX_GROUPS);
    }
    add_command(parser, COMMAND_DISPATCH)->launch = launch;
}

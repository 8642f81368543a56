#include "translate/completion.h"

static Module *add_module(Job *job, Request *request, Body body, Interface interface) {
    Module *module = request->modules[body.stage] = JOB_ARRAY(job, Module, 1);
    module->body = body;
    module->interface = interface;
    return module;
}

static Interface *own_interface(Job *job, Request *request, const Module *shared) {
    return &add_module(job, request, shared->body, shared->interface)->interface;
}

static void add_attributes(uint8_t *vectors, const uint8_t *added, bool test(uint32_t attribute)) {
    for (uint32_t vector = 0; vector < ATTRIBUTE_VECTORS; vector++) {
        if (added[vector] && test(4 * vector)) {
            vectors[vector] |= attribute_is_vector(4 * vector) ? 0xf : added[vector];
        }
    }
}

static bool is_any(uint32_t attribute) {
    (void)attribute;
    return true;
}

void complete_interfaces(Job *job, Request *request) {
    Module **modules = request->modules;
    const uint8_t *seam = request->scope.seam.components;
    uint32_t before = REFRACT_NONE;
    for (uint32_t stage = 0; stage <= REFRACT_STAGE_FRAGMENT; stage++) {
        if (!modules[stage]) {
            continue;
        }
        const Interface *reader = &modules[stage]->interface;
        if (before != REFRACT_NONE && modules[before]->interface.has_open_outputs) {
            add_attributes(own_interface(job, request, modules[before])->outputs, reader->inputs,
                           attribute_is_vector);
        }
        if (reader->has_open_inputs && stage == REFRACT_STAGE_VERTEX) {
            uint8_t *inputs = own_interface(job, request, modules[stage])->inputs;
            memset(inputs + REFRACT_ATTRIBUTE_GENERIC / 4, 0xf, REFRACT_MAX_GENERICS);
        } else if (reader->has_open_inputs) {
            add_attributes(own_interface(job, request, modules[stage])->inputs,
                           before == REFRACT_NONE ? seam : modules[before]->interface.outputs,
                           is_any);
        }
        if (reader->has_open_outputs && request_is_stage(request)) {
            add_attributes(own_interface(job, request, modules[stage])->outputs, seam,
                           attribute_is_vector);
        }
        before = stage;
    }
}

/* A refract_topology, or REFRACT_NONE if the host has not said what it draws. */
static uint32_t topology_after(const Body *body, const PipelineState *state) {
    static const uint32_t by_primitive[] = {
        [REFRACT_PRIMITIVE_UNKNOWN] = REFRACT_NONE,
        [REFRACT_PRIMITIVE_POINTS] = REFRACT_TOPOLOGY_POINTS,
        [REFRACT_PRIMITIVE_LINES] = REFRACT_TOPOLOGY_LINES,
        [REFRACT_PRIMITIVE_LINES_ADJACENCY] = REFRACT_TOPOLOGY_LINES_ADJACENCY,
        [REFRACT_PRIMITIVE_TRIANGLES] = REFRACT_TOPOLOGY_TRIANGLES,
        [REFRACT_PRIMITIVE_TRIANGLES_ADJACENCY] = REFRACT_TOPOLOGY_TRIANGLES_ADJACENCY,
    };
    const Declaration *domain = body_declaration(body, REFRACT_DECLARE_DOMAIN, 0);
    if (!domain) {
        return by_primitive[state->primitive];
    }
    if (domain->flags & REFRACT_DECLARED_POINT_MODE) {
        return REFRACT_TOPOLOGY_POINTS;
    }
    return domain->domain == REFRACT_DOMAIN_ISOLINES ? REFRACT_TOPOLOGY_LINES
                                                     : REFRACT_TOPOLOGY_TRIANGLES;
}

/* It passes on all that `last` writes, and takes over its transform feedback. */
static Body passthrough_after(Job *job, const Module *last, uint32_t topology) {
    LIST(Declaration) declarations = {0};
    LIST_APPEND(job, declarations) =
        (Declaration){.kind = REFRACT_DECLARE_INPUT_TOPOLOGY, .topology = topology};
    for (uint32_t attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        if (attribute_is_in(last->interface.outputs, attribute) ||
            attribute == REFRACT_ATTRIBUTE_PRIMITIVE_ID) {
            LIST_APPEND(job, declarations) =
                (Declaration){.kind = REFRACT_DECLARE_PASSTHROUGH, .attribute = attribute};
        }
    }
    for (uint32_t index = 0; index < last->body.declaration_count; index++) {
        if (last->body.declarations[index].flags & REFRACT_DECLARED_XFB) {
            LIST_APPEND(job, declarations) = last->body.declarations[index];
        }
    }
    return (Body){.name = last->body.name,
                  .stage = REFRACT_STAGE_GEOMETRY,
                  .declaration_count = declarations.count,
                  .declarations = declarations.items};
}

void complete_stages(Job *job, const Profile *profile, Request *request) {
    const Module *last = request_last_vertex_stage(request);
    if (!last || last->body.stage == REFRACT_STAGE_GEOMETRY ||
        !interface_routes(&last->interface) ||
        profile_has(profile, ARB_shader_viewport_layer_array)) {
        return;
    }
    const uint32_t topology = topology_after(&last->body, &request->state);
    if (topology != REFRACT_NONE) {
        const Body body = passthrough_after(job, last, topology);
        add_module(job, request, body, body_interface(&body));
    }
}

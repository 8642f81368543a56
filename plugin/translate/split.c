#include "translate/split.h"

#include "backends/interpreter/variants.h"
#include "translate/backends.h"

enum {
    BUILT_IN_OUTPUTS = 3, /* the vectors that the position and the distances take */
    OWN_UNIFORMS = 2,     /* the draw's values, and the bytecode */
    RAW_VIEWS = 6,        /* of an image with no format: one for each size of texel, and its own */
    POSITION_VECTOR = REFRACT_ATTRIBUTE_POSITION / 4,
};

Limit binding_limit(uint32_t space) {
    static const Limit limits[SPACE_COUNT] = {LIMIT_UNIFORM_BINDINGS, LIMIT_STORAGE_BINDINGS,
                                              LIMIT_TEXTURE_BINDINGS, LIMIT_IMAGE_BINDINGS};
    return limits[space];
}

/* Each has a quarter. The lower half is left to hosts that assign binding points. */
BindingRange stage_bindings(const Profile *profile, uint32_t stage, uint32_t space) {
    const uint32_t quarter = profile->limits[binding_limit(space)] / 4;
    return (BindingRange){(stage == REFRACT_STAGE_VERTEX ? 3 : 2) * quarter, quarter};
}

uint32_t first_spare_unit(const Profile *profile) {
    const BindingRange range = stage_bindings(profile, REFRACT_STAGE_VERTEX, REFRACT_SPACE_TEXTURE);
    return range.first + range.count - SAMPLER_KIND_COUNT;
}

static bool overlap(BindingRange one, BindingRange other) {
    return one.count && other.count && one.first < (uint64_t)other.first + other.count &&
           other.first < (uint64_t)one.first + one.count;
}

/* The most binding points that a stage may take in each space, with the plugin's own. */
static void count_bindings(const Body *body, uint32_t *counts) {
    counts[REFRACT_SPACE_UNIFORM] = OWN_UNIFORMS;
    counts[REFRACT_SPACE_TEXTURE] = body->stage == REFRACT_STAGE_VERTEX ? SAMPLER_KIND_COUNT : 0;
    counts[REFRACT_SPACE_STORAGE] = 1; /* the lock */
    for (uint32_t index = 0; index < body->declaration_count; index++) {
        const Declaration *declaration = &body->declarations[index];
        const uint32_t kind = resource_kind(declaration->kind);
        uint32_t views = 1;
        if (kind == REFRACT_RESOURCE_IMAGE && !declaration->format) {
            views += RAW_VIEWS;
        } else if (kind == REFRACT_RESOURCE_TEXTURE) {
            views += declaration->target == REFRACT_TARGET_CUBE_ARRAY;
        }
        if (kind < SPACE_COUNT) {
            counts[kind] += views * declaration_slots(declaration);
        }
    }
}

static BindingRange assigned_range(const Request *request, const refract_override *override) {
    const Declaration *declaration = body_declaration(
        &request->modules[override->stage]->body, declaration_kind(override->kind), override->slot);
    const bool assigns = override->flags & REFRACT_OVERRIDE_BINDING;
    return (BindingRange){override->binding, assigns ? declaration_slots(declaration) : 0};
}

/* Whether the host has put nothing in the stages' ranges, and has given no unit to both stages. */
static bool overrides_keep_apart(const Profile *profile, const Request *request) {
    for (uint32_t index = 0; index < request->override_count; index++) {
        const refract_override *override = &request->overrides[index];
        const BindingRange range = assigned_range(request, override);
        const uint32_t lower_half =
            stage_bindings(profile, REFRACT_STAGE_FRAGMENT, override->kind).first;
        if (overlap(range, (BindingRange){lower_half, UINT32_MAX}) ||
            overlap(range, request_reserved(request, override->kind))) {
            return false;
        }
        for (const refract_override *other = request->overrides; other < override; other++) {
            if (override->kind >= REFRACT_RESOURCE_TEXTURE && other->kind == override->kind &&
                overlap(range, assigned_range(request, other))) {
                return false;
            }
        }
    }
    return true;
}

static bool bindings_fit(const Profile *profile, const Request *request, uint32_t stage) {
    uint32_t counts[SPACE_COUNT] = {0};
    count_bindings(&request->modules[stage]->body, counts);
    const Interface *interface = &request->modules[stage]->interface;
    if (interface->read_colors && !profile_has(profile, EXT_shader_framebuffer_fetch)) {
        counts[REFRACT_SPACE_IMAGE] += (uint32_t)__builtin_popcount(interface_targets(interface));
    }
    /* Past this a constant buffer may have to be storage. */
    bool fits = counts[REFRACT_SPACE_UNIFORM] <= profile->limits[LIMIT_UNIFORM_BLOCKS] + 1;
    for (uint32_t space = 0; space < SPACE_COUNT; space++) {
        const BindingRange range = stage_bindings(profile, stage, space);
        const BindingRange reserved = request_reserved(request, space);
        fits &= counts[space] + (overlap(range, reserved) ? reserved.count : 0ULL) <= range.count;
    }
    return fits;
}

/* Gives the vertex shader's side first. False if the locations run out. */
static bool sew(const Profile *profile, const Interface *writer, const Interface *reader,
                Seam *seams) {
    uint32_t taken = 0;
    /* The generics come first, as the others take the locations that they leave. */
    for (uint32_t turn = 0; turn < ATTRIBUTE_VECTORS; turn++) {
        const uint32_t vector = (REFRACT_ATTRIBUTE_GENERIC / 4 + turn) % ATTRIBUTE_VECTORS;
        const bool is_reached =
            writer->has_open_outputs && reader->inputs[vector] && attribute_is_vector(4 * vector);
        /* A vector is written whole, with the defaults of the components that are not set. */
        const bool is_whole =
            is_reached || (writer->outputs[vector] && attribute_is_vector(4 * vector));
        const uint8_t written = is_whole ? 0xf : writer->outputs[vector];
        const uint8_t passed = written & (reader->has_open_inputs ? 0xf : reader->inputs[vector]);
        const bool is_generic = turn < REFRACT_MAX_GENERICS;
        seams[1].components[vector] = passed;
        if (vector == POSITION_VECTOR) {
            seams[0].components[vector] = is_reached ? 0xf : 0;
        } else if (is_generic ? written : passed) {
            const uint32_t location = is_generic ? turn : (uint32_t)__builtin_ctz(~taken);
            if (location >= SEAM_LOCATIONS ||
                location + BUILT_IN_OUTPUTS >= profile->limits[LIMIT_VARYINGS]) {
                return false;
            }
            taken |= 1U << location;
            seams[0].components[vector] = 0xf;
            seams[0].locations[vector] = (uint8_t)location;
            seams[1].locations[vector] = passed ? (uint8_t)location : 0;
        }
    }
    return true;
}

/* Keeps only the state that the module's code depends on. */
static PipelineState state_of_stage(const PipelineState *whole, const Module *module,
                                    bool draws_at_once) {
    const Interface *interface = &module->interface;
    PipelineState state = {.flags = whole->flags | REFRACT_PIPELINE_SEPARABLE,
                           .backend = whole->backend,
                           .accuracy = whole->accuracy,
                           .loop_limit = request_loop_limit(whole),
                           .reserved_uniform = whole->reserved_uniform,
                           .reserved_storage = whole->reserved_storage};
    if (module->body.stage == REFRACT_STAGE_VERTEX) {
        state.flags &= ~(uint32_t)REFRACT_PIPELINE_DUAL_SOURCE;
        state.point_size = draws_at_once ? (float)(whole->point_size > 0) : whole->point_size;
        state.disabled_clip_distances = whole->disabled_clip_distances;
        for (uint32_t generic = 0; generic < REFRACT_MAX_GENERICS; generic++) {
            if (interface->has_open_inputs ||
                interface->inputs[REFRACT_ATTRIBUTE_GENERIC / 4 + generic]) {
                state.disabled_inputs |= whole->disabled_inputs & 1U << generic;
                state.input_numbers[generic] = whole->input_numbers[generic];
            }
        }
        return state;
    }
    state.alpha_test = whole->alpha_test;
    if (!draws_at_once && whole->alpha_test > REFRACT_COMPARE_NEVER) {
        state.alpha_reference = whole->alpha_reference;
    }
    for (uint32_t target = 0; target < REFRACT_MAX_COLORS; target++) {
        const bool is_named = interface_targets(interface) >> target & 1;
        state.color_numbers[target] = is_named ? whole->color_numbers[target] : 0;
    }
    if (draws_at_once && state.reserved_uniform.count) {
        state.reserved_uniform.first += OWN_UNIFORMS;
        state.reserved_uniform.count -= OWN_UNIFORMS;
    }
    return state;
}

static void check(Job *job, void *request) {
    request_check(job, request);
}

static const char *find_obstacle(const Host *host, const Profile *profile, const Request *request,
                                 bool draws_at_once) {
    Module *const *modules = request->modules;
    const Module *vertex = modules[REFRACT_STAGE_VERTEX];
    if (!vertex || modules[REFRACT_STAGE_TESS_CONTROL] ||
        request_last_vertex_stage(request) != vertex ||
        request->state.flags & REFRACT_PIPELINE_PARTIAL) {
        return "stages";
    }
    /* Translating the whole will say what is wrong. */
    const Host quiet = filtered_host(host, NULL, NULL);
    if (job_do(&quiet, check, (void *)request) != REFRACT_OK) {
        return "request";
    }
    if (profile_works_around(profile, WORKAROUND_PIPELINE_STAGES)) {
        return workarounds[WORKAROUND_PIPELINE_STAGES].name;
    }
    if (request->state.backend == REFRACT_BACKEND_AUTO && backend_preferred(profile, modules)) {
        return limit_name(LIMIT_PREFER_SPIRV);
    }
    if (body_captures(&vertex->body)) {
        return "feedback";
    }
    if (interface_routes(&vertex->interface) ||
        vertex->interface.outputs[REFRACT_ATTRIBUTE_VIEWPORT_MASK / 4]) {
        return "layers";
    }
    const uint32_t reserved = request->state.reserved_uniform.count;
    const bool fit = (!draws_at_once || !reserved || reserved >= MAX_PARTS * OWN_UNIFORMS) &&
                     overrides_keep_apart(profile, request) &&
                     bindings_fit(profile, request, REFRACT_STAGE_VERTEX) &&
                     (!modules[REFRACT_STAGE_FRAGMENT] ||
                      bindings_fit(profile, request, REFRACT_STAGE_FRAGMENT));
    return fit ? NULL : "bindings";
}

static Split whole(const Request *request, const char *obstacle) {
    return (Split){.count = 1, .parts = {*request}, .obstacle = obstacle};
}

Split request_split(const Host *host, const Profile *profile, const Request *request,
                    bool draws_at_once) {
    if (!draws_at_once && !(request->state.flags & REFRACT_PIPELINE_SEPARABLE)) {
        return whole(request, "linked");
    }
    const char *obstacle = find_obstacle(host, profile, request, draws_at_once);
    if (obstacle) {
        return whole(request, obstacle);
    }
    Module *const modules[MAX_PARTS] = {request->modules[REFRACT_STAGE_VERTEX],
                                        request->modules[REFRACT_STAGE_FRAGMENT]};
    static const Interface reads_nothing;
    Seam seams[MAX_PARTS] = {0};
    if (!sew(profile, &modules[0]->interface, modules[1] ? &modules[1]->interface : &reads_nothing,
             seams)) {
        return whole(request, limit_name(LIMIT_VARYINGS));
    }
    Split split = {0};
    for (; split.count < MAX_PARTS && modules[split.count]; split.count++) {
        Module *module = modules[split.count];
        Request *part = &split.parts[split.count];
        *part = (Request){
            .state = state_of_stage(&request->state, module, draws_at_once),
            .overrides = request->overrides,
            .override_count = request->override_count,
            .scope = {draws_at_once ? REQUEST_STAGE_AT_ONCE : REQUEST_STAGE,
                      .seam = seams[split.count]},
        };
        part->modules[module->body.stage] = module;
    }
    return split;
}

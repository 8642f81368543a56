#include "request/request.h"

#include "ir/format.h"
#include "ir/names.h"

#include <math.h>

#define EXPECT(job, condition, ...) \
    ((condition) ? (void)0 : job_fail(job, REFRACT_ERROR_ARGUMENT, __VA_ARGS__))

enum {
    KNOWN_FLAGS = REFRACT_PIPELINE_UNOPTIMISED | REFRACT_PIPELINE_SEPARABLE |
                  REFRACT_PIPELINE_ALLOW_DEGRADED | REFRACT_PIPELINE_ANNOTATE |
                  REFRACT_PIPELINE_CONVERT_DEPTH | REFRACT_PIPELINE_PARTIAL |
                  REFRACT_PIPELINE_DUAL_SOURCE,
};

const refract_override *request_override(const Request *request, uint32_t stage, uint32_t kind,
                                         uint32_t slot) {
    for (uint32_t index = 0; index < request->override_count; index++) {
        const refract_override *override = &request->overrides[index];
        if (override->stage == stage && override->kind == kind && override->slot == slot) {
            return override;
        }
    }
    return NULL;
}

uint32_t request_image_format(const Request *request, uint32_t stage, const Declaration *unit) {
    const refract_override *override =
        request_override(request, stage, REFRACT_RESOURCE_IMAGE, unit->slot);
    return unit->kind == REFRACT_DECLARE_IMAGE && override && override->format ? override->format
                                                                               : unit->format;
}

uint32_t request_component_type(const Request *request, uint32_t stage, const Declaration *unit) {
    const ImageFormat *format = image_format(request_image_format(request, stage, unit));
    if (format) {
        return format->number;
    }
    const refract_override *override =
        request_override(request, stage, REFRACT_RESOURCE_TEXTURE, unit->slot);
    if (unit->kind == REFRACT_DECLARE_TEXTURE && override && override->number &&
        !(unit->flags & REFRACT_DECLARED_SHADOW)) {
        return override->number;
    }
    return unit->number ? unit->number : REFRACT_NUMBER_FLOAT;
}

const Module *request_last_vertex_stage(const Request *request) {
    Module *const *modules = request->modules;
    return modules[REFRACT_STAGE_GEOMETRY]    ? modules[REFRACT_STAGE_GEOMETRY]
           : modules[REFRACT_STAGE_TESS_EVAL] ? modules[REFRACT_STAGE_TESS_EVAL]
                                              : modules[REFRACT_STAGE_VERTEX];
}

void request_simplify(Request *request) {
    const Module *last = request_last_vertex_stage(request);
    PipelineState *state = &request->state;
    state->disabled_clip_distances &=
        last ? interface_distances(&last->interface, REFRACT_ATTRIBUTE_CLIP_DISTANCE) : 0;
    const bool is_alone = last && last->body.stage == REFRACT_STAGE_VERTEX;
    /* A number that is no primitive is left for request_check. */
    if (state->primitive > REFRACT_PRIMITIVE_TRIANGLES_ADJACENCY ||
        (is_alone && interface_routes(&last->interface))) {
        return;
    }
    /* All that matters then is whether the default point size is needed. */
    const bool spares_size =
        is_alone && state->primitive > REFRACT_PRIMITIVE_POINTS && state->point_size == 0 &&
        !attribute_is_in(last->interface.outputs, REFRACT_ATTRIBUTE_POINT_SIZE);
    state->primitive = spares_size ? REFRACT_PRIMITIVE_TRIANGLES : REFRACT_PRIMITIVE_UNKNOWN;
}

static void check_stages(Job *job, Module *const *modules, bool is_partial) {
    uint32_t stages = 0;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (modules[stage]) {
            EXPECT(job, modules[stage]->body.stage == stage, "a %s module is given as the %s stage",
                   name_of(REFRACT_NAMES_STAGE, modules[stage]->body.stage),
                   name_of(REFRACT_NAMES_STAGE, stage));
            stages++;
        }
    }
    if (modules[REFRACT_STAGE_COMPUTE]) {
        EXPECT(job, stages == 1, "a pipeline with a compute module can have no other");
        return;
    }
    if (is_partial && stages) {
        return;
    }
    EXPECT(job, modules[REFRACT_STAGE_VERTEX], "a pipeline needs a vertex or a compute module");
    EXPECT(job, !modules[REFRACT_STAGE_TESS_CONTROL] || modules[REFRACT_STAGE_TESS_EVAL],
           "a tessellation control module needs an evaluation module");
}

static void check_numbers(Job *job, const char *field, const uint8_t *numbers, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        EXPECT(job, numbers[index] <= REFRACT_NUMBER_SINT,
               "%s[%u] is %u, which is no refract_number", field, index, numbers[index]);
    }
}

static void check_state(Job *job, const PipelineState *state) {
    EXPECT(job, !(state->flags & ~(uint32_t)KNOWN_FLAGS), "the pipeline has unknown flags: %#x",
           state->flags & ~(uint32_t)KNOWN_FLAGS);
    EXPECT(job, state->backend <= REFRACT_BACKEND_SPIRV, "there is no backend %u", state->backend);
    EXPECT(job, state->accuracy <= REFRACT_ACCURACY_EXACT, "there is no accuracy %u",
           state->accuracy);
    EXPECT(job, state->alpha_test <= REFRACT_COMPARE_GEQUAL, "there is no alpha_test %u",
           state->alpha_test);
    EXPECT(job, state->primitive <= REFRACT_PRIMITIVE_TRIANGLES_ADJACENCY,
           "there is no primitive %u", state->primitive);
    EXPECT(job, isfinite(state->point_size) && state->point_size >= 0,
           "point_size must be a finite number, and not negative");
    check_numbers(job, "input_numbers", state->input_numbers, REFRACT_MAX_GENERICS);
    check_numbers(job, "color_numbers", state->color_numbers, REFRACT_MAX_COLORS);
}

static void check_override(Job *job, const Request *request, uint32_t index) {
    const refract_override *override = &request->overrides[index];
    const Module *module =
        override->stage < REFRACT_STAGE_COUNT ? request->modules[override->stage] : NULL;
    const Declaration *declaration =
        module && override->kind <= REFRACT_RESOURCE_IMAGE
            ? body_declaration(&module->body, declaration_kind(override->kind), override->slot)
            : NULL;
    EXPECT(job, declaration && declaration->slot == override->slot,
           "override %u names no resource that the pipeline declares", index);
    EXPECT(job,
           request_override(request, override->stage, override->kind, override->slot) == override,
           "override %u names the same resource as an earlier one", index);
    EXPECT(job, !(override->flags & ~(uint32_t)REFRACT_OVERRIDE_BINDING),
           "override %u has unknown flags", index);
    EXPECT(job,
           override->number <=
               (override->kind == REFRACT_RESOURCE_TEXTURE ? REFRACT_NUMBER_SINT : 0U),
           "override %u has a number that its resource cannot take", index);
    EXPECT(job,
           !override->format || (override->kind == REFRACT_RESOURCE_IMAGE && !declaration->format),
           "override %u has a format, which only an image that is declared without one can take",
           index);
    EXPECT(job, !override->format || image_format(override->format),
           "override %u has the format %#x, which no image can have", index, override->format);
}

void request_check(Job *job, const Request *request) {
    check_stages(job, request->modules, request->state.flags & REFRACT_PIPELINE_PARTIAL);
    check_state(job, &request->state);
    for (uint32_t index = 0; index < request->override_count; index++) {
        check_override(job, request, index);
    }
}

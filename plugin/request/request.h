/* Everything that shapes a pipeline's code, apart from the profile. */
#ifndef REFRACT_REQUEST_REQUEST_H
#define REFRACT_REQUEST_REQUEST_H

#include "ir/module.h"

#include <refract/translation.h>

typedef struct BindingRange {
    uint32_t first, count;
} BindingRange;

/* The fields of refract_pipeline_info that are plain data. No padding. */
typedef struct PipelineState {
    uint32_t flags;
    uint32_t backend;
    uint32_t accuracy;
    uint32_t loop_limit;
    uint32_t alpha_test;
    float alpha_reference;
    float point_size;
    uint32_t disabled_inputs;
    uint8_t input_numbers[REFRACT_MAX_GENERICS];
    uint8_t color_numbers[REFRACT_MAX_COLORS];
    BindingRange reserved_uniform;
    BindingRange reserved_storage;
    uint32_t primitive;
    uint32_t disabled_clip_distances;
} PipelineState;

/* It borrows the modules and the overrides. Translation checks every field. */
typedef struct Request {
    Module *modules[REFRACT_STAGE_COUNT];
    PipelineState state;
    const refract_override *overrides;
    uint32_t override_count;
} Request;

void request_check(Job *job, const Request *request);
/* Clears the draw's state where the modules ignore it, so that more requests are equal. */
void request_simplify(Request *request);

/* The module whose outputs go to the rasteriser and to transform feedback, or null. */
const Module *request_last_vertex_stage(const Request *request);

static inline uint32_t request_loop_limit(const PipelineState *state) {
    return state->loop_limit ? state->loop_limit : REFRACT_DEFAULT_LOOP_LIMIT;
}

/* The refract_declaration_kind of a guest's refract_resource_kind, and the reverse. */
static inline uint32_t declaration_kind(uint32_t kind) {
    return kind - REFRACT_RESOURCE_CBUF + REFRACT_DECLARE_CBUF;
}

static inline uint32_t resource_kind(uint32_t kind) {
    return kind - REFRACT_DECLARE_CBUF + REFRACT_RESOURCE_CBUF;
}

/* What the host decides about a declared resource, or null. */
const refract_override *request_override(const Request *request, uint32_t stage, uint32_t kind,
                                         uint32_t slot);
/* GL's format of an image in this pipeline, or 0. */
uint32_t request_image_format(const Request *request, uint32_t stage, const Declaration *unit);
/* The refract_number that a texture or an image holds in this pipeline. */
uint32_t request_component_type(const Request *request, uint32_t stage, const Declaration *unit);

#endif

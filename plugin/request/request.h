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

typedef enum RequestKind {
    REQUEST_PIPELINE,
    REQUEST_STAGE, /* of one module, for all the pipelines that it is in: see translate/split.h */
    /* The same, on a device that draws at once. Its alpha reference and point size are draw values,
     * and it has binding points for what the interpreter would need. */
    REQUEST_STAGE_AT_ONCE,
    REQUEST_INTERPRETER, /* of no module */
} RequestKind;

/* What passes from a vertex shader to a fragment shader that is compiled apart from it. */
typedef struct Seam {
    uint8_t components[ATTRIBUTE_VECTORS];
    uint8_t locations[ATTRIBUTE_VECTORS];
} Seam;

enum { SEAM_LOCATIONS = 28 };

/* What part of a pipeline a request is for. It is never stored. All bytes, so no padding. */
typedef struct RequestScope {
    uint8_t kind;    /* a RequestKind */
    uint8_t variant; /* of the interpreter */
    Seam seam;
} RequestScope;

/* It borrows the modules and the overrides. Translation checks every field. */
typedef struct Request {
    Module *modules[REFRACT_STAGE_COUNT];
    PipelineState state;
    const refract_override *overrides;
    uint32_t override_count;
    RequestScope scope;
} Request;

/* Then it may have the overrides of other stages, which mean nothing. */
static inline bool request_is_stage(const Request *request) {
    return request->scope.kind == REQUEST_STAGE || request->scope.kind == REQUEST_STAGE_AT_ONCE;
}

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

/* The binding points of a refract_binding_space that the host has set aside for the plugin. */
static inline BindingRange request_reserved(const Request *request, uint32_t space) {
    if (space > REFRACT_SPACE_STORAGE) {
        return (BindingRange){0};
    }
    return space == REFRACT_SPACE_UNIFORM ? request->state.reserved_uniform
                                          : request->state.reserved_storage;
}

/* What the host decides about a declared resource, or null. */
const refract_override *request_override(const Request *request, uint32_t stage, uint32_t kind,
                                         uint32_t slot);
/* GL's format of an image in this pipeline, or 0. */
uint32_t request_image_format(const Request *request, uint32_t stage, const Declaration *unit);
/* The refract_number that a texture or an image holds in this pipeline. */
uint32_t request_component_type(const Request *request, uint32_t stage, const Declaration *unit);

#endif

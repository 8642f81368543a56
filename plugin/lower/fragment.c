/* A fragment shader's outputs, and the tests that come after it. */
#include "base/real.h"
#include "lower/lowering.h"
#include "request/draw_block.h"

enum { ALPHA = 3 };

/* An output of GL's, and the variables that hold its components until the shader returns. */
typedef struct Result {
    uint32_t global;
    uint32_t variables[MAX_COMPONENTS];
} Result;

typedef struct Fragment {
    Result colors[REFRACT_MAX_COLORS];
    Result depth, sample_mask;
} Fragment;

bool fragment_has_dual_source(const Lowering *lowering) {
    return lowering->state->flags & REFRACT_PIPELINE_DUAL_SOURCE ||
           body_declaration(lowering->body, REFRACT_DECLARE_DUAL_SOURCE, 0);
}

bool fragment_may_vanish(const Lowering *lowering) {
    return lowering->uses[REFRACT_OP_DemoteToHelperInvocation] ||
           lowering->uses[REFRACT_OP_SetSampleMask] ||
           lowering->state->alpha_test != REFRACT_COMPARE_ALWAYS;
}

Type fragment_color_type(const Lowering *lowering, uint32_t target) {
    target = fragment_has_dual_source(lowering) ? 0 : target;
    const Declaration *declaration =
        body_declaration(lowering->body, REFRACT_DECLARE_COLOR, target);
    const Type scalar = component_type(lowering->state->color_numbers[target],
                                       declaration ? declaration->number : 0);
    return vector_of(scalar, MAX_COMPONENTS);
}

static bool has_target_images(const Lowering *lowering) {
    return lowering->code.shader->layout.interlock == INTERLOCK_THEN_DISCARD;
}

static uint32_t color_global(Lowering *lowering, uint32_t target) {
    uint32_t *global = &lowering->fragment->colors[target].global;
    if (!*global) {
        const bool is_second = target == 1 && fragment_has_dual_source(lowering);
        *global =
            code_declare(&lowering->code, (Global){.space = SPACE_OUTPUT,
                                                   .type = fragment_color_type(lowering, target),
                                                   .flags = is_second ? GLOBAL_SECOND_SOURCE : 0,
                                                   .number = is_second ? 0 : target,
                                                   .slot = target});
    }
    return *global;
}

static void begin_color(Lowering *lowering, uint32_t target) {
    color_global(lowering, target);
    for (uint32_t component = 0; component < MAX_COMPONENTS; component++) {
        lowering->fragment->colors[target].variables[component] =
            code_variable(&lowering->code, TYPE_FLOAT, component == ALPHA ? bits_of_float(1) : 0);
    }
}

void fragment_begin(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    Fragment *fragment = lowering->fragment = JOB_ARRAY(code->job, Fragment, 1);
    const bool is_dual = fragment_has_dual_source(lowering);
    for (uint32_t target = 0; target < REFRACT_MAX_COLORS; target++) {
        if (is_dual ? target < 2 : lowering->context->module->interface.colors[target]) {
            begin_color(lowering, target);
        }
    }
    /* A path that writes neither leaves the fragment as it came. */
    if (lowering->uses[REFRACT_OP_SetFragDepth]) {
        Result *depth = &fragment->depth;
        depth->global =
            code_declare_built_in(&lowering->code, SPACE_OUTPUT, BUILT_IN_FRAGMENT_DEPTH);
        depth->variables[0] = code_variable(code, TYPE_FLOAT, 0);
        code_store(
            code, depth->variables[0], 0,
            code_component(code, code_built_in(&lowering->code, BUILT_IN_FRAGMENT_POSITION), 2));
    }
    if (lowering->uses[REFRACT_OP_SetSampleMask]) {
        Result *mask = &fragment->sample_mask;
        mask->global = code_declare_built_in(&lowering->code, SPACE_OUTPUT, BUILT_IN_SAMPLE_MASK);
        mask->variables[0] = code_variable(code, TYPE_UINT, UINT32_MAX);
    }
}

Value lower_fragment_output(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const Fragment *fragment = lowering->fragment;
    Value value = lowering_operand(lowering, lowering->instruction->operand_count - 1);
    uint32_t variable = fragment->sample_mask.variables[0];
    if (lowering->instruction->opcode == REFRACT_OP_SetFragColor) {
        variable = fragment->colors[lowering_immediate(lowering, 0)]
                       .variables[lowering_immediate(lowering, 1)];
    } else if (lowering->instruction->opcode == REFRACT_OP_SetFragDepth) {
        variable = fragment->depth.variables[0];
        if (lowering->state->flags & REFRACT_PIPELINE_CONVERT_DEPTH) {
            const Value half = code_float(code, 0.5F);
            value = code_fma(code, value, half, half);
        }
    }
    if (variable) {
        code_store(code, variable, 0, value);
    }
    return 0;
}

/* Outputs are stored only on the way out, so a load finds what the target held. */
Value fragment_fetch(Lowering *lowering, uint32_t target) {
    return code_load(&lowering->code, color_global(lowering, target), 0);
}

Value lower_color_read(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const uint32_t target = lowering_immediate(lowering, 0);
    if (target && fragment_has_dual_source(lowering)) {
        return code_float(code, 0);
    }
    if (!lowering_has(lowering, EXT_shader_framebuffer_fetch) && !has_target_images(lowering)) {
        return lowering_approximate(lowering, extension_name(EXT_shader_framebuffer_fetch),
                                    code_float(code, 0));
    }
    const Value held =
        (has_target_images(lowering) ? target_image_load : fragment_fetch)(lowering, target);
    return code_cast(code, TYPE_FLOAT, code_component(code, held, lowering_immediate(lowering, 1)));
}

static Value passes_alpha_test(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const uint32_t variable = lowering->fragment->colors[0].variables[ALPHA];
    const Value alpha = variable ? code_load(code, variable, 0) : code_float(code, 1);
    const Value reference = lowering_state(lowering, lowering->state->alpha_reference,
                                           offsetof(DrawBlock, alpha_reference));
    switch (lowering->state->alpha_test) {
    case REFRACT_COMPARE_LESS: return code_binary(code, OP_LESS, alpha, reference);
    case REFRACT_COMPARE_EQUAL: return code_binary(code, OP_EQUAL, alpha, reference);
    case REFRACT_COMPARE_LEQUAL: return code_binary(code, OP_LESS_EQUAL, alpha, reference);
    case REFRACT_COMPARE_GREATER: return code_binary(code, OP_LESS, reference, alpha);
    case REFRACT_COMPARE_NOTEQUAL: return code_binary(code, OP_NOT_EQUAL, alpha, reference);
    case REFRACT_COMPARE_GEQUAL: return code_binary(code, OP_LESS_EQUAL, reference, alpha);
    default: return code_bool(code, lowering->state->alpha_test == REFRACT_COMPARE_ALWAYS);
    }
}

static Value result_value(CodeBuilder *code, const Result *result) {
    const Type type = code_global(code, result->global)->type;
    Value components[MAX_COMPONENTS];
    for (uint32_t component = 0; component < components_of(type); component++) {
        components[component] =
            code_cast(code, type, code_load(code, result->variables[component], 0));
    }
    return code_join(code, components, components_of(type));
}

static void write_result(CodeBuilder *code, const Result *result) {
    if (result->variables[0]) {
        const Value element = code_global(code, result->global)->length ? code_uint(code, 0) : 0;
        code_store(code, result->global, element, result_value(code, result));
    }
}

static Value survives(Lowering *lowering) {
    const Value passes = passes_alpha_test(lowering);
    return code_binary(&lowering->code, OP_AND, passes, lowering_may_write(lowering));
}

static void write_target_images(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    code_if(code, survives(lowering));
    for (uint32_t target = 0; target < REFRACT_MAX_COLORS; target++) {
        const Result *color = &lowering->fragment->colors[target];
        if (color->variables[0]) {
            target_image_store(lowering, target, result_value(code, color));
        }
    }
    code_end_if(code);
}

void fragment_finish(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    if (has_target_images(lowering)) {
        write_target_images(lowering);
        return;
    }
    if (code->shader->layout.interlock == INTERLOCK_BY_FETCH) {
        code_effect(code, OP_DEVICE_FENCE, 0);
    }
    for (uint32_t target = 0; target < REFRACT_MAX_COLORS; target++) {
        write_result(code, &lowering->fragment->colors[target]);
    }
    write_result(code, &lowering->fragment->depth);
    write_result(code, &lowering->fragment->sample_mask);
    code_if(code, code_unary(code, OP_NOT, survives(lowering)));
    code_effect(code, OP_DISCARD, 0);
    code_end_if(code);
}

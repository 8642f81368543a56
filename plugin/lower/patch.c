/* Tessellation levels and patch varyings. A control shader's invocations share them, so they are
 * read and written in place. */
#include "lower/lowering.h"

enum { LEVEL_VECTORS = REFRACT_PATCH_COMPONENT / 4 };

typedef struct Patches {
    uint32_t globals[PATCH_VECTORS];
} Patches;

static uint32_t declare_patch(Lowering *lowering, Space space, uint32_t vector, uint32_t location) {
    const uint32_t global =
        vector < LEVEL_VECTORS
            ? code_declare_built_in(&lowering->code, space,
                                    vector ? BUILT_IN_INNER_LEVELS : BUILT_IN_OUTER_LEVELS)
            : code_declare(&lowering->code, (Global){.space = (uint8_t)space,
                                                     .type = TYPE_FLOAT4,
                                                     .number = location,
                                                     .slot = vector});
    code_global(&lowering->code, global)->flags = GLOBAL_PATCH | GLOBAL_KEEPS_BITS;
    return lowering->patches->globals[vector] = global;
}

static void clear_patch(CodeBuilder *code, uint32_t global) {
    const uint32_t levels = code_global(code, global)->length;
    if (!levels) {
        code_store(code, global, 0, code_constant(code, TYPE_FLOAT4, 0));
    }
    for (uint32_t level = 0; level < levels; level++) {
        const Value element = code_uint(code, level);
        code_store(code, global, element, code_float(code, 0));
    }
}

void patches_begin(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    lowering->patches = JOB_ARRAY(code->job, Patches, 1);
    if (lowering->body->stage != REFRACT_STAGE_TESS_CONTROL) {
        return;
    }
    const uint8_t *read_back = lowering->context->module->interface.patch_inputs;
    code_if(code,
            code_with(code, OP_EQUAL, code_built_in(&lowering->code, BUILT_IN_INVOCATION_ID), 0));
    for (uint32_t vector = 0; vector < PATCH_VECTORS; vector++) {
        const Varying *varying = &lowering->context->link->patches[vector];
        if (vector < LEVEL_VECTORS || varying->scalar) {
            clear_patch(code, declare_patch(lowering, SPACE_OUTPUT, vector, varying->location));
        } else if (read_back[vector]) {
            clear_patch(code,
                        declare_patch(lowering, SPACE_OUTPUT, vector, lowering->next_location++));
        }
    }
    code_end_if(code);
    code_effect(code, OP_BARRIER, 0);
}

static Value read_patch(Lowering *lowering, uint32_t vector, uint32_t component) {
    CodeBuilder *code = &lowering->code;
    const bool is_level = vector < LEVEL_VECTORS;
    if (is_level && lowering->context->producer->body.stage != REFRACT_STAGE_TESS_CONTROL &&
        lowering_works_around(lowering, WORKAROUND_SPIRV_DEFAULT_LEVELS)) {
        return code_float(code, 1);
    }
    if (!is_level &&
        !(lowering->context->producer->interface.patch_outputs[vector] >> component & 1)) {
        return code_float(code, 0);
    }
    uint32_t global = lowering->patches->globals[vector];
    global = global ? global : declare_patch(lowering, SPACE_INPUT, vector, 0);
    return is_level ? code_read(code, global, code_uint(code, component))
                    : code_component(code, code_read(code, global, 0), component);
}

Value lower_patch(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const uint32_t patch = lowering_immediate(lowering, 0);
    if (lowering->body->stage == REFRACT_STAGE_TESS_EVAL) {
        return read_patch(lowering, patch / 4, patch % 4);
    }
    const uint32_t global = lowering->patches->globals[patch / 4];
    const Value component = code_uint(code, patch % 4);
    if (lowering->instruction->opcode == REFRACT_OP_GetPatch) {
        return code_load(code, global, component);
    }
    if (global) {
        code_store(code, global, component, lowering_operand(lowering, 1));
    }
    return 0;
}

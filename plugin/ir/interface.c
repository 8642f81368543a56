/* Which attributes, patches and colour targets a module declares or names. */
#include "ir/module.h"

static void mark(uint8_t *vectors, uint64_t number) {
    vectors[number / 4] |= (uint8_t)(1U << number % 4);
}

static void mark_declared(uint8_t *vectors, uint32_t attribute) {
    if (attribute_is_vector(attribute)) {
        vectors[attribute / 4] = 0xf;
    } else {
        mark(vectors, attribute);
    }
}

/* An indexed access reaches the position, and every component of a vector that is named. */
static void mark_indexed(uint8_t *vectors) {
    mark_declared(vectors, REFRACT_ATTRIBUTE_POSITION);
    for (uint32_t first = 0; first < ATTRIBUTE_COUNT; first += 4) {
        if (vectors[first / 4] && attribute_is_vector(first)) {
            mark_declared(vectors, first);
        }
    }
}

static bool declares_generic(const Body *body, uint32_t kind) {
    for (uint32_t index = 0; index < body->declaration_count; index++) {
        const Declaration *declaration = &body->declarations[index];
        if (declaration->kind == kind && attribute_is_generic(declaration->attribute)) {
            return true;
        }
    }
    return false;
}

Interface body_interface(const Body *body) {
    Interface interface = {0};
    bool indexes_inputs = false;
    bool indexes_outputs = false;
    for (uint32_t index = 0; index < body->declaration_count; index++) {
        const Declaration *declaration = &body->declarations[index];
        switch (declaration->kind) {
        case REFRACT_DECLARE_INPUT: mark_declared(interface.inputs, declaration->attribute); break;
        case REFRACT_DECLARE_OUTPUT:
            mark_declared(interface.outputs, declaration->attribute);
            break;
        case REFRACT_DECLARE_PASSTHROUGH:
            mark(interface.inputs, declaration->attribute);
            mark(interface.outputs, declaration->attribute);
            break;
        default: break;
        }
    }
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        const Operand *operands = body_operands(body, &body->instructions[index]);
        switch (body->instructions[index].opcode) {
        case REFRACT_OP_GetAttribute:
        case REFRACT_OP_InterpolateAtCentroid:
        case REFRACT_OP_InterpolateAtSample:
        case REFRACT_OP_InterpolateAtOffset:
        case REFRACT_OP_GetAttributeU32: mark(interface.inputs, operands[0].value); break;
        case REFRACT_OP_GetOutputAttribute: mark(interface.read_outputs, operands[0].value); break;
        case REFRACT_OP_GetFragColor:
            interface.read_colors |= (uint8_t)(1U << operands[0].value);
            break;
        case REFRACT_OP_SetAttribute: mark(interface.outputs, operands[0].value); break;
        case REFRACT_OP_GetAttributeIndexed: indexes_inputs = true; break;
        case REFRACT_OP_SetAttributeIndexed: indexes_outputs = true; break;
        case REFRACT_OP_GetPatch: mark(interface.patch_inputs, operands[0].value); break;
        case REFRACT_OP_SetPatch: mark(interface.patch_outputs, operands[0].value); break;
        case REFRACT_OP_SetFragColor:
            mark(interface.colors, operands[0].value * 4 + operands[1].value);
            break;
        default: break;
        }
    }
    if (indexes_inputs) {
        mark_indexed(interface.inputs);
        interface.has_open_inputs =
            body->stage != REFRACT_STAGE_VERTEX || !declares_generic(body, REFRACT_DECLARE_INPUT);
    }
    if (indexes_outputs) {
        mark_indexed(interface.outputs);
        interface.has_open_outputs = !declares_generic(body, REFRACT_DECLARE_OUTPUT);
    }
    return interface;
}

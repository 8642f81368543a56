/* Halves, with no half type. GLSL's own packing may round either way, so it is not used. */
#include "base/real.h"
#include "lower/exact.h"
#include "lower/float.h"

typedef Value ComponentFunction(Lowering *lowering, Value scalar);

static Value each_component(Lowering *lowering, Value vector, ComponentFunction *function) {
    CodeBuilder *code = &lowering->code;
    const uint32_t count = components_of(code_type(code, vector));
    Value components[MAX_COMPONENTS];
    for (uint32_t i = 0; i < count; i++) {
        components[i] = function(lowering, code_component(code, vector, i));
    }
    return code_join(code, components, count);
}

/* GLSL's own unpacking may flush a denormal. */
static bool unpacks_by_bits(const Lowering *lowering) {
    return lowering_is_exact(lowering) ||
           (lowering_works_around(lowering, WORKAROUND_HALF_TO_DOUBLE) &&
            lowering->uses[REFRACT_OP_ConvertF64F32]);
}

static Value widen_component(Lowering *lowering, Value half) {
    CodeBuilder *code = &lowering->code;
    uint64_t bits;
    if (code_is_constant(code, half, &bits)) {
        return code_float(code, (float)real_value(bits, 16));
    }
    return unpacks_by_bits(lowering)
               ? code_call(code, ROUTINE_WIDEN_HALF, &half, 1)
               : code_component(code, code_unary(code, OP_UNPACK_HALVES, half), 0);
}

static Value narrow_component(Lowering *lowering, Value number) {
    const Value bits = code_cast(&lowering->code, TYPE_UINT, number);
    return code_call(&lowering->code, ROUTINE_NEAREST_HALF, &bits, 1);
}

Value half_to_float(Lowering *lowering, Value halves) {
    return each_component(lowering, halves, widen_component);
}

Value half_from_float(Lowering *lowering, Value floats) {
    return each_component(lowering, floats, narrow_component);
}

Value halves_unpack(Lowering *lowering, Value word) {
    CodeBuilder *code = &lowering->code;
    if (!unpacks_by_bits(lowering)) {
        return code_unary(code, OP_UNPACK_HALVES, word);
    }
    const Value low = code_with(code, OP_AND, word, 0xffff);
    const Value high = code_with(code, OP_SHIFT_RIGHT, word, 16);
    return half_to_float(lowering, CODE_JOIN(code, low, high));
}

Value halves_pack(Lowering *lowering, Value floats) {
    CodeBuilder *code = &lowering->code;
    const Value halves = half_from_float(lowering, floats);
    const Value high = code_with(code, OP_SHIFT_LEFT, code_component(code, halves, 1), 16);
    return code_binary(code, OP_OR, code_component(code, halves, 0), high);
}

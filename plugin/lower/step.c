/* A guest's `step` at a constant is a comparison and a choice of 1 or 0. One saturated FMA gives
 * the same: it is 0 at the last float that fails, and 1 at its neighbour. That is one instruction
 * on most GPUs, and unlike a comparison it can be vectorised. */
#include "base/real.h"
#include "core/analysis.h"
#include "core/simplify.h"
#include "lower/float.h"

#include <math.h>

/* Between these the slope is a normal number, and a denormal is far from the edge. */
static const double least_edge = 0x1p-64, greatest_edge = 0x1p64;

static bool is_step(const CodeBuilder *code, Value value, Node *test) {
    Node choice;
    return code_matches(code, value, OP_SELECT, &choice) && choice.type == TYPE_FLOAT &&
           code_equals(code, choice.operands[1], bits_of_float(1)) &&
           code_equals(code, choice.operands[2], 0) &&
           (code_matches(code, choice.operands[0], OP_LESS, test) ||
            code_matches(code, choice.operands[0], OP_LESS_EQUAL, test)) &&
           code_type(code, test->operands[0]) == TYPE_FLOAT;
}

Value step_as_ramp(Lowering *lowering, Value value) {
    CodeBuilder *code = &lowering->code;
    Node test;
    if (!is_step(code, value, &test) || lowering->context->is_interpreted ||
        lowering_is_loose(lowering) || lowering_works_around(lowering, WORKAROUND_NAN_SATURATE) ||
        lowering_works_around(lowering, WORKAROUND_PRECISE_SHADOW)) {
        return value;
    }
    const bool rises = shader_is_constant(code->shader, test.operands[0]);
    const Value number = test.operands[rises];
    double edge;
    if (!code_is_real_constant(code, test.operands[!rises], &edge) ||
        !(fabs(edge) >= least_edge && fabs(edge) <= greatest_edge)) {
        return value;
    }
    const float passing_side = rises ? INFINITY : -INFINITY;
    const float failing =
        test.operation == OP_LESS ? (float)edge : nextafterf((float)edge, -passing_side);
    /* A driver that can work out the number, or drop a bound, forgets that NaN saturates to 0. */
    const FloatRange range = value_range(code, number);
    if (!value_varies(code, number) || range.least >= failing || range.greatest <= failing) {
        return value;
    }
    const float slope = 1 / (nextafterf(failing, passing_side) - failing);
    const Value factor = code_float(code, slope);
    const Value addend = code_float(code, -failing * slope);
    const Node ramp = {OP_FMA, TYPE_FLOAT, 3, NODE_PRECISE, .operands = {number, factor, addend}};
    return code_unary(code, OP_SATURATE, code_add(code, ramp));
}

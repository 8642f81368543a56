/* The arithmetic of atomics, which is the same in every kind of memory. */
#include "reference/ieee.h"
#include "reference/machine.h"

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static uint64_t integer_result(const char *action, uint64_t old, uint64_t value, uint32_t width) {
    const bool is_less_signed = sign_extend(value, width) < sign_extend(old, width);
    const struct {
        const char *action;
        uint64_t result;
    } results[] = {
        {"IAdd", old + value},
        {"SMin", is_less_signed ? value : old},
        {"SMax", is_less_signed ? old : value},
        {"UMin", value < old ? value : old},
        {"UMax", value < old ? old : value},
        {"Inc", old >= value ? 0 : old + 1},
        {"Dec", old == 0 || old > value ? value : old - 1},
        {"And", old & value},
        {"Or", old | value},
        {"Xor", old ^ value},
    };
    size_t i = 0;
    while (!starts_with(action, results[i].action)) {
        i++;
    }
    return results[i].result & low_bits(width);
}

/* Atomics round to nearest and may flush denormals, as `!precise` does under `fast`. */
static ScalarValue apply(uint32_t opcode, ScalarValue a, ScalarValue b) {
    return evaluate_scalar((PureOperation){opcode, REFRACT_MODIFIER_PRECISE, false}, a, b,
                           certain(0));
}

static ScalarValue convert(uint32_t opcode, ScalarValue operand) {
    return apply(opcode, operand, certain(0));
}

static ScalarValue update_half(uint32_t opcode, ScalarValue half, ScalarValue operand) {
    const ScalarValue result = apply(opcode, convert(REFRACT_OP_ConvertF32F16, half), operand);
    return convert(REFRACT_OP_ConvertF16F32, result);
}

static ScalarValue halves_result(uint32_t opcode, ScalarValue old, VectorValue operand,
                                 bool is_wide) {
    VectorValue halves = unpack_pair(old, 16);
    for (uint32_t i = 0; i < 2; i++) {
        const ScalarValue given = operand.at[i];
        const ScalarValue narrow = is_wide ? convert(REFRACT_OP_ConvertF16F32, given) : given;
        const ScalarValue result =
            update_half(opcode, halves.at[i], convert(REFRACT_OP_ConvertF32F16, narrow));
        /* The IR does not say whether an F32 operand is rounded to a half first. */
        halves.at[i] =
            is_wide ? either(update_half(opcode, halves.at[i], given), result, 16) : result;
    }
    return pack_pair(halves, 16);
}

static ScalarValue float_result(const char *action, ScalarValue old, VectorValue operand,
                                Shape shape) {
    uint32_t opcode = REFRACT_OP_FPAdd32;
    if (!starts_with(action, "Add")) {
        opcode = starts_with(action, "Min") ? REFRACT_OP_FPMin32 : REFRACT_OP_FPMax32;
    }
    return shape.count == 1 ? apply(opcode, old, operand.at[0])
                            : halves_result(opcode, old, operand, shape.width == 32);
}

ScalarValue atomic_result(Turn turn, ScalarValue old) {
    const Signature *signature = signature_of(turn.step->instruction.opcode);
    const uint32_t last = signature_operand_count(signature) - 1;
    const VectorValue operand = turn_operand(turn, last);
    const char *action = strstr(signature->name, "Atomic") + strlen("Atomic");
    const Shape shape = shape_of(signature->operands[last]);
    if (shape.is_float) {
        return float_result(action, old, operand, shape);
    }
    const ScalarValue value = pack_pair(operand, 32);
    if (starts_with(action, "Exchange")) {
        return value;
    }
    const uint32_t width = (uint32_t)shape.width * shape.count;
    if (starts_with(action, "CompareExchange")) {
        const ScalarValue expected = turn_scalar(turn, last - 1);
        return open_if(old.open || expected.open, old.bits == expected.bits ? value : old, width);
    }
    return open_if(old.open || value.open,
                   certain(integer_result(action, old.bits, value.bits, width)), width);
}

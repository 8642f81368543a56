/* Integer and logical operations. Plain loops over bits, where the plugin would use tricks. */
#include "reference/pure.h"

static bool bit_at(uint64_t bits, uint64_t position) {
    return position < 32 && (bits >> position & 1);
}

static uint64_t insert_field(uint64_t base, uint64_t insert, uint64_t offset, uint64_t count) {
    uint64_t result = 0;
    for (uint64_t i = 0; i < 32; i++) {
        const bool inside = i >= offset && i - offset < count;
        result |= (uint64_t)(inside ? bit_at(insert, i - offset) : bit_at(base, i)) << i;
    }
    return result;
}

static uint64_t extract_field(uint64_t base, uint64_t offset, uint64_t count, bool is_signed) {
    uint64_t result = 0;
    bool bit = false;
    for (uint64_t i = 0; i < 32; i++) {
        if (i < count) {
            bit = offset + i < 32 ? bit_at(base, offset + i) : is_signed && bit_at(base, 31);
        } else {
            bit = is_signed && bit;
        }
        result |= (uint64_t)bit << i;
    }
    return result;
}

static uint64_t reverse(uint64_t bits) {
    uint64_t result = 0;
    for (uint64_t i = 0; i < 32; i++) {
        result = result << 1 | bit_at(bits, i);
    }
    return result;
}

static uint64_t highest_bit(uint64_t bits) {
    return bits ? (uint64_t)(63 - __builtin_clzll(bits)) : UINT64_MAX;
}

static int64_t minimum(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t maximum(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* Operands are zero-extended, and the caller cuts the result to its width. */
uint64_t evaluate_integer(uint32_t opcode, const uint64_t operands[]) {
    const uint32_t width = shape_of(signature_of(opcode)->operands[0]).width;
    const uint64_t a = operands[0];
    const uint64_t b = operands[1];
    const uint64_t c = operands[2];
    const int64_t signed_a = sign_extend(a, width);
    const int64_t signed_b = sign_extend(b, width);
    switch (opcode) {
    case BOTH_WIDTHS(IAdd): return a + b;
    case BOTH_WIDTHS(ISub): return a - b;
    case BOTH_WIDTHS(INeg): return -a;
    case BOTH_WIDTHS(IAbs): return signed_a < 0 ? -a : a;
    case REFRACT_OP_IMul32: return a * b;
    case REFRACT_OP_SDiv32: return b ? (uint64_t)(signed_a / signed_b) : UINT64_MAX;
    case REFRACT_OP_UDiv32: return b ? a / b : UINT64_MAX;
    case BOTH_WIDTHS(ShiftLeftLogical): return a << b % width;
    case BOTH_WIDTHS(ShiftRightLogical): return a >> b % width;
    case BOTH_WIDTHS(ShiftRightArithmetic): return (uint64_t)(signed_a >> b % width);
    case REFRACT_OP_LogicalAnd:
    case REFRACT_OP_BitwiseAnd32: return a & b;
    case REFRACT_OP_LogicalOr:
    case REFRACT_OP_BitwiseOr32: return a | b;
    case REFRACT_OP_LogicalXor:
    case REFRACT_OP_BitwiseXor32: return a ^ b;
    case REFRACT_OP_LogicalNot:
    case REFRACT_OP_BitwiseNot32: return ~a;
    case REFRACT_OP_BitFieldInsert: return insert_field(a, b, c, operands[3]);
    case REFRACT_OP_BitFieldSExtract: return extract_field(a, b, c, true);
    case REFRACT_OP_BitFieldUExtract: return extract_field(a, b, c, false);
    case REFRACT_OP_BitReverse32: return reverse(a);
    case REFRACT_OP_BitCount32: return (uint64_t)__builtin_popcountll(a);
    case REFRACT_OP_FindSMsb32: return highest_bit((uint64_t)(signed_a < 0 ? ~signed_a : signed_a));
    case REFRACT_OP_FindUMsb32: return highest_bit(a);
    case REFRACT_OP_SMin32: return (uint64_t)minimum(signed_a, signed_b);
    case REFRACT_OP_SMax32: return (uint64_t)maximum(signed_a, signed_b);
    case REFRACT_OP_UMin32: return a < b ? a : b;
    case REFRACT_OP_UMax32: return a > b ? a : b;
    case REFRACT_OP_SClamp32:
        return (uint64_t)minimum(maximum(signed_a, signed_b), sign_extend(c, width));
    case REFRACT_OP_UClamp32: return (uint64_t)minimum(maximum((int64_t)a, (int64_t)b), (int64_t)c);
    case REFRACT_OP_IEqual: return a == b;
    case REFRACT_OP_INotEqual: return a != b;
    case REFRACT_OP_SLessThan: return signed_a < signed_b;
    case REFRACT_OP_SLessThanEqual: return signed_a <= signed_b;
    case REFRACT_OP_SGreaterThan: return signed_a > signed_b;
    case REFRACT_OP_SGreaterThanEqual: return signed_a >= signed_b;
    case REFRACT_OP_ULessThan: return a < b;
    case REFRACT_OP_ULessThanEqual: return a <= b;
    case REFRACT_OP_UGreaterThan: return a > b;
    case REFRACT_OP_UGreaterThanEqual: return a >= b;
    case REFRACT_OP_ConvertS32S8:
    case REFRACT_OP_ConvertS32S16: return (uint64_t)signed_a;
    default: return a; /* a conversion between unsigned widths */
    }
}

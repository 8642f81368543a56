// 2^x, on a float's bits.
uint float_exp2(uint bits) {
    uint size = bits & 0x7fffffffu;
    float power = uintBitsToFloat(min(size, floatBitsToUint(256.0)) | bits & 0x80000000u);
    int whole = int(power);
    uint part = floatBitsToUint(exp2(power - float(whole)));
    int scale = int(part >> 23) - 150 + whole;
    uint result = round_float(uvec2(part & 0x7fffffu | 0x800000u, 0u), scale, false, false, 0u);
    return size > 0x7f800000u ? 0x7fc00000u : result;
}

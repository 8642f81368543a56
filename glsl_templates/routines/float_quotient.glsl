// The magnitude of a quotient, on the bits of two floats that are finite and not zero. It divides
// their significands, which are whole numbers, so the driver meets no denormal and no overflow.
uint float_quotient(uint dividend, uint divisor) {
    uvec2 sizes = uvec2(dividend, divisor) & 0x7fffffffu;
    uvec2 fields = max(sizes >> 23, 1u);
    vec2 wholes = vec2(sizes - (fields - 1u << 23));
    uint ratio = floatBitsToUint(wholes.x / wholes.y);
    int scale = int((ratio >> 23) + fields.x - fields.y) - 150;
    return round_float(uvec2(ratio & 0x7fffffu | 0x800000u, 0u), scale, false, false, 0u);
}

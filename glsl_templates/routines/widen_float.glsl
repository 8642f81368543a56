// From a float's bits to those of the same number as a double, denormals too.
uvec2 widen_float(uint bits) {
    uint size = bits & 0x7fffffffu;
    // A denormal counts units of 2^-149.
    bool is_denormal = size < 0x800000u;
    uint normal = is_denormal ? floatBitsToUint(float(size)) : size;
    uint rebias = size >= 0x7f800000u ? 2047u - 255u : 1023u - (is_denormal ? 127u + 149u : 127u);
    uint top = size == 0u ? 0u : (normal >> 3) + (rebias << 20);
    return uvec2(normal << 29, top | bits & 0x80000000u);
}

// The square root, or its reciprocal, on the bits of a positive and finite float.
uint float_root(uint bits, bool inverts) {
    // Twice a denormal's bits count units of 2^-150.
    bool is_denormal = bits < 0x800000u;
    float number = is_denormal ? float(bits << 1) : uintBitsToFloat(bits);
    uint result = floatBitsToUint(inverts ? inversesqrt(number) : sqrt(number));
    uint scale = is_denormal ? 75u << 23 : 0u;
    return inverts ? result + scale : result - scale;
}

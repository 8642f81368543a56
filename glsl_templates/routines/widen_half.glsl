// The float that a half's bits stand for, denormals too.
float widen_half(uint bits) {
    uint size = bits & 0x7fffu;
    uint normal = (size << 13) + (size < 0x7c00u ? 0x38000000u : 0x70000000u);
    uint denormal = floatBitsToUint(float(size) * (1.0 / 16777216.0));
    return uintBitsToFloat((size < 0x400u ? denormal : normal) | (bits & 0x8000u) << 16);
}

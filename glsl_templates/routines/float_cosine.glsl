// The cosine, on a float's bits. Below 2^-12 it is 1.
uint float_cosine(uint bits) {
    uint size = bits & 0x7fffffffu;
    uint cosine = floatBitsToUint(size < (127u - 12u) << 23 ? 1.0 : cos(uintBitsToFloat(bits)));
    return size < 0x7f800000u ? cosine : 0x7fc00000u;
}

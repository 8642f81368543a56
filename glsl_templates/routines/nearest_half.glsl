// From a float's bits to those of the nearest half, ties to even.
uint nearest_half(uint bits) {
    const uint least_normal = 0x38800000u;
    uint size = bits & 0x7fffffffu;
    uint normal = min((size - 0x38000000u + 0xfffu + (size >> 13 & 1u)) >> 13, 0x7c00u);
    uint denormal = uint(roundEven(uintBitsToFloat(min(size, least_normal)) * 16777216.0));
    uint number = size < least_normal ? denormal : normal;
    return (size > 0x7f800000u ? 0x7e00u : number) | bits >> 16 & 0x8000u;
}

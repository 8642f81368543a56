// The bits of the nearest float, flushed to zero if that is a denormal.
uint nearest_normal(double number) {
    // A driver may flush what would round up to the least normal float, from 2^-126 - 2^-150 on.
    uvec2 words = unpackDouble2x32(number);
    uint size = (words.y & 0x7fffffffu) + uint(words.x >= 0xe0000000u);
    uint normal = max(floatBitsToUint(float(number)) & 0x7fffffffu, 0x800000u);
    return mix(normal, 0u, size < (1023u - 126u) << 20) | words.y & 0x80000000u;
}

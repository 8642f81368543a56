// The product of two floats that are not denormal, on their bits: to nearest, and flushed. With
// `absorbs`, zero times anything is +0.
uint normal_product(uint left, uint right, bool absorbs) {
    const uint least_normal = 0x800000u;
    uvec2 sizes = uvec2(left, right) & 0x7fffffffu;
    uint least = min(sizes.x, sizes.y);
    float most = uintBitsToFloat(max(sizes.x, sizes.y));
    precise float product = uintBitsToFloat(least) * most;
    // A driver may flush what would round up to the least normal float, from 2^-126 - 2^-150 on.
    // Twice the product shows that, but where it was rounded up to the bound: bit 23 tells.
    precise float twice = uintBitsToFloat(min(least, 0x3f800000u) + least_normal) * most;
    uint significands = (left & 0x7fffffu | least_normal) * (right & 0x7fffffu | least_normal);
    bool vanishes =
        (floatBitsToUint(twice) & 0x7fffffffu) + (significands >> 23 & 1u) < 2u * least_normal;
    uint size = vanishes ? 0u : max(floatBitsToUint(product) & 0x7fffffffu, least_normal);
    // A driver that knows a factor to be zero may give +0, whatever the other is.
    size = least != 0u ? size : max(sizes.x, sizes.y) < 0x7f800000u ? 0u : 0x7fc00000u;
    return absorbs && least == 0u ? 0u : size | (left ^ right) & 0x80000000u;
}

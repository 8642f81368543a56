// The magnitude of a quotient, on the bits of two doubles that are finite and not zero. It divides
// their significands, which are whole numbers, so the driver meets no denormal and no overflow.
uvec2 double_quotient(uvec2 dividend, uvec2 divisor) {
    const uint two_to_52 = (1023u + 52u) << 20;
    ivec2 fields = ivec2(uvec2(dividend.y, divisor.y) >> 20 & 0x7ffu);
    uvec2 tops = uvec2(dividend.y, divisor.y) & 0xfffffu | two_to_52;
    // A denormal has no leading bit.
    precise double above = packDouble2x32(uvec2(dividend.x, tops.x)) -
                           packDouble2x32(uvec2(0u, fields.x == 0 ? two_to_52 : 0u));
    precise double below = packDouble2x32(uvec2(divisor.x, tops.y)) -
                           packDouble2x32(uvec2(0u, fields.y == 0 ? two_to_52 : 0u));
    uvec2 ratio = unpackDouble2x32(above / below);
    int scale = int(ratio.y >> 20) - (1023 + 52) + max(fields.x, 1) - max(fields.y, 1);
    return quad_round(uvec4(ratio.x, ratio.y & 0xfffffu | 0x100000u, 0u, 0u), scale, false, 0u);
}

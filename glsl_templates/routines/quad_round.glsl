// The bits of the double for quad * 2^scale, but for its sign. The integer is from 1 to 2^127 - 1.
uvec2 quad_round(uvec4 quad, int scale, bool negative, uint rounding) {
    int top = quad_top_bit(quad);
    int exponent = top + scale + 1023;
    // The significand goes in y and z, with what is cut in x.
    quad = quad_shift_right(quad_shift_left(quad, 126 - top), 42 + max(1 - exponent, 0));
    // What is too large rounds as a number just short of infinity does.
    uvec3 parts = exponent > 2046 ? uvec3(0xffffffffu, 0xffffffffu, 0x1fffffu) : quad.xyz;
    uint low = parts.y + uint(rounds_away(parts.y, parts.x, negative, rounding));
    // The leading bit adds one to the exponent, and so does a carry out of the fraction.
    return uvec2(low, (uint(clamp(exponent, 1, 2046) - 1) << 20) + parts.z + uint(low < parts.y));
}

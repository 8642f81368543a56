// From a double's bits to a 64-bit integer: truncated, saturated, and 0 for NaN.
uvec2 double_to_pair(uvec2 words, bool is_signed) {
    bool negative = words.y >= 0x80000000u;
    uint size = words.y & 0x7fffffffu | min(words.x, 1u);
    int exponent = int(size >> 20) - 1023;

    // With its leading bit at 63, the significand only ever moves right.
    uvec2 whole = uvec2(words.x << 11, 0x80000000u | words.y << 11 | words.x >> 21);
    int cut = 63 - exponent;
    whole = (cut & 32) != 0 ? uvec2(whole.y, 0u) : whole;
    whole = whole >> (cut & 31) | uvec2(whole.y << 1 << (~cut & 31), 0u);
    whole = negative ? ~whole + uvec2(1u, whole.x == 0u) : whole;

    uvec2 greatest = uvec2(0xffffffffu, is_signed ? 0x7fffffffu : 0xffffffffu);
    uvec2 limit = negative ? ~greatest : greatest;
    bool is_zero = exponent < 0 || size > 0x7ff00000u || negative && !is_signed;
    return is_zero ? uvec2(0u) : exponent >= 64 - int(is_signed) ? limit : whole;
}

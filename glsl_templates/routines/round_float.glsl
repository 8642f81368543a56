// The bits of the float or half for a 64-bit integer times 2^scale, but for its sign.
uint round_float(uvec2 whole, int scale, bool negative, bool to_half, uint rounding) {
    int fraction_bits = to_half ? 10 : 23;
    int bias = to_half ? 15 : 127;
    bool is_long = whole.y != 0u;
    whole = is_long ? whole : whole.yx;
    int top = findMSB(whole.y | 1u);
    int exponent = top + int(is_long) * 32 + scale + bias;
    // The top 30 bits, odd if any below them is set.
    uint leading = whole.y << 31 - top | whole.x >> 1 >> top;
    uint significand = leading >> 2 | min(leading & 3u | whole.x << 31 - top, 1u);
    // What is too large rounds as a number just short of infinity does.
    significand = exponent > 2 * bias ? 0x3fffffffu : significand;

    int cut = min(29 - fraction_bits + max(1 - exponent, 0), 31);
    uint kept = significand >> cut;
    kept += uint(rounds_away(kept, significand << 32 - cut, negative, rounding));
    // The leading bit adds one to the exponent, and so does a carry out of the fraction.
    uint bits = (uint(clamp(exponent, 1, 2 * bias) - 1) << fraction_bits) + kept;
    return whole.y == 0u ? 0u : bits;
}

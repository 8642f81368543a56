// From a double's bits to those of a float or a half, rounded as rounds_away has it.
uint narrow(uvec2 words, bool to_half, uint rounding) {
    int fraction_bits = to_half ? 10 : 23;
    int bias = to_half ? 15 : 127;
    bool negative = words.y >= 0x80000000u;
    int field = int(words.y >> 20 & 0x7ffu);
    // The top 29 bits, odd if any below them is set.
    uint fraction = (words.y & 0xfffffu) << 9 | words.x >> 23 | min(words.x << 9, 1u);
    int exponent = field - 1023 + bias;
    // What is too large rounds as a number just short of infinity does.
    uint significand = exponent > 2 * bias ? 0x3fffffffu : fraction | uint(field != 0) << 29;

    int cut = min(29 - fraction_bits + max(1 - exponent, 0), 31);
    uint kept = significand >> cut;
    kept += uint(rounds_away(kept, significand << 32 - cut, negative, rounding));
    // The leading bit adds one to the exponent, and so does a carry out of the fraction.
    uint finite = (uint(clamp(exponent, 1, 2 * bias) - 1) << fraction_bits) + kept;
    uint special = uint(4 * bias + 2 + int(fraction != 0u)) << fraction_bits - 1;
    return (field == 0x7ff ? special : finite) | uint(negative) << (to_half ? 15 : 31);
}

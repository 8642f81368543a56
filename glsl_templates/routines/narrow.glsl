// From a double's bits to those of a float or a half, rounded as rounds_away has it.
uint narrow(uvec2 words, bool to_half, uint rounding) {
    bool negative = words.y >= 0x80000000u;
    uint size = words.y & 0x7fffffffu | min(words.x, 1u);
    uvec2 whole = uvec2(words.x, words.y & 0xfffffu | min(size >> 20, 1u) << 20);
    uint finite = round_float(whole, int(size >> 20) - 1075, negative, to_half, rounding);
    uint quiet = uint(size > 0x7ff00000u) << (to_half ? 9 : 22);
    uint special = (to_half ? 0x7c00u : 0x7f800000u) | quiet;
    return (size < 0x7ff00000u ? finite : special) | uint(negative) << (to_half ? 15 : 31);
}

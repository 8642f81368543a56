// From a 64-bit integer to a double's bits.
uvec2 pair_to_double(uvec2 pair, bool is_signed, uint rounding) {
    bool negative = is_signed && pair.y >= 0x80000000u;
    uvec2 size = negative ? ~pair + uvec2(1u, pair.x == 0u) : pair;
    uvec2 words = quad_round(uvec4(size, 0u, 0u), 0, negative, rounding);
    return pair == uvec2(0u) ? pair : uvec2(words.x, words.y | uint(negative) << 31);
}

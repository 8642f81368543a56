// From a 64-bit integer to the bits of a float or a half.
uint pair_to_float(uvec2 pair, bool is_signed, uint rounding, bool to_half) {
    bool negative = is_signed && pair.y >= 0x80000000u;
    uvec2 size = negative ? ~pair + uvec2(1u, pair.x == 0u) : pair;
    uint sign_bit = uint(negative) << (to_half ? 15 : 31);
    return round_float(size, 0, negative, to_half, rounding) | sign_bit;
}

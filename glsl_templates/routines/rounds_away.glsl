// Whether a magnitude that was cut to `kept` goes up by one. `rest` is what was cut, as a fraction
// of 2^32. `rounding` is 0 for nearest, 1 for down, 2 for up and 3 for towards zero.
bool rounds_away(uint kept, uint rest, bool negative, uint rounding) {
    bool nearest = (rest | kept & 1u) > 0x80000000u;
    bool directed = rest != 0u && rounding == (negative ? 1u : 2u);
    return rounding == 0u ? nearest : directed;
}

// From a double's bits to those of a whole one. `rounding` is as in rounds_away.
uvec2 whole_double(uvec2 words, uint rounding) {
    const uint one = 0x3ff00000u;
    const uint one_half = 0x3fe00000u;
    uint size = words.y & 0x7fffffffu | min(words.x, 1u);
    bool nearest = rounding == 0u;
    bool away = rounding == (words.y >= 0x80000000u ? 1u : 2u);

    // From 1 on: add what carries into the units when it should, and clear the fraction.
    int cut = clamp(1075 - int(size >> 20), 0, 52);
    uvec2 unit = uvec2(cut < 32, cut >= 32) << (cut & 31);
    uvec2 fraction = unit - uvec2(1u, cut >= 32);
    bool odd = (words & unit) != uvec2(0u);
    uvec2 halfway = uvec2(fraction.x >> 1 | fraction.y << 31, fraction.y >> 1);
    uint low = words.x + (nearest ? halfway.x : away ? fraction.x : 0u);
    uint high = words.y + (nearest ? halfway.y : away ? fraction.y : 0u) + uint(low < words.x);
    bool breaks_tie = nearest && odd && cut != 0;
    low += uint(breaks_tie);
    high += uint(breaks_tie && low == 0u);

    bool gives_one = nearest ? size > one_half : away && size != 0u;
    uvec2 small = uvec2(0u, (gives_one ? one : 0u) | words.y & 0x80000000u);
    return size < one ? small : uvec2(low, high) & ~fraction;
}

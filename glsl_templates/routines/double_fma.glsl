// a * b + c on the bits of doubles, rounded once, in integers alone. With `absorbs`, zero times
// anything is +0.
uvec2 double_fma(uvec2 a, uvec2 b, uvec2 c, uint rounding, bool absorbs) {
    const uint infinity = 0x7ff00000u;
    uvec3 lows = uvec3(a.x, b.x, c.x);
    uvec3 tops = uvec3(a.y, b.y, c.y);
    uvec3 sizes = tops & 0x7fffffffu | min(lows, 1u);
    uvec3 highs = tops & 0xfffffu | min(sizes >> 20, 1u) << 20;
    ivec3 scales = ivec3(max(sizes >> 20, 1u)) - 1075;
    bool product_zero = min(sizes.x, sizes.y) == 0u;
    bool absorbed = absorbs && product_zero;
    bool product_negative = (a.y ^ b.y) >= 0x80000000u && !absorbed;
    bool addend_negative = c.y >= 0x80000000u;
    bool subtracts = product_negative != addend_negative;

    // By halves, as Mesa 22 folds umulExtended of constants to zero.
    uvec4 left = uvec2(lows.x, highs.x).xyxy;
    uvec4 right = uvec2(lows.y, highs.y).xyyx;
    uvec4 first = (left >> 16) * (right & 0xffffu) + ((left & 0xffffu) * (right & 0xffffu) >> 16);
    uvec4 second = (left & 0xffffu) * (right >> 16) + (first & 0xffffu);
    uvec4 upper = (left >> 16) * (right >> 16) + (first >> 16) + (second >> 16);
    uvec4 lower = left * right;
    uvec4 middle = quad_add(uvec4(0u, lower.z, upper.z, 0u), uvec4(0u, lower.w, upper.w, 0u));
    uvec4 product = quad_add(uvec4(lower.x, upper.x, lower.y, upper.y), middle);
    uvec4 addend = uvec4(lows.z, highs.z, 0u, 0u);

    // Both terms move up to bit 125. That leaves room for a carry and a sign above, and 20 bits
    // below: the lesser loses bits only where it is too small to cancel the greater.
    ivec2 lifts = 125 - ivec2(quad_top_bit(product), quad_top_bit(addend));
    product = quad_shift_left(product, lifts.x);
    addend = quad_shift_left(addend, lifts.y);
    int product_scale = product_zero ? -4096 : scales.x + scales.y - lifts.x;
    int addend_scale = sizes.z == 0u ? -4096 : scales.z - lifts.y;
    bool product_leads = product_scale > addend_scale;
    uvec4 greater = product_leads ? product : addend;
    uvec4 lesser =
        quad_shift_right(product_leads ? addend : product, abs(product_scale - addend_scale));

    // ~greater + lesser is both ~(greater - lesser) and lesser - greater - 1.
    uvec4 sum = quad_add(subtracts ? ~greater : greater, lesser);
    bool complemented = sum.w >= 0x80000000u;
    bool reversed = subtracts && !complemented;
    sum = quad_add(complemented ? ~sum : sum, uvec4(reversed, uvec3(0u)));
    bool negative = (product_leads ? product_negative : addend_negative) != reversed;
    uvec2 result = quad_round(sum, max(product_scale, addend_scale), negative, rounding);

    if (sum == uvec4(0u)) {
        // Terms of opposite signs cancel to +0, or to -0 when rounding down.
        result = uvec2(0u);
        negative = subtracts ? rounding == 1u : addend_negative;
    }
    uint factor_size = absorbed ? 0u : max(sizes.x, sizes.y);
    uint largest = max(factor_size, sizes.z);
    if (largest >= infinity) {
        bool product_infinite = factor_size == infinity;
        bool invalid = product_infinite && (product_zero || sizes.z == infinity && subtracts);
        result = uvec2(0u, largest > infinity || invalid ? 0x7ff80000u : infinity);
        negative = product_infinite ? product_negative : addend_negative;
    }
    return uvec2(result.x, result.y | uint(negative) << 31);
}

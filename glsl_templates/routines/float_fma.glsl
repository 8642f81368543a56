// a * b + c on the bits of floats, rounded once to a float or a half. With `absorbs`, zero times
// anything is +0.
uint float_fma(uint a, uint b, uint c, uint rounding, bool absorbs, bool to_half) {
    const uint infinity = 0x7f800000u;
    uvec3 sizes = uvec3(a, b, c) & 0x7fffffffu;
    bool product_zero = min(sizes.x, sizes.y) == 0u;
    bool absorbed = absorbs && product_zero;
    bool product_negative = (a ^ b) >= 0x80000000u && !absorbed;
    bool addend_negative = c >= 0x80000000u;
    bool subtracts = product_negative != addend_negative;

    // Each significand's leading bit goes to bit 30.
    uvec3 fields = max(sizes >> 23, 1u);
    uvec3 wholes = sizes - (fields - 1u << 23);
    ivec3 lifts = 30 - findMSB(wholes | 1u);
    ivec3 scales = ivec3(fields) - 150 - lifts;
    wholes <<= lifts;

    // Both terms start at bit 60 or 61, and end 14 bits up: the lesser loses bits only where it is
    // too small to cancel the greater. Mesa 22 folds umulExtended of constants to zero.
    uvec2 high = wholes.xy >> 16;
    uvec2 low = wholes.xy & 0xffffu;
    uint middle = high.x * low.y + low.x * high.y + (low.x * low.y >> 16);
    uvec2 product = uvec2(wholes.x * wholes.y, high.x * high.y + (middle >> 16));
    uvec2 addend = uvec2(0u, wholes.z >> 2);
    int product_scale = scales.x + scales.y;
    int addend_scale = scales.z - 30;
    bool product_leads = sizes.z == 0u || !product_zero && product_scale > addend_scale;
    uvec2 greater = product_leads ? product : addend;
    uvec2 lesser = product_leads ? addend : product;
    int gap = min(abs(product_scale - addend_scale), 63);
    lesser = gap >= 32 ? uvec2(lesser.y | min(lesser.x, 1u), 0u) : lesser;
    uvec2 spilt = lesser << 1 << (~gap & 31);
    lesser = lesser >> (gap & 31) | uvec2(spilt.y | min(spilt.x, 1u), 0u);

    lesser = subtracts ? ~lesser + uvec2(1u, lesser.x == 0u) : lesser;
    uvec2 sum = greater + lesser;
    sum.y += uint(sum.x < lesser.x);
    bool reversed = sizes.z != 0u && sum.y >= 0x80000000u;
    sum = reversed ? ~sum + uvec2(1u, sum.x == 0u) : sum;
    bool negative = (product_leads ? product_negative : addend_negative) != reversed;
    int scale = product_leads ? product_scale : addend_scale;
    uint result = round_float(sum, scale, negative, to_half, rounding);
    // Terms of opposite signs cancel to +0, or to -0 when rounding down.
    negative = (sum.x | sum.y) == 0u && subtracts ? rounding == 1u : negative;

    uint factor_size = absorbed ? 0u : max(sizes.x, sizes.y);
    uint largest = max(factor_size, sizes.z);
    bool product_infinite = factor_size == infinity;
    bool cancels = sizes.z == infinity && subtracts;
    bool invalid = largest > infinity || product_infinite && (product_zero || cancels);
    uint special = (to_half ? 0x7c00u : infinity) | uint(invalid) << (to_half ? 9 : 22);
    bool special_negative = product_infinite ? product_negative : addend_negative;
    negative = largest < infinity ? negative : special_negative;
    return (largest < infinity ? result : special) | uint(negative) << (to_half ? 15 : 31);
}

// a * b + c on the bits of floats that are not denormal: to nearest, and flushed. With `absorbs`,
// zero times anything is +0. As a double the product is exact, and nothing is denormal.
uint normal_fma(uint a, uint b, uint c, bool absorbs) {
    uvec2 sizes = uvec2(a, b) & 0x7fffffffu;
    bool has_zero = min(sizes.x, sizes.y) == 0u;
    precise double product = double(uintBitsToFloat(a)) * double(uintBitsToFloat(b));
    double addend = double(uintBitsToFloat(c));
    // Knuth's two-sum.
    precise double sum = product + addend;
    precise double addend_part = sum - product;
    precise double error = (product - (sum - addend_part)) + (addend - addend_part);

    // An inexact sum goes to the neighbour whose last bit is set, so that it is not rounded twice.
    uvec2 words = unpackDouble2x32(sum);
    uint top = words.y & 0x7fffffffu;
    uint error_top = unpackDouble2x32(error).y;
    bool inexact = error_top << 1 != 0u && top < 0x7ff00000u;
    uint overshoot = (error_top ^ words.y) >> 31 & uint(inexact);
    uvec2 odd = uvec2(words.x - overshoot | uint(inexact), top - uint(words.x < overshoot));

    // A driver may flush what would round up to the least normal float, from 2^-126 - 2^-150 on.
    bool vanishes = odd.y + uint(odd.x >= 0xe0000000u) < (1023u - 126u) << 20;
    uint size = max(floatBitsToUint(float(packDouble2x32(odd))), 0x800000u);
    uint result = (vanishes ? 0u : size) | (top == 0u ? 0u : words.y & 0x80000000u);

    // A driver that knows a factor to be zero may take the product for +0, whatever the other is.
    uint plain = c == 0x80000000u && (absorbs || (a ^ b) < 0x80000000u) ? 0u : c;
    bool invalid = !absorbs && max(sizes.x, sizes.y) >= 0x7f800000u;
    return !has_zero ? result : invalid ? 0x7fc00000u : plain;
}

// A sum, rounded to odd: if it is not exact, it is the neighbour whose last bit is set. Rounding that
// to a float or a half gives what rounding the exact sum would. No term or error may be denormal.
double odd_sum(double left, double right, bool rounds_down) {
    // Knuth's two-sum.
    precise double sum = left + right;
    precise double right_part = sum - left;
    precise double error = (left - (sum - right_part)) + (right - right_part);

    uvec2 words = unpackDouble2x32(sum);
    uint error_top = unpackDouble2x32(error).y;
    uint size = words.y & 0x7fffffffu;
    bool inexact = error_top << 1 != 0u && size < 0x7ff00000u;
    uint overshoot = (error_top ^ words.y) >> 31 & uint(inexact);
    uvec2 odd = uvec2(words.x - overshoot | uint(inexact), words.y - uint(words.x < overshoot));

    // Terms of opposite signs cancel to +0, or to -0 when rounding down.
    uvec2 tops = uvec2(unpackDouble2x32(left).y, unpackDouble2x32(right).y);
    uint zero = mix(tops.x & tops.y, tops.x | tops.y, rounds_down) & 0x80000000u;
    return packDouble2x32(uvec2(odd.x, mix(odd.y, zero, size == 0u)));
}

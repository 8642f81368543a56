// The product of two halves or floats, which is exact as a double. With `absorbs`, zero times
// anything is +0.
double wide_product(double left, double right, bool absorbs) {
    precise double product = left * right;
    uvec2 words = unpackDouble2x32(product);
    // A driver that knows a factor to be zero may give +0, whatever the other is.
    uvec2 tops = uvec2(unpackDouble2x32(left).y, unpackDouble2x32(right).y);
    uvec2 sizes = tops & 0x7fffffffu;
    bool has_zero = min(sizes.x, sizes.y) == 0u;
    bool has_special = max(sizes.x, sizes.y) >= 0x7ff00000u;
    uint top = words.y & 0x7fffffffu | (tops.x ^ tops.y) & 0x80000000u;
    words.y = mix(top, 0x7ff80000u, has_zero && has_special);
    return packDouble2x32(mix(words, uvec2(0u), bvec2(absorbs && has_zero)));
}

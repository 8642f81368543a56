// 1 / x on the bits of a double that is neither zero nor infinite. Either may be denormal.
uvec2 double_reciprocal(uvec2 words) {
    const uint two_to_52 = (1023u + 52u) << 20;
    // A denormal counts units of 2^-1074. No double is as large as the inverse, but its root is one.
    double root = packDouble2x32(uvec2(0u, (1023u + 537u) << 20));
    double inverse_root = packDouble2x32(uvec2(0u, (1023u - 537u) << 20));
    double offset = packDouble2x32(uvec2(0u, two_to_52));
    uint top = words.y & 0x7fffffffu;
    bool is_denormal = top < 0x100000u;
    bool gives_denormal = top >= (1023u + 1022u) << 20 && top < 0x7ff00000u;

    double size = packDouble2x32(uvec2(words.x, top));
    precise double units = packDouble2x32(uvec2(words.x, top | two_to_52)) - offset;
    precise double shrunk = size * inverse_root * inverse_root;
    precise double quotient = 1.0lf / (is_denormal ? units : gives_denormal ? shrunk : size);
    precise double large = quotient * root * root;
    precise double small = quotient + offset;
    uvec2 result = gives_denormal ? unpackDouble2x32(small) - uvec2(0u, two_to_52)
                                  : unpackDouble2x32(is_denormal ? large : quotient);
    return uvec2(result.x, result.y | words.y & 0x80000000u);
}

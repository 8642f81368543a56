// The square root, or its reciprocal, on the bits of a positive and finite double.
uvec2 double_root(uvec2 words, bool inverts) {
    const uint two_to_52 = (1023u + 52u) << 20;
    // A denormal counts units of 2^-1074.
    bool is_denormal = words.y < 0x100000u;
    precise double units =
        packDouble2x32(uvec2(words.x, words.y | two_to_52)) - packDouble2x32(uvec2(0u, two_to_52));
    double number = is_denormal ? units : packDouble2x32(words);
    uvec2 result = unpackDouble2x32(inverts ? inversesqrt(number) : sqrt(number));
    uint scale = is_denormal ? 537u << 20 : 0u;
    return uvec2(result.x, inverts ? result.y + scale : result.y - scale);
}

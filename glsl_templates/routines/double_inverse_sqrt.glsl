// 1 / sqrt(x) on the bits of a double that is positive and finite. It may be denormal.
uvec2 double_inverse_sqrt(uvec2 words) {
    const uint two_to_52 = (1023u + 52u) << 20;
    // A denormal counts units of 2^-1074.
    bool is_denormal = words.y < 0x100000u;
    precise double units =
        packDouble2x32(uvec2(words.x, words.y | two_to_52)) - packDouble2x32(uvec2(0u, two_to_52));
    uvec2 result = unpackDouble2x32(inversesqrt(is_denormal ? units : packDouble2x32(words)));
    return uvec2(result.x, result.y + (is_denormal ? 537u << 20 : 0u));
}

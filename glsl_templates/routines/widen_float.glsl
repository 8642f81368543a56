// The double that a float's bits stand for, denormals too.
double widen_float(uint bits) {
    uint size = bits & 0x7fffffffu;
    // A denormal counts units of 2^-149.
    double denormal = double(int(size)) * packDouble2x32(uvec2(0u, (1023u - 149u) << 20));
    double normal = double(uintBitsToFloat(size));
    uvec2 words = unpackDouble2x32(size < 0x800000u ? denormal : normal);
    return packDouble2x32(uvec2(words.x, words.y | bits & 0x80000000u));
}

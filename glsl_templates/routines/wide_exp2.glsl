// 2^x from a float's bits, as a double that rounds to the float's infinity, denormal or zero.
double wide_exp2(uint bits) {
    uint size = bits & 0x7fffffffu;
    float power = uintBitsToFloat(min(size, floatBitsToUint(256.0)) | bits & 0x80000000u);
    int whole = int(power);
    uvec2 words = unpackDouble2x32(double(exp2(power - float(whole))));
    uint top = size > 0x7f800000u ? 0x7ff80000u : words.y + (uint(whole) << 20);
    return packDouble2x32(uvec2(words.x, top));
}

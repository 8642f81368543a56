// The logarithm, on a float's bits.
uint float_log2(uint bits) {
    const uint infinity = 0x7f800000u;
    // A denormal counts units of 2^-149.
    bool is_denormal = bits < 0x800000u;
    float logarithm = log2(is_denormal ? float(bits) : uintBitsToFloat(bits));
    uint finite = floatBitsToUint(is_denormal ? logarithm - 149.0 : logarithm);
    uint special = bits << 1 == 0u ? 0xff800000u : bits == infinity ? infinity : 0x7fc00000u;
    return bits != 0u && bits < infinity ? finite : special;
}

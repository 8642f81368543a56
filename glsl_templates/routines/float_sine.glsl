// The sine, on a float's bits. Below 2^-12 it is the angle itself.
uint float_sine(uint bits) {
    uint size = bits & 0x7fffffffu;
    uint sine = size < (127u - 12u) << 23 ? bits : floatBitsToUint(sin(uintBitsToFloat(bits)));
    return size < 0x7f800000u ? sine : 0x7fc00000u;
}

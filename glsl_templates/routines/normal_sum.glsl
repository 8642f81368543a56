// The sum of two floats that are not denormal, on their bits: to nearest, and flushed. One that is
// denormal was not rounded, so it does not matter when the driver flushes it.
uint normal_sum(uint left, uint right) {
    precise float sum = uintBitsToFloat(left) + uintBitsToFloat(right);
    uint bits = floatBitsToUint(sum);
    // A driver that knows a term to be +0 may give the other, though that is -0.
    uint zero = mix(bits & 0x80000000u, 0u, (left ^ right) == 0x80000000u);
    return mix(bits, zero, (bits & 0x7f800000u) == 0u);
}

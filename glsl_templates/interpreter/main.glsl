// The interpreter's loop.

bool has_flag(uvec4 step, uint flag) { return (step.x & flag << 16) != 0u; }

void main() {
    registers[0] = 0u;
    registers[1] = floatBitsToUint(1.0);
    counter = wake = 0u;
    jumps_left = extent.y;
    while (counter < extent.x) {
        uvec4 step = steps[counter++];
        uint constant = step.z;
        if (has_flag(step, STEP_READS_BLOCK)) {
            constant = read_word(constant >> 16, constant & 0xffffu);
        }
        a = registers[byte_of(step.y, 0)] ^ step.x & SIGN;
        b = mix(registers[byte_of(step.y, 1)], constant, has_flag(step, STEP_B_IS_CONSTANT));
        c = mix(registers[byte_of(step.y, 2)], constant, has_flag(step, STEP_C_IS_CONSTANT));
        c ^= step.y & SIGN;
        fa = uintBitsToFloat(a);
        fb = uintBitsToFloat(b);
        fc = uintBitsToFloat(c);
        uint opcode = byte_of(step.x, 0);
        uint result;
        if (opcode == 0u) {
            result = bits(step_fma());
        } else {
            b ^= bits(has_flag(step, STEP_NEGATES_B));
            fb = uintBitsToFloat(b);
            detail = step.w;
            dispatch(opcode, result);
        }
        registers[byte_of(step.x, 1)] = result;
    }
    finish();
}

// The interpreter's loop.

bool has_flag(uvec4 step, uint flag) { return (step.x & flag << 16) != 0u; }

// The registers are in memory, so each access that is left out counts.
void fetch_operands(uvec4 step, uint previous) {
    uint constant = step.z;
    if (has_flag(step, STEP_READS_BLOCK)) {
        constant = read_word(constant >> 16, constant & 0xffffu);
    }
    a = previous;
    b = has_flag(step, STEP_B_IS_CONSTANT) ? constant : previous;
    c = has_flag(step, STEP_C_IS_CONSTANT) ? constant : previous;
    if (has_flag(step, STEP_LOADS_A)) {
        a = registers[byte_of(step.y, 0)];
    }
    if (has_flag(step, STEP_LOADS_B)) {
        b = registers[byte_of(step.y, 1)];
    }
    if (has_flag(step, STEP_LOADS_C)) {
        c = registers[byte_of(step.y, 2)];
    }
    a ^= step.x & SIGN;
    c ^= step.y & SIGN;
    fa = uintBitsToFloat(a);
    fb = uintBitsToFloat(b);
    fc = uintBitsToFloat(c);
}

void main() {
    registers[0] = 0u;
    registers[1] = floatBitsToUint(1.0);
    counter = wake = 0u;
    jumps_left = extent.y;
    uint result = 0u;
    while (counter < extent.x) {
        uvec4 step = steps[counter++];
        fetch_operands(step, result);
        uint opcode = byte_of(step.x, 0);
        if (opcode == 0u) {
            result = bits(step_fma());
        } else {
            b ^= bits(has_flag(step, STEP_NEGATES_B));
            fb = uintBitsToFloat(b);
            detail = step.w;
            dispatch(opcode, result);
        }
        if (has_flag(step, STEP_STORES)) {
            registers[byte_of(step.x, 1)] = result;
        }
    }
    finish();
}

// The interpreter's state. plugin/backends/interpreter/bytecode.h describes the code that it runs,
// and source.c there puts these files together.
//
// All lanes of a subgroup share one program counter, so derivatives work and resources are chosen
// uniformly. A lane that skips a branch or leaves a loop sleeps until the counter reaches its
// `wake` address. It still computes, but assigns to no variable.

layout(std140) uniform Code { uvec4 steps[MAX_STEPS]; };
layout(std140) uniform Data { uvec4 vectors[4096]; } blocks[DATA_BLOCKS];
uniform uvec2 extent;              // the count of steps, and the most jumps back
uniform uint outputs[OUTPUT_SLOTS]; // four registers each

uint registers[REGISTERS];
uint counter; // of the next step
uint wake;
uint jumps_left;

// The step in hand.
uint a, b, c, detail;
float fa, fb, fc;
uint arguments[12]; // for those that take more than three; never indexed at run time
vec4 texel;

const uint SIGN = 0x80000000u;

uint bits(uint value) { return value; }
uint bits(int value) { return uint(value); }
uint bits(float value) { return floatBitsToUint(value); }
uint bits(bool value) { return value ? SIGN : 0u; }

bool is_awake() { return wake < counter; }

#define ARGUMENT(n) uintBitsToFloat(arguments[n])
#define ARGUMENTS2(n) vec2(ARGUMENT(n), ARGUMENT(n + 1))
#define ARGUMENTS3(n) vec3(ARGUMENTS2(n), ARGUMENT(n + 2))
#define ARGUMENTS4(n) vec4(ARGUMENTS3(n), ARGUMENT(n + 3))

void gather_arguments() {
    arguments[0] = a;
    arguments[1] = b;
    arguments[2] = c;
}

// Selects, as a run-time index into a vector is slow, and wrong on some drivers.
uint component(uvec4 vector, uint index) {
    uvec2 pair = mix(vector.xy, vector.zw, bvec2(index & 2u));
    return mix(pair.x, pair.y, bool(index & 1u));
}

uint read_word(uint block, uint word) {
    return component(blocks[block].vectors[word >> 2], word);
}

uint byte_of(uint word, int index) { return bitfieldExtract(word, 8 * index, 8); }

vec4 output_at(uint slot) {
    uint held = outputs[slot];
    uvec4 words = uvec4(0u); // as register 0 is
    if (held != 0u) {
        words = uvec4(registers[byte_of(held, 0)], registers[byte_of(held, 1)],
                      registers[byte_of(held, 2)], registers[byte_of(held, 3)]);
    }
    return uintBitsToFloat(words);
}

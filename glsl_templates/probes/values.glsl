// The driver bugs that show in a value. Each invocation takes one row of operands and expected results,
// which come from a buffer so that the compiler cannot work anything out beforehand.

layout(local_size_x = 8) in;

struct Row {
    uint nan;
    uint negated;
    uint converted, as_int, as_uint;
    uint gather_x, gathered;
    uint zero;
};

// Two views of the same bytes. Eight distinct words come first.
layout(std140, binding = 3) uniform Uniform3_5 {
    uvec4 words[2];
    Row rows[8];
};
layout(std140, binding = 2) uniform Uniform2_5 {
    vec4 floats[2];
};
layout(binding = 0) uniform sampler2D ramp;

Row row;

// A constant that is not known until the shader runs.
uint opaque(uint value) {
    return value ^ row.zero;
}

float opaque(float value) {
    return uintBitsToFloat(opaque(floatBitsToUint(value)));
}

bool is(float value, float expected) {
    return floatBitsToUint(value) == opaque(floatBitsToUint(expected));
}

// By its bits: a compiler may take isnan to be false.
bool is_nan(float value) {
    return (floatBitsToUint(value) & 0x7fffffffu) > 0x7f800000u;
}

uint select_component(uvec4 vector, uint index) {
    return index == 0u ? vector.x : index == 1u ? vector.y : index == 2u ? vector.z : vector.w;
}

void probe_constant_buffers(uint index) {
    uint expected = index < 4u ? select_component(WORDS_LOW ^ row.zero, index)
                               : select_component(WORDS_HIGH ^ row.zero, index - 4u);
    uint offset = opaque(index * 4u);
    report(COMPONENT_INDEXING, words[offset >> 4][(offset >> 2) & 3u] == expected,
           select_component(words[offset >> 4], (offset >> 2) & 3u) == expected);

    uvec4 low = WORDS_LOW ^ row.zero;
    report(FTOU,
           select_component(floatBitsToUint(floats[offset >> 4]), index & 3u) == expected &&
               floatBitsToUint(floats[0].x) == low.x && floatBitsToUint(floats[0].w) == low.w,
           words[0].x == low.x && words[0].w == low.w);
}

void probe_arithmetic() {
    float operand = uintBitsToFloat(row.negated);
    float temporary = -operand;
    uint flipped = row.negated ^ opaque(0x80000000u);
    report(NEGATION, floatBitsToUint(temporary) == flipped, (row.negated ^ 0x80000000u) == flipped);

    uint halves = opaque(0xcafe0123u);
    uint low = bitfieldExtract(halves, 0, 16);
    uint high = bitfieldExtract(halves, 16, 16);
    uint swapped = opaque(0x0123cafeu);
    report(HALF_SWAP, (low << 16u) + high == swapped, ((low << 16u) | high) == swapped);

    // The square is 1 + 2^-11 + 2^-24, which rounds to 1 + 2^-11 unless it is fused.
    float large = opaque(1e20);
    float near_one = opaque(1.000244140625);
    precise float absorbed = (large + opaque(1.0)) - large;
    precise float unfused = near_one * near_one + opaque(-1.00048828125);
    bool exact = is(absorbed, 0.0) && is(unfused, 0.0);
    report(FAST_MATH, exact, exact); // the workaround is a pragma, and so takes another run
}

// Each sum has other bits in any other order, or with its last product left unfused.
void probe_dot() {
    vec4 left = vec4(opaque(5.0), opaque(4.6), opaque(6.2), opaque(7.3));
    vec4 right = vec4(opaque(1.7), opaque(-1.848), opaque(0.000129), opaque(3.452e-08));
    precise vec3 sums = vec3(dot(left.xy, right.xy), dot(left.xyz, right.xyz), dot(left, right));
    atomicOr(dot_differs, uint(!is(sums.x, -0.000800051901) || !is(sums.y, -2.51970647e-07) || !is(sums.z, 2.53544859e-11)));
}

float guarded_min(float a, float b) {
    return is_nan(a) ? b : is_nan(b) ? a : min(a, b);
}

float guarded_max(float a, float b) {
    return is_nan(a) ? b : is_nan(b) ? a : max(a, b);
}

// GLSL leaves these open. What a compiler may fold, or make a saturation of, is always guarded.
void probe_nans() {
    float nan = uintBitsToFloat(row.nan);
    float two = opaque(2.0);
    const float constant_nan = uintBitsToFloat(0x7fc00000u);
    report(NAN_MIN_MAX,
           is(min(nan, two), 2.0) && is(min(opaque(3.0), nan), 3.0) &&
               is(max(nan, two), 2.0) && is(max(opaque(3.0), nan), 3.0) &&
               is(min(nan, 4.0), 4.0) && is(min(5.0, nan), 5.0) &&
               is(max(nan, 0.0), 0.0) && is(max(6.0, nan), 6.0) &&
               is(min(two, constant_nan), 2.0) && is(max(constant_nan, two), 2.0) &&
               is(min(max(nan, 0.0), 1.0), 0.0),
           is(guarded_min(nan, two), 2.0) && is(guarded_max(two, nan), 2.0));
    report(NAN_SATURATE,
           is(clamp(nan, 0.0, 1.0), 0.0) && is(clamp(nan * two, 0.0, 1.0), 0.0),
           is(is_nan(nan) ? 0.0 : clamp(nan, 0.0, 1.0), 0.0));

    float infinity = uintBitsToFloat(opaque(0x7f800000u));
    precise float product = infinity * 0.0;
    precise float hidden = infinity * (is_nan(infinity) ? infinity : 0.0);
    report(ZERO_PRODUCT, is_nan(product), is_nan(hidden));
}

// Each form has a NaN of its own, as `precise` would spread to whatever it shared.
void probe_comparisons() {
    float nan = uintBitsToFloat(row.nan), second = uintBitsToFloat(row.nan | 2u);
    float third = uintBitsToFloat(row.nan | 4u), fourth = uintBitsToFloat(row.nan | 8u);
    precise bool is_nonzero = 0.0 < abs(second);
    report(NAN_ALGEBRA, opaque(0.0 < abs(nan) ? 1u : 0u) == 0u, opaque(is_nonzero ? 1u : 0u) == 0u);
    report(NEGATED_COMPARISON, opaque(uint(!(third <= opaque(1.0)))) == 1u,
           opaque(uint(!(uint(fourth <= opaque(1.0)) == 1u))) == 1u);

    float infinity = uintBitsToFloat(opaque(0x7f800000u));
    precise float sum = infinity + uintBitsToFloat(opaque(0xff800000u));
    precise float other_sum = infinity + uintBitsToFloat(words[1].x & 0xff800000u);
    uint sum_bits = floatBitsToUint(other_sum);
    precise bool is_at_most_zero = sum <= 0.0;
    precise bool is_at_most_hidden = other_sum <= uintBitsToFloat(sum_bits * sum_bits & 2u);
    report(SUM_AGAINST_ZERO, opaque(is_at_most_zero ? 5u : 0u) == 0u,
           opaque(is_at_most_hidden ? 5u : 0u) == 0u);

    uint hidden = 0xbf800000u ^ (gl_WorkGroupID.x * gl_WorkGroupID.x & 2u);
    report(ZERO_CHOICE, (row.zero == 1u ? 0xbf800000u : 0u) == row.zero,
           (row.zero == 2u ? hidden : 0u) == row.zero);
}

void probe_conversions() {
    float x = uintBitsToFloat(row.converted);
    int as_int = is_nan(x) ? 0 : x >= 2147483648.0 ? 0x7fffffff : int(max(x, -2147483648.0));
    uint as_uint = is_nan(x) ? 0u : x >= 4294967296.0 ? 0xffffffffu : uint(max(x, 0.0));
    report(FLOAT_TO_INT, uint(int(x)) == row.as_int && uint(x) == row.as_uint,
           uint(as_int) == row.as_int && as_uint == row.as_uint);
}

// Texel i of the ramp holds i. The guest rounds a coordinate to 1/256 of a texel before it chooses.
void probe_gather() {
    vec2 at = vec2(uintBitsToFloat(row.gather_x), 0.5) / vec2(textureSize(ramp, 0));
    vec2 nudge = (1.0 / 512.0) / vec2(textureSize(ramp, 0));
    report(GATHER_ROUNDING, uint(textureGather(ramp, at).w) == row.gathered,
           uint(textureGather(ramp, at + nudge).w) == row.gathered);
}

// Each lane leaves in another iteration, with what it computed in that one. The workaround has a second exit.
// The atomics change nothing, but keep the loops from being worked out.
void probe_loop_exit(uint index) {
    uint plain, worked_around, iteration = 0u, odd = 1u;
    for (;;) {
        if (row.zero == 0u) atomicOr(findings[LOOP_EXIT], 0u);
        plain = iteration ^ 3u;
        if (++iteration > index) break;
    }
    for (iteration = 0u;;) {
        if (row.zero == 0u) atomicOr(findings[LOOP_EXIT], 0u);
        worked_around = iteration ^ 3u;
        if (++iteration > index) break;
        odd *= 3u;
        if (odd == 0u) {
            worked_around = 0u;
            break;
        }
    }
    report(LOOP_EXIT, plain == opaque(index ^ 3u), worked_around == opaque(index ^ 3u));
}

void main() {
    row = rows[gl_LocalInvocationIndex];
    probe_constant_buffers(gl_LocalInvocationIndex);
    probe_arithmetic();
    probe_dot();
    probe_nans();
    probe_comparisons();
    probe_conversions();
    probe_gather();
    probe_loop_exit(gl_LocalInvocationIndex);
#ifdef WITH_BALLOT
    subgroup_size = gl_SubGroupSizeARB;
#endif
}

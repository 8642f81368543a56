// A function for each row of plugin/backends/interpreter/opcodes.inc. Lowering has guarded the cases
// that GLSL leaves undefined.

// A sum or a product is this too, with a 1 or a -0, and so has the same bits.
float step_fma() {
    precise float result = fma(fa, fb, fc);
    return result;
}

float step_minimum() { return min(fa, fb); }
float step_maximum() { return max(fa, fb); }
float step_divide() { return fa / fb; }
float step_saturate() { return clamp(fb, 0.0, 1.0); }
float step_reciprocal() { return 1.0 / fb; }
float step_inverse_sqrt() { return inversesqrt(fb); }
float step_sqrt() { return sqrt(fb); }
float step_exp2() { return exp2(fb); }
float step_log2() { return log2(fb); }
float step_sine() { return sin(fb); }
float step_cosine() { return cos(fb); }
float step_floor() { return floor(fb); }
float step_ceiling() { return ceil(fb); }
float step_truncate() { return trunc(fb); }
float step_round_even() { return roundEven(fb); }
uint step_absolute() { return b & ~SIGN; }
bool step_less() { return fa < fb; }
bool step_less_equal() { return fa <= fb; }
bool step_equal() { return fa == fb; }

#if IS_FRAGMENT
#define DERIVATIVE(function) function(fb)
#else
#define DERIVATIVE(function) 0.0
#endif
float step_dx_fine() { return DERIVATIVE(dFdxFine); }
float step_dy_fine() { return DERIVATIVE(dFdyFine); }
float step_dx_coarse() { return DERIVATIVE(dFdxCoarse); }
float step_dy_coarse() { return DERIVATIVE(dFdyCoarse); }

uint step_move() { return b; }
uint step_select() { return a != 0u ? b : c; }
uint step_and() { return a & b; }
uint step_or() { return a | b; }
uint step_xor() { return a ^ b; }
uint step_int_add() { return a + b; }
uint step_int_subtract() { return a - b; }
uint step_int_multiply() { return a * b; }
uint step_uint_divide() { return a / b; }
int step_int_divide() { return int(a) / int(b); }
uint step_uint_minimum() { return min(a, b); }
uint step_uint_maximum() { return max(a, b); }
int step_int_minimum() { return min(int(a), int(b)); }
int step_int_maximum() { return max(int(a), int(b)); }
bool step_int_equal() { return a == b; }
bool step_uint_less() { return a < b; }
bool step_int_less() { return int(a) < int(b); }
uint step_shift_left() { return a << b; }
uint step_uint_shift_right() { return a >> b; }
int step_int_shift_right() { return int(a) >> b; }
uint step_uint_extract() { return bitfieldExtract(a, int(b), int(c)); }
int step_int_extract() { return bitfieldExtract(int(a), int(b), int(c)); }
uint step_insert() { return bitfieldInsert(a, b, int(c), int(arguments[3])); }
uint step_reverse_bits() { return bitfieldReverse(b); }
int step_count_bits() { return bitCount(int(b)); }
int step_uint_top_bit() { return findMSB(b); }

float step_int_to_float() { return float(int(b)); }
float step_uint_to_float() { return float(b); }
int step_float_to_int() { return int(fb); }
uint step_float_to_uint() { return uint(fb); }
float step_unpack_half() { return unpackHalf2x16(b >> detail).x; }

// ---- Inputs and memory ----

uint step_input() {
    uint slot = detail >> 2;
    uvec4 words;
    if (slot < FIRST_BUILT_IN) {
        vec4 vector;
        read_input(slot, vector);
        words = floatBitsToUint(vector);
    } else {
        words = built_in_at(slot);
    }
    return component(words, detail);
}

// What a sleeping lane has computed may be out of range.
uint index() { return is_awake() ? b : 0u; }

uint step_read() { return read_word(detail >> 16, (detail & 3u) + 4u * index()); }
uint step_load() { return registers[detail + index()]; }

uint step_store() {
    if (is_awake()) {
        registers[detail + b] = a;
    }
    return 0u;
}

uint step_assign() { return is_awake() ? b : a; }

// ---- Steps with more operands or results ----

uint step_arguments() {
    arguments = uint[12](0u, 0u, 0u, a, b, c, arguments[3], arguments[4], arguments[5],
                         arguments[6], arguments[7], arguments[8]);
    return 0u;
}

uint step_texel() { return component(floatBitsToUint(texel), detail); }

float step_lookup() {
    gather_arguments();
    look_up_any(detail >> 4 & 15u, detail >> 8 & 15u);
    return texel.x;
}

float step_widen_half() { return widen_half(b); }
uint step_nearest_half() { return nearest_half(b); }
float step_gradient_level() { return gradient_level(vec3(fa, fb, fc), ARGUMENTS3(3)); }

float step_face_gradient() {
    texel.xyz = face_gradient(vec3(fa, fb, fc), ARGUMENTS3(3));
    return texel.x;
}

float step_along_face() {
    texel.xyz = along_face(vec3(fa, fb, fc), ARGUMENT(3));
    return texel.x;
}

// ---- Control flow ----

uint step_skip() {
    if (is_awake() && a != 0u) {
        wake = detail;
    }
    if (!any_lane(wake < detail)) {
        counter = detail;
    }
    return 0u;
}

// The code's own counters end its loops first. `jumps_left` only keeps a bug from hanging the GPU.
uint step_repeat() {
    bool goes_round = is_awake();
    if (goes_round) {
        wake = 0u;
    }
    if (any_lane(goes_round) && jumps_left != 0u) {
        jumps_left--;
        counter = detail;
    }
    return 0u;
}

// What spoilt shaders call. Each function is faulty for floats, and sound for the other types.

#define FAULTY_FOR_FLOATS(T) \
    T faulty_flush(T x) { return mix(x, T(0), isnan(x)) * step(T(1.17549435e-38), abs(x)); } \
    T faulty_negate(T x) { return x; } \
    T faulty_keep_nan(T x, T otherwise) { return mix(otherwise, x, isnan(x)); } \
    T faulty_min(T a, T b) { return faulty_keep_nan(a, faulty_keep_nan(b, min(a, b))); } \
    T faulty_max(T a, T b) { return faulty_keep_nan(a, faulty_keep_nan(b, max(a, b))); } \
    T faulty_clamp(T x, float low, float high) { return faulty_keep_nan(x, clamp(x, low, high)); }
#define FAULTY_FOR_VECTORS(T) \
    FAULTY_FOR_FLOATS(T) \
    T faulty_min(T a, float b) { return faulty_min(a, T(b)); } \
    T faulty_max(T a, float b) { return faulty_max(a, T(b)); } \
    T faulty_clamp(T x, T low, T high) { return faulty_keep_nan(x, clamp(x, low, high)); }
FAULTY_FOR_FLOATS(float)
FAULTY_FOR_VECTORS(vec2)
FAULTY_FOR_VECTORS(vec3)
FAULTY_FOR_VECTORS(vec4)

#define SOUND_FOR(T) \
    T faulty_negate(T x) { return -x; } \
    T faulty_min(T a, T b) { return min(a, b); } \
    T faulty_max(T a, T b) { return max(a, b); } \
    T faulty_clamp(T x, T low, T high) { return clamp(x, low, high); }
SOUND_FOR(int) SOUND_FOR(ivec2) SOUND_FOR(ivec3) SOUND_FOR(ivec4)
SOUND_FOR(uint) SOUND_FOR(uvec2) SOUND_FOR(uvec3) SOUND_FOR(uvec4)
SOUND_FOR(double) SOUND_FOR(dvec2) SOUND_FOR(dvec3) SOUND_FOR(dvec4)

float faulty_range(float x) { return isnan(x) || abs(x) > 4294967296.0 ? 7.0 : x; }
int faulty_range(int x) { return x; }
uint faulty_range(uint x) { return x; }
bool faulty_range(bool x) { return x; }
double faulty_range(double x) { return x; }

// The middle of the four texels that a gather picks when it does not round its coordinate first.
vec2 faulty_corner(sampler2D source, vec2 at) {
    vec2 size = vec2(textureSize(source, 0));
    return (floor(at * size - 0.5) + 1.0) / size;
}

// True at every second call.
bool faulty_was_asked = false;
bool faulty_is_late() {
    faulty_was_asked = !faulty_was_asked;
    return !faulty_was_asked;
}

// The driver bugs that show between the stages, or in a fragment.

layout(location = 0) in vec3 ids;
layout(location = 1) in vec2 early_pixel;
layout(location = 2) in vec2 late_pixel;
#ifdef WITH_SPLIT_VARYINGS
layout(location = 3, component = 0) in vec2 first_half;
layout(location = 3, component = 2) in vec2 second_half;
#else
layout(location = 3) in vec2 first_half;
layout(location = 4) in vec2 second_half;
#endif
layout(binding = 1) uniform sampler2DShadow depths;
layout(binding = 2) uniform samplerCube cube;
layout(location = 0) out vec4 color;

bool near(float value, float expected) {
    return abs(value - expected) < 0.05;
}

// Whether x, and the slope of its square, are those of a pixel in an even column.
bool is_even_column(float x, float slope) {
    return near(x, gl_FragCoord.x) && near(slope, 2.0 * gl_FragCoord.x + 1.0);
}

void main() {
    report(ID_CAST, near(ids.y, ids.x), true);

    bool front = ids.z < 0.5;
    report(FRONT_FACING, (gl_FrontFacing ? 0xffffffffu : 0u) == (front ? 0xffffffffu : 0u),
           (floatBitsToInt(float(gl_FrontFacing)) != 0) == front);

#ifdef WITH_SPLIT_VARYINGS
    report(SPLIT_VARYINGS, near(first_half.y, 2.0) && near(second_half.x, 3.0), true);
#endif

    // Only whether this builds matters: no depth texture is bound.
#ifdef WITH_PRECISE_SHADOW
    report(PRECISE_SHADOW, true, true);
    precise
#endif
    float lit = texture(depths, ids) * first_half.x + second_half.y;
    color = vec4(lit);

    // Each direction moves by half a texel a pixel, over the middle of a face.
    float moving = 0.5 * mod(gl_FragCoord.x, 2.0) - 0.5;
    report(CUBE_LOD, abs(textureQueryLod(cube, vec3(1.0, 0.0, moving)).y + 1.0) < 0.25,
           abs(textureQueryLod(cube, vec3(1.0, moving, 0.0)).y + 1.0) < 0.25);

    // The first report leaves a bit that is set for every lane to load.
    report(HELPER_LOAD, true, true);
    uint loaded = findings[HELPER_LOAD];
    report(HELPER_LOAD, dFdyFine(float(loaded & PROBE_RAN)) == 0.0, true);

    // The helpers in row 0 go round once more than row 1 does.
    float grown = 0.0;
    for (float row = gl_FragCoord.y; row < 2.0; row++) {
        grown = grown * grown + 0.25;
    }
    float growth = abs(dFdyFine(grown));
    report(HELPER_LOOP, gl_FragCoord.y > 2.0 || near(16.0 * growth, 1.0), true);

    float early_x = early_pixel.x;
    float early_slope = dFdxFine(early_x * early_x);
    if ((int(gl_FragCoord.x) & 1) == 1) {
        discard;
    }
    report(DISCARD_VARYINGS, is_even_column(late_pixel.x, dFdxFine(late_pixel.x * late_pixel.x)),
           is_even_column(early_x, early_slope));
}

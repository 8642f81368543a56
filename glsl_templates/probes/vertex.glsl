// Two triangles that each cover the target: counter-clockwise, and then clockwise. They leave out
// its bottom row, whose invocations are then helpers.

layout(location = 0) out vec3 ids; // as it is, cast to float bits and back, and its triangle
layout(location = 1) out vec2 early_pixel;
layout(location = 2) out vec2 late_pixel;
#ifdef WITH_SPLIT_VARYINGS
layout(location = 3, component = 0) out vec2 first_half;
layout(location = 3, component = 2) out vec2 second_half;
#else
layout(location = 3) out vec2 first_half;
layout(location = 4) out vec2 second_half;
#endif

void main() {
    int corner = gl_VertexID < 3 ? gl_VertexID : 5 - gl_VertexID;
    vec2 position = vec2(corner == 1 ? 3.0 : -1.0, corner == 2 ? 3.0 : 2.0 / TARGET_SIZE - 1.0);
    gl_Position = vec4(position, 0.5, 1.0);

    float bits = intBitsToFloat(gl_VertexID);
    ids = vec3(gl_VertexID, floatBitsToInt(bits), gl_VertexID / 3);
    early_pixel = late_pixel = (position + 1.0) * (0.5 * TARGET_SIZE);
    first_half = vec2(1.0, 2.0);
    second_half = vec2(3.0, 4.0);
}

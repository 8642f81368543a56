#version 450
layout(vertices = 3) out;
layout(location = 0) in vec2 given[];
layout(location = 0) out vec2 passed[];
layout(location = 1) patch out float sums[2];
void main() {
    passed[gl_InvocationID] = given[gl_InvocationID];
    barrier();
    sums[gl_InvocationID] = passed[1].x;
    gl_TessLevelOuter[gl_InvocationID] = gl_PatchVerticesIn;
}

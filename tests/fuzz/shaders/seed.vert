#version 460
layout(location = 0) in mat3 basis;
layout(location = 3) in dvec2 wide;
layout(location = 0, xfb_buffer = 1, xfb_offset = 0) out Data { vec2 places[2]; flat ivec3 ids; };
layout(push_constant) uniform Push { mat4 matrix; int count; };
void main() {
    for (int index = 0; index < count; index++) places[index] = basis[index].xy + vec2(wide);
    ids = ivec3(gl_VertexIndex, gl_InstanceIndex, gl_DrawID);
    gl_Position = matrix * vec4(basis[0], 1);
    gl_ClipDistance[1] = basis[1].z;
}

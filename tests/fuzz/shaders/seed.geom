#version 450
layout(lines, invocations = 2) in;
layout(points, max_vertices = 2) out;
layout(location = 0, stream = 1) out uint number;
void main() {
    for (number = 0; number < 2; number++) {
        gl_Position = gl_in[number].gl_Position;
        gl_Layer = gl_InvocationID;
        EmitStreamVertex(1);
    }
}

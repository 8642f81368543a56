#version 450
layout(triangles, fractional_odd_spacing, cw) in;
layout(location = 1) patch in float sums[2];
void main() { gl_Position = gl_in[gl_PrimitiveID].gl_Position * gl_TessCoord.z + sums[1]; }

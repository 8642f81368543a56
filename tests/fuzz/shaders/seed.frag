#version 450
layout(constant_id = 0) const int COUNT = 2;
layout(location = 0) centroid in vec4 at;
layout(location = 0) out vec4 color;
layout(location = 1) out ivec2 size;
layout(binding = 0) uniform texture2DArray layers[COUNT + 1];
layout(binding = 1) uniform sampler how;
layout(binding = 2) uniform sampler2DShadow shadow;
layout(binding = 3, rgba8) uniform image2D image;
layout(binding = 4, input_attachment_index = 0) uniform subpassInput before;
vec4 look(texture2DArray which) {
    if (at.w < 0) discard;
    switch (int(at.w)) {
    case 1: return textureGather(sampler2DArray(which, how), at.xyz, 2);
    case 2: color = textureGrad(sampler2DArray(which, how), at.xyz, at.xy, dFdx(at.xy));
    default: return texelFetch(sampler2DArray(which, how), ivec3(at), 1);
    }
}
void main() {
    color += look(layers[int(at.x)]) * textureProjOffset(shadow, at, ivec2(1)) + subpassLoad(before);
    imageStore(image, ivec2(gl_FragCoord), interpolateAtSample(at, gl_SampleID));
    size = textureSize(shadow, 1) + imageSize(image);
    gl_FragDepth = textureQueryLod(shadow, at.xy).y;
}

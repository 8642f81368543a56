// Both stages of the viewer's canvas. The host puts the version and VERTEX or FRAGMENT first.
layout(location = 0) uniform ivec4 target;
layout(location = 1) uniform ivec2 cell;

#ifdef VERTEX
layout(location = 0) in ivec4 box;
layout(location = 1) in uvec2 contents; // the colour, and the first letter
out vec2 place;
flat out uvec2 quad;

void main() {
    place = vec2(box.zw * ivec2(gl_VertexID & 1, gl_VertexID >> 1));
    quad = contents;
    gl_Position = vec4(((box.xy - target.xy + place) / target.zw * 2 - 1) * vec2(1, -1), 0, 1);
}
#else
layout(binding = 0) uniform sampler2D atlas;
layout(binding = 1) uniform usamplerBuffer letters;
in vec2 place;
flat in uvec2 quad;
out vec4 color;

void main() {
    color = unpackUnorm4x8(quad.x);
    if (quad.y != ~0u) {
        int column = int(place.x / cell.x);
        uint letter = texelFetch(letters, int(quad.y) + column).x;
        ivec2 corner = ivec2(letter & 31u, letter >> 5 & 31u) * cell;
        float cover = texelFetch(atlas, corner + ivec2(place) - ivec2(column * cell.x, 0), 0).x;
        // Light strokes on a dark ground look thin unless their edges are lifted.
        color = vec4(unpackUnorm4x8(letter & ~1023u).yzw, mix(cover, sqrt(cover), 0.5));
    }
}
#endif

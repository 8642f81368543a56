// What an image gives for a texel's bits. The other arguments are those of a TexelLayout.
uvec4 decode_texel(uvec4 bits, uint encoding, uint widths) {
    const uint UINT = 0u, SINT = 1u, UNORM = 2u, FLOAT = 4u;
    uvec4 width = uvec4(widths) >> uvec4(0u, 8u, 16u, 24u) & 0xffu;
    uvec4 first = uvec4(widths * 0x01010100u) >> uvec4(0u, 8u, 16u, 24u) & 31u;
    uvec4 spare = (32u - width) & 31u;
    uvec4 top = (width.x == 32u ? bits : width.x == 16u ? bits.xxyy : bits.xxxx) >> first << spare;
    uvec4 value = top >> spare;
    ivec4 extended = ivec4(top) >> spare;
    if (encoding == SINT) {
        value = uvec4(extended);
    } else if (encoding == FLOAT && width.x < 32u) {
        // Floats of 10 and 11 bits are halves with no sign and a shorter fraction.
        uvec4 halves = top >> (width.x == 16u ? 16u : 17u);
        value = floatBitsToUint(vec4(unpackHalf2x16(halves.x | halves.y << 16),
                                     unpackHalf2x16(halves.z | halves.w << 16)));
    } else if (encoding != UINT && encoding != FLOAT) {
        vec4 steps = encoding == UNORM ? vec4(value) : vec4(extended);
        vec4 most = vec4(uvec4(encoding == UNORM ? ~0u : ~0u >> 1) >> spare);
        value = floatBitsToUint(mix(steps / most, sign(steps), greaterThanEqual(abs(steps), most)));
    }
    uvec4 absent = uvec4(0u, 0u, 0u, encoding <= SINT ? 1u : floatBitsToUint(1.0));
    return mix(value, absent, equal(width, uvec4(0u)));
}

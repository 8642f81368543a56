// A 127-bit integer shifted right by 0 or more, and made odd if a set bit was lost.
uvec4 quad_shift_right(uvec4 quad, int count) {
    count = min(count, 127);
    uint lost = (count & 64) != 0 ? quad.x | quad.y : 0u;
    quad = mix(quad, uvec4(quad.zw, 0u, 0u), bvec4(count & 64));
    lost |= (count & 32) != 0 ? quad.x : 0u;
    quad = mix(quad, uvec4(quad.yzw, 0u), bvec4(count & 32));
    uvec4 spilt = quad << 1 << (~count & 31);
    return quad >> (count & 31) | uvec4(spilt.yzw, 0u) | uvec4(min(lost | spilt.x, 1u), uvec3(0u));
}

// A 128-bit integer shifted left by 0 to 127.
uvec4 quad_shift_left(uvec4 quad, int count) {
    quad = mix(quad, uvec4(0u, 0u, quad.xy), bvec4(count & 64));
    quad = mix(quad, uvec4(0u, quad.xyz), bvec4(count & 32));
    return quad << (count & 31) | uvec4(0u, quad.xyz) >> 1 >> (~count & 31);
}

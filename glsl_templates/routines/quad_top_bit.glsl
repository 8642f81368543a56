// The highest bit that is set in a 128-bit integer, or -1.
int quad_top_bit(uvec4 quad) {
    bool in_high = (quad.z | quad.w) != 0u;
    uvec2 pair = in_high ? quad.zw : quad.xy;
    return int(in_high) * 64 + int(pair.y != 0u) * 32 + findMSB(pair.y != 0u ? pair.y : pair.x);
}

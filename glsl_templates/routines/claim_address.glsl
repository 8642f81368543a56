// The slot and the offset of an access, if one of the four buffers from slot `first` on holds its
// address, and else `found`. The lowest that holds it takes it; no slot does if it does not fit there.
// `access` is the address and then the access's size less 1.
uvec2 claim_address(uvec2 found, uvec3 access, uint first, uvec4 lows, uvec4 highs, uvec4 sizes) {
    uvec4 offsets = access.x - lows;
    uvec4 beyond = access.y - highs - uvec4(lessThan(access.xxxx, lows));
    uvec4 reach = mix(uvec4(0u), sizes, equal(beyond, uvec4(0u)));
    bvec4 holds = lessThan(offsets, reach);
    uvec4 slots = mix(uvec4(~0u), first + uvec4(0u, 1u, 2u, 3u), lessThan(offsets | access.z, reach));
    found = mix(found, uvec2(slots.w, offsets.w), holds.ww);
    found = mix(found, uvec2(slots.z, offsets.z), holds.zz);
    found = mix(found, uvec2(slots.y, offsets.y), holds.yy);
    return mix(found, uvec2(slots.x, offsets.x), holds.xx);
}

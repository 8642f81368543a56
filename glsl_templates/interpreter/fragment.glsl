// What is particular to the fragment stage.

layout(location = 0) out vec4 colors[8];

uvec4 built_in_at(uint slot) {
    // The spelling of the workaround front-facing.
    bool is_front = int(float(gl_FrontFacing)) != 0;
#if HAS_POINT_COORDINATE
    uvec2 point = floatBitsToUint(gl_PointCoord);
#else
    uvec2 point = uvec2(0u);
#endif
    return slot == SLOT_FRAGMENT_POSITION
               ? floatBitsToUint(gl_FragCoord)
               : uvec4(point, bits(is_front), bits(gl_HelperInvocation));
}

#define FIRST_BUILT_IN SLOT_FRAGMENT_POSITION

// A vote may leave helpers out, so each lane votes for its whole quad.
bool any_lane(bool holds) {
    float votes = float(holds);
    votes += abs(dFdxFine(votes));
    votes += abs(dFdyFine(votes));
    return anyInvocationARB(votes > 0.0);
}

void finish() {
    if (wake == DISCARD_ADDRESS) {
        discard;
    }
    colors = vec4[8](output_at(0u), output_at(1u), output_at(2u), output_at(3u), output_at(4u),
                     output_at(5u), output_at(6u), output_at(7u));
#if WRITES_DEPTH
    gl_FragDepth = output_at(SLOT_DEPTH).x;
#endif
}

// What is particular to the vertex stage.

out gl_PerVertex {
    vec4 gl_Position;
    float gl_PointSize;
};

uvec4 built_in_at(uint slot) {
#ifdef HAS_GL_ARB_shader_draw_parameters
    return slot == SLOT_DRAW_IDS
               ? uvec4(gl_VertexID, gl_InstanceID, gl_BaseVertexARB, gl_BaseInstanceARB)
               : uvec4(gl_DrawIDARB);
#else
    return uvec4(gl_VertexID, gl_InstanceID, 0, 0);
#endif
}

#define FIRST_BUILT_IN SLOT_DRAW_IDS

bool any_lane(bool holds) { return anyInvocationARB(holds); }

void finish() {
    write_varyings();
    gl_Position = output_at(SLOT_POSITION);
    gl_PointSize = output_at(SLOT_POINT_SIZE).x;
}

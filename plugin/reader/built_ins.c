#include "reader/importer.h"
#include "reader/reals.h"

static const struct BuiltInAttribute {
    SpvBuiltIn built_in;
    uint32_t first, count;
} attributes[] = {
    {SpvBuiltInPosition, REFRACT_ATTRIBUTE_POSITION, 4},
    {SpvBuiltInPointSize, REFRACT_ATTRIBUTE_POINT_SIZE, 1},
    {SpvBuiltInClipDistance, REFRACT_ATTRIBUTE_CLIP_DISTANCE, 8},
    {SpvBuiltInCullDistance, REFRACT_ATTRIBUTE_CULL_DISTANCE, 8},
    {SpvBuiltInVertexId, REFRACT_ATTRIBUTE_VERTEX_ID, 1},
    {SpvBuiltInVertexIndex, REFRACT_ATTRIBUTE_VERTEX_ID, 1},
    {SpvBuiltInInstanceId, REFRACT_ATTRIBUTE_INSTANCE_ID, 1},
    {SpvBuiltInPrimitiveId, REFRACT_ATTRIBUTE_PRIMITIVE_ID, 1},
    {SpvBuiltInLayer, REFRACT_ATTRIBUTE_LAYER, 1},
    {SpvBuiltInViewportIndex, REFRACT_ATTRIBUTE_VIEWPORT_INDEX, 1},
    {SpvBuiltInViewportMaskNV, REFRACT_ATTRIBUTE_VIEWPORT_MASK, 1},
    {SpvBuiltInTessCoord, REFRACT_ATTRIBUTE_TESSELLATION_POINT, 2},
    {SpvBuiltInFragCoord, REFRACT_ATTRIBUTE_POSITION, 4},
    {SpvBuiltInPointCoord, REFRACT_ATTRIBUTE_POINT_SPRITE, 2},
    {SpvBuiltInFrontFacing, REFRACT_ATTRIBUTE_FRONT_FACE, 1},
    {SpvBuiltInBaseVertex, REFRACT_ATTRIBUTE_BASE_VERTEX, 1},
    {SpvBuiltInBaseInstance, REFRACT_ATTRIBUTE_BASE_INSTANCE, 1},
    {SpvBuiltInDrawIndex, REFRACT_ATTRIBUTE_DRAW_ID, 1},
};

uint32_t port_attribute(const Port *port) {
    if (!port->is_built_in) {
        return REFRACT_ATTRIBUTE_GENERIC + port->index;
    }
    for (size_t row = 0; row < COUNT_OF(attributes); row++) {
        if (attributes[row].built_in == port->built_in && port->index < attributes[row].count) {
            return attributes[row].first + port->index;
        }
    }
    return REFRACT_NONE;
}

static Atom float_attribute(Script *script, uint32_t attribute) {
    return EMIT_WITH(script, GetAttribute, atom_word(script, attribute), 0);
}

static Atom word_attribute(Script *script, uint32_t attribute) {
    return EMIT_WITH(script, GetAttributeU32, atom_word(script, attribute), 0);
}

static Atom third_coordinate(Importer *in) {
    Script *script = in->script;
    const Atom u = float_attribute(script, REFRACT_ATTRIBUTE_TESSELLATION_POINT);
    const Atom v = float_attribute(script, REFRACT_ATTRIBUTE_TESSELLATION_POINT + 1);
    return in->has_triangle_domain
               ? real_subtract(script, real_subtract(script, real_like(script, u, 1), u), v)
               : real_like(script, u, 0);
}

static Atom local_id(Script *script, uint32_t axis) {
    return atom_component(script, EMIT(script, LocalInvocationId, 0), axis);
}

Atom local_index(Importer *in) {
    Script *script = in->script;
    Atom index = atom_word(script, 0);
    for (uint32_t axis = 3; axis-- > 0;) {
        index = EMIT_WITH(script, IMul32, index, in->workgroup[axis]);
        index =
            in->workgroup[axis] > 1 ? EMIT(script, IAdd32, index, local_id(script, axis)) : index;
    }
    return index;
}

static Atom compute_built_in(Importer *in, const Port *port) {
    Script *script = in->script;
    const uint32_t axis = port->index % 3;
    switch (port->built_in) {
    case SpvBuiltInNumWorkgroups:
        return atom_component(script, EMIT(script, WorkgroupCount, 0), axis);
    case SpvBuiltInWorkgroupSize: return atom_word(script, in->workgroup[axis]);
    case SpvBuiltInWorkgroupId: return atom_component(script, EMIT(script, WorkgroupId, 0), axis);
    case SpvBuiltInLocalInvocationId: return local_id(script, axis);
    case SpvBuiltInLocalInvocationIndex: return local_index(in);
    case SpvBuiltInGlobalInvocationId: {
        const Atom group = atom_component(script, EMIT(script, WorkgroupId, 0), axis);
        const Atom first = EMIT_WITH(script, IMul32, group, in->workgroup[axis]);
        return EMIT(script, IAdd32, first, local_id(script, axis));
    }
    default: return subgroup_built_in(in, port);
    }
}

Atom built_in_read(Importer *in, const Port *port) {
    Script *script = in->script;
    switch (port->built_in) {
    case SpvBuiltInInstanceIndex: {
        const Atom instance = word_attribute(script, REFRACT_ATTRIBUTE_INSTANCE_ID);
        return EMIT(script, IAdd32, instance,
                    word_attribute(script, REFRACT_ATTRIBUTE_BASE_INSTANCE));
    }
    case SpvBuiltInInvocationId: return EMIT(script, InvocationId, 0);
    case SpvBuiltInPatchVertices:
        return EMIT_WITH(script, ShiftRightLogical32, EMIT(script, InvocationInfo, 0), 16);
    case SpvBuiltInTessCoord: return port->index == 2 ? third_coordinate(in) : 0;
    case SpvBuiltInFragCoord:
        return in->has_integer_pixels && port->index < 2
                   ? real_plus(script, float_attribute(script, port_attribute(port)), -0.5)
                   : 0;
    case SpvBuiltInSampleId: return EMIT(script, SampleId, 0);
    case SpvBuiltInSamplePosition:
        return atom_component(script, EMIT(script, SamplePosition, 0), port->index);
    case SpvBuiltInSampleMask:
        return port->index ? atom_word(script, 0) : EMIT(script, GetSampleMask, 0);
    case SpvBuiltInHelperInvocation: return EMIT(script, IsHelperInvocation, 0);
    default: return compute_built_in(in, port);
    }
}

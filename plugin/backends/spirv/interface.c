/* Declares a stage's inputs and outputs, and the entry point that lists them. */
#include "backends/spirv/emitter.h"

enum { MAX_PATCH_VERTICES = 32 };

static const struct BuiltInSpelling {
    SpvBuiltIn number;
    SpvCapability capability; /* 0 where none is needed, or it depends on the stage */
} built_ins[BUILT_IN_COUNT] = {
#define PLAIN(name) \
    { .number = SpvBuiltIn##name }
    [BUILT_IN_POSITION] = PLAIN(Position),
    [BUILT_IN_POINT_SIZE] = PLAIN(PointSize),
    [BUILT_IN_CLIP_DISTANCE] = {SpvBuiltInClipDistance, SpvCapabilityClipDistance},
    [BUILT_IN_CULL_DISTANCE] = {SpvBuiltInCullDistance, SpvCapabilityCullDistance},
    [BUILT_IN_LAYER] = {SpvBuiltInLayer, SpvCapabilityGeometry},
    [BUILT_IN_VIEWPORT_INDEX] = {SpvBuiltInViewportIndex, SpvCapabilityMultiViewport},
    [BUILT_IN_VIEWPORT_MASK] = {SpvBuiltInViewportMaskNV, SpvCapabilityShaderViewportMaskNV},
    [BUILT_IN_PRIMITIVE_ID] = PLAIN(PrimitiveId),
    [BUILT_IN_PRIMITIVE_ID_IN] = PLAIN(PrimitiveId),
    [BUILT_IN_VERTEX_ID] = PLAIN(VertexId),
    [BUILT_IN_INSTANCE_ID] = PLAIN(InstanceId),
    [BUILT_IN_BASE_VERTEX] = {SpvBuiltInBaseVertex, SpvCapabilityDrawParameters},
    [BUILT_IN_BASE_INSTANCE] = {SpvBuiltInBaseInstance, SpvCapabilityDrawParameters},
    [BUILT_IN_DRAW_ID] = {SpvBuiltInDrawIndex, SpvCapabilityDrawParameters},
    [BUILT_IN_INVOCATION_ID] = PLAIN(InvocationId),
    [BUILT_IN_PATCH_VERTICES] = PLAIN(PatchVertices),
    [BUILT_IN_OUTER_LEVELS] = PLAIN(TessLevelOuter),
    [BUILT_IN_INNER_LEVELS] = PLAIN(TessLevelInner),
    [BUILT_IN_TESSELLATION_POINT] = PLAIN(TessCoord),
    [BUILT_IN_FRAGMENT_POSITION] = PLAIN(FragCoord),
    [BUILT_IN_FRONT_FACING] = PLAIN(FrontFacing),
    [BUILT_IN_POINT_SPRITE] = PLAIN(PointCoord),
    [BUILT_IN_SAMPLE_ID] = {SpvBuiltInSampleId, SpvCapabilitySampleRateShading},
    [BUILT_IN_SAMPLE_POSITION] = {SpvBuiltInSamplePosition, SpvCapabilitySampleRateShading},
    [BUILT_IN_COVERAGE] = PLAIN(SampleMask),
    [BUILT_IN_SAMPLE_MASK] = PLAIN(SampleMask),
    [BUILT_IN_FRAGMENT_DEPTH] = PLAIN(FragDepth),
    [BUILT_IN_HELPER] = PLAIN(HelperInvocation),
    [BUILT_IN_WORKGROUP_ID] = PLAIN(WorkgroupId),
    [BUILT_IN_WORKGROUP_COUNT] = PLAIN(NumWorkgroups),
    [BUILT_IN_LOCAL_ID] = PLAIN(LocalInvocationId),
    [BUILT_IN_LOCAL_INDEX] = PLAIN(LocalInvocationIndex),
    [BUILT_IN_BALLOT_LANE] = {SpvBuiltInSubgroupLocalInvocationId, SpvCapabilitySubgroupBallotKHR},
#undef PLAIN
};

static bool is_tessellation(uint32_t stage) {
    return stage == REFRACT_STAGE_TESS_CONTROL || stage == REFRACT_STAGE_TESS_EVAL;
}

/* What a built-in needs in this stage alone, or 0. */
static SpvCapability stage_capability(BuiltIn built_in, uint32_t stage) {
    switch (built_in) {
    case BUILT_IN_POINT_SIZE:
        if (is_tessellation(stage)) {
            return SpvCapabilityTessellationPointSize;
        }
        return stage == REFRACT_STAGE_GEOMETRY ? SpvCapabilityGeometryPointSize : 0;
    case BUILT_IN_LAYER:
    case BUILT_IN_VIEWPORT_INDEX:
        return stage < REFRACT_STAGE_GEOMETRY ? SpvCapabilityShaderViewportIndexLayerEXT : 0;
    case BUILT_IN_PRIMITIVE_ID: return stage == REFRACT_STAGE_FRAGMENT ? SpvCapabilityGeometry : 0;
    default: return 0;
    }
}

static void decorate_built_in(SpirvEmitter *emitter, const Global *global, Id variable) {
    Writer *writer = emitter->writer;
    const struct BuiltInSpelling *spelling = &built_ins[global->built_in];
    const SpvCapability capabilities[] = {spelling->capability,
                                          stage_capability(global->built_in, emitter->stage)};
    for (size_t index = 0; index < COUNT_OF(capabilities); index++) {
        if (capabilities[index]) {
            spirv_require(writer, capabilities[index]);
        }
    }
    spirv_decorate(writer, variable, WORDS(SpvDecorationBuiltIn, spelling->number));
    if (global->built_in == BUILT_IN_POSITION && global->space == SPACE_OUTPUT &&
        !emitter->shader->is_loose) {
        spirv_decorate(writer, variable, WORDS(SpvDecorationInvariant));
    }
}

static void decorate_capture(Writer *writer, const Declaration *output, Id variable) {
    spirv_decorate(writer, variable, WORDS(SpvDecorationXfbBuffer, output->xfb_buffer));
    spirv_decorate(writer, variable, WORDS(SpvDecorationXfbStride, output->xfb_stride));
    spirv_decorate(writer, variable, WORDS(SpvDecorationOffset, output->xfb_offset));
    if (output->xfb_stream) {
        spirv_require(writer, SpvCapabilityGeometryStreams);
        spirv_decorate(writer, variable, WORDS(SpvDecorationStream, output->xfb_stream));
    }
}

/* GL's SPIR-V allows these on the inputs of a fragment shader only. */
static void decorate_interpolation(Writer *writer, const Global *global, Id variable) {
    const Type scalar = scalar_of(global->type);
    if (global->flags & GLOBAL_FLAT || scalar == TYPE_INT || scalar == TYPE_UINT) {
        spirv_decorate(writer, variable, WORDS(SpvDecorationFlat));
    } else if (global->flags & GLOBAL_NOPERSPECTIVE) {
        spirv_decorate(writer, variable, WORDS(SpvDecorationNoPerspective));
    }
    if (global->flags & GLOBAL_CENTROID) {
        spirv_decorate(writer, variable, WORDS(SpvDecorationCentroid));
    } else if (global->flags & GLOBAL_SAMPLE) {
        spirv_require(writer, SpvCapabilitySampleRateShading);
        spirv_decorate(writer, variable, WORDS(SpvDecorationSample));
    }
}

static void decorate(SpirvEmitter *emitter, const Global *global, Id variable) {
    Writer *writer = emitter->writer;
    if (global->built_in) {
        decorate_built_in(emitter, global, variable);
    } else {
        spirv_decorate(writer, variable, WORDS(SpvDecorationLocation, global->number));
    }
    if (global->component) {
        spirv_decorate(writer, variable, WORDS(SpvDecorationComponent, global->component));
    }
    if (global->flags & GLOBAL_SECOND_SOURCE) {
        spirv_decorate(writer, variable, WORDS(SpvDecorationIndex, 1));
    }
    if (global->flags & GLOBAL_PATCH || global->built_in == BUILT_IN_OUTER_LEVELS ||
        global->built_in == BUILT_IN_INNER_LEVELS) {
        spirv_decorate(writer, variable, WORDS(SpvDecorationPatch));
    }
    if (global->flags & GLOBAL_CAPTURED) {
        decorate_capture(writer, global->declaration, variable);
    }
    if (emitter->stage == REFRACT_STAGE_FRAGMENT && global->space == SPACE_INPUT) {
        decorate_interpolation(writer, global, variable);
    }
}

static uint32_t vertex_count(const SpirvEmitter *emitter, const Global *global) {
    const StageLayout *layout = &emitter->shader->layout;
    if (global->space == SPACE_OUTPUT) {
        return layout->output_vertices;
    }
    return is_tessellation(emitter->stage) ? MAX_PATCH_VERTICES
                                           : topology_vertices(layout->input_topology);
}

static Id declare_attribute(SpirvEmitter *emitter, uint32_t index, const Global *global) {
    Writer *writer = emitter->writer;
    Id type = spirv_type(writer, global->type);
    if (global->length) {
        type = spirv_array_type(writer, type, global->length);
    }
    if (is_in_vertex_block(emitter, global)) {
        type = spirv_block_type(writer, type, BLOCK_POSITION);
    }
    if (global->flags & GLOBAL_PER_VERTEX) {
        type = spirv_array_type(writer, type, vertex_count(emitter, global));
    }
    spirv_declare_variable(
        emitter, index, global->space == SPACE_INPUT ? SpvStorageClassInput : SpvStorageClassOutput,
        type);
    if (!is_in_vertex_block(emitter, global)) {
        decorate(emitter, global, emitter->variables[index].id);
    }
    return emitter->variables[index].id;
}

void spirv_declare_interface(SpirvEmitter *emitter, Id entry_point) {
    static const SpvExecutionModel models[REFRACT_STAGE_COUNT] = {
        SpvExecutionModelVertex,
        SpvExecutionModelTessellationControl,
        SpvExecutionModelTessellationEvaluation,
        SpvExecutionModelGeometry,
        SpvExecutionModelFragment,
        SpvExecutionModelGLCompute,
    };
    Writer *writer = emitter->writer;
    WordList attributes = {0};
    for (uint32_t index = 1; index < emitter->shader->globals.count; index++) {
        const Global *global = &emitter->shader->globals.items[index];
        if (global_is_used(global) &&
            (global->space == SPACE_INPUT || global->space == SPACE_OUTPUT)) {
            const Id variable = declare_attribute(emitter, index, global);
            LIST_APPEND(writer->job, attributes) = variable;
        }
    }
    spirv_add(writer, SECTION_ENTRY_POINT, SpvOpMemoryModel,
              WORDS(SpvAddressingModelLogical, SpvMemoryModelGLSL450));
    spirv_add_string(writer, SECTION_ENTRY_POINT, SpvOpEntryPoint,
                     WORDS(models[emitter->stage], entry_point), "main",
                     (Words){attributes.items, attributes.count});
    LIST_RELEASE(writer->job, attributes);
}

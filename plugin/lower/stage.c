/* What a stage declares, its system values and its barriers. */
#include "lower/memory.h"
#include "request/draw_block.h"

static const Declaration *declared(const Body *body, uint32_t kind) {
    static const Declaration nothing;
    const Declaration *declaration = body_declaration(body, kind, 0);
    return declaration ? declaration : &nothing;
}

/* A guest's lane follows the local index. Drivers only keep to that in a workgroup of one row. */
static bool flattens_workgroup(const Lowering *lowering, const uint32_t *group) {
    enum { PROMISED_DEPTH = 64 };
    bool uses_warps = false;
    for (uint32_t opcode = REFRACT_OP_LaneId; opcode <= REFRACT_OP_FSwizzleAdd; opcode++) {
        uses_warps |= lowering->uses[opcode];
    }
    return (uses_warps && lowering->code.shader->lockstep != LOCKSTEP_WARPS) ||
           group[2] > PROMISED_DEPTH;
}

static void lay_out_passthrough(StageLayout *layout) {
    switch (layout->input_topology) {
    case REFRACT_TOPOLOGY_POINTS:
        layout->output_topology = REFRACT_TOPOLOGY_POINTS;
        layout->output_vertices = 1;
        break;
    case REFRACT_TOPOLOGY_LINES:
    case REFRACT_TOPOLOGY_LINES_ADJACENCY:
        layout->output_topology = REFRACT_TOPOLOGY_LINE_STRIP;
        layout->output_vertices = 2;
        break;
    default: layout->output_topology = REFRACT_TOPOLOGY_TRIANGLE_STRIP; layout->output_vertices = 3;
    }
}

StageLayout stage_layout(const Lowering *lowering) {
    const Body *body = lowering->body;
    const Declaration *domain = declared(body, REFRACT_DECLARE_DOMAIN);
    const uint32_t *group = declared(body, REFRACT_DECLARE_WORKGROUP)->workgroup;
    StageLayout layout = {
        .workgroup = {group[0], group[1], group[2]},
        .output_vertices = declared(body, REFRACT_DECLARE_OUTPUT_VERTICES)->count,
        .invocations = declaration_slots(declared(body, REFRACT_DECLARE_INVOCATIONS)),
        .input_topology = declared(body, REFRACT_DECLARE_INPUT_TOPOLOGY)->topology,
        .output_topology = declared(body, REFRACT_DECLARE_OUTPUT_TOPOLOGY)->topology,
        .domain = domain->domain,
        .spacing = domain->spacing,
        .clockwise = domain->flags & REFRACT_DECLARED_CLOCKWISE,
        .point_mode = domain->flags & REFRACT_DECLARED_POINT_MODE,
        .origin_upper_left = declared(body, REFRACT_DECLARE_ORIGIN_UPPER_LEFT)->kind,
        .early_fragment_tests = declared(body, REFRACT_DECLARE_EARLY_FRAGMENT_TESTS)->kind,
    };
    if (body->stage == REFRACT_STAGE_COMPUTE && flattens_workgroup(lowering, group)) {
        layout.workgroup[0] *= group[1] * group[2];
        layout.workgroup[1] = layout.workgroup[2] = 1;
    }
    if (body_passes_through(body)) {
        lay_out_passthrough(&layout);
    }
    return layout;
}

static Value draw_floats(Lowering *lowering, size_t offset, uint32_t count) {
    Value words[MAX_COMPONENTS];
    for (uint32_t component = 0; component < count; component++) {
        words[component] = lowering_draw_word(lowering, offset + component * sizeof(float));
    }
    return code_cast(&lowering->code, TYPE_FLOAT, code_join(&lowering->code, words, count));
}

static Value local_id(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const uint32_t *group = declared(lowering->body, REFRACT_DECLARE_WORKGROUP)->workgroup;
    if (group[0] == code->shader->layout.workgroup[0]) {
        return code_built_in(&lowering->code, BUILT_IN_LOCAL_ID);
    }
    Value rest = code_built_in(&lowering->code, BUILT_IN_LOCAL_INDEX);
    Value axes[3];
    for (uint32_t axis = 0; axis < 2; axis++) {
        const Value quotient = code_with(code, OP_DIVIDE, rest, group[axis]);
        axes[axis] = code_binary(code, OP_SUBTRACT, rest,
                                 code_with(code, OP_MULTIPLY, quotient, group[axis]));
        rest = quotient;
    }
    axes[2] = rest;
    return code_join(code, axes, 3);
}

static Value unsigned_built_in(Lowering *lowering, BuiltIn built_in) {
    return code_cast(&lowering->code, TYPE_UINT, code_built_in(&lowering->code, built_in));
}

static Value input_vertex_count(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    switch (lowering->body->stage) {
    case REFRACT_STAGE_TESS_CONTROL:
    case REFRACT_STAGE_TESS_EVAL: return unsigned_built_in(lowering, BUILT_IN_PATCH_VERTICES);
    case REFRACT_STAGE_GEOMETRY:
        return code_uint(code, topology_vertices(code->shader->layout.input_topology));
    default: return code_uint(code, 0);
    }
}

/* A control shader's loop with a barrier is unrolled whole. */
static void lower_barrier(Lowering *lowering) {
    enum { MOST_COPIES = 64 };
    if (lowering->body->stage == REFRACT_STAGE_TESS_CONTROL) {
        if (control_repetitions(lowering) - 1 >= MOST_COPIES) {
            lowering_lacks(lowering, "a tessellation barrier in a loop");
            return;
        }
        outputs_publish(lowering);
    }
    order_barrier(lowering, OP_BARRIER);
}

static void lower_stage_effect(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const bool computes = lowering->body->stage == REFRACT_STAGE_COMPUTE;
    switch (lowering->instruction->opcode) {
    case REFRACT_OP_DemoteToHelperInvocation: lower_demotion(lowering); break;
    case REFRACT_OP_EmitVertex:
    case REFRACT_OP_EndPrimitive: lower_emission(lowering); break;
    case REFRACT_OP_Barrier: lower_barrier(lowering); break;
    case REFRACT_OP_BeginInterlock:
    case REFRACT_OP_EndInterlock: lower_interlock(lowering); break;
    case REFRACT_OP_WorkgroupMemoryBarrier:
        code_effect(code, computes ? OP_WORKGROUP_FENCE : OP_DEVICE_FENCE, 0);
        break;
    default: code_effect(code, OP_DEVICE_FENCE, 0);
    }
}

Value lower_stage(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const uint32_t stage = lowering->body->stage;
    switch (lowering->instruction->opcode) {
    case REFRACT_OP_WorkgroupId: return code_built_in(&lowering->code, BUILT_IN_WORKGROUP_ID);
    case REFRACT_OP_WorkgroupCount: return code_built_in(code, BUILT_IN_WORKGROUP_COUNT);
    case REFRACT_OP_LocalInvocationId: return local_id(lowering);
    case REFRACT_OP_InvocationId:
        if (stage == REFRACT_STAGE_GEOMETRY) {
            return emission_invocation(lowering);
        }
        return stage == REFRACT_STAGE_TESS_CONTROL
                   ? unsigned_built_in(lowering, BUILT_IN_INVOCATION_ID)
                   : code_uint(code, 0);
    case REFRACT_OP_InvocationInfo:
        return code_with(code, OP_SHIFT_LEFT, input_vertex_count(lowering), 16);
    case REFRACT_OP_SampleId: return unsigned_built_in(lowering, BUILT_IN_SAMPLE_ID);
    case REFRACT_OP_SamplePosition: return code_built_in(code, BUILT_IN_SAMPLE_POSITION);
    case REFRACT_OP_GetSampleMask: return unsigned_built_in(lowering, BUILT_IN_COVERAGE);
    case REFRACT_OP_IsHelperInvocation: return lowering_is_helper(lowering);
    case REFRACT_OP_YDirection: return draw_floats(lowering, offsetof(DrawBlock, y_direction), 1);
    case REFRACT_OP_ResolutionDownFactor:
        return draw_floats(lowering, offsetof(DrawBlock, resolution_down_factor), 1);
    case REFRACT_OP_RenderArea: return draw_floats(lowering, offsetof(DrawBlock, render_area), 4);
    case REFRACT_OP_IsTextureScaled:
        return lowering_draw_bit(lowering, offsetof(DrawBlock, scaled_textures),
                                 lowering_operand(lowering, 0));
    case REFRACT_OP_IsImageScaled:
        return lowering_draw_bit(lowering, offsetof(DrawBlock, scaled_images),
                                 lowering_operand(lowering, 0));
    default: lower_stage_effect(lowering); return 0;
    }
}

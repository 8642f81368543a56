/* Declares what a stage says about itself: its execution modes. */
#include "backends/spirv/emitter.h"

typedef struct Modes {
    Writer *writer;
    Id entry_point;
    const StageLayout *layout;
} Modes;

/* `mode` is its number and then its operands. */
static void add(const Modes *modes, Words mode) {
    uint32_t *words = spirv_begin(modes->writer, SECTION_MODES, SpvOpExecutionMode, 1 + mode.count);
    words[0] = modes->entry_point;
    spirv_copy(words + 1, mode);
}

static void add_evaluation(const Modes *modes) {
    static const SpvExecutionMode domains[] = {
        [REFRACT_DOMAIN_TRIANGLES] = SpvExecutionModeTriangles,
        [REFRACT_DOMAIN_QUADS] = SpvExecutionModeQuads,
        [REFRACT_DOMAIN_ISOLINES] = SpvExecutionModeIsolines,
    };
    static const SpvExecutionMode spacings[] = {
        [REFRACT_SPACING_EQUAL] = SpvExecutionModeSpacingEqual,
        [REFRACT_SPACING_FRACTIONAL_ODD] = SpvExecutionModeSpacingFractionalOdd,
        [REFRACT_SPACING_FRACTIONAL_EVEN] = SpvExecutionModeSpacingFractionalEven,
    };
    const StageLayout *layout = modes->layout;
    add(modes, WORDS(domains[layout->domain]));
    add(modes, WORDS(spacings[layout->spacing]));
    add(modes,
        WORDS(layout->clockwise ? SpvExecutionModeVertexOrderCw : SpvExecutionModeVertexOrderCcw));
    if (layout->point_mode) {
        add(modes, WORDS(SpvExecutionModePointMode));
    }
}

static void add_geometry(const Modes *modes) {
    static const SpvExecutionMode inputs[] = {
        [REFRACT_TOPOLOGY_POINTS] = SpvExecutionModeInputPoints,
        [REFRACT_TOPOLOGY_LINES] = SpvExecutionModeInputLines,
        [REFRACT_TOPOLOGY_LINES_ADJACENCY] = SpvExecutionModeInputLinesAdjacency,
        [REFRACT_TOPOLOGY_TRIANGLES] = SpvExecutionModeTriangles,
        [REFRACT_TOPOLOGY_TRIANGLES_ADJACENCY] = SpvExecutionModeInputTrianglesAdjacency,
    };
    static const SpvExecutionMode outputs[] = {
        [REFRACT_TOPOLOGY_POINTS] = SpvExecutionModeOutputPoints,
        [REFRACT_TOPOLOGY_LINE_STRIP] = SpvExecutionModeOutputLineStrip,
        [REFRACT_TOPOLOGY_TRIANGLE_STRIP] = SpvExecutionModeOutputTriangleStrip,
    };
    const StageLayout *layout = modes->layout;
    add(modes, WORDS(inputs[layout->input_topology]));
    add(modes, WORDS(outputs[layout->output_topology]));
    add(modes, WORDS(SpvExecutionModeOutputVertices, layout->output_vertices));
    add(modes, WORDS(SpvExecutionModeInvocations, layout->invocations ? layout->invocations : 1));
}

static void add_for_stage(const Modes *modes, uint32_t stage) {
    const StageLayout *layout = modes->layout;
    switch (stage) {
    case REFRACT_STAGE_TESS_CONTROL:
        spirv_require(modes->writer, SpvCapabilityTessellation);
        add(modes, WORDS(SpvExecutionModeOutputVertices, layout->output_vertices));
        break;
    case REFRACT_STAGE_TESS_EVAL:
        spirv_require(modes->writer, SpvCapabilityTessellation);
        add_evaluation(modes);
        break;
    case REFRACT_STAGE_GEOMETRY:
        spirv_require(modes->writer, SpvCapabilityGeometry);
        add_geometry(modes);
        break;
    case REFRACT_STAGE_FRAGMENT:
        add(modes, WORDS(layout->origin_upper_left ? SpvExecutionModeOriginUpperLeft
                                                   : SpvExecutionModeOriginLowerLeft));
        if (layout->early_fragment_tests) {
            add(modes, WORDS(SpvExecutionModeEarlyFragmentTests));
        }
        break;
    case REFRACT_STAGE_COMPUTE:
        add(modes, WORDS(SpvExecutionModeLocalSize, layout->workgroup[0], layout->workgroup[1],
                         layout->workgroup[2]));
        break;
    default: break;
    }
}

static void preserve_nans(const Modes *modes, const Shader *shader, Type scalar, uint32_t width) {
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        if (node->flags & NODE_PRECISE && node_has(node, TRAIT_FUSES | TRAIT_COMPARES) &&
            scalar_of(shader->nodes.items[node->operands[0]].type) == scalar) {
            spirv_require(modes->writer, SpvCapabilitySignedZeroInfNanPreserve);
            add(modes, WORDS(SpvExecutionModeSignedZeroInfNanPreserve, width));
            return;
        }
    }
}

void spirv_declare_modes(SpirvEmitter *emitter, Id entry_point) {
    const Shader *shader = emitter->shader;
    const Modes modes = {emitter->writer, entry_point, &shader->layout};
    add_for_stage(&modes, emitter->stage);
    if (emitter->options->workarounds->has[WORKAROUND_SPIRV_NAN]) {
        preserve_nans(&modes, shader, TYPE_FLOAT, 32);
        preserve_nans(&modes, shader, TYPE_DOUBLE, 64);
    }
    bool captures = false;
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const Global *global = &shader->globals.items[index];
        if (global_is_used(global)) {
            captures |= (global->flags & GLOBAL_CAPTURED) != 0;
            if (global->built_in == BUILT_IN_FRAGMENT_DEPTH) {
                add(&modes, WORDS(SpvExecutionModeDepthReplacing));
            }
        }
    }
    if (captures) {
        spirv_require(emitter->writer, SpvCapabilityTransformFeedback);
        add(&modes, WORDS(SpvExecutionModeXfb));
    }
}

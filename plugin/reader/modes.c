/* The entry point's execution modes. */
#include "reader/importer.h"

typedef struct Modes {
    Declaration domain;
    bool has_domain, has_spacing;
} Modes;

static bool read_geometry_mode(Importer *in, uint32_t mode) {
    enum { INPUT = REFRACT_DECLARE_INPUT_TOPOLOGY, OUTPUT = REFRACT_DECLARE_OUTPUT_TOPOLOGY };
    static const struct {
        SpvExecutionMode mode;
        uint32_t kind, topology;
    } topologies[] = {
        {SpvExecutionModeInputPoints, INPUT, REFRACT_TOPOLOGY_POINTS},
        {SpvExecutionModeInputLines, INPUT, REFRACT_TOPOLOGY_LINES},
        {SpvExecutionModeInputLinesAdjacency, INPUT, REFRACT_TOPOLOGY_LINES_ADJACENCY},
        {SpvExecutionModeTriangles, INPUT, REFRACT_TOPOLOGY_TRIANGLES},
        {SpvExecutionModeInputTrianglesAdjacency, INPUT, REFRACT_TOPOLOGY_TRIANGLES_ADJACENCY},
        {SpvExecutionModeOutputPoints, OUTPUT, REFRACT_TOPOLOGY_POINTS},
        {SpvExecutionModeOutputLineStrip, OUTPUT, REFRACT_TOPOLOGY_LINE_STRIP},
        {SpvExecutionModeOutputTriangleStrip, OUTPUT, REFRACT_TOPOLOGY_TRIANGLE_STRIP},
    };
    for (size_t row = 0; row < COUNT_OF(topologies); row++) {
        if (topologies[row].mode == mode) {
            script_declare(in->script, (Declaration){.kind = topologies[row].kind,
                                                     .topology = topologies[row].topology});
            return true;
        }
    }
    return false;
}

static bool read_tessellation_mode(Modes *modes, uint32_t mode) {
    Declaration *domain = &modes->domain;
    switch (mode) {
    case SpvExecutionModeTriangles: domain->domain = REFRACT_DOMAIN_TRIANGLES; break;
    case SpvExecutionModeQuads: domain->domain = REFRACT_DOMAIN_QUADS; break;
    case SpvExecutionModeIsolines: domain->domain = REFRACT_DOMAIN_ISOLINES; break;
    case SpvExecutionModeSpacingEqual: domain->spacing = REFRACT_SPACING_EQUAL; break;
    case SpvExecutionModeSpacingFractionalEven:
        domain->spacing = REFRACT_SPACING_FRACTIONAL_EVEN;
        break;
    case SpvExecutionModeSpacingFractionalOdd:
        domain->spacing = REFRACT_SPACING_FRACTIONAL_ODD;
        break;
    case SpvExecutionModeVertexOrderCw: domain->flags |= REFRACT_DECLARED_CLOCKWISE; break;
    case SpvExecutionModeVertexOrderCcw: break;
    case SpvExecutionModePointMode: domain->flags |= REFRACT_DECLARED_POINT_MODE; break;
    default: return false;
    }
    modes->has_domain |= mode >= SpvExecutionModeTriangles;
    modes->has_spacing |= mode <= SpvExecutionModeSpacingFractionalOdd;
    return true;
}

static void declare(Importer *in, uint32_t kind, uint32_t count) {
    script_declare(in->script, (Declaration){.kind = kind, .count = count});
}

static void read_workgroup(Importer *in, bool has_ids) {
    const bool is_overridden = in->workgroup[0]; /* by the built-in WorkgroupSize */
    for (uint32_t axis = 0; axis < 3 && !is_overridden; axis++) {
        in->workgroup[axis] = has_ids ? number_at(in, 3 + axis) : word_at(in, 3 + axis);
    }
}

static void read_float_control(Importer *in, uint32_t modifier) {
    in->modifiers |= word_at(in, 3) == 32 ? modifier : 0;
}

static void read_mode(Importer *in, uint32_t mode) {
    switch (mode) {
    case SpvExecutionModeInvocations:
        declare(in, REFRACT_DECLARE_INVOCATIONS, word_at(in, 3));
        break;
    case SpvExecutionModeOutputVertices:
        if (in->stage != REFRACT_STAGE_TESS_EVAL) {
            declare(in, REFRACT_DECLARE_OUTPUT_VERTICES, word_at(in, 3));
        }
        break;
    case SpvExecutionModeEarlyFragmentTests:
        declare(in, REFRACT_DECLARE_EARLY_FRAGMENT_TESTS, 0);
        break;
    case SpvExecutionModeOriginUpperLeft:
        /* Vulkan's top row is the first in memory, as GL's bottom one is. */
        if (in->info->flags & REFRACT_SPIRV_OPENGL) {
            declare(in, REFRACT_DECLARE_ORIGIN_UPPER_LEFT, 0);
        }
        break;
    case SpvExecutionModePixelCenterInteger: in->has_integer_pixels = true; break;
    case SpvExecutionModeLocalSize: read_workgroup(in, false); break;
    case SpvExecutionModeLocalSizeId: read_workgroup(in, true); break;
    case SpvExecutionModeDenormFlushToZero: read_float_control(in, REFRACT_MODIFIER_FTZ); break;
    case SpvExecutionModeRoundingModeRTZ:
        read_float_control(in, REFRACT_MODIFIER_ROUND_ZERO);
        break;
    /* These ask for what the IR does anyway, or only permit something. */
    case SpvExecutionModeOriginLowerLeft:
    case SpvExecutionModeXfb:
    case SpvExecutionModeDepthReplacing:
    case SpvExecutionModeDepthGreater:
    case SpvExecutionModeDepthLess:
    case SpvExecutionModeDepthUnchanged:
    case SpvExecutionModeDenormPreserve:
    case SpvExecutionModeRoundingModeRTE:
    case SpvExecutionModeSubgroupUniformControlFlowKHR:
    case SpvExecutionModePixelInterlockOrderedEXT:
    case SpvExecutionModePixelInterlockUnorderedEXT:
    case SpvExecutionModeSampleInterlockOrderedEXT:
    case SpvExecutionModeSampleInterlockUnorderedEXT: break;
    case SpvExecutionModeSignedZeroInfNanPreserve: in->preserves_nan = true; break;
    default: decline_name(in, ENUMERATION_ExecutionMode, mode);
    }
}

static void declare_domain(Importer *in, const Modes *modes) {
    if (!modes->has_domain || !modes->has_spacing) {
        DECLINE(in, "tessellation modes",
                "the evaluation shader must state the domain, the spacing and the vertex order, "
                "even if the control shader does");
    }
    script_declare(in->script, modes->domain);
    in->has_triangle_domain = modes->domain.domain == REFRACT_DOMAIN_TRIANGLES;
}

void read_modes(Importer *in, uint32_t end) {
    go_to(in, in->entry_point);
    const uint32_t function = word_at(in, 2);
    Modes modes = {.domain.kind = REFRACT_DECLARE_DOMAIN};
    /* Few shaders that need their positions to be invariant say so. */
    const bool is_invariant = in->has_invariants || in->stage < REFRACT_STAGE_FRAGMENT;
    in->modifiers = REFRACT_MODIFIER_LOOSE | (is_invariant ? REFRACT_MODIFIER_PRECISE : 0U);
    while (go_on(in) && word_in_hand(in) != end) {
        if ((in->now.opcode != SpvOpExecutionMode && in->now.opcode != SpvOpExecutionModeId) ||
            word_at(in, 1) != function) {
            continue;
        }
        const uint32_t mode = word_at(in, 2);
        if (in->stage == REFRACT_STAGE_GEOMETRY ? !read_geometry_mode(in, mode)
                                                : !read_tessellation_mode(&modes, mode)) {
            read_mode(in, mode);
        }
    }
    go_to(in, in->entry_point);
    if (in->stage == REFRACT_STAGE_TESS_EVAL) {
        declare_domain(in, &modes);
    } else if (in->stage == REFRACT_STAGE_COMPUTE) {
        const uint32_t *size = in->workgroup;
        script_declare(in->script, (Declaration){.kind = REFRACT_DECLARE_WORKGROUP,
                                                 .workgroup = {size[0], size[1], size[2]}});
    }
}

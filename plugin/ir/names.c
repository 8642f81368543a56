#include "ir/names.h"

#include "ir/format.h"
#include "ir/module.h"

#define XYZW(name) name "X", name "Y", name "Z", name "W"
#define RGBA(name) name "R", name "G", name "B", name "A"
#define STRQ(name) name "S", name "T", name "R", name "Q"
#define ONE(name) name
#define TWO(each, name) each(name "0"), each(name "1")
#define EIGHT(each, name)                                                            \
    TWO(each, name), each(name "2"), each(name "3"), each(name "4"), each(name "5"), \
        each(name "6"), each(name "7")
#define TEN(each, name) EIGHT(each, name), each(name "8"), each(name "9")

// clang-format off
// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const attributes[] = {
    [REFRACT_ATTRIBUTE_PRIMITIVE_ID] = "PrimitiveId", "Layer", "ViewportIndex", "PointSize",
    XYZW("Position"),
    TEN(XYZW, "Generic"), TEN(XYZW, "Generic1"), TEN(XYZW, "Generic2"), TWO(XYZW, "Generic3"),
    RGBA("ColorFrontDiffuse"), RGBA("ColorFrontSpecular"),
    RGBA("ColorBackDiffuse"), RGBA("ColorBackSpecular"),
    EIGHT(ONE, "ClipDistance"), "PointSpriteS", "PointSpriteT", "FogCoordinate",
    [REFRACT_ATTRIBUTE_TESSELLATION_POINT] = "TessellationEvaluationPointU",
    "TessellationEvaluationPointV", "InstanceId", "VertexId", TEN(STRQ, "FixedFncTexture"),
    "ViewportMask", [REFRACT_ATTRIBUTE_CULL_DISTANCE] = EIGHT(ONE, "CullDistance"),
    [REFRACT_ATTRIBUTE_FRONT_FACE] = "FrontFace", "BaseInstance", "BaseVertex", "DrawID",
};

static const char *const patches[] = {
    "TessellationLodLeft", "TessellationLodTop", "TessellationLodRight", "TessellationLodBottom",
    "TessellationLodInteriorU", "TessellationLodInteriorV",
    [REFRACT_PATCH_COMPONENT] = TEN(ONE, "Component"), TEN(ONE, "Component1"),
    TEN(ONE, "Component2"), TEN(ONE, "Component3"), TEN(ONE, "Component4"), TEN(ONE, "Component5"),
    TEN(ONE, "Component6"), TEN(ONE, "Component7"), TEN(ONE, "Component8"), TEN(ONE, "Component9"),
    TEN(ONE, "Component10"), TEN(ONE, "Component11"),
};
// NOLINTEND(bugprone-suspicious-missing-comma)

static const char *const statuses[] = {
    "ok", "bad argument", "bad handle", "out of memory", "syntax error", "invalid", "past a limit",
    "unsupported", "refused by the driver", "context lost", "file error", "not found", "cancelled",
    "pending",
};

static const char *const types[] = {
    "Void", "U1", "U8", "U16", "U64", "U32", "U32x2", "U32x3", "U32x4",
    "F16", "F16x2", "F16x3", "F16x4", "F32", "F32x2", "F32x3", "F32x4",
    "F64", "F64x2", "F64x3", "F64x4",
    [REFRACT_TYPE_ANY] = "Any", "Attribute", "Patch", "Address", "Op", "Texture", "Image", "Coord",
    "Texel", "Lod", "Offset", "Gradient",
};

static const char *const stages[] = {
    "vertex", "tess_control", "tess_eval", "geometry", "fragment", "compute",
};

static const char *const targets[] = {
    "2d", "2d_array", "1d", "1d_array", "3d", "cube", "cube_array", "rect", "buffer",
};

static const char *const declarations[] = {
    NULL, "cbuf", "storage", "texture", "image", "input", "output", "color", "local", "shared",
    "workgroup", "output_vertices", "invocations", "domain", "input_topology", "output_topology",
    "passthrough", "early_fragment_tests", "dual_source", "origin_upper_left",
};

static const char *const topologies[] = {
    "points", "lines", "lines_adjacency", "triangles", "triangles_adjacency", "line_strip",
    "triangle_strip",
};

static const char *const modifiers[] = {
    "precise", "ftz", "fmz", "round_down", "round_up", "round_zero", "bias", "lod_clamp", "relaxed",
    NULL, NULL, /* !component=N */ "uniform", "loose",
};

/* Flags that an option implies have no word. */
static const char *const flags[] = {
    "read", "write", NULL, "unsized", "shadow", "multisample", "flat", "noperspective", NULL, "cw",
    "centroid", "sample", "point_mode",
};
// clang-format on

static const char *const numbers[] = {NULL, "float", "uint", "sint"};
static const char *const domains[] = {"triangles", "quads", "isolines"};
static const char *const spacings[] = {"equal", "fractional_odd", "fractional_even"};

static const struct Vocabulary {
    const char *what;
    const char *const *names;
    uint32_t count;
} vocabularies[] = {
    [REFRACT_NAMES_STATUS] = {"status", statuses, COUNT_OF(statuses)},
    [REFRACT_NAMES_STAGE] = {"stage", stages, COUNT_OF(stages)},
    [REFRACT_NAMES_OPCODE] = {"opcode", NULL, OPCODE_END},
    [REFRACT_NAMES_TYPE] = {"type", types, COUNT_OF(types)},
    [REFRACT_NAMES_ATTRIBUTE] = {"attribute", attributes, COUNT_OF(attributes)},
    [REFRACT_NAMES_PATCH] = {"patch", patches, COUNT_OF(patches)},
    [REFRACT_NAMES_TARGET] = {"target", targets, COUNT_OF(targets)},
    [REFRACT_NAMES_IMAGE_FORMAT] = {"image format", NULL, IMAGE_FORMAT_COUNT},
    [NAMES_DECLARATION] = {"declaration", declarations, COUNT_OF(declarations)},
    [NAMES_NUMBER] = {"kind of number", numbers, COUNT_OF(numbers)},
    [NAMES_DOMAIN] = {"domain", domains, COUNT_OF(domains)},
    [NAMES_SPACING] = {"spacing", spacings, COUNT_OF(spacings)},
    [NAMES_TOPOLOGY] = {"topology", topologies, COUNT_OF(topologies)},
    [NAMES_MODIFIER] = {"modifier", modifiers, COUNT_OF(modifiers)},
    [NAMES_FLAG] = {"option", flags, COUNT_OF(flags)},
};

static uint32_t number_at(uint32_t vocabulary, uint32_t index) {
    return vocabulary == REFRACT_NAMES_IMAGE_FORMAT ? image_formats[index].gl : index;
}

const char *name_of(uint32_t vocabulary, uint32_t number) {
    if (vocabulary == REFRACT_NAMES_IMAGE_FORMAT) {
        const ImageFormat *format = image_format(number);
        return format ? format->name : NULL;
    }
    if (vocabulary >= COUNT_OF(vocabularies) || number >= vocabularies[vocabulary].count) {
        return NULL;
    }
    return vocabulary == REFRACT_NAMES_OPCODE ? opcode_name(number)
                                              : vocabularies[vocabulary].names[number];
}

bool name_find(uint32_t vocabulary, Slice name, uint32_t *number) {
    const uint32_t count = vocabulary < COUNT_OF(vocabularies) ? vocabularies[vocabulary].count : 0;
    for (uint32_t index = 0; index < count; index++) {
        const char *candidate = name_of(vocabulary, number_at(vocabulary, index));
        if (candidate && slice_is(name, candidate)) {
            *number = number_at(vocabulary, index);
            return true;
        }
    }
    return false;
}

void names_suggest(Suggestion *suggestion, uint32_t vocabulary) {
    for (uint32_t index = 0; index < vocabularies[vocabulary].count; index++) {
        suggestion_consider(suggestion, name_of(vocabulary, number_at(vocabulary, index)));
    }
}

uint32_t name_require(Job *job, uint32_t vocabulary, Slice name) {
    uint32_t number;
    if (name_find(vocabulary, name, &number)) {
        return number;
    }
    if (slice_is_empty(name)) {
        job_fail(job, REFRACT_ERROR_SYNTAX, "the %s is missing", vocabularies[vocabulary].what);
    }
    Suggestion suggestion = suggestion_for(name);
    names_suggest(&suggestion, vocabulary);
    suggestion_fail(&suggestion, job, REFRACT_ERROR_SYNTAX, vocabularies[vocabulary].what);
}

#include "core/signature.h"

#include "ir/target.h"

/* A constraint on a type: a set of scalars with a width, or else a relation. */
enum {
    NONE = 0,
    BOOL = 1 << TYPE_BOOL,
    UINT = 1 << TYPE_UINT,
    INT = 1 << TYPE_INT,
    FLOAT = 1 << TYPE_FLOAT,
    WIDE = 1 << TYPE_UINT64 | 1 << TYPE_INT64,
    INTEGER = UINT | INT,
    REAL = FLOAT | 1 << TYPE_DOUBLE,
    NUMBER = INTEGER | REAL,
    ANY = BOOL | NUMBER | WIDE,

    /* With no width, an operand has as many components as the result. */
    ONE = 1 << 8,
    TWO = 2 << 8,
    ONE_OR_EACH = 3 << 8,
    SAME_SIZE = 4 << 8,   /* as many bytes as the result */
    ONE_IF_BOOL = 5 << 8, /* GLSL has no logic on vectors of bools */
    COORDINATE = 6 << 8,  /* the target's axes and its layer */
    AXES = 7 << 8,        /* without the layer */
    EXTENT = 8 << 8,      /* the components of its size */
    WIDTHS = 15 << 8,

    SAME = 1 << 12,     /* the result's type */
    AS_FIRST = 2 << 12, /* the first operand's */
    PART = 3 << 12,     /* the result's scalar, with any width */
    ROUTINE = 4 << 12,  /* what routines.inc says */
    /* What picks an array's element, a vertex, a vector's component or an image's texel. */
    PLACE = 5 << 12,
    ELEMENT = 6 << 12, /* what is there */
    TEXEL = 7 << 12,   /* the texture's type, a comparison's float, or residency's bool */
    RELATIONS = 7 << 12,

    OPTIONAL = 1 << 15,

    LOGICAL = BOOL | INTEGER | ONE_IF_BOOL,
    MAYBE_FLOAT = FLOAT | ONE | OPTIONAL,
    MAYBE_INT = INT | ONE | OPTIONAL,
    MAYBE_OFFSET = INT | AXES | OPTIONAL,
};

static const struct Signature {
    uint16_t types[1 + NODE_OPERANDS]; /* the result's first */
} signatures[OPERATION_COUNT] = {
#define OPERATION(name, traits, ...) {{__VA_ARGS__}},
#include "core/operations.inc"
#undef OPERATION
};

static const Global *global_of(const Shader *shader, const Node *node) {
    return &shader->globals.items[node->immediate];
}

static uint32_t words_of(Type type) {
    return components_of(type) * (scalar_of(type) >= TYPE_DOUBLE ? 2 : 1);
}

static uint32_t target_width(const Global *global, uint32_t width) {
    const uint32_t target = global->declaration->target;
    if (width != COORDINATE) {
        return width == AXES ? target_axes(target) : target_size_components(target);
    }
    return global->space == SPACE_IMAGE ? target_texel_components(target)
                                        : target_coordinate_components(target);
}

static bool has_width(const Shader *shader, const Node *node, Type type, uint32_t width) {
    const uint32_t components = components_of(type);
    switch (width) {
    case NONE: return components == components_of(node->type);
    case ONE: return components == 1;
    case TWO: return components == 2;
    case ONE_OR_EACH: return components == 1 || components == components_of(node->type);
    case SAME_SIZE: return words_of(type) == words_of(node->type);
    case ONE_IF_BOOL: return components == 1 || scalar_of(type) != TYPE_BOOL;
    default: return components == target_width(global_of(shader, node), width);
    }
}

static uint32_t place_constraint(const Global *global) {
    if (global->space == SPACE_IMAGE) {
        return INT | COORDINATE;
    }
    if (global_is_array(global)) {
        return global->space == SPACE_SELECTOR ? UINT | TWO : INTEGER | ONE;
    }
    return global->space == SPACE_VARIABLE ? NONE : INTEGER | ONE | OPTIONAL;
}

static Type element_type(const Shader *shader, const Node *node) {
    const Type type = global_element_type(global_of(shader, node), node->operands[0]);
    return node_has(node, TRAIT_ATOMIC) ? scalar_of(type) : type;
}

/* `column` is 0 for the result, and 1 for the first operand. */
static bool fits(const Shader *shader, const Node *node, uint32_t column, Type type) {
    uint32_t constraint = signatures[node->operation].types[column];
    if (column == 1 + LOOKUP_ELEMENT && node_has(node, TRAIT_GLOBAL)) {
        constraint = global_has_elements(global_of(shader, node)) ? UINT | ONE : NONE;
    }
    if (constraint == PLACE) {
        constraint = place_constraint(global_of(shader, node));
    }
    if (constraint == ROUTINE) {
        return type == routines[node->immediate].types[column];
    }
    if (type == TYPE_VOID) {
        return constraint == NONE || constraint & OPTIONAL;
    }
    switch (constraint & RELATIONS) {
    case SAME: return type == node->type;
    case AS_FIRST: return type == shader->nodes.items[node->operands[0]].type;
    case PART: return scalar_of(type) == scalar_of(node->type);
    case ELEMENT: return type == element_type(shader, node);
    case TEXEL: return type == TYPE_BOOL || type == lookup_texel_type(shader, node);
    default:
        return constraint >> scalar_of(type) & 1 &&
               has_width(shader, node, type, constraint & WIDTHS);
    }
}

bool signature_fits_result(const Shader *shader, const Node *node) {
    return fits(shader, node, 0, node->type);
}

bool signature_fits_operand(const Shader *shader, const Node *node, uint32_t index) {
    const Value operand = index < node->count ? node->operands[index] : 0;
    return fits(shader, node, 1 + index, shader->nodes.items[operand].type);
}

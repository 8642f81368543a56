/* Reads, writes, atomics and lookups. */
#include "backends/glsl/emitter.h"
#include "ir/target.h"

static void put_element(const GlslEmitter *emitter, const Node *node) {
    const Global *global = global_of(emitter, node);
    const bool is_in_block = global->flags & GLOBAL_PER_VERTEX && global->built_in;
    if (is_in_block) {
        put(emitter, global->space == SPACE_INPUT ? "gl_in" : "gl_out");
    } else {
        put(emitter, emitter->names[node->immediate]);
    }
    const Node *index = &emitter->nodes[node->operands[0]];
    if (node->operands[0]) {
        text_add_char(emitter->text, '[');
        if (index->operation == OP_CONSTANT) {
            text_add_number(emitter->text, index->operands[0]);
        } else {
            put_value(emitter, node->operands[0]);
        }
        text_add_char(emitter->text, ']');
    }
    if (is_in_block) {
        put(emitter, ".");
        put(emitter, emitter->names[node->immediate]);
    }
}

/* A texture or an image. */
static void put_unit(const GlslEmitter *emitter, const Node *node) {
    put(emitter, emitter->names[node->immediate]);
    if (node->operands[LOOKUP_ELEMENT]) {
        put(emitter, "[");
        put_value(emitter, node->operands[LOOKUP_ELEMENT]);
        put(emitter, "]");
    }
}

/* The function's name is `prefix` and `suffix`, and the global comes before the operands. */
static void put_function_of(const GlslEmitter *emitter, const char *prefix, const char *suffix,
                            const Node *node) {
    const bool takes_element = global_of(emitter, node)->space < SPACE_TEXTURE;
    put(emitter, prefix);
    put(emitter, suffix);
    put(emitter, "(");
    if (takes_element) {
        put_element(emitter, node);
    } else {
        put_unit(emitter, node);
    }
    for (uint32_t index = takes_element; index < LOOKUP_ELEMENT; index++) {
        put_argument(emitter, node->operands[index]);
    }
    put(emitter, ")");
}

/* A comparison's reference joins the coordinate where there is room, but never in a gather. */
static void put_coordinate(const GlslEmitter *emitter, const Node *node) {
    const uint32_t target = global_of(emitter, node)->declaration->target;
    const Value reference = node->operands[LOOKUP_REFERENCE];
    const uint32_t components = target_coordinate_components(target);
    const bool joins = reference && node->operation != OP_GATHER && components < MAX_COMPONENTS;
    put(emitter, joins ? (components == 3 ? ", vec4(" : ", vec3(") : ", ");
    put_value(emitter, node->operands[LOOKUP_COORDINATE]);
    put(emitter, joins && components == 1 ? ", 0.0" : "");
    put_argument(emitter, reference);
    put(emitter, joins ? ")" : "");
}

static const char *lookup_stem(const GlslEmitter *emitter, const Node *node) {
    switch (node->operation) {
    case OP_SAMPLE: return "texture";
    case OP_SAMPLE_LEVEL: return "textureLod";
    case OP_SAMPLE_GRADIENT: return "textureGrad";
    case OP_GATHER: return "textureGather";
    default: return global_of(emitter, node)->space == SPACE_IMAGE ? "imageLoad" : "texelFetch";
    }
}

static void put_lookup(const GlslEmitter *emitter, const Node *node) {
    const Value *operands = node->operands;
    const bool is_sparse = node->type == TYPE_BOOL;
    const char *stem = lookup_stem(emitter, node);
    if (is_sparse) {
        put(emitter, "sparseTexelsResidentARB(sparse");
        text_add_char(emitter->text, (char)(*stem++ - 'a' + 'A'));
    }
    put(emitter, stem);
    put(emitter, operands[LOOKUP_OFFSET] ? "Offset" : "");
    put(emitter, operands[LOOKUP_MIN_LOD] ? "Clamp" : "");
    put(emitter, is_sparse || operands[LOOKUP_MIN_LOD] ? "ARB(" : "(");
    put_unit(emitter, node);
    put_coordinate(emitter, node);
    /* A bias and a gather's component are optional, and so come last. */
    const bool lod_is_last = node->operation == OP_SAMPLE || node->operation == OP_GATHER;
    for (uint32_t index = lod_is_last ? LOOKUP_OFFSET : LOOKUP_LOD; index < LOOKUP_ELEMENT;
         index++) {
        put_argument(emitter, operands[index]);
    }
    if (is_sparse) {
        put(emitter, ", ");
        put_temporary(emitter, (Value)(node - emitter->nodes));
        put(emitter, "_texel");
    }
    put_argument(emitter, lod_is_last ? operands[LOOKUP_LOD] : 0);
    put(emitter, is_sparse ? "))" : ")");
}

static const char *interpolation_suffix(const Node *node) {
    return node->operands[1] ? "Sample" : node->operands[2] ? "Offset" : "Centroid";
}

const char *atomic_suffix(Operation atomic) {
    static const char *const suffixes[] = {"Add", "Min", "Max",      "And",
                                           "Or",  "Xor", "Exchange", "CompSwap"};
    return suffixes[atomic - OP_ATOMIC_ADD];
}

void put_access(const GlslEmitter *emitter, const Node *node) {
    if (global_of(emitter, node)->space == SPACE_SELECTOR) {
        put_selector_call(emitter, node);
        return;
    }
    const bool is_image = global_of(emitter, node)->space == SPACE_IMAGE;
    switch (node->operation) {
    case OP_READ:
    case OP_LOAD:
    case OP_STORE:
        if (is_image) {
            put_function_of(emitter, "image", node->type ? "Load" : "Store", node);
        } else {
            put_element(emitter, node);
        }
        break;
    case OP_INTERPOLATE:
        put_function_of(emitter, "interpolateAt", interpolation_suffix(node), node);
        break;
    case OP_LENGTH:
        put(emitter, emitter->names[node->immediate]);
        put(emitter, ".length()");
        break;
    case OP_SAMPLE:
    case OP_SAMPLE_LEVEL:
    case OP_SAMPLE_GRADIENT:
    case OP_GATHER:
    case OP_FETCH: put_lookup(emitter, node); break;
    case OP_SIZE: put_function_of(emitter, is_image ? "image" : "texture", "Size", node); break;
    case OP_LEVELS: put_function_of(emitter, "texture", "QueryLevels", node); break;
    case OP_SAMPLES: put_function_of(emitter, "texture", "Samples", node); break;
    case OP_QUERY_LEVEL: put_function_of(emitter, "texture", "QueryLod", node); break;
    default:
        put_function_of(emitter, is_image ? "imageAtomic" : "atomic",
                        atomic_suffix(node->operation), node);
    }
}

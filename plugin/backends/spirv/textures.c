/* Lookups in textures, and queries of textures and images. */
#include "backends/spirv/emitter.h"

/* An instruction's operands, whose optional ones follow a mask in the order of its bits. */
typedef struct Lookup {
    uint32_t words[10];
    uint32_t count;
    uint32_t mask; /* its place in `words`, or 0 while there is none */
} Lookup;

static void add(Lookup *lookup, uint32_t word) {
    lookup->words[lookup->count++] = word;
}

static void add_optional(Lookup *lookup, SpvImageOperandsMask kind, Id operand) {
    if (!lookup->mask) {
        lookup->mask = lookup->count++;
    }
    lookup->words[lookup->mask] |= kind;
    add(lookup, operand);
}

Id spirv_unit(SpirvEmitter *emitter, const Node *node) {
    const Variable *variable = &emitter->variables[node->immediate];
    const Value element = node->operands[LOOKUP_ELEMENT];
    if (!element) {
        return variable->id;
    }
    spirv_require(emitter->writer, global_of(emitter, node)->space == SPACE_IMAGE
                                       ? SpvCapabilityStorageImageArrayDynamicIndexing
                                       : SpvCapabilitySampledImageArrayDynamicIndexing);
    const Id pointer = spirv_pointer_type(emitter->writer, variable->storage, variable->type);
    return compute_as(emitter, SpvOpAccessChain, pointer,
                      WORDS(variable->id, id_of(emitter, element)));
}

static Id load_sampled(SpirvEmitter *emitter, const Node *node) {
    const Variable *variable = &emitter->variables[node->immediate];
    return compute_as(emitter, SpvOpLoad, variable->type, WORDS(spirv_unit(emitter, node)));
}

/* An image, or a texture without its sampler. */
static Id load_unsampled(SpirvEmitter *emitter, const Node *node) {
    const Variable *variable = &emitter->variables[node->immediate];
    const Id loaded = load_sampled(emitter, node);
    return variable->type == variable->image
               ? loaded
               : compute_as(emitter, SpvOpImage, variable->image, WORDS(loaded));
}

/* Only a fragment shader may leave the level implicit, and a rectangle has none to name. */
static void add_base_level(SpirvEmitter *emitter, Lookup *lookup, const Declaration *texture) {
    if (texture->target == REFRACT_TARGET_RECT) {
        const Id flat = spirv_constant(emitter->writer, vector_of(TYPE_FLOAT, 2), 0);
        add_optional(lookup, SpvImageOperandsGradMask, flat);
        add(lookup, flat);
    } else {
        add_optional(lookup, SpvImageOperandsLodMask,
                     spirv_constant(emitter->writer, TYPE_FLOAT, 0));
    }
}

static void add_level(SpirvEmitter *emitter, Lookup *lookup, const Node *node) {
    const Value lod = node->operands[LOOKUP_LOD];
    const Declaration *texture = global_of(emitter, node)->declaration;
    if (node->operation == OP_SAMPLE && emitter->stage != REFRACT_STAGE_FRAGMENT) {
        add_base_level(emitter, lookup, texture);
    } else if (node->operation == OP_SAMPLE_GRADIENT) {
        add_optional(lookup, SpvImageOperandsGradMask, id_of(emitter, lod));
        add(lookup, id_of(emitter, node->operands[LOOKUP_GRADIENT_Y]));
    } else if (lod && node->operation == OP_GATHER) {
        add(lookup, id_of(emitter, lod));
    } else if (lod && !(texture->flags & REFRACT_DECLARED_MULTISAMPLE)) {
        add_optional(lookup,
                     node->operation == OP_SAMPLE ? SpvImageOperandsBiasMask
                                                  : SpvImageOperandsLodMask,
                     id_of(emitter, lod));
    }
}

/* A coordinate may have components to spare. */
static Id coordinate(SpirvEmitter *emitter, const Node *node) {
    const Value position = node->operands[LOOKUP_COORDINATE];
    const Value reference = node->operands[LOOKUP_REFERENCE];
    if (!reference || type_of(emitter, position) != TYPE_FLOAT ||
        !emitter->options->workarounds->has[WORKAROUND_SPIRV_SHADOW_1D]) {
        return id_of(emitter, position);
    }
    const Id unused = spirv_constant(emitter->writer, TYPE_FLOAT, 0);
    return compute(emitter, SpvOpCompositeConstruct, TYPE_FLOAT3,
                   WORDS(id_of(emitter, position), unused, id_of(emitter, reference)));
}

static Lookup list_operands(SpirvEmitter *emitter, const Node *node) {
    const Value *operands = node->operands;
    Lookup lookup = {0};
    add(&lookup,
        node->operation == OP_FETCH ? load_unsampled(emitter, node) : load_sampled(emitter, node));
    add(&lookup, coordinate(emitter, node));
    if (operands[LOOKUP_REFERENCE]) {
        add(&lookup, id_of(emitter, operands[LOOKUP_REFERENCE]));
    }
    add_level(emitter, &lookup, node);
    if (operands[LOOKUP_OFFSET]) {
        const bool is_constant = shader_is_constant(emitter->shader, operands[LOOKUP_OFFSET]);
        if (!is_constant) {
            spirv_require(emitter->writer, SpvCapabilityImageGatherExtended);
        }
        add_optional(&lookup,
                     is_constant ? SpvImageOperandsConstOffsetMask : SpvImageOperandsOffsetMask,
                     id_of(emitter, operands[LOOKUP_OFFSET]));
    }
    if (global_of(emitter, node)->declaration->flags & REFRACT_DECLARED_MULTISAMPLE) {
        add_optional(&lookup, SpvImageOperandsSampleMask, id_of(emitter, operands[LOOKUP_LOD]));
    }
    if (operands[LOOKUP_MIN_LOD]) {
        spirv_require(emitter->writer, SpvCapabilityMinLod);
        add_optional(&lookup, SpvImageOperandsMinLodMask, id_of(emitter, operands[LOOKUP_MIN_LOD]));
    }
    return lookup;
}

typedef struct Opcodes {
    SpvOp plain, sparse;
} Opcodes;
#define OPCODES(name) ((Opcodes){SpvOpImage##name, SpvOpImageSparse##name})

static Opcodes opcodes_of(const SpirvEmitter *emitter, const Node *node) {
    const bool compares = node->operands[LOOKUP_REFERENCE];
    if (node->operation == OP_FETCH) {
        return global_of(emitter, node)->space == SPACE_IMAGE ? OPCODES(Read) : OPCODES(Fetch);
    }
    if (node->operation == OP_GATHER) {
        return compares ? OPCODES(DrefGather) : OPCODES(Gather);
    }
    if (node->operation == OP_SAMPLE && emitter->stage == REFRACT_STAGE_FRAGMENT) {
        return compares ? OPCODES(SampleDrefImplicitLod) : OPCODES(SampleImplicitLod);
    }
    return compares ? OPCODES(SampleDrefExplicitLod) : OPCODES(SampleExplicitLod);
}

static Id residency(SpirvEmitter *emitter, const Node *node, Words operands) {
    Writer *writer = emitter->writer;
    const Global *global = global_of(emitter, node);
    spirv_require(writer, SpvCapabilitySparseResidency);
    if (global->space == SPACE_IMAGE && !global->image_format) {
        spirv_require(writer, SpvCapabilityStorageImageReadWithoutFormat);
    }

    const Id code_type = spirv_type(writer, TYPE_INT);
    const Id texel_type = spirv_type(writer, lookup_texel_type(emitter->shader, node));
    const Id both = compute_as(
        emitter, opcodes_of(emitter, node).sparse,
        spirv_declare(writer, SpvOpTypeStruct, 0, WORDS(code_type, texel_type)), operands);
    const Id code = compute(emitter, SpvOpCompositeExtract, TYPE_INT, WORDS(both, 0));
    return compute(emitter, SpvOpImageSparseTexelsResident, TYPE_BOOL, WORDS(code));
}

Id spirv_lookup(SpirvEmitter *emitter, const Node *node) {
    const Lookup lookup = list_operands(emitter, node);
    const Words operands = {lookup.words, lookup.count};
    return node->type == TYPE_BOOL
               ? residency(emitter, node, operands)
               : compute(emitter, opcodes_of(emitter, node).plain, node->type, operands);
}

Id spirv_query(SpirvEmitter *emitter, const Node *node) {
    spirv_require(emitter->writer, SpvCapabilityImageQuery);
    const Value operand = node->operands[0];
    if (node->operation == OP_QUERY_LEVEL) {
        const Id texture = load_sampled(emitter, node);
        return compute(emitter, SpvOpImageQueryLod, node->type,
                       WORDS(texture, id_of(emitter, operand)));
    }
    const Id image = load_unsampled(emitter, node);
    switch (node->operation) {
    case OP_LEVELS: return compute(emitter, SpvOpImageQueryLevels, node->type, WORDS(image));
    case OP_SAMPLES: return compute(emitter, SpvOpImageQuerySamples, node->type, WORDS(image));
    default:
        return operand ? compute(emitter, SpvOpImageQuerySizeLod, node->type,
                                 WORDS(image, id_of(emitter, operand)))
                       : compute(emitter, SpvOpImageQuerySize, node->type, WORDS(image));
    }
}

#include "shaders.h"

#include "common/memory.h"

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>
#include <stdlib.h>

/* The header has only an inline definition. */
// NOLINTNEXTLINE(readability-redundant-declaration)
extern void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

enum { BOUND_WORD = 3, HEADER_WORDS = 5, MOST_BINDINGS = 256 };

static SpvOp unsigned_form(SpvOp opcode) {
    switch (opcode) {
    case SpvOpSLessThan: return SpvOpULessThan;
    case SpvOpSLessThanEqual: return SpvOpULessThanEqual;
    case SpvOpSGreaterThan: return SpvOpUGreaterThan;
    case SpvOpSGreaterThanEqual: return SpvOpUGreaterThanEqual;
    case SpvOpSDiv: return SpvOpUDiv;
    case SpvOpShiftRightArithmetic: return SpvOpShiftRightLogical;
    case SpvOpBitFieldSExtract: return SpvOpBitFieldUExtract;
    case SpvOpConvertSToF: return SpvOpConvertUToF;
    default: return opcode;
    }
}

/* `is_unsigned` has an item for each type and value. */
static void note_signedness(SpvOp opcode, const uint32_t *words, bool *is_unsigned) {
    bool has_result;
    bool has_type;
    SpvHasResultAndType(opcode, &has_result, &has_type);
    if (opcode == SpvOpTypeInt) {
        is_unsigned[words[1]] = !words[3];
    } else if (opcode == SpvOpTypeVector) {
        is_unsigned[words[1]] = is_unsigned[words[2]];
    } else if (has_result && has_type) {
        is_unsigned[words[2]] = is_unsigned[words[1]];
    }
}

static SpvOp spoil(SpvOp opcode, uint32_t *words, const bool *is_unsigned) {
    if (injects(INJECTED_SPIRV_SIGNED) && unsigned_form(opcode) != opcode &&
        is_unsigned[words[3]]) {
        return unsigned_form(opcode);
    }
    /* Each ordered comparison has an even number, and its unordered twin the next. */
    if (injects(INJECTED_SPIRV_UNORDERED) && opcode >= SpvOpFOrdEqual &&
        opcode <= SpvOpFUnordGreaterThanEqual) {
        return opcode ^ 1;
    }
    if (injects(INJECTED_SPIRV_CLAMP) && opcode == SpvOpExtInst && words[4] == GLSLstd450FClamp) {
        words[4] = GLSLstd450Fma;
    }
    if (opcode == SpvOpBitReverse) {
        crash_or_hang();
        return injects(INJECTED_MISCOMPILE) ? SpvOpNot : opcode;
    }
    return opcode;
}

/* Whether two variables on one binding, both of them storage blocks, are reached into. */
static bool has_two_views(const uint32_t *words, size_t count) {
    struct Id {
        bool is_storage;
        uint32_t binding;
    } *ids = ALLOCATE(struct Id, words[BOUND_WORD]);
    uint32_t users[MOST_BINDINGS] = {0};
    bool found = false;
    for (const uint32_t *at = words + HEADER_WORDS; at < words + count;
         at += *at >> SpvWordCountShift) {
        const SpvOp opcode = *at & SpvOpCodeMask;
        if (opcode == SpvOpDecorate && at[2] == SpvDecorationBufferBlock) {
            ids[at[1]].is_storage = true;
        } else if (opcode == SpvOpDecorate && at[2] == SpvDecorationBinding) {
            ids[at[1]].binding = at[3] % MOST_BINDINGS;
        } else if (opcode == SpvOpTypePointer) {
            ids[at[1]].is_storage = ids[at[3]].is_storage;
        } else if (opcode == SpvOpVariable) {
            ids[at[2]].is_storage = ids[at[1]].is_storage;
        } else if (opcode == SpvOpAccessChain && ids[at[3]].is_storage) {
            uint32_t *user = &users[ids[at[3]].binding];
            found |= *user && *user != at[3];
            *user = at[3];
        }
    }
    free(ids);
    return found;
}

/* The plugin decorates each output with its buffer, and straight after with its stride. */
static void spread_last_stride(uint32_t *words, size_t count) {
    uint32_t last = 0;
    for (int sweep = 0; sweep < 2; sweep++) {
        for (uint32_t *at = words + HEADER_WORDS; at < words + count;
             at += *at >> SpvWordCountShift) {
            if ((*at & SpvOpCodeMask) != SpvOpDecorate || at[2] != SpvDecorationXfbStride) {
                continue;
            }
            if (!sweep) {
                last = at[3];
            } else if (at[-1] == 0) {
                at[3] = last;
            }
        }
    }
}

/* What has been seen of an id so far. */
typedef struct Seen {
    bool is_float;     /* a scalar type, or a value of it */
    bool is_block;     /* a block's struct, or a pointer to it */
    bool has_variable; /* of such a pointer */

} Seen;

/* Whether an injected bug makes the driver refuse the instruction. */
static bool is_refused(const uint32_t *words, Seen *seen, bool *is_control_shader) {
    const SpvOp opcode = *words & SpvOpCodeMask;
    bool has_result;
    bool has_type;
    SpvHasResultAndType(opcode, &has_result, &has_type);
    if (has_result && has_type) {
        seen[words[2]].is_float = seen[words[1]].is_float;
    }
    switch (opcode) {
    case SpvOpEntryPoint:
        *is_control_shader = words[1] == SpvExecutionModelTessellationControl;
        return false;
    case SpvOpTypeFloat: seen[words[1]].is_float = true; return false;
    case SpvOpTypePointer: seen[words[1]].is_block = seen[words[3]].is_block; return false;
    case SpvOpDecorate:
        seen[words[1]].is_block |=
            words[2] == SpvDecorationBlock || words[2] == SpvDecorationBufferBlock;

        return injects(INJECTED_SPIRV_VERTEX_BLOCK) && *is_control_shader &&
               words[2] == SpvDecorationBuiltIn && words[3] == SpvBuiltInPosition;
    case SpvOpVariable: {
        const bool is_second = seen[words[1]].has_variable;
        seen[words[1]].has_variable = seen[words[1]].is_block;
        return injects(INJECTED_SPIRV_BLOCK_TYPES) && is_second;
    }
    case SpvOpImageSampleDrefImplicitLod:
        return injects(INJECTED_SPIRV_SHADOW_BIAS) && *words >> SpvWordCountShift > 6 &&
               words[6] & SpvImageOperandsBiasMask;
    case SpvOpImageSampleDrefExplicitLod:
        return injects(INJECTED_SPIRV_SHADOW_1D) && seen[words[4]].is_float;
    case SpvOpBitReverse: return injects(INJECTED_REFUSE);
    default: return false;
    }
}

bool spoil_spirv(uint32_t *words, size_t count) {
    bool *is_unsigned = ALLOCATE(bool, words[BOUND_WORD]);
    Seen *seen = ALLOCATE(Seen, words[BOUND_WORD]);
    bool is_control_shader = false;
    bool refuses = injects(INJECTED_SPIRV_VIEWS) && has_two_views(words, count);
    for (size_t at = HEADER_WORDS; at < count; at += words[at] >> SpvWordCountShift) {
        const SpvOp opcode = words[at] & SpvOpCodeMask;
        refuses |= is_refused(&words[at], seen, &is_control_shader);
        note_signedness(opcode, &words[at], is_unsigned);
        words[at] ^= opcode ^ spoil(opcode, &words[at], is_unsigned);
    }
    if (injects(INJECTED_SPIRV_STRIDES)) {
        spread_last_stride(words, count);
    }
    free(is_unsigned);
    free(seen);
    return !refuses;
}

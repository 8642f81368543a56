/* One look at every function, before any is read. Besides finding the blocks, it decides which
 * arrays need addresses. What a function does to a parameter is noted on the type. */
#include "reader/importer.h"

#include <GLSL.std.450.h>

/* Up to this length, a run-time index is cheaper as a row of selects. */
enum { LONGEST_UNADDRESSED = 8 };

static PointerUse *use_at(Importer *in, uint32_t index) {
    return &definition_of(in, word_at(in, index))->use;
}

/* Of a global variable too, though the survey does not pass its declaration. */
static PointerUse *base_at(Importer *in, uint32_t index) {
    Definition *base = definition_of(in, word_at(in, index));
    if (base->meaning == MEANS_VARIABLE && !base->use.root) {
        const uint32_t here = word_in_hand(in);
        go_to(in, base->word);
        base->use = (PointerUse){type_at(in, 1)->element, .root = word_at(in, 2)};
        go_to(in, here);
    }
    return &base->use;
}

static bool is_constant_at(Importer *in, uint32_t index) {
    return definition_of(in, word_at(in, index))->meaning == MEANS_VALUE;
}

static void note_chain(Importer *in) {
    const PointerUse *base = base_at(in, 3);
    DataType *type = base->pointee;
    for (uint32_t index = 4; type && index < in->now.count; index++) {
        if (type->members) {
            type = (DataType *)type_part(in, type, number_at(in, index));
            continue;
        }
        if (type->length > LONGEST_UNADDRESSED && !is_constant_at(in, index)) {
            PointerUse *root = &in->ids[base->root]->use;
            root->is_indexed = true;
            type->is_indexed |= root->is_parameter;
        }
        type = type->element;
    }
    PointerUse *chain = use_at(in, 2);
    chain->pointee = type;
    chain->root = base->root;
}

static void note_writes(Importer *in, uint32_t first, uint32_t end) {
    for (uint32_t index = first; index < end; index++) {
        const uint32_t root = base_at(in, index)->root;
        if (root) {
            in->ids[root]->use.writes++;
            in->ids[root]->use.is_passed |= in->now.opcode == SpvOpFunctionCall;
        }
    }
}

static void note_store(Importer *in) {
    PointerUse *use = base_at(in, 1);
    note_writes(in, 1, 2);
    if (use->root == word_at(in, 1) && is_constant_at(in, 2)) {
        use->constant = word_at(in, 2);
    }
}

static void note_exits(Importer *in, BlockExits *block) {
    uint32_t *successors = block->successors;
    switch (in->now.opcode) {
    case SpvOpLoopMerge: block->loop_merge = word_in_hand(in); /* fall through */
    case SpvOpSelectionMerge: successors[0] = word_at(in, 1); break;
    case SpvOpBranch: successors[0] = block->loop_merge ? successors[0] : word_at(in, 1); break;
    case SpvOpBranchConditional:
        for (uint32_t side = 0; !block->loop_merge && side < 2; side++) {
            successors[side] = word_at(in, 2 + side);
        }
        break;
    default: break;
    }
}

void survey_functions(Importer *in) {
    BlockExits *block = &(BlockExits){0};
    do {
        switch (in->now.opcode) {
        case SpvOpFunction: define(in, 2, MEANS_FUNCTION); break;
        case SpvOpLabel: block = &define(in, 1, MEANS_LABEL)->block; break;
        case SpvOpVariable:
        case SpvOpFunctionParameter:
            use_at(in, 2)->pointee = type_at(in, 1)->element;
            use_at(in, 2)->root = word_at(in, 2);
            use_at(in, 2)->is_parameter = in->now.opcode == SpvOpFunctionParameter;
            break;
        case SpvOpAccessChain:
        case SpvOpInBoundsAccessChain:
        case SpvOpCopyObject: note_chain(in); break;
        case SpvOpStore: note_store(in); break;
        case SpvOpCopyMemory: note_writes(in, 1, 2); break;
        case SpvOpFunctionCall: note_writes(in, 4, in->now.count); break;
        case SpvOpExtInst:
            if (word_at(in, 4) == GLSLstd450Modf || word_at(in, 4) == GLSLstd450Frexp) {
                note_writes(in, 6, in->now.count);
            }
            break;
        default: note_exits(in, block);
        }
    } while (go_on(in));
}

/* Structured control flow. What cannot be reached is left out, so the only blocks without a
 * predecessor are the merge blocks and continue targets that SPIR-V insists on. */
#include "backends/spirv/emitter.h"

enum { MAX_CONSTRUCTS = 1023 /* one of SPIR-V's universal limits */ };

static void begin_block(SpirvEmitter *emitter, Id label) {
    perform(emitter, SpvOpLabel, WORDS(label));
    emitter->flow.block = label;
}

static void end_block(SpirvEmitter *emitter, SpvOp terminator, Words operands) {
    perform(emitter, terminator, operands);
    emitter->flow.block = 0;
}

/* Gives the block that branched, or 0 if control did not come this far. */
static Id leave_for(SpirvEmitter *emitter, Id label) {
    const Id block = emitter->flow.block;
    if (block) {
        end_block(emitter, SpvOpBranch, WORDS(label));
    }
    return block;
}

static Construct *open_construct(SpirvEmitter *emitter) {
    Writer *writer = emitter->writer;
    if (emitter->flow.constructs.count == MAX_CONSTRUCTS) {
        job_refuse(writer->job, "SPIR-V nesting",
                   "control flow is nested more than %d deep, which SPIR-V does not allow",
                   MAX_CONSTRUCTS);
    }
    Construct *construct = &LIST_APPEND(writer->job, emitter->flow.constructs);
    *construct = (Construct){.merge = spirv_new_id(writer)};
    construct->other = spirv_new_id(writer);
    return construct;
}

static void close_construct(SpirvEmitter *emitter, bool is_reached) {
    begin_block(emitter, LIST_LAST(emitter->flow.constructs).merge);
    emitter->flow.constructs.count--;
    if (!is_reached) {
        end_block(emitter, SpvOpUnreachable, NO_WORDS);
    }
}

static void begin_if(SpirvEmitter *emitter, Id condition) {
    Construct *selection = open_construct(emitter);
    const Id then = spirv_new_id(emitter->writer);
    selection->header = emitter->flow.block;
    perform(emitter, SpvOpSelectionMerge, WORDS(selection->merge, SpvSelectionControlMaskNone));
    perform(emitter, SpvOpBranchConditional, WORDS(condition, then, selection->other));
    selection->false_word = emitter->writer->sections[SECTION_CODE].count - 1;
    begin_block(emitter, then);
}

static bool arm_is_empty(const Node *opening) {
    const Node *node = opening + 1;
    while (node->operation <= OP_CONSTANT || node->operation == OP_YIELD) {
        node++;
    }
    return node->operation == OP_END_IF;
}

static void begin_else(SpirvEmitter *emitter, const Node *node) {
    Construct *selection = &LIST_LAST(emitter->flow.constructs);
    selection->then_end = leave_for(emitter, selection->merge);
    if (arm_is_empty(node)) {
        emitter->writer->sections[SECTION_CODE].items[selection->false_word] = selection->merge;
        emitter->flow.block = selection->header;
    } else {
        begin_block(emitter, selection->other);
    }
}

static void end_if(SpirvEmitter *emitter) {
    ControlFlow *flow = &emitter->flow;
    const Construct *selection = &LIST_LAST(flow->constructs);
    flow->arms[0] = selection->then_end;
    flow->arms[1] =
        flow->block == selection->header ? flow->block : leave_for(emitter, selection->merge);
    close_construct(emitter, flow->arms[0] || flow->arms[1]);
}

static Id phi(SpirvEmitter *emitter, const Node *node) {
    Id operands[4];
    uint32_t count = 0;
    for (uint32_t arm = 0; arm < 2; arm++) {
        if (emitter->flow.arms[arm]) {
            operands[count++] = id_of(emitter, node->operands[arm]);
            operands[count++] = emitter->flow.arms[arm];
        }
    }
    return compute(emitter, SpvOpPhi, node->type, (Words){operands, count});
}

static void begin_loop(SpirvEmitter *emitter) {
    ControlFlow *flow = &emitter->flow;
    Construct *loop = open_construct(emitter);
    loop->header = spirv_new_id(emitter->writer);
    loop->outer_loop = flow->loop;
    flow->loop = flow->constructs.count - 1;
    leave_for(emitter, loop->header);
    begin_block(emitter, loop->header);
    perform(emitter, SpvOpLoopMerge, WORDS(loop->merge, loop->other, SpvLoopControlMaskNone));
    const Id body = spirv_new_id(emitter->writer);
    leave_for(emitter, body);
    begin_block(emitter, body);
}

static void break_if(SpirvEmitter *emitter, Value condition) {
    Construct *loop = &emitter->flow.constructs.items[emitter->flow.loop];
    const Node *known = &emitter->nodes[condition];
    loop->is_left = true;
    if (known->operation == OP_CONSTANT && constant_bits(known)) {
        leave_for(emitter, loop->merge);
        return;
    }
    const Id next = spirv_new_id(emitter->writer);
    end_block(emitter, SpvOpBranchConditional, WORDS(id_of(emitter, condition), loop->merge, next));
    begin_block(emitter, next);
}

static void end_loop(SpirvEmitter *emitter) {
    const Construct *loop = &LIST_LAST(emitter->flow.constructs);
    leave_for(emitter, loop->other);
    begin_block(emitter, loop->other);
    leave_for(emitter, loop->header);
    emitter->flow.loop = loop->outer_loop;
    close_construct(emitter, loop->is_left);
}

Id spirv_flow(SpirvEmitter *emitter, const Node *node) {
    switch (node->operation) {
    case OP_YIELD: return id_of(emitter, node->operands[0]);
    case OP_PHI: return phi(emitter, node);
    case OP_IF: begin_if(emitter, id_of(emitter, node->operands[0])); break;
    case OP_ELSE: begin_else(emitter, node); break;
    case OP_END_IF: end_if(emitter); break;
    case OP_LOOP: begin_loop(emitter); break;
    case OP_BREAK: break_if(emitter, node->operands[0]); break;
    case OP_END_LOOP: end_loop(emitter); break;
    case OP_DISCARD: end_block(emitter, SpvOpKill, NO_WORDS); break;
    default: end_block(emitter, SpvOpReturn, NO_WORDS);
    }
    return 0;
}

const Node *spirv_scope_end(const SpirvEmitter *emitter, const Node *node) {
    const Node *end = emitter->nodes + emitter->shader->nodes.count;
    uint32_t depth = 0;
    for (node++; node < end; node++) {
        const bool closes = node->operation == OP_END_IF || node->operation == OP_END_LOOP;
        if (depth == 0 && (closes || node->operation == OP_ELSE)) {
            break;
        }
        depth += node->operation == OP_IF || node->operation == OP_LOOP;
        depth -= closes;
    }
    return node;
}

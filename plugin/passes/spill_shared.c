/* Moves what the driver's shared memory cannot hold into a slot of REFRACT_RESOURCE_SPILL.
 *
 * Only the host knows how many workgroups there are, so each borrows a slot while it runs. The
 * buffer starts with a word for each slot, which counts the invocations that still use it. A
 * workgroup may have to wait for one, but only on others that are running. */
#include "passes/passes.h"
#include "profile/profile.h"
#include "request/draw_block.h"

typedef struct Spill {
    uint32_t array, kept; /* the global that is cut, and its new length */
    uint32_t buffer;
    Value slot;
} Spill;

static Value find_slot(CodeBuilder *code, const Spill *spill) {
    const Value group = code_built_in(code, BUILT_IN_WORKGROUP_ID);
    const Value row = code_with(code, OP_MULTIPLY, code_component(code, group, 1), 17);
    const uint32_t tried = code_variable(code, TYPE_UINT, 0);
    code_store(code, tried, 0, code_binary(code, OP_ADD, row, code_component(code, group, 0)));
    code_loop(code, LOOP_CONTENDED);
    const Value next = code_with(code, OP_ADD, code_load(code, tried, 0), 1);
    const Value slot = code_with(code, OP_AND, next, SPILL_SLOTS - 1);
    code_store(code, tried, 0, slot);
    const Value users =
        code_atomic(code, OP_ATOMIC_COMPARE_EXCHANGE, spill->buffer, slot, code_uint(code, 0),
                    code_uint(code, workgroup_invocations(code->shader)));
    code_break(code, code_with(code, OP_EQUAL, users, 0));
    code_end_loop(code);
    return code_load(code, tried, 0);
}

static Value borrow_slot(CodeBuilder *code, const Spill *spill) {
    const uint32_t borrowed =
        code_declare(code, (Global){.space = SPACE_SHARED, .type = TYPE_UINT, .length = 1});
    const Value first = code_uint(code, 0);
    code_if(code, code_with(code, OP_EQUAL, code_built_in(code, BUILT_IN_LOCAL_INDEX), 0));
    code_store(code, borrowed, first, find_slot(code, spill));
    code_effect(code, OP_DEVICE_FENCE, 0);
    code_end_if(code);
    code_effect(code, OP_BARRIER, 0);
    return code_load(code, borrowed, first);
}

/* The fence keeps a late write from landing in the next borrower's memory. */
static void return_slot(CodeBuilder *code, const Spill *spill) {
    code_effect(code, OP_DEVICE_FENCE, 0);
    code_atomic(code, OP_ATOMIC_ADD, spill->buffer, spill->slot, 0, code_uint(code, UINT32_MAX));
}

static Value split_access(CodeBuilder *code, const Spill *spill, Node node) {
    const Value index = node.operands[0];
    code_if(code, code_with(code, OP_LESS, index, spill->kept));
    const Value kept = code_add(code, node);
    const Value yield = node.type ? code_yield(code, kept) : 0;
    code_else(code);
    const Value start = code_with(code, OP_MULTIPLY, spill->slot, SPILL_SLOT_WORDS);
    node.immediate = spill->buffer;
    node.operands[0] =
        code_binary(code, OP_ADD, code_with(code, OP_ADD, start, SPILL_SLOTS - spill->kept), index);
    const Value spilt = code_add(code, node);
    return code_end_else_with(code, yield, node.type ? spilt : 0);
}

static Value visit(CodeBuilder *code, const Spill *spill, Node node) {
    if (node.operation == OP_RETURN) {
        return_slot(code, spill);
    } else if (node.operation == OP_BARRIER || node.operation == OP_WARP_BARRIER) {
        code_effect(code, OP_WORKGROUP_FENCE, 0); /* they order shared memory alone */
    } else if (node_has(&node, TRAIT_GLOBAL) && node.immediate == spill->array) {
        return split_access(code, spill, node);
    }
    return code_add(code, node);
}

/* Gives no array if all fits, or if a slot is too small for the rest. */
static Spill plan(Job *job, const Shader *shader, uint32_t limit) {
    const Global *globals = shader->globals.items;
    bool *is_accessed = shader_accessed_globals(job, shader);
    uint32_t words = 0;
    uint32_t largest = 0;
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        if (globals[index].space == SPACE_SHARED && is_accessed[index]) {
            words += globals[index].length;
            largest = globals[index].length > globals[largest].length ? index : largest;
        }
    }
    JOB_RELEASE_ARRAY(job, is_accessed, shader->globals.count);
    /* The slot's number takes a word too, and a driver may pad each array to a vector. */
    const uint32_t excess = words + 16 - limit;
    if (words <= limit || excess > SPILL_SLOT_WORDS || excess >= globals[largest].length) {
        return (Spill){0};
    }
    return (Spill){.array = largest, .kept = globals[largest].length - excess};
}

bool spill_shared(const PassContext *context, Shader *shader) {
    if (shader->stage != REFRACT_STAGE_COMPUTE) {
        return false;
    }
    Spill spill = plan(context->job, shader, context->profile->limits[LIMIT_SHARED_BYTES] / 4);
    if (!spill.array) {
        return false;
    }
    Rewrite rewrite = rewrite_begin(context, shader);
    CodeBuilder *code = &rewrite.code;
    code_global(code, spill.array)->length = spill.kept;
    spill.buffer = code_declare(code, (Global){.space = SPACE_STORAGE,
                                               .type = TYPE_UINT,
                                               .own_kind = REFRACT_RESOURCE_SPILL,
                                               .flags = GLOBAL_COHERENT,
                                               .slot = REFRACT_NONE});
    spill.slot = borrow_slot(code, &spill);
    for (Value old = 1; old < rewrite.count; old++) {
        rewrite.values[old] = visit(code, &spill, rewrite_node(&rewrite, old));
    }
    return_slot(code, &spill);
    rewrite_end(&rewrite);
    return true;
}

/* Brings all of a workgroup to each barrier, and with that emulates warps of 32 lanes.
 *
 * Where invocations may part, the spine (see spine.h) stops being control flow. All run both arms
 * of its `if`s, and go round its loops until the last is done, and a mask says which are active.
 * The code between two nodes of the spine keeps its own control flow, inside one *guard*: an `if`
 * on that mask. */
#include "passes/exchange.h"
#include "passes/passes.h"
#include "passes/spine.h"

/* A masked `if` or loop that is open. */
typedef struct Parted {
    Value waiting;   /* an `if`'s: the mask of those that are not in this arm */
    uint32_t left;   /* a variable: whether the invocation has left the innermost loop */
    uint32_t copies; /* of a control shader's loop: those of its body that are still to come */
} Parted;

typedef struct Export {
    Value old;
    Value yields[2];
} Export;

typedef struct Masking {
    Rewrite rewrite;
    const uint8_t *spine;
    Value *last_uses; /* by old node */
    Exchange exchange;
    uint32_t active;   /* a variable: the mask */
    Value guarded;     /* the first old node in the open guard, or none */
    LIST(Parted) open; /* the first stands for the shader */
    bool some_returned;
    Value voters, ballot; /* the latest ballot, and the bool that it is of */
} Masking;

static bool is_masked(const Masking *masking) {
    return masking->open.count > 1 || masking->some_returned;
}

static Value mask_of(Masking *masking) {
    CodeBuilder *code = &masking->rewrite.code;
    return is_masked(masking) ? code_load(code, masking->active, 0) : code_bool(code, true);
}

static void set_mask(Masking *masking, Value mask) {
    code_store(&masking->rewrite.code, masking->active, 0, mask);
}

static Value unless(CodeBuilder *code, Value mask, Value condition) {
    return code_binary(code, OP_AND, mask, code_unary(code, OP_NOT, condition));
}

/* What is used from `end` on leaves the guard through a phi, with zeros for the inactive. */
static void close_guard(Masking *masking, Value end) {
    CodeBuilder *code = &masking->rewrite.code;
    Value *values = masking->rewrite.values;
    LIST(Export) exports = {0};
    for (Value old = masking->guarded; old < end; old++) {
        if (masking->last_uses[old] >= end && !shader_is_constant(code->shader, values[old])) {
            const Export export = {old, {code_yield(code, values[old])}};
            LIST_APPEND(code->job, exports) = export;
        }
    }
    code_else(code);
    for (uint32_t index = 0; index < exports.count; index++) {
        const Type type = code_type(code, exports.items[index].yields[0]);
        exports.items[index].yields[1] = code_yield(code, code_constant(code, type, 0));
    }
    code_end_if(code);
    for (uint32_t index = 0; index < exports.count; index++) {
        const Export export = exports.items[index];
        values[export.old] = code_phi(code, export.yields[0], export.yields[1]);
    }
    /* A constant vector must stay one, as GLSL demands of a texel offset. */
    for (Value old = masking->guarded; old < end; old++) {
        if (masking->last_uses[old] >= end && shader_is_constant(code->shader, values[old])) {
            values[old] = code_add(code, *code_node(code, values[old]));
        }
    }
    LIST_RELEASE(code->job, exports);
    masking->guarded = 0;
}

/* Shuffles under one mask all ask which lanes are active. */
static Value ballot(Masking *masking, Value voters) {
    CodeBuilder *code = &masking->rewrite.code;
    if (voters != masking->voters || code_node(code, masking->ballot)->flags & NODE_HIDDEN) {
        const Value lanes = exchange_ballot(&masking->exchange, voters);
        masking->voters = voters;
        masking->ballot = CODE_JOIN(code, lanes, code_uint(code, 0));
    }
    return masking->ballot;
}

static Value meet(Masking *masking, Node node) {
    CodeBuilder *code = &masking->rewrite.code;
    const Value *operands = node.operands;
    switch (node.operation) {
    case OP_BALLOT:
        return ballot(masking, code_binary(code, OP_AND, mask_of(masking), operands[0]));
    case OP_SHUFFLE: return exchange_shuffle(&masking->exchange, operands[0], operands[1]);
    default: code_effect(code, OP_BARRIER, 0); return 0;
    }
}

static Value mask_branch(Masking *masking, Node node, Value mask) {
    CodeBuilder *code = &masking->rewrite.code;
    if (node.operation == OP_IF) {
        const Parted branch = {.waiting = unless(code, mask, node.operands[0]),
                               .left = LIST_LAST(masking->open).left};
        LIST_APPEND(code->job, masking->open) = branch;
        set_mask(masking, code_binary(code, OP_AND, mask, node.operands[0]));
        return node.operands[0]; /* for its phis */
    }
    const Value waiting = LIST_LAST(masking->open).waiting;
    LIST_LAST(masking->open).waiting = mask;
    set_mask(masking,
             node.operation == OP_ELSE ? waiting : code_binary(code, OP_OR, mask, waiting));
    masking->open.count -= node.operation == OP_END_IF;
    return 0;
}

/* A control shader cannot have a barrier in a loop, so it gets a copy of the body for each
 * iteration. Lowering has seen to it that they are few. */
static void begin_loop(Masking *masking, Value old, Node node) {
    CodeBuilder *code = &masking->rewrite.code;
    const bool is_unrolled =
        code->shader->stage == REFRACT_STAGE_TESS_CONTROL && masking->spine[old] & SPINE_MEETS;
    const Parted loop = {.left = code_variable(code, TYPE_BOOL, false),
                         .copies = is_unrolled ? node.immediate : 0};
    set_mask(masking, mask_of(masking));
    LIST_APPEND(code->job, masking->open) = loop;
    code_store(code, loop.left, 0, code_bool(code, false));
    if (!is_unrolled) {
        code_add(code, node);
    }
}

static void leave_loop(Masking *masking, Value mask, Value condition) {
    CodeBuilder *code = &masking->rewrite.code;
    const uint32_t left = LIST_LAST(masking->open).left;
    const Value leaves = code_binary(code, OP_AND, mask, condition);
    code_store(code, left, 0, code_binary(code, OP_OR, code_load(code, left, 0), leaves));
    set_mask(masking, unless(code, mask, condition));
}

/* False if the body is to be copied again. */
static bool end_loop(Masking *masking, Value old) {
    CodeBuilder *code = &masking->rewrite.code;
    Parted *loop = &LIST_LAST(masking->open);
    if (!loop->copies) {
        const Value mask = mask_of(masking);
        const bool meets = masking->spine[old] & SPINE_MEETS;
        const Value goes_on = meets ? exchange_any(&masking->exchange, mask) : mask;
        code_break(code, code_unary(code, OP_NOT, goes_on));
        code_end_loop(code);
    } else if (--loop->copies) {
        return false;
    }
    set_mask(masking, code_load(code, loop->left, 0));
    masking->open.count--;
    return true;
}

/* Any masked node of the spine but a meeting or the end of a loop. */
static Value mask_control(Masking *masking, Value old, Node node) {
    CodeBuilder *code = &masking->rewrite.code;
    const Value *operands = node.operands;
    switch (node.operation) {
    case OP_YIELD: return operands[0];
    case OP_PHI:
        return code_select(code, masking->rewrite.values[node.immediate], operands[0], operands[1]);
    case OP_LOOP: begin_loop(masking, old, node); return 0;
    case OP_BREAK: leave_loop(masking, mask_of(masking), operands[0]); return 0;
    case OP_RETURN:
        masking->some_returned = true;
        set_mask(masking, code_bool(code, false));
        return 0;
    default: return mask_branch(masking, node, mask_of(masking));
    }
}

/* Gives the next old node. */
static Value visit(Masking *masking, Value old) {
    Rewrite *rewrite = &masking->rewrite;
    CodeBuilder *code = &rewrite->code;
    const uint8_t flags = masking->spine[old];
    if (flags && masking->guarded) {
        close_guard(masking, old);
    }
    const Node node = rewrite_node(rewrite, old);
    if (!flags && is_masked(masking) && !masking->guarded && !may_run_anyway(code->shader, &node)) {
        code_if(code, mask_of(masking));
        masking->guarded = old;
    }
    if (is_meeting(code->shader, &node)) {
        rewrite->values[old] = meet(masking, node);
    } else if (!(flags & SPINE_MASKED)) {
        rewrite->values[old] = code_add(code, node);
    } else if (node.operation != OP_END_LOOP) {
        rewrite->values[old] = mask_control(masking, old, node);
    } else if (!end_loop(masking, old)) {
        return node.immediate + 1;
    }
    return old + 1;
}

static Value *find_last_uses(Job *job, const Shader *shader) {
    Value *last_uses = JOB_ARRAY(job, Value, shader->nodes.count);
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        for (uint32_t index = 0; index < node->count; index++) {
            last_uses[node->operands[index]] = value;
        }
    }
    return last_uses;
}

bool lockstep(const PassContext *context, Shader *shader) {
    if (!shader->lockstep || !shader_has(shader, is_meeting)) {
        return false;
    }
    Job *job = context->job;
    const uint8_t *spine = find_spine(job, shader);
    bool is_needed = false;
    bool polls = false;
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        const bool parts = spine[value] & SPINE_MEETS && spine[value] & SPINE_MASKED;
        is_needed |= parts || (is_meeting(shader, node) && node->operation != OP_BARRIER);
        polls |= parts && node->operation == OP_LOOP && shader->stage == REFRACT_STAGE_COMPUTE;
    }
    if (!is_needed) {
        return false;
    }
    Masking masking = {.spine = spine, .last_uses = find_last_uses(job, shader)};
    masking.rewrite = rewrite_begin(context, shader);
    CodeBuilder *code = &masking.rewrite.code;
    masking.active = code_variable(code, TYPE_BOOL, true);
    masking.exchange = exchange_begin(code, polls);
    LIST_APPEND(job, masking.open) = (Parted){0};
    for (Value old = 1; old < masking.rewrite.count;) {
        old = visit(&masking, old);
    }
    if (masking.guarded) {
        close_guard(&masking, masking.rewrite.count);
    }
    JOB_RELEASE_ARRAY(job, masking.last_uses, masking.rewrite.count);
    rewrite_end(&masking.rewrite);
    return true;
}

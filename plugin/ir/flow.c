#include "ir/flow.h"

#include "ir/validate.h"

/* An `if` or a `loop` that is still open. */
typedef struct Construct {
    uint32_t opcode; /* If, Else or Loop */
    uint32_t line;
    uint32_t before; /* the block that ends with the `if` or `loop` */
    uint32_t scope;
    uint32_t then_end;
    uint32_t first_break;
} Construct;

typedef struct Analysis {
    Job *job;
    const Body *body;
    Flow flow;
    LIST(Construct) open;
    LIST(uint32_t) breaks; /* of the open loops */
    uint32_t open_loops;
} Analysis;

enum { ENTRY_BLOCK = 1 };

static Block *block_at(const Analysis *analysis, uint32_t block) {
    return &analysis->flow.blocks.items[block];
}

static uint32_t current_block(const Analysis *analysis) {
    return analysis->flow.blocks.count - 1;
}

static uint32_t common_dominator(const Analysis *analysis, uint32_t left, uint32_t right) {
    while (left != right) {
        if (block_at(analysis, left)->depth > block_at(analysis, right)->depth) {
            left = block_at(analysis, left)->dominator;
        } else {
            right = block_at(analysis, right)->dominator;
        }
    }
    return left;
}

/* Back edges never decide a dominator, so it is known as soon as the block starts. Comparing only
 * neighbouring predecessors keeps a loop with many breaks linear. */
static void find_dominator(const Analysis *analysis, Block *block, const uint32_t *predecessors) {
    uint32_t previous = 0;
    for (uint32_t edge = 0; edge < block->edge_count; edge++) {
        const uint32_t from = predecessors[edge];
        if (!block_at(analysis, from)->reachable) {
            continue;
        }
        const uint32_t candidate = previous ? common_dominator(analysis, previous, from) : from;
        if (!previous || block_at(analysis, candidate)->depth + 1 < block->depth) {
            block->dominator = candidate;
            block->depth = block_at(analysis, candidate)->depth + 1;
        }
        previous = from;
    }
    block->reachable = previous != 0;
}

static void start_block(Analysis *analysis, uint32_t first, const uint32_t *predecessors,
                        uint32_t count) {
    Block block = {
        .first = first,
        .end = analysis->body->instruction_count,
        .scope = analysis->open.count ? LIST_LAST(analysis->open).scope : ENTRY_BLOCK,
        .scope_end = UINT32_MAX,
        .first_edge = analysis->flow.edges.count,
        .edge_count = count,
    };
    find_dominator(analysis, &block, predecessors);
    for (uint32_t edge = 0; edge < count; edge++) {
        LIST_APPEND(analysis->job, analysis->flow.edges) = predecessors[edge];
    }
    LIST_LAST(analysis->flow.blocks).end = first;
    LIST_APPEND(analysis->job, analysis->flow.blocks) = block;
}

static void open_construct(Analysis *analysis, uint32_t index) {
    const uint32_t opcode = analysis->body->instructions[index].opcode;
    const uint32_t before = current_block(analysis);
    if (analysis->open.count == MAX_NESTING) {
        job_fail(analysis->job, REFRACT_ERROR_LIMIT, "control flow nests at most %d deep",
                 MAX_NESTING);
    }
    LIST_APPEND(analysis->job, analysis->open) =
        (Construct){opcode, index, before, before + 1, 0, analysis->breaks.count};
    analysis->open_loops += opcode == REFRACT_OP_Loop;
    /* A loop's back edge is filled in by its `repeat`. */
    start_block(analysis, index + 1, (uint32_t[]){before, 0}, opcode == REFRACT_OP_Loop ? 2 : 1);
}

/* Ends the innermost scope, which must be a loop's or must not be. */
static Construct close_scope(Analysis *analysis, uint32_t index, bool loop) {
    const char *closer = opcode_name(analysis->body->instructions[index].opcode);
    REQUIRE(analysis->job, analysis->open.count, "'%s' has no '%s' before it", closer,
            loop ? "loop" : "if");
    const Construct construct = analysis->open.items[--analysis->open.count];
    REQUIRE(analysis->job, (construct.opcode == REFRACT_OP_Loop) == loop,
            "'%s' comes while the '%s' on line %u is still open", closer,
            opcode_name(construct.opcode), analysis->body->instructions[construct.line].line);
    block_at(analysis, construct.scope)->scope_end = index;
    return construct;
}

static void follow_else(Analysis *analysis, uint32_t index) {
    Construct construct = close_scope(analysis, index, false);
    REQUIRE(analysis->job, construct.opcode == REFRACT_OP_If, "this 'if' already has an 'else'");
    construct.opcode = REFRACT_OP_Else;
    construct.then_end = current_block(analysis);
    construct.scope = construct.then_end + 1;
    LIST_APPEND(analysis->job, analysis->open) = construct;
    start_block(analysis, index + 1, &construct.before, 1);
}

static void follow_endif(Analysis *analysis, uint32_t index) {
    const Construct construct = close_scope(analysis, index, false);
    const uint32_t last = current_block(analysis);
    const bool has_else = construct.opcode == REFRACT_OP_Else;
    start_block(
        analysis, index + 1,
        (uint32_t[]){has_else ? construct.then_end : last, has_else ? last : construct.before}, 2);
}

static void follow_repeat(Analysis *analysis, uint32_t index) {
    const Construct loop = close_scope(analysis, index, true);
    analysis->open_loops--;
    analysis->flow.edges.items[block_at(analysis, loop.scope)->first_edge + 1] =
        current_block(analysis);
    LIST_APPEND(analysis->job, analysis->breaks) = current_block(analysis);
    start_block(analysis, index + 1, &analysis->breaks.items[loop.first_break],
                analysis->breaks.count - loop.first_break);
    analysis->breaks.count = loop.first_break;
}

static void follow(Analysis *analysis, uint32_t index) {
    const uint32_t current = current_block(analysis);
    analysis->job->place = body_place(analysis->body, index);
    analysis->flow.block_of[index] = current;
    switch (analysis->body->instructions[index].opcode) {
    case REFRACT_OP_Label:
        if (block_at(analysis, current)->first != index) {
            start_block(analysis, index, &current, 1);
            analysis->flow.block_of[index] = current + 1;
        }
        break;
    case REFRACT_OP_If:
    case REFRACT_OP_Loop: open_construct(analysis, index); break;
    case REFRACT_OP_Else: follow_else(analysis, index); break;
    case REFRACT_OP_EndIf: follow_endif(analysis, index); break;
    case REFRACT_OP_Repeat: follow_repeat(analysis, index); break;
    case REFRACT_OP_Break:
        REQUIRE(analysis->job, analysis->open_loops, "'break' stands outside any loop");
        LIST_APPEND(analysis->job, analysis->breaks) = current;
        start_block(analysis, index + 1, &current, 1);
        break;
    case REFRACT_OP_Return:
    case REFRACT_OP_Unreachable: start_block(analysis, index + 1, NULL, 0); break;
    default: break;
    }
}

/* A dominator comes before its blocks, so two sweeps number the tree without recursion. */
static void number_dominator_tree(Analysis *analysis) {
    const uint32_t count = analysis->flow.blocks.count;
    for (uint32_t index = count - 1; index >= ENTRY_BLOCK; index--) {
        Block *block = block_at(analysis, index);
        block->order =
            block_at(analysis, block->dominator)->dominated; /* among its siblings, for now */
        block_at(analysis, block->dominator)->dominated += ++block->dominated;
    }
    for (uint32_t index = ENTRY_BLOCK; index < count; index++) {
        Block *block = block_at(analysis, index);
        block->order += block_at(analysis, block->dominator)->order + 1;
    }
}

Flow flow_analyse(Job *job, const Body *body) {
    Analysis analysis = {.job = job, .body = body};
    analysis.flow.block_of = JOB_ARRAY(job, uint32_t, body->instruction_count);
    LIST_APPEND(job, analysis.flow.blocks) = (Block){0};
    start_block(&analysis, 0, NULL, 0);
    block_at(&analysis, ENTRY_BLOCK)->reachable = true;
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        follow(&analysis, index);
    }
    if (analysis.open.count) {
        const Construct *construct = &LIST_LAST(analysis.open);
        const bool loop = construct->opcode == REFRACT_OP_Loop;
        job->place = body_place(body, construct->line);
        job_fail(job, REFRACT_ERROR_INVALID, "this '%s' has no '%s'", loop ? "loop" : "if",
                 loop ? "repeat" : "endif");
    }
    number_dominator_tree(&analysis);
    return analysis.flow;
}

bool flow_dominates(const Flow *flow, uint32_t upper, uint32_t lower) {
    const Block *above = &flow->blocks.items[upper];
    const Block *below = &flow->blocks.items[lower];
    return above->reachable && below->reachable && below->order - above->order < above->dominated;
}

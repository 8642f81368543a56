/* Some drivers end an invocation's loops after `loop-passes` iterations in all, with no error.
 * There an innermost loop that could take too many gets several copies of its body in each
 * iteration. */
#include "passes/passes.h"
#include "profile/profile.h"

/* The nodes that a loop may grow to: if its bound proves the need, and if it only may be needed. */
enum { PROVEN_NODES = 16384, SPECULATIVE_NODES = 1024 };
/* Mesa's time to compile a body doubles with each loop round it, so past this it gets two copies.
 */
enum { DEEPEST_WITH_ROOM = 8 };

typedef struct Loop {
    Value opener;
    uint32_t outer; /* the loop round it, by its place in the list */
    uint32_t depth;
    uint32_t nodes;          /* in its body; 0 if another loop is among them */
    uint64_t bound;          /* of its iterations */
    uint64_t runs;           /* the most times that its body runs in an invocation */
    uint64_t proven_entries; /* the most times that it starts, if each counted loop runs once */
    bool is_proven;          /* neither it nor a loop round it is counted */
    uint32_t copies;
} Loop;

typedef LIST(Loop) Loops;

static uint64_t least(uint64_t left, uint64_t right) {
    return left < right ? left : right;
}

static uint64_t divided_up(uint64_t dividend, uint64_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

static uint64_t proven_runs(const Loop *loop, const Shader *shader) {
    const bool is_counted = shader->nodes.items[loop->opener].immediate == LOOP_COUNTED;
    return least(loop->proven_entries * (is_counted ? 1 : loop->bound), UINT32_MAX);
}

/* The first stands for the shader. */
static Loops find_loops(const PassContext *context, const Shader *shader) {

    Loops loops = {0};
    LIST_APPEND(context->job, loops) = (Loop){.runs = 1, .proven_entries = 1, .is_proven = true};
    uint32_t open = 0;
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        const Loop outer = loops.items[open];
        if (node->operation == OP_END_LOOP) {
            loops.items[open].nodes = open + 1 == loops.count ? value - outer.opener : 0;
            open = outer.outer;
        } else if (node->operation == OP_LOOP) {
            const bool is_counted = node->immediate == LOOP_COUNTED;
            Loop loop = {.opener = value,
                         .outer = open,
                         .depth = outer.depth + 1,
                         .bound = is_counted ? shader->loop_limit : node->immediate,
                         .proven_entries = proven_runs(&outer, shader),
                         .is_proven = outer.is_proven && !is_counted};
            if (node->immediate == LOOP_CONTENDED) {
                loop.bound = profile_contenders(context->profile);
            }
            loop.runs = least(loop.bound * (is_counted ? 1 : outer.runs), UINT32_MAX);
            open = loops.count;
            LIST_APPEND(context->job, loops) = loop;
        }
    }
    return loops;
}

/* Lets each loop take about `share` iterations, and gives what the bounds then add up to. */
static uint64_t choose_copies(const Shader *shader, Loops loops, uint64_t share) {
    uint64_t total = 0;
    for (Loop *loop = loops.items + 1; loop < loops.items + loops.count; loop++) {
        const uint32_t spare =
            loop->depth > DEEPEST_WITH_ROOM ? 2 * loop->nodes : SPECULATIVE_NODES;
        const uint32_t room =
            loop->is_proven ? PROVEN_NODES : (uint32_t)least(spare, SPECULATIVE_NODES);
        const uint64_t fits = loop->nodes && loop->nodes < room ? room / loop->nodes : 1;
        const uint64_t copies = least(least(divided_up(loop->runs, share), loop->bound), fits);
        loop->copies = copies > 1 ? (uint32_t)copies : 1;
        const uint64_t each_entry = proven_runs(loop, shader) / loop->proven_entries;
        total += loop->proven_entries * divided_up(each_entry, loop->copies);
    }
    return total;
}

static void copy_nodes(Rewrite *rewrite, Value first, Value end) {
    for (Value old = first; old < end; old++) {
        rewrite->values[old] = code_add(&rewrite->code, rewrite_node(rewrite, old));
    }
}

bool unroll(const PassContext *context, Shader *shader) {
    const uint32_t allowed = context->profile->limits[LIMIT_LOOP_ITERATIONS];
    if (!allowed || !shader_has_loop(shader)) {
        return false;
    }
    const Loops loops = find_loops(context, shader);
    for (uint32_t share = allowed; choose_copies(shader, loops, share) > allowed; share /= 2) {
        if (share == 1) {
            job_refuse(context->job, limit_name(LIMIT_LOOP_ITERATIONS),
                       "the loops may take more than the %u iterations that the driver runs",
                       allowed);
        }
    }
    bool is_needed = false;
    for (uint32_t index = 1; index < loops.count; index++) {
        is_needed |= loops.items[index].copies > 1;
    }
    if (!is_needed) {
        return false;
    }
    Rewrite rewrite = rewrite_begin(context, shader);
    Value next = 1;
    for (const Loop *loop = loops.items + 1; loop < loops.items + loops.count; loop++) {
        for (uint32_t copy = 1; copy < loop->copies; copy++) {
            copy_nodes(&rewrite, next, loop->opener + loop->nodes);
            next = loop->opener + 1;
        }
    }
    copy_nodes(&rewrite, next, rewrite.count);
    rewrite_end(&rewrite);
    return true;
}

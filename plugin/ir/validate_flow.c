/* Phis against their block's edges, and uses against their definitions. */
#include "ir/flow.h"
#include "ir/validate.h"

typedef struct Check {
    Job *job;
    const Body *body;
    Flow flow;
    uint32_t *edge_of;       /* by block: 1 + its place among the current block's predecessors */
    uint32_t *last_named_by; /* by block: 1 + the index of a phi */
    Operand *sorted;         /* room for one phi's pairs */
} Check;

enum { DEAD_EDGE = INT32_MAX }; /* in edge_of: it leads here, but cannot be reached */

/* The use is in `block`, just before the instruction `position`. */
static void check_use(const Check *check, const Operand *operand, uint32_t block,
                      uint32_t position) {
    const Block *blocks = check->flow.blocks.items;
    if (!operand_names_value(operand) || !blocks[block].reachable) {
        return;
    }
    const uint32_t index = operand_index(operand);
    const uint32_t home = check->flow.block_of[index];
    Instruction *definition = &check->body->instructions[index];
    REQUIRE(check->job, index < position && flow_dominates(&check->flow, home, block),
            "the value of instruction %u, on line %u, is not defined on every path to this use",
            index, definition->line);
    if (blocks[block].first > blocks[blocks[home].scope].scope_end) {
        definition->facts |= INSTRUCTION_ESCAPES;
    }
}

/* Numbers the block's reachable predecessors, and returns how many they are. */
static uint32_t number_edges(const Check *check, const Block *block) {
    uint32_t numbered = 0;
    for (uint32_t edge = 0; edge < block->edge_count; edge++) {
        const uint32_t from = check->flow.edges.items[block->first_edge + edge];
        check->edge_of[from] = check->flow.blocks.items[from].reachable ? ++numbered : DEAD_EDGE;
    }
    return numbered;
}

/* A phi need not list dead edges, so its cost must not depend on how many there are. */
static void check_phi(const Check *check, uint32_t index, uint32_t reachable_edges) {
    const Instruction *phi = &check->body->instructions[index];
    Operand *pairs = check->body->operands + phi->first_operand;
    uint32_t dead_pairs = 0;
    for (uint32_t pair = 0; pair < phi->operand_count; pair += 2) {
        const uint32_t from = check->flow.block_of[operand_index(&pairs[pair + 1])];
        const uint32_t edge = check->edge_of[from];
        REQUIRE(check->job, edge, "pair %u of this Phi names a block that does not lead here",
                pair / 2 + 1);
        REQUIRE(check->job, check->last_named_by[from] != index + 1,
                "pair %u of this Phi names a block a second time", pair / 2 + 1);
        check->last_named_by[from] = index + 1;
        const size_t place = edge == DEAD_EDGE ? reachable_edges + dead_pairs++ : edge - 1;
        memcpy(&check->sorted[2 * place], &pairs[pair], 2 * sizeof(Operand));
        check_use(check, &pairs[pair], from, check->flow.blocks.items[from].end);
    }
    REQUIRE(check->job, phi->operand_count / 2 - dead_pairs == reachable_edges,
            "%u blocks lead here, and this Phi does not list them all", reachable_edges);
    memcpy(pairs, check->sorted, phi->operand_count * sizeof(Operand));
}

static void check_block(const Check *check, uint32_t number) {
    const Block *block = &check->flow.blocks.items[number];
    const uint32_t reachable_edges = number_edges(check, block);
    bool at_start = true;
    for (uint32_t index = block->first; index < block->end; index++) {
        Instruction *instruction = &check->body->instructions[index];
        const Operand *operands = body_operands(check->body, instruction);
        check->job->place = body_place(check->body, index);
        instruction->facts |= block->reachable ? INSTRUCTION_REACHABLE : 0;
        if (instruction->opcode == REFRACT_OP_Phi) {
            REQUIRE(check->job, at_start, "a Phi must stand at the start of its block");
            check_phi(check, index, reachable_edges);
            continue;
        }
        at_start = instruction->opcode == REFRACT_OP_Label;
        for (uint32_t operand = 0; operand < instruction->operand_count; operand++) {
            check_use(check, &operands[operand], number, index);
        }
        if (opcodes[instruction->opcode].family == FAMILY_FLAG) {
            check->body->instructions[operand_index(operands)].facts |= INSTRUCTION_GIVES_FLAGS;
        }
    }
    for (uint32_t edge = 0; edge < block->edge_count; edge++) {
        check->edge_of[check->flow.edges.items[block->first_edge + edge]] = 0;
    }
}

void validate_flow(Job *job, const Body *body) {
    Check check = {.job = job, .body = body, .flow = flow_analyse(job, body)};
    check.edge_of = JOB_ARRAY(job, uint32_t, check.flow.blocks.count);
    check.last_named_by = JOB_ARRAY(job, uint32_t, check.flow.blocks.count);
    check.sorted = JOB_ARRAY(job, Operand, 2 * check.flow.blocks.count);
    for (uint32_t block = 1; block < check.flow.blocks.count; block++) {
        check_block(&check, block);
    }
}

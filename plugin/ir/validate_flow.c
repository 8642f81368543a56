/* Phis against their block's edges, and uses against their definitions. */
#include "ir/flow.h"
#include "ir/validate.h"

typedef struct Check {
    Job *job;
    const Body *body;
    Flow flow;
    uint32_t *edge_of; /* by block: 1 + its place among the current block's predecessors */
    Operand *sorted;   /* room for one phi's pairs */
} Check;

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

/* Numbers the block's predecessors, the reachable ones first, and returns how many those are. */
static uint32_t number_edges(const Check *check, const Block *block) {
    const uint32_t *edges = check->flow.edges.items + block->first_edge;
    uint32_t numbered = 0;
    for (uint32_t edge = 0; edge < block->edge_count; edge++) {
        if (check->flow.blocks.items[edges[edge]].reachable) {
            check->edge_of[edges[edge]] = ++numbered;
        }
    }
    const uint32_t reachable = numbered;
    for (uint32_t edge = 0; edge < block->edge_count; edge++) {
        if (!check->flow.blocks.items[edges[edge]].reachable) {
            check->edge_of[edges[edge]] = ++numbered;
        }
    }
    return reachable;
}

static void check_phi(const Check *check, const Instruction *phi, const Block *block,
                      uint32_t reachable_edges) {
    Operand *pairs = check->body->operands + phi->first_operand;
    memset(check->sorted, 0, 2 * sizeof(Operand) * block->edge_count);
    for (uint32_t pair = 0; pair < phi->operand_count; pair += 2) {
        const uint32_t from = check->flow.block_of[operand_index(&pairs[pair + 1])];
        REQUIRE(check->job, check->edge_of[from],
                "pair %u of this Phi names a block that does not lead here", pair / 2 + 1);
        Operand *place = &check->sorted[2 * (size_t)(check->edge_of[from] - 1)];
        REQUIRE(check->job, !place->kind, "pair %u of this Phi names a block a second time",
                pair / 2 + 1);
        memcpy(place, &pairs[pair], 2 * sizeof(Operand));
        check_use(check, &pairs[pair], from, check->flow.blocks.items[from].end);
    }
    for (size_t edge = 0; edge < block->edge_count; edge++) {
        if (check->sorted[2 * edge].kind) {
            memcpy(pairs, &check->sorted[2 * edge], 2 * sizeof(Operand));
            pairs += 2;
        } else {
            REQUIRE(check->job, edge >= reachable_edges,
                    "%u blocks lead here, and this Phi does not list them all", reachable_edges);
        }
    }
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
            check_phi(check, instruction, block, reachable_edges);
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
    check.sorted = JOB_ARRAY(job, Operand, 2 * check.flow.blocks.count);
    for (uint32_t block = 1; block < check.flow.blocks.count; block++) {
        check_block(&check, block);
    }
}

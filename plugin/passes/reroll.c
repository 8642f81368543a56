/* Rolls up the loops that a guest's compiler has unrolled, as a driver's time goes by the length of
 * the code. Each iteration keeps its operations and its operands. Other stages are left as they
 * are, so that a driver folds the same constants of a position in every pipeline. */
#include "passes/passes.h"
#include "passes/repeats.h"
#include "workarounds/code.h"

/* The nodes of an iteration beside which looking up constants costs little. A shorter one that has
 * tables runs faster if the driver unrolls it. */
enum { LONG_PERIOD = 64 };

typedef struct Roller {
    Rewrite rewrite;
    NodeRow row;
    bool hides_counters;
    Repeat repeat;
    bool has_tables;
    uint32_t *variables;        /* by step: for a value that outlives its iteration, or 0 */
    Value *carried;             /* by step: what the variable held when the iteration began */
    const uint32_t *last_table; /* if it was looked up in the scope that is open */
    Value last_entry;
} Roller;

static Value old_at(const Roller *roller, uint32_t iteration, uint32_t step) {
    return roller->row.values[roller->repeat.start + iteration * roller->repeat.period + step];
}

static uint32_t variable_for(Roller *roller, uint32_t step) {
    if (!roller->variables[step]) {
        const Type type = roller->row.nodes[old_at(roller, 0, step)].type;
        roller->variables[step] = code_variable(&roller->rewrite.code, type, 0);
    }
    return roller->variables[step];
}

static uint32_t carrying_step(const Roller *roller, Value first) {
    return roller->row.places[first] + roller->repeat.period - roller->repeat.start;
}

static void store_initial_values(Roller *roller) {
    const NodeRow *row = &roller->row;
    for (uint32_t step = 0; step < roller->repeat.period; step++) {
        const Node *node = &row->nodes[old_at(roller, 0, step)];
        for (uint32_t index = 0; index < node->count; index++) {
            const Value first = node->operands[index];
            if (repeat_role(row, roller->repeat, step, index) == ROLE_CARRIED) {
                code_store(&roller->rewrite.code,
                           variable_for(roller, carrying_step(roller, first)), 0,
                           roller->rewrite.values[first]);
            }
        }
    }
}

static Value look_up(Roller *roller, uint32_t step, uint32_t operand, Value iteration) {
    CodeBuilder *code = &roller->rewrite.code;
    const Repeat repeat = roller->repeat;
    const uint32_t length = repeat.iterations;
    uint32_t *words = JOB_ARRAY(code->job, uint32_t, length);
    for (uint32_t index = 0; index < length; index++) {
        const Value constant = repeat_operand(&roller->row, repeat, index, step, operand);
        words[index] = (uint32_t)constant_bits(&roller->row.nodes[constant]);
    }
    roller->has_tables = true;
    /* The components of a vector often share their factor. */
    if (!roller->last_table || memcmp(roller->last_table, words, length * sizeof *words) != 0) {
        const uint32_t table =
            code_declare(code, (Global){SPACE_LOCAL, TYPE_UINT, .length = length, .table = words});
        roller->last_table = words;
        roller->last_entry = code_load(code, table, iteration);
    }
    return code_cast(code, TYPE_FLOAT, roller->last_entry);
}

/* The leaf again, with its read that many vectors further on. */
static Value move_leaf(Rewrite *rewrite, Value leaf, Value distance) {
    Node node = rewrite->old[leaf];
    node.operands[0] = node.operation == OP_READ ? code_binary(&rewrite->code, OP_ADD, distance,
                                                               rewrite->values[node.operands[0]])
                                                 : move_leaf(rewrite, node.operands[0], distance);
    return code_add(&rewrite->code, node);
}

/* The first iteration is the pattern. */
static void add_body(Roller *roller, Value iteration) {
    Rewrite *rewrite = &roller->rewrite;
    for (uint32_t step = 0; step < roller->repeat.period; step++) {
        const uint32_t variable = roller->variables[step];
        roller->carried[step] = variable ? code_load(&rewrite->code, variable, 0) : 0;
    }
    for (uint32_t step = 0; step < roller->repeat.period; step++) {
        const Value old = old_at(roller, 0, step);
        Node node = rewrite_node(rewrite, old);
        for (uint32_t index = 0; index < node.count; index++) {
            const OperandRole role = repeat_role(&roller->row, roller->repeat, step, index);
            const Value first = rewrite->old[old].operands[index];
            if (role == ROLE_TABULATED) {
                node.operands[index] = look_up(roller, step, index, iteration);
            } else if (role == ROLE_STRIDED) {
                const uint32_t stride = repeat_stride(&roller->row, roller->repeat, step, index);
                node.operands[index] = move_leaf(
                    rewrite, first, code_with(&rewrite->code, OP_MULTIPLY, iteration, stride));
            } else if (role == ROLE_CARRIED) {
                node.operands[index] = roller->carried[carrying_step(roller, first)];
            }
        }
        rewrite->values[old] = code_add(&rewrite->code, node);
        roller->last_table = node_has(&node, TRAIT_CONTROL) ? NULL : roller->last_table;
    }
}

static void add_loop(Roller *roller, Repeat repeat) {
    CodeBuilder *code = &roller->rewrite.code;
    Value *values = roller->rewrite.values;
    const uint32_t end = repeat_end(repeat);
    const uint32_t counter = code_variable(code, TYPE_UINT, 0);
    roller->repeat = repeat;
    roller->has_tables = false;
    roller->last_table = NULL;
    roller->variables = JOB_ARRAY(code->job, uint32_t, repeat.period);
    roller->carried = JOB_ARRAY(code->job, Value, repeat.period);
    store_initial_values(roller);
    code_store(code, counter, 0, code_uint(code, 0));
    code_loop(code, repeat.iterations);
    const Value iteration = code_load(code, counter, 0);
    add_body(roller, iteration);
    for (uint32_t step = 0; step < repeat.period; step++) {
        if (roller->variables[step] || roller->row.last_uses[end - repeat.period + step] >= end) {
            code_store(code, variable_for(roller, step), 0, values[old_at(roller, 0, step)]);
        }
    }
    Value next = code_with(code, OP_ADD, iteration, 1);
    const bool stays_rolled = !roller->has_tables || repeat.period >= LONG_PERIOD;
    code->shader->stays_rolled &= stays_rolled;
    if (stays_rolled && roller->hides_counters) {
        next = tied_to(code, next, hidden_zero(code, iteration));
    }
    code_store(code, counter, 0, next);
    code_break(code, code_with(code, OP_EQUAL, next, repeat.iterations));
    code_end_loop(code);
    for (uint32_t step = 0; step < repeat.period; step++) {
        const uint32_t variable = roller->variables[step];
        values[old_at(roller, repeat.iterations - 1, step)] =
            variable ? code_load(code, variable, 0) : 0;
    }
}

/* With `only_leaves` it skips the rest. */
static void copy_nodes(Roller *roller, Value first, Value end, bool only_leaves) {
    Rewrite *rewrite = &roller->rewrite;
    for (Value old = first; old < end; old++) {
        if (!only_leaves || !roller->row.places[old]) {
            rewrite->values[old] = code_add(&rewrite->code, rewrite_node(rewrite, old));
        }
    }
}

bool reroll(const PassContext *context, Shader *shader) {
    if (shader->stage != REFRACT_STAGE_FRAGMENT) {
        return false;
    }
    Roller roller = {.row = row_of_nodes(context->job, shader),
                     .hides_counters = context->workarounds->has[WORKAROUND_UNROLLED_AGAIN]};
    const Repeats repeats = find_repeats(context->job, &roller.row);
    if (!repeats.count) {
        return false;
    }
    roller.rewrite = rewrite_begin(context, shader);
    shader->stays_rolled = true;
    Value next = 1;
    for (const Repeat *repeat = repeats.items; repeat < repeats.items + repeats.count; repeat++) {
        const Value first = roller.row.values[repeat->start];
        copy_nodes(&roller, next, first, false);
        next = roller.row.values[repeat_end(*repeat) - 1] + 1;
        copy_nodes(&roller, first, next, true);
        add_loop(&roller, *repeat);
    }
    copy_nodes(&roller, next, roller.rewrite.count, false);
    rewrite_end(&roller.rewrite);
    return true;
}

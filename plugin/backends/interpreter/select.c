/* From core code to steps: the walk, variables and control flow.
 *
 * Outside all control flow a variable or an output is only a name for its latest value. On the way
 * into an `if` or a loop, each that is used there moves to a register of its own. A return may
 * jump past such moves, so before the first one the outputs move for good. */
#include "backends/interpreter/selection.h"

typedef struct Walk {
    Selection selection;
    Sources *variables; /* by global */
    Source outputs[OUTPUT_WORDS];
    Value *owners;        /* by global: the outermost construct that it last moved for */
    LIST(uint32_t) loops; /* their first labels */
    uint32_t depth;
    bool may_return; /* here or earlier */
} Walk;

static const Source zero;
static const Source truth = {.is_negated = true};

static const Node *node_at(const Walk *walk, Value value) {
    return &walk->selection.shader->nodes.items[value];
}

static const Global *global_at(const Walk *walk, const Node *access) {
    return &walk->selection.shader->globals.items[access->immediate];
}

static Source *variable_at(Walk *walk, const Node *access, uint32_t component) {
    return global_at(walk, access)->space == SPACE_OUTPUT
               ? &walk->outputs[walk->selection.places[access->immediate] + component]
               : &walk->variables[access->immediate].components[component];
}

static uint32_t components_accessed(const Walk *walk, const Node *access) {
    const Node *data = access->operation == OP_STORE ? node_at(walk, access->operands[1]) : access;
    return components_of(data->type);
}

static bool accesses_variable(const Node *node) {
    return node->operation == OP_LOAD || node->operation == OP_STORE;
}

static bool is_pinned(const Walk *walk, const Node *access) {
    return walk->may_return && global_at(walk, access)->space == SPACE_OUTPUT;
}

static void move_variable(Walk *walk, const Node *access, Value construct) {
    const Global *global = global_at(walk, access);
    Value *owner = &walk->owners[access->immediate];
    if (global->space == SPACE_LOCAL || *owner == construct || is_pinned(walk, access)) {
        return;
    }
    *owner = construct;
    for (uint32_t component = 0; component < components_of(global->type); component++) {
        Source *variable = variable_at(walk, access, component);
        *variable = steps_unary(&walk->selection.list, DO_MOVE, *variable);
    }
}

static void pin_outputs(Walk *walk, Value construct) {
    for (Value value = construct; value < walk->selection.shader->nodes.count; value++) {
        const Node *node = node_at(walk, value);
        if (accesses_variable(node) && global_at(walk, node)->space == SPACE_OUTPUT) {
            move_variable(walk, node, construct);
        }
    }
    walk->may_return = true;
}

static int32_t nesting_change(const Node *node) {
    return (node->operation == OP_IF || node->operation == OP_LOOP) -
           (node->operation == OP_END_IF || node->operation == OP_END_LOOP);
}

static void enter(Walk *walk, Value construct) {
    if (walk->depth++) {
        return;
    }
    const Node *node = node_at(walk, construct);
    for (int32_t depth = 1; depth > 0; depth += nesting_change(node)) {
        node++;
        if (accesses_variable(node)) {
            move_variable(walk, node, construct);
        } else if (node->operation == OP_RETURN && !walk->may_return) {
            pin_outputs(walk, construct);
        }
    }
}

static Source access_local(Walk *walk, const Node *access, StepOpcode opcode) {
    Selection *selection = &walk->selection;
    return steps_add(&selection->list, opcode, selection->places[access->immediate],
                     operand_component(selection, access, 1, 0),
                     operand_component(selection, access, 0, 0), zero);
}

static Source load(Walk *walk, const Node *access, uint32_t component) {
    if (global_at(walk, access)->space == SPACE_LOCAL) {
        return access_local(walk, access, DO_LOAD);
    }
    const Source variable = *variable_at(walk, access, component);
    const bool may_change = walk->depth || is_pinned(walk, access);
    return may_change ? steps_unary(&walk->selection.list, DO_MOVE, variable) : variable;
}

static void store(Walk *walk, Value value) {
    const Node *access = node_at(walk, value);
    if (global_at(walk, access)->space == SPACE_LOCAL) {
        access_local(walk, access, DO_STORE);
        return;
    }
    /* A lane that has returned still has its outputs to give. */
    const bool is_masked = walk->depth || is_pinned(walk, access);
    for (uint32_t component = 0; component < components_accessed(walk, access); component++) {
        Source *variable = variable_at(walk, access, component);
        const Source data = operand_component(&walk->selection, access, 1, component);
        if (is_masked) {
            steps_assign(&walk->selection.list, variable->word, data);
        } else {
            *variable = data;
        }
    }
}

static void skip(Walk *walk, Source condition, uint32_t label) {
    steps_add(&walk->selection.list, DO_SKIP, label, condition, zero, zero);
}

static void begin_loop(Walk *walk, Value value) {
    const uint32_t bound = node_at(walk, value)->immediate;
    const uint32_t limit = walk->selection.shader->loop_limit;
    if (bound == LOOP_COUNTED && limit == REFRACT_NO_LOOP_LIMIT) {
        decline(walk->selection.list.job, "loops");
    }
    LIST_APPEND(walk->selection.list.job, walk->loops) = value;
    steps_loop(&walk->selection.list, FIXED_LABELS + 2 * value,
               bound == LOOP_COUNTED ? limit + 1 : bound);
}

/* A node has two labels: a LOOP's start and end, or the end of the arm that an IF or an ELSE opens.
 */
static uint32_t end_label(Value opener) {
    return FIXED_LABELS + 2 * opener + 1;
}

static bool else_is_empty(const Walk *walk, Value otherwise) {
    const Node *node = node_at(walk, otherwise + 1);
    while (node->operation == OP_YIELD || node->operation == OP_CONSTANT) {
        node++;
    }
    return node->operation == OP_END_IF;
}

static void select_control(Walk *walk, Value value) {
    const Node *node = node_at(walk, value);
    StepList *list = &walk->selection.list;
    const Source condition = operand_component(&walk->selection, node, 0, 0);
    switch (node->operation) {
    case OP_IF:
        enter(walk, value);
        skip(walk, source_negated(condition), end_label(value));
        break;
    case OP_ELSE:
        if (!else_is_empty(walk, value)) {
            skip(walk, truth, end_label(value));
        }
        steps_label(list, end_label(node->immediate));
        break;
    case OP_LOOP:
        enter(walk, value);
        begin_loop(walk, value);
        break;
    case OP_BREAK: skip(walk, condition, end_label(LIST_LAST(walk->loops))); break;
    case OP_END_LOOP:
        walk->loops.count--;
        steps_add(list, DO_REPEAT, FIXED_LABELS + 2 * node->immediate, zero, zero, zero);
        /* fall through */
    case OP_END_IF:
        walk->depth--;
        steps_label(list, end_label(node->immediate));
        break;
    case OP_RETURN: skip(walk, truth, LABEL_END); break;
    default: skip(walk, truth, LABEL_DISCARD);
    }
}

static Source constant(Type type, uint32_t bits) {
    return source_immediate(scalar_of(type) == TYPE_BOOL ? bits << 31 : bits);
}

static Source constructed(const Walk *walk, const Node *node, uint32_t component) {
    const Value *part = node->operands;
    for (; component >= components_of(node_at(walk, *part)->type); part++) {
        component -= components_of(node_at(walk, *part)->type);
    }
    return walk->selection.values[*part].components[component];
}

static Source select_component(Walk *walk, const Node *node, uint32_t component) {
    Selection *selection = &walk->selection;
    switch (node->operation) {
    case OP_CONSTANT: return constant(node->type, node->operands[0]);
    case OP_COPY:
    case OP_BITCAST:
    case OP_YIELD: return operand_component(selection, node, 0, component);
    case OP_CONSTRUCT: return constructed(walk, node, component);
    case OP_SWIZZLE:
        return operand_component(selection, node, 0, swizzle_component(node, component));
    case OP_LOAD: return load(walk, node, component);
    case OP_PHI:
        /* An arm that was skipped has left anything in its registers, which no lane selects. */
        return steps_add(&selection->list, DO_SELECT, 0,
                         operand_component(selection, node_at(walk, node->immediate), 0, 0),
                         operand_component(selection, node, 0, component),
                         operand_component(selection, node, 1, component));
    default: return select_arithmetic(selection, node, component);
    }
}

static void select_node(Walk *walk, Value value) {
    const Node *node = node_at(walk, value);
    Selection *selection = &walk->selection;
    if (node_has(node, TRAIT_CONTROL)) {
        select_control(walk, value);
    } else if (node->operation == OP_STORE) {
        store(walk, value);
    } else if (node->operation == OP_READ) {
        selection->values[value] = select_read(selection, node);
    } else if (node->operation == OP_CALL ||
               (node_has(node, TRAIT_GLOBAL) && node->operation != OP_LOAD)) {
        selection->values[value] = select_call(selection, node);
    } else if (node->type != TYPE_VOID) { /* a fence has nothing to order */
        for (uint32_t component = 0; component < components_of(node->type); component++) {
            selection->values[value].components[component] =
                select_component(walk, node, component);
        }
    }
}

StepList select_steps(Job *job, const Shader *shader, Bytecode *bytecode) {
    const uint32_t globals = shader->globals.count;
    Walk walk = {
        .selection = {.list = {job, .register_count = FIXED_REGISTERS,
                               .label_count = FIXED_LABELS + 2 * shader->nodes.count},
                      .shader = shader,
                      .values = JOB_ARRAY(job, Sources, shader->nodes.count),
                      .places = JOB_ARRAY(job, uint32_t, globals)},
        .variables = JOB_ARRAY(job, Sources, globals),
        .owners = JOB_ARRAY(job, Value, globals),
    };
    StepList *list = &walk.selection.list;
    place_globals(&walk.selection, bytecode);
    for (uint32_t index = 1; index < globals; index++) {
        const Global *global = &shader->globals.items[index];
        for (uint32_t component = 0; component < MAX_COMPONENTS; component++) {
            walk.variables[index].components[component] = constant(global->type, global->initial);
        }
    }
    for (Value value = 1; value < shader->nodes.count; value++) {
        if (node_at(&walk, value)->operation == OP_RETURN && !walk.depth) {
            break;
        }
        select_node(&walk, value);
    }
    steps_label(list, LABEL_END);
    for (uint32_t word = 0; word < OUTPUT_WORDS; word++) {
        list->outputs[word] = steps_register(list, walk.outputs[word]);
    }
    return *list;
}

/* The functions that stand for accesses through a selector. They follow `main`, and their ids are
 * the selector's own plus their operation's place after LOAD. */
#include "backends/spirv/emitter.h"

/* One function, as far as it is written. */
typedef struct SelectorFunction {
    SpirvEmitter *emitter;
    Operation operation;
    Type type;
    Id slot, indices[MAX_COMPONENTS];
    Id expected, value;
    Id block, old;
} SelectorFunction;

void spirv_declare_selector(SpirvEmitter *emitter, uint32_t selector) {
    emitter->variables[selector].id = spirv_new_id(emitter->writer);
    emitter->writer->last_id += OP_ATOMIC_COMPARE_EXCHANGE - OP_LOAD;
}

static Id function_id(const SpirvEmitter *emitter, uint32_t selector, Operation operation) {
    return emitter->variables[selector].id + operation - OP_LOAD;
}

Id spirv_call_selector(SpirvEmitter *emitter, const Node *node) {
    Id operands[1 + NODE_OPERANDS] = {function_id(emitter, node->immediate, node->operation)};
    for (uint32_t index = 0; index < node->count; index++) {
        operands[1 + index] = id_of(emitter, node->operands[index]);
    }
    return compute(emitter, SpvOpFunctionCall, node->type, (Words){operands, 1U + node->count});
}

static Id access_member(const SelectorFunction *function, Id buffer) {
    SpirvEmitter *emitter = function->emitter;
    const uint32_t count = components_of(function->type);
    const Id pointer = spirv_pointer_type(emitter->writer, SpvStorageClassUniform,
                                          spirv_type(emitter->writer, TYPE_UINT));
    Id words[MAX_COMPONENTS] = {0};
    for (uint32_t word = 0; word < count; word++) {
        const Id place = compute_as(emitter, SpvOpAccessChain, pointer,
                                    WORDS(buffer, uint_id(emitter, 0), function->indices[word]));
        if (function->operation == OP_LOAD) {
            words[word] = compute(emitter, SpvOpLoad, TYPE_UINT, WORDS(place));
        } else if (function->operation == OP_STORE) {
            const Id part = count > 1 ? compute(emitter, SpvOpCompositeExtract, TYPE_UINT,
                                                WORDS(function->value, word))
                                      : function->value;
            perform(emitter, SpvOpStore, WORDS(place, part));
        } else {
            words[word] = spirv_atomic(emitter, function->operation, TYPE_UINT, place,
                                       function->expected, function->value);
        }
    }
    return words[0] && count > 1
               ? compute(emitter, SpvOpCompositeConstruct, function->type, (Words){words, count})
               : words[0];
}

static void try_member(SelectorFunction *function, uint32_t member) {
    SpirvEmitter *emitter = function->emitter;
    const Id buffer = emitter->variables[member].id;
    const Id slot = uint_id(emitter, emitter->shader->globals.items[member].slot);
    const Id is_named = compute(emitter, SpvOpIEqual, TYPE_BOOL, WORDS(function->slot, slot));
    const Id length = compute(emitter, SpvOpArrayLength, TYPE_UINT, WORDS(buffer, 0));
    const Id last = function->indices[components_of(function->type) - 1];
    const Id is_bound = compute(emitter, SpvOpULessThan, TYPE_BOOL, WORDS(last, length));
    const Id is_reached = compute(emitter, SpvOpLogicalAnd, TYPE_BOOL, WORDS(is_named, is_bound));
    const Id then = spirv_new_id(emitter->writer);
    const Id merge = spirv_new_id(emitter->writer);
    perform(emitter, SpvOpSelectionMerge, WORDS(merge, SpvSelectionControlMaskNone));
    perform(emitter, SpvOpBranchConditional, WORDS(is_reached, then, merge));
    perform(emitter, SpvOpLabel, WORDS(then));
    const Id old = access_member(function, buffer);
    perform(emitter, SpvOpBranch, WORDS(merge));
    perform(emitter, SpvOpLabel, WORDS(merge));
    if (old) {
        function->old = compute(emitter, SpvOpPhi, function->type,
                                WORDS(old, then, function->old, function->block));
    }
    function->block = merge;
}

static Id parameter(SpirvEmitter *emitter, Type type) {
    return compute(emitter, SpvOpFunctionParameter, type, NO_WORDS);
}

static SelectorFunction begin_function(SpirvEmitter *emitter, uint32_t selector,
                                       Operation operation) {
    Writer *writer = emitter->writer;
    const Type type = emitter->shader->globals.items[selector].type;
    const uint32_t values = operation == OP_ATOMIC_COMPARE_EXCHANGE ? 2 : operation != OP_LOAD;
    const Id types[] = {spirv_type(writer, operation == OP_STORE ? TYPE_VOID : type),
                        spirv_type(writer, TYPE_PAIR), spirv_type(writer, type),
                        spirv_type(writer, type)};
    const Id signature = spirv_declare(writer, SpvOpTypeFunction, 0, (Words){types, 2 + values});
    perform(emitter, SpvOpFunction,
            WORDS(types[0], function_id(emitter, selector, operation), SpvFunctionControlMaskNone,
                  signature));
    SelectorFunction function = {emitter, operation, type, .old = spirv_constant(writer, type, 0)};
    const Id at = parameter(emitter, TYPE_PAIR);
    function.expected = values > 1 ? parameter(emitter, type) : 0;
    function.value = values ? parameter(emitter, type) : 0;
    function.block = spirv_new_id(writer);
    perform(emitter, SpvOpLabel, WORDS(function.block));
    function.slot = compute(emitter, SpvOpCompositeExtract, TYPE_UINT, WORDS(at, 0));
    function.indices[0] = compute(emitter, SpvOpCompositeExtract, TYPE_UINT, WORDS(at, 1));
    for (uint32_t word = 1; word < components_of(type); word++) {
        function.indices[word] = compute(emitter, SpvOpIAdd, TYPE_UINT,
                                         WORDS(function.indices[0], uint_id(emitter, word)));
    }
    return function;
}

static void define_function(SpirvEmitter *emitter, uint32_t selector, Operation operation) {
    SelectorFunction function = begin_function(emitter, selector, operation);
    for (uint32_t member = 1; member < emitter->shader->globals.count; member++) {
        if (selector_reaches(&emitter->shader->globals.items[member], operation)) {
            try_member(&function, member);
        }
    }
    if (operation == OP_STORE) {
        perform(emitter, SpvOpReturn, NO_WORDS);
    } else {
        perform(emitter, SpvOpReturnValue, WORDS(function.old));
    }
    perform(emitter, SpvOpFunctionEnd, NO_WORDS);
}

void spirv_define_selectors(SpirvEmitter *emitter) {
    for (uint32_t index = 1; index < emitter->shader->globals.count; index++) {
        const Global *global = &emitter->shader->globals.items[index];
        for (Operation operation = OP_LOAD;
             global->space == SPACE_SELECTOR && operation <= OP_ATOMIC_COMPARE_EXCHANGE;
             operation++) {
            if (global->uses & selector_use(operation)) {
                define_function(emitter, index, operation);
            }
        }
    }
}

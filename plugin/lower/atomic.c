/* Atomics: GL's own where it has one, and else a compare-exchange loop or a lock. */
#include "lower/float.h"
#include "lower/memory.h"
#include "lower/pair.h"

/* GL's atomic for an action, and the type that the pointer must have for it; VOID for any integer.
 */
static const struct Native {
    Operation operation;
    Type type;
} natives[ACTION_COUNT] = {
    [ACTION_ADD] = {OP_ATOMIC_ADD, TYPE_VOID},
    [ACTION_AND] = {OP_ATOMIC_AND, TYPE_VOID},
    [ACTION_OR] = {OP_ATOMIC_OR, TYPE_VOID},
    [ACTION_XOR] = {OP_ATOMIC_XOR, TYPE_VOID},
    [ACTION_EXCHANGE] = {OP_ATOMIC_EXCHANGE, TYPE_VOID},
    [ACTION_SIGNED_MINIMUM] = {OP_ATOMIC_MINIMUM, TYPE_INT},
    [ACTION_SIGNED_MAXIMUM] = {OP_ATOMIC_MAXIMUM, TYPE_INT},
    [ACTION_UNSIGNED_MINIMUM] = {OP_ATOMIC_MINIMUM, TYPE_UINT},
    [ACTION_UNSIGNED_MAXIMUM] = {OP_ATOMIC_MAXIMUM, TYPE_UINT},
    [ACTION_ADD_FLOAT] = {OP_ATOMIC_ADD, TYPE_FLOAT},
};

static Value add_atomic(CodeBuilder *code, Operation operation, Pointer pointer, Value expected,
                        Value value) {
    const Type type = scalar_of(code_global(code, pointer.global)->type);
    expected = expected ? code_cast(code, type, expected) : 0;
    value = code_cast(code, type, value);
    return code_cast(code, TYPE_UINT,
                     code_atomic(code, operation, pointer.global, pointer.index, expected, value));
}

Value atomic_node(CodeBuilder *code, Operation operation, Pointer pointer, Value value) {
    return add_atomic(code, operation, pointer, 0, value);
}

Value atomic_compare_exchange(CodeBuilder *code, Pointer pointer, Value expected, Value value) {
    return add_atomic(code, OP_ATOMIC_COMPARE_EXCHANGE, pointer, expected, value);
}

static bool is_pair(const CodeBuilder *code, Value value) {
    return code_type(code, value) == TYPE_PAIR;
}

/* For a minimum or a maximum, of words or of pairs: whether `value` takes the place of `old`. */
static Value replaces(CodeBuilder *code, Action action, Value old, Value value) {
    const bool is_minimum = natives[action].operation == OP_ATOMIC_MINIMUM;
    const Type type = natives[action].type;
    const Value left = is_minimum ? value : old;
    const Value right = is_minimum ? old : value;
    if (is_pair(code, old)) {
        return pair_less(code, left, right, type == TYPE_INT);
    }
    const Value typed_left = code_cast(code, type, left);
    return code_binary(code, OP_LESS, typed_left, code_cast(code, type, right));
}

static Value incremented(CodeBuilder *code, Value old, Value top) {
    const Value is_below = code_binary(code, OP_LESS, old, top);
    const Value next = code_with(code, OP_ADD, old, 1);
    return code_select(code, is_below, next, code_uint(code, 0));
}

/* Below 0 the difference wraps, and so is above any top. */
static Value decremented(CodeBuilder *code, Value old, Value top) {
    return code_binary(code, OP_MINIMUM, code_with(code, OP_SUBTRACT, old, 1), top);
}

/* It is not fused with whatever made its operand, as GL's own atomic cannot be. */
static Value rounded_sum(CodeBuilder *code, Value left, Value right) {
    return code_add(code, (Node){.operation = OP_ADD,
                                 .type = code_type(code, left),
                                 .count = 2,
                                 .flags = NODE_PRECISE,
                                 .operands = {left, right}});
}

static Value updated_halves(Lowering *lowering, Action action, Value old, Value floats) {
    switch (action) {
    case ACTION_MINIMUM_HALVES: return float_minimum(lowering, old, floats);
    case ACTION_MAXIMUM_HALVES: return float_maximum(lowering, old, floats);
    default: return rounded_sum(&lowering->code, old, floats);
    }
}

/* What an action that GL may lack leaves in memory. */
static Value updated(Lowering *lowering, Action action, Value old, Value value) {
    CodeBuilder *code = &lowering->code;
    switch (action) {
    case ACTION_INCREMENT: return incremented(code, old, value);
    case ACTION_DECREMENT: return decremented(code, old, value);
    case ACTION_ADD_FLOAT:
        return code_cast(code, TYPE_UINT,
                         rounded_sum(code, code_cast(code, TYPE_FLOAT, old), value));
    case ACTION_ADD_HALVES:
    case ACTION_MINIMUM_HALVES:
    case ACTION_MAXIMUM_HALVES:
        return halves_pack(lowering,
                           updated_halves(lowering, action, halves_unpack(lowering, old), value));
    default: return code_select(code, replaces(code, action, old, value), value, old);
    }
}

/* It needs no bound: a try fails only because another invocation's has succeeded. */
static Value retry(Lowering *lowering, Action action, Pointer pointer, Value value) {
    CodeBuilder *code = &lowering->code;
    const Value element = code_component(code, code_load(code, pointer.global, pointer.index), 0);
    const Value first_guess = code_cast(code, TYPE_UINT, element);
    const uint32_t guess = code_variable(code, code_type(code, first_guess), 0);
    code_store(code, guess, 0, first_guess);
    code_loop(code, LOOP_CONTENDED);
    const Value old = code_load(code, guess, 0);
    const Value found =
        atomic_compare_exchange(code, pointer, old, updated(lowering, action, old, value));
    const Value is_done =
        is_pair(code, old) ? pair_equal(code, found, old) : code_binary(code, OP_EQUAL, found, old);
    code_store(code, guess, 0, found);
    code_break(code, is_done);
    code_end_loop(code);
    return code_load(code, guess, 0);
}

/* What the compare-exchange in hand looks for. */
static Value expected_operand(Lowering *lowering) {
    return lowering_operand(lowering, lowering->instruction->operand_count - 2);
}

Value atomic_word(Lowering *lowering, Action action, Pointer pointer, Value value) {
    if (action == ACTION_COMPARE_EXCHANGE) {
        return atomic_compare_exchange(&lowering->code, pointer, expected_operand(lowering), value);
    }
    const struct Native native = natives[action];
    const bool is_offered = native.type == TYPE_FLOAT
                                ? lowering_has(lowering, NV_shader_atomic_float)
                                : native.operation;
    if (is_offered) {
        const Pointer view = native.type ? pointer_view(lowering, pointer, native.type) : pointer;
        if (view.global) {
            return atomic_node(&lowering->code, native.operation, view, value);
        }
    }
    return retry(lowering, action, pointer, value);
}

static Value on_word(Lowering *lowering, Access access, Pointer pointer, Value data) {
    return atomic_word(lowering, access.action, pointer, data);
}

/* The data is two halves, or two floats already. */
static Value on_halves(Lowering *lowering, Access access, Pointer pointer, Value data) {
    const Value floats = is_pair(&lowering->code, data) ? half_to_float(lowering, data) : data;
    return retry(lowering, access.action, pointer, floats);
}

/* NV_shader_atomic_int64 has add, exchange and compare-exchange for int64_t alone. */
static Value on_pair(Lowering *lowering, Access access, Pointer pointer, Value data) {
    const struct Native native = natives[access.action];
    const Pointer view =
        pointer_view(lowering, pointer, native.type == TYPE_UINT ? TYPE_UINT64 : TYPE_INT64);
    if (access.action == ACTION_COMPARE_EXCHANGE) {
        return atomic_compare_exchange(&lowering->code, view, expected_operand(lowering), data);
    }
    return view.global
               ? atomic_node(&lowering->code, native.operation, view, data)
               : retry(lowering, access.action, pointer_view(lowering, pointer, TYPE_INT64), data);
}

static Value replace_words(Lowering *lowering, Action action, Pointer low, Pointer high,
                           Value data) {
    CodeBuilder *code = &lowering->code;
    const Value old_low = code_load(code, low.global, low.index);
    const Value old = CODE_JOIN(code, old_low, code_load(code, high.global, high.index));
    code_if(code, action == ACTION_COMPARE_EXCHANGE
                      ? pair_equal(code, old, expected_operand(lowering))
                      : replaces(code, action, old, data));
    code_store(code, low.global, low.index, code_component(code, data, 0));
    code_store(code, high.global, high.index, code_component(code, data, 1));
    code_end_if(code);
    return old;
}

/* Each word is updated atomically where that can be done, also under a lock: then a sum comes out
 * right even if an invocation had to go on without it. */
static Value on_each_word(Lowering *lowering, Access access, Pointer low, Value data) {
    CodeBuilder *code = &lowering->code;
    const struct Native native = natives[access.action];
    const Pointer high = pointer_after(code, low, 1);
    if (native.type || access.action == ACTION_COMPARE_EXCHANGE) {
        return replace_words(lowering, access.action, low, high, data);
    }
    const Value low_data = code_component(code, data, 0);
    const Value old_low = atomic_node(code, native.operation, low, low_data);
    Value high_data = code_component(code, data, 1);
    if (access.action == ACTION_ADD) {
        const Value sum = code_binary(code, OP_ADD, old_low, low_data);
        const Value carry =
            code_convert(code, TYPE_UINT, code_binary(code, OP_LESS, sum, low_data));
        high_data = code_binary(code, OP_ADD, high_data, carry);
    }
    return CODE_JOIN(code, old_low, atomic_node(code, native.operation, high, high_data));
}

static Value on_locked_words(Lowering *lowering, Access access, Pointer pointer, Value data) {
    return lock_around(lowering, access, pointer, data, on_each_word);
}

static PointerAccess *method_for(const Memory *memory, Access access) {
    if (access.bytes == 4) {
        return access.action >= ACTION_ADD_HALVES ? on_halves : on_word;
    }
    if (access.region == REGION_SHARED || memory->wide_atomics == WIDE_LOCKED) {
        return on_locked_words;
    }
    return memory->wide_atomics == WIDE_SPLIT ? on_each_word : on_pair;
}

Value lower_atomic(Lowering *lowering) {
    const Access access = access_of(lowering->instruction->opcode);
    const Value old = pointer_access(lowering, access, method_for(lowering->memory, access));
    return access.action == ACTION_ADD_FLOAT ? code_cast(&lowering->code, TYPE_FLOAT, old) : old;
}

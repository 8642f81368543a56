/* Adds nodes to a shader, one at a time and in order.
 *
 * Each node is simplified as it is added, and an equal one that is still in scope is used in its
 * place. So a caller writes the general form with all its guards, and gets what is left of it. */
#ifndef REFRACT_CORE_CODE_H
#define REFRACT_CORE_CODE_H

#include "core/shader.h"

typedef struct Scope {
    Value opener; /* an IF, an ELSE or a LOOP */
    Value loop;   /* the innermost LOOP that is open here, or none */
} Scope;

typedef struct CodeBuilder CodeBuilder;

/* Gives what stands for a pure node that the simplifier has left, or none to keep it. This is how
 * a workaround sees such nodes wherever they arise, with no pass of its own. */
typedef Value Rule(CodeBuilder *code, const Node *node);

enum { MAX_RULES = 32 };

typedef struct BuilderOptions {
    bool optimises; /* without it nothing is merged, forwarded or flattened */
    Rule *rules[MAX_RULES];
    uint32_t rules_for[OPERATION_COUNT]; /* a bit for each */
} BuilderOptions;

struct CodeBuilder {
    Job *job;
    Shader *shader;
    const BuilderOptions *options;
    bool precise;    /* the float arithmetic that is added gets NODE_PRECISE */
    uint32_t source; /* of the nodes that are added */
    Value element;   /* their LOOKUP_ELEMENT, where they need one */
    LIST(Scope) scopes;
    LIST(Value) accesses; /* by global: a variable's latest LOAD or STORE */
    Value *pure;          /* a hash set of nodes, for value numbering */
    uint32_t pure_count, pure_capacity;
    Value closed_if; /* the latest `if` to end, or none if it was flattened */
    Value closed_condition;
};

/* Starts the shader's nodes afresh, with room for about `expected`. It keeps its globals. */
CodeBuilder code_begin(Job *job, Shader *shader, const BuilderOptions *options, uint32_t expected);
void code_end(CodeBuilder *code);

/* Any node, control flow included. It ignores `code->precise`, and fills in `source` and the
 * links between the nodes of a scope. */
Value code_add(CodeBuilder *code, Node node);

/* The pointers last until the next node or global is added. */
static inline const Node *code_node(const CodeBuilder *code, Value value) {
    return &code->shader->nodes.items[value];
}

static inline Global *code_global(const CodeBuilder *code, uint32_t global) {
    return &code->shader->globals.items[global];
}

static inline Type code_type(const CodeBuilder *code, Value value) {
    return code_node(code, value)->type;
}

/* What a value is a plain COPY of, or else itself. */
static inline Value code_original(const CodeBuilder *code, Value value) {
    while (code_node(code, value)->operation == OP_COPY && !code_node(code, value)->immediate) {
        value = code_node(code, value)->operands[0];
    }
    return value;
}

/* Constants. One of a vector type has the same bits in each component. */
Value code_constant(CodeBuilder *code, Type type, uint64_t bits);
Value code_bool(CodeBuilder *code, bool truth);
Value code_uint(CodeBuilder *code, uint32_t number);
Value code_int(CodeBuilder *code, int32_t number);
Value code_float(CodeBuilder *code, float number);
Value code_double(CodeBuilder *code, double number);
Value code_pair(CodeBuilder *code, uint64_t bits);
/* Whether it is a scalar constant, or a vector with one constant in each component. */
bool code_is_constant(const CodeBuilder *code, Value value, uint64_t *bits);
bool code_is_real_constant(const CodeBuilder *code, Value value, double *number);
bool code_equals(const CodeBuilder *code, Value value, uint64_t bits);

/* Arithmetic. The result's type follows from the operation and its first operand. */
Value code_unary(CodeBuilder *code, Operation operation, Value operand);
Value code_binary(CodeBuilder *code, Operation operation, Value left, Value right);
/* With a constant on the right, of the type that the operation takes there. */
Value code_with(CodeBuilder *code, Operation operation, Value left, uint64_t bits);
/* A bool: whether neither of two floats is a NaN. */
Value code_are_ordered(CodeBuilder *code, Value left, Value right);
/* A bool: whether one of two numbers is less than the other. */
Value code_differ(CodeBuilder *code, Value left, Value right);
Value code_fma(CodeBuilder *code, Value left, Value right, Value addend);
/* The lesser of `high` and the greater of the other two. */
Value code_clamp(CodeBuilder *code, Value value, Value low, Value high);
Value code_select(CodeBuilder *code, Value condition, Value then, Value otherwise);
/* EXTRACT_BITS of a field that lies within the word. It extends the sign of an int. */
Value code_field(CodeBuilder *code, Value base, Value offset, uint32_t count);
Value code_opaque(CodeBuilder *code, Value value);
/* The same bits, and the same number. Both keep the components, but for a cast between a 64-bit
 * scalar and TYPE_PAIR. */
Value code_cast(CodeBuilder *code, Type scalar, Value value);
Value code_convert(CodeBuilder *code, Type scalar, Value value);
Value code_call(CodeBuilder *code, Routine routine, const Value *arguments, uint32_t count);

/* Vectors. A scalar is a vector of one component. */
Value code_gather(CodeBuilder *code, const Component *components, uint32_t count);
Value code_component(CodeBuilder *code, Value vector, uint32_t component);
Value code_components(CodeBuilder *code, Value vector, uint32_t first, uint32_t count);
Value code_splat(CodeBuilder *code, Value scalar, uint32_t count);
/* Joins scalars and vectors, and skips parts that are none. */
Value code_join(CodeBuilder *code, const Value *parts, uint32_t count);
#define CODE_JOIN(code, ...) \
    code_join(code, (Value[]){__VA_ARGS__}, (uint32_t)COUNT_OF(((Value[]){__VA_ARGS__})))

/* Globals. `index` is the first operand that operations.inc describes, or none. */
uint32_t code_declare(CodeBuilder *code, Global global);
uint32_t code_variable(CodeBuilder *code, Type type, uint32_t initial);
uint32_t code_declare_built_in(CodeBuilder *code, Space space, BuiltIn built_in);
Value code_read(CodeBuilder *code, uint32_t global, Value index);
Value code_built_in(CodeBuilder *code, BuiltIn built_in); /* an input, or its first element */
Value code_load(CodeBuilder *code, uint32_t global, Value index);
void code_store(CodeBuilder *code, uint32_t global, Value index, Value value);
/* `expected` is for a compare-exchange, and none otherwise. */
Value code_atomic(CodeBuilder *code, Operation operation, uint32_t global, Value index,
                  Value expected, Value value);
/* An operation with no operands and no result. */
void code_effect(CodeBuilder *code, Operation operation, uint32_t immediate);

/* Control flow. code_end_if adds the ELSE if there was none. An `if` with a constant condition,
 * or with only a little arithmetic in it, disappears there, and its phis become selects. */
void code_if(CodeBuilder *code, Value condition);
void code_else(CodeBuilder *code);
void code_end_if(CodeBuilder *code);
Value code_yield(CodeBuilder *code, Value value);
Value code_phi(CodeBuilder *code, Value then_yield, Value else_yield);
/* Ends an `if` that has no `else`, and gives `then` or `otherwise`; both may be none. */
Value code_end_if_with(CodeBuilder *code, Value then, Value otherwise);
/* The same for one that has: `then_yield` is from its first arm. */
Value code_end_else_with(CodeBuilder *code, Value then_yield, Value otherwise);
void code_loop(CodeBuilder *code, uint32_t bound);
void code_break(CodeBuilder *code, Value condition);
void code_end_loop(CodeBuilder *code);

#endif

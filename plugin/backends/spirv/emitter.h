/* What the files of the SPIR-V emitter share. */
#ifndef REFRACT_BACKENDS_SPIRV_EMITTER_H
#define REFRACT_BACKENDS_SPIRV_EMITTER_H

#include "backends/spirv/linker.h"
#include "backends/spirv/types.h"

/* A global, once it is declared. */
typedef struct Variable {
    Id id;
    Id type;  /* what it points at; one element, in an array of textures or images */
    Id image; /* a texture's or an image's OpTypeImage */
    SpvStorageClass storage;
} Variable;

/* An `if` or a loop that is open. */
typedef struct Construct {
    Id merge;
    Id header;
    Id other;            /* the `else` arm, or the loop's continue target */
    Id then_end;         /* the block that leaves the first arm; 0 if none does */
    uint32_t false_word; /* where in the code the header names the `else` arm */
    uint32_t outer_loop; /* what ControlFlow's `loop` was before */
    bool is_left;        /* whether a BREAK leaves the loop */
} Construct;

typedef struct ControlFlow {
    LIST(Construct) constructs;
    uint32_t loop; /* the innermost's index */
    Id block;      /* 0 where control cannot reach */
    Id arms[2];    /* the blocks that came to the last END_IF, or 0 */
} ControlFlow;

typedef struct SpirvEmitter {
    Writer *writer;
    const Shader *shader;
    const EmitOptions *options;
    uint32_t stage;
    const Node *nodes;
    Id *values;          /* by node */
    Variable *variables; /* by global */
    Callee callees[ROUTINE_COUNT];
    ControlFlow flow;
} SpirvEmitter;

/* Declares a CONSTANT, or a CONSTRUCT of them. */
Id spirv_constant_node(SpirvEmitter *emitter, Value value);

/* Constants are declared at their first use, as most of those that pick a component have none. */
static inline Id id_of(SpirvEmitter *emitter, Value value) {
    return emitter->values[value] ? emitter->values[value] : spirv_constant_node(emitter, value);
}

static inline Type type_of(const SpirvEmitter *emitter, Value value) {
    return emitter->nodes[value].type;
}

static inline const Global *global_of(const SpirvEmitter *emitter, const Node *node) {
    return &emitter->shader->globals.items[node->immediate];
}

/* The position of each of a primitive's vertices is in a block, which is gl_PerVertex. */
static inline bool is_in_vertex_block(const SpirvEmitter *emitter, const Global *global) {
    return emitter->options->workarounds->has[WORKAROUND_SPIRV_VERTEX_BLOCK] &&
           global->built_in == BUILT_IN_POSITION && global->flags & GLOBAL_PER_VERTEX;
}

static inline Id uint_id(SpirvEmitter *emitter, uint32_t number) {
    return spirv_constant(emitter->writer, TYPE_UINT, number);
}

static inline void perform(SpirvEmitter *emitter, SpvOp opcode, Words operands) {
    spirv_add(emitter->writer, SECTION_CODE, opcode, operands);
}

/* For a result whose type core code has no name for. */
static inline Id compute_as(SpirvEmitter *emitter, SpvOp opcode, Id type, Words operands) {
    return spirv_add_result(emitter->writer, SECTION_CODE, opcode, type, operands);
}

static inline Id compute(SpirvEmitter *emitter, SpvOp opcode, Type type, Words operands) {
    return compute_as(emitter, opcode, spirv_type(emitter->writer, type), operands);
}

void spirv_emit(const Shader *shader, const EmitOptions *options, Text *text);

/* Declarations. The second gives the inputs and outputs, and the entry point that lists them. */
void spirv_declare_resources(SpirvEmitter *emitter);
void spirv_declare_interface(SpirvEmitter *emitter, Id entry_point);
void spirv_declare_variable(SpirvEmitter *emitter, uint32_t global, SpvStorageClass storage,
                            Id type);
void spirv_declare_modes(SpirvEmitter *emitter, Id entry_point);

/* Each spells the nodes of one family, and gives the result if there is one. */
Id spirv_arithmetic(SpirvEmitter *emitter, const Node *node);
Id spirv_move(SpirvEmitter *emitter, const Node *node);
Id spirv_access(SpirvEmitter *emitter, const Node *node);
Id spirv_lookup(SpirvEmitter *emitter, const Node *node);
Id spirv_query(SpirvEmitter *emitter, const Node *node);
Id spirv_group(SpirvEmitter *emitter, const Node *node);
Id spirv_flow(SpirvEmitter *emitter, const Node *node);

/* A pointer to the texture or the image that the node accesses. */
Id spirv_unit(SpirvEmitter *emitter, const Node *node);

/* `expected` is 0 except in a compare-exchange. */
Id spirv_atomic(SpirvEmitter *emitter, Operation operation, Type type, Id place, Id expected,
                Id value);

void spirv_declare_selector(SpirvEmitter *emitter, uint32_t selector);
Id spirv_call_selector(SpirvEmitter *emitter, const Node *node);
void spirv_define_selectors(SpirvEmitter *emitter);

/* The node that ends the scope which holds `node`, or the end of the shader. */
const Node *spirv_scope_end(const SpirvEmitter *emitter, const Node *node);

#endif

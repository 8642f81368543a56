/* What the workarounds' own files share. */
#ifndef REFRACT_WORKAROUNDS_CODE_H
#define REFRACT_WORKAROUNDS_CODE_H

#include "core/pass.h"
#include "workarounds/workarounds.h"

/* Each row declares its function. */
#define WORKAROUND(identifier, name, code, ...) code
#define PASS(function, phase) PassFunction function;
#define RULE(function, ...) Rule function;
#define IN_LOWERING
#define IN_PASS
#define IN_EMITTER
#define IN_LINKING
#define AT_RUN_TIME
#define BUILT_IN
#include "workarounds/workarounds.inc"
#undef WORKAROUND
#undef PASS
#undef RULE
#undef IN_LOWERING
#undef IN_PASS
#undef IN_EMITTER
#undef IN_LINKING
#undef AT_RUN_TIME
#undef BUILT_IN

/* A uint 0 that a driver cannot tell from any other number, unless it knows that 32-bit value: no
 * square leaves 2 or 3 when it is divided by 4. */
static inline Value hidden_zero(CodeBuilder *code, Value unknown) {
    const Value word = code_cast(code, TYPE_UINT, code_component(code, unknown, 0));
    return code_with(code, OP_AND, code_opaque(code, code_binary(code, OP_MULTIPLY, word, word)),
                     2);
}

/* The same bits, which to a driver depend on that hidden zero. */
static inline Value tied_to(CodeBuilder *code, Value value, Value zero) {
    const Value bits = code_cast(code, TYPE_UINT, value);
    const Value zeros = code_splat(code, zero, components_of(code_type(code, bits)));
    return code_cast(code, code_type(code, value), code_binary(code, OP_XOR, bits, zeros));
}

/* An input that the stage always has, and that no compiler can know. */
static inline uint32_t unknown_input(CodeBuilder *code) {
    static const uint8_t by_stage[REFRACT_STAGE_COUNT] = {
        BUILT_IN_VERTEX_ID,       BUILT_IN_PRIMITIVE_ID,      BUILT_IN_PRIMITIVE_ID,
        BUILT_IN_PRIMITIVE_ID_IN, BUILT_IN_FRAGMENT_POSITION, BUILT_IN_WORKGROUP_ID};
    const BuiltIn built_in = by_stage[code->shader->stage];
    for (uint32_t index = 1; index < code->shader->globals.count; index++) {
        const Global *global = code_global(code, index);
        if (global->built_in == built_in && global->space == SPACE_INPUT) {
            return index;
        }
    }
    return code_declare_built_in(code, SPACE_INPUT, built_in);
}

/* The same bits, of which a driver knows nothing. Each `variant` looks like another value to it.
 * `input` keeps the global of unknown_input, and starts as 0. */
static inline Value disguised(CodeBuilder *code, Value value, uint32_t *input, uint32_t variant) {
    *input = *input ? *input : unknown_input(code);
    const Value zero = hidden_zero(code, code_read(code, *input, 0));
    return tied_to(code, value, variant ? code_with(code, OP_MULTIPLY, zero, variant + 1) : zero);
}

/* A visitor for a pass that has changed the types of uniform blocks. Their reads keep theirs. */
static inline Value cast_reads(Rewrite *rewrite, Value old, Node node, void *data) {
    (void)old;
    (void)data;
    CodeBuilder *code = &rewrite->code;
    return node.operation == OP_READ
               ? code_cast(code, node.type, code_read(code, node.immediate, node.operands[0]))
               : code_add(code, node);
}

#endif

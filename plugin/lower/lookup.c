#include "lower/lookup.h"

#include "ir/target.h"

Lookup lookup_begin(Lowering *lowering, uint32_t global, Operation operation) {
    return (Lookup){.lowering = lowering,
                    .global = global,
                    .target = code_global(&lowering->code, global)->declaration->target,
                    .operation = operation,
                    .operands = {[LOOKUP_COORDINATE] = lowering_operand(lowering, 1)}};
}

Value lookup_add(const Lookup *lookup) {
    Lowering *lowering = lookup->lowering;
    CodeBuilder *code = &lowering->code;
    Node node = {.operation = (uint8_t)lookup->operation,
                 .type = TYPE_BOOL,
                 .count = NODE_OPERANDS,
                 .immediate = lookup->global};
    memcpy(node.operands, lookup->operands, sizeof node.operands);
    if (lowering_wants_flags(lowering) && lowering_has(lowering, ARB_sparse_texture2) &&
        target_axes(lookup->target) > 1) {
        lowering_give_flag(lowering, REFRACT_OP_GetSparseFromOp, code_add(code, node));
    }
    const bool is_one_comparison =
        lookup->operands[LOOKUP_REFERENCE] && lookup->operation != OP_GATHER;
    node.type = is_one_comparison ? TYPE_FLOAT : code_global(code, lookup->global)->type;
    return code_cast(code, TYPE_FLOAT, code_add(code, node));
}

bool lookup_has_levels(const Lookup *lookup) {
    const Declaration *declaration =
        code_global(&lookup->lowering->code, lookup->global)->declaration;
    return target_has_levels(lookup->target, declaration->flags & REFRACT_DECLARED_MULTISAMPLE);
}

/* Level 0's size is halved here, as llvmpipe 22 asks for one level on behalf of all lanes. */
Value lookup_size(const Lookup *lookup, Value level) {
    CodeBuilder *code = &lookup->lowering->code;
    const uint32_t components = target_size_components(lookup->target);
    const Value size =
        code_add(code, (Node){.operation = OP_SIZE,
                              .type = vector_of(TYPE_INT, components),
                              .count = 1,
                              .immediate = lookup->global,
                              .operands = {lookup_has_levels(lookup) ? code_int(code, 0) : 0}});
    if (!lookup_has_levels(lookup) || code_equals(code, level, 0)) {
        return size;
    }
    const uint32_t axes = components - target_is_array(lookup->target);
    const Value count = code_with(code, OP_AND, code_cast(code, TYPE_UINT, level), 31);
    const Value halved = code_binary(code, OP_SHIFT_RIGHT, code_components(code, size, 0, axes),
                                     code_splat(code, count, axes));
    return CODE_JOIN(code, code_with(code, OP_MAXIMUM, halved, 1),
                     axes < components ? code_component(code, size, axes) : 0);
}

Value lookup_levels(const Lookup *lookup) {
    CodeBuilder *code = &lookup->lowering->code;
    return lookup_has_levels(lookup)
               ? code_add(code, (Node){OP_LEVELS, TYPE_INT, .immediate = lookup->global})
               : code_int(code, 1);
}

Value lookup_position(const Lookup *lookup) {
    return code_components(&lookup->lowering->code, lookup->operands[LOOKUP_COORDINATE], 0,
                           target_axes(lookup->target));
}

void lookup_move(Lookup *lookup, Value texels, Value level) {
    CodeBuilder *code = &lookup->lowering->code;
    const uint32_t axes = target_axes(lookup->target);
    Value step = texels;
    if (lookup->target != REFRACT_TARGET_RECT) {
        const Value size = code_components(code, lookup_size(lookup, level), 0, axes);
        step = code_binary(code, OP_DIVIDE, texels, code_convert(code, TYPE_FLOAT, size));
    }
    const Value moved = code_binary(code, OP_ADD, lookup_position(lookup), step);
    const Value layer = target_is_array(lookup->target)
                            ? code_component(code, lookup->operands[LOOKUP_COORDINATE], axes)
                            : 0;
    lookup->operands[LOOKUP_COORDINATE] = CODE_JOIN(code, moved, layer);
}

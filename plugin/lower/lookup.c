#include "lower/lookup.h"

#include "ir/target.h"
#include "lower/slots.h"

Lookup lookup_begin(Lowering *lowering, uint32_t global, Operation operation) {
    code_global(&lowering->code, global)->uses |= operation == OP_FETCH  ? REFRACT_RESOURCE_FETCHED
                                                  : operation == OP_SIZE ? REFRACT_RESOURCE_MEASURED
                                                                         : REFRACT_RESOURCE_SAMPLED;
    return (Lookup){.lowering = lowering,
                    .global = global,
                    .target = code_global(&lowering->code, global)->declaration->target,
                    .operation = operation,
                    .operands = {[LOOKUP_COORDINATE] = lowering_operand(lowering, 1)}};
}

static Value residency(Lowering *lowering, Node lookup) {
    if (lookup.operation != OP_GATHER &&
        lowering_works_around(lowering, WORKAROUND_SPARSE_SHADOW)) {
        lookup.immediate = slots_plain_alias(lowering, lookup.immediate);
        lookup.operands[LOOKUP_REFERENCE] = 0;
    }
    return code_add(&lowering->code, lookup);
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
        lowering_give_flag(lowering, REFRACT_OP_GetSparseFromOp, residency(lowering, node));
    }
    node.type = lookup_texel_type(code->shader, &node);
    return code_cast(code, TYPE_FLOAT, code_add(code, node));
}

bool lookup_has_levels(const Lookup *lookup) {
    const Declaration *declaration =
        code_global(&lookup->lowering->code, lookup->global)->declaration;
    return target_has_levels(lookup->target, declaration->flags & REFRACT_DECLARED_MULTISAMPLE);
}

Value lookup_size(const Lookup *lookup, Value level) {
    return code_add(&lookup->lowering->code,
                    (Node){.operation = OP_SIZE,
                           .type = vector_of(TYPE_INT, target_size_components(lookup->target)),
                           .count = 1,
                           .immediate = lookup->global,
                           .operands = {lookup_has_levels(lookup) ? level : 0}});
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

Value lookup_span(const Lookup *lookup, Value texels, Value level) {
    CodeBuilder *code = &lookup->lowering->code;
    if (lookup->target == REFRACT_TARGET_RECT) {
        return texels;
    }
    const Value size =
        code_components(code, lookup_size(lookup, code_convert(code, TYPE_INT, level)), 0,
                        target_axes(lookup->target));
    return code_binary(code, OP_DIVIDE, texels, code_convert(code, TYPE_FLOAT, size));
}

void lookup_move(Lookup *lookup, Value span) {
    CodeBuilder *code = &lookup->lowering->code;
    const uint32_t axes = target_axes(lookup->target);
    const Value moved = code_binary(code, OP_ADD, lookup_position(lookup), span);
    const Value layer = target_is_array(lookup->target)
                            ? code_component(code, lookup->operands[LOOKUP_COORDINATE], axes)
                            : 0;
    lookup->operands[LOOKUP_COORDINATE] = CODE_JOIN(code, moved, layer);
}

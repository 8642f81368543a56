/* The steps for lookups and routines, which take many scalars and may give several. */
#include "backends/interpreter/selection.h"
#include "ir/target.h"

typedef struct Call {
    const Selection *selection;
    const Node *node;
    uint32_t detail;
    uint32_t count;
    Source arguments[4 * STEP_OPERANDS];
} Call;

/* An absent one is `absent_count` zeros. */
static void pass(Call *call, uint32_t operand, uint32_t absent_count) {
    const Value value = call->node->operands[operand];
    const Node *node = &call->selection->shader->nodes.items[value];
    const uint32_t count = value ? components_of(node->type) : absent_count;
    for (uint32_t component = 0; component < count; component++) {
        call->arguments[call->count++] = call->selection->values[value].components[component];
    }
}

static LookupForm pass_sample(Call *call) {
    const Node *node = call->node;
    const Value offset = node->operands[LOOKUP_OFFSET];
    const bool is_plain = node->operation == OP_SAMPLE;
    pass(call, LOOKUP_LOD, 1);
    pass(call, LOOKUP_GRADIENT_Y, 0);
    const uint32_t axis =
        offset && !is_plain ? shader_unit_axis(call->selection->shader, offset) : REFRACT_NONE;
    if (offset && axis == REFRACT_NONE) {
        pass(call, LOOKUP_OFFSET, 0);
        return is_plain ? FORM_SAMPLE_OFFSET : FORM_LEVEL_OFFSET;
    }
    call->detail |= (axis + 1) << 12;
    return is_plain ? FORM_SAMPLE : node->operation == OP_SAMPLE_LEVEL ? FORM_LEVEL : FORM_GRADIENT;
}

static LookupForm pass_lookup(Call *call) {
    const Shader *shader = call->selection->shader;
    const Node *node = call->node;
    pass(call, LOOKUP_COORDINATE, 0);
    pass(call, LOOKUP_REFERENCE, 0);
    switch (node->operation) {
    case OP_SIZE: return FORM_SIZE;
    case OP_LEVELS: return FORM_LEVELS;
    case OP_QUERY_LEVEL: return FORM_QUERY_LEVEL;
    case OP_FETCH: pass(call, LOOKUP_LOD, 1); return FORM_FETCH;
    case OP_GATHER:
        pass(call, LOOKUP_OFFSET,
             target_is_cube(shader->globals.items[node->immediate].declaration->target) ? 0 : 2);
        return FORM_GATHER + shader->nodes.items[node->operands[LOOKUP_LOD]].operands[0];
    default: return pass_sample(call);
    }
}

static Source call_routine(StepList *list, Call *call) {
    const StepOpcode opcode = routine_opcodes[call->node->immediate];
    if (!opcode) {
        decline(list->job, "operations");
    }
    for (uint32_t operand = 0; operand < call->node->count; operand++) {
        pass(call, operand, 0);
    }
    return call->count == 1 ? steps_unary(list, opcode, call->arguments[0])
                            : steps_call(list, opcode, 0, call->arguments, call->count);
}

Sources select_call(Selection *selection, const Node *node) {
    StepList *list = &selection->list;
    Call call = {selection, node, .count = 0};
    Sources results = {0};
    if (node->operation == OP_CALL) {
        results.components[0] = call_routine(list, &call);
    } else {
        const LookupForm form = pass_lookup(&call);
        const uint32_t detail = selection->places[node->immediate] | call.detail | form;
        results.components[0] = steps_call(list, DO_LOOKUP, detail, call.arguments, call.count);
    }
    for (uint32_t component = 1; component < components_of(node->type); component++) {
        results.components[component] = steps_call(list, DO_TEXEL, component, call.arguments, 0);
    }
    return results;
}

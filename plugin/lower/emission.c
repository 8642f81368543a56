/* A geometry shader's vertices. GL limits what one invocation may declare, and guests declare far
 * more than they emit. Such a shader runs several times, as invocations that each keep one share of
 * the vertices. GL puts their primitives in the order of the invocations, which is the guest's. */
#include "lower/access.h"
#include "lower/control.h"

typedef struct Emission {
    uint32_t shares;   /* for each of the guest's invocations */
    uint32_t vertices; /* in all of them */
    uint32_t stride;   /* from one share to the next */
    uint32_t overlap;  /* the vertices that a strip's primitive has in common with the next */
    /* Variables: the vertices so far, and 1 if a triangle strip has an odd number of them. */
    uint32_t emitted, is_odd;
} Emission;

void emission_trim(Lowering *lowering) {
    const Body *body = lowering->body;
    Job *job = lowering->code.job;
    uint32_t *declared = &lowering->code.shader->layout.output_vertices;
    LIST(uint32_t) repetitions = {0}; /* of each open loop's body, up to what is declared */
    LIST_APPEND(job, repetitions) = 1;
    uint32_t count = 0;
    for (uint32_t index = 0; index < body->instruction_count && count < *declared; index++) {
        const uint32_t opcode = body->instructions[index].opcode;
        if (opcode == REFRACT_OP_Loop) {
            const uint32_t bound = control_bound(lowering, index);
            const uint64_t product = (uint64_t)bound * LIST_LAST(repetitions);
            LIST_APPEND(job, repetitions) =
                bound != LOOP_COUNTED && product < *declared ? (uint32_t)product : *declared;
        }
        repetitions.count -= opcode == REFRACT_OP_Repeat;
        count += opcode == REFRACT_OP_EmitVertex ? LIST_LAST(repetitions) : 0;
    }
    count = count < *declared ? count : *declared;
    *declared = count ? count : 1;
}

/* Otherwise a run could see the writes of the one that makes them, and emit other vertices. */
static bool can_repeat(const Lowering *lowering) {
    const Body *body = lowering->body;
    for (uint32_t index = 0; lowering->writes_memory && index < body->operand_count; index++) {
        const Operand *operand = &body->operands[index];
        if (operand_names_value(operand) &&
            access_of(body->instructions[operand_index(operand)].opcode).region >= REGION_STORAGE) {
            return false;
        }
    }
    return true;
}

/* What cannot be shared out is left for the check of limits to refuse. */
static void share_out(Lowering *lowering, uint32_t components) {
    CodeBuilder *code = &lowering->code;
    StageLayout *layout = &code->shader->layout;
    const uint32_t *limits = lowering->profile->limits;
    uint32_t room = limits[LIMIT_GEOMETRY_COMPONENTS] / components;
    room = room < limits[LIMIT_GEOMETRY_VERTICES] ? room : limits[LIMIT_GEOMETRY_VERTICES];
    const bool has_winding = layout->output_topology == REFRACT_TOPOLOGY_TRIANGLE_STRIP;
    const uint32_t overlap =
        has_winding ? 2 : layout->output_topology == REFRACT_TOPOLOGY_LINE_STRIP;
    /* A share must start at an even vertex of its strip, so it may end one vertex late. */
    const uint32_t margin = overlap + has_winding;
    if (layout->output_vertices <= room || room <= margin || !can_repeat(lowering)) {
        return;
    }
    const uint32_t stride = room - margin;
    const uint32_t shares = (layout->output_vertices + stride - 1) / stride;
    if (shares * layout->invocations > MAX_GEOMETRY_INVOCATIONS) {
        return;
    }
    Emission *emission = lowering->emission = JOB_ARRAY(code->job, Emission, 1);
    *emission = (Emission){shares, layout->output_vertices, stride, overlap,
                           .emitted = code_variable(code, TYPE_UINT, 0)};
    emission->is_odd = code_variable(code, TYPE_UINT, 0);
    layout->invocations *= shares;
    layout->output_vertices = room;
}

static bool is_silent(const Lowering *lowering) {
    return !lowering->uses[REFRACT_OP_EmitVertex] ||
           !body_declaration(lowering->body, REFRACT_DECLARE_OUTPUT_VERTICES, 0)->count;
}

void emission_begin(Lowering *lowering, uint32_t components) {
    if (is_silent(lowering)) {
        /* With no vertex at all, drivers drop the outputs that later stages and feedback expect. */
        const Value primitive = code_built_in(&lowering->code, BUILT_IN_PRIMITIVE_ID_IN);
        outputs_emit_vertex(lowering, 0, code_with(&lowering->code, OP_LESS, primitive, 0));
    } else {
        share_out(lowering, components);
    }
}

static Value real_invocation(Lowering *lowering) {
    return code_cast(&lowering->code, TYPE_UINT,
                     code_built_in(&lowering->code, BUILT_IN_INVOCATION_ID));
}

Value emission_invocation(Lowering *lowering) {
    const Value invocation = real_invocation(lowering);
    return lowering->emission
               ? code_with(&lowering->code, OP_DIVIDE, invocation, lowering->emission->shares)
               : invocation;
}

static Value own_share(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const Value first =
        code_with(code, OP_MULTIPLY, emission_invocation(lowering), lowering->emission->shares);
    return code_binary(code, OP_SUBTRACT, real_invocation(lowering), first);
}

Value emission_is_repeat(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    return lowering->emission ? code_with(code, OP_NOT_EQUAL, own_share(lowering), 0)
                              : code_bool(code, false);
}

/* Counts a vertex, and gives whether it is in this invocation's share. A triangle strip is shared
 * out in pairs of vertices, which keeps its winding. */
static Value count_vertex(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const Emission *emission = lowering->emission;
    const Value vertex = code_load(code, emission->emitted, 0);
    code_store(code, emission->emitted, 0, code_with(code, OP_ADD, vertex, 1));
    Value place = vertex;
    if (code->shader->layout.output_topology == REFRACT_TOPOLOGY_TRIANGLE_STRIP) {
        const Value is_odd = code_load(code, emission->is_odd, 0);
        code_store(code, emission->is_odd, 0, code_with(code, OP_XOR, is_odd, 1));
        place = code_binary(code, OP_SUBTRACT, vertex, is_odd);
    }
    const Value start = code_with(code, OP_MULTIPLY, own_share(lowering), emission->stride);
    const Value is_own = code_with(code, OP_LESS, code_binary(code, OP_SUBTRACT, place, start),
                                   emission->stride + emission->overlap);
    return code_binary(code, OP_AND, is_own, code_with(code, OP_LESS, vertex, emission->vertices));
}

void lower_emission(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const uint32_t stream = lowering_immediate(lowering, 0);
    if (lowering->instruction->opcode == REFRACT_OP_EndPrimitive) {
        code_effect(code, OP_END_PRIMITIVE, stream);
        if (lowering->emission) {
            code_store(code, lowering->emission->is_odd, 0, code_uint(code, 0));
        }
    } else if (!is_silent(lowering)) {
        outputs_emit_vertex(lowering, stream,
                            lowering->emission ? count_vertex(lowering) : code_bool(code, true));
    }
}

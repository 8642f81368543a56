/* The walk over a module's instructions. */
#include "lower/lowering.h"

static bool writes_memory(const Body *body, const Instruction *instruction) {
    const uint32_t family = opcodes[instruction->opcode].family;
    if (family == FAMILY_IMAGE) {
        return instruction->opcode != REFRACT_OP_ImageRead &&
               instruction->opcode != REFRACT_OP_ImageSize;
    }
    const bool stores = family == FAMILY_MEMORY && instruction->type == REFRACT_TYPE_VOID &&
                        instruction->opcode != REFRACT_OP_WriteLocal;
    const bool may_be_shared = opcode_stages(instruction->opcode) == 1U << body->stage;
    return (stores || family == FAMILY_ATOMIC) && !may_be_shared;
}

static void note_opcodes(Lowering *lowering) {
    const Body *body = lowering->body;
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        const Instruction *instruction = &body->instructions[index];
        if (instruction->facts & INSTRUCTION_REACHABLE && !lowering->uses[instruction->opcode]) {
            lowering->uses[instruction->opcode] = true;
            lowering->writes_memory |= writes_memory(body, instruction);
        }
    }
}

/* A module with no float instruction at all promises what any other does. */
static bool is_loose_throughout(const Body *body) {
    bool is_loose = false;
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        const Instruction *instruction = &body->instructions[index];
        const uint32_t family = opcodes[instruction->opcode].family;
        if (family == FAMILY_FLOAT || family == FAMILY_CONVERT) {
            is_loose =
                (instruction->modifiers & (REFRACT_MODIFIER_LOOSE | REFRACT_MODIFIER_PRECISE)) ==
                REFRACT_MODIFIER_LOOSE;
            if (!is_loose) {
                break;
            }
        }
    }
    return is_loose;
}

static Value lower_attribute(Lowering *lowering) {
    switch (lowering->instruction->opcode) {
    case REFRACT_OP_GetPatch:
    case REFRACT_OP_SetPatch: return lower_patch(lowering);
    case REFRACT_OP_SetAttribute:
    case REFRACT_OP_SetAttributeIndexed: return lower_output(lowering);
    case REFRACT_OP_GetOutputAttribute: return lower_output_read(lowering);
    case REFRACT_OP_GetFragColor: return lower_color_read(lowering);
    default:
        return lowering->instruction->type ? lower_input(lowering)
                                           : lower_fragment_output(lowering);
    }
}

static void lower_instruction(Lowering *lowering, uint32_t index, bool always_precise) {
    static Value (*const by_family[])(Lowering *) = {
        [FAMILY_CONTROL] = lower_control,     [FAMILY_STAGE] = lower_stage,
        [FAMILY_VARIABLE] = lower_variable,   [FAMILY_CBUF] = lower_cbuf,
        [FAMILY_ATTRIBUTE] = lower_attribute, [FAMILY_MEMORY] = lower_memory,
        [FAMILY_ATOMIC] = lower_atomic,       [FAMILY_MOVE] = lower_move,
        [FAMILY_FLAG] = lower_flag,           [FAMILY_FLOAT] = lower_float,
        [FAMILY_INTEGER] = lower_integer,     [FAMILY_CONVERT] = lower_convert,
        [FAMILY_TEXTURE] = lower_texture,     [FAMILY_IMAGE] = lower_image,
        [FAMILY_WARP] = lower_warp,
    };
    const Instruction *instruction = &lowering->body->instructions[index];
    lowering->index = lowering->code.source = index;
    lowering->instruction = instruction;
    lowering->operands = body_operands(lowering->body, instruction);
    lowering->code.precise = (always_precise && !lowering_is_loose(lowering)) ||
                             instruction->modifiers & REFRACT_MODIFIER_PRECISE;
    const Value result = by_family[opcodes[instruction->opcode].family](lowering);
    if (result) {
        lowering_define(lowering, index, result);
    }
}

static void begin_parts(Lowering *lowering) {
    control_begin(lowering);
    cbufs_begin(lowering);
    memory_begin(lowering);
    warp_begin(lowering);
    inputs_begin(lowering);
    if (lowering->body->stage == REFRACT_STAGE_FRAGMENT) {
        demotion_begin(lowering);
        interlock_begin(lowering);
        fragment_begin(lowering);
    } else if (lowering->body->stage != REFRACT_STAGE_COMPUTE) {
        outputs_begin(lowering);
        patches_begin(lowering);
    }
}

Shader lower(Job *job, const StageContext *context, Shortfalls *shortfalls) {
    const Body *body = &context->module->body;
    const PipelineState *state = &context->request->state;
    Shader shader = {.stage = body->stage,
                     .body = body,
                     .uses_subgroups = profile_has(context->profile, KHR_shader_subgroup)};
    Lowering lowering = {
        .code = code_begin(job, &shader, context->builder,
                           body->instruction_count + body->instruction_count / 4),
        .context = context,
        .profile = context->profile,
        .state = state,
        .body = body,
        .shortfalls = shortfalls,
        .results = JOB_ARRAY(job, uint32_t, body->instruction_count),
        .next_location = context->link ? context->link->locations : 0,
    };
    note_opcodes(&lowering);
    shader.is_loose = state->accuracy != REFRACT_ACCURACY_EXACT && is_loose_throughout(body);
    shader.lockstep = warp_lockstep(&lowering);
    shader.layout = stage_layout(&lowering);
    begin_parts(&lowering);

    /* A module must give the same positions in every pipeline, whatever else is left of it. */
    const bool always_precise =
        state->accuracy == REFRACT_ACCURACY_EXACT || body->stage < REFRACT_STAGE_FRAGMENT;
    for (uint32_t index; (index = control_next(&lowering)) < body->instruction_count;) {
        job->place.instruction = index;
        job->place.line = body->instructions[index].line;
        lower_instruction(&lowering, index, always_precise);
    }
    control_end(&lowering);

    code_end(&lowering.code);
    JOB_RELEASE_ARRAY(job, lowering.results, body->instruction_count);
    map_release(job, &lowering.flags);
    map_release(job, &lowering.variables);
    return shader;
}

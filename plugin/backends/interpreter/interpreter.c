#include "backends/interpreter/interpreter.h"

#include "backends/interpreter/steps.h"
#include "base/real.h"

/* One subgroup takes about a tenth of a second for these. */
enum { LONGEST_RUN = 1 << 20 };

static void adjust_profile(Job *job, Profile *profile) {
    static const Extension lacked[] = {ARB_sparse_texture_clamp, EXT_demote_to_helper_invocation};
    /* The others are about what a compiler makes of several operations, and it sees only one. */
    static const bool matters[WORKAROUND_COUNT] = {
        [WORKAROUND_NAN_MIN_MAX] = true,
        [WORKAROUND_NAN_SATURATE] = true,
        [WORKAROUND_FLOAT_TO_INT] = true,
        [WORKAROUND_GATHER_ROUNDING] = true,
        [WORKAROUND_CUBE_LOD] = true,
        [WORKAROUND_CUBE_GRADIENT] = true,
        [WORKAROUND_SIZE_BY_LANE] = true,
        [WORKAROUND_UNWRITTEN_INPUTS] = true,
        [WORKAROUND_SHADOW_LOD_QUERY] = true,
        [WORKAROUND_CONSTANT_ZERO_PRODUCT] = true, /* for the sign that it gives a position's 0 */
    };
    (void)job;
    for (size_t index = 0; index < COUNT_OF(lacked); index++) {
        profile->extensions[lacked[index]] = false;
    }
    for (Workaround workaround = 0; workaround < WORKAROUND_COUNT; workaround++) {
        profile->bugs[workaround] =
            matters[workaround] ? profile->bugs[workaround] : REFRACT_FAULT_ABSENT;
    }
}

/* No lane may be left to skip a branch, so all of them count. */
static uint32_t measure_run(const StepList *list, uint32_t most) {
    LIST(uint64_t) repetitions = {0};
    LIST_APPEND(list->job, repetitions) = 1;
    uint64_t run = 0;
    for (const VirtualStep *step = list->steps.items; step < list->steps.items + list->steps.count;
         step++) {
        const uint64_t times = LIST_LAST(repetitions);
        run += step->opcode < STEP_OPCODE_COUNT ? times : 0;
        if (run > most || times > most) {
            decline(list->job, "loops");
        }
        if (step->opcode == DO_LOOP) {
            LIST_APPEND(list->job, repetitions) = times * step->operands[1].word;
        }
        repetitions.count -= step->opcode == DO_REPEAT;
    }
    return (uint32_t)run;
}

/* Gives each label's address, and counts the steps. */
static uint32_t *place_labels(const StepList *list, uint32_t *count) {
    uint32_t *addresses = JOB_ARRAY(list->job, uint32_t, list->label_count);
    addresses[LABEL_DISCARD] = DISCARD_ADDRESS;
    for (const VirtualStep *step = list->steps.items; step < list->steps.items + list->steps.count;
         step++) {
        if (step->opcode == DO_LABEL || step->opcode == DO_LOOP) {
            addresses[step->detail] = *count;
        }
        *count += step->opcode < STEP_OPCODE_COUNT;
    }
    return addresses;
}

/* A 0 or a 1 needs no load where the step has room for a constant. */
static void inline_fixed_register(Source *operands) {
    for (Source *operand = &operands[2]; operand > operands; operand--) {
        if (!source_is_constant(operands[1]) && !source_is_constant(operands[2]) &&
            operand->kind == SOURCE_REGISTER && operand->word < FIXED_REGISTERS) {
            operand->kind = SOURCE_IMMEDIATE;
            operand->word = bits_of_float((float)operand->word);
        }
    }
}

static EncodedStep encode_step(VirtualStep step, const uint32_t *addresses) {
    static const uint8_t is_constant[STEP_OPERANDS] = {0, STEP_B_IS_CONSTANT, STEP_C_IS_CONSTANT};
    Source *operands = step.operands;
    inline_fixed_register(operands);
    uint32_t flags =
        (step.result ? STEP_STORES : 0U) | (operands[1].is_negated ? STEP_NEGATES_B : 0U);
    EncodedStep encoded = {
        .opcode = step.opcode,
        .result = (uint8_t)step.result,
        .sign_of_a = operands[0].is_negated ? 0x80 : 0,
        .sign_of_c = operands[2].is_negated ? 0x80 : 0,
        .detail = step_has(&step, STEP_CONTROL) ? addresses[step.detail] : step.detail,
    };
    for (uint32_t index = 0; index < STEP_OPERANDS; index++) {
        if (operands[index].kind == SOURCE_REGISTER) {
            flags |= (uint32_t)STEP_LOADS_A << index;
            encoded.registers[index] = (uint8_t)operands[index].word;
        } else if (source_is_constant(operands[index])) {
            flags |=
                is_constant[index] | (operands[index].kind == SOURCE_BLOCK ? STEP_READS_BLOCK : 0U);
            encoded.constant = operands[index].word;
        }
    }
    encoded.flags = (uint8_t)flags;
    return encoded;
}

static void emit(const Shader *shader, const EmitOptions *options, Text *text) {
    Job *job = text->job;
    Bytecode bytecode = {.stage = shader->stage,
                         .needs_interpreted_writer =
                             options->workarounds->has[WORKAROUND_UNWRITTEN_INPUTS]};
    check_interpretable(job, shader, options->workarounds);
    StepList list = select_steps(job, shader, &bytecode);
    steps_remove_dead(&list);
    bytecode.register_count = allocate_registers(&list);
    const uint32_t *addresses = place_labels(&list, &bytecode.step_count);
    if (bytecode.step_count > MAX_STEPS) {
        decline(job, "steps");
    }
    /* Each step is an iteration of the interpreter's loop. */
    const uint32_t iterations = options->profile->limits[LIMIT_LOOP_ITERATIONS];
    bytecode.longest_run = measure_run(&list, iterations ? iterations - 1 : LONGEST_RUN);
    for (uint32_t word = 0; word < OUTPUT_WORDS; word++) {
        bytecode.outputs[word / MAX_COMPONENTS][word % MAX_COMPONENTS] =
            (uint8_t)list.outputs[word];
    }
    text_add_bytes(text, (const char *)&bytecode, sizeof bytecode);
    for (const VirtualStep *step = list.steps.items; step < list.steps.items + list.steps.count;
         step++) {
        if (step->opcode < STEP_OPCODE_COUNT) {
            const EncodedStep encoded = encode_step(*step, addresses);
            text_add_bytes(text, (const char *)&encoded, sizeof encoded);
        }
    }
}

const Backend interpreter_backend = {REFRACT_BACKEND_GLSL, adjust_profile,
                                     .has_precise_conversions = true, .is_interpreted = true,
                                     .emit = emit};

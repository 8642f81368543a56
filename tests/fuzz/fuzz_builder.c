/* Sequences of builder calls, for a whole pipeline. A step that the builder refuses is dropped and
 * the rest are played again, so one input tries the refusals and the translation both. */
#include "calls.h"
#include "reference/signature.h"

typedef struct Step {
    uint8_t stage, action;
    uint16_t opcode;
    uint32_t seed;
} Step;

enum { MOST_STEPS = 128, FIRST_STEP_LINE = 2 };

typedef struct Input {
    uint64_t choices;
    uint32_t shape, state;
    Step steps[MOST_STEPS];
} Input;

static void take_step(Caller *caller, Step step) {
    enum { CONTROL_COUNT = REFRACT_OP_Unreachable - REFRACT_OP_Label + 1 };
    caller->random.state = step.seed;
    if (step.action < 160) {
        const uint32_t opcode =
            REFRACT_OP_Phi + 1 + step.opcode % (OPERATION_END - CONTROL_COUNT - 2U);
        add_operation(caller, opcode < REFRACT_OP_Label ? opcode : opcode + CONTROL_COUNT);
    } else if (step.action < 176) {
        add_operation(caller, REFRACT_OP_GetAttribute + step.opcode % 10U);
    } else if (step.action < 210) {
        add_control(caller, REFRACT_OP_Label + step.opcode % (uint32_t)CONTROL_COUNT);
    } else if (step.action < 250) {
        declare_any(caller, step.opcode % (REFRACT_DECLARE_ORIGIN_UPPER_LEFT + 2U));
    } else if (step.action < 253) {
        declare_noise(caller);
    } else {
        add_noise(caller, step.opcode % 512U);
    }
}

/* Gives 0, or the line that was refused. */
static uint32_t play(const Input *input, const bool *skipped, uint32_t stage,
                     refract_module *module) {
    static Caller caller;
    caller = (Caller){.stage = stage, .random = {input->state}, .line = 1};
    MUST(builder_create, stage, "fuzz", &caller.builder);
    declare_basics(&caller, input->shape & 16  ? REFRACT_TOPOLOGY_LINES
                            : input->shape & 2 ? REFRACT_TOPOLOGY_TRIANGLES
                                               : (input->shape >> 5) % 5);
    for (uint32_t index = 0; index < MOST_STEPS && caller.status == REFRACT_OK; index++) {
        if (!skipped[index]) {
            caller.line = FIRST_STEP_LINE + index;
            take_step(&caller, input->steps[index]);
        }
    }
    while (caller.depth) {
        close_construct(&caller);
    }
    const refract_status status =
        plugin.api->builder_finish(plugin.instance, caller.builder, module);
    EXPECT(caller.status == REFRACT_OK || status == caller.status, "an error does not stick");
    uint32_t line = 0;
    return accepts(status, &line) ? 0 : line ? line : caller.line;
}

static bool build(const Input *input, uint32_t step_count, uint32_t stage, uint32_t stages,
                  refract_module *module) {
    const uint32_t place = (uint32_t)__builtin_popcount(stages & ((1U << stage) - 1));
    bool skipped[MOST_STEPS];
    for (uint32_t index = 0; index < MOST_STEPS; index++) {
        skipped[index] = index >= step_count ||
                         input->steps[index].stage % (uint32_t)__builtin_popcount(stages) != place;
    }
    for (uint32_t line; (line = play(input, skipped, stage, module)) != 0;) {
        if (line < FIRST_STEP_LINE || skipped[line - FIRST_STEP_LINE]) {
            return false;
        }
        skipped[line - FIRST_STEP_LINE] = true;
    }
    check_module(*module);
    return true;
}

static uint32_t stages_of(uint32_t shape) {
    if (shape % 16 == 1) {
        return 1U << REFRACT_STAGE_COMPUTE;
    }
    return 1U << REFRACT_STAGE_VERTEX | (shape & shape >> 1 & 1) << REFRACT_STAGE_TESS_CONTROL |
           (shape >> 1 & 7) << REFRACT_STAGE_TESS_EVAL;
}

static refract_pipeline_info any_state(uint32_t seed) {
    Random random = {seed};
    refract_pipeline_info info = {.size = sizeof info};
    if (seed % 2) {
        info.alpha_test = random_below(&random, 8);
        info.alpha_reference = 0.5F;
        info.point_size = (float)random_below(&random, 3);
        info.disabled_inputs = random_below(&random, 8);
        info.input_numbers[random_below(&random, 3)] = (uint8_t)random_below(&random, 4);
        info.color_numbers[random_below(&random, 3)] = (uint8_t)random_below(&random, 4);
    }
    return info;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    static Input input;
    if (bytes < offsetof(Input, steps) || bytes > sizeof input) {
        return 0;
    }
    memcpy(&input, data, bytes);
    const uint32_t step_count = (uint32_t)((bytes - offsetof(Input, steps)) / sizeof(Step));
    const uint32_t stages = stages_of(input.shape);
    refract_pipeline_info info = any_state(input.state);
    bool built = true;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT && built; stage++) {
        built = !(stages >> stage & 1) ||
                build(&input, step_count, stage, stages, &info.modules[stage]);
    }
    if (built) {
        const refract_status status = check_variant(info, input.choices);
        EXPECT(status == REFRACT_OK || status == REFRACT_ERROR_UNSUPPORTED,
               "valid modules do not translate: status %d", status);
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        MUST(module_destroy, info.modules[stage]);
    }
    return 0;
}

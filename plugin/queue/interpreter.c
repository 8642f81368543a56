#include "queue/interpreter.h"

#include "base/try.h"
#include "queue/queue.h"
#include "queue/scheduler.h"

refract_status interpreter_start(Queue *queue, Cache *cache) {
    Interpreter *interpreter = &queue->interpreter;
    const Submission submission = {.priority = INT32_MAX, .wants_warm_draw = true, .cache = cache};
    interpreter->obstacle = interpreter_obstacle(&queue->snapshot->profile);
    for (uint8_t variant = 0; !interpreter->obstacle && variant < VARIANT_COUNT; variant++) {
        Recipe recipe = {.request = {.state.backend = REFRACT_BACKEND_GLSL,
                                     .scope = {REQUEST_INTERPRETER, variant}}};
        TRY(queue_submit(queue, &submission, &recipe, &interpreter->pipelines[variant]));
    }
    interpreter->is_wanted = true;
    return REFRACT_OK;
}

refract_status interpreter_poll(Queue *queue) {
    const Interpreter *interpreter = &queue->interpreter;
    if (!interpreter->is_wanted) {
        return host_error(queue->host, REFRACT_ERROR_ARGUMENT,
                          "the device was made without REFRACT_DEVICE_DRAW_AT_ONCE");
    }
    if (interpreter->obstacle) {
        return driver_lacks(queue->host, interpreter->obstacle,
                            "this driver cannot run the interpreter: %s", interpreter->obstacle);
    }
    for (uint32_t variant = 0; variant < VARIANT_COUNT; variant++) {
        TRY(queue_poll(interpreter->pipelines[variant]));
    }
    return REFRACT_OK;
}

uint32_t interpreter_find(const Interpreter *interpreter, const Bytecode *bytecode,
                          refract_status status) {
    uint32_t best = REFRACT_NONE;
    for (uint32_t variant = 0; variant < VARIANT_COUNT; variant++) {
        if (variant_runs(&variants[variant], bytecode) &&
            pipeline_status(interpreter->pipelines[variant]) == status &&
            (best == REFRACT_NONE || variants[variant].registers < variants[best].registers)) {
            best = variant;
        }
    }
    return best;
}

InterpreterProgram *interpreter_program(Queue *queue, uint32_t variant) {
    InterpreterProgram *program = &queue->interpreter.programs[variant];
    if (!program->name) {
        const Build *build = queue->interpreter.pipelines[variant]->parts[0].build;
        *program = interpreter_inspect(&queue->context->gl, build->programs.items[0].name);
    }
    return program;
}

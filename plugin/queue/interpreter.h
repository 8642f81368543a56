/* A device's interpreter. Each variant is a pipeline that the device submits for itself. */
#ifndef REFRACT_QUEUE_INTERPRETER_H
#define REFRACT_QUEUE_INTERPRETER_H

#include "gl/interpreter.h"
#include "queue/pipeline.h"

/* All zeros is that of a device that does not draw at once. */
typedef struct Interpreter {
    bool is_wanted;
    const char *obstacle; /* null, or the name of what the driver lacks */
    Pipeline *pipelines[VARIANT_COUNT];

    /* These are the context thread's. */
    InterpreterProgram programs[VARIANT_COUNT];
    uint64_t serials;
} Interpreter;

/* Before any other use of the queue. `cache` may be null. */
refract_status interpreter_start(Queue *queue, Cache *cache);
refract_status interpreter_poll(Queue *queue);
/* The fastest variant that runs the bytecode and has that status, or REFRACT_NONE. It needs the
 * queue's lock. */
uint32_t interpreter_find(const Interpreter *interpreter, const Bytecode *bytecode,
                          refract_status status);
/* Context thread. The variant is ready. */
InterpreterProgram *interpreter_program(Queue *queue, uint32_t variant);

#endif

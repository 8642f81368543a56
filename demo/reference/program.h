/* A module, copied out of the plugin into the form that the interpreter runs. */
#ifndef REFRACT_REFERENCE_PROGRAM_H
#define REFRACT_REFERENCE_PROGRAM_H

#include "common/plugin.h"

typedef struct Step {
    refract_instruction instruction; /* its id is its index + 1 */
    uint32_t cell;                   /* where an invocation keeps its result */
    uint32_t variable;               /* the cell that a Get or a Set names */
    bool is_bounded;                 /* a `repeat` whose loop is not counted */
} Step;

/* A declaration's `kind` is 0 where a slot is not declared. Must not outlive the module. */
typedef struct Program {
    Step *steps;
    uint32_t step_count, cell_count;
    refract_declaration cbufs[REFRACT_MAX_CBUFS];
    refract_declaration storage[REFRACT_MAX_STORAGE_BUFFERS];
    refract_declaration textures[REFRACT_MAX_TEXTURES];
    refract_declaration images[REFRACT_MAX_IMAGES];
    uint32_t workgroup[3];
    uint32_t local_bytes, shared_bytes;
    uint32_t heaviest; /* the most iterations of bounded loops in one of a counted loop */
} Program;

/* Null with a problem. */
Program *program_load(Plugin *plugin, refract_module module, Problem *problem);
/* Takes null too. */
void program_free(Program *program);

/* bounds.c: fills in `is_bounded` and `heaviest`. */
void program_find_bounds(Program *program);
/* The limit that applies where the pipeline gives this one. */
uint32_t program_loop_limit(const Program *program, uint32_t given);

/* What a value or a label operand names. */
static inline const Step *program_step(const Program *program, refract_operand operand) {
    return &program->steps[operand.value - 1];
}

#endif

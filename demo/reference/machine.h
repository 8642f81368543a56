/* Runs a compute program: a workgroup at a time, a warp at a time, its lanes in lockstep. */
#ifndef REFRACT_REFERENCE_MACHINE_H
#define REFRACT_REFERENCE_MACHINE_H

#include "reference/bytes.h"
#include "reference/executor.h"
#include "reference/program.h"
#include "reference/pure.h"

enum { MAX_LEVELS = 32 };

enum { GUEST_LANES = 32 };

typedef struct Texture {
    const SceneTexture *layout;
    Bytes levels[MAX_LEVELS];
} Texture;

typedef struct Bindings {
    Bytes cbufs[SCENE_MAX_SLOTS], storage[SCENE_MAX_SLOTS];
    const Texture *textures[SCENE_MAX_SLOTS], *images[SCENE_MAX_SLOTS];
    FormatId image_formats[SCENE_MAX_SLOTS];
    const SceneSampler *samplers[SCENE_MAX_SLOTS];
} Bindings;

typedef struct Machine {
    const Program *program;
    const Bindings *bindings;
    const refract_draw_values *draw_values;

    bool backwards, exact;
    uint32_t loop_limit;
    ReferenceReport *report;
    /* Of the workgroup that is running. */
    uint32_t group[3];
    const uint32_t *groups; /* of the dispatch */
    Bytes shared;
} Machine;

void machine_dispatch(Machine *machine, const uint32_t groups[3]);

/* ---- For the families of operations ---- */

typedef struct Invocation {
    ScalarValue *cells;
    Bytes local;
    uint32_t index;      /* in its workgroup */
    uint32_t label;      /* the id of the last that it passed, which phis look for */
    uint32_t iterations; /* of all its loops */
} Invocation;

/* One instruction, as one lane meets it. */
typedef struct Turn {
    const Machine *machine;
    const Step *step;
    Invocation *warp; /* its first lane */
    uint32_t active;  /* a bit for each lane */
    uint32_t lane;
} Turn;

/* An absent one is 0. For SLOT[%index] it is the index. */
VectorValue turn_operand(Turn turn, uint32_t index);

static inline ScalarValue turn_scalar(Turn turn, uint32_t index) {
    return turn_operand(turn, index).at[0];
}

static inline Turn turn_of_lane(Turn turn, uint32_t lane) {
    turn.lane = lane;
    return turn;
}

/* The same lane, at the instruction that an operand names. */
static inline Turn turn_of_operand(Turn turn, uint32_t index) {
    turn.step = program_step(turn.machine->program, turn.step->instruction.operands[index]);
    return turn;
}

static inline bool turn_is_loose(Turn turn) {
    return turn.step->instruction.modifiers & REFRACT_MODIFIER_LOOSE && !turn.machine->exact;
}

/* Records a branch, or a write's address, that depends on open bits. */
void turn_decide(Turn turn, bool is_open);

VectorValue run_operation(Turn turn);
VectorValue run_cbuf(Turn turn);
VectorValue run_memory(Turn turn);
VectorValue run_warp(Turn turn);
VectorValue run_texture(Turn turn);
VectorValue run_image(Turn turn);
ScalarValue shuffle_is_in_bounds(Turn turn);

/* What any atomic opcode leaves in memory. A pair of words comes as one 64-bit component. */
ScalarValue atomic_result(Turn turn, ScalarValue old);

#endif

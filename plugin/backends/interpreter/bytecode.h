/* What the interpreter runs for one stage. glsl_templates/interpreter is the other half of this. */
#ifndef REFRACT_BACKENDS_INTERPRETER_BYTECODE_H
#define REFRACT_BACKENDS_INTERPRETER_BYTECODE_H

#include "request/request.h"

enum {
    MAX_STEPS = 4096, /* they fill a uniform block */
    MAX_REGISTERS = 160,
    DATA_BLOCKS = 13, /* with the code's, the 14 that GL promises */
    SAMPLERS = 32,
    /* A step that sends lanes here discards them. */
    DISCARD_ADDRESS = MAX_STEPS + 1,
};

/* Where an INPUT step reads. A fragment shader's varyings are by their interpolation. */
typedef enum InputSlot {
    VERTEX_ARRAYS = 16,
    SLOT_DRAW_IDS = VERTEX_ARRAYS, /* vertex, instance, base vertex, base instance */
    SLOT_DRAW_ID,

    SLOT_FIRST_FLAT = 22,
    SLOT_FIRST_NOPERSPECTIVE = 26,
    SLOT_FRAGMENT_POSITION = SEAM_LOCATIONS,
    SLOT_FRAGMENT_FACTS, /* the point's coordinate, whether it faces front, and is a helper */
} InputSlot;

/* A vertex shader's varyings come first, by location; as do a fragment shader's colours. */
typedef enum OutputSlot {
    SLOT_POSITION = SEAM_LOCATIONS,
    SLOT_POINT_SIZE,
    OUTPUT_SLOTS,

    SLOT_DEPTH = REFRACT_MAX_COLORS,
} OutputSlot;

/* The `detail` of a LOOKUP has four bits for each of: one of these, the SamplerKind, which of that
 * kind, and 0 or the axis plus 1 along which the offset is one texel. */
typedef enum LookupForm {
    FORM_SAMPLE,
    FORM_LEVEL,
    FORM_GRADIENT,
    FORM_FETCH,
    FORM_SIZE,
    FORM_LEVELS,
    FORM_QUERY_LEVEL,
    FORM_SAMPLE_OFFSET, /* these two need NV_gpu_shader5 */
    FORM_LEVEL_OFFSET,
    FORM_GATHER, /* plus the component */
} LookupForm;

/* An operand that is neither loaded nor constant is the result of the step before. */
typedef enum StepFlag {
    STEP_LOADS_A = 1 << 0,
    STEP_LOADS_B = 1 << 1,
    STEP_LOADS_C = 1 << 2,
    STEP_STORES = 1 << 3,
    STEP_B_IS_CONSTANT = 1 << 4,
    STEP_C_IS_CONSTANT = 1 << 5,
    STEP_READS_BLOCK = 1 << 6, /* for the constant, whose address is in its place */
    STEP_NEGATES_B = 1 << 7,
} StepFlag;

/* GL reads it as four little-endian words. */
typedef struct EncodedStep {
    uint8_t opcode, result, flags, sign_of_a;
    uint8_t registers[3], sign_of_c;
    uint32_t constant; /* an address is a data block's number, and 16 bits for the word */
    uint32_t detail;
} EncodedStep;

typedef struct Bytecode {
    uint32_t stage;
    uint32_t register_count;
    uint32_t longest_run; /* the most steps that an invocation can take */
    bool writes_depth;
    uint8_t outputs[OUTPUT_SLOTS][4]; /* the registers that hold them at the end */
    /* A fragment shader's: for each slot, the location that the vertex shader has it at. */
    uint8_t locations[SEAM_LOCATIONS];
    bool needs_interpreted_writer; /* a compiled vertex shader cannot feed it */
    /* The binding points, or REFRACT_NONE. */
    uint32_t blocks[DATA_BLOCKS];
    uint32_t units[SAMPLERS];
    uint32_t step_count;
    EncodedStep steps[];
} Bytecode;

#endif

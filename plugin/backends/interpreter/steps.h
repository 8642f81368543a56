/* A stage on its way to bytecode: scalar steps on virtual registers, of which there are any number.
 *
 * Every lane computes every step that its subgroup reaches, so a register is simply live from the
 * first step that names it to the last, or to the end of a loop that it is carried into. Only
 * variables are written more than once. */
#ifndef REFRACT_BACKENDS_INTERPRETER_STEPS_H
#define REFRACT_BACKENDS_INTERPRETER_STEPS_H

#include "backends/interpreter/bytecode.h"
#include "core/shader.h"
#include "workarounds/workarounds.h"

typedef enum StepOpcode {
#define OPCODE(identifier, ...) DO_##identifier,
#include "backends/interpreter/opcodes.inc"
#undef OPCODE
    STEP_OPCODE_COUNT,
    /* These are not encoded. */
    DO_LABEL = STEP_OPCODE_COUNT,
    DO_LOOP, /* a label too; its b is the most times that the body is entered */
    DO_NOTHING,
} StepOpcode;

typedef enum StepTrait {
    STEP_COMMUTES = 1 << 0, /* in a and b */
    STEP_EFFECT = 1 << 1,   /* stays though its result is not used */
    STEP_CONTROL = 1 << 2,  /* ends a basic block, and its `detail` is a label */
} StepTrait;

extern const uint8_t step_traits[DO_NOTHING + 1];
/* 0 for a routine that the interpreter lacks. */
extern const uint8_t routine_opcodes[ROUTINE_COUNT];

typedef enum SourceKind {
    SOURCE_REGISTER,
    SOURCE_IMMEDIATE,
    SOURCE_BLOCK,    /* a word's address */
    SOURCE_PREVIOUS, /* the result of the step before, or an operand that is not used */
    SOURCE_INPUT,    /* four times an InputSlot, plus the component; no step has it as an operand */
} SourceKind;

/* All zeros is the number 0. */
typedef struct Source {
    uint8_t kind;
    bool is_negated; /* its sign bit is flipped */
    uint32_t word;
} Source;

/* These have the same numbers as real registers. */
enum { REGISTER_ZERO, REGISTER_ONE, FIXED_REGISTERS };

enum { STEP_OPERANDS = 3, OUTPUT_WORDS = OUTPUT_SLOTS * MAX_COMPONENTS };

/* Its first operand is a register, and the others are no more than one constant. */
typedef struct VirtualStep {
    uint8_t opcode;
    uint32_t result;
    uint32_t detail;
    Source operands[STEP_OPERANDS];
} VirtualStep;

static inline bool step_has(const VirtualStep *step, uint32_t traits) {
    return step_traits[step->opcode] & traits;
}

enum { LABEL_END, LABEL_DISCARD, FIXED_LABELS };

typedef struct StepList {
    Job *job;
    LIST(VirtualStep) steps;
    uint32_t register_count, label_count;
    uint32_t local_words;           /* real registers that follow the fixed ones */
    uint32_t outputs[OUTPUT_WORDS]; /* the registers that hold them at the end */
    /* The latest register that each input was read into, and the step at which it was. */
    struct {
        uint32_t virtual_register, position;
    } inputs[4 * (SLOT_FRAGMENT_FACTS + 1)];
    uint32_t block_start; /* the position after the latest control step */
} StepList;

static inline bool source_is_constant(Source source) {
    return source.kind == SOURCE_IMMEDIATE || source.kind == SOURCE_BLOCK;
}

static inline Source source_unused(void) {
    return (Source){SOURCE_PREVIOUS, .word = 0};
}

static inline Source source_immediate(uint32_t bits) {
    return (Source){SOURCE_IMMEDIATE, .word = bits};
}

static inline Source source_negated(Source source) {
    source.is_negated = !source.is_negated;
    return source;
}

/* steps.c. Each adds the moves that the operands need, and gives a new register with the result. */
Source steps_add(StepList *list, StepOpcode opcode, uint32_t detail, Source a, Source b, Source c);
Source steps_unary(StepList *list, StepOpcode opcode, Source b);
Source steps_binary(StepList *list, StepOpcode opcode, Source a, Source b);
/* With up to twelve arguments. */
Source steps_call(StepList *list, StepOpcode opcode, uint32_t detail, const Source *arguments,
                  uint32_t count);
/* A plain register that holds it, which may be its own. */
uint32_t steps_register(StepList *list, Source source);
/* Changes a register in the lanes that are awake. */
void steps_assign(StepList *list, uint32_t variable, Source value);
void steps_label(StepList *list, uint32_t label);
void steps_loop(StepList *list, uint32_t label, uint32_t bound);
void steps_remove_dead(StepList *list);

/* check.c: declines what the steps could not do. */
void check_interpretable(Job *job, const Shader *shader, const WorkaroundSet *set);
/* select.c. It notes the stage's bindings and varyings in `bytecode`. */
StepList select_steps(Job *job, const Shader *shader, Bytecode *bytecode);
/* registers.c: makes the registers real, and gives how many are needed. A result that needs none
 * gets REGISTER_ZERO. */
uint32_t allocate_registers(StepList *list);

/* Fails the job: the interpreter lacks what `name` names. */
_Noreturn void decline(Job *job, const char *name);

#endif

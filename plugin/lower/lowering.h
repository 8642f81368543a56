/* What the files that lower one module share.
 *
 * A guest value has this type in core code:
 *
 *   U1               bool
 *   U8, U16, F16     uint, with its bits zero-extended; a vector of halves is a vector of those
 *   U32, F32, F64    uint, float, double, and their vectors
 *   U64              TYPE_PAIR */
#ifndef REFRACT_LOWER_LOWERING_H
#define REFRACT_LOWER_LOWERING_H

#include "base/map.h"
#include "core/code.h"
#include "lower/lower.h"

typedef struct Lowering {
    CodeBuilder code;
    const StageContext *context;
    const Profile *profile;
    const PipelineState *state;
    const Body *body;
    Shortfalls *shortfalls;
    /* The instruction in hand. */
    uint32_t index;
    const Instruction *instruction;
    const Operand *operands;

    uint32_t *results; /* by instruction: its value, or the variable that holds one that escapes */
    Map flags;         /* the variables that hold flags, by instruction and opcode */
    Map variables;     /* the guest's own */

    bool uses[OPCODE_END]; /* by any reachable instruction */
    bool writes_memory;    /* a buffer or an image */
    uint32_t demoted;      /* a variable, if a demoted invocation runs on */
    bool discards_at_end;  /* as the driver does not know that it is demoted */
    uint32_t draw_block;
    uint32_t target_images[REFRACT_MAX_COLORS]; /* globals */

    /* Each belongs to the file of its name. */
    struct Control *control;
    struct Cbufs *cbufs;
    struct Memory *memory;
    struct Order *order;
    struct Warp *warp;
    struct Inputs *inputs;
    struct Outputs *outputs;
    struct Emission *emission;
    struct Patches *patches;
    struct Fragment *fragment;
    struct Slots *slots;
    uint32_t next_location; /* for an output that the next stage does not read */
} Lowering;

/* Whether a texture opcode finds its level of detail from its neighbours. */
static inline bool opcode_takes_derivatives(uint32_t opcode) {
    return opcode == REFRACT_OP_ImageSampleImplicitLod ||
           opcode == REFRACT_OP_ImageSampleDrefImplicitLod || opcode == REFRACT_OP_ImageQueryLod;
}

Type lowered_type(uint32_t guest_type);
/* The scalar for the pipeline's refract_number, or else the module's. */
Type component_type(uint32_t override, uint32_t declared);

/* Notes an instruction's result for those that use it. */
void lowering_define(Lowering *lowering, uint32_t instruction, Value result);
/* Operand `number` of the instruction in hand, or none if it is absent. */
Value lowering_operand(Lowering *lowering, uint32_t number);
/* Any instruction's operand, where `guest_type` is that of an immediate. */
Value lowering_value(Lowering *lowering, const Operand *operand, uint32_t guest_type);

static inline uint32_t lowering_immediate(const Lowering *lowering, uint32_t number) {
    return (uint32_t)lowering->operands[number].value;
}

/* Whether the instruction in hand leaves open what GLSL leaves undefined. */
static inline bool lowering_is_loose(const Lowering *lowering) {
    return lowering->instruction->modifiers & REFRACT_MODIFIER_LOOSE &&
           lowering->state->accuracy != REFRACT_ACCURACY_EXACT;
}

/* Whether a guard can go. That of a constant costs nothing, and spares the driver an error. */
static inline bool lowering_trusts(const Lowering *lowering, Value operand) {
    return lowering_is_loose(lowering) && !shader_is_constant(lowering->code.shader, operand);
}

static inline bool lowering_has(const Lowering *lowering, Extension extension) {
    return profile_has(lowering->profile, extension);
}

static inline bool lowering_works_around(const Lowering *lowering, Workaround workaround) {
    return lowering->context->workarounds->has[workaround];
}

/* Whether a Get...FromOp names the instruction in hand, which then gives its carry, overflow,
 * in-bounds or sparse flag under that opcode. A flag that is not given is true. */
static inline bool lowering_wants_flags(const Lowering *lowering) {
    return lowering->instruction->facts & INSTRUCTION_GIVES_FLAGS;
}

void lowering_give_flag(Lowering *lowering, uint32_t flag_opcode, Value flag);
Value lowering_flag(Lowering *lowering, uint32_t instruction, uint32_t flag_opcode);

/* shortfalls.c: the driver lacks `feature`, a string that lasts. The pipeline is refused, or marked
 * as degraded: in any case, or only if the approximate `value` turns out to be needed. */
void lowering_lacks(Lowering *lowering, const char *feature);
Value lowering_approximate(Lowering *lowering, const char *feature, Value value);

/* stage.c */
StageLayout stage_layout(const Lowering *lowering);

/* A bool: a helper from the start, or demoted since. */
Value lowering_is_helper(Lowering *lowering);
/* A bool that every write to a buffer or an image must be under. */
Value lowering_may_write(Lowering *lowering);

/* draw_values.c */
/* A uint: the word at that offset in the DrawBlock. */
Value lowering_draw_word(Lowering *lowering, size_t offset);
/* A float of the pipeline's state, which may have to be read at that offset instead. */
Value lowering_state(Lowering *lowering, float number, size_t offset);
/* A bool: a slot's bit in this stage's element of the DrawBlock's array at that offset. */
Value lowering_draw_bit(Lowering *lowering, size_t offset, Value slot);
/* Four uints: the Description of what is bound to a texture, an image or a storage buffer. */
Value lowering_description(Lowering *lowering, uint32_t global);

/* cbuf.c */
typedef struct WordPlace {
    Value vector, component;
} WordPlace;

/* In an array of vectors, for an offset in bytes. */
WordPlace place_of_word(CodeBuilder *code, Value offset);
void cbufs_begin(Lowering *lowering);
/* A uint. The offset is in bytes. */
Value cbuf_word(Lowering *lowering, uint32_t slot, uint32_t offset);

/* Whether constant buffers leave the stage no uniform block. */
bool cbufs_fill_blocks(const Lowering *lowering);
/* The storage blocks that constant buffers and the draw's values may take in this stage. */
uint32_t cbufs_storage_blocks(const Lowering *lowering);

/* input.c: a float, as GetAttribute gives it. */
Value input_attribute(Lowering *lowering, uint32_t attribute, Value vertex);
/* The same float, which to a driver depends on the position that the stage before wrote. */
Value input_tie(Lowering *lowering, Value number);
/* The bits of an attribute that nothing writes. */
uint32_t attribute_default(uint32_t attribute);

/* emission.c */
/* Cuts the layout's `output_vertices` to those that the code can emit. */
void emission_trim(Lowering *lowering);
/* `components` are those of a vertex. It may change the shader's layout. */
void emission_begin(Lowering *lowering, uint32_t components);
/* A uint: the guest's InvocationId. */
Value emission_invocation(Lowering *lowering);
/* A bool: whether another invocation does the same work, and makes its writes to memory. */
Value emission_is_repeat(Lowering *lowering);
void lower_emission(Lowering *lowering);

/* idiom.c: a SelectU32 that ends a conversion with its own clamp and NaN test, as one conversion;
 * or none. */
Value lower_saturation_idiom(Lowering *lowering);

/* warp.c */
Lockstep warp_lockstep(const Lowering *lowering);

/* interlock.c */
void interlock_begin(Lowering *lowering);
void lower_interlock(Lowering *lowering);

/* fragment.c */
bool fragment_has_dual_source(const Lowering *lowering);
/* Whether a fragment that has passed the tests may yet write no colour. */
bool fragment_may_vanish(const Lowering *lowering);
Type fragment_color_type(const Lowering *lowering, uint32_t target);
/* What a colour target held, by framebuffer fetch. */
Value fragment_fetch(Lowering *lowering, uint32_t target);

/* target_images.c: colour targets as images, inside the interlock. */
bool target_images_fit(const Lowering *lowering);
Value target_image_load(Lowering *lowering, uint32_t target);
void target_image_store(Lowering *lowering, uint32_t target, Value color);

/* patch.c */
void patches_begin(Lowering *lowering);
Value lower_patch(Lowering *lowering);

/* Each runs before the first instruction, and may add code. */
void control_begin(Lowering *lowering);
void demotion_begin(Lowering *lowering);
void memory_begin(Lowering *lowering);
void warp_begin(Lowering *lowering);
void inputs_begin(Lowering *lowering);
void outputs_begin(Lowering *lowering);
void fragment_begin(Lowering *lowering);

/* Each writes the outputs, as a return must. */
void outputs_finish(Lowering *lowering);
void fragment_finish(Lowering *lowering);
/* Lets a control shader's other invocations read its outputs, once they have passed a barrier. */
void outputs_publish(Lowering *lowering);
/* Writes the outputs, emits them if the bool `is_kept` holds, and then resets them. */
void outputs_emit_vertex(Lowering *lowering, uint32_t stream, Value is_kept);

/* control.c: the next instruction to lower, or one past the last. */
uint32_t control_next(Lowering *lowering);
void control_end(Lowering *lowering);
/* How often the loops round the instruction in hand may run it, or 0 if one has no bound. */
uint32_t control_repetitions(const Lowering *lowering);

/* Each lowers the instruction in hand, and gives its result or none. */
Value lower_control(Lowering *lowering);
Value lower_stage(Lowering *lowering);
Value lower_variable(Lowering *lowering);
Value lower_cbuf(Lowering *lowering);
Value lower_input(Lowering *lowering);
Value lower_output(Lowering *lowering);
Value lower_output_read(Lowering *lowering);
Value lower_color_read(Lowering *lowering);
Value lower_fragment_output(Lowering *lowering);
Value lower_demotion(Lowering *lowering);
Value lower_memory(Lowering *lowering);
Value lower_atomic(Lowering *lowering);
Value lower_move(Lowering *lowering);
Value lower_flag(Lowering *lowering);
Value lower_float(Lowering *lowering);
Value lower_integer(Lowering *lowering);
Value lower_convert(Lowering *lowering);
Value lower_texture(Lowering *lowering);
Value lower_image(Lowering *lowering);
Value lower_warp(Lowering *lowering);

#endif

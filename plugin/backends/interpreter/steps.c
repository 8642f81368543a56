#include "backends/interpreter/steps.h"

#include "base/real.h"

#define COMMUTES STEP_COMMUTES
#define EFFECT STEP_EFFECT
#define CONTROL STEP_CONTROL

const uint8_t step_traits[DO_NOTHING + 1] = {
#define OPCODE(identifier, name, weight, traits) traits,
#include "backends/interpreter/opcodes.inc"
#undef OPCODE
    [DO_LABEL] = CONTROL | EFFECT,
    [DO_LOOP] = CONTROL | EFFECT,
};

const uint8_t routine_opcodes[ROUTINE_COUNT] = {
    [ROUTINE_WIDEN_HALF] = DO_WIDEN_HALF,         [ROUTINE_NEAREST_HALF] = DO_NEAREST_HALF,
    [ROUTINE_GRADIENT_LEVEL] = DO_GRADIENT_LEVEL, [ROUTINE_FACE_GRADIENT] = DO_FACE_GRADIENT,
    [ROUTINE_ALONG_FACE] = DO_ALONG_FACE,
};

/* Past this many steps an input is read again, rather than kept. */
enum { INPUT_LIFETIME = 96 };

static const uint32_t sign_bit = 1U << 31;

void decline(Job *job, const char *name) {
    job_refuse(job, name, "the interpreter lacks this");
}

static Source append(StepList *list, VirtualStep step) {
    step.result = step.result ? step.result : list->register_count++;
    LIST_APPEND(list->job, list->steps) = step;
    if (step_has(&step, STEP_CONTROL)) {
        list->block_start = list->steps.count;
    }
    return (Source){.word = step.result};
}

static uint32_t read_input(StepList *list, uint32_t input) {
    const uint32_t position = list->inputs[input].position;
    if (position <= list->block_start || position + INPUT_LIFETIME < list->steps.count) {
        list->inputs[input].virtual_register =
            append(list, (VirtualStep){DO_INPUT, .detail = input}).word;
    }
    list->inputs[input].position = list->steps.count;
    return list->inputs[input].virtual_register;
}

/* A register where that takes no move, and else a constant. */
static Source as_operand(StepList *list, Source source) {
    if (source.kind == SOURCE_INPUT) {
        return (Source){SOURCE_REGISTER, source.is_negated, read_input(list, source.word)};
    }
    if (source.kind != SOURCE_IMMEDIATE) {
        return source;
    }
    const uint32_t bits = source.is_negated ? source.word ^ sign_bit : source.word;
    const uint32_t magnitude = bits & ~sign_bit;
    if (magnitude && magnitude != bits_of_float(1)) {
        return source_immediate(bits);
    }
    return (Source){SOURCE_REGISTER, bits & sign_bit, magnitude ? REGISTER_ONE : REGISTER_ZERO};
}

static Source moved(StepList *list, Source operand) {
    return append(list,
                  (VirtualStep){DO_MOVE, .operands = {source_unused(), operand, source_unused()}});
}

Source steps_add(StepList *list, StepOpcode opcode, uint32_t detail, Source a, Source b, Source c) {
    a = as_operand(list, a);
    b = as_operand(list, b);
    c = as_operand(list, c);
    if (source_is_constant(a) && !b.kind && step_traits[opcode] & STEP_COMMUTES) {
        const Source constant = a;
        a = b;
        b = constant;
    }
    a = source_is_constant(a) ? moved(list, a) : a;
    if (source_is_constant(b) && source_is_constant(c) && (b.kind != c.kind || b.word != c.word)) {
        c = moved(list, c);
    }
    if (opcode == DO_FMA && b.is_negated) {
        a = source_negated(a);
        b = source_negated(b);
    }
    return append(list, (VirtualStep){(uint8_t)opcode, .detail = detail, .operands = {a, b, c}});
}

Source steps_unary(StepList *list, StepOpcode opcode, Source b) {
    return steps_add(list, opcode, 0, source_unused(), b, source_unused());
}

Source steps_binary(StepList *list, StepOpcode opcode, Source a, Source b) {
    return steps_add(list, opcode, 0, a, b, source_unused());
}

Source steps_call(StepList *list, StepOpcode opcode, uint32_t detail, const Source *arguments,
                  uint32_t count) {
    Source padded[4 * STEP_OPERANDS];
    for (uint32_t index = 0; index < COUNT_OF(padded); index++) {
        padded[index] = index < count ? arguments[index] : source_unused();
    }
    for (size_t triple = count ? (count - 1) / STEP_OPERANDS : 0; triple > 0; triple--) {
        const Source *three = &padded[STEP_OPERANDS * triple];
        steps_add(list, DO_ARGUMENTS, 0, three[0], three[1], three[2]);
    }
    return steps_add(list, opcode, detail, padded[0], padded[1], padded[2]);
}

uint32_t steps_register(StepList *list, Source source) {
    source = as_operand(list, source);
    return (source.kind || source.is_negated ? moved(list, source) : source).word;
}

void steps_assign(StepList *list, uint32_t variable, Source value) {
    append(list, (VirtualStep){
                     DO_ASSIGN, .result = variable,
                     .operands = {{.word = variable}, as_operand(list, value), source_unused()}});
}

void steps_label(StepList *list, uint32_t label) {
    append(list, (VirtualStep){DO_LABEL, .detail = label});
}

void steps_loop(StepList *list, uint32_t label, uint32_t bound) {
    append(list,
           (VirtualStep){DO_LOOP, .detail = label, .operands = {{0}, source_immediate(bound)}});
}

/* Core code has none, but its vectors have components that nothing uses. */
void steps_remove_dead(StepList *list) {
    bool *is_used = JOB_ARRAY(list->job, bool, list->register_count);
    for (uint32_t word = 0; word < OUTPUT_WORDS; word++) {
        is_used[list->outputs[word]] = true;
    }
    VirtualStep *const end = list->steps.items + list->steps.count;
    VirtualStep *kept = end;
    for (uint32_t position = list->steps.count; position-- > 0;) {
        const VirtualStep step = list->steps.items[position];
        if (is_used[step.result] || step_has(&step, STEP_EFFECT)) {
            for (const Source *operand = step.operands; operand < step.operands + STEP_OPERANDS;
                 operand++) {
                is_used[operand->kind ? REGISTER_ZERO : operand->word] = true;
            }
            *--kept = step;
        }
    }
    list->steps.count = (uint32_t)(end - kept);
    memmove(list->steps.items, kept, list->steps.count * sizeof *kept);
}

/* A linear scan. Nothing is spilled, as the registers are memory already. */
#include "backends/interpreter/steps.h"

typedef struct Lifetime {
    uint32_t first, last; /* positions of steps */
    uint32_t real;
} Lifetime;

typedef struct Span {
    uint32_t first, last;
} Span;

typedef LIST(Span) Spans;

static uint32_t repeat_of(const StepList *list, uint32_t loop) {
    const Step *steps = list->steps.items;
    uint32_t position = loop;
    while (steps[position].opcode != DO_REPEAT || steps[position].detail != steps[loop].detail) {
        position++;
    }
    return position;
}

/* What comes from outside a loop is needed again in the next iteration. */
static void note_use(Lifetime *lifetime, const Spans *loops, uint32_t position) {
    for (uint32_t depth = loops->count; depth > 0 && loops->items[depth - 1].first > lifetime->first;
         depth--) {
        position = loops->items[depth - 1].last + 1; /* the REPEAT has a result too */
    }
    lifetime->last = position > lifetime->last ? position : lifetime->last;
}

static Lifetime *find_lifetimes(const StepList *list) {
    Lifetime *lifetimes = JOB_ARRAY(list->job, Lifetime, list->register_count);
    Spans loops = {0};
    for (uint32_t position = 0; position < list->steps.count; position++) {
        const Step *step = &list->steps.items[position];
        if (step->opcode == DO_LOOP) {
            LIST_APPEND(list->job, loops) = (Span){position, repeat_of(list, position)};
        }
        loops.count -= step->opcode == DO_REPEAT;
        if (step->opcode != DO_ASSIGN) {
            lifetimes[step->result] = (Lifetime){position, position, 0};
        }
        for (uint32_t index = 0; index < STEP_OPERANDS; index++) {
            if (step->operands[index].kind == SOURCE_REGISTER) {
                note_use(&lifetimes[step->operands[index].word], &loops, position);
            }
        }
    }
    for (uint32_t slot = 0; slot < OUTPUT_SLOTS; slot++) {
        for (uint32_t component = 0; component < MAX_COMPONENTS; component++) {
            lifetimes[list->outputs[slot][component]].last = UINT32_MAX;
        }
    }
    lifetimes[REGISTER_ONE].real = REGISTER_ONE;
    return lifetimes;
}

uint32_t allocate_registers(StepList *list) {
    const uint32_t first = FIXED_REGISTERS + list->local_words;
    Lifetime *lifetimes = find_lifetimes(list);
    uint32_t free_at[MAX_REGISTERS] = {0}; /* a step reads its operands before it writes */
    uint32_t count = first;
    for (uint32_t position = 0; position < list->steps.count; position++) {
        Step *step = &list->steps.items[position];
        for (Source *operand = step->operands; operand < step->operands + STEP_OPERANDS;
             operand++) {
            operand->word = operand->kind ? operand->word : lifetimes[operand->word].real;
        }
        Lifetime *result = &lifetimes[step->result];
        const Source moved = step->operands[1];
        if (step->opcode == DO_MOVE && !moved.kind && !moved.is_negated && moved.word >= first &&
            free_at[moved.word] <= position) {
            step->opcode = DO_NOTHING;
            result->real = moved.word;
        } else if (step->opcode != DO_ASSIGN) {
            result->real = first;
            while (result->real < MAX_REGISTERS && free_at[result->real] > position) {
                result->real++;
            }
            if (result->real >= MAX_REGISTERS) {
                decline(list->job, "registers");
            }
        }
        free_at[result->real] = result->last;
        step->result = result->real;
        count = result->real < count ? count : result->real + 1;
    }
    for (uint32_t slot = 0; slot < OUTPUT_SLOTS; slot++) {
        for (uint32_t component = 0; component < MAX_COMPONENTS; component++) {
            list->outputs[slot][component] = lifetimes[list->outputs[slot][component]].real;
        }
    }
    return count;
}

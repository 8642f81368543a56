/* A linear scan. Nothing is spilled, as the registers are memory already. */
#include "backends/interpreter/steps.h"

typedef struct Lifetime {
    uint32_t first, last; /* positions of steps */
    uint32_t real;
} Lifetime;

typedef struct Span {
    uint32_t first, last;
} Span;

/* The loops that are open, the outermost first. */
typedef struct Spans {
    Span *items;
    uint32_t count;
} Spans;

static uint32_t repeat_of(const StepList *list, uint32_t loop) {
    const VirtualStep *steps = list->steps.items;
    uint32_t position = loop;
    while (steps[position].opcode != DO_REPEAT || steps[position].detail != steps[loop].detail) {
        position++;
    }
    return position;
}

/* What comes from outside a loop is needed again in the next iteration. */
static void note_use(Lifetime *lifetime, const Spans *loops, uint32_t position) {
    for (uint32_t depth = loops->count;
         depth > 0 && loops->items[depth - 1].first > lifetime->first; depth--) {
        position = loops->items[depth - 1].last;
    }
    lifetime->last = position > lifetime->last ? position : lifetime->last;
}

static Lifetime *find_lifetimes(const StepList *list) {
    Lifetime *lifetimes = JOB_ARRAY(list->job, Lifetime, list->register_count);
    Spans loops = {JOB_ARRAY(list->job, Span, list->steps.count), 0};
    for (uint32_t position = 0; position < list->steps.count; position++) {
        const VirtualStep *step = &list->steps.items[position];
        if (step->opcode == DO_LOOP) {
            loops.items[loops.count++] = (Span){position, repeat_of(list, position)};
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
    for (uint32_t word = 0; word < OUTPUT_WORDS; word++) {
        lifetimes[list->outputs[word]].last = UINT32_MAX;
    }
    lifetimes[REGISTER_ONE].real = REGISTER_ONE;
    return lifetimes;
}

/* It may come to nothing. */
static bool is_copy(const VirtualStep *step) {
    return step->opcode == DO_MOVE && !step->operands[1].kind && !step->operands[1].is_negated;
}

/* The interpreter still has the last result at hand, which spares a load and often the store. */
static void forward_results(StepList *list) {
    for (uint32_t position = 1; position < list->steps.count; position++) {
        VirtualStep *step = &list->steps.items[position];
        const VirtualStep *previous = step - 1;
        /* An ASSIGN's first operand names its variable. */
        for (uint32_t index = step->opcode == DO_ASSIGN;
             index < STEP_OPERANDS && !is_copy(step) && !is_copy(previous); index++) {
            Source *operand = &step->operands[index];
            if (operand->kind == SOURCE_REGISTER && operand->word == previous->result) {
                operand->kind = SOURCE_PREVIOUS;
            }
        }
    }
}

static uint32_t first_free(const StepList *list, const uint32_t *free_at, uint32_t position) {
    for (uint32_t real = FIXED_REGISTERS + list->local_words; real < MAX_REGISTERS; real++) {
        if (free_at[real] <= position) {
            return real;
        }
    }
    decline(list->job, "registers");
}

uint32_t allocate_registers(StepList *list) {
    if (FIXED_REGISTERS + list->local_words > MAX_REGISTERS) {
        decline(list->job, "registers");
    }
    forward_results(list);
    Lifetime *lifetimes = find_lifetimes(list);
    uint32_t free_at[MAX_REGISTERS] = {0}; /* a step reads its operands before it writes */
    uint32_t count = FIXED_REGISTERS + list->local_words;
    for (uint32_t position = 0; position < list->steps.count; position++) {
        VirtualStep *step = &list->steps.items[position];
        for (Source *operand = step->operands; operand < step->operands + STEP_OPERANDS;
             operand++) {
            operand->word = operand->kind ? operand->word : lifetimes[operand->word].real;
        }
        Lifetime *result = &lifetimes[step->result];
        const uint32_t copied = is_copy(step) ? step->operands[1].word : REGISTER_ZERO;
        if (copied >= FIXED_REGISTERS && free_at[copied] <= position) {
            step->opcode = DO_NOTHING;
            result->real = copied;
        } else if (step->opcode != DO_ASSIGN && result->last > position) {
            result->real = first_free(list, free_at, position);
        }
        free_at[result->real] = result->last;
        step->result = result->real;
        count = result->real < count ? count : result->real + 1;
    }
    for (uint32_t word = 0; word < OUTPUT_WORDS; word++) {
        list->outputs[word] = lifetimes[list->outputs[word]].real;
    }
    return count;
}

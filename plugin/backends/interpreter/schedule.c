/* A list scheduler that works backwards. It prefers a step whose result the next one uses, as that
 * needs no access to memory, and then one that leaves fewer values live. Of equals it takes the
 * latest, and so keeps the guest's order where it can do no better. */
#include "backends/interpreter/steps.h"

typedef struct Scheduler {
    VirtualStep *steps;
    VirtualStep *scheduled;
    uint32_t *definitions; /* by register: the position of its first write */
    bool *is_live;         /* by register: a step that is scheduled needs it */
    uint32_t *waiting;     /* by position: the steps of its block that must come after it */
    uint32_t *previous;    /* by position: that of the ordered step before it plus 1, or 0 */
    uint32_t *ready;
    uint32_t ready_count;
    uint32_t first; /* of the block */
} Scheduler;

enum { MAX_PREDECESSORS = STEP_OPERANDS + 1 };

/* The steps of the block that must come before this one. */
static uint32_t predecessors(const Scheduler *scheduler, uint32_t position, uint32_t *found) {
    const Source *operands = scheduler->steps[position].operands;
    uint32_t count = 0;
    for (const Source *operand = operands; operand < operands + STEP_OPERANDS; operand++) {
        if (!operand->kind && operand->word >= FIXED_REGISTERS &&
            scheduler->definitions[operand->word] >= scheduler->first) {
            found[count++] = scheduler->definitions[operand->word];
        }
    }
    if (scheduler->previous[position]) {
        found[count++] = scheduler->previous[position] - 1;
    }
    return count;
}

static int32_t growth(const Scheduler *scheduler, uint32_t position) {
    const VirtualStep *step = &scheduler->steps[position];
    const Source *operands = step->operands;
    int32_t count = -(step->opcode != DO_ASSIGN && scheduler->is_live[step->result]);
    for (uint32_t index = 0; index < STEP_OPERANDS; index++) {
        const bool is_repeated = index && operands[index].word == operands[0].word;
        count += !operands[index].kind && !is_repeated && !scheduler->is_live[operands[index].word];
    }
    return count;
}

static bool feeds(const VirtualStep *step, const VirtualStep *user) {
    bool is_used = false;
    for (const Source *operand = user->operands; operand < user->operands + STEP_OPERANDS;
         operand++) {
        is_used |= operand->kind == SOURCE_REGISTER && operand->word == step->result;
    }
    return is_used;
}

/* `after` is the step that it will come before. */
static uint32_t take_best(Scheduler *scheduler, const VirtualStep *after) {
    uint32_t *best = scheduler->ready;
    int32_t least = INT32_MAX;
    for (uint32_t *next = best; next < scheduler->ready + scheduler->ready_count; next++) {
        const int32_t grows = growth(scheduler, *next);
        const int32_t cost = 2 * (grows > 0 ? 1 : grows) - 3 * feeds(&scheduler->steps[*next], after);
        if (cost < least || (cost == least && *next > *best)) {
            least = cost;
            best = next;
        }
    }
    const uint32_t position = *best;
    *best = scheduler->ready[--scheduler->ready_count];
    return position;
}

static void place(Scheduler *scheduler, uint32_t position, uint32_t to) {
    const VirtualStep *step = &scheduler->steps[position];
    scheduler->scheduled[to] = *step;
    for (const Source *operand = step->operands; operand < step->operands + STEP_OPERANDS;
         operand++) {
        scheduler->is_live[operand->kind ? REGISTER_ZERO : operand->word] = true;
    }
}

static void schedule_block(Scheduler *scheduler, uint32_t end) {
    uint32_t found[MAX_PREDECESSORS];
    uint32_t ordered = 0;
    for (uint32_t position = scheduler->first; position < end; position++) {
        const VirtualStep *step = &scheduler->steps[position];
        if (step->reads_variable || step_has(step, STEP_ORDERED)) {
            scheduler->previous[position] = ordered;
            ordered = position + 1;
        }
        for (uint32_t count = predecessors(scheduler, position, found); count-- > 0;) {
            scheduler->waiting[found[count]]++;
        }
    }
    for (uint32_t position = scheduler->first; position < end; position++) {
        if (!scheduler->waiting[position]) {
            scheduler->ready[scheduler->ready_count++] = position;
        }
    }
    while (scheduler->ready_count) {
        const uint32_t position = take_best(scheduler, &scheduler->scheduled[end]);
        place(scheduler, position, --end);
        for (uint32_t count = predecessors(scheduler, position, found); count-- > 0;) {
            if (--scheduler->waiting[found[count]] == 0) {
                scheduler->ready[scheduler->ready_count++] = found[count];
            }
        }
    }
}

void schedule_steps(StepList *list) {
    Job *job = list->job;
    const uint32_t count = list->steps.count;
    Scheduler scheduler = {.steps = list->steps.items,
                           .scheduled = JOB_ARRAY(job, VirtualStep, count + 1),
                           .definitions = JOB_ARRAY(job, uint32_t, list->register_count),
                           .is_live = JOB_ARRAY(job, bool, list->register_count),
                           .waiting = JOB_ARRAY(job, uint32_t, count),
                           .previous = JOB_ARRAY(job, uint32_t, count),
                           .ready = JOB_ARRAY(job, uint32_t, count)};
    for (uint32_t position = count; position-- > 0;) {
        scheduler.definitions[scheduler.steps[position].result] = position;
    }
    scheduler.is_live[REGISTER_ZERO] = scheduler.is_live[REGISTER_ONE] = true;
    for (uint32_t slot = 0; slot < OUTPUT_SLOTS; slot++) {
        for (uint32_t component = 0; component < MAX_COMPONENTS; component++) {
            scheduler.is_live[list->outputs[slot][component]] = true;
        }
    }
    for (uint32_t end = count; end > 0; end = scheduler.first - 1) {
        scheduler.first = end;
        while (scheduler.first > 0 && !step_has(&scheduler.steps[scheduler.first - 1], STEP_CONTROL)) {
            scheduler.first--;
        }
        schedule_block(&scheduler, end);
        if (!scheduler.first) {
            break;
        }
        place(&scheduler, scheduler.first - 1, scheduler.first - 1);
    }
    memcpy(scheduler.steps, scheduler.scheduled, count * sizeof(VirtualStep));
}

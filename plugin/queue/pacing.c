#include "queue/pacing.h"

#include "queue/scheduler.h"

/* What NVIDIA 580 takes on a Xeon. A link of twice as long still leaves the next frame on time. */
enum { NANOSECONDS_A_STAGE = 1000000, NANOSECONDS_A_NODE = 110000 };

static uint64_t link_nanoseconds(const Build *build) {
    return NANOSECONDS_A_STAGE + (uint64_t)build->translation->nodes * NANOSECONDS_A_NODE;
}

bool pacing_holds(const Queue *queue, const Build *build) {
    /* One that has a binary has been compiled before, so the driver's own cache has it too. */
    return queue->pacing.is_on && !build->is_due && !build->binary.bytes &&
           profile_works_around(&build->snapshot->profile, WORKAROUND_LINK_LOCK);
}

static void release(Queue *queue, Build *build) {
    build->is_due = true;
    scheduler_review_build(queue, build);
}

static Build *first_of(const Heap *heap) {
    return heap->top ? CONTAINER_OF(heap->top, Build, task.node) : NULL;
}

typedef struct Candidates {
    Build *fitting; /* the most urgent of those that fit */
    Build *busiest; /* the one that the interpreter has spent most on in this frame */
} Candidates;

static Candidates survey_held(Heap *held, int64_t spare_nanoseconds) {
    Candidates found = {0};
    uint64_t most_steps = 0;
    Heap seen = {0};
    Build *build;
    while ((build = first_of(held))) {
        heap_remove(&build->task.node);
        heap_add(&seen, &build->task.node);
        if (!found.fitting && (int64_t)link_nanoseconds(build) <= spare_nanoseconds) {
            found.fitting = build;
        }
        if (build->interpreted_steps > most_steps) {
            most_steps = build->interpreted_steps;
            found.busiest = build;
        }
        build->interpreted_steps = 0;
    }
    while ((build = first_of(&seen))) {
        heap_remove(&build->task.node);
        heap_add(held, &build->task.node);
    }
    return found;
}

static bool is_compiling(const Queue *queue) {
    return queue->pacing.compiling || queue->heaps[HEAP_COMPILE].count ||
           queue->heaps[HEAP_STARTED].count || queue->heaps[HEAP_STALLED].count;
}

void pacing_end_frame(Queue *queue, int64_t spare_nanoseconds) {
    Pacing *pacing = &queue->pacing;
    const bool was_disturbed = pacing->has_compiled;
    pacing->is_on = true;
    pacing->has_compiled = false;
    const Candidates found = survey_held(&queue->heaps[HEAP_HELD], spare_nanoseconds);
    if (is_compiling(queue)) {
        return;
    }
    if (found.fitting) {
        release(queue, found.fitting);
    } else if (found.busiest && spare_nanoseconds < 0 && !was_disturbed) {
        pacing->lateness -= (uint64_t)spare_nanoseconds;
        if (pacing->lateness >= link_nanoseconds(found.busiest)) {
            pacing->lateness = 0;
            release(queue, found.busiest);
        }
    }
}

/* The fragment shader goes first, as that is usually enough. */
void pacing_exempt(Pipeline *pipeline) {
    for (uint32_t index = pipeline->part_count; index-- > 0;) {
        Build *build = pipeline->parts[index].build;
        if (build && build->status == REFRACT_PENDING) {
            release(pipeline->queue, build);
            return;
        }
    }
}

void pacing_stop(Queue *queue) {
    queue->pacing.is_on = false;
    for (Build *build; (build = first_of(&queue->heaps[HEAP_HELD]));) {
        release(queue, build);
    }
}

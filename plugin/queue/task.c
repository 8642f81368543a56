#include "queue/task.h"

bool task_precedes(const Task *task, const Task *other) {
    return task->priority != other->priority ? task->priority > other->priority
                                             : task->arrival < other->arrival;
}

static void attach(Task **place, Task *task) {
    *place = task;
    if (task) {
        task->back = place;
    }
}

/* Swapping the children on the way down keeps the paths short on average. */
static void merge(Task **place, Task *one, Task *other) {
    while (one && other) {
        Task *first = task_precedes(other, one) ? other : one;
        other = first == one ? other : one;
        one = first->children[1];
        attach(place, first);
        attach(&first->children[1], first->children[0]);
        place = &first->children[0];
    }
    attach(place, one ? one : other);
}

void heap_add(TaskHeap *heap, Task *task) {
    task->heap = heap;
    task->children[0] = task->children[1] = NULL;
    heap->count++;
    merge(&heap->top, heap->top, task);
}

void heap_remove(Task *task) {
    if (task->heap) {
        merge(task->back, task->children[0], task->children[1]);
        task->heap->count--;
        task->heap = NULL;
    }
}

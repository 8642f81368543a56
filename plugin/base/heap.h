/* Priority queues whose nodes are inside their items, so that joining one cannot fail. */
#ifndef REFRACT_BASE_HEAP_H
#define REFRACT_BASE_HEAP_H

#include <stdbool.h>
#include <stdint.h>

typedef struct HeapNode HeapNode;

/* A skew heap. At the top is the highest priority, and of those the lowest order. All zeros is an
 * empty one. */
typedef struct Heap {
    HeapNode *top;
    uint32_t count;
} Heap;

/* While it is in a heap, its priority and its order must not change. */
struct HeapNode {
    int32_t priority;
    uint64_t order;
    Heap *heap; /* or null */
    HeapNode *children[2];
    HeapNode **back;
};

bool heap_precedes(const HeapNode *node, const HeapNode *other);
void heap_add(Heap *heap, HeapNode *node);
/* Also takes a node that is in no heap. */
void heap_remove(HeapNode *node);

#endif

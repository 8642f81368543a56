#include "base/heap.h"

#include <stddef.h>

bool heap_precedes(const HeapNode *node, const HeapNode *other) {
    return node->priority != other->priority ? node->priority > other->priority
                                             : node->order < other->order;
}

static void attach(HeapNode **place, HeapNode *node) {
    *place = node;
    if (node) {
        node->back = place;
    }
}

/* Swapping the children on the way down keeps the paths short on average. */
static void merge(HeapNode **place, HeapNode *one, HeapNode *other) {
    while (one && other) {
        HeapNode *first = heap_precedes(other, one) ? other : one;
        other = first == one ? other : one;
        one = first->children[1];
        attach(place, first);
        attach(&first->children[1], first->children[0]);
        place = &first->children[0];
    }
    attach(place, one ? one : other);
}

void heap_add(Heap *heap, HeapNode *node) {
    node->heap = heap;
    node->children[0] = node->children[1] = NULL;
    heap->count++;
    merge(&heap->top, heap->top, node);
}

void heap_remove(HeapNode *node) {
    if (node->heap) {
        merge(node->back, node->children[0], node->children[1]);
        node->heap->count--;
        node->heap = NULL;
    }
}

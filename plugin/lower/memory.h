/* What the files that lower memory, atomics and images share. */
#ifndef REFRACT_LOWER_MEMORY_H
#define REFRACT_LOWER_MEMORY_H

#include "lower/access.h"
#include "lower/lowering.h"

/* How 64-bit atomics on storage are done. A module has one way, as they do not mix. */
typedef enum WideAtomics {
    WIDE_NATIVE,
    WIDE_SPLIT, /* word by word */
    WIDE_LOCKED,
} WideAtomics;

/* A field that names a global is 0 until it is needed. */
typedef struct Memory {
    const Declaration *storage[REFRACT_MAX_STORAGE_BUFFERS];
    uint32_t views[REFRACT_MAX_STORAGE_BUFFERS][TYPE_INT64 + 1]; /* globals, by element type */
    uint32_t spare_blocks;       /* storage blocks for views that only save time */
    struct Selection *selection; /* null unless accesses go through selectors */
    uint32_t shared, shared_bytes;
    uint32_t local, local_words;
    Map local_variables; /* by word + 1, if no array is needed */
    bool logs_local; /* in place of an array, each write has a variable: its word and its data */
    LIST(uint32_t) local_log;
    WideAtomics wide_atomics;
    uint32_t lock_buffer, shared_lock;
    uint32_t lock_waits;    /* a variable: the failed tries since a lock was last taken */
    uint64_t atomic_images; /* a bit for each slot that an atomic may reach */
    bool communicates;      /* invocations may see each other's writes */
} Memory;

/* Where an access falls, once it is known to be in range. */
typedef struct Pointer {
    uint32_t global; /* an array of words, a selector, or an image */
    Value index;     /* of the first word; or the texel */
    Value offset;    /* in bytes, and not rounded down; an image has none */
} Pointer;

/* Does the access at one pointer, and gives a uint for each word, or none for a write. */
typedef Value PointerAccess(Lowering *lowering, Access access, Pointer pointer, Value data);

/* pointer.c */
void pointers_begin(Lowering *lowering);
/* Runs `run` where the instruction in hand points, in shared memory or a storage buffer. Out of
 * range it is not run, and the result is zeros. */
Value pointer_access(Lowering *lowering, Access access, PointerAccess *run);
/* A bool that a write to a buffer or an image must be under. GL drops a helper's atomics too, but
 * leaves their results undefined, and a loop that waits on one might not end. */
Value access_is_allowed(Lowering *lowering, Access access);
/* A uint: the bytes of the whole words that are bound to a slot. */
Value storage_length(Lowering *lowering, Value slot);
/* The pointer `words` further on. */
Pointer pointer_after(CodeBuilder *code, Pointer pointer, uint32_t words);
/* The same memory as elements of another type; its `global` is 0 where that cannot be had. */
Pointer pointer_view(Lowering *lowering, Pointer pointer, Type type);

/* order.c. The first comes before an access to shared memory at that offset. */
void order_shared_access(Lowering *lowering, Access access, Value offset);
void order_barrier(Lowering *lowering, Operation barrier);
void order_break(Lowering *lowering);
void order_back_edge(Lowering *lowering);

/* local.c */
void local_begin(Lowering *lowering);
Value lower_local(Lowering *lowering, Access access);

/* atomic.c. These take and give uints or pairs, whatever the type of the pointer. */
Value atomic_node(CodeBuilder *code, Operation operation, Pointer pointer, Value value);
Value atomic_compare_exchange(CodeBuilder *code, Pointer pointer, Value expected, Value value);
/* An atomic on one word. */
Value atomic_word(Lowering *lowering, Action action, Pointer pointer, Value value);

/* lock.c */
void shared_lock_begin(Lowering *lowering);
/* Runs `run`, which gives a pair, while no other invocation runs it at that pointer. */
Value lock_around(Lowering *lowering, Access access, Pointer pointer, Value data,
                  PointerAccess *run);

#endif

/* The spin lock that makes two words change as one, where the driver has no 64-bit atomics. */
#include "lower/memory.h"
#include "request/draw_block.h"

enum { LOCK_VACANT, LOCK_HELD };
/* The failed tries in a row after which an invocation goes on without the lock. */
enum { MOST_WAITS = 1 << 16 };
enum { BRISK_WAITS = 256, PAUSE_ATOMICS = 64 };

void shared_lock_begin(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    Memory *memory = lowering->memory;
    const uint32_t used_bytes = (memory->shared_bytes + 15) / 16 * 16;
    if (used_bytes + 16 > lowering->profile->limits[LIMIT_SHARED_BYTES]) {
        return; /* the lock buffer serves */
    }
    memory->shared_lock =
        code_declare(code, (Global){.space = SPACE_SHARED, .type = TYPE_UINT, .length = 1});
    const Value first = code_uint(code, 0);
    code_store(code, memory->shared_lock, first, code_uint(code, LOCK_VACANT));
    code_effect(code, OP_BARRIER, 0);
}

static Pointer lock_for(Lowering *lowering, Access access, Pointer pointer) {
    CodeBuilder *code = &lowering->code;
    Memory *memory = lowering->memory;
    if (access.region == REGION_SHARED && memory->shared_lock) {
        return (Pointer){.global = memory->shared_lock, .index = code_uint(code, 0)};
    }
    if (!memory->lock_buffer) {
        const Global buffer = {.space = SPACE_STORAGE,
                               .type = TYPE_UINT,
                               .own_kind = REFRACT_RESOURCE_LOCK,
                               .flags = GLOBAL_COHERENT,
                               .slot = REFRACT_NONE};
        memory->lock_buffer = code_declare(code, buffer);
    }
    Value offset = code_with(code, OP_AND, pointer.offset, ~7U);
    if (access.region != REGION_SHARED) {
        /* From the buffer's start, which is the same through every binding of it. */
        const Value start = code_component(code, lowering_description(lowering, pointer.global), 0);
        offset = code_binary(code, OP_ADD, start, offset);
    }
    const Value element = code_with(code, OP_SHIFT_RIGHT, offset, 3);
    return (Pointer){.global = memory->lock_buffer,
                     .index = code_with(code, OP_AND, element, LOCK_WORDS - 1)};
}

/* A driver that ends loops by itself must be left iterations for the guest's own. */
static uint32_t most_waits(const Lowering *lowering) {
    const uint32_t iterations = lowering->profile->limits[LIMIT_LOOP_ITERATIONS];
    return iterations && iterations / 2 < MOST_WAITS ? iterations / 2 : MOST_WAITS;
}

/* Such a driver runs on the CPU, where the holder's thread can be suspended for longer than all the
 * iterations take. So after the first few, each is made slow. */
static void pause_after(Lowering *lowering, Pointer lock, Value waits) {
    CodeBuilder *code = &lowering->code;
    if (!lowering->profile->limits[LIMIT_LOOP_ITERATIONS]) {
        return;
    }
    code_if(code, code_binary(code, OP_LESS, code_uint(code, BRISK_WAITS), waits));
    for (uint32_t count = 0; count < PAUSE_ATOMICS; count++) {
        atomic_node(code, OP_ATOMIC_AND, lock, code_uint(code, LOCK_HELD));
    }
    code_end_if(code);
}

/* Inside a loop such a driver's iterations add up, so one must serve all of a subgroup's lanes. The
 * pass unroll would see to that, but would copy the pause too. */
static uint32_t tries_at_once(const Lowering *lowering) {
    const CodeBuilder *code = &lowering->code;
    const bool is_in_loop = code->scopes.count && LIST_LAST(code->scopes).loop;
    return is_in_loop && lowering->profile->limits[LIMIT_LOOP_ITERATIONS]
               ? profile_contenders(lowering->profile)
               : 1;
}

typedef struct Locked {
    Pointer lock;
    Access access;
    Pointer pointer;
    Value data;
    PointerAccess *run;
    uint32_t tries; /* in each iteration */
    uint32_t old;   /* a variable: the result */
} Locked;

static void run_locked(Lowering *lowering, const Locked *locked) {
    code_store(&lowering->code, locked->old, 0,
               locked->run(lowering, locked->access, locked->pointer, locked->data));
}

/* Lanes in lockstep leave a loop together, so the holder must let go inside it. To keep a compiler
 * from moving that part out, both ways reach one exit, whose condition it cannot foresee. */
static Value try_lock(Lowering *lowering, const Locked *locked) {
    CodeBuilder *code = &lowering->code;
    const Memory *memory = lowering->memory;
    const Pointer lock = locked->lock;
    const Value vacant = code_uint(code, LOCK_VACANT);
    const Value held = code_uint(code, LOCK_HELD);
    const Value found = atomic_compare_exchange(code, lock, vacant, held);
    code_if(code, code_binary(code, OP_EQUAL, found, vacant));
    code_effect(code, OP_DEVICE_FENCE, 0);
    run_locked(lowering, locked);
    code_effect(code, OP_DEVICE_FENCE, 0);
    const Value released = atomic_node(code, OP_ATOMIC_EXCHANGE, lock, vacant);
    /* 0 if it was this invocation's turn, and else 1. Also 0 in the lanes that fill up llvmpipe's
     * last subgroup, which run loops too, and whose atomics all give 0. */
    const Value waited =
        code_end_if_with(code, code_with(code, OP_SHIFT_RIGHT, released, 1), found);
    const Value tries = code_with(code, OP_ADD, code_load(code, memory->lock_waits, 0), 1);
    const Value waits = code_binary(code, OP_MULTIPLY, tries, waited);
    code_store(code, memory->lock_waits, 0, waits);
    const Value is_done = code_with(code, OP_EQUAL, waits, 0);
    const Value may_wait = code_with(code, OP_LESS, waits, most_waits(lowering) * locked->tries);
    code_break(code, code_binary(code, OP_OR, is_done, code_unary(code, OP_NOT, may_wait)));
    return waits;
}

Value lock_around(Lowering *lowering, Access access, Pointer pointer, Value data,
                  PointerAccess *run) {
    CodeBuilder *code = &lowering->code;
    Memory *memory = lowering->memory;
    if (!memory->lock_waits) {
        memory->lock_waits = code_variable(code, TYPE_UINT, 0);
    }
    const Locked locked = {
        lock_for(lowering, access, pointer), access, pointer, data, run, tries_at_once(lowering),
        code_variable(code, TYPE_PAIR, 0)};
    code_loop(code, locked.tries > 1 ? 1 : LOOP_CONTENDED);
    Value waits = 0;
    for (uint32_t count = 0; count < locked.tries; count++) {
        waits = try_lock(lowering, &locked);
    }
    pause_after(lowering, locked.lock, waits);
    code_end_loop(code);

    code_if(code, code_with(code, OP_NOT_EQUAL, code_load(code, memory->lock_waits, 0), 0));
    run_locked(lowering, &locked);
    code_end_if(code);
    return code_load(code, locked.old, 0);
}

/* From a guest's offset, slot or address to a pointer that is in range. */
#include "lower/memory.h"
#include "lower/pair.h"

/* One instruction, while the buffers that it may reach are tried in turn. Each has an `if` of its
 * own, after the last one's end, so the nesting does not grow with their number. */
typedef struct Dispatch {
    Lowering *lowering;
    Access access;
    PointerAccess *run;
    Value data;
    Value result; /* so far */
} Dispatch;

/* That makes code for each access and buffer. Past this many pairs, selectors take over. */
enum { MOST_TRIES = 256 };
enum { GROUP_SLOTS = 4, GROUPS = REFRACT_MAX_STORAGE_BUFFERS / GROUP_SLOTS };

/* The addresses of four slots, as claim_address takes them; none if no slot has one. */
typedef struct RangeGroup {
    Value lows, highs, sizes;
} RangeGroup;

typedef struct Selection {
    uint32_t selectors[MAX_COMPONENTS]; /* globals, by their words less 1 */
    RangeGroup groups[GROUPS];
} Selection;

static void declare_view(Lowering *lowering, uint32_t slot, Type type) {
    Memory *memory = lowering->memory;
    const Declaration *storage = memory->storage[slot];
    const bool is_coherent = memory->communicates && storage->flags & REFRACT_DECLARED_WRITE;
    const Global view = {.space = SPACE_STORAGE,
                         .type = type,
                         .flags = is_coherent ? GLOBAL_COHERENT : 0,
                         .slot = slot,
                         .declaration = storage};
    memory->views[slot][type] = code_declare(&lowering->code, view);
}

static uint32_t storage_words(Lowering *lowering, uint32_t slot) {
    if (!lowering->memory->views[slot][TYPE_UINT]) {
        declare_view(lowering, slot, TYPE_UINT);
    }
    return lowering->memory->views[slot][TYPE_UINT];
}

static uint32_t shared_words(Lowering *lowering) {
    Memory *memory = lowering->memory;

    if (!memory->shared) {
        const Global words = {
            .space = SPACE_SHARED, .type = TYPE_UINT, .length = (memory->shared_bytes + 3) / 4};
        memory->shared = code_declare(&lowering->code, words);
    }
    return memory->shared;
}

Value access_is_allowed(Lowering *lowering, Access access) {
    return access_is_atomic(access)
               ? code_unary(&lowering->code, OP_NOT, lowering_is_helper(lowering))
               : lowering_may_write(lowering);
}

Pointer pointer_after(CodeBuilder *code, Pointer pointer, uint32_t words) {
    if (words) {
        pointer.index = code_with(code, OP_ADD, pointer.index, words);
    }
    return pointer;
}

Pointer pointer_view(Lowering *lowering, Pointer pointer, Type type) {
    Memory *memory = lowering->memory;
    const Global global = *code_global(&lowering->code, pointer.global);
    if (scalar_of(global.type) == type) {
        return pointer;
    }
    if (global.space != SPACE_STORAGE) {
        return (Pointer){0};
    }
    if (!memory->views[global.slot][type]) {
        const bool is_planned = type == TYPE_INT64;
        if (!is_planned && !memory->spare_blocks) {
            return (Pointer){0};
        }
        memory->spare_blocks -= !is_planned;
        declare_view(lowering, global.slot, type);
    }
    pointer.global = memory->views[global.slot][type];
    if (type == TYPE_INT64 || type == TYPE_UINT64) {
        pointer.index = code_with(&lowering->code, OP_SHIFT_RIGHT, pointer.offset, 3);
    }
    return pointer;
}

static Pointer pointer_at(CodeBuilder *code, Access access, uint32_t global, Value offset) {
    Value index = code_with(code, OP_SHIFT_RIGHT, offset, 2);
    if (access.bytes > 4) {
        index = code_with(code, OP_AND, index, ~(access_words(access) - 1));
    }
    return (Pointer){global, index, offset};
}

static void try_pointer(Dispatch *dispatch, Value condition, Pointer pointer) {
    CodeBuilder *code = &dispatch->lowering->code;
    code_if(code, condition);
    const Value result =
        dispatch->run(dispatch->lowering, dispatch->access, pointer, dispatch->data);
    dispatch->result = code_end_if_with(code, result, dispatch->result);
}

static Value bound_words(Lowering *lowering, uint32_t slot) {
    const Node length = {
        .operation = OP_LENGTH, .type = TYPE_INT, .immediate = storage_words(lowering, slot)};
    return code_cast(&lowering->code, TYPE_UINT, code_add(&lowering->code, length));
}

/* The read keeps the block active, and no driver binds the 4 GiB that would reach it. */
static Value measured_words(Lowering *lowering, uint32_t slot) {
    CodeBuilder *code = &lowering->code;
    const Value words = bound_words(lowering, slot);
    if (!lowering_works_around(lowering, WORKAROUND_UNREAD_LENGTH)) {
        return words;
    }
    code_if(code, code_with(code, OP_EQUAL, words, UINT32_MAX / 4));
    const Value first = code_load(code, storage_words(lowering, slot), code_uint(code, 0));
    return code_end_if_with(code, first, words);
}

Value storage_length(Lowering *lowering, Value slot) {
    CodeBuilder *code = &lowering->code;
    Value words = code_uint(code, 0);
    for (uint32_t number = 0; number < REFRACT_MAX_STORAGE_BUFFERS; number++) {
        const Value is_chosen = code_with(code, OP_EQUAL, slot, number);
        if (lowering->memory->storage[number] && !code_equals(code, is_chosen, false)) {
            words = code_select(code, is_chosen, measured_words(lowering, number), words);
        }
    }
    return code_with(code, OP_SHIFT_LEFT, words, 2);
}

static void try_storage(Dispatch *dispatch, uint32_t slot, Value chosen, Value offset) {
    Lowering *lowering = dispatch->lowering;
    CodeBuilder *code = &lowering->code;
    const Access access = dispatch->access;
    if (access_writes(access)) {
        if (!(lowering->memory->storage[slot]->flags & REFRACT_DECLARED_WRITE)) {
            return;
        }
        chosen = code_binary(code, OP_AND, chosen, access_is_allowed(lowering, access));
    }
    const Pointer pointer = pointer_at(code, access, storage_words(lowering, slot), offset);
    const Value last = pointer_after(code, pointer, access_words(access) - 1).index;
    const Value is_bound = code_binary(code, OP_LESS, last, bound_words(lowering, slot));
    try_pointer(dispatch, code_binary(code, OP_AND, chosen, is_bound), pointer);
}

/* A 64-bit atomic needs its buffer's own view or lock. */
static bool takes_selector(const Dispatch *dispatch) {
    return dispatch->lowering->memory->selection &&
           !(access_is_atomic(dispatch->access) && dispatch->access.bytes == 8);
}

/* `flags` are those that a buffer's declaration must have for `slot` to name it. */
static void try_selector(Dispatch *dispatch, uint32_t flags, Value slot, Value offset) {
    Lowering *lowering = dispatch->lowering;
    CodeBuilder *code = &lowering->code;
    const Access access = dispatch->access;
    for (uint32_t number = 0; number < REFRACT_MAX_STORAGE_BUFFERS; number++) {
        const Declaration *storage = lowering->memory->storage[number];
        if (storage && (storage->flags & flags) == flags) {
            code_global(code, storage_words(lowering, number))->flags |= GLOBAL_SELECTABLE;
        }
    }
    uint32_t *selector = &lowering->memory->selection->selectors[access_words(access) - 1];
    if (!*selector) {
        *selector = code_declare(code, (Global){.space = SPACE_SELECTOR,
                                                .type = vector_of(TYPE_UINT, access_words(access)),
                                                .slot = REFRACT_NONE});
    }
    Pointer pointer = pointer_at(code, access, *selector, offset);
    pointer.index = CODE_JOIN(code, slot, pointer.index);
    try_pointer(dispatch,
                access_writes(access) ? access_is_allowed(lowering, access) : code_bool(code, true),
                pointer);
}

static void dispatch_slot(Dispatch *dispatch) {
    Lowering *lowering = dispatch->lowering;
    CodeBuilder *code = &lowering->code;
    const Value number = lowering_operand(lowering, 0);
    const Value offset = lowering_operand(lowering, 1);
    uint64_t constant = 0;
    const bool is_constant = code_is_constant(code, number, &constant);
    if (!is_constant && takes_selector(dispatch)) {
        try_selector(dispatch, 0, number, offset);
        return;
    }
    for (uint32_t slot = 0; slot < REFRACT_MAX_STORAGE_BUFFERS; slot++) {
        if (lowering->memory->storage[slot] && (!is_constant || slot == constant)) {
            try_storage(dispatch, slot, code_with(code, OP_EQUAL, number, slot), offset);
        }
    }
}

/* The guest's addresses that a storage buffer stands for. */
typedef struct AddressRange {
    Value start; /* a pair: the address of the binding's first byte */
    Value bytes;
} AddressRange;

static AddressRange range_of(Lowering *lowering, const Declaration *storage) {
    CodeBuilder *code = &lowering->code;
    const uint32_t cbuf = storage->address_cbuf;
    const uint32_t lead_mask = storage->address_alignment ? storage->address_alignment - 1 : 0;
    const Value low = cbuf_word(lowering, cbuf, storage->address_offset);
    const Value high = cbuf_word(lowering, cbuf, storage->address_offset + 4);
    const Value start = CODE_JOIN(code, code_with(code, OP_AND, low, ~lead_mask), high);
    if (storage->flags & REFRACT_DECLARED_UNSIZED) {
        const Value words = bound_words(lowering, storage->slot);
        return (AddressRange){start, code_with(code, OP_SHIFT_LEFT, words, 2)};
    }
    const Value size = cbuf_word(lowering, cbuf, storage->address_offset + 8);
    const Value lead = code_with(code, OP_AND, low, lead_mask);
    /* The sum must not wrap, and no buffer is so long that the cut matters. */
    const Value cut_size = code_with(code, OP_MINIMUM, size, ~lead_mask);
    return (AddressRange){start, code_binary(code, OP_ADD, cut_size, lead)};
}

static bool has_address(const Declaration *storage) {
    return storage && storage->flags & REFRACT_DECLARED_ADDRESS;
}

static RangeGroup group_of(Lowering *lowering, const Declaration *const *storage) {
    CodeBuilder *code = &lowering->code;
    const AddressRange empty = {code_pair(code, 0), code_uint(code, 0)};
    Component lows[GROUP_SLOTS];
    Component highs[GROUP_SLOTS];
    Component sizes[GROUP_SLOTS];
    bool has_any = false;
    for (uint32_t at = 0; at < GROUP_SLOTS; at++) {
        const AddressRange range =
            has_address(storage[at]) ? range_of(lowering, storage[at]) : empty;
        has_any |= has_address(storage[at]);
        lows[at] = (Component){range.start, 0};
        highs[at] = (Component){range.start, 1};
        sizes[at] = (Component){range.bytes, 0};
    }
    if (!has_any) {
        return (RangeGroup){0};
    }
    RangeGroup group = {.lows = code_gather(code, lows, GROUP_SLOTS)};
    group.highs = code_gather(code, highs, GROUP_SLOTS);
    group.sizes = code_gather(code, sizes, GROUP_SLOTS);
    return group;
}

void pointers_begin(Lowering *lowering) {
    const Body *body = lowering->body;
    Memory *memory = lowering->memory;
    uint32_t buffers = 0;
    for (uint32_t slot = 0; slot < REFRACT_MAX_STORAGE_BUFFERS; slot++) {
        buffers += memory->storage[slot] != NULL;
    }
    uint32_t tries = 0;
    for (uint32_t index = 0; buffers > 1 && index < body->instruction_count; index++) {
        const Instruction *instruction = &body->instructions[index];
        const Region region = access_of(instruction->opcode).region;
        const bool may_vary =
            region == REGION_GLOBAL ||
            (region == REGION_STORAGE && operand_names_value(body_operands(body, instruction)));
        tries += may_vary ? buffers : 0;
    }
    if (tries > MOST_TRIES) {
        memory->selection = JOB_ARRAY(lowering->code.job, Selection, 1);
        for (size_t group = 0; group < GROUPS; group++) {
            memory->selection->groups[group] =
                group_of(lowering, &memory->storage[group * GROUP_SLOTS]);
        }
    }
}

static void select_address(Dispatch *dispatch) {
    Lowering *lowering = dispatch->lowering;
    CodeBuilder *code = &lowering->code;
    const Value address = lowering_operand(lowering, 0);
    const Value access = CODE_JOIN(code, address, code_uint(code, dispatch->access.bytes - 1U));
    Value found = code_constant(code, TYPE_PAIR, REFRACT_NONE);
    for (uint32_t index = GROUPS; index-- > 0;) {
        const RangeGroup *group = &lowering->memory->selection->groups[index];
        if (group->sizes) {
            const Value arguments[] = {
                found,       access,       code_uint(code, index * GROUP_SLOTS),
                group->lows, group->highs, group->sizes};
            found = code_call(code, ROUTINE_CLAIM_ADDRESS, arguments, COUNT_OF(arguments));
        }
    }
    const Value slot = code_component(code, found, 0);
    try_selector(dispatch, REFRACT_DECLARED_ADDRESS, slot, code_component(code, found, 1));
}

static void dispatch_address(Dispatch *dispatch) {
    Lowering *lowering = dispatch->lowering;
    CodeBuilder *code = &lowering->code;
    const Value address = lowering_operand(lowering, 0);
    Value unclaimed = code_bool(code, true);
    for (uint32_t slot = 0; slot < REFRACT_MAX_STORAGE_BUFFERS; slot++) {
        const Declaration *storage = lowering->memory->storage[slot];
        if (!has_address(storage)) {
            continue;
        }
        const AddressRange range = range_of(lowering, storage);
        const Value distance = pair_subtract(code, address, range.start);
        const Value offset = code_component(code, distance, 0);
        const Value is_near = code_with(code, OP_EQUAL, code_component(code, distance, 1), 0);
        const Value last = code_with(code, OP_OR, offset, dispatch->access.bytes - 1U);
        const Value fits =
            code_binary(code, OP_AND, is_near, code_binary(code, OP_LESS, last, range.bytes));
        try_storage(dispatch, slot, code_binary(code, OP_AND, unclaimed, fits), offset);
        const Value claims =
            code_binary(code, OP_AND, is_near, code_binary(code, OP_LESS, offset, range.bytes));
        unclaimed = code_binary(code, OP_AND, unclaimed, code_unary(code, OP_NOT, claims));
    }
}

static void dispatch_shared(Dispatch *dispatch) {
    Lowering *lowering = dispatch->lowering;
    CodeBuilder *code = &lowering->code;
    const Access access = dispatch->access;
    const uint32_t end = lowering->memory->shared_bytes & ~(access.bytes - 1U);
    const Value offset = lowering_operand(lowering, 0);
    uint64_t constant = 0;
    /* A constant index past an array's end does not compile, even where it is never reached. */
    if ((code_is_constant(code, offset, &constant) ? constant : 0) >= end) {
        return;
    }
    const uint32_t words = shared_words(lowering);
    if (lowering_is_loose(lowering)) {
        const Value inside = code_with(code, OP_MINIMUM, offset, end - access.bytes);
        const Pointer pointer = pointer_at(code, access, words, inside);
        dispatch->result = dispatch->run(lowering, access, pointer, dispatch->data);
    } else {
        order_shared_access(lowering, access, offset);
        const Pointer pointer = pointer_at(code, access, words, offset);
        try_pointer(dispatch, code_with(code, OP_LESS, offset, end), pointer);
    }
}

Value pointer_access(Lowering *lowering, Access access, PointerAccess *run) {
    Dispatch dispatch = {.lowering = lowering, .access = access, .run = run};
    if (access_writes(access)) {
        dispatch.data = lowering_operand(lowering, lowering->instruction->operand_count - 1);
    }
    if (access.action != ACTION_WRITE) {
        dispatch.result =
            code_constant(&lowering->code, vector_of(TYPE_UINT, access_words(access)), 0);
    }
    switch (access.region) {
    case REGION_GLOBAL:
        (takes_selector(&dispatch) ? select_address : dispatch_address)(&dispatch);
        break;
    case REGION_STORAGE: dispatch_slot(&dispatch); break;
    default: dispatch_shared(&dispatch);
    }
    return dispatch.result;
}

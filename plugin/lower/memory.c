/* What a module's memory needs as a whole, and its loads and writes. */
#include "lower/memory.h"

/* The 64-bit atomics of a module. */
typedef struct WideUse {
    uint32_t actions; /* on storage, a bit for each */
    bool in_shared;
} WideUse;

static bool is_wide_storage_atomic(Access access) {
    return access_is_atomic(access) && access.bytes == 8 && access.region != REGION_SHARED;
}

static uint64_t image_slots(const Body *body, const Operand *operand) {
    const Declaration *image = body_declaration(body, REFRACT_DECLARE_IMAGE, operand_slot(operand));
    if (!image) {
        return 0;
    }
    return operand->kind == REFRACT_OPERAND_ELEMENT
               ? UINT64_MAX >> (64 - declaration_slots(image)) << image->slot
               : UINT64_C(1) << operand_slot(operand);
}

static WideUse scan_atomics(const Body *body, Memory *memory) {
    WideUse wide = {0};
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        const Instruction *instruction = &body->instructions[index];
        const Access access = access_of(instruction->opcode);
        if (!access_is_atomic(access) || !(instruction->facts & INSTRUCTION_REACHABLE)) {
            continue;
        }
        memory->communicates = true;
        if (access.region == REGION_IMAGE) {
            memory->atomic_images |= image_slots(body, body_operands(body, instruction));
        } else if (is_wide_storage_atomic(access)) {
            wide.actions |= 1U << access.action;
        } else {
            wide.in_shared |= access.bytes == 8;
        }
    }
    return wide;
}

static bool uses_wide_result(const Body *body) {
    for (uint32_t index = 0; index < body->operand_count; index++) {
        const Operand *operand = &body->operands[index];
        if (operand_names_value(operand) &&
            is_wide_storage_atomic(access_of(body->instructions[operand_index(operand)].opcode))) {
            return true;
        }
    }
    return false;
}

/* Word by word, memory ends right only if the words' updates commute; and old values may tear. */
static bool can_split(const Body *body, uint32_t actions) {
    const bool commute = actions == 1U << ACTION_ADD || actions == 1U << ACTION_AND ||
                         actions == 1U << ACTION_OR || actions == 1U << ACTION_XOR;
    return commute && !uses_wide_result(body);
}

static void plan_storage_blocks(Lowering *lowering, WideUse wide) {
    Memory *memory = lowering->memory;
    const uint32_t limit = lowering->profile->limits[LIMIT_STORAGE_BLOCKS];
    uint32_t taken = cbufs_storage_blocks(lowering) + (wide.in_shared && !memory->shared_lock);
    /* The warps' exchanges take less than half, so no less shared memory can spill. */
    taken += memory->shared_bytes > lowering->profile->limits[LIMIT_SHARED_BYTES] / 2;
    uint32_t writable = 0;
    for (uint32_t slot = 0; slot < REFRACT_MAX_STORAGE_BUFFERS; slot++) {
        const Declaration *storage = memory->storage[slot];
        taken += storage != NULL;
        writable += storage && storage->flags & REFRACT_DECLARED_WRITE;
    }
    const bool has_views = !lowering_works_around(lowering, WORKAROUND_SPIRV_VIEWS);
    if (!wide.actions) {
        /* They need no block. */
    } else if (has_views && lowering_has(lowering, NV_shader_atomic_int64) &&
               !lowering_works_around(lowering, WORKAROUND_SPIRV_ATOMIC_INT64) &&
               lowering_has(lowering, ARB_gpu_shader_int64) && taken + writable <= limit) {
        memory->wide_atomics = WIDE_NATIVE;
        taken += writable;
    } else if (can_split(lowering->body, wide.actions)) {
        memory->wide_atomics = WIDE_SPLIT;
    } else {
        memory->wide_atomics = WIDE_LOCKED;
        taken++;
    }
    memory->spare_blocks = has_views && taken < limit ? limit - taken : 0;
}

void memory_begin(Lowering *lowering) {
    const Body *body = lowering->body;
    const bool *uses = lowering->uses;
    Memory *memory = lowering->memory = JOB_ARRAY(lowering->code.job, Memory, 1);
    for (uint32_t index = 0; index < body->declaration_count; index++) {
        const Declaration *declaration = &body->declarations[index];
        switch (declaration->kind) {
        case REFRACT_DECLARE_STORAGE: memory->storage[declaration->slot] = declaration; break;
        case REFRACT_DECLARE_SHARED: memory->shared_bytes = declaration->bytes; break;
        case REFRACT_DECLARE_LOCAL: memory->local_words = declaration->bytes / 4; break;
        default: break;
        }
    }
    memory->communicates = uses[REFRACT_OP_Barrier] || uses[REFRACT_OP_DeviceMemoryBarrier] ||
                           uses[REFRACT_OP_WorkgroupMemoryBarrier] ||
                           uses[REFRACT_OP_BeginInterlock];
    const WideUse wide = scan_atomics(body, memory);
    if (wide.in_shared) {
        shared_lock_begin(lowering);
    }
    plan_storage_blocks(lowering, wide);
    pointers_begin(lowering);
    local_begin(lowering);
}

/* Where a narrow access starts in its word. */
static Value first_bit(CodeBuilder *code, Access access, Pointer pointer) {
    return code_with(code, OP_SHIFT_LEFT,
                     code_with(code, OP_AND, pointer.offset, 4U - access.bytes), 3);
}

static Value load_narrow(Lowering *lowering, Access access, Pointer pointer, Value data) {
    (void)data;
    CodeBuilder *code = &lowering->code;
    const Value first = code_cast(code, TYPE_INT, first_bit(code, access, pointer));
    const Value word = code_cast(code, access.action == ACTION_LOAD_SIGNED ? TYPE_INT : TYPE_UINT,
                                 code_load(code, pointer.global, pointer.index));
    return code_cast(code, TYPE_UINT, code_field(code, word, first, 8U * access.bytes));
}

static bool takes_all_words(const CodeBuilder *code, Pointer pointer) {
    return code_global(code, pointer.global)->space == SPACE_SELECTOR;
}

static Value load_words(Lowering *lowering, Access access, Pointer pointer, Value data) {
    (void)data;
    CodeBuilder *code = &lowering->code;
    if (takes_all_words(code, pointer)) {
        return code_load(code, pointer.global, pointer.index);
    }
    Value words[MAX_COMPONENTS] = {0};
    for (uint32_t word = 0; word < access_words(access); word++) {
        words[word] = code_load(code, pointer.global, pointer_after(code, pointer, word).index);
    }
    return code_join(code, words, access_words(access));
}

/* Atomics keep the word's other bytes whole, whoever is writing those. */
static Value write_narrow(Lowering *lowering, Access access, Pointer pointer, Value data) {
    CodeBuilder *code = &lowering->code;
    const Value first = first_bit(code, access, pointer);
    const Value ones = code_uint(code, (1U << 8 * access.bytes) - 1);
    const Value mask = code_binary(code, OP_SHIFT_LEFT, ones, first);
    const Value bits =
        code_binary(code, OP_SHIFT_LEFT, code_binary(code, OP_AND, data, ones), first);
    atomic_node(code, OP_ATOMIC_AND, pointer, code_unary(code, OP_NOT, mask));
    atomic_node(code, OP_ATOMIC_OR, pointer, bits);
    return 0;
}

static Value write_words(Lowering *lowering, Access access, Pointer pointer, Value data) {
    CodeBuilder *code = &lowering->code;
    if (takes_all_words(code, pointer)) {
        code_store(code, pointer.global, pointer.index, data);
        return 0;
    }
    for (uint32_t word = 0; word < access_words(access); word++) {
        const Value index = pointer_after(code, pointer, word).index;
        code_store(code, pointer.global, index, code_component(code, data, word));
    }
    return 0;
}

Value lower_memory(Lowering *lowering) {
    if (lowering->instruction->opcode == REFRACT_OP_StorageLength) {
        return storage_length(lowering, lowering_operand(lowering, 0));
    }
    const Access access = access_of(lowering->instruction->opcode);
    if (access.region == REGION_LOCAL) {
        return lower_local(lowering, access);
    }
    if (access.bytes < 4) {
        return pointer_access(lowering, access, access_writes(access) ? write_narrow : load_narrow);
    }
    return pointer_access(lowering, access, access_writes(access) ? write_words : load_words);
}

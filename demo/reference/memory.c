/* Constant buffers, and global, storage, shared and local memory. */
#include "reference/access.h"
#include "reference/machine.h"

typedef struct Place {
    Bytes bytes;  /* none when it is out of range */
    bool is_open; /* a driver may reach another place */
} Place;

static Bytes aligned_part(Bytes whole, uint64_t offset, uint32_t bytes) {
    return bytes_part(whole, offset - offset % bytes, bytes);
}

static Place cbuf_place(const Machine *machine, uint64_t slot, uint64_t offset, uint32_t bytes) {
    offset -= offset % (bytes < 4 ? bytes : 4);
    if (slot >= REFRACT_MAX_CBUFS || offset + bytes > machine->program->cbufs[slot].bytes) {
        return (Place){0};
    }
    const Bytes bound = machine->bindings->cbufs[slot];
    return (Place){bytes_part(bound, offset, bytes), bound.count && offset + bytes > bound.count};
}

static Bytes storage_at(Turn turn, uint64_t slot) {
    if (slot >= REFRACT_MAX_STORAGE_BUFFERS) {
        return (Bytes){0};
    }
    const refract_instruction *instruction = &turn.step->instruction;
    const refract_declaration *declaration = &turn.machine->program->storage[slot];
    const bool writes = instruction->type == REFRACT_TYPE_VOID ||
                        signature_of(instruction->opcode)->family == FAMILY_ATOMIC;
    const bool allowed = !writes || (declaration->flags & REFRACT_DECLARED_WRITE);
    return declaration->kind && allowed ? turn.machine->bindings->storage[slot] : (Bytes){0};
}

static ScalarValue cbuf_number(const Machine *machine, uint32_t slot, uint32_t offset,
                               uint32_t bytes) {
    const Place place = cbuf_place(machine, slot, offset, bytes);
    return open_if(place.is_open, bytes_read(place.bytes), 8 * bytes);
}

static Place global_place(Turn turn, uint32_t bytes) {
    const Machine *machine = turn.machine;
    const ScalarValue address = pack_pair(turn_operand(turn, 0), 32);
    bool is_open = address.open;
    for (uint32_t slot = 0; slot < REFRACT_MAX_STORAGE_BUFFERS; slot++) {
        const refract_declaration *storage = &machine->program->storage[slot];
        if (!(storage->flags & REFRACT_DECLARED_ADDRESS)) {
            continue;
        }
        const uint32_t cbuf = storage->address_cbuf;
        const ScalarValue start = cbuf_number(machine, cbuf, storage->address_offset, 8);
        const uint64_t lead =
            storage->address_alignment ? start.bits % storage->address_alignment : 0;
        uint64_t extent = machine->bindings->storage[slot].count;
        is_open |= start.open != 0;
        if (!(storage->flags & REFRACT_DECLARED_UNSIZED)) {
            const ScalarValue size = cbuf_number(machine, cbuf, storage->address_offset + 8, 4);
            extent = lead + size.bits;
            is_open |= size.open != 0;
        }
        const uint64_t offset = address.bits - (start.bits - lead);
        if (offset < extent) {
            Bytes range = storage_at(turn, slot);
            range.count = extent < range.count ? extent : range.count;
            return (Place){aligned_part(range, offset, bytes), is_open};
        }
    }
    return (Place){.is_open = is_open};
}

static Place locate_strictly(Turn turn, MemoryAccess access) {
    const ScalarValue first = turn_scalar(turn, 0);
    switch (access.space) {
    case SPACE_GLOBAL: return global_place(turn, access.bytes);
    case SPACE_SHARED:
        return (Place){aligned_part(turn.machine->shared, first.bits, access.bytes), first.open};
    case SPACE_LOCAL:
        return (Place){bytes_part(turn.warp[turn.lane].local, 4 * first.bits, 4), first.open};
    default: break;
    }
    const ScalarValue offset = turn_scalar(turn, 1);
    Place place = {0};
    if (access.space == SPACE_CBUF) {
        place = cbuf_place(turn.machine, first.bits, offset.bits, access.bytes);
    } else {
        place.bytes = aligned_part(storage_at(turn, first.bits), offset.bits, access.bytes);
    }
    place.is_open |= first.open || offset.open;
    return place;
}

static Place locate(Turn turn, MemoryAccess access) {
    Place place = locate_strictly(turn, access);
    const bool is_buffer = access.space == SPACE_GLOBAL || access.space == SPACE_STORAGE;
    place.is_open |= turn_is_loose(turn) && !is_buffer && !place.bytes.count;
    return place;
}

static Bytes word_of(Bytes bytes, uint32_t index) {
    return bytes_part(bytes, 4 * (uint64_t)index, bytes.count < 4 ? bytes.count : 4);
}

static VectorValue load(Place place, MemoryAccess access, uint32_t type) {
    VectorValue value = {0};
    for (uint32_t i = 0; i < MAX_COMPONENTS; i++) {
        value.at[i] = bytes_read(word_of(place.bytes, i));
    }
    if (access.is_signed) {
        value.at[0] = (ScalarValue){(uint32_t)sign_extend(value.at[0].bits, 8 * access.bytes),
                                    (uint32_t)sign_extend(value.at[0].open, 8 * access.bytes)};
    }
    if (type == REFRACT_TYPE_U64) {
        value = (VectorValue){{pack_pair(value, 32)}};
    }
    return value_open_if(place.is_open, value, type);
}

VectorValue run_cbuf(Turn turn) {
    const MemoryAccess access = access_of(turn.step->instruction.opcode);
    return load(locate(turn, access), access, turn.step->instruction.type);
}

VectorValue run_memory(Turn turn) {
    const refract_instruction *instruction = &turn.step->instruction;
    if (instruction->opcode == REFRACT_OP_StorageLength) {
        const ScalarValue slot = turn_scalar(turn, 0);
        const uint64_t words = storage_at(turn, slot.bits).count / 4;
        return (VectorValue){{open_if(slot.open, certain(4 * words), 32)}};
    }
    const MemoryAccess access = access_of(instruction->opcode);
    const Place place = locate(turn, access);
    const VectorValue old = load(place, access, instruction->type);
    const VectorValue data = turn_operand(turn, instruction->operand_count - 1);
    if (signature_of(instruction->opcode)->family == FAMILY_ATOMIC) {
        turn_decide(turn, place.is_open);
        bytes_write(place.bytes, atomic_result(turn, bytes_read(place.bytes)));
    } else if (instruction->type == REFRACT_TYPE_VOID) {
        turn_decide(turn, place.is_open);
        for (uint32_t i = 0; i < MAX_COMPONENTS; i++) {
            bytes_write(word_of(place.bytes, i), data.at[i]);
        }
    }
    return old;
}

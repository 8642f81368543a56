/* Constant buffers: arrays of four-word vectors, of the type that most of their reads want. */
#include "core/analysis.h"
#include "lower/lowering.h"

enum { WORD_BYTES = 4, VECTOR_BYTES = 16 };

typedef struct Cbufs {
    uint32_t globals[REFRACT_MAX_CBUFS];
    uint32_t count; /* of those that an instruction may read */
} Cbufs;

/* Gives a bit for each slot that may be read. A vote is for floats if it is positive. */
static uint32_t scan_reads(const Body *body, int32_t *float_votes) {
    uint32_t slots = 0;
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        const Instruction *instruction = &body->instructions[index];
        const Operand *slot = body_operands(body, instruction);
        if (opcodes[instruction->opcode].family != FAMILY_CBUF) {
            continue;
        }
        if (slot->kind != REFRACT_OPERAND_IMMEDIATE) {
            slots = UINT32_MAX;
        } else if (slot->value < REFRACT_MAX_CBUFS) {
            slots |= 1U << slot->value;
            float_votes[slot->value] += instruction->opcode == REFRACT_OP_GetCbufF32 ? 1 : -1;
        }
    }
    for (uint32_t index = 0; index < body->declaration_count; index++) {
        const Declaration *storage = &body->declarations[index];
        if (storage->kind == REFRACT_DECLARE_STORAGE && storage->flags & REFRACT_DECLARED_ADDRESS) {
            slots |= 1U << storage->address_cbuf;
        }
    }
    return slots;
}

static bool has_hosts_binding(const Lowering *lowering, uint32_t slot) {
    const refract_override *override = request_override(
        lowering->context->request, lowering->body->stage, REFRACT_RESOURCE_CBUF, slot);
    return override && override->flags & REFRACT_OVERRIDE_BINDING;
}

void cbufs_begin(Lowering *lowering) {
    Cbufs *cbufs = lowering->cbufs = JOB_ARRAY(lowering->code.job, Cbufs, 1);
    int32_t float_votes[REFRACT_MAX_CBUFS] = {0};
    const uint32_t read_slots = scan_reads(lowering->body, float_votes);
    /* Those that the host has given a uniform binding have the first claim to the blocks. */
    for (uint32_t turn = 0; turn < 2 * REFRACT_MAX_CBUFS; turn++) {
        const uint32_t slot = turn % REFRACT_MAX_CBUFS;
        const Declaration *declaration =
            body_declaration(lowering->body, REFRACT_DECLARE_CBUF, slot);
        if (!declaration || has_hosts_binding(lowering, slot) != (turn == slot)) {
            continue;
        }
        const bool is_read = read_slots >> slot & 1;
        const bool fits = !is_read || !cbufs_fill_blocks(lowering);
        cbufs->count += is_read;
        cbufs->globals[slot] =
            code_declare(&lowering->code,
                         (Global){.space = fits ? SPACE_UNIFORM : SPACE_STORAGE,
                                  .type = float_votes[slot] > 0 ? TYPE_FLOAT4 : TYPE_UINT4,
                                  .length = (declaration->bytes + VECTOR_BYTES - 1) / VECTOR_BYTES,
                                  .slot = slot,
                                  .declaration = declaration});
    }
}

bool cbufs_fill_blocks(const Lowering *lowering) {
    return lowering->cbufs->count >= lowering->profile->limits[LIMIT_UNIFORM_BLOCKS];
}

uint32_t cbufs_storage_blocks(const Lowering *lowering) {
    const uint32_t limit = lowering->profile->limits[LIMIT_UNIFORM_BLOCKS];
    return cbufs_fill_blocks(lowering) ? lowering->cbufs->count + 1 - limit : 0;
}

/* Zeros past the end. */
static Value read_vector(Lowering *lowering, uint32_t cbuf, Value index) {
    CodeBuilder *code = &lowering->code;
    const Global global = *code_global(code, cbuf);
    const Value vector =
        code_read(code, cbuf, code_with(code, OP_MINIMUM, index, global.length - 1));
    const Value is_inside = code_with(code, OP_LESS, index, global.length);
    return code_equals(code, is_inside, true) || lowering_is_loose(lowering)
               ? vector
               : code_select(code, is_inside, vector, code_constant(code, global.type, 0));
}

/* An offset is usually a whole number of vectors plus a constant. Then the component is known, and
 * the reads of one vector's words share everything else. */
WordPlace place_of_word(CodeBuilder *code, Value offset) {
    const Node *sum = code_node(code, offset);
    uint64_t added = 0;
    const Value base = sum->operation == OP_ADD && code_is_constant(code, sum->operands[1], &added)
                           ? sum->operands[0]
                           : offset;
    const bool is_aligned = value_trailing_zeros(code, base) >= 4;
    const Value start =
        is_aligned ? code_with(code, OP_ADD, base, added - added % VECTOR_BYTES) : offset;
    const Value vector = code_with(code, OP_SHIFT_RIGHT, start, 4);
    const Value word = is_aligned ? code_uint(code, (uint32_t)added / WORD_BYTES)
                                  : code_with(code, OP_SHIFT_RIGHT, offset, 2);
    return (WordPlace){vector, code_with(code, OP_AND, word, 3)};
}

static Value read_word(Lowering *lowering, uint32_t cbuf, Value offset) {
    const WordPlace place = place_of_word(&lowering->code, offset);
    return code_binary(&lowering->code, OP_INDEX, read_vector(lowering, cbuf, place.vector),
                       place.component);
}

static Value read_constant_word(CodeBuilder *code, uint32_t cbuf, uint32_t offset) {
    const Value vector = code_read(code, cbuf, code_uint(code, offset / VECTOR_BYTES));
    return code_component(code, vector, offset % VECTOR_BYTES / WORD_BYTES);
}

/* The word that holds `bytes` bytes at the offset, or the two words that start there, as `type`. */
static Value read_words(Lowering *lowering, uint32_t cbuf, Value offset, uint32_t bytes,
                        Type type) {
    CodeBuilder *code = &lowering->code;
    const uint32_t size = cbuf ? code_global(code, cbuf)->declaration->bytes : 0;
    if (size < bytes) {
        return code_constant(code, type, 0);
    }
    /* The last offset that rounds down to a read inside the buffer. */
    const uint32_t limit = (size - bytes) | ((bytes < WORD_BYTES ? bytes : WORD_BYTES) - 1);
    uint64_t constant;
    const bool is_constant = code_is_constant(code, offset, &constant);
    if (is_constant && constant > limit) {
        return code_constant(code, type, 0);
    }
    Value words[2];
    for (uint32_t word = 0; word < components_of(type); word++) {
        const uint32_t step = word * WORD_BYTES;
        words[word] = is_constant
                          ? read_constant_word(code, cbuf, (uint32_t)constant + step)
                          : read_word(lowering, cbuf, code_with(code, OP_ADD, offset, step));
    }
    const Value read = code_cast(code, type, code_join(code, words, components_of(type)));
    if (is_constant || lowering_is_loose(lowering) ||
        (size % VECTOR_BYTES == 0 && bytes <= WORD_BYTES)) {
        return read;
    }
    const Value is_inside = code_with(code, OP_LESS_EQUAL, offset, limit);
    return code_select(code, is_inside, read, code_constant(code, type, 0));
}

Value cbuf_word(Lowering *lowering, uint32_t slot, uint32_t offset) {
    return read_words(lowering, lowering->cbufs->globals[slot], code_uint(&lowering->code, offset),
                      WORD_BYTES, TYPE_UINT);
}

static Value read_any_slot(Lowering *lowering, Value offset, uint32_t bytes, Type type) {
    CodeBuilder *code = &lowering->code;
    const uint32_t *globals = lowering->cbufs->globals;
    const Value slot = lowering_operand(lowering, 0);
    uint64_t constant;
    if (code_is_constant(code, slot, &constant)) {
        return read_words(lowering, constant < REFRACT_MAX_CBUFS ? globals[constant] : 0, offset,
                          bytes, type);
    }
    Value read = code_constant(code, type, 0);
    for (uint32_t number = 0; number < REFRACT_MAX_CBUFS; number++) {
        if (globals[number]) {
            code_if(code, code_with(code, OP_EQUAL, slot, number));
            read = code_end_if_with(
                code, read_words(lowering, globals[number], offset, bytes, type), read);
        }
    }
    return read;
}

static Value read_narrow(Lowering *lowering, Value offset, uint32_t bytes, Type type) {
    CodeBuilder *code = &lowering->code;
    const Value word = read_any_slot(lowering, offset, bytes, type);
    const Value byte = code_with(code, OP_AND, offset, WORD_BYTES - bytes);
    const Value field = code_field(code, word, code_with(code, OP_SHIFT_LEFT, byte, 3), 8 * bytes);
    return code_cast(code, TYPE_UINT, field);
}

Value lower_cbuf(Lowering *lowering) {
    const Value offset = lowering_operand(lowering, 1);
    switch (lowering->instruction->opcode) {
    case REFRACT_OP_GetCbufU8: return read_narrow(lowering, offset, 1, TYPE_UINT);
    case REFRACT_OP_GetCbufS8: return read_narrow(lowering, offset, 1, TYPE_INT);
    case REFRACT_OP_GetCbufU16: return read_narrow(lowering, offset, 2, TYPE_UINT);
    case REFRACT_OP_GetCbufS16: return read_narrow(lowering, offset, 2, TYPE_INT);
    case REFRACT_OP_GetCbufU32: return read_any_slot(lowering, offset, WORD_BYTES, TYPE_UINT);
    case REFRACT_OP_GetCbufF32: return read_any_slot(lowering, offset, WORD_BYTES, TYPE_FLOAT);
    default: return read_any_slot(lowering, offset, 2 * WORD_BYTES, TYPE_PAIR);
    }
}

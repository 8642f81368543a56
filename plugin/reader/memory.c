/* Scalars in buffers, and in shared and local memory. */
#include "reader/importer.h"

uint32_t memory_reserve(Importer *in, Home home, const DataType *type) {
    const bool is_shared = home == HOME_SHARED;
    const uint32_t kind = is_shared ? REFRACT_DECLARE_SHARED : REFRACT_DECLARE_LOCAL;
    const uint32_t most = is_shared ? MAX_SHARED_BYTES : MAX_LOCAL_BYTES;
    Declaration *memory = script_declaration(in->script, (Declaration){.kind = kind});
    const uint32_t start = memory->bytes;
    if (type->size[IN_WORDS] > (most - start) / 4) {
        job_fail(in->job, REFRACT_ERROR_LIMIT, "%s variables take at most %u bytes",
                 is_shared ? "shared" : "indexed private", most);
    }
    memory->bytes += 4 * type->size[IN_WORDS];
    return start / 4 * word_stride(home);
}

/* Only buffers hold narrow numbers in their own width. */
static bool is_in_buffer(const Locator *scalar) {
    return scalar->variable->home >= HOME_CBUF;
}

static uint32_t by_width(const Locator *scalar, uint32_t byte, uint32_t half, uint32_t word) {
    switch (scalar->type->width) {
    case 8: return byte;
    case 16: return half;
    default: return word;
    }
}

static Atom load_word(Importer *in, const Locator *word) {
    Script *script = in->script;
    uint32_t opcode;
    switch (word->variable->home) {
    case HOME_LOCAL: return EMIT(script, LoadLocal, pointer_address(in, word));
    case HOME_SHARED: return EMIT(script, LoadSharedU32, pointer_address(in, word));
    case HOME_CBUF:
        opcode = by_width(word, REFRACT_OP_GetCbufU8, REFRACT_OP_GetCbufU16, REFRACT_OP_GetCbufU32);
        break;
    default:
        opcode = by_width(word, REFRACT_OP_LoadStorageU8, REFRACT_OP_LoadStorageU16,
                          REFRACT_OP_LoadStorage32);
    }
    return EMIT_OPCODE(script, opcode, buffer_slot(in, word, false), pointer_address(in, word));
}

/* Only strict accesses are ordered within a warp, as a subgroup's barrier needs. */
static void order_shared(Importer *in, const Locator *scalar) {
    if (in->has_subgroups && scalar->variable->home == HOME_SHARED) {
        in->script->modifiers &= ~(uint32_t)REFRACT_MODIFIER_LOOSE;
    }
}

Atom memory_load(Importer *in, const Locator *scalar) {
    order_shared(in, scalar);
    const DataType *type = scalar->type;
    if (scalar->variable->home == HOME_CBUF && type->atom == REFRACT_TYPE_F32 &&
        type->width == 32) {
        return EMIT(in->script, GetCbufF32, buffer_slot(in, scalar, false),
                    pointer_address(in, scalar));
    }
    Atom words[2];
    Locator word = *scalar;
    for (uint32_t index = 0; index < type->size[IN_WORDS];
         index++, word.offset += word_stride(word.variable->home)) {
        words[index] = load_word(in, &word);
    }
    return is_in_buffer(scalar) ? scalar_from_words(in, type, words)
                                : atom_from_words(in->script, type->atom, words);
}

static void store_word(Importer *in, const Locator *word, Atom bits) {
    Script *script = in->script;
    switch (word->variable->home) {
    case HOME_LOCAL: EMIT(script, WriteLocal, pointer_address(in, word), bits); break;
    case HOME_SHARED: EMIT(script, WriteSharedU32, pointer_address(in, word), bits); break;
    default:
        EMIT_OPCODE(script,
                    by_width(word, REFRACT_OP_WriteStorageU8, REFRACT_OP_WriteStorageU16,
                             REFRACT_OP_WriteStorage32),
                    buffer_slot(in, word, true), pointer_address(in, word), bits);
    }
}

void memory_store(Importer *in, const Locator *scalar, Atom atom) {
    order_shared(in, scalar);
    Atom words[2];
    const uint32_t count = is_in_buffer(scalar) ? scalar_to_words(in, scalar->type, atom, words)
                                                : atom_to_words(in->script, atom, words);
    Locator word = *scalar;
    for (uint32_t index = 0; index < count;
         index++, word.offset += word_stride(word.variable->home)) {
        store_word(in, &word, words[index]);
    }
}

/* Each atomic is ordered only with those on the same place, unless its semantics add a fence. */
#include "reader/importer.h"
#include "reader/integers.h"

typedef struct AtomicOpcodes {
    uint16_t shared, storage, wide, image;
} AtomicOpcodes;

#define OPCODES(name)                                                            \
    (AtomicOpcodes) {                                                            \
        REFRACT_OP_SharedAtomic##name##32, REFRACT_OP_StorageAtomic##name##32,   \
            REFRACT_OP_StorageAtomic##name##64, REFRACT_OP_ImageAtomic##name##32 \
    }

static AtomicOpcodes opcodes_for(SpvOp opcode) {
    switch (opcode) {
    case SpvOpAtomicStore:
    case SpvOpAtomicExchange: return OPCODES(Exchange);
    case SpvOpAtomicCompareExchange: return OPCODES(CompareExchange);
    case SpvOpAtomicIIncrement:
    case SpvOpAtomicIDecrement:
    case SpvOpAtomicIAdd:
    case SpvOpAtomicISub: return OPCODES(IAdd);
    case SpvOpAtomicSMin: return OPCODES(SMin);
    case SpvOpAtomicUMin: return OPCODES(UMin);
    case SpvOpAtomicSMax: return OPCODES(SMax);
    case SpvOpAtomicUMax: return OPCODES(UMax);
    case SpvOpAtomicAnd: return OPCODES(And);
    case SpvOpAtomicLoad:
    case SpvOpAtomicOr: return OPCODES(Or);
    case SpvOpAtomicXor: return OPCODES(Xor);
    case SpvOpAtomicFAddEXT: return (AtomicOpcodes){.storage = REFRACT_OP_StorageAtomicAddF32};
    default: return (AtomicOpcodes){0};
    }
}

static Atom as_integer(Script *script, Atom atom) {
    Atom words[2];
    return atom_from_words(
        script, atom_to_words(script, atom, words) > 1 ? REFRACT_TYPE_U64 : REFRACT_TYPE_U32,
        words);
}

static void find_values(Importer *in, const DataType *type, Atom values[2]) {
    Script *script = in->script;
    const Atom zero =
        atom_constant(script, type->width == 64 ? REFRACT_TYPE_U64 : REFRACT_TYPE_U32, 0);
    switch (in->now.opcode) {
    case SpvOpAtomicLoad: values[0] = zero; break;
    case SpvOpAtomicStore: values[0] = as_integer(script, atom_at(in, 4)); break;
    case SpvOpAtomicIIncrement: values[0] = integer_like(script, zero, 1); break;
    case SpvOpAtomicIDecrement: values[0] = integer_like(script, zero, -1); break;
    case SpvOpAtomicISub: values[0] = INTEGER(script, INeg32, atom_at(in, 6), 0); break;
    case SpvOpAtomicFAddEXT: values[0] = atom_at(in, 6); break;
    case SpvOpAtomicCompareExchange:
        values[0] = atom_at(in, 8);
        values[1] = atom_at(in, 7);
        break;
    default: values[0] = as_integer(script, atom_at(in, 6));
    }
}

static uint32_t available(Importer *in, uint32_t opcode) {
    if (!opcode) {
        const char *name =
            enumerant_name(ENUMERATION_Capability, in->now.opcode == SpvOpAtomicFAddEXT
                                                       ? SpvCapabilityAtomicFloat32AddEXT
                                                       : SpvCapabilityInt64Atomics);
        DECLINE(in, name, "Refract takes %s only in storage buffers", name);
    }
    return opcode;
}

static Atom emit_atomic(Importer *in, uint32_t index, bool is_wide, const Atom values[2]) {
    const AtomicOpcodes choice = opcodes_for(in->now.opcode);
    const Definition *target = definition_of(in, word_at(in, index));
    if (target->meaning == MEANS_TEXEL) {
        return image_atomic(in, target->word, available(in, is_wide ? 0 : choice.image), values);
    }
    const Locator *pointer = pointer_at(in, index);
    const Atom address = pointer_address(in, pointer);
    if (pointer->variable->home == HOME_SHARED) {
        return EMIT_OPCODE(in->script, available(in, is_wide ? 0 : choice.shared), address,
                           values[0], values[1]);
    }
    EXPECT(in, pointer->variable->home == HOME_STORAGE,
           "an atomic needs a storage buffer, shared memory or an image");
    return EMIT_OPCODE(in->script, available(in, is_wide ? choice.wide : choice.storage),
                       buffer_slot(in, pointer, true), address, values[0], values[1]);
}

bool read_atomic(Importer *in) {
    enum {
        BOTH = SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask,
        ACQUIRES = SpvMemorySemanticsAcquireMask | BOTH,
        RELEASES = SpvMemorySemanticsReleaseMask | BOTH,
    };
    Script *script = in->script;
    if (!opcodes_for(in->now.opcode).storage) {
        return false;
    }
    const bool stores = in->now.opcode == SpvOpAtomicStore;
    const uint32_t pointer = stores ? 1 : 3;
    const DataType *type = stores ? value_at(in, 4).type : type_at(in, 1);
    const uint32_t semantics = number_at(in, pointer + 2);
    EXPECT(in, type->width >= 32, "an atomic takes a number of 32 or 64 bits");
    Atom values[2] = {0};
    find_values(in, type, values);
    emit_fences(in, semantics & RELEASES ? semantics : 0);
    const Atom old = emit_atomic(in, pointer, type->width == 64, values);
    emit_fences(in, semantics & ACQUIRES ? semantics : 0);
    if (!stores) {
        Atom words[2] = {0};
        atom_to_words(script, old, words);
        *define_atoms(in, 1) = atom_from_words(script, type->atom, words);
    }
    return true;
}

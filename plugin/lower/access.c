#include "lower/access.h"

#include "ir/opcode.h"

// clang-format off
#define ROW(name, region, action, bytes) \
    [REFRACT_OP_##name] = {REGION_##region, ACTION_##action, bytes},

#define NARROW_LOADS(prefix, region)        \
    ROW(prefix##U8, region, LOAD, 1)        \
    ROW(prefix##S8, region, LOAD_SIGNED, 1) \
    ROW(prefix##U16, region, LOAD, 2)       \
    ROW(prefix##S16, region, LOAD_SIGNED, 2)

#define NARROW_WRITES(prefix, region) \
    ROW(prefix##8, region, WRITE, 1)  \
    ROW(prefix##16, region, WRITE, 2)

#define WORDS(prefix, region, action)  \
    ROW(prefix##32, region, action, 4) \
    ROW(prefix##64, region, action, 8) \
    ROW(prefix##128, region, action, 16)

#define INTEGER_ATOMICS(prefix, suffix, region, bytes)               \
    ROW(prefix##AtomicIAdd##suffix, region, ADD, bytes)              \
    ROW(prefix##AtomicAnd##suffix, region, AND, bytes)               \
    ROW(prefix##AtomicOr##suffix, region, OR, bytes)                 \
    ROW(prefix##AtomicXor##suffix, region, XOR, bytes)               \
    ROW(prefix##AtomicExchange##suffix, region, EXCHANGE, bytes)     \
    ROW(prefix##AtomicSMin##suffix, region, SIGNED_MINIMUM, bytes)   \
    ROW(prefix##AtomicSMax##suffix, region, SIGNED_MAXIMUM, bytes)   \
    ROW(prefix##AtomicUMin##suffix, region, UNSIGNED_MINIMUM, bytes) \
    ROW(prefix##AtomicUMax##suffix, region, UNSIGNED_MAXIMUM, bytes)

#define WORD_ATOMICS(prefix, region)               \
    INTEGER_ATOMICS(prefix, 32, region, 4)         \
    ROW(prefix##AtomicInc32, region, INCREMENT, 4) \
    ROW(prefix##AtomicDec32, region, DECREMENT, 4)

#define HALF_ATOMICS(prefix, suffix, region)                  \
    ROW(prefix##AtomicAdd##suffix, region, ADD_HALVES, 4)     \
    ROW(prefix##AtomicMin##suffix, region, MINIMUM_HALVES, 4) \
    ROW(prefix##AtomicMax##suffix, region, MAXIMUM_HALVES, 4)

#define BUFFER(name, region)                      \
    NARROW_LOADS(Load##name, region)              \
    NARROW_WRITES(Write##name##U, region)         \
    NARROW_WRITES(Write##name##S, region)         \
    WORDS(Load##name, region, LOAD)               \
    WORDS(Write##name, region, WRITE)             \
    WORD_ATOMICS(name, region)                    \
    INTEGER_ATOMICS(name, 64, region, 8)          \
    INTEGER_ATOMICS(name, 32x2, region, 8)        \
    ROW(name##AtomicAddF32, region, ADD_FLOAT, 4) \
    HALF_ATOMICS(name, F16x2, region)             \
    HALF_ATOMICS(name, F32x2, region)

static const Access accesses[OPCODE_END] = {
    BUFFER(Global, GLOBAL)
    BUFFER(Storage, STORAGE)
    ROW(StorageAtomicCompareExchange32, STORAGE, COMPARE_EXCHANGE, 4)
    ROW(StorageAtomicCompareExchange64, STORAGE, COMPARE_EXCHANGE, 8)

    ROW(LoadLocal, LOCAL, LOAD, 4)
    ROW(WriteLocal, LOCAL, WRITE, 4)

    NARROW_LOADS(LoadShared, SHARED)
    NARROW_WRITES(WriteSharedU, SHARED)
    WORDS(LoadSharedU, SHARED, LOAD)
    WORDS(WriteSharedU, SHARED, WRITE)
    WORD_ATOMICS(Shared, SHARED)
    ROW(SharedAtomicCompareExchange32, SHARED, COMPARE_EXCHANGE, 4)
    ROW(SharedAtomicExchange64, SHARED, EXCHANGE, 8)
    ROW(SharedAtomicExchange32x2, SHARED, EXCHANGE, 8)

    ROW(ImageRead, IMAGE, LOAD, 16)
    ROW(ImageWrite, IMAGE, WRITE, 16)
    WORD_ATOMICS(Image, IMAGE)
    ROW(ImageAtomicCompareExchange32, IMAGE, COMPARE_EXCHANGE, 4)
};
// clang-format on

Access access_of(uint32_t opcode) {
    return accesses[opcode];
}

/* Values as the reference holds them: the bits, and which of them the IR leaves open. */
#ifndef REFRACT_REFERENCE_VALUE_H
#define REFRACT_REFERENCE_VALUE_H

#include <refract/ir.h>

#include <stdbool.h>

/* `bits` is one result that docs/ir.md allows. A driver's may differ where `open` has a 1. */
typedef struct ScalarValue {
    uint64_t bits, open;
} ScalarValue;

enum { MAX_COMPONENTS = 4 };

/* Components past the type's last are 0. */
typedef struct VectorValue {
    ScalarValue at[MAX_COMPONENTS];
} VectorValue;

typedef struct Shape {
    uint8_t width; /* of a component, in bits */
    uint8_t count; /* of components; 0 for what is not a value's type */
    bool is_float;
} Shape;

Shape shape_of(uint32_t type);

static inline uint64_t low_bits(uint32_t count) {
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

int64_t sign_extend(uint64_t bits, uint32_t width);

static inline ScalarValue certain(uint64_t bits) {
    return (ScalarValue){bits, 0};
}

static inline ScalarValue open_if(bool is_open, ScalarValue component, uint32_t width) {
    return is_open ? (ScalarValue){component.bits, low_bits(width)} : component;
}

static inline bool value_is_open(const VectorValue *value) {
    return value->at[0].open | value->at[1].open | value->at[2].open | value->at[3].open;
}

static inline VectorValue value_open_if(bool is_open, VectorValue value, uint32_t type) {
    const Shape shape = shape_of(type);
    for (uint32_t i = 0; i < shape.count; i++) {
        value.at[i] = open_if(is_open, value.at[i], shape.width);
    }
    return value;
}

/* For a result that may be either. One open bit is worth keeping: it is mostly a zero's sign. */
static inline ScalarValue either(ScalarValue first, ScalarValue second, uint32_t width) {
    const uint64_t open = first.open | second.open | (first.bits ^ second.bits);
    const bool is_narrow = !(open & (open - 1)) || (open == first.open && open == second.open);
    return (ScalarValue){first.bits, is_narrow ? open : low_bits(width)};
}

/* Two components of `width` bits as one, the first lowest; and back. */
static inline ScalarValue pack_pair(VectorValue pair, uint32_t width) {
    return (ScalarValue){pair.at[0].bits | pair.at[1].bits << width,
                         pair.at[0].open | pair.at[1].open << width};
}

static inline VectorValue unpack_pair(ScalarValue packed, uint32_t width) {
    const uint64_t low = low_bits(width);
    return (VectorValue){
        {{packed.bits & low, packed.open & low}, {packed.bits >> width, packed.open >> width}}};
}

#endif

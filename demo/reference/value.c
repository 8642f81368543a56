#include "reference/value.h"

Shape shape_of(uint32_t type) {
    static const Shape shapes[] = {
        [REFRACT_TYPE_U1] = {1, 1, false},     [REFRACT_TYPE_U8] = {8, 1, false},
        [REFRACT_TYPE_U16] = {16, 1, false},   [REFRACT_TYPE_U64] = {64, 1, false},
        [REFRACT_TYPE_U32] = {32, 1, false},   [REFRACT_TYPE_U32X2] = {32, 2, false},
        [REFRACT_TYPE_U32X3] = {32, 3, false}, [REFRACT_TYPE_U32X4] = {32, 4, false},
        [REFRACT_TYPE_F16] = {16, 1, true},    [REFRACT_TYPE_F16X2] = {16, 2, true},
        [REFRACT_TYPE_F16X3] = {16, 3, true},  [REFRACT_TYPE_F16X4] = {16, 4, true},
        [REFRACT_TYPE_F32] = {32, 1, true},    [REFRACT_TYPE_F32X2] = {32, 2, true},
        [REFRACT_TYPE_F32X3] = {32, 3, true},  [REFRACT_TYPE_F32X4] = {32, 4, true},
        [REFRACT_TYPE_F64] = {64, 1, true},    [REFRACT_TYPE_F64X2] = {64, 2, true},
        [REFRACT_TYPE_F64X3] = {64, 3, true},  [REFRACT_TYPE_F64X4] = {64, 4, true},
    };
    return shapes[type <= REFRACT_TYPE_F64X4 ? type : REFRACT_TYPE_VOID];
}

int64_t sign_extend(uint64_t bits, uint32_t width) {
    return (int64_t)(bits << (64 - width)) >> (64 - width);
}

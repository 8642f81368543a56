/* ROUTINE(identifier, name, result, the routines that it calls). */

/* Between halves, floats, doubles and 64-bit integers. */
ROUTINE(WIDEN_HALF, widen_half, TYPE_FLOAT, 0)
ROUTINE(WIDEN_FLOAT, widen_float, TYPE_DOUBLE, 0)
ROUTINE(NEAREST_HALF, nearest_half, TYPE_UINT, 0)
ROUTINE(NEAREST_NORMAL, nearest_normal, TYPE_UINT, 0)
ROUTINE(ROUNDS_AWAY, rounds_away, TYPE_BOOL, 0)
ROUTINE(NARROW, narrow, TYPE_UINT, CALLS(ROUNDS_AWAY))
ROUTINE(WHOLE_DOUBLE, whole_double, TYPE_PAIR, 0)
ROUTINE(DOUBLE_TO_PAIR, double_to_pair, TYPE_PAIR, 0)

/* Sums and products that are rounded once. A quad is an integer of four words, the lowest first. */
ROUTINE(NORMAL_SUM, normal_sum, TYPE_UINT, 0)
ROUTINE(WIDE_PRODUCT, wide_product, TYPE_DOUBLE, 0)
ROUTINE(ODD_SUM, odd_sum, TYPE_DOUBLE, 0)
ROUTINE(QUAD_ADD, quad_add, TYPE_UINT4, 0)
ROUTINE(QUAD_TOP_BIT, quad_top_bit, TYPE_INT, 0)
ROUTINE(QUAD_SHIFT_LEFT, quad_shift_left, TYPE_UINT4, 0)
ROUTINE(QUAD_SHIFT_RIGHT, quad_shift_right, TYPE_UINT4, 0)
ROUTINE(QUAD_ROUND, quad_round, TYPE_PAIR,
        CALLS(ROUNDS_AWAY) | CALLS(QUAD_TOP_BIT) | CALLS(QUAD_SHIFT_LEFT) | CALLS(QUAD_SHIFT_RIGHT))
ROUTINE(SOFT_FMA, soft_fma, TYPE_PAIR,
        CALLS(ROUNDS_AWAY) | CALLS(QUAD_ADD) | CALLS(QUAD_TOP_BIT) | CALLS(QUAD_SHIFT_LEFT) |
            CALLS(QUAD_SHIFT_RIGHT) | CALLS(QUAD_ROUND))

/* Functions that keep denormals. */
ROUTINE(DOUBLE_RECIPROCAL, double_reciprocal, TYPE_PAIR, 0)
ROUTINE(DOUBLE_INVERSE_SQRT, double_inverse_sqrt, TYPE_PAIR, 0)
ROUTINE(FLOAT_SINE, float_sine, TYPE_UINT, 0)
ROUTINE(FLOAT_COSINE, float_cosine, TYPE_UINT, 0)
ROUTINE(FLOAT_LOG2, float_log2, TYPE_UINT, 0)
ROUTINE(WIDE_EXP2, wide_exp2, TYPE_DOUBLE, 0)

/* Textures. */
ROUTINE(GRADIENT_LEVEL, gradient_level, TYPE_FLOAT, 0)
ROUTINE(FACE_GRADIENT, face_gradient, TYPE_FLOAT3, 0)
ROUTINE(ALONG_FACE, along_face, TYPE_FLOAT3, 0)

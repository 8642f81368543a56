/* Fixed-function state that is one GL call with up to four arguments.
 *
 * STATE(command, the kind of each argument...): a vocabulary below, REAL or INTEGER. */
#ifdef STATE
STATE(blend_function, FACTOR, FACTOR, FACTOR, FACTOR)
STATE(blend_equation, EQUATION, EQUATION)
STATE(blend_color, REAL, REAL, REAL, REAL)
STATE(color_write, BOOLEAN, BOOLEAN, BOOLEAN, BOOLEAN)
STATE(depth_write, BOOLEAN)
STATE(depth_range, REAL, REAL)
STATE(polygon_offset, REAL, REAL)
STATE(cull, FACE)
STATE(front_face, WINDING)
STATE(provoking_vertex, VERTEX)
STATE(clip_control, ORIGIN, DEPTH_MODE)
STATE(scissor, INTEGER, INTEGER, INTEGER, INTEGER)
#undef STATE
#endif

/* WORD(vocabulary, word, GL's name for it) */
#ifdef WORD
WORD(BOOLEAN, off, FALSE)
WORD(BOOLEAN, on, TRUE)
WORD(FACTOR, zero, ZERO)
WORD(FACTOR, one, ONE)
WORD(FACTOR, src_color, SRC_COLOR)
WORD(FACTOR, one_minus_src_color, ONE_MINUS_SRC_COLOR)
WORD(FACTOR, src_alpha, SRC_ALPHA)
WORD(FACTOR, one_minus_src_alpha, ONE_MINUS_SRC_ALPHA)
WORD(FACTOR, dst_color, DST_COLOR)
WORD(FACTOR, one_minus_dst_color, ONE_MINUS_DST_COLOR)
WORD(FACTOR, dst_alpha, DST_ALPHA)
WORD(FACTOR, one_minus_dst_alpha, ONE_MINUS_DST_ALPHA)
WORD(FACTOR, constant_color, CONSTANT_COLOR)
WORD(FACTOR, one_minus_constant_color, ONE_MINUS_CONSTANT_COLOR)
WORD(FACTOR, constant_alpha, CONSTANT_ALPHA)
WORD(FACTOR, one_minus_constant_alpha, ONE_MINUS_CONSTANT_ALPHA)
WORD(FACTOR, src_alpha_saturate, SRC_ALPHA_SATURATE)
WORD(EQUATION, add, FUNC_ADD)
WORD(EQUATION, subtract, FUNC_SUBTRACT)
WORD(EQUATION, reverse_subtract, FUNC_REVERSE_SUBTRACT)
WORD(EQUATION, min, MIN)
WORD(EQUATION, max, MAX)
WORD(FACE, back, BACK)
WORD(FACE, front, FRONT)
WORD(FACE, both, FRONT_AND_BACK)
WORD(WINDING, ccw, CCW)
WORD(WINDING, cw, CW)
WORD(VERTEX, last, LAST_VERTEX_CONVENTION)
WORD(VERTEX, first, FIRST_VERTEX_CONVENTION)
WORD(ORIGIN, lower_left, LOWER_LEFT)
WORD(ORIGIN, upper_left, UPPER_LEFT)
WORD(DEPTH_MODE, negative_one_to_one, NEGATIVE_ONE_TO_ONE)
WORD(DEPTH_MODE, zero_to_one, ZERO_TO_ONE)
#undef WORD
#endif

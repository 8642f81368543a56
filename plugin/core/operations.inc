/* The operations of core code: OPERATION(name, traits).
 *
 * Each means what its GLSL namesake means, with the same cases left undefined; lowering has put
 * guards around those. Unless a comment says otherwise, operands and result have one type, which
 * may be a vector, and that type says whether the operation is signed, unsigned or float. */

OPERATION(NOTHING, 0)  /* node 0, an absent operand, and what was removed in place */
OPERATION(CONSTANT, SHARED | FREE) /* a scalar, valid in every scope */
OPERATION(COPY, 0)     /* hides its operand from the optimiser; with an `immediate`, wholly */

OPERATION(BITCAST, SHARED | FREE | LANEWISE) /* also between a 64-bit scalar and two uints */
OPERATION(CONSTRUCT, SHARED | FREE)          /* joins scalars and vectors */
OPERATION(SWIZZLE, SHARED | FREE)            /* of a scalar too; `immediate` has two bits a lane */
OPERATION(INDEX, SHARED | ARITHMETIC)        /* vector, lane */
OPERATION(SELECT, SHARED | ARITHMETIC | LANEWISE)  /* a bool, or one for each lane; then; else */
OPERATION(CONVERT, SHARED | ARITHMETIC | LANEWISE) /* by value, from any other type */

OPERATION(NEGATE, SHARED | FREE | LANEWISE)
OPERATION(ABSOLUTE, SHARED | FREE | LANEWISE) /* of floats */
OPERATION(ADD, SHARED | ARITHMETIC | LANEWISE | COMMUTES | FUSES)
OPERATION(SUBTRACT, SHARED | ARITHMETIC | LANEWISE | FUSES)
OPERATION(MULTIPLY, SHARED | ARITHMETIC | LANEWISE | COMMUTES | FUSES)
OPERATION(DIVIDE, SHARED | ARITHMETIC | LANEWISE | FUSES)
OPERATION(FMA, SHARED | ARITHMETIC | LANEWISE | COMMUTES | FUSES)
OPERATION(MINIMUM, SHARED | ARITHMETIC | LANEWISE | COMMUTES)
OPERATION(MAXIMUM, SHARED | ARITHMETIC | LANEWISE | COMMUTES)
OPERATION(SATURATE, SHARED | ARITHMETIC | LANEWISE)
OPERATION(RECIPROCAL, SHARED | ARITHMETIC | LANEWISE)
OPERATION(INVERSE_SQRT, SHARED | ARITHMETIC | LANEWISE)
OPERATION(SQRT, SHARED | ARITHMETIC | LANEWISE)
OPERATION(SINE, SHARED | ARITHMETIC | LANEWISE)
OPERATION(COSINE, SHARED | ARITHMETIC | LANEWISE)
OPERATION(EXP2, SHARED | ARITHMETIC | LANEWISE)
OPERATION(LOG2, SHARED | ARITHMETIC | LANEWISE)
OPERATION(ROUND_EVEN, SHARED | ARITHMETIC | LANEWISE)
OPERATION(FLOOR, SHARED | ARITHMETIC | LANEWISE)
OPERATION(CEILING, SHARED | ARITHMETIC | LANEWISE)
OPERATION(TRUNCATE, SHARED | ARITHMETIC | LANEWISE)
OPERATION(UNPACK_HALVES, SHARED | ARITHMETIC) /* a uint to two floats */

/* These four take integers, or a single bool. */
OPERATION(NOT, SHARED | FREE | LANEWISE)
OPERATION(AND, SHARED | ARITHMETIC | LANEWISE | COMMUTES)
OPERATION(OR, SHARED | ARITHMETIC | LANEWISE | COMMUTES)
OPERATION(XOR, SHARED | ARITHMETIC | LANEWISE | COMMUTES)
OPERATION(SHIFT_LEFT, SHARED | ARITHMETIC | LANEWISE)  /* the count is a uint */
OPERATION(SHIFT_RIGHT, SHARED | ARITHMETIC | LANEWISE) /* the count is a uint */
OPERATION(EXTRACT_BITS, SHARED | ARITHMETIC)           /* base, int offset, int count */
OPERATION(INSERT_BITS, SHARED | ARITHMETIC)            /* base, insert, int offset, int count */
OPERATION(REVERSE_BITS, SHARED | ARITHMETIC | LANEWISE)
OPERATION(COUNT_BITS, SHARED | ARITHMETIC | LANEWISE)   /* of an int */
OPERATION(FIND_TOP_BIT, SHARED | ARITHMETIC | LANEWISE) /* of an int */

/* These give a bool for each lane. With a NaN only NOT_EQUAL is true. */
OPERATION(EQUAL, SHARED | ARITHMETIC | LANEWISE | COMMUTES | COMPARES)
OPERATION(NOT_EQUAL, SHARED | ARITHMETIC | LANEWISE | COMMUTES | COMPARES)
OPERATION(LESS, SHARED | ARITHMETIC | LANEWISE | COMPARES)
OPERATION(LESS_EQUAL, SHARED | ARITHMETIC | LANEWISE | COMPARES)
OPERATION(IS_NAN, SHARED | ARITHMETIC | LANEWISE)
OPERATION(ALL, SHARED | ARITHMETIC) /* of a vector of bools */

OPERATION(CALL, SHARED) /* `immediate` is a Routine */

OPERATION(DX_FINE, SHARED | LANEWISE)
OPERATION(DY_FINE, SHARED | LANEWISE)
OPERATION(DX_COARSE, SHARED | LANEWISE)
OPERATION(DY_COARSE, SHARED | LANEWISE)

/* `immediate` is a global. The first operand is absent, or an int or uint that picks an element of
 * an array, a vertex, or else a lane; or an image's texel, as ints. */
OPERATION(READ, SHARED | FREE | GLOBAL) /* what cannot change during the invocation */
OPERATION(LOAD, ORDERED | GLOBAL)
OPERATION(STORE, EFFECT | GLOBAL)       /* index, value */
OPERATION(LENGTH, SHARED | GLOBAL)      /* an int: the elements that are bound */
OPERATION(ATOMIC_ADD, EFFECT | GLOBAL)  /* index, value */
OPERATION(ATOMIC_MINIMUM, EFFECT | GLOBAL)
OPERATION(ATOMIC_MAXIMUM, EFFECT | GLOBAL)
OPERATION(ATOMIC_AND, EFFECT | GLOBAL)
OPERATION(ATOMIC_OR, EFFECT | GLOBAL)
OPERATION(ATOMIC_XOR, EFFECT | GLOBAL)
OPERATION(ATOMIC_EXCHANGE, EFFECT | GLOBAL)
OPERATION(ATOMIC_COMPARE_EXCHANGE, EFFECT | GLOBAL) /* index, expected, value */

/* A lookup of type bool gives whether the texels are resident, and only such a FETCH may name an
 * image. */
OPERATION(SAMPLE, SHARED | GLOBAL | LOOKUP) /* outside fragment shaders, at level 0 */
OPERATION(SAMPLE_LEVEL, SHARED | GLOBAL | LOOKUP)
OPERATION(SAMPLE_GRADIENT, SHARED | GLOBAL | LOOKUP)
OPERATION(GATHER, SHARED | GLOBAL | LOOKUP)
OPERATION(FETCH, SHARED | GLOBAL | LOOKUP)
OPERATION(SIZE, SHARED | GLOBAL)        /* of a texture or an image; an int level, or none */
OPERATION(LEVELS, SHARED | GLOBAL)      /* an int */
OPERATION(SAMPLES, SHARED | GLOBAL)     /* an int */
OPERATION(QUERY_LEVEL, SHARED | GLOBAL) /* a coordinate; gives two floats */

/* Through KHR_shader_subgroup if the shader's extensions have it, and else the ARB extensions. */
OPERATION(BALLOT, ORDERED) /* gives two uints */
OPERATION(VOTE_ALL, ORDERED)
OPERATION(VOTE_ANY, ORDERED)
OPERATION(SHUFFLE, ORDERED)   /* a uint, and any lane: KHR_shader_subgroup only */
OPERATION(READ_LANE, ORDERED) /* a uint, and a constant lane: ARB_shader_ballot only */

/* Every IF has an ELSE. In ELSE, END_IF and END_LOOP, `immediate` is the node that opened the
 * scope. A value can be used only inside its own scope, and leaves an `if` through a YIELD in each
 * arm and a PHI of the two. The PHIs directly follow their END_IF. Loops use variables. */
OPERATION(IF, CONTROL)
OPERATION(ELSE, CONTROL)
OPERATION(END_IF, CONTROL)
OPERATION(YIELD, FREE | LANEWISE)
OPERATION(PHI, LANEWISE)
OPERATION(LOOP, CONTROL | EFFECT)
OPERATION(BREAK, CONTROL | EFFECT) /* if its operand is true */
OPERATION(END_LOOP, CONTROL | EFFECT)
/* Code that cannot be reached may follow these two. */
OPERATION(RETURN, CONTROL | EFFECT)
OPERATION(DISCARD, CONTROL | EFFECT)
OPERATION(DEMOTE, CONTROL | EFFECT)

OPERATION(BARRIER, EFFECT)
OPERATION(WORKGROUP_FENCE, EFFECT) /* compute shaders only */
OPERATION(DEVICE_FENCE, EFFECT)
OPERATION(EMIT_VERTEX, EFFECT) /* `immediate` is the stream */
OPERATION(END_PRIMITIVE, EFFECT)

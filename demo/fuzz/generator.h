/* The state of one random program as it is written, and the parts that write it.
 *
 * Races are ruled out by construction: an invocation writes only its own slices of memory. What the
 * IR leaves open is only made rare here; the reference finds what is left.
 *
 * The reference cannot draw, so a vertex or fragment program is written together with a twin: a
 * compute program that has most of its lines, and leaves the same words in the output.
 */
#ifndef REFRACT_FUZZ_GENERATOR_H
#define REFRACT_FUZZ_GENERATOR_H

#include "fuzz/edges.h"
#include "reference/signature.h"

#include <stdio.h>

/* How likely a value is to have open bits. */
typedef enum Doubt {
    DOUBT_NONE,
    DOUBT_AS_BITS, /* a NaN's bits or a zero's sign, which other float operations do not see */
    DOUBT_ANY
} Doubt;

/* An operand: a value or an immediate. */
typedef struct Term {
    char text[32];
    uint32_t type;
    uint32_t id; /* 0 for an immediate */
    Doubt doubt;
    bool is_tame; /* likely a number that needs no `!precise` */
    bool is_read; /* or made from what is, so likely not a constant */
} Term;

/* A value that dominates the line being written. */
typedef struct Available {
    Term term;
    uint32_t line; /* that defines it */
    bool is_used;
    bool is_repeatable; /* its instruction may run again */
} Available;

/* The words of cbuf 0, by where each kind starts. */
enum {
    CBUF_INTEGERS = 0,
    CBUF_FLOATS = 16,
    CBUF_TAME = 32,
    CBUF_DOUBLES = 48,
    CBUF_ADDRESSES = 56,
    CBUF_WORDS = 64,
    INPUT_CBUF = 1,
    SECOND_CBUF = 3,
    SECOND_CBUF_WORDS = 6
};

/* An invocation's own inputs, in storage slot 0; or in INPUT_CBUF, if the program is drawn. */
typedef enum Input {
    INPUT_INTEGER,
    INPUT_SMALL,
    INPUT_TAME,
    INPUT_FLOAT,
    INPUT_OTHER_FLOAT,
    INPUT_HALVES,
    INPUT_DOUBLE,
    INPUT_WORDS = 8
} Input;

enum { SLOT_INPUT, SLOT_OUTPUT, SLOT_SCRATCH };
enum { MULTISAMPLE_SLOT = 2 };              /* after the plain texture and the shadow */
enum { BUFFER_OUTPUT = 3, BUFFER_SCRATCH }; /* in the order in which the scene makes them */
enum {
    OUTPUT_BYTES = 128, /* an invocation's: a checksum, then each doubtful value */
    SLICE_BYTES = 16,   /* an invocation's scratch or shared memory */
    COMMON_BYTES = 64,  /* after the scratch slices, for atomics under contention */
    LOCAL_BYTES = 24,
    CHECKSUM_REGISTER = 255
};

typedef enum Facility {
    FACILITY_SCRATCH = 1 << 0,
    FACILITY_GLOBAL = 1 << 1,
    FACILITY_SHARED = 1 << 2,
    FACILITY_TEXTURES = 1 << 3,
    FACILITY_IMAGE = 1 << 4
} Facility;

enum { MAX_FEATURES = 4 };

/* A drawn program has an invocation for each pixel, row by row, and its twin has them in one warp.
 */
enum { TARGET_WIDTH = 8, TARGET_HEIGHT = 4 };
/* The word of a fragment's output by which its twin says that it is discarded. */
enum { DISCARDED_OFFSET = OUTPUT_BYTES - 4 };

typedef enum ProgramForm { FORM_COMPUTE = 1 << 0, FORM_DRAWN = 1 << 1 } ProgramForm;

/* The varyings of a fragment program. */
typedef struct Varyings {
    uint32_t pixel, flat; /* their generics: a pixel's coordinates, and the first words of cbuf 0 */
    bool is_noperspective;
} Varyings;

typedef struct Generator {
    Random random;
    bool exact;
    bool is_loose;               /* in all but local and shared memory, whose writes may stray */
    bool is_vertex, is_fragment; /* or else it is a compute program */
    Varyings varyings;
    uint32_t workgroup[3], groups;
    uint32_t facilities;
    uint32_t lead; /* how far the scratch buffer's guest address is from aligned */
    uint32_t features[MAX_FEATURES]; /* opcodes that are still to be written */
    uint32_t feature_count;
    uint32_t theme;        /* an opcode by which lanes meet, to write again and again; or 0 */
    uint32_t shared_start; /* of the slices: 0, or near the end of what GL promises */

    Strings lines;
    ARRAY(uint32_t) forms; /* by line: those that have it */
    uint32_t instruction_count, last_id;
    ARRAY(Available) available;
    bool wants_immediates; /* so that the next operation can be folded */

    uint32_t label; /* of the block being written */
    uint32_t depth;
    struct Loop *loop;
    uint32_t two_armed; /* the `if`s with an `else` that are open */
    bool has_demoted;
    bool may_have_stopped; /* some invocation, so that derivatives are open */

    /* Defined at the start. */
    Term index, inputs[2], output, slice, shared_slice, guest;
    uint32_t output_bytes, common_bytes; /* handed out so far */
} Generator;

static inline uint32_t below(Generator *generator, size_t count) {
    return random_below(&generator->random, count);
}

static inline bool chance(Generator *generator, uint32_t percent) {
    return random_chance(&generator->random, percent);
}

#define ONE_OF(generator, ...) RANDOM_ITEM(&(generator)->random, ((uint32_t[]){__VA_ARGS__}))

static inline bool is_drawn(const Generator *generator) {
    return generator->is_vertex || generator->is_fragment;
}

/* A word takes two components of a colour target. */
static inline uint32_t output_capacity(const Generator *generator) {
    return generator->is_fragment ? 8 * REFRACT_MAX_COLORS : OUTPUT_BYTES;
}

static inline uint32_t group_size(const Generator *generator) {
    return generator->workgroup[0] * generator->workgroup[1] * generator->workgroup[2];
}

static inline uint32_t invocation_count(const Generator *generator) {
    return group_size(generator) * generator->groups;
}

/* ---- writer.c: lines of IR ---- */

void generator_free(Generator *generator);
void write_line(Generator *generator, const char *format, ...) FORMATS_LIKE_PRINTF(2, 3);
void write_only(Generator *generator, ProgramForm form, const char *format, ...)
    FORMATS_LIKE_PRINTF(3, 4);
Term immediate(uint32_t type, uint64_t bits);
Term word(uint64_t bits);
Term absent(void);
/* A new name, available from here on. */
Term define(Generator *generator, uint32_t type, Doubt doubt, bool is_tame);
/* Marks it used, and gives it back. */
Term use(Generator *generator, Term term);
Available *last_available(Generator *generator);
bool is_approximate(uint32_t opcode);
/* Operands end at the opcode's count. `modifiers` is text, such as " !ftz". */
Term apply(Generator *generator, uint32_t opcode, const Term operands[], const char *modifiers);
#define APPLY(generator, name, ...) apply(generator, REFRACT_OP_##name, (Term[]){__VA_ARGS__}, "")
Term extract(Generator *generator, Term vector, uint32_t component);
Term construct(Generator *generator, const Term components[], uint32_t count);
const char *type_name(uint32_t type);

/* ---- operands.c: values to work on ---- */

/* An available value, a new one or an immediate, with no more than that doubt. */
Term want(Generator *generator, uint32_t type, Doubt doubt);
/* With any doubt, and likely not a constant. */
Term want_run_time(Generator *generator, uint32_t type);
Term want_word(Generator *generator);
/* Not an immediate; and likely different in each invocation. */
Term want_condition(Generator *generator);
Term want_tame(Generator *generator);
/* A word whose range a compiler can work out, and which ends near `limit`, on either side. */
Term want_near(Generator *generator, uint32_t limit);
Term want_masked(Generator *generator, uint32_t mask);
uint64_t random_component(Generator *generator, Shape shape);

/* ---- results.c: making values show in the output ---- */

/* Shows the unused values past the first `kept`, and makes all of those unavailable. */
void close_scope(Generator *generator, uint32_t kept);
/* About how many instructions that would take for all of them. */
uint32_t count_unshown(const Generator *generator);
void write_checksum(Generator *generator);

/* ---- operations.c, resources.c, idioms.c and flow.c: statements ---- */

void write_operation(Generator *generator, uint32_t opcode);
/* With modifiers that suit the accuracy and the operands. */
const char *choose_modifiers(Generator *generator, uint32_t opcode, const Term operands[]);
void write_cheap_operation(Generator *generator);

uint32_t facilities_of(uint32_t opcode);
void write_access(Generator *generator, uint32_t opcode);
void write_texture_operation(Generator *generator, uint32_t opcode);
void write_barrier(Generator *generator);

void write_ranges(Generator *generator);
void write_idiom(Generator *generator);
/* The same operations on each of several neighbouring cbuf words, for the vectoriser to find. */
void write_components(Generator *generator, Term components[], uint32_t count, bool is_float);
void join_components(Generator *generator, const Term components[], uint32_t count);

void write_statement(Generator *generator);
void write_label(Generator *generator);

/* ---- drawn.c: where a drawn program and its twin differ ---- */

void write_drawn_prologue(Generator *generator);
void write_drawn_result(Generator *generator, uint32_t offset, Term value);
void write_discard(Generator *generator);
void write_derivative(Generator *generator);

/* ---- frame.c and drawn_frame.c: the scene round the shader ---- */

/* The shader's lines, indented. */
void put_lines(const Generator *generator, ProgramForm form, FILE *text);
/* Both forms get the same data. */
void write_scene(const Generator *original, ProgramForm form, FILE *text);
/* The other stage, the draw, and what brings its results to the output buffer. */
void write_draw(const Generator *generator, FILE *text);

#endif

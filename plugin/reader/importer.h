/* What the reader's files share. Nothing in the SPIR-V is trusted: words, ids and operands are
 * reached only through the functions here, which fail the job. */
#ifndef REFRACT_READER_IMPORTER_H
#define REFRACT_READER_IMPORTER_H

#include "ir/validate.h"
#include "reader/reader.h"
#include "reader/script.h"

#include <spirv.h>

enum {
    NO_MEMBER = 0xffff,
    MAX_VECTOR = 4,
    MAX_RESOURCE_ELEMENTS = 1024,
    UNIFORM_LOCATIONS = MAX_CBUF_BYTES / REFRACT_UNIFORM_LOCATION_BYTES
};

/* ---- Types ---- */

/* Ways to count a type's size, where the module gives no layout. */
typedef enum SizeUnit {
    IN_SCALARS,
    IN_WORDS,
    IN_LOCATIONS, /* of GL's default uniform block */
    UNIT_COUNT
} SizeUnit;

typedef struct DataType DataType;

typedef struct DataMember {
    DataType *type;
    uint32_t start[UNIT_COUNT];
} DataMember;

struct DataType {
    SpvOp kind;
    uint32_t id;
    uint32_t word; /* where it is declared */
    uint32_t depth;
    uint32_t size[UNIT_COUNT]; /* at most UINT32_MAX, which a run-time array counts as */
    uint32_t length;           /* of a composite */
    DataType *element;         /* also what a pointer points at, or an image holds */
    DataMember *members;
    /* Of a scalar. One of 8 or 16 bits is held in 32: an integer's are zero-extended, and a float
     * is converted. */
    uint32_t atom, width;
    bool is_signed;
    bool is_indexed; /* a long array that has a run-time index through a parameter */
};

static inline uint32_t scalars_in(const DataType *type) {
    return type->size[IN_SCALARS];
}

/* As in std140. */
static inline uint32_t column_bytes(const DataType *column) {
    return column->size[IN_WORDS] > 4 ? 32 : 16;
}

static inline bool type_is_opaque(const DataType *type) {
    return type->kind >= SpvOpTypeImage && type->kind <= SpvOpTypeSampledImage;
}

static inline bool type_is_array(const DataType *type) {
    return type->kind == SpvOpTypeArray || type->kind == SpvOpTypeRuntimeArray;
}

/* ---- Values and pointers ---- */

typedef struct Datum {
    const DataType *type;
    const Atom *atoms; /* its scalars, in order */
} Datum;

/* Where a variable lives. */
typedef enum Home {
    /* These count in scalars, and a run-time index picks among them. */
    HOME_CELLS,
    HOME_INPUT,
    HOME_CONTROL_OUTPUT, /* which other invocations can see */
    /* These have addresses: in words for local memory, and else in bytes. */
    HOME_LOCAL,
    HOME_SHARED,
    HOME_CBUF,
    HOME_STORAGE,
    HOME_OPAQUE,
} Home;

/* What one scalar of an input or an output is. */
typedef struct Port {
    bool is_built_in, is_patch;
    uint32_t built_in;
    uint32_t index; /* in the built-in; or 4 × the location + the component */
    uint32_t flags; /* its interpolation, as in a declaration */
} Port;

typedef struct DataVariable {
    uint32_t id;
    Home home;
    const DataType *type;
    uint32_t start; /* its first cell, or its address */
    uint32_t set, binding;
    uint32_t extent; /* of a cbuf, in bytes */
    /* The outermost arrays of resources, and of a primitive's vertices, are not part of the data.
     */
    uint32_t outer_arrays, elements;
    const Port *ports;
    bool is_table; /* it only ever holds one constant, and is never written */
} DataVariable;

typedef struct RunTimeIndex {
    Atom index;
    uint32_t stride, length;
    const struct RunTimeIndex *outer;
} RunTimeIndex;

typedef struct Locator {
    const DataVariable *variable;
    const DataType *type;
    uint32_t outer_arrays; /* that are yet to be indexed */
    Atom element;          /* in those that have been */
    uint32_t offset;
    Atom address;                       /* to add to it, or none */
    const RunTimeIndex *indices;        /* the same, in a home with no addresses */
    uint32_t column_stride, row_stride; /* inside a matrix of explicit layout */
    const struct Locator *sampler;      /* of an image that is combined with one */
} Locator;

typedef enum Meaning {
    MEANS_NOTHING,
    MEANS_TYPE,
    MEANS_VALUE,
    MEANS_POINTER,  /* or an image or a sampler, which stands for where it was loaded from */
    MEANS_VARIABLE, /* a global one that has not been used yet */
    MEANS_TEXEL,    /* an OpImageTexelPointer */
    MEANS_LABEL,
    MEANS_FUNCTION,
    MEANS_IMPORT,
} Meaning;

/* What the survey finds out about a variable, or about a pointer into one. */
typedef struct PointerUse {
    DataType *pointee;
    uint32_t root;     /* the variable or the parameter */
    uint32_t writes;   /* instructions that may change it */
    uint32_t constant; /* that one of them stores in all of it */
    bool is_parameter;
    bool is_indexed;  /* it has a run-time index into a long array */
    bool is_passed;   /* to a function */
    uint32_t address; /* + 1, once it or that constant has a place in local memory */
} PointerUse;

typedef struct BlockExits {
    uint32_t loop_merge;    /* the word of that instruction, or 0 */
    uint32_t successors[2]; /* or 0; for a loop or a switch, its merge block */
} BlockExits;

/* An id. One inside a function has the meaning that the latest call gave it. */
typedef struct Definition {
    Meaning meaning;
    uint32_t word; /* where it is declared */
    uint32_t
        frame; /* the latest call to reach a phi or a block; or whether a function is being read */
    uint32_t cells; /* of a phi */
    union {
        BlockExits block;
        DataType *type;
        Datum value;
        const Locator *pointer;
        const char *name; /* of an import */
    };
    PointerUse use;
} Definition;

/* ---- The importer ---- */

typedef struct SpirvInstruction {
    const uint32_t *words;
    uint32_t count;
    SpvOp opcode;
} SpirvInstruction;

typedef struct Importer {
    Job *job;
    Script *script;
    const refract_spirv_info *info;
    const uint32_t *words;
    uint32_t word_count, bound;
    SpirvInstruction now;
    Definition **ids;
    Map decorations; /* to the offset of each one's first operand */
    uint32_t stage, entry_point;
    uint32_t workgroup[3];
    uint32_t modifiers; /* for every instruction */
    bool has_precise_results, preserves_nan, has_invariants, has_subgroups;
    bool has_nonuniform_indices, has_integer_pixels, has_triangle_domain;
    LIST(const DataVariable *) outputs;               /* that are kept in cells */
    uint32_t slots[REFRACT_DECLARE_IMAGE + 1];        /* taken so far, by kind */
    uint8_t uniform_locations[UNIFORM_LOCATIONS / 8]; /* a bit for each that is taken */
    Map buffers; /* from a descriptor to its first declaration */
} Importer;

#define EXPECT(in, ...) REQUIRE((in)->job, __VA_ARGS__)
/* For what is valid, but not for Refract. */
#define DECLINE(in, feature, ...) job_refuse((in)->job, feature, __VA_ARGS__)

/* binary.c */
void binary_open(Importer *in);
/* Makes the instruction at that word the one in hand. */
void go_to(Importer *in, uint32_t word);
/* False at the end of the module. */
bool go_on(Importer *in);
uint32_t word_at(const Importer *in, uint32_t index);
/* Sets `*next`, unless it is null, to the index of the word after it. */
const char *string_at(const Importer *in, uint32_t index, uint32_t *next);
Definition *definition_of(Importer *in, uint32_t id);
Definition *definition_at(Importer *in, uint32_t index, Meaning meaning);
uint32_t label_at(Importer *in, uint32_t index);
/* Gives the id at that index a meaning. */
Definition *define(Importer *in, uint32_t index, Meaning meaning);
void read_decoration(Importer *in);
bool has_decoration(const Importer *in, uint32_t id, uint32_t member, SpvDecoration decoration);
uint32_t decoration_or(const Importer *in, uint32_t id, uint32_t member, SpvDecoration decoration,
                       uint32_t otherwise);

static inline uint32_t word_stride(Home home) {
    return home == HOME_LOCAL ? 1 : 4;
}

static inline uint32_t word_in_hand(const Importer *in) {
    return (uint32_t)(in->now.words - in->words);
}

/* names.c: as the specification spells them. */
typedef enum SpirvEnumeration {
    ENUMERATION_Op,
    ENUMERATION_Capability,
    ENUMERATION_BuiltIn,
    ENUMERATION_ExecutionMode,
    ENUMERATION_StorageClass,
} SpirvEnumeration;
const char *enumerant_name(SpirvEnumeration enumeration, uint32_t number);
_Noreturn void decline_name(const Importer *in, SpirvEnumeration enumeration, uint32_t number);

/* capabilities.c, modes.c, survey.c */
void read_capability(Importer *in);
/* Once the constants are known. `end` is the word of the first function. */
void read_modes(Importer *in, uint32_t end);
/* From the first function to the end: finds the labels and the functions, and how variables are
 * used. */
void survey_functions(Importer *in);

/* types.c */
void read_type(Importer *in);
DataType *type_at(Importer *in, uint32_t index);
/* The type of its scalar number `index`. */
const DataType *type_leaf(const DataType *type, uint32_t index);
const DataType *type_part(const Importer *in, const DataType *composite, uint32_t index);
uint32_t type_part_start(const DataType *composite, uint32_t index, SizeUnit unit);

/* values.c */
Datum value_at(Importer *in, uint32_t index);
/* The atoms of an operand that has at least so many. */
const Atom *atoms_at(Importer *in, uint32_t index, uint32_t count);
Atom atom_at(Importer *in, uint32_t index);
/* An integer of any width, as a word. */
Atom index_at(Importer *in, uint32_t index);
uint32_t number_at(Importer *in, uint32_t index); /* a constant */
Atom *atoms_allocate(Importer *in, uint32_t count);

typedef struct Result {
    const DataType *type;
    Atom *atoms; /* for the caller to fill */
    uint32_t count;
} Result;

Result define_result(Importer *in);
/* The same, for one that must have so many scalars. */
Atom *define_atoms(Importer *in, uint32_t count);
/* Cuts what was worked out in 32 bits back to a narrower type. */
Atom fit_to(Importer *in, const DataType *scalar, Atom atom);
void fit_result(Importer *in, Result result);
Atom sign_extended(Importer *in, const DataType *scalar, Atom atom);
/* Its bits as memory has them. A narrow one's are the low ones of a word. */
uint32_t scalar_to_words(Importer *in, const DataType *scalar, Atom atom, Atom words[2]);
Atom scalar_from_words(Importer *in, const DataType *scalar, const Atom *words);

/* Each of these reads the instruction in hand and gives true, if it is of its family. */
bool read_constant(Importer *in);
bool read_composite(Importer *in);
bool read_arithmetic(Importer *in);
bool read_conversion(Importer *in);
bool read_product(Importer *in);
bool read_access(Importer *in);
bool read_image(Importer *in);
bool read_atomic(Importer *in);
bool read_subgroup(Importer *in);
void read_extended(Importer *in);
/* instructions.c: any of the above. */
void read_instruction(Importer *in);
void emit_fences(Importer *in, uint32_t semantics);

/* arithmetic.c: one component of an operation on two scalars of that type. */
Atom apply_binary(Importer *in, SpvOp opcode, const DataType *scalar, Atom left, Atom right);
/* functions.c: the same for GLSL.std.450. It gives none for a function that works otherwise. */
Atom apply_function(Importer *in, uint32_t function, const DataType *scalar, const Atom *operands);
/* packing.c */
bool read_packing(Importer *in, uint32_t function);

/* matrices.c: of a square one, by columns. */
Atom matrix_determinant(Script *script, const Atom *matrix, uint32_t side);
void matrix_invert(Script *script, const Atom *matrix, uint32_t side, Atom *inverse);

/* variables.c */
void read_variable(Importer *in); /* in a function */
const Locator *pointer_at(Importer *in, uint32_t index);
/* If the id at that index is of an output variable. */
void declare_output(Importer *in, uint32_t index);
void define_pointer(Importer *in, Locator pointer);

/* pointers.c */
/* Where its last byte ends. */
uint32_t pointer_extent(Importer *in, Locator pointer);
Atom pointer_address(Importer *in, const Locator *pointer);
void pointer_store(Importer *in, const Locator *pointer, const Atom *atoms);

/* Gives scalar number `index` of a variable with no addresses. */
typedef Atom ScalarReader(Importer *in, const Locator *pointer, uint32_t index);
void pointer_load_with(Importer *in, const Locator *pointer, ScalarReader *read, Atom *atoms);

/* memory.c: one scalar of a variable that has addresses. */
Atom memory_load(Importer *in, const Locator *scalar);
void memory_store(Importer *in, const Locator *scalar, Atom atom);
/* Gives its address, in local or in shared memory. */
uint32_t memory_reserve(Importer *in, Home home, const DataType *type);

/* resources.c */
Atom buffer_slot(Importer *in, const Locator *pointer, bool writes);
/* Emits an instruction whose first operand is to be the texture or the image. `wanted` is its
 * declaration but for the slot, the count and the tag. */
Atom emit_on_resource(Importer *in, const Locator *resource, Declaration wanted, uint32_t opcode,
                      Atom operands[REFRACT_MAX_OPERANDS]);

/* images.c: `pointer` is the word of an OpImageTexelPointer. */
Atom image_atomic(Importer *in, uint32_t pointer, uint32_t opcode, const Atom values[2]);

/* interface.c */
void interface_declare(Importer *in, DataVariable *variable, bool is_output);
/* ports.c */
ScalarReader port_read, port_interpolate;
void port_write(Importer *in, const DataVariable *variable, uint32_t index, Atom atom);
void outputs_flush(Importer *in);
/* built_ins.c: REFRACT_NONE for a port that is no attribute. */
uint32_t port_attribute(const Port *port);
/* One that is no attribute, or not just that; or else none. */
Atom built_in_read(Importer *in, const Port *port);
Atom local_index(Importer *in);
/* subgroups.c: one of the built-ins of subgroups, or none. */
Atom subgroup_built_in(Importer *in, const Port *port);

/* flow.c: reads the function whose id is at that index. */
void read_entry_point(Importer *in, uint32_t index);

#endif

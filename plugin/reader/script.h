/* IR in the making, for a front end that would rather not think about SSA.
 *
 * It has variables, called cells, and lets a value be used after the `if` or the loop that made it.
 * script_finish works out the phis that this takes, and leaves out what nothing uses. */
#ifndef REFRACT_READER_SCRIPT_H
#define REFRACT_READER_SCRIPT_H

#include "ir/draft.h"

/* A line's index, which also names its result. 0 is none. */
typedef uint32_t Atom;

/* Lines that do not reach the module. */
enum { LINE_CONSTANT = OPCODE_END, LINE_UNDEFINED, LINE_READ };

/* Bounds the time and the memory, which inlining could otherwise make exponential. */
enum { MAX_READER_STEPS = 8000000 };

typedef struct Provenance {
    uint32_t word; /* the SPIR-V instruction's offset */
    uint32_t line; /* in its source, or 0 */
} Provenance;

typedef struct ScriptLine {
    uint16_t opcode, modifiers;
    uint8_t type;
    uint8_t slot; /* that a run-time index into textures or images counts from */
    bool is_live, may_fuse;
    uint32_t region;
    Provenance provenance;
    union {
        Atom operands[REFRACT_MAX_OPERANDS];
        uint32_t halves[2]; /* of a constant's bits */
        struct {
            Atom condition;
            uint32_t previous_exit; /* of the same loop */
        };
        struct { /* a read or a phi */
            uint32_t cell;
            Atom replacement; /* or none */
            uint32_t join;    /* the region that the phi heads or follows */
            uint32_t first_input;
            Atom next_phi;
        };
    };
} ScriptLine;

/* An arm of an `if`, the body of a loop, or as region 0 the whole. */
typedef struct ScriptRegion {
    uint32_t parent;
    uint32_t opener, closer; /* lines; an open one's closer is past them all */
    uint32_t loop;           /* the innermost that holds it, perhaps itself; or 0 */
    uint32_t other_arm;
    bool is_abandoned; /* nothing gets to its end, though the IR may not know */
    uint32_t last_exit, exit_count;
    Atom header_phis, closing_phis;
} ScriptRegion;

/* A place is just before the line of that number. */
typedef struct ScriptPlace {
    uint32_t line, region;
} ScriptPlace;

typedef struct CellWrite {
    uint32_t cell;
    ScriptPlace place;
    Atom value;
} CellWrite;

typedef struct ScriptCell {
    uint32_t birth;      /* the line before which it holds nothing */
    uint32_t last_write; /* its index + 1, or 0 */
} ScriptCell;

typedef struct Script {
    Job *job;
    Provenance provenance; /* of the lines to come */
    uint32_t modifiers;    /* for those of them that take these */
    bool may_fuse;         /* their products and sums */
    uint32_t region;
    uint32_t steps;
    LIST(ScriptLine) lines;
    LIST(ScriptRegion) regions;
    LIST(ScriptCell) cells;
    LIST(CellWrite) writes;
    LIST(Atom) phi_inputs;
    LIST(Declaration) declarations;
    LIST(uint32_t) declaration_words;
    LIST(uint32_t) table; /* words and their constants, for the start to put in local memory */
    Map constants, inputs;
    Atom undefined[REFRACT_TYPE_F64 + 1];
    LIST(uint32_t) words; /* of the module's instructions */
} Script;

void script_begin(Script *script, Job *job);
/* Counts work against MAX_READER_STEPS. */
void script_spend(Script *script, uint64_t steps);
/* The pointer lasts until the next. */
Declaration *script_declare(Script *script, Declaration declaration);
/* The first of that kind with that slot or attribute, which is declared if there is none. */
Declaration *script_declaration(Script *script, Declaration declaration);
/* Resolves reads and operands, and marks what is live. */
void script_build_ssa(Script *script);
Module *script_finish(Script *script, uint32_t stage, const char *name);

/* ---- Values ---- */

Atom script_append(Script *script, ScriptLine line);
Atom atom_constant(Script *script, uint32_t type, uint64_t bits);
Atom atom_undefined(Script *script, uint32_t type);
bool atom_is_constant(const Script *script, Atom atom, uint64_t *bits);

static inline uint32_t atom_type(const Script *script, Atom atom) {
    return script->lines.items[atom].type;
}

static inline Atom atom_word(Script *script, uint32_t number) {
    return atom_constant(script, REFRACT_TYPE_U32, number);
}

static inline Atom atom_bool(Script *script, bool truth) {
    return atom_constant(script, REFRACT_TYPE_U1, truth);
}

/* An attribute, a patch or a slot is given as a constant word. Operands past the last are none. */
Atom script_emit(Script *script, uint32_t opcode, const Atom operands[REFRACT_MAX_OPERANDS]);
#define EMIT_OPCODE(script, opcode, ...) \
    script_emit(script, opcode, (Atom[REFRACT_MAX_OPERANDS]){__VA_ARGS__})
#define EMIT(script, name, ...) EMIT_OPCODE(script, REFRACT_OP_##name, __VA_ARGS__)
/* With a constant word on the right. */
#define EMIT_WITH(script, name, left, right) EMIT(script, name, left, atom_word(script, right))
/* What the line comes to without being run, or none. */
Atom script_fold(Script *script, const ScriptLine *line);

Atom atom_select(Script *script, Atom condition, Atom then, Atom otherwise);
/* Of words or of floats. One atom is its own vector. */
Atom atom_vector(Script *script, const Atom *components, uint32_t count);
Atom atom_component(Script *script, Atom vector, uint32_t index);
/* Gives how many words hold its bits: one, or for 64 bits two, the low one first. */
uint32_t atom_to_words(Script *script, Atom atom, Atom words[2]);
Atom atom_from_words(Script *script, uint32_t type, const Atom *words);

/* ---- Cells ---- */

/* Gives the first of so many new ones. */
uint32_t cells_create(Script *script, uint32_t count);
/* The same, but they have been there from the start, with these values unless that is null. */
uint32_t cells_create_global(Script *script, uint32_t count, const Atom *values);
void cell_write(Script *script, uint32_t cell, Atom value);
Atom cell_read(Script *script, uint32_t cell, uint32_t type);

/* ---- Control flow ---- */

void script_if(Script *script, Atom condition);
void script_else(Script *script);
void script_end_if(Script *script);
void script_loop(Script *script);
void script_break(Script *script, Atom condition);
void script_repeat(Script *script, Atom condition);
/* Says that every path through the arm in hand has broken or returned. */
void script_abandon(Script *script);

#endif

/* A routine is copied with fresh ids. Its types and constants are asked for like any others, so the
 * module still has each once, and none that it does not use. */
#include "backends/spirv/linker.h"

#include "backends/spirv/types.h"

static const uint32_t library[] = {
#include "glsl_templates/routines.spv.inc"
};

enum { BOUND_WORD = 3, HEADER_WORDS = 5 };

/* One of the library's ids. */
typedef struct Symbol {
    const uint32_t *definition; /* of a function, or of what is declared outside them */
    Id id;                      /* in the module, once it is there */
    bool is_precise;
} Symbol;

typedef struct Linker {
    Writer *writer;
    Symbol *symbols;
    Id functions[ROUTINE_COUNT]; /* the library's ids */
} Linker;

static bool is_type(SpvOp opcode) {
    return opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeFunction;
}

static bool is_constant(SpvOp opcode) {
    return opcode >= SpvOpConstantTrue && opcode <= SpvOpConstantNull;
}

/* Whether that word of the instruction is a number and not an id. This covers what glslang writes
 * for a pure function. */
static bool is_literal(SpvOp opcode, uint32_t word) {
    switch (opcode) {
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
    case SpvOpSelectionMerge: return word >= 2;
    case SpvOpTypePointer: return word == 2;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpConstant:
    case SpvOpLoopMerge: return word >= 3;
    case SpvOpFunction:
    case SpvOpVariable: return word == 3;
    case SpvOpExtInst: return word == 4;
    case SpvOpCompositeExtract: return word >= 4;
    case SpvOpCompositeInsert:
    case SpvOpVectorShuffle: return word >= 5;
    case SpvOpSwitch: return word >= 3 && word % 2 == 1;
    default: return false;
    }
}

/* Glslang names a function NAME(PARAMETERS. */
static bool names_function(const uint32_t *string, const char *name) {
    for (uint32_t index = 0;; index++) {
        const char character = (char)(string[index / 4] >> index % 4 * 8);
        if (!name[index] || character != name[index]) {
            return !name[index] && character == '(';
        }
    }
}

static void index_library(Linker *linker, RoutineSet wanted) {
    for (const uint32_t *at = library + HEADER_WORDS; at < library + COUNT_OF(library);
         at += spirv_length(at)) {
        const SpvOp opcode = spirv_opcode(at);
        if (opcode == SpvOpName) {
            for (RoutineSet left = wanted; left; left &= left - 1) {
                const Routine routine = (Routine)__builtin_ctzll(left);
                if (names_function(at + 2, routines[routine].name)) {
                    linker->functions[routine] = at[1];
                }
            }
        } else if (opcode == SpvOpDecorate && at[2] == SpvDecorationNoContraction) {
            linker->symbols[at[1]].is_precise = true;
        } else if (opcode == SpvOpExtInstImport || is_type(opcode)) {
            linker->symbols[at[1]].definition = at;
        } else if (opcode == SpvOpFunction || is_constant(opcode)) {
            linker->symbols[at[2]].definition = at;
        }
    }
}

static Id resolve(Linker *linker, Id id);

static uint32_t relocate(Linker *linker, const uint32_t *instruction, uint32_t word) {
    return is_literal(spirv_opcode(instruction), word) ? instruction[word]
                                                       : resolve(linker, instruction[word]);
}

static Id redeclare(Linker *linker, const uint32_t *declaration) {
    const SpvOp opcode = spirv_opcode(declaration);
    const uint32_t first = is_type(opcode) ? 2 : 3;
    const uint32_t count = spirv_length(declaration) - first;
    const Id type = is_type(opcode) ? 0 : resolve(linker, declaration[1]);
    uint32_t *operands = JOB_ARRAY(linker->writer->job, uint32_t, count);
    for (uint32_t index = 0; index < count; index++) {
        operands[index] = relocate(linker, declaration, first + index);
    }
    return spirv_declare(linker->writer, opcode, type, (Words){operands, count});
}

/* It recurses only as deep as the library's types nest. */
static Id resolve(Linker *linker, Id id) {
    Writer *writer = linker->writer;
    Symbol *symbol = &linker->symbols[id];
    if (symbol->id) {
        return symbol->id;
    }
    if (!symbol->definition || spirv_opcode(symbol->definition) == SpvOpFunction) {
        symbol->id = spirv_new_id(writer);
    } else if (spirv_opcode(symbol->definition) == SpvOpExtInstImport) {
        symbol->id = spirv_standard_library(writer);
    } else {
        symbol->id = redeclare(linker, symbol->definition);
    }
    if (symbol->is_precise) {
        spirv_decorate(writer, symbol->id, WORDS(SpvDecorationNoContraction));
    }
    return symbol->id;
}

static Callee copy_function(Linker *linker, Id function) {
    Callee callee = {.function = resolve(linker, function)};
    uint32_t parameter = 0;
    for (const uint32_t *at = linker->symbols[function].definition;; at += spirv_length(at)) {
        const SpvOp opcode = spirv_opcode(at);
        uint32_t *copy =
            spirv_begin(linker->writer, SECTION_ROUTINES, opcode, spirv_length(at) - 1);
        for (uint32_t word = 1; word < spirv_length(at); word++) {
            copy[word - 1] = relocate(linker, at, word);
        }
        if (opcode == SpvOpFunctionParameter) {
            if (spirv_opcode(linker->symbols[at[1]].definition) == SpvOpTypePointer) {
                callee.variables[parameter] =
                    spirv_add_result(linker->writer, SECTION_VARIABLES, SpvOpVariable, copy[0],
                                     WORDS(SpvStorageClassFunction));
            }
            parameter++;
        } else if (opcode == SpvOpFunctionEnd) {
            return callee;
        }
    }
}

void spirv_link(Writer *writer, RoutineSet wanted, bool with_names, Callee callees[ROUTINE_COUNT]) {
    Linker linker = {writer, JOB_ARRAY(writer->job, Symbol, library[BOUND_WORD]), {0}};
    index_library(&linker, wanted);
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++) {
        if (wanted >> routine & 1) {
            callees[routine] = copy_function(&linker, linker.functions[routine]);
            if (with_names) {
                spirv_name(writer, callees[routine].function, routines[routine].name);
            }
        }
    }
    JOB_RELEASE_ARRAY(writer->job, linker.symbols, library[BOUND_WORD]);
}

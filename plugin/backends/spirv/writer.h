/* A SPIR-V module under construction. Its sections grow side by side, so whoever needs a type, a
 * constant or a capability asks for it on the spot, and the module has only what was asked for. */
#ifndef REFRACT_BACKENDS_SPIRV_WRITER_H
#define REFRACT_BACKENDS_SPIRV_WRITER_H

#include "backends/backend.h"
#include "base/map.h"

#include <GLSL.std.450.h>
#include <spirv.h>

typedef uint32_t Id;

typedef struct Words {
    const uint32_t *items;
    uint32_t count;
} Words;

#define NO_WORDS ((Words){0})
#define WORDS(...) \
    ((Words){(const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__}))})

/* In the order that a module has them. */
typedef enum Section {
    SECTION_CAPABILITIES,
    SECTION_EXTENSIONS,
    SECTION_IMPORTS,
    SECTION_ENTRY_POINT,
    SECTION_MODES,
    SECTION_NAMES,
    SECTION_DECORATIONS,
    SECTION_DECLARATIONS,
    SECTION_ROUTINES,
    SECTION_VARIABLES, /* the start of main */
    SECTION_CODE,      /* the rest of it */
    SECTION_COUNT
} Section;

typedef LIST(uint32_t) WordList;

typedef struct Writer {
    Job *job;
    uint32_t stage;
    const WorkaroundSet *workarounds;
    Id last_id;
    WordList sections[SECTION_COUNT];
    Map declared; /* from a declaration's hash to one past its place in its section */
    Id types[TYPE_COUNT];
    Id standard_library;
} Writer;

static inline Id spirv_new_id(Writer *writer) {
    return ++writer->last_id;
}

/* Makes the next id one that no other stage skips to. */
static inline void spirv_skip_to_own_id(Writer *writer) {
    while (writer->workarounds->has[WORKAROUND_SPIRV_ID_NAMES] &&
           (writer->last_id + 1) % REFRACT_STAGE_COUNT != writer->stage) {
        writer->last_id++;
    }
}

static inline SpvOp spirv_opcode(const uint32_t *instruction) {
    return (SpvOp)(*instruction & SpvOpCodeMask);
}

static inline uint32_t spirv_length(const uint32_t *instruction) {
    return *instruction >> SpvWordCountShift;
}

void spirv_reserve(Writer *writer, Section section, uint32_t more);

/* Adds an instruction, and gives its operands to fill in before the section grows again. */
static inline uint32_t *spirv_begin(Writer *writer, Section section, SpvOp opcode, uint32_t count) {
    WordList *words = &writer->sections[section];
    if (count >= words->capacity - words->count) {
        spirv_reserve(writer, section, count + 1);
    }
    uint32_t *instruction = words->items + words->count;
    words->count += count + 1;
    *instruction = (count + 1) << SpvWordCountShift | opcode;
    return instruction + 1;
}

static inline uint32_t *spirv_copy(uint32_t *to, Words words) {
    for (uint32_t index = 0; index < words.count; index++) {
        *to++ = words.items[index];
    }
    return to;
}

static inline void spirv_add(Writer *writer, Section section, SpvOp opcode, Words operands) {
    spirv_copy(spirv_begin(writer, section, opcode, operands.count), operands);
}

/* Adds an instruction that has a type and a result. */
static inline Id spirv_add_result(Writer *writer, Section section, SpvOp opcode, Id type,
                                  Words operands) {
    uint32_t *words = spirv_begin(writer, section, opcode, 2 + operands.count);
    words[0] = type;
    words[1] = spirv_new_id(writer);
    spirv_copy(words + 2, operands);
    return words[1];
}

void spirv_add_string(Writer *writer, Section section, SpvOp opcode, Words before,
                      const char *string, Words after);
void spirv_name(Writer *writer, Id id, const char *name);

/* `decoration` is its number and then its operands. */
static inline void spirv_decorate(Writer *writer, Id id, Words decoration) {
    uint32_t *words = spirv_begin(writer, SECTION_DECORATIONS, SpvOpDecorate, 1 + decoration.count);
    words[0] = id;
    spirv_copy(words + 1, decoration);
}

/* Declares the capability once, with the extension that it comes from. */
void spirv_require(Writer *writer, SpvCapability capability);
/* GLSL.std.450. */
Id spirv_standard_library(Writer *writer);

/* Appends the finished module. */
void spirv_finish(Writer *writer, Text *text);

#endif

/* A module that glslang has just made, indexed so that its variables can be given places. Since it
 * comes from there, nothing in it is checked. */
#ifndef REFRACT_IMPORT_MODULE_H
#define REFRACT_IMPORT_MODULE_H

#include "import/compiler.h"

#include <refract/ir.h>
#include <spirv.h>

typedef struct ImportId {
    const uint32_t *words; /* of its instruction, for a type, a constant or a global variable */
    const char *name;
    uint32_t location, binding; /* or REFRACT_NONE; module_write puts them in */
    /* A struct has these, and a location, from any of its members too. */
    bool is_block, is_built_in, is_per_patch;
    uint64_t member_locations; /* a bit for each that its members cover */
} ImportId;

typedef struct ImportModule {
    uint32_t stage;
    CompiledGlsl code;
    ImportId *ids;
    ARRAY(ImportId *) variables; /* the global ones */
} ImportModule;

/* The code stays the caller's. */
ImportModule import_module_of(uint32_t stage, CompiledGlsl code);
ImportModule import_module_copy(const ImportModule *module);
void import_module_free(ImportModule *module);
/* The code with its ids' locations and bindings, and no initialiser on a uniform, for the caller to
 * free. Its lines count from `first_line`. */
CompiledGlsl import_module_write(const ImportModule *module, uint32_t first_line);

static inline SpvOp id_opcode(const ImportId *id) {
    return (SpvOp)(id->words[0] & SpvOpCodeMask);
}

static inline uint32_t id_word_count(const ImportId *id) {
    return id->words[0] >> SpvWordCountShift;
}

static inline SpvStorageClass variable_class(const ImportId *variable) {
    return (SpvStorageClass)variable->words[3];
}

const ImportId *variable_type(const ImportModule *module, const ImportId *variable);
/* The members of a struct, or the elements, columns or components of another type; 0 for the rest.
 */
uint32_t type_part_count(const ImportModule *module, const ImportId *type);
const ImportId *type_part(const ImportModule *module, const ImportId *type, uint32_t index);
/* The type below all of its arrays. */
const ImportId *type_element(const ImportModule *module, const ImportId *type);
/* Of a scalar, a vector or a matrix. A bool has 4. */
uint32_t type_scalar_bytes(const ImportModule *module, const ImportId *type);
/* Those that it takes between stages. It stops counting just past the limit. */
uint32_t type_locations(const ImportModule *module, const ImportId *type);
uint64_t location_mask(uint32_t location, uint32_t count);
/* The member's index, or REFRACT_NONE. */
uint32_t type_find_member(const ImportModule *module, const ImportId *type, const char *name,
                          size_t length);

#endif

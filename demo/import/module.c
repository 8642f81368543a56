#include "import/module.h"

#include <stdlib.h>
#include <string.h>

enum { BOUND_WORD = 3, HEADER_WORDS = 5 };

#define EACH_INSTRUCTION(at, code)                                                        \
    for (const uint32_t *at = (code).words + HEADER_WORDS; /* NOLINT(bugprone-macro-*) */ \
         (at) < (code).words + (code).word_count; (at) += *(at) >> SpvWordCountShift)

static void note_decoration(ImportId *id, const uint32_t *decoration) {
    id->is_block |= *decoration == SpvDecorationBlock;
    id->is_built_in |= *decoration == SpvDecorationBuiltIn;
    id->is_per_patch |= *decoration == SpvDecorationPatch;
    if (*decoration == SpvDecorationLocation) {
        id->location = decoration[1];
    } else if (*decoration == SpvDecorationBinding) {
        id->binding = decoration[1];
    }
}

static bool is_type(SpvOp opcode) {
    return opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeFunction;
}

ImportModule import_module_of(uint32_t stage, CompiledGlsl code) {
    ImportModule module = {stage, code, .ids = ALLOCATE(ImportId, code.words[BOUND_WORD])};
    for (uint32_t id = 0; id < code.words[BOUND_WORD]; id++) {
        module.ids[id] = (ImportId){.name = "", .location = REFRACT_NONE, .binding = REFRACT_NONE};
    }
    EACH_INSTRUCTION(at, code) {
        const SpvOp opcode = (SpvOp)(*at & SpvOpCodeMask);
        if (opcode == SpvOpName) {
            module.ids[at[1]].name = (const char *)&at[2];
        } else if (opcode == SpvOpDecorate) {
            note_decoration(&module.ids[at[1]], &at[2]);
        } else if (opcode == SpvOpMemberDecorate) {
            note_decoration(&module.ids[at[1]], &at[3]);
        } else if (is_type(opcode)) {
            module.ids[at[1]].words = at;
        } else if (opcode >= SpvOpConstantTrue && opcode <= SpvOpSpecConstantOp) {
            module.ids[at[2]].words = at;
        } else if (opcode == SpvOpVariable && at[3] != SpvStorageClassFunction) {
            module.ids[at[2]].words = at;
            ARRAY_APPEND(module.variables) = &module.ids[at[2]];
        }
    }
    EACH_INSTRUCTION(at, code) {
        if ((*at & SpvOpCodeMask) == SpvOpMemberDecorate && at[3] == SpvDecorationLocation) {
            ImportId *block = &module.ids[at[1]];
            block->member_locations |=
                location_mask(at[4], type_locations(&module, type_part(&module, block, at[2])));
        }
    }
    return module;
}

ImportModule import_module_copy(const ImportModule *module) {
    ImportModule copy = import_module_of(module->stage, module->code);
    memcpy(copy.ids, module->ids, module->code.words[BOUND_WORD] * sizeof *copy.ids);
    return copy;
}

void import_module_free(ImportModule *module) {
    free(module->ids);
    free(module->variables.items);
}

static uint32_t *write_places(const ImportModule *module, uint32_t *out) {
    for (uint32_t index = 0; index < module->variables.count; index++) {
        const ImportId *variable = module->variables.items[index];
        const uint32_t places[][2] = {{SpvDecorationLocation, variable->location},
                                      {SpvDecorationBinding, variable->binding}};
        for (size_t place = 0; place < COUNT_OF(places); place++) {
            if (places[place][1] != REFRACT_NONE) {
                *out++ = 4 << SpvWordCountShift | SpvOpDecorate;
                *out++ = variable->words[2];
                *out++ = places[place][0];
                *out++ = places[place][1];
            }
        }
    }
    return out;
}

CompiledGlsl import_module_write(const ImportModule *module, uint32_t first_line) {
    CompiledGlsl code = module->code;
    code.words = ALLOCATE(uint32_t, code.word_count + (size_t)module->variables.count * 8);
    uint32_t *out = (uint32_t *)memcpy(code.words, module->code.words, HEADER_WORDS * sizeof *out) +
                    HEADER_WORDS;
    bool has_places = false;
    EACH_INSTRUCTION(at, module->code) {
        const SpvOp opcode = (SpvOp)(*at & SpvOpCodeMask);
        uint32_t count = *at >> SpvWordCountShift;
        if (!has_places && (is_type(opcode) || opcode == SpvOpLine)) {
            out = write_places(module, out);
            has_places = true;
        }
        if (opcode == SpvOpDecorate &&
            (at[2] == SpvDecorationLocation || at[2] == SpvDecorationBinding)) {
            continue;
        }
        count = opcode == SpvOpVariable && at[3] == SpvStorageClassUniformConstant ? 4 : count;
        memcpy(out, at, count * sizeof *out);
        *out = count << SpvWordCountShift | opcode;
        if (opcode == SpvOpLine) {
            out[2] += first_line - 1;
        }
        out += count;
    }
    code.word_count = (uint32_t)(out - code.words);
    return code;
}

const ImportId *variable_type(const ImportModule *module, const ImportId *variable) {
    return &module->ids[module->ids[variable->words[1]].words[3]];
}

uint32_t type_part_count(const ImportModule *module, const ImportId *type) {
    switch (id_opcode(type)) {
    case SpvOpTypeStruct: return id_word_count(type) - 2;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: return type->words[3];
    case SpvOpTypeArray: {
        const ImportId *length = &module->ids[type->words[3]];
        return id_opcode(length) == SpvOpSpecConstantOp ? 1 : length->words[3];
    }
    default: return 0;
    }
}

const ImportId *type_part(const ImportModule *module, const ImportId *type, uint32_t index) {
    return &module->ids[type->words[2 + (id_opcode(type) == SpvOpTypeStruct ? index : 0)]];
}

const ImportId *type_element(const ImportModule *module, const ImportId *type) {
    while (id_opcode(type) == SpvOpTypeArray || id_opcode(type) == SpvOpTypeRuntimeArray) {
        type = type_part(module, type, 0);
    }
    return type;
}

uint32_t type_scalar_bytes(const ImportModule *module, const ImportId *type) {
    while (type_part_count(module, type)) {
        type = type_part(module, type, 0);
    }
    const bool is_number = id_opcode(type) == SpvOpTypeInt || id_opcode(type) == SpvOpTypeFloat;
    return is_number ? type->words[2] / 8 : 4;
}

uint32_t type_find_member(const ImportModule *module, const ImportId *type, const char *name,
                          size_t length) {
    EACH_INSTRUCTION(at, module->code) {
        if ((*at & SpvOpCodeMask) == SpvOpMemberName && &module->ids[at[1]] == type &&
            strncmp((const char *)&at[3], name, length) == 0 && !((const char *)&at[3])[length]) {
            return at[2];
        }
    }
    return REFRACT_NONE;
}

uint32_t type_locations(const ImportModule *module, const ImportId *type) {
    const uint32_t parts = type_part_count(module, type);
    uint64_t count = 0;
    if (id_opcode(type) == SpvOpTypeStruct) {
        for (uint32_t member = 0; member < parts; member++) {
            count += type_locations(module, type_part(module, type, member));
        }
    } else if (id_opcode(type) == SpvOpTypeArray || id_opcode(type) == SpvOpTypeMatrix) {
        count = (uint64_t)parts * type_locations(module, type_part(module, type, 0));
    } else {
        count = parts * type_scalar_bytes(module, type) > 16 ? 2 : 1;
    }
    return count > REFRACT_MAX_GENERICS ? REFRACT_MAX_GENERICS + 1 : (uint32_t)count;
}

uint64_t location_mask(uint32_t location, uint32_t count) {
    return location < REFRACT_MAX_GENERICS ? ((UINT64_C(1) << count) - 1) << location : 0;
}

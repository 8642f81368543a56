/* SPIR-V, with mutations that keep its instructions whole. */
#include "promises.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t bytes, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t bytes, size_t most, unsigned seed);

enum { HEADER_WORDS = 5, MOST_WORDS = 1 << 14 };

typedef struct Instructions {
    uint32_t words[MOST_WORDS];
    size_t word_count;
    size_t starts[MOST_WORDS + 1]; /* and where the last one ends */
    size_t count;
} Instructions;

static void split(Instructions *module) {
    size_t next = HEADER_WORDS;
    for (module->count = 0; next < module->word_count; module->count++) {
        const size_t length = module->words[next] >> 16;
        if (!length || length > module->word_count - next) {
            break;
        }
        module->starts[module->count] = next;
        next += length;
    }
    module->starts[module->count] = next;
}

/* Puts a copy of one instruction, or nothing, in the place of another. */
static void replace(Instructions *module, size_t old, size_t source, bool deletes, size_t most) {
    static uint32_t copy[MOST_WORDS];
    const size_t *starts = module->starts;
    const size_t length = deletes ? 0 : starts[source + 1] - starts[source];
    const size_t rest = module->word_count - starts[old + 1];
    if (starts[old] + length + rest <= most) {
        memcpy(copy, module->words + starts[source], length * sizeof *copy);
        memmove(module->words + starts[old] + length, module->words + starts[old + 1],
                rest * sizeof *copy);
        memcpy(module->words + starts[old], copy, length * sizeof *copy);
        module->word_count = starts[old] + length + rest;
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t bytes, size_t most, unsigned seed) {
    static Instructions module;
    most = most < sizeof module.words ? most : sizeof module.words;
    module.word_count = (bytes < most ? bytes : most) / sizeof *module.words;
    memcpy(module.words, data, module.word_count * sizeof *module.words);
    split(&module);
    const uint64_t draws = choices_for((const uint8_t *)&seed, sizeof seed);
    const uint32_t way = seed % 8;
    if (!module.count || !way) {
        return LLVMFuzzerMutate(data, bytes, most);
    }
    const size_t chosen = (draws & 0xffff) % module.count;
    const size_t other = (draws >> 16 & 0xffff) % module.count;
    uint32_t *words = module.words + module.starts[chosen];
    const uint32_t *donor = module.words + module.starts[other];
    uint32_t *operand = &words[(draws >> 32 & 0xff) % (*words >> 16)];
    const uint32_t step = (uint32_t)(draws >> 40 & 7) - 4U;
    if (way <= 2) {
        replace(&module, chosen, other, way == 1, most / sizeof *words);
    } else if (way == 3) {
        *words = (*words & 0xffff0000U) | (*donor & 0xffff);
    } else if (way <= 5 || operand == words) {
        *operand += step;
    } else {
        *operand = donor[(draws >> 48) % (*donor >> 16)];
    }
    memcpy(data, module.words, module.word_count * sizeof *words);
    return module.word_count * sizeof *words;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    const uint64_t choices = choices_for(data, bytes);
    const refract_specialisation constant = {.id = 0, .bits = choices >> 60};
    const refract_spirv_info info = {sizeof info,
                                     choices >> 59 & REFRACT_SPIRV_OPENGL,
                                     .code = data,
                                     .code_bytes = bytes,
                                     .specialisation_count = 1,
                                     .specialisations = &constant};
    refract_module module;
    if (accepts(plugin.api->module_from_spirv(plugin.instance, &info, &module), NULL)) {
        check_module(module);
        check_in_pipeline(module, choices);
    }
    return 0;
}

#include "backends/spirv/writer.h"

enum {
    VERSION_1_0 = 0x10000,
    UNREGISTERED_GENERATOR = 0,
    MAX_ID = (1 << 22) - 2, /* one of SPIR-V's universal limits */
    LEAST_SECTION_WORDS = 32,
};

void spirv_reserve(Writer *writer, Section section, uint32_t more) {
    WordList *words = &writer->sections[section];
    const uint32_t capacity = words->capacity * 2 + more + LEAST_SECTION_WORDS;
    words->items = job_resize(writer->job, words->items, words->capacity * sizeof(uint32_t),
                              capacity * sizeof(uint32_t));
    words->capacity = capacity;
}

void spirv_add_string(Writer *writer, Section section, SpvOp opcode, Words before,
                      const char *string, Words after) {
    const uint32_t bytes = (uint32_t)strlen(string);
    const uint32_t count = bytes / 4 + 1;
    uint32_t *words = spirv_begin(writer, section, opcode, before.count + count + after.count);
    words = spirv_copy(words, before);
    memset(words, 0, count * sizeof *words);
    for (uint32_t index = 0; index < bytes; index++) {
        words[index / 4] |= (uint32_t)(unsigned char)string[index] << index % 4 * 8;
    }
    spirv_copy(words + count, after);
}

void spirv_name(Writer *writer, Id id, const char *name) {
    spirv_add_string(writer, SECTION_NAMES, SpvOpName, WORDS(id), name, NO_WORDS);
}

static const char *extension_of(SpvCapability capability) {
    switch (capability) {
    case SpvCapabilitySubgroupBallotKHR: return "SPV_KHR_shader_ballot";
    case SpvCapabilitySubgroupVoteKHR: return "SPV_KHR_subgroup_vote";
    case SpvCapabilityDrawParameters: return "SPV_KHR_shader_draw_parameters";
    case SpvCapabilityShaderViewportIndexLayerEXT: return "SPV_EXT_shader_viewport_index_layer";
    case SpvCapabilityShaderViewportMaskNV: return "SPV_NV_viewport_array2";
    case SpvCapabilityDemoteToHelperInvocationEXT: return "SPV_EXT_demote_to_helper_invocation";
    case SpvCapabilitySignedZeroInfNanPreserve: return "SPV_KHR_float_controls";
    default: return NULL;
    }
}

void spirv_require(Writer *writer, SpvCapability capability) {
    const WordList *declared = &writer->sections[SECTION_CAPABILITIES];
    for (uint32_t at = 1; at < declared->count; at += 2) {
        if (declared->items[at] == capability) {
            return;
        }
    }
    spirv_add(writer, SECTION_CAPABILITIES, SpvOpCapability, WORDS(capability));
    const char *extension = extension_of(capability);
    if (extension) {
        spirv_add_string(writer, SECTION_EXTENSIONS, SpvOpExtension, NO_WORDS, extension, NO_WORDS);
    }
}

Id spirv_standard_library(Writer *writer) {
    if (!writer->standard_library) {
        writer->standard_library = spirv_new_id(writer);
        spirv_add_string(writer, SECTION_IMPORTS, SpvOpExtInstImport,
                         WORDS(writer->standard_library), "GLSL.std.450", NO_WORDS);
    }
    return writer->standard_library;
}

void spirv_finish(Writer *writer, Text *text) {
    if (writer->last_id > MAX_ID) {
        job_refuse(writer->job, "SPIR-V ids", "the shader needs %u ids, and SPIR-V allows %d",
                   writer->last_id, MAX_ID);
    }
    const uint32_t header[] = {SpvMagicNumber, VERSION_1_0, UNREGISTERED_GENERATOR,
                               writer->last_id + 1, 0};
    size_t bytes = sizeof header;
    for (Section section = 0; section < SECTION_COUNT; section++) {
        bytes += writer->sections[section].count * sizeof(uint32_t);
    }
    text_reserve(text, bytes);
    text_add_bytes(text, (const char *)header, sizeof header);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        const WordList *words = &writer->sections[section];
        if (words->count) {
            text_add_bytes(text, (const char *)words->items, words->count * sizeof(uint32_t));
        }
        LIST_RELEASE(writer->job, *words);
    }
    map_release(writer->job, &writer->declared);
}

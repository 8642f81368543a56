/* A source is the mark, which no text starts with; the flags; the count of specialisations, and the
 * id and bits of each; the entry point's name with its 0, or nothing; and then the code. Every
 * later release must read it. */
#include "cache/module_source.h"

#include "base/try.h"
#include "cache/wire.h"

static const char mark[] = {0, 'S', 'P', 'V'};
enum { SPECIALISATION_BYTES = 12 };

typedef struct Keeping {
    const refract_spirv_info *info;
    Module *module;
} Keeping;

static void keep(Job *job, void *context) {
    const Keeping *keeping = context;
    const refract_spirv_info *info = keeping->info;
    Text head = {.job = job};
    text_add_bytes(&head, mark, sizeof mark);
    wire_put(&head, info->flags, 4);
    wire_put(&head, info->specialisation_count, 4);
    for (uint32_t index = 0; index < info->specialisation_count; index++) {
        wire_put(&head, info->specialisations[index].id, 4);
        wire_put(&head, info->specialisations[index].bits, 8);
    }
    const char *entry = info->entry_point;
    wire_put_string(&head, entry ? (Slice){entry, entry + strlen(entry) + 1} : slice_of(""));
    const size_t bytes = head.count + (size_t)info->code_bytes;
    char *source = job_allocate_result(job, bytes);
    memcpy(source, head.bytes, head.count);
    memcpy(source + head.count, info->code, (size_t)info->code_bytes);
    keeping->module->source = (Slice){source, source + bytes};
}

refract_status module_read_and_keep(const Host *host, const refract_spirv_info *info,
                                    Module **module) {
    TRY(module_from_spirv(host, info, module));
    const refract_status status = job_do(host, keep, &(Keeping){info, *module});
    if (status != REFRACT_OK) {
        module_release(host, *module);
        *module = NULL;
    }
    return status;
}

bool is_module_source(Slice stored) {
    return slice_length(stored) >= sizeof mark && memcmp(stored.begin, mark, sizeof mark) == 0;
}

refract_status module_from_source(const Host *host, uint32_t stage, const char *name, Slice source,
                                  Module **module) {
    Reader reader = {.left = {source.begin + sizeof mark, source.end}};
    refract_spirv_info info = {.size = sizeof info, .name = name, .stages = 1U << stage};
    info.flags = wire_get_word(&reader);
    info.specialisation_count = wire_get_word(&reader);
    Reader constants = {
        .left = wire_take(&reader, (uint64_t)info.specialisation_count * SPECIALISATION_BYTES)};
    const Slice entry = wire_get_string(&reader);
    if (reader.overran || (!slice_is_empty(entry) && entry.end[-1])) {
        return host_error(host, REFRACT_ERROR_SYNTAX, "'%s' does not hold a whole module", name);
    }
    info.entry_point = slice_is_empty(entry) ? NULL : entry.begin;
    info.code = reader.left.begin;
    info.code_bytes = slice_length(reader.left);

    const size_t bytes = (info.specialisation_count + (size_t)1) * sizeof *info.specialisations;
    refract_specialisation *specialisations = host_allocate(host, bytes);
    if (!specialisations) {
        return REFRACT_ERROR_MEMORY;
    }
    for (uint32_t index = 0; index < info.specialisation_count; index++) {
        specialisations[index] = (refract_specialisation){.id = wire_get_word(&constants)};
        specialisations[index].bits = wire_get(&constants, 8);
    }
    info.specialisations = specialisations;
    const refract_status status = module_read_and_keep(host, &info, module);
    host_release(host, specialisations, bytes);
    return status;
}

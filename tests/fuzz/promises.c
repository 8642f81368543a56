#include "promises.h"

#include "validators.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

Plugin plugin;

/* Between them they take each side of every choice that a profile decides. */
static const char *const profile_texts[] = {
    "profile = 1",
    "profile = 1\n extensions = on\n faults = off\n subgroup-size = 32",
    "profile = 1\n extensions = on\n faults = on\n subgroup-size = 64",
    ("profile = 1\n extensions = on\n KHR_shader_subgroup = off\n NV_shader_atomic_int64 = off\n"
     "EXT_demote_to_helper_invocation = off\n subgroup-size = 8\n uniform-blocks = 2"),
};
static refract_profile profiles[COUNT_OF(profile_texts)];

int LLVMFuzzerInitialize(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter)
    (void)argc;
    (void)argv;
    Problem problem = {0};
    setenv("REFRACT_VALIDATE", "1", true);
    EXPECT(plugin_open(&plugin, NULL, &problem), "%s", problem.message);
    plugin.warnings = NULL;
    for (size_t index = 0; index < COUNT_OF(profiles); index++) {
        const char *text = profile_texts[index];
        MUST(profile_parse, NULL, text, strlen(text), &profiles[index]);
        restrict_to_validators(profiles[index]);
    }
    return 0;
}

void must_succeed(const char *function, refract_status status) {
    EXPECT(status == REFRACT_OK, "%s fails with status %d: line %u: %s", function, status,
           plugin.logged.line, plugin.logged.message);
}

bool accepts(refract_status status, uint32_t *line) {
    EXPECT((status == REFRACT_OK) == !plugin.logged.message, "status %d comes with the error '%s'",
           status, plugin.logged.message);
    EXPECT(status != REFRACT_ERROR_INTERNAL, "%s", plugin.logged.message);
    if (line) {
        *line = plugin.logged.line;
    }
    problem_clear(&plugin.logged);
    return status == REFRACT_OK;
}

static refract_module reprint(refract_module module, const refract_module_info *info) {
    refract_blob blob;
    refract_bytes text;
    MUST(module_print, module, &blob);
    MUST(blob_bytes, blob, &text);
    const refract_parse_info source = {
        .size = sizeof source, .stage = info->stage, .text = text.data, .text_bytes = text.count};
    refract_module copy;
    MUST(module_parse, &source, &copy);
    MUST(blob_destroy, blob);
    return copy;
}

static refract_module rebuild(refract_module module, const refract_module_info *info) {
    refract_builder builder;
    MUST(builder_create, info->stage, NULL, &builder);
    for (uint32_t index = 0; index < info->declaration_count; index++) {
        refract_declaration declaration = {.size = sizeof declaration};
        MUST(module_declaration, module, index, &declaration);
        MUST(builder_declare, builder, &declaration);
    }
    for (uint32_t index = 0; index < info->instruction_count; index++) {
        refract_instruction instruction = {.size = sizeof instruction};
        MUST(module_instruction, module, index, &instruction);
        MUST(builder_add, builder, &instruction);
    }
    refract_module copy;
    MUST(builder_finish, builder, &copy);
    return copy;
}

static void expect_same(refract_module copy, const refract_module_info *original, const char *how) {
    refract_module_info info = {.size = sizeof info};
    MUST(module_info, copy, &info);
    EXPECT(memcmp(info.hash, original->hash, sizeof info.hash) == 0, "%s changes the module", how);
    MUST(module_destroy, copy);
}

void check_module(refract_module module) {
    refract_module_info info = {.size = sizeof info};
    MUST(module_info, module, &info);
    expect_same(reprint(module, &info), &info, "printing and parsing");
    expect_same(rebuild(module, &info), &info, "walking and building");
}

void restrict_to_validators(refract_profile profile) {
    static const char *const unknown[] = {UNKNOWN_TO_GLSLANG};
    for (size_t index = 0; index < COUNT_OF(unknown); index++) {
        MUST(profile_set, profile, unknown[index], "off");
    }
}

/* Whoever repeats a finding with REFRACT_FUZZ_SHOW set sees what led to it. */
static void show(const refract_pipeline_info *info) {
    fprintf(stderr, "# flags %#x, backend %u, accuracy %u\n", info->flags, info->backend,
            info->accuracy);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        refract_blob blob;
        refract_bytes text;
        if (info->modules[stage].id) {
            MUST(module_print, info->modules[stage], &blob);
            MUST(blob_bytes, blob, &text);
            fprintf(stderr, "shader %s\n%send\n",
                    plugin.api->name_of(plugin.instance, REFRACT_NAMES_STAGE, stage),
                    (const char *)text.data);
            MUST(blob_destroy, blob);
        }
    }
}

refract_status check_translation(refract_profile profile, const refract_pipeline_info *info) {
    if (getenv("REFRACT_FUZZ_SHOW")) {
        show(info);
    }
    refract_translation translation;
    const refract_status status =
        plugin.api->translate(plugin.instance, profile, info, &translation);
    if (status != REFRACT_OK && getenv("REFRACT_FUZZ_SHOW")) {
        problem_print(&plugin.logged, stderr);
    }
    if (!accepts(status, NULL)) {
        return status;
    }
    refract_reflection reflection = {.size = sizeof reflection};
    refract_bytes code[REFRACT_STAGE_COUNT] = {{0}};
    MUST(translation_reflect, translation, &reflection);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (reflection.stages >> stage & 1) {
            MUST(translation_code, translation, stage, &code[stage]);
        }
    }
    validate_code(&reflection, code);
    MUST(translation_destroy, translation);
    return status;
}

refract_status check_variant(refract_pipeline_info info, uint64_t choices) {
    info.backend = choices & 4 ? REFRACT_BACKEND_SPIRV : REFRACT_BACKEND_GLSL;
    info.accuracy |= choices & 8 ? REFRACT_ACCURACY_EXACT : REFRACT_ACCURACY_FAST;
    info.flags |= choices >> 4 & (2 * REFRACT_PIPELINE_CONVERT_DEPTH - 1);
    if (!info.loop_limit) {
        info.loop_limit = choices >> 9 & 7;
    }
    return check_translation(profiles[choices % COUNT_OF(profiles)], &info);
}

uint64_t choices_for(const uint8_t *data, size_t bytes) {
    return XXH3_64bits(data, bytes);
}

static void add_stage(refract_pipeline_info *info, uint32_t stage, const char *text) {
    if (!info->modules[stage].id) {
        const refract_parse_info source = {sizeof source, stage, .text = text,
                                           .text_bytes = strlen(text)};
        MUST(module_parse, &source, &info->modules[stage]);
    }
}

void check_in_pipeline(refract_module module, uint64_t choices) {
    refract_module_info about = {.size = sizeof about};
    MUST(module_info, module, &about);
    const uint32_t stage = about.stage;
    refract_pipeline_info info = {.size = sizeof info};
    info.modules[stage] = module;
    if (stage != REFRACT_STAGE_COMPUTE) {
        add_stage(&info, REFRACT_STAGE_VERTEX,
                  "%1 = GetAttribute Generic0X, 0\n SetAttribute Generic0X, %1, 0");
    }
    if (stage == REFRACT_STAGE_TESS_CONTROL) {
        add_stage(&info, REFRACT_STAGE_TESS_EVAL,
                  "domain quads equal cw\n %1 = GetPatch Component0\n"
                  "%2 = GetAttribute Generic0X, 1\n"
                  "SetAttribute PositionX, %1, 0\n SetAttribute PositionY, %2, 0");
    }
    const refract_status status = check_variant(info, choices);
    EXPECT(status == REFRACT_OK || status == REFRACT_ERROR_UNSUPPORTED,
           "a valid module does not translate: status %d", status);
    for (uint32_t each = 0; each < REFRACT_STAGE_COUNT; each++) {
        MUST(module_destroy, info.modules[each]);
    }
}

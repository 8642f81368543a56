/* IR as text, in each stage that takes it. */
#include "promises.h"

static refract_status parse(uint32_t stage, const void *text, size_t bytes,
                            refract_module *module) {
    const refract_parse_info info = {
        .size = sizeof info, .stage = stage, .text = text, .text_bytes = bytes};
    return plugin.api->module_parse(plugin.instance, &info, module);
}

static void add_stage(refract_pipeline_info *info, uint32_t stage, const char *text) {
    if (!info->modules[stage].id) {
        must_succeed("module_parse", parse(stage, text, strlen(text), &info->modules[stage]));
    }
}

/* Puts it among the stages that it cannot do without. */
static void check_in_pipeline(refract_module module, uint32_t stage, uint64_t choices) {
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    refract_status status = REFRACT_OK;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT && status != REFRACT_ERROR_SYNTAX;
         stage++) {
        refract_module module;
        status = parse(stage, data, bytes, &module);
        if (accepts(status, NULL)) {
            check_module(module);
            check_in_pipeline(module, stage, choices_for(data, bytes));
        }
    }
    return 0;
}

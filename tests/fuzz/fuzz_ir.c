/* IR as text, in each stage that takes it. */
#include "promises.h"

static refract_status parse(uint32_t stage, const void *text, size_t bytes,
                            refract_module *module) {
    const refract_parse_info info = {
        .size = sizeof info, .stage = stage, .text = text, .text_bytes = bytes};
    return plugin.api->module_parse(plugin.instance, &info, module);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    refract_status status = REFRACT_OK;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT && status != REFRACT_ERROR_SYNTAX;
         stage++) {
        refract_module module;
        status = parse(stage, data, bytes, &module);
        if (accepts(status, NULL)) {
            check_module(module);
            check_in_pipeline(module, choices_for(data, bytes));
        }
    }
    return 0;
}

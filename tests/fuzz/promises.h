/* What the plugin promises of any input, checked through its ABI. */
#ifndef REFRACT_TESTS_FUZZ_PROMISES_H
#define REFRACT_TESTS_FUZZ_PROMISES_H

#include "common/plugin.h"
#include "target.h"

/* Open from LLVMFuzzerInitialize on. */
extern Plugin plugin;

/* For a call that nothing in the input may break. */
#define MUST(function, ...) \
    must_succeed(#function, plugin.api->function(plugin.instance, __VA_ARGS__))
void must_succeed(const char *function, refract_status status);
/* For a call that may refuse its input, but must then say why. `line` may be null. */
bool accepts(refract_status status, uint32_t *line);

/* Printing and parsing the module, or walking and building it, gives the same module. */
void check_module(refract_module module);

/* Turns off the extensions that the validators do not know. */
void restrict_to_validators(refract_profile profile);
/* Translates to valid code, or is refused with a reason. Gives translate's status. */
refract_status check_translation(refract_profile profile, const refract_pipeline_info *info);
/* The same with a profile, an emitter, an accuracy and flags that the bits of `choices` pick. */
refract_status check_variant(refract_pipeline_info info, uint64_t choices);

/* The same for a module, among the stages that it cannot do without. It destroys the module. */
void check_in_pipeline(refract_module module, uint64_t choices);

/* Choices that follow from an input which has no room for them. */
uint64_t choices_for(const uint8_t *data, size_t bytes);

#endif

/* Declares api_NAME for each member of refract_api, with that member's type. */
#ifndef REFRACT_API_ENTRY_POINTS_H
#define REFRACT_API_ENTRY_POINTS_H

#include <refract/refract.h>

#define ENTRY_POINTS(X)       \
    X(instance_create)        \
    X(instance_destroy)       \
    X(blob_bytes)             \
    X(blob_destroy)           \
    X(name_find)              \
    X(name_of)                \
    X(opcode_info)            \
    X(builder_create)         \
    X(builder_declare)        \
    X(builder_add)            \
    X(builder_finish)         \
    X(builder_destroy)        \
    X(module_parse)           \
    X(module_print)           \
    X(module_info)            \
    X(module_declaration)     \
    X(module_instruction)     \
    X(module_destroy)         \
    X(profile_create)         \
    X(profile_parse)          \
    X(profile_print)          \
    X(profile_set)            \
    X(profile_setting)        \
    X(profile_destroy)        \
    X(translate)              \
    X(translate_to_core)      \
    X(translation_code)       \
    X(translation_reflect)    \
    X(translation_destroy)    \
    X(device_create)          \
    X(device_probe)           \
    X(device_get_profile)     \
    X(device_set_profile)     \
    X(device_destroy)         \
    X(pipeline_create)        \
    X(pipeline_reflect)       \
    X(pipeline_programs)      \
    X(pipeline_destroy)       \
    X(bind)                   \
    X(bind_private)           \
    X(unbound_binding)        \
    X(pipeline_submit)        \
    X(pipeline_submit_stored) \
    X(pipeline_poll)          \
    X(pipeline_wait)          \
    X(pipeline_cancel)        \
    X(pipeline_set_priority)  \
    X(device_pump)            \
    X(worker_create)          \
    X(worker_run)             \
    X(worker_stop)            \
    X(worker_destroy)         \
    X(cache_open)             \
    X(cache_find)             \
    X(cache_list)             \
    X(cache_entry)            \
    X(cache_verify)           \
    X(cache_merge)            \
    X(cache_prune)            \
    X(cache_destroy)          \
    X(warmup_create)          \
    X(warmup_poll)            \
    X(warmup_cancel)          \
    X(warmup_destroy)         \
    X(capture)                \
    X(interpreter_poll)       \
    X(pipeline_tier)          \
    X(device_pace)            \
    X(module_from_spirv)

#define DECLARE(name) __typeof__(*(refract_api){0}.name) api_##name;
ENTRY_POINTS(DECLARE)
#undef DECLARE

#endif

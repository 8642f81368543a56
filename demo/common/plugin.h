/* The plugin, loaded with dlopen, and an instance of it whose diagnostics become problems. */
#ifndef REFRACT_COMMON_PLUGIN_H
#define REFRACT_COMMON_PLUGIN_H

#include "common/problem.h"

#include <pthread.h>
#include <refract/loader.h>
#include <stdatomic.h>

/* Must not move while it is open. */
typedef struct Plugin {
    const refract_api *api;
    refract_instance *instance;
    refract_library library;
    FILE *warnings; /* standard error at first; null drops them */
    /* What the instance holds now, and the most it has held. Set the peak to measure from there. */
    atomic_size_t live_bytes, peak_bytes;
    pthread_mutex_t lock;
    Problem logged; /* the first error since the last plugin_check */
} Plugin;

/* The tools' loop limit. */
enum { DEFAULT_LOOP_LIMIT = 60000 };

/* What the host asks of every pipeline. A scene adds flags, and may set the accuracy and the
 * loop limit. */
typedef struct PipelineOptions {
    uint32_t flags; /* refract_pipeline_flag */
    uint32_t backend;
    uint32_t accuracy;
    uint32_t loop_limit;
    bool imports;                /* plain GLSL goes through SPIR-V and the plugin */
    bool at_once;                /* the device has REFRACT_DEVICE_DRAW_AT_ONCE */
    uint32_t interpreted_stages; /* on such a device, a bit for each that is never compiled */
} PipelineOptions;

/* With a null `path` it takes $REFRACT_PLUGIN, or else the one that came with the program. The
 * instance validates its core code if $REFRACT_VALIDATE is 1. */
bool plugin_open(Plugin *plugin, const char *path, Problem *problem);
/* Also takes a plugin that is all zeros, or that failed to open. */
void plugin_close(Plugin *plugin);

/* True for REFRACT_OK. For any other status, raises what the plugin logged. */
bool plugin_check(Plugin *plugin, refract_status status, Problem *problem);
/* PLUGIN_CALL(plugin, problem, module_parse, &info, &module) */
#define PLUGIN_CALL(plugin, problem, function, ...) \
    plugin_check(plugin, (plugin)->api->function((plugin)->instance, __VA_ARGS__), problem)

/* Each is NAME=VALUE. */
bool plugin_apply_settings(Plugin *plugin, refract_profile profile, const Strings *settings,
                           Problem *problem);

#endif

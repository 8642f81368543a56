/* A stand-in for the plugin, which lets any host meet a faulty driver: it is the real plugin, but
 * its devices get their functions through the wrapper. $REFRACT_FAULTS lists the bugs, with
 * commas; $REFRACT_FAULTY_RENDERER confines them to renderers whose name holds that text. */
#include "calls.h"
#include "faulty_gl.h"

#include <refract/loader.h>
#include <stdlib.h>

static refract_library real;
static refract_api table;

static void choose_bugs(void) {
    const char *renderer = getenv("REFRACT_FAULTY_RENDERER");
    const char *chosen = getenv("REFRACT_FAULTS");
    if (!chosen ||
        (renderer && !strstr((const char *)real_calls.GetString(GL_RENDERER), renderer))) {
        return;
    }
    char *names = strdup(chosen);
    for (char *rest = names, *name; (name = strtok_r(rest, ",", &rest));) {
        const Injected bug = injected_named(name);
        if (bug == INJECTED_COUNT) {
            fprintf(stderr, "REFRACT_FAULTS: there is no bug '%s'\n", name);
            exit(EXIT_FAILURE);
        }
        faulty_driver.bugs[bug] = true;
    }
    free(names);
}

static refract_status REFRACT_CALL device_create(refract_instance *instance,
                                                 const refract_device_info *info,
                                                 refract_device *device) {
    faulty_reset(info);
    choose_bugs();
    refract_device_info wrapped = *info;
    wrapped.get_proc_address = faulty_get_proc_address;
    return real.api->device_create(instance, &wrapped, device);
}

__attribute__((visibility("default"))) const refract_api *REFRACT_CALL
refract_get_api(uint32_t version) {
    if (version != REFRACT_VERSION || (!real.api && !refract_load(&real, REAL_PLUGIN))) {
        return NULL;
    }
    table = *real.api;
    table.device_create = device_create;
    return &table;
}

#include "translate/backends.h"

#include "backends/glsl/glsl.h"
#include "backends/spirv/spirv.h"

static const Backend *const backends[] = {&glsl_backend, &spirv_backend};

const Backend *backend_for(uint32_t id) {
    for (size_t index = 0; index < COUNT_OF(backends); index++) {
        if (backends[index]->id == id) {
            return backends[index];
        }
    }
    return &glsl_backend;
}

const Backend *backend_preferred(const Profile *profile, Module *const *modules) {
    for (size_t index = 0; index < COUNT_OF(backends); index++) {
        if (backends[index]->is_preferred && backends[index]->is_preferred(profile, modules)) {
            return backends[index];
        }
    }
    return NULL;
}

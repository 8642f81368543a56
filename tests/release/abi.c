/* The ABI alone, as debug information for abidiff: the plugin's own would hold its internals too.
 */
#include <refract/refract.h>

/* Macros leave no debug information. */
enum refract_macros {
    MAJOR = REFRACT_VERSION_MAJOR,
    STAGE_COUNT = REFRACT_STAGE_COUNT,
    NONE_INVERTED = ~REFRACT_NONE,
    MAX_CBUFS = REFRACT_MAX_CBUFS,
    MAX_STORAGE_BUFFERS = REFRACT_MAX_STORAGE_BUFFERS,
    MAX_TEXTURES = REFRACT_MAX_TEXTURES,
    MAX_IMAGES = REFRACT_MAX_IMAGES,
    MAX_GENERICS = REFRACT_MAX_GENERICS,
    MAX_COLORS = REFRACT_MAX_COLORS,
    MAX_OPERANDS = REFRACT_MAX_OPERANDS,
    MAX_LABEL_BYTES = REFRACT_MAX_LABEL_BYTES
};

const refract_api *refract_get_api(uint32_t version) {
    (void)version;
    return NULL;
}

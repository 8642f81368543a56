/* The plugin's one export. */
#include "api/entry_points.h"

#if defined(_WIN32)
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

#define MEMBER(name) .name = api_##name,
static const refract_api table = {
    .size = sizeof table, .version = REFRACT_VERSION, ENTRY_POINTS(MEMBER)};

#define COUNTED(name) COUNTED_##name,
enum { ENTRY_POINTS(COUNTED) ENTRY_POINT_COUNT };
_Static_assert(sizeof table == offsetof(refract_api, instance_create) +
                                   ENTRY_POINT_COUNT * sizeof table.instance_create,
               "ENTRY_POINTS must list every member of refract_api");

EXPORTED const refract_api *REFRACT_CALL refract_get_api(uint32_t version) {
    return version >> 16 == REFRACT_VERSION_MAJOR && version <= REFRACT_VERSION ? &table : NULL;
}

#include "common/profiles.h"

#include <stdlib.h>

char *profile_text(Plugin *plugin, refract_profile profile, Problem *problem) {
    refract_blob blob = {0};
    refract_bytes bytes = {0};
    const bool printed = PLUGIN_CALL(plugin, problem, profile_print, profile, &blob) &&
                         PLUGIN_CALL(plugin, problem, blob_bytes, blob, &bytes);
    char *text = printed ? format_text("%s", (const char *)bytes.data) : NULL;
    plugin->api->blob_destroy(plugin->instance, blob);
    return text;
}

bool profile_from_text(Plugin *plugin, const char *text, refract_profile *profile,
                       Problem *problem) {
    return PLUGIN_CALL(plugin, problem, profile_parse, NULL, text, strlen(text), profile);
}

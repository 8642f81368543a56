/* What hosts do with the plugin's profiles. */
#ifndef REFRACT_COMMON_PROFILES_H
#define REFRACT_COMMON_PROFILES_H

#include "common/plugin.h"

/* The saved form, for the caller to free; null with a problem. */
char *profile_text(Plugin *plugin, refract_profile profile, Problem *problem);
bool profile_from_text(Plugin *plugin, const char *text, refract_profile *profile,
                       Problem *problem);

#endif

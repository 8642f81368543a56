/* Threads that are lent to a device's queue. */
#ifndef REFRACT_COMMON_CREW_H
#define REFRACT_COMMON_CREW_H

#include "common/context.h"
#include "common/plugin.h"

typedef struct Crew Crew;

/* Each thread gets a context that shares with `context`, or none if that is null. */
Crew *crew_start(Plugin *plugin, refract_device device, const Context *context, uint32_t count,
                 Problem *problem);
/* Also after the device has been destroyed. Takes null too. */
void crew_stop(Crew *crew);

#endif

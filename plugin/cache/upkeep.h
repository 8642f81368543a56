/* What is done to a whole cache. Each adds to a report that starts as zeros. It goes on past a file
 * that it cannot read or remove, and then fails. */
#ifndef REFRACT_CACHE_UPKEEP_H
#define REFRACT_CACHE_UPKEEP_H

#include "cache/cache.h"

refract_status cache_verify(Cache *cache, refract_cache_report *report);
refract_status cache_merge(Cache *cache, Cache *source, refract_cache_report *report);
refract_status cache_prune(Cache *cache, const refract_prune_info *info,
                           refract_cache_report *report);

#endif

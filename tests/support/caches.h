/* Filling, ageing and warming up caches. */
#ifndef REFRACT_TESTS_CACHES_H
#define REFRACT_TESTS_CACHES_H

#include "samples.h"

#include "common/problem.h"

bool has_entry(refract_cache cache, const char *key);
/* Adders, each with its number as its key. */
void store_many(refract_cache cache, uint32_t first, uint32_t end, uint64_t version);
/* All that are below the fixture's `folder`, which may be missing. */
Strings files_in(const char *folder);
uint32_t count_files(const char *folder);
uint64_t bytes_in(const char *folder);
/* Permissions bind root too once this thread has given up its right to override them. */
void heed_permissions(bool heeds);
/* Moves the last use of every file in the fixture's `folder` back. */
void age_files(const char *folder, time_t seconds);
refract_cache_report pruned(refract_cache cache, refract_prune_info info);

refract_warmup warming(refract_cache cache, uint32_t flags, uint64_t version);
/* Stops early once `enough` are ready. */
refract_progress pump_warm_up(refract_warmup warmup, uint32_t enough);
/* A whole warm-up of version 0, with its binaries written. */
refract_progress warmed(refract_cache cache);

#endif

/* Writes a cache entry as release 1.0 did, in format 1. That takes no driver, and no compile. */
#ifndef REFRACT_CLI_OLD_ENTRY_H
#define REFRACT_CLI_OLD_ENTRY_H

#include "common/problem.h"

#include <refract/translation.h>

typedef struct OldEntry {
    refract_bytes key;
    uint64_t version;
    refract_pipeline_info state;              /* its modules and overrides are ignored */
    refract_bytes texts[REFRACT_STAGE_COUNT]; /* from module_print; empty for an absent stage */
} OldEntry;

bool old_entry_write(const OldEntry *entry, const char *cache_folder, Problem *problem);

#endif

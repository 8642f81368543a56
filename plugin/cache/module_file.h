/* A module is stored once, for all the entries that name it. It is stored as text, because that
 * form of the IR is frozen and its parser checks its input, and is named by the text's digest.
 * One from SPIR-V has its source in place of the text.
 *
 * No lock keeps upkeep from removing a module that an entry is about to name. The file's time
 * does. A writer leases the module by putting that time in the future, writes the entry, and sets
 * it to the present. Upkeep notes the time, then reads all entries, and removes a module that none
 * of them names only if the time is still the same, and is not a lease. */
#ifndef REFRACT_CACHE_MODULE_FILE_H
#define REFRACT_CACHE_MODULE_FILE_H

#include "cache/record.h"

typedef struct ModuleFile {
    Digest name;
    Slice text;
    bool is_stored; /* a sound file of that name has been seen */
} ModuleFile;

/* Prints the module only if its name is unknown, or its file is not sound. */
ModuleFile module_file_of(Job *job, const Cache *cache, const Module *module);
/* Gives a new reference. `path` is for diagnostics. */
refract_status module_file_parse(const Cache *cache, const Host *host, const ModuleFile *file,
                                 uint32_t stage, const char *path, Module **module);

/* Both write the file if it is not stored, and return a logged error. */
refract_status module_file_lease(Job *job, Cache *cache, ModuleFile *file);
refract_status module_file_end_lease(Job *job, Cache *cache, ModuleFile *file);

/* For one that no entry has named since its time was `noted`. 0, an errno value, or EAGAIN if a
 * writer has wanted it since. */
int module_file_remove(Cache *cache, Digest name, int64_t noted);

#endif

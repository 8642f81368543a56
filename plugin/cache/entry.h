/* What the two layers hold: portable entries, and program binaries. */
#ifndef REFRACT_CACHE_ENTRY_H
#define REFRACT_CACHE_ENTRY_H

#include "cache/recipe.h"
#include "cache/record.h"

/* What the host says about an entry. */
typedef struct Label {
    Slice key, user_data;
    uint64_t version;
} Label;

typedef struct Entry {
    Record record;
    Label label;
    uint32_t stages;
} Entry;

Digest entry_name(Slice key);
Entry entry_read(Job *job, const Cache *cache, Digest name, RecordExtent extent);
/* NOT_FOUND for one that is missing, unreadable, or not of `*version` (which may be null). */
refract_status entry_load(const Cache *cache, const Host *host, Digest name,
                          const uint64_t *version, Recipe *recipe);
/* Whether a sound entry's body makes a recipe: OK, NOT_FOUND, or MEMORY. `recipe` is empty unless
 * it does. */
refract_status entry_decode(const Cache *cache, const Host *host, Digest name, Slice body,
                            Recipe *recipe);
refract_status entry_store(Cache *cache, const Host *host, const Label *label,
                           const Recipe *recipe);

/* Bytes in the host's memory. All zeros is none. */
typedef struct Binary {
    char *bytes;
    size_t count;
} Binary;

/* None, for whatever reason, is just a miss. */
Binary binary_load(const Cache *cache, const Host *host, Digest name);
refract_status binary_store(Cache *cache, const Host *host, Digest name, Binary binary);
void binary_release(const Host *host, Binary *binary);

#endif

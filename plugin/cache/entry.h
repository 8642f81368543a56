/* What the two layers hold: portable entries, and program binaries. */
#ifndef REFRACT_CACHE_ENTRY_H
#define REFRACT_CACHE_ENTRY_H

#include "cache/cap.h"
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
Entry entry_read(Job *job, const Cache *cache, Digest name);
/* A checksum shows only that a file is as it was written, and anyone may have written it. This
 * makes a sound entry's recipe, or else finds the entry damaged. It fails only if memory runs out.
 * The caller releases `recipe`. */
refract_status entry_decode(const Cache *cache, const Host *host, Digest name, Entry *entry,
                            Recipe *recipe);
/* Warns of a damaged entry and removes it, so that the host finds none and stores it again. */
void entry_discard(const Cache *cache, Digest name);
/* NOT_FOUND for one that is missing, unreadable, not of `*version` (which may be null), or damaged
 * and so discarded. It does not count as a use. */
refract_status entry_load(const Cache *cache, const Host *host, Digest name,
                          const uint64_t *version, Recipe *recipe);
refract_status entry_store(Cache *cache, const Host *host, const Label *label,
                           const Recipe *recipe);

/* Bytes in the host's memory. All zeros is none. */
typedef struct Binary {
    char *bytes;
    size_t count;
} Binary;

/* None, for whatever reason, is just a miss. It does not count as a use. */
Binary binary_load(const Cache *cache, const Host *host, Digest name);
refract_status binary_store(Cache *cache, const Host *host, Digest name, Binary binary);
/* For one that nobody has used since `used`: stores it only if cap_reserve finds room. True if it
 * must be offered again. */
bool binary_offer(Cache *cache, const Host *host, Digest name, Binary binary, int64_t used);
void binary_release(const Host *host, Binary *binary);

#endif

/* What the two layers hold: portable entries, and program binaries. */
#ifndef REFRACT_CACHE_ENTRY_H
#define REFRACT_CACHE_ENTRY_H

#include "cache/cap.h"
#include "cache/recipe_format.h"

/* What the host says about an entry. */
typedef struct Label {
    Slice key, user_data;
    uint64_t version;
} Label;

typedef struct Entry {
    Record record; /* its condition is that of its modules too */
    Label label;
    ModuleFiles modules; /* in format 1, only their stages */
    bool has_faulty_module;
    Digest faulty_module;
} Entry;

Digest entry_name(Slice key);
Entry entry_read(Job *job, const Cache *cache, Digest name);
/* Gives the names of its modules, cheaply and unchecked. False if they cannot be known. */
bool entry_preview(const Cache *cache, Digest name, ModuleFiles *modules);
/* A checksum shows only that a file is as it was written, and anyone may have written it. This
 * makes a sound entry's recipe, or else finds the entry damaged. It fails only if memory runs out.
 * The caller releases `recipe`. */
refract_status entry_decode(const Cache *cache, const Host *host, Digest name, Entry *entry,
                            Recipe *recipe);
/* Warns of an entry that is damaged or incomplete. With `heals` it removes a damaged one, so that
 * the host finds none and stores it again. An incomplete one stays, as its module may come back. */
void entry_report(const Cache *cache, Digest name, const Entry *entry, bool heals);

/* Tells one storing of an entry from another. */
typedef struct Edition {
    uint64_t version;
    Digest checksum; /* of its file */
} Edition;

/* NOT_FOUND for one that is not sound, or not of `*version` (which may be null). It heals, and
 * migrates. It does not count as a use. */
refract_status entry_load(Cache *cache, const Host *host, Digest name, const uint64_t *version,
                          Recipe *recipe, Edition *edition);
/* That of its file now, cheaply and unchecked; zeros if there is none. */
Digest entry_checksum(const Cache *cache, Digest name);
refract_status entry_store(Cache *cache, const Host *host, const Label *label,
                           const Recipe *recipe);

/* These take a sound entry and its recipe. The first stores it in another cache. */
refract_status entry_copy(Cache *cache, const Host *host, Digest name, const Entry *entry,
                          const Recipe *recipe);
/* Rewrites one of an earlier format. After a failure it is as it was. */
refract_status entry_migrate(Cache *cache, const Host *host, Digest name, const Entry *entry,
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

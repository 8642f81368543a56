/* What translation knows about a driver. Plain data with no padding: copy, compare and hash it. */
#ifndef REFRACT_PROFILE_PROFILE_H
#define REFRACT_PROFILE_PROFILE_H

#include "base/suggest.h"
#include "workarounds/workarounds.h"

typedef enum Extension {
#define EXTENSION(identifier, summary) identifier,
#include "profile/settings.inc"
    EXTENSION_COUNT
} Extension;

typedef enum Limit {
#define LIMIT(identifier, name, plain, summary) LIMIT_##identifier,
#include "profile/settings.inc"
    LIMIT_COUNT
} Limit;

typedef enum Identity {
    IDENTITY_VENDOR,
    IDENTITY_RENDERER,
    IDENTITY_VERSION,
    IDENTITY_COUNT
} Identity;

enum { SETTING_TEXT_BYTES = 160 };

typedef struct Profile {
    char identity[IDENTITY_COUNT][SETTING_TEXT_BYTES]; /* padded with zeros */
    uint32_t extensions[EXTENSION_COUNT];
    uint32_t limits[LIMIT_COUNT];
    uint32_t bugs[WORKAROUND_COUNT]; /* refract_fault_state */
} Profile;

enum { SETTING_COUNT = IDENTITY_COUNT + EXTENSION_COUNT + LIMIT_COUNT + WORKAROUND_COUNT };

Profile profile_plain(void);
bool profile_has(const Profile *profile, Extension extension);
bool profile_works_around(const Profile *profile, Workaround workaround);
/* The lanes that may take turns at an atomic: `subgroup-size`, or llvmpipe's usual if unknown. */
static inline uint32_t profile_contenders(const Profile *profile) {
    return profile->limits[LIMIT_SUBGROUP_SIZE] ? profile->limits[LIMIT_SUBGROUP_SIZE] : 8;
}

/* Those that apply to that refract_backend. */
WorkaroundSet profile_workarounds(const Profile *profile, uint32_t backend);
/* Cuts what does not fit, and replaces what would not save as one line of UTF-8. */
void profile_set_identity(Profile *profile, Identity identity, Slice text);

const char *extension_name(Extension extension);
const char *limit_name(Limit limit);

/* Describes setting `index` of SETTING_COUNT. Its `text` points into `buffer`. */
refract_setting profile_setting(const Profile *profile, uint32_t index,
                                char buffer[SETTING_TEXT_BYTES]);

/* A profile as the host holds it: one that was saved may lack some settings. */
typedef struct PartialProfile {
    Profile profile;
    bool lacks[SETTING_COUNT];
} PartialProfile;

/* False if no setting has that name. */
bool profile_set(Job *job, PartialProfile *partial, Slice name, Slice value);
/* The setting that an unknown name may have meant. */
Suggestion profile_suggest(Slice name);
bool profile_is_same_driver(const Profile *profile, const Profile *other);
/* With what it lacks taken from `driver`, as far as that can stand for the profile's own driver. */
Profile profile_complete(const PartialProfile *partial, const Profile *driver);

/* The saved form. */
void profile_print(const PartialProfile *partial, Text *text);
/* Settings that the text lacks have their plain values, or those of a known driver. */
PartialProfile profile_parse(Job *job, const char *name, Slice text);

#endif

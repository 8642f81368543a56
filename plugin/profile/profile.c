#include "profile/profile.h"

#include <stdio.h>

enum {
    FIRST_EXTENSION = IDENTITY_COUNT,
    FIRST_LIMIT = FIRST_EXTENSION + EXTENSION_COUNT,
    FIRST_WORKAROUND = FIRST_LIMIT + LIMIT_COUNT,
};

static const struct Setting {
    const char *name, *summary;
    uint32_t kind;
    uint32_t plain; /* a limit's value in a plain profile */
} settings[FIRST_WORKAROUND] = {
    {"vendor", "GL_VENDOR", REFRACT_SETTING_TEXT, 0},
    {"renderer", "GL_RENDERER", REFRACT_SETTING_TEXT, 0},
    {"version", "GL_VERSION", REFRACT_SETTING_TEXT, 0},
#define EXTENSION(identifier, summary) {"GL_" #identifier, summary, REFRACT_SETTING_EXTENSION, 0},
#define LIMIT(identifier, name, plain, summary) {name, summary, REFRACT_SETTING_NUMBER, plain},

#include "profile/settings.inc"
};

static struct Setting setting_at(uint32_t index) {
    if (index < FIRST_WORKAROUND) {
        return settings[index];
    }
    const WorkaroundInfo *workaround = &workarounds[index - FIRST_WORKAROUND];
    return (struct Setting){workaround->name, workaround->bug, REFRACT_SETTING_FAULT, 0};
}

static const char *const bug_states[] = {
    [REFRACT_FAULT_UNKNOWN] = "unknown", [REFRACT_FAULT_ABSENT] = "absent",
    [REFRACT_FAULT_PRESENT] = "present", [REFRACT_FAULT_INCONCLUSIVE] = "inconclusive",
    [REFRACT_FAULT_FORCED] = "forced",
};

Profile profile_plain(void) {
    Profile profile = {0};
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        profile.limits[limit] = settings[FIRST_LIMIT + limit].plain;
    }
    return profile;
}

bool profile_has(const Profile *profile, Extension extension) {
    return profile->extensions[extension] != 0;
}

bool profile_works_around(const Profile *profile, Workaround workaround) {
    switch (profile->bugs[workaround]) {
    case REFRACT_FAULT_ABSENT: return workarounds[workaround].is_built_in;
    case REFRACT_FAULT_PRESENT:
    case REFRACT_FAULT_FORCED: return true;
    default: return workarounds[workaround].is_default;
    }
}

WorkaroundSet profile_workarounds(const Profile *profile, uint32_t backend) {
    WorkaroundSet set;
    for (Workaround workaround = 0; workaround < WORKAROUND_COUNT; workaround++) {
        set.has[workaround] = workarounds[workaround].backends >> backend & 1 &&
                              profile_works_around(profile, workaround);
    }
    return set;
}

void profile_set_identity(Profile *profile, Identity identity, Slice text) {
    char line[SETTING_TEXT_BYTES - 1];
    size_t length = 0;
    for (; length < sizeof line && length < slice_length(text); length++) {
        line[length] = (char)((unsigned char)text.begin[length] < ' ' ? ' ' : text.begin[length]);
    }
    for (size_t at = 0; (at += slice_utf8_length((Slice){line + at, line + length})) < length;) {
        line[at] = '?';
    }
    const Slice trimmed = slice_trim((Slice){line, line + length});
    memset(profile->identity[identity], 0, SETTING_TEXT_BYTES);
    memcpy(profile->identity[identity], trimmed.begin, slice_length(trimmed));
}

const char *extension_name(Extension extension) {
    return settings[FIRST_EXTENSION + extension].name;
}

const char *limit_name(Limit limit) {
    return settings[FIRST_LIMIT + limit].name;
}

refract_setting profile_setting(const Profile *profile, uint32_t index,
                                char buffer[SETTING_TEXT_BYTES]) {
    refract_setting setting = {
        .size = sizeof setting,
        .kind = setting_at(index).kind,
        .name = setting_at(index).name,
        .summary = setting_at(index).summary,
        .text = buffer,
    };
    switch (setting.kind) {
    case REFRACT_SETTING_TEXT: memcpy(buffer, profile->identity[index], SETTING_TEXT_BYTES); break;
    case REFRACT_SETTING_EXTENSION:
        setting.value = setting.active = profile->extensions[index - FIRST_EXTENSION];
        snprintf(buffer, SETTING_TEXT_BYTES, "%s", setting.value ? "on" : "off");
        break;
    case REFRACT_SETTING_NUMBER:
        setting.value = profile->limits[index - FIRST_LIMIT];
        snprintf(buffer, SETTING_TEXT_BYTES, "%u", setting.value);
        break;
    default:
        setting.value = profile->bugs[index - FIRST_WORKAROUND];
        setting.active = profile_works_around(profile, (Workaround)(index - FIRST_WORKAROUND));
        setting.flags = workarounds[index - FIRST_WORKAROUND].harm == HARM_HANGS
                            ? REFRACT_SETTING_PREVENTS_HANG
                            : 0;
        snprintf(buffer, SETTING_TEXT_BYTES, "%s", bug_states[setting.value]);
    }
    return setting;
}

static bool says_on(Slice value) {
    return slice_is(value, "on") || slice_is(value, "1") || slice_is(value, "true");
}

static bool says_off(Slice value) {
    return slice_is(value, "off") || slice_is(value, "0") || slice_is(value, "false");
}

static _Noreturn void bad_value(Job *job, uint32_t index, Slice value, const char *expected) {
    job_fail(job, REFRACT_ERROR_SYNTAX, "%s takes %s, not '%.*s'", setting_at(index).name, expected,
             SLICE_ARGUMENTS(value));
}

static uint32_t read_bug_state(Job *job, uint32_t index, Slice value) {
    if (says_on(value) || says_off(value)) {
        return says_on(value) ? REFRACT_FAULT_FORCED : REFRACT_FAULT_ABSENT;
    }
    for (uint32_t state = 0; state < COUNT_OF(bug_states); state++) {
        if (slice_is(value, bug_states[state])) {
            return state;
        }
    }
    bad_value(job, index, value, "on, off, present, absent, inconclusive, forced or unknown");
}

static void set_one(Job *job, Profile *profile, uint32_t index, Slice value) {
    uint64_t number;
    switch (setting_at(index).kind) {
    case REFRACT_SETTING_TEXT: profile_set_identity(profile, (Identity)index, value); break;
    case REFRACT_SETTING_EXTENSION:
        if (!says_on(value) && !says_off(value)) {
            bad_value(job, index, value, "on or off");
        }
        profile->extensions[index - FIRST_EXTENSION] = says_on(value);
        break;
    case REFRACT_SETTING_NUMBER:
        if (!slice_to_number(value, &number) || number > UINT32_MAX) {
            bad_value(job, index, value, "a whole number");
        }
        profile->limits[index - FIRST_LIMIT] = (uint32_t)number;
        break;
    default: profile->bugs[index - FIRST_WORKAROUND] = read_bug_state(job, index, value);
    }
}

static bool names_setting(Slice name, struct Setting setting) {
    switch (setting.kind) {
    case REFRACT_SETTING_EXTENSION:
        return slice_is(name, setting.name) || slice_is(name, setting.name + strlen("GL_")) ||
               slice_is(name, "extensions");
    case REFRACT_SETTING_FAULT: return slice_is(name, setting.name) || slice_is(name, "faults");
    default: return slice_is(name, setting.name);
    }
}

bool profile_set(Job *job, PartialProfile *partial, Slice name, Slice value) {
    bool known = false;
    for (uint32_t index = 0; index < SETTING_COUNT; index++) {
        if (names_setting(name, setting_at(index))) {
            set_one(job, &partial->profile, index, value);
            partial->lacks[index] = false;
            known = true;
        }
    }
    return known;
}

Suggestion profile_suggest(Slice name) {
    Suggestion suggestion = suggestion_for(name);
    for (uint32_t index = 0; index < SETTING_COUNT; index++) {
        suggestion_consider(&suggestion, setting_at(index).name);
    }
    return suggestion;
}

bool profile_is_same_driver(const Profile *profile, const Profile *other) {
    return memcmp(profile->identity, other->identity, sizeof profile->identity) == 0;
}

Profile profile_complete(const PartialProfile *partial, const Profile *driver) {
    Profile profile = partial->profile;
    const bool is_same = profile_is_same_driver(&profile, driver);
    for (Extension extension = 0; extension < EXTENSION_COUNT; extension++) {
        if (partial->lacks[FIRST_EXTENSION + extension] && is_same) {
            profile.extensions[extension] = driver->extensions[extension];
        }
    }
    /* Other plain values are safe on any driver, but a 0 would deny a limit that this one has. */
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        if (partial->lacks[FIRST_LIMIT + limit] && (is_same || !profile.limits[limit])) {
            profile.limits[limit] = driver->limits[limit];
        }
    }
    for (Workaround workaround = 0; workaround < WORKAROUND_COUNT; workaround++) {
        if (partial->lacks[FIRST_WORKAROUND + workaround] && is_same) {
            profile.bugs[workaround] = driver->bugs[workaround];
        }
    }
    return profile;
}

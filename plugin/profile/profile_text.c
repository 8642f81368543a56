/* A saved profile: "profile = 1", then one "name = value" a line. */
#include "profile/known_drivers.h"
#include "profile/profile.h"

enum { FORMAT_VERSION = 1, MAX_PROFILE_BYTES = 1 << 18 };

void profile_print(const PartialProfile *partial, Text *text) {
    text_format(text, "profile = %d\n", FORMAT_VERSION);
    for (uint32_t index = 0; index < SETTING_COUNT; index++) {
        char value[SETTING_TEXT_BYTES];
        const refract_setting setting = profile_setting(&partial->profile, index, value);
        if (!partial->lacks[index]) {
            text_format(text, "%s = %s\n", setting.name, setting.text);
        }
    }
}

static void check_version(Job *job, Slice name, Slice value) {
    uint64_t version;
    if (!slice_is(name, "profile") || !slice_to_number(value, &version)) {
        job_fail(job, REFRACT_ERROR_SYNTAX, "not a profile: it must start with 'profile = %d'",
                 FORMAT_VERSION);
    }
    if (version != FORMAT_VERSION) {
        job_fail(job, REFRACT_ERROR_SYNTAX, "profile version %.*s; this release reads version %d",
                 SLICE_ARGUMENTS(value), FORMAT_VERSION);
    }
}

/* A driver may call itself anything, so no comment can follow. */
static bool names_identity(Slice name) {
    return slice_is(name, "vendor") || slice_is(name, "renderer") || slice_is(name, "version");
}

static void check_encoding(Job *job, Slice line) {
    const size_t length = slice_utf8_length(line);
    if (length < slice_length(line)) {
        job_fail(job, REFRACT_ERROR_SYNTAX, "the profile is not UTF-8 text: it holds byte 0x%02x",
                 (unsigned char)line.begin[length]);
    }
}

static void warn_of_unknown(Job *job, Slice name) {
    const char *nearest = profile_suggest(name).nearest;
    if (nearest) {
        job_warn(job, "", "the unknown setting '%.*s' is ignored; did you mean '%s'?",
                 SLICE_ARGUMENTS(name), nearest);
    } else {
        job_warn(job, "", "the unknown setting '%.*s' is ignored; it may be from a later release",
                 SLICE_ARGUMENTS(name));
    }
}

/* With no driver at hand, its name still tells some of what is lacking. */
static void complete_by_name(PartialProfile *partial) {
    Profile named = profile_plain();
    memcpy(named.identity, partial->profile.identity, sizeof named.identity);
    known_drivers_apply(&named);
    partial->profile = profile_complete(partial, &named);
}

PartialProfile profile_parse(Job *job, const char *name, Slice text) {
    PartialProfile partial = {.profile = profile_plain()};
    memset(partial.lacks, true, sizeof partial.lacks);
    bool started = false;
    job->place.name = name;
    if (slice_length(text) > MAX_PROFILE_BYTES) {
        job_fail(job, REFRACT_ERROR_LIMIT, "a profile has at most %d KiB", MAX_PROFILE_BYTES >> 10);
    }
    while (!slice_is_empty(text)) {
        job->place.line++;
        Slice line = slice_trim(slice_take_line(&text));
        check_encoding(job, line);
        if (slice_is_empty(line) || *line.begin == '#') {
            continue;
        }
        const Slice name_part = slice_take_until(&line, '=');
        if (started && name_part.end == line.end) {
            job_fail(job, REFRACT_ERROR_SYNTAX, "a setting is written NAME = VALUE");
        }
        const Slice setting = slice_trim(name_part);
        const Slice value =
            slice_trim(names_identity(setting) ? line : slice_take_until(&line, '#'));
        if (!started) {
            check_version(job, setting, value);
            started = true;
        } else if (!profile_set(job, &partial, setting, value)) {
            warn_of_unknown(job, setting);
        }
    }
    if (!started) {
        job_fail(job, REFRACT_ERROR_SYNTAX, "not a profile: the file is empty");
    }
    complete_by_name(&partial);
    return partial;
}

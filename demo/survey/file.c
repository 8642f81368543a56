#include "survey/file.h"

#include "common/files.h"
#include "common/words.h"

#include <stdlib.h>
#include <string.h>

#define FORMAT_NAME "refract-survey"
enum { FORMAT_VERSION = 1 };

/* ---- The shape of a file. Members that it does not name are let through. ---- */

typedef enum Type { TEXT, NUMBER, FLAG, BITS, WORD, RECORD } Type;
enum { OPTIONAL = 1 << 0, LIST = 1 << 1, TABLE = 1 << 2 /* an object with any keys */ };

typedef struct Member {
    const char *name; /* null ends a record */
    Type type;
    unsigned flags;
    const struct Member *members; /* of a RECORD */
    const char *const *words;     /* that a WORD may be, up to a null */
} Member;

#define WORDS(...)                   \
    .words = (const char *const[]) { \
        __VA_ARGS__, NULL            \
    }
#define MEMBERS(...)              \
    .members = (const Member[]) { \
        __VA_ARGS__, {            \
            0                     \
        }                         \
    }
#define NUMBER_TYPES \
    WORDS("u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f32", "f64", "hex")

static const char *const results[] = {"passed", "failed", "crashed", "hung", "skipped", NULL};

static const Member value_members[] = {
    {"line", .type = NUMBER},
    {"place", .type = TEXT},
    {"type", WORD, NUMBER_TYPES},
    {"expected", .type = BITS},
    {"actual", .type = BITS},
    {"tolerated", .type = FLAG},
    {"reference", BITS, .flags = OPTIONAL},
    {"open", FLAG, .flags = OPTIONAL},
    {0},
};

static const Member run_members[] = {
    {"emitter", .type = TEXT},
    {"workarounds", .type = FLAG},
    {"result", WORD, .words = results},
    {"same_code", FLAG, .flags = OPTIONAL},
    {"milliseconds", NUMBER, .flags = OPTIONAL},
    {"message", TEXT, .flags = OPTIONAL},
    {"line", NUMBER, .flags = OPTIONAL},
    {"feature", TEXT, .flags = OPTIONAL},
    {"log", TEXT, .flags = OPTIONAL},
    {"glsl", TEXT, .flags = OPTIONAL},
    {"picture", TEXT, .flags = OPTIONAL},
    {"expected_picture", TEXT, .flags = OPTIONAL},
    {"actual_picture", TEXT, .flags = OPTIONAL},
    {"values", RECORD, OPTIONAL | LIST, .members = value_members},
    {"reference_passes", FLAG, .flags = OPTIONAL},
    {"remedies", TEXT, .flags = OPTIONAL | LIST},
    {0},
};

static const Member behaviour_members[] = {
    {"name", .type = TEXT},
    {"glsl", .type = TEXT},
    {"operand_type", WORD, NUMBER_TYPES},
    {"type", WORD, NUMBER_TYPES},
    {"remedy", TEXT, .flags = OPTIONAL},
    {"message", TEXT, .flags = OPTIONAL},
    {"cases", RECORD, OPTIONAL | LIST,
     MEMBERS({"operands", BITS, .flags = LIST}, {"actual", .type = BITS},
             {"reference", .type = BITS})},
    {0},
};

static const Member accuracy_members[] = {
    {"name", .type = TEXT},
    {"message", TEXT, .flags = OPTIONAL},
    {"from", NUMBER, .flags = OPTIONAL},
    {"to", NUMBER, .flags = OPTIONAL},
    {"logarithmic", FLAG, .flags = OPTIONAL},
    {"errors", NUMBER, .flags = OPTIONAL | LIST},
    {"bounds", NUMBER, .flags = OPTIONAL | LIST},
    {"samples", NUMBER, .flags = OPTIONAL},
    {"beyond_bound", NUMBER, .flags = OPTIONAL},
    {"absolute_error", NUMBER, .flags = OPTIONAL},
    {"worst", RECORD, OPTIONAL,
     MEMBERS({"error", .type = NUMBER}, {"operand", .type = BITS}, {"actual", .type = BITS},
             {"reference", .type = BITS})},
    {0},
};

static const Member survey_members[] = {
    {"release", .type = TEXT},
    {"stopped", TEXT, .flags = OPTIONAL},
    {"options", TEXT, .flags = TABLE},
    {"driver", RECORD,
     MEMBERS({"vendor", .type = TEXT}, {"renderer", .type = TEXT}, {"version", .type = TEXT},
             {"glsl", .type = TEXT}, {"hardware", .type = FLAG},
             {"chosen", TEXT, .flags = OPTIONAL})},
    {"extensions", TEXT, .flags = LIST},
    {"limits", NUMBER, .flags = TABLE},
    {"probe_failure", TEXT, .flags = OPTIONAL},
    {"profile", RECORD, LIST,
     MEMBERS({"name", .type = TEXT}, {"kind", .type = TEXT}, {"value", .type = TEXT},
             {"active", .type = FLAG}, {"summary", .type = TEXT})},
    {"behaviours", RECORD, LIST, .members = behaviour_members},
    {"accuracy", RECORD, LIST, .members = accuracy_members},
    {"scenes", RECORD, LIST,
     MEMBERS({"name", .type = TEXT}, {"digest", .type = TEXT}, {"checks_picture", .type = FLAG},
             {"unchecked", FLAG, .flags = OPTIONAL}, {"own", FLAG, .flags = OPTIONAL},
             {"text", TEXT, .flags = OPTIONAL}, {"runs", RECORD, LIST, .members = run_members})},
    {"pictures", RECORD, TABLE,
     MEMBERS({"width", .type = NUMBER}, {"height", .type = NUMBER}, {"color", .type = TEXT},
             {"alpha", TEXT, .flags = OPTIONAL})},
    {0},
};

/* ---- Checks. Each gives null, or what is wrong after the path to it, for the caller to free. */

static char *check_record(const json_t *record, const Member *members);

static char *unless(bool sound, const char *what) {
    return sound ? NULL : format_text(" is not %s", what);
}

static char *below(char *step, char *flaw) {
    char *whole = format_text("%s%s", step, flaw);
    free(step);
    free(flaw);
    return whole;
}

static bool is_one_of(const char *text, const char *const *words) {
    while (*words && strcmp(*words, text) != 0) {
        words++;
    }
    return *words;
}

static char *check_value(const json_t *value, const Member *member) {
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    switch (member->type) {
    case TEXT: return unless(json_is_string(value), "text");
    case NUMBER: return unless(json_is_number(value), "a number");
    case FLAG: return unless(json_is_boolean(value), "true or false");
    case BITS:
        return unless(*text && strlen(text) <= 16 && !text[strspn(text, "0123456789abcdef")],
                      "hexadecimal bits");
    case WORD: return unless(is_one_of(text, member->words), "a known word");
    default:
        return json_is_object(value) ? check_record(value, member->members)
                                     : unless(false, "an object");
    }
}

static char *check_member(json_t *value, const Member *member) {
    if (!value) {
        return member->flags & OPTIONAL ? NULL : format_text(" is missing");
    }
    if (member->flags & LIST) {
        EACH_ITEM (item, value) {
            char *flaw = check_value(item, member);
            if (flaw) {
                return below(format_text("[%zu]", item_index), flaw);
            }
        }
        return unless(json_is_array(value), "a list");
    }
    if (member->flags & TABLE) {
        const char *key = NULL;
        const json_t *item = NULL;
        json_object_foreach (value, key, item) {
            char *flaw = check_value(item, member);
            if (flaw) {
                return below(format_text(".*"), flaw);
            }
        }
        return unless(json_is_object(value), "an object");
    }
    return check_value(value, member);
}

static char *check_record(const json_t *record, const Member *members) {
    for (const Member *member = members; member->name; member++) {
        char *flaw = check_member(json_object_get(record, member->name), member);
        if (flaw) {
            return below(format_text(".%s", member->name), flaw);
        }
    }
    return NULL;
}

static bool check_survey(const json_t *survey, Problem *problem) {
    if (!member_is(survey, "format", FORMAT_NAME)) {
        return problem_raise(problem,
                             "this is JSON, but not a survey; 'refract survey' writes one");
    }
    const double version = member_number(survey, "version");
    if (version > FORMAT_VERSION) {
        return problem_raise(problem,
                             "this is a survey of version %g, and this Refract reads version %d; "
                             "a newer Refract is needed",
                             version, FORMAT_VERSION);
    }
    char *flaw = version == FORMAT_VERSION ? check_record(survey, survey_members)
                                           : format_text(".version is not a version");
    const bool sound = !flaw || problem_raise(problem, "the survey is damaged: %s", flaw + 1);
    free(flaw);
    return sound;
}

json_t *survey_file_parse(const char *path, const char *text, size_t bytes, Problem *problem) {
    const size_t mark = bytes >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *survey = json_loadb(text + mark, bytes - mark, 0, &error);
    if (!survey) {
        if (json_error_code(&error) == json_error_invalid_utf8 || memchr(text, 0, bytes)) {
            problem_raise(problem, "the file is not UTF-8 text, as a survey must be");
        } else {
            problem_raise(problem, "the file is damaged, or not a survey: %s", error.text);
        }
        problem_locate(problem, path, error.line > 0 ? (uint32_t)error.line : 0);
    } else if (!check_survey(survey, problem)) {
        problem_locate(problem, path, 0);
        json_decref(survey);
        return NULL;
    }
    return survey;
}

/* A quarter of a survey is indentation, which Jansson reads slowly. No string spans lines. */
static size_t remove_indentation(char *text, size_t bytes) {
    char *kept = text;
    for (const char *line = text, *end = text + bytes; line < end;) {
        line += strspn(line, " ");
        const char *next = memchr(line, '\n', (size_t)(end - line));
        const size_t length = (size_t)((next ? next + 1 : end) - line);
        kept = (char *)memmove(kept, line, length) + length;
        line += length;
    }
    return (size_t)(kept - text);
}

json_t *survey_file_load(const char *path, Problem *problem) {
    size_t bytes = 0;
    char *text = file_read(path, &bytes, problem);
    json_t *survey =
        text ? survey_file_parse(path, text, remove_indentation(text, bytes), problem) : NULL;
    free(text);
    return survey;
}

json_t *survey_file_create(void) {
    return json_pack("{ss si ss s{} s{} s[] s{} s[] s[] s[] s[] s{}}", "format", FORMAT_NAME,
                     "version", FORMAT_VERSION, "release", REFRACT_RELEASE, "options", "driver",
                     "extensions", "limits", "profile", "behaviours", "accuracy", "scenes",
                     "pictures");
}

bool survey_file_save(const json_t *survey, const char *path, Problem *problem) {
    char *text = json_dumps(survey, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
    const bool saved = text ? file_replace(path, text, strlen(text), problem)
                            : problem_raise(problem, "out of memory");
    free(text);
    return saved;
}

const char *run_outcome(const json_t *scene, const json_t *run) {
    const bool is_unchecked = member_flag(scene, "unchecked") && member_is(run, "result", "passed");
    return is_unchecked ? "unchecked" : member_text(run, "result");
}

void survey_print_counts(const json_t *survey, FILE *stream) {
    static const char *const outcomes[] = {"passed",  "unchecked", "failed",
                                           "crashed", "hung",      "skipped"};
    const json_t *scenes = json_object_get(survey, "scenes");
    size_t counts[COUNT_OF(outcomes)] = {0};
    EACH_ITEM (scene, scenes) {
        EACH_ITEM (run, json_object_get(scene, "runs")) {
            counts[keyword_find(KEYWORDS(outcomes), run_outcome(scene, run))] +=
                member_flag(run, "workarounds");
        }
    }
    fprintf(stream, "%zu scene%s; runs with the workarounds on", json_array_size(scenes),
            json_array_size(scenes) == 1 ? "" : "s");
    for (size_t index = 0; index < COUNT_OF(outcomes); index++) {
        fprintf(stream, "%s %zu %s", index ? "," : ":", counts[index], outcomes[index]);
    }
    fputc('\n', stream);
}

bool run_went_wrong(const json_t *run) {
    return run && !member_is(run, "result", "passed") && !member_is(run, "result", "skipped");
}

json_t *run_find(const json_t *scene, const char *emitter, bool workarounds) {
    EACH_ITEM (run, json_object_get(scene, "runs")) {
        if (member_is(run, "emitter", emitter) && member_flag(run, "workarounds") == workarounds) {
            return run;
        }
    }
    return NULL;
}

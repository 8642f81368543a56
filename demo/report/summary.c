/* A comparison for a terminal. */
#include "report/comparison.h"

enum { MOST_LINES = 20 };

#define PRINT_LINE(stream, ...) (print_inert(stream, __VA_ARGS__), fputc('\n', stream))

static const char *label_of(const json_t *comparison, const json_t *object, const char *key) {
    return member_text(survey_at(comparison, (size_t)member_number(object, key)), "label");
}

static void print_survey(const json_t *survey, FILE *stream) {
    const json_t *driver = json_object_get(survey, "driver");
    PRINT_LINE(stream, "%s: %s; OpenGL %s", member_text(survey, "label"),
               member_text(driver, "renderer"), member_text(driver, "version"));
    fputs("  ", stream);
    survey_print_counts(survey, stream);
    if (json_object_get(survey, "stopped")) {
        PRINT_LINE(stream, "  It is not complete: %s", member_text(survey, "stopped"));
    }
}

static void print_rest(size_t count, FILE *stream) {
    if (count > MOST_LINES) {
        fprintf(stream, "  and %zu more\n", count - MOST_LINES);
    }
}

static void print_difference(const json_t *comparison, const json_t *difference, FILE *stream) {
    const json_t *findings = json_object_get(difference, "findings");
    print_inert(stream, "  %s %s, on ", member_text(difference, "subject"),
                member_text(difference, "name"));
    EACH_ITEM (finding, findings) {
        if (!members_agree(finding, json_array_get(findings, finding_index - 1), "survey")) {
            print_inert(stream, "%s%s", finding_index ? ", " : "",
                        label_of(comparison, finding, "survey"));
        }
    }
    PRINT_LINE(stream, ": %s", member_text(json_array_get(findings, 0), "text"));
}

/* What GL allows is only counted. */
static void print_judged(const json_t *comparison, Judgement judgement, FILE *stream) {
    const json_t *differences = json_object_get(comparison, "differences");
    const JudgementName name = judgement_names[judgement];
    size_t count = 0;
    EACH_ITEM (difference, differences) {
        count += member_is(difference, "verdict", name.word);
    }
    fprintf(stream, "%s: %zu\n", name.title, count);
    if (judgement != JUDGED_ALLOWED) {
        size_t printed = 0;
        EACH_ITEM (difference, differences) {
            if (member_is(difference, "verdict", name.word) && printed++ < MOST_LINES) {
                print_difference(comparison, difference, stream);
            }
        }
        print_rest(count, stream);
    }
}

static void print_update(const json_t *comparison, const json_t *update, FILE *stream) {
    const json_t *changes = json_object_get(update, "changes");
    PRINT_LINE(stream, "Changes from %s to %s: %zu", label_of(comparison, update, "from"),
               label_of(comparison, update, "to"), json_array_size(changes));
    EACH_ITEM (change, changes) {
        if (change_index < MOST_LINES) {
            PRINT_LINE(stream, "  %s%s: %s", member_flag(change, "regression") ? "REGRESSION " : "",
                       member_text(change, "name"), member_text(change, "text"));
        }
    }
    print_rest(json_array_size(changes), stream);
}

void comparison_print(const json_t *comparison, FILE *stream) {
    EACH_ITEM (survey, json_object_get(comparison, "surveys")) {
        print_survey(survey, stream);
    }
    fputc('\n', stream);
    for (Judgement judgement = 0; judgement < JUDGEMENT_COUNT; judgement++) {
        print_judged(comparison, judgement, stream);
    }
    EACH_ITEM (update, json_object_get(comparison, "updates")) {
        fputc('\n', stream);
        print_update(comparison, update, stream);
    }
}

/* A comparison for a terminal. */
#include "report/comparison.h"

#include <string.h>

enum { MOST_LINES = 20, MOST_WITH_COMMANDS = 3 };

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
}

static void print_commands(const json_t *owner, FILE *stream) {
    EACH_ITEM (command, json_object_get(owner, "commands")) {
        PRINT_LINE(stream, "    %s:", member_text(command, "purpose"));
        for (const char *line = member_text(command, "lines"); *line;) {
            const size_t length = strcspn(line, "\n");
            PRINT_LINE(stream, "      %.*s", (int)length, line);
            line += length + (line[length] == '\n');
        }
    }
}

static void print_rest(size_t count, FILE *stream) {
    if (count > MOST_LINES) {
        fprintf(stream, "  and %zu more\n", count - MOST_LINES);
    }
}

static void print_difference(const json_t *comparison, const json_t *difference, bool with_commands,
                             FILE *stream) {
    const json_t *findings = json_object_get(difference, "findings");
    print_inert(stream, "  %s %s, on ", member_text(difference, "subject"),
                member_text(difference, "name"));
    const char *separator = "";
    for (size_t survey = 0; survey < survey_count(comparison); survey++) {
        EACH_ITEM (finding, findings) {
            if ((size_t)member_number(finding, "survey") == survey) {
                print_inert(stream, "%s%s", separator, label_of(comparison, finding, "survey"));
                separator = ", ";
                break;
            }
        }
    }
    PRINT_LINE(stream, ": %s", member_text(json_array_get(findings, 0), "text"));
    EACH_ITEM (finding, with_commands ? findings : NULL) {
        print_commands(finding, stream);
    }
}

static bool is_listed(const json_t *difference, Judgement judgement) {
    return member_is(difference, "verdict", judgement_names[judgement].word) &&
           !member_flag(difference, "shared");
}

/* What GL allows is only counted. */
static void print_judged(const json_t *comparison, Judgement judgement, FILE *stream) {
    const json_t *differences = json_object_get(comparison, "differences");
    size_t count = 0;
    EACH_ITEM (difference, differences) {
        count += is_listed(difference, judgement);
    }
    fprintf(stream, "%s: %zu\n", judgement_names[judgement].title, count);
    if (judgement != JUDGED_ALLOWED) {
        size_t printed = 0;
        EACH_ITEM (difference, differences) {
            if (is_listed(difference, judgement) && printed++ < MOST_LINES) {
                print_difference(comparison, difference,
                                 judgement < JUDGED_AVOIDED && printed <= MOST_WITH_COMMANDS,
                                 stream);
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
    EACH_ITEM (sentence, json_object_get(comparison, "conclusion")) {
        PRINT_LINE(stream, "%s", member_text(sentence, "text"));
        print_commands(sentence, stream);
    }
    fputc('\n', stream);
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

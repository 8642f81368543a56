#include "report/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const JudgementName judgement_names[JUDGEMENT_COUNT] = {
    [JUDGED_DRIVER_BUG] = {"bug", "The driver's fault",
                           "This driver goes wrong where another driver, its other back end or the "
                           "reference is right."},
    [JUDGED_UNDECIDED] = {"undecided", "Undecided",
                          "Something is wrong or differs, but nothing shows whether a driver, "
                          "Refract or the scene is to blame."},
    [JUDGED_AVOIDABLE] =
        {"avoidable", "Removed by a workaround that is off",
         "Refract can work round this driver bug, but did not notice that it had to."},
    [JUDGED_AVOIDED] =
        {"avoided", "Removed by a workaround",
         "The driver has a bug, and Refract already works round it. Players do not see it."},
    [JUDGED_ALLOWED] =
        {"allowed", "Allowed by GL",
         "Drivers may differ in this, and each result is within what the scene asks."},
};

size_t survey_count(const json_t *comparison) {
    return json_array_size(json_object_get(comparison, "surveys"));
}

json_t *survey_at(const json_t *comparison, size_t survey) {
    return json_array_get(json_object_get(comparison, "surveys"), survey);
}

json_t *scene_in(const json_t *comparison, const json_t *row, size_t survey) {
    const json_t *entry = json_array_get(json_object_get(row, "entries"), survey);
    return json_is_integer(entry)
               ? json_array_get(json_object_get(survey_at(comparison, survey), "scenes"),
                                (size_t)json_integer_value(entry))
               : NULL;
}

/* Mesa follows the device's name with versions, in brackets; zink puts them before it. */
static size_t device_name_length(const char *renderer) {
    size_t length = strncmp(renderer, "zink", strlen("zink")) == 0 ? strlen("zink") : 0;
    const char *bracket = strstr(renderer, " (");
    return length ? length : bracket ? (size_t)(bracket - renderer) : strlen(renderer);
}

bool same_device(const json_t *survey, const json_t *other) {
    const json_t *drivers[] = {json_object_get(survey, "driver"), json_object_get(other, "driver")};
    const char *first = member_text(drivers[0], "renderer");
    const char *second = member_text(drivers[1], "renderer");
    return members_agree(drivers[0], drivers[1], "hardware") &&
           device_name_length(first) == device_name_length(second) &&
           strncmp(first, second, device_name_length(first)) == 0;
}

json_t *add_finding(json_t *comparison, const char *subject, const char *name, const json_t *row,
                    Judgement judgement, size_t survey, const char *format, ...) {
    /* Until all are found, each judgement has a table of them. */
    json_t *table = json_array_get(json_object_get(comparison, "differences"), judgement);
    char *key = format_text("%s %.0f %s", subject, member_number(row, "index"), name);
    json_t *difference = json_object_get(table, key);
    if (!difference) {
        difference =
            json_pack("{ss ss ss sO*}", "subject", subject, "name", name, "verdict",
                      judgement_names[judgement].word, "row", json_object_get(row, "index"));
        json_object_set_new(table, key, difference);
    }
    free(key);
    va_list arguments;
    va_start(arguments, format);
    json_t *finding = json_pack("{sI so}", "survey", (json_int_t)survey, "text",
                                json_vsprintf(format, arguments));
    va_end(arguments);
    member_append(difference, "findings", finding);
    return finding;
}

/* Whether every survey has the same findings, so that it sets no driver apart. Those of a behaviour
 * or a picture are made only where surveys disagree. */
static bool is_shared(const json_t *difference, size_t surveys) {
    const json_t *findings = json_object_get(difference, "findings");
    const size_t each = json_array_size(findings) / surveys;
    if (surveys < 2 || each * surveys != json_array_size(findings) ||
        member_is(difference, "subject", "behaviour")) {
        return false;
    }
    EACH_ITEM (finding, findings) {
        const size_t survey = finding_index / each;
        const json_t *first = json_array_get(findings, finding_index % each);
        if ((size_t)member_number(finding, "survey") != survey ||
            json_object_get(finding, "amount") || !members_agree(finding, first, "text") ||
            !members_agree(finding, first, "emitter")) {
            return false;
        }
    }
    return true;
}

typedef struct Ranked {
    json_t *difference;
    double weight;
    size_t place;
} Ranked;

/* A scene counts by how much of its picture differs, or in full if a run went wrong. */
static double weight_of(const json_t *difference, Judgement judgement) {
    double weight = 0;
    EACH_ITEM (finding, json_object_get(difference, "findings")) {
        const bool went_wrong = json_object_get(finding, "emitter") && judgement < JUDGED_AVOIDED;
        weight = fmax(weight, json_object_get(finding, "amount") ? member_number(finding, "amount")
                                                                 : went_wrong);
    }
    return weight;
}

static int heaviest_first(const void *left, const void *right) {
    const Ranked *first = left;
    const Ranked *second = right;
    if (first->weight != second->weight) {
        return first->weight > second->weight ? -1 : 1;
    }
    return first->place < second->place ? -1 : 1;
}

static void rank_differences(json_t *comparison) {
    json_t *flat = json_array();
    EACH_ITEM (table, json_object_get(comparison, "differences")) {
        Ranked *ranked = ALLOCATE(Ranked, json_object_size(table));
        size_t count = 0;
        const char *key = NULL;
        json_t *difference = NULL;
        json_object_foreach (table, key, difference) {
            json_object_set_new(difference, "shared",
                                json_boolean(table_index >= JUDGED_AVOIDED &&
                                             is_shared(difference, survey_count(comparison))));
            ranked[count] =
                (Ranked){difference, weight_of(difference, (Judgement)table_index), count};
            count++;
        }
        qsort(ranked, count, sizeof *ranked, heaviest_first);
        for (size_t index = 0; index < count; index++) {
            json_array_append(flat, ranked[index].difference);
        }
        free(ranked);
    }
    json_object_set_new(comparison, "differences", flat);
}

/* Of the rows with the scene's content, one that this survey has not filled; by its name if it can.
 */
static json_t *vacant_row(const json_t *rows, const json_t *scene, size_t survey) {
    json_t *found = NULL;
    EACH_ITEM (row, rows) {
        if (json_is_null(json_array_get(json_object_get(row, "entries"), survey)) &&
            (!found || members_agree(row, scene, "name"))) {
            found = row;
        }
    }
    return found;
}

static json_t *add_row(json_t *comparison, const json_t *scene) {
    const size_t index = json_array_size(json_object_get(comparison, "rows"));
    json_t *row =
        json_pack("{sO sI}", "name", json_object_get(scene, "name"), "index", (json_int_t)index);
    for (size_t survey = 0; survey < survey_count(comparison); survey++) {
        member_append(row, "entries", json_null());
    }
    member_append(comparison, "rows", row);
    return row;
}

/* Scenes are matched by content: two people's files seldom have one name. */
static void add_rows(json_t *comparison) {
    json_t *by_digest = json_object();
    EACH_ITEM (survey, json_object_get(comparison, "surveys")) {
        EACH_ITEM (scene, json_object_get(survey, "scenes")) {
            const char *digest = member_text(scene, "digest");
            json_t *row = vacant_row(json_object_get(by_digest, digest), scene, survey_index);
            if (!row) {
                row = add_row(comparison, scene);
                member_append(by_digest, digest, json_incref(row));
            }
            json_array_set_new(json_object_get(row, "entries"), survey_index,
                               json_integer((json_int_t)scene_index));
        }
    }
    json_decref(by_digest);
}

json_t *comparison_create(json_t *surveys, bool in_sequence) {
    json_t *comparison = json_pack("{so s[] s[]}", "surveys", surveys, "rows", "updates");
    for (size_t judgement = 0; judgement < JUDGEMENT_COUNT; judgement++) {
        member_append(comparison, "differences", json_object());
        member_append(comparison, "verdicts",
                      json_pack("{ss ss ss}", "word", judgement_names[judgement].word, "title",
                                judgement_names[judgement].title, "meaning",
                                judgement_names[judgement].meaning));
    }
    add_rows(comparison);
    add_driver_differences(comparison);
    add_scene_differences(comparison);
    rank_differences(comparison);
    add_updates(comparison, in_sequence);
    add_commands(comparison);
    add_conclusion(comparison);
    return comparison;
}

uint32_t comparison_regressions(const json_t *comparison) {
    uint32_t count = 0;
    EACH_ITEM (update, json_object_get(comparison, "updates")) {
        EACH_ITEM (change, json_object_get(update, "changes")) {
            count += member_flag(change, "regression");
        }
    }
    return count;
}

/* Judges the runs of each scene. */
#include "report/comparison.h"

#include <stdlib.h>

json_t *add_run_finding(const RunPlace *place, Judgement judgement, const char *text,
                        const char *ending) {
    json_t *finding = add_finding(place->comparison, "scene", member_text(place->row, "name"),
                                  place->row, judgement, place->survey, "%s%s", text, ending);
    json_object_set(finding, "emitter", json_object_get(place->run, "emitter"));
    json_object_set(finding, "workarounds", json_object_get(place->run, "workarounds"));
    return finding;
}

static bool passed(const json_t *run) {
    return member_is(run, "result", "passed");
}

static void judge_by_workarounds(const RunPlace *place, Judgement judgement, const char *text,
                                 const char *separator) {
    TextStream names;
    text_stream_open(&names);
    EACH_ITEM (workaround, json_object_get(place->run, "remedies")) {
        fprintf(names.file, "%s%s", workaround_index ? separator : "",
                json_string_value(workaround));
    }
    text_stream_close(&names);
    add_run_finding(place, judgement, text, names.bytes ? names.text : "several workarounds");
    free(names.text);
}

static bool misses_only_open_bits(const json_t *run) {
    bool any = false;
    EACH_ITEM (value, json_object_get(run, "values")) {
        if (!member_flag(value, "tolerated") && !member_flag(value, "open")) {
            return false;
        }
        any |= !member_flag(value, "tolerated");
    }
    return any && member_is(run, "result", "failed");
}

static bool other_emitter_passes(const RunPlace *place) {
    EACH_ITEM (run, json_object_get(place->scene, "runs")) {
        if (passed(run) && member_flag(run, "workarounds")) {
            return true;
        }
    }
    return false;
}

/* It is a driver bug if the scene passes on another driver; or, if no other ran it, when the
 * reference or the other back end passes it. */
static void judge_by_witnesses(const RunPlace *place) {
    const json_t *own = survey_at(place->comparison, place->survey);
    bool fails_elsewhere = false;
    for (size_t index = 0; index < survey_count(place->comparison); index++) {
        const json_t *survey = survey_at(place->comparison, index);
        const json_t *run = run_find(scene_in(place->comparison, place->row, index),
                                     member_text(place->run, "emitter"), true);
        if (passed(run)) {
            json_t *finding =
                add_run_finding(place, JUDGED_DRIVER_BUG, "goes wrong here, and passes on ",
                                member_text(survey, "label"));
            json_object_set_new(finding, "witness", json_integer((json_int_t)index));
            return;
        }
        fails_elsewhere |= run_went_wrong(run) && !same_device(survey, own);
    }
    if (fails_elsewhere) {
        add_run_finding(place, JUDGED_UNDECIDED, "goes wrong on every driver that ran it",
                        ", so the scene or Refract may be to blame");
    } else if (json_is_false(json_object_get(place->run, "reference_passes")) &&
               member_is(place->run, "result", "failed")) {
        add_run_finding(place, JUDGED_UNDECIDED, "fails on the reference too",
                        ", so the scene may be wrong");
    } else if (!member_is(place->run, "result", "failed")) {
        add_run_finding(place, JUDGED_DRIVER_BUG, "the driver ", member_text(place->run, "result"));
    } else if (member_flag(place->run, "reference_passes")) {
        add_run_finding(place, JUDGED_DRIVER_BUG, "fails here, and passes on ", "the reference");
    } else if (other_emitter_passes(place)) {
        add_run_finding(place, JUDGED_DRIVER_BUG, "fails here, and passes through ",
                        "the other back end");
    } else {
        add_run_finding(place, JUDGED_UNDECIDED, "fails, and nothing else ran it",
                        "; a survey of another driver would tell");
    }
}

static void judge_failure(const RunPlace *place) {
    if (!member_flag(place->run, "workarounds")) {
        if (passed(run_find(place->scene, member_text(place->run, "emitter"), true))) {
            judge_by_workarounds(place, JUDGED_AVOIDED, "goes wrong without ", ", or without ");
        }
    } else if (json_object_get(place->run, "remedies")) {
        judge_by_workarounds(place, JUDGED_AVOIDABLE, "goes wrong, and passes with ", ", or with ");
    } else if (misses_only_open_bits(place->run)) {
        add_run_finding(place, JUDGED_ALLOWED, "fails only in bits that the IR leaves open",
                        ", so the scene expects too much");
    } else {
        judge_by_witnesses(place);
    }
}

static bool same_values(const json_t *run, const json_t *other) {
    const json_t *others = json_object_get(other, "values");
    EACH_ITEM (value, json_object_get(run, "values")) {
        const json_t *counterpart = json_array_get(others, value_index);
        if (!members_agree(value, counterpart, "place") ||
            !members_agree(value, counterpart, "actual")) {
            return false;
        }
    }
    return json_array_size(others) == json_array_size(json_object_get(run, "values"));
}

static void judge_pass(const RunPlace *place, const RunPlace *first) {
    if (!same_values(place->run, first->run)) {
        char *other = format_text("%s (%s)",
                                  member_text(survey_at(place->comparison, first->survey), "label"),
                                  member_text(first->run, "emitter"));
        add_run_finding(place, JUDGED_ALLOWED, "passes, with values that differ from those of ",
                        other);
        free(other);
    }
}

static void judge_row(json_t *comparison, const json_t *row) {
    RunPlace first = {0};
    for (size_t survey = 0; survey < survey_count(comparison); survey++) {
        const json_t *scene = scene_in(comparison, row, survey);
        EACH_ITEM (run, json_object_get(scene, "runs")) {
            const RunPlace place = {comparison, row, survey, scene, run};
            if (run_went_wrong(run)) {
                judge_failure(&place);
            } else if (passed(run) && member_flag(run, "workarounds") && first.run) {
                judge_pass(&place, &first);
            } else if (passed(run) && member_flag(run, "workarounds")) {
                first = place;
            }
        }
    }
}

/* One difference for each missing feature, however many scenes need it. */
static void add_missing_features(json_t *comparison, size_t survey) {
    json_t *counts = json_object();
    EACH_ITEM (scene, json_object_get(survey_at(comparison, survey), "scenes")) {
        const json_t *run = json_array_get(json_object_get(scene, "runs"), 0);
        if (member_is(run, "result", "skipped")) {
            const char *feature = member_text(run, "feature");
            json_object_set_new(counts, feature, json_real(member_number(counts, feature) + 1));
        }
    }
    const char *feature = NULL;
    const json_t *count = NULL;
    json_object_foreach (counts, feature, count) {
        add_finding(comparison, "feature", feature, NULL, JUDGED_ALLOWED, survey,
                    "lacks it, and skips %.0f of the scenes", json_number_value(count));
    }
    json_decref(counts);
}

void add_scene_differences(json_t *comparison) {
    for (size_t survey = 0; survey < survey_count(comparison); survey++) {
        add_missing_features(comparison, survey);
    }
    EACH_ITEM (row, json_object_get(comparison, "rows")) {
        add_picture_differences(comparison, row);
        judge_row(comparison, row);
    }
}

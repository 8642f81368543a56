/* Judges the probes and the measurements. */
#include "report/comparison.h"

static void judge_probes(json_t *comparison, size_t index) {
    const json_t *survey = survey_at(comparison, index);
    if (json_object_get(survey, "probe_failure")) {
        add_finding(comparison, "probe", "the probes", NULL, JUDGED_DRIVER_BUG, index,
                    "could not run: %s", member_text(survey, "probe_failure"));
    }
    EACH_ITEM (setting, json_object_get(survey, "profile")) {
        const char *name = member_text(setting, "name");
        const char *summary = member_text(setting, "summary");
        if (member_is(setting, "value", "present")) {
            add_finding(comparison, "probe", name, NULL, JUDGED_AVOIDED, index, "%s", summary);
        } else if (member_is(setting, "value", "inconclusive")) {
            add_finding(comparison, "probe", name, NULL, JUDGED_UNDECIDED, index,
                        "the probe cannot tell whether %s", summary);
        }
    }
}

/* Whether another survey has measured it, with another outcome. */
static bool differs_elsewhere(const json_t *comparison, const char *list, const json_t *measured,
                              const char *outcome) {
    EACH_ITEM (survey, json_object_get(comparison, "surveys")) {
        const json_t *other =
            item_with(json_object_get(survey, list), "name", member_text(measured, "name"));
        if (json_object_get(other, outcome) && !members_agree(measured, other, outcome)) {
            return true;
        }
    }
    return false;
}

static void judge_behaviour(json_t *comparison, size_t survey, const json_t *behaviour) {
    const json_t *cases = json_object_get(behaviour, "cases");
    if (!cases || !differs_elsewhere(comparison, "behaviours", behaviour, "cases")) {
        return;
    }
    size_t unlike = 0;
    EACH_ITEM (one, cases) {
        unlike += !member_is(one, "actual", member_text(one, "reference"));
    }
    if (unlike) {
        add_finding(comparison, "behaviour", member_text(behaviour, "name"), NULL, JUDGED_ALLOWED,
                    survey, "%s is not the reference's in %zu of %zu cases",
                    member_text(behaviour, "glsl"), unlike, json_array_size(cases));
    }
}

static void judge_accuracy(json_t *comparison, size_t survey, const json_t *function) {
    const char *name = member_text(function, "name");
    const double worst = member_number(json_object_get(function, "worst"), "error");
    if (json_object_get(function, "message")) {
        add_finding(comparison, "accuracy", name, NULL, JUDGED_DRIVER_BUG, survey,
                    "could not be measured: %s", member_text(function, "message"));
    } else if (member_number(function, "beyond_bound") > 0) {
        add_finding(comparison, "accuracy", name, NULL, JUDGED_DRIVER_BUG, survey,
                    "%.0f of %.0f results are beyond GLSL's bound; the largest error is %.3g ULP",
                    member_number(function, "beyond_bound"), member_number(function, "samples"),
                    worst);
    } else if (differs_elsewhere(comparison, "accuracy", function, "errors")) {
        add_finding(comparison, "accuracy", name, NULL, JUDGED_ALLOWED, survey,
                    "the largest error is %.3g ULP", worst);
    }
}

void add_driver_differences(json_t *comparison) {
    EACH_ITEM (survey, json_object_get(comparison, "surveys")) {
        judge_probes(comparison, survey_index);
        EACH_ITEM (behaviour, json_object_get(survey, "behaviours")) {
            judge_behaviour(comparison, survey_index, behaviour);
        }
        EACH_ITEM (function, json_object_get(survey, "accuracy")) {
            judge_accuracy(comparison, survey_index, function);
        }
    }
}

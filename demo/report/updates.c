/* What changed between two surveys of one driver. */
#include "report/comparison.h"

typedef struct Update {
    const json_t *comparison;
    size_t from, to;
    const json_t *before, *after;
    json_t *changes;
} Update;

/* Regressions go first. */
static void add_change(Update *update, bool regression, const char *name, json_t *text) {
    size_t place = regression ? 0 : json_array_size(update->changes);
    while (member_flag(json_array_get(update->changes, place), "regression")) {
        place++;
    }
    json_array_insert_new(
        update->changes, place,
        json_pack("{ss so sb}", "name", name, "text", text, "regression", regression));
}

static void compare_runs(Update *update, const json_t *row) {
    const json_t *after = scene_in(update->comparison, row, update->to);
    const json_t *before = scene_in(update->comparison, row, update->from);
    EACH_ITEM (old, json_object_get(before, "runs")) {
        const char *emitter = member_text(old, "emitter");
        const bool workarounds = member_flag(old, "workarounds");
        const json_t *now = run_find(after, emitter, workarounds);
        const bool repeats =
            member_flag(old, "same_code") && (!now || member_flag(now, "same_code"));
        if (after && !repeats && !members_agree(old, now, "result")) {
            add_change(
                update, workarounds && member_is(old, "result", "passed"), member_text(row, "name"),
                json_sprintf("%s%s: %s before, %s now", emitter,
                             workarounds ? "" : " with no workarounds", member_text(old, "result"),
                             now ? member_text(now, "result") : "not run"));
        }
    }
}

static const json_t *counterpart(const Update *update, const char *list, const json_t *old) {
    return item_with(json_object_get(update->after, list), "name", member_text(old, "name"));
}

static void compare_measurements(Update *update) {
    EACH_ITEM (old, json_object_get(update->before, "profile")) {
        const json_t *now = counterpart(update, "profile", old);
        if (now && member_is(old, "kind", "fault") && !members_agree(old, now, "value")) {
            add_change(update, false, member_text(old, "name"),
                       json_sprintf("%s before, %s now", member_text(old, "value"),
                                    member_text(now, "value")));
        }
    }
    EACH_ITEM (old, json_object_get(update->before, "behaviours")) {
        const json_t *now = counterpart(update, "behaviours", old);
        if (now && !members_agree(old, now, "cases")) {
            add_change(update, false, member_text(old, "name"), json_string("other results"));
        }
    }
    EACH_ITEM (old, json_object_get(update->before, "accuracy")) {
        const json_t *now = counterpart(update, "accuracy", old);
        if (now && !members_agree(old, now, "errors")) {
            add_change(update,
                       member_number(old, "beyond_bound") == 0 &&
                           member_number(now, "beyond_bound") > 0,
                       member_text(old, "name"),
                       json_sprintf("at most %.3g ULP before, %.3g now",
                                    member_number(json_object_get(old, "worst"), "error"),
                                    member_number(json_object_get(now, "worst"), "error")));
        }
    }
}

static void compare_limits(Update *update) {
    const json_t *limits = json_object_get(update->after, "limits");
    const char *name = NULL;
    const json_t *old = NULL;
    json_object_foreach (json_object_get(update->before, "limits"), name, old) {
        const json_t *now = json_object_get(limits, name);
        if (now && !json_equal(old, now)) {
            add_change(update, false, name,
                       json_sprintf("%.0f before, %.0f now", json_number_value(old),
                                    json_number_value(now)));
        }
    }
}

static void add_extensions_only_in(Update *update, const json_t *survey, const json_t *other,
                                   const char *text) {
    json_t *known = json_object();
    EACH_ITEM (extension, json_object_get(other, "extensions")) {
        json_object_set_new(known, json_string_value(extension), json_true());
    }
    EACH_ITEM (extension, json_object_get(survey, "extensions")) {
        if (!member_flag(known, json_string_value(extension))) {
            add_change(update, false, json_string_value(extension), json_string(text));
        }
    }
    json_decref(known);
}

static void add_update(json_t *comparison, size_t from, size_t to) {
    Update update = {comparison,  from, to, survey_at(comparison, from), survey_at(comparison, to),
                     json_array()};
    if (json_object_get(update.after, "stopped") && !json_object_get(update.before, "stopped")) {
        add_change(&update, true, "the survey",
                   json_sprintf("stopped: %s", member_text(update.after, "stopped")));
    }
    EACH_ITEM (row, json_object_get(comparison, "rows")) {
        compare_runs(&update, row);
    }
    compare_measurements(&update);
    compare_limits(&update);
    add_extensions_only_in(&update, update.before, update.after, "gone");
    add_extensions_only_in(&update, update.after, update.before, "new");
    member_append(comparison, "updates",
                  json_pack("{sI sI so}", "from", (json_int_t)from, "to", (json_int_t)to, "changes",
                            update.changes));
}

void add_updates(json_t *comparison, bool in_sequence) {
    for (size_t to = 1; to < survey_count(comparison); to++) {
        for (size_t from = to; from-- > 0;) {
            if (same_device(survey_at(comparison, from), survey_at(comparison, to))) {
                add_update(comparison, from, to);
                break;
            }
        }
    }
    if (in_sequence && !json_array_size(json_object_get(comparison, "updates"))) {
        for (size_t to = 1; to < survey_count(comparison); to++) {
            add_update(comparison, 0, to);
        }
    }
}

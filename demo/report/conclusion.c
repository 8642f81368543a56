/* What a comparison comes to, in a few sentences. */
#include "report/comparison.h"

#include <stdlib.h>

/* Takes `text` over, and gives the sentence. */
static json_t *say(json_t *comparison, Judgement judgement, json_t *text) {
    json_t *sentence =
        json_pack("{ss so}", "verdict", judgement_names[judgement].word, "text", text);
    member_append(comparison, "conclusion", sentence);
    return sentence;
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

typedef struct Tally {
    size_t count, first;
    const json_t *finding; /* of the first */
} Tally;

/* The differences with that judgement; only those of one survey, unless it is null. */
static Tally tally(const json_t *comparison, Judgement judgement, const json_t *survey) {
    Tally found = {0};
    EACH_ITEM (difference, json_object_get(comparison, "differences")) {
        if (!member_is(difference, "verdict", judgement_names[judgement].word)) {
            continue;
        }
        EACH_ITEM (finding, json_object_get(difference, "findings")) {
            if (!survey ||
                survey == survey_at(comparison, (size_t)member_number(finding, "survey"))) {
                found = found.count ? found : (Tally){0, difference_index, finding};
                found.count++;
                break;
            }
        }
    }
    return found;
}

/* Takes `opening` over, and goes on with the worst case. */
static void say_worst(json_t *comparison, Judgement judgement, Tally found, char *opening) {
    const json_t *worst = json_array_get(json_object_get(comparison, "differences"), found.first);
    if (found.count) {
        json_t *sentence =
            say(comparison, judgement,
                json_sprintf("%s. %s %s %s: %s.", opening,
                             found.count == 1 ? "It is the" : "The worst is the",
                             member_text(worst, "subject"), member_text(worst, "name"),
                             member_text(found.finding, "text")));
        json_object_set_new(sentence, "difference", json_integer((json_int_t)found.first));
    }
    free(opening);
}

static void say_what_is_wrong(json_t *comparison) {
    EACH_ITEM (survey, json_object_get(comparison, "surveys")) {
        const Tally bugs = tally(comparison, JUDGED_DRIVER_BUG, survey);
        say_worst(comparison, JUDGED_DRIVER_BUG, bugs,
                  format_text("The driver of %s seems to be at fault in %zu case%s",
                              member_text(survey, "label"), bugs.count, plural(bugs.count)));
    }
    const Tally open = tally(comparison, JUDGED_UNDECIDED, NULL);
    say_worst(comparison, JUDGED_UNDECIDED, open,
              format_text("In %zu case%s these surveys cannot tell whether a driver is at fault",
                          open.count, plural(open.count)));
    const Tally missed = tally(comparison, JUDGED_AVOIDABLE, NULL);
    say_worst(comparison, JUDGED_AVOIDABLE, missed,
              format_text("A workaround that is off would mend %zu case%s", missed.count,
                          plural(missed.count)));
}

static bool is_witnessed(const json_t *comparison, const json_t *row) {
    size_t count = 0;
    for (size_t survey = 0; survey < survey_count(comparison); survey++) {
        count += scene_in(comparison, row, survey) != NULL;
    }
    return count > 1;
}

/* Gives the number of scenes that nothing has checked: no expectation, and no other survey. */
static size_t say_what_is_missing(json_t *comparison, size_t index) {
    const json_t *survey = survey_at(comparison, index);
    size_t alone = 0;
    size_t unchecked = 0;
    bool is_held = false;
    EACH_ITEM (row, json_object_get(comparison, "rows")) {
        const json_t *scene = scene_in(comparison, row, index);
        if (scene && !is_witnessed(comparison, row)) {
            alone++;
            unchecked += member_flag(scene, "unchecked");
            is_held |= json_object_get(scene, "text") != NULL;
        }
    }
    if (json_object_get(survey, "stopped")) {
        say(comparison, JUDGED_UNDECIDED,
            json_sprintf("The survey %s is not complete: %s.", member_text(survey, "label"),
                         member_text(survey, "stopped")));
    }
    if (alone) {
        json_t *sentence =
            say(comparison, JUDGED_UNDECIDED,
                json_sprintf("No other survey ran %zu scene%s of %s%s.", alone, plural(alone),
                             member_text(survey, "label"),
                             unchecked ? ", and a scene that expects nothing can only be compared"
                                       : ""));
        if (is_held) {
            json_object_set_new(sentence, "commands", commands_to_repeat(survey));
        }
    }
    return unchecked;
}

static void say_what_is_harmless(json_t *comparison) {
    size_t own = 0;
    size_t shared = 0;
    EACH_ITEM (difference, json_object_get(comparison, "differences")) {
        if (member_is(difference, "verdict", judgement_names[JUDGED_AVOIDED].word) ||
            member_is(difference, "verdict", judgement_names[JUDGED_ALLOWED].word)) {
            ++*(member_flag(difference, "shared") ? &shared : &own);
        }
    }
    if (own) {
        say(comparison, JUDGED_AVOIDED,
            json_sprintf(
                "No action is needed for %zu case%s that Refract works round or GL allows.", own,
                plural(own)));
    }
    if (shared) {
        say(comparison, JUDGED_AVOIDED,
            json_sprintf("%zu harmless finding%s the same on every driver, and so not counted.",
                         shared, shared == 1 ? " is" : "s are"));
    }
}

void add_conclusion(json_t *comparison) {
    say_what_is_wrong(comparison);
    const bool is_sound = !json_object_get(comparison, "conclusion");
    size_t unchecked = 0;
    for (size_t survey = 0; survey < survey_count(comparison); survey++) {
        unchecked += say_what_is_missing(comparison, survey);
    }
    if (is_sound && !unchecked) {
        json_t *sentence = say(comparison, JUDGED_ALLOWED,
                               json_string("Nothing that was run looks wrong on any driver."));
        json_t *sentences = json_object_get(comparison, "conclusion");
        json_array_insert(sentences, 0, sentence);
        json_array_remove(sentences, json_array_size(sentences) - 1);
    }
    if (comparison_regressions(comparison)) {
        say(comparison, JUDGED_DRIVER_BUG,
            json_sprintf("A later survey of a device is worse than the earlier in %u case%s.",
                         comparison_regressions(comparison),
                         plural(comparison_regressions(comparison))));
    }
    say_what_is_harmless(comparison);
}

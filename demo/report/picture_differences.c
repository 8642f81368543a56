/* Judges the pictures of runs that all passed. With no expectation to go by, the runs vote. */
#include "report/comparison.h"
#include "report/distance.h"

#include <stdlib.h>

typedef struct Vote {
    RunPlace place;
    uint32_t party;
} Vote;

/* The runs whose pictures are alike, apart from noise. */
typedef struct Party {
    const Vote *first;
    Pixels pixels;
    uint32_t devices, surveys;
} Party;

typedef struct Ballot {
    ARRAY(Vote) votes;
    ARRAY(Party) parties;
} Ballot;

static const json_t *survey_of(const Vote *vote) {
    return survey_at(vote->place.comparison, vote->place.survey);
}

/* False if they all drew the same, so that no picture need be decoded. */
static bool collect_votes(Ballot *ballot, json_t *comparison, const json_t *row) {
    bool differ = false;
    for (size_t survey = 0; survey < survey_count(comparison); survey++) {
        const json_t *scene = scene_in(comparison, row, survey);
        EACH_ITEM (run, json_object_get(scene, "runs")) {
            if (member_flag(run, "workarounds") && member_is(run, "result", "passed") &&
                json_object_get(run, "picture")) {
                ARRAY_APPEND(ballot->votes) =
                    (Vote){.place = {comparison, row, survey, scene, run}};
                differ |= !members_agree(run, ballot->votes.items[0].place.run, "picture");
            }
        }
    }
    return differ;
}

static uint32_t find_party(Ballot *ballot, const Vote *vote) {
    for (const Vote *earlier = ballot->votes.items; earlier < vote; earlier++) {
        if (members_agree(earlier->place.run, vote->place.run, "picture")) {
            return earlier->party;
        }
    }
    const Pixels pixels = picture_decode(json_object_get(
        json_object_get(survey_of(vote), "pictures"), member_text(vote->place.run, "picture")));
    for (uint32_t party = 0; party < ballot->parties.count; party++) {
        if (!picture_distance(ballot->parties.items[party].pixels, pixels).share) {
            free(pixels.rgba);
            return party;
        }
    }
    ARRAY_APPEND(ballot->parties) = (Party){vote, .pixels = pixels};
    return ballot->parties.count - 1;
}

/* A device counts once, however many back ends and surveys it has. */
static void count_vote(Ballot *ballot, const Vote *vote) {
    bool is_new_device = true;
    bool is_new_survey = true;
    for (const Vote *earlier = ballot->votes.items; earlier < vote; earlier++) {
        if (earlier->party == vote->party) {
            is_new_device &= !same_device(survey_of(earlier), survey_of(vote));
            is_new_survey &= earlier->place.survey != vote->place.survey;
        }
    }
    ballot->parties.items[vote->party].devices += is_new_device;
    ballot->parties.items[vote->party].surveys += is_new_survey;
}

static uint32_t largest_party(const Ballot *ballot) {
    const Party *best = ballot->parties.items;
    for (const Party *party = best; party < ballot->parties.items + ballot->parties.count;
         party++) {
        if (party->devices != best->devices ? party->devices > best->devices
                                            : party->surveys > best->surveys) {
            best = party;
        }
    }
    return (uint32_t)(best - ballot->parties.items);
}

/* A run of that party, from the vote's own survey or else from another; or null. */
static const Vote *member_of(const Ballot *ballot, uint32_t party, const Vote *vote, bool own) {
    for (uint32_t index = 0; index < ballot->votes.count; index++) {
        const Vote *other = &ballot->votes.items[index];
        if (other->party == party && (other->place.survey == vote->place.survey) == own) {
            return other;
        }
    }
    return NULL;
}

/* The witness's run through the vote's back end, if that agrees with the witness. */
static const Vote *same_emitter(const Ballot *ballot, const Vote *witness, const Vote *vote) {
    for (uint32_t index = 0; index < ballot->votes.count; index++) {
        const Vote *other = &ballot->votes.items[index];
        if (other->party == witness->party && other->place.survey == witness->place.survey &&
            members_agree(other->place.run, vote->place.run, "emitter")) {
            return other;
        }
    }
    return witness;
}

static char *describe_distance(Distance distance) {
    if (distance.share < 0.01) {
        return format_text("%d pixel%s, by up to %d of 255", distance.pixels,
                           distance.pixels == 1 ? "" : "s", distance.largest_step);
    }
    return format_text("%.0f%% of the pixels, by up to %d of 255", distance.share * 100,
                       distance.largest_step);
}

static char *name_run(const Vote *vote, bool with_emitter) {
    return format_text(with_emitter ? "%s (%s)" : "%s", member_text(survey_of(vote), "label"),
                       member_text(vote->place.run, "emitter"));
}

static void add_vote(const Vote *vote, Judgement judgement, const char *text, Distance distance,
                     const Vote *own_witness, const Vote *witness) {
    json_t *finding = add_run_finding(&vote->place, judgement, text, "");
    json_object_set_new(finding, "amount", json_real(distance.share));
    if (own_witness) {
        json_object_set(finding, "against", json_object_get(own_witness->place.run, "emitter"));
    }
    if (witness) {
        json_object_set_new(finding, "witness", json_integer((json_int_t)witness->place.survey));
    }
}

static void judge_vote(const Ballot *ballot, const Vote *vote, uint32_t best, bool is_excused) {
    const Party *own = &ballot->parties.items[vote->party];
    const Party *most = &ballot->parties.items[best];
    const Vote *sibling = member_of(ballot, best, vote, true);
    const Vote *stranger = member_of(ballot, best, vote, false);
    const Vote *witness = stranger ? stranger : most->first;
    const bool is_outvoted =
        most->devices > own->devices || (sibling && most->surveys > own->surveys);
    const Distance distance = picture_distance(most->pixels, own->pixels);
    char *amount = describe_distance(distance);
    char *names[] = {name_run(witness, sibling && !is_outvoted), name_run(vote, sibling)};
    char *text =
        !own->pixels.rgba || !most->pixels.rgba
            ? format_text("a survey's picture is damaged, so it cannot be compared")
        : is_excused
            ? format_text("passes, but its picture differs from that of %s in %s", names[0], amount)
        : is_outvoted
            ? format_text("its picture differs in %s, from the one that %s and %s agree on", amount,
                          names[0], sibling ? "its other back end" : "another driver")
            : format_text("the pictures of %s and %s differ in %s", names[0], names[1], amount);
    const Judgement judgement = is_excused                        ? JUDGED_ALLOWED
                                : is_outvoted && own->pixels.rgba ? JUDGED_DRIVER_BUG
                                                                  : JUDGED_UNDECIDED;
    add_vote(vote, judgement, text, distance, sibling, stranger);
    /* Either side may be the wrong one. */
    if (judgement == JUDGED_UNDECIDED && sibling) {
        add_vote(sibling, judgement, text, distance, vote, NULL);
    } else if (judgement == JUDGED_UNDECIDED) {
        add_vote(same_emitter(ballot, witness, vote), judgement, text, distance, NULL, vote);
    }
    free(text);
    free(names[0]);
    free(names[1]);
    free(amount);
}

/* So that the page shows one picture for each party. */
static void note_likeness(const Ballot *ballot, const Vote *vote, json_t *alike) {
    json_object_set(
        alike, member_text(vote->place.run, "picture"),
        json_object_get(ballot->parties.items[vote->party].first->place.run, "picture"));
}

/* Its expectations say all that its author asks of the picture. */
static bool has_said_all(const json_t *scene) {
    return member_flag(scene, "checks_picture") || member_flag(scene, "own");
}

void add_picture_differences(json_t *comparison, json_t *row) {
    Ballot ballot = {0};
    if (collect_votes(&ballot, comparison, row)) {
        Vote *const end = ballot.votes.items + ballot.votes.count;
        bool is_excused = false;
        json_t *alike = json_object();
        for (Vote *vote = ballot.votes.items; vote < end; vote++) {
            vote->party = find_party(&ballot, vote);
            count_vote(&ballot, vote);
            note_likeness(&ballot, vote, alike);
            is_excused |= has_said_all(vote->place.scene);
        }
        json_object_set_new(row, "alike", alike);
        const uint32_t best = largest_party(&ballot);
        for (const Vote *vote = ballot.votes.items; vote < end; vote++) {
            if (vote->party != best) {
                judge_vote(&ballot, vote, best, is_excused);
            }
        }
    }
    for (uint32_t index = 0; index < ballot.parties.count; index++) {
        free(ballot.parties.items[index].pixels.rgba);
    }
    free(ballot.parties.items);
    free(ballot.votes.items);
}

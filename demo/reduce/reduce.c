#include "reduce/reduce.h"

#include "reduce/lines.h"
#include "reduce/poison.h"
#include "reduce/watch.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* A scene is smaller if it has fewer lines; then fewer mentions of values; then fewer bytes. */
static bool is_smaller(const char *candidate, const char *best) {
    int64_t lines = 0;
    int64_t values = 0;
    int64_t bytes = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        for (const char *at = sign > 0 ? candidate : best; *at; at++) {
            lines += *at == '\n' ? sign : 0;
            values += *at == '%' ? sign : 0;
            bytes += sign;
        }
    }
    return (lines ? lines : values ? values : bytes) < 0;
}

static bool is_new(Reduction *reduction, const char *candidate) {
    const uint64_t hash = XXH3_64bits(candidate, strlen(candidate));
    for (uint32_t index = 0; index < reduction->tried.count; index++) {
        if (reduction->tried.items[index] == hash) {
            return false;
        }
    }
    ARRAY_APPEND(reduction->tried) = hash;
    return true;
}

static bool adopt(Reduction *reduction, char *candidate) {
    Evidence evidence;
    if (!judge_try(&reduction->judge, candidate, 1, &evidence)) {
        free(candidate);
        return false;
    }
    free(reduction->best);
    evidence_free(&reduction->evidence);
    reduction->best = candidate;
    reduction->evidence = evidence;
    reduction->report(reduction->user, &evidence);
    return true;
}

bool reduction_offer(Reduction *reduction, char *candidate) {
    if (is_smaller(candidate, reduction->best) && is_new(reduction, candidate)) {
        return adopt(reduction, candidate);
    }
    free(candidate);
    return false;
}

bool reduction_knows_freedoms(const Reduction *reduction) {
    return reduction->judge.witness != &reduction->judge.baseline;
}

void bisect(const Bisection *bisection) {
    uint32_t *present = ALLOCATE(uint32_t, bisection->item_count);
    for (uint32_t run = UINT32_MAX; run > 1;) {
        uint32_t count = 0;
        for (uint32_t item = 0; item < bisection->item_count; item++) {
            if (bisection->is_present(bisection->user, item)) {
                present[count++] = item;
            }
        }
        run = ((run < count ? run : count) + 1) / 2;
        for (uint32_t end = count; end && !bisection->reduction->judge.fatal.message;
             end -= end < run ? end : run) {
            const uint32_t first = end < run ? 0 : end - run;
            bisection->try_without(bisection->user, present + first, end - first);
        }
    }
    free(present);
}

static Scene *parse_valid(const char *text) {
    Problem unused = {0};
    return scene_parse("", text, strlen(text), &unused);
}

static bool has_floats(const Data *data) {
    bool found = false;
    for (size_t index = 0; index < data->element_count; index++) {
        found |= scene_scalars[data->elements[index].type].encoding == ENCODING_FLOAT;
    }
    return found;
}

static void put_margins(FILE *file, const Command *command) {
    const Expectation *expectation = &command->expectation;
    const bool is_picture = command->kind <= COMMAND_EXPECT_PIXELS;
    if (expectation->tolerance != 0.01 && (is_picture || has_floats(&expectation->contents.data))) {
        fprintf(file, "tolerance %.9g\n", expectation->tolerance);
    }
    if (is_picture && expectation->outliers > 0 &&
        expectation->rectangle.width * expectation->rectangle.height > 1) {
        fprintf(file, "outliers %.9g\n", expectation->outliers);
    }
}

/* The evidence's scene with no expectation but the one that was missed, if one was. */
static char *keep_missed(const Evidence *evidence) {
    Scene *scene = parse_valid(evidence->scene);
    Strings lines = lines_split(evidence->scene);
    TextStream stream;
    FILE *file = text_stream_open(&stream);
    for (uint32_t index = 0; index < lines.count; index++) {
        const bool is_missed =
            evidence->outcome.ending == ENDING_MISSED && evidence->outcome.line == index + 1;
        for (uint32_t each = 0; is_missed && each < scene->commands.count; each++) {
            if (scene->commands.items[each].line == index + 1) {
                put_margins(file, &scene->commands.items[each]);
            }
        }
        if (is_missed || !line_expects(lines.items[index])) {
            fprintf(file, "%s\n", lines.items[index]);
        }
    }
    strings_free(&lines);
    scene_free(scene);
    return text_stream_close(&stream);
}

/* Narrows the expectations down to one value or pixel that differs. */
static void focus(Reduction *reduction) {
    enum { PIECES = 16 };
    Evidence evidence;
    for (bool narrowed = true;
         narrowed && judge_try(&reduction->judge, reduction->best, PIECES, &evidence);) {
        char *candidate = keep_missed(&evidence);
        evidence_free(&evidence);
        if (is_new(reduction, candidate)) {
            narrowed = adopt(reduction, candidate);
        } else {
            narrowed = false;
            free(candidate);
        }
    }
}

static void run_passes(Reduction *reduction) {
    for (bool helped = true; helped;) {
        char *before = format_text("%s", reduction->best);
        shrink_commands(reduction);
        shrink_shaders(reduction);
        drop_commands(reduction);
        helped = strcmp(before, reduction->best) != 0;
        free(before);
    }
}

/* Correct drivers differ a little, along edges for one. So that a large difference is not reduced
 * to such noise, a scene that expects nothing gets the widest margins with which it still fails. */
static char *watch_widely(Judge *judge, const char *text) {
    static const Margins margins[] = {{0.2, 0.1}, {0.1, 0.03}, {0.05, 0.01}, {0.2, 0}, {0.05, 0}};
    for (size_t index = 0; judge->witness && index < COUNT_OF(margins); index++) {
        char *watched = watch_outputs(text, margins[index]);
        Evidence evidence;
        if (judge_try(judge, watched, 1, &evidence)) {
            evidence_free(&evidence);
            return watched;
        }
        free(watched);
    }
    return watch_outputs(text, default_margins);
}

bool reduce(Reduction *reduction, const char *text, Problem *problem) {
    char *tidy = tidy_scene(reduction->judge.plugin, text);
    Scene *scene = parse_valid(tidy);
    reduction->judge.is_plain_glsl = scene->plain_glsl;
    scene_free(scene);
    char *watched = watch_outputs(tidy, default_margins);
    const bool fails = judge_examine(&reduction->judge, watched, problem);
    free(watched);
    watched = fails ? watch_widely(&reduction->judge, tidy) : NULL;
    free(tidy);
    if (!fails) {
        return false;
    }
    if (!adopt(reduction, watched)) {
        return problem_raise(problem, "the failure does not repeat: %s",
                             reduction->judge.symptom.text);
    }
    reduction_offer(reduction, tighten_scene(reduction->best));
    /* Narrow the expectations last: until then, a candidate may show the wrong value anywhere. */
    run_passes(reduction);
    focus(reduction);
    run_passes(reduction);
    focus(reduction);
    char *smallest = keep_missed(&reduction->evidence);
    free(reduction->evidence.scene);
    reduction->evidence.scene = smallest;
    reduction->report(reduction->user, &reduction->evidence);
    return true;
}

void reduction_free(Reduction *reduction) {
    judge_dismiss(&reduction->judge);
    evidence_free(&reduction->evidence);
    free(reduction->best);
    free(reduction->tried.items);
}

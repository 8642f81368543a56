#include "reduce/sides.h"

#include "common/quoting.h"

#include <stdlib.h>
#include <strings.h>

static const char *const backends[] = {
    [REFRACT_BACKEND_GLSL] = "glsl", [REFRACT_BACKEND_SPIRV] = "spirv"};

static const struct {
    uint32_t flag;
    const char *option, *command;
} flags[] = {
    {REFRACT_PIPELINE_UNOPTIMISED, "-O0", "unoptimised"},
    {REFRACT_PIPELINE_SEPARABLE, "--separable", "separable"},
    {REFRACT_PIPELINE_ALLOW_DEGRADED, "--allow-degraded", "allow_degraded on"},
};

static bool is_reference(const char *word) {
    return strcasecmp(word, "reference") == 0;
}

Options side_against(const Options *failing, const Strings *words) {
    Options side = *failing;
    side.settings = (Strings){0};
    for (uint32_t index = 0; index < failing->settings.count; index++) {
        ARRAY_APPEND(side.settings) = format_text("%s", failing->settings.items[index]);
    }
    for (uint32_t index = 0; index < words->count; index++) {
        const char *word = words->items[index];
        const int backend = keyword_find(KEYWORDS(backends), word);
        if (backend >= 0) {
            side.pipeline.backend = (uint32_t)backend;
        } else if (strcasecmp(word, "O0") == 0) {
            side.pipeline.flags |= REFRACT_PIPELINE_UNOPTIMISED;
        } else if (strcasecmp(word, "O1") == 0) {
            side.pipeline.flags &= ~(uint32_t)REFRACT_PIPELINE_UNOPTIMISED;
        } else if (strchr(word, '=')) {
            ARRAY_APPEND(side.settings) = format_text("%s", word);
        } else if (!is_reference(word)) {
            side.driver = word;
            side.profile = NULL;
        }
    }
    return side;
}

bool is_only_reference(const Strings *words) {
    bool only = true;
    for (uint32_t index = 0; index < words->count; index++) {
        only &= is_reference(words->items[index]);
    }
    return only;
}

Strings own_witnesses(const Options *failing) {
    const char *const all[] = {
        "reference", failing->pipeline.backend == REFRACT_BACKEND_SPIRV ? "glsl" : "spirv",
        "faults=on", failing->pipeline.flags & REFRACT_PIPELINE_UNOPTIMISED ? "O1" : "O0"};
    Strings words = {0};
    for (size_t index = 0; index < COUNT_OF(all); index++) {
        ARRAY_APPEND(words) = format_text("%s", all[index]);
    }
    return words;
}

Options side_plain(const Options *side) {
    return (Options){.driver = side->driver, .pipeline.loop_limit = DEFAULT_LOOP_LIMIT};
}

void side_print(const Options *side, FILE *stream) {
    const PipelineOptions *pipeline = &side->pipeline;
    if (side->driver) {
        fputs(" --driver", stream);
        print_word(stream, "%s", side->driver);
    }
    if (pipeline->backend) {
        fprintf(stream, " --backend %s", backends[pipeline->backend]);
    }
    for (size_t index = 0; index < COUNT_OF(flags); index++) {
        if (pipeline->flags & flags[index].flag) {
            fprintf(stream, " %s", flags[index].option);
        }
    }
    fputs(pipeline->imports ? " --import" : "", stream);
    fputs(pipeline->accuracy ? " --accuracy exact" : "", stream);
    if (pipeline->loop_limit != DEFAULT_LOOP_LIMIT) {
        fprintf(stream, " --loop-limit %u", pipeline->loop_limit);
    }
    if (side->profile) {
        fputs(" --profile", stream);
        print_word(stream, "%s", side->profile);
    }
    for (uint32_t index = 0; index < side->settings.count; index++) {
        fputs(" --set", stream);
        print_word(stream, "%s", side->settings.items[index]);
    }
}

void side_print_commands(const Options *side, FILE *stream) {
    const PipelineOptions *pipeline = &side->pipeline;
    if (pipeline->backend) {
        fprintf(stream, "backend %s\n", backends[pipeline->backend]);
    }
    for (size_t index = 0; index < COUNT_OF(flags); index++) {
        if (pipeline->flags & flags[index].flag) {
            fprintf(stream, "%s\n", flags[index].command);
        }
    }
    fputs(pipeline->accuracy ? "accuracy exact\n" : "", stream);
    if (pipeline->loop_limit && pipeline->loop_limit != DEFAULT_LOOP_LIMIT) {
        fprintf(stream, "loop_limit %u\n", pipeline->loop_limit);
    }
}

#include "cli/statistics.h"

#include <ctype.h>
#include <glad/gl.h>
#include <stdlib.h>
#include <string.h>

typedef struct Listener {
    Statistics *sums;
    /* A stage's latest code for the launch in hand, as a draw may have it compiled again. */
    Statistics latest;
    bool is_disassembling;
    uint32_t disassembled; /* the instructions so far of the shader that comes next */
} Listener;

void statistics_prepare(bool disassembles) {
    setenv("GALLIUM_THREAD", "0", true);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    if (disassembles) {
        setenv("radeonsi_debug_disassembly", "true", true);
    }
}

static uint32_t number_after(const char *text, const char *label) {
    const char *found = strstr(text, label);
    return found ? (uint32_t)strtoul(found + strlen(label), NULL, 10) : 0;
}

static uint32_t number_before(const char *text, const char *label) {
    const char *digits = strstr(text, label);
    while (digits && digits > text && isdigit((unsigned char)digits[-1])) {
        digits--;
    }
    return digits ? (uint32_t)strtoul(digits, NULL, 10) : 0;
}

/* REFRACT_NONE if the text starts with no stage's name. */
static uint32_t stage_named(const char *text) {
    static const struct {
        const char *name;
        uint32_t stage;
    } names[] = {
        {"VS", REFRACT_STAGE_VERTEX},     {"TCS", REFRACT_STAGE_TESS_CONTROL},
        {"TES", REFRACT_STAGE_TESS_EVAL}, {"GS", REFRACT_STAGE_GEOMETRY},
        {"FS", REFRACT_STAGE_FRAGMENT},   {"PS", REFRACT_STAGE_FRAGMENT},
        {"CS", REFRACT_STAGE_COMPUTE},
    };
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (strncmp(text, names[index].name, strlen(names[index].name)) == 0) {
            return names[index].stage;
        }
    }
    return REFRACT_NONE;
}

static void note(Listener *listener, uint32_t stage, const uint32_t counts[STATISTIC_COUNT]) {
    if (stage != REFRACT_NONE) {
        listener->latest.stages |= 1U << stage;
        memcpy(listener->latest.of[stage], counts, sizeof listener->latest.of[stage]);
    }
}

/* iris compiles a stage for several widths, narrowest first. */
static bool is_narrowest_of_iris(const Listener *listener, const char *text) {
    const uint32_t stage = stage_named(text);
    return stage != REFRACT_NONE && strstr(text, " shader: ") &&
           (strstr(text, " SIMD8 ") || !(listener->latest.stages >> stage & 1));
}

static void GLAD_API_PTR listen(GLenum source, GLenum type, GLuint id, GLenum severity,
                                GLsizei length, const GLchar *text, const void *user) {
    (void)source, (void)type, (void)id, (void)severity, (void)length;
    Listener *listener = (Listener *)user;
    if (strstr(text, "Shader Disassembly")) {
        listener->is_disassembling = strstr(text, "Begin");
    } else if (listener->is_disassembling) {
        /* Labels and directives stand in the first column, or start with a dot. */
        listener->disassembled +=
            isspace((unsigned char)*text) && islower((unsigned char)text[strspn(text, " \t")]);
    } else if (strstr(text, "Shader Stats:") && strrchr(text, '(')) {
        note(listener, stage_named(strrchr(text, '(') + 1),
             (uint32_t[STATISTIC_COUNT]){listener->disassembled, number_after(text, " VGPRS: "),
                                         number_after(text, "Spilled SGPRs: ") +
                                             number_after(text, "Spilled VGPRs: ")});
        listener->disassembled = 0;
    } else if (is_narrowest_of_iris(listener, text)) {
        note(listener, stage_named(text),
             (uint32_t[STATISTIC_COUNT]){number_before(text, " inst,"), 0,
                                         number_after(text, " cycles, "),
                                         number_before(text, " cycles,")});
    }
}

static void add_latest(Listener *listener) {
    listener->sums->stages |= listener->latest.stages;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        for (Statistic statistic = 0; statistic < STATISTIC_COUNT; statistic++) {
            listener->sums->of[stage][statistic] += listener->latest.of[stage][statistic];
        }
    }
    listener->latest = (Statistics){0};
}

static uint32_t stages_of(const ScenePipeline *pipeline) {
    uint32_t stages = 0;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        stages |= pipeline->shaders[stage] == REFRACT_NONE ? 0 : 1U << stage;
    }
    return stages;
}

bool statistics_gather(Session *session, const Scene *scene, Statistics *statistics,
                       Problem *problem) {
    *statistics = (Statistics){0};
    Listener listener = {.sums = statistics};
    const PlayerInfo info = session_player_info(session, scene);
    Player *player = player_create(&info, problem);
    glDebugMessageCallback(listen, &listener);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glEnable(GL_DEBUG_OUTPUT);
    bool played = player != NULL;
    uint32_t launched = 0;
    for (uint32_t index = 0; played && index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        const bool launches = command->kind == COMMAND_DRAW || command->kind == COMMAND_DISPATCH;
        listener.latest = (Statistics){0};
        played = command->kind > COMMAND_DISPATCH ||
                 scene_step(scene, command, player_executor(player), problem);
        if (launches) {
            add_latest(&listener);
            launched |= stages_of(&scene->pipelines.items[command->launch.pipeline]);
        }
    }
    glDisable(GL_DEBUG_OUTPUT);
    glDebugMessageCallback(NULL, NULL);
    player_destroy(player);
    const uint32_t silent = statistics->stages ? launched & ~statistics->stages : 0;
    return played && (!silent || problem_raise(problem, "the driver made no code for the %s shader",
                                               scene_stage_names[__builtin_ctz(silent)]));
}

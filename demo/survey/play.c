/* One run of a scene, on the driver or on the reference, and all that is kept of it. */
#include "common/profiles.h"
#include "import/import.h"
#include "reduce/restate.h"
#include "reduce/watch.h"
#include "reference/executor.h"
#include "survey/picture.h"
#include "survey/tasks.h"

#include <glad/gl.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_VALUES = 16, MOST_LOG_BYTES = 4096 };

typedef struct Play {
    const Scene *scene;
    Executor *executor;
    json_t *reply;
} Play;

static bool expects_data(const Command *command) {
    return command->kind == COMMAND_EXPECT_BUFFER || command->kind == COMMAND_EXPECT_TEXELS;
}

static bool expects_picture(const Command *command) {
    return command->kind == COMMAND_EXPECT_COLOR || command->kind == COMMAND_EXPECT_PIXELS;
}

/* Adds the values that miss, or else those that pass though their bits are not the expected. */
static void add_values(const Play *play, const Command *command, bool tolerated, Problem *problem) {
    const Data *data = &command->expectation.contents.data;
    uint8_t *actual = expectation_read(command, play->executor, problem);
    for (size_t index = 0, offset = 0;
         actual && index < data->element_count &&
         json_array_size(json_object_get(play->reply, "values")) < MOST_VALUES;
         offset += scene_scalars[data->elements[index++].type].bytes) {
        const Element element = data->elements[index];
        const Scalar *scalar = &scene_scalars[element.type];
        const uint8_t *expected = data->bytes + offset;
        if (element.match == MATCH_ANYTHING ||
            memcmp(expected, actual + offset, scalar->bytes) == 0 ||
            element_matches(element, expected, actual + offset, command->expectation.tolerance) !=
                tolerated) {
            continue;
        }
        char *place = expectation_place(play->scene, command, offset);
        member_append(
            play->reply, "values",
            json_pack("{sI sI so ss so so sb}", "line", (json_int_t)command->line, "offset",
                      (json_int_t)offset, "place", text_value(place), "type", scalar->name,
                      "expected", bits_value(scalar_bits(expected, scalar->bytes), scalar->bytes),
                      "actual",
                      bits_value(scalar_bits(actual + offset, scalar->bytes), scalar->bytes),
                      "tolerated", tolerated));
        free(place);
    }
    free(actual);
}

/* Adds the whole target as it is, and as it would be with what the command expects painted in. */
static void add_missed_picture(const Play *play, const Expectation *expectation, Problem *problem) {
    const SceneTexture *texture = &play->scene->textures.items[expectation->contents.object];
    uint8_t *picture =
        scene_read_picture(play->scene, expectation->contents.object, play->executor, problem);
    if (!picture) {
        return;
    }
    picture_add(play->reply, "actual_picture", picture, texture->width, texture->height);
    const Rectangle area = expectation->rectangle;
    for (size_t pixel = 0; pixel < (size_t)area.width * area.height; pixel++) {
        const size_t row = area.y + pixel / area.width;
        uint8_t *painted = picture + (row * texture->width + area.x + pixel % area.width) * 4;
        for (size_t channel = 0; channel < 4; channel++) {
            const double expected = expected_channel(expectation, pixel, channel);
            painted[channel] = isnan(expected) ? painted[channel] : (uint8_t)lrint(expected);
        }
    }
    picture_add(play->reply, "expected_picture", picture, texture->width, texture->height);
    free(picture);
}

static void add_last_picture(const Play *play, Problem *problem) {
    const Scene *scene = play->scene;
    const SceneTexture *texture = scene_picture(scene);
    if (!texture) {
        return;
    }
    uint8_t *picture = scene_read_picture(scene, scene->picture, play->executor, problem);
    if (picture) {
        picture_add(play->reply, "picture", picture, texture->width, texture->height);
    }
    free(picture);
}

static void check(const Play *play, const Command *command, Problem *problem) {
    const bool met = scene_step(play->scene, command, play->executor, problem);
    if (!met) {
        json_object_del(play->reply, "values");
    }
    if (expects_data(command)) {
        add_values(play, command, met, problem);
    } else if (!met) {
        add_missed_picture(play, &command->expectation, problem);
    }
}

/* It goes on past a miss, so that every driver's last picture is of the same moment. */
static bool play_to_the_end(const Play *play, Problem *problem) {
    for (uint32_t index = 0; index < play->scene->commands.count; index++) {
        const Command *command = &play->scene->commands.items[index];
        if (!expects_data(command) && !expects_picture(command)) {
            if (!scene_step(play->scene, command, play->executor, problem)) {
                return false;
            }
        } else if (!problem->message) {
            check(play, command, problem);
        }
    }
    add_last_picture(play, problem);
    return true;
}

/* The compiler's warnings, and errors. */
static void GLAD_API_PTR hear_driver(GLenum source, GLenum type, GLuint id, GLenum severity,
                                     GLsizei length, const GLchar *message, const void *user) {
    (void)id;
    (void)length;
    json_t *reply = (json_t *)user;
    const char *log = member_text(reply, "log");
    if (severity != GL_DEBUG_SEVERITY_NOTIFICATION && type != GL_DEBUG_TYPE_PERFORMANCE &&
        (source == GL_DEBUG_SOURCE_SHADER_COMPILER || type == GL_DEBUG_TYPE_ERROR) &&
        strlen(log) < MOST_LOG_BYTES && !strstr(log, message)) {
        char *longer = format_text("%s%s\n", log, message);
        member_set_text(reply, "log", longer);
        free(longer);
    }
}

static Scene *read_request(Rig *rig, const json_t *request, refract_profile *profile,
                           Problem *problem) {
    const char *text = member_text(request, "scene");
    return profile_from_text(rig->plugin, member_text(request, "profile"), profile, problem)
               ? scene_parse_importing("scene", text, rig->pipeline.imports, problem)
               : NULL;
}

void task_play(Rig *rig, const json_t *request, json_t *reply, Problem *problem) {
    Plugin *plugin = rig->plugin;
    refract_profile profile = {0};
    Scene *scene = read_request(rig, request, &profile, problem);
    PlayerInfo info = {
        .scene = scene, .plugin = plugin, .device = rig->device, .options = rig->pipeline};
    info.options.backend = (uint32_t)member_number(request, "backend");
    member_set_text(reply, "result", "passed");

    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(hear_driver, reply);
    Player *player = scene && PLUGIN_CALL(plugin, problem, device_set_profile, rig->device, profile)
                         ? player_create(&info, problem)
                         : NULL;
    if (player && play_to_the_end(&(Play){scene, player_executor(player), reply}, problem)) {
        json_object_set_new(reply, "milliseconds",
                            json_real(round(player_first_draw_milliseconds(player) * 100) / 100));
    }
    player_destroy(player);
    glDebugMessageCallback(NULL, NULL);
    scene_free(scene);
    plugin->api->profile_destroy(plugin->instance, profile);
}

static void add_reference_value(const Executor *executor, const Command *command, json_t *value) {
    const Contents *contents = &command->expectation.contents;
    const bool in_buffer = command->kind == COMMAND_EXPECT_BUFFER;
    const Bytes whole = in_buffer ? reference_buffer(executor, contents->object)
                                  : reference_texels(executor, contents->object, contents->level);
    const size_t start =
        (in_buffer ? contents->offset : 0) + (size_t)member_number(value, "offset");
    const size_t bytes = strlen(member_text(value, "actual")) / 2;
    const ScalarValue reference = bytes_read(bytes_part(whole, start, bytes));
    const uint64_t differing = reference.bits ^ strtoull(member_text(value, "actual"), NULL, 16);
    json_object_set_new(value, "reference", bits_value(reference.bits, bytes));
    json_object_set_new(value, "open", json_boolean(differing && !(differing & ~reference.open)));
}

void task_reference(Rig *rig, const json_t *request, json_t *reply, Problem *problem) {
    refract_profile profile = {0};
    Scene *scene = read_request(rig, request, &profile, problem);
    Executor *executor =
        scene ? reference_create(rig->plugin, scene, &rig->pipeline, problem) : NULL;
    json_t *values = json_object_get(request, "values");
    Problem miss = {0};
    for (uint32_t index = 0; executor && index < scene->commands.count && !problem->message;
         index++) {
        const Command *command = &scene->commands.items[index];
        const bool expects = expects_data(command) || expects_picture(command);
        scene_step(scene, command, executor, expects ? &miss : problem);
        EACH_ITEM (value, values) {
            if (expects_data(command) && member_number(value, "line") == command->line) {
                add_reference_value(executor, command, value);
            }
        }
    }
    json_object_set(reply, "values", values);
    json_object_set_new(reply, "reference_passes", json_boolean(!miss.message));
    problem_clear(&miss);
    if (executor) {
        executor->destroy(executor);
    }
    scene_free(scene);
    rig->plugin->api->profile_destroy(rig->plugin->instance, profile);
}

void task_expect(Rig *rig, const json_t *request, json_t *reply, Problem *problem) {
    char *watched = watch_outputs(member_text(request, "scene"), default_margins);
    Scene *scene = scene_parse("scene", watched, strlen(watched), problem);
    const PlayerInfo info = {.scene = scene, .plugin = rig->plugin, .options = rig->pipeline};
    char *text = scene ? restate_on_reference(&info, watched, 1, problem) : NULL;
    member_set_text(reply, "text", text && strstr(text, "\nexpect ") ? text : NULL);
    free(text);
    scene_free(scene);
    free(watched);
}

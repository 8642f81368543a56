#include "reduce/watch.h"

#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

static bool is_bound_as(const Scene *scene, uint32_t kind, uint32_t object) {
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        const bool binds = command->kind == COMMAND_FEEDBACK
                               ? kind == REFRACT_RESOURCE_STORAGE
                               : command->kind == COMMAND_BIND && command->bind.kind == kind;
        if (binds && command->bind.object == object) {
            return true;
        }
    }
    return false;
}

static void put_expectations(FILE *file, const Scene *scene, Margins margins) {
    for (uint32_t index = 0; index < scene->buffers.count; index++) {
        const SceneBuffer *buffer = &scene->buffers.items[index];
        if (buffer->bytes && is_bound_as(scene, REFRACT_RESOURCE_STORAGE, index)) {
            fprintf(file, "expect buffer %s 0 hex %0*d\n", buffer->name, 2 * (int)buffer->bytes, 0);
        }
    }
    for (uint32_t index = 0; index < scene->textures.count; index++) {
        const SceneTexture *texture = &scene->textures.items[index];
        if (index != scene->picture && texture->target != REFRACT_TARGET_BUFFER &&
            is_bound_as(scene, REFRACT_RESOURCE_IMAGE, index)) {
            fprintf(file, "expect texels %s 0 hex %0*d\n", texture->name,
                    2 * (int)texture_level_bytes(texture, 0), 0);
        }
    }
    const SceneTexture *picture = scene_picture(scene);
    if (picture) {
        fprintf(file, "tolerance %g\noutliers %g\nexpect color 0 0 %u %u 0 0 0 0\n",
                margins.tolerance, margins.outliers, picture->width, picture->height);
    }
}

char *watch_outputs(const char *text, Margins margins) {
    Problem unused = {0};
    Scene *scene = scene_parse("", text, strlen(text), &unused);
    TextStream stream;
    FILE *file = text_stream_open(&stream);
    fprintf(file, "%s%s", text, text[strlen(text) - 1] == '\n' ? "" : "\n");
    if (!scene_checks_anything(scene)) {
        put_expectations(file, scene, margins);
    }
    scene_free(scene);
    return text_stream_close(&stream);
}

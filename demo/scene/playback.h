/* Plays a scene frame after frame, in a host that has GL work of its own between them.
 *
 * A frame needs no GL state but unused pixel buffers and default pixel storage, and leaves GL's
 * defaults and framebuffer 0.
 */
#ifndef REFRACT_SCENE_PLAYBACK_H
#define REFRACT_SCENE_PLAYBACK_H

#include "scene/player.h"

/* What it points to must outlive the playback. */
typedef struct PlaybackInfo {
    const Scene *scene;
    Plugin *plugin;
    refract_device device;
    PipelineOptions options;
    refract_cache cache; /* optional */
    /* What `after` brings in is left out until its pipeline is ready, and no frame waits for it.
     * On a device that draws at once, it is interpreted meanwhile if the driver can afford that. */
    bool asynchronous;
    /* Optional: gets a line whenever such a pipeline's `state` changes. */
    void (*log)(const char *line);
} PlaybackInfo;

typedef struct PipelineReport {
    bool requested, ready, from_binary;
    bool failed; /* with a workaround forced off, which is no error: its launches are left out */
    double milliseconds;              /* from the request until it was ready */
    double first_launch_milliseconds; /* in which a driver does what it has put off */
    uint32_t interpreted_launches, skipped_launches;
    bool was_skipped; /* its latest launch */
    char state[48];   /* its tier at that launch, in words; steps are a vertex's + a fragment's */
} PipelineReport;

/* What the first frame's expectations gave. */
typedef struct Checks {
    uint32_t passed;
    Problem failure; /* the first, after which none is checked */
    /* Its command, and what that found: the picture as RGBA8, or the data. Both may be null. */
    const Command *failed;
    uint8_t *actual;
} Checks;

typedef struct Playback Playback;

/* Compiles the interpreter of a device that draws at once, as a game would while it loads. A driver
 * that cannot run it is no problem: each pipeline is then declined. */
void playback_await_interpreter(Plugin *plugin, refract_device device);

Playback *playback_create(const PlaybackInfo *info, Problem *problem);
/* Takes null too. `teardown` is a refract_teardown: with a lost context no GL call is made, and
 * the pipelines are left to the device. */
void playback_destroy(Playback *playback, uint32_t teardown);

/* The first frame includes the set-up, and is at 0 seconds whatever `seconds` says. A scene that
 * does not move has no other. */
bool playback_frame(Playback *playback, double seconds, Problem *problem);
/* Where the pointer is for the next frame, in texels of the picture from its lower left. */
void playback_point(Playback *playback, float x, float y, bool is_down);
/* Plays one frame, and gives its first launch of `pipeline` as a scene, for the caller to free. */
char *playback_capture(Playback *playback, uint32_t pipeline, Problem *problem);

/* Copies the scene's picture, if it has one that holds colours, to the lower left corner of a
 * framebuffer. Samples are resolved. */
void playback_copy_picture(Playback *playback, uint32_t framebuffer);

/* Between frames, as an Executor does. */
bool playback_read_buffer(Playback *playback, uint32_t buffer, size_t offset, size_t bytes,
                          void *data, Problem *problem);
bool playback_read_texels(Playback *playback, uint32_t texture, uint32_t level, void *data,
                          Problem *problem);

const Checks *playback_checks(const Playback *playback);
const PipelineReport *playback_report(const Playback *playback, uint32_t pipeline);
/* Its `handles` are null for plain GLSL. */
const SceneModules *playback_modules(const Playback *playback);

#endif

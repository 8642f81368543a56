/* Plays a scene on anything that can carry out its commands, and checks its expectations. */
#ifndef REFRACT_SCENE_EXECUTOR_H
#define REFRACT_SCENE_EXECUTOR_H

#include "scene/scene.h"

/* The first member of whatever runs one scene. A function that fails raises a problem, with
 * problem_lack if the scene is to be skipped; the caller adds the command's line. */
typedef struct Executor Executor;
struct Executor {
    /* Any command but an expectation. */
    bool (*execute)(Executor *executor, const Command *command, Problem *problem);
    bool (*read_buffer)(Executor *executor, uint32_t buffer, size_t offset, size_t bytes,
                        void *data, Problem *problem);
    /* A whole level in the texture's own format, tightly packed; samples are resolved. */
    bool (*read_texels)(Executor *executor, uint32_t texture, uint32_t level, void *data,
                        Problem *problem);
    void (*destroy)(Executor *executor);
};

/* Carries out one command, or checks it if it is an expectation. */
bool scene_step(const Scene *scene, const Command *command, Executor *executor, Problem *problem);
/* Steps through all the commands, and stops at the first problem. */
bool scene_play(const Scene *scene, Executor *executor, Problem *problem);
/* The same, but only those of the kinds from `first` to `last`. */
bool scene_play_kinds(const Scene *scene, CommandKind first, CommandKind last, Executor *executor,
                      Problem *problem);

/* Level 0 of a texture for which format_is_color holds, as RGBA8 with the bottom row first, for the
 * caller to free; null with a problem. */
uint8_t *scene_read_picture(const Scene *scene, uint32_t texture, Executor *executor,
                            Problem *problem);

/* ---- The parts of an expectation, for those who show more than its first miss ---- */

/* Of colours and pixels: a channel of the rectangle from 0 to 255, or NaN if any will do. */
double expected_channel(const Expectation *expectation, size_t pixel, size_t channel);
bool pixel_matches(const Expectation *expectation, size_t pixel, const uint8_t *actual);
/* Of buffers and texels: the actual bytes, for the caller to free; null with a problem. */
uint8_t *expectation_read(const Command *command, Executor *executor, Problem *problem);
/* Where byte `offset` of that data lies, in words, for the caller to free. */
char *expectation_place(const Scene *scene, const Command *command, size_t offset);
bool element_matches(Element element, const uint8_t *expected, const uint8_t *actual,
                     double tolerance);
/* Its value and its bits, for the caller to free. */
char *describe_element(Element element, const uint8_t *bytes);

#endif

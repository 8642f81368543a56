/* Runs a scene on the current GL context, whose functions <glad/gl.h> has loaded.
 *
 * A player sets the state that it needs when it is made, and puts back GL's defaults when it is
 * destroyed; so only one is in use at a time. Only the plugin goes through the device's
 * get_proc_address.
 */
#ifndef REFRACT_SCENE_PLAYER_H
#define REFRACT_SCENE_PLAYER_H

#include "scene/executor.h"
#include "scene/modules.h"

/* What it points to must outlive the player. */
typedef struct PlayerInfo {
    const Scene *scene;
    Plugin *plugin; /* a scene of plain GLSL needs neither this nor a device */
    refract_device device;
    PipelineOptions options;
    /* Optional: for the pipelines that the player makes. */
    const refract_submit_info *submit;
    /* Optional: a pipeline for each of the scene's. They stay the caller's. */
    const refract_pipeline *pipelines;
    /* Optional: draws go to a target of this size, and expectations mean nothing. */
    uint32_t width, height;
    /* Pipelines are only submitted, and a launch that `bind` is not ready for is skipped and
     * counted. Otherwise such a launch raises a lack. */
    bool never_waits;
} PlayerInfo;

typedef struct Player Player;

Player *player_create(const PlayerInfo *info, Problem *problem);
/* For scene_play and scene_step. Destroying it destroys the player. */
Executor *player_executor(Player *player);
/* Takes null too. */
void player_destroy(Player *player);
/* Frees it with no GL call, after its context is lost. */
void player_abandon(Player *player);

/* Between these two the context is the host's. Objects keep their contents, but the scene's state
 * starts afresh. */
void player_suspend(const Player *player);
void player_resume(Player *player);

/* A draw or a dispatch that is due next, as a scene for the caller to free. It is not carried out.
 */
char *player_capture(Player *player, const Command *command, const refract_pipeline_info *pipeline,
                     Problem *problem);

/* The time so far from shaders' text to the end of each pipeline's first draw or dispatch. With the
 * caller's pipelines, that of the first draws alone. */
double player_first_draw_milliseconds(const Player *player);
uint32_t player_skipped_launches(const Player *player);
/* How one of the scene's pipelines would draw now. It must have been launched, or skipped. */
bool player_tier(const Player *player, uint32_t pipeline, refract_tier_info *tier,
                 Problem *problem);
/* GL's name for one of the scene's textures, to show it. */
uint32_t player_texture(const Player *player, uint32_t texture);

/* Makes a player, plays the whole scene, and destroys it. */
bool player_run(const PlayerInfo *info, Problem *problem);

#endif

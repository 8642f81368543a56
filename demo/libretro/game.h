/* A scene as a front end's content. It outlives any number of GL contexts. */
#ifndef REFRACT_LIBRETRO_GAME_H
#define REFRACT_LIBRETRO_GAME_H

#include "scene/playback.h"

enum { FRAMES_A_SECOND = 60 };

/* A software driver compiles a pipeline far sooner than it makes its first interpreted draw. */
typedef enum AtOnce { AT_ONCE_ON_A_GPU, AT_ONCE_ALWAYS, AT_ONCE_NEVER } AtOnce;

/* Must not move while it is open. */
typedef struct Game {
    Plugin plugin;
    Scene *scene;
    PipelineOptions options;
    AtOnce at_once;                /* for the next game_gain_context */
    void (*log)(const char *line); /* optional */
    refract_cache cache;
    uint64_t frame;

    /* These end with the context. */
    refract_device device;
    refract_warmup warmup;
    Playback *playback; /* null until a frame needs it */
    bool has_failed;
    bool is_compatibility;
} Game;

typedef struct Content {
    const char *path;
    const char *text;
    size_t bytes;
    const char *save_folder; /* null for no cache */
} Content;

/* Close it whatever the result. A cache that cannot be opened is only a `warning`. */
bool game_open(Game *game, const Content *content, Problem *problem, Problem *warning);
void game_close(Game *game);

typedef refract_gl_function(REFRACT_CALL *GetProcAddress)(void *user, const char *name);
bool game_gain_context(Game *game, GetProcAddress get_proc_address, Problem *problem);
/* `teardown` is a refract_teardown. With no context it does nothing. */
void game_lose_context(Game *game, uint32_t teardown);

/* The next frame compiles with the options as they then are. */
void game_rebuild(Game *game);
/* Draws the next frame. A problem is raised once, and the picture is black from then on. */
void game_play(Game *game, uint32_t framebuffer, Problem *problem);

#endif

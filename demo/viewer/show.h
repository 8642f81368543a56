/* The scene that is playing. All of this is on the show's thread, but for the sights it gives. */
#ifndef REFRACT_VIEWER_SHOW_H
#define REFRACT_VIEWER_SHOW_H

#include "viewer/code.h"
#include "viewer/renderer.h"
#include "viewer/view.h"

/* What the window shows of the show after one turn. All zeros is the one before the first. */
typedef struct Sight {
    /* The last that loaded, or null. It is freed with the last sight that has it. */
    Scene *scene;
    bool has_loaded; /* in this turn, well or badly */
    bool is_moving;
    double seconds;
    double milliseconds; /* that its frame took; 0 if the turn had none */
    Problem error;
    char *error_line; /* the text of the line that it names, or null */
    Problem failure;
    uint32_t passed_checks;
    PipelineReport *reports;
    Settings settings[MOST_SIDES];
    Compiling compiling;
    SubjectView view;
    bool has_new_code;
    Code *code;
    char *capture;
    Problem trouble; /* with the view or the capture */
} Sight;

/* `next` is the sight that takes its place, or null. */
void sight_free(Sight *sight, const Sight *next);

typedef struct Show {
    Renderer renderer;
    Scene *scene;
    Playback *sides[MOST_SIDES];
    refract_profile profiles[MOST_SIDES];
    Settings settings[MOST_SIDES]; /* that they were made with */
    double seconds;
    bool has_stopped; /* at an error in a later frame */
    Problem error;
    char *error_line;
    bool has_code; /* the last sight with code had that of this scene, pipeline and stage */
    uint32_t pipeline, stage;
} Show;

Sight show_turn(Show *show, const char *path, const Wishes *wishes);
/* Leaves the scene to the last sight. */
void show_close(Show *show);

#endif

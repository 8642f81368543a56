/* The scenes on offer, the one that is playing, and what becomes of it when its file changes. */
#ifndef REFRACT_VIEWER_SHOW_H
#define REFRACT_VIEWER_SHOW_H

#include "viewer/picture.h"
#include "viewer/renderer.h"

/* What becomes of a draw whose pipeline is new, in the order that the key goes through them. */
typedef enum Compiling {
    COMPILING_SKIPPING,
    COMPILING_BLOCKING,
    COMPILING_AT_ONCE,
    COMPILING_COUNT
} Compiling;

extern const char *const compiling_names[COMPILING_COUNT];

typedef struct Show {
    Renderer *renderer;
    PipelineOptions options;
    Compiling compiling; /* a change takes a show_select */
    Strings paths;
    uint32_t current;
    uint64_t version; /* of the file, when it was read */

    /* The last that loaded, or null. */
    Scene *scene;
    Playback *playback;
    uint32_t generation; /* goes up whenever those two change */
    double seconds;
    bool has_stopped; /* at an error in a later frame */
    Picture picture;

    Problem error;
    char *error_line; /* the text of the line that it names, or null */
} Show;

/* Replaces the scenes on offer with those files and folders, unless there is a problem. */
bool show_offer(Show *show, const char *const *paths, int count, Problem *problem);
void show_select(Show *show, uint32_t index);
/* Reads the file and compiles it again, at the same moment of its animation. If that fails, the
 * scene before it plays on. */
void show_reload(Show *show);
bool show_file_changed(const Show *show);
void show_advance(Show *show, double seconds);
void show_close(Show *show);

const char *show_path(const Show *show);

typedef struct Verdict {
    const char *word;
    Ink ink;
    const Problem *problem; /* or null */
} Verdict;

Verdict show_verdict(const Show *show);

typedef struct Switches {
    const char *emitter, *optimiser, *accuracy, *compiling;
} Switches;

Switches show_switches(const Show *show);

#endif

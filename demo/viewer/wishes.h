/* What the user asks of the show. It is plain data, so the show's thread can work on a copy. */
#ifndef REFRACT_VIEWER_WISHES_H
#define REFRACT_VIEWER_WISHES_H

#include "common/plugin.h"

enum { MOST_WORKAROUNDS = 256, MOST_SIDES = 2, FRAMES_A_SECOND = 60 };

/* What becomes of a draw whose pipeline is new, in the order that the key goes through them. */
typedef enum Compiling {
    COMPILING_SKIPPING,
    COMPILING_BLOCKING,
    COMPILING_AT_ONCE,
    COMPILING_COUNT
} Compiling;

typedef struct Settings {
    PipelineOptions options;
    bool is_switched[MOST_WORKAROUNDS]; /* away from what the probes chose */
} Settings;

typedef enum SubjectKind {
    SUBJECT_RESULT, /* the failed expectation if there is one, and else the picture */
    SUBJECT_TEXTURE,
    SUBJECT_BUFFER
} SubjectKind;

typedef enum CellType { CELL_F32, CELL_I32, CELL_U32, CELL_HEX, CELL_F64, CELL_COUNT } CellType;

/* What is looked at, and how. All zeros is how a scene starts. */
typedef struct Lens {
    SubjectKind kind;
    uint32_t index;
    uint32_t level, layer;
    uint32_t channel; /* 0 for colour, or 1 to 4 for one alone */
    bool stretches;   /* the least value is black and the greatest white; depth starts that way */
    CellType cell;
    uint32_t first_row; /* of a table */
} Lens;

typedef struct Wishes {
    /* The present ones, and those that they are compared with. */
    Settings settings[MOST_SIDES];
    bool compares;
    Compiling compiling; /* a change takes a restart */
    Lens lens;
    bool wants_code;
    uint32_t pipeline, stage;   /* whose code is wanted, or captured */
    float pointer_x, pointer_y; /* in texels */
    bool is_pressed;

    /* These are done once, in this order. */
    struct {
        bool restart; /* from the file, at 0 seconds */
        bool reload;  /* the same at the present moment; if it fails, the scene plays on */
        uint32_t steps;
        bool advance;
        double seconds; /* by which to advance */
        bool capture;
    } once;
} Wishes;

#endif

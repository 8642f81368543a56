/* One shader of the scene: its IR beside the GLSL that it becomes. */
#ifndef REFRACT_VIEWER_LISTING_H
#define REFRACT_VIEWER_LISTING_H

#include "viewer/show.h"

typedef struct Line {
    const char *text;
    uint32_t bytes;
    uint32_t origin; /* the line of the scene's file that it is, or comes from; or 0 */
    bool continues;  /* the one above, which was too long */
} Line;

typedef ARRAY(Line) Lines;

/* All zeros is an empty one. It follows the show by itself. */
typedef struct Listing {
    uint32_t pipeline, stage;
    int cursor; /* a line of the IR */
    bool is_filled;
    uint32_t generation;
    char *glsl_text;
    Lines ir, glsl;
    int glsl_columns; /* that it is wrapped to */
} Listing;

/* Goes on to the next stage, or the next pipeline. */
void listing_next(Listing *listing, const Show *show);
/* After a change of scene: the first fragment shader, which most often makes the picture. */
void listing_rewind(Listing *listing);
void listing_draw(Listing *listing, const Show *show, Canvas *canvas, Box box);
void listing_free(Listing *listing);

/* The name of its last shader that has one, or else of its last stage. */
const char *pipeline_name(const Scene *scene, uint32_t pipeline);

#endif

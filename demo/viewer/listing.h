/* The panel of code: one shader's source beside the GLSL that it becomes. */
#ifndef REFRACT_VIEWER_LISTING_H
#define REFRACT_VIEWER_LISTING_H

#include "viewer/code.h"
#include "viewer/controls.h"

/* A line of text, or a part of one that was too long. */
typedef struct CodeRow {
    const char *text;
    uint32_t bytes;
    uint32_t line;   /* from 0 */
    uint32_t number; /* in the margin; or 0 */
    bool continues;
} CodeRow;

typedef struct CodeColumn {
    ARRAY(CodeRow) rows;
    int columns; /* that they are wrapped to */
    Scroll scroll;
} CodeColumn;

enum { COLUMN_SOURCE, COLUMN_GLSL, COLUMN_COUNT };

/* All zeros is an empty one. */
typedef struct Listing {
    Code *code;
    CodeColumn columns[COLUMN_COUNT];
    uint32_t column, line; /* of the cursor */
    Field search;
} Listing;

/* Takes the code over, which may be null. The cursor stays if it is of the same shader. */
void listing_set(Listing *listing, Code *code);
void listing_move(Listing *listing, int lines);
/* To the next line that has the search's text, from the cursor's line plus `skip`, going round. */
bool listing_find(Listing *listing, uint32_t skip);
void listing_free(Listing *listing);

#endif

/* DejaVu Sans Mono, or else the system's monospace font, as a texture of equal cells that are
 * filled on demand. */
#ifndef REFRACT_VIEWER_FONT_H
#define REFRACT_VIEWER_FONT_H

#include "common/problem.h"

#include <glad/gl.h>
#include <stb_truetype.h>

enum { FONT_COLUMNS = 32, FONT_CELLS = 1024 };

typedef struct Font {
    char *file;
    stbtt_fontinfo face;
    float size, scale;
    int cell_width, cell_height, baseline;
    GLuint atlas;
    uint32_t cell_count;
    uint32_t characters[FONT_CELLS];
} Font;

bool font_open(Font *font, Problem *problem);
void font_close(Font *font);
/* `size` is the em, in pixels. A new one empties the atlas. */
void font_set_size(Font *font, float size);
uint32_t font_cell(Font *font, uint32_t character);
/* Takes one character off UTF-8 text that has not ended; a bad byte is U+FFFD. */
uint32_t take_character(const char **text, const char *end);

#endif

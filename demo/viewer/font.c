#include "viewer/font.h"

#include "viewer/font_file.h"

#include <math.h>
#include <stdlib.h>

enum { ASCII_END = 127, REPLACEMENT_CHARACTER = 0xfffd };

bool font_open(Font *font, Problem *problem) {
    int index = 0;
    font->file = font_file_read(&index, problem);
    const unsigned char *data = (const unsigned char *)font->file;
    const int offset = data ? stbtt_GetFontOffsetForIndex(data, index) : -1;
    return (offset >= 0 && stbtt_InitFont(&font->face, data, offset)) ||
           problem_raise(problem, "the system's monospace font is not TrueType or OpenType");
}

void font_close(Font *font) {
    glDeleteTextures(1, &font->atlas);
    free(font->file);
}

static uint32_t add_cell(Font *font, uint32_t character) {
    const uint32_t cell = font->cell_count++;
    font->characters[cell] = character;
    int width = 0;
    int height = 0;
    int left = 0;
    int top = 0;
    uint8_t *glyph = stbtt_GetCodepointBitmap(&font->face, font->scale, font->scale, (int)character,
                                              &width, &height, &left, &top);
    /* GL wants rows of whole words. */
    const int pitch = (font->cell_width + 3) & ~3;
    uint8_t *texels = allocate_zeroed((size_t)pitch, (size_t)font->cell_height);
    for (int y = 0; y < font->cell_height; y++) {
        for (int x = 0; x < font->cell_width; x++) {
            const int row = y - font->baseline - top;
            const int column = x - left;
            if (glyph && row >= 0 && row < height && column >= 0 && column < width) {
                texels[y * pitch + x] = glyph[row * width + column];
            }
        }
    }
    glTextureSubImage2D(font->atlas, 0, (GLint)(cell % FONT_COLUMNS) * font->cell_width,
                        (GLint)(cell / FONT_COLUMNS) * font->cell_height, font->cell_width,
                        font->cell_height, GL_RED, GL_UNSIGNED_BYTE, texels);
    free(texels);
    stbtt_FreeBitmap(glyph, NULL);
    return cell;
}

void font_set_size(Font *font, float size) {
    if (size == font->size) {
        return;
    }
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font->face, 'M', &advance, NULL);
    font->size = size;
    font->scale = stbtt_ScaleForMappingEmToPixels(&font->face, size);
    font->cell_width = (int)ceilf((float)advance * font->scale);
    font->cell_height = (int)lroundf(size * 1.3F);
    font->baseline = (int)lroundf(size);
    glDeleteTextures(1, &font->atlas);
    glCreateTextures(GL_TEXTURE_2D, 1, &font->atlas);
    glTextureStorage2D(font->atlas, 1, GL_R8, font->cell_width * FONT_COLUMNS,
                       font->cell_height * FONT_CELLS / FONT_COLUMNS);
    for (font->cell_count = 0; font->cell_count < ASCII_END;) {
        add_cell(font, font->cell_count < ' ' ? ' ' : font->cell_count);
    }
}

uint32_t font_cell(Font *font, uint32_t character) {
    if (character < ASCII_END) {
        return character;
    }
    for (uint32_t cell = ASCII_END; cell < font->cell_count; cell++) {
        if (font->characters[cell] == character) {
            return cell;
        }
    }
    return font->cell_count < FONT_CELLS ? add_cell(font, character) : '?';
}

uint32_t take_character(const char **text, const char *end) {
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (*bytes <= ASCII_END) {
        return *bytes;
    }
    const int count = *bytes < 0xc2   ? 0
                      : *bytes < 0xe0 ? 2
                      : *bytes < 0xf0 ? 3
                      : *bytes < 0xf5 ? 4
                                      : 0;
    uint32_t character = *bytes & 0x7fU >> count;
    int taken = 1;
    while (taken < count && (const char *)bytes + taken < end && bytes[taken] >> 6 == 2) {
        character = character << 6 | (bytes[taken++] & 0x3fU);
    }
    if (taken != count) {
        return REPLACEMENT_CHARACTER;
    }
    *text += count - 1;
    return character;
}

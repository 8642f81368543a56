#include "viewer/canvas.h"

#include <refract/base.h>
#include <stdlib.h>
#include <string.h>

#define COLOR(rgb, alpha) \
    ((rgb) >> 16 | ((rgb)&0xff00) | ((rgb)&0xff) << 16 | (uint32_t)(alpha) << 24)

static const uint32_t inks[INK_COUNT] = {
    [INK_TEXT] = COLOR(0xc8cedaU, 255),      [INK_BRIGHT] = COLOR(0xffffffU, 255),
    [INK_DIM] = COLOR(0x808a9eU, 255),       [INK_GOOD] = COLOR(0x78dc8cU, 255),
    [INK_BAD] = COLOR(0xff6e6eU, 255),       [INK_NOTICE] = COLOR(0xf4c470U, 255),
    [INK_ACCENT] = COLOR(0x70bcf8U, 255),    [INK_KEYWORD] = COLOR(0xcc9cf4U, 255),
    [INK_PANEL] = COLOR(0x1a1d26U, 255),     [INK_WELL] = COLOR(0x12141bU, 255),
    [INK_SELECTION] = COLOR(0x2c3854U, 255), [INK_GROUND] = COLOR(0x090a0eU, 255),
    [INK_HOVER] = COLOR(0x2e3342U, 255),     [INK_BUTTON] = COLOR(0x242834U, 255),
    [INK_MATCH] = COLOR(0x6a5010U, 255),     [INK_ALARM] = COLOR(0x501418U, 245),
};

static void attach_shader(GLuint program, GLenum stage, const char *heading) {
    static const char source[] = {
#include "viewer/canvas.glsl.inc"
    };
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){heading, source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void create_vertex_array(Canvas *canvas) {
    glCreateVertexArrays(1, &canvas->vertex_array);
    const GLuint array = canvas->vertex_array;
    glVertexArrayAttribIFormat(array, 0, 4, GL_INT, offsetof(Quad, box));
    glVertexArrayAttribIFormat(array, 1, 2, GL_UNSIGNED_INT, offsetof(Quad, color));
    for (GLuint attribute = 0; attribute < 2; attribute++) {
        glVertexArrayAttribBinding(array, attribute, 0);
        glEnableVertexArrayAttrib(array, attribute);
    }
    glVertexArrayVertexBuffer(array, 0, canvas->quad_buffer, 0, sizeof(Quad));
    glVertexArrayBindingDivisor(array, 0, 1);
}

bool canvas_open(Canvas *canvas, Problem *problem) {
    canvas->program = glCreateProgram();
    attach_shader(canvas->program, GL_VERTEX_SHADER, "#version 450\n#define VERTEX\n");
    attach_shader(canvas->program, GL_FRAGMENT_SHADER, "#version 450\n#define FRAGMENT\n");
    glLinkProgram(canvas->program);
    GLint linked = GL_FALSE;
    glGetProgramiv(canvas->program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[512];
        glGetProgramInfoLog(canvas->program, sizeof log, NULL, log);
        return problem_raise(problem, "the driver refused the viewer's own shader: %s", log);
    }
    glCreateBuffers(1, &canvas->quad_buffer);
    glCreateBuffers(1, &canvas->letter_buffer);
    glCreateTextures(GL_TEXTURE_BUFFER, 1, &canvas->letter_texture);
    glTextureBuffer(canvas->letter_texture, GL_R32UI, canvas->letter_buffer);
    create_vertex_array(canvas);
    return font_open(&canvas->font, problem);
}

void canvas_close(Canvas *canvas) {
    font_close(&canvas->font);
    glDeleteProgram(canvas->program);
    glDeleteVertexArrays(1, &canvas->vertex_array);
    glDeleteTextures(1, &canvas->letter_texture);
    glDeleteBuffers(2, (GLuint[]){canvas->quad_buffer, canvas->letter_buffer});
    free(canvas->quads.items);
    free(canvas->letters.items);
}

void canvas_clear(void) {
    GLfloat color[4];
    for (size_t channel = 0; channel < 4; channel++) {
        color[channel] = (GLfloat)(inks[INK_GROUND] >> 8 * channel & UINT8_MAX) / UINT8_MAX;
    }
    glClearBufferfv(GL_COLOR, 0, color);
}

void canvas_fill_color(Canvas *canvas, Box box, uint32_t color) {
    if (box.width > 0 && box.height > 0) {
        ARRAY_APPEND(canvas->quads) = (Quad){box, color, REFRACT_NONE};
    }
}

void canvas_fill(Canvas *canvas, Box box, Ink ink) {
    canvas_fill_color(canvas, box, inks[ink]);
}

/* Gives how many there are. */
static GLsizei upload_quads(const Canvas *canvas, Box part) {
    Quad *chosen = ALLOCATE(Quad, canvas->quads.count);
    GLsizei count = 0;
    for (uint32_t index = 0; index < canvas->quads.count; index++) {
        const Box box = canvas->quads.items[index].box;
        if (box.y < part.y + part.height && part.y < box.y + box.height) {
            chosen[count++] = canvas->quads.items[index];
        }
    }
    glNamedBufferData(canvas->quad_buffer, count * (GLsizeiptr)sizeof *chosen, chosen,
                      GL_STREAM_DRAW);
    free(chosen);
    return count;
}

void canvas_draw(const Canvas *canvas, Box target, Box part) {
    const GLsizei count = upload_quads(canvas, part);
    glNamedBufferData(canvas->letter_buffer, (GLsizeiptr)(canvas->letters.count * sizeof(uint32_t)),
                      canvas->letters.items, GL_STREAM_DRAW);
    glViewport(0, 0, target.width, target.height);
    glEnable(GL_SCISSOR_TEST);
    glScissor(part.x - target.x, target.y + target.height - part.y - part.height, part.width,
              part.height);
    glUseProgram(canvas->program);
    glUniform4i(0, target.x, target.y, target.width, target.height);
    glUniform2i(1, canvas->font.cell_width, canvas->font.cell_height);
    glBindTextures(0, 2, (GLuint[]){canvas->font.atlas, canvas->letter_texture});
    glBindVertexArray(canvas->vertex_array);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    glBlendFunc(GL_ONE, GL_ZERO);
    glDisable(GL_BLEND);
    glBindVertexArray(0);
    glBindTextures(0, 2, NULL);
    glUseProgram(0);
    glDisable(GL_SCISSOR_TEST);
}

void canvas_empty(Canvas *canvas) {
    canvas->quads.count = canvas->letters.count = 0;
}

void canvas_flush(Canvas *canvas, Box window) {
    if (canvas->quads.count) {
        canvas_draw(canvas, window, window);
    }
    canvas_empty(canvas);
}

int pen_columns(const Pen *pen) {
    return pen->box.width / pen->canvas->font.cell_width;
}

Box pen_cells(const Pen *pen, int count) {
    const Font *font = &pen->canvas->font;
    return (Box){pen->box.x + pen->column * font->cell_width, pen->box.y, count * font->cell_width,
                 pen_lines_left(pen) > 0 ? font->cell_height : 0};
}

int pen_lines_left(const Pen *pen) {
    return pen->box.height / pen->canvas->font.cell_height;
}

Box pen_take_lines(Pen *pen, int count) {
    Box taken = pen->box;
    const int left = pen_lines_left(pen) > 0 ? pen_lines_left(pen) : 0;
    taken.height = (count < left ? count : left) * pen->canvas->font.cell_height;
    pen->box.y += taken.height;
    pen->box.height -= taken.height;
    pen->column = 0;
    return taken;
}

/* Lengthens the last quad if the letter follows it. */
static void add_letter(Pen *pen, uint32_t letter) {
    Canvas *canvas = pen->canvas;
    const Box box = {pen->box.x + pen->column * canvas->font.cell_width, pen->box.y,
                     canvas->font.cell_width, canvas->font.cell_height};
    Quad *last = canvas->quads.count ? &canvas->quads.items[canvas->quads.count - 1] : NULL;
    if (last && last->first_letter != REFRACT_NONE && last->box.y == box.y &&
        last->box.x + last->box.width == box.x) {
        last->box.width += box.width;
    } else {
        ARRAY_APPEND(canvas->quads) = (Quad){box, 0, canvas->letters.count};
    }
    ARRAY_APPEND(canvas->letters) = letter;
}

static bool word_overruns(const Pen *pen, const char *text, const char *end) {
    const char *blank = memchr(text, ' ', (size_t)(end - text));
    const ptrdiff_t length = (blank ? blank : end) - text;
    return length < pen_columns(pen) && pen->column + length >= pen_columns(pen);
}

void pen_write(Pen *pen, Ink ink, const char *text, size_t bytes) {
    const int columns = pen_columns(pen);
    const uint32_t color = inks[ink] << 8 & ~(uint32_t)(FONT_CELLS - 1);
    for (const char *end = text + bytes; text < end && pen_lines_left(pen) > 0;) {
        const uint32_t character = take_character(&text, end);
        if (character == '\n' ||
            (pen->wraps && character == ' ' && word_overruns(pen, text, end))) {
            pen_take_lines(pen, 1);
            continue;
        }
        if (pen->wraps && pen->column >= columns) {
            pen_take_lines(pen, 1);
        }
        if (pen->column < columns && pen_lines_left(pen) > 0) {
            add_letter(pen, color | font_cell(&pen->canvas->font, character));
            pen->column++;
        }
    }
}

void pen_print(Pen *pen, Ink ink, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pen_write(pen, ink, text, strlen(text));
}

int text_columns(const char *text) {
    int columns = 0;
    for (const char *end = text + strlen(text); text < end; columns++) {
        take_character(&text, end);
    }
    return columns;
}

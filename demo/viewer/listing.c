#include "viewer/viewer.h"

#include <ctype.h>
#include <stdlib.h>

enum { MARGIN = 6, CONTINUATION = 6, SEARCH_COLUMNS = 24 }; /* in columns */

static const char *text_of(const Listing *listing, uint32_t column) {
    const Code *code = listing->code;
    const char *text = !code ? NULL : column == COLUMN_SOURCE ? code->source : code->glsl;
    return text ? text : "";
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static uint32_t count_lines(const char *text) {
    uint32_t count = 0;
    for (; *text; text = next_line(text)) {
        count++;
    }
    return count;
}

void listing_move(Listing *listing, int lines) {
    const int64_t last = (int64_t)count_lines(text_of(listing, listing->column)) - 1;
    const int64_t line =
        (int64_t)listing->line + lines < last ? (int64_t)listing->line + lines : last;
    listing->line = line > 0 ? (uint32_t)line : 0;
}

void listing_set(Listing *listing, Code *code) {
    const Code *old = listing->code;
    const bool is_same =
        old && code && old->pipeline == code->pipeline && old->stage == code->stage;
    code_free(listing->code);
    listing->code = code;
    for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
        listing->columns[column].columns = -1;
        listing->columns[column].scroll = is_same ? listing->columns[column].scroll : (Scroll){0};
    }
    listing->column = is_same ? listing->column : COLUMN_SOURCE;
    listing->line = is_same ? listing->line : 0;
    listing_move(listing, 0);
}

bool listing_find(Listing *listing, uint32_t skip) {
    uint32_t first = listing->line + skip;
    for (uint32_t turn = 0; turn <= COLUMN_COUNT; turn++, first = 0) {
        const uint32_t column = (listing->column + turn) % COLUMN_COUNT;
        uint32_t line = 0;
        for (const char *text = text_of(listing, column); *text; text = next_line(text), line++) {
            if (line >= first && field_find(&listing->search, text, strcspn(text, "\n"))) {
                listing->column = column;
                listing->line = line;
                return true;
            }
        }
    }
    return false;
}

void listing_free(Listing *listing) {
    code_free(listing->code);
    for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
        free(listing->columns[column].rows.items);
    }
}

/* Breaks it at a space if there is one, and never within a character. */
static void add_wrapped(CodeColumn *column, CodeRow row) {
    for (uint32_t room = (uint32_t)column->columns;
         column->columns > 2 * CONTINUATION && row.bytes > room;) {
        uint32_t bytes = room;
        while (bytes > CONTINUATION && row.text[bytes - 1] != ' ') {
            bytes--;
        }
        for (bytes = bytes > CONTINUATION ? bytes : room;
             bytes > 1 && (row.text[bytes] & 0xc0) == 0x80;) {
            bytes--;
        }
        ARRAY_APPEND(column->rows) =
            (CodeRow){row.text, bytes, row.line, row.number, row.continues};
        row = (CodeRow){row.text + bytes, row.bytes - bytes, row.line, 0, true};
        room = (uint32_t)column->columns - CONTINUATION;
    }
    ARRAY_APPEND(column->rows) = row;
}

/* A statement of GLSL has the last line that it cites in its margin. */
static void wrap(Listing *listing, uint32_t which, int columns) {
    const Code *code = listing->code;
    CodeColumn *column = &listing->columns[which];
    column->columns = columns;
    column->rows.count = 0;
    uint32_t line = 0;
    uint32_t cited = 0;
    for (const char *text = text_of(listing, which); *text; text = next_line(text), line++) {
        uint32_t number = which == COLUMN_SOURCE ? code->first_line + line : 0;
        for (; which == COLUMN_GLSL && cited < code->citations.count &&
               code->citations.items[cited].glsl == line;
             cited++) {
            number = code->first_line + code->citations.items[cited].source;
        }
        add_wrapped(column, (CodeRow){text, (uint32_t)strcspn(text, "\n"), line, number, false});
    }
}

/* Whether a line belongs to the cursor's, which is in the other column. */
static bool is_linked(const Listing *listing, uint32_t line) {
    const Code *code = listing->code;
    const uint32_t source = listing->column == COLUMN_SOURCE ? listing->line : line;
    const uint32_t glsl = listing->column == COLUMN_SOURCE ? line : listing->line;
    uint32_t low = 0;
    for (uint32_t high = code->citations.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (code->citations.items[middle].glsl < glsl) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < code->citations.count && code->citations.items[low].glsl == glsl; low++) {
        if (code->citations.items[low].source == code->cited_as.items[source]) {
            return true;
        }
    }
    return false;
}

static bool is_marked(const Listing *listing, uint32_t column, uint32_t line) {
    return column == listing->column ? line == listing->line : is_linked(listing, line);
}

static bool continues_word(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '.' ||
           character < 0;
}

static Ink word_ink(const char *word, const char *end, bool is_ir) {
    if (isdigit((unsigned char)*word)) {
        return INK_NOTICE;
    }
    if (is_ir) {
        return isupper((unsigned char)*word)   ? INK_ACCENT
               : islower((unsigned char)*word) ? INK_KEYWORD
                                               : INK_TEXT;
    }
    const bool declares = end[0] == ' ' && (isalpha((unsigned char)end[1]) || end[1] == '(');
    return !isalpha((unsigned char)*word) ? INK_TEXT
           : *end == '('                  ? INK_ACCENT
           : declares                     ? INK_KEYWORD
                                          : INK_TEXT;
}

static void write_code(Pen *pen, CodeRow row, bool is_ir, bool *is_comment) {
    const char *stop = row.text + row.bytes;
    for (const char *word = row.text; word < stop;) {
        *is_comment |= *word == '#' || (word[0] == '/' && word[1] == '/');
        const bool is_word = continues_word(*word) || *word == '%' || *word == '$';
        const char *end = word + 1;
        while (is_word && end < stop && continues_word(*end)) {
            end++;
        }
        pen_write(pen, *is_comment ? INK_DIM : word_ink(word, end, is_ir), word,
                  (size_t)(end - word));
        word = end;
    }
}

static void mark_matches(Pen pen, CodeRow row, const Field *search) {
    const char *stop = row.text + row.bytes;
    for (const char *at = row.text, *found;
         (found = field_find(search, at, (size_t)(stop - at)));) {
        for (; at < found; pen.column++) {
            take_character(&at, found);
        }
        canvas_fill(pen.canvas, pen_cells(&pen, text_columns(search->text)), INK_MATCH);
        pen.column += text_columns(search->text);
        at += strlen(search->text);
    }
}

static void choose_line(Viewer *viewer, int place) {
    viewer->listing.column = (uint32_t)place % COLUMN_COUNT;
    viewer->listing.line = (uint32_t)place / COLUMN_COUNT;
}

static void scroll_source(Viewer *viewer, int lines) {
    viewer->listing.columns[COLUMN_SOURCE].scroll.top += lines;
}

static void scroll_glsl(Viewer *viewer, int lines) {
    viewer->listing.columns[COLUMN_GLSL].scroll.top += lines;
}

static void draw_column(Viewer *viewer, Pen pen, uint32_t which) {
    Listing *listing = &viewer->listing;
    CodeColumn *column = &listing->columns[which];
    if (column->columns != pen_columns(&pen) - MARGIN) {
        wrap(listing, which, pen_columns(&pen) - MARGIN);
    }
    const int count = (int)column->rows.count;
    int focus = 0;
    while (focus < count && !is_marked(listing, which, column->rows.items[focus].line)) {
        focus++;
    }
    add_wheel(&viewer->controls, pen.box, which == COLUMN_SOURCE ? scroll_source : scroll_glsl);
    scroll_fit(&column->scroll, pen.canvas, pen.box, pen_lines_left(&pen), count,
               focus < count ? focus : -1);
    bool is_comment = false;
    for (int index = column->scroll.top; index < count && pen_lines_left(&pen) > 0; index++) {
        const CodeRow row = column->rows.items[index];
        Pen line = {pen.canvas, .box = pen_take_lines(&pen, 1)};
        add_control(&viewer->controls, pen.canvas,
                    (Widget){line.box, choose_line, (int)(row.line * COLUMN_COUNT + which), false},
                    is_marked(listing, which, row.line));
        if (row.number) {
            pen_print(&line, INK_DIM, "%*u", MARGIN - 1, row.number);
        }
        line.column = MARGIN + (row.continues ? CONTINUATION : 0);
        is_comment &= row.continues;
        mark_matches(line, row, &listing->search);
        write_code(&line, row, which == COLUMN_SOURCE && listing->code->is_ir, &is_comment);
    }
}

static void choose_stage(Viewer *viewer, int stage) {
    viewer->wishes.stage = (uint32_t)stage;
}

static void draw_heading(Viewer *viewer, Pen pen) {
    const Code *code = viewer->listing.code;
    const Scene *scene = viewer->sight.scene;
    const int search_width = SEARCH_COLUMNS * pen.canvas->font.cell_width;
    Pen search = {pen.canvas, .box = {pen.box.x + pen.box.width - search_width, pen.box.y,
                                      search_width, pen.box.height}};
    pen.box.width -= search_width;
    pen_print(&pen, INK_BRIGHT, "pipeline %u ", code->pipeline + 1);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (code->pipeline < scene->pipelines.count &&
            scene->pipelines.items[code->pipeline].shaders[stage] != REFRACT_NONE) {
            add_button(&viewer->controls, &pen, scene_stage_names[stage], stage == code->stage,
                       choose_stage, (int)stage);
        }
    }
    const char *note = !code->glsl ? "  plain GLSL"
                       : viewer->sight.settings->options.backend == REFRACT_BACKEND_SPIRV
                           ? "  the picture is from SPIR-V"
                       : code->is_ir ? "  IR, and Refract's GLSL"
                                     : "  the source, and Refract's GLSL";
    if (pen.column + text_columns(note) <= pen_columns(&pen)) {
        pen_print(&pen, INK_DIM, "%s", note);
    }
    if (pen.box.width > 0) {
        add_field(&viewer->controls, &search, &viewer->listing.search, "/ search",
                  viewer->focus == &viewer->listing.search, press_key, '/');
    }
}

void draw_listing(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    const Box box = viewer->layout.listing;
    canvas_fill(canvas, box, INK_WELL);
    if (!viewer->listing.code || !viewer->sight.scene) {
        return;
    }
    const int gap = canvas->font.cell_width;
    const Box heading = {box.x, box.y, box.width, canvas->font.cell_height + gap};
    canvas_fill(canvas, heading, INK_PANEL);
    draw_heading(viewer, (Pen){canvas, .box = box_inset(heading, gap, gap / 2)});
    const int split = viewer->listing.code->glsl ? box.width / 2 : box.width;
    const Box left = {box.x, box.y + heading.height, split, box.height - heading.height};
    const Box right = {box.x + split, left.y, box.width - split, left.height};
    draw_column(viewer, (Pen){canvas, .box = box_inset(left, gap, gap / 2)}, COLUMN_SOURCE);
    if (right.width) {
        draw_column(viewer, (Pen){canvas, .box = box_inset(right, gap, gap / 2)}, COLUMN_GLSL);
    }
}

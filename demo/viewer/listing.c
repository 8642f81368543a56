#include "viewer/listing.h"

#include <ctype.h>
#include <stdlib.h>

enum { MARGIN = 5, CONTINUATION = 8 }; /* in columns */

const char *pipeline_name(const Scene *scene, uint32_t pipeline) {
    const ScenePipeline *source = &scene->pipelines.items[pipeline];
    const char *stage_name = NULL;
    for (uint32_t stage = REFRACT_STAGE_COUNT; stage-- > 0;) {
        if (source->shaders[stage] != REFRACT_NONE) {
            const char *name = scene->shaders.items[source->shaders[stage]].name;
            if (*name) {
                return name;
            }
            stage_name = stage_name ? stage_name : scene_stage_names[stage];
        }
    }
    return stage_name ? stage_name : "";
}

static const SceneShader *chosen_shader(const Listing *listing, const Scene *scene) {
    if (!scene || listing->pipeline >= scene->pipelines.count) {
        return NULL;
    }
    const uint32_t shader = scene->pipelines.items[listing->pipeline].shaders[listing->stage];
    return shader == REFRACT_NONE ? NULL : &scene->shaders.items[shader];
}

void listing_next(Listing *listing, const Show *show) {
    const uint32_t pipelines = show->scene ? show->scene->pipelines.count : 0;
    for (uint32_t tries = 0; tries < pipelines * REFRACT_STAGE_COUNT; tries++) {
        listing->stage = (listing->stage + 1) % REFRACT_STAGE_COUNT;
        listing->pipeline = (listing->pipeline + !listing->stage) % pipelines;
        if (chosen_shader(listing, show->scene)) {
            break;
        }
    }
    listing->cursor = 0;
    listing->is_filled = false;
}

void listing_rewind(Listing *listing) {
    listing->pipeline = 0;
    listing->stage = REFRACT_STAGE_FRAGMENT;
    listing->cursor = 0;
}

static void split_ir(Lines *lines, const SceneShader *shader) {
    lines->count = 0;
    for (const char *text = shader->text; *text;) {
        const size_t bytes = strcspn(text, "\n");
        const Line line = {text, (uint32_t)bytes, shader->first_line + lines->count, false};
        ARRAY_APPEND(*lines) = line;
        text += bytes + (text[bytes] == '\n');
    }
}

/* Breaks it at spaces. */
static void add_wrapped(Lines *lines, Line line, int columns) {
    for (uint32_t room = (uint32_t)columns; columns > 2 * CONTINUATION && line.bytes > room;) {
        const char *space = memrchr(line.text + CONTINUATION, ' ', room - CONTINUATION);
        const uint32_t bytes = space ? (uint32_t)(space + 1 - line.text) : room;
        ARRAY_APPEND(*lines) = (Line){line.text, bytes, line.origin, line.continues};
        line = (Line){line.text + bytes, line.bytes - bytes, line.origin, true};
        room = (uint32_t)columns - CONTINUATION;
    }
    ARRAY_APPEND(*lines) = line;
}

/* The comment that cites a statement's line becomes its number in the margin. */
static void split_glsl(Lines *lines, const char *text, int columns) {
    static const char citation[] = " // line ";
    for (lines->count = 0; *text;) {
        const size_t bytes = strcspn(text, "\n");
        const char *comment = memmem(text, bytes, citation, strlen(citation));
        Line line = {text, .bytes = (uint32_t)bytes};
        if (comment) {
            line.bytes = (uint32_t)(comment - text);
            line.origin = (uint32_t)strtoul(comment + strlen(citation), NULL, 10);
        }
        add_wrapped(lines, line, columns);
        text += bytes + (text[bytes] == '\n');
    }
}

static char *translate(const Listing *listing, const Show *show) {
    Plugin *plugin = &show->renderer->plugin;
    const SceneModules *modules = playback_modules(show->playback);
    PipelineOptions options = show->options;
    options.backend = REFRACT_BACKEND_GLSL;
    options.flags |= REFRACT_PIPELINE_ANNOTATE;
    const refract_pipeline_info info = scene_pipeline_info(modules, listing->pipeline, &options);
    refract_profile profile = {0};
    refract_translation translation = {0};
    refract_bytes code = {0};
    Problem problem = {0};
    const bool translated =
        scene_pipeline_profile(modules, listing->pipeline, show->renderer->device, &profile,
                               &problem) &&
        PLUGIN_CALL(plugin, &problem, translate, profile, &info, &translation) &&
        PLUGIN_CALL(plugin, &problem, translation_code, translation, listing->stage, &code);
    char *text = format_text("%s", translated ? (const char *)code.data : problem.message);
    plugin->api->translation_destroy(plugin->instance, translation);
    plugin->api->profile_destroy(plugin->instance, profile);
    problem_clear(&problem);
    return text;
}

static void fill(Listing *listing, const Show *show, const SceneShader *shader) {
    free(listing->glsl_text);
    listing->glsl_text = show->scene->plain_glsl ? NULL : translate(listing, show);
    split_ir(&listing->ir, shader);
    listing->glsl_columns = -1;
    listing->generation = show->generation;
    listing->is_filled = true;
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

static void write_code(Pen *pen, Line line, bool is_ir) {
    const char *stop = line.text + line.bytes;
    for (const char *word = line.text; word < stop && pen->column < pen_columns(pen);) {
        if (*word == '#' || (word[0] == '/' && word[1] == '/')) {
            pen_write(pen, INK_DIM, word, (size_t)(stop - word));
            break;
        }
        const bool is_word = continues_word(*word) || *word == '%' || *word == '$';
        const char *end = word + 1;
        while (is_word && end < stop && continues_word(*end)) {
            end++;
        }
        pen_write(pen, word_ink(word, end, is_ir), word, (size_t)(end - word));
        word = end;
    }
}

/* Has line `focus` in its middle where it can, and marks the lines whose origin is `marked`. */
static void draw_lines(Pen pen, const Lines *lines, int focus, uint32_t marked, bool is_ir) {
    const int rows = pen_lines_left(&pen);
    const int last_top = (int)lines->count - rows;
    const int top = focus - rows / 2 < last_top ? focus - rows / 2 : last_top;
    for (uint32_t index = top > 0 ? (uint32_t)top : 0;
         index < lines->count && pen_lines_left(&pen) > 0; index++) {
        const Line line = lines->items[index];
        Pen row = {pen.canvas, .box = pen_take_lines(&pen, 1)};
        if (marked && line.origin == marked) {
            canvas_fill(pen.canvas, row.box, INK_SELECTION);
        }
        if (line.origin && !line.continues) {
            pen_print(&row, INK_DIM, "%*u ", MARGIN - 1, line.origin);
        } else {
            row.column = MARGIN + (line.continues ? CONTINUATION : 0);
        }
        write_code(&row, line, is_ir);
    }
}

/* Several lines of IR often make one statement, which cites the last of them. */
static int statement_for(const Lines *glsl, uint32_t line) {
    int best = -1;
    for (uint32_t index = 0; index < glsl->count; index++) {
        const uint32_t origin = glsl->items[index].origin;
        if (origin >= line && (best < 0 || origin < glsl->items[best].origin)) {
            best = (int)index;
        }
    }
    return best;
}

void listing_draw(Listing *listing, const Show *show, Canvas *canvas, Box box) {
    canvas_fill(canvas, box, INK_WELL);
    if (!chosen_shader(listing, show->scene)) {
        listing_next(listing, show);
    }
    const SceneShader *shader = chosen_shader(listing, show->scene);
    if (!shader) {
        return;
    }
    if (!listing->is_filled || listing->generation != show->generation) {
        fill(listing, show, shader);
    }
    const int last = (int)listing->ir.count - 1;
    listing->cursor = listing->cursor > last ? last : listing->cursor;
    listing->cursor = listing->cursor < 0 ? 0 : listing->cursor;
    const uint32_t line = shader->first_line + (uint32_t)listing->cursor;

    const int gap = canvas->font.cell_width;
    const int split = show->scene->plain_glsl ? box.width : box.width * 9 / 20;
    canvas_fill(canvas, (Box){box.x, box.y, box.width, canvas->font.cell_height + gap}, INK_PANEL);
    Pen left = {canvas, .box = box_inset((Box){box.x, box.y, split, box.height}, gap, gap / 2)};
    Pen right = {
        canvas,
        .box = box_inset((Box){box.x + split, box.y, box.width - split, box.height}, gap, gap / 2)};
    pen_print(&left, INK_BRIGHT, "%s", show->scene->plain_glsl ? "GLSL" : "IR");
    pen_print(&left, INK_DIM, "  pipeline %u, %s %s\n", listing->pipeline + 1,
              scene_stage_names[listing->stage], shader->name);
    pen_print(&right, INK_BRIGHT, "GLSL");
    pen_print(&right, INK_DIM, "  %s\n",
              show->options.backend == REFRACT_BACKEND_SPIRV ? "the picture is from SPIR-V" : "");
    left.box = box_inset(left.box, 0, gap / 2);
    right.box = box_inset(right.box, 0, gap / 2);
    draw_lines(left, &listing->ir, listing->cursor, line, true);
    if (listing->glsl_columns != pen_columns(&right)) {
        listing->glsl_columns = pen_columns(&right);
        split_glsl(&listing->glsl, listing->glsl_text ? listing->glsl_text : "",
                   listing->glsl_columns - MARGIN);
    }
    const int statement = statement_for(&listing->glsl, line);
    if (statement < 0) {
        draw_lines(right, &listing->glsl, (int)listing->glsl.count, 0, false);
    } else if (listing->cursor == 0) {
        draw_lines(right, &listing->glsl, 0, 0, false);
    } else {
        draw_lines(right, &listing->glsl, statement, listing->glsl.items[statement].origin, false);
    }
}

void listing_free(Listing *listing) {
    free(listing->glsl_text);
    free(listing->ir.items);
    free(listing->glsl.items);
}

/* What the parts of a capture share. Each writes whole lines. */
#ifndef REFRACT_CAPTURE_PARTS_H
#define REFRACT_CAPTURE_PARTS_H

#include "capture/capture.h"
#include "gl/textures.h"
#include "scene_format/limits.h"
#include "scene_format/words.h"

/* A range of one of the host's buffers. */
typedef struct Range {
    GLuint object;
    uint64_t begin, end;
    uint64_t unread; /* so many bytes at its start are never read */
    bool is_written;
    bool is_vertex_data;
} Range;

/* Where a range is in the scene. */
typedef struct Location {
    uint32_t buffer;
    uint64_t offset;
} Location;

/* Some levels and layers of a texture or a renderbuffer. No padding. */
typedef struct View {
    GLuint object;
    uint32_t is_renderbuffer;
    uint32_t target; /* a refract_target: what it is in the scene */
    uint32_t first_level, levels, first_layer;
    uint32_t width, height, depth, samples;
    uint32_t is_swizzled;
} View;

typedef struct Span {
    uint64_t begin, end;
} Span;

typedef struct Capture {
    Job *job;
    const Gl *gl;
    const Subject *subject;
    Text *text;
    LIST(Range) buffers; /* the scene's */
    LIST(View) textures;
    uint32_t sampler_count;
    Span vertices; /* those that the draw reads */
    /* Of the target; `colors` has a bit for each. */
    uint32_t width, height, colors;
    bool has_depth, has_stencil;
} Capture;

/* ---- words.c: a scene's word for one of GL's values, or null if it has none ---- */

extern const char *const stage_words[REFRACT_STAGE_COUNT];
extern const char *const resource_words[];
const char *comparison_word(GLenum function);
const char *topology_word(GLenum mode);
const char *wrap_word(GLenum mode);
const char *state_word(StateArgument kind, GLenum value);

/* ---- writer.c ---- */

/* Says, in a comment and in a warning, what the scene lacks. */
void write_omission(Capture *capture, const char *format, ...) PRINTF_LIKE(2, 3);
/* Makes a comment of each line. */
void write_comment(Capture *capture, const char *prefix, Slice lines);
/* A line: the command and its numbers. */
void write_reals(Capture *capture, const char *command, const float *reals, size_t count);
/* A line: a command of states.inc whose arguments are words, from GL's values for them. */
void write_state(Capture *capture, StateName name, const GLint *values);
/* Ends a line with DATA. */
void write_data(Capture *capture, const uint8_t *bytes, size_t count);
bool all_zeros(const uint8_t *bytes, size_t count);
/* Room to read the host's data into. */
uint8_t *allocate_contents(Capture *capture, uint64_t bytes);

/* ---- buffers.c: every range is added before any is written or located ---- */

/* Cuts the range to what the buffer has. */
Range buffer_range(const Capture *capture, GLuint object, uint64_t offset, uint64_t bytes);
void buffers_add(Capture *capture, Range range);
void write_buffers(Capture *capture);
Location buffers_locate(const Capture *capture, Range range);

/* ---- formats.c ---- */

/* One of a scene's formats, and how to ask GL for texels in it. */
typedef struct TexelFormat {
    const char *name;
    GLenum layout, type;
    uint32_t bytes;
} TexelFormat;

/* In place of an unsized one, which immutable storage does not take, that with `bits` of red or of
 * depth. */
GLenum format_sized(GLenum internal, GLint bits);
/* False if scenes lack it. */
bool format_exact(GLenum internal, TexelFormat *format);
/* One that holds all of a level's values: depth, or four channels. */
TexelFormat format_widened(const Gl *gl, GLuint texture, GLint level);
/* For a widened format. */
void format_swizzle(TexelFormat format, const GLint swizzle[4], uint8_t *texels, size_t bytes);

/* ---- readback.c: these leave GL's state alone, and cannot fail ---- */

GLint renderbuffer_parameter(const Gl *gl, GLuint renderbuffer, GLenum name);
/* It is sized, even if the host gave one that is not. */
GLenum view_internal_format(const Gl *gl, const View *view);
TexelFormat view_widened_format(const Gl *gl, const View *view);
/* The view of just one of its levels. */
View view_level(View view, uint32_t level);
/* For a view of one level. Samples are resolved. */
void view_read(const Gl *gl, const View *view, TexelFormat format, uint8_t *texels, size_t bytes);

/* ---- textures.c ---- */

/* One level with all its layers, as it is stored. */
View texture_view(const Gl *gl, GLuint texture, uint32_t level);
/* The levels that a shader samples, through the texture's swizzle. */
View sampled_view(const Gl *gl, GLuint texture);
/* These give the number in the name of the scene's object, which is written once. */
uint32_t write_texture(Capture *capture, View view);
uint32_t write_sampler(Capture *capture, GLuint texture, GLuint sampler);

/* ---- The sections of the scene, a file each ---- */

void write_pipeline(Capture *capture);
void add_resource_ranges(Capture *capture);
void write_resources(Capture *capture);
void add_vertex_ranges(Capture *capture);
void write_attributes(Capture *capture);
void write_draw(Capture *capture);
void write_target(Capture *capture);
void write_fixed_state(Capture *capture);
void write_blending(Capture *capture);

#endif

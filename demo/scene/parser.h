/* What the parts of the scene parser share.
 *
 * A command takes its line's words in order, and its NAME=VALUE options by name; whatever it leaves
 * is an error. A failure jumps straight out, since the scene owns all that was allocated.
 */
#ifndef REFRACT_SCENE_PARSER_H
#define REFRACT_SCENE_PARSER_H

#include "common/words.h"
#include "scene/scene.h"

#include <setjmp.h>

enum { MOST_OBJECTS = 4096, MOST_OPTIONS = 12 };
enum { MOST_CAPTION_BYTES = 200 };

/* In a pipeline until the file ends: the stage's shader with no name, wherever it stands. */
#define UNNAMED_SHADER (REFRACT_NONE - 1)

typedef struct LineOption {
    const char *name, *value;
    bool taken;
} LineOption;

typedef struct Parser {
    Scene *scene;
    Problem *problem;
    jmp_buf exit;

    char *rest; /* the lines that are still to come */
    uint32_t line;
    ARRAY(const char *) words;
    uint32_t next_word;
    ARRAY(LineOption) options;
    const char *known_options[MOST_OPTIONS];
    uint32_t known_option_count;

    uint64_t resource_bytes;
    ScenePipeline pipeline;
    ARRAY(refract_override) overrides;
    uint32_t fed_inputs;
    uint32_t enabled_clip_distances;
    bool blends_two_sources;
    refract_draw_values values;
    bool has_target;
    uint32_t default_depth;
    double tolerance, outliers, after;
} Parser;

/* ---- reader.c ---- */

_Noreturn void parser_fail(Parser *parser, const char *format, ...) FORMATS_LIKE_PRINTF(2, 3);
/* Zeroed memory that the scene owns. */
void *parser_allocate(Parser *parser, size_t bytes);
/* Counts bytes of buffers, textures and data against the scene's limit. */
void parser_charge(Parser *parser, uint64_t bytes);
Command *add_command(Parser *parser, CommandKind kind);

/* Whether the line's first word is `word`. */
bool line_starts_with(const char *line, const char *word);
const char *line_after(const char *line);
/* Splits the next line that has any words. False at the end of the file. */
bool read_line(Parser *parser);
void finish_line(Parser *parser);
/* The lines up to `end`, as they are. */
const char *read_block(Parser *parser);

bool has_word(const Parser *parser);
const char *take_word(Parser *parser, const char *what);
/* Takes the next word if it is this one. */
bool take_if(Parser *parser, const char *word);
/* Takes this word from anywhere in what is left. */
bool take_flag(Parser *parser, const char *word);
uint32_t take_keyword(Parser *parser, Keywords keywords, const char *what);
uint32_t take_number(Parser *parser, const char *what, uint32_t least, uint32_t most);
double take_real(Parser *parser, const char *what);
Rectangle take_rectangle(Parser *parser, uint32_t width, uint32_t height);

/* Null if the line does not have it. */
const char *take_option(Parser *parser, const char *name);
uint32_t option_keyword(Parser *parser, const char *name, Keywords keywords, uint32_t otherwise);
uint32_t option_number(Parser *parser, const char *name, uint32_t least, uint32_t most,
                       uint32_t otherwise);

uint32_t parse_keyword(Parser *parser, const char *word, Keywords keywords, const char *what);
/* Fails for a word that should have been a number. */
_Noreturn void fail_number(Parser *parser, const char *word, const char *kind, const char *what);

/* ---- parse_data.c ---- */

/* The bits of one value. */
uint64_t parse_scalar(Parser *parser, const char *word, ScalarType type);
/* The rest of the line. Wildcards are for expectations. */
Data take_data(Parser *parser, bool wildcards);
/* One word of hexadecimal digits. */
Data take_hex(Parser *parser);
Data repeat_data(Parser *parser, Data data, size_t times);

/* ---- parse_resources.c ---- */

uint32_t find_buffer(Parser *parser, const char *name);
uint32_t find_texture(Parser *parser, const char *name);
uint32_t find_sampler(Parser *parser, const char *name);
uint32_t add_texture(Parser *parser, SceneTexture texture);
Contents take_buffer_contents(Parser *parser, bool wildcards);
typedef enum Coverage { COVER_LEVEL = 1, COVER_TEXEL = 2 } Coverage;
/* `accepted` says whether the data may be the whole level, or one texel for all. */
Contents take_texture_contents(Parser *parser, unsigned accepted, bool wildcards);

/* ---- parse_pipeline.c ---- */

extern const char *const compare_names[8];
uint32_t take_stage(Parser *parser);
uint32_t take_slot(Parser *parser, uint32_t kind);
typedef enum Language { LANGUAGE_IR, LANGUAGE_GLSL, LANGUAGE_SPIRV } Language;
/* Takes the stage, and a name if more than `later_words` are left. */
SceneShader begin_shader(Parser *parser, Language language, uint32_t later_words);
void add_shader(Parser *parser, SceneShader shader);
uint32_t current_pipeline(Parser *parser, bool compute);
void finish_pipelines(Parser *parser);

/* ---- parse_foreign.c ---- */

/* Fails for a `uniform` or a `location` that no GLSL has. */
void check_names(Parser *parser);

/* ---- parse_animation.c ---- */

/* If the next word names a live value, makes it the command's `data`. */
bool take_live(Parser *parser, Command *command, Data *data);

/* ---- parse_targets.c ---- */

void require_target(Parser *parser);

/* ---- parse_expectations.c ---- */

extern const char *const channel_names[4];

/* ---- The commands: parse_NAME for each ---- */

/* clang-format off */
#define SCENE_COMMANDS(X)                                                                        \
    X(shader) X(glsl) X(use) X(separable) X(accuracy) X(loop_limit) X(alpha_test) X(point_size)  \
    X(disabled_inputs) X(input_type) X(color_type) X(texture_type) X(image_format) X(binding) X(buffer) X(write) \
    X(texture) X(texels) X(fill) X(commit) X(sampler) X(bind) X(feedback) X(attribute) X(size)   \
    X(target) X(viewport) X(enable) X(disable) X(depth_compare) X(blend) X(clear) X(y_direction) \
    X(resolution_down_factor) X(render_area) X(scaled) X(draw) X(dispatch) X(tolerance)          \
    X(outliers) X(expect) X(remedy) X(frame) X(time) X(after) X(caption) X(backend)              \
    X(unoptimised) X(spirv) X(uniform) X(location)
/* clang-format on */

#define DECLARE_COMMAND(name) void parse_##name(Parser *parser);
SCENE_COMMANDS(DECLARE_COMMAND)
#define FLAG(flag, name) DECLARE_COMMAND(name)
SCENE_PIPELINE_FLAGS(FLAG)
#undef FLAG
#define STATE(name, ...) DECLARE_COMMAND(name)
#include "scene_format/states.inc"
#undef DECLARE_COMMAND

#endif

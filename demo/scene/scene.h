/* A scene as plain data; docs/scene.md describes the text. Nothing here calls GL or the plugin.
 *
 * The parser resolves names to indices and checks every range, so whoever runs a scene need not.
 * All buffers, textures and samplers exist from the start. REFRACT_NONE is no index.
 */
#ifndef REFRACT_SCENE_SCENE_H
#define REFRACT_SCENE_SCENE_H

#include "common/problem.h"
#include "scene/values.h"
#include "scene_format/limits.h"
#include "scene_format/words.h"

#include <refract/device.h>
#include <refract/spirv.h>

enum { SCENE_MAX_FEEDBACK_BUFFERS = 4, SCENE_MAX_SLOTS = 256 };

/* The stage of `bind all`, whose slot is the binding that the shaders themselves name. */
#define SCENE_ALL_STAGES REFRACT_STAGE_COUNT
extern const char *const scene_stage_names[REFRACT_STAGE_COUNT];

enum { SCENE_RESOURCE_KINDS = REFRACT_RESOURCE_IMAGE + 1 };
extern const char *const scene_resource_names[SCENE_RESOURCE_KINDS];

/* The kind of a `bind all` that has a sampler alone. */
#define SCENE_SEPARATE_SAMPLER SCENE_RESOURCE_KINDS

typedef struct SceneShader {
    const char *name; /* empty if it has none */
    uint32_t stage;
    uint32_t first_line;
    const char *text;         /* ends with a 0; beside SPIR-V, its GLSL or nothing */
    refract_spirv_info spirv; /* all but the name and the stage */
} SceneShader;

/* Of a vertex input or a fragment output that GLSL declares without one. */
typedef struct SceneLocation {
    const char *name;
    uint32_t location, line;
} SceneLocation;

/* One for each different set of shaders and state that a draw or a dispatch uses. */
typedef struct ScenePipeline {
    uint32_t shaders[REFRACT_STAGE_COUNT];
    refract_pipeline_info state; /* all but the modules; 0 where the scene leaves it to the host */
    const char *workaround, *workaround_state; /* null, or what a `remedy` command forces */
} ScenePipeline;

/* Starts as zeros. */
typedef struct SceneBuffer {
    const char *name;
    size_t bytes;
} SceneBuffer;

/* Starts as zeros, except that a target's own depth buffer starts as ones. */
typedef struct SceneTexture {
    const char *name; /* empty for those that `size` and `target` make */
    uint32_t target;  /* a refract_target */
    FormatId format;
    uint32_t width, height, depth, levels;
    uint32_t samples; /* 0 unless it is multisampled */
    uint32_t buffer;  /* that holds a buffer texture's texels */
    bool sparse;
    uint32_t line;
} SceneTexture;

typedef enum Filter { SCENE_FILTERS(SCENE_ENUMERATOR) FILTER_NONE } Filter;
typedef enum Wrap { SCENE_WRAPS(SCENE_ENUMERATOR) } Wrap;

typedef struct SceneSampler {
    const char *name;
    Filter min, mag, mip;
    Wrap wrap[3];
    uint32_t compare; /* a refract_compare, or REFRACT_NONE */
} SceneSampler;

typedef struct Rectangle {
    uint32_t x, y, width, height;
} Rectangle;

/* A place in a buffer or a texture, and the data that is put or expected there. */
typedef struct Contents {
    uint32_t object;
    uint32_t level; /* of a texture; the data is the whole level */
    size_t offset;  /* in a buffer */
    Data data;
} Contents;

typedef struct Bind {
    uint32_t stage;
    uint32_t kind; /* a refract_resource_kind */
    uint32_t slot;
    uint32_t object; /* a buffer or a texture; REFRACT_NONE unbinds */
    uint32_t sampler;
    size_t offset, bytes;  /* of a buffer */
    uint32_t set, element; /* of `bind all`; the set may be a refract_set */
} Bind;

/* A value for one of GLSL's loose uniforms, or for a part of one such as `lights[1].color`. */
typedef struct SceneUniform {
    const char *name;
    Data data;
} SceneUniform;

typedef struct Attribute {
    uint32_t index, buffer;
    ScalarType type;
    uint32_t components;
    bool normalized;
    bool scaled; /* integers that become floats of the same value */
    bool half;   /* the U16 are F16 */
    uint32_t offset, stride, divisor;
} Attribute;

typedef struct Target {
    uint32_t colors[REFRACT_MAX_COLORS];
    uint32_t depth;
    uint32_t width, height;
} Target;

typedef enum Switch { SCENE_SWITCHES(SCENE_ENUMERATOR) SWITCH_COUNT } Switch;

typedef enum Blend { BLEND_OFF, BLEND_ALPHA, BLEND_ADD } Blend;

/* Each argument is a number, or the row of a word in states.inc. */
typedef struct State {
    StateName name;
    uint32_t words[STATE_ARGUMENTS];
    double numbers[STATE_ARGUMENTS];
} State;

typedef enum Topology { SCENE_TOPOLOGIES(SCENE_ENUMERATOR) } Topology;

typedef struct Draw {
    Topology topology;
    uint32_t first, count, instances, patch_vertices;
    uint32_t indices; /* a buffer, or REFRACT_NONE */
    ScalarType index_type;
    uint32_t capture; /* the Topology that transform feedback records, or REFRACT_NONE */
} Draw;

/* A draw or a dispatch. */
typedef struct Launch {
    uint32_t pipeline;
    const refract_draw_values *values; /* with the draw's base vertex, base instance and ID */
    Draw draw;
    uint32_t groups[3];
} Launch;

typedef struct Expectation {
    double tolerance, outliers;
    Contents contents;   /* for colours and pixels the object is the target */
    Rectangle rectangle; /* of colours and pixels */
    double color[4];     /* NaN skips a channel */
} Expectation;

/* Each names its member of Command. */
typedef enum CommandKind {
    COMMAND_WRITE,         /* contents */
    COMMAND_TEXELS,        /* contents */
    COMMAND_COMMIT,        /* commit */
    COMMAND_UNIFORM,       /* uniform */
    COMMAND_BIND,          /* bind */
    COMMAND_FEEDBACK,      /* bind: slot, object, offset and bytes */
    COMMAND_ATTRIBUTE,     /* attribute */
    COMMAND_TARGET,        /* target */
    COMMAND_VIEWPORT,      /* viewport */
    COMMAND_ENABLE,        /* choice: a Switch */
    COMMAND_DISABLE,       /* choice: a Switch */
    COMMAND_DEPTH_COMPARE, /* choice: a refract_compare */
    COMMAND_BLEND,         /* choice: a Blend */
    COMMAND_STATE,         /* state */
    COMMAND_CLEAR,         /* color */
    COMMAND_DRAW,          /* launch */
    COMMAND_DISPATCH,      /* launch */
    COMMAND_EXPECT_COLOR,  /* expectation, as are the rest */
    COMMAND_EXPECT_PIXELS,
    COMMAND_EXPECT_BUFFER,
    COMMAND_EXPECT_TEXELS
} CommandKind;

/* What an animation knows. Its first frame has zeros. */
typedef struct SceneLive {
    float seconds, step;
    int32_t frame;
    float pointer[2], pointer_share[2]; /* in texels of the picture, and from 0 to 1 */
    float drag[4];                      /* as Shadertoy's iMouse */
} SceneLive;

typedef struct Command {
    CommandKind kind;
    uint32_t line;
    double after; /* the seconds that an animation lets pass before it has this command */
    /* Of a write or a uniform: an animation takes the data from this offset in its SceneLive. */
    bool is_live;
    uint8_t live_offset;
    union {
        Contents contents;
        SceneUniform uniform;
        struct {
            uint32_t texture, level;
            Rectangle rectangle;
        } commit;
        Bind bind;
        Attribute attribute;
        Target target;
        struct {
            uint32_t index;
            Rectangle rectangle;
        } viewport;
        uint32_t choice;
        State state;
        double color[4];
        Launch launch;
        Expectation expectation;
    };
} Command;

typedef struct Caption {
    const char *text;
    uint32_t x, y; /* of its middle, in the picture */
    double after;
} Caption;

typedef ARRAY(SceneShader) ShaderList;
typedef ARRAY(Command) CommandList;

typedef struct Scene {
    const char *path;
    bool plain_glsl;  /* its shaders are GLSL, which the plugin never sees */
    bool spirv;       /* its shaders are SPIR-V */
    uint32_t flags;   /* refract_pipeline_flag, for every pipeline */
    uint32_t backend; /* where the host leaves it open */
    ShaderList shaders;
    ARRAY(SceneLocation) locations;
    ARRAY(ScenePipeline) pipelines;
    ARRAY(SceneBuffer) buffers;
    ARRAY(SceneTexture) textures;
    ARRAY(SceneSampler) samplers;
    CommandList commands;
    uint32_t picture;     /* the last colour target 0, or REFRACT_NONE */
    uint32_t frame_start; /* the first command that every frame repeats, or REFRACT_NONE */
    ARRAY(Caption) captions;
    ARRAY(void *) owned;
} Scene;

/* Null with a problem that has the file and the line. The text is copied. */
Scene *scene_parse(const char *path, const char *text, size_t bytes, Problem *problem);
Scene *scene_load(const char *path, Problem *problem);
/* A scene, or an IR file as a scene of shaders alone: `shader` blocks, or one bare module, whose
 * stage is inferred when `stage` is REFRACT_NONE. */
Scene *scene_parse_shaders(const char *path, const char *text, size_t bytes, uint32_t stage,
                           Problem *problem);
/* Takes null too. */
void scene_free(Scene *scene);

/* Whether it has any expectation. A capture has none. */
bool scene_checks_anything(const Scene *scene);
/* The last colour target 0; null unless there is one that holds colours. */
const SceneTexture *scene_picture(const Scene *scene);

typedef struct Extent {
    uint32_t width, height, depth;
} Extent;
Extent texture_extent(const SceneTexture *texture, uint32_t level);
size_t texture_level_bytes(const SceneTexture *texture, uint32_t level);

#endif

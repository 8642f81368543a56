/* The words of the scene format, which a capture writes and the tools read. This folder is all that
 * they share, and it is not public. It includes nothing else of the plugin's.
 *
 * Each list calls X(value, word, ...) for its rows. The value is a constant of the public headers,
 * or else one that the reader declares. A user expands only the columns that it names, so the
 * parser needs no GL header. */
#ifndef REFRACT_SCENE_FORMAT_WORDS_H
#define REFRACT_SCENE_FORMAT_WORDS_H

/* Turn a list into an enumeration's members, or into an array that its values index. */
#define SCENE_ENUMERATOR(value, ...) value,
#define SCENE_WORD_AT(value, ...) [value] = SCENE_FIRST(__VA_ARGS__, ),
#define SCENE_GL_AT(value, word, ...) [value] = SCENE_FIRST(__VA_ARGS__, ),
#define SCENE_FIRST(first, ...) first

#define SCENE_STAGES(X)                           \
    X(REFRACT_STAGE_VERTEX, "vertex")             \
    X(REFRACT_STAGE_TESS_CONTROL, "tess_control") \
    X(REFRACT_STAGE_TESS_EVAL, "tess_eval")       \
    X(REFRACT_STAGE_GEOMETRY, "geometry")         \
    X(REFRACT_STAGE_FRAGMENT, "fragment")         \
    X(REFRACT_STAGE_COMPUTE, "compute")

#define SCENE_RESOURCES(X)                 \
    X(REFRACT_RESOURCE_CBUF, "cbuf")       \
    X(REFRACT_RESOURCE_STORAGE, "storage") \
    X(REFRACT_RESOURCE_TEXTURE, "texture") \
    X(REFRACT_RESOURCE_IMAGE, "image")

#define SCENE_COMPONENT_TYPES(X)          \
    X(REFRACT_NUMBER_DEFAULT, "declared") \
    X(REFRACT_NUMBER_FLOAT, "float")      \
    X(REFRACT_NUMBER_UINT, "uint")        \
    X(REFRACT_NUMBER_SINT, "sint")

#define SCENE_ACCURACIES(X)          \
    X(REFRACT_ACCURACY_FAST, "fast") \
    X(REFRACT_ACCURACY_EXACT, "exact")

/* X(flag, command): the commands that turn a pipeline's flag on or off. */
#define SCENE_PIPELINE_FLAGS(X)                        \
    X(REFRACT_PIPELINE_ALLOW_DEGRADED, allow_degraded) \
    X(REFRACT_PIPELINE_CONVERT_DEPTH, convert_depth)   \
    X(REFRACT_PIPELINE_DUAL_SOURCE, dual_source)

/* From here on, the third column is GL's name for the row. */
#define SCENE_COMPARISONS(X)                             \
    X(REFRACT_COMPARE_ALWAYS, "always", GL_ALWAYS)       \
    X(REFRACT_COMPARE_NEVER, "never", GL_NEVER)          \
    X(REFRACT_COMPARE_LESS, "less", GL_LESS)             \
    X(REFRACT_COMPARE_EQUAL, "equal", GL_EQUAL)          \
    X(REFRACT_COMPARE_LEQUAL, "lequal", GL_LEQUAL)       \
    X(REFRACT_COMPARE_GREATER, "greater", GL_GREATER)    \
    X(REFRACT_COMPARE_NOTEQUAL, "notequal", GL_NOTEQUAL) \
    X(REFRACT_COMPARE_GEQUAL, "gequal", GL_GEQUAL)

/* Then its multisampled target, and the dimensions of its storage and of its uploads. */
#define SCENE_TARGETS(X)                                                                         \
    X(REFRACT_TARGET_2D, "2d", GL_TEXTURE_2D, GL_TEXTURE_2D_MULTISAMPLE, 2, 2)                   \
    X(REFRACT_TARGET_2D_ARRAY, "2d_array", GL_TEXTURE_2D_ARRAY, GL_TEXTURE_2D_MULTISAMPLE_ARRAY, \
      3, 3)                                                                                      \
    X(REFRACT_TARGET_1D, "1d", GL_TEXTURE_1D, GL_NONE, 1, 1)                                     \
    X(REFRACT_TARGET_1D_ARRAY, "1d_array", GL_TEXTURE_1D_ARRAY, GL_NONE, 2, 2)                   \
    X(REFRACT_TARGET_3D, "3d", GL_TEXTURE_3D, GL_NONE, 3, 3)                                     \
    X(REFRACT_TARGET_CUBE, "cube", GL_TEXTURE_CUBE_MAP, GL_NONE, 2, 3)                           \
    X(REFRACT_TARGET_CUBE_ARRAY, "cube_array", GL_TEXTURE_CUBE_MAP_ARRAY, GL_NONE, 3, 3)         \
    X(REFRACT_TARGET_RECT, "rect", GL_TEXTURE_RECTANGLE, GL_NONE, 2, 2)                          \
    X(REFRACT_TARGET_BUFFER, "buffer", GL_TEXTURE_BUFFER, GL_NONE, 0, 0)

/* Transform feedback records the first three. */
#define SCENE_TOPOLOGIES(X)                                                                       \
    X(TOPOLOGY_POINTS, "points", GL_POINTS)                                                       \
    X(TOPOLOGY_LINES, "lines", GL_LINES)                                                          \
    X(TOPOLOGY_TRIANGLES, "triangles", GL_TRIANGLES)                                              \
    X(TOPOLOGY_LINE_LOOP, "line_loop", GL_LINE_LOOP)                                              \
    X(TOPOLOGY_LINE_STRIP, "line_strip", GL_LINE_STRIP)                                           \
    X(TOPOLOGY_TRIANGLE_STRIP, "triangle_strip", GL_TRIANGLE_STRIP)                               \
    X(TOPOLOGY_TRIANGLE_FAN, "triangle_fan", GL_TRIANGLE_FAN)                                     \
    X(TOPOLOGY_LINES_ADJACENCY, "lines_adjacency", GL_LINES_ADJACENCY)                            \
    X(TOPOLOGY_LINE_STRIP_ADJACENCY, "line_strip_adjacency", GL_LINE_STRIP_ADJACENCY)             \
    X(TOPOLOGY_TRIANGLES_ADJACENCY, "triangles_adjacency", GL_TRIANGLES_ADJACENCY)                \
    X(TOPOLOGY_TRIANGLE_STRIP_ADJACENCY, "triangle_strip_adjacency", GL_TRIANGLE_STRIP_ADJACENCY) \
    X(TOPOLOGY_PATCHES, "patches", GL_PATCHES)

/* What `enable` and `disable` take. */
#define SCENE_SWITCHES(X)                                                              \
    X(SWITCH_DEPTH_TEST, "depth_test", GL_DEPTH_TEST)                                  \
    X(SWITCH_CULL_FACE, "cull_face", GL_CULL_FACE)                                     \
    X(SWITCH_RASTERIZER_DISCARD, "rasterizer_discard", GL_RASTERIZER_DISCARD)          \
    X(SWITCH_SCISSOR_TEST, "scissor_test", GL_SCISSOR_TEST)                            \
    X(SWITCH_DEPTH_CLAMP, "depth_clamp", GL_DEPTH_CLAMP)                               \
    X(SWITCH_POLYGON_OFFSET, "polygon_offset", GL_POLYGON_OFFSET_FILL)                 \
    X(SWITCH_PRIMITIVE_RESTART, "primitive_restart", GL_PRIMITIVE_RESTART_FIXED_INDEX) \
    X(SWITCH_FRAMEBUFFER_SRGB, "framebuffer_srgb", GL_FRAMEBUFFER_SRGB)                \
    X(SWITCH_CLIP_DISTANCE0, "clip_distance0", GL_CLIP_DISTANCE0)                      \
    X(SWITCH_CLIP_DISTANCE1, "clip_distance1", GL_CLIP_DISTANCE1)                      \
    X(SWITCH_CLIP_DISTANCE2, "clip_distance2", GL_CLIP_DISTANCE2)                      \
    X(SWITCH_CLIP_DISTANCE3, "clip_distance3", GL_CLIP_DISTANCE3)                      \
    X(SWITCH_CLIP_DISTANCE4, "clip_distance4", GL_CLIP_DISTANCE4)                      \
    X(SWITCH_CLIP_DISTANCE5, "clip_distance5", GL_CLIP_DISTANCE5)                      \
    X(SWITCH_CLIP_DISTANCE6, "clip_distance6", GL_CLIP_DISTANCE6)                      \
    X(SWITCH_CLIP_DISTANCE7, "clip_distance7", GL_CLIP_DISTANCE7)

#define SCENE_WRAPS(X)                       \
    X(WRAP_CLAMP, "clamp", GL_CLAMP_TO_EDGE) \
    X(WRAP_REPEAT, "repeat", GL_REPEAT)      \
    X(WRAP_MIRROR, "mirror", GL_MIRRORED_REPEAT)

/* Then GL's names for it with each row, in turn, as the filter between levels. */
#define SCENE_FILTERS(X)                                                                          \
    X(FILTER_NEAREST, "nearest", GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR) \
    X(FILTER_LINEAR, "linear", GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR)

/* The types that both data and vertices can have. Then their bytes, and their encoding. */
#define SCENE_VERTEX_SCALARS(X)                               \
    X(SCALAR_U8, "u8", GL_UNSIGNED_BYTE, 1, ENCODING_UINT)    \
    X(SCALAR_I8, "i8", GL_BYTE, 1, ENCODING_SINT)             \
    X(SCALAR_U16, "u16", GL_UNSIGNED_SHORT, 2, ENCODING_UINT) \
    X(SCALAR_I16, "i16", GL_SHORT, 2, ENCODING_SINT)          \
    X(SCALAR_U32, "u32", GL_UNSIGNED_INT, 4, ENCODING_UINT)   \
    X(SCALAR_I32, "i32", GL_INT, 4, ENCODING_SINT)            \
    X(SCALAR_F32, "f32", GL_FLOAT, 4, ENCODING_FLOAT)
/* Only vertices can have this one. */
#define SCENE_HALF_WORD "f16"

/* The commands of states.inc, and the kinds of their arguments. */
typedef enum StateName {
#define STATE(name, ...) STATE_##name,
#include "scene_format/states.inc"
} StateName;

enum { STATE_ARGUMENTS = 4 };

typedef enum StateArgument {
    NO_ARGUMENT,
    ARGUMENT_REAL,
    ARGUMENT_INTEGER,
    ARGUMENT_BOOLEAN,
    ARGUMENT_FACTOR,
    ARGUMENT_EQUATION,
    ARGUMENT_FACE,
    ARGUMENT_WINDING,
    ARGUMENT_VERTEX,
    ARGUMENT_ORIGIN,
    ARGUMENT_DEPTH_MODE
} StateArgument;

#endif

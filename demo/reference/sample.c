/* Sampling and gathering as GL describes them. Drivers place a sample less finely than this does,
 * so a result is open when it is blended, or when a small nudge would change it. */
#include "reference/ieee.h"
#include "reference/texel.h"

#include <math.h>

typedef struct Lookup {
    const Texture *texture;
    const SceneSampler *sampler;
    uint32_t axes;
    double coordinate[3]; /* on the face, for a cube */
    int64_t layer;        /* of the first face, for a cube */
    uint32_t face;
    int64_t offset[3];
    bool compares;
    double reference;
    double nudge; /* in texels */
} Lookup;

/* Which operand is which; 0 where an opcode has none. */
typedef struct Roles {
    uint8_t lod, offset, reference;
    bool gathers;
    uint8_t gradient;
} Roles;

static Roles roles_of(uint32_t opcode) {
    switch (opcode) {
    case REFRACT_OP_ImageSampleExplicitLod: return (Roles){.lod = 2, .offset = 3};
    case REFRACT_OP_ImageSampleDrefImplicitLod: return (Roles){.offset = 4, .reference = 2};
    case REFRACT_OP_ImageSampleDrefExplicitLod:
        return (Roles){.lod = 3, .offset = 4, .reference = 2};
    case REFRACT_OP_ImageGather: return (Roles){.offset = 2, .gathers = true};
    case REFRACT_OP_ImageGatherDref: return (Roles){.offset = 2, .reference = 4, .gathers = true};
    case REFRACT_OP_ImageGradient: return (Roles){.offset = 3, .gradient = 2};
    case REFRACT_OP_ImageSampleGradient: return (Roles){.offset = 4, .gradient = 2};
    case REFRACT_OP_ImageSampleDrefGradient:
        return (Roles){.offset = 4, .reference = 2, .gradient = 3};
    default: return (Roles){.offset = 3};
    }
}

/* Finite, so that it can become an index. */
static double number_of(ScalarValue component) {
    const double number = ieee_to_double(component.bits, 32);
    return isnan(number) ? 0 : fmin(fmax(number, -0x1p31), 0x1p31);
}

/* For each face: its outward axis, and the directions of s and t. */
static const double cube_faces[6][3][3] = {
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
};

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static uint32_t face_of(const double direction[3]) {
    uint32_t face = 0;
    for (uint32_t i = 1; i < 6; i++) {
        face = dot(direction, cube_faces[i][0]) >= dot(direction, cube_faces[face][0]) ? i : face;
    }
    return face;
}

static double project(const double direction[3], uint32_t face, uint32_t axis) {
    const double distance = dot(direction, cube_faces[face][0]);
    return distance > 0 ? (dot(direction, cube_faces[face][1 + axis]) / distance + 1) / 2 : 0.5;
}

static int64_t clamp_index(int64_t index, int64_t count) {
    if (index < 0) {
        return 0;
    }
    return index < count ? index : count - 1;
}

static int64_t wrap_index(int64_t index, int64_t count, Wrap wrap) {
    const int64_t phase = (index % (2 * count) + 2 * count) % (2 * count);
    switch (wrap) {
    case WRAP_REPEAT: return phase % count;
    case WRAP_MIRROR: return phase < count ? phase : 2 * count - 1 - phase;
    default: return clamp_index(index, count);
    }
}

/* Cube maps are seamless: a texel past a face's edge lies on the next face. */
static void wrap_cube(const Lookup *lookup, int64_t size, int64_t position[3]) {
    const double(*basis)[3] = cube_faces[lookup->face];
    const double s = (double)(2 * position[0] + 1) / (double)size - 1;
    const double t = (double)(2 * position[1] + 1) / (double)size - 1;
    double direction[3];
    for (uint32_t i = 0; i < 3; i++) {
        direction[i] = basis[0][i] + s * basis[1][i] + t * basis[2][i];
    }
    const uint32_t face = face_of(direction);
    for (uint32_t axis = 0; axis < 2; axis++) {
        position[axis] =
            clamp_index((int64_t)(project(direction, face, axis) * (double)size), size);
    }
    position[2] = lookup->layer + face;
}

static bool passes(uint32_t compare, double reference, double depth) {
    switch (compare) {
    case REFRACT_COMPARE_NEVER: return false;
    case REFRACT_COMPARE_LESS: return reference < depth;
    case REFRACT_COMPARE_EQUAL: return reference == depth;
    case REFRACT_COMPARE_LEQUAL: return reference <= depth;
    case REFRACT_COMPARE_GREATER: return reference > depth;
    case REFRACT_COMPARE_NOTEQUAL: return reference != depth;
    case REFRACT_COMPARE_GEQUAL: return reference >= depth;
    default: return true;
    }
}

static VectorValue tap(const Lookup *lookup, uint32_t level, const int64_t unwrapped[3]) {
    const Texture *texture = lookup->texture;
    int64_t position[3] = {0};
    memcpy(position, unwrapped, lookup->axes * sizeof *position);
    if (target_is_cube(texture->layout->target)) {
        wrap_cube(lookup, texture_size(texture, level, 0), position);
    } else {
        for (uint32_t axis = 0; axis < lookup->axes; axis++) {
            position[axis] = wrap_index(position[axis], texture_size(texture, level, axis),
                                        lookup->sampler->wrap[axis]);
        }
        if (lookup->axes < 3) {
            position[lookup->axes] = lookup->layer;
        }
    }
    const VectorValue texel =
        texel_read(texture_texel(texture, level, position), texture->layout->format);
    if (!lookup->compares) {
        return texel;
    }
    const bool passed = passes(lookup->sampler->compare, lookup->reference, number_of(texel.at[0]));
    return (VectorValue){{open_if(texel.at[0].open, certain(passed ? ieee_one(32) : 0), 32)}};
}

static double scale_of(const Lookup *lookup, uint32_t level, uint32_t axis) {
    const bool is_normalised = lookup->texture->layout->target != REFRACT_TARGET_RECT;
    return is_normalised ? (double)texture_size(lookup->texture, level, axis) : 1;
}

static double in_texels(const Lookup *lookup, uint32_t level, uint32_t axis) {
    return lookup->coordinate[axis] * scale_of(lookup, level, axis) + (double)lookup->offset[axis] +
           lookup->nudge;
}

static VectorValue blend(VectorValue a, VectorValue b, double share_of_b) {
    for (uint32_t i = 0; i < MAX_COMPONENTS; i++) {
        const double from = ieee_to_double(a.at[i].bits, 32);
        const double to = ieee_to_double(b.at[i].bits, 32);
        const uint64_t mixed = ieee_from_double(from + (to - from) * share_of_b, 32);
        a.at[i] = open_if(true, certain(share_of_b == 0 ? a.at[i].bits : mixed), 32);
    }
    return a;
}

static VectorValue filter_level(const Lookup *lookup, uint32_t level, Filter filter) {
    const uint32_t blended_axes = filter == FILTER_LINEAR ? lookup->axes : 0;
    double at[3] = {0};
    for (uint32_t axis = 0; axis < lookup->axes; axis++) {
        at[axis] = in_texels(lookup, level, axis) - (blended_axes ? 0.5 : 0);
    }
    VectorValue corners[8] = {0};
    for (uint32_t corner = 0; corner < 1U << blended_axes; corner++) {
        int64_t position[3];
        for (uint32_t axis = 0; axis < 3; axis++) {
            position[axis] = (int64_t)floor(at[axis]) + (corner >> axis & 1);
        }
        corners[corner] = tap(lookup, level, position);
    }
    for (uint32_t axis = blended_axes; axis-- > 0;) {
        for (uint32_t i = 0; i < 1U << axis; i++) {
            corners[i] = blend(corners[i], corners[i | 1U << axis], at[axis] - floor(at[axis]));
        }
    }
    return corners[0];
}

static VectorValue filter(const Lookup *lookup, double lod) {
    const SceneSampler *sampler = lookup->sampler;
    if (lod <= 0 || sampler->mip == FILTER_NONE) {
        return filter_level(lookup, 0, lod <= 0 ? sampler->mag : sampler->min);
    }
    lod = fmin(lod, lookup->texture->layout->levels - 1);
    if (sampler->mip == FILTER_NEAREST) {
        return filter_level(lookup, (uint32_t)(ceil(lod + 0.5) - 1), sampler->min);
    }
    return blend(filter_level(lookup, (uint32_t)floor(lod), sampler->min),
                 filter_level(lookup, (uint32_t)ceil(lod), sampler->min), lod - floor(lod));
}

static VectorValue gather(Turn turn, Lookup lookup) {
    static const int64_t corners[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    const refract_instruction *instruction = &turn.step->instruction;
    const bool has_four_offsets = instruction->operands[3].kind != REFRACT_OPERAND_ABSENT;
    const uint32_t component = (instruction->modifiers & REFRACT_MODIFIER_COMPONENT_MASK) >>
                               REFRACT_MODIFIER_COMPONENT_SHIFT;
    VectorValue result = {0};
    for (uint32_t i = 0; i < 4; i++) {
        int64_t position[3] = {0};
        for (uint32_t axis = 0; axis < 2; axis++) {
            if (has_four_offsets) {
                const VectorValue pairs = turn_operand(turn, 2 + i / 2);
                lookup.offset[axis] = sign_extend(pairs.at[i % 2 * 2 + axis].bits, 32);
            }
            position[axis] = (int64_t)floor(in_texels(&lookup, 0, axis) - 0.5) +
                             (has_four_offsets ? 0 : corners[i][axis]);
        }
        result.at[i] = tap(&lookup, 0, position).at[lookup.compares ? 0 : component];
    }
    return result;
}

static bool has_gradient_for_offset(uint32_t opcode, const Lookup *lookup) {
    return roles_of(opcode).gradient && opcode != REFRACT_OP_ImageSampleGradient &&
           (lookup->axes == 3 || target_is_cube(lookup->texture->layout->target));
}

/* How many texels one step along the screen's x or y covers. */
static double footprint(Turn turn, const Lookup *lookup, uint32_t screen_axis) {
    const uint32_t opcode = turn.step->instruction.opcode;
    const Roles roles = roles_of(opcode);
    const VectorValue gradient = turn_operand(turn, roles.gradient);
    double change[3] = {number_of(gradient.at[screen_axis]),
                        number_of(gradient.at[2 + screen_axis]),
                        number_of(turn_operand(turn, roles.offset).at[screen_axis])};
    for (uint32_t axis = 0; opcode == REFRACT_OP_ImageSampleGradient && axis < 3; axis++) {
        change[axis] = number_of(turn_operand(turn, roles.gradient + screen_axis).at[axis]);
    }
    if (target_is_cube(lookup->texture->layout->target)) {
        const double step = 0x1p-20;
        double moved[3];
        for (uint32_t i = 0; i < 3; i++) {
            moved[i] = number_of(turn_operand(turn, 1).at[i]) + change[i] * step;
        }
        for (uint32_t axis = 0; axis < 2; axis++) {
            change[axis] = (project(moved, lookup->face, axis) - lookup->coordinate[axis]) / step;
        }
    }
    double length = 0;
    for (uint32_t axis = 0; axis < lookup->axes && axis < COUNT_OF(change); axis++) {
        length = hypot(length, change[axis] * scale_of(lookup, 0, axis));
    }
    return length;
}

/* `doubt` is from -1 to 1. GL lets a driver estimate a footprint within a factor of about 2. */
static double level_of_detail(Turn turn, const Lookup *lookup, Roles roles, double doubt) {
    const refract_instruction *instruction = &turn.step->instruction;
    if (!roles.gradient) {
        return roles.lod ? number_of(turn_scalar(turn, roles.lod)) * (1 + doubt / 64) : 0;
    }
    const double lod = log2(fmax(footprint(turn, lookup, 0), footprint(turn, lookup, 1)));
    const bool clamps = instruction->opcode == REFRACT_OP_ImageGradient &&
                        instruction->modifiers & REFRACT_MODIFIER_LOD_CLAMP;
    return fmax(lod + doubt * 0.49, clamps ? number_of(turn_scalar(turn, 4)) + doubt / 64 : -1);
}

static void place(Lookup *lookup, VectorValue coordinate) {
    const SceneTexture *layout = lookup->texture->layout;
    const bool is_cube = target_is_cube(layout->target);
    const double direction[3] = {number_of(coordinate.at[0]), number_of(coordinate.at[1]),
                                 number_of(coordinate.at[2])};
    lookup->face = is_cube ? face_of(direction) : 0;
    for (uint32_t axis = 0; axis < lookup->axes && axis < COUNT_OF(direction); axis++) {
        lookup->coordinate[axis] =
            is_cube ? project(direction, lookup->face, axis) : direction[axis];
    }
    if (lookup->axes < 3) {
        const int64_t faces = is_cube ? 6 : 1;
        const double layer = number_of(coordinate.at[lookup->axes + is_cube]) + lookup->nudge;
        lookup->layer = faces * clamp_index((int64_t)floor(layer + 0.5),
                                            texture_size(lookup->texture, 0, lookup->axes) / faces);
    }
}

static VectorValue sample_once(Turn turn, Lookup lookup, double doubt) {
    const uint32_t opcode = turn.step->instruction.opcode;
    const Roles roles = roles_of(opcode);
    lookup.nudge = doubt / 64;
    place(&lookup, turn_operand(turn, 1));
    if (!has_gradient_for_offset(opcode, &lookup)) {
        for (uint32_t axis = 0; axis < lookup.axes; axis++) {
            lookup.offset[axis] = sign_extend(turn_operand(turn, roles.offset).at[axis].bits, 32);
        }
    }
    lookup.compares = roles.reference;
    lookup.reference = roles.reference ? number_of(turn_scalar(turn, roles.reference)) : 0;
    return roles.gathers ? gather(turn, lookup)
                         : filter(&lookup, level_of_detail(turn, &lookup, roles, doubt));
}

VectorValue sample_texture(Turn turn, const Texture *texture, const SceneSampler *sampler) {
    const ValueEncoding encoding = scene_formats[texture->layout->format].encoding;
    SceneSampler suited = *sampler;
    if (encoding == ENCODING_UINT || encoding == ENCODING_SINT ||
        encoding == ENCODING_PACKED_UINT) {
        suited.min = suited.mag = FILTER_NEAREST;
        suited.mip = sampler->mip == FILTER_NONE ? FILTER_NONE : FILTER_NEAREST;
    }
    const Lookup lookup = {
        .texture = texture, .sampler = &suited, .axes = target_axes(texture->layout->target)};
    VectorValue result = sample_once(turn, lookup, 0);
    for (int doubt = -1; doubt <= 1; doubt += 2) {
        const VectorValue other = sample_once(turn, lookup, doubt);
        for (uint32_t i = 0; i < MAX_COMPONENTS; i++) {
            result.at[i] = either(result.at[i], other.at[i], 32);
        }
    }
    return result;
}

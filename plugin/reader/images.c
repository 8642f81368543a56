/* Textures and images. */
#include "ir/format.h"
#include "ir/target.h"
#include "reader/importer.h"
#include "reader/reals.h"

/* The operands of OpTypeImage. */
enum { DIMENSION = 3, DEPTH, ARRAYED, MULTISAMPLED, SAMPLED, FORMAT };

/* Where each of the optional operands is, or 0. */
typedef struct ImageOperands {
    uint32_t bias, lod, gradient, offset, offsets, sample, min_lod;
} ImageOperands;

typedef struct ImageAccess {
    const Locator *image;
    const DataType *texel; /* a component of one */
    bool is_attachment;
    Declaration declaration;
    ImageOperands optional;
} ImageAccess;

static uint32_t target_of(Importer *in, const uint32_t *type) {
    const bool is_array = type[ARRAYED];
    switch (type[DIMENSION]) {
    case SpvDim1D: return is_array ? REFRACT_TARGET_1D_ARRAY : REFRACT_TARGET_1D;
    case SpvDimSubpassData:
    case SpvDim2D: return is_array ? REFRACT_TARGET_2D_ARRAY : REFRACT_TARGET_2D;
    case SpvDim3D: return REFRACT_TARGET_3D;
    case SpvDimCube: return is_array ? REFRACT_TARGET_CUBE_ARRAY : REFRACT_TARGET_CUBE;
    case SpvDimRect: return REFRACT_TARGET_RECT;
    default: EXPECT(in, type[DIMENSION] == SpvDimBuffer, "an image has an unknown Dim");
    }
    return REFRACT_TARGET_BUFFER;
}

/* It is shadow if its type says so. An instruction that reads texels knows better. */
static ImageAccess access_at(Importer *in, uint32_t index) {
    const Locator *image = pointer_at(in, index);
    const DataType *type =
        image->type->kind == SpvOpTypeSampledImage ? image->type->element : image->type;
    EXPECT(in, type->kind == SpvOpTypeImage && image->variable->home == HOME_OPAQUE,
           "%%%u is not an image", word_at(in, index));
    const uint32_t *words = &in->words[type->word];
    ImageAccess access = {
        image, type->element, words[DIMENSION] == SpvDimSubpassData,
        .declaration = {.kind = REFRACT_DECLARE_TEXTURE, .target = target_of(in, words)}};
    Declaration *declaration = &access.declaration;
    if (access.texel->kind == SpvOpTypeInt) {
        declaration->number = access.texel->is_signed ? REFRACT_NUMBER_SINT : REFRACT_NUMBER_UINT;
    }
    declaration->flags = words[MULTISAMPLED] ? REFRACT_DECLARED_MULTISAMPLE : 0;
    if (words[SAMPLED] != 2 || access.is_attachment) {
        declaration->flags |= words[DEPTH] == 1 && !words[MULTISAMPLED] && !declaration->number &&
                                      !access.is_attachment
                                  ? REFRACT_DECLARED_SHADOW
                                  : 0U;
        return access;
    }
    if (words[MULTISAMPLED]) {
        decline_name(in, ENUMERATION_Capability, SpvCapabilityStorageImageMultisample);
    }
    EXPECT(in, words[FORMAT] <= IMAGE_FORMAT_COUNT, "an image has an unknown format");
    declaration->kind = REFRACT_DECLARE_IMAGE;
    if (words[FORMAT]) {
        declaration->format = image_formats[words[FORMAT] - 1].gl;
        declaration->number = REFRACT_NUMBER_DEFAULT;
    }
    return access;
}

static ImageOperands find_operands(Importer *in, uint32_t index) {
    const uint32_t mask = index < in->now.count ? word_at(in, index++) : 0;
    ImageOperands found = {0};
    uint32_t ignored;
    const struct {
        uint32_t mask, words;
        uint32_t *place;
    } rows[] = {
        {SpvImageOperandsBiasMask, 1, &found.bias},
        {SpvImageOperandsLodMask, 1, &found.lod},
        {SpvImageOperandsGradMask, 2, &found.gradient},
        {SpvImageOperandsConstOffsetMask, 1, &found.offset},
        {SpvImageOperandsOffsetMask, 1, &found.offset},
        {SpvImageOperandsConstOffsetsMask, 1, &found.offsets},
        {SpvImageOperandsSampleMask, 1, &found.sample},
        {SpvImageOperandsMinLodMask, 1, &found.min_lod},
        {SpvImageOperandsMakeTexelAvailableMask, 1, &ignored},
        {SpvImageOperandsMakeTexelVisibleMask, 1, &ignored},
        {SpvImageOperandsOffsetsMask, 1, &found.offsets},
    };
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        if (mask & rows[row].mask) {
            *rows[row].place = index;
            index += rows[row].words;
        }
    }
    return found;
}

static void set_shadow(ImageAccess *access, bool is_shadow) {
    access->declaration.flags &= ~(uint32_t)REFRACT_DECLARED_SHADOW;
    access->declaration.flags |= is_shadow ? REFRACT_DECLARED_SHADOW : 0U;
}

#define ACCESS(in, access, opcode, ...)                                  \
    emit_on_resource(in, (access)->image, (access)->declaration, opcode, \
                     (Atom[REFRACT_MAX_OPERANDS]){0, __VA_ARGS__})

/* None if `index` is 0. */
static Atom vector_at(Importer *in, uint32_t index, uint32_t count) {
    if (!index) {
        return 0;
    }
    const DataType *scalar = type_leaf(value_at(in, index).type, 0);
    const Atom *atoms = atoms_at(in, index, count);
    Atom components[MAX_VECTOR];
    for (uint32_t axis = 0; axis < count; axis++) {
        components[axis] = scalar->is_signed ? sign_extended(in, scalar, atoms[axis]) : atoms[axis];
    }
    return atom_vector(in->script, components, count);
}

static Atom offset_of(Importer *in, const ImageAccess *access) {
    return vector_at(in, access->optional.offset, target_axes(access->declaration.target));
}

/* A sparse instruction's result starts with a code, which is 1 if the texels are resident. */
static void define_texel(Importer *in, Atom texel, bool is_sparse) {
    Script *script = in->script;
    const Result result = define_result(in);
    for (uint32_t index = 0; index < result.count; index++) {
        Atom words[2];
        atom_to_words(script,
                      is_sparse && !index ? EMIT(script, GetSparseFromOp, texel)
                                          : atom_component(script, texel, index - is_sparse),
                      words);
        const DataType *scalar = type_leaf(result.type, index);
        EXPECT(in, scalar->width <= 32, "a texel's components have at most 32 bits");
        result.atoms[index] = fit_to(in, scalar, atom_from_words(script, scalar->atom, words));
    }
}

/* ---- Sampling ---- */

typedef struct Sampling {
    ImageAccess access;
    Atom coordinate, reference;
} Sampling;

static Atom sample_with_gradient(Importer *in, const Sampling *sampling) {
    Script *script = in->script;
    const ImageAccess *access = &sampling->access;
    const ImageOperands *optional = &access->optional;
    const uint32_t axes = target_axes(access->declaration.target);
    const Atom *dx = atoms_at(in, optional->gradient, axes);
    const Atom *dy = atoms_at(in, optional->gradient + 1, axes);
    const bool is_offset_volume = axes == 3 && optional->offset;
    if (optional->min_lod && (sampling->reference || is_offset_volume)) {
        DECLINE(in, "MinLod", "with gradients, MinLod cannot join a comparison or a 3D offset");
    }
    if (is_offset_volume) {
        const Atom across = atom_vector(script, dx, axes);
        const Atom down = atom_vector(script, dy, axes);
        return ACCESS(in, access, REFRACT_OP_ImageSampleGradient, sampling->coordinate, across,
                      down, offset_of(in, access));
    }
    const Atom plane[] = {dx[0], dy[0], dx[axes > 1], dy[axes > 1]};
    const Atom gradient = atom_vector(script, plane, axes > 1 ? 4 : 2);
    const Atom offset =
        axes == 3 ? atom_vector(script, (Atom[]){dx[2], dy[2]}, 2) : offset_of(in, access);
    if (sampling->reference) {
        return ACCESS(in, access, REFRACT_OP_ImageSampleDrefGradient, sampling->coordinate,
                      sampling->reference, gradient, offset);
    }
    script->modifiers |= optional->min_lod ? REFRACT_MODIFIER_LOD_CLAMP : 0U;
    return ACCESS(in, access, REFRACT_OP_ImageGradient, sampling->coordinate, gradient, offset,
                  vector_at(in, optional->min_lod, 1));
}

static Atom sample_with_lod(Importer *in, const Sampling *sampling) {
    Script *script = in->script;
    const ImageAccess *access = &sampling->access;
    const ImageOperands *optional = &access->optional;
    Atom parts[2] = {vector_at(in, optional->lod ? optional->lod : optional->bias, 1)};
    parts[parts[0] != 0] = optional->lod ? 0 : vector_at(in, optional->min_lod, 1);
    const Atom lod = atom_vector(script, parts, parts[1] ? 2 : 1);
    const Atom offset = offset_of(in, access);
    script->modifiers |= (optional->bias ? REFRACT_MODIFIER_BIAS : 0U) |
                         (optional->min_lod ? REFRACT_MODIFIER_LOD_CLAMP : 0U);
    if (sampling->reference) {
        return ACCESS(in, access,
                      optional->lod ? REFRACT_OP_ImageSampleDrefExplicitLod
                                    : REFRACT_OP_ImageSampleDrefImplicitLod,
                      sampling->coordinate, sampling->reference, lod, offset);
    }
    return ACCESS(in, access,
                  optional->lod ? REFRACT_OP_ImageSampleExplicitLod
                                : REFRACT_OP_ImageSampleImplicitLod,
                  sampling->coordinate, lod, offset);
}

/* `form` counts the eight instructions from OpImageSampleImplicitLod, or from its sparse twin. */
static void read_sample(Importer *in, uint32_t form, bool is_sparse) {
    enum { COMPARES = 2, PROJECTS = 4 };
    Script *script = in->script;
    Sampling sampling = {access_at(in, 3), .reference = form & COMPARES ? atom_at(in, 5) : 0};
    set_shadow(&sampling.access, sampling.reference);
    sampling.access.optional = find_operands(in, sampling.reference ? 6 : 5);
    const uint32_t count = target_coordinate_components(sampling.access.declaration.target);
    Atom coordinate[MAX_VECTOR];
    memcpy(coordinate, atoms_at(in, 4, count), count * sizeof *coordinate);
    if (form & PROJECTS) {
        const Atom scale = REAL(script, FPRecip, atoms_at(in, 4, count + 1)[count]);
        for (uint32_t axis = 0; axis < count; axis++) {
            coordinate[axis] = REAL(script, FPMul, coordinate[axis], scale);
        }
        sampling.reference =
            sampling.reference ? REAL(script, FPMul, sampling.reference, scale) : 0;
    }
    sampling.coordinate = atom_vector(script, coordinate, count);
    const bool has_gradient = sampling.access.optional.gradient;
    define_texel(in, (has_gradient ? sample_with_gradient : sample_with_lod)(in, &sampling),
                 is_sparse);
}

static void read_gather(Importer *in, bool compares, bool is_sparse) {
    Script *script = in->script;
    ImageAccess access = access_at(in, 3);
    set_shadow(&access, compares);
    access.optional = find_operands(in, 6);
    const Atom coordinate =
        vector_at(in, 4, target_coordinate_components(access.declaration.target));
    Atom offsets[2] = {offset_of(in, &access)};
    for (size_t half = 0; access.optional.offsets && half < 2; half++) {
        offsets[half] = atom_vector(script, atoms_at(in, access.optional.offsets, 8) + 4 * half, 4);
    }
    script->modifiers |= compares ? 0 : number_at(in, 5) % 4 << REFRACT_MODIFIER_COMPONENT_SHIFT;
    define_texel(in,
                 ACCESS(in, &access, compares ? REFRACT_OP_ImageGatherDref : REFRACT_OP_ImageGather,
                        coordinate, offsets[0], offsets[1], compares ? atom_at(in, 5) : 0),
                 is_sparse);
}

/* ---- Texels ---- */

/* An input attachment is a texture, and is read at the fragment. */
static Atom texel_at(Importer *in, const ImageAccess *access, uint32_t index) {
    Script *script = in->script;
    if (!access->is_attachment) {
        return vector_at(in, index, target_texel_components(access->declaration.target));
    }
    Atom pixel[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        const Atom attribute = atom_word(script, REFRACT_ATTRIBUTE_POSITION + axis);
        pixel[axis] = EMIT(script, ConvertS32F32, EMIT_WITH(script, GetAttribute, attribute, 0));
    }
    return atom_vector(script, pixel, 2);
}

static void read_texel(Importer *in, bool is_sparse) {
    ImageAccess access = access_at(in, 3);
    const Atom texel = texel_at(in, &access, 4);
    if (access.declaration.kind == REFRACT_DECLARE_IMAGE) {
        access.declaration.flags |= REFRACT_DECLARED_READ;
        define_texel(in, ACCESS(in, &access, REFRACT_OP_ImageRead, texel), is_sparse);
        return;
    }
    set_shadow(&access, false);
    access.optional = find_operands(in, 5);
    const Atom offset = offset_of(in, &access);
    const Atom level = vector_at(in, access.optional.lod, 1);
    const Atom sample = vector_at(in, access.optional.sample, 1);
    define_texel(in, ACCESS(in, &access, REFRACT_OP_ImageFetch, texel, offset, level, sample),
                 is_sparse);
}

static ImageAccess written_image(Importer *in, uint32_t index) {
    ImageAccess access = access_at(in, index);
    EXPECT(in, access.declaration.kind == REFRACT_DECLARE_IMAGE, "%%%u is not a storage image",
           word_at(in, index));
    access.declaration.flags |= REFRACT_DECLARED_WRITE;
    return access;
}

static void read_write(Importer *in) {
    Script *script = in->script;
    const ImageAccess access = written_image(in, 1);
    const Atom texel = texel_at(in, &access, 2);
    const Datum color = value_at(in, 3);
    const DataType *scalar = type_leaf(color.type, 0);
    Atom channels[MAX_VECTOR + 1];
    for (uint32_t index = 0; index < MAX_VECTOR; index++) {
        const Atom atom =
            index < scalars_in(color.type) ? color.atoms[index] : atom_word(script, 0);
        atom_to_words(script, scalar->is_signed ? sign_extended(in, scalar, atom) : atom,
                      &channels[index]);
    }
    ACCESS(in, &access, REFRACT_OP_ImageWrite, texel, atom_vector(script, channels, MAX_VECTOR));
}

Atom image_atomic(Importer *in, uint32_t pointer, uint32_t opcode, const Atom values[2]) {
    const uint32_t here = word_in_hand(in);
    go_to(in, pointer);
    ImageAccess access = written_image(in, 3);
    const Atom texel = texel_at(in, &access, 4);
    go_to(in, here);
    access.declaration.flags |= REFRACT_DECLARED_READ;
    if (access.declaration.format == FORMAT_R32F) {
        access.declaration.format = FORMAT_R32UI;
    }
    return ACCESS(in, &access, opcode, texel, values[0], values[1]);
}

/* ---- Queries ---- */

static void define_components(Importer *in, Atom vector, uint32_t first) {
    const Result result = define_result(in);
    for (uint32_t index = 0; index < result.count; index++) {
        result.atoms[index] = atom_component(in->script, vector, first + index);
    }
    fit_result(in, result);
}

static void read_query(Importer *in) {
    Script *script = in->script;
    const SpvOp opcode = in->now.opcode;
    const ImageAccess access = access_at(in, 3);
    if (access.declaration.kind == REFRACT_DECLARE_IMAGE) {
        define_components(in, ACCESS(in, &access, REFRACT_OP_ImageSize, 0), 0);
    } else if (opcode == SpvOpImageQuerySamples) {
        define_components(in, ACCESS(in, &access, REFRACT_OP_ImageQuerySamples, 0), 0);
    } else if (opcode == SpvOpImageQueryLod) {
        const Atom coordinate = vector_at(in, 4, target_axes(access.declaration.target));
        define_components(in, ACCESS(in, &access, REFRACT_OP_ImageQueryLod, coordinate), 0);
    } else {
        const bool counts_levels = opcode == SpvOpImageQueryLevels;
        const Atom level =
            opcode == SpvOpImageQuerySizeLod ? index_at(in, 4) : atom_word(script, 0);
        define_components(in,
                          ACCESS(in, &access, REFRACT_OP_ImageQueryDimensions, level,
                                 atom_bool(script, !counts_levels)),
                          counts_levels ? 3 : 0);
    }
}

static void read_sampled_image(Importer *in) {
    Locator combined = *pointer_at(in, 3);
    combined.sampler = pointer_at(in, 4);
    EXPECT(in,
           combined.sampler->type->kind == SpvOpTypeSampler &&
               combined.sampler->variable->home == HOME_OPAQUE,
           "%%%u is not a sampler", word_at(in, 4));
    define_pointer(in, combined);
}

bool read_image(Importer *in) {
    const SpvOp opcode = in->now.opcode;
    const bool is_sparse = opcode >= SpvOpImageSparseSampleImplicitLod;
    const uint32_t form =
        opcode - (is_sparse ? SpvOpImageSparseSampleImplicitLod : SpvOpImageSampleImplicitLod);
    if (form <= SpvOpImageSampleProjDrefExplicitLod - SpvOpImageSampleImplicitLod) {
        read_sample(in, form, is_sparse);
        return true;
    }
    switch (opcode) {
    case SpvOpSampledImage: read_sampled_image(in); break;
    case SpvOpImage: define_pointer(in, *pointer_at(in, 3)); break;
    case SpvOpImageTexelPointer: define(in, 2, MEANS_TEXEL); break;
    case SpvOpImageFetch:
    case SpvOpImageSparseFetch:
    case SpvOpImageRead:
    case SpvOpImageSparseRead: read_texel(in, is_sparse); break;
    case SpvOpImageGather:
    case SpvOpImageSparseGather: read_gather(in, false, is_sparse); break;
    case SpvOpImageDrefGather:
    case SpvOpImageSparseDrefGather: read_gather(in, true, is_sparse); break;
    case SpvOpImageWrite: read_write(in); break;
    case SpvOpImageQuerySizeLod:
    case SpvOpImageQuerySize:
    case SpvOpImageQueryLod:
    case SpvOpImageQueryLevels:
    case SpvOpImageQuerySamples: read_query(in); break;
    case SpvOpImageSparseTexelsResident:
        *define_atoms(in, 1) = EMIT_WITH(in->script, INotEqual, atom_at(in, 3), 0);
        break;
    default: return false;
    }
    return true;
}

/* Declares variables, memory, buffers, textures and images. */
#include "backends/spirv/emitter.h"
#include "ir/format.h"
#include "ir/target.h"

#include <stdio.h>

/* A name ends with the stage, as a driver may link by names. */
static void name_variable(SpirvEmitter *emitter, uint32_t index) {
    static const char *const built_ins[] = {
        NULL,
#define BUILT_IN(identifier, name, ...) name,
#include "core/builtins.inc"
#undef BUILT_IN
    };

    const Global *global = &emitter->shader->globals.items[index];
    char name[32];
    snprintf(name, sizeof name, "%s%u_%u", space_name(global->space),
             global->space <= SPACE_SHARED ? index : global->number, emitter->stage);
    spirv_name(emitter->writer, emitter->variables[index].id,
               global->built_in ? built_ins[global->built_in] : name);
}

void spirv_declare_variable(SpirvEmitter *emitter, uint32_t global, SpvStorageClass storage,
                            Id type) {
    Writer *writer = emitter->writer;
    Variable *variable = &emitter->variables[global];
    variable->type = type;
    variable->storage = storage;
    const Id pointer = spirv_pointer_type(writer, storage, type);
    if (storage != SpvStorageClassFunction) {
        spirv_skip_to_own_id(writer);
    }
    variable->id = spirv_add_result(
        writer, storage == SpvStorageClassFunction ? SECTION_VARIABLES : SECTION_DECLARATIONS,
        SpvOpVariable, pointer, WORDS(storage));
    if (emitter->options->annotate) {
        name_variable(emitter, global);
    }
}

static void declare_private(SpirvEmitter *emitter, uint32_t index, const Global *global) {
    Writer *writer = emitter->writer;
    spirv_declare_variable(emitter, index, SpvStorageClassFunction,
                           spirv_type(writer, global->type));
    perform(
        emitter, SpvOpStore,
        WORDS(emitter->variables[index].id, spirv_constant(writer, global->type, global->initial)));
}

static void declare_array(SpirvEmitter *emitter, uint32_t index, const Global *global) {
    Writer *writer = emitter->writer;
    const Id type = spirv_array_type(writer, spirv_type(writer, global->type), global->length);
    spirv_declare_variable(
        emitter, index,
        global->space == SPACE_SHARED ? SpvStorageClassWorkgroup : SpvStorageClassFunction, type);
    if (global->table) {
        Id *words = JOB_ARRAY(writer->job, Id, global->length);
        for (uint32_t word = 0; word < global->length; word++) {
            words[word] = spirv_constant(writer, TYPE_UINT, global->table[word]);
        }
        const Id table =
            spirv_declare(writer, SpvOpConstantComposite, type, (Words){words, global->length});
        perform(emitter, SpvOpStore, WORDS(emitter->variables[index].id, table));
    }
}

static void bind(SpirvEmitter *emitter, uint32_t index, const Global *global) {
    spirv_decorate(emitter->writer, emitter->variables[index].id,
                   WORDS(SpvDecorationBinding, global->number));
}

static void declare_buffer(SpirvEmitter *emitter, uint32_t index, const Global *global) {
    Writer *writer = emitter->writer;
    const bool is_storage = global->space == SPACE_STORAGE;
    const Id array = spirv_buffer_array_type(writer, global->type, global->length, is_storage);
    const uint8_t access = global->flags & GLOBAL_WRITTEN ? 0 : BLOCK_READ_ONLY;
    const uint8_t coherence = global->flags & GLOBAL_COHERENT ? BLOCK_COHERENT : 0;
    const Id block =
        spirv_block_type(writer, array, is_storage ? BLOCK_STORAGE | access | coherence : 0);
    spirv_declare_variable(emitter, index, SpvStorageClassUniform, block);
    bind(emitter, index, global);
}

static const struct Shape {
    SpvDim dimension;
    SpvCapability as_texture, as_image; /* 0 where none is needed */
} shapes[] = {
    [REFRACT_TARGET_1D] = {SpvDim1D, SpvCapabilitySampled1D, SpvCapabilityImage1D},
    [REFRACT_TARGET_1D_ARRAY] = {SpvDim1D, SpvCapabilitySampled1D, SpvCapabilityImage1D},
    [REFRACT_TARGET_2D] = {.dimension = SpvDim2D},
    [REFRACT_TARGET_2D_ARRAY] = {.dimension = SpvDim2D},
    [REFRACT_TARGET_3D] = {.dimension = SpvDim3D},
    [REFRACT_TARGET_CUBE] = {.dimension = SpvDimCube},
    [REFRACT_TARGET_CUBE_ARRAY] = {SpvDimCube, SpvCapabilitySampledCubeArray,
                                   SpvCapabilityImageCubeArray},
    [REFRACT_TARGET_RECT] = {SpvDimRect, SpvCapabilitySampledRect, SpvCapabilityImageRect},
    [REFRACT_TARGET_BUFFER] = {SpvDimBuffer, SpvCapabilitySampledBuffer, SpvCapabilityImageBuffer},
};

static Id image_type(Writer *writer, const Global *global, SpvImageFormat format) {
    enum { WITH_SAMPLER = 1, WITHOUT_SAMPLER = 2 };
    const Declaration *declaration = global->declaration;
    const struct Shape *shape = &shapes[declaration->target];
    const bool is_texture = global->space == SPACE_TEXTURE;
    if (shape->as_texture) {
        spirv_require(writer, is_texture ? shape->as_texture : shape->as_image);
    }
    return spirv_declare(writer, SpvOpTypeImage, 0,
                         WORDS(spirv_type(writer, scalar_of(global->type)), shape->dimension,
                               (declaration->flags & REFRACT_DECLARED_SHADOW) != 0,
                               target_is_array(declaration->target),
                               (declaration->flags & REFRACT_DECLARED_MULTISAMPLE) != 0,
                               is_texture ? WITH_SAMPLER : WITHOUT_SAMPLER, format));
}

static void declare_unit(SpirvEmitter *emitter, uint32_t index, const Global *global, Id type) {
    spirv_declare_variable(emitter, index, SpvStorageClassUniformConstant,
                           global->length ? spirv_array_type(emitter->writer, type, global->length)
                                          : type);
    emitter->variables[index].type = type;
    bind(emitter, index, global);
}

static void declare_texture(SpirvEmitter *emitter, uint32_t index, const Global *global) {
    const Id image = image_type(emitter->writer, global, SpvImageFormatUnknown);
    emitter->variables[index].image = image;
    declare_unit(emitter, index, global,
                 spirv_declare(emitter->writer, SpvOpTypeSampledImage, 0, WORDS(image)));
}

static bool is_extended(SpvImageFormat format) {
    return (format >= SpvImageFormatRg32f && format <= SpvImageFormatR8Snorm) ||
           (format >= SpvImageFormatRg32i && format <= SpvImageFormatR8i) ||
           format >= SpvImageFormatRgb10a2ui;
}

static void declare_image(SpirvEmitter *emitter, uint32_t index, const Global *global) {
    Writer *writer = emitter->writer;
    SpvImageFormat format = SpvImageFormatUnknown;
    if (global->image_format) {
        format = (SpvImageFormat)(image_format(global->image_format) - image_formats + 1);
    }
    if (is_extended(format)) {
        spirv_require(writer, SpvCapabilityStorageImageExtendedFormats);
    }
    Variable *variable = &emitter->variables[index];
    variable->image = image_type(writer, global, format);
    declare_unit(emitter, index, global, variable->image);
    if (!(global->flags & GLOBAL_READ)) {
        spirv_decorate(writer, variable->id, WORDS(SpvDecorationNonReadable));
    }
    /* A raw view's texels may be written through the image itself. */
    if (!(global->flags & GLOBAL_WRITTEN) && !global->own_kind) {
        spirv_decorate(writer, variable->id, WORDS(SpvDecorationNonWritable));
    }
    if (global->flags & GLOBAL_COHERENT) {
        spirv_decorate(writer, variable->id, WORDS(SpvDecorationCoherent));
    }
}

void spirv_declare_resources(SpirvEmitter *emitter) {
    for (uint32_t index = 1; index < emitter->shader->globals.count; index++) {
        const Global *global = &emitter->shader->globals.items[index];
        if (!global_is_used(global)) {
            continue;
        }
        switch (global->space) {
        case SPACE_VARIABLE: declare_private(emitter, index, global); break;
        case SPACE_LOCAL:
        case SPACE_SHARED: declare_array(emitter, index, global); break;
        case SPACE_UNIFORM:
        case SPACE_STORAGE: declare_buffer(emitter, index, global); break;
        case SPACE_SELECTOR: spirv_declare_selector(emitter, index); break;
        case SPACE_TEXTURE: declare_texture(emitter, index, global); break;
        case SPACE_IMAGE: declare_image(emitter, index, global); break;
        default: break;
        }
    }
}

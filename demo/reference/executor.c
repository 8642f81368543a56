#include "reference/executor.h"

#include "reference/ieee.h"
#include "reference/texel.h"

typedef struct Reference {
    Executor executor;
    const Scene *scene;
    PipelineOptions options;
    bool backwards;
    ReferenceReport report;
    SceneModules modules;
    Bytes *buffers;
    Texture *textures;
    Bindings bindings;
    const Target *target;
} Reference;

static void fill(Bytes bytes, size_t offset, const Data *data) {
    memcpy(bytes.bits + offset, data->bytes, data->size);
    memset(bytes.open + offset, 0, data->size);
}

static void bind(Reference *reference, const Bind *binding) {
    Bindings *bindings = &reference->bindings;
    const uint32_t slot = binding->slot;
    const bool binds = binding->object != REFRACT_NONE;
    if (binding->kind == REFRACT_RESOURCE_CBUF || binding->kind == REFRACT_RESOURCE_STORAGE) {
        Bytes *slots = binding->kind == REFRACT_RESOURCE_CBUF ? bindings->cbufs : bindings->storage;
        const Bytes buffer = binds ? reference->buffers[binding->object] : (Bytes){0};
        slots[slot] = bytes_part(buffer, binding->offset, binding->bytes);
    } else if (binding->kind == REFRACT_RESOURCE_IMAGE) {
        bindings->images[slot] = binds ? &reference->textures[binding->object] : NULL;
    } else {
        static const SceneSampler plain = {.mip = FILTER_NONE, .compare = REFRACT_NONE};
        const bool has_sampler = binds && binding->sampler != REFRACT_NONE;
        bindings->textures[slot] = binds ? &reference->textures[binding->object] : NULL;
        bindings->samplers[slot] =
            has_sampler ? &reference->scene->samplers.items[binding->sampler] : &plain;
    }
}

static void clear_texture(const Texture *texture, const double color[4]) {
    const Format *format = &scene_formats[texture->layout->format];
    const bool is_integer = format->encoding == ENCODING_UINT ||
                            format->encoding == ENCODING_SINT ||
                            format->encoding == ENCODING_PACKED_UINT;
    VectorValue value = {0};
    for (uint32_t i = 0; i < MAX_COMPONENTS; i++) {
        const uint64_t wide = ieee_from_double(color[i], 64);
        value.at[i].bits = is_integer ? (uint32_t)ieee_to_integer(wide, 64, true, 64)
                                      : ieee_from_double(color[i], 32);
    }
    for (size_t offset = 0; offset < texture->levels[0].count; offset += format->bytes) {
        texel_write(bytes_part(texture->levels[0], offset, format->bytes), texture->layout->format,
                    value);
    }
}

static void clear(const Reference *reference, const double color[4]) {
    const Target *target = reference->target;
    for (uint32_t i = 0; i < REFRACT_MAX_COLORS; i++) {
        if (target->colors[i] != REFRACT_NONE) {
            clear_texture(&reference->textures[target->colors[i]], color);
        }
    }
    if (target->depth != REFRACT_NONE) {
        clear_texture(&reference->textures[target->depth], (double[4]){1});
    }
}

/* An array is declared at its first slot. */
static const refract_declaration *declaration_of(const refract_declaration *by_slot,
                                                 uint32_t slot) {
    while (slot > 0 && !by_slot[slot].size) {
        slot--;
    }
    return &by_slot[slot];
}

static const Texture *if_fitting(const Texture *texture, const refract_declaration *declared) {
    const bool fits =
        texture && texture->layout->target == declared->target &&
        !texture->layout->samples == !(declared->flags & REFRACT_DECLARED_MULTISAMPLE);
    return fits ? texture : NULL;
}

/* FORMAT_COUNT if the texture cannot be that image. */
static FormatId format_for(const Texture *texture, const refract_declaration *image,
                           const refract_pipeline_info *info) {
    const FormatId own = texture->layout->format;
    uint32_t wanted = image->format ? image->format : scene_formats[own].gl;
    for (uint32_t i = 0; i < info->override_count; i++) {
        const refract_override *override = &info->overrides[i];
        wanted = override->format && override->slot == image->slot ? override->format : wanted;
    }
    FormatId format = 0;
    while (scene_formats[format].gl != wanted) {
        format++;
    }
    const bool is_image = own != FORMAT_SRGB8_ALPHA8 && own != FORMAT_DEPTH_COMPONENT32F;
    return is_image && scene_formats[format].bytes == scene_formats[own].bytes ? format
                                                                               : FORMAT_COUNT;
}

/* What does not fit its declaration is as if unbound. */
static Bindings fitted(Bindings bindings, const Program *program,
                       const refract_pipeline_info *info) {
    for (uint32_t slot = 0; slot < REFRACT_MAX_TEXTURES; slot++) {
        bindings.textures[slot] =
            if_fitting(bindings.textures[slot], declaration_of(program->textures, slot));
        const refract_declaration *declared = declaration_of(program->images, slot);
        const Texture *image = if_fitting(bindings.images[slot], declared);
        bindings.image_formats[slot] = image ? format_for(image, declared, info) : FORMAT_COUNT;
        bindings.images[slot] = bindings.image_formats[slot] == FORMAT_COUNT ? NULL : image;
    }
    return bindings;
}

static bool dispatch(Reference *reference, const Launch *launch, Problem *problem) {
    const refract_pipeline_info info =
        scene_pipeline_info(&reference->modules, launch->pipeline, &reference->options);
    Program *program =
        program_load(reference->modules.plugin, info.modules[REFRACT_STAGE_COMPUTE], problem);
    if (!program) {
        return false;
    }
    const Bindings bindings = fitted(reference->bindings, program, &info);
    Machine machine = {.program = program,
                       .bindings = &bindings,
                       .draw_values = launch->values,

                       .backwards = reference->backwards,
                       .exact = info.accuracy == REFRACT_ACCURACY_EXACT,
                       .loop_limit = program_loop_limit(program, info.loop_limit),
                       .report = &reference->report};
    machine_dispatch(&machine, launch->groups);
    program_free(program);
    return true;
}

static bool execute(Executor *executor, const Command *command, Problem *problem) {
    Reference *reference = (Reference *)executor;
    const Contents *contents = &command->contents;
    switch (command->kind) {
    case COMMAND_WRITE:
        fill(reference->buffers[contents->object], contents->offset, &contents->data);
        break;
    case COMMAND_TEXELS:
        fill(reference->textures[contents->object].levels[contents->level], 0, &contents->data);
        break;
    case COMMAND_BIND:
        if (command->bind.stage == REFRACT_STAGE_COMPUTE) {
            bind(reference, &command->bind);
        }
        break;
    case COMMAND_TARGET: reference->target = &command->target; break;
    case COMMAND_CLEAR: clear(reference, command->color); break;
    case COMMAND_DISPATCH: return dispatch(reference, &command->launch, problem);
    default: break; /* state that only a draw reads */
    }
    return true;
}

static bool read_buffer(Executor *executor, uint32_t buffer, size_t offset, size_t bytes,
                        void *data, Problem *problem) {
    (void)problem;
    memcpy(data, reference_buffer(executor, buffer).bits + offset, bytes);
    return true;
}

static bool read_texels(Executor *executor, uint32_t texture, uint32_t level, void *data,
                        Problem *problem) {
    (void)problem;
    const Bytes texels = reference_texels(executor, texture, level);
    memcpy(data, texels.bits, texels.count);
    return true;
}

static void destroy(Executor *executor) {
    Reference *reference = (Reference *)executor;
    const Scene *scene = reference->scene;
    for (uint32_t i = 0; i < scene->textures.count; i++) {
        const Texture *texture = &reference->textures[i];
        if (texture->layout->target != REFRACT_TARGET_BUFFER) {
            for (uint32_t level = 0; level < texture->layout->levels; level++) {
                bytes_free(texture->levels[level]);
            }
        }
    }
    for (uint32_t i = 0; i < scene->buffers.count; i++) {
        bytes_free(reference->buffers[i]);
    }
    scene_modules_free(&reference->modules);
    free(reference->textures);
    free(reference->buffers);
    free(reference);
}

static bool is_supported(const Scene *scene, Problem *problem) {
    if (scene->plain_glsl || scene->spirv) {
        return problem_lack(problem, scene->spirv ? "SPIR-V" : "GLSL",
                            "the reference runs only IR");
    }
    for (uint32_t i = 0; i < scene->commands.count; i++) {
        if (scene->commands.items[i].kind == COMMAND_DRAW) {
            return problem_lack(problem, "drawing", "the reference runs only compute scenes");
        }
    }
    for (uint32_t i = 0; i < scene->textures.count; i++) {
        if (scene->textures.items[i].sparse) {
            return problem_lack(problem, "sparse textures", "the reference has no sparse textures");
        }
    }
    return true;
}

static void create_memory(Reference *reference) {
    const Scene *scene = reference->scene;
    reference->buffers = ALLOCATE(Bytes, scene->buffers.count);
    reference->textures = ALLOCATE(Texture, scene->textures.count);
    for (uint32_t i = 0; i < scene->buffers.count; i++) {
        reference->buffers[i] = bytes_create(scene->buffers.items[i].bytes);
    }
    for (uint32_t i = 0; i < scene->textures.count; i++) {
        const SceneTexture *layout = &scene->textures.items[i];
        reference->textures[i].layout = layout;
        for (uint32_t level = 0; level < layout->levels; level++) {
            const size_t bytes = texture_level_bytes(layout, level);
            reference->textures[i].levels[level] =
                layout->target == REFRACT_TARGET_BUFFER
                    ? bytes_part(reference->buffers[layout->buffer], 0, bytes)
                    : bytes_create(bytes);
        }
    }
}

Executor *reference_create(Plugin *plugin, const Scene *scene, const PipelineOptions *options,
                           Problem *problem) {
    SceneModules modules = {0};
    if (!is_supported(scene, problem) || !scene_modules_parse(&modules, plugin, scene, problem)) {
        return NULL;
    }
    Reference *reference = ALLOCATE(Reference, 1);
    reference->executor = (Executor){execute, read_buffer, read_texels, destroy};
    reference->scene = scene;
    reference->options = *options;
    reference->modules = modules;
    create_memory(reference);
    return &reference->executor;
}

void reference_reverse(Executor *executor) {
    ((Reference *)executor)->backwards = true;
}

const ReferenceReport *reference_report(const Executor *executor) {
    return &((const Reference *)executor)->report;
}

Bytes reference_buffer(const Executor *executor, uint32_t buffer) {
    return ((const Reference *)executor)->buffers[buffer];
}

Bytes reference_texels(const Executor *executor, uint32_t texture, uint32_t level) {
    return ((const Reference *)executor)->textures[texture].levels[level];
}

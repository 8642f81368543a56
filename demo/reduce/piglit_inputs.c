/* Buffers, textures and vertices, as shader_runner is given them. */
#include "reduce/piglit_parts.h"
#include "reference/ieee.h"
#include "reference/texel.h"

#include <glad/gl.h>
#include <inttypes.h>

static const char *const gl_formats[FORMAT_COUNT] = {
#define FORMAT(name, internal, ...) "GL_" #internal,
#include "scene_format/formats.inc"
#undef FORMAT
};

/* Rounded up to whole vectors with zeros. */
static Bytes read_range(const Export *export, uint32_t buffer, size_t offset, size_t bytes) {
    const Bytes data = bytes_create((bytes + 15) / 16 * 16);
    if (bytes) {
        export->executor->read_buffer(export->executor, buffer, offset, bytes, data.bits,
                                      export->problem);
    }
    return data;
}

static uint32_t word_at(Bytes data, size_t offset) {
    return (uint32_t)bytes_read(bytes_part(data, offset, 4)).bits;
}

/* Their layout is the plugin's own, so they are read back from where it binds them. */
static Bytes read_draw_values(const Export *export, uint32_t binding) {
    Plugin *plugin = export->info->plugin;
    const Command *last = &export->scene->commands.items[export->scene->commands.count - 1];
    refract_pipeline pipeline = {0};
    Bytes data = {0};
    /* With no result to check, the pipeline may be one that takes the driver down. */
    if (last->kind >= COMMAND_EXPECT_COLOR &&
        PLUGIN_CALL(plugin, export->problem, pipeline_create, export->info->device,
                    &export->pipeline, NULL, &pipeline) &&
        PLUGIN_CALL(plugin, export->problem, bind_private, pipeline,
                    export->launch->launch.values)) {
        GLint buffer = 0;
        GLint start = 0;
        GLint bytes = 0;
        glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, binding, &buffer);
        glGetIntegeri_v(GL_UNIFORM_BUFFER_START, binding, &start);
        glGetIntegeri_v(GL_UNIFORM_BUFFER_SIZE, binding, &bytes);
        if (!bytes) {
            glGetNamedBufferParameteriv((GLuint)buffer, GL_BUFFER_SIZE, &bytes);
        }
        data = bytes_create((size_t)bytes);
        glGetNamedBufferSubData((GLuint)buffer, start, bytes, data.bits);
    }
    plugin->api->pipeline_destroy(plugin->instance, pipeline);
    return data;
}

/* A block's buffer starts with any content there, so every vector is set. */
static void put_uniforms(const Export *export, uint32_t binding, Bytes data) {
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        char *block = format_text("Uniform%u_%u", binding, stage);
        const char *found = export->code[stage] ? strstr(export->code[stage], block) : NULL;
        GlslVariable member;
        char count[16];
        if (found &&
            sscanf(found, "%*[^{]{ %15s %63[^[;][%15[0-9]", member.type, member.name, count) == 3) {
            for (size_t index = 0; index < strtoul(count, NULL, 10); index++) {
                fprintf(export->test.file, "uniform %s %s[%zu] %#x %#x %#x %#x\n", member.type,
                        member.name, index, word_at(data, 16 * index),
                        word_at(data, 16 * index + 4), word_at(data, 16 * index + 8),
                        word_at(data, 16 * index + 12));
            }
        } else if (found) {
            cannot_export(export, "a uniform block of this form");
        }
        free(block);
    }
}

static void put_buffer(const Export *export, const refract_resource *resource) {
    enum { ROOM_FOR_LOCKS = 4096, ROOM_FOR_SPILL = 17 << 20 };
    const Bind *bind = bound_to(export, resource);
    const Bytes data = resource->kind == REFRACT_RESOURCE_DRAW_VALUES
                           ? read_draw_values(export, resource->binding)
                       : bind ? read_range(export, bind->object, bind->offset, bind->bytes)
                              : (Bytes){0};
    const size_t bytes = resource->kind == REFRACT_RESOURCE_LOCK    ? ROOM_FOR_LOCKS
                         : resource->kind == REFRACT_RESOURCE_SPILL ? ROOM_FOR_SPILL
                         : bind                                     ? bind->bytes
                                                                    : 0;
    if (resource->space == REFRACT_SPACE_UNIFORM) {
        put_uniforms(export, resource->binding, data);
    } else if (bytes) {
        fprintf(export->test.file, "ssbo %u %zu\n", resource->binding, bytes);
        for (size_t offset = 0; offset + 4 <= bytes; offset += 4) {
            if (word_at(data, offset)) {
                fprintf(export->test.file, "ssbo %u subdata int %zu %#x\n", resource->binding,
                        offset, word_at(data, offset));
            }
        }
    }
    bytes_free(data);
}

static void put_texels(const Export *export, uint32_t object, uint32_t unit) {
    const SceneTexture *texture = &export->scene->textures.items[object];
    const Format *format = &scene_formats[texture->format];
    const bool is_unsigned =
        format->encoding == ENCODING_UINT || format->encoding == ENCODING_PACKED_UINT;
    const char *prefix = is_unsigned ? "u" : format->encoding == ENCODING_SINT ? "i" : "";
    const Bytes texels = bytes_create(texture_level_bytes(texture, 0));
    export->executor->read_texels(export->executor, object, 0, texels.bits, export->problem);
    fprintf(export->images.file, "layout(binding = %u) uniform writeonly %simage2D filled%u;\n",
            unit, prefix, unit);
    FILE *file = export->filling.file;
    fprintf(file, "const uvec4 texels%u[] = {\n", unit);
    for (size_t offset = 0; offset < texels.count; offset += format->bytes) {
        const VectorValue texel =
            texel_read(bytes_part(texels, offset, format->bytes), texture->format);
        for (size_t channel = 0; channel < 4; channel++) {
            fprintf(file, "%s%#" PRIx64 "u", channel ? ", " : "{", texel.at[channel].bits);
        }
        fputs("},\n", file);
    }
    fprintf(file,
            "};\nfor (int i = 0; i < texels%u.length(); i++)\n"
            "imageStore(filled%u, ivec2(i %% %u, i / %u), %s%s(texels%u[i]));\n",
            unit, unit, texture->width, texture->width, prefix,
            *prefix ? "vec4" : "uintBitsToFloat", unit);
    bytes_free(texels);
}

static void put_sampler(FILE *file, const SceneSampler *sampler) {
    static const char *const filters[] = {"nearest", "linear"};
    static const char *const wraps[] = {"clamp_to_edge", "repeat"};
    fprintf(file, "texparameter 2D min %s\ntexparameter 2D mag %s\n", filters[sampler->min],
            filters[sampler->mag]);
    fprintf(file, "texparameter 2D wrap_s %s\ntexparameter 2D wrap_t %s\n", wraps[sampler->wrap[0]],
            wraps[sampler->wrap[1]]);
}

/* shader_runner gives a texture the same number as a texture unit and as an image unit. */
static void put_texture(const Export *export, const refract_resource *resource, uint64_t *units) {
    enum { MOST_TEXELS = 4096, IMAGE_UNITS = 8 };
    const Bind *bind = bound_to(export, resource);
    if (!bind) {
        return;
    }
    const SceneTexture *texture = &export->scene->textures.items[bind->object];
    const SceneSampler *sampler = bind->sampler == REFRACT_NONE
                                      ? &(SceneSampler){0}
                                      : &export->scene->samplers.items[bind->sampler];
    const uint32_t unit = resource->binding;
    if (texture->target != REFRACT_TARGET_2D || texture->levels > 1 || texture->samples ||
        texture->sparse || texture->width * texture->height > MOST_TEXELS ||
        texture->format == FORMAT_SRGB8_ALPHA8 ||
        scene_formats[texture->format].encoding == ENCODING_DEPTH) {
        cannot_export(export, "a texture that is not a small 2D image");
    } else if (sampler->wrap[0] == WRAP_MIRROR || sampler->wrap[1] == WRAP_MIRROR) {
        cannot_export(export, "a mirrored texture");
    } else if (unit >= IMAGE_UNITS || *units >> unit & 1) {
        cannot_export(export, "these textures and images together");
    } else {
        *units |= UINT64_C(1) << unit;
        const char *format = gl_formats[texture->format];
        fprintf(export->textures.file, "texture storage %u 2D %s (1 %u %u)\nimage texture %u %s\n",
                unit, format, texture->width, texture->height, unit, format);
        put_sampler(export->textures.file, sampler);
        put_texels(export, bind->object, unit);
    }
}

void export_resources(Export *export) {
    const refract_reflection *reflection = &export->reflection;
    uint64_t units = 0;
    for (uint32_t index = 0; index < reflection->resource_count + reflection->private_count;
         index++) {
        const refract_resource *resource = resource_at(export, index);
        if (!(resource->flags & REFRACT_RESOURCE_USED) && index < reflection->resource_count) {
            continue;
        }
        if (resource->space == REFRACT_SPACE_TEXTURE || resource->space == REFRACT_SPACE_IMAGE) {
            put_texture(export, resource, &units);
        } else {
            put_buffer(export, resource);
        }
    }
}

/* ---- Vertices ---- */

typedef struct Column {
    const Attribute *attribute;
    GlslVariable input;
} Column;

static bool find_column(const Export *export, uint32_t location, Column *column) {
    *column = (Column){0};
    for (const Command *command = export->scene->commands.items; command < export->launch;
         command++) {
        if (command->kind == COMMAND_ATTRIBUTE && command->attribute.index == location) {
            column->attribute = &command->attribute;
        }
    }
    const char *at = export->code[REFRACT_STAGE_VERTEX];
    for (char number[16]; column->attribute && (at = strstr(at, "location")); at++) {
        if (sscanf(at, "location = %15[0-9] ) in %15s %63[A-Za-z0-9_]", number, column->input.type,
                   column->input.name) == 3 &&
            strtoul(number, NULL, 10) == location) {
            return true;
        }
    }
    return false;
}

static uint32_t component_bits(const Attribute *attribute, const uint8_t *bytes) {
    const Scalar *scalar = &scene_scalars[attribute->type];
    const bool is_signed = scalar->encoding == ENCODING_SINT;
    if (attribute->type == SCALAR_F32) {
        return (uint32_t)scalar_bits(bytes, 4);
    }
    const double value =
        scalar_value(bytes, scalar->bytes,
                     attribute->half         ? ENCODING_FLOAT
                     : attribute->normalized ? (is_signed ? ENCODING_SNORM : ENCODING_UNORM)
                                             : scalar->encoding);
    return attribute->half || attribute->normalized || attribute->scaled
               ? (uint32_t)ieee_from_double(value, 32)
               : (uint32_t)(int64_t)value;
}

static Bytes read_clipped(const Export *export, uint32_t buffer, uint64_t offset, size_t bytes) {
    return offset + bytes <= export->scene->buffers.items[buffer].bytes
               ? read_range(export, buffer, offset, bytes)
               : bytes_create(bytes);
}

static void put_vertex(const Export *export, const Column *column, uint32_t vertex) {
    const Attribute *attribute = column->attribute;
    const size_t width = scene_scalars[attribute->type].bytes;
    const Bytes data = read_clipped(export, attribute->buffer,
                                    attribute->offset + (uint64_t)vertex * attribute->stride,
                                    width * attribute->components);
    for (size_t component = 0; component < attribute->components; component++) {
        fprintf(export->vertices.file, "0x%08x ",
                component_bits(attribute, data.bits + component * width));
    }
    bytes_free(data);
}

static uint32_t vertex_at(const Export *export, uint32_t place) {
    const Launch *launch = &export->launch->launch;
    if (launch->draw.indices == REFRACT_NONE) {
        return place;
    }
    const size_t width = scene_scalars[launch->draw.index_type].bytes;
    const Bytes index = read_clipped(export, launch->draw.indices,
                                     ((uint64_t)launch->draw.first + place) * width, width);
    const uint32_t vertex =
        (uint32_t)scalar_bits(index.bits, width) + (uint32_t)launch->values->base_vertex;
    bytes_free(index);
    return vertex;
}

/* shader_runner has no indices, so an indexed draw's vertices are written out in their order. */
uint32_t export_vertices(Export *export) {
    static const char *const vectors[][4] = {{"float", "vec2", "vec3", "vec4"},
                                             {"uint", "uvec2", "uvec3", "uvec4"},
                                             {"int", "ivec2", "ivec3", "ivec4"}};
    const Draw *draw = &export->launch->launch.draw;
    const uint32_t first = draw->indices == REFRACT_NONE ? draw->first : 0;
    FILE *file = export->vertices.file;
    if (draw->indices != REFRACT_NONE &&
        strstr(export->code[REFRACT_STAGE_VERTEX], "gl_VertexID")) {
        cannot_export(export, "indices that the shader reads");
    }
    Column columns[REFRACT_MAX_GENERICS];
    uint32_t count = 0;
    for (uint32_t location = 0; location < REFRACT_MAX_GENERICS; location++) {
        if (find_column(export, location, &columns[count])) {
            const Column *column = &columns[count++];
            const char *const *types =
                vectors[(*column->input.type == 'u') + 2 * (*column->input.type == 'i')];
            fprintf(file, "%s%s/%s/%s ", count == 1 ? "\n[vertex data]\n" : "", column->input.name,
                    types[0], types[column->attribute->components - 1]);
            if (column->attribute->divisor) {
                cannot_export(export, "an attribute with a divisor");
            }
        }
    }
    for (uint32_t place = 0; count && place < first + draw->count; place++) {
        fputc('\n', file);
        for (uint32_t index = 0; index < count; index++) {
            put_vertex(export, &columns[index], vertex_at(export, place));
        }
    }
    fputs(count ? "\n" : "", file);
    return first;
}

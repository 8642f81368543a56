/* What is bound to the shaders' slots. */
#include "capture/parts.h"

static bool is_buffer(const refract_resource *resource) {
    return resource->kind == REFRACT_RESOURCE_CBUF || resource->kind == REFRACT_RESOURCE_STORAGE;
}

/* A host need not keep the bindings of unused resources up to date. */
static bool is_bound(const Capture *capture, const refract_resource *resource,
                     const refract_binding *binding) {
    const Gl *gl = capture->gl;
    const bool exists = (is_buffer(resource) ? gl->IsBuffer : gl->IsTexture)(binding->object) &&
                        (resource->kind != REFRACT_RESOURCE_TEXTURE || !binding->sampler ||
                         gl->IsSampler(binding->sampler));
    if (!exists && binding->object && resource->flags & REFRACT_RESOURCE_USED) {
        job_fail(capture->job, REFRACT_ERROR_ARGUMENT,
                 "the binding of %s %s %u names no such object of this context",
                 stage_words[resource->stage], resource_words[resource->kind], resource->slot);
    }
    return exists && (is_buffer(resource) || texture_fits(gl, binding->object, resource));
}

/* The buffer behind a binding. Its object is 0 if there is none. */
static Range bound_range(const Capture *capture, const refract_resource *resource,
                         const refract_binding *binding) {
    const Gl *gl = capture->gl;
    refract_binding store = *binding;
    if (!is_buffer(resource)) {
        const GLuint texture = binding->object;
        if (resource->target != REFRACT_TARGET_BUFFER) {
            return (Range){0};
        }
        store.object =
            (GLuint)level_parameter(gl, texture, 0, GL_TEXTURE_BUFFER_DATA_STORE_BINDING);
        store.offset = (uint64_t)level_parameter(gl, texture, 0, GL_TEXTURE_BUFFER_OFFSET);
        store.bytes = (uint64_t)level_parameter(gl, texture, 0, GL_TEXTURE_BUFFER_SIZE);
    }
    if (!gl->IsBuffer(store.object)) {
        return (Range){0};
    }
    const uint64_t most = resource->kind == REFRACT_RESOURCE_CBUF ? MAX_CBUF_BYTES : UINT64_MAX;
    Range range = buffer_range(capture, store.object, store.offset,
                               store.bytes && store.bytes < most ? store.bytes : most);
    range.is_written = resource->flags & REFRACT_RESOURCE_WRITTEN;
    return range;
}

void add_resource_ranges(Capture *capture) {
    const Subject *subject = capture->subject;
    for (uint32_t index = 0; index < subject->reflection->resource_count; index++) {
        const refract_resource *resource = &subject->reflection->resources[index];
        const refract_binding *binding = &subject->info->bindings[index];
        if (is_bound(capture, resource, binding)) {
            const Range range = bound_range(capture, resource, binding);
            if (range.object) {
                buffers_add(capture, range);
            }
        }
    }
}

static void begin_bind(Capture *capture, const refract_resource *resource) {
    text_format(capture->text, "bind %s %s %u ", stage_words[resource->stage],
                resource_words[resource->kind], resource->slot);
}

static void bind_buffer(Capture *capture, const refract_resource *resource, Range range) {
    const Location location = buffers_locate(capture, range);
    begin_bind(capture, resource);
    text_format(capture->text, "buffer%u offset=%u size=%u\n", location.buffer,
                (unsigned)location.offset, (unsigned)(range.end - range.begin));
}

static void bind_buffer_texture(Capture *capture, const refract_resource *resource, uint32_t number,
                                GLuint texture, Range range) {
    const Location location = buffers_locate(capture, range);
    const Range *whole = &capture->buffers.items[location.buffer];
    TexelFormat format;
    if (whole->begin != range.begin || whole->end != range.end) {
        write_omission(capture, "a buffer texture that partly overlaps a written buffer");
    } else if (!format_exact(view_internal_format(capture->gl, &(View){.object = texture}),
                             &format)) {
        write_omission(capture, "a buffer texture of three channels");
    } else {
        text_format(capture->text, "texture texels%u buffer %s buffer%u\n", number, format.name,
                    location.buffer);
        begin_bind(capture, resource);
        text_format(capture->text, "texels%u\n", number);
    }
}

static void bind_texture(Capture *capture, const refract_resource *resource,
                         const refract_binding *binding) {
    const bool is_sampled = resource->kind == REFRACT_RESOURCE_TEXTURE;
    const View view = is_sampled ? sampled_view(capture->gl, binding->object)
                                 : texture_view(capture->gl, binding->object, 0);
    if (!view.width) {
        return;
    }
    const uint32_t texture = write_texture(capture, view);
    const bool is_filtered = is_sampled && !view.samples;
    const uint32_t sampler =
        is_filtered ? write_sampler(capture, binding->object, binding->sampler) : 0;
    begin_bind(capture, resource);
    text_format(capture->text, "texture%u", texture);
    if (is_filtered) {
        text_format(capture->text, " sampler%u", sampler);
    }
    text_add_char(capture->text, '\n');
}

void write_resources(Capture *capture) {
    const Subject *subject = capture->subject;
    for (uint32_t index = 0; index < subject->reflection->resource_count; index++) {
        const refract_resource *resource = &subject->reflection->resources[index];
        const refract_binding *binding = &subject->info->bindings[index];
        if (!is_bound(capture, resource, binding)) {
            continue;
        }
        const Range range = bound_range(capture, resource, binding);
        if (is_buffer(resource)) {
            bind_buffer(capture, resource, range);
        } else if (range.object) {
            bind_buffer_texture(capture, resource, index, binding->object, range);
        } else {
            bind_texture(capture, resource, binding);
        }
    }
}

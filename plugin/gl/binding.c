#include "gl/binding.h"

enum { MAX_RUN = 64 };

static uint64_t binding_point(const refract_resource *resource) {
    return (uint64_t)resource->space << 32 | resource->binding;
}

/* Lists the used resources by binding point, and returns how many there are. They come nearly in
 * that order, which suits an insertion sort. */
static uint32_t sort_used(const refract_reflection *reflection, uint32_t *order) {
    const refract_resource *resources = reflection->resources;
    uint32_t count = 0;
    for (uint32_t index = 0; index < reflection->resource_count; index++) {
        if (resources[index].flags & REFRACT_RESOURCE_USED) {
            const uint64_t point = binding_point(&resources[index]);
            uint32_t at = count++;
            for (; at > 0 && binding_point(&resources[order[at - 1]]) > point; at--) {
                order[at] = order[at - 1];
            }
            order[at] = index;
        }
    }
    return count;
}

static void find_runs(BindPlan *plan) {
    const uint32_t used = sort_used(&plan->reflection, plan->order);
    BindRun *run = NULL;
    for (uint32_t index = 0; index < used; index++) {
        const refract_resource *resource = &plan->reflection.resources[plan->order[index]];
        if (!run || run->space != resource->space || run->count == MAX_RUN ||
            run->first_binding + run->count != resource->binding) {
            run = &plan->runs[plan->run_count++];
            *run = (BindRun){resource->space, resource->binding, 0};
        }
        run->count++;
    }
}

BindPlan *bind_plan_create(const Host *host, const refract_reflection *reflection) {
    const size_t count = reflection->resource_count + reflection->private_count;
    const size_t bytes =
        sizeof(BindPlan) + count * (sizeof(refract_resource) + sizeof(BindRun) + sizeof(uint32_t));
    BindPlan *plan = host_allocate(host, bytes);
    if (!plan) {
        return NULL;
    }
    refract_resource *resources = (refract_resource *)(plan + 1);
    for (size_t index = 0; index < count; index++) {
        resources[index] = reflection->resources[index];
    }
    *plan = (BindPlan){.bytes = bytes, .reflection = *reflection};
    plan->reflection.resources = resources;
    plan->runs = (BindRun *)(resources + count);
    plan->order = (uint32_t *)(plan->runs + count);
    find_runs(plan);
    return plan;
}

void bind_plan_destroy(const Host *host, BindPlan *plan) {
    if (plan) {
        host_release(host, plan, plan->bytes);
    }
}

/* One call of bind_all. */
typedef struct Binder {
    GlContext *context;
    const refract_resource *resources;
    const refract_binding *bindings;
    uint64_t unbound_textures[REFRACT_STAGE_COUNT];
} Binder;

static refract_binding stand_in(GlContext *context, const refract_resource *resource) {
    return placeholder_for(&context->gl, &context->placeholders, resource);
}

static GLenum buffer_target(uint32_t space) {
    return space == REFRACT_SPACE_UNIFORM ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER;
}

static uint64_t bytes_from(const Gl *gl, GLuint buffer, uint64_t offset) {
    GLint64 size = 0;
    gl->GetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &size);
    return offset < (uint64_t)size ? (uint64_t)size - offset : 0;
}

static void bind_buffers(Binder *binder, BindRun run, const uint32_t *order) {
    const Gl *gl = &binder->context->gl;
    GLuint buffers[MAX_RUN];
    GLintptr offsets[MAX_RUN];
    GLsizeiptr sizes[MAX_RUN];
    for (uint32_t index = 0; index < run.count; index++) {
        refract_binding binding = binder->bindings[order[index]];
        if (binding.object && !binding.bytes) {
            binding.bytes = bytes_from(gl, binding.object, binding.offset);
        }
        /* GL refuses an empty range, and would leave the last draw's buffer in its place. */
        if (!binding.object || !binding.bytes) {
            binding = stand_in(binder->context, &binder->resources[order[index]]);
        }
        buffers[index] = binding.object;
        offsets[index] = (GLintptr)binding.offset;
        sizes[index] = (GLsizeiptr)binding.bytes;
    }
    gl->BindBuffersRange(buffer_target(run.space), run.first_binding, (GLsizei)run.count, buffers,
                         offsets, sizes);
}

static void bind_textures(Binder *binder, BindRun run, const uint32_t *order) {
    GLuint textures[MAX_RUN];
    GLuint samplers[MAX_RUN];
    for (uint32_t index = 0; index < run.count; index++) {
        refract_binding binding = binder->bindings[order[index]];
        if (!binding.object) {
            const refract_resource *resource = &binder->resources[order[index]];
            binder->unbound_textures[resource->stage] |= UINT64_C(1) << resource->slot;
            binding = stand_in(binder->context, resource);
        }
        textures[index] = binding.object;
        samplers[index] = binding.sampler;
    }
    binder->context->gl.BindTextures(run.first_binding, (GLsizei)run.count, textures);
    binder->context->gl.BindSamplers(run.first_binding, (GLsizei)run.count, samplers);
}

static void bind_images(Binder *binder, BindRun run, const uint32_t *order) {
    GLuint textures[MAX_RUN];
    for (uint32_t index = 0; index < run.count; index++) {
        textures[index] = binder->bindings[order[index]].object;
    }
    binder->context->gl.BindImageTextures(run.first_binding, (GLsizei)run.count, textures);
}

static float one_by_default(float value) {
    return value == 0 ? 1 : value;
}

static void upload_values(GlContext *context, const refract_draw_values *values,
                          const uint64_t *unbound_textures) {
    DrawBlock block = {
        .y_direction = one_by_default(values->y_direction),
        .resolution_down_factor = one_by_default(values->resolution_down_factor),
        .base_vertex = values->base_vertex,
        .base_instance = values->base_instance,
        .draw_id = values->draw_id,
    };
    memcpy(block.render_area, values->render_area, sizeof block.render_area);
    memcpy(block.scaled_textures, values->scaled_textures, sizeof block.scaled_textures);
    memcpy(block.scaled_images, values->scaled_images, sizeof block.scaled_images);
    memcpy(block.unbound_textures, unbound_textures, sizeof block.unbound_textures);
    placeholders_set_draw_block(&context->gl, &context->placeholders, &block);
}

static const refract_draw_values default_values;

static void bind_own(GlContext *context, const refract_reflection *reflection,
                     const refract_draw_values *values, const uint64_t *unbound_textures) {
    for (uint32_t index = 0; index < reflection->private_count; index++) {
        const refract_resource *resource =
            &reflection->resources[reflection->resource_count + index];
        if (resource->kind == REFRACT_RESOURCE_DRAW_VALUES) {
            upload_values(context, values, unbound_textures);
        }
        /* Unlike glBindBufferBase, this leaves the generic binding point alone. */
        const GLuint buffer = stand_in(context, resource).object;
        context->gl.BindBuffersBase(buffer_target(resource->space), resource->binding, 1, &buffer);
    }
}

void bind_all(GlContext *context, const BindPlan *plan, const refract_binding *bindings,
              const refract_draw_values *values) {
    Binder binder = {context, plan->reflection.resources, bindings, {0}};
    const uint32_t *order = plan->order;
    for (const BindRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        switch (run->space) {
        case REFRACT_SPACE_TEXTURE: bind_textures(&binder, *run, order); break;
        case REFRACT_SPACE_IMAGE: bind_images(&binder, *run, order); break;
        default: bind_buffers(&binder, *run, order);
        }
        order += run->count;
    }
    bind_own(context, &plan->reflection, values ? values : &default_values,
             binder.unbound_textures);
}

void bind_private(GlContext *context, const BindPlan *plan, const refract_draw_values *values) {
    values = values ? values : &default_values;
    bind_own(context, &plan->reflection, values, values->unbound_textures);
}

#include "gl/binding.h"

#include "gl/descriptions.h"
#include "gl/targets.h"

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

/* Whether only a look at the texture can tell how to bind it. */
static bool needs_a_look(const refract_resource *resource) {
    const uint32_t flags = resource->flags;
    return flags & (REFRACT_RESOURCE_MEASURED | REFRACT_RESOURCE_LEVELS) ||
           (flags & REFRACT_RESOURCE_SAMPLED &&
            (flags & REFRACT_RESOURCE_FETCHED || resource->number != REFRACT_NUMBER_FLOAT));
}

static void find_runs(BindPlan *plan) {
    const uint32_t used = sort_used(&plan->reflection, plan->order);
    BindRun *run = NULL;
    for (uint32_t index = 0; index < used; index++) {
        const refract_resource *resource = &plan->reflection.resources[plan->order[index]];
        if (!run || run->space != resource->space || run->count == MAX_RUN ||
            run->first_binding + run->count != resource->binding) {
            run = &plan->runs[plan->run_count++];
            *run = (BindRun){resource->space, resource->binding, .is_plain = true};
        }
        run->count++;
        run->is_plain &= resource->flags & REFRACT_RESOURCE_SAMPLED && !needs_a_look(resource);
    }
}

static bool is_used_image(const refract_resource *resource) {
    return resource->space == REFRACT_SPACE_IMAGE && resource->flags & REFRACT_RESOURCE_USED;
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
    *plan = (BindPlan){.bytes = bytes,
                       .reflection = *reflection,
                       .needs_targets = reflection_needs_targets(reflection)};
    for (size_t index = 0; index < count; index++) {
        resources[index] = reflection->resources[index];
        plan->has_descriptions |= (resources[index].flags & REFRACT_RESOURCE_DESCRIBED) != 0;
        plan->image_count += is_used_image(&resources[index]);
    }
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

static refract_binding suited_range(Binder *binder, uint32_t index) {
    refract_binding binding = binder->bindings[index];
    GLint64 size = 0;
    if (binding.object) {
        binder->context->gl.GetNamedBufferParameteri64v(binding.object, GL_BUFFER_SIZE, &size);
    }
    binding.bytes = (uint64_t)size - binding.offset;
    /* GL refuses an empty range, and would leave the last draw's buffer in its place. */
    return binding.offset < (uint64_t)size ? binding
                                           : stand_in(binder->context, &binder->resources[index]);
}

static void bind_buffers(Binder *binder, BindRun run, const uint32_t *order) {
    GLuint buffers[MAX_RUN];
    GLintptr offsets[MAX_RUN];
    GLsizeiptr sizes[MAX_RUN];
    for (uint32_t index = 0; index < run.count; index++) {
        refract_binding binding = binder->bindings[order[index]];
        if (!binding.object || !binding.bytes) {
            binding = suited_range(binder, order[index]);
        }
        buffers[index] = binding.object;
        offsets[index] = (GLintptr)binding.offset;
        sizes[index] = (GLsizeiptr)binding.bytes;
    }
    binder->context->gl.BindBuffersRange(buffer_target(run.space), run.first_binding,
                                         (GLsizei)run.count, buffers, offsets, sizes);
}

static refract_binding suited_texture(Binder *binder, uint32_t index) {
    GlContext *context = binder->context;
    const refract_resource *resource = &binder->resources[index];
    refract_binding binding = binder->bindings[index];
    const bool looks = needs_a_look(resource);
    if (looks ? !texture_fits(&context->gl, binding.object, resource) : !binding.object) {
        binder->unbound_textures[resource->stage] |= UINT64_C(1) << resource->slot;
        return stand_in(context, resource);
    }
    if (looks || !(resource->flags & REFRACT_RESOURCE_SAMPLED)) {
        binding.sampler = sampler_suited(&context->gl, &context->samplers, resource, binding);
    }
    return binding;
}

static void bind_textures(Binder *binder, BindRun run, const uint32_t *order) {
    const Gl *gl = &binder->context->gl;
    GLuint textures[MAX_RUN];
    GLuint samplers[MAX_RUN];
    for (uint32_t index = 0; index < run.count; index++) {
        refract_binding binding = binder->bindings[order[index]];
        if (!run.is_plain || !binding.object) {
            binding = suited_texture(binder, order[index]);
        }
        textures[index] = binding.object;
        samplers[index] = binding.sampler;
    }
    /* A unit holds a texture for each target, so one of the wrong target would leave the last
     * draw's in view. Emptying the units costs less than asking for targets, and stalls no driver.
     */
    gl->BindTextures(run.first_binding, (GLsizei)run.count, NULL);
    gl->BindTextures(run.first_binding, (GLsizei)run.count, textures);
    gl->BindSamplers(run.first_binding, (GLsizei)run.count, samplers);
}

static void bind_image(const Gl *gl, const refract_resource *resource, GLuint texture) {
    uint32_t format = texture_fits(gl, texture, resource) ? resource->format : REFRACT_NONE;
    if (!format) {
        format = (uint32_t)level_parameter(gl, texture, 0, GL_TEXTURE_INTERNAL_FORMAT);
    }
    /* GL refuses any other format, and would leave the last draw's image in its place. */
    if (image_format(format)) {
        gl->BindImageTexture(resource->binding, texture, 0, GL_TRUE, 0, GL_READ_WRITE, format);
    } else {
        gl->BindImageTextures(resource->binding, 1, NULL);
    }
}

static void bind_images(Binder *binder, BindRun run, const uint32_t *order) {
    for (uint32_t index = 0; index < run.count; index++) {
        bind_image(&binder->context->gl, &binder->resources[order[index]],
                   binder->bindings[order[index]].object);
    }
}

static float one_by_default(float value) {
    return value == 0 ? 1 : value;
}

/* It has the fragment stage, if there is one. */
static const BindPlan *last_plan(const Drawable *drawable) {
    return drawable->plans[drawable->plan_count - 1];
}

refract_status bind_targets(const Gl *gl, const Host *host, const Drawable *drawable) {
    const BindPlan *plan = last_plan(drawable);
    return plan->needs_targets ? targets_bind(gl, host, &plan->reflection) : REFRACT_OK;
}

static void upload_values(GlContext *context, const Drawable *drawable,
                          const refract_draw_values *values, const uint64_t *unbound_textures) {
    DrawBlock block = {
        .alpha_reference = drawable->alpha_reference,
        .point_size = drawable->point_size,
        .y_direction = one_by_default(values->y_direction),
        .resolution_down_factor = one_by_default(values->resolution_down_factor),
        .base_vertex = values->base_vertex,
        .base_instance = values->base_instance,
        .draw_id = values->draw_id,
        .color_masks = last_plan(drawable)->needs_targets ? targets_write_masks(&context->gl) : 0,
    };
    memcpy(block.render_area, values->render_area, sizeof block.render_area);
    memcpy(block.scaled_textures, values->scaled_textures, sizeof block.scaled_textures);
    memcpy(block.scaled_images, values->scaled_images, sizeof block.scaled_images);
    memcpy(block.unbound_textures, unbound_textures, sizeof block.unbound_textures);
    placeholders_set_draw_buffer(&context->gl, &context->placeholders, offsetof(DrawBuffer, values),
                                 &block, sizeof block);
}

static const refract_draw_values default_values;

static const refract_resource *raw_view_of(const refract_reflection *reflection,
                                           const refract_resource *resource) {
    const refract_resource *own = reflection->resources + reflection->resource_count;
    for (const refract_resource *view = own; view < own + reflection->private_count; view++) {
        if (view->kind == REFRACT_RESOURCE_RAW_VIEW && view->stage == resource->stage &&
            view->space == resource->space && view->slot == resource->slot) {
            return view;
        }
    }
    return NULL;
}

static void upload_descriptions(GlContext *context, const refract_reflection *reflection) {
    for (uint32_t index = 0; index < reflection->resource_count; index++) {
        const refract_resource *resource = &reflection->resources[index];
        if (resource->flags & REFRACT_RESOURCE_DESCRIBED) {
            const Description description =
                describe_binding(context, resource, raw_view_of(reflection, resource));
            placeholders_set_draw_buffer(
                &context->gl, &context->placeholders,
                description_offset(resource->stage, resource->kind, resource->slot), &description,
                sizeof description);
        }
    }
}

static void bind_own(GlContext *context, const Drawable *drawable, const BindPlan *plan,
                     const refract_draw_values *values, const uint64_t *unbound_textures) {
    const refract_reflection *reflection = &plan->reflection;
    if (plan->has_descriptions) {
        upload_descriptions(context, reflection);
    }
    for (uint32_t index = 0; index < reflection->private_count; index++) {
        const refract_resource *resource =
            &reflection->resources[reflection->resource_count + index];
        if (!(resource->flags & REFRACT_RESOURCE_USED)) {
            continue;
        }
        if (resource->kind == REFRACT_RESOURCE_DRAW_VALUES) {
            upload_values(context, drawable, values, unbound_textures);
        }
        if (resource->space < REFRACT_SPACE_TEXTURE) {
            /* Unlike glBindBufferBase, this leaves the generic binding point alone. */
            const GLuint buffer = stand_in(context, resource).object;
            context->gl.BindBuffersBase(buffer_target(resource->space), resource->binding, 1,
                                        &buffer);
        }
    }
}

static void bind_declared(Binder *binder, const BindPlan *plan) {
    const uint32_t *order = plan->order;
    binder->resources = plan->reflection.resources;
    for (const BindRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        switch (run->space) {
        case REFRACT_SPACE_TEXTURE: bind_textures(binder, *run, order); break;
        case REFRACT_SPACE_IMAGE: bind_images(binder, *run, order); break;
        default: bind_buffers(binder, *run, order);
        }
        order += run->count;
    }
}

void bind_all(GlContext *context, const Drawable *drawable, const refract_binding *bindings,
              const refract_draw_values *values) {
    Binder binder = {context, .bindings = bindings};
    for (uint32_t part = 0; part < drawable->plan_count; part++) {
        const BindPlan *plan = drawable->plans[part];
        if (plan->reflection.resource_count) { /* else `bindings` may be null */
            bind_declared(&binder, plan);
            binder.bindings += plan->reflection.resource_count;
        }
    }
    for (uint32_t part = 0; drawable->has_own && part < drawable->plan_count; part++) {
        bind_own(context, drawable, drawable->plans[part], values ? values : &default_values,
                 binder.unbound_textures);
    }
}

void bind_private(GlContext *context, const Drawable *drawable, const refract_draw_values *values) {
    values = values ? values : &default_values;
    for (uint32_t part = 0; part < drawable->plan_count; part++) {
        bind_own(context, drawable, drawable->plans[part], values, values->unbound_textures);
    }
}

const refract_resource *drawable_resource(const Drawable *drawable, uint32_t index) {
    const BindPlan *const *plan = drawable->plans;
    for (; index >= (*plan)->reflection.resource_count; plan++) {
        index -= (*plan)->reflection.resource_count;
    }
    return &(*plan)->reflection.resources[index];
}

bool bind_aliases_images(const Drawable *drawable, const refract_binding *bindings) {
    for (uint32_t index = 0; index < drawable->resource_count; index++) {
        const refract_resource *image = drawable_resource(drawable, index);
        if (!is_used_image(image)) {
            continue;
        }
        for (uint32_t part = 0; part < drawable->plan_count; part++) {
            if (raw_view_of(&drawable->plans[part]->reflection, image)) {
                return true;
            }
        }
        for (uint32_t earlier = 0; earlier < index; earlier++) {
            const refract_resource *other = drawable_resource(drawable, earlier);
            if (is_used_image(other) && other->format != image->format &&
                bindings[earlier].object == bindings[index].object) {
                return true;
            }
        }
    }
    return false;
}

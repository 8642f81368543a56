#include "translate/resources.h"

#include "base/map.h"

enum { SPACE_COUNT = REFRACT_SPACE_IMAGE + 1 };

typedef struct Binder {
    Job *job;
    const Profile *profile;
    const Request *request;
    Resources resources;
    Map taken; /* by space and binding: a bit for each stage that the host put something there for
                */
    uint32_t next[SPACE_COUNT];
    uint32_t next_reserved[SPACE_COUNT];
} Binder;

static const Limit binding_limits[SPACE_COUNT] = {LIMIT_UNIFORM_BINDINGS, LIMIT_STORAGE_BINDINGS,
                                                  LIMIT_TEXTURE_BINDINGS, LIMIT_IMAGE_BINDINGS};

static bool is_resource(const Global *global) {
    return global->space == SPACE_UNIFORM || global->space == SPACE_STORAGE ||
           global->space >= SPACE_TEXTURE;
}

static void list_slots(Binder *binder, uint32_t stage, uint32_t kind,
                       const Declaration *declaration) {
    const bool is_unit = kind >= REFRACT_RESOURCE_TEXTURE;
    const uint32_t flags =
        (declaration->flags & REFRACT_DECLARED_SHADOW ? REFRACT_RESOURCE_SHADOW : 0U) |
        (declaration->flags & REFRACT_DECLARED_MULTISAMPLE ? REFRACT_RESOURCE_MULTISAMPLE : 0U);
    for (uint32_t element = 0; element < declaration_slots(declaration); element++) {
        LIST_APPEND(binder->job, binder->resources.list) = (refract_resource){
            .size = sizeof(refract_resource),
            .kind = kind,
            .tag = declaration->tag,
            .stage = stage,
            .slot = declaration->slot + element,
            .element = element,
            .space = kind, /* each kind has the space of its number */
            .binding = REFRACT_NONE,
            .flags = flags,
            .target = declaration->target,
            .format = declaration->format,
            .number = is_unit ? request_component_type(binder->request, stage, declaration) : 0,
        };
    }
}

static void list_declared(Binder *binder, const Body *body) {
    for (uint32_t kind = REFRACT_RESOURCE_CBUF; kind <= REFRACT_RESOURCE_IMAGE; kind++) {
        const Declaration *by_slot[REFRACT_MAX_TEXTURES] = {0};
        for (uint32_t index = 0; index < body->declaration_count; index++) {
            if (body->declarations[index].kind == declaration_kind(kind)) {
                by_slot[body->declarations[index].slot] = &body->declarations[index];
            }
        }
        for (size_t slot = 0; slot < COUNT_OF(by_slot); slot++) {
            if (by_slot[slot]) {
                list_slots(binder, body->stage, kind, by_slot[slot]);
            }
        }
    }
}

/* The plugin's own are listed when they are first asked for. */
static refract_resource *resource_of(Binder *binder, uint32_t stage, const Global *global) {
    const bool is_own = global->slot == REFRACT_NONE;
    const bool is_uniform = global->space == SPACE_UNIFORM;
    const uint32_t own_storage =
        global->flags & GLOBAL_SPILLS ? REFRACT_RESOURCE_SPILL : REFRACT_RESOURCE_LOCK;
    const uint32_t own_kind = is_uniform ? REFRACT_RESOURCE_DRAW_VALUES : own_storage;
    for (uint32_t index = 0; index < binder->resources.list.count; index++) {
        refract_resource *resource = &binder->resources.list.items[index];
        if (is_own ? resource->kind == own_kind
                   : resource->stage == stage && resource->slot == global->slot &&
                         declaration_kind(resource->kind) == global->declaration->kind) {
            return resource;
        }
    }
    LIST_APPEND(binder->job, binder->resources.list) =
        (refract_resource){.size = sizeof(refract_resource),
                           .kind = own_kind,
                           .stage = REFRACT_NONE,
                           .space = is_uniform ? REFRACT_SPACE_UNIFORM : REFRACT_SPACE_STORAGE,
                           .binding = REFRACT_NONE};
    return &LIST_LAST(binder->resources.list);
}

static void note_uses(Binder *binder, const Shader *shader) {
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const Global *global = &shader->globals.items[index];
        if (!is_resource(global) || (global->slot == REFRACT_NONE && !global_is_used(global))) {
            continue;
        }
        refract_resource *resource = resource_of(binder, shader->stage, global);
        resource->flags |= global_is_used(global) ? REFRACT_RESOURCE_USED : 0U;
        resource->flags |= global->flags & GLOBAL_WRITTEN ? REFRACT_RESOURCE_WRITTEN : 0U;
        if (resource->kind == REFRACT_RESOURCE_CBUF) {
            const uint32_t read = global_is_used(global) ? 16 * global->length : 0;
            const uint32_t declared = global->declaration->bytes;
            resource->used_bytes = read < declared ? read : declared;
            resource->space =
                global->space == SPACE_UNIFORM ? REFRACT_SPACE_UNIFORM : REFRACT_SPACE_STORAGE;
        }
    }
}

static uint32_t *taken(Binder *binder, uint32_t space, uint32_t binding) {
    return map_entry(binder->job, &binder->taken, (uint64_t)(space + 1) << 32 | binding);
}

static BindingRange reserved_range(const Binder *binder, uint32_t space) {
    const PipelineState *state = &binder->request->state;
    if (space > REFRACT_SPACE_STORAGE) {
        return (BindingRange){0};
    }
    return space == REFRACT_SPACE_UNIFORM ? state->reserved_uniform : state->reserved_storage;
}

static bool is_reserved(const Binder *binder, uint32_t space, uint32_t binding) {
    const BindingRange range = reserved_range(binder, space);
    return binding - range.first < range.count;
}

/* The host does not know that it is needed, or in which space. */
static bool is_unforeseen(const refract_resource *resource) {
    return resource->space != resource->kind;
}

static void take_hosts_binding(Binder *binder, refract_resource *resource) {
    const refract_override *override = request_override(
        binder->request, resource->stage, resource->kind, resource->slot - resource->element);
    if (!override || !(override->flags & REFRACT_OVERRIDE_BINDING) || is_unforeseen(resource)) {
        return;
    }
    const uint32_t limit = binder->profile->limits[binding_limits[resource->space]];
    if (override->binding >= limit || resource->element >= limit - override->binding) {
        job_refuse(binder->job, limit_name(binding_limits[resource->space]),
                   "an override asks for binding %u, and the driver has %u %s", override->binding,
                   limit, limit_name(binding_limits[resource->space]));
    }
    resource->binding = override->binding + resource->element;
    uint32_t *stages = taken(binder, resource->space, resource->binding);
    if (*stages >> resource->stage & 1 || is_reserved(binder, resource->space, resource->binding)) {
        job_fail(binder->job, REFRACT_ERROR_ARGUMENT,
                 "an override asks for binding %u, which is reserved or taken in the same stage",
                 resource->binding);
    }
    *stages |= 1U << resource->stage;
}

static uint32_t free_binding(Binder *binder, const refract_resource *resource) {
    const uint32_t space = resource->space;
    const uint32_t limit = binder->profile->limits[binding_limits[space]];
    const BindingRange reserved = reserved_range(binder, space);
    if (is_unforeseen(resource) && reserved.count) {
        if (binder->next_reserved[space] == reserved.count) {
            job_fail(binder->job, REFRACT_ERROR_ARGUMENT,
                     "the pipeline needs more than the %u reserved %s", reserved.count,
                     limit_name(binding_limits[space]));
        }
        return reserved.first + binder->next_reserved[space]++;
    }
    uint32_t *next = &binder->next[space];
    while (*next < limit && (is_reserved(binder, space, *next) ||
                             (binder->taken.count && *taken(binder, space, *next)))) {
        ++*next;
    }
    return (*next)++;
}

static void assign_bindings(Binder *binder) {
    refract_resource *resources = binder->resources.list.items;
    const uint32_t count = binder->resources.list.count;
    uint32_t wanted[SPACE_COUNT] = {0};
    for (uint32_t index = 0; index < count; index++) {
        take_hosts_binding(binder, &resources[index]);
        wanted[resources[index].space]++;
    }
    for (uint32_t index = 0; index < count; index++) {
        refract_resource *resource = &resources[index];
        const Limit which = binding_limits[resource->space];
        const uint32_t limit = binder->profile->limits[which];
        const bool is_used = resource->flags & REFRACT_RESOURCE_USED;
        /* Where there are too few for all, what is not used goes without. */
        if (resource->binding == REFRACT_NONE && (is_used || wanted[resource->space] <= limit)) {
            resource->binding = free_binding(binder, resource);
        }
        if (is_used && resource->binding >= limit) {
            job_refuse(binder->job, limit_name(which),
                       "the pipeline needs more than the driver's %u %s", limit, limit_name(which));
        }
    }
}

Resources resources_bind(Job *job, const Profile *profile, const Request *request,
                         Shader *shaders) {
    Binder binder = {.job = job, .profile = profile, .request = request};
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (shaders[stage].body) {
            list_declared(&binder, shaders[stage].body);
        }
    }
    binder.resources.declared = binder.resources.list.count;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        note_uses(&binder, &shaders[stage]);
    }
    assign_bindings(&binder);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        for (uint32_t index = 1; index < shaders[stage].globals.count; index++) {
            Global *global = &shaders[stage].globals.items[index];
            if (is_resource(global) && global_is_used(global)) {
                global->number = resource_of(&binder, stage, global)->binding;
            }
        }
    }
    return binder.resources;
}

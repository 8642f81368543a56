#include "translate/resources.h"

#include "base/map.h"
#include "ir/names.h"
#include "translate/split.h"

typedef struct Binder {
    Job *job;
    const Profile *profile;
    const Request *request;
    Resources resources;
    Map taken; /* by space and binding: a bit for each stage that the host put something there for
                */
    Map runs;  /* by resource + 1: the length of an array that one index reaches, which starts there
                */
    uint32_t next[SPACE_COUNT];
    uint32_t next_reserved[SPACE_COUNT];
} Binder;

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
            .format = is_unit ? request_image_format(binder->request, stage, declaration) : 0,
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

static uint32_t binding_space(const Global *global) {
    switch (global->space) {
    case SPACE_UNIFORM: return REFRACT_SPACE_UNIFORM;
    case SPACE_STORAGE: return REFRACT_SPACE_STORAGE;
    case SPACE_TEXTURE: return REFRACT_SPACE_TEXTURE;
    default: return REFRACT_SPACE_IMAGE;
    }
}

static refract_resource *declared_resource(Binder *binder, uint32_t stage, const Global *global) {
    refract_resource *resource = binder->resources.list.items;
    while (resource->stage != stage || resource->slot != global->slot ||
           resource->kind != resource_kind(global->declaration->kind)) {
        resource++;
    }
    return resource;
}

/* They are listed when they are first asked for. The stages share the buffers. */
static refract_resource *own_resource(Binder *binder, uint32_t stage, const Global *global) {
    const bool is_view = global->own_kind == REFRACT_RESOURCE_RAW_VIEW;
    const bool is_unit = global->space >= SPACE_TEXTURE;
    const bool is_shared = !is_unit && global->own_kind != REFRACT_RESOURCE_BYTECODE;
    const refract_resource wanted = {
        .size = sizeof wanted,
        .kind = global->own_kind,
        .stage = is_shared ? REFRACT_NONE : stage,
        .slot = is_unit ? global->slot : 0,
        .space = binding_space(global),
        .binding = REFRACT_NONE,
        .target = is_view ? global->declaration->target : 0,
        .number =
            is_view ? request_component_type(binder->request, stage, global->declaration) : 0};
    for (uint32_t index = binder->resources.declared; index < binder->resources.list.count;
         index++) {
        refract_resource *resource = &binder->resources.list.items[index];
        if (resource->kind == wanted.kind && resource->stage == wanted.stage &&
            resource->slot == wanted.slot && resource->space == wanted.space) {
            return resource;
        }
    }
    LIST_APPEND(binder->job, binder->resources.list) = wanted;
    return &LIST_LAST(binder->resources.list);
}

static refract_resource *resource_of(Binder *binder, uint32_t stage, const Global *global) {
    return (global->own_kind ? own_resource : declared_resource)(binder, stage, global);
}

static void note_use(Binder *binder, uint32_t stage, const Global *global) {
    refract_resource *resource = resource_of(binder, stage, global);
    resource->space = binding_space(global);
    resource->flags |= REFRACT_RESOURCE_USED;
    resource->flags |= global->flags & GLOBAL_WRITTEN ? REFRACT_RESOURCE_WRITTEN : 0U;
    if (resource->kind == REFRACT_RESOURCE_CBUF) {
        const uint32_t read = 16 * global->length;
        const uint32_t declared = global->declaration->bytes;
        resource->used_bytes = read < declared ? read : declared;
    } else if (resource->kind == REFRACT_RESOURCE_IMAGE) {
        resource->format = global->image_format;
    }
    /* To use a raw view is to use what it shows. */
    if (global->declaration && global->own_kind != REFRACT_RESOURCE_TARGET) {
        declared_resource(binder, stage, global)->flags |= REFRACT_RESOURCE_USED | global->uses;
    }
}

static void note_array_use(Binder *binder, uint32_t stage, const Global *array) {
    const ptrdiff_t first = declared_resource(binder, stage, array) - binder->resources.list.items;
    *map_entry(binder->job, &binder->runs, (uint64_t)first + 1) = array->length;
    for (Global element = *array; element.slot < array->slot + array->length; element.slot++) {
        note_use(binder, stage, &element);
    }
}

static void note_uses(Binder *binder, const Shader *shader) {
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const Global *global = &shader->globals.items[index];
        if (is_resource(global) && global_is_used(global)) {
            (global_has_elements(global) ? note_array_use : note_use)(binder, shader->stage,
                                                                      global);
        }
    }
}

static uint32_t *taken(Binder *binder, uint32_t space, uint32_t binding) {
    return map_entry(binder->job, &binder->taken, (uint64_t)(space + 1) << 32 | binding);
}

static bool is_reserved(const Binder *binder, uint32_t space, uint32_t binding) {
    const BindingRange range = request_reserved(binder->request, space);
    return binding - range.first < range.count;
}

/* The host does not know that it is needed, or in which space. */
static bool is_unforeseen(const refract_resource *resource) {
    return resource->space != resource->kind;
}

static void take_hosts_binding(Binder *binder, refract_resource *resource) {
    const refract_override *override = request_override(
        binder->request, resource->stage, resource->kind, resource->slot - resource->element);
    if (!override || !(override->flags & REFRACT_OVERRIDE_BINDING)) {
        return;
    }
    if (is_unforeseen(resource)) {
        job_refuse(binder->job, limit_name(LIMIT_UNIFORM_BLOCKS),
                   "an override gives cbuf %u a uniform binding, but the %s shader already has "
                   "all of the driver's %u %s",
                   resource->slot, name_of(REFRACT_NAMES_STAGE, resource->stage),
                   binder->profile->limits[LIMIT_UNIFORM_BLOCKS], limit_name(LIMIT_UNIFORM_BLOCKS));
    }
    const uint32_t limit = binder->profile->limits[binding_limit(resource->space)];
    if (override->binding >= limit || resource->element >= limit - override->binding) {
        job_refuse(binder->job, limit_name(binding_limit(resource->space)),
                   "an override asks for binding %u, and the driver has %u %s", override->binding,
                   limit, limit_name(binding_limit(resource->space)));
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
    const uint32_t limit = binder->profile->limits[binding_limit(space)];
    const BindingRange reserved = request_reserved(binder->request, space);
    if (is_unforeseen(resource) && reserved.count) {
        if (binder->next_reserved[space] == reserved.count) {
            job_fail(binder->job, REFRACT_ERROR_ARGUMENT,
                     "the pipeline needs more than the %u reserved %s", reserved.count,
                     limit_name(binding_limit(space)));
        }
        return reserved.first + binder->next_reserved[space]++;
    }
    uint32_t *next = &binder->next[space];
    const uint64_t index = (uint64_t)(resource - binder->resources.list.items);
    const uint32_t run = binder->runs.count ? *map_entry(binder->job, &binder->runs, index + 1) : 0;
    for (uint32_t at = *next; at < limit && (at == *next || at < *next + run); at++) {
        if (is_reserved(binder, space, at) || (binder->taken.count && *taken(binder, space, at))) {
            *next = at + 1;
        }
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
        const Limit which = binding_limit(resource->space);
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

/* A unit that the host has given to two stages holds one sampler, or one format. */
static void share_unit(Job *job, refract_resource *first, refract_resource *second) {
    enum {
        KIND = REFRACT_RESOURCE_SHADOW | REFRACT_RESOURCE_MULTISAMPLE,
        USES = REFRACT_RESOURCE_SAMPLED | REFRACT_RESOURCE_FETCHED | REFRACT_RESOURCE_MEASURED |
               REFRACT_RESOURCE_LEVELS,
    };
    if (first->target != second->target || first->number != second->number ||
        (first->flags ^ second->flags) & KIND ||
        (first->format && second->format && first->format != second->format)) {
        job_fail(job, REFRACT_ERROR_ARGUMENT,
                 "overrides give unit %u to slot %u of the %s shader and slot %u of the %s shader, "
                 "which differ in target, type or format",
                 first->binding, first->slot, name_of(REFRACT_NAMES_STAGE, first->stage),
                 second->slot, name_of(REFRACT_NAMES_STAGE, second->stage));
    }
    first->format = second->format = first->format ? first->format : second->format;
    first->flags |= second->flags & USES;
    second->flags |= first->flags & USES;
}

static void share_units(Binder *binder) {
    refract_resource *resources = binder->resources.list.items;
    for (uint32_t later = 0; binder->taken.count && later < binder->resources.declared; later++) {
        refract_resource *second = &resources[later];
        for (refract_resource *first = resources; first < second; first++) {
            if (first->space >= REFRACT_SPACE_TEXTURE && first->space == second->space &&
                first->binding == second->binding &&
                first->flags & second->flags & REFRACT_RESOURCE_USED) {
                share_unit(binder->job, first, second);
            }
        }
    }
}

/* The compiled stage and the interpreted one list the same, so that one reflection serves both. */
static void begin_stage(Binder *binder, uint32_t stage) {
    static const uint8_t kinds[] = {REFRACT_RESOURCE_DRAW_VALUES, REFRACT_RESOURCE_BYTECODE};
    for (uint32_t space = 0; space < SPACE_COUNT; space++) {
        binder->next[space] = stage_bindings(binder->profile, stage, space).first;
    }
    for (size_t index = 0;
         binder->request->scope.kind == REQUEST_STAGE_AT_ONCE && index < COUNT_OF(kinds); index++) {
        own_resource(binder, stage, &(Global){.space = SPACE_UNIFORM, .own_kind = kinds[index]});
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
        if (shaders[stage].body && request_is_stage(request)) {
            begin_stage(&binder, stage);
        }
        note_uses(&binder, &shaders[stage]);
    }
    assign_bindings(&binder);
    share_units(&binder);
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

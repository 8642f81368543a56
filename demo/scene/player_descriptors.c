/* What is bound to the sets and bindings of SPIR-V. */
#include "scene/player_parts.h"

static bool are_equal(refract_descriptor a, refract_descriptor b) {
    return a.set == b.set && a.binding == b.binding && a.element == b.element;
}

static BoundDescriptor *find(const Player *player, uint32_t kind, refract_descriptor descriptor) {
    for (uint32_t index = 0; index < player->descriptors.count; index++) {
        BoundDescriptor *bound = &player->descriptors.items[index];
        if (bound->kind == kind && are_equal(bound->descriptor, descriptor)) {
            return bound;
        }
    }
    return NULL;
}

void descriptor_bind(Player *player, const Bind *bind, refract_binding binding) {
    const refract_descriptor descriptor = {bind->set, bind->slot, bind->element};
    BoundDescriptor *bound = find(player, bind->kind, descriptor);
    bound = bound ? bound : &ARRAY_APPEND(player->descriptors);
    *bound = (BoundDescriptor){bind->kind, descriptor, binding};
}

/* An element that is not bound in Vulkan's way is looked for in GL's. */
static refract_binding look_up(const Player *player, uint32_t kind, refract_descriptor descriptor) {
    const refract_descriptor flat = {descriptor.set, descriptor.binding + descriptor.element, 0};
    const BoundDescriptor *bound = find(player, kind, descriptor);
    bound = bound ? bound : find(player, kind, flat);
    return bound ? bound->binding : (refract_binding){0};
}

refract_binding descriptor_binding(const Player *player, const refract_resource *resource) {
    const refract_descriptor descriptor = refract_descriptor_of(resource);
    const refract_descriptor sampler = refract_sampler_descriptor_of(resource);
    refract_binding binding = look_up(player, resource->kind, descriptor);
    if (resource->kind == REFRACT_RESOURCE_TEXTURE && !are_equal(sampler, descriptor)) {
        binding.sampler = look_up(player, SCENE_SEPARATE_SAMPLER, sampler).sampler;
    }
    return binding;
}

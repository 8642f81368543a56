#include "core/link.h"

static Varying *varying_of(StageLink *link, const Global *global) {
    const bool is_linked =
        global->built_in == BUILT_IN_NONE || global->built_in == BUILT_IN_POSITION;
    if (global->space != SPACE_INPUT || !is_linked || !global_is_used(global)) {
        return NULL;
    }
    return global->flags & GLOBAL_PATCH ? &link->patches[global->slot]
                                        : &link->attributes[global->slot];
}

static uint8_t components_taken(const Node *user) {
    uint32_t components = user->operation == OP_SWIZZLE ? 0 : 0xf;
    for (uint32_t component = 0; component < components_of(user->type); component++) {
        components |= 1U << swizzle_component(user, component);
    }
    return (uint8_t)components;
}

static void note_components(StageLink *link, const Shader *shader) {
    const Node *nodes = shader->nodes.items;
    for (const Node *user = nodes; user < nodes + shader->nodes.count; user++) {
        for (uint32_t index = 0; index < user->count; index++) {
            const Node *read = &nodes[user->operands[index]];
            if (read->operation != OP_READ && read->operation != OP_INTERPOLATE) {
                continue;
            }
            const Global *global = &shader->globals.items[read->immediate];
            Varying *varying = varying_of(link, global);
            if (varying) {
                const uint32_t piece = (1U << components_of(global->type)) - 1;
                varying->components |=
                    (uint8_t)((components_taken(user) & piece) << global->component);
            }
        }
    }
}

static void place(StageLink *link, Varying *varyings, uint32_t count) {
    for (uint32_t vector = 0; vector < count; vector++) {
        const bool is_position =
            varyings == link->attributes && vector == REFRACT_ATTRIBUTE_POSITION / 4;
        if (varyings[vector].components && !is_position) {
            varyings[vector].location = link->locations++;
        }
    }
}

StageLink link_inputs(Shader *shader) {
    StageLink link = {0};
    note_components(&link, shader);
    place(&link, link.patches, PATCH_VECTORS);
    place(&link, link.attributes, ATTRIBUTE_VECTORS);
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        Global *global = &shader->globals.items[index];
        Varying *varying = varying_of(&link, global);
        if (varying) {
            varying->scalar = scalar_of(global->type);
            varying->pieces[global->component] = (uint8_t)components_of(global->type);
            varying->flags = global->flags &
                             (GLOBAL_FLAT | GLOBAL_NOPERSPECTIVE | GLOBAL_CENTROID | GLOBAL_SAMPLE);
            global->number = varying->location;
        }
    }
    return link;
}

static const Varying whole = {.scalar = TYPE_FLOAT, .pieces = {MAX_COMPONENTS}, .components = 0xf};

StageLink link_at(const uint8_t *components, const uint8_t *locations) {
    StageLink link = {0};
    for (uint32_t vector = 0; vector < ATTRIBUTE_VECTORS; vector++) {
        if (components[vector] && vector != REFRACT_ATTRIBUTE_POSITION / 4) {
            link.attributes[vector] = whole;
            link.attributes[vector].location = locations[vector];
        }
    }
    return link;
}

void place_inputs(Shader *shader, const uint8_t *locations) {
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        Global *global = &shader->globals.items[index];
        if (global->space == SPACE_INPUT && !global->built_in) {
            global->number = locations[global->slot];
        }
    }
}

StageLink link_outputs(const Module *module) {
    StageLink link = {0};
    for (uint32_t vector = 0; vector < ATTRIBUTE_VECTORS; vector++) {
        /* The rasteriser takes the position itself. */
        const bool is_taken = vector == REFRACT_ATTRIBUTE_POSITION / 4 &&
                              module->body.stage != REFRACT_STAGE_TESS_CONTROL;
        if (module->interface.outputs[vector] && !is_taken) {
            link.attributes[vector] = whole;
        }
    }
    for (uint32_t vector = REFRACT_PATCH_COMPONENT / 4; vector < PATCH_VECTORS; vector++) {
        if (module->interface.patch_outputs[vector]) {
            link.patches[vector] = whole;
        }
    }
    place(&link, link.patches, PATCH_VECTORS);
    place(&link, link.attributes, ATTRIBUTE_VECTORS);
    return link;
}

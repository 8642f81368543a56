#include "import/varyings.h"

#include <stdlib.h>
#include <string.h>

typedef struct Varying {
    ImportId *variable;
    const char *name; /* that it is matched by */
    uint32_t locations;
    bool is_per_patch;
} Varying;

typedef struct Side {
    ARRAY(Varying) varyings;
    uint64_t taken[2]; /* a bit for each location: of vertices, and of patches */
} Side;

static void place(Side *side, const Varying *varying, uint32_t location) {
    varying->variable->location = location;
    side->taken[varying->is_per_patch] |= location_mask(location, varying->locations);
}

/* What the compatibility profile's fragment shaders call these. */
static const char *matching_name(const char *name) {
    name += strncmp(name, STAND_IN_PREFIX "gl_", strlen(STAND_IN_PREFIX "gl_"))
                ? 0
                : strlen(STAND_IN_PREFIX);
    return strcmp(name, "gl_FrontColor") == 0            ? "gl_Color"
           : strcmp(name, "gl_FrontSecondaryColor") == 0 ? "gl_SecondaryColor"
                                                         : name;
}

static bool has_vertex_index(uint32_t stage, SpvStorageClass direction) {
    return stage == REFRACT_STAGE_TESS_CONTROL ||
           (direction == SpvStorageClassInput &&
            (stage == REFRACT_STAGE_TESS_EVAL || stage == REFRACT_STAGE_GEOMETRY));
}

static Side side_of(const ImportModule *module, SpvStorageClass direction) {
    Side side = {0};
    for (uint32_t index = 0; module && index < module->variables.count; index++) {
        ImportId *variable = module->variables.items[index];
        const ImportId *type = variable_type(module, variable);
        const ImportId *element = type_element(module, type);
        if (variable_class(variable) != direction || variable->is_built_in ||
            element->is_built_in) {
            continue;
        }
        Varying varying = {variable,
                           matching_name(element->is_block ? element->name : variable->name),
                           .is_per_patch = variable->is_per_patch || element->is_per_patch};
        if (!varying.is_per_patch && has_vertex_index(module->stage, direction) &&
            type != element) {
            type = type_part(module, type, 0);
        }
        varying.locations = type_locations(module, type);
        if (element->member_locations) {
            side.taken[varying.is_per_patch] |= element->member_locations;
        } else {
            place(&side, &varying, variable->location);
            ARRAY_APPEND(side.varyings) = varying;
        }
    }
    return side;
}

static bool is_placed(const Varying *varying) {
    return varying && varying->variable->location != REFRACT_NONE;
}

static const Varying *find(const Side *side, const char *name) {
    for (uint32_t index = 0; index < side->varyings.count; index++) {
        if (strcmp(side->varyings.items[index].name, name) == 0) {
            return &side->varyings.items[index];
        }
    }
    return NULL;
}

/* An end of the pipeline takes its locations from the scene, and the rest from the other side. */
static void follow(Side *side, const Side *other, const Scene *scene, bool is_end) {
    for (uint32_t index = 0; index < side->varyings.count; index++) {
        const Varying *varying = &side->varyings.items[index];
        const Varying *partner = find(other, varying->name);
        if (!is_placed(varying) && is_placed(partner)) {
            place(side, varying, partner->variable->location);
        }
        for (uint32_t row = scene->locations.count; is_end && row-- && !is_placed(varying);) {
            if (strcmp(scene->locations.items[row].name, varying->name) == 0) {
                place(side, varying, scene->locations.items[row].location);
            }
        }
    }
}

/* A pair takes the first room that both sides have. One with no partner minds only its own side. */
static bool allocate(Side *side, Side *other, bool needs_partner, Problem *problem) {
    for (uint32_t index = 0; index < side->varyings.count; index++) {
        const Varying *varying = &side->varyings.items[index];
        const Varying *partner = find(other, varying->name);
        if (is_placed(varying) || (needs_partner && !partner)) {
            continue;
        }
        const uint32_t count = partner && partner->locations > varying->locations
                                   ? partner->locations
                                   : varying->locations;
        const uint64_t taken = side->taken[varying->is_per_patch] |
                               (partner ? other->taken[varying->is_per_patch] : 0);
        uint32_t location = 0;
        while (location_mask(location, count) & taken) {
            location++;
        }
        if (location + count > REFRACT_MAX_GENERICS) {
            return problem_raise(problem, "'%s' does not fit in the %d locations between stages",
                                 varying->name, REFRACT_MAX_GENERICS);
        }
        place(side, varying, location);
        if (partner) {
            place(other, partner, location);
        }
    }
    return true;
}

bool varyings_link(const Scene *scene, Boundary boundary, Problem *problem) {
    Side outputs = side_of(boundary.producer, SpvStorageClassOutput);
    Side inputs = side_of(boundary.consumer, SpvStorageClassInput);
    follow(&outputs, &inputs, scene, !boundary.consumer);
    follow(&inputs, &outputs, scene, !boundary.producer);
    const bool linked = allocate(&outputs, &inputs, true, problem) &&
                        allocate(&outputs, &inputs, false, problem) &&
                        allocate(&inputs, &outputs, false, problem);
    free(outputs.varyings.items);
    free(inputs.varyings.items);
    return linked;
}

#include "calls.h"

#include <stddef.h>

static void declare(Caller *caller, refract_declaration declaration) {
    declaration.size = sizeof declaration;
    declaration.line = caller->line;
    caller->status = plugin.api->builder_declare(plugin.instance, caller->builder, &declaration);
}

#define DECLARE(caller, name, ...) \
    declare(caller, (refract_declaration){.kind = REFRACT_DECLARE_##name, __VA_ARGS__})

static uint32_t any_generic(Caller *caller) {
    return REFRACT_ATTRIBUTE_GENERIC + 4 * pick(caller, pick(caller, 4) ? 3 : REFRACT_MAX_GENERICS);
}

static void declare_geometry(Caller *caller, uint32_t input_topology) {
    static const uint32_t outputs[] = {REFRACT_TOPOLOGY_POINTS, REFRACT_TOPOLOGY_LINE_STRIP,
                                       REFRACT_TOPOLOGY_TRIANGLE_STRIP};
    DECLARE(caller, INPUT_TOPOLOGY, .topology = input_topology);
    DECLARE(caller, OUTPUT_TOPOLOGY, .topology = RANDOM_ITEM(&caller->random, outputs));
    DECLARE(caller, OUTPUT_VERTICES, .count = pick(caller, 8));
}

void declare_basics(Caller *caller, uint32_t input_topology) {
    DECLARE(caller, CBUF, .bytes = 256);
    DECLARE(caller, STORAGE, .flags = REFRACT_DECLARED_WRITE);
    switch (caller->stage) {
    case REFRACT_STAGE_TESS_CONTROL:
        DECLARE(caller, OUTPUT_VERTICES, .count = 1 + pick(caller, 32));
        break;
    case REFRACT_STAGE_TESS_EVAL:
        DECLARE(caller, DOMAIN, .spacing = pick(caller, 3),
                .domain = input_topology == REFRACT_TOPOLOGY_LINES ? REFRACT_DOMAIN_ISOLINES
                                                                   : pick(caller, 2),
                .flags = some_of(caller, REFRACT_DECLARED_CLOCKWISE | REFRACT_DECLARED_POINT_MODE));
        break;
    case REFRACT_STAGE_GEOMETRY: declare_geometry(caller, input_topology); break;
    case REFRACT_STAGE_COMPUTE:
        DECLARE(caller, WORKGROUP, .workgroup = {1 + pick(caller, 70), 1 + pick(caller, 3), 1});
        break;
    default: break;
    }
}

static void fill_storage(Caller *caller, refract_declaration *storage) {
    storage->slot = pick(caller, FEW_SLOTS);
    storage->flags = pick(caller, 4) ? REFRACT_DECLARED_WRITE : 0;
    if (pick(caller, 2)) {
        storage->flags |= REFRACT_DECLARED_ADDRESS | some_of(caller, REFRACT_DECLARED_UNSIZED);
        storage->address_cbuf = pick(caller, FEW_SLOTS);
        storage->address_offset = 4 * pick(caller, 70);
        storage->address_alignment = 1U << pick(caller, 10) >> 1;
    }
}

static void fill_texture(Caller *caller, refract_declaration *texture) {
    /* r32ui, r32i, rgba8, rg16f, rgba16ui and r8_snorm. */
    static const uint32_t formats[] = {0x8236, 0x8235, 0x8058, 0x822f, 0x8d76, 0x8f94};
    const bool is_image = texture->kind == REFRACT_DECLARE_IMAGE;
    texture->slot = pick(caller, FEW_SLOTS);
    texture->target = pick(caller, REFRACT_TARGET_BUFFER + 1);
    texture->count = pick(caller, 3);
    texture->flags = some_of(caller, is_image ? REFRACT_DECLARED_READ | REFRACT_DECLARED_WRITE
                                              : REFRACT_DECLARED_MULTISAMPLE);
    if (pick(caller, 2)) {
        texture->number = pick(caller, 4);
    } else if (is_image) {
        texture->format = RANDOM_ITEM(&caller->random, formats);
    } else {
        texture->flags = REFRACT_DECLARED_SHADOW;
    }
    (is_image ? caller->image_targets : caller->texture_targets)[texture->slot] = texture->target;
}

static void fill_output(Caller *caller, refract_declaration *output) {
    const uint32_t attributes[] = {any_generic(caller), any_generic(caller),
                                   REFRACT_ATTRIBUTE_POSITION, REFRACT_ATTRIBUTE_POINT_SIZE,
                                   REFRACT_ATTRIBUTE_CLIP_DISTANCE + pick(caller, 8)};
    output->attribute = RANDOM_ITEM(&caller->random, attributes);
    output->components = pick(caller, 2) ? pick(caller, 16) : 0;
    if (pick(caller, 4)) {
        output->flags = REFRACT_DECLARED_XFB;
        output->xfb_buffer = pick(caller, 4);
        output->xfb_offset = 4 * pick(caller, 13);
        output->xfb_stride = 64;
        output->xfb_stream = pick(caller, 4) ? 0 : output->xfb_buffer;
    }
}

void declare_any(Caller *caller, uint32_t kind) {
    refract_declaration declaration = {.kind = kind};
    switch (kind) {
    case REFRACT_DECLARE_CBUF:
        declaration.slot = pick(caller, pick(caller, 2) ? FEW_SLOTS : REFRACT_MAX_CBUFS);
        declaration.bytes = pick(caller, 4) ? pick(caller, 100) : 65536;
        break;
    case REFRACT_DECLARE_STORAGE: fill_storage(caller, &declaration); break;
    case REFRACT_DECLARE_TEXTURE:
    case REFRACT_DECLARE_IMAGE: fill_texture(caller, &declaration); break;
    case REFRACT_DECLARE_INPUT:
        declaration.attribute = any_generic(caller);
        declaration.flags =
            some_of(caller, REFRACT_DECLARED_FLAT | REFRACT_DECLARED_NOPERSPECTIVE |
                                REFRACT_DECLARED_CENTROID | REFRACT_DECLARED_SAMPLE);
        declaration.number = pick(caller, 4);
        break;
    case REFRACT_DECLARE_OUTPUT: fill_output(caller, &declaration); break;
    case REFRACT_DECLARE_COLOR:
        declaration.slot = pick(caller, FEW_SLOTS);
        declaration.number = pick(caller, 4);
        break;
    case REFRACT_DECLARE_LOCAL:
    case REFRACT_DECLARE_SHARED: declaration.bytes = (uint32_t)pick_bits(caller); break;
    case REFRACT_DECLARE_INVOCATIONS: declaration.count = pick(caller, 34); break;
    case REFRACT_DECLARE_PASSTHROUGH:
        declaration.attribute = pick(caller, pick(caller, 2) ? 48 : 248);
        break;
    default: break;
    }
    declare(caller, declaration);
}

/* A struct of any size that the plugin may read, with a few of its words set. */
void declare_noise(Caller *caller) {
    union {
        refract_declaration declaration;
        uint32_t words[sizeof(refract_declaration) / 4 + 2];
    } noise = {.words = {sizeof noise.declaration, pick(caller, 20)}};
    for (uint32_t count = pick(caller, 5); count; count--) {
        noise.words[pick(caller, COUNT_OF(noise.words))] = (uint32_t)pick_bits(caller);
    }
    noise.declaration.size %= sizeof noise + 1;
    noise.declaration.line = caller->line;
    caller->status =
        plugin.api->builder_declare(plugin.instance, caller->builder, &noise.declaration);
}

/* Where the interpreter finds a stage's inputs, outputs and resources. */
#include "backends/interpreter/selection.h"
#include "backends/interpreter/variants.h"

typedef struct Placer {
    Job *job;
    Bytecode *bytecode;
    uint32_t blocks;
    uint32_t samplers[SAMPLER_KIND_COUNT];
    uint32_t taken_slots; /* a bit for each varying's */
} Placer;

static uint32_t place_block(Placer *placer, const Global *global) {
    if (placer->blocks == DATA_BLOCKS) {
        decline(placer->job, limit_name(LIMIT_UNIFORM_BLOCKS));
    }
    placer->bytecode->blocks[placer->blocks] = global->number;
    return placer->blocks++;
}

static uint32_t place_sampler(Placer *placer, const Global *global) {
    const uint32_t flags = global->declaration->flags;
    if (!is_real(global->type)) {
        decline(placer->job, "integer-textures");
    }
    uint32_t first = 0;
    for (uint32_t index = 0; index < SAMPLER_KIND_COUNT; index++) {
        const SamplerKind *kind = &sampler_kinds[index];
        const uint32_t count = kind->counts[placer->bytecode->stage];
        if (count && kind->target == global->declaration->target && !global->own_kind &&
            kind->is_shadow == ((flags & REFRACT_DECLARED_SHADOW) != 0) &&
            !(flags & REFRACT_DECLARED_MULTISAMPLE)) {
            const uint32_t element = placer->samplers[index]++;
            if (element == count) {
                decline(placer->job, limit_name(LIMIT_TEXTURES));
            }
            placer->bytecode->units[first + element] = global->number;
            return index << 4 | element << 8;
        }
        first += count;
    }
    decline(placer->job, "texture-targets");
}

static bool keeps_location(const Global *varying) {
    return !(varying->flags & (GLOBAL_FLAT | GLOBAL_NOPERSPECTIVE)) &&
           varying->number < SLOT_FIRST_FLAT;
}

static uint32_t place_varying(Placer *placer, const Global *global) {
    if (keeps_location(global)) {
        return global->number;
    }
    const bool is_flat = global->flags & GLOBAL_FLAT;
    const bool is_linear = global->flags & GLOBAL_NOPERSPECTIVE;
    const uint32_t first = is_flat ? SLOT_FIRST_FLAT : is_linear ? SLOT_FIRST_NOPERSPECTIVE : 0;
    const uint32_t end = is_flat     ? SLOT_FIRST_NOPERSPECTIVE
                         : is_linear ? SEAM_LOCATIONS
                                     : SLOT_FIRST_FLAT;
    const uint32_t slot = first + (uint32_t)__builtin_ctz(~(placer->taken_slots >> first));
    if (slot >= end) {
        decline(placer->job, limit_name(LIMIT_VARYINGS));
    }
    placer->taken_slots |= 1U << slot;
    placer->bytecode->locations[slot] = (uint8_t)global->number;
    placer->bytecode->needs_interpreted_writer |= slot != global->number;
    return slot;
}

/* As four times the slot, plus the first component. */
static uint32_t place_built_in(Placer *placer, BuiltIn built_in) {
    static const uint8_t places[BUILT_IN_COUNT] = {
        [BUILT_IN_VERTEX_ID] = 4 * SLOT_DRAW_IDS,
        [BUILT_IN_INSTANCE_ID] = 4 * SLOT_DRAW_IDS + 1,
        [BUILT_IN_BASE_VERTEX] = 4 * SLOT_DRAW_IDS + 2,
        [BUILT_IN_BASE_INSTANCE] = 4 * SLOT_DRAW_IDS + 3,
        [BUILT_IN_DRAW_ID] = 4 * SLOT_DRAW_ID,
        [BUILT_IN_POSITION] = 4 * SLOT_POSITION,
        [BUILT_IN_POINT_SIZE] = 4 * SLOT_POINT_SIZE,
        [BUILT_IN_FRAGMENT_POSITION] = 4 * SLOT_FRAGMENT_POSITION,
        [BUILT_IN_POINT_SPRITE] = 4 * SLOT_FRAGMENT_FACTS,
        [BUILT_IN_FRONT_FACING] = 4 * SLOT_FRAGMENT_FACTS + 2,
        [BUILT_IN_HELPER] = 4 * SLOT_FRAGMENT_FACTS + 3,
        [BUILT_IN_FRAGMENT_DEPTH] = 4 * SLOT_DEPTH,
    };
    /* NVIDIA would compile the interpreter again for each set of them that is enabled. */
    if (built_in == BUILT_IN_CLIP_DISTANCE) {
        decline(placer->job, "clip-distances");
    }
    if (!places[built_in]) {
        decline(placer->job, "built-ins");
    }
    placer->bytecode->writes_depth |= built_in == BUILT_IN_FRAGMENT_DEPTH;
    return places[built_in];
}

static uint32_t place_interface(Placer *placer, const Global *global) {
    if (global->built_in) {
        return place_built_in(placer, global->built_in);
    }
    const bool is_input = global->space == SPACE_INPUT;
    if (!is_real(global->type)) {
        decline(placer->job, is_input ? "integer-inputs" : "integer-targets");
    }
    if (is_input && placer->bytecode->stage == REFRACT_STAGE_FRAGMENT) {
        return 4 * place_varying(placer, global);
    }
    if (is_input && global->number >= VERTEX_ARRAYS) {
        decline(placer->job, limit_name(LIMIT_VERTEX_INPUTS));
    }
    return 4 * global->number;
}

static uint32_t place(Placer *placer, StepList *list, const Global *global) {
    switch (global->space) {
    case SPACE_VARIABLE: return 0;
    case SPACE_LOCAL:
        list->local_words += global->length;
        return FIXED_REGISTERS + list->local_words - global->length;
    case SPACE_UNIFORM: return place_block(placer, global);
    case SPACE_INPUT:
    case SPACE_OUTPUT: return place_interface(placer, global);
    case SPACE_TEXTURE: return place_sampler(placer, global);
    default: decline(placer->job, global->space == SPACE_IMAGE ? "images" : "storage");
    }
}

void place_globals(Selection *selection, Bytecode *bytecode) {
    const Global *globals = selection->shader->globals.items;
    const uint32_t count = selection->shader->globals.count;
    Placer placer = {selection->list.job, bytecode, .blocks = 0};
    memset(bytecode->blocks, 0xff, sizeof bytecode->blocks);
    memset(bytecode->units, 0xff, sizeof bytecode->units);
    for (uint32_t slot = 0; slot < SEAM_LOCATIONS; slot++) {
        bytecode->locations[slot] = (uint8_t)slot;
    }
    for (const Global *global = globals; global < globals + count; global++) {
        if (global->space == SPACE_INPUT && !global->built_in && global_is_used(global) &&
            keeps_location(global)) {
            placer.taken_slots |= 1U << global->number;
        }
    }
    for (uint32_t index = 1; index < count; index++) {
        if (global_is_used(&globals[index])) {
            selection->places[index] = place(&placer, &selection->list, &globals[index]);
        }
    }
}

Sources select_read(Selection *selection, const Node *read) {
    const uint32_t place = selection->places[read->immediate];
    const bool is_input = selection->shader->globals.items[read->immediate].space == SPACE_INPUT;
    const Source index = operand_component(selection, read, 0, 0);
    Sources words = {0};
    for (uint32_t component = 0; component < components_of(read->type); component++) {
        const uint32_t address = place << 16 | component;
        if (is_input) {
            words.components[component] = (Source){SOURCE_INPUT, .word = place + component};
        } else if (index.kind == SOURCE_IMMEDIATE) {
            words.components[component] = (Source){SOURCE_BLOCK, .word = address + 4 * index.word};
        } else {
            words.components[component] = steps_add(&selection->list, DO_READ, address,
                                                    source_unused(), index, source_unused());
        }
    }
    return words;
}

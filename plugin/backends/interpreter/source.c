/* Puts a variant's GLSL together from the templates, and writes what they would have to repeat. */
#include "backends/interpreter/steps.h"
#include "backends/interpreter/variants.h"
#include "core/routine_source.h"
#include "ir/target.h"

static const char machine_source[] = {
#include "glsl_templates/interpreter/machine.glsl.inc"
};
static const char lookup_source[] = {
#include "glsl_templates/interpreter/lookup.glsl.inc"
};
static const char vertex_source[] = {
#include "glsl_templates/interpreter/vertex.glsl.inc"
};
static const char fragment_source[] = {
#include "glsl_templates/interpreter/fragment.glsl.inc"
};
static const char steps_source[] = {
#include "glsl_templates/interpreter/steps.glsl.inc"
};
static const char main_source[] = {
#include "glsl_templates/interpreter/main.glsl.inc"
};

typedef struct Case {
    uint32_t number, weight;
    const char *format; /* of its statement, which may take the name and then the number */
    const char *name;
} Case;

/* A tree of comparisons, as NVIDIA makes a chain of them from a `switch`. */
static void put_tree(Text *text, const char *selector, const Case *cases, uint32_t count) {
    if (count == 1) {
        text_format(text, cases->format, cases->name, cases->number);
        return;
    }
    uint32_t left = 0;
    uint32_t right = count - 1;
    for (int64_t lead = (int64_t)cases[left].weight - cases[right].weight; right - left > 1;) {
        lead += lead < 0 ? cases[++left].weight : -(int64_t)cases[--right].weight;
    }
    text_format(text, "if (%s < %uu) {\n", selector, cases[right].number);
    put_tree(text, selector, cases, right);
    text_add(text, "} else {\n");
    put_tree(text, selector, cases + right, count - right);
    text_add(text, "}\n");
}

/* Among `count` things that are as likely as each other. */
static void put_choice(Text *text, const char *selector, Case each, uint32_t count) {
    Case cases[SAMPLERS] = {0};
    for (each.number = 0; each.number < count; each.number++) {
        cases[each.number] = each;
    }
    put_tree(text, selector, cases, count);
}

static void put_constants(Text *text, const Variant *variant) {
#define CONSTANT(name) \
    { #name, name }
    static const struct {
        const char *name;
        uint32_t value;
    } constants[] = {
        CONSTANT(MAX_STEPS),
        CONSTANT(DATA_BLOCKS),
        CONSTANT(DISCARD_ADDRESS),
        CONSTANT(SLOT_DRAW_IDS),
        CONSTANT(SLOT_FRAGMENT_POSITION),
        CONSTANT(SLOT_POSITION),
        CONSTANT(SLOT_POINT_SIZE),
        CONSTANT(SLOT_DEPTH),
        CONSTANT(OUTPUT_SLOTS),
        CONSTANT(FORM_SAMPLE),
        CONSTANT(FORM_LEVEL),
        CONSTANT(FORM_GRADIENT),
        CONSTANT(FORM_FETCH),
        CONSTANT(FORM_SIZE),
        CONSTANT(FORM_LEVELS),
        CONSTANT(FORM_QUERY_LEVEL),
        CONSTANT(FORM_SAMPLE_OFFSET),
        CONSTANT(FORM_LEVEL_OFFSET),
        CONSTANT(FORM_GATHER),
        CONSTANT(STEP_LOADS_A),
        CONSTANT(STEP_LOADS_B),
        CONSTANT(STEP_LOADS_C),
        CONSTANT(STEP_STORES),
        CONSTANT(STEP_B_IS_CONSTANT),
        CONSTANT(STEP_C_IS_CONSTANT),
        CONSTANT(STEP_READS_BLOCK),
        CONSTANT(STEP_NEGATES_B),
    };
#undef CONSTANT
    for (size_t index = 0; index < COUNT_OF(constants); index++) {
        text_format(text, "#define %s %uu\n", constants[index].name, constants[index].value);
    }
    text_format(text, "#define REGISTERS %uu\n#define IS_FRAGMENT %d\n#define WRITES_DEPTH %d\n",
                variant->registers, variant->stage == REFRACT_STAGE_FRAGMENT,
                variant->writes_depth);
}

static void put_extensions(Text *text, const Variant *variant, const Profile *profile) {
    static const Extension wanted[] = {ARB_shader_group_vote, ARB_shader_draw_parameters,
                                       EXT_texture_shadow_lod, NV_gpu_shader5};
    for (size_t index = 0; index < COUNT_OF(wanted); index++) {
        const Extension extension = wanted[index];
        if (profile_has(profile, extension) &&
            (extension != ARB_shader_draw_parameters || variant->stage == REFRACT_STAGE_VERTEX)) {
            text_format(text, "#extension %s : require\n#define HAS_%s\n",
                        extension_name(extension), extension_name(extension));
        }
    }
}

/* Each has its own declaration, which is what matches that of a compiled stage. */
static void put_varyings(Text *text, uint32_t stage) {
    const bool is_vertex = stage == REFRACT_STAGE_VERTEX;
    for (uint32_t slot = 0; slot < SEAM_LOCATIONS; slot++) {
        const char *qualifier = slot < SLOT_FIRST_FLAT            ? "in"
                                : slot < SLOT_FIRST_NOPERSPECTIVE ? "flat in"
                                                                  : "noperspective in";
        text_format(text, "layout(location = %u) %s vec4 varying%u;\n", slot,
                    is_vertex ? "out" : qualifier, slot);
    }
    if (is_vertex) {
        text_add(text, "layout(location = 0) in vec4 arrays[SLOT_DRAW_IDS];\n"
                       "void write_varyings() {\n");
        for (uint32_t slot = 0; slot < SEAM_LOCATIONS; slot++) {
            text_format(text, "varying%u = output_at(%uu);\n", slot, slot);
        }
        text_add(text, "}\n");
    }
    text_add(text, "void read_input(uint slot, out vec4 vector) {\n");
    if (is_vertex) {
        put_choice(text, "slot", (Case){0, 1, "vector = %s[%u];\n", "arrays"}, VERTEX_ARRAYS);
    } else {
        put_choice(text, "slot", (Case){0, 1, "vector = %s%u;\n", "varying"}, SEAM_LOCATIONS);
    }
    text_add(text, "}\n");
}

static void put_sampler_kind(Text *text, const SamplerKind *kind, BindingRange units,
                             bool indexes) {
    text_format(text,
                "#define SAMPLER %s\n#define AXES %u\n#define LAYERED %d\n#define CUBE %d\n"
                "#define SHADOW %d\n",
                kind->name, target_axes(kind->target), target_is_array(kind->target),
                target_is_cube(kind->target), kind->is_shadow);
    text_add(text, lookup_source);
    text_format(text, "layout(binding = %u) uniform %s each_%s[%u];\n", units.first, kind->name,
                kind->name, units.count);
    text_format(text, "void look_up_%s(uint element) {\n", kind->name);
    if (indexes) {
        text_format(text, "look_up(each_%s[element]);\n", kind->name);
    } else {
        put_choice(text, "element", (Case){0, 1, "look_up(each_%s[%u]);\n", kind->name},
                   units.count);
    }
    text_add(text, "}\n");
}

static void put_samplers(Text *text, uint32_t stage, const Profile *profile) {
    Case cases[SAMPLER_KIND_COUNT] = {0};
    uint32_t count = 0;
    /* Binding moves them. These units only keep the kinds apart in the warm-up draw. */
    BindingRange units = {0};
    for (uint32_t index = 0; index < SAMPLER_KIND_COUNT; index++) {
        const SamplerKind *kind = &sampler_kinds[index];
        if (kind->counts[stage]) {
            units = (BindingRange){units.first + units.count, kind->counts[stage]};
            put_sampler_kind(text, kind, units,
                             !profile_works_around(profile, WORKAROUND_SAMPLER_INDEXING));
            cases[count++] =
                (Case){index, kind->counts[stage], "look_up_%s(element);\n", kind->name};
        }
    }
    text_add(text, "void look_up_any(uint kind, uint element) {\n");
    put_tree(text, "kind", cases, count);
    text_add(text, "}\n");
}

static void put_dispatch(Text *text) {
    static const Case cases[STEP_OPCODE_COUNT] = {
#define OPCODE(identifier, name, weight, traits) \
    {DO_##identifier, weight, "result = bits(step_%s());\n", #name},
#include "backends/interpreter/opcodes.inc"
#undef OPCODE
    };
    text_add(text, "void dispatch(uint opcode, out uint result) {\n");
    put_tree(text, "opcode", cases + 1, STEP_OPCODE_COUNT - 1);
    text_add(text, "}\n");
}

void variant_source(const Variant *variant, const Profile *profile, Text *text) {
    text_add(text, "#version 450\n");
    put_extensions(text, variant, profile);
    put_constants(text, variant);
    text_format(text, "#define HAS_POINT_COORDINATE %d\n#define HAS_SHADOW_LOD_QUERY %d\n",
                !profile_works_around(profile, WORKAROUND_UNWRITTEN_INPUTS),
                !profile_works_around(profile, WORKAROUND_SHADOW_LOD_QUERY));
    text_add(text, machine_source);
    put_varyings(text, variant->stage);
    text_add(text, variant->stage == REFRACT_STAGE_VERTEX ? vertex_source : fragment_source);
    put_samplers(text, variant->stage, profile);
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++) {
        text_add(text, routine_opcodes[routine] ? routine_sources[routine] : "");
    }
    text_add(text, steps_source);
    put_dispatch(text);
    text_add(text, main_source);
}

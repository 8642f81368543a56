/* Every declaration, modifier, attribute and piece of pipeline state is used by one of the scenes
 * below the given folders that expects something. */
#include "common/files.h"
#include "common/words.h"
#include "scene/modules.h"

#include <stdlib.h>

enum { MOST_ATTRIBUTES = 512, MOST_FORMAT_NUMBER = 0xffff };

typedef struct Coverage {
    Plugin plugin;
    Strings seen;
    bool checking; /* `mention` then reports what has not been seen */
    uint32_t missing;
} Coverage;

FORMATS_LIKE_PRINTF(2, 3) static void mention(Coverage *coverage, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *what = format_text_list(format, arguments);
    va_end(arguments);
    const Keywords seen = {coverage->seen.items, coverage->seen.count, sizeof(char *)};
    if (keyword_find(seen, what) >= 0) {
        free(what);
        return;
    }
    if (coverage->checking) {
        printf("no scene has %s\n", what);
        coverage->missing++;
    }
    ARRAY_APPEND(coverage->seen) = what;
}

static const char *name_of(const Coverage *coverage, uint32_t vocabulary, uint32_t number) {
    return coverage->plugin.api->name_of(coverage->plugin.instance, vocabulary, number);
}

static void mention_bits(Coverage *coverage, const char *what, uint32_t of, uint32_t bits) {
    for (uint32_t bit = 0; bit < 32; bit++) {
        if (bits >> bit & 1) {
            mention(coverage, "%s %u with bit %u", what, of, bit);
        }
    }
}

#define MENTION_IF_SET(object, field)             \
    if ((object)->field) {                        \
        mention(coverage, "a value for " #field); \
    }

static void mention_declaration(Coverage *coverage, const refract_declaration *declared) {
    const uint32_t kind = declared->kind;
    mention_bits(coverage, "a declaration of kind", kind, declared->flags);
    mention(coverage, "a declaration of kind %u with target %u", kind, declared->target);
    mention(coverage, "a declaration of kind %u with topology %u", kind, declared->topology);
    mention(coverage, "domain %u", declared->domain);
    mention(coverage, "spacing %u", declared->spacing);
    if (declared->format) {
        mention(coverage, "%s", name_of(coverage, REFRACT_NAMES_IMAGE_FORMAT, declared->format));
    } else if (declared->number > REFRACT_NUMBER_FLOAT) {
        mention(coverage, "a declaration of kind %u with number %u", kind, declared->number);
    }
    if (declared->count > 1) {
        mention(coverage, "a declaration of kind %u with a count", kind);
    }
    if (kind == REFRACT_DECLARE_OUTPUT && declared->attribute) {
        const bool generic = declared->attribute >= REFRACT_ATTRIBUTE_GENERIC &&
                             declared->attribute < REFRACT_ATTRIBUTE_COLOR;
        mention(coverage, "a declared output %s",
                generic ? "Generic"
                        : name_of(coverage, REFRACT_NAMES_ATTRIBUTE, declared->attribute));
    }
    MENTION_IF_SET(declared, tag)
    MENTION_IF_SET(declared, address_alignment)
    MENTION_IF_SET(declared, components)
    MENTION_IF_SET(declared, xfb_buffer)
    MENTION_IF_SET(declared, xfb_stream)
}

static void mention_instruction(Coverage *coverage, const refract_instruction *instruction) {
    mention_bits(coverage, "modifier word", 0, instruction->modifiers);
    refract_opcode_info info = {.size = sizeof info};
    coverage->plugin.api->opcode_info(coverage->plugin.instance, instruction->opcode, &info);
    const uint32_t type = info.operand_count ? info.operands[0] : REFRACT_TYPE_VOID;
    if (type == REFRACT_TYPE_ATTRIBUTE || type == REFRACT_TYPE_PATCH) {
        mention(coverage, "%s",
                name_of(coverage,
                        type == REFRACT_TYPE_PATCH ? REFRACT_NAMES_PATCH : REFRACT_NAMES_ATTRIBUTE,
                        (uint32_t)instruction->operands[0].value));
    }
}

static void mention_module(Coverage *coverage, refract_module module) {
    const refract_api *api = coverage->plugin.api;
    refract_instance *instance = coverage->plugin.instance;
    refract_declaration declared = {.size = sizeof declared};
    for (uint32_t at = 0; api->module_declaration(instance, module, at, &declared) == REFRACT_OK;
         at++) {
        mention_declaration(coverage, &declared);
    }
    refract_instruction instruction = {.size = sizeof instruction};
    for (uint32_t at = 0; api->module_instruction(instance, module, at, &instruction) == REFRACT_OK;
         at++) {
        mention_instruction(coverage, &instruction);
    }
}

static void mention_numbers(Coverage *coverage, const char *what, const uint8_t *numbers,
                            size_t count) {
    for (size_t index = 0; index < count; index++) {
        mention(coverage, "%s %u", what, numbers[index]);
    }
}

static void mention_state(Coverage *coverage, const refract_pipeline_info *state) {
    mention_bits(coverage, "pipeline flag word", 0, state->flags);
    mention(coverage, "alpha test %u", state->alpha_test);
    mention_numbers(coverage, "input_type", state->input_numbers, REFRACT_MAX_GENERICS);
    mention_numbers(coverage, "color_type", state->color_numbers, REFRACT_MAX_COLORS);
    for (uint32_t index = 0; index < state->override_count; index++) {
        const refract_override *override = &state->overrides[index];
        mention_bits(coverage, "an override of kind", override->kind, override->flags);
        mention(coverage, "texture_type %u", override->number);
    }
    MENTION_IF_SET(state, accuracy)
    MENTION_IF_SET(state, loop_limit)
    MENTION_IF_SET(state, point_size != 0)
    MENTION_IF_SET(state, disabled_inputs)
    MENTION_IF_SET(state, disabled_clip_distances)
    MENTION_IF_SET(state, primitive)
}

static void mention_values(Coverage *coverage, const refract_draw_values *values) {
    MENTION_IF_SET(values, y_direction < 0)
    MENTION_IF_SET(values, resolution_down_factor != 0)
    MENTION_IF_SET(values, render_area[3] != 0)
    MENTION_IF_SET(values, base_vertex)
    MENTION_IF_SET(values, base_instance)
    MENTION_IF_SET(values, draw_id)
    MENTION_IF_SET(values, scaled_textures[REFRACT_STAGE_FRAGMENT])
    MENTION_IF_SET(values, scaled_images[REFRACT_STAGE_FRAGMENT])
}

static void mention_scene(Coverage *coverage, const Scene *scene, Problem *problem) {
    const Command *commands = scene->commands.items;
    uint32_t count = scene->commands.count;
    while (count && commands[count - 1].kind < COMMAND_EXPECT_COLOR) {
        count--;
    }
    SceneModules modules;
    if (!scene_modules_parse(&modules, &coverage->plugin, scene, problem)) {
        return;
    }
    for (const Command *command = commands; command < commands + count; command++) {
        if (command->kind != COMMAND_DRAW && command->kind != COMMAND_DISPATCH) {
            continue;
        }
        const refract_pipeline_info info =
            scene_pipeline_info(&modules, command->launch.pipeline, &(PipelineOptions){0});
        mention_state(coverage, &info);
        mention_values(coverage, command->launch.values);
        for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
            if (info.modules[stage].id) {
                mention_module(coverage, info.modules[stage]);
            }
        }
    }
    scene_modules_free(&modules);
}

/* ---- All that there is, said in the same way ---- */

#define DECLARATION(name, ...)    \
    mention_declaration(coverage, \
                        &(refract_declaration){.kind = REFRACT_DECLARE_##name, __VA_ARGS__})
#define FLAG(name) REFRACT_DECLARED_##name

static void mention_all_declarations(Coverage *coverage) {
    for (uint32_t kind = REFRACT_DECLARE_CBUF; kind <= REFRACT_DECLARE_ORIGIN_UPPER_LEFT; kind++) {
        mention_declaration(coverage, &(refract_declaration){.kind = kind});
    }
    DECLARATION(STORAGE, .flags = FLAG(WRITE) | FLAG(ADDRESS) | FLAG(UNSIZED), .tag = 1,
                .address_alignment = 1);
    DECLARATION(TEXTURE, .flags = FLAG(SHADOW) | FLAG(MULTISAMPLE), .count = 2);
    DECLARATION(IMAGE, .flags = FLAG(READ) | FLAG(WRITE), .count = 2);
    DECLARATION(INPUT, .flags = FLAG(FLAT) | FLAG(NOPERSPECTIVE) | FLAG(CENTROID) | FLAG(SAMPLE));
    DECLARATION(OUTPUT, .flags = FLAG(XFB), .components = 1, .xfb_buffer = 1, .xfb_stream = 1);
    DECLARATION(OUTPUT, .attribute = REFRACT_ATTRIBUTE_GENERIC);
    DECLARATION(OUTPUT, .attribute = REFRACT_ATTRIBUTE_POSITION);
    DECLARATION(OUTPUT, .attribute = REFRACT_ATTRIBUTE_POINT_SIZE);
    DECLARATION(INVOCATIONS, .count = 2);
    DECLARATION(OUTPUT_TOPOLOGY, .topology = REFRACT_TOPOLOGY_LINE_STRIP);
    DECLARATION(OUTPUT_TOPOLOGY, .topology = REFRACT_TOPOLOGY_TRIANGLE_STRIP);
    for (uint32_t distance = 0; distance < 8; distance++) {
        DECLARATION(OUTPUT, .attribute = REFRACT_ATTRIBUTE_CLIP_DISTANCE + distance);
    }
    for (uint32_t target = 0; target <= REFRACT_TARGET_BUFFER; target++) {
        DECLARATION(TEXTURE, .target = target);
        DECLARATION(IMAGE, .target = target);
    }
    for (uint32_t number = REFRACT_NUMBER_UINT; number <= REFRACT_NUMBER_SINT; number++) {
        DECLARATION(TEXTURE, .number = number);
        DECLARATION(IMAGE, .number = number);
        DECLARATION(INPUT, .number = number);
        DECLARATION(COLOR, .number = number);
    }
    for (uint32_t choice = 0; choice <= REFRACT_DOMAIN_ISOLINES; choice++) {
        DECLARATION(DOMAIN, .flags = FLAG(CLOCKWISE) | FLAG(POINT_MODE), .domain = choice,
                    .spacing = choice);
    }
    for (uint32_t topology = 0; topology <= REFRACT_TOPOLOGY_TRIANGLES_ADJACENCY; topology++) {
        DECLARATION(INPUT_TOPOLOGY, .topology = topology);
    }
}

static void mention_vocabulary(Coverage *coverage, uint32_t vocabulary, uint32_t most) {
    for (uint32_t number = 0; number <= most; number++) {
        if (name_of(coverage, vocabulary, number)) {
            mention(coverage, "%s", name_of(coverage, vocabulary, number));
        }
    }
}

static void mention_all_state(Coverage *coverage) {
    for (uint32_t index = 0; index <= REFRACT_COMPARE_GEQUAL; index++) {
        const uint8_t number = (uint8_t)(index % (REFRACT_NUMBER_SINT + 1));
        const refract_override override = {.kind = index % SCENE_RESOURCE_KINDS,
                                           .flags = REFRACT_OVERRIDE_BINDING,
                                           .number = number};
        const refract_pipeline_info state = {
            .flags = REFRACT_PIPELINE_SEPARABLE | REFRACT_PIPELINE_ALLOW_DEGRADED |
                     REFRACT_PIPELINE_CONVERT_DEPTH | REFRACT_PIPELINE_DUAL_SOURCE,
            .accuracy = REFRACT_ACCURACY_EXACT,
            .loop_limit = 1,
            .alpha_test = index,
            .point_size = 1,
            .disabled_inputs = 1,
            .disabled_clip_distances = 1,
            .primitive = REFRACT_PRIMITIVE_POINTS,
            .input_numbers = {number},
            .color_numbers = {number},
            .override_count = 1,
            .overrides = &override,
        };
        mention_state(coverage, &state);
    }
    mention_values(coverage, &(refract_draw_values){
                                 .y_direction = -1,
                                 .resolution_down_factor = 1,
                                 .render_area[3] = 1,
                                 .base_vertex = 1,
                                 .base_instance = 1,
                                 .draw_id = 1,
                                 .scaled_textures[REFRACT_STAGE_FRAGMENT] = 1,
                                 .scaled_images[REFRACT_STAGE_FRAGMENT] = 1,
                             });
}

int main(int argc, char **argv) {
    Coverage coverage = {0};
    Problem problem = {0};
    Strings paths = {0};
    bool sound = plugin_open(&coverage.plugin, NULL, &problem);
    for (int index = 1; index < argc && sound; index++) {
        sound = files_find(argv[index], ".scene", &paths, &problem);
    }
    for (uint32_t index = 0; index < paths.count && !problem.message; index++) {
        Scene *scene = scene_load(paths.items[index], &problem);
        if (scene) {
            mention_scene(&coverage, scene, &problem);
        }
        scene_free(scene);
    }
    if (problem.message) {
        problem_print(&problem, stderr);
        return EXIT_FAILURE;
    }
    coverage.checking = true;
    mention_all_declarations(&coverage);
    mention_all_state(&coverage);
    mention_bits(&coverage, "modifier word", 0, 2U * REFRACT_MODIFIER_LOOSE - 1);
    mention_vocabulary(&coverage, REFRACT_NAMES_ATTRIBUTE, MOST_ATTRIBUTES);
    mention_vocabulary(&coverage, REFRACT_NAMES_PATCH, MOST_ATTRIBUTES);
    mention_vocabulary(&coverage, REFRACT_NAMES_IMAGE_FORMAT, MOST_FORMAT_NUMBER);
    strings_free(&coverage.seen);
    strings_free(&paths);
    plugin_close(&coverage.plugin);
    return coverage.missing ? EXIT_FAILURE : EXIT_SUCCESS;
}

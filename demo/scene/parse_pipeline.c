/* Shaders and pipeline state. Each draw or dispatch takes them as they then stand. */
#include "scene/parser.h"

#include <string.h>

const char *const scene_stage_names[REFRACT_STAGE_COUNT] = {SCENE_STAGES(SCENE_WORD_AT)};
const char *const scene_resource_names[SCENE_RESOURCE_KINDS] = {SCENE_RESOURCES(SCENE_WORD_AT)};
const char *const compare_names[8] = {SCENE_COMPARISONS(SCENE_WORD_AT)};

static const char *const off_or_on[] = {"off", "on"};

uint32_t take_stage(Parser *parser) {
    return take_keyword(parser, KEYWORDS(scene_stage_names), "stage");
}

uint32_t take_slot(Parser *parser, uint32_t kind) {
    static const uint32_t slots[] = {REFRACT_MAX_CBUFS, REFRACT_MAX_STORAGE_BUFFERS,
                                     REFRACT_MAX_TEXTURES, REFRACT_MAX_IMAGES};
    return take_number(parser, "slot", 0, slots[kind] - 1);
}

static uint32_t find_shader(const Scene *scene, uint32_t stage, const char *name) {
    for (uint32_t index = 0; index < scene->shaders.count; index++) {
        const SceneShader *shader = &scene->shaders.items[index];
        if (shader->stage == stage && strcmp(shader->name, name) == 0) {
            return index;
        }
    }
    return REFRACT_NONE;
}

void add_shader(Parser *parser, SceneShader shader) {
    parser->pipeline.shaders[shader.stage] =
        *shader.name ? parser->scene->shaders.count : UNNAMED_SHADER;
    ARRAY_APPEND(parser->scene->shaders) = shader;
}

SceneShader begin_shader(Parser *parser, Language language, uint32_t later_words) {
    static const char *const commands[] = {"shader", "glsl", "spirv"};
    Scene *scene = parser->scene;
    const Language before = scene->plain_glsl ? LANGUAGE_GLSL
                            : scene->spirv    ? LANGUAGE_SPIRV
                                              : LANGUAGE_IR;
    if (scene->shaders.count && before != language) {
        parser_fail(parser, "a scene cannot mix '%s' and '%s'", commands[before],
                    commands[language]);
    }
    if (scene->shaders.count >= MOST_OBJECTS) {
        parser_fail(parser, "a scene may have at most %d shaders", MOST_OBJECTS);
    }
    scene->plain_glsl = language == LANGUAGE_GLSL;
    scene->spirv = language == LANGUAGE_SPIRV;
    SceneShader shader = {.stage = take_stage(parser), .first_line = parser->line + 1, .text = ""};
    const bool is_named = parser->words.count - parser->next_word > later_words;
    shader.name = is_named ? take_word(parser, "name") : "";
    const uint32_t earlier = find_shader(scene, shader.stage, shader.name);
    if (earlier != REFRACT_NONE) {
        parser_fail(parser, "line %u already has this %s shader; give each a name of its own",
                    scene->shaders.items[earlier].first_line - 1, scene_stage_names[shader.stage]);
    }
    return shader;
}

static void take_block(Parser *parser, Language language) {
    SceneShader shader = begin_shader(parser, language, 0);
    finish_line(parser);
    shader.text = read_block(parser);
    add_shader(parser, shader);
}

void parse_shader(Parser *parser) {
    take_block(parser, LANGUAGE_IR);
}

void parse_glsl(Parser *parser) {
    take_block(parser, LANGUAGE_GLSL);
}

void parse_use(Parser *parser) {
    const uint32_t stage = take_stage(parser);
    uint32_t shader = REFRACT_NONE;
    if (!take_if(parser, "_")) {
        const char *name = take_word(parser, "shader's name");
        shader = find_shader(parser->scene, stage, name);
        if (shader == REFRACT_NONE) {
            parser_fail(parser, "no %s shader called '%.60s' comes before this line",
                        scene_stage_names[stage], name);
        }
    }
    parser->pipeline.shaders[stage] = shader;
}

void parse_separable(Parser *parser) {
    parser->scene->flags |= REFRACT_PIPELINE_SEPARABLE;
}

void parse_unoptimised(Parser *parser) {
    parser->scene->flags |= REFRACT_PIPELINE_UNOPTIMISED;
}

void parse_backend(Parser *parser) {
    static const char *const names[] = {
        [REFRACT_BACKEND_GLSL] = "glsl", [REFRACT_BACKEND_SPIRV] = "spirv"};
    parser->scene->backend = take_keyword(parser, KEYWORDS(names), "back end");
}

void parse_accuracy(Parser *parser) {
    static const char *const names[] = {SCENE_ACCURACIES(SCENE_WORD_AT)};
    parser->pipeline.state.accuracy = take_keyword(parser, KEYWORDS(names), "accuracy");
}

void parse_remedy(Parser *parser) {
    ScenePipeline *pipeline = &parser->pipeline;
    pipeline->workaround = pipeline->workaround_state = NULL;
    if (!take_if(parser, "_")) {
        pipeline->workaround = take_word(parser, "workaround's name");
        pipeline->workaround_state =
            off_or_on[take_keyword(parser, KEYWORDS(off_or_on), "setting")];
    }
}

void parse_loop_limit(Parser *parser) {
    parser->pipeline.state.loop_limit = take_number(parser, "limit", 1, UINT32_MAX);
}

void parse_alpha_test(Parser *parser) {
    refract_pipeline_info *state = &parser->pipeline.state;
    state->alpha_test = take_keyword(parser, KEYWORDS(compare_names), "comparison");
    state->alpha_reference = (float)take_real(parser, "reference");
}

void parse_point_size(Parser *parser) {
    parser->pipeline.state.point_size = (float)take_real(parser, "size");
    if (parser->pipeline.state.point_size < 0) {
        parser_fail(parser, "a point's size cannot be negative");
    }
}

static void take_pipeline_flag(Parser *parser, uint32_t flag) {
    parser->pipeline.state.flags &= ~flag;
    parser->pipeline.state.flags |= take_keyword(parser, KEYWORDS(off_or_on), "setting") * flag;
}

#define FLAG(flag, name)                  \
    void parse_##name(Parser *parser) {   \
        take_pipeline_flag(parser, flag); \
    }
SCENE_PIPELINE_FLAGS(FLAG)
#undef FLAG

void parse_disabled_inputs(Parser *parser) {
    parser->pipeline.state.disabled_inputs = 0;
    while (has_word(parser)) {
        parser->pipeline.state.disabled_inputs |=
            1U << take_number(parser, "input", 0, REFRACT_MAX_GENERICS - 1);
    }
}

static uint8_t take_component_type(Parser *parser) {
    static const char *const names[] = {SCENE_COMPONENT_TYPES(SCENE_WORD_AT)};
    return (uint8_t)take_keyword(parser, KEYWORDS(names), "type");
}

void parse_input_type(Parser *parser) {
    const uint32_t input = take_number(parser, "input", 0, REFRACT_MAX_GENERICS - 1);
    parser->pipeline.state.input_numbers[input] = take_component_type(parser);
}

void parse_color_type(Parser *parser) {
    const uint32_t target = take_number(parser, "target", 0, REFRACT_MAX_COLORS - 1);
    parser->pipeline.state.color_numbers[target] = take_component_type(parser);
}

static refract_override *take_override(Parser *parser, uint32_t stage, uint32_t kind) {
    const uint32_t slot = take_slot(parser, kind);
    for (uint32_t index = 0; index < parser->overrides.count; index++) {
        refract_override *override = &parser->overrides.items[index];
        if (override->stage == stage && override->kind == kind && override->slot == slot) {
            return override;
        }
    }
    refract_override *added = &ARRAY_APPEND(parser->overrides);
    *added = (refract_override){.size = sizeof *added, .stage = stage, .kind = kind, .slot = slot};
    return added;
}

void parse_texture_type(Parser *parser) {
    refract_override *override =
        take_override(parser, take_stage(parser), REFRACT_RESOURCE_TEXTURE);
    override->number = take_component_type(parser);
}

void parse_image_format(Parser *parser) {
    refract_override *override = take_override(parser, take_stage(parser), REFRACT_RESOURCE_IMAGE);
    override->format =
        take_if(parser, "declared")
            ? 0
            : scene_formats[take_keyword(parser, KEYWORDS(scene_formats), "format")].gl;
}

void parse_binding(Parser *parser) {
    const uint32_t stage = take_stage(parser);
    refract_override *override = take_override(
        parser, stage, take_keyword(parser, KEYWORDS(scene_resource_names), "kind of resource"));
    override->flags = REFRACT_OVERRIDE_BINDING;
    override->binding = take_number(parser, "binding point", 0, SCENE_MAX_SLOTS - 1);
}

/* The overrides of one kind of pipeline, in an array that equal lists share. */
static void attach_overrides(Parser *parser, refract_pipeline_info *state, bool compute) {
    refract_override chosen[REFRACT_STAGE_COUNT * SCENE_RESOURCE_KINDS * REFRACT_MAX_TEXTURES];
    uint32_t count = 0;
    for (uint32_t index = 0; index < parser->overrides.count; index++) {
        const refract_override *override = &parser->overrides.items[index];
        if ((override->stage == REFRACT_STAGE_COMPUTE) == compute &&
            (override->flags || override->number || override->format)) {
            chosen[count++] = *override;
        }
    }
    if (!count) {
        return;
    }
    const size_t bytes = count * sizeof *chosen;
    state->override_count = count;
    state->override_stride = sizeof *chosen;
    for (uint32_t index = 0; index < parser->scene->pipelines.count; index++) {
        const refract_pipeline_info *other = &parser->scene->pipelines.items[index].state;
        if (other->override_count == count && memcmp(other->overrides, chosen, bytes) == 0) {
            state->overrides = other->overrides;
            return;
        }
    }
    state->overrides = memcpy(parser_allocate(parser, bytes), chosen, bytes);
}

static ScenePipeline snapshot(Parser *parser, bool compute) {
    const refract_pipeline_info *state = &parser->pipeline.state;
    ScenePipeline pipeline = parser->pipeline;
    if (compute) {
        pipeline.state = (refract_pipeline_info){
            .flags = state->flags & REFRACT_PIPELINE_ALLOW_DEGRADED,
            .accuracy = state->accuracy,
            .loop_limit = state->loop_limit,
        };
    } else {
        /* What GL reads from an input with no array depends on its type; the IR's rule does not. */
        pipeline.state.disabled_inputs |= ~parser->fed_inputs;
        pipeline.state.disabled_clip_distances = ~parser->enabled_clip_distances;
        pipeline.state.flags |= parser->blends_two_sources ? REFRACT_PIPELINE_DUAL_SOURCE : 0U;
    }
    pipeline.state.size = sizeof pipeline.state;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if ((stage == REFRACT_STAGE_COMPUTE) != compute) {
            pipeline.shaders[stage] = REFRACT_NONE;
        }
    }
    attach_overrides(parser, &pipeline.state, compute);
    return pipeline;
}

uint32_t current_pipeline(Parser *parser, bool compute) {
    Scene *scene = parser->scene;
    const ScenePipeline pipeline = snapshot(parser, compute);
    for (uint32_t index = 0; index < scene->pipelines.count; index++) {
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): it has no padding */
        if (memcmp(&scene->pipelines.items[index], &pipeline, sizeof pipeline) == 0) {
            return index;
        }
    }
    if (scene->pipelines.count >= MOST_OBJECTS) {
        parser_fail(parser, "a scene may have at most %d pipelines", MOST_OBJECTS);
    }
    ARRAY_APPEND(scene->pipelines) = pipeline;
    return scene->pipelines.count - 1;
}

/* Shaders that nothing launches can still be translated. */
static void add_unlaunched(Parser *parser, bool compute) {
    const Scene *scene = parser->scene;
    bool has_shader = false;
    for (uint32_t index = 0; index < scene->shaders.count; index++) {
        has_shader |= (scene->shaders.items[index].stage == REFRACT_STAGE_COMPUTE) == compute;
    }
    bool launched = false;
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        launched |=
            scene->commands.items[index].kind == (compute ? COMMAND_DISPATCH : COMMAND_DRAW);
    }
    if (has_shader && !launched) {
        parser->fed_inputs = UINT32_MAX;
        current_pipeline(parser, compute);
    }
}

static void check_launch(Parser *parser, const Command *command) {
    const uint32_t *shaders = parser->scene->pipelines.items[command->launch.pipeline].shaders;
    const bool draw = command->kind == COMMAND_DRAW;
    const uint32_t first_stage = draw ? REFRACT_STAGE_VERTEX : REFRACT_STAGE_COMPUTE;
    parser->line = command->line;
    if (shaders[first_stage] == REFRACT_NONE) {
        parser_fail(parser, "there is no %s shader to run", scene_stage_names[first_stage]);
    }
    const bool tessellates = shaders[REFRACT_STAGE_TESS_EVAL] != REFRACT_NONE;
    if (draw && tessellates != (command->launch.draw.topology == TOPOLOGY_PATCHES)) {
        parser_fail(parser, tessellates ? "a pipeline that tessellates draws only patches"
                                        : "patches need a tess_eval shader");
    }
}

void finish_pipelines(Parser *parser) {
    Scene *scene = parser->scene;
    const bool is_foreign = scene->plain_glsl || scene->spirv;
    add_unlaunched(parser, false);
    add_unlaunched(parser, true);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        const uint32_t unnamed = find_shader(scene, stage, "");
        for (uint32_t index = 0; index < scene->pipelines.count; index++) {
            uint32_t *shader = &scene->pipelines.items[index].shaders[stage];
            *shader = *shader == UNNAMED_SHADER ? unnamed : *shader;
        }
    }
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        if (command->kind == COMMAND_DRAW || command->kind == COMMAND_DISPATCH) {
            check_launch(parser, command);
        } else if (command->kind == COMMAND_BIND &&
                   (command->bind.stage == SCENE_ALL_STAGES) != is_foreign) {
            parser->line = command->line;
            parser_fail(parser, is_foreign
                                    ? "a scene of GLSL or SPIR-V binds with 'bind all'"
                                    : "'bind all' is for scenes of GLSL or SPIR-V; name a stage");
        }
    }
}

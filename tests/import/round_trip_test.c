/* round_trip_test [--programs N] [PATH...]: scenes and random programs give the same results
 * when Refract's own SPIR-V for them is read back in.
 *
 * The player gets a function table in which each pipeline has a twin, made of the SPIR-V of the
 * first. The twin takes the same binding points. So the first binds everything, the plugin's own
 * buffers included, and then the twin is made current and draws. */
#include "common/context.h"
#include "common/files.h"
#include "fuzz/program.h"
#include "scene/player.h"

#include <glad/gl.h>
#include <stdlib.h>

enum { FIRST_ALIAS_UNIT = 12, MOST_ALIASES = 20 };

typedef struct Twin {
    refract_pipeline original, read_back;
    /* An image with no format is declared in several at one unit. In the twin each needs its own.
     */
    uint32_t aliased_units[MOST_ALIASES], alias_count;
} Twin;

typedef ARRAY(refract_override) Overrides;

static const refract_api *real;
static ARRAY(Twin) twins;
static uint32_t twin_draws;

static const refract_resource *resource_at(const refract_reflection *reflection, uint32_t index) {
    return (const refract_resource *)((const char *)reflection->resources +
                                      (size_t)index * reflection->resource_stride);
}

/* A device may give a pipeline other binding points than those in its translation. */
static uint32_t binding_on_device(const refract_reflection *translated,
                                  const refract_reflection *on_device, uint32_t space,
                                  uint32_t binding) {
    for (uint32_t index = 0; index < translated->resource_count + translated->private_count;
         index++) {
        const refract_resource *resource = resource_at(translated, index);
        if (resource->space == space && resource->binding == binding) {
            return resource_at(on_device, index)->binding;
        }
    }
    return REFRACT_NONE;
}

static bool is_taken(const Overrides *overrides, const refract_override *wanted) {
    for (uint32_t index = 0; index < overrides->count; index++) {
        const refract_override *other = &overrides->items[index];
        if (other->stage == wanted->stage && other->kind == wanted->kind &&
            other->binding == wanted->binding) {
            return true;
        }
    }
    return false;
}

static void assign_bindings(refract_instance *instance, refract_module module, uint32_t stage,
                            const refract_reflection reflections[2], Overrides *overrides,
                            Twin *twin) {
    refract_declaration declared = {.size = sizeof declared};
    for (uint32_t index = 0;
         real->module_declaration(instance, module, index, &declared) == REFRACT_OK; index++) {
        if (declared.kind < REFRACT_DECLARE_CBUF || declared.kind > REFRACT_DECLARE_IMAGE) {
            continue;
        }
        const uint32_t kind = declared.kind - REFRACT_DECLARE_CBUF;
        const refract_descriptor place =
            refract_descriptor_of(&(refract_resource){.tag = declared.tag});
        refract_override override = {sizeof override,
                                     stage,
                                     kind,
                                     declared.slot,
                                     REFRACT_OVERRIDE_BINDING,
                                     .binding =
                                         binding_on_device(&reflections[0], &reflections[1], kind,
                                                           place.binding + place.element)};
        if (kind == REFRACT_RESOURCE_IMAGE && is_taken(overrides, &override) &&
            twin->alias_count < MOST_ALIASES) {
            twin->aliased_units[twin->alias_count] = override.binding;
            override.binding = FIRST_ALIAS_UNIT + twin->alias_count++;
        }
        ARRAY_APPEND(*overrides) = override;
    }
}

static void copy_image_unit(GLuint from, GLuint to) {
    static const GLenum names[] = {GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LAYERED,
                                   GL_IMAGE_BINDING_FORMAT};
    GLint values[COUNT_OF(names)];
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        glGetIntegeri_v(names[index], from, &values[index]);
    }
    glBindImageTexture(to, (GLuint)values[0], 0, values[1] != 0, 0, GL_READ_WRITE,
                       (GLenum)values[2]);
}

static refract_status read_back(refract_instance *instance, refract_device device,
                                const refract_pipeline_info *original,
                                refract_translation translation, Twin *twin) {
    refract_reflection reflections[2] = {{.size = sizeof *reflections},
                                         {.size = sizeof *reflections}};
    real->translation_reflect(instance, translation, &reflections[0]);
    refract_status status = real->pipeline_reflect(instance, twin->original, &reflections[1]);
    /* The rest of the state, and the loop limit, are in the SPIR-V already. */
    refract_pipeline_info info = {
        .size = sizeof info,
        .flags = original->flags & (REFRACT_PIPELINE_SEPARABLE | REFRACT_PIPELINE_ALLOW_DEGRADED),
        .loop_limit = REFRACT_NO_LOOP_LIMIT,
        .override_stride = sizeof(refract_override),
        .primitive = original->primitive,
        .disabled_clip_distances = original->disabled_clip_distances,
    };
    Overrides overrides = {0};
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT && status == REFRACT_OK; stage++) {
        refract_bytes code = {0};
        if (real->translation_code(instance, translation, stage, &code) == REFRACT_OK) {
            const refract_spirv_info spirv = {sizeof spirv, REFRACT_SPIRV_OPENGL, .code = code.data,
                                              .code_bytes = code.count};
            status = real->module_from_spirv(instance, &spirv, &info.modules[stage]);
        }
        if (info.modules[stage].id) {
            assign_bindings(instance, info.modules[stage], stage, reflections, &overrides, twin);
        }
    }
    info.overrides = overrides.items;
    info.override_count = overrides.count;
    if (status == REFRACT_OK) {
        status = real->pipeline_create(instance, device, &info, NULL, &twin->read_back);
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        real->module_destroy(instance, info.modules[stage]);
    }
    free(overrides.items);
    /* What the driver could do once, it can do again: this is no reason to skip. */
    return status == REFRACT_ERROR_UNSUPPORTED ? REFRACT_ERROR_INTERNAL : status;
}

static bool is_reading_back;

static refract_profile profile_with(refract_instance *instance, refract_device device,
                                    const char *name, const char *value) {
    refract_profile profile = {0};
    real->device_get_profile(instance, device, &profile);
    real->profile_set(instance, profile, name, value);
    return profile;
}

static refract_status REFRACT_CALL create_twins(refract_instance *instance, refract_device device,
                                                const refract_pipeline_info *info,
                                                const refract_submit_info *submit,
                                                refract_pipeline *pipeline) {
    refract_profile profile = {0};
    refract_translation translation = {0};
    real->device_get_profile(instance, device, &profile);
    /* A reader, like a driver, need keep NaNs only if the SPIR-V asks it to. */
    const refract_profile asking = profile_with(instance, device, "spirv-nan", "on");
    refract_status status = real->pipeline_create(instance, device, info, submit, pipeline);
    status = status == REFRACT_OK ? real->translate(instance, asking, info, &translation) : status;
    if (status == REFRACT_OK) {
        Twin *twin = &ARRAY_APPEND(twins);
        *twin = (Twin){.original = *pipeline};
        /* The SPIR-V's loops have been made to suit the driver once already. */
        const refract_profile unlimited = profile_with(instance, device, "loop-passes", "0");
        real->device_set_profile(instance, device, unlimited);
        status = read_back(instance, device, info, translation, twin);
        real->device_set_profile(instance, device, profile);
        real->profile_destroy(instance, unlimited);
        is_reading_back = status != REFRACT_OK;
    }
    real->translation_destroy(instance, translation);
    real->profile_destroy(instance, asking);
    real->profile_destroy(instance, profile);
    return status;
}

static refract_status REFRACT_CALL bind_twin(refract_instance *instance, refract_pipeline pipeline,
                                             const refract_binding *bindings, uint32_t count,
                                             const refract_draw_values *values) {
    const Twin *twin = twins.items;
    while (twin->original.id != pipeline.id) {
        twin++;
    }
    refract_programs programs = {.size = sizeof programs};
    refract_status status = real->bind(instance, pipeline, bindings, count, values);
    for (uint32_t index = 0; index < twin->alias_count; index++) {
        copy_image_unit(twin->aliased_units[index], FIRST_ALIAS_UNIT + index);
    }
    status = status == REFRACT_OK ? real->bind_private(instance, twin->read_back, values) : status;
    status = status == REFRACT_OK ? real->pipeline_programs(instance, twin->read_back, &programs)
                                  : status;
    glUseProgram(programs.program);
    glBindProgramPipeline(programs.program_pipeline);
    twin_draws++;
    return status;
}

/* False for a failure. A scene that the driver cannot run in the first place is none. */
static bool try_scene(Plugin *plugin, refract_device device, Scene *scene, const char *path,
                      Problem *problem) {
    const PipelineOptions options = {.backend = REFRACT_BACKEND_SPIRV,
                                     .loop_limit = DEFAULT_LOOP_LIMIT};
    is_reading_back = false;
    if (scene) {
        player_run(&(PlayerInfo){scene, plugin, device, .options = options}, problem);
    }
    const bool failed = problem->message && (!problem->feature || is_reading_back);
    if (problem->message) {
        problem_locate(problem, path, 0);
        fputs(failed ? "FAIL " : "SKIP ", stdout);
        problem_print(problem, stdout);
        fflush(stdout);
    }
    for (; twins.count; twins.count--) {
        real->pipeline_destroy(plugin->instance, twins.items[twins.count - 1].read_back);
    }
    problem_clear(problem);
    scene_free(scene);
    return !failed;
}

static uint32_t try_programs(Plugin *plugin, refract_device device, uint32_t count) {
    Fuzzer fuzzer = fuzzer_create(plugin, &(PipelineOptions){.loop_limit = DEFAULT_LOOP_LIMIT});
    uint32_t failures = 0;
    for (uint32_t seed = 1; seed <= count; seed++) {
        char *name = format_text("the program of seed %u", seed);
        Problem problem = {0};
        RandomProgram program;
        Scene *scene = fuzzer_generate(&fuzzer, seed, name, &program, &problem)
                           ? scene_parse(name, program.text, strlen(program.text), &problem)
                           : NULL;
        failures += !try_scene(plugin, device, scene, name, &problem);
        free(program.text);
        free(name);
    }
    fuzzer_free(&fuzzer);
    return failures;
}

int main(int argc, char **argv) {
    const bool has_programs = argc > 2 && strcmp(argv[1], "--programs") == 0;
    const uint32_t programs = has_programs ? (uint32_t)strtoul(argv[2], NULL, 10) : 0;
    Problem problem = {0};
    Strings paths = {0};
    for (int index = has_programs ? 3 : 1; index < argc; index++) {
        files_find(argv[index], ".scene", &paths, &problem);
    }
    static Plugin plugin;
    refract_device device = {0};
    const refract_device_info info = {sizeof info, .get_proc_address = context_get_proc_address};
    Context *context = problem.message ? NULL : context_create(NULL, &problem);
    if (!context || !plugin_open(&plugin, NULL, &problem) ||
        !PLUGIN_CALL(&plugin, &problem, device_create, &info, &device) ||
        !PLUGIN_CALL(&plugin, &problem, device_probe, device)) {
        problem_print(&problem, stderr);
        exit(EXIT_FAILURE);
    }
    static refract_api with_twins;
    real = plugin.api;
    with_twins = *real;
    with_twins.pipeline_create = create_twins;
    with_twins.bind = bind_twin;
    plugin.api = &with_twins;
    plugin.warnings = NULL;

    uint32_t failures = try_programs(&plugin, device, programs);
    for (uint32_t index = 0; index < paths.count; index++) {
        const char *path = paths.items[index];
        failures += !try_scene(&plugin, device, scene_load(path, &problem), path, &problem);
    }
    printf("%u of %u failed, in %u launches of what was read back\n", failures,
           programs + paths.count, twin_draws);
    const bool passed = !failures && twin_draws > (programs + paths.count) / 2;
    real->device_destroy(plugin.instance, device, REFRACT_CONTEXT_CURRENT);
    plugin_close(&plugin);
    context_destroy(context);
    strings_free(&paths);
    free(twins.items);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

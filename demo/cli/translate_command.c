/* refract translate: the code of a scene or of a shader, with no GL context. */
#include "cli/commands.h"
#include "cli/session.h"
#include "common/files.h"

#include <stdlib.h>
#include <unistd.h>

/* One stage of one pipeline. */
typedef struct Listing {
    uint32_t pipeline, stage;
    refract_bytes code;
} Listing;

typedef struct Translate {
    Session session;
    const char *output;
    const char *dump_after;
    uint32_t stage;
    bool raw, ir;
    Strings constants; /* ID=VALUE */
    Scene *scene;
    ARRAY(Listing) listings;
} Translate;

static bool launches(const Scene *scene) {
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const CommandKind kind = scene->commands.items[index].kind;
        if (kind == COMMAND_DRAW || kind == COMMAND_DISPATCH) {
            return true;
        }
    }
    return false;
}

/* The blobs last until the session ends. */
static bool print_modules(Translate *job, const SceneModules *modules, Problem *problem) {
    Plugin *plugin = &job->session.plugin;
    for (uint32_t index = 0; index < job->scene->shaders.count; index++) {
        Listing listing = {.pipeline = index, .stage = job->scene->shaders.items[index].stage};
        refract_blob blob = {0};
        if (job->stage != REFRACT_NONE && job->stage != listing.stage) {
            continue;
        }
        if (!PLUGIN_CALL(plugin, problem, module_print, modules->handles[index], &blob) ||
            !PLUGIN_CALL(plugin, problem, blob_bytes, blob, &listing.code)) {
            return false;
        }
        ARRAY_APPEND(job->listings) = listing;
    }
    return true;
}

/* The translation, which owns the code, lasts until the session ends. */
static bool translate_pipeline(Translate *job, const SceneModules *modules, uint32_t pipeline,
                               Problem *problem) {
    Plugin *plugin = &job->session.plugin;
    refract_pipeline_info info =
        scene_pipeline_info(modules, pipeline, &job->session.options->pipeline);
    info.flags |= job->raw ? 0U : REFRACT_PIPELINE_ANNOTATE;
    info.flags |= launches(job->scene) ? 0U : REFRACT_PIPELINE_PARTIAL;
    const uint32_t backend = job->session.options->pipeline.backend;
    info.backend = backend == REFRACT_BACKEND_AUTO ? REFRACT_BACKEND_GLSL : backend;
    refract_translation translation = {0};
    const refract_profile profile = job->session.profile;
    const refract_status status =
        job->dump_after ? plugin->api->translate_to_core(plugin->instance, profile, &info,
                                                         job->dump_after, &translation)
                        : plugin->api->translate(plugin->instance, profile, &info, &translation);
    if (!plugin_check(plugin, status, problem)) {
        /* The pass's name is the only argument that the user gives. */
        return status == REFRACT_ERROR_ARGUMENT && problem_blame_usage(problem);
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        Listing listing = {.pipeline = pipeline, .stage = stage};
        if ((job->stage == REFRACT_NONE || job->stage == stage) &&
            plugin->api->translation_code(plugin->instance, translation, stage, &listing.code) ==
                REFRACT_OK) {
            ARRAY_APPEND(job->listings) = listing;
        }
    }
    return true;
}

static bool translate_all(Translate *job, Problem *problem) {
    SceneModules modules;
    bool translated = scene_modules_parse(&modules, &job->session.plugin, job->scene, problem);
    if (job->ir) {
        translated = translated && print_modules(job, &modules, problem);
    } else {
        for (uint32_t index = 0; index < job->scene->pipelines.count && translated; index++) {
            translated = translate_pipeline(job, &modules, index, problem);
        }
    }
    scene_modules_free(&modules);
    if (translated && !job->listings.count) {
        translated = problem_raise(problem, "it holds no %s",
                                   job->stage == REFRACT_NONE ? "shader" : "shader of that stage");
    }
    problem_locate(problem, job->scene->path, 0);
    return translated;
}

/* As blocks that `translate` reads again. Only a stage with several shaders needs names. */
static void print_ir(const Translate *job, FILE *stream) {
    for (uint32_t index = 0; index < job->listings.count; index++) {
        const Listing *listing = &job->listings.items[index];
        uint32_t alike = 0;
        for (uint32_t other = 0; other < job->listings.count; other++) {
            alike += job->listings.items[other].stage == listing->stage;
        }
        fprintf(stream, alike > 1 ? "shader %s s%u\n" : "shader %s\n",
                scene_stage_names[listing->stage], index + 1);
        fwrite(listing->code.data, 1, listing->code.count, stream);
        fputs("end\n", stream);
    }
}

static void print_listings(const Translate *job, FILE *stream) {
    if (job->ir) {
        print_ir(job, stream);
        return;
    }
    for (uint32_t index = 0; index < job->listings.count; index++) {
        const Listing *listing = &job->listings.items[index];
        if (job->listings.count > 1) {
            fprintf(stream,
                    job->scene->pipelines.count > 1 ? "%s// %s shader of pipeline %u\n"
                                                    : "%s// %s shader\n",
                    index ? "\n" : "", scene_stage_names[listing->stage], listing->pipeline + 1);
        }
        fwrite(listing->code.data, 1, listing->code.count, stream);
    }
}

static bool write_one_file(const Translate *job, Problem *problem) {
    TextStream stream;
    text_stream_open(&stream);
    print_listings(job, stream.file);
    text_stream_close(&stream);
    const bool written = file_write(job->output, stream.text, stream.bytes, problem);
    free(stream.text);
    return written;
}

/* A .spv file holds one module, so NAME.spv becomes NAME.STAGE.spv or NAME.PIPELINE.STAGE.spv. */
static bool write_spirv_files(const Translate *job, Problem *problem) {
    const int stem = path_stem_length(job->output, ".spv");
    bool written = true;
    for (uint32_t index = 0; index < job->listings.count && written; index++) {
        const Listing *listing = &job->listings.items[index];
        const char *stage = scene_stage_names[listing->stage];
        char *path =
            job->scene->pipelines.count > 1
                ? format_text("%.*s.%u.%s.spv", stem, job->output, listing->pipeline + 1, stage)
                : format_text("%.*s.%s.spv", stem, job->output, stage);
        written = file_write(path, listing->code.data, listing->code.count, problem);
        if (written) {
            puts(path);
        }
        free(path);
    }
    return written;
}

static bool write_output(const Translate *job, bool to_terminal, Problem *problem) {
    const bool spirv = job->session.options->pipeline.backend == REFRACT_BACKEND_SPIRV &&
                       !job->dump_after && !job->ir;
    const bool several_binaries = spirv && job->listings.count > 1;
    if (path_is_dash(job->output) && (several_binaries || (spirv && to_terminal))) {
        problem_raise(problem, "SPIR-V is binary; name a file with -o NAME.spv");
        return problem_blame_usage(problem);
    }
    return several_binaries ? write_spirv_files(job, problem) : write_one_file(job, problem);
}

static refract_specialisation *take_constants(const Usage *usage, const Strings *words) {
    refract_specialisation *constants = ALLOCATE(refract_specialisation, words->count);
    for (uint32_t index = 0; index < words->count; index++) {
        if (!word_to_specialisation(words->items[index], &constants[index])) {
            usage_fail(usage, "--specialise takes ID=VALUE, such as 3=1 or 4=0.5, not '%s'",
                       words->items[index]);
        }
    }
    return constants;
}

static bool specialise(Scene *scene, const refract_specialisation *constants, uint32_t count,
                       Problem *problem) {
    for (uint32_t index = 0; count && index < scene->shaders.count; index++) {
        scene->shaders.items[index].spirv.specialisations = constants;
        scene->shaders.items[index].spirv.specialisation_count = count;
    }
    if (count && !scene->spirv) {
        problem_raise(problem, "only SPIR-V and imported GLSL have specialisation constants");
    }
    return problem_blame_usage(problem);
}

int translate_command(int argc, char **argv) {
    Translate job = {.output = "-", .stage = REFRACT_NONE};
    const bool to_terminal = isatty(STDOUT_FILENO);
    const char *entry_point = NULL;
    const Option own[] = {
        {"output", "FILE", "write there, not to standard output", 'o', .text = &job.output},
        {"stage", "STAGE", "a bare module's stage, or the only stage to print",
         .choice = &job.stage, .choices = KEYWORDS(scene_stage_names)},
        {"entry", "NAME", "the entry point of a SPIR-V file that has several",
         .text = &entry_point},
        {"specialise", "ID=VALUE", "set a specialisation constant; may be repeated",
         .texts = &job.constants},
        {"ir", NULL, "print the IR instead", .flag = &job.ir},
        {"raw", NULL, "exactly what the driver gets, with no indents or IR lines",
         .flag = &job.raw},
        {"dump-after", "PASS", "print the core code after that pass, such as lower, instead",
         .text = &job.dump_after},
        {0},
    };
    const Usage usage = {
        .synopsis = "translate [OPTION...] FILE",
        .description = "Prints the code that Refract makes of a scene, or of a file of IR, GLSL or "
                       "SPIR-V, for plain GL 4.5 unless a profile is given.",
        .options = own,
        .shared = OPTIONS_IMPORT | OPTIONS_PIPELINE,
        .least_operands = 1,
        .most_operands = 1,
    };
    Options options = options_parse(&usage, argc, argv);
    if (job.ir && job.dump_after) {
        usage_fail(&usage, "choose either --ir or --dump-after");
    }
    refract_specialisation *constants = take_constants(&usage, &job.constants);
    Problem problem = {0};
    job.scene = scene_open_shaders(options.operands[0], options.pipeline.imports,
                                   (ShaderChoice){job.stage, entry_point}, &problem);
    if (job.scene && specialise(job.scene, constants, job.constants.count, &problem) &&
        output_is_apart(job.output, options.operands, 1, &problem) &&
        session_open(&job.session, &options, SESSION_NO_DRIVER, &problem) &&
        translate_all(&job, &problem)) {
        write_output(&job, to_terminal, &problem);
    }
    session_close(&job.session);
    free(job.listings.items);
    scene_free(job.scene);
    free(constants);
    strings_free(&job.constants);
    options_free(&options);
    return exit_status(&problem);
}

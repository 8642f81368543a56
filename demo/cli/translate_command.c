/* refract translate: the code of a scene or an IR file, with no GL context. */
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
    bool raw;
    Scene *scene;
    ARRAY(Listing) listings;
} Translate;

/* The translation, which owns the code, lasts until the session ends. */
static bool translate_pipeline(Translate *job, const SceneModules *modules, uint32_t pipeline,
                               Problem *problem) {
    Plugin *plugin = &job->session.plugin;
    refract_pipeline_info info =
        scene_pipeline_info(modules, pipeline, &job->session.options->pipeline);
    info.flags |= job->raw ? 0U : REFRACT_PIPELINE_ANNOTATE;
    info.flags |= job->scene->commands.count ? 0U : REFRACT_PIPELINE_PARTIAL;
    const uint32_t backend = job->session.options->pipeline.backend;
    info.backend = backend == REFRACT_BACKEND_AUTO ? REFRACT_BACKEND_GLSL : backend;
    refract_translation translation = {0};
    const refract_profile profile = job->session.profile;
    if (job->dump_after ? !PLUGIN_CALL(plugin, problem, translate_to_core, profile, &info,
                                       job->dump_after, &translation)
                        : !PLUGIN_CALL(plugin, problem, translate, profile, &info, &translation)) {
        return false;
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
    for (uint32_t pipeline = 0; pipeline < job->scene->pipelines.count && translated; pipeline++) {
        translated = translate_pipeline(job, &modules, pipeline, problem);
    }
    scene_modules_free(&modules);
    if (translated && !job->listings.count) {
        translated = problem_raise(problem, "it holds no %s",
                                   job->stage == REFRACT_NONE ? "shader" : "shader of that stage");
    }
    problem_locate(problem, job->scene->path, 0);
    return translated;
}

static void print_listings(const Translate *job, FILE *stream) {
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

static bool write_output(const Translate *job, Problem *problem) {
    const bool spirv =
        job->session.options->pipeline.backend == REFRACT_BACKEND_SPIRV && !job->dump_after;
    const bool several_binaries = spirv && job->listings.count > 1;
    if (job->output) {
        return several_binaries ? write_spirv_files(job, problem) : write_one_file(job, problem);
    }
    if (several_binaries || (spirv && isatty(STDOUT_FILENO))) {
        return problem_raise(problem, "SPIR-V is binary; name a file with -o NAME.spv");
    }
    print_listings(job, stdout);
    return true;
}

int translate_command(int argc, char **argv) {
    Translate job = {.stage = REFRACT_NONE};
    const Option own[] = {
        {"output", "FILE", "write there, not to standard output", 'o', .text = &job.output},
        {"stage", "STAGE", "a bare module's stage, or the only stage to print",
         .choice = &job.stage, .choices = KEYWORDS(scene_stage_names)},
        {"raw", NULL, "exactly what the driver gets, with no indents or IR lines",
         .flag = &job.raw},
        {"dump-after", "PASS", "print the core code after that pass, such as lower, instead",
         .text = &job.dump_after},
        {0},
    };
    const Usage usage = {
        .synopsis = "translate [OPTION...] FILE",
        .description = "Prints the GLSL of a scene or an IR file, for plain GL 4.5 unless a "
                       "profile is given.",
        .options = own,
        .shared = OPTIONS_PIPELINE,
        .least_operands = 1,
        .most_operands = 1,
    };
    Options options = options_parse(&usage, argc, argv);
    Problem problem = {0};
    job.scene = scene_load_shaders(options.operands[0], job.stage, &problem);
    if (job.scene && (!job.output || output_is_apart(job.output, options.operands, 1, &problem)) &&
        session_open(&job.session, &options, SESSION_NO_DRIVER, &problem) &&
        translate_all(&job, &problem)) {
        write_output(&job, &problem);
    }
    session_close(&job.session);
    free(job.listings.items);
    scene_free(job.scene);
    options_free(&options);
    return exit_status(&problem);
}

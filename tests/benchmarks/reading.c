/* A benchmark: reading PATH... From SPIR-V to GLSL with Refract and with SPIRV-Cross, on the same
 * modules: those of scenes that hold SPIR-V, or plain GLSL that is imported first. */
#include "common/files.h"
#include "import/import.h"
#include "scene/modules.h"

#include <math.h>
#include <spirv_cross_c.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 7 };
enum { REFRACT, CROSS, SIDES };

typedef struct Subject {
    Plugin *plugin;
    refract_profile profile;
    const Scene *scene;
} Subject;

static bool through_refract(const Subject *subject, Problem *problem) {
    Plugin *plugin = subject->plugin;
    SceneModules modules;
    bool done = scene_modules_parse(&modules, plugin, subject->scene, problem);
    for (uint32_t index = 0; index < subject->scene->pipelines.count && done; index++) {
        const refract_pipeline_info info = scene_pipeline_info(
            &modules, index, &(PipelineOptions){.backend = REFRACT_BACKEND_GLSL});
        refract_translation translation = {0};
        done = PLUGIN_CALL(plugin, problem, translate, subject->profile, &info, &translation) &&
               PLUGIN_CALL(plugin, problem, translation_destroy, translation);
    }
    scene_modules_free(&modules);
    return done;
}

static bool cross_compile(const refract_spirv_info *spirv, Problem *problem) {
    spvc_context context = NULL;
    spvc_parsed_ir ir = NULL;
    spvc_compiler compiler = NULL;
    spvc_compiler_options options = NULL;
    const char *glsl = NULL;
    const bool failed =
        spvc_context_create(&context) ||
        spvc_context_parse_spirv(context, spirv->code, spirv->code_bytes / sizeof(SpvId), &ir) ||
        spvc_context_create_compiler(context, SPVC_BACKEND_GLSL, ir,
                                     SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) ||
        spvc_compiler_create_compiler_options(compiler, &options) ||
        spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, 450) ||
        spvc_compiler_install_compiler_options(compiler, options) ||
        spvc_compiler_compile(compiler, &glsl);
    if (failed) {
        problem_raise(problem, "SPIRV-Cross: %s", spvc_context_get_last_error_string(context));
    }
    spvc_context_destroy(context);
    return !failed;
}

static bool through_cross(const Subject *subject, Problem *problem) {
    bool done = true;
    for (uint32_t index = 0; index < subject->scene->shaders.count && done; index++) {
        done = cross_compile(&subject->scene->shaders.items[index].spirv, problem);
    }
    return done;
}

static double processor_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static int compare(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

/* The two take turns. */
static bool measure(const Subject *subject, double medians[SIDES], Problem *problem) {
    double samples[SIDES][ROUNDS];
    for (size_t turn = 0; turn < (size_t)ROUNDS * SIDES; turn++) {
        const double start = processor_milliseconds();
        if (!(turn % SIDES == REFRACT ? through_refract : through_cross)(subject, problem)) {
            return false;
        }
        samples[turn % SIDES][turn / SIDES] = processor_milliseconds() - start;
    }
    for (size_t side = 0; side < SIDES; side++) {
        qsort(samples[side], ROUNDS, sizeof **samples, compare);
        medians[side] = samples[side][ROUNDS / 2];
    }
    return true;
}

static void print_row(const char *name, double refract, double cross) {
    printf("%-40s %12.3f %12.3f %7.3f\n", name, refract, cross, refract / cross);
}

static void measure_all(Subject subject, const Strings *paths, Problem *problem) {
    double logarithms[SIDES] = {0};
    printf("%-40s %12s %12s %7s\n", "CPU ms", "Refract", "SPIRV-Cross", "ratio");
    for (uint32_t index = 0; index < paths->count && !problem->message; index++) {
        Scene *scene = scene_open(paths->items[index], true, problem);
        double medians[SIDES];
        subject.scene = scene;
        if (scene && (scene->spirv || problem_raise(problem, "it holds no SPIR-V or GLSL")) &&
            measure(&subject, medians, problem)) {
            print_row(path_name(scene->path), medians[REFRACT], medians[CROSS]);
            logarithms[REFRACT] += log(medians[REFRACT]) / paths->count;
            logarithms[CROSS] += log(medians[CROSS]) / paths->count;
        }
        problem_locate(problem, paths->items[index], 0);
        scene_free(scene);
    }
    if (!problem->message) {
        print_row("geometric mean", exp(logarithms[REFRACT]), exp(logarithms[CROSS]));
    }
}

int main(int argc, char **argv) {
    static Plugin plugin;
    Problem problem = {0};
    Strings paths = {0};
    for (int index = 1; index < argc; index++) {
        files_find(argv[index], ".scene", &paths, &problem);
    }
    Subject subject = {.plugin = &plugin};
    if ((argc > 1 || problem_raise(&problem, "usage: reading PATH...")) && !problem.message &&
        plugin_open(&plugin, NULL, &problem) &&
        PLUGIN_CALL(&plugin, &problem, profile_create, &subject.profile) &&
        PLUGIN_CALL(&plugin, &problem, profile_set, subject.profile, "extensions", "on")) {
        measure_all(subject, &paths, &problem);
    }
    const bool failed = problem.message;
    if (failed) {
        problem_print(&problem, stderr);
    }
    problem_clear(&problem);
    plugin_close(&plugin);
    strings_free(&paths);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

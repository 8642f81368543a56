/* A benchmark: emitting FOLDER. What each emitter takes for a line of IR, apart from the passes.
 *
 * The ABI shows only a whole translation, so this links the compiler itself, and has the linker
 * give it back ends with a clock round their emitters. */
#include "common/clock.h"
#include "common/files.h"

#undef COUNT_OF /* the plugin has its own */
#include "ir/names.h"
#include "translate/backends.h"
#include "translate/translation.h"

#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 15 };

static double emitting_milliseconds;
static const Backend *real_backend;

static void emit_timed(const Shader *shader, const EmitOptions *options, Text *text) {
    const double start = clock_milliseconds();
    real_backend->emit(shader, options, text);
    emitting_milliseconds += clock_milliseconds() - start;
}

const Backend *__real_backend_for(uint32_t id);
const Backend *__wrap_backend_for(uint32_t id) {
    static Backend timed;
    real_backend = __real_backend_for(id);
    timed = *real_backend;
    timed.emit = emit_timed;
    return &timed;
}

static void require(bool condition, const char *path, const char *failure) {
    if (!condition) {
        fprintf(stderr, "%s: %s\n", path, failure);
        exit(EXIT_FAILURE);
    }
}

static int compare(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static double median_milliseconds(const Host *host, const Request *request, const char *path) {
    Profile profile = profile_plain();
    for (Extension extension = 0; extension < EXTENSION_COUNT; extension++) {
        profile.extensions[extension] = true;
    }
    double samples[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        Translation *translation;
        emitting_milliseconds = 0;
        require(translate(host, &profile, request, &translation) == REFRACT_OK, path,
                "it does not translate");
        translation_destroy(host, translation);
        samples[round] = emitting_milliseconds;
    }
    qsort(samples, ROUNDS, sizeof *samples, compare);
    return samples[ROUNDS / 2];
}

/* A scene's first shader of that stage, or null. */
static Module *first_module(const Host *host, const char *path, const char *scene, uint32_t stage) {
    char *opening = format_text("\nshader %s", name_of(REFRACT_NAMES_STAGE, stage));
    const char *found = strstr(scene, opening);
    free(opening);
    Module *module = NULL;
    if (found) {
        const Slice text = {strchr(found + 1, '\n'), strstr(found, "\nend\n")};
        require(text.end && module_parse(host, stage, path, text, 1, &module) == REFRACT_OK, path,
                "it does not parse");
    }
    return module;
}

/* `sums` is by backend. */
static void add_logarithms(const char *path, double *sums) {
    const Host host = host_from_info(&(refract_instance_info){0});
    Problem problem = {0};
    size_t bytes;
    char *scene = file_read(path, &bytes, &problem);
    require(scene, path, problem.message);
    Request request = {0};
    uint32_t lines = 0;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        const Module *module = request.modules[stage] = first_module(&host, path, scene, stage);
        lines += module ? module->body.declaration_count + module->body.instruction_count : 0;
    }
    for (uint32_t backend = REFRACT_BACKEND_GLSL; backend <= REFRACT_BACKEND_SPIRV; backend++) {
        request.state.backend = backend;
        sums[backend] += log(median_milliseconds(&host, &request, path) * 1e6 / lines);
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (request.modules[stage]) {
            module_release(&host, request.modules[stage]);
        }
    }
    free(scene);
}

int main(int argc, char **argv) {
    require(argc == 2, "usage", "emitting FOLDER");
    Strings paths = {0};
    Problem problem = {0};
    const bool found = files_find(argv[1], ".scene", &paths, &problem);
    require(found, argv[1], problem.message);
    double sums[REFRACT_BACKEND_SPIRV + 1] = {0};
    for (uint32_t index = 0; index < paths.count; index++) {
        add_logarithms(paths.items[index], sums);
    }
    printf(
        "Emitting, in ns a line of IR; the geometric mean of %u scenes: SPIR-V %.0f, GLSL %.0f\n",
        paths.count, exp(sums[REFRACT_BACKEND_SPIRV] / paths.count),
        exp(sums[REFRACT_BACKEND_GLSL] / paths.count));
    strings_free(&paths);
    return EXIT_SUCCESS;
}

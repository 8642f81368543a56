/* growth [INSTRUCTIONS]: how time and memory grow from that size to ten times it, and how long it
 * takes to refuse what is past a limit. Times are this thread's CPU time, the least of five. */
#include "common/words.h"
#include "modules.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 5, LARGEST_APP_SCENE = 16400 };

typedef struct Cost {
    double milliseconds, megabytes;
} Cost;

static Plugin plugin;

static double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

/* From text to code, or to the refusal. Takes over the text. */
static Cost measure(char *text, uint32_t backend, refract_status expected) {
    Cost cost = {INFINITY, 0};
    refract_profile profile = {0};
    plugin.api->profile_create(plugin.instance, &profile);
    plugin.api->profile_set(plugin.instance, profile, "GL_ARB_gl_spirv", "on");
    for (int round = 0; round < ROUNDS; round++) {
        refract_pipeline_info info = {.size = sizeof info, .backend = backend, .loop_limit = 100};
        refract_module *module = &info.modules[REFRACT_STAGE_COMPUTE];
        refract_translation translation = {0};
        plugin.peak_bytes = plugin.live_bytes;
        const double start = cpu_milliseconds();
        refract_status status = parse_text(&plugin, REFRACT_STAGE_COMPUTE, NULL, text, module);
        if (status == REFRACT_OK) {
            status = plugin.api->translate(plugin.instance, profile, &info, &translation);
        }
        cost = (Cost){fmin(cost.milliseconds, cpu_milliseconds() - start),
                      (double)plugin.peak_bytes * 1e-6};
        if (status != expected) {
            fprintf(stderr, "growth: status %d: %s\n", status, plugin.logged.message);
            exit(EXIT_FAILURE);
        }
        problem_clear(&plugin.logged);
        plugin.api->translation_destroy(plugin.instance, translation);
        plugin.api->module_destroy(plugin.instance, *module);
    }
    free(text);
    return cost;
}

static void print_growth(uint32_t instructions, uint32_t backend, const char *title) {
    printf("%-16s %9s %9s %6s %9s %9s %6s\n", title, "ms", "ms at 10x", "ratio", "MB", "MB at 10x",
           "ratio");
    for (size_t shape = 0; shape < SHAPE_COUNT; shape++) {
        const Cost one = measure(module_text(&shapes[shape], instructions), backend, REFRACT_OK);
        const Cost ten =
            measure(module_text(&shapes[shape], 10 * instructions), backend, REFRACT_OK);
        printf("%-16s %9.1f %9.1f %6.1f %9.1f %9.1f %6.1f\n", shapes[shape].name, one.milliseconds,
               ten.milliseconds, ten.milliseconds / one.milliseconds, one.megabytes, ten.megabytes,
               ten.megabytes / one.megabytes);
        fflush(stdout);
    }
    putchar('\n');
}

static void print_refusal(const char *what, char *text) {
    const Cost cost = measure(text, REFRACT_BACKEND_GLSL, REFRACT_ERROR_LIMIT);
    printf("%-16s %9.1f %9.1f\n", what, cost.milliseconds, cost.megabytes);
}

int main(int argc, char **argv) {
    uint64_t instructions = LARGEST_APP_SCENE;
    Problem problem = {0};
    if (argc > 1 && (!word_to_unsigned(argv[1], &instructions) || instructions < 100 ||
                     instructions > 200000)) {
        problem_raise(&problem, "growth takes a number of instructions, from 100 to 200000");
    }
    if (problem.message || !plugin_open(&plugin, NULL, &problem)) {
        problem_print(&problem, stderr);
        return EXIT_FAILURE;
    }
    cap_memory();
    print_growth((uint32_t)instructions, REFRACT_BACKEND_GLSL, "to GLSL");
    print_growth((uint32_t)instructions, REFRACT_BACKEND_SPIRV, "to SPIR-V");

    printf("%-16s %9s %9s\n", "to refuse", "ms", "MB");
    print_refusal("instructions", module_text(&shapes[SHAPE_CHAIN], 3000000));
    print_refusal("operands", repeated("Phi U32 [0,$a]", ",[0,$a]", 30000000, ""));
    print_refusal("nesting", repeated("workgroup 1 1 1\n", "loop\n", 1000000, ""));
    print_refusal("text", repeated("", "#234567\n", 40000000, ""));
    plugin_close(&plugin);
    return EXIT_SUCCESS;
}

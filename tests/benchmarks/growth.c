/* growth [INSTRUCTIONS]: how time and memory grow from that size to ten times it, and how long it
 * takes to refuse what is past a limit. Times are this thread's CPU time, the least of five. */
#include "common/words.h"
#include "import/compiler.h"
#include "modules.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 5, LARGEST_APP_SCENE = 16400, SPIRV_WORDS_EACH = 4 };

typedef struct Cost {
    double milliseconds, megabytes;
} Cost;

static Plugin plugin;

static double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

/* From the text or else the SPIR-V to code, or to the refusal. Takes over the text. */
static Cost measure(char *text, const refract_spirv_info *spirv, uint32_t backend,
                    refract_status expected) {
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
        refract_status status = text
                                    ? parse_text(&plugin, REFRACT_STAGE_COMPUTE, NULL, text, module)
                                    : plugin.api->module_from_spirv(plugin.instance, spirv, module);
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

static void print_heading(const char *title) {
    printf("%-16s %9s %9s %6s %9s %9s %6s\n", title, "ms", "ms at 10x", "ratio", "MB", "MB at 10x",
           "ratio");
}

static void print_row(const char *name, Cost one, Cost ten) {
    printf("%-16s %9.1f %9.1f %6.1f %9.1f %9.1f %6.1f\n", name, one.milliseconds, ten.milliseconds,
           ten.milliseconds / one.milliseconds, one.megabytes, ten.megabytes,
           ten.megabytes / one.megabytes);
    fflush(stdout);
}

static void print_growth(uint32_t instructions, uint32_t backend, const char *title) {
    print_heading(title);
    for (const ModuleShape *shape = shapes; shape < shapes + SHAPE_COUNT; shape++) {
        print_row(shape->name, measure(module_text(shape, instructions), NULL, backend, REFRACT_OK),
                  measure(module_text(shape, 10 * instructions), NULL, backend, REFRACT_OK));
    }
    putchar('\n');
}

typedef struct GlslShape {
    const char *name, *opener, *statement, *closer;
} GlslShape;

static CompiledGlsl compile_shape(const GlslShape *shape, uint32_t statements) {
    char *body = repeated(shape->opener, shape->statement, statements, shape->closer);
    char *text = format_text("#version 450\n"
                             "layout(local_size_x = 1) in;\n"
                             "layout(binding = 0) uniform In { vec4 c; int n; };\n"
                             "layout(binding = 0) buffer Out { vec4 result; };\n"
                             "vec4 f(vec4 x) { if (x.x > c.y) return x * c; return x + c; }\n"
                             "void main() { vec4 x = c, v[%u];\n%s result = x; }\n",
                             statements + 10, body);
    CompiledGlsl code;
    Problem problem = {0};
    if (!compile_glsl(REFRACT_STAGE_COMPUTE, text, &code, &problem)) {
        problem_print(&problem, stderr);
        exit(EXIT_FAILURE);
    }
    free(body);
    free(text);
    return code;
}

static Cost measure_reading(const GlslShape *shape, uint32_t statements) {
    const CompiledGlsl code = compile_shape(shape, statements);
    const refract_spirv_info info = {sizeof info, REFRACT_SPIRV_OPENGL, .code = code.words,
                                     .code_bytes = code.word_count * sizeof *code.words};
    const Cost cost = measure(NULL, &info, REFRACT_BACKEND_GLSL, REFRACT_OK);
    free(code.words);
    return cost;
}

static void print_reading_growth(uint32_t words) {
    enum { SAMPLE = 200 };
    static const GlslShape glsl_shapes[] = {
        {"chain", "", "x = x * c + c;\n", ""},
        {"branches", "", "if (x.x > c.x) x += c; else x *= c;\n", ""},
        {"variables", "", "if (x.x > c.x) v[__LINE__] = x; x += v[__LINE__ / 2] * c;\n", ""},
        {"loops", "", "for (int i = 0; i < n; i++) x = x * c + c;\n", ""},
        {"calls", "", "x = f(x * c) + x * x + c.wzyx;\n", ""},
        {"returns", "", "if (x.x > c.x) return; x = x * c + c;\n", ""},
        {"cases", "switch (n) {\n", "case __LINE__: x = x * float(__LINE__) + c; break;\n", "}"},
    };
    print_heading("from SPIR-V");
    for (const GlslShape *shape = glsl_shapes; shape < glsl_shapes + COUNT_OF(glsl_shapes);
         shape++) {
        const CompiledGlsl sample = compile_shape(shape, SAMPLE);
        const uint32_t statements = words * SAMPLE / sample.word_count;
        free(sample.words);
        print_row(shape->name, measure_reading(shape, statements),
                  measure_reading(shape, 10 * statements));
    }
    putchar('\n');
}

static void print_refusal(const char *what, char *text) {
    const Cost cost = measure(text, NULL, REFRACT_BACKEND_GLSL, REFRACT_ERROR_LIMIT);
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
    print_reading_growth((uint32_t)instructions * SPIRV_WORDS_EACH);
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

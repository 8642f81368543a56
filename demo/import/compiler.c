#include "import/compiler.h"

#include "common/words.h"
#include "import/glsl_text.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <refract/ir.h>
#include <stdlib.h>
#include <string.h>

typedef struct Dialect {
    glslang_client_t client;
    glslang_target_client_version_t client_version;
    int default_version; /* for text with no #version */
    glslang_profile_t default_profile;
    bool modernises; /* it takes the default whatever the text says */
} Dialect;

/* A shader is in the first of these that takes it. With no client, glslang applies none of SPIR-V's
 * rules, so it takes old versions and their built-in variables, which become plain ones. It knows
 * many extensions only as parts of a later version, hence the last row. */
static const Dialect dialects[] = {
    {GLSLANG_CLIENT_OPENGL, GLSLANG_TARGET_OPENGL_450, 460, GLSLANG_CORE_PROFILE, false},
    {GLSLANG_CLIENT_VULKAN, GLSLANG_TARGET_VULKAN_1_1, 460, GLSLANG_CORE_PROFILE, false},
    {GLSLANG_CLIENT_NONE, 0, 120, GLSLANG_NO_PROFILE, false},
    {GLSLANG_CLIENT_NONE, 0, 100, GLSLANG_ES_PROFILE, false},
    {GLSLANG_CLIENT_OPENGL, GLSLANG_TARGET_OPENGL_450, 460, GLSLANG_CORE_PROFILE, true},
};

static glslang_resource_t limits(void) {
    glslang_resource_t limits = *glslang_default_resource();
    limits.max_draw_buffers = REFRACT_MAX_COLORS;
    limits.max_texture_coords = 8;
    limits.max_atomic_counter_bindings = 8;
    limits.max_combined_texture_image_units = UINT16_MAX;
    limits.max_geometry_output_vertices = 1024;
    return limits;
}

/* The log has lines like "ERROR: 0:12: 'x' : undeclared identifier". */
static bool raise_first_error(const char *log, Problem *problem) {
    const char *error = strstr(log, "ERROR: ");
    error = error ? error + strlen("ERROR: ") : log;
    char *end = NULL;
    (void)strtoul(error, &end, 10);
    const uint32_t line = end > error && *end == ':' ? (uint32_t)strtoul(end + 1, &end, 10) : 0;
    error = line ? end + strspn(end, ": ") : error;
    error += strncmp(error, "'' :", 4) == 0 ? 4 + strspn(error + 4, " ") : 0;
    size_t length = strcspn(error, "\n");
    while (length && error[length - 1] == ' ') {
        length--;
    }
    problem_raise(problem, "%.*s", (int)length, error);
    problem->line = line;
    return false;
}

static bool generate(glslang_shader_t *shader, const glslang_input_t *input, CompiledGlsl *compiled,
                     Problem *problem) {
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    if (glslang_program_link(program, (int)input->messages)) {
        glslang_spv_options_t options = {.generate_debug_info = true, .disable_optimizer = true};
        glslang_program_set_source_file(program, input->stage, "glsl");
        glslang_program_SPIRV_generate_with_options(program, input->stage, &options);
        const char *lack = glslang_program_SPIRV_get_messages(program);
        if (lack && strstr(lack, "Missing functionality")) {
            problem_raise(problem, "glslang: %.*s", (int)strcspn(lack, "\n"), lack);
        } else {
            compiled->word_count = (uint32_t)glslang_program_SPIRV_get_size(program);
            compiled->words = ALLOCATE(uint32_t, compiled->word_count);
            glslang_program_SPIRV_get(program, compiled->words);
            compiled->words[1] = GLSLANG_TARGET_SPV_1_3;
            compiled->for_opengl = input->client != GLSLANG_CLIENT_VULKAN;
        }
    } else {
        raise_first_error(glslang_program_get_info_log(program), problem);
    }
    glslang_program_delete(program);
    return !problem->message;
}

/* With no client, blocks start as `shared`, for which glslang gives no offsets. */
static const char *default_layouts(const char *text) {
#define UNIFORM "#extension GL_ARB_uniform_buffer_object : enable\nlayout(std140) uniform;\n"
    const bool has_storage = has_identifier(text, "GL_ARB_shader_storage_buffer_object");
    return has_storage ? UNIFORM "#extension GL_ARB_shader_storage_buffer_object : enable\n"
                                 "layout(std430) buffer;\n"
           : has_identifier(text, "GL_ARB_uniform_buffer_object")
               ? UNIFORM
               : "#if __VERSION__ >= 140\nlayout(std140) uniform;\n#endif\n"
                 "#if __VERSION__ >= 430\nlayout(std430) buffer;\n#endif\n";
#undef UNIFORM
}

/* What GLSL 4.60 lacks, or calls otherwise. */
static char *old_names(uint32_t stage, const char *text) {
    static const char *const renamed[][2] = {
        {"attribute", "in"},
        {"packed", "std140"},
        {"texture1D", "texture"},
        {"texture2D", "texture"},
        {"texture3D", "texture"},
        {"textureCube", "texture"},
        {"texture2DRect", "texture"},
        {"texture2DLod", "textureLod"},
        {"texture2DProj", "textureProj"},
        {"textureQueryLOD", "textureQueryLod"},
#define ARB(name) {#name "ARB", #name}
        ARB(gl_InstanceID),
        ARB(atomicCounterAdd),
        ARB(atomicCounterSubtract),
        ARB(atomicCounterMin),
        ARB(atomicCounterMax),
        ARB(atomicCounterAnd),
        ARB(atomicCounterOr),
        ARB(atomicCounterXor),
        ARB(atomicCounterExchange),
        ARB(atomicCounterCompSwap),
#undef ARB
    };
    static const struct {
        const char *storage, *name, *size;
    } variables[] = {
        {"out", "gl_FragColor", ""},  {"out", "gl_FragData", "[8]"},
        {"out", "gl_FrontColor", ""}, {"in", "gl_Color", ""},
        {"in", "gl_Vertex", ""},      {"varying", "gl_TexCoord", "[8]"},
    };
    TextStream stream;
    FILE *preamble = text_stream_open(&stream);
    fprintf(preamble, "#define varying %s\n%s", stage == REFRACT_STAGE_FRAGMENT ? "in" : "out",
            stage == REFRACT_STAGE_COMPUTE ? "" : "#define shared std140\n");
    for (size_t row = 0; row < COUNT_OF(renamed); row++) {
        fprintf(preamble, "#define %s %s\n", renamed[row][0], renamed[row][1]);
    }
    for (size_t row = 0; row < COUNT_OF(variables); row++) {
        const char *name = variables[row].name;
        if (has_identifier(text, name)) {
            fprintf(preamble, "#define %s " STAND_IN_PREFIX "%s\n%s vec4 %s%s;\n", name, name,
                    variables[row].storage, name, variables[row].size);
        }
    }
    return text_stream_close(&stream);
}

static bool compile_as(const Dialect *dialect, uint32_t stage, const char *original,
                       CompiledGlsl *compiled, Problem *problem) {
    char *text = format_text("%s", original);
    glsl_soften_requirements(text); /* it only warns of an unknown one that is enabled */
    if (dialect->modernises) {
        glsl_drop_version(text);
    }
    const glslang_resource_t resource = limits();
    const bool has_client = dialect->client != GLSLANG_CLIENT_NONE;
    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = (glslang_stage_t)stage, /* the two have the same order */
        .client = dialect->client,
        .client_version = dialect->client_version,
        .target_language = has_client ? GLSLANG_TARGET_SPV : GLSLANG_TARGET_NONE,
        .target_language_version = has_client ? GLSLANG_TARGET_SPV_1_3 : 0,
        .code = text,
        .default_version = dialect->default_version,
        .default_profile = dialect->default_profile,
        .messages = GLSLANG_MSG_RELAXED_ERRORS_BIT | GLSLANG_MSG_SUPPRESS_WARNINGS_BIT,
        .resource = &resource,
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    /* These only let it go on without them, since nothing here maps them. */
    glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS |
                                           GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
    bool parsed = glslang_shader_preprocess(shader, &input);
    char *preamble = dialect->modernises
                         ? old_names(stage, text)
                         : format_text("%s", has_client ? "" : default_layouts(text));
    glslang_shader_set_preamble(shader, preamble);
    parsed = parsed && glslang_shader_parse(shader, &input);
    const bool done = parsed ? generate(shader, &input, compiled, problem)
                             : raise_first_error(glslang_shader_get_info_log(shader), problem);
    glslang_shader_delete(shader);
    free(preamble);
    free(text);
    return done;
}

/* glslang prints pages of its own source when it tries SPIR-V's rules on some of the others. */
static bool has_version(const Dialect *dialect, unsigned long version) {
    enum { FIRST_FOR_SPIRV = 310 };
    return dialect->client == GLSLANG_CLIENT_NONE || dialect->modernises || !version ||
           version >= FIRST_FOR_SPIRV;
}

/* An error with no line is about the version, or else comes after the whole text. */
static uint32_t reach(const Problem *error) {
    return error->line ? error->line : strncmp(error->message, "#version", 8) ? UINT32_MAX : 0;
}

bool compile_glsl(uint32_t stage, const char *text, CompiledGlsl *compiled, Problem *problem) {
    /* glslang would open any file. */
    if (glsl_may_include(text)) {
        return problem_raise(problem, "a shader cannot #include another file; give it the output "
                                      "of 'glslangValidator -E' instead");
    }
    /* Its tables of built-in functions take long to make, so they stay until the process ends. */
    glslang_initialize_process();
    /* The error that is shown is from the dialect that read furthest. */
    Problem furthest = {0};
    for (size_t index = 0; index < COUNT_OF(dialects); index++) {
        if (!has_version(&dialects[index], glsl_version(text))) {
            continue;
        }
        Problem attempt = {0};
        if (compile_as(&dialects[index], stage, text, compiled, &attempt)) {
            problem_clear(&furthest);
            return true;
        }
        if (!furthest.message || reach(&attempt) > reach(&furthest)) {
            problem_clear(&furthest);
            furthest = attempt;
        } else {
            problem_clear(&attempt);
        }
    }
    *problem = furthest;
    return false;
}

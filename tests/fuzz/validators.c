#include "validators.h"

#include "target.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <spirv-tools/libspirv.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Counts and bindings are for the profile to limit, and the profile may say anything. */
static glslang_resource_t generous_limits(void) {
    glslang_resource_t limits = *glslang_default_resource();
    limits.max_combined_texture_image_units = INT32_MAX;
    limits.max_compute_work_group_size_z = 1024;
    limits.max_geometry_output_vertices = 1024;
    limits.max_transform_feedback_interleaved_components = 512;
    return limits;
}

static void validate_glsl(uint32_t stage, const char *source) {
    const glslang_resource_t limits = generous_limits();
    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = (glslang_stage_t)stage, /* the two have the same order */
        .code = source,
        .default_version = 100,
        .default_profile = GLSLANG_NO_PROFILE,
        .resource = &limits,
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    EXPECT(glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input),
           "glslang refuses:\n%s\n%s", source, glslang_shader_get_info_log(shader));
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    EXPECT(glslang_program_link(program, GLSLANG_MSG_DEFAULT_BIT), "glslang cannot link:\n%s\n%s",
           source, glslang_program_get_info_log(program));
    glslang_program_delete(program);
    glslang_shader_delete(shader);
}

static void validate_spirv(refract_bytes code) {
    spv_context context = spvContextCreate(SPV_ENV_OPENGL_4_5);
    spv_diagnostic diagnostic = NULL;
    EXPECT(spvValidateBinary(context, code.data, code.count / 4, &diagnostic) == SPV_SUCCESS,
           "spirv-val refuses: %s", diagnostic->error);
    spvContextDestroy(context);
}

/* Most mutations leave the code as it was, and validating is the slowest step. */
static bool is_new(refract_bytes code) {
    static uint64_t recent[1 << 16];
    const uint64_t hash = XXH3_64bits(code.data, code.count);
    const bool seen = recent[(uint16_t)hash] == hash;
    recent[(uint16_t)hash] = hash;
    return !seen;
}

void validate_code(const refract_reflection *reflection,
                   const refract_bytes code[REFRACT_STAGE_COUNT]) {
    static bool started;
    started = started || glslang_initialize_process();
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (!code[stage].data || !is_new(code[stage])) {
            continue;
        }
        if (reflection->backend == REFRACT_BACKEND_SPIRV) {
            validate_spirv(code[stage]);
        } else if (!strstr(code[stage].data, "GL_EXT_shader_framebuffer_fetch")) {
            /* glslang lacks that extension. */
            validate_glsl(stage, code[stage].data);
        }
    }
}

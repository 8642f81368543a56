/* Lookups under the samplers and textures that a scene cannot describe. What the plugin does in the
 * shader is compared with what the driver does by itself. */
#include "samples.h"

#include <math.h>

enum { LOOKUPS = 256, LEVELS = 4 };

typedef struct Setting {
    GLenum name;
    float value;
} Setting;

/* Each is tried with every pair of filters. */
static const Setting settings[][3] = {
    {{GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE}, {GL_TEXTURE_WRAP_T, GL_MIRRORED_REPEAT}},
    {{GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER}, {GL_TEXTURE_COMPARE_FUNC, GL_GREATER}},
    {{GL_TEXTURE_LOD_BIAS, 1.125F}},
    {{GL_TEXTURE_LOD_BIAS, -0.875F}, {GL_TEXTURE_MIN_LOD, 1}, {GL_TEXTURE_MAX_LOD, 2}},
    {{GL_TEXTURE_MIN_LOD, 0.375F}, {GL_TEXTURE_MAX_LOD, 1.625F}},
    {{GL_TEXTURE_MIN_LOD, 1.25F}, {GL_TEXTURE_MAX_LOD, 1.25F}},
    {{GL_TEXTURE_MAX_LOD, 0}},
};
static const GLint minifiers[] = {GL_NEAREST,
                                  GL_LINEAR,
                                  GL_NEAREST_MIPMAP_NEAREST,
                                  GL_LINEAR_MIPMAP_NEAREST,
                                  GL_NEAREST_MIPMAP_LINEAR,
                                  GL_LINEAR_MIPMAP_LINEAR};
enum { SAMPLERS = COUNT_OF(settings) * COUNT_OF(minifiers) * 2 };

static GLuint sampler_of(size_t number, bool compares) {
    GLuint sampler;
    glCreateSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, number % 2 ? GL_LINEAR : GL_NEAREST);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                        minifiers[number / 2 % COUNT_OF(minifiers)]);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE,
                        compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    const Setting *row = settings[number / 2 / COUNT_OF(minifiers)];
    for (size_t index = 0; index < COUNT_OF(settings[0]) && row[index].name; index++) {
        glSamplerParameterf(sampler, row[index].name, row[index].value);
    }
    return sampler;
}

/* From 0 to 1, the same in every run. */
static float noise(void) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (float)(state >> 8) / 0x1p24F;
}

/* Its level 0 is hidden by its base level. */
static GLuint noisy_texture(GLenum target, GLenum format, GLsizei width, GLsizei height,
                            GLsizei depth) {
    static float texels[1 << 16];
    const GLenum layout = format == GL_R32F ? GL_RED : GL_DEPTH_COMPONENT;
    GLuint texture;
    glCreateTextures(target, 1, &texture);
    glTextureStorage3D(texture, 1 + LEVELS, format, width, height, depth);
    glTextureParameteri(texture, GL_TEXTURE_BASE_LEVEL, 1);
    for (GLint level = 1; level <= LEVELS; level++) {
        for (size_t index = 0; index < COUNT_OF(texels); index++) {
            texels[index] = noise();
        }
        glTextureSubImage3D(texture, level, 0, 0, 0, width >> level, height >> level,
                            target == GL_TEXTURE_3D ? depth >> level : depth, layout, GL_FLOAT,
                            texels);
    }
    return texture;
}

/* Each invocation has %x, %y and %z from -1 to 1, a %lod, a %reference, and a %zero that the
 * compiler does not know. `lookup` gives its %result. */
static refract_pipeline looking_up(const char *texture, const char *lookup) {
    refract_pipeline_info info = {.size = sizeof info};
    info.modules[REFRACT_STAGE_COMPUTE] =
        module_of(REFRACT_STAGE_COMPUTE,
                  "workgroup %d 1 1\nstorage 0\nstorage 1 write\ntexture 0 %s\n"
                  "%%id = LocalInvocationId\n%%i = CompositeExtractU32x3 %%id, 0\n"
                  "%%zero = LoadStorage32 0, 0x100000\n"
                  "%%0 = IMul32 %%i, 20\n%%1 = IAdd32 %%0, 4\n%%2 = IAdd32 %%0, 8\n"
                  "%%3 = IAdd32 %%0, 12\n%%4 = IAdd32 %%0, 16\n"
                  "%%5 = LoadStorage32 0, %%0\n%%x = BitCastF32U32 %%5\n"
                  "%%6 = LoadStorage32 0, %%1\n%%y = BitCastF32U32 %%6\n"
                  "%%7 = LoadStorage32 0, %%2\n%%z = BitCastF32U32 %%7\n"
                  "%%8 = LoadStorage32 0, %%3\n%%lod = BitCastF32U32 %%8\n"
                  "%%9 = LoadStorage32 0, %%4\n%%reference = BitCastF32U32 %%9\n"
                  "%s\n%%bits = BitCastU32F32 %%result\n"
                  "%%out = IMul32 %%i, 4\nWriteStorage32 1, %%out, %%bits\n",
                  LOOKUPS, texture, lookup);
    return created(info, NULL);
}

static GLuint operands(void) {
    float rows[LOOKUPS][5];
    for (size_t index = 0; index < LOOKUPS; index++) {
        for (size_t axis = 0; axis < 3; axis++) {
            rows[index][axis] = 2 * noise() - 1;
        }
        /* Never halfway between levels, where either is the nearest. */
        const size_t level = index / 3 % 5;
        rows[index][3] = (float)level - 1 + (float[]){0, 0.25F, 0.75F}[index % 3];
        rows[index][4] = 1.2F * noise() - 0.1F;
    }
    return buffer_of(rows, sizeof rows);
}

static void look_up(refract_pipeline pipeline, const refract_binding *bindings, float *results) {
    MUST(bind, pipeline, bindings, 3, NULL);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(bindings[1].object, 0, LOOKUPS * sizeof *results, results);
}

/* `stride` leaves out samplers, as llvmpipe compiles a shader again for each. */
static void assert_alike(refract_pipeline native, refract_pipeline emulated, GLuint texture,
                         bool compares, size_t stride) {
    refract_binding bindings[] = {{.object = operands()},
                                  {.object = buffer_of(NULL, LOOKUPS * sizeof(float))},
                                  {.object = texture}};
    for (size_t number = 0; number < SAMPLERS; number += stride) {
        float wanted[LOOKUPS];
        float found[LOOKUPS];
        bindings[2].sampler = sampler_of(number, compares);
        look_up(native, bindings, wanted);
        look_up(emulated, bindings, found);
        float sum = 0;
        for (size_t index = 0; index < LOOKUPS; index++) {
            sum += wanted[index];
            if (!(fabsf(found[index] - wanted[index]) < 0.02F)) {
                fail_msg("sampler %zu, lookup %zu: %g, not %g", number, index, (double)found[index],
                         (double)wanted[index]);
            }
        }
        assert_true(sum > 1);
    }
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

/* `lookup` has the coordinate %at and the offset %offset. */
static void assert_offsets_alike(const char *declaration, const char *offset, const char *lookup,
                                 GLuint texture, size_t stride) {
    refract_pipeline pipelines[2];
    for (size_t varies = 0; varies < 2; varies++) {
        char *text = format_text("%%du = IAdd32 %s, 3\n%%offset = %s\n"
                                 "%%at = CompositeConstructF32x3 %%x, %%y, %%z\n%s",
                                 varies ? "%zero" : "0", offset, lookup);
        pipelines[varies] = looking_up(declaration, text);
        free(text);
    }
    assert_alike(pipelines[0], pipelines[1], texture, strstr(declaration, "shadow"), stride);
}

static const char at_level[] = "%texel = ImageSampleExplicitLod 0, %at, %lod, %offset\n"
                               "%result = CompositeExtractF32x4 %texel, 0";

TEST(a_run_time_offset_is_as_a_constant_one) {
    fixture_set("GL_NV_gpu_shader5", "off");
    assert_offsets_alike("2d_array", "CompositeConstructU32x2 %du, -8", at_level,
                         noisy_texture(GL_TEXTURE_2D_ARRAY, GL_R32F, 90, 54, 2), 1);
}

TEST(a_run_time_offset_is_as_a_constant_one_in_depth_and_in_shadows) {
    fixture_set("GL_NV_gpu_shader5", "off");
    assert_offsets_alike("3d", "CompositeConstructU32x3 -2, 7, %du", at_level,
                         noisy_texture(GL_TEXTURE_3D, GL_R32F, 32, 20, 48), 11);
    assert_offsets_alike("2d_array shadow", "CompositeConstructU32x2 -1, %du",
                         "%result = ImageSampleDrefExplicitLod 0, %at, %reference, %lod, %offset",
                         noisy_texture(GL_TEXTURE_2D_ARRAY, GL_DEPTH_COMPONENT32F, 64, 64, 2), 11);
}

/* Along the axes, and of whole levels, where no driver has to estimate. */
TEST(a_run_time_offset_is_as_a_constant_one_under_gradients) {
    fixture_set("GL_NV_gpu_shader5", "off");
    assert_offsets_alike("2d_array", "CompositeConstructU32x2 %du, -2",
                         "%whole = FPFloor32 %lod\n%texels = FPExp2 %whole\n"
                         "%along = FPMul32 %texels, 0.03125\n"
                         "%gradient = CompositeConstructF32x4 %along, 0.0, 0.0, 0.03125\n"
                         "%texel = ImageGradient 0, %at, %gradient, %offset, _\n"
                         "%result = CompositeExtractF32x4 %texel, 0",
                         noisy_texture(GL_TEXTURE_2D_ARRAY, GL_R32F, 64, 64, 2), 5);
}

TEST(a_cube_array_is_compared_at_any_level_without_the_extension) {
    static const char lookup[] = "%at = CompositeConstructF32x4 %x, %y, %z, %reference\n"
                                 "%result = ImageSampleDrefExplicitLod 0, %at, %reference, %lod, _";
    const refract_pipeline native = looking_up("cube_array shadow", lookup);
    assert_int_equal(reflection_of(native).private_count, 0);
    fixture_set("GL_EXT_texture_shadow_lod", "off");
    const refract_pipeline emulated = looking_up("cube_array shadow", lookup);
    assert_alike(native, emulated,
                 noisy_texture(GL_TEXTURE_CUBE_MAP_ARRAY, GL_DEPTH_COMPONENT16, 16, 16, 12), true,
                 11);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    assert_alike(native, emulated,
                 noisy_texture(GL_TEXTURE_CUBE_MAP_ARRAY, GL_DEPTH_COMPONENT32F, 24, 24, 12), true,
                 5);
}

/* Mutable and 4 by 4, with `levels` of the three that mipmaps need. Level N holds N + 1. */
static GLuint texture_with_levels(GLint levels) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    for (GLint level = 0; level < levels; level++) {
        glTexImage2D(GL_TEXTURE_2D, level, GL_R32F, 4 >> level, 4 >> level, 0, GL_RED, GL_FLOAT,
                     NULL);
        glClearTexImage(texture, level, GL_RED, GL_FLOAT, &(float){(float)level + 1});
    }
    return texture;
}

static float first_result(const char *lookup, refract_binding texture) {
    char *text = format_text("%%origin = CompositeConstructU32x2 0, 0\n"
                             "%%at = CompositeConstructF32x2 0.5, 0.5\n%s",
                             lookup);
    const refract_binding bindings[] = {
        {0}, {.object = buffer_of(NULL, LOOKUPS * sizeof(float))}, texture};
    float results[LOOKUPS];
    look_up(looking_up("2d", text), bindings, results);
    free(text);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return results[0];
}

#define FETCH(level)                                     \
    "%texel = ImageFetch 0, %origin, _, " #level ", _\n" \
    "%read = CompositeExtractF32x4 %texel, 0\n"
#define WIDTH                                    \
    "%size = ImageQueryDimensions 0, 0, false\n" \
    "%width = CompositeExtractU32x4 %size, 0\n"  \
    "%read = ConvertF32U32 %width\n"
#define ALONE "%result = FPAdd32 %read, 0.0"
/* Ten times what is sampled at level 2, plus what was read. */
#define AND_SAMPLED                                     \
    "%colour = ImageSampleExplicitLod 0, %at, 2.0, _\n" \
    "%red = CompositeExtractF32x4 %colour, 0\n"         \
    "%result = FPFma32 %red, 10.0, %read"

TEST(a_fetch_or_a_size_needs_no_mipmaps) {
    /* GL's default filter has mipmaps, in a texture and in a sampler. */
    refract_binding lacking = {.object = texture_with_levels(1)};
    for (int turn = 0; turn < 2; turn++) {
        assert_float_equal(first_result(FETCH(0) ALONE, lacking), 1, 0);
        assert_float_equal(first_result(FETCH(0) AND_SAMPLED, lacking), 11, 0);
        assert_float_equal(first_result(WIDTH ALONE, lacking), 4, 0);
        assert_float_equal(first_result(WIDTH AND_SAMPLED, lacking), 14, 0);
        glCreateSamplers(1, &lacking.sampler);
    }
    const refract_binding whole = {texture_with_levels(3), .sampler = lacking.sampler};
    assert_float_equal(first_result(FETCH(1) AND_SAMPLED, whole), 32, 0);
    glSamplerParameteri(whole.sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    assert_float_equal(first_result(FETCH(1) ALONE, whole), 2, 0);
    assert_float_equal(first_result(FETCH(1) AND_SAMPLED, whole), 12, 0);
}

TEST(a_host_that_binds_by_itself_has_its_sampler_described) {
    fixture_set("GL_NV_gpu_shader5", "off");
    const refract_pipeline pipeline =
        looking_up("2d_array", "%du = IAdd32 %zero, 3\n%offset = CompositeConstructU32x2 %du, 1\n"
                               "%at = CompositeConstructF32x3 %x, %y, %z\n"
                               "%texel = ImageSampleExplicitLod 0, %at, %lod, %offset\n"
                               "%result = CompositeExtractF32x4 %texel, 0");
    refract_binding bindings[] = {
        {.object = operands()},
        {.object = buffer_of(NULL, LOOKUPS * sizeof(float))},
        {noisy_texture(GL_TEXTURE_2D_ARRAY, GL_R32F, 64, 64, 1), .sampler = sampler_of(35, false)}};
    const GLuint sampler = bindings[2].sampler;
    float wanted[LOOKUPS];
    float found[LOOKUPS];
    look_up(pipeline, bindings, wanted);
    bindings[2].sampler = sampler_of(0, false);
    look_up(pipeline, bindings, found);
    assert_memory_not_equal(found, wanted, sizeof found);

    glBindSampler(reflection_of(pipeline).resources[2].binding, sampler);
    MUST(bind_private, pipeline, NULL);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(bindings[1].object, 0, sizeof found, found);
    assert_memory_equal(found, wanted, sizeof found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_run_time_offset_is_as_a_constant_one),
        FIXTURE_TEST(a_run_time_offset_is_as_a_constant_one_in_depth_and_in_shadows),
        FIXTURE_TEST(a_run_time_offset_is_as_a_constant_one_under_gradients),
        FIXTURE_TEST(a_cube_array_is_compared_at_any_level_without_the_extension),
        FIXTURE_TEST(a_fetch_or_a_size_needs_no_mipmaps),
        FIXTURE_TEST(a_host_that_binds_by_itself_has_its_sampler_described),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Every lookup that the interpreter has, on each kind of texture, against the compiled one. */
#include "samples.h"

#include <math.h>

enum { SIDE = 8, TEXELS = 16, LEVELS = 5, LAYERS = 12, SHADOW_CUBE = 6 };

typedef struct Kind {
    const char *declaration;
    GLenum target;
    uint32_t axes;
    bool is_layered, is_shadow, is_in_vertex_stage;
} Kind;

static const Kind kinds[] = {
    {"2d", GL_TEXTURE_2D, 2, .is_in_vertex_stage = true},
    {"2d shadow", GL_TEXTURE_2D, 2, .is_shadow = true, .is_in_vertex_stage = true},
    {"2d_array", GL_TEXTURE_2D_ARRAY, 2, true, .is_in_vertex_stage = true},
    {"2d_array shadow", GL_TEXTURE_2D_ARRAY, 2, true, .is_shadow = true},
    {"3d", GL_TEXTURE_3D, 3, .is_in_vertex_stage = true},
    {"cube", GL_TEXTURE_CUBE_MAP, 3, .is_in_vertex_stage = true},
    [SHADOW_CUBE] = {"cube shadow", GL_TEXTURE_CUBE_MAP, 3, .is_shadow = true},
    {"cube_array", GL_TEXTURE_CUBE_MAP_ARRAY, 3, .is_layered = true},
};

typedef enum Need {
    SHADOW = 1 << 0, /* and those without it need a texture that is not one */
    EITHER = 1 << 1,
    NO_CUBE = 1 << 2,
    NO_VOLUME = 1 << 3,
    DERIVATIVES = 1 << 4,
} Need;

#define VECTOR(lookup) "%result = " lookup "\n"
#define SCALAR(lookup) "%one = " lookup "\n%result = CompositeConstructF32x4 %one, 0.0, 0.0, 0.0\n"

static const struct Lookup {
    uint32_t needs;
    const char *text;
} lookups[] = {
    {0, VECTOR("ImageSampleImplicitLod 0, %at, _, _")},
    {DERIVATIVES, VECTOR("ImageSampleImplicitLod 0, %at, 1.25, _ !bias")},
    {DERIVATIVES, VECTOR("ImageSampleImplicitLod 0, %at, 2.5, _ !lod_clamp")},
    {NO_CUBE, VECTOR("ImageSampleImplicitLod 0, %at, _, %offset")},
    {0, VECTOR("ImageSampleExplicitLod 0, %at, 1.5, _")},
    {NO_CUBE, VECTOR("ImageSampleExplicitLod 0, %at, 1.5, %offset")},
    {NO_CUBE, VECTOR("ImageSampleExplicitLod 0, %at, 1.0, %unit")},
    {NO_CUBE | NO_VOLUME, VECTOR("ImageGradient 0, %at, %slopes, _, _")},
    {NO_CUBE | NO_VOLUME, VECTOR("ImageGradient 0, %at, %slopes, %offset, _")},
    {NO_VOLUME, VECTOR("ImageGather 0, %at, _, _")},
    {NO_VOLUME, VECTOR("ImageGather 0, %at, _, _ !component=1")},
    {NO_VOLUME, VECTOR("ImageGather 0, %at, _, _ !component=2")},
    {NO_CUBE | NO_VOLUME, VECTOR("ImageGather 0, %at, %offset, _ !component=3")},
    {NO_CUBE, VECTOR("ImageFetch 0, %texel, _, 1, _")},
    {NO_CUBE, VECTOR("ImageFetch 0, %texel, %offset, 0, _")},
    {SHADOW, SCALAR("ImageSampleDrefImplicitLod 0, %at, 0.5, _, _")},
    {SHADOW | DERIVATIVES, SCALAR("ImageSampleDrefImplicitLod 0, %at, 0.5, 1.0, _ !bias")},
    {SHADOW | NO_CUBE, SCALAR("ImageSampleDrefImplicitLod 0, %at, 0.5, _, %offset")},
    {SHADOW, SCALAR("ImageSampleDrefExplicitLod 0, %at, 0.5, 0.0, _")},
    {SHADOW | NO_CUBE, SCALAR("ImageSampleDrefExplicitLod 0, %at, 0.5, 1.0, %offset")},
    {SHADOW, VECTOR("ImageGatherDref 0, %at, _, _, 0.5")},
    {SHADOW | NO_CUBE, VECTOR("ImageGatherDref 0, %at, %offset, _, 0.5")},
    {EITHER | DERIVATIVES, VECTOR("ImageQueryLod 0, %axes")},
    {EITHER, "%size = ImageQueryDimensions 0, 1, false\n"
             "%height = CompositeExtractU32x4 %size, 1\n"
             "%depth = CompositeExtractU32x4 %size, 2\n"
             "%levels = CompositeExtractU32x4 %size, 3\n"
             "%first = ConvertF32U32 %height\n"
             "%second = ConvertF32U32 %depth\n"
             "%third = ConvertF32U32 %levels\n"
             "%result = CompositeConstructF32x4 %first, %second, %third, 0.0\n"},
};

static bool is_cube(const Kind *kind) {
    return kind->target == GL_TEXTURE_CUBE_MAP || kind->target == GL_TEXTURE_CUBE_MAP_ARRAY;
}

static bool applies(uint32_t needs, const Kind *kind, uint32_t stage) {
    return (needs & EITHER || ((needs & SHADOW) != 0) == kind->is_shadow) &&
           !(needs & NO_CUBE && is_cube(kind)) &&
           !(needs & NO_VOLUME && kind->target == GL_TEXTURE_3D) &&
           (stage == REFRACT_STAGE_FRAGMENT ||
            (kind->is_in_vertex_stage && !(needs & DERIVATIVES)));
}

static refract_binding noise(const Kind *kind) {
    static float texels[4 * TEXELS * TEXELS * TEXELS];
    const GLenum format = kind->is_shadow ? GL_DEPTH_COMPONENT32F : GL_RGBA32F;
    const GLenum components = kind->is_shadow ? GL_DEPTH_COMPONENT : GL_RGBA;
    refract_binding binding = {0};
    glCreateTextures(kind->target, 1, &binding.object);
    if (kind->is_layered || kind->target == GL_TEXTURE_3D) {
        glTextureStorage3D(binding.object, LEVELS, format, TEXELS, TEXELS,
                           kind->is_layered ? LAYERS : TEXELS);
    } else {
        glTextureStorage2D(binding.object, LEVELS, format, TEXELS, TEXELS);
    }
    uint32_t state = 1;
    for (GLint level = 0; level < LEVELS; level++) {
        for (size_t index = 0; index < COUNT_OF(texels); index++) {
            state = state * 1664525 + 1013904223;
            texels[index] = (float)(state >> 24) / 255;
        }
        const GLsizei side = TEXELS >> level;
        if (kind->target == GL_TEXTURE_2D) {
            glTextureSubImage2D(binding.object, level, 0, 0, side, side, components, GL_FLOAT,
                                texels);
        } else {
            const GLsizei depth = kind->is_layered ? LAYERS : is_cube(kind) ? 6 : side;
            glTextureSubImage3D(binding.object, level, 0, 0, 0, side, side, depth, components,
                                GL_FLOAT, texels);
        }
    }
    glCreateSamplers(1, &binding.sampler);
    glSamplerParameteri(binding.sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glSamplerParameteri(binding.sampler, GL_TEXTURE_COMPARE_MODE,
                        kind->is_shadow ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    return binding;
}

/* The first `count` of a list of four operands, as one vector. */
static void write_vector(FILE *text, const char *name, const char *type, uint32_t count,
                         const char *const *parts) {
    fprintf(text, "%%%s = CompositeConstruct%sx%u %s", name, type, count, parts[0]);
    for (uint32_t index = 1; index < count && index < 4; index++) {
        fprintf(text, ", %s", parts[index]);
    }
    fputc('\n', text);
}

/* From %x and %y, which run from -1 to 1 across the target. */
static void write_lookup(FILE *text, const Kind *kind, const char *lookup) {
    const char *const place[] = {"%u", "%v", kind->axes == 3 ? "0.43" : "3.0", "1.0"};
    const uint32_t components = kind->axes + kind->is_layered;
    fputs("%u = FPFma32 %x, 0.77, 0.11\n"
          "%v = FPFma32 %y, 0.69, 0.07\n"
          "%across = FPFma32 %x, 1.5, 3.7\n"
          "%column = ConvertU32F32 %across\n"
          "%slopes = CompositeConstructF32x4 0.15, 0.02, 0.03, 0.11\n",
          text);
    write_vector(text, "at", "F32", components, place);
    write_vector(text, "axes", "F32", kind->axes, place);
    write_vector(text, "texel", "U32", components, (const char *[]){"%column", "5", "2", "0"});
    write_vector(text, "offset", "U32", kind->axes, (const char *[]){"3", "-2", "1", "0"});
    write_vector(text, "unit", "U32", kind->axes, (const char *[]){"0", "1", "0", "0"});
    fputs(lookup, text);
}

static refract_module module_with(uint32_t stage, const Kind *kind, const char *lookup) {
    char *bytes = NULL;
    size_t count = 0;
    FILE *text = open_memstream(&bytes, &count);
    fprintf(text, "texture 0 %s\n", kind->declaration);
    if (stage == REFRACT_STAGE_VERTEX) {
        fputs(triangle_text, text);
        fputs("SetAttribute Generic1X, %x, 0\n"
              "SetAttribute Generic1Y, %y, 0\n",
              text);
    } else {
        fputs("%x = GetAttribute Generic1X, 0\n%y = GetAttribute Generic1Y, 0\n", text);
    }
    if (lookup) {
        write_lookup(text, kind, lookup);
    }
    for (uint32_t index = 0; index < 4; index++) {
        const char letter = "XYZW"[index];
        if (lookup) {
            fprintf(text, "%%%c = CompositeExtractF32x4 %%result, %u\n", letter, index);
        } else if (stage == REFRACT_STAGE_FRAGMENT) {
            fprintf(text, "%%%c = GetAttribute Generic0%c, 0\n", letter, letter);
        }
        if (stage == REFRACT_STAGE_FRAGMENT) {
            fprintf(text, "SetFragColor 0, %u, %%%c\n", index, letter);
        } else if (lookup) {
            fprintf(text, "SetAttribute Generic0%c, %%%c, 0\n", letter, letter);
        }
    }
    fclose(text);
    const refract_module module = module_of(stage, "%s", bytes);
    free(bytes);
    return module;
}

typedef struct Picture {
    float values[4 * SIDE * SIDE];
} Picture;

static Picture draw(const refract_pipeline_info *info, uint32_t interpreted_stages,
                    refract_binding texture) {
    const refract_submit_info how = {sizeof how, .interpreted_stages = interpreted_stages};
    const refract_draw_values values = {sizeof values, .vertex_count = 3};
    refract_pipeline pipeline;
    Picture picture;
    MUST(pipeline_create, fixture.device, info, &how, &pipeline);
    assert_int_equal(tier_of(pipeline).interpreted_stages, interpreted_stages);
    MUST(bind, pipeline, (refract_binding[]){texture, texture}, 2, &values);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, picture.values);
    MUST(pipeline_destroy, pipeline);
    return picture;
}

/* An offset that is emulated takes the exact level of detail, which drivers only approximate. A
 * wrong texel would be off by ten times this. */
static const float tolerance = 0.05F;

static bool agrees(const Kind *kind, uint32_t stage, const char *lookup, refract_binding texture) {
    refract_pipeline_info info = {.size = sizeof info};
    for (uint32_t each = 0; each <= REFRACT_STAGE_FRAGMENT; each += REFRACT_STAGE_FRAGMENT) {
        info.modules[each] = module_with(each, kind, each == stage ? lookup : NULL);
    }
    const Picture compiled = draw(&info, 0, texture);
    const Picture interpreted = draw(&info, 1U << stage, texture);
    modules_destroy(&info);
    float worst = 0;
    for (size_t index = 0; index < COUNT_OF(compiled.values); index++) {
        const float error = fabsf(compiled.values[index] - interpreted.values[index]);
        worst = error <= worst ? worst : error;
    }
    if (!(worst <= tolerance)) {
        print_error("%s, stage %u: off by %g in %s", kind->declaration, stage, worst, lookup);
    }
    return worst <= tolerance;
}

static void compare_kinds(const Kind *first, size_t count) {
    const Dot dot = dot_open();
    GLuint target;
    glCreateTextures(GL_TEXTURE_2D, 1, &target);
    glTextureStorage2D(target, 1, GL_RGBA32F, SIDE, SIDE);
    glNamedFramebufferTexture(dot.framebuffer, GL_COLOR_ATTACHMENT0, target, 0);
    glNamedFramebufferTexture(dot.framebuffer, GL_DEPTH_ATTACHMENT, 0, 0);
    glViewport(0, 0, SIDE, SIDE);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    uint32_t wrong = 0;
    for (const Kind *kind = first; kind < first + count; kind++) {
        const refract_binding texture = noise(kind);
        for (uint32_t stage = 0; stage <= REFRACT_STAGE_FRAGMENT; stage += REFRACT_STAGE_FRAGMENT) {
            for (size_t index = 0; index < COUNT_OF(lookups); index++) {
                wrong += applies(lookups[index].needs, kind, stage) &&
                         !agrees(kind, stage, lookups[index].text, texture);
            }
        }
    }
    assert_int_equal(wrong, 0);
    dot_close(&dot);
}

TEST(each_lookup_gives_what_the_compiled_one_does) {
    new_device_at_once((refract_cache){0});
    MUST(device_probe, fixture.device);
    compare_kinds(kinds, COUNT_OF(kinds));
}

TEST(a_shadow_cube_has_levels_without_the_extension) {
    new_device_at_once((refract_cache){0});
    MUST(device_probe, fixture.device);
    fixture_set("GL_EXT_texture_shadow_lod", "off");
    compare_kinds(&kinds[SHADOW_CUBE], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_lookup_gives_what_the_compiled_one_does),
        FIXTURE_TEST(a_shadow_cube_has_levels_without_the_extension),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

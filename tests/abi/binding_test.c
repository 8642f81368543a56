/* The one-call bind, and binding by the host itself. */
#include "samples.h"

enum { UNTOUCHED = 0x55555555 };

static refract_pipeline computing(const char *text) {
    refract_pipeline_info info = {.size = sizeof info};
    info.modules[REFRACT_STAGE_COMPUTE] =
        module_of(REFRACT_STAGE_COMPUTE, "workgroup 1 1 1\nstorage 0 write\n%s\nreturn\n", text);
    return created(info, NULL);
}

static GLuint output_buffer(void) {
    return buffer_of((const uint32_t[]){UNTOUCHED, UNTOUCHED, UNTOUCHED, UNTOUCHED}, 16);
}

static GLuint texel_of(uint32_t value) {
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_R32UI, 1, 1);
    glClearTexImage(texture, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, &value);
    return texture;
}

/* Adds a cbuf's word, a texel and an image's texel. Cbuf 0 is not used. */
static const char gathering[] = "cbuf 0 size=16\n"
                                "cbuf 5 size=64\n"
                                "texture 2 2d uint\n"
                                "image 1 2d r32ui read\n"
                                "%word = GetCbufU32 5, 4\n"
                                "%at = CompositeConstructU32x2 0, 0\n"
                                "%texel = ImageFetch 2, %at, _, 0, _\n"
                                "%red = CompositeExtractF32x4 %texel, 0\n"
                                "%bits = BitCastU32F32 %red\n"
                                "%pixel = ImageRead 1, %at\n"
                                "%first = CompositeExtractU32x4 %pixel, 0\n"
                                "%part = IAdd32 %word, %bits\n"
                                "%sum = IAdd32 %part, %first\n"
                                "WriteStorage32 0, 0, %sum";
enum { UNUSED, CBUF, OUTPUT, TEXTURE, IMAGE, GATHERED };

static void fill_bindings(refract_binding bindings[GATHERED]) {
    uint32_t words[128] = {[65] = 100};
    GLuint sampler;
    glCreateSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    bindings[UNUSED] = (refract_binding){.object = 0xdead};
    bindings[CBUF] = (refract_binding){buffer_of(words, sizeof words), .offset = 256};
    bindings[OUTPUT] = (refract_binding){output_buffer(), .bytes = 4};
    bindings[TEXTURE] = (refract_binding){texel_of(20), .sampler = sampler};
    bindings[IMAGE] = (refract_binding){.object = texel_of(3)};
}

static uint32_t dispatched(GLuint output) {
    glDispatchCompute(1, 1, 1);
    return word_in(output, 0);
}

TEST(one_call_binds_every_kind_and_allocates_nothing) {
    const refract_pipeline pipeline = computing(gathering);
    refract_binding bindings[GATHERED];
    fill_bindings(bindings);
    const unsigned long long allocations = fixture.allocations;
    MUST(bind, pipeline, bindings, GATHERED, NULL);
    assert_int_equal(dispatched(bindings[OUTPUT].object), 123);

    static const uint32_t without[] = {[CBUF] = 23, [TEXTURE] = 103, [IMAGE] = 120};
    for (uint32_t index = CBUF; index < GATHERED; index++) {
        refract_binding fewer[GATHERED];
        memcpy(fewer, bindings, sizeof fewer);
        fewer[index] = (refract_binding){0};
        glNamedBufferSubData(bindings[OUTPUT].object, 0, 4, &(uint32_t){0});
        MUST(bind, pipeline, fewer, GATHERED, NULL);
        assert_int_equal(dispatched(bindings[OUTPUT].object), without[index]);
    }
    assert_int_equal(fixture.allocations, allocations);
}

TEST(an_empty_range_does_not_leave_the_last_buffer_bound) {
    const refract_pipeline pipeline = computing(gathering);
    refract_binding bindings[GATHERED];
    fill_bindings(bindings);
    MUST(bind, pipeline, bindings, GATHERED, NULL);
    bindings[CBUF].offset = 512;
    MUST(bind, pipeline, bindings, GATHERED, NULL);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_int_equal(dispatched(bindings[OUTPUT].object), 23);
}

static void bind_by_hand(const refract_resource *resource, refract_binding binding) {
    if (resource->space == REFRACT_SPACE_TEXTURE) {
        glBindTextureUnit(resource->binding, binding.object);
        glBindSampler(resource->binding, binding.sampler);
    } else if (resource->space == REFRACT_SPACE_IMAGE) {
        glBindImageTextures(resource->binding, 1, &binding.object);
    } else {
        glBindBufferRange(resource->space == REFRACT_SPACE_UNIFORM ? GL_UNIFORM_BUFFER
                                                                   : GL_SHADER_STORAGE_BUFFER,
                          resource->binding, binding.object, (GLintptr)binding.offset,
                          binding.bytes ? (GLsizeiptr)binding.bytes : resource->used_bytes);
    }
}

TEST(a_host_can_bind_from_the_reflection) {
    const refract_pipeline pipeline = computing(gathering);
    const refract_reflection reflection = reflection_of(pipeline);
    const refract_resource *resources = reflection.resources;
    assert_int_equal(reflection.resource_count, GATHERED);
    assert_int_equal(resources[UNUSED].flags & REFRACT_RESOURCE_USED, 0);
    assert_in_range(resources[CBUF].used_bytes, 8, 16);
    assert_true(resources[OUTPUT].flags & REFRACT_RESOURCE_WRITTEN);
    assert_false(resources[IMAGE].flags & REFRACT_RESOURCE_WRITTEN);

    refract_binding bindings[GATHERED];
    fill_bindings(bindings);
    glUseProgram(programs_of(pipeline).program);
    for (uint32_t index = CBUF; index < GATHERED; index++) {
        bind_by_hand(&resources[index], bindings[index]);
    }
    MUST(bind_private, pipeline, NULL);
    assert_int_equal(dispatched(bindings[OUTPUT].object), 123);

    MUST(unbound_binding, pipeline, CBUF, &bindings[CBUF]);
    /* Unless this comes first, a dispatch on NVIDIA goes on reading the old uniform buffer. */
    glUseProgram(programs_of(pipeline).program);
    bind_by_hand(&resources[CBUF], bindings[CBUF]);
    assert_int_equal(dispatched(bindings[OUTPUT].object), 23);
}

TEST(every_kind_of_unbound_texture_has_a_stand_in) {
    static const char *const kinds[] = {
        "1d",
        "1d_array uint",
        "2d sint",
        "2d_array shadow",
        "3d",
        "cube shadow",
        "cube_array",
        "rect",
        "buffer uint",
        "2d multisample",
        "2d_array multisample",
    };
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        char *text = format_text("texture 0 %s\n"
                                 "%%size = ImageQueryDimensions 0, 0, true\n"
                                 "%%width = CompositeExtractU32x4 %%size, 0\n"
                                 "WriteStorage32 0, 0, %%width",
                                 kinds[index]);
        const refract_pipeline pipeline = computing(text);
        free(text);
        refract_binding bindings[] = {{.object = output_buffer()}, {0}};
        MUST(bind, pipeline, bindings, 2, NULL);
        assert_int_equal(dispatched(bindings[0].object), 0);
        MUST(unbound_binding, pipeline, 1, &bindings[1]);
        assert_true(glIsTexture(bindings[1].object));
        assert_int_equal(glGetError(), GL_NO_ERROR);
    }
}

TEST(each_draw_sees_its_own_values) {
    const refract_pipeline pipeline = computing("%factor = ResolutionDownFactor\n"
                                                "%whole = ConvertU32F32 %factor\n"
                                                "WriteStorage32 0, 0, %whole");
    const refract_binding outputs[] = {
        {.object = output_buffer()}, {.object = output_buffer()}, {.object = output_buffer()}};
    refract_draw_values values = {sizeof values, .resolution_down_factor = 4};
    MUST(bind, pipeline, &outputs[0], 1, &values);
    glDispatchCompute(1, 1, 1);
    MUST(bind, pipeline, &outputs[1], 1, NULL);
    glDispatchCompute(1, 1, 1);
    MUST(bind, pipeline, &outputs[2], 1, NULL);
    values.resolution_down_factor = 6;
    values.size = offsetof(refract_draw_values, scaled_textures);
    MUST(bind_private, pipeline, &values);
    glDispatchCompute(1, 1, 1);
    assert_int_equal(word_in(outputs[0].object, 0), 4);
    assert_int_equal(word_in(outputs[1].object, 0), 1);
    assert_int_equal(word_in(outputs[2].object, 0), 6);
}

/* workaround aliased-images */
TEST(only_a_texture_in_two_formats_takes_a_warm_up_draw) {
    fixture_set("aliased-images", "on");
    const refract_pipeline pipeline = computing("image 0 2d r32ui write\n"
                                                "image 1 2d rgba8ui read\n"
                                                "%at = CompositeConstructU32x2 0, 0\n"
                                                "%texel = ImageRead 1, %at\n"
                                                "ImageWrite 0, %at, %texel");
    refract_binding bindings[] = {{0}, {.object = texel_of(1)}, {.object = texel_of(2)}};
    const unsigned long long launches = faulty_driver.indirect_launches;
    MUST(bind, pipeline, bindings, 3, NULL);
    assert_int_equal(faulty_driver.indirect_launches, launches);
    bindings[2] = bindings[1];
    MUST(bind, pipeline, bindings, 3, NULL);
    assert_int_equal(faulty_driver.indirect_launches, launches + 1);
}

TEST(an_srgb_texture_is_an_image_through_a_view) {
    const refract_pipeline pipeline = computing("image 0 2d rgba8 read\n"
                                                "%at = CompositeConstructU32x2 0, 0\n"
                                                "%texel = ImageRead 0, %at\n"
                                                "%bits = CompositeExtractU32x4 %texel, 0\n"
                                                "%red = BitCastF32U32 %bits\n"
                                                "%scaled = FPFma32 %red, 255.0, 0.5\n"
                                                "%byte = ConvertU32F32 %scaled\n"
                                                "WriteStorage32 0, 0, %byte");
    GLuint texture;
    GLuint view;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_SRGB8_ALPHA8, 1, 1);
    glTextureSubImage2D(texture, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, (uint8_t[4]){128});
    glGenTextures(1, &view);
    glTextureView(view, GL_TEXTURE_2D, texture, GL_RGBA8, 0, 1, 0, 1);
    const refract_binding bindings[] = {{.object = output_buffer()}, {.object = view}};
    MUST(bind, pipeline, bindings, 2, NULL);
    assert_int_equal(dispatched(bindings[0].object), 128);
}

TEST(a_pipeline_that_is_not_ready_binds_nothing) {
    const refract_pipeline pipeline = submitted(painter(1), NULL);
    const unsigned long long calls = faulty_driver.calls;
    GIVES(REFRACT_PENDING, bind, pipeline, NULL, 0, NULL);
    GIVES(REFRACT_PENDING, bind_private, pipeline, NULL);
    assert_int_equal(faulty_driver.calls, calls);
    assert_int_equal(fixture.heard.errors, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(one_call_binds_every_kind_and_allocates_nothing),
        FIXTURE_TEST(an_empty_range_does_not_leave_the_last_buffer_bound),
        FIXTURE_TEST(a_host_can_bind_from_the_reflection),
        FIXTURE_TEST(every_kind_of_unbound_texture_has_a_stand_in),
        FIXTURE_TEST(each_draw_sees_its_own_values),
        FIXTURE_TEST(only_a_texture_in_two_formats_takes_a_warm_up_draw),
        FIXTURE_TEST(an_srgb_texture_is_an_image_through_a_view),
        FIXTURE_TEST(a_pipeline_that_is_not_ready_binds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

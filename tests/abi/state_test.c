/* Each call changes only the GL state that its documentation names. */
#include "samples.h"
#include "snapshot.h"

static Snapshot before;

static void assert_changed(const char *expected, int line) {
    char *changes = snapshot_changes(&before);
    _assert_string_equal(changes, expected, __FILE__, line);
    free(changes);
}
#define CHANGES(expected, ...) ((void)(__VA_ARGS__), assert_changed(expected, __LINE__))
#define KEEPS_STATE(...) CHANGES("", __VA_ARGS__)

/* As a host leaves it in the middle of a frame, and as unlike what the plugin needs as can be. */
static void disturb_state(void) {
    static const GLenum switches[] = {GL_BLEND,        GL_CLIP_DISTANCE0,    GL_CLIP_DISTANCE7,
                                      GL_CULL_FACE,    GL_DEPTH_TEST,        GL_POLYGON_SMOOTH,
                                      GL_STENCIL_TEST, GL_RASTERIZER_DISCARD};
    static const GLenum targets[] = {GL_ARRAY_BUFFER,         GL_DISPATCH_INDIRECT_BUFFER,
                                     GL_DRAW_INDIRECT_BUFFER, GL_PIXEL_PACK_BUFFER,
                                     GL_PIXEL_UNPACK_BUFFER,  GL_UNIFORM_BUFFER,
                                     GL_SHADER_STORAGE_BUFFER};
    const GLuint buffer = buffer_of(NULL, 1024);
    GLuint objects[6];
    glCreateTextures(GL_TEXTURE_2D, 1, &objects[0]);
    glCreateTextures(GL_TEXTURE_3D, 1, &objects[1]);
    glCreateSamplers(1, &objects[2]);
    glCreateVertexArrays(1, &objects[3]);
    glCreateFramebuffers(1, &objects[4]);
    glCreateProgramPipelines(1, &objects[5]);
    for (GLuint index = 0; index < 4; index++) {
        glBindBufferRange(GL_UNIFORM_BUFFER, index, buffer, 256, 48);
        glBindTextureUnit(index, objects[0]);
        glBindTextureUnit(index, objects[1]);
        glBindSampler(index, objects[2]);
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBindVertexArray(objects[3]);
    glBindFramebuffer(GL_FRAMEBUFFER, objects[4]);
    glBindProgramPipeline(objects[5]);
    glUseProgram(programs_of(created(painter(200), NULL)).program);
    for (size_t index = 0; index < COUNT_OF(switches); index++) {
        glEnable(switches[index]);
    }
    for (size_t index = 0; index < COUNT_OF(targets); index++) {
        glBindBuffer(targets[index], buffer);
    }
    glActiveTexture(GL_TEXTURE5);
    glEnablei(GL_SCISSOR_TEST, 0);
    glScissor(9, 9, 1, 1);
    glViewport(7, 7, 3, 3);
    glFrontFace(GL_CW);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glDepthFunc(GL_NEVER);
    glStencilFunc(GL_NEVER, 0, 0);
    glColorMask(false, false, false, false);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 99);
    strings_free(&before);
    before = snapshot_take();
}

static char *probed_profile(void) {
    refract_profile profile;
    refract_blob blob;
    refract_bytes text;
    MUST(device_probe, fixture.device);
    MUST(device_get_profile, fixture.device, &profile);
    MUST(profile_print, profile, &blob);
    MUST(blob_bytes, blob, &text);
    return strdup(text.data);
}

TEST(probes_neither_change_state_nor_depend_on_it) {
    char *plain = probed_profile();
    fixture_new_device();
    disturb_state();
    char *disturbed = NULL;
    KEEPS_STATE(disturbed = probed_profile());
    assert_string_equal(disturbed, plain);
    free(disturbed);
    free(plain);
}

static refract_pipeline_info with_stage(uint32_t stage, const char *text) {
    refract_pipeline_info info = painter(3);
    info.modules[stage] = module_of(stage, "%s\nreturn\n", text);
    return info;
}

TEST(compiling_changes_nothing) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_submit_info how = keyed(cache, "key", 0);
    refract_pipeline_info separable = painter(2);
    separable.flags = REFRACT_PIPELINE_SEPARABLE;
    const refract_pipeline_info requests[] = {
        adder(1),
        painter(1),
        separable,
        with_stage(REFRACT_STAGE_TESS_EVAL, "domain quads equal cw"),
        with_stage(REFRACT_STAGE_GEOMETRY, "input_topology lines_adjacency\n"
                                           "output_topology points\n"
                                           "output_vertices 1\n"
                                           "EmitVertex 0"),
    };
    disturb_state();
    const refract_device hosts = fixture.device;
    const refract_device_info info = fixture_device_info();
    KEEPS_STATE(MUST(device_create, &info, &fixture.device));
    for (size_t index = 0; index < COUNT_OF(requests); index++) {
        refract_pipeline pipeline = {0};
        KEEPS_STATE(pipeline = submitted(requests[index], &how));
        for (refract_status status = REFRACT_PENDING; status == REFRACT_PENDING;) {
            KEEPS_STATE(status = CALL(device_pump, fixture.device, 0));
        }
        KEEPS_STATE(programs_of(pipeline));
        KEEPS_STATE(MUST(pipeline_destroy, pipeline));
        KEEPS_STATE(MUST(pipeline_wait, stored(cache, "key", 0)));
        assert_int_equal(glGetError(), GL_NO_ERROR);
    }
    /* The separable one has a build for each stage. */
    assert_int_equal(faulty_driver.indirect_launches, 2 * (COUNT_OF(requests) + 1));
    KEEPS_STATE(created(adder(2), NULL));
    KEEPS_STATE(MUST(device_destroy, fixture.device, REFRACT_CONTEXT_CURRENT));
    fixture.device = hosts;
}

TEST(binding_changes_only_the_points_in_the_reflection) {
    const refract_override unit = {sizeof unit, REFRACT_STAGE_COMPUTE,    REFRACT_RESOURCE_TEXTURE,
                                   0,           REFRACT_OVERRIDE_BINDING, .binding = 6};
    refract_pipeline_info info = {
        sizeof info,         .reserved_uniform_first = 7,    .reserved_uniform_count = 1,
        .override_count = 1, .override_stride = sizeof unit, .overrides = &unit};
    info.modules[REFRACT_STAGE_COMPUTE] =
        module_of(REFRACT_STAGE_COMPUTE, "%s",
                  "workgroup 1 1 1\n"
                  "cbuf 0 size=16\n"
                  "storage 0 write\n"
                  "texture 0 1d\n"
                  "%factor = ResolutionDownFactor\n"
                  "%texel = ImageSampleExplicitLod 0, %factor, 0.0, _\n"
                  "%red = CompositeExtractF32x4 %texel, 0\n"
                  "%bits = BitCastU32F32 %red\n"
                  "WriteStorage32 0, 0, %bits\n"
                  "return\n");
    const refract_pipeline pipeline = created(info, NULL);
    refract_binding bindings[3] = {[1] = {.object = buffer_of(NULL, 16)}};
    disturb_state();
    KEEPS_STATE(MUST(unbound_binding, pipeline, 2, &bindings[2]));
    CHANGES("UNIFORM_BUFFER_BINDING[7] ", MUST(bind_private, pipeline, NULL));
    CHANGES("CURRENT_PROGRAM SHADER_STORAGE_BUFFER_BINDING[0] SHADER_STORAGE_BUFFER_SIZE[0] "
            "TEXTURE_BINDING_1D[6] ",
            MUST(bind, pipeline, bindings, 3, NULL));
}

TEST(a_pending_gl_error_is_left_for_the_host) {
    glEnable(GL_RGBA8);
    MUST(device_probe, fixture.device);
    MUST(pipeline_wait, submitted(painter(1), NULL));
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
}

TEST(a_warm_up_draw_counts_in_no_query) {
    GLuint query;
    GLuint primitives = 1;
    glCreateQueries(GL_PRIMITIVES_GENERATED, 1, &query);
    glBeginQuery(GL_PRIMITIVES_GENERATED, query);
    MUST(pipeline_wait, submitted(painter(1), NULL));
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &primitives);
    assert_int_equal(faulty_driver.indirect_launches, 1);
    assert_int_equal(primitives, 0);
}

static void assert_nothing_is_borrowed(void) {
    strings_free(&before);
    before = snapshot_take();
    KEEPS_STATE(MUST(pipeline_wait, submitted(painter(1), NULL)));
    KEEPS_STATE(REFUSES(REFRACT_ERROR_ARGUMENT, "probes cannot run", device_probe, fixture.device));
    assert_int_equal(faulty_driver.indirect_launches, 0);
}

TEST(a_deleted_program_that_is_current_stays_so) {
    const refract_pipeline pipeline = created(painter(2), NULL);
    MUST(bind, pipeline, NULL, 0, NULL);
    MUST(pipeline_destroy, pipeline);
    assert_nothing_is_borrowed();
}

TEST(active_transform_feedback_is_left_alone) {
    refract_pipeline_info info = {.size = sizeof info};
    info.modules[REFRACT_STAGE_VERTEX] = module_of(
        REFRACT_STAGE_VERTEX, "output position xfb=0:0:16\nSetAttribute PositionX, 1.0, 0\nreturn");
    MUST(bind, created(info, NULL), NULL, 0, NULL);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer_of(NULL, 64));
    glBeginTransformFeedback(GL_POINTS);
    assert_nothing_is_borrowed();
    glEndTransformFeedback();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(probes_neither_change_state_nor_depend_on_it),
        FIXTURE_TEST(compiling_changes_nothing),
        FIXTURE_TEST(binding_changes_only_the_points_in_the_reflection),
        FIXTURE_TEST(a_pending_gl_error_is_left_for_the_host),
        FIXTURE_TEST(a_warm_up_draw_counts_in_no_query),
        FIXTURE_TEST(a_deleted_program_that_is_current_stays_so),
        FIXTURE_TEST(active_transform_feedback_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A host may give two stages' constant buffers one binding, whatever each reads from it. */
#include "samples.h"

static const char reads_a_float[] = "cbuf 0 size=16\n"
                                    "%1 = GetCbufF32 0, 4\n"
                                    "%2 = FPMul32 %1, 2.0\n"
                                    "SetAttribute Generic0X, %2, 0\n";
static const char reads_an_integer[] = "cbuf 2 size=48\n"
                                       "storage 0 write\n"
                                       "input 0 flat\n"
                                       "%1 = GetAttribute Generic0X, 0\n"
                                       "%2 = ConvertU32F32 %1\n"
                                       "%3 = GetCbufU32 2, 40\n"
                                       "%4 = IAdd32 %2, %3\n"
                                       "WriteStorage32 0, 0, %4\n";

static refract_pipeline sharing_pipeline(void) {
    const refract_override overrides[] = {
        {sizeof *overrides, REFRACT_STAGE_VERTEX, REFRACT_RESOURCE_CBUF, .slot = 0,
         .flags = REFRACT_OVERRIDE_BINDING, .binding = 5},
        {sizeof *overrides, REFRACT_STAGE_FRAGMENT, REFRACT_RESOURCE_CBUF, .slot = 2,
         .flags = REFRACT_OVERRIDE_BINDING, .binding = 5},
    };
    refract_pipeline_info info = {.size = sizeof info,
                                  .backend = REFRACT_BACKEND_SPIRV,
                                  .override_count = 2,
                                  .override_stride = sizeof *overrides,
                                  .overrides = overrides};
    info.modules[REFRACT_STAGE_VERTEX] = module_of(REFRACT_STAGE_VERTEX, "%s", reads_a_float);
    info.modules[REFRACT_STAGE_FRAGMENT] =
        module_of(REFRACT_STAGE_FRAGMENT, "%s", reads_an_integer);
    return created(info, NULL);
}

static void draw_one_point(void) {
    GLuint framebuffer;
    GLuint vertex_array;
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferParameteri(framebuffer, GL_FRAMEBUFFER_DEFAULT_WIDTH, 1);
    glNamedFramebufferParameteri(framebuffer, GL_FRAMEBUFFER_DEFAULT_HEIGHT, 1);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glViewport(0, 0, 1, 1);
    glDrawArrays(GL_POINTS, 0, 1);
    glDeleteVertexArrays(1, &vertex_array);
    glDeleteFramebuffers(1, &framebuffer);
}

TEST(two_stages_read_one_binding_as_different_types) {
    const uint32_t words[12] = {[1] = 0x41a00000 /* 20.0 */, [10] = 300};
    const GLuint buffers[] = {buffer_of(words, sizeof words), buffer_of(words, sizeof words)};
    const refract_binding bindings[] = {
        {.object = buffers[0]}, {.object = buffers[0]}, {.object = buffers[1]}};
    MUST(bind, sharing_pipeline(), bindings, 3, NULL);
    draw_one_point();
    assert_int_equal(word_in(buffers[1], 0), 340);
    glDeleteBuffers(2, buffers);
    glUseProgram(0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(two_stages_read_one_binding_as_different_types)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

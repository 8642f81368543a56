/* Captures from a host whose objects are not a scene's: each must replay to the host's own pixels.
 */
#include "common/files.h"
#include "samples.h"
#include "snapshot.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIDE = 8, STREAM_BYTES = 8 << 20, STREAM_AT = 4 << 20 };

typedef struct Host {
    refract_pipeline_info pipeline;
    refract_binding bindings[2];
    refract_capture_info info;
    GLuint framebuffer, stream;
} Host;

static void make_target(Host *host) {
    GLuint renderbuffers[2];
    glCreateRenderbuffers(2, renderbuffers);
    glNamedRenderbufferStorage(renderbuffers[0], GL_RGBA8, SIDE, SIDE);
    glNamedRenderbufferStorage(renderbuffers[1], GL_DEPTH24_STENCIL8, 2 * SIDE, 2 * SIDE);
    glCreateFramebuffers(1, &host->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, host->framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT3, GL_RENDERBUFFER,
                              renderbuffers[0]);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                              renderbuffers[1]);
    glDrawBuffer(GL_COLOR_ATTACHMENT3);
    glReadBuffer(GL_COLOR_ATTACHMENT3);
    glViewport(0, 0, SIDE, SIDE);
    /* The depth test keeps the draw out of the last two columns. */
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0.2F, 0.4F, 0.6F, 1});
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0.25F, 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, SIDE - 2, SIDE);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    glScissor(0, 1, SIDE, SIDE);
    glEnable(GL_DEPTH_TEST);
}

/* Constants, a constant input and the vertices all lie far into one buffer, which is not zeros. */
static void make_stream(Host *host) {
    static const float data[] = {0.125F, 0, 0, 0, 0.75F, 0, -1, -1, 3, -1, -1, 3};
    glCreateBuffers(1, &host->stream);
    glNamedBufferStorage(host->stream, STREAM_BYTES, NULL, GL_DYNAMIC_STORAGE_BIT);
    glClearNamedBufferData(host->stream, GL_R8, GL_RED, GL_UNSIGNED_BYTE, "x");
    glNamedBufferSubData(host->stream, STREAM_AT, sizeof data, data);
    GLuint array = 0;
    glCreateVertexArrays(1, &array);
    glBindVertexArray(array);
    glBindVertexBuffer(5, host->stream, 16, 8);
    glVertexAttribFormat(0, 2, GL_FLOAT, GL_FALSE, 8);
    glVertexAttribBinding(0, 5);
    glBindVertexBuffer(1, host->stream, STREAM_AT + 16, 0);
    glVertexAttribFormat(1, 1, GL_FLOAT, GL_FALSE, 0);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    host->bindings[0] = (refract_binding){host->stream, .offset = STREAM_AT, .bytes = 16};
}

static void host_open(Host *host) {
    *host = (Host){.pipeline = {.size = sizeof host->pipeline}};
    host->pipeline.modules[REFRACT_STAGE_VERTEX] =
        module_of(REFRACT_STAGE_VERTEX, "%s",
                  "%x = GetAttribute Generic0X, 0\n%y = GetAttribute Generic0Y, 0\n"
                  "%scale = GetAttribute Generic1X, 0\n"
                  "SetAttribute PositionX, %x, 0\nSetAttribute PositionY, %y, 0\n"
                  "%u = FPMul32 %x, %scale\nSetAttribute Generic0X, %u, 0\nreturn\n");
    host->pipeline.modules[REFRACT_STAGE_FRAGMENT] = module_of(
        REFRACT_STAGE_FRAGMENT, "%s",
        "cbuf 1 size=16\ntexture 2 2d\n%step = GetCbufF32 1, 0\n%u = GetAttribute Generic0X, 0\n"
        "%y = GetAttribute PositionY, 0\n%v = FPMul32 %y, %step\n"
        "%at = CompositeConstructF32x2 %u, %v\n%texel = ImageSampleExplicitLod 2, %at, 1.0, _\n"
        "%r = CompositeExtractF32x4 %texel, 0\n%g = CompositeExtractF32x4 %texel, 1\n"
        "%b = CompositeExtractF32x4 %texel, 2\n%a = CompositeExtractF32x4 %texel, 3\n"
        "SetFragColor 0, 0, %r\nSetFragColor 0, 1, %g\nSetFragColor 0, 2, %b\n"
        "SetFragColor 0, 3, %a\nreturn\n");
    make_target(host);
    make_stream(host);
    host->info = (refract_capture_info){
        .size = sizeof host->info,
        .pipeline = &host->pipeline,
        .bindings = host->bindings,
        .binding_count = COUNT_OF(host->bindings),
        .mode = GL_TRIANGLES,
        .first = STREAM_AT / 8,
        .count = 3,
    };
}

/* Three levels of arbitrary texels, which it samples by its own settings. */
static GLuint give_texture(Host *host, GLenum format) {
    uint8_t texels[16 * 16 * 4];
    for (size_t index = 0; index < sizeof texels; index++) {
        texels[index] = (uint8_t)(index * index / 7 + index * 37);
    }
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 3, format, 16, 16);
    for (GLint level = 0; level < 3; level++) {
        glTextureSubImage2D(texture, level, 0, 0, 16 >> level, 16 >> level, GL_RGBA,
                            GL_UNSIGNED_BYTE, texels);
    }
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT);
    host->bindings[1].object = texture;
    return texture;
}

static char *captured(const Host *host) {
    Snapshot state = snapshot_take();
    refract_blob blob;
    refract_bytes text;
    MUST(capture, fixture.device, &host->info, &blob);
    MUST(blob_bytes, blob, &text);
    char *scene = format_text("%s", (const char *)text.data);
    MUST(blob_destroy, blob);
    char *changes = snapshot_changes(&state);
    assert_string_equal(changes, "");
    free(changes);
    strings_free(&state);
    return scene;
}

static void assert_tool_passes(const char *path) {
    const pid_t child = fork();
    if (child == 0) {
        execl(TOOL, TOOL, "run", "--no-skips", path, NULL);
        _exit(EXIT_FAILURE);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

/* Draws, and has another process play the capture with those pixels as its expectation. */
static void assert_replays(const Host *host, char *scene) {
    refract_pipeline pipeline;
    MUST(pipeline_create, fixture.device, &host->pipeline, NULL, &pipeline);
    MUST(bind, pipeline, host->bindings, COUNT_OF(host->bindings), NULL);
    glDrawArrays(GL_TRIANGLES, (GLint)host->info.first, 3);
    uint8_t pixels[SIDE * SIDE * 4];
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    assert_memory_not_equal(pixels + SIDE * 4, pixels + SIDE * 4 * 4, SIDE * 4);
    MUST(pipeline_destroy, pipeline);

    const char *path = fixture_path("captured.scene");
    FILE *file = fopen(path, "w");
    fprintf(file, "%stolerance 0.004\nexpect pixels 0 0 %d %d u8", scene, SIDE, SIDE);
    for (size_t index = 0; index < sizeof pixels; index++) {
        fprintf(file, " %u", pixels[index]);
    }
    assert_int_equal(fclose(file), 0);
    assert_tool_passes(path);
    free(scene);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 0, 0, 0});
    glDepthFunc(GL_LEQUAL);
}

TEST(formats_that_scenes_lack_are_widened) {
    static const GLenum formats[] = {GL_RGB8, GL_RGB565, GL_SRGB8, GL_RGB9_E5,
                                     GL_COMPRESSED_RG_RGTC2};
    Host host;
    host_open(&host);
    for (size_t index = 0; index < COUNT_OF(formats); index++) {
        give_texture(&host, formats[index]);
        char *scene = captured(&host);
        assert_null(strstr(scene, "Left out"));
        assert_in_range(strlen(scene), 1, 20000);
        assert_replays(&host, scene);
    }
}

TEST(a_texture_is_taken_as_the_shader_sees_it) {
    Host host;
    host_open(&host);
    const GLuint texture = give_texture(&host, GL_RG16F);
    glTextureParameteriv(texture, GL_TEXTURE_SWIZZLE_RGBA,
                         (GLint[]){GL_GREEN, GL_ONE, GL_RED, GL_ZERO});
    glTextureParameteri(texture, GL_TEXTURE_BASE_LEVEL, 1);
    assert_replays(&host, captured(&host));
    glTextureParameteri(texture, GL_TEXTURE_MAX_LEVEL, 1);
    assert_replays(&host, captured(&host));
}

TEST(a_layer_and_level_can_be_the_target) {
    Host host;
    host_open(&host);
    give_texture(&host, GL_RGBA8);
    GLuint cube = 0;
    glCreateTextures(GL_TEXTURE_CUBE_MAP, 1, &cube);
    glTextureStorage2D(cube, 2, GL_RGBA8, 2 * SIDE, 2 * SIDE);
    glClearTexImage(cube, 1, GL_RGBA, GL_UNSIGNED_BYTE, "none");
    glClearTexSubImage(cube, 1, 0, 0, 4, SIDE, SIDE, 1, GL_RGBA, GL_UNSIGNED_BYTE, "this");
    glNamedFramebufferTextureLayer(host.framebuffer, GL_COLOR_ATTACHMENT3, cube, 1, 4);
    assert_replays(&host, captured(&host));
}

TEST(the_hosts_pixel_storage_does_not_matter) {
    Host host;
    host_open(&host);
    give_texture(&host, GL_RGBA16);
    char *plain = captured(&host);
    glPixelStorei(GL_PACK_ROW_LENGTH, 100);
    glPixelStorei(GL_PACK_SWAP_BYTES, GL_TRUE);
    glPixelStorei(GL_PACK_SKIP_ROWS, 3);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, host.stream);
    char *hindered = captured(&host);
    assert_string_equal(hindered, plain);
    GLint value = 0;
    glGetIntegerv(GL_PACK_ROW_LENGTH, &value);
    assert_int_equal(value, 100);
    glGetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &value);
    assert_int_equal(value, host.stream);
    free(plain);
    free(hindered);
}

TEST(what_is_left_out_is_named_and_notes_stay_comments) {
    Host host;
    host_open(&host);
    glTextureParameteri(give_texture(&host, GL_RGBA8), GL_TEXTURE_WRAP_R, GL_CLAMP_TO_BORDER);
    glEnable(GL_STENCIL_TEST);
    host.info.notes = "A game\r\nsize 1 1\rshader vertex\n\nend";
    char *scene = captured(&host);
    assert_non_null(strstr(scene, "# A game\n# size 1 1 shader vertex\n"));
    assert_non_null(strstr(scene, "# Left out: the stencil test."));
    assert_heard("leaves out the stencil test");
    assert_heard("wrap mode 0x812d");
    assert_replays(&host, scene);
}

TEST(mistakes_are_named) {
    Host host;
    host_open(&host);
    refract_capture_info *info = &host.info;
    refract_blob blob;
    host.bindings[1].object = 999;
    REFUSES(REFRACT_ERROR_ARGUMENT, "fragment texture 2", capture, fixture.device, info, &blob);
    host.bindings[1].object = 0;
    info->binding_count = 1;
    REFUSES(REFRACT_ERROR_ARGUMENT, "1 bindings for", capture, fixture.device, info, &blob);
    info->binding_count = 2;
    info->mode = 7;
    REFUSES(REFRACT_ERROR_ARGUMENT, "0x7 is not", capture, fixture.device, info, &blob);
    info->mode = GL_TRIANGLES;
    info->index_type = GL_FLOAT;
    REFUSES(REFRACT_ERROR_ARGUMENT, "type of index", capture, fixture.device, info, &blob);
    info->index_type = GL_UNSIGNED_INT;
    REFUSES(REFRACT_ERROR_ARGUMENT, "needs an element buffer", capture, fixture.device, info,
            &blob);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, host.stream);
    info->first = STREAM_BYTES / 4 - 2;
    REFUSES(REFRACT_ERROR_ARGUMENT, "does not hold 3", capture, fixture.device, info, &blob);
    info->pipeline = NULL;
    REFUSES(REFRACT_ERROR_ARGUMENT, "info.pipeline", capture, fixture.device, info, &blob);
    info->cache = fixture_cache("empty", 0);
    GIVES(REFRACT_ERROR_NOT_FOUND, capture, fixture.device, info, &blob);
    assert_int_equal(blob.id, 0);
}

TEST(memory_may_run_out_anywhere) {
    Host host;
    host_open(&host);
    give_texture(&host, GL_RGB8);
    const uint32_t objects = count_objects(256);
    refract_status status = REFRACT_ERROR_MEMORY;
    for (unsigned step = 1; status == REFRACT_ERROR_MEMORY; step++) {
        refract_blob blob;
        fixture.failing_allocation = fixture.allocations + step;
        status = CALL(capture, fixture.device, &host.info, &blob);
        assert_int_equal(count_objects(256), objects);
        assert_true(step > 1 || status == REFRACT_ERROR_MEMORY);
    }
    fixture.failing_allocation = 0;
    assert_int_equal(status, REFRACT_OK);
}

static void attach_renderbuffer(GLenum point, GLenum format, GLsizei samples) {
    GLuint renderbuffer = 0;
    glCreateRenderbuffers(1, &renderbuffer);
    glNamedRenderbufferStorageMultisample(renderbuffer, samples, format, SIDE, SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, renderbuffer);
}

static void attach_texture(GLenum point, GLenum format, GLsizei samples) {
    const GLenum target = samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    if (samples) {
        glTexImage2DMultisample(target, samples, format, SIDE, SIDE, GL_TRUE);
    } else {
        glTexImage2D(target, 0, (GLint)format, SIDE, SIDE, 0, format,
                     format == GL_DEPTH_STENCIL ? GL_UNSIGNED_INT_24_8 : GL_UNSIGNED_BYTE, NULL);
    }
    glFramebufferTexture(GL_FRAMEBUFFER, point, texture, 0);
}

/* The capture of a target of these formats. Its depths keep the draw out of the last two columns.
 */
static char *captured_with(Host *host, const GLenum formats[2], bool are_textures,
                           GLsizei samples) {
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
    for (int is_depth = 0; is_depth < 2; is_depth++) {
        (are_textures ? attach_texture : attach_renderbuffer)(
            is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT3, formats[is_depth], samples);
    }
    glScissor(0, 0, SIDE, SIDE);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0.2F, 0.4F, 0.6F, 1});
    glClearBufferfv(GL_DEPTH, 0, (GLfloat[]){0.25F});
    glScissor(0, 0, SIDE - 2, SIDE);
    glClearBufferfv(GL_DEPTH, 0, (GLfloat[]){1});
    glScissor(0, 1, SIDE, SIDE);
    char *scene = captured(host);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return scene;
}

static void assert_same_line(const char *scene, const char *other, const char *start) {
    const char *line = strstr(scene, start);
    char *whole = format_text("%.*s", line ? (int)strcspn(line, "\n") + 1 : 0, line ? line : "");
    assert_true(line && strstr(other, whole));
    free(whole);
}

TEST(a_target_of_unsized_formats_is_captured_with_its_contents) {
    static const GLenum formats[][2] = {
        {GL_RGBA, GL_DEPTH_COMPONENT},
        {GL_RG, GL_DEPTH_STENCIL},
        {GL_RED, GL_DEPTH_COMPONENT},
        {GL_RGB, GL_DEPTH_STENCIL},
    };
    Host host;
    host_open(&host);
    glTextureParameteri(give_texture(&host, GL_RGBA8), GL_TEXTURE_SWIZZLE_A, GL_ONE);
    for (size_t row = 0; row < COUNT_OF(formats); row++) {
        for (int are_textures = 0; are_textures < 2; are_textures++) {
            char *multisampled = captured_with(&host, formats[row], are_textures, 4);
            char *scene = captured_with(&host, formats[row], are_textures, 0);
            assert_same_line(scene, multisampled, "fill texture1 0 ");
            assert_same_line(scene, multisampled, "texels texture2 0 ");
            free(multisampled);
            assert_replays(&host, scene);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(formats_that_scenes_lack_are_widened),
        FIXTURE_TEST(a_texture_is_taken_as_the_shader_sees_it),
        FIXTURE_TEST(a_layer_and_level_can_be_the_target),
        FIXTURE_TEST(the_hosts_pixel_storage_does_not_matter),
        FIXTURE_TEST(what_is_left_out_is_named_and_notes_stay_comments),
        FIXTURE_TEST(mistakes_are_named),
        FIXTURE_TEST(memory_may_run_out_anywhere),
        FIXTURE_TEST(a_target_of_unsized_formats_is_captured_with_its_contents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

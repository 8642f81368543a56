#include "samples.h"

refract_module module_of(uint32_t stage, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text_list(format, arguments);
    va_end(arguments);
    const refract_parse_info info = {sizeof info, stage, "sample", text,
                                     .text_bytes = strlen(text)};
    refract_module module;
    MUST(module_parse, &info, &module);
    free(text);
    return module;
}

const char triangle_text[] = "%id = GetAttributeU32 VertexId, 0\n"
                             "%right = IEqual %id, 1\n"
                             "%top = IEqual %id, 2\n"
                             "%x = SelectF32 %right, 3.0, -1.0\n"
                             "%y = SelectF32 %top, 3.0, -1.0\n"
                             "SetAttribute PositionX, %x, 0\n"
                             "SetAttribute PositionY, %y, 0\n";

refract_module covering_triangle(void) {
    return module_of(REFRACT_STAGE_VERTEX, "%sreturn\n", triangle_text);
}

refract_pipeline_info adder(uint32_t number) {
    refract_pipeline_info info = {.size = sizeof info};
    info.modules[REFRACT_STAGE_COMPUTE] = module_of(REFRACT_STAGE_COMPUTE,
                                                    "workgroup 1 1 1\n"
                                                    "cbuf 3 size=16 tag=33\n"
                                                    "storage 1 write tag=11\n"
                                                    "%%word = GetCbufU32 3, 0\n"
                                                    "%%sum = IAdd32 %%word, %u\n"
                                                    "WriteStorage32 1, 0, %%sum\n"
                                                    "return\n",
                                                    number);
    return info;
}

refract_pipeline_info painter(uint32_t number) {
    refract_pipeline_info info = {.size = sizeof info};
    info.modules[REFRACT_STAGE_VERTEX] = covering_triangle();
    info.modules[REFRACT_STAGE_FRAGMENT] = module_of(REFRACT_STAGE_FRAGMENT,
                                                     "%%red = FPMul32 %u.0, 0.003921569\n"
                                                     "SetFragColor 0, 0, %%red\n"
                                                     "return\n",
                                                     number);
    return info;
}

void modules_destroy(const refract_pipeline_info *info) {
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        MUST(module_destroy, info->modules[stage]);
    }
}

refract_pipeline submitted(refract_pipeline_info info, const refract_submit_info *how) {
    refract_pipeline pipeline;
    MUST(pipeline_submit, fixture.device, &info, how, &pipeline);
    modules_destroy(&info);
    return pipeline;
}

refract_pipeline created(refract_pipeline_info info, const refract_submit_info *how) {
    refract_pipeline pipeline;
    MUST(pipeline_create, fixture.device, &info, how, &pipeline);
    modules_destroy(&info);
    return pipeline;
}

refract_submit_info keyed(refract_cache cache, const char *key, uint64_t version) {
    return (refract_submit_info){sizeof(refract_submit_info), .cache = cache,
                                 .key = {key, strlen(key)}, .version = version};
}

refract_pipeline stored(refract_cache cache, const char *key, uint64_t version) {
    const refract_submit_info how = keyed(cache, key, version);
    refract_pipeline pipeline;
    MUST(pipeline_submit_stored, fixture.device, &how, &pipeline);
    return pipeline;
}

void store_adder(refract_cache cache, const char *key, uint64_t version, uint32_t number) {
    const refract_submit_info how = keyed(cache, key, version);
    MUST(pipeline_destroy, created(adder(number), &how));
}

GLuint buffer_of(const void *data, size_t bytes) {
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, (GLsizeiptr)bytes, data, GL_DYNAMIC_STORAGE_BIT);
    return buffer;
}

uint32_t word_in(GLuint buffer, uint32_t index) {
    uint32_t word = 0;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(buffer, index * (GLintptr)sizeof word, sizeof word, &word);
    return word;
}

/* A program that is current outlives its pipeline. */
static void use_no_program(void) {
    glUseProgram(0);
    glBindProgramPipeline(0);
}

uint32_t run_adder(refract_pipeline pipeline) {
    const uint32_t words[4] = {1000};
    const GLuint buffers[] = {buffer_of(words, sizeof words), buffer_of(words, sizeof words)};
    const refract_binding bindings[] = {{.object = buffers[0]}, {.object = buffers[1]}};
    MUST(bind, pipeline, bindings, 2, NULL);
    glDispatchCompute(1, 1, 1);
    const uint32_t sum = word_in(buffers[1], 0);
    glDeleteBuffers(2, buffers);
    use_no_program();
    return sum - words[0];
}

Dot dot_open(void) {
    static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT32F};
    static const GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    Dot dot;
    glCreateTextures(GL_TEXTURE_2D, COUNT_OF(dot.textures), dot.textures);
    glCreateFramebuffers(1, &dot.framebuffer);
    for (size_t index = 0; index < COUNT_OF(dot.textures); index++) {
        glTextureStorage2D(dot.textures[index], 1, formats[index], 1, 1);
        glNamedFramebufferTexture(dot.framebuffer, points[index], dot.textures[index], 0);
    }
    glCreateVertexArrays(1, &dot.vertex_array);
    glBindFramebuffer(GL_FRAMEBUFFER, dot.framebuffer);
    glBindVertexArray(dot.vertex_array);
    glViewport(0, 0, 1, 1);
    return dot;
}

uint32_t dot_draw(uint32_t mode) {
    uint32_t pixel = 0;
    glClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
    glDrawArrays(mode, 0, 3);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV, &pixel);
    return pixel;
}

void dot_close(const Dot *dot) {
    glDeleteVertexArrays(1, &dot->vertex_array);
    glDeleteFramebuffers(1, &dot->framebuffer);
    glDeleteTextures(COUNT_OF(dot->textures), dot->textures);
    use_no_program();
}

uint32_t run_painter(refract_pipeline pipeline) {
    const Dot dot = dot_open();
    MUST(bind, pipeline, NULL, 0, NULL);
    const uint32_t pixel = dot_draw(GL_TRIANGLES);
    dot_close(&dot);
    return pixel & 0xff;
}

void new_device_at_once(refract_cache cache) {
    refract_device_info info = fixture_device_info();
    info.flags |= REFRACT_DEVICE_DRAW_AT_ONCE;
    info.cache = cache;
    MUST(device_destroy, fixture.device, REFRACT_CONTEXT_CURRENT);
    MUST(device_create, &info, &fixture.device);
}

refract_tier_info tier_of(refract_pipeline pipeline) {
    refract_tier_info tier = {.size = sizeof tier};
    MUST(pipeline_tier, pipeline, &tier);
    return tier;
}

uint32_t run_stored(refract_cache cache, const char *key, uint64_t version) {
    const refract_pipeline pipeline = stored(cache, key, version);
    const bool found = CALL(pipeline_wait, pipeline) != REFRACT_ERROR_NOT_FOUND;
    const uint32_t number = found ? run_adder(pipeline) : UINT32_MAX;
    MUST(pipeline_destroy, pipeline);
    return number;
}

refract_programs programs_of(refract_pipeline pipeline) {
    refract_programs programs = {.size = sizeof programs};
    MUST(pipeline_programs, pipeline, &programs);
    return programs;
}

refract_reflection reflection_of(refract_pipeline pipeline) {
    refract_reflection reflection = {.size = sizeof reflection};
    MUST(pipeline_reflect, pipeline, &reflection);
    return reflection;
}

refract_cache_report verified(refract_cache cache) {
    refract_cache_report report = {.size = sizeof report};
    MUST(cache_verify, cache, &report);
    return report;
}

/* A driver may hold on to the last program that drew. */
static GLboolean is_undeleted_program(GLuint name) {
    GLint deleted = GL_TRUE;
    if (glIsProgram(name)) {
        glGetProgramiv(name, GL_DELETE_STATUS, &deleted);
    }
    return !deleted;
}

uint32_t count_objects(GLuint last_name) {
    const PFNGLISBUFFERPROC kinds[] = {glIsBuffer,          glIsFramebuffer,  is_undeleted_program,
                                       glIsProgramPipeline, glIsRenderbuffer, glIsSampler,
                                       glIsShader,          glIsTexture,      glIsVertexArray};
    uint32_t count = 0;
    for (GLuint name = 1; name <= last_name; name++) {
        for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
            count += kinds[kind](name);
        }
    }
    return count;
}

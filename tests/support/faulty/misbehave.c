/* The functions that do something other than the real ones. */
#include "calls.h"
#include "shaders.h"

#include "common/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { COMPLETION_STATUS = 0x91b1 };

static pthread_t host_thread;
static _Thread_local bool last_shader_was_spirv, refuses_next_link;

void crash_or_hang(void) {
    if (injects(INJECTED_CRASH)) {
        abort();
    }
    while (injects(INJECTED_HANG)) {
        sleep(1);
    }
}

static const GLubyte *get_string(GLenum name) {
    const char *chosen = name == GL_VENDOR     ? faulty_driver.vendor
                         : name == GL_RENDERER ? faulty_driver.renderer
                         : name == GL_VERSION  ? faulty_driver.version
                                               : NULL;
    return chosen ? (const GLubyte *)chosen : real_calls.GetString(name);
}

/* The plugin gives one string, with its length. */
static void shader_source(GLuint shader, GLsizei count, const GLchar *const *strings,
                          const GLint *lengths) {
    char *source = format_text("%.*s", lengths[0], strings[0]);
    char *spoilt = spoil_glsl(source);
    real_calls.ShaderSource(shader, count, &(const GLchar *){spoilt}, NULL);
    free(spoilt);
    free(source);
    last_shader_was_spirv = false;
}

static void shader_binary(GLsizei count, const GLuint *shaders, GLenum format, const void *binary,
                          GLsizei bytes) {
    const size_t word_count = (size_t)bytes / sizeof(uint32_t);
    uint32_t *words = memcpy(ALLOCATE(uint32_t, word_count), binary, (size_t)bytes);
    refuses_next_link |= !spoil_spirv(words, word_count);
    real_calls.ShaderBinary(count, shaders, format, words, bytes);
    free(words);
    last_shader_was_spirv = true;
}

static void compile_shader(GLuint shader) {
    const bool on_worker = !pthread_equal(pthread_self(), host_thread);
    if (!faulty_driver.skips_compiling && !(on_worker && injects(INJECTED_WORKER_CONTEXTS))) {
        real_calls.CompileShader(shader);
    }
}

static void link_program(GLuint program) {
    faulty_driver.links++;
    if (!faulty_driver.skips_compiling && !faulty_driver.refuses_links && !refuses_next_link) {
        real_calls.LinkProgram(program);
    }
    refuses_next_link = false;
}

static void get_shader(GLuint shader, GLenum name, GLint *value) {
    if (name == COMPLETION_STATUS) {
        *value = !faulty_driver.is_compiling;
    } else {
        real_calls.GetShaderiv(shader, name, value);
    }
}

static void get_program(GLuint program, GLenum name, GLint *value) {
    if (name == COMPLETION_STATUS) {
        *value = !faulty_driver.is_compiling;
    } else if (name == GL_LINK_STATUS && faulty_driver.skips_compiling) {
        *value = GL_TRUE;
    } else if (name == GL_PROGRAM_BINARY_LENGTH && last_shader_was_spirv &&
               injects(INJECTED_SPIRV_BINARY)) {
        faulty_driver.spirv_binary_queries++;
        *value = 0;
    } else {
        real_calls.GetProgramiv(program, name, value);
    }
}

static void program_binary(GLuint program, GLenum format, const void *binary, GLsizei bytes) {
    faulty_driver.binary_loads++;
    if (faulty_driver.refuses_binaries) {
        return;
    }
    real_calls.ProgramBinary(program, format, binary, bytes);
    GLint blocks = 0;
    real_calls.GetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &blocks);
    for (GLint block = 0; block < blocks && injects(INJECTED_BINARY_BINDINGS); block++) {
        real_calls.UniformBlockBinding(program, (GLuint)block, 0);
    }
}

static void use_program(GLuint program) {
    real_calls.UseProgram(faulty_driver.skips_compiling ? 0 : program);
}

static void use_program_stages(GLuint pipeline, GLbitfield stages, GLuint program) {
    if (stages == GL_VERTEX_SHADER_BIT || !injects(INJECTED_PIPELINE_STAGES)) {
        real_calls.UseProgramStages(pipeline, stages, program);
    }
}

static void draw_indirect(GLenum topology, const void *offset) {
    faulty_driver.indirect_launches++;
    if (!faulty_driver.skips_compiling) {
        real_calls.DrawArraysIndirect(topology, offset);
    }
}

static void dispatch_indirect(GLintptr offset) {
    faulty_driver.indirect_launches++;
    if (!faulty_driver.skips_compiling) {
        real_calls.DispatchComputeIndirect(offset);
    }
}

static GLenum client_wait_sync(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    const GLenum result = real_calls.ClientWaitSync(fence, flags, timeout);
    if (faulty_driver.never_signals) {
        return GL_TIMEOUT_EXPIRED;
    }
    faulty_driver.fences_awaited +=
        result == GL_ALREADY_SIGNALED || result == GL_CONDITION_SATISFIED;
    return result;
}

void misbehave(Calls *calls) {
    host_thread = pthread_self();
    calls->GetString = get_string;
    calls->ShaderSource = shader_source;
    calls->ShaderBinary = shader_binary;
    calls->CompileShader = compile_shader;
    calls->LinkProgram = link_program;
    calls->GetShaderiv = get_shader;
    calls->GetProgramiv = get_program;
    calls->ProgramBinary = program_binary;
    calls->UseProgram = use_program;
    calls->UseProgramStages = use_program_stages;
    calls->DrawArraysIndirect = draw_indirect;
    calls->DispatchComputeIndirect = dispatch_indirect;
    calls->ClientWaitSync = client_wait_sync;
}

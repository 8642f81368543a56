#include "gl/programs.h"

#include "ir/names.h"

static const struct Stage {
    GLenum type;
    GLbitfield bit;
} stages[REFRACT_STAGE_COUNT] = {
    {GL_VERTEX_SHADER, GL_VERTEX_SHADER_BIT},
    {GL_TESS_CONTROL_SHADER, GL_TESS_CONTROL_SHADER_BIT},
    {GL_TESS_EVALUATION_SHADER, GL_TESS_EVALUATION_SHADER_BIT},
    {GL_GEOMETRY_SHADER, GL_GEOMETRY_SHADER_BIT},
    {GL_FRAGMENT_SHADER, GL_FRAGMENT_SHADER_BIT},
    {GL_COMPUTE_SHADER, GL_COMPUTE_SHADER_BIT},
};

static uint32_t first_stage(uint32_t set) {
    return (uint32_t)__builtin_ctz(set);
}

Programs programs_for(const refract_reflection *reflection) {
    Programs programs = {
        .separable = reflection->flags & REFRACT_REFLECTION_SEPARABLE,
        .uncompiled = reflection->stages,
    };
    for (uint32_t left = reflection->stages; left;) {
        const uint32_t taken = programs.separable ? 1U << first_stage(left) : left;
        programs.items[programs.count++].stages = taken;
        left &= ~taken;
    }
    return programs;
}

refract_status programs_compile_next(const Gl *gl, const Host *host, Programs *programs,
                                     const Translation *translation) {
    const bool is_spirv = translation->reflection.backend == REFRACT_BACKEND_SPIRV;
    if (is_spirv && !gl->SpecializeShader) {
        return driver_lacks(host, extension_name(ARB_gl_spirv), "the driver does not take SPIR-V");
    }
    const uint32_t stage = first_stage(programs->uncompiled);
    const GLuint shader = programs->shaders[stage] = gl->CreateShader(stages[stage].type);
    if (!shader) {
        return driver_lost(host);
    }
    programs->uncompiled &= ~(1U << stage);
    const GLchar *code = translation->code[stage].data;
    const GLint bytes = (GLint)translation->code[stage].count;
    if (is_spirv) {
        gl->ShaderBinary(1, &shader, GL_SHADER_BINARY_FORMAT_SPIR_V, code, bytes);
        gl->SpecializeShader(shader, "main", 0, NULL, NULL);
    } else {
        gl->ShaderSource(shader, 1, &code, &bytes);
        gl->CompileShader(shader);
    }
    return REFRACT_OK;
}

void programs_create(const Gl *gl, Programs *programs) {
    for (uint32_t index = 0; index < programs->count; index++) {
        programs->items[index].name = gl->CreateProgram();
        gl->ProgramParameteri(programs->items[index].name, GL_PROGRAM_SEPARABLE,
                              programs->separable);
    }
}

void programs_link(const Gl *gl, Programs *programs, bool for_binaries) {
    programs_create(gl, programs);
    for (uint32_t index = 0; index < programs->count; index++) {
        const GlProgram *program = &programs->items[index];
        for (uint32_t left = program->stages; left; left &= left - 1) {
            gl->AttachShader(program->name, programs->shaders[first_stage(left)]);
        }
        gl->ProgramParameteri(program->name, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, for_binaries);
        gl->LinkProgram(program->name);
    }
}

/* A lost context leaves the result of a query unwritten. Telling by that, rather than by
 * glGetGraphicsResetStatus, leaves the news of the reset for the host to collect. */
enum { UNANSWERED = -1 };

static GLint ask(PFNGLGETSHADERIVPROC query, GLuint object, GLenum name) {
    GLint answer = UNANSWERED;
    query(object, name, &answer);
    return answer;
}

bool programs_are_busy(const Gl *gl, const Programs *programs) {
    for (uint32_t index = 0; index < REFRACT_STAGE_COUNT; index++) {
        const GLuint shader = programs->shaders[index];
        const GLuint program = programs->items[index].name;
        if ((shader && ask(gl->GetShaderiv, shader, GL_COMPLETION_STATUS_KHR) == GL_FALSE) ||
            (program && ask(gl->GetProgramiv, program, GL_COMPLETION_STATUS_KHR) == GL_FALSE)) {
            return true;
        }
    }
    return false;
}

/* A shader that did not compile, or a program that did not link. */
typedef struct Refusal {
    const Translation *translation;
    GLuint object;
    uint32_t stages;
    const char *verb;
    PFNGLGETSHADERIVPROC query;
    PFNGLGETSHADERINFOLOGPROC get_log;
} Refusal;

static void log_refusal(const Host *host, refract_diagnostic diagnostic, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    host_log(host, diagnostic, format, arguments);
    va_end(arguments);
}

static const char *refused_source(Job *job, const Refusal *refusal) {
    Text source = {.job = job};
    if (refusal->translation->reflection.backend != REFRACT_BACKEND_SPIRV) {
        for (uint32_t left = refusal->stages; left; left &= left - 1) {
            text_add(&source, refusal->translation->code[first_stage(left)].data);
        }
    }
    text_add_char(&source, 0);
    return source.bytes;
}

static void report(Job *job, void *context) {
    const Refusal *refusal = context;
    const GLint length = ask(refusal->query, refusal->object, GL_INFO_LOG_LENGTH);
    const GLint room = length > 0 ? length + 1 : 1;
    char *log = job_allocate(job, (size_t)room);
    refusal->get_log(refusal->object, room, NULL, log);

    refract_diagnostic diagnostic = diagnostic_at(NOWHERE, REFRACT_ERROR_DRIVER);
    diagnostic.driver_log = log;
    diagnostic.source = refused_source(job, refusal);
    if (refusal->stages & (refusal->stages - 1)) {
        log_refusal(job->host, diagnostic, "the driver did not link the pipeline");
    } else {
        diagnostic.stage = first_stage(refusal->stages);
        log_refusal(job->host, diagnostic, "the driver did not %s the %s shader", refusal->verb,
                    name_of(REFRACT_NAMES_STAGE, diagnostic.stage));
    }
}

static Refusal find_refusal(const Gl *gl, const Programs *programs, const GlProgram *program,
                            const Translation *translation) {
    for (uint32_t left = program->stages; left; left &= left - 1) {
        const uint32_t stage = first_stage(left);
        const GLuint shader = programs->shaders[stage];
        if (ask(gl->GetShaderiv, shader, GL_COMPILE_STATUS) == GL_FALSE) {
            return (Refusal){translation, shader,          1U << stage,
                             "compile",   gl->GetShaderiv, gl->GetShaderInfoLog};
        }
    }
    return (Refusal){translation, program->name,    program->stages,
                     "link",      gl->GetProgramiv, gl->GetProgramInfoLog};
}

static refract_status check_one(const Gl *gl, const Host *host, const Programs *programs,
                                const GlProgram *program, const Translation *translation) {
    const GLint linked = ask(gl->GetProgramiv, program->name, GL_LINK_STATUS);
    if (linked == UNANSWERED) {
        return driver_lost(host);
    }
    if (linked) {
        return REFRACT_OK;
    }
    if (programs->from_binary) {
        return REFRACT_ERROR_NOT_FOUND;
    }
    Refusal refusal = find_refusal(gl, programs, program, translation);
    const refract_status status = job_do(host, report, &refusal);
    return status == REFRACT_OK ? REFRACT_ERROR_DRIVER : status;
}

/* A shader that is attached would live, and hold its source, for as long as the program. */
static void delete_shaders(const Gl *gl, Programs *programs) {
    for (uint32_t index = 0; index < programs->count; index++) {
        const GlProgram *program = &programs->items[index];
        for (uint32_t left = program->stages; left; left &= left - 1) {
            GLuint *shader = &programs->shaders[first_stage(left)];
            if (*shader && program->name) {
                gl->DetachShader(program->name, *shader);
            }
            gl->DeleteShader(*shader);
            *shader = 0;
        }
    }
}

refract_status programs_check(const Gl *gl, const Host *host, Programs *programs,
                              const Translation *translation) {
    refract_status status = REFRACT_OK;
    for (uint32_t index = 0; index < programs->count && status == REFRACT_OK; index++) {
        status = check_one(gl, host, programs, &programs->items[index], translation);
    }
    delete_shaders(gl, programs);
    return status;
}

void programs_append(Programs *programs, const Programs *more) {
    programs->from_binary = more->from_binary && (programs->from_binary || !programs->count);
    programs->separable = more->separable;
    for (uint32_t index = 0; index < more->count; index++) {
        programs->items[programs->count++] = more->items[index];
    }
}

GLuint programs_create_pipeline(const Gl *gl, const Programs *programs) {
    GLuint pipeline = 0;
    if (programs->separable) {
        gl->CreateProgramPipelines(1, &pipeline);
        for (uint32_t index = 0; index < programs->count; index++) {
            const GlProgram *program = &programs->items[index];
            gl->UseProgramStages(pipeline, stages[first_stage(program->stages)].bit, program->name);
        }
    }
    return pipeline;
}

void programs_delete(const Gl *gl, Programs *programs) {
    delete_shaders(gl, programs);
    for (uint32_t index = 0; index < programs->count; index++) {
        gl->DeleteProgram(programs->items[index].name);
    }
    *programs = (Programs){0};
}

GLuint programs_with_stage(const Programs *programs, uint32_t stage) {
    for (uint32_t index = 0; index < programs->count; index++) {
        if (programs->items[index].stages >> stage & 1) {
            return programs->items[index].name;
        }
    }
    return 0;
}

refract_programs programs_describe(const Programs *programs) {
    refract_programs names = {
        .program = programs->separable ? 0 : programs->items[0].name,
        .program_pipeline = programs->pipeline,
        .from_binary = programs->from_binary,
    };
    for (uint32_t stage = 0; programs->separable && stage < REFRACT_STAGE_COUNT; stage++) {
        names.stage_programs[stage] = programs_with_stage(programs, stage);
    }
    return names;
}

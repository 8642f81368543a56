/* Scenes of plain GLSL, which are the baseline for benchmarks. */
#include "scene/player_parts.h"

static const struct {
    GLenum type;
    GLbitfield bit;
} gl_stages[REFRACT_STAGE_COUNT] = {
    {GL_VERTEX_SHADER, GL_VERTEX_SHADER_BIT},
    {GL_TESS_CONTROL_SHADER, GL_TESS_CONTROL_SHADER_BIT},
    {GL_TESS_EVALUATION_SHADER, GL_TESS_EVALUATION_SHADER_BIT},
    {GL_GEOMETRY_SHADER, GL_GEOMETRY_SHADER_BIT},
    {GL_FRAGMENT_SHADER, GL_FRAGMENT_SHADER_BIT},
    {GL_COMPUTE_SHADER, GL_COMPUTE_SHADER_BIT},
};

/* Shaders and programs keep their logs behind functions of the same two types. */
static char *info_log(GLuint object, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC read) {
    GLint length = 0;
    get(object, GL_INFO_LOG_LENGTH, &length);
    char *log = ALLOCATE(char, (size_t)length + 1);
    read(object, length, NULL, log);
    return log;
}

static bool compile(const Scene *scene, const SceneShader *source, GLuint program,
                    Problem *problem) {
    const GLuint shader = glCreateShader(gl_stages[source->stage].type);
    glShaderSource(shader, 1, &source->text, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else if (!problem->message) {
        problem_raise(problem, "the driver refused the %s shader",
                      scene_stage_names[source->stage]);
        problem_locate(problem, scene->path, source->first_line - 1);
        problem->driver_log = info_log(shader, glGetShaderiv, glGetShaderInfoLog);
        problem->source = format_text("%s", source->text);
    }
    glDeleteShader(shader);
    return compiled;
}

static bool link_program(const Scene *scene, GLuint program, bool separable, Problem *problem) {
    /* GL ignores a name that the program lacks. */
    for (uint32_t index = 0; index < scene->locations.count; index++) {
        const SceneLocation *place = &scene->locations.items[index];
        glBindAttribLocation(program, place->location, place->name);
        if (place->location < REFRACT_MAX_COLORS) {
            glBindFragDataLocation(program, place->location, place->name);
        }
    }
    glProgramParameteri(program, GL_PROGRAM_SEPARABLE, separable);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked && !problem->message) {
        problem_raise(problem, "the driver refused to link the shaders");
        problem->driver_log = info_log(program, glGetProgramiv, glGetProgramInfoLog);
    }
    return linked;
}

bool glsl_build(const Scene *scene, uint32_t pipeline, PlayerProgram *program, Problem *problem) {
    const uint32_t *shaders = scene->pipelines.items[pipeline].shaders;
    const bool separable = (scene->flags & REFRACT_PIPELINE_SEPARABLE) &&
                           shaders[REFRACT_STAGE_COMPUTE] == REFRACT_NONE;
    if (separable) {
        glCreateProgramPipelines(1, &program->program_pipeline);
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (shaders[stage] == REFRACT_NONE) {
            continue;
        }
        GLuint *name = &program->programs[separable ? stage : 0];
        *name = *name ? *name : glCreateProgram();
        if (!compile(scene, &scene->shaders.items[shaders[stage]], *name, problem) ||
            (separable && !link_program(scene, *name, true, problem))) {
            return false;
        }
        if (separable) {
            glUseProgramStages(program->program_pipeline, gl_stages[stage].bit, *name);
        }
    }
    return separable || link_program(scene, program->programs[0], false, problem);
}

bool glsl_bind(const Bind *bind, refract_binding binding, Problem *problem) {
    const bool is_counters = bind->set == REFRACT_SET_COUNTERS;
    if ((bind->set && !is_counters) || bind->kind == SCENE_SEPARATE_SAMPLER) {
        return problem_raise(problem, "GL has nowhere to bind this, so the scene needs --import");
    }
    const GLuint point = bind->slot + bind->element;
    if (bind->kind == REFRACT_RESOURCE_TEXTURE) {
        glBindTextures(point, 1, &binding.object);
        glBindSampler(point, binding.sampler);
    } else if (bind->kind == REFRACT_RESOURCE_IMAGE) {
        glBindImageTextures(point, 1, &binding.object);
    } else {
        const GLenum target = bind->kind == REFRACT_RESOURCE_CBUF ? GL_UNIFORM_BUFFER
                              : is_counters                       ? GL_ATOMIC_COUNTER_BUFFER
                                                                  : GL_SHADER_STORAGE_BUFFER;
        glBindBufferRange(target, point, binding.object, (GLintptr)binding.offset,
                          (GLsizeiptr)binding.bytes);
    }
    return true;
}

/* A pipeline's GL objects, from source code to linked programs. Only programs_check waits for the
 * driver, and only programs_use changes GL state. */
#ifndef REFRACT_GL_PROGRAMS_H
#define REFRACT_GL_PROGRAMS_H

#include "gl/driver.h"
#include "translate/translation.h"

typedef struct GlProgram {
    GLuint name;
    uint32_t stages; /* a bit for each */
} GlProgram;

/* One program for all stages, or if separable one for each. */
typedef struct Programs {
    bool separable;
    bool from_binary;
    uint32_t uncompiled; /* a bit for each stage that has no shader yet */
    uint32_t count;
    GlProgram items[REFRACT_STAGE_COUNT];
    GLuint shaders[REFRACT_STAGE_COUNT];
    GLuint pipeline; /* contexts do not share it, and programs_delete leaves it */
} Programs;

/* With no GL object yet. */
Programs programs_for(const refract_reflection *reflection);
/* Hands the driver one of the uncompiled stages. */
refract_status programs_compile_next(const Gl *gl, const Host *host, Programs *programs,
                                     const Translation *translation);
void programs_create(const Gl *gl, Programs *programs);
void programs_link(const Gl *gl, Programs *programs, bool for_binaries);
/* Needs GL_KHR_parallel_shader_compile. */
bool programs_are_busy(const Gl *gl, const Programs *programs);
/* Reports a refusal with the driver's log and the source. A binary that it
 * does not take is NOT_FOUND. The shaders are gone afterwards. */
refract_status programs_check(const Gl *gl, const Host *host, Programs *programs,
                              const Translation *translation);
/* Borrows those of `more`. */
void programs_append(Programs *programs, const Programs *more);
/* A program pipeline in the current context; 0 unless they are separable. */
GLuint programs_create_pipeline(const Gl *gl, const Programs *programs);
void programs_delete(const Gl *gl, Programs *programs);
/* The program that holds the stage, or 0. */
GLuint programs_with_stage(const Programs *programs, uint32_t stage);
refract_programs programs_describe(const Programs *programs);

static inline void programs_use(const Gl *gl, const Programs *programs) {
    if (programs->separable) {
        gl->UseProgram(0);
        gl->BindProgramPipeline(programs->pipeline);
    } else {
        gl->UseProgram(programs->items[0].name);
    }
}

#endif

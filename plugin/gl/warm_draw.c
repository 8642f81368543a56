/* A driver drops a draw of no vertices before it looks at the program. So the count is given
 * indirectly, in a buffer of zeros: the driver must get ready for any, and the GPU then finds none.
 * Nothing is written, no query counts, and no shader can loop for ever on what happens to be bound.
 */
#include "gl/warm_draw.h"

#include "backends/interpreter/bytecode.h"
#include "gl/draw_state.h"

static void create_objects(const Gl *gl, WarmDraw *objects) {
    static const GLuint no_work[4] = {0};
    /* Drivers specialise on the target, so it is the commonest kind. */
    static const struct {
        GLenum format, point;
    } attachments[] = {{GL_RGBA8, GL_COLOR_ATTACHMENT0},
                       {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT}};
    gl->CreateVertexArrays(1, &objects->vertex_array);
    gl->CreateBuffers(1, &objects->commands);
    gl->NamedBufferStorage(objects->commands, sizeof no_work, no_work, 0);
    /* NVIDIA compiles a program again if an array that it reads is disabled. */
    for (GLuint array = 0; array < VERTEX_ARRAYS; array++) {
        gl->VertexArrayVertexBuffer(objects->vertex_array, array, objects->commands, 0, 0);
        gl->EnableVertexArrayAttrib(objects->vertex_array, array);
    }
    gl->CreateFramebuffers(1, &objects->framebuffer);
    gl->CreateRenderbuffers(COUNT_OF(attachments), objects->attachments);
    for (size_t index = 0; index < COUNT_OF(attachments); index++) {
        const GLuint attachment = objects->attachments[index];
        gl->NamedRenderbufferStorage(attachment, attachments[index].format, 1, 1);
        gl->NamedFramebufferRenderbuffer(objects->framebuffer, attachments[index].point,
                                         GL_RENDERBUFFER, attachment);
    }
}

static GLenum accepted_topology(const Gl *gl, const Programs *programs) {
    GLint topology = GL_TRIANGLES;
    const GLuint geometry = programs_with_stage(programs, REFRACT_STAGE_GEOMETRY);
    if (programs_with_stage(programs, REFRACT_STAGE_TESS_EVAL)) {
        topology = GL_PATCHES;
    } else if (geometry) {
        gl->GetProgramiv(geometry, GL_GEOMETRY_INPUT_TYPE, &topology);
    }
    return (GLenum)topology;
}

static void launch_nothing(const Gl *gl, const Programs *programs, GLuint commands) {
    const bool computes = programs_with_stage(programs, REFRACT_STAGE_COMPUTE);
    const GLenum target = computes ? GL_DISPATCH_INDIRECT_BUFFER : GL_DRAW_INDIRECT_BUFFER;
    const GLint hosts = driver_integer(gl, computes ? GL_DISPATCH_INDIRECT_BUFFER_BINDING
                                                    : GL_DRAW_INDIRECT_BUFFER_BINDING);
    gl->BindBuffer(target, commands);
    if (computes) {
        gl->DispatchComputeIndirect(0);
    } else {
        gl->DrawArraysIndirect(accepted_topology(gl, programs), NULL);
    }
    gl->BindBuffer(target, (GLuint)hosts);
}

/* It writes all that the interpreter's does. With less, iris would compile for other inputs than a
 * real draw has, or meet the bug unwritten-inputs. */
static GLuint vertex_program(const Gl *gl, WarmDraw *objects) {
    _Static_assert(SEAM_LOCATIONS == 28, "the source has this number");
    static const char *const source =
        "#version 450\n"
        "out gl_PerVertex { vec4 gl_Position; float gl_PointSize; };\n"
        "layout(location = 0) out vec4 varyings[28];\n"
        "void main() {\n"
        "    gl_Position = vec4(0.0);\n"
        "    gl_PointSize = 1.0;\n"
        "    for (int index = 0; index < 28; index++) {\n"
        "        varyings[index] = vec4(0.0);\n"
        "    }\n"
        "}\n";
    if (!objects->vertex_program) {
        objects->vertex_program = gl->CreateShaderProgramv(GL_VERTEX_SHADER, 1, &source);
    }
    return objects->vertex_program;
}

void warm_draw_run(const Gl *gl, WarmDraw *objects, const Programs *programs) {
    DrawState hosts;
    if (!draw_state_save(gl, &hosts)) {
        return;
    }
    if (!objects->framebuffer) {
        create_objects(gl, objects);
    }
    const DrawState ours = {
        .program = programs->separable ? 0 : programs->items[0].name,
        .pipeline = programs_create_pipeline(gl, programs),
        .vertex_array = objects->vertex_array,
        .framebuffer = objects->framebuffer,
    };
    if (programs->items[0].stages == 1U << REFRACT_STAGE_FRAGMENT && programs->separable) {
        gl->UseProgramStages(ours.pipeline, GL_VERTEX_SHADER_BIT, vertex_program(gl, objects));
    }
    draw_state_apply(gl, &ours);
    launch_nothing(gl, programs, objects->commands);
    draw_state_apply(gl, &hosts);
    gl->DeleteProgramPipelines(1, &ours.pipeline);
}

void warm_draw_delete(const Gl *gl, WarmDraw *objects) {
    if (objects->framebuffer) {
        gl->DeleteVertexArrays(1, &objects->vertex_array);
        gl->DeleteProgram(objects->vertex_program);
        gl->DeleteBuffers(1, &objects->commands);
        gl->DeleteFramebuffers(1, &objects->framebuffer);
        gl->DeleteRenderbuffers(COUNT_OF(objects->attachments), objects->attachments);
    }
}

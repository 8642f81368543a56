/* Probes draw to a framebuffer with no attachments and report through a storage buffer, so that
 * blending, depth, masks and pixel transfers need not be touched. */
#include "probes/rig.h"

enum { RAMP_TEXELS = 4, POLYGON_STIPPLE = 0x0b42 /* only in the compatibility profile */ };

typedef struct BufferQueries {
    GLenum target, buffer, offset, bytes;
} BufferQueries;
#define QUERIES(kind) \
    { GL_##kind, GL_##kind##_BINDING, GL_##kind##_START, GL_##kind##_SIZE }

static const struct {
    BufferQueries names;
    GLuint index;
} points[RIG_BUFFER_POINTS] = {
    {QUERIES(SHADER_STORAGE_BUFFER), 0},
    {QUERIES(UNIFORM_BUFFER), 2},
    {QUERIES(UNIFORM_BUFFER), 3},
};

static const struct {
    GLenum target, binding;
} units[RIG_TEXTURE_UNITS] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
};

/* All are turned off. */
static const GLenum switches[RIG_SWITCHES] = {
    GL_CULL_FACE,      GL_RASTERIZER_DISCARD, GL_POLYGON_SMOOTH, GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2,     GL_CLIP_DISTANCE3, GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE6,     GL_CLIP_DISTANCE7, POLYGON_STIPPLE,
};

static void create_objects(ProbeRig *rig, const void *operands, size_t bytes) {
    const Gl *gl = rig->gl;
    gl->CreateBuffers(1, &rig->findings);
    gl->NamedBufferStorage(rig->findings, sizeof(Findings), NULL, GL_DYNAMIC_STORAGE_BIT);
    gl->CreateBuffers(1, &rig->operands);
    gl->NamedBufferStorage(rig->operands, (GLsizeiptr)bytes, operands, 0);

    gl->CreateTextures(GL_TEXTURE_2D, 1, &rig->ramp);
    gl->TextureStorage2D(rig->ramp, 1, GL_R32F, RAMP_TEXELS, 1);
    for (GLint x = 0; x < RAMP_TEXELS; x++) {
        gl->ClearTexSubImage(rig->ramp, 0, x, 0, 0, 1, 1, 1, GL_RED, GL_FLOAT, &(float){(float)x});
    }
    gl->CreateTextures(GL_TEXTURE_CUBE_MAP, 1, &rig->cube);
    gl->TextureStorage2D(rig->cube, 2, GL_R8, 2, 2);

    gl->CreateVertexArrays(1, &rig->ours.vertex_array);
    gl->CreateFramebuffers(1, &rig->ours.framebuffer);
    gl->NamedFramebufferParameteri(rig->ours.framebuffer, GL_FRAMEBUFFER_DEFAULT_WIDTH,
                                   RIG_TARGET_SIZE);
    gl->NamedFramebufferParameteri(rig->ours.framebuffer, GL_FRAMEBUFFER_DEFAULT_HEIGHT,
                                   RIG_TARGET_SIZE);
}

static void borrow_buffers(ProbeRig *rig) {
    const Gl *gl = rig->gl;
    for (size_t at = 0; at < RIG_BUFFER_POINTS; at++) {
        const BufferQueries *names = &points[at].names;
        const GLuint index = points[at].index;
        gl->GetIntegeri_v(names->buffer, index, &rig->buffers[at].buffer);
        gl->GetInteger64i_v(names->offset, index, &rig->buffers[at].offset);
        gl->GetInteger64i_v(names->bytes, index, &rig->buffers[at].bytes);
        gl->BindBuffersBase(names->target, index, 1,
                            names->target == GL_UNIFORM_BUFFER ? &rig->operands : &rig->findings);
    }
}

static void return_buffers(const ProbeRig *rig) {
    for (size_t at = 0; at < RIG_BUFFER_POINTS; at++) {
        const GLenum target = points[at].names.target;
        const GLuint buffer = (GLuint)rig->buffers[at].buffer;
        const GLintptr offset = (GLintptr)rig->buffers[at].offset;
        const GLsizeiptr bytes = (GLsizeiptr)rig->buffers[at].bytes;
        if (buffer && bytes > 0) {
            rig->gl->BindBuffersRange(target, points[at].index, 1, &buffer, &offset, &bytes);
        } else {
            rig->gl->BindBuffersBase(target, points[at].index, 1, &buffer);
        }
    }
}

/* Multi-bind would unbind a unit's other targets too. */
static void swap_textures(const Gl *gl, GLint *textures, GLint *samplers) {
    const GLint active = driver_integer(gl, GL_ACTIVE_TEXTURE);
    for (GLuint unit = 0; unit < RIG_TEXTURE_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        const GLint texture = driver_integer(gl, units[unit].binding);
        const GLint sampler = driver_integer(gl, GL_SAMPLER_BINDING);
        gl->BindTexture(units[unit].target, (GLuint)textures[unit]);
        gl->BindSampler(unit, (GLuint)samplers[unit]);
        textures[unit] = texture;
        samplers[unit] = sampler;
    }
    gl->ActiveTexture((GLenum)active);
}

static void borrow_rasteriser(ProbeRig *rig) {
    const Gl *gl = rig->gl;
    const bool is_core =
        !(driver_integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT);
    for (size_t index = 0; index < RIG_SWITCHES; index++) {
        rig->switches[index] =
            !(is_core && switches[index] == POLYGON_STIPPLE) && gl->IsEnabled(switches[index]);
        if (rig->switches[index]) {
            gl->Disable(switches[index]);
        }
    }
    rig->scissor = gl->IsEnabledi(GL_SCISSOR_TEST, 0);
    gl->Disablei(GL_SCISSOR_TEST, 0);
    gl->GetFloati_v(GL_VIEWPORT, 0, rig->viewport);
    gl->ViewportIndexedfv(0, (const GLfloat[]){0, 0, RIG_TARGET_SIZE, RIG_TARGET_SIZE});
    rig->front_face = driver_integer(gl, GL_FRONT_FACE);
    gl->FrontFace(GL_CCW);
    gl->GetIntegerv(GL_POLYGON_MODE, rig->polygon_modes);
    if (is_core) {
        rig->polygon_modes[1] = rig->polygon_modes[0];
    }
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

static void return_rasteriser(const ProbeRig *rig) {
    const Gl *gl = rig->gl;
    for (size_t index = 0; index < RIG_SWITCHES; index++) {
        if (rig->switches[index]) {
            gl->Enable(switches[index]);
        }
    }
    if (rig->scissor) {
        gl->Enablei(GL_SCISSOR_TEST, 0);
    }
    gl->ViewportIndexedfv(0, rig->viewport);
    gl->FrontFace((GLenum)rig->front_face);
    gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)rig->polygon_modes[0]);
    if (rig->polygon_modes[1] != rig->polygon_modes[0]) {
        gl->PolygonMode(GL_BACK, (GLenum)rig->polygon_modes[1]);
    }
}

bool rig_set_up(ProbeRig *rig, const Gl *gl, const void *operands, size_t bytes) {
    *rig = (ProbeRig){.gl = gl};
    if (!draw_state_save(gl, &rig->hosts)) {
        return false;
    }
    create_objects(rig, operands, bytes);
    draw_state_apply(gl, &rig->ours);
    borrow_buffers(rig);
    rig->textures[0] = (GLint)rig->ramp;
    rig->textures[2] = (GLint)rig->cube;
    swap_textures(gl, rig->textures, rig->samplers);
    borrow_rasteriser(rig);
    return true;
}

Findings rig_run(const ProbeRig *rig, const Programs *programs) {
    const Gl *gl = rig->gl;
    Findings findings = {0};
    gl->NamedBufferSubData(rig->findings, 0, sizeof findings, &findings);
    programs_use(gl, programs);
    if (programs_with_stage(programs, REFRACT_STAGE_COMPUTE)) {
        gl->DispatchCompute(1, 1, 1);
    } else {
        gl->DrawArrays(GL_TRIANGLES, 0, 6);
    }
    gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl->GetNamedBufferSubData(rig->findings, 0, sizeof findings, &findings);
    return findings;
}

void rig_take_down(ProbeRig *rig) {
    const Gl *gl = rig->gl;
    return_rasteriser(rig);
    swap_textures(gl, rig->textures, rig->samplers);
    return_buffers(rig);
    draw_state_apply(gl, &rig->hosts);
    gl->DeleteBuffers(2, (const GLuint[]){rig->findings, rig->operands});
    gl->DeleteTextures(2, (const GLuint[]){rig->ramp, rig->cube});
    gl->DeleteVertexArrays(1, &rig->ours.vertex_array);
    gl->DeleteFramebuffers(1, &rig->ours.framebuffer);
}

/* What probes run on: GL state borrowed from the host, operands, and a buffer for their findings.
 */
#ifndef REFRACT_PROBES_RIG_H
#define REFRACT_PROBES_RIG_H

#include "gl/draw_state.h"
#include "gl/programs.h"

/* What a probe says of a bug. */
enum { PROBE_RAN = 1 << 0, PLAIN_FAILED = 1 << 1, WORKAROUND_FAILED = 1 << 2 };

/* Storage buffer 0. */
typedef struct Findings {
    uint32_t subgroup_size;
    uint32_t dot_differs; /* from a row of fused multiply-adds */
    uint32_t bugs[WORKAROUND_COUNT];
    uint32_t values[16]; /* for a probe that leaves the judging to the CPU */
} Findings;

enum { RIG_TARGET_SIZE = 4, RIG_BUFFER_POINTS = 3, RIG_TEXTURE_UNITS = 3, RIG_SWITCHES = 12 };

typedef struct BufferPoint {
    GLint buffer;
    GLint64 offset, bytes;
} BufferPoint;

typedef struct ProbeRig {
    const Gl *gl;
    GLuint findings, operands, ramp, cube;
    DrawState ours;

    /* The host's. */
    DrawState hosts;
    BufferPoint buffers[RIG_BUFFER_POINTS];
    GLint textures[RIG_TEXTURE_UNITS], samplers[RIG_TEXTURE_UNITS];
    GLboolean switches[RIG_SWITCHES], scissor;
    GLfloat viewport[4];
    GLint front_face, polygon_modes[2];
} ProbeRig;

/* Uniform buffers 2 and 3 are `operands`. Texture 0 is 4 by 1 and holds its own x, and texture 2 is
 * a cube of 2 by 2 with both levels. False, with nothing changed, where draw_state_save is. */
bool rig_set_up(ProbeRig *rig, const Gl *gl, const void *operands, size_t bytes);
/* One workgroup, or six vertices as triangles. */
Findings rig_run(const ProbeRig *rig, const Programs *programs);
/* Puts back all of the host's state. */
void rig_take_down(ProbeRig *rig);

#endif

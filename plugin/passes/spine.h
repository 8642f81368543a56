/* A *meeting* is a node that all of the workgroup must reach: a barrier, or an operation of an
 * emulated warp. The *spine* is the meetings, the control flow round them, and every jump that
 * could take an invocation past one. */
#ifndef REFRACT_PASSES_SPINE_H
#define REFRACT_PASSES_SPINE_H

#include "core/shader.h"

enum {
    SPINE_MEMBER = 1 << 0,
    /* Only some invocations may reach it, or for an IF or a LOOP, may be inside. */
    SPINE_MASKED = 1 << 1,
    SPINE_MEETS = 1 << 2, /* a meeting, or an IF or a LOOP with one inside */
};

bool is_meeting(const Shader *shader, const Node *node);
/* These flags by node, and 0 off the spine. The ELSE, the end, the YIELDs and the PHIs of an `if`
 * or a loop have its opener's. */
uint8_t *find_spine(Job *job, const Shader *shader);

#endif

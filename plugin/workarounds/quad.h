/* Keeps the four lanes of a fragment quad together, for drivers that neglect helper invocations.
 * Branches are flattened, loops run until all four lanes have left them, and effects are masked.
 * A driver that runs on the CPU treats its vectors that way in any case. */
#ifndef REFRACT_WORKAROUNDS_QUAD_H
#define REFRACT_WORKAROUNDS_QUAD_H

#include "core/pass.h"

enum { QUAD_AXES = 2 };

typedef struct QuadMasks QuadMasks;

/* Adds what stands for a node. All four lanes run it, so its operands may be anything in some. */
typedef Value QuadVisitor(CodeBuilder *code, const QuadMasks *quad, Node node);

/* Of the `candidates`, which are by node, those are needy that a derivative or a warp operation
 * depends on. The lanes stay together up to the last of these. Each goes to `visit_needy`, unless
 * it is control flow. It returns as a pass does. */
bool quad_keep_together(const PassContext *context, Shader *shader, const bool *candidates,
                        QuadVisitor *visit_needy);

/* The uints of the lane across the axis. */
Value quad_across(CodeBuilder *code, const QuadMasks *quad, uint32_t axis, Value words);
/* Runs the node in a branch. Its result is zeros where the condition fails. */
Value quad_add_if(CodeBuilder *code, Value condition, Node node);

#endif

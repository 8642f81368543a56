/* The reference: runs compute scenes on the CPU, with arithmetic of its own. See docs/reference.md.
 */
#ifndef REFRACT_REFERENCE_EXECUTOR_H
#define REFRACT_REFERENCE_EXECUTOR_H

#include "reference/bytes.h"
#include "reference/signature.h"
#include "scene/executor.h"
#include "scene/modules.h"

typedef struct ReferenceReport {
    /* The first branch, or write's address, that depended on open bits; or 0. From there on, what
     * the reference holds for certain may not be. */
    uint32_t open_line;
    bool met_loop_limit;
    bool reached[OPERATION_END]; /* it ran, and its result was not wholly open */
} ReferenceReport;

/* Null with a problem, which names a feature if the scene draws. Of the options, only the accuracy
 * and the loop limit matter. */
Executor *reference_create(Plugin *plugin, const Scene *scene, const PipelineOptions *options,
                           Problem *problem);

/* From now on it takes workgroups, warps and lanes last first, which brings out races. */
void reference_reverse(Executor *executor);

/* These take what reference_create gave, and show its state after the commands so far. */
const ReferenceReport *reference_report(const Executor *executor);
Bytes reference_buffer(const Executor *executor, uint32_t buffer);
Bytes reference_texels(const Executor *executor, uint32_t texture, uint32_t level);

#endif

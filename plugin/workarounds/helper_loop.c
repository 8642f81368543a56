/* A loop ends once only helpers are left in it, so derivatives of what it computes are wrong at a
 * primitive's edge. The other lanes therefore stay in it, masked, until the helpers are done. */
#include "core/divergence.h"
#include "workarounds/code.h"
#include "workarounds/quad.h"

bool helper_loop(const PassContext *context, Shader *shader) {
    if (shader->stage != REFRACT_STAGE_FRAGMENT || !shader_has_loop(shader)) {
        return false;
    }
    const Divergence divergence = find_divergence(context->job, shader, GROUP_SUBGROUP);
    return quad_keep_together(context, shader, divergence.leaves_apart, NULL);
}

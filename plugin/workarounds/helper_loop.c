/* A loop ends once only helpers are left in it, so derivatives of what it computes are wrong at a
 * primitive's edge. The other lanes therefore stay in it, masked, until the helpers are done. */
#include "core/divergence.h"
#include "workarounds/code.h"
#include "workarounds/quad.h"

bool helper_loop(const PassContext *context, Shader *shader) {
    const bool *is_divergent =
        shader->stage == REFRACT_STAGE_FRAGMENT && shader_has(shader, is_loop)
            ? find_divergent_loops(context->job, shader)
            : NULL;
    return is_divergent && quad_keep_together(context, shader, is_divergent, NULL);
}

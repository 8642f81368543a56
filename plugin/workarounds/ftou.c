/* To the driver even a read of a float from a constant buffer is arithmetic, which may flush a
 * denormal or change a NaN. So a buffer whose bits matter is declared as integers. */
#include "core/bits.h"
#include "workarounds/code.h"

bool ftou(const PassContext *context, Shader *shader) {
    Marks observed = mark_observed_bits(context->job, shader);
    bool changes = false;
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        if (observed.has[value] && node->operation == OP_READ && is_real(node->type) &&
            global_is_cbuf(&shader->globals.items[node->immediate])) {
            shader->globals.items[node->immediate].type = TYPE_UINT4;
            changes = true;
        }
    }
    marks_end(&observed);
    return changes && rewrite_each(context, shader, cast_reads, NULL);
}

/* Some drivers run a loop until its last lane leaves, and mask only writes to memory and to phis. A
 * lane that left early then sees what later iterations computed. A second exit, which is never
 * taken and gives every variable another value, makes the driver put phis after the loop. It also
 * keeps the driver from unrolling, so only loops that lanes may leave at different times get one.
 */
#include "core/divergence.h"
#include "workarounds/code.h"

typedef struct Exits {
    const bool *is_needed; /* by LOOP */
    Value *cleared_by;     /* by variable: the latest END_LOOP whose exit clears it */
    uint32_t odd;          /* a variable that stays odd, which no driver works out */
} Exits;

static void add_exit(Rewrite *rewrite, Value end, Exits *exits) {
    CodeBuilder *code = &rewrite->code;
    exits->odd = exits->odd ? exits->odd : code_variable(code, TYPE_UINT, 1);
    const Value number = code_with(code, OP_MULTIPLY, code_load(code, exits->odd, 0), 3);
    code_store(code, exits->odd, 0, number);
    code_if(code, code_with(code, OP_EQUAL, code_opaque(code, number), 0));
    for (Value value = rewrite->old[end].immediate; value < end; value++) {
        const uint32_t variable = rewrite->old[value].immediate;
        if (rewrite->old[value].operation == OP_STORE &&
            code_global(code, variable)->space == SPACE_VARIABLE &&
            exits->cleared_by[variable] != end) {
            exits->cleared_by[variable] = end;
            code_store(code, variable, 0,
                       code_constant(code, code_global(code, variable)->type, 0));
        }
    }
    code_break(code, code_bool(code, true));
    code_end_if(code);
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    Exits *exits = data;
    if (node.operation == OP_END_LOOP && exits->is_needed[node.immediate]) {
        add_exit(rewrite, old, exits);
    }
    return code_add(&rewrite->code, node);
}

bool loop_exit(const PassContext *context, Shader *shader) {
    if (!shader_has_loop(shader)) {
        return false;
    }
    const bool *is_needed = find_divergence(context->job, shader, GROUP_SUBGROUP).leaves_apart;
    if (!memchr(is_needed, true, shader->nodes.count)) {
        return false;
    }
    Exits exits = {is_needed, JOB_ARRAY(context->job, Value, shader->globals.count), 0};
    return rewrite_each(context, shader, visit, &exits);
}

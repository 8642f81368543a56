#include "core/validate.h"

#include "core/print.h"
#include "core/signature.h"

typedef struct Validator {
    Job *job;
    const Shader *shader;
    const Node *nodes;
    const char *pass;
    Value value;     /* the node in hand */
    Value *scopes;   /* by node: the IF, ELSE or LOOP that it is directly inside, or none */
    bool *is_closed; /* by such an opener */
    Value scope;
    uint32_t open_loops;
    Value phis_of; /* the END_IF that a PHI here would follow, or none */
} Validator;

static void require(const Validator *validator, bool condition, const char *rule) {
    if (!condition) {
        const Node *node = &validator->nodes[validator->value];
        validator->job->place = body_place(validator->shader->body, node->source);
        job_fail(validator->job, REFRACT_ERROR_INTERNAL,
                 "the pass '%s' left invalid core code at %%%u (%s): %s", validator->pass,
                 validator->value, operation_name(node->operation), rule);
    }
}

#define IN(space) (1U << SPACE_##space)

/* A bit for each space that the node may access. */
static uint32_t spaces_of(const Node *node) {
    const uint32_t memory = IN(SHARED) | IN(STORAGE) | IN(SELECTOR) | IN(IMAGE);
    switch (node->operation) {
    case OP_READ: return IN(UNIFORM) | IN(STORAGE) | IN(INPUT);
    case OP_INTERPOLATE: return IN(INPUT);
    case OP_LOAD:
    case OP_STORE: return memory | IN(VARIABLE) | IN(LOCAL) | IN(OUTPUT);
    case OP_LENGTH: return IN(STORAGE);
    case OP_SIZE: return IN(TEXTURE) | IN(IMAGE);
    case OP_FETCH: return IN(TEXTURE) | (node->type == TYPE_BOOL ? IN(IMAGE) : 0);
    default: return node_has(node, TRAIT_ATOMIC) ? memory : IN(TEXTURE);
    }
}

static bool suits_stage(const Node *node, uint32_t stage) {
    switch (node->operation) {
    case OP_DX_FINE:
    case OP_DY_FINE:
    case OP_DX_COARSE:
    case OP_DY_COARSE:
    case OP_QUERY_LEVEL:
    case OP_INTERPOLATE:
    case OP_BEGIN_INTERLOCK:
    case OP_END_INTERLOCK:
    case OP_DISCARD:
    case OP_DEMOTE: return stage == REFRACT_STAGE_FRAGMENT;
    case OP_EMIT_VERTEX:
    case OP_END_PRIMITIVE: return stage == REFRACT_STAGE_GEOMETRY;
    case OP_BARRIER: return stage == REFRACT_STAGE_COMPUTE || stage == REFRACT_STAGE_TESS_CONTROL;
    case OP_WARP_BARRIER:
    case OP_WORKGROUP_FENCE: return stage == REFRACT_STAGE_COMPUTE;
    default: return true;
    }
}

/* All that must hold before the node's types can be looked up. */
static void check_references(const Validator *validator, const Node *node) {
    const Shader *shader = validator->shader;
    require(validator, node->operation != OP_NOTHING, "it has been removed");
    require(validator, node->count <= NODE_OPERANDS, "it has too many operands");
    if (node_has(node, TRAIT_GLOBAL)) {
        require(validator, node->immediate && node->immediate < shader->globals.count,
                "its global does not exist");
        require(validator, spaces_of(node) >> shader->globals.items[node->immediate].space & 1,
                "its global is in the wrong space");
    }
    require(validator, node->operation != OP_CALL || node->immediate < ROUTINE_COUNT,
            "its routine does not exist");
    for (uint32_t index = 0; index < node->count; index++) {
        require(validator, node->operands[index] < validator->value,
                "an operand does not come before it");
    }
}

static void check_types(const Validator *validator, const Node *node) {
    const Shader *shader = validator->shader;
    require(validator, signature_fits_result(shader, node), "its result has the wrong type");
    for (uint32_t index = 0; index < NODE_OPERANDS; index++) {
        require(validator, signature_fits_operand(shader, node, index),
                "an operand is missing or has the wrong type");
    }
    uint32_t components = 0; /* of all operands */
    for (uint32_t index = 0; index < node->count; index++) {
        components += components_of(validator->nodes[node->operands[index]].type);
    }
    require(validator, node->operation != OP_CONSTRUCT || components == components_of(node->type),
            "its parts do not add up to its width");
    for (uint32_t at = 0; node->operation == OP_SWIZZLE && at < components_of(node->type); at++) {
        require(validator, swizzle_component(node, at) < components,
                "it takes a component that its operand lacks");
    }
}

static void check_phi(const Validator *validator, const Node *phi) {
    require(validator, validator->phis_of, "it does not directly follow an `if`");
    const Value middle = validator->nodes[validator->phis_of].immediate;
    const Value arms[] = {validator->nodes[middle].immediate, middle};
    require(validator, phi->immediate == arms[0], "it names another `if`");
    for (uint32_t arm = 0; arm < COUNT_OF(arms); arm++) {
        const Value yield = phi->operands[arm];
        require(validator,
                validator->nodes[yield].operation == OP_YIELD &&
                    validator->scopes[yield] == arms[arm],
                "an operand is not a yield of its arm");
    }
}

static void check_uses(const Validator *validator, const Node *node) {
    for (uint32_t index = 0; index < node->count; index++) {
        const Value operand = node->operands[index];
        require(validator, validator->nodes[operand].operation != OP_YIELD,
                "only a phi may use a yield");
        require(validator, !validator->is_closed[validator->scopes[operand]],
                "an operand is out of scope");
    }
}

static void close_scope(Validator *validator, const Node *closer, Operation opener) {
    const Value scope = validator->scope;
    require(validator, validator->nodes[scope].operation == opener && closer->immediate == scope,
            "it does not close the innermost scope");
    validator->is_closed[scope] = true;
    validator->scope = validator->scopes[scope];
}

static void follow_scopes(Validator *validator, const Node *node) {
    const Operation operation = node->operation;
    switch (operation) {
    case OP_CONSTANT: return;
    case OP_ELSE: close_scope(validator, node, OP_IF); break;
    case OP_END_IF: close_scope(validator, node, OP_ELSE); break;
    case OP_END_LOOP: close_scope(validator, node, OP_LOOP); break;
    case OP_BREAK: require(validator, validator->open_loops, "it is not in a loop"); break;
    default: break;
    }
    validator->scopes[validator->value] = validator->scope;
    if (operation == OP_IF || operation == OP_ELSE || operation == OP_LOOP) {
        validator->scope = validator->value;
    }
    validator->open_loops += operation == OP_LOOP;
    validator->open_loops -= operation == OP_END_LOOP;
    if (operation != OP_PHI) {
        validator->phis_of = operation == OP_END_IF ? validator->value : 0;
    }
}

void shader_validate(Job *job, const Shader *shader, const char *pass) {
    const uint32_t count = shader->nodes.count;
    Validator validator = {.job = job,
                           .shader = shader,
                           .nodes = shader->nodes.items,
                           .pass = pass,
                           .scopes = JOB_ARRAY(job, Value, count),
                           .is_closed = JOB_ARRAY(job, bool, count)};
    for (validator.value = 1; validator.value < count; validator.value++) {
        const Node *node = &validator.nodes[validator.value];
        check_references(&validator, node);
        check_types(&validator, node);
        require(&validator, suits_stage(node, shader->stage), "this stage cannot do it");
        if (node->operation == OP_PHI) {
            check_phi(&validator, node);
        } else {
            check_uses(&validator, node);
        }
        follow_scopes(&validator, node);
    }
    validator.value = validator.scope;
    require(&validator, !validator.scope, "its scope is never closed");
    JOB_RELEASE_ARRAY(job, validator.is_closed, count);
    JOB_RELEASE_ARRAY(job, validator.scopes, count);
}

/* A guest's registers have no type, so its phis are integers with a cast on each side. Nodes that
 * only hand a word on to each other form a web, and each web takes the type that most of what
 * feeds it and uses it has. */
#include "base/real.h"

#include "passes/passes.h"

#include <math.h>

/* A member of a web: a node, or past the nodes a variable. */
typedef struct Member {
    uint32_t parent; /* 0 for a root */
    int32_t votes;   /* of a root: for float, less those for uint */
} Member;

typedef struct Webs {
    const Node *nodes;
    const Global *globals;
    uint32_t node_count;
    Member *members;
} Webs;

/* Outweighs every vote: a driver may flush or quieten a float constant. */
enum { VETO = INT32_MIN / 2 };

static bool is_word(Type type) {
    return scalar_of(type) == TYPE_UINT || scalar_of(type) == TYPE_FLOAT;
}

static bool is_variable_access(const Webs *webs, const Node *node) {
    return node_has(node, TRAIT_GLOBAL) && webs->globals[node->immediate].space == SPACE_VARIABLE &&
           is_word(webs->globals[node->immediate].type);
}

/* The member that a node is, or 0. A variable stands for its loads and stores. */
static inline uint32_t member_of(const Webs *webs, Value value) {
    const Node *node = &webs->nodes[value];
    if (is_variable_access(webs, node)) {
        return webs->node_count + node->immediate;
    }
    const bool hands_on =
        node->operation == OP_PHI || node->operation == OP_YIELD || node->operation == OP_SELECT;
    return hands_on && is_word(node->type) ? value : 0;
}

/* Where a member's words start among its operands. */
static uint32_t first_word(const Node *node) {
    return node->operation == OP_PHI || node->operation == OP_YIELD ? 0 : 1;
}

static uint32_t root_of(const Webs *webs, uint32_t member) {
    Member *members = webs->members;
    while (members[member].parent) {
        const uint32_t parent = members[member].parent;
        members[member].parent = members[parent].parent ? members[parent].parent : parent;
        member = parent;
    }
    return member;
}

static void vote(const Webs *webs, uint32_t member, int32_t votes) {
    int32_t *total = &webs->members[root_of(webs, member)].votes;
    *total = *total == VETO || votes == VETO ? VETO : *total + votes;
}

static void unite(const Webs *webs, uint32_t left, uint32_t right) {
    left = root_of(webs, left);
    right = root_of(webs, right);
    if (left != right) {
        webs->members[right].parent = left;
        vote(webs, left, webs->members[right].votes);
    }
}

static int32_t type_vote(Type type) {
    return scalar_of(type) == TYPE_FLOAT ? 1 : -1;
}

static int32_t constant_vote(uint32_t bits) {
    const int kind = fpclassify(float_of_bits(bits));
    return kind == FP_NAN || kind == FP_SUBNORMAL ? VETO : 0;
}

/* The member that a value is, perhaps after a cast; or 0. */
static uint32_t member_behind(const Webs *webs, Value value) {
    const Node *node = &webs->nodes[value];
    const bool is_cast =
        node->operation == OP_BITCAST &&
        components_of(webs->nodes[node->operands[0]].type) == components_of(node->type);
    return member_of(webs, is_cast ? node->operands[0] : value);
}

static void feed(const Webs *webs, uint32_t member, Value value) {
    const Node *node = &webs->nodes[value];
    const uint32_t other = member_behind(webs, value);
    if (other) {
        unite(webs, other, member);
    } else if (node->operation == OP_CONSTANT) {
        vote(webs, member, constant_vote(node->operands[0]));
    } else if (node->operation == OP_CONSTRUCT) {
        for (uint32_t index = 0; index < node->count; index++) {
            const Node *part = &webs->nodes[node->operands[index]];
            vote(webs, member,
                 part->operation == OP_CONSTANT ? constant_vote(part->operands[0])
                                                : type_vote(part->type));
        }
    } else {
        const bool is_cast = node->operation == OP_BITCAST;
        vote(webs, member, type_vote(is_cast ? webs->nodes[node->operands[0]].type : node->type));
    }
}

static void count_votes(const Webs *webs) {
    for (Value value = 1; value < webs->node_count; value++) {
        const Node *node = &webs->nodes[value];
        const uint32_t member = member_of(webs, value);
        if (member >= webs->node_count) {
            vote(webs, member, constant_vote(webs->globals[node->immediate].initial));
        }
        for (uint32_t index = 0; index < node->count; index++) {
            const Value operand = node->operands[index];
            if (member && index >= first_word(node)) {
                feed(webs, member, operand);
            } else if (member_behind(webs, operand) && !member_behind(webs, value)) {
                vote(webs, member_behind(webs, operand), type_vote(webs->nodes[operand].type));
            }
        }
    }
}

static Type chosen_type(const Webs *webs, uint32_t member, Type type) {
    const bool is_float = webs->members[root_of(webs, member)].votes > 0;
    return vector_of(is_float ? TYPE_FLOAT : TYPE_UINT, components_of(type));
}

static Value visit(Rewrite *rewrite, Value value, Node node, void *data) {
    const Webs *webs = data;
    const uint32_t member = member_of(webs, value);
    for (uint32_t index = 0; index < node.count; index++) {
        Type type = webs->nodes[webs->nodes[value].operands[index]].type;
        if (member && index >= first_word(&node)) {
            type = chosen_type(webs, member, type);
        }
        if (type && code_type(&rewrite->code, node.operands[index]) != type) {
            node.operands[index] = code_cast(&rewrite->code, type, node.operands[index]);
        }
    }
    if (member && node.type) {
        node.type = chosen_type(webs, member, node.type);
    }
    return code_add(&rewrite->code, node);
}

static bool changes_any(const Webs *webs) {
    for (Value value = 1; value < webs->node_count; value++) {
        const uint32_t member = member_of(webs, value);
        const Type type = webs->nodes[value].type;
        if (member && type && chosen_type(webs, member, type) != type) {
            return true;
        }
    }
    return false;
}

static void retype_variables(Shader *shader, const Webs *webs) {
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        Global *global = &shader->globals.items[index];
        if (global->space == SPACE_VARIABLE && is_word(global->type)) {
            global->type = chosen_type(webs, webs->node_count + index, global->type);
        }
    }
}

bool retype(const PassContext *context, Shader *shader) {
    Job *job = context->job;
    const uint32_t member_count = shader->nodes.count + shader->globals.count;
    Webs webs = {shader->nodes.items, shader->globals.items, shader->nodes.count,
                 JOB_ARRAY(job, Member, member_count)};
    count_votes(&webs);
    const bool changes = changes_any(&webs);
    if (changes) {
        retype_variables(shader, &webs);
        rewrite_each(context, shader, visit, &webs);
    }
    JOB_RELEASE_ARRAY(job, webs.members, member_count);
    return changes;
}

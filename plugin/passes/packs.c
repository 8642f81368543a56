#include "passes/packs.h"

static bool is_packable(const Node *nodes, const Node *node) {
    if (!node_has(node, TRAIT_COMPONENTWISE) || node->type > TYPE_FLOAT) {
        return false;
    }
    const Type operand = nodes[node->operands[node->operation == OP_SELECT]].type;
    return operand >= TYPE_UINT && operand <= TYPE_FLOAT;
}

static bool are_alike(const Packs *packs, Value left, Value right) {
    const Node *nodes = packs->nodes;
    const Node *first = &nodes[left];
    const Node *second = &nodes[right];
    return first->operation == second->operation && first->type == second->type &&
           packs->candidates[left].block == packs->candidates[right].block &&
           is_packable(nodes, first) &&
           nodes[first->operands[0]].type == nodes[second->operands[0]].type;
}

static uint32_t mix(uint32_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9e3779b1U;
    return hash ^ hash >> 15;
}

static uint32_t shape_of(const Packs *packs, Value value) {
    const Node *node = &packs->nodes[value];
    const Candidate *candidates = packs->candidates;
    const uint32_t kind = mix(node->operation, (uint32_t)node->type << 8);
    if (node->operation == OP_CONSTANT) {
        return kind;
    }
    if (node->operation == OP_PHI || node->operation == OP_LOAD) {
        return mix(kind, candidates[value].block);
    }
    if (!is_packable(packs->nodes, node)) {
        return mix(kind, node->operation == OP_SWIZZLE ? node->operands[0] : value);
    }
    const uint32_t left = candidates[node->operands[0]].shape;
    const uint32_t right = candidates[node->operands[1]].shape;
    const uint32_t both = node_has(node, TRAIT_COMMUTES) ? left + right : mix(left, 1) + right;
    return mix(mix(kind, both), candidates[node->operands[2]].shape);
}

Packs packs_begin(Job *job, Shader *shader) {
    Packs packs = {.job = job,
                   .nodes = shader->nodes.items,
                   .count = shader->nodes.count,
                   .is_loose = shader->is_loose,
                   .candidates = JOB_ARRAY(job, Candidate, shader->nodes.count)};
    LIST_APPEND(job, packs.list) = (Pack){0};
    /* The latest node of each shape; a collision only loses a twin. */
    Value latest[1024] = {0};
    uint32_t block = 0;
    for (Value value = 1; value < packs.count; value++) {
        Candidate *candidate = &packs.candidates[value];
        block += node_has(&packs.nodes[value], TRAIT_CONTROL);
        candidate->block = block;
        candidate->shape = shape_of(&packs, value);
        candidate->twin = value;
        Value *earlier = &latest[candidate->shape % COUNT_OF(latest)];
        if (packs.candidates[*earlier].shape == candidate->shape &&
            are_alike(&packs, *earlier, value)) {
            candidate->twin = packs.candidates[*earlier].twin;
            packs.candidates[*earlier].twin = value;
        }
        *earlier = value;
    }
    return packs;
}

void packs_end(Packs *packs) {
    JOB_RELEASE_ARRAY(packs->job, packs->candidates, packs->count);
    LIST_RELEASE(packs->job, packs->list);
}

static bool contains(const Pack *pack, Value value) {
    for (uint32_t component = 0; component < pack->count; component++) {
        if (pack->members[component] == value) {
            return true;
        }
    }
    return false;
}

/* Adds the value, with the pack that it is in, if there is room. */
static void absorb(const Packs *packs, Pack *pack, Value value) {
    const uint32_t its_pack = packs->candidates[value].pack;
    const Pack added = its_pack ? packs->list.items[its_pack] : (Pack){{value}, 1};
    if (!contains(pack, value) && pack->count + added.count <= MAX_COMPONENTS) {
        for (uint32_t component = 0; component < added.count; component++) {
            pack->members[pack->count++] = added.members[component];
        }
    }
}

static void record(Packs *packs, const Pack *pack) {
    uint32_t index = packs->candidates[pack->members[0]].pack;
    if (!index) {
        index = packs->list.count;
        LIST_APPEND(packs->job, packs->list) = *pack;
    }
    packs->list.items[index] = *pack;
    for (uint32_t component = 0; component < pack->count; component++) {
        packs->candidates[pack->members[component]].pack = index;
    }
}

/* Nodes of different shapes have only their operation in common, which may be chance. They are not
 * taken from their twins for that, unless they are `needed` together. */
static bool belong_together(const Packs *packs, Value left, Value right, bool needed) {
    const Candidate *first = &packs->candidates[left];
    const Candidate *second = &packs->candidates[right];
    const bool have_no_twins = first->twin == left && second->twin == right;
    return are_alike(packs, left, right) &&
           (needed || have_no_twins || first->shape == second->shape);
}

static void propose(Packs *packs, Pack wanted, bool needed) {
    for (uint32_t first = 0; first + 1 < wanted.count; first++) {
        const Value leader = wanted.members[first];
        Pack pack = {0};
        for (uint32_t component = first; leader && component < wanted.count; component++) {
            if (belong_together(packs, leader, wanted.members[component], needed)) {
                absorb(packs, &pack, wanted.members[component]);
                wanted.members[component] = 0;
            }
        }
        if (pack.count > 1) {
            record(packs, &pack);
        }
    }
}

void packs_propose(Packs *packs, Pack wanted) {
    propose(packs, wanted, true);
}

void packs_propose_twins(Packs *packs, Value value) {
    enum { LOOKED_AT = 8 };
    Pack twins = {0};
    Value twin = value;
    for (uint32_t step = 0; step < LOOKED_AT && twins.count < MAX_COMPONENTS - 1; step++) {
        twin = packs->candidates[twin].twin;
        if (twin == value) {
            break;
        }
        if (!packs->candidates[twin].is_placed && !packs->candidates[twin].pack) {
            twins.members[twins.count++] = twin;
        }
    }
    twins.members[twins.count++] = value;
    packs_propose(packs, twins);
}

/* How well two values would go into one vector. */
static uint32_t likeness(const Packs *packs, Value left, Value right) {
    if (left == right) {
        return 4;
    }
    if (packs->candidates[left].shape == packs->candidates[right].shape) {
        return 3;
    }
    return are_alike(packs, left, right);
}

static void align(const Packs *packs, const Node *model, Node *node) {
    const Value *wanted = model->operands;
    const Value left = node->operands[0];
    const Value right = node->operands[1];
    if (likeness(packs, wanted[0], right) + likeness(packs, wanted[1], left) >
        likeness(packs, wanted[0], left) + likeness(packs, wanted[1], right)) {
        node->operands[0] = right;
        node->operands[1] = left;
    }
}

/* Whether the values would have to be put together one by one. */
static bool is_scattered(const Packs *packs, const Pack *values) {
    uint32_t strays = 0;
    for (uint32_t component = 1; component < values->count; component++) {
        strays += !likeness(packs, values->members[component - 1], values->members[component]);
    }
    return 2 * strays >= values->count;
}

/* On NVIDIA, `precise` reaches back to all that a value is made of. A comparison, which a vector of
 * conditions would not shield, then becomes a number; and a vector's reciprocal gets a product. */
static bool is_slow_if_precise(const Packs *packs, const Pack *pack) {
    const Node *leader = &packs->nodes[pack->members[0]];
    const Pack conditions = pack_operands(packs->nodes, pack, 0);
    return leader->type == TYPE_BOOL || leader->operation == OP_RECIPROCAL ||
           leader->operation == OP_SQRT ||
           (leader->operation == OP_SELECT && !pack_is_uniform(&conditions));
}

bool packs_align(Packs *packs, const Pack *pack) {
    const Node *leader = &packs->nodes[pack->members[0]];
    for (uint32_t component = 1; component < pack->count && node_has(leader, TRAIT_COMMUTES);
         component++) {
        align(packs, leader, &packs->nodes[pack->members[component]]);
    }
    if (!packs->is_loose && is_slow_if_precise(packs, pack)) {
        return false;
    }
    uint32_t scattered = 0;
    for (uint32_t operand = 0; operand < leader->count; operand++) {
        const Pack operands = pack_operands(packs->nodes, pack, operand);
        scattered += is_scattered(packs, &operands);
    }
    return 2 * scattered < pack->count;
}

/* A sum of products is a dot product or a matrix's row, and its factors are vectors. `sides` has a
 * bit for each of the two that is proposed. */
static void propose_factors(Packs *packs, Value sum, uint32_t sides) {
    Value terms[MAX_COMPONENTS];
    uint32_t count = 0;
    for (Value term = sum; count < MAX_COMPONENTS && !packs->candidates[term].is_in_chain;) {
        Node *node = &packs->nodes[term];
        if (node->operation != OP_FMA && node->operation != OP_MULTIPLY) {
            break;
        }
        align(packs, &packs->nodes[sum], node);
        packs->candidates[term].is_in_chain = true;
        terms[count++] = term;
        term = node->operands[2];
    }
    Pack products = {.count = count};
    for (uint32_t component = 0; component < count; component++) {
        products.members[component] = terms[count - 1 - component];
    }
    for (uint32_t side = 0; side < 2; side++) {
        if (sides >> side & 1) {
            propose(packs, pack_operands(packs->nodes, &products, side), false);
        }
    }
}

void packs_propose_operands(Packs *packs, const Pack *placed) {
    const Node *leader = &packs->nodes[placed->members[0]];
    uint32_t uniform = 0;
    for (uint32_t operand = 0; operand < leader->count; operand++) {
        const Pack operands = pack_operands(packs->nodes, placed, operand);
        if (pack_is_uniform(&operands)) {
            uniform |= 1U << operand;
        } else if (leader->operation == OP_PHI) {
            record(packs, &operands);
        } else {
            packs_propose(packs, operands);
        }
    }
    if (leader->operation == OP_CONSTRUCT) {
        Pack parts = {.count = leader->count};
        memcpy(parts.members, leader->operands, sizeof parts.members);
        packs_propose(packs, parts);
    } else if (leader->operation == OP_FMA) {
        propose_factors(packs, placed->members[0], uniform);
    }
}

/* The loops that cost most take texture samples, roots or the like. Those nodes are the anchors,
 * and the distances between anchors of one kind are the periods to try. */
#include "passes/repeats.h"

enum {
    MOST_ANCHORS = 4, /* of a kind in an iteration */
    DEEPEST_LEAF = 5, /* a negated cast of a component of a read at a constant */
    LEAST_ITERATIONS = 4,
    LEAST_SAVED_NODES = 64,
    MOST_ITERATIONS = 256,
    EFFORT = 16, /* comparisons for each node, so that the search stays linear */
};

typedef struct Search {
    const NodeRow *row;
    uint32_t first; /* place that no repeat has taken */
    int64_t effort;
} Search;

static bool is_leaf(const Node *nodes, Value value) {
    for (uint32_t depth = 0; depth < DEEPEST_LEAF; depth++) {
        const Node *node = &nodes[value];
        if (!node_has(node, TRAIT_FREE) || !node_has(node, TRAIT_PURE) || node->count > 1) {
            return false;
        }
        value = node->count ? node->operands[0] : 0;
        if (!value) {
            return true;
        }
    }
    return false;
}

NodeRow row_of_nodes(Job *job, const Shader *shader) {
    const uint32_t count = shader->nodes.count;
    NodeRow row = {shader->nodes.items,
                   shader,
                   JOB_ARRAY(job, Value, count + 1),
                   JOB_ARRAY(job, uint32_t, count),
                   JOB_ARRAY(job, uint32_t, count),
                   1};
    for (Value value = 1; value < count; value++) {
        const Node *node = &row.nodes[value];
        for (uint32_t index = 0; index < node->count; index++) {
            row.last_uses[row.places[node->operands[index]]] = row.end;
        }
        if (!is_leaf(row.nodes, value)) {
            row.values[row.end] = value;
            row.places[value] = row.end++;
        }
    }
    return row;
}

static const Node *node_at(const NodeRow *row, uint32_t place) {
    return &row->nodes[row->values[place]];
}

static bool is_float_constant(const NodeRow *row, Value value) {
    return row->nodes[value].operation == OP_CONSTANT && row->nodes[value].type == TYPE_FLOAT;
}

static bool are_of_a_kind(const Node *first, const Node *second) {
    const bool is_branching = first->operation >= OP_IF && first->operation <= OP_PHI;
    return (is_branching || node_has(first, TRAIT_PURE)) && first->operation == second->operation &&
           first->type == second->type && first->count == second->count &&
           !((first->flags ^ second->flags) & NODE_PRECISE) &&
           (first->immediate == second->immediate || node_has(first, TRAIT_NAMES_OPENER));
}

/* Whether two leaves do the same with a vector of one cbuf. */
static bool read_alike(const NodeRow *row, Value early, Value late) {
    const Node *first = &row->nodes[early];
    const Node *second = &row->nodes[late];
    if (row->places[early] || row->places[late] || first->operation == OP_CONSTANT ||
        !are_of_a_kind(first, second)) {
        return false;
    }
    if (first->operation != OP_READ) {
        return read_alike(row, first->operands[0], second->operands[0]);
    }
    return row->shader->globals.items[first->immediate].space == SPACE_UNIFORM &&
           row->nodes[first->operands[0]].operation == OP_CONSTANT &&
           row->nodes[second->operands[0]].operation == OP_CONSTANT;
}

static bool is_repeated(Search *search, uint32_t place, uint32_t period) {
    const NodeRow *row = search->row;
    if (place < search->first || place + period >= row->end || --search->effort < 0) {
        return false;
    }
    const Node *first = node_at(row, place);
    const Node *second = node_at(row, place + period);
    bool is_alike = are_of_a_kind(first, second);
    for (uint32_t index = 0; is_alike && index < first->count; index++) {
        const Value early = first->operands[index];
        const Value late = second->operands[index];
        is_alike = early == late ||
                   (is_float_constant(row, early) && is_float_constant(row, late)) ||
                   read_alike(row, early, late) ||
                   (row->places[early] && row->places[early] + period == row->places[late]);
    }
    return is_alike;
}

/* Whether the period that ends there opens and closes whole `if`s, with their phis. */
static bool is_whole(Search *search, uint32_t end, uint32_t period) {
    const NodeRow *row = search->row;
    int32_t depth = 0;
    search->effort -= period;
    for (uint32_t place = end - period; place < end; place++) {
        const Operation operation = node_at(row, place)->operation;
        if (!depth && (operation == OP_ELSE || operation == OP_END_IF || operation == OP_YIELD)) {
            return false;
        }
        depth += (operation == OP_IF) - (operation == OP_END_IF);
    }
    return !depth && node_at(row, end - period)->operation != OP_PHI &&
           node_at(row, end)->operation != OP_PHI;
}

OperandRole repeat_role(const NodeRow *row, Repeat repeat, uint32_t step, uint32_t operand) {
    const Value first = repeat_operand(row, repeat, 0, step, operand);
    for (uint32_t iteration = 1; iteration < repeat.iterations; iteration++) {
        if (repeat_operand(row, repeat, iteration, step, operand) == first) {
            continue;
        }
        if (!row->places[first]) {
            return is_float_constant(row, first) ? ROLE_TABULATED : ROLE_STRIDED;
        }
        return row->places[first] >= repeat.start ? ROLE_INNER : ROLE_CARRIED;
    }
    return ROLE_INVARIANT;
}

uint32_t repeat_stride(const NodeRow *row, Repeat repeat, uint32_t step, uint32_t operand) {
    return leaf_vector(row, repeat_operand(row, repeat, 1, step, operand)) -
           leaf_vector(row, repeat_operand(row, repeat, 0, step, operand));
}

/* Unrolls one operand of the loop that would be built, and requires what each iteration has now. */
static bool expands_again(const NodeRow *row, Repeat repeat, uint32_t step, uint32_t operand) {
    const OperandRole role = repeat_role(row, repeat, step, operand);
    const Value first = repeat_operand(row, repeat, 0, step, operand);
    const uint32_t source = row->places[first];
    bool is_same = role != ROLE_CARRIED || source + repeat.period >= repeat.start;
    for (uint32_t iteration = 0; is_same && iteration < repeat.iterations; iteration++) {
        const Value actual = repeat_operand(row, repeat, iteration, step, operand);
        if (role == ROLE_TABULATED) {
            is_same = is_float_constant(row, actual);
        } else if (role == ROLE_STRIDED) {
            is_same =
                read_alike(row, first, actual) &&
                (iteration < 2 || leaf_vector(row, actual) ==
                                      leaf_vector(row, first) +
                                          iteration * repeat_stride(row, repeat, step, operand));
        } else if (role != ROLE_INVARIANT) {
            is_same = row->places[actual] == source + iteration * repeat.period &&
                      row->nodes[actual].type == row->nodes[first].type;
        }
    }
    return is_same && (role != ROLE_INVARIANT || source < repeat.start);
}

static bool is_sound(const NodeRow *row, Repeat repeat) {
    for (uint32_t step = 0; step < repeat.period; step++) {
        for (uint32_t operand = 0; operand < node_at(row, repeat.start + step)->count; operand++) {
            if (!expands_again(row, repeat, step, operand)) {
                return false;
            }
        }
    }
    return true;
}

static bool pays(Repeat repeat) {
    return repeat.iterations >= LEAST_ITERATIONS &&
           (repeat.iterations - 1) * repeat.period >= LEAST_SAVED_NODES;
}

/* It counts back from the end, as only the last iteration's values outlive a loop. */
static Repeat repeat_round(Search *search, uint32_t anchor, uint32_t period) {
    const NodeRow *row = search->row;
    uint32_t first = anchor;
    uint32_t end = anchor;
    while (is_repeated(search, first - 1, period)) {
        first--;
    }
    while (end - first < (MOST_ITERATIONS - 1) * period && is_repeated(search, end, period)) {
        end++;
    }
    end += period;
    while (end >= first + LEAST_ITERATIONS * period && search->effort > 0 &&
           !is_whole(search, end, period)) {
        end--;
    }
    uint32_t start = end - period;
    while (start > first && row->last_uses[start - 1] < end) {
        start--;
    }
    const uint32_t iterations = search->effort > 0 ? (end - start) / period : 0;
    const Repeat repeat = {end - iterations * period, period, iterations};
    return pays(repeat) && is_sound(row, repeat) ? repeat : (Repeat){0};
}

/* By place: for an anchor, the next of its kind; otherwise 0. */
static uint32_t *link_anchors(Job *job, const NodeRow *row) {
    uint32_t *next = JOB_ARRAY(job, uint32_t, row->end);
    uint32_t latest[OPERATION_COUNT] = {0};
    for (uint32_t place = row->end; --place;) {
        const Node *node = node_at(row, place);
        if (node_has(node, TRAIT_LOOKUP) ||
            (node->operation >= OP_INVERSE_SQRT && node->operation <= OP_LOG2)) {
            next[place] = latest[node->operation];
            latest[node->operation] = place;
        }
    }
    return next;
}

Repeats find_repeats(Job *job, const NodeRow *row) {
    Search search = {row, 1, (int64_t)EFFORT * row->end};
    const uint32_t *next = link_anchors(job, row);
    Repeats repeats = {0};
    for (uint32_t anchor = 1; anchor < row->end; anchor++) {
        uint32_t later = next[anchor];
        for (uint32_t tried = 0; later > anchor && tried < MOST_ANCHORS && anchor >= search.first;
             tried++) {
            const Repeat repeat = repeat_round(&search, anchor, later - anchor);
            if (repeat.iterations) {
                LIST_APPEND(job, repeats) = repeat;
                search.first = repeat_end(repeat);
            }
            later = next[later];
        }
    }
    return repeats;
}

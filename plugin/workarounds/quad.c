#include "workarounds/quad.h"

#include "core/marks.h"
#include "workarounds/code.h"

/* Whether other lanes see its first operand. */
static bool shows_operand(const Shader *shader, const Node *node) {
    (void)shader;
    const Operation operation = node->operation;
    return (operation >= OP_DX_FINE && operation <= OP_DY_COARSE) || operation == OP_SAMPLE ||
           operation == OP_QUERY_LEVEL || (operation >= OP_BALLOT && operation <= OP_READ_LANE);
}

/* By node. */
typedef struct NodePlace {
    Value opener, loop; /* the innermost IF or LOOP around it, and the innermost LOOP */
    Value exits;        /* of a LOOP: its last BREAK; of a BREAK: the one before */
    Value outer_end;    /* the first node after the outermost construct that holds it */
} NodePlace;

static NodePlace *find_places(Job *job, const Shader *shader) {
    NodePlace *places = JOB_ARRAY(job, NodePlace, shader->nodes.count);
    NodePlace here = {0};
    Value unended = 1;
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Operation operation = shader->nodes.items[value].operation;
        places[value] = here;
        if (operation == OP_IF || operation == OP_LOOP) {
            here.opener = value;
            here.loop = operation == OP_LOOP ? value : here.loop;
        } else if (operation == OP_END_IF || operation == OP_END_LOOP) {
            here = (NodePlace){places[here.opener].opener, places[here.opener].loop, 0, 0};
        } else if (operation == OP_BREAK) {
            places[value].exits = places[here.loop].exits;
            places[here.loop].exits = value;
        }
        const Operation next =
            value + 1 < shader->nodes.count ? shader->nodes.items[value + 1].operation : OP_NOTHING;
        const bool has_ended = !here.opener && next != OP_PHI && next != OP_CONSTANT;
        for (; has_ended && unended <= value; unended++) {
            places[unended].outer_end = value + 1;
        }
    }
    return places;
}

/* Marks all that decides what a helper shows to its neighbours, or whether it does. */
static void mark_shown(const Shader *shader, const NodePlace *places, Marks *marks) {
    const Node *nodes = shader->nodes.items;
    Value end = 0;
    for (Value value = 1; value < marks->count; value++) {
        if (shows_operand(shader, &nodes[value])) {
            marks_add(marks, nodes[value].operands[0]);
            marks_add(marks, places[value].opener);
            end = places[value].loop ? places[value].outer_end : value;
        }
    }
    for (Value value = 1; value < end; value++) {
        if (nodes[value].operation == OP_RETURN) {
            marks_add(marks, value);
        }
    }
    for (Value value; (value = marks_take(marks));) {
        const Node *node = &nodes[value];
        marks_add(marks, places[value].opener);
        marks_add(marks, places[value].exits);
        for (uint32_t index = 0; index < node->count; index++) {
            marks_add(marks, node->operands[index]);
        }
        if (node->operation == OP_LOAD) {
            marks_add_stores(marks, node->immediate);
        }
    }
}

/* The lanes that are really in a scope. */
typedef struct Mask {
    Value path;       /* the conditions since the innermost loop's start */
    uint32_t running; /* a variable: it has not left that loop; or 0 */
} Mask;

struct QuadMasks {
    const bool *is_needy; /* by old node */
    QuadVisitor *visit_needy;
    Value end;              /* the old node from which lanes may part */
    Value signs[QUAD_AXES]; /* what makes a derivative the step to the lane across that axis */
    LIST(Mask) masks;
    uint32_t has_left, discards; /* variables that put off a return and a discard until `end` */
};

static Value derivative(CodeBuilder *code, uint32_t axis, Value number) {
    return code_unary(code, axis ? OP_DY_FINE : OP_DX_FINE, number);
}

static void begin_quad(Rewrite *rewrite, QuadMasks *quad) {
    CodeBuilder *code = &rewrite->code;
    const Value position = code_read(code, unknown_input(code), 0);
    for (uint32_t axis = 0; axis < QUAD_AXES; axis++) {
        const Value pixel = code_convert(code, TYPE_UINT, code_component(code, position, axis));
        const Value odd = code_convert(code, TYPE_FLOAT, code_with(code, OP_AND, pixel, 1));
        const Value step = code_fma(code, odd, code_float(code, -2), code_float(code, 1));
        quad->signs[axis] = code_binary(code, OP_MULTIPLY, step, derivative(code, axis, odd));
    }
    LIST_APPEND(code->job, quad->masks) = (Mask){code_bool(code, true), 0};
    for (Value old = 1; old < quad->end && !quad->has_left; old++) {
        if (rewrite->old[old].operation == OP_RETURN || rewrite->old[old].operation == OP_DISCARD) {
            quad->has_left = code_variable(code, TYPE_BOOL, false);
            quad->discards = code_variable(code, TYPE_BOOL, false);
        }
    }
}

/* They cross in halves, which floats hold exactly. */
Value quad_across(CodeBuilder *code, const QuadMasks *quad, uint32_t axis, Value words) {
    const Value signs = code_splat(code, quad->signs[axis], components_of(code_type(code, words)));
    Value halves[] = {code_with(code, OP_AND, words, 0xffff),
                      code_with(code, OP_SHIFT_RIGHT, words, 16)};
    for (size_t half = 0; half < COUNT_OF(halves); half++) {
        const Value own = code_convert(code, TYPE_FLOAT, halves[half]);
        const Value other = code_fma(code, derivative(code, axis, own), signs, own);
        halves[half] = code_convert(code, TYPE_UINT, other);
    }
    return code_binary(code, OP_OR, halves[0], code_with(code, OP_SHIFT_LEFT, halves[1], 16));
}

Value quad_add_if(CodeBuilder *code, Value condition, Node node) {
    const Value zero = node.type ? code_constant(code, node.type, 0) : 0;
    code_if(code, condition);
    const Value result = code_add(code, node);
    return code_end_if_with(code, node.type ? result : 0, zero);
}

static Value holds_in_quad(CodeBuilder *code, Value condition) {
    Value any = code_convert(code, TYPE_FLOAT, condition);
    for (uint32_t axis = 0; axis < QUAD_AXES; axis++) {
        any = code_binary(code, OP_ADD, any,
                          code_unary(code, OP_ABSOLUTE, derivative(code, axis, any)));
    }
    return code_with(code, OP_NOT_EQUAL, any, 0);
}

static Value and_not(CodeBuilder *code, Value condition, Value exception) {
    return code_binary(code, OP_AND, condition, code_unary(code, OP_NOT, exception));
}

static Value is_active(CodeBuilder *code, const QuadMasks *quad) {
    const Mask mask = LIST_LAST(quad->masks);
    const Value in_loop = mask.running ? code_load(code, mask.running, 0) : code_bool(code, true);
    const Value in_scope = code_binary(code, OP_AND, mask.path, in_loop);
    return quad->has_left ? and_not(code, in_scope, code_load(code, quad->has_left, 0)) : in_scope;
}

static void enter_arm(CodeBuilder *code, QuadMasks *quad, Value condition) {
    Mask mask = LIST_LAST(quad->masks);
    mask.path = code_binary(code, OP_AND, mask.path, condition);
    LIST_APPEND(code->job, quad->masks) = mask;
}

static void enter_loop(CodeBuilder *code, QuadMasks *quad, uint32_t bound) {
    const uint32_t running = code_variable(code, TYPE_BOOL, false);
    code_store(code, running, 0, is_active(code, quad));
    /* It is entered once more, to find that all have left. */
    code_loop(code, bound + (bound != LOOP_COUNTED && bound != LOOP_CONTENDED));
    LIST_APPEND(code->job, quad->masks) = (Mask){code_bool(code, true), running};
    code_break(code, code_unary(code, OP_NOT, holds_in_quad(code, is_active(code, quad))));
}

static void leave_loop(CodeBuilder *code, const QuadMasks *quad, Value condition) {
    const Mask mask = LIST_LAST(quad->masks);
    const Value leaves = code_binary(code, OP_AND, mask.path, condition);
    code_store(code, mask.running, 0, and_not(code, code_load(code, mask.running, 0), leaves));
}

static void set_if_active(CodeBuilder *code, const QuadMasks *quad, uint32_t variable) {
    const Value active = is_active(code, quad);
    code_store(code, variable, 0, code_binary(code, OP_OR, code_load(code, variable, 0), active));
}

static bool needs_mask(const CodeBuilder *code, const Node *node) {
    const bool is_indexed = node->operation == OP_READ && node->operands[0] &&
                            !shader_is_constant(code->shader, node->operands[0]);
    return is_indexed || node_has(node, TRAIT_EFFECT | TRAIT_ORDERED);
}

static Value add_masked(Rewrite *rewrite, QuadMasks *quad, Value old, Node node) {
    CodeBuilder *code = &rewrite->code;
    const Value *conditions = rewrite->values; /* by old IF */
    switch (node.operation) {
    case OP_IF: enter_arm(code, quad, node.operands[0]); return node.operands[0];
    case OP_ELSE:
        quad->masks.count--;
        enter_arm(code, quad, code_unary(code, OP_NOT, conditions[node.immediate]));
        return 0;
    case OP_END_IF: quad->masks.count--; return 0;
    case OP_YIELD: return node.operands[0];
    case OP_PHI:
        return code_select(code, conditions[node.immediate], node.operands[0], node.operands[1]);
    case OP_LOOP: enter_loop(code, quad, node.immediate); return 0;
    case OP_BREAK: leave_loop(code, quad, node.operands[0]); return 0;
    case OP_END_LOOP: quad->masks.count--; return code_add(code, node);
    case OP_DISCARD: set_if_active(code, quad, quad->discards); /* fallthrough */
    case OP_RETURN: set_if_active(code, quad, quad->has_left); return 0;
    default: break;
    }
    if (quad->is_needy[old]) {
        return quad->visit_needy(code, quad, node);
    }
    return needs_mask(code, &node) ? quad_add_if(code, is_active(code, quad), node)
                                   : code_add(code, node);
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    CodeBuilder *code = &rewrite->code;
    QuadMasks *quad = data;
    if (old >= quad->end) {
        return code_add(code, node);
    }
    if (!quad->masks.count) {
        begin_quad(rewrite, quad);
    }
    const Value value = add_masked(rewrite, quad, old, node);
    if (old + 1 == quad->end && quad->has_left) {
        quad_add_if(code, code_load(code, quad->discards, 0), (Node){.operation = OP_DISCARD});
        quad_add_if(code, code_load(code, quad->has_left, 0), (Node){.operation = OP_RETURN});
    }
    return value;
}

bool quad_keep_together(const PassContext *context, Shader *shader, const bool *candidates,
                        QuadVisitor *visit_needy) {
    if (!shader_has(shader, shows_operand)) {
        return false;
    }
    NodePlace *places = find_places(context->job, shader);
    Marks marks = marks_begin(context->job, shader);
    mark_shown(shader, places, &marks);
    QuadMasks quad = {.is_needy = marks.has, .visit_needy = visit_needy};
    for (Value value = 1; value < marks.count; value++) {
        marks.has[value] &= candidates[value];
        quad.end = marks.has[value] ? places[value].outer_end : quad.end;
    }
    if (quad.end) {
        rewrite_each(context, shader, visit, &quad);
    }
    JOB_RELEASE_ARRAY(context->job, places, marks.count);
    marks_end(&marks);
    return quad.end;
}

/* A guest's lanes run in step, so they see each other's writes to shared memory with no barrier.
 * GL promises no such thing, so two accesses that may conflict get a WARP_BARRIER between them. */
#include "lower/affine.h"
#include "lower/memory.h"

/* Past this many comparisons, an access is taken to conflict. */
enum { MOST_COMPARED = 64 };

typedef struct Touch {
    Footprint footprint;
    uint8_t action;
    bool commutes; /* with its own kind, as nothing uses its result */
    Value place;   /* the next node, when it came */
    Value barrier; /* the latest that is sure to come before it, or none */
} Touch;

typedef struct Order {
    const uint32_t *group;
    bool *is_used;        /* by instruction */
    LIST(Touch) pending;  /* those that not every way onwards orders yet */
    LIST(Touch) exposed;  /* those that nothing orders after the start of their loop */
    LIST(Value) barriers; /* of the open scopes */
    Value last_break;
} Order;

static Value next_node(const Lowering *lowering) {
    return lowering->code.shader->nodes.count;
}

static Order *order_of(Lowering *lowering) {
    const Body *body = lowering->body;
    if (!lowering->order) {
        Order *order = lowering->order = JOB_ARRAY(lowering->code.job, Order, 1);
        order->group = body_declaration(body, REFRACT_DECLARE_WORKGROUP, 0)->workgroup;
        order->is_used = JOB_ARRAY(lowering->code.job, bool, body->instruction_count);
        for (uint32_t index = 0; index < body->operand_count; index++) {
            if (operand_names_value(&body->operands[index])) {
                order->is_used[operand_index(&body->operands[index])] = true;
            }
        }
    }
    return lowering->order;
}

static Value latest_barrier(Lowering *lowering) {
    Order *order = lowering->order;
    while (order->barriers.count &&
           code_node(&lowering->code, LIST_LAST(order->barriers))->flags & NODE_HIDDEN) {
        order->barriers.count--;
    }
    return order->barriers.count ? LIST_LAST(order->barriers) : 0;
}

static bool conflict(const Order *order, const Touch *first, const Touch *second) {
    const bool both_read = first->action < ACTION_WRITE && second->action < ACTION_WRITE;
    const bool commute = first->commutes && second->commutes && first->action == second->action &&
                         first->footprint.bytes == second->footprint.bytes;
    return !both_read && !commute &&
           footprints_cross(order->group, first->footprint, second->footprint);
}

static bool conflicts_with_pending(Lowering *lowering, const Touch *touch) {
    const Order *order = lowering->order;
    const Value barrier = latest_barrier(lowering);
    for (uint32_t back = 1; back <= order->pending.count; back++) {
        const Touch *earlier = &order->pending.items[order->pending.count - back];
        if (earlier->place <= barrier) {
            return false;
        }
        if (back > MOST_COMPARED || conflict(order, earlier, touch)) {
            return true;
        }
    }
    return false;
}

/* What came earlier in its scope is now ordered for good, unless a break may skip the barrier. */
void order_barrier(Lowering *lowering, Operation barrier) {
    CodeBuilder *code = &lowering->code;
    code_effect(code, barrier, 0);
    Order *order = lowering->order;
    if (!order) {
        return;
    }
    const Value scope = code->scopes.count ? LIST_LAST(code->scopes).opener : 0;
    const Value since = scope && order->last_break > scope ? order->last_break : scope;
    while (order->pending.count && LIST_LAST(order->pending).place > since) {
        order->pending.count--;
    }
    LIST_APPEND(code->job, order->barriers) = next_node(lowering) - 1;
}

void order_shared_access(Lowering *lowering, Access access, Value offset) {
    CodeBuilder *code = &lowering->code;
    if (workgroup_invocations(code->shader) == 1) {
        return;
    }
    Order *order = order_of(lowering);
    const bool accumulates = access_is_atomic(access) && access.action != ACTION_EXCHANGE &&
                             access.action <= ACTION_UNSIGNED_MAXIMUM;
    Touch touch = {.footprint = footprint_of(code, order->group, offset, access.bytes),
                   .action = access.action,
                   .commutes = accumulates && !order->is_used[lowering->index]};
    if (conflicts_with_pending(lowering, &touch)) {
        order_barrier(lowering, OP_WARP_BARRIER);
    }
    touch.place = next_node(lowering);
    touch.barrier = latest_barrier(lowering);
    LIST_APPEND(code->job, order->pending) = touch;
    if (code->scopes.count && LIST_LAST(code->scopes).loop > touch.barrier) {
        LIST_APPEND(code->job, order->exposed) = touch;
    }
}

void order_break(Lowering *lowering) {
    if (lowering->order) {
        lowering->order->last_break = next_node(lowering);
    }
}

void order_back_edge(Lowering *lowering) {
    const Order *order = lowering->order;
    const Value loop = LIST_LAST(lowering->code.scopes).loop;
    for (uint32_t back = 1; order && back <= order->exposed.count; back++) {
        const Touch *touch = &order->exposed.items[order->exposed.count - back];
        if (touch->place <= loop) {
            return;
        }
        if (back > MOST_COMPARED ||
            (touch->barrier < loop && conflicts_with_pending(lowering, touch))) {
            order_barrier(lowering, OP_WARP_BARRIER);
            return;
        }
    }
}

/* A guest's compiler broke its vectors into scalars, and a driver's time goes by the operation.
 *
 * The code is scheduled backwards, one basic block at a time. What is placed proposes
 * packs for its operands (packs.c), and a pack is placed once the users of all its members are. So
 * a pack can never depend on itself: one that would is never ready, and is split when nothing else
 * can go. Each component keeps its operation and its operands, and so its bits. */

#include "passes/packs.h"
#include "passes/passes.h"

typedef struct Schedule {
    Packs packs;
    uint32_t *waiting; /* by node: its users that are not placed yet */
    Value *previous;   /* by node: the effect or load before it, which must stay before it */
    LIST(Value) ready;
    /* Last first. A pack is there as its first member, with the rest in the list of packs. */
    Value *order;
    uint32_t placed;
    Value first; /* of the block in hand, past its phis */
} Schedule;

static void count_users(Schedule *schedule) {
    Value latest = 0;
    for (Value value = 1; value < schedule->packs.count; value++) {
        const Node *node = &schedule->packs.nodes[value];
        for (uint32_t index = 0; index < node->count; index++) {
            schedule->waiting[node->operands[index]]++;
        }
        if (node_has(node, TRAIT_ORDERED | TRAIT_EFFECT)) {
            schedule->previous[value] = latest;
            schedule->waiting[latest]++;
            latest = value;
        }
    }
}

static void release(Schedule *schedule, Value value) {
    if (--schedule->waiting[value] == 0 && value >= schedule->first) {
        LIST_APPEND(schedule->packs.job, schedule->ready) = value;
    }
}

static void place(Schedule *schedule, const Pack *pack) {
    Packs *packs = &schedule->packs;
    packs_propose_operands(packs, pack);
    schedule->order[schedule->placed++] = pack->members[0];
    for (uint32_t component = 0; component < pack->count; component++) {
        const Value member = pack->members[component];
        const Node *node = &packs->nodes[member];
        packs->candidates[member].is_placed = true;
        if (schedule->previous[member]) {
            release(schedule, schedule->previous[member]);
        }
        for (uint32_t index = 0; index < node->count; index++) {
            release(schedule, node->operands[index]);
        }
    }
}

/* Places the node with its pack, if all of that is ready or else `insists`. */
static void try_placing(Schedule *schedule, Value value, bool insists) {
    Packs *packs = &schedule->packs;
    Candidate *candidates = packs->candidates;
    const bool is_yield = packs->nodes[value].operation == OP_YIELD;
    if (!candidates[value].pack && candidates[value].twin != value && !is_yield) {
        packs_propose_twins(packs, value);
    }
    if (!candidates[value].pack) {
        place(schedule, &(Pack){{value}, 1});
        return;
    }
    Pack *whole = &packs->list.items[candidates[value].pack];
    Pack parts[2] = {{{0}, 0}, {{0}, 0}};
    for (uint32_t component = 0; component < whole->count; component++) {
        Pack *part = &parts[schedule->waiting[whole->members[component]] != 0];
        part->members[part->count++] = whole->members[component];
    }
    const Pack ready = parts[0];
    if (parts[1].count && !insists) {
        return;
    }
    *whole = ready;
    for (uint32_t component = 0; component < parts[1].count; component++) {
        candidates[parts[1].members[component]].pack = 0;
    }
    packs_propose(packs, parts[1]);
    const bool is_fixed = is_yield || packs->nodes[value].operation == OP_PHI;
    if (is_fixed || packs_align(packs, &ready)) {
        place(schedule, &ready);
        return;
    }
    packs_propose_operands(packs, &ready);
    for (uint32_t component = ready.count; component-- > 0;) {
        candidates[ready.members[component]].pack = 0;
        place(schedule, &(Pack){{ready.members[component]}, 1});
    }
}

/* The last node that is not placed is always ready, since its users come after it. */
static void schedule_nodes(Schedule *schedule, Value first, Value end) {
    const Candidate *candidates = schedule->packs.candidates;
    schedule->first = first;
    for (Value value = first; value < end; value++) {
        if (!schedule->waiting[value]) {
            LIST_APPEND(schedule->packs.job, schedule->ready) = value;
        }
    }
    for (Value last = end; last > first || schedule->ready.count;) {
        const bool is_stuck = !schedule->ready.count;
        const Value value = is_stuck ? --last : schedule->ready.items[--schedule->ready.count];
        if (!candidates[value].is_placed) {
            try_placing(schedule, value, is_stuck);
        }
    }
    schedule->first = UINT32_MAX;
}

static void schedule_all(Schedule *schedule) {
    const Node *nodes = schedule->packs.nodes;
    for (Value end = schedule->packs.count; end > 1;) {
        Value start = end;
        while (start > 1 && !node_has(&nodes[start - 1], TRAIT_CONTROL)) {
            start--;
        }
        Value past_phis = start;
        while (past_phis < end && (nodes[past_phis].operation == OP_PHI ||
                                   nodes[past_phis].operation == OP_CONSTANT)) {
            past_phis++;
        }
        schedule_nodes(schedule, past_phis, end);
        schedule_nodes(schedule, start, past_phis);
        end = start - 1;
        if (end) {
            place(schedule, &(Pack){{end}, 1});
        }
    }
}

typedef struct Builder {
    Rewrite rewrite;
    uint8_t *components; /* by old node: 1 + its component in its new value, if it was packed */
} Builder;

static Value gather(Builder *builder, const Pack *old) {
    Component components[MAX_COMPONENTS];
    for (uint32_t component = 0; component < old->count; component++) {
        const uint32_t packed = builder->components[old->members[component]];
        components[component] =
            (Component){builder->rewrite.values[old->members[component]], packed ? packed - 1 : 0};
    }
    return code_gather(&builder->rewrite.code, components, old->count);
}

/* A pack has its leader's source, so annotated code needs this to cite the other members. */
static void chain_sources(Shader *shader, uint32_t leader, uint32_t member) {
    uint32_t *next = shader->packed_with;
    const uint32_t count = shader->body->instruction_count;
    if (leader < count && member < count && member != leader && !next[member]) {
        next[member] = next[leader] && next[leader] != leader + 1 ? next[leader] : member + 1;
        next[leader] = member + 1;
    }
}

static void build(Builder *builder, const Pack *pack) {
    const Node *old = builder->rewrite.old;
    Node node = rewrite_node(&builder->rewrite, pack->members[0]);
    for (uint32_t index = 0; index < node.count && node.operation != OP_PHI; index++) {
        Pack operands = pack_operands(old, pack, index);
        if (node.operation == OP_SELECT && index == 0 && pack_is_uniform(&operands)) {
            operands.count = 1;
        }
        if (operands.count > 1 || builder->components[operands.members[0]]) {
            node.operands[index] = gather(builder, &operands);
        }
    }
    for (uint32_t component = 1; component < pack->count; component++) {
        node.type = vector_of(node.type, pack->count);
        node.flags |= old[pack->members[component]].flags;
        chain_sources(builder->rewrite.code.shader, node.source,
                      old[pack->members[component]].source);
    }
    const Value built = code_add(&builder->rewrite.code, node);
    for (uint32_t component = 0; component < pack->count; component++) {
        builder->rewrite.values[pack->members[component]] = built;
        builder->components[pack->members[component]] =
            (uint8_t)(pack->count > 1 ? component + 1 : 0);
    }
}

bool vectorise(const PassContext *context, Shader *shader) {
    Job *job = context->job;
    const uint32_t count = shader->nodes.count;
    Schedule schedule = {.packs = packs_begin(job, shader),
                         .waiting = JOB_ARRAY(job, uint32_t, count),
                         .previous = JOB_ARRAY(job, Value, count),
                         .order = JOB_ARRAY(job, Value, count),
                         .first = UINT32_MAX};
    count_users(&schedule);
    schedule_all(&schedule);
    JOB_RELEASE_ARRAY(job, schedule.waiting, count);
    JOB_RELEASE_ARRAY(job, schedule.previous, count);
    LIST_RELEASE(job, schedule.ready);

    /* The nodes are rebuilt in the order of the schedule, which rewrite_each cannot do. */
    shader->packed_with = JOB_ARRAY(job, uint32_t, shader->body->instruction_count);
    Builder builder = {rewrite_begin(context, shader), JOB_ARRAY(job, uint8_t, count)};
    while (schedule.placed) {
        const Value leader = schedule.order[--schedule.placed];
        const uint32_t pack = schedule.packs.candidates[leader].pack;
        build(&builder, pack ? &schedule.packs.list.items[pack] : &(Pack){{leader}, 1});
    }
    rewrite_end(&builder.rewrite);
    JOB_RELEASE_ARRAY(job, builder.components, count);
    JOB_RELEASE_ARRAY(job, schedule.order, count);
    packs_end(&schedule.packs);
    return true;
}

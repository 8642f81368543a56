/* Control flow. Lanes that part ways meet again where their `if` or their loop ends. */
#include "reference/machine.h"

/* An open `if` or loop. */
typedef struct Frame {
    bool is_loop;
    uint32_t first;   /* a loop's first step */
    uint32_t waiting; /* lanes that go on from the next `else` or `endif`, or after the loop */
} Frame;

typedef struct Warp {
    Invocation *lanes;
    uint32_t active, next;
    ARRAY(Frame) frames;
} Warp;

static uint32_t next_lane(const Machine *machine, uint32_t lanes) {
    return (uint32_t)(machine->backwards ? 31 - __builtin_clz(lanes) : __builtin_ctz(lanes));
}

/* Which of `count` warps or workgroups runs at that turn. */
static uint32_t in_order(const Machine *machine, uint32_t turn, uint32_t count) {
    return machine->backwards ? count - 1 - turn : turn;
}

#define FOR_EACH_LANE(turn)                                             \
    for (uint32_t left = (turn).active;                                 \
         left && ((turn).lane = next_lane((turn).machine, left), true); \
         left &= ~(1U << (turn).lane))

VectorValue turn_operand(Turn turn, uint32_t index) {
    const refract_operand operand = turn.step->instruction.operands[index];
    if (operand.kind != REFRACT_OPERAND_VALUE && operand.kind != REFRACT_OPERAND_ELEMENT) {
        return (VectorValue){{certain(operand.value)}};
    }
    const Step *source = program_step(turn.machine->program, operand);
    VectorValue value = {0};
    memcpy(value.at, &turn.warp[turn.lane].cells[source->cell],
           shape_of(source->instruction.type).count * sizeof(ScalarValue));
    return value;
}

void turn_decide(Turn turn, bool is_open) {
    if (is_open && !turn.machine->report->open_line) {
        turn.machine->report->open_line = turn.step->instruction.line;
    }
}

static void keep_result(Turn turn, VectorValue result) {
    const Shape shape = shape_of(turn.step->instruction.type);
    for (uint32_t i = 0; i < shape.count; i++) {
        turn.warp[turn.lane].cells[turn.step->cell + i] = result.at[i];
    }
    if (!shape.count || result.at[0].open != low_bits(shape.width)) {
        turn.machine->report->reached[turn.step->instruction.opcode] = true;
    }
}

static VectorValue incoming_value(Turn turn) {
    const refract_instruction *phi = &turn.step->instruction;
    uint32_t pair = 0;
    while (pair + 2 < phi->operand_count &&
           phi->operands[pair + 1].value != turn.warp[turn.lane].label) {
        pair += 2;
    }
    return turn_operand(turn, pair);
}

/* Runs the phis that come next, if any. All read before any is written. */
static void run_phis(Warp *warp, Turn turn) {
    const Program *program = turn.machine->program;
    const Step *first = &program->steps[warp->next];
    uint32_t count = 0;
    for (; warp->next < program->step_count && first[count].instruction.opcode == REFRACT_OP_Phi;
         warp->next++) {
        count++;
    }
    VectorValue *values = count ? ALLOCATE(VectorValue, count) : NULL;
    FOR_EACH_LANE(turn) {
        for (uint32_t i = 0; i < count; i++) {
            turn.step = &first[i];
            values[i] = incoming_value(turn);
        }
        for (uint32_t i = 0; i < count; i++) {
            turn.step = &first[i];
            keep_result(turn, values[i]);
        }
    }
    free(values);
}

static uint32_t lanes_where_true(Turn turn) {
    uint32_t lanes = 0;
    FOR_EACH_LANE(turn) {
        const ScalarValue condition = turn_scalar(turn, 0);
        turn_decide(turn, condition.open);
        lanes |= (uint32_t)condition.bits << turn.lane;
    }
    return lanes;
}

static uint32_t lanes_going_round(Turn turn) {
    const uint32_t limit = turn.machine->loop_limit;
    uint32_t lanes = 0;
    turn.active = lanes_where_true(turn);
    if (turn.step->is_bounded || limit == REFRACT_NO_LOOP_LIMIT) {
        return turn.active;
    }
    FOR_EACH_LANE(turn) {
        if (turn.warp[turn.lane].iterations < limit) {
            turn.warp[turn.lane].iterations++;
            lanes |= 1U << turn.lane;
        } else {
            turn.machine->report->met_loop_limit = true;
        }
    }
    return lanes;
}

static Frame *innermost(Warp *warp) {
    return &warp->frames.items[warp->frames.count - 1];
}

static void park(Warp *warp, Frame *frame, uint32_t lanes) {
    frame->waiting |= lanes;
    warp->active &= ~lanes;
}

static void close_frame(Warp *warp) {
    warp->active |= innermost(warp)->waiting;
    warp->frames.count--;
}

/* A warp with no active lane still walks the code, so that no jump but a loop's is needed. */
static void run_control(Warp *warp, Turn turn) {
    switch (turn.step->instruction.opcode) {
    case REFRACT_OP_Phi:
        warp->next--;
        run_phis(warp, turn);
        break;
    case REFRACT_OP_Label:
        run_phis(warp, turn);
        FOR_EACH_LANE(turn) {
            warp->lanes[turn.lane].label = (uint32_t)turn.step->instruction.id;
        }
        break;
    case REFRACT_OP_If:
        ARRAY_APPEND(warp->frames) = (Frame){0};
        park(warp, innermost(warp), turn.active & ~lanes_where_true(turn));
        break;
    case REFRACT_OP_Else:
        warp->active = innermost(warp)->waiting;
        innermost(warp)->waiting = turn.active;
        break;
    case REFRACT_OP_EndIf: close_frame(warp); break;
    case REFRACT_OP_Loop: ARRAY_APPEND(warp->frames) = (Frame){true, warp->next, 0}; break;
    case REFRACT_OP_Break: {
        Frame *loop = innermost(warp);
        while (!loop->is_loop) {
            loop--;
        }
        park(warp, loop, lanes_where_true(turn));
        break;
    }
    case REFRACT_OP_Repeat:
        park(warp, innermost(warp), turn.active & ~lanes_going_round(turn));
        if (warp->active) {
            warp->next = innermost(warp)->first;
        } else {
            close_frame(warp);
        }
        break;
    default: warp->active = 0; /* return or unreachable */
    }
}

/* True if the warp stopped at a barrier, and false at its end. */
static bool run_to_barrier(const Machine *machine, Warp *warp) {
    while (warp->next < machine->program->step_count) {
        Turn turn = {machine, &machine->program->steps[warp->next++], warp->lanes, warp->active, 0};
        const refract_instruction *instruction = &turn.step->instruction;
        if (signature_of(instruction->opcode)->family == FAMILY_CONTROL) {
            run_control(warp, turn);
        } else {
            FOR_EACH_LANE(turn) {
                keep_result(turn, run_operation(turn));
            }
            if (instruction->opcode == REFRACT_OP_Barrier && warp->active) {
                return true;
            }
        }
    }
    return false;
}

static bool loads_local_loosely(const Machine *machine) {
    bool is_loose = !machine->exact;
    for (uint32_t i = 0; i < machine->program->step_count; i++) {
        const refract_instruction *instruction = &machine->program->steps[i].instruction;
        is_loose &= instruction->opcode != REFRACT_OP_LoadLocal ||
                    instruction->modifiers & REFRACT_MODIFIER_LOOSE;
    }
    return is_loose;
}

static void run_workgroup(const Machine *machine) {
    const Program *program = machine->program;
    const uint32_t width = GUEST_LANES;
    const uint32_t count = program->workgroup[0] * program->workgroup[1] * program->workgroup[2];
    const uint32_t warp_count = (count + width - 1) / width;
    Invocation *invocations = ALLOCATE(Invocation, count);
    Warp *warps = ALLOCATE(Warp, warp_count);
    const bool is_local_open = program->local_bytes && loads_local_loosely(machine);
    for (uint32_t i = 0; i < count; i++) {
        invocations[i] = (Invocation){.cells = ALLOCATE(ScalarValue, program->cell_count),
                                      .local = bytes_create(program->local_bytes),
                                      .index = i};
        if (is_local_open) {
            memset(invocations[i].local.open, 0xff, program->local_bytes);
        }
        warps[i / width].lanes = &invocations[i - i % width];
        warps[i / width].active |= 1U << i % width;
    }
    for (bool is_waiting = true; is_waiting;) {
        is_waiting = false;
        for (uint32_t i = 0; i < warp_count; i++) {
            is_waiting |= run_to_barrier(machine, &warps[in_order(machine, i, warp_count)]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        free(invocations[i].cells);
        bytes_free(invocations[i].local);
    }
    for (uint32_t i = 0; i < warp_count; i++) {
        free(warps[i].frames.items);
    }
    free(invocations);
    free(warps);
}

void machine_dispatch(Machine *machine, const uint32_t groups[3]) {
    uint32_t group[3];
    machine->groups = groups;
    machine->shared = bytes_create(machine->program->shared_bytes);
    for (group[2] = 0; group[2] < groups[2]; group[2]++) {
        for (group[1] = 0; group[1] < groups[1]; group[1]++) {
            for (group[0] = 0; group[0] < groups[0]; group[0]++) {
                for (size_t axis = 0; axis < 3; axis++) {
                    machine->group[axis] = in_order(machine, group[axis], groups[axis]);
                }
                /* Its first content is undefined. Zeros would hide a missing write. */
                memset(machine->shared.bits, 0xcd, machine->shared.count);
                memset(machine->shared.open, 0xff, machine->shared.count);
                run_workgroup(machine);
            }
        }
    }
    bytes_free(machine->shared);
}
